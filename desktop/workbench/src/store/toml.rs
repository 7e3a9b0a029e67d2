//! Edits to TOML files that leave comments, order and line ends as they were.

use destructure_format::decode_text;
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// `None` also if some bytes are invalid, as saving would then destroy them.
pub fn parse(bytes: &[u8]) -> Option<DocumentMut> {
    decode_text(bytes).ok().filter(|decoded| !decoded.is_lossy)?.text.parse().ok()
}

/// The item that these keys lead to.
pub fn get<'a>(document: &'a DocumentMut, keys: &[&str]) -> Option<&'a Item> {
    keys.iter().try_fold(document.as_item(), |item, key| item.get(key))
}

/// The file with one value set or, given `None`, removed. UTF-16 becomes UTF-8.
pub fn with(bytes: &[u8], keys: &[&str], value: Option<Value>) -> Option<Vec<u8>> {
    let mut document = parse(bytes)?;
    set(&mut document, keys, value).map(|()| to_bytes(&document, bytes))
}

/// `None` if a value stands where one of the keys needs a table.
pub fn set(document: &mut DocumentMut, keys: &[&str], value: Option<Value>) -> Option<()> {
    let (key, sections) = keys.split_last()?;
    let table =
        sections.iter().try_fold(document.as_table_mut() as &mut dyn TableLike, |it, name| {
            // One that only holds other tables needs no header.
            let mut new = Table::new();
            new.set_implicit(true);
            it.entry(name).or_insert(Item::Table(new)).as_table_like_mut()
        })?;
    match (table.get_mut(key).and_then(Item::as_value_mut), value) {
        (Some(old), Some(new)) => replace(old, new),
        (None, Some(new)) => drop(table.insert(key, new.into())),
        (_, None) => drop(table.remove(key)),
    }
    Some(())
}

/// With the line ends and the byte order mark of the file that it was read from.
pub fn to_bytes(document: &DocumentMut, bytes: &[u8]) -> Vec<u8> {
    let mut text = document.to_string();
    if bytes.contains(&b'\r') {
        text = text.replace('\n', "\r\n");
    }
    if bytes.starts_with(BYTE_ORDER_MARK.as_bytes()) {
        text.insert_str(0, BYTE_ORDER_MARK);
    }
    text.into_bytes()
}

/// Keeps the spaces and comments around a value, and around those of a list of the same length.
fn replace(old: &mut Value, mut new: Value) {
    match (&mut *old, &new) {
        (Value::Array(olds), Value::Array(news)) if olds.len() == news.len() => {
            olds.iter_mut().zip(news).for_each(|(old, new)| replace(old, new.clone()));
        }
        _ => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
    }
}

/// A whole number, a float, or a fraction in quotes such as `"332/256"`.
pub fn as_number(value: &Value) -> Option<f64> {
    if let Some(text) = value.as_str() {
        let (over, under) = text.split_once('/').unwrap_or((text, "1"));
        return Some(over.trim().parse::<f64>().ok()? / under.trim().parse::<f64>().ok()?);
    }
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

pub fn as_numbers(value: &Value) -> Option<Vec<f64>> {
    value.as_array()?.iter().map(as_number).collect()
}

/// A number as a person would write it.
pub fn number(number: f64) -> Value {
    let rounded = (number * 1e4).round() / 1e4;
    if rounded.fract() == 0.0 { (rounded as i64).into() } else { rounded.into() }
}

pub fn numbers(numbers: &[f64]) -> Value {
    numbers.iter().copied().map(number).collect::<Array>().into()
}
