//! Joins two people's changes to one file: TOML by its keys, and a PNG by its colours.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use destructure_share::{Merged, Merger};
use toml_edit::{DocumentMut, Item, TableLike};

use super::{png, toml};

/// The kinds of file that the editors open, and so the kinds that can be merged.
pub const MERGER: Merger = Merger { extensions: &["toml", "png"], merge };

/// `base` with the changes of both. Where they clash, `winner`'s stands.
///
/// `None` if they cannot be taken apart, as when both have painted on a picture.
pub fn merge(file: &Path, base: &[u8], winner: &[u8], other: &[u8]) -> Option<Merged> {
    let whole = |bytes: &[u8]| Some(Merged { bytes: bytes.to_vec(), is_complete: true });
    match extension(file).as_str() {
        _ if other == base || other == winner => whole(winner),
        _ if winner == base => whole(other),
        "toml" => merge_keys(base, winner, other),
        "png" => merge_colours(base, winner, other),
        _ => None,
    }
}

/// Whether an editor could open it. One that is half written or mistyped is not.
pub fn is_readable(file: &Path, bytes: &[u8]) -> bool {
    match extension(file).as_str() {
        "png" => png::decode_foreign(bytes).is_some(),
        _ => !bytes.is_empty() && toml::parse(bytes).is_some(),
    }
}

fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Values by the keys that lead to them. A list is one value.
type Values<'a> = BTreeMap<Vec<&'a str>, &'a Item>;
/// The same, with `None` for a key that was removed.
type Changes<'a> = BTreeMap<Vec<&'a str>, Option<&'a Item>>;

fn merge_keys(base: &[u8], winner: &[u8], other: &[u8]) -> Option<Merged> {
    let documents = [toml::parse(base)?, toml::parse(winner)?, toml::parse(other)?];
    let [before, first, second] = documents.each_ref().map(|it| values(it.as_table()));
    let (won, mut rest) = (changes(&before, &first), changes(&before, &second));
    // One has a value where the other has a table.
    let is_under = |keys: &Vec<&str>, it: &Changes<'_>| {
        (1..keys.len()).any(|end| it.contains_key(&keys[..end]))
    };
    if won.keys().any(|keys| is_under(keys, &rest)) || rest.keys().any(|keys| is_under(keys, &won))
    {
        return None;
    }
    let common = Vec::from_iter(rest.extract_if(.., |keys, _| won.contains_key(keys)));
    let have_clashed =
        common.iter().any(|(keys, value)| value.map(spelling) != won[keys].map(spelling));

    // The text is taken from whoever changed more than values, as a person in a text editor does.
    let bytes = if changed(&documents[0], base, &won).as_deref() == Some(winner) {
        changed(&documents[2], other, &won)?
    } else {
        changed(&documents[1], winner, &rest)?
    };
    let [old, theirs, kept] = [&documents[0], &documents[2], &toml::parse(&bytes)?].map(comments);
    let has_comments = theirs.difference(&old).all(|comment| kept.contains(comment));
    Some(Merged { bytes, is_complete: has_comments && !have_clashed })
}

fn values(table: &dyn TableLike) -> Values<'_> {
    let below = table.iter().flat_map(|(key, item)| {
        let inner = item.as_table_like().map_or_else(|| Values::from([(Vec::new(), item)]), values);
        inner.into_iter().map(move |(rest, item)| ([vec![key], rest].concat(), item))
    });
    below.collect()
}

fn changes<'a>(before: &Values<'a>, after: &Values<'a>) -> Changes<'a> {
    let spelled = |values: &Values<'a>, keys| values.get(keys).copied().map(spelling);
    let all = before.keys().chain(after.keys());
    let differing = all.filter(|&keys| spelled(before, keys) != spelled(after, keys));
    differing.map(|keys| (keys.clone(), after.get(keys).copied())).collect()
}

/// A value's text, without the spaces and the comment around it.
fn spelling(item: &Item) -> String {
    item.clone().into_value().map(|value| value.decorated("", "").to_string()).unwrap_or_default()
}

fn changed(document: &DocumentMut, file: &[u8], changes: &Changes<'_>) -> Option<Vec<u8>> {
    let mut document = document.clone();
    // Removals come first, as a table may take a removed value's name.
    let (removed, set): (Vec<_>, Vec<_>) = changes.iter().partition(|it| it.1.is_none());
    for (keys, item) in removed.into_iter().chain(set) {
        match item {
            Some(item) => toml::set(&mut document, keys, Some(item.as_value()?.clone()))?,
            None if toml::get(&document, keys).is_some() => toml::set(&mut document, keys, None)?,
            None => {}
        }
    }
    Some(toml::to_bytes(&document, file))
}

fn comments(document: &DocumentMut) -> BTreeSet<String> {
    let text = document.to_string();
    // A `#` straight after a quote begins a colour.
    let comment = |line: &str| {
        let (at, _) =
            line.match_indices('#').find(|&(at, _)| !line[..at].ends_with(['"', '\'']))?;
        Some(line[at..].trim_end().to_owned())
    };
    text.lines().filter_map(comment).collect()
}

fn merge_colours(base: &[u8], winner: &[u8], other: &[u8]) -> Option<Merged> {
    let [before, first, second] =
        [png::decode_foreign(base)?, png::decode_foreign(winner)?, png::decode_foreign(other)?];
    let onto_painted = |file, image, swaps: png::Swaps| {
        let colours = BTreeSet::from_iter(png::colours(image));
        let is_complete = swaps.keys().all(|colour| colours.contains(colour));
        Some(Merged { bytes: png::swapped(file, &swaps)?, is_complete })
    };
    match (png::swaps(&before, &first), png::swaps(&before, &second)) {
        (Some(won), Some(mut all)) => {
            let is_complete = won.iter().all(|(from, to)| all.get(from).is_none_or(|it| it == to));
            all.extend(won);
            Some(Merged { bytes: png::swapped(base, &all)?, is_complete })
        }
        (Some(swaps), None) => onto_painted(other, &second, swaps),
        (None, Some(swaps)) => onto_painted(winner, &first, swaps),
        (None, None) => None,
    }
}
