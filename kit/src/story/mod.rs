//! Dialogue and cutscenes: runs a script, and acts out each of its steps.

mod choice;
mod speech;
mod walk;

use destructure_engine::assets::{CommandId, NodeId};
use destructure_engine::prelude::*;
use destructure_engine::story::{Command, Line, Script, Step};

use crate::message::Message;
use crate::play::{Play, STORY, View};
use crate::plugin::Plugin;
use crate::style::Style;
use choice::Choice;
use speech::Speech;
use walk::Walk;

const WALK: CommandId = CommandId::named("walk");
const SHAKE: CommandId = CommandId::named("shake");
const SOUND: CommandId = CommandId::named("sound");
const MUSIC: CommandId = CommandId::named("music");
const HEAL: CommandId = CommandId::named("heal");

const MUSIC_FADE_TICKS: u16 = 30;

/// Runs the nodes of the game's Yarn files: see [`Play::talk`] and `docs/story.md`.
///
/// Play stands still while a line or a choice shows. Between those, the world runs and the player
/// has no control. Each command is sent as a [`Message::Command`]; `walk`, `shake`, `sound`, `music`
/// and `heal` are also carried out.
///
/// While one node runs, up to four others can wait their turn.
#[derive(Clone, Default, State)]
pub struct Story {
    /// The node that the script began at, and those that wait their turn.
    asked: List<NodeId, 5>,
    script: Option<Script>,
    task: Task,
    /// The last line. It stays through choices and commands, until the world runs again.
    speech: Option<Speech>,
    /// Whether an earlier plug-in holds play, to show something of its own.
    is_covered: bool,
}

/// What must be over before the script steps on.
#[derive(Clone, Default, State)]
enum Task {
    #[default]
    Nothing,
    Read,
    Choose(Choice),
    Wait(u16),
    Walk(Walk),
}

impl Story {
    /// Whether a node is running, and so the player has no control.
    pub fn is_running(&self) -> bool {
        !self.asked.is_empty()
    }

    #[inline(never)]
    fn play(&mut self, cx: &mut Play<'_, '_>) {
        if cx.hero.seat.is_idle {
            return self.abandon();
        }
        self.is_covered = cx.is_held();
        if self.is_covered {
            return;
        }
        // No plug-in after this one sees the buttons, in `input` or in `tick`.
        let pad = cx.any_pad();
        cx.each_hero(|cx| (cx.pad, cx.hero.intent) = (Pad::default(), Intent::NONE));
        if self.work(cx, pad) {
            self.step(cx);
        }
        if self.speech.is_some() || matches!(self.task, Task::Choose(_)) {
            cx.hold();
        }
    }

    /// The game is over, or has gone back to its title.
    #[cold]
    fn abandon(&mut self) {
        self.asked.clear();
        (self.script, self.task, self.speech) = (None, Task::Nothing, None);
    }

    /// Plays a tick of the task, and says whether it is over.
    fn work(&mut self, cx: &mut Play<'_, '_>, pad: Pad) -> bool {
        let Some(script) = self.script.as_mut().filter(|it| !it.is_outdated(cx.assets)) else {
            self.speech = None;
            return true;
        };
        if let Some(speech) = &mut self.speech {
            speech.follow_wording(cx);
        }
        match &mut self.task {
            Task::Nothing => true,
            Task::Read => self.speech.as_mut().is_none_or(|speech| speech.tick(cx, pad)),
            Task::Choose(choice) => {
                if let Some(question) = &mut self.speech {
                    question.tick(cx, Pad::default());
                }
                let chosen = choice.tick(cx, pad, script.options().len());
                chosen.map(|option| script.choose(option)).is_some()
            }
            Task::Wait(ticks) => {
                *ticks = ticks.saturating_sub(1);
                *ticks == 0
            }
            Task::Walk(walk) => walk.tick(cx),
        }
    }

    #[inline(never)]
    fn step(&mut self, cx: &mut Play<'_, '_>) {
        if self.script.is_none() {
            self.script = self.asked.first().and_then(|&node| Script::start(cx.assets, node));
        }
        self.task = match self.script.as_mut().map(|script| script.step(cx.assets, cx.progress)) {
            Some(Step::Line(line)) => {
                self.say(cx, line);
                Task::Read
            }
            Some(Step::Choice) => Task::Choose(Choice::default()),
            Some(Step::Wait(ticks)) => Task::Wait(ticks),
            Some(Step::Command(command)) => perform(cx, command),
            _ => {
                self.asked.remove(0);
                self.script = None;
                Task::Nothing
            }
        };
        if self.script.is_none() || matches!(self.task, Task::Wait(_) | Task::Walk(_)) {
            self.speech = None;
        }
    }

    /// Apart, so that the copies of its text are not on the stack beside the script's.
    #[inline(never)]
    fn say(&mut self, cx: &Play<'_, '_>, line: Line) {
        self.speech = Some(Speech::new(cx, line));
    }

    #[inline(never)]
    fn show(&self, style: &Style, canvas: &mut Canvas<'_>) {
        if let Some(speech) = &self.speech {
            speech.draw(style, canvas);
        }
        if let (Task::Choose(choice), Some(script)) = (&self.task, &self.script) {
            choice.draw(style, canvas, script, self.speech.as_ref());
        }
    }
}

impl Plugin for Story {
    const CLASSES: &'static [&'static str] = &[STORY];

    fn reset(&mut self) {
        self.abandon();
    }

    #[inline]
    fn input(&mut self, cx: &mut Play<'_, '_>) {
        if self.is_running() {
            self.play(cx);
        }
    }

    #[inline]
    fn receive(&mut self, cx: &mut Play<'_, '_>, message: &Message) {
        // A trigger may ask on every tick that the hero stands in it.
        if let Message::Talk(node) = message
            && !self.asked.contains(node)
        {
            self.asked.push(*node).ok();
            cx.shared.is_scripted = true;
        }
    }

    #[inline]
    fn react(&mut self, cx: &mut Play<'_, '_>) {
        cx.shared.is_scripted = self.is_running();
        if self.is_running() {
            cx.shared.prompt = None;
        }
    }

    #[inline]
    fn draw_ui(&self, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {
        if self.is_running() && !self.is_covered && !view.is_hidden {
            self.show(view.style, canvas);
        }
    }
}

/// Sends a command to every plug-in, and carries it out if it is one of the kit's.
fn perform(cx: &mut Play<'_, '_>, command: Command) -> Task {
    cx.send(Message::Command(command));
    let number = |index, usual, most| command.number(index).unwrap_or(usual).clamp(0, most);
    match command.id() {
        WALK => return Task::Walk(Walk::new(cx, command.number(0).unwrap_or(0))),
        SHAKE => cx.camera.shake(px(number(0, 3, 16)), number(1, 20, 3600) as u16),
        SOUND => command.asset(0).into_iter().for_each(|id: SoundId| cx.audio.play(id)),
        MUSIC => match command.asset(0) {
            Some(tune) => cx.audio.cross_fade_music(tune, MUSIC_FADE_TICKS),
            None => cx.audio.fade_out_music(MUSIC_FADE_TICKS),
        },
        HEAL => cx.each_hero(|cx| cx.hero.health.fill()),
        _ => {}
    }
    Task::Nothing
}
