//! Reads Yarn's expressions, over whole numbers and bools.

use destructure_engine::platform::story::{MAX_STACK, Operator};

use crate::{Diagnostic, limits};

/// Terms in postfix order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Expression<'a>(pub Vec<Term<'a>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Term<'a> {
    Number(i32),
    Variable(&'a str),
    /// How many times a node has been left.
    Visits(&'a str),
    Apply(Operator),
}

/// From the loosest to the tightest. In Yarn, `and` binds no tighter than `or`.
const PRECEDENCE: [&[(&[&str], Operator)]; 5] = [
    &[
        (&["and", "&&"], Operator::And),
        (&["or", "||"], Operator::Or),
        (&["xor", "^"], Operator::Xor),
    ],
    &[(&["==", "is", "eq"], Operator::Equal), (&["!=", "neq"], Operator::Unequal)],
    &[
        (&["<=", "lte"], Operator::AtMost),
        (&[">=", "gte"], Operator::AtLeast),
        (&["<", "lt"], Operator::Less),
        (&[">", "gt"], Operator::Greater),
    ],
    &[(&["+"], Operator::Add), (&["-"], Operator::Subtract)],
    &[(&["*"], Operator::Multiply), (&["/"], Operator::Divide), (&["%"], Operator::Remainder)],
];

const NUMBERS_ONLY: &str = "variables hold whole numbers, `true` or `false`";

impl<'a> Expression<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Diagnostic> {
        let mut parser = Parser { rest: text.trim(), terms: Vec::new(), depth: 0 };
        parser.operation(0)?;
        match parser.rest.chars().next() {
            None => Self(parser.terms).checked(),
            Some('=') => Err(Diagnostic::new("`=` does not compare", "write `==` or `is`")),
            Some(_) => Err(Diagnostic::new(
                format!("`{}` is left over after the expression", parser.rest),
                "remove it, or put an operator such as `and` or `+` before it",
            )),
        }
    }

    /// Its value, if that depends on nothing.
    pub fn constant(&self) -> Option<i32> {
        let mut stack = Vec::new();
        for term in &self.0 {
            let value = match *term {
                Term::Number(number) => number,
                Term::Apply(operator) => {
                    let right = stack.pop()?;
                    operator.apply(stack.pop()?, right)
                }
                Term::Variable(_) | Term::Visits(_) => return None,
            };
            stack.push(value);
        }
        stack.pop()
    }

    /// Half of the engine's stack is left for what lies under it, such as a line's other values.
    fn checked(self) -> Result<Self, Diagnostic> {
        let mut held = 0;
        for term in &self.0 {
            held = if matches!(term, Term::Apply(_)) { held - 1 } else { held + 1 };
            if held > MAX_STACK / 2 {
                let remedy = "work out a part of it first, with `<<set>>`";
                return Err(Diagnostic::new("the expression is nested too deeply", remedy));
            }
        }
        Ok(self)
    }
}

/// Takes the letters, digits and underscores that a text begins with, and the spaces after them.
pub(super) fn take_name<'a>(text: &mut &'a str) -> &'a str {
    let end = text.find(|it| !is_in_names(it)).unwrap_or(text.len());
    let (name, rest) = text.split_at(end);
    *text = rest.trim_start();
    name
}

/// Takes a symbol or a whole word, if the text begins with it, and the spaces after it.
pub(super) fn take(text: &mut &str, token: &str) -> bool {
    let is_whole = |rest: &&str| !(token.ends_with(is_in_names) && rest.starts_with(is_in_names));
    text.strip_prefix(token).filter(is_whole).map(|rest| *text = rest.trim_start()).is_some()
}

/// Takes `$name`, and gives the name.
pub(super) fn take_variable<'a>(text: &mut &'a str) -> Result<&'a str, Diagnostic> {
    let missing = || Diagnostic::new("a variable is missing", "write it as `$has_boots`");
    *text = text.strip_prefix('$').ok_or_else(missing)?;
    Some(take_name(text)).filter(|name| !name.is_empty()).ok_or_else(missing)
}

fn is_in_names(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Reads digits, with a sign if they have one.
pub(super) fn whole_number(text: &str) -> Result<i32, Diagnostic> {
    let whole = text.split_once('.').filter(|it| it.1.bytes().all(|digit| digit == b'0'));
    whole.map_or(text, |it| it.0).parse().map_err(|_| {
        let problem = format!("`{text}` is not a whole number of 32 bits");
        Diagnostic::new(problem, "there are no fractions: count in a smaller unit")
    })
}

struct Parser<'a> {
    rest: &'a str,
    terms: Vec<Term<'a>>,
    depth: u64,
}

impl Parser<'_> {
    fn operation(&mut self, level: usize) -> Result<(), Diagnostic> {
        let Some(operators) = PRECEDENCE.get(level) else { return self.operand() };
        self.operation(level + 1)?;
        while let Some(&(_, operator)) =
            operators.iter().find(|it| it.0.iter().any(|token| take(&mut self.rest, token)))
        {
            self.operation(level + 1)?;
            self.terms.push(Term::Apply(operator));
        }
        Ok(())
    }

    fn operand(&mut self) -> Result<(), Diagnostic> {
        self.depth += 1;
        limits::STORY_NESTING.check(self.depth)?;
        if take(&mut self.rest, "(") {
            self.operation(0)?;
            self.close()?;
        } else if take(&mut self.rest, "-") {
            self.operand()?;
            self.terms.extend([Term::Number(-1), Term::Apply(Operator::Multiply)]);
        } else if take(&mut self.rest, "!") || take(&mut self.rest, "not") {
            self.operand()?;
            self.terms.extend([Term::Number(0), Term::Apply(Operator::Equal)]);
        } else {
            self.value()?;
        }
        self.depth -= 1;
        Ok(())
    }

    fn value(&mut self) -> Result<(), Diagnostic> {
        let term = match self.rest.chars().next() {
            Some('$') => Term::Variable(take_variable(&mut self.rest)?),
            Some('"') => return Err(Diagnostic::new("strings are not supported", NUMBERS_ONLY)),
            Some('0'..='9') => {
                let rest =
                    self.rest.trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
                let digits = &self.rest[..self.rest.len() - rest.len()];
                self.rest = rest.trim_start();
                Term::Number(whole_number(digits)?)
            }
            _ => match take_name(&mut self.rest) {
                "true" => Term::Number(1),
                "false" => Term::Number(0),
                "" => return Err(Diagnostic::new("a value is missing", NUMBERS_ONLY)),
                function if take(&mut self.rest, "(") => return self.call(function),
                word => {
                    let remedy = format!("write `${word}` for a variable; {NUMBERS_ONLY}");
                    return Err(Diagnostic::new(format!("`{word}` is not a value"), remedy));
                }
            },
        };
        self.terms.push(term);
        Ok(())
    }

    fn call(&mut self, function: &str) -> Result<(), Diagnostic> {
        if !["visited", "visited_count"].contains(&function) {
            return Err(Diagnostic::new(
                format!("the function `{function}` is not supported"),
                "there are `visited` and `visited_count`; for more, have a command set a variable",
            ));
        }
        let Some((node, rest)) = self.rest.strip_prefix('"').and_then(|it| it.split_once('"'))
        else {
            let remedy = format!("write `{function}(\"Title\")`");
            return Err(Diagnostic::new(format!("`{function}` needs a title in quotes"), remedy));
        };
        self.rest = rest.trim_start();
        self.terms.push(Term::Visits(node));
        if function == "visited" {
            self.terms.extend([Term::Number(0), Term::Apply(Operator::Greater)]);
        }
        self.close()
    }

    fn close(&mut self) -> Result<(), Diagnostic> {
        let unclosed = || Diagnostic::new("a `(` is not closed", "add the `)`");
        take(&mut self.rest, ")").then_some(()).ok_or_else(unclosed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operators_bind_as_in_yarn() {
        for (text, value) in [
            ("1 + 2 * 3 - 4", 3),
            ("(1 + 2) * -3", -9),
            ("10 - 3 - 2", 5),
            ("7 / 2 + 7 % 4 + 1 / 0", 6),
            ("1 lt 2 is 3 gte 3", 1),
            ("true or true and false", 0),
            ("not true xor !false", 1),
            ("2<=2 && 2!=3", 1),
            ("2147483647 + 1.0", i32::MAX),
        ] {
            assert_eq!(Expression::parse(text).unwrap().constant(), Some(value), "{text}");
        }
    }
}
