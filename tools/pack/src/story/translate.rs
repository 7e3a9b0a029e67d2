//! Matches a story's lines with the table's rows, and writes a record for each language.

use std::collections::{BTreeMap, BTreeSet};

use destructure_engine::assets::{AssetId, LanguageId, TextId};
use destructure_engine::platform::story::LANGUAGES;
use destructure_engine::state::State;
use destructure_format::put_counted;

use super::glyphs::Letters;
use super::place::Place;
use super::syntax::Node;
use super::table::Table;
use super::text::{Text, letters, other_placeholders};
use crate::spelling::first_dozen;
use crate::{Diagnostic, Record, limits};

/// A line, an option or a speaker's name, and the first place that has it.
type Phrase<'a> = (&'a Text<'a>, Place<'a>);

pub(super) struct Translator<'a> {
    table: &'a Table<'a>,
    /// By the first cells of the rows that would translate them.
    phrases: BTreeMap<String, Phrase<'a>>,
}

/// How many pairs of letters the search for near misses may compare.
const NEAR_MISS_WORK: usize = 50_000_000;

impl<'a> Translator<'a> {
    pub fn new(nodes: &'a [Node<'a>], table: &'a Table<'a>) -> Self {
        let mut phrases = BTreeMap::new();
        for speech in nodes.iter().flat_map(Node::speeches) {
            let speaker = speech.speaker.iter().map(|name| (None, name));
            for (id, text) in speaker.chain([(speech.id, &speech.text)]) {
                phrases.entry(table.key_for(id, text.written)).or_insert((text, speech.place));
            }
        }
        Self { table, phrases }
    }

    /// Also notes every letter that may be shown.
    pub fn records(&self, used: &mut Letters<'a>) -> Result<Vec<Record>, Diagnostic> {
        self.phrases.values().for_each(|(text, place)| used.add(letters(&text.shown), *place));
        if self.table.languages.is_empty() {
            return Ok(Vec::new());
        }
        self.check_keys()?;
        let (mut records, mut list) = (Vec::new(), Vec::new());
        for (language, (name, place)) in self.table.languages.iter().enumerate() {
            used.add(name.chars(), *place);
            let mut texts = self.texts(language, used)?;
            if language == 0 {
                texts.clear();
            }
            records.push(Record::new::<LanguageId>(name, encode(&texts)));
            LanguageId::named(name).write(&mut list);
        }
        // A kind of its own keeps it out of the game's constants.
        let (kind, name) = ("languages".into(), "story".into());
        records.push(Record { key: LANGUAGES.key(), kind, name, bytes: list });
        Ok(records)
    }

    /// The engine knows a text only by its hash.
    fn check_keys(&self) -> Result<(), Diagnostic> {
        let rows = self.table.rows.iter().map(|(key, row)| (key, row.place));
        let mut seen = BTreeMap::new();
        for (key, place) in rows.chain(self.phrases.iter().map(|(key, it)| (key, it.1))) {
            if let Some(other) = seen.insert(TextId::named(key).key(), key).filter(|it| *it != key)
            {
                let problem = format!("`{key}` happens to have the same id as `{other}`");
                return Err(place.fault(problem, "change a letter of one of them"));
            }
        }
        Ok(())
    }

    /// One column, by the keys of its rows.
    fn texts(
        &self,
        language: usize,
        used: &mut Letters<'a>,
    ) -> Result<BTreeMap<u32, String>, Diagnostic> {
        let mut texts = BTreeMap::new();
        for (key, row) in &self.table.rows {
            let Some((cell, place)) = row.cell(language) else { continue };
            let checked = limits::STORY_LINE_BYTES.check(cell.len() as u64);
            let shown = checked.and_then(|()| match self.phrases.get(key) {
                None if is_id(key) => Ok(None),
                None => own_words(key, cell).map(Some),
                Some(_) if language == 0 => Ok(None),
                Some((source, _)) => source.translated(cell).map(|it| Some(it.shown)),
            });
            let column =
                || format!("line {}, column `{}`", place.line, self.table.languages[language].0);
            if let Some(shown) = shown.map_err(|fault| place.mark(fault.at(column())))? {
                used.add(letters(&shown), place);
                texts.insert(TextId::named(key).key(), shown);
            }
        }
        Ok(texts)
    }

    /// What is not translated, and the rows that were probably meant to do it.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.stray_rows();
        let own_rows = self.table.rows.iter().filter(|it| !self.phrases.contains_key(it.0));
        let own_rows =
            own_rows.filter(|it| !is_id(it.0)).map(|(key, row)| (row.place, key, &**key));
        let phrases = self.phrases.iter().map(|(key, (text, place))| (*place, key, text.written));
        let mut all = Vec::from_iter(phrases.chain(own_rows));
        all.sort();

        for (language, (name, _)) in self.table.languages.iter().enumerate().skip(1) {
            let cell = |key: &String| self.table.rows.get(key)?.cell(language);
            let lacking = Vec::from_iter(all.iter().filter(|it| cell(it.1).is_none()));
            for in_file in lacking.chunk_by(|one, next| one.0.file == next.0.file) {
                let (place, _, text) = in_file[0];
                let mut problem = format!("`{text}` is not translated into {name}");
                let others = BTreeSet::from_iter(in_file[1..].iter().map(|it| it.0.line));
                if !others.is_empty() {
                    let lines = first_dozen(others.iter().map(usize::to_string));
                    let plural = if others.len() > 1 { "s" } else { "" };
                    problem += &format!("; nor is text on line{plural} {lines}");
                }
                let remedy = "it shows as it is written: give it a row, and fill in that column";
                warnings.push(place.fault(problem, remedy));
            }
        }
        warnings
    }

    /// A row that matches no line is the game's own words, unless it is an id or a near miss.
    fn stray_rows(&self) -> Vec<Diagnostic> {
        let lacking = self.phrases.iter().filter(|it| !self.table.rows.contains_key(it.0));
        let (lacking, mut work) = (Vec::from_iter(lacking), 0);
        let mut warnings = Vec::new();
        for (key, row) in self.table.rows.iter().filter(|it| !self.phrases.contains_key(it.0)) {
            let affordable = lacking.iter().take_while(|(line, _)| {
                work += key.len() * line.len();
                work < NEAR_MISS_WORK
            });
            if is_id(key) {
                let problem = format!("no line is tagged `#{key}`");
                warnings.push(row.place.fault(problem, "correct the id, or remove the row"));
            } else if let Some((line, (_, place))) = { affordable }.find(|it| is_near(key, it.0)) {
                warnings.push(row.place.fault(
                    format!("`{key}` is nearly the text on {place}, but does not translate it"),
                    format!("make the first cell `{line}`"),
                ));
            }
        }
        warnings
    }
}

fn is_id(key: &str) -> bool {
    key.starts_with("line:")
}

/// Whether a row has a line's text with a slip, or with its speaker.
fn is_near(row: &str, line: &str) -> bool {
    row.split_once(':').is_some_and(|it| it.1.trim_start() == line)
        || strsim::normalized_levenshtein(&row.to_lowercase(), &line.to_lowercase()) >= 0.8
}

/// The game shows these as it likes, so they are kept as they are.
fn own_words(source: &str, translation: &str) -> Result<String, Diagnostic> {
    fn placeholders(text: &str) -> BTreeSet<String> {
        let insides = text.split('{').skip(1).filter_map(|it| it.split_once('}'));
        insides.map(|it| it.0.replace(' ', "")).collect()
    }
    if placeholders(source) != placeholders(translation) {
        return Err(other_placeholders(source, translation));
    }
    Ok(translation.to_owned())
}

fn encode(texts: &BTreeMap<u32, String>) -> Vec<u8> {
    let (mut index, mut heap) = (Vec::new(), Vec::new());
    (texts.len() as u32).write(&mut index);
    for (&key, text) in texts {
        [key, (4 + 8 * texts.len() + heap.len()) as u32].write(&mut index);
        put_counted(&mut heap, text.as_bytes());
    }
    [index, heap].concat()
}
