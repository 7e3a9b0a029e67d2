//! What a Yarn file says.

use super::expression::Expression;
use super::place::Place;
use super::text::Text;

pub(super) struct Node<'a> {
    pub title: &'a str,
    pub place: Place<'a>,
    pub body: Block<'a>,
}

pub(super) type Block<'a> = Vec<Statement<'a>>;

pub(super) struct Statement<'a> {
    pub place: Place<'a>,
    pub action: Action<'a>,
}

pub(super) enum Action<'a> {
    Say(Box<Speech<'a>>),
    Choose(Vec<(Speech<'a>, Block<'a>)>),
    /// Runs the first block whose condition holds.
    Branch(Vec<(Condition<'a>, Block<'a>)>),
    Set(&'a str, Expression<'a>),
    Declare(&'a str, i32),
    Run(&'a str, Vec<Argument<'a>>),
    /// In ticks.
    Wait(Expression<'a>),
    Jump(&'a str),
    Stop,
}

/// A line or an option.
pub(super) struct Speech<'a> {
    pub place: Place<'a>,
    pub speaker: Option<Text<'a>>,
    pub text: Text<'a>,
    pub condition: Condition<'a>,
    /// As in `line:greeting`.
    pub id: Option<&'a str>,
    pub portrait: Option<&'a str>,
}

/// `<<if test>>`, `<<once>>` or `<<once if test>>`. With neither part, it always holds.
pub(super) struct Condition<'a> {
    pub place: Place<'a>,
    pub is_once: bool,
    pub test: Option<Expression<'a>>,
}

pub(super) enum Argument<'a> {
    Number(Expression<'a>),
    Word(&'a str),
}

impl<'a> Condition<'a> {
    pub const fn always(place: Place<'a>) -> Self {
        Self { place, is_once: false, test: None }
    }
}

impl<'a> Node<'a> {
    /// Every statement, however deep, each before those inside it.
    pub fn statements(&self) -> impl Iterator<Item = &Statement<'a>> {
        let mut waiting = Vec::from_iter(self.body.iter().rev());
        std::iter::from_fn(move || {
            let statement = waiting.pop()?;
            match &statement.action {
                Action::Choose(options) => {
                    waiting.extend(options.iter().flat_map(|it| &it.1).rev())
                }
                Action::Branch(arms) => waiting.extend(arms.iter().flat_map(|it| &it.1).rev()),
                _ => {}
            }
            Some(statement)
        })
    }

    pub fn speeches(&self) -> impl Iterator<Item = &Speech<'a>> {
        self.statements().flat_map(Statement::speeches)
    }
}

impl<'a> Statement<'a> {
    fn speeches(&self) -> Vec<&Speech<'a>> {
        match &self.action {
            Action::Say(speech) => vec![speech],
            Action::Choose(options) => options.iter().map(|it| &it.0).collect(),
            _ => Vec::new(),
        }
    }

    /// Its own expressions, without those of the blocks inside it.
    pub fn expressions(&self) -> Vec<(Place<'a>, &Expression<'a>)> {
        let mut found = Vec::new();
        for Speech { place, text, condition, .. } in self.speeches() {
            found.extend(text.values.iter().chain(&condition.test).map(|it| (*place, it)));
        }
        match &self.action {
            Action::Branch(arms) => {
                found.extend(arms.iter().filter_map(|(it, _)| Some((it.place, it.test.as_ref()?))));
            }
            Action::Set(_, value) | Action::Wait(value) => found.push((self.place, value)),
            Action::Run(_, arguments) => found.extend(arguments.iter().filter_map(|it| match it {
                Argument::Number(value) => Some((self.place, value)),
                Argument::Word(_) => None,
            })),
            _ => {}
        }
        found
    }
}
