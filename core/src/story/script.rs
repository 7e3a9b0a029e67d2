//! Runs a node's code.

use super::command::{Arguments, Command};
use super::line::Line;
use super::record::{MAX_OPTIONS, MAX_STACK, Node, Op};
use crate::assets::{FlagId, NodeId, Pack};
use crate::state::{Checksum, List, Reader, State};

/// Where a game keeps its story's variables. `$has_boots` is `FlagId::named("has_boots")`, and a
/// bool is 0 or 1.
///
/// `visited` and `<<once>>` keep what they remember here too, under ids of their own.
pub trait Variables {
    /// `None` if it was never set, so that its declared default applies.
    fn get(&self, flag: FlagId) -> Option<i32>;

    /// Remembers a value.
    fn set(&mut self, flag: FlagId, value: i32);
}

/// A place in a story.
#[derive(Clone, Debug, PartialEq, Eq, State)]
pub struct Script {
    node: NodeId,
    /// Of the code that `at` is a place in.
    checksum: Checksum,
    /// The next instruction, or [`ENDED`].
    at: u16,
    /// The options of the choice that it waits at, and where each leads.
    options: List<(Line, u16), MAX_OPTIONS>,
    /// How many steps in a row have run out of time.
    overruns: u8,
}

/// What a [`Script`] has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Show this, and step on when it has been read.
    Line(Line),
    /// Show the script's [`options`](Script::options). It stays here until one is
    /// [chosen](Script::choose).
    Choice,
    /// Do this.
    Command(Command),
    /// Step on after this many ticks.
    Wait(u16),
    /// There is no more.
    End,
}

/// Past any code.
const ENDED: u16 = u16::MAX;
/// After this many instructions, a step leaves what follows the next jump to another tick.
const OPS_IN_A_STEP: u32 = 128;
/// A script that shows nothing for this many such steps is taken to loop for ever.
const MAX_OVERRUNS: u8 = 120;

impl Script {
    /// At the start of a node, if the pack has it.
    pub fn start(assets: &Pack, node: NodeId) -> Option<Self> {
        let checksum = Node::open(assets, node)?.checksum;
        Some(Self { node, checksum, at: 0, options: List::new(), overruns: 0 })
    }

    /// The node that it is in.
    pub const fn node(&self) -> NodeId {
        self.node
    }

    /// Runs on to the next thing that the game must show or do.
    ///
    /// A long loop is spread over ticks, as waits of one. After two seconds of that, the script ends.
    pub fn step(&mut self, assets: &Pack, variables: &mut impl Variables) -> Step {
        self.run(assets, variables).unwrap_or_else(|| {
            self.at = ENDED;
            self.options.clear();
            Step::End
        })
    }

    /// The options of the choice that it waits at, without those whose conditions failed.
    pub fn options(&self) -> impl ExactSizeIterator<Item = Line> {
        self.options.iter().map(|option| option.0)
    }

    /// Takes one of the [`options`](Self::options), counting from 0. With no such option, the choice
    /// stays open.
    pub fn choose(&mut self, option: usize) {
        if let Some(&(_, at)) = self.options.get(option) {
            self.at = at;
            self.options.clear();
        }
    }

    /// Whether a reload has changed more of its node than the words. Its lines may then be others,
    /// and its next step starts the node again, or ends if that is gone.
    pub fn is_outdated(&self, assets: &Pack) -> bool {
        Node::open(assets, self.node).is_none_or(|node| node.checksum != self.checksum)
    }

    /// `None` at the end, and at anything that makes no sense.
    fn run(&mut self, assets: &Pack, variables: &mut dyn Variables) -> Option<Step> {
        let mut node = Node::open(assets, self.node).filter(|_| self.at != ENDED)?;
        if node.checksum != self.checksum {
            self.enter(self.node, &node);
        }
        if !self.options.is_empty() {
            return Some(Step::Choice);
        }

        let overruns = core::mem::take(&mut self.overruns);
        let (mut stack, mut arguments) = (List::<i32, MAX_STACK>::new(), Arguments::NONE);
        let mut ops = 0;
        loop {
            let mut code = Reader::new(node.code.get(self.at.into()..)?);
            let op = code.read().ok()?;
            self.at = (node.code.len() - code.rest().len()) as u16;
            ops += 1;
            match op {
                Op::Push(number) => stack.push(number).ok()?,
                Op::Get(flag, default) => {
                    stack.push(variables.get(flag).unwrap_or(default)).ok()?
                }
                Op::Set(flag) => variables.set(flag, stack.pop()?),
                Op::Apply(operator) => {
                    let (right, left) = (stack.pop()?, stack.last_mut()?);
                    *left = operator.apply(*left, right);
                }
                Op::Skip(distance) => self.at = self.at.checked_add(distance)?,
                Op::SkipUnless(distance) => {
                    self.at = self.at.checked_add(if stack.pop()? == 0 { distance } else { 0 })?;
                }
                Op::Say(line) => return Some(Step::Line(Line::new(self.node, line, &stack))),
                Op::Offer(line, distance) => {
                    let line = Line::new(self.node, line, &stack);
                    self.options.push((line, self.at.checked_add(distance)?)).ok()?;
                    stack.clear();
                }
                Op::Choose if self.options.is_empty() => {}
                Op::Choose => return Some(Step::Choice),
                Op::Number => arguments.add_number(stack.pop()?)?,
                Op::Word(length) => {
                    arguments.add_word(code.bytes(length.into()).ok()?)?;
                    self.at += u16::from(length);
                }
                Op::Run(id) => return Some(Step::Command(arguments.into_command(id))),
                Op::Wait => return Some(Step::Wait(stack.pop()?.clamp(0, u16::MAX.into()) as u16)),
                Op::Jump(id) => {
                    node = Node::open(assets, id)?;
                    self.enter(id, &node);
                    if ops >= OPS_IN_A_STEP {
                        self.overruns = overruns.saturating_add(1);
                        return (overruns < MAX_OVERRUNS).then_some(Step::Wait(1));
                    }
                }
                Op::Stop => return None,
            }
        }
    }

    fn enter(&mut self, id: NodeId, node: &Node) {
        (self.node, self.checksum, self.at) = (id, node.checksum, 0);
        self.options.clear();
    }
}
