//! The other assets that a story names: portraits, icons, sounds and music.

use std::collections::BTreeSet;

use destructure_engine::assets::{AssetId, MusicId, SoundId, SpriteId};
use destructure_format::word;

use super::place::Place;
use super::syntax::{Action, Argument, Node, Speech};
use crate::spelling::nearest;
use crate::{Asset, Diagnostic};

const PORTRAITS: &str = "portraits/";
/// Finding the nearest spelling takes a pass over all names.
const MOST_WARNINGS: usize = 50;

pub(super) struct Cast<'a> {
    /// Their kinds and names.
    assets: BTreeSet<(&'a str, &'a str)>,
    /// Each sprite's name, after its own part as a [`word`].
    portraits: Vec<(String, &'a str)>,
}

impl<'a> Cast<'a> {
    pub fn new(assets: &'a [Asset]) -> Self {
        let sprites = assets.iter().filter(|it| it.kind == SpriteId::KIND).map(|it| &*it.name);
        let portraits = sprites.filter_map(|it| Some((loosely(it.strip_prefix(PORTRAITS)?), it)));
        let assets = assets.iter().map(|it| (&*it.kind, &*it.name));
        Self { assets: assets.collect(), portraits: portraits.collect() }
    }

    pub fn portrait(&self, speech: &Speech<'_>) -> Option<SpriteId> {
        let tagged = speech.portrait.and_then(|name| self.portrait_called(name));
        tagged.or_else(|| self.portrait_called(speech.speaker.as_ref()?.written))
    }

    /// `Old Man` finds `portraits/old_man`.
    fn portrait_called(&self, name: &str) -> Option<SpriteId> {
        let name = loosely(name);
        self.portraits.iter().find(|it| it.0 == name).map(|it| SpriteId::named(it.1))
    }

    /// A warning for the first use of each asset that the pack lacks.
    pub fn missing(&self, nodes: &[Node<'_>]) -> Vec<Diagnostic> {
        let mut named: Vec<(&str, String, Place<'_>)> = Vec::new();
        for speech in nodes.iter().flat_map(Node::speeches) {
            let portrait = speech.portrait.filter(|name| self.portrait_called(name).is_none());
            let icons = speech.text.icons.iter().map(|&name| name.to_owned());
            let sprites = icons.chain(portrait.map(|name| format!("{PORTRAITS}{name}")));
            named.extend(sprites.map(|name| (SpriteId::KIND, name, speech.place)));
        }
        for statement in nodes.iter().flat_map(Node::statements) {
            if let Action::Run(kind @ (SoundId::KIND | MusicId::KIND), arguments) =
                &statement.action
                && let [Argument::Word(name), ..] = arguments[..]
            {
                named.push((kind, name.to_owned(), statement.place));
            }
        }
        let mut seen = self.assets.clone();
        let missing = named.iter().filter(|(kind, name, _)| seen.insert((kind, name)));
        let warnings = missing.map(|(kind, name, place)| {
            let others = self.assets.iter().filter(|it| it.0 == *kind).map(|it| it.1);
            let near = nearest(name, others).map(|it| format!("did you mean `{it}`?"));
            let remedy = near.unwrap_or_else(|| "add it, or correct the name".into());
            place.fault(format!("there is no {kind} called `{name}`"), remedy)
        });
        warnings.take(MOST_WARNINGS).collect()
    }
}

fn loosely(name: &str) -> String {
    word(&name.to_lowercase())
}
