//! The languages of a game's table of translations.

use super::record::LANGUAGES;
use crate::assets::{AssetId, LanguageId, Pack, TextId};
use crate::math::Facing;
use crate::state::{Reader, State};

/// One of the columns of the tables in `story/`. The default is the source language, their first.
///
/// It is known by its name, so a save keeps its meaning when columns are added or moved. One that
/// the pack lacks acts as the source language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub struct Language(Option<LanguageId>);

impl Language {
    /// The one that the story is written in.
    pub const SOURCE: Self = Self(None);

    /// Its name, as the table's first row has it, or `""` if the pack has no table.
    pub fn name(self, assets: &Pack) -> &'static str {
        let own = self.0.and_then(|id| assets.name(id));
        own.or_else(|| assets.name(listed(assets).next()?)).unwrap_or_default()
    }

    /// The language of the next column to the left or the right, wrapping round.
    #[must_use]
    pub fn next(self, assets: &Pack, way: Facing) -> Self {
        let last = listed(assets).len().saturating_sub(1);
        let from = listed(assets).position(|id| Some(id) == self.0).unwrap_or(0);
        let to = match way {
            Facing::Left => from.checked_sub(1).unwrap_or(last),
            Facing::Right if from == last => 0,
            Facing::Right => from + 1,
        };
        Self(listed(assets).nth(to).filter(|_| to > 0))
    }

    /// The translation of a text in the table's first column, or else the text itself.
    ///
    /// It costs nothing in the default language, and in any other a hash of the text and a binary
    /// search.
    #[inline]
    pub fn translate(self, assets: &Pack, text: &'static str) -> &'static str {
        self.0.and_then(|_| self.find(assets, TextId::named(text))).unwrap_or(text)
    }

    pub(super) fn find(self, assets: &Pack, text: TextId) -> Option<&'static str> {
        let record = assets.record(self.0?)?;
        let mut header = Reader::new(record);
        let count = header.read::<u32>().ok()?;
        let index = header.slice::<[u32; 2]>(count as usize).ok()?;
        let [_, offset] = index[index.binary_search_by_key(&text.key(), |it| it[0]).ok()?];
        Reader::new(record.get(offset as usize..)?).text().ok()
    }
}

impl From<LanguageId> for Language {
    fn from(id: LanguageId) -> Self {
        Self(Some(id))
    }
}

fn listed(assets: &Pack) -> impl ExactSizeIterator<Item = LanguageId> {
    let ids = assets.record(LANGUAGES).unwrap_or_default().as_chunks::<4>().0;
    ids.iter().map(|id| Reader::new(id).read().unwrap_or(const { LanguageId::named("") }))
}
