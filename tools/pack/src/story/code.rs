//! Writes a node's record: its code and its lines. The layout is in `docs/formats.md`.

use destructure_engine::assets::{CommandId, FlagId, NodeId, TextId};
use destructure_engine::platform::story::{Op, Operator};
use destructure_engine::state::{Checksum, State};
use destructure_format::{put_counted, to_bytes};

use super::cast::Cast;
use super::expression::{Expression, Term};
use super::names::Names;
use super::syntax::{Action, Argument, Block, Condition, Node, Speech};
use super::table::Table;
use super::text::Text;
use crate::{Diagnostic, Record, limits};

pub(super) fn record(
    node: &Node<'_>,
    names: &Names<'_>,
    table: &Table<'_>,
    cast: &Cast<'_>,
) -> Result<Record, Diagnostic> {
    let (code, lines) = (Vec::new(), Vec::new());
    let mut writer = Writer { title: node.title, names, code, lines, onces: 0 };
    writer.block(&node.body);
    writer.leave(Op::Stop);
    let Writer { code, lines, .. } = writer;
    limits::NODE_BYTES.check(code.len() as u64).map_err(|fault| node.place.mark(fault))?;

    let mut bytes = to_bytes(&Checksum::EMPTY.with(&code));
    put_counted(&mut bytes, &code);
    let mut wordings = Vec::new();
    for speech in &lines {
        ((4 * lines.len() + wordings.len()) as u32).write(&mut bytes);
        cast.portrait(speech).write(&mut wordings);
        for (id, text) in [(None, speech.speaker.as_ref()), (speech.id, Some(&speech.text))] {
            let (written, shown) = text.map_or(("", ""), |it: &Text<'_>| (it.written, &it.shown));
            TextId::named(&table.key_for(id, written)).write(&mut wordings);
            put_counted(&mut wordings, shown.as_bytes());
        }
    }
    bytes.extend(wordings);
    Ok(Record::new::<NodeId>(node.title, bytes))
}

/// No variable's name has a space, so none can be this or a `<<once>>`'s.
fn visits(title: &str) -> FlagId {
    FlagId::named(&format!("visited {title}"))
}

struct Writer<'a> {
    title: &'a str,
    names: &'a Names<'a>,
    code: Vec<u8>,
    lines: Vec<&'a Speech<'a>>,
    onces: usize,
}

/// The end of an instruction whose last field is a distance that is not known yet.
struct Gap(usize);

/// A condition that has been tested.
struct Guard {
    /// Where to go if it fails.
    failed: Vec<Gap>,
    /// What to set when its block runs.
    once: Option<FlagId>,
}

impl<'a> Writer<'a> {
    fn block(&mut self, block: &'a Block<'a>) {
        block.iter().for_each(|statement| self.action(&statement.action));
    }

    fn action(&mut self, action: &'a Action<'a>) {
        match action {
            Action::Say(speech) => {
                let guard = self.test(&speech.condition);
                self.spend(guard.once);
                let line = self.line(speech);
                self.put(Op::Say(line));
                self.land(guard.failed);
            }
            Action::Choose(options) => self.choice(options),
            Action::Branch(arms) => {
                let mut ends = Vec::new();
                for (condition, block) in arms {
                    let guard = self.test(condition);
                    self.spend(guard.once);
                    self.block(block);
                    ends.push(self.gap(Op::Skip(0)));
                    self.land(guard.failed);
                }
                self.land(ends);
            }
            Action::Set(flag, value) => {
                self.expression(value);
                self.put(Op::Set(FlagId::named(flag)));
            }
            Action::Declare(..) => {}
            Action::Run(command, arguments) => {
                arguments.iter().for_each(|argument| self.argument(argument));
                self.put(Op::Run(CommandId::named(command)));
            }
            Action::Wait(ticks) => {
                self.expression(ticks);
                self.put(Op::Wait);
            }
            Action::Jump(title) => self.leave(Op::Jump(NodeId::named(title))),
            Action::Stop => self.leave(Op::Stop),
        }
    }

    fn choice(&mut self, options: &'a [(Speech<'a>, Block<'a>)]) {
        let mut offers = Vec::new();
        for (speech, block) in options {
            let guard = self.test(&speech.condition);
            let line = self.line(speech);
            offers.push((self.gap(Op::Offer(line, 0)), guard.once, block));
            self.land(guard.failed);
        }
        self.put(Op::Choose);
        let mut ends = Vec::new();
        for (offer, once, block) in offers {
            ends.push(self.gap(Op::Skip(0)));
            self.land([offer]);
            self.spend(once);
            self.block(block);
        }
        self.land(ends);
    }

    fn test(&mut self, condition: &Condition<'_>) -> Guard {
        let mut guard = Guard { failed: Vec::new(), once: None };
        if condition.is_once {
            self.onces += 1;
            let flag = FlagId::named(&format!("once {} {}", self.title, self.onces));
            self.put([Op::Get(flag, 0), Op::Push(0), Op::Apply(Operator::Equal)]);
            guard = Guard { failed: vec![self.gap(Op::SkipUnless(0))], once: Some(flag) };
        }
        if let Some(test) = &condition.test {
            self.expression(test);
            guard.failed.push(self.gap(Op::SkipUnless(0)));
        }
        guard
    }

    fn spend(&mut self, once: Option<FlagId>) {
        if let Some(flag) = once {
            self.put([Op::Push(1), Op::Set(flag)]);
        }
    }

    /// Pushes a line's values, and gives its number.
    fn line(&mut self, speech: &'a Speech<'a>) -> u16 {
        speech.text.values.iter().for_each(|value| self.expression(value));
        self.lines.push(speech);
        (self.lines.len() - 1) as u16
    }

    fn argument(&mut self, argument: &Argument<'_>) {
        match argument {
            Argument::Number(value) => {
                self.expression(value);
                self.put(Op::Number);
            }
            Argument::Word(word) => {
                self.put(Op::Word(word.len() as u8));
                self.code.extend(word.bytes());
            }
        }
    }

    /// As in Yarn Spinner, a visit counts when the node is left.
    fn leave(&mut self, way_out: Op) {
        if self.names.counted.contains(self.title) {
            let count = visits(self.title);
            self.put([Op::Get(count, 0), Op::Push(1), Op::Apply(Operator::Add), Op::Set(count)]);
        }
        self.put(way_out);
    }

    fn expression(&mut self, expression: &Expression<'_>) {
        for term in &expression.0 {
            self.put(match *term {
                Term::Number(number) => Op::Push(number),
                Term::Variable(flag) => Op::Get(FlagId::named(flag), self.names.default_of(flag)),
                Term::Visits(title) => Op::Get(visits(title), 0),
                Term::Apply(operator) => Op::Apply(operator),
            });
        }
    }

    /// Appends an instruction, or an array of them.
    fn put(&mut self, ops: impl State) {
        ops.write(&mut self.code);
    }

    fn gap(&mut self, op: Op) -> Gap {
        self.put(op);
        Gap(self.code.len())
    }

    /// Has them lead here. A distance can only overflow in a node that is refused for its size.
    fn land(&mut self, gaps: impl IntoIterator<Item = Gap>) {
        for Gap(end) in gaps {
            let distance = (self.code.len() - end) as u16;
            self.code[end - 2..end].copy_from_slice(&distance.to_le_bytes());
        }
    }
}
