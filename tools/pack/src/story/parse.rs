//! Reads a Yarn file: its nodes, and how the lines of each nest.

use std::collections::VecDeque;
use std::path::Path;

use destructure_engine::platform::story::MAX_OPTIONS;

use super::expression::take_name;
use super::line::{self, Line};
use super::place::Place;
use super::syntax::{Action, Block, Condition, Node, Speech, Statement};
use crate::{Diagnostic, limits};

/// As in Yarn Spinner.
const TAB_WIDTH: usize = 8;
const NODE_SHAPE: &str = "a node is `title: Name`, then `---`, its lines, and `===`";

pub(super) fn nodes<'a>(
    file: &'a Path,
    text: &'a str,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Node<'a>>, Diagnostic> {
    let lines = (1..).zip(text.lines()).map(|(line, text)| (Place { file, line }, text));
    let mut lines = lines.filter(|it| !it.1.trim_start().starts_with("//"));
    let mut nodes = Vec::new();
    while let Some((place, title)) = header(&mut lines)? {
        let mut body = Body { rows: rows(&mut lines, place)?, depth: 0, warnings };
        let block = body.block(0)?;
        if let Some(stray) = body.rows.front() {
            let remedy = "remove it, or put an `<<if>>` or a `<<once>>` before it";
            return Err(stray.place.fault("nothing is open for this to follow", remedy));
        }
        nodes.push(Node { title, place, body: block });
    }
    Ok(nodes)
}

fn without_comment(line: &str) -> &str {
    line.split("//").next().unwrap_or_default().trim()
}

/// Reads up to a node's `---`, and gives its title. `None` if the file has no more nodes.
fn header<'a>(
    lines: &mut impl Iterator<Item = (Place<'a>, &'a str)>,
) -> Result<Option<(Place<'a>, &'a str)>, Diagnostic> {
    let (mut first, mut title) = (None, None);
    for (place, line) in lines {
        let mut rest = without_comment(line);
        // A file may have tags of its own.
        if rest.is_empty() || rest.starts_with('#') {
            continue;
        }
        first.get_or_insert(place);
        if rest == "---" {
            return title.map(Some).ok_or_else(|| place.fault("the node has no title", NODE_SHAPE));
        }
        match (take_name(&mut rest), rest.strip_prefix(':').map(str::trim_start)) {
            ("title", Some(name)) if title.is_none() => {
                let mut after = name;
                if take_name(&mut after).is_empty() || !after.is_empty() {
                    let remedy = "a title is one word of letters, digits and `_`";
                    return Err(place.fault(format!("`{name}` cannot be a title"), remedy));
                }
                title = Some((place, name));
            }
            ("when", Some(_)) => {
                let remedy =
                    "give each node its own title, and choose with `<<if>>` and `<<jump>>`";
                return Err(place.fault("node groups are not supported", remedy));
            }
            ("title", _) | (_, None) => {
                return Err(place.fault("a header or `---` is expected here", NODE_SHAPE));
            }
            _ => {}
        }
    }
    first.map_or(Ok(None), |place| Err(place.fault("the node has no `---`", NODE_SHAPE)))
}

/// A line of a body that says something.
struct Row<'a> {
    place: Place<'a>,
    indent: usize,
    follows_blank: bool,
    line: Line<'a>,
}

/// Reads up to a node's `===`.
fn rows<'a>(
    lines: &mut impl Iterator<Item = (Place<'a>, &'a str)>,
    title: Place<'a>,
) -> Result<VecDeque<Row<'a>>, Diagnostic> {
    let (mut rows, mut follows_blank) = (VecDeque::new(), false);
    for (place, whole) in lines {
        let text = whole.trim();
        match without_comment(text) {
            "===" => return Ok(rows),
            "---" => break,
            "" => follows_blank = true,
            _ => {
                let margin = whole.chars().take_while(|it| it.is_whitespace());
                let indent = margin.map(|it| if it == '\t' { TAB_WIDTH } else { 1 }).sum();
                let checked = limits::STORY_LINE_BYTES.check(text.len() as u64);
                let line = checked.and_then(|()| line::parse(text, place));
                let line = line.map_err(|fault| place.mark(fault))?;
                rows.push_back(Row { place, indent, follows_blank, line });
                follows_blank = false;
            }
        }
    }
    Err(title.fault("the node has no `===` at its end", NODE_SHAPE))
}

struct Body<'a, 'w> {
    rows: VecDeque<Row<'a>>,
    depth: u64,
    warnings: &'w mut Vec<Diagnostic>,
}

impl<'a> Body<'a, '_> {
    /// Reads statements up to one that is indented less than `margin`, or that ends a branch.
    fn block(&mut self, margin: usize) -> Result<Block<'a>, Diagnostic> {
        let mut block = Block::new();
        self.depth += 1;
        while let Some(row) = self.rows.pop_front_if(|it| it.indent >= margin) {
            limits::STORY_NESTING.check(self.depth).map_err(|fault| row.place.mark(fault))?;
            let action = match row.line {
                Line::Action(action) => action,
                Line::Option(first) => self.choice(*first, row.indent)?,
                Line::Open(condition) => self.branch(condition, margin)?,
                Line::Else(_) | Line::Close(_) => {
                    self.rows.push_front(row);
                    break;
                }
            };
            block.push(Statement { place: row.place, action });
        }
        self.depth -= 1;
        Ok(block)
    }

    /// What is indented under an option is its own. As in Yarn Spinner, a blank line ends a choice.
    fn choice(&mut self, first: Speech<'a>, indent: usize) -> Result<Action<'a>, Diagnostic> {
        let mut options = vec![(first, self.block(indent + 1)?)];
        let is_sibling = |it: &Row<'_>| it.indent == indent && matches!(it.line, Line::Option(_));
        while let Some(Row { place, line: Line::Option(option), .. }) =
            self.rows.pop_front_if(|it| is_sibling(it) && !it.follows_blank)
        {
            if options.len() == MAX_OPTIONS {
                let problem = format!("a choice has up to {MAX_OPTIONS} options");
                return Err(place.fault(problem, "put some of them under an option of their own"));
            }
            options.push((*option, self.block(indent + 1)?));
        }
        if let Some(next) = self.rows.front().filter(|it| is_sibling(it) && options.len() == 1) {
            self.warnings.push(next.place.fault(
                "the blank line above makes this another choice, after one with a single option",
                "remove the blank line to offer them together",
            ));
        }
        Ok(Action::Choose(options))
    }

    fn branch(&mut self, first: Condition<'a>, margin: usize) -> Result<Action<'a>, Diagnostic> {
        let (start, closer) = (first.place, if first.is_once { "endonce" } else { "endif" });
        let (mut arms, mut has_else) = (vec![(first, self.block(margin)?)], false);
        loop {
            match self.rows.pop_front_if(|it| it.indent >= margin).map(|it| it.line) {
                Some(Line::Close(keyword)) if keyword == closer => return Ok(Action::Branch(arms)),
                Some(Line::Else(late)) if has_else => {
                    let remedy = format!("`<<else>>` comes last: move this, or add `<<{closer}>>`");
                    return Err(late.place.fault("this follows an `<<else>>`", remedy));
                }
                Some(Line::Else(condition)) => {
                    has_else = condition.test.is_none();
                    arms.push((condition, self.block(margin)?));
                }
                _ => {
                    let remedy =
                        "add one; under an option, indent it with the option's other lines";
                    return Err(start.fault(format!("this has no `<<{closer}>>`"), remedy));
                }
            }
        }
    }
}
