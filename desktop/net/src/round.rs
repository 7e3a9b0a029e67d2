//! One ggrs session: the ticks that one set of players play together.
//!
//! ggrs lets peers disagree on the last input of one who has left, and then panics. So nobody leaves
//! a round. It ends, and those who stay begin another from the last tick that the host confirmed.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use destructure_engine::input::Buttons;
use ggrs::{Frame, GgrsRequest, Message, P2PSession, PlayerType, SessionBuilder, SessionState};

use crate::message;
use crate::packet::{Letter, Plan};
use crate::row::{Row, Seat};

/// The most ticks that are played on a guess. Two guests, each 150 ms from the host and back, are
/// nine ticks apart, and every lost packet adds one.
pub const MAX_PREDICTION: usize = 20;
/// Buttons are sent this many ticks before they count, which spares as many of every rollback.
const DELAY: Frame = 2;
/// No honest message reaches further ahead than this, and ggrs has room for it.
const HORIZON: Frame = 4 * MAX_PREDICTION as Frame;
/// One who is this many ticks ahead of another skips a tick in each `SKIP_INTERVAL`.
const LEAD: Frame = 2;
const SKIP_INTERVAL: Frame = 10;
/// The host says who has left.
const NEVER: Duration = Duration::from_secs(365 * 24 * 60 * 60);

struct Config;

impl ggrs::Config for Config {
    type Input = u16;
    type InputPredictor = ggrs::PredictRepeatLast;
    /// The game keeps its own snapshots.
    type State = ();
    type Address = Seat;
}

/// The socket that ggrs is given.
#[derive(Clone, Default)]
struct Mailbox {
    incoming: Tray<Message>,
    outgoing: Tray<Vec<u8>>,
}

/// Messages, each with the player at the other end.
type Tray<T> = Rc<RefCell<Vec<(Seat, T)>>>;

impl ggrs::NonBlockingSocket<Seat> for Mailbox {
    fn send_to(&mut self, message: &Message, to: &Seat) {
        let bytes = message::encode(message);
        match message::reply_to_greeting(&bytes) {
            Some(reply) => self.incoming.borrow_mut().push((*to, reply)),
            None => self.outgoing.borrow_mut().push((*to, bytes)),
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(Seat, Message)> {
        self.incoming.take()
    }
}

pub struct Round {
    plan: Plan,
    seat: Seat,
    /// Its players are numbered in the order of their seats.
    ggrs: P2PSession<Config>,
    mailbox: Mailbox,
    /// The best knowledge of each tick that the session still needs.
    rows: BTreeMap<u32, Row>,
    /// The last tick whose row holds no guess.
    confirmed: u32,
    /// Buttons that ggrs has taken, though it could not advance.
    offered: Option<Buttons>,
    skipped_at: Frame,
}

impl Round {
    pub fn new(plan: Plan, seat: Seat) -> Result<Self> {
        let mut builder = SessionBuilder::new()
            .with_num_players(plan.seats.iter().count())?
            .with_max_prediction_window(MAX_PREDICTION)
            .with_input_delay(DELAY as usize)
            .with_disconnect_timeout(NEVER);
        for (handle, other) in plan.seats.iter().enumerate() {
            let kind = if other == seat { PlayerType::Local } else { PlayerType::Remote(other) };
            builder = builder.add_player(kind, handle)?;
        }
        let mailbox = Mailbox::default();
        Ok(Self {
            plan,
            seat,
            ggrs: builder.start_p2p_session(mailbox.clone())?,
            mailbox,
            rows: BTreeMap::new(),
            confirmed: plan.after,
            offered: None,
            skipped_at: 0,
        })
    }

    pub fn deliver(&mut self, letter: &Letter) {
        if letter.plan == self.plan.number
            && let Some(message) =
                message::decode(&letter.message, self.ggrs.current_frame() + HORIZON)
        {
            self.mailbox.incoming.borrow_mut().push((letter.from, message));
        }
    }

    /// Reads what was delivered, and gives what is to be sent.
    pub fn exchange(&mut self) -> Vec<Letter> {
        self.ggrs.poll_remote_clients();
        self.ggrs.events().for_each(drop);
        let letter =
            |(to, message)| Letter { plan: self.plan.number, from: self.seat, to, message };
        self.mailbox.outgoing.take().into_iter().map(letter).collect()
    }

    /// Whether ticks can run. Players hear of a plan at different times, so each sends one tick's
    /// buttons and waits for everybody else's. That way they set off together.
    pub fn has_begun(&self) -> bool {
        self.ggrs.current_state() == SessionState::Running
            && (self.ggrs.current_frame() == 0 || self.ggrs.confirmed_frame() >= DELAY)
    }

    /// Goes on by a tick, unless it must wait for the others, and says which. `buttons` gives this
    /// player's for a tick, and is asked once for each.
    pub fn advance(&mut self, buttons: impl FnOnce(u32) -> Buttons) -> Result<bool> {
        let before = self.ggrs.current_frame();
        if self.ggrs.frames_ahead() >= LEAD && before >= self.skipped_at + SKIP_INTERVAL {
            self.skipped_at = before;
            return Ok(false);
        }
        let tick = self.tick_of(before + DELAY);
        let offered = *self.offered.get_or_insert_with(|| buttons(tick));
        let handle = self.plan.seats.iter().take_while(|&it| it != self.seat).count();
        self.ggrs.add_local_input(handle, offered.to_bits())?;

        let mut next = before;
        for request in self.ggrs.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
                GgrsRequest::LoadGameState { frame, .. } => next = frame,
                GgrsRequest::AdvanceFrame { inputs } => {
                    let buttons = inputs.into_iter().map(|(bits, _)| bits);
                    self.rows
                        .insert(self.tick_of(next), self.plan.seats.iter().zip(buttons).collect());
                    next += 1;
                }
            }
        }
        // Only now: input that arrives later has not yet corrected its rows.
        self.confirmed = self.tick_of(self.ggrs.confirmed_frame().min(next - 1));
        self.offered.take_if(|_| next > before);
        Ok(next > before)
    }

    /// ggrs fills its first frames with no buttons, for the delay. They are no ticks of the game, so
    /// that a script's first line counts on the first tick.
    fn tick_of(&self, frame: Frame) -> u32 {
        self.plan.after.saturating_add((frame + 1 - DELAY).max(0) as u32)
    }

    /// The latest tick.
    pub fn newest(&self) -> u32 {
        self.tick_of(self.ggrs.current_frame() - 1)
    }

    pub const fn confirmed(&self) -> u32 {
        self.confirmed
    }

    pub fn row(&self, tick: u32) -> Option<Row> {
        self.rows.get(&tick).copied().filter(|_| tick > self.plan.after)
    }

    pub fn forget_up_to(&mut self, tick: u32) {
        self.rows.retain(|&other, _| other > tick);
    }

    /// To the farthest player and back, once it is known.
    pub fn round_trip(&self) -> Option<Duration> {
        let others = self.ggrs.remote_player_handles().into_iter();
        let longest =
            others.filter_map(|it| self.ggrs.network_stats(it).ok()).map(|it| it.ping).max();
        Some(Duration::from_millis(longest?.try_into().ok()?))
    }
}
