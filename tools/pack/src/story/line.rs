//! Reads one line of a node's body.

use destructure_engine::platform::story::{ARGUMENT_BYTES, Operator};

use super::expression::{Expression, Term, take, take_name, take_variable, whole_number};
use super::place::Place;
use super::syntax::{Action, Argument, Condition, Speech};
use super::text::{Text, bare_characters};
use crate::Diagnostic;

pub(super) enum Line<'a> {
    /// A statement that is whole in itself.
    Action(Action<'a>),
    Option(Box<Speech<'a>>),
    /// `<<if>>` or `<<once>>`.
    Open(Condition<'a>),
    /// `<<elseif>>` or `<<else>>`.
    Else(Condition<'a>),
    /// `<<endif>>` or `<<endonce>>`, by its keyword.
    Close(&'a str),
}

const KEYWORDS: [&str; 11] =
    ["if", "elseif", "else", "endif", "once", "endonce", "set", "declare", "jump", "stop", "wait"];

const TICKS_PER_SECOND: i32 = 60;

/// `text` is trimmed, and is neither blank nor a comment.
pub(super) fn parse<'a>(mut text: &'a str, place: Place<'a>) -> Result<Line<'a>, Diagnostic> {
    if text.starts_with("<<") {
        let command = take_command(&mut text)?;
        tags(text).map_err(|_| {
            Diagnostic::new(format!("`{text}` follows a command"), "give it a line of its own")
        })?;
        statement(command, place)
    } else if take(&mut text, "->") {
        Ok(Line::Option(speech(None, text, place)?))
    } else if text.starts_with("=>") {
        let remedy = "choose among the lines with `<<if>>` or `<<once>>`";
        Err(Diagnostic::new("line groups are not supported", remedy))
    } else {
        let (speaker, text) = split_speaker(text);
        Ok(Line::Action(Action::Say(speech(speaker, text, place)?)))
    }
}

/// Takes `<<inside>>`, and gives the inside.
fn take_command<'a>(text: &mut &'a str) -> Result<&'a str, Diagnostic> {
    let unclosed = || Diagnostic::new("a `<<` is not closed", "add the `>>`, or write `\\<`");
    let (inside, rest) = text["<<".len()..].split_once(">>").ok_or_else(unclosed)?;
    *text = rest.trim_start();
    Ok(inside.trim())
}

/// Where what is said ends, and its condition, tags or comment begin.
fn end_of_words(line: &str) -> usize {
    let ends = |&at: &usize| ["<<", "#", "//"].iter().any(|it| line[at..].starts_with(it));
    bare_characters(line).map(|it| it.0).find(ends).unwrap_or(line.len())
}

/// The first colon follows the speaker, unless it ends the line or is in a time such as 12:30.
fn split_speaker(line: &str) -> (Option<&str>, &str) {
    let words = line[..end_of_words(line)].trim_end();
    let is_digit = |it: char| it.is_ascii_digit();
    let is_time =
        |at: usize| words[..at].ends_with(is_digit) && words[at + 1..].starts_with(is_digit);
    match bare_characters(words).find(|&(at, it)| it == ':' && !is_time(at)) {
        Some((at, _)) if at > 0 && at + 1 < words.len() => {
            (Some(line[..at].trim_end()), line[at + 1..].trim_start())
        }
        _ => (None, line),
    }
}

fn speech<'a>(
    speaker: Option<&'a str>,
    line: &'a str,
    place: Place<'a>,
) -> Result<Box<Speech<'a>>, Diagnostic> {
    let (words, mut rest) = line.split_at(end_of_words(line));
    let (speaker, text) = (speaker.map(Text::parse).transpose()?, Text::parse(words.trim_end())?);
    if text.shown.trim().is_empty() {
        let remedy = "write some; `//` begins a comment, and `\\#` shows a `#`";
        return Err(Diagnostic::new("the line has no text", remedy));
    }
    if speaker.as_ref().is_some_and(|it| !it.values.is_empty()) {
        let remedy = "write the name out or, if this is no speaker, write the colon as `\\:`";
        return Err(Diagnostic::new("a speaker's name cannot hold `{..}`", remedy));
    }
    let mut condition = Condition::always(place);
    if rest.starts_with("<<") {
        let Line::Open(open) = statement(take_command(&mut rest)?, place)? else {
            let problem = "only `<<if>>` or `<<once>>` may follow a line";
            return Err(Diagnostic::new(problem, "give the command a line of its own"));
        };
        condition = open;
    }
    let tags = tags(rest)?;
    let id = tags.iter().copied().find(|tag| tag.starts_with("line:"));
    let portrait = tags.iter().find_map(|tag| tag.strip_prefix("portrait:"));
    Ok(Box::new(Speech { place, speaker, text, condition, id, portrait }))
}

/// The tags that end a line, without their `#`.
fn tags(text: &str) -> Result<Vec<&str>, Diagnostic> {
    let words = text.split("//").next().unwrap_or_default().split_whitespace();
    let tags = words.map(|word| {
        // `#1` is more likely meant to be read.
        let tag = word.strip_prefix('#').filter(|it| it.starts_with(char::is_alphabetic));
        tag.ok_or_else(|| {
            let remedy = "only tags such as `#line:a1` may end a line; write `\\#` to show a `#`";
            Diagnostic::new(format!("`{word}` is not a tag"), remedy)
        })
    });
    tags.collect()
}

fn statement<'a>(command: &'a str, place: Place<'a>) -> Result<Line<'a>, Diagnostic> {
    let mut rest = command;
    let name = take_name(&mut rest);
    let condition =
        |is_once, test| Ok(Condition { place, is_once, test: Some(Expression::parse(test)?) });
    let refuse = |problem: &str, remedy: &str| Err(Diagnostic::new(problem, remedy));
    let action = match (name, rest) {
        ("if", test) => return condition(false, test).map(Line::Open),
        ("elseif", test) => return condition(false, test).map(Line::Else),
        ("else", "") => return Ok(Line::Else(Condition::always(place))),
        ("once", "") => return Ok(Line::Open(Condition { place, is_once: true, test: None })),
        ("once", _) if take(&mut rest, "if") => return condition(true, rest).map(Line::Open),
        ("endif" | "endonce", "") => return Ok(Line::Close(name)),
        ("else" | "end", _) if take(&mut rest, "if") => {
            return refuse(&format!("`{name} if` is one word"), &format!("write `{name}if`"));
        }
        ("set", _) => assignment(rest)?,
        ("declare", _) => declaration(rest)?,
        ("wait", _) => Action::Wait(ticks(rest)?),
        ("jump", title) if !title.is_empty() && !title.starts_with(['{', '$']) => {
            Action::Jump(title)
        }
        ("jump", _) => {
            return refuse("`jump` needs a node's title", "write it out: `<<jump Shop>>`");
        }
        // With no detour to return from, Yarn's `return` stops too.
        ("stop" | "return", "") => Action::Stop,
        ("else" | "once" | "endif" | "endonce" | "stop" | "return", _) => {
            return refuse(&format!("`{rest}` cannot follow `{name}`"), "remove it");
        }
        ("detour", _) => return refuse("detours are not supported", "`<<jump>>` there and back"),
        ("enum" | "case" | "endenum", _) => {
            return refuse("enums are not supported", "use numbers");
        }
        ("call", _) => return refuse("`call` is not supported", "write `<<name argument>>`"),
        ("local", _) => return refuse("local variables are not supported", "use `<<declare>>`"),
        _ => game_command(command)?,
    };
    Ok(Line::Action(action))
}

fn assignment(mut text: &str) -> Result<Action<'_>, Diagnostic> {
    use Operator::*;
    let name = take_variable(&mut text)?;
    let changes =
        [("+=", Add), ("-=", Subtract), ("*=", Multiply), ("/=", Divide), ("%=", Remainder)];
    if let Some((_, operator)) = changes.into_iter().find(|it| take(&mut text, it.0)) {
        let (before, change) = (Term::Variable(name), Expression::parse(text)?.0);
        let terms = [before].into_iter().chain(change).chain([Term::Apply(operator)]);
        return Ok(Action::Set(name, Expression(terms.collect())));
    }
    Ok(Action::Set(name, value_of(name, text)?))
}

fn declaration(mut text: &str) -> Result<Action<'_>, Diagnostic> {
    let name = take_variable(&mut text)?;
    let (value, kind) = text.rsplit_once(" as ").unwrap_or((text, "number"));
    let value = value_of(name, value)?.constant().ok_or_else(|| {
        let remedy = "declare it with a number, `true` or `false`, and then `<<set>>` it";
        Diagnostic::new("variables that follow others are not supported", remedy)
    })?;
    if !["number", "bool", "boolean"].contains(&&*kind.trim().to_lowercase()) {
        let problem = format!("the type `{kind}` is not supported");
        return Err(Diagnostic::new(problem, "write `Number` or `Bool`"));
    }
    Ok(Action::Declare(name, value))
}

/// Reads `to value` or `= value`.
fn value_of<'a>(variable: &str, mut text: &'a str) -> Result<Expression<'a>, Diagnostic> {
    if take(&mut text, "to") || take(&mut text, "=") {
        return Expression::parse(text);
    }
    let remedy = format!("write `${variable} to 1` or `${variable} = true`");
    Err(Diagnostic::new(format!("`${variable}` is given no value"), remedy))
}

fn ticks(seconds: &str) -> Result<Expression<'_>, Diagnostic> {
    const LONGEST: f64 = 1000.0;
    match seconds.parse::<f64>() {
        Ok(seconds @ 0.0..=LONGEST) => {
            let ticks = (seconds * f64::from(TICKS_PER_SECOND)).round() as i32;
            Ok(Expression(vec![Term::Number(ticks)]))
        }
        Err(_) if seconds.starts_with(['{', '$']) => {
            let mut value = Expression::parse(seconds.trim_matches(['{', '}']))?;
            value.0.extend([Term::Number(TICKS_PER_SECOND), Term::Apply(Operator::Multiply)]);
            Ok(value)
        }
        _ => Err(Diagnostic::new(
            format!("`wait` needs 0 to {LONGEST} seconds"),
            "write them as in `<<wait 1.5>>`",
        )),
    }
}

fn game_command(command: &str) -> Result<Action<'_>, Diagnostic> {
    let (name, mut rest) = command.split_once(char::is_whitespace).unwrap_or((command, ""));
    if !name.starts_with(char::is_alphabetic) || name.contains(['{', '(', '$']) {
        let remedy = "write its name and then its arguments: `<<give key 2>>`";
        return Err(Diagnostic::new(format!("`{command}` is not a command"), remedy));
    }
    if let Some(keyword) = KEYWORDS.iter().find(|keyword| is_slip_for(name, keyword)) {
        let remedy = format!("write `{keyword}`, or give the game's command another name");
        return Err(Diagnostic::new(format!("`{name}` is not `{keyword}`"), remedy));
    }
    let (mut arguments, mut bytes) = (Vec::new(), 0);
    while let Some(argument) = take_argument(&mut rest)? {
        bytes +=
            1 + if let Argument::Word(word) = argument { word.len() } else { size_of::<i32>() };
        arguments.push(argument);
    }
    if bytes > ARGUMENT_BYTES {
        return Err(Diagnostic::new(
            format!("the arguments take {bytes} bytes, and the limit is {ARGUMENT_BYTES}"),
            "a number takes 5, and a word one more than its length: use fewer or shorter ones",
        ));
    }
    Ok(Action::Run(name, arguments))
}

/// Whether it is the keyword in another case, or with two letters swapped. A wider net would catch
/// `shop` and `sit`.
fn is_slip_for(name: &str, keyword: &str) -> bool {
    let name = name.to_lowercase();
    name.len() == keyword.len()
        && keyword.chars().all(|letter| name.contains(letter))
        && strsim::osa_distance(&name, keyword) <= 1
}

fn take_argument<'a>(text: &mut &'a str) -> Result<Option<Argument<'a>>, Diagnostic> {
    *text = text.trim_start();
    let Some(first) = text.chars().next() else { return Ok(None) };
    let parts = match first {
        '{' => text[1..].split_once('}'),
        '"' => text[1..].split_once('"'),
        _ => text.split_once(char::is_whitespace).or(Some((text, ""))),
    };
    let is_plain = |it: &(&str, &str)| !it.0.is_empty() && !it.0.contains(['{', '}']);
    let Some((word, rest)) = parts.filter(is_plain) else {
        let remedy = "an argument is a number, a word, `\"some words\"` or `{an expression}`";
        return Err(Diagnostic::new(format!("cannot read `{text}`"), remedy));
    };
    *text = rest;
    let is_number = word.contains(|it: char| it.is_ascii_digit()) && word.parse::<f64>().is_ok();
    Ok(Some(match (first, word) {
        ('"', _) => Argument::Word(word),
        ('{' | '$', _) | (_, "true" | "false") => Argument::Number(Expression::parse(word)?),
        _ if is_number => Argument::Number(Expression(vec![Term::Number(whole_number(word)?)])),
        _ => Argument::Word(word),
    }))
}
