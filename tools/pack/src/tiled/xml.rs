//! Reads XML into elements.

use quick_xml::Reader;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};

use super::element::{Element, damaged};
use crate::Diagnostic;
use crate::limits::{self, Meter};

pub(super) fn parse(text: &str) -> Result<Element, Diagnostic> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    let mut elements = Meter::new(limits::ELEMENTS);
    let (mut line, mut counted) = (1, 0);
    loop {
        let position = (reader.buffer_position() as usize).clamp(counted, text.len());
        line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
        counted = position;
        let broken = |error: quick_xml::Error| damaged(format!("broken XML: {error}"), line);
        let here = |error: Diagnostic| error.at(format!("line {line}"));

        match (reader.read_event().map_err(broken)?, open.last_mut()) {
            (Event::Start(tag), _) => {
                limits::NESTING.check(open.len() as u64).map_err(here)?;
                open.push(start(&tag, line).map_err(broken)?);
            }
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (Some(root), None) => return Ok(root),
                (Some(tile), Some(data)) if is_cell(&tile, data) => {
                    // Millions of these may come, so they are kept as the CSV that they amount to.
                    data.text += tile.filled("gid").unwrap_or("0");
                    data.text.push(',');
                }
                (Some(child), Some(parent)) => {
                    elements.add(1 + child.attributes.len() as u64 / 4).map_err(here)?;
                    parent.children.push(child);
                }
                (None, _) => return Err(damaged("a tag is closed that was never opened", line)),
            },
            (Event::Text(part), Some(into)) => into.text += &String::from_utf8_lossy(&part),
            (Event::CData(part), Some(into)) => into.text += &String::from_utf8_lossy(&part),
            (Event::GeneralRef(name), Some(into)) => {
                match name.resolve_char_ref().map_err(broken)? {
                    Some(letter) => into.text.push(letter),
                    None => {
                        let name = String::from_utf8_lossy(&name);
                        into.text += resolve_predefined_entity(&name).unwrap_or_default();
                    }
                }
            }
            (Event::Eof, _) => return Err(damaged("the file is cut short", line)),
            _ => {}
        }
    }
}

fn is_cell(element: &Element, parent: &Element) -> bool {
    element.tag == "tile" && matches!(&*parent.tag, "data" | "chunk")
}

fn start(tag: &BytesStart<'_>, line: usize) -> Result<Element, quick_xml::Error> {
    let mut element = Element::new(&String::from_utf8_lossy(tag.name().as_ref()), line);
    // No element of Tiled's has more than a couple of dozen.
    for attribute in tag.attributes().with_checks(false).take(64) {
        let attribute = attribute?;
        element.set(&String::from_utf8_lossy(attribute.key.as_ref()), attribute.unescape_value()?);
    }
    Ok(element)
}
