//! A guest's end: asks for a seat, fetches the save, and then follows the host's ticks.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use destructure_engine::input::{Player, Players};

use crate::download::Download;
use crate::identity::Identity;
use crate::packet::{Desync, Entry, Letter, Packet, Plan, Report, Token, new_token};
use crate::packet::{GOODBYE_TIMEOUT, PIECE, PIECES, REPORT_INTERVAL, STATE_PIECES, TIMEOUT};
use crate::row::{Row, Seat, Seats};
use crate::socket::Socket;

/// How long it calls a host, who may not be listening yet.
const CALL_TIMEOUT: Duration = Duration::from_secs(20);
/// How often it asks again, before the game.
const ASK_INTERVAL: Duration = Duration::from_millis(100);

/// How long it tries to fetch the host's state after a desync, and how many pieces it asks for at once.
const INQUIRY_TIMEOUT: Duration = Duration::from_secs(3);
const INQUIRY_PIECES: usize = 32;

/// A player who joins a host.
pub struct Guest {
    socket: Socket,
    host: SocketAddr,
    token: Token,
    /// Until the host has answered it.
    hello: Option<Packet>,
    is_scripted: bool,
    save: Download,
    lobby: Option<(Seats, Seat)>,
    game: Option<Game>,
    heard_at: Instant,
    next_send: Instant,
}

struct Game {
    seat: Seat,
    script: Option<u32>,
    plan: Plan,
    /// How many of the host's ticks have been run here.
    checked: u32,
    /// Those that follow them.
    log: VecDeque<Entry>,
    letters: Vec<Letter>,
    notices: Vec<String>,
    desync: Option<Desync>,
    inquiry: Option<Inquiry>,
    /// When this guest began to leave.
    closed_at: Option<Instant>,
    is_alone: bool,
}

/// A desync that this guest has found, and has yet to explain.
struct Inquiry {
    tick: u32,
    /// The host's state after that tick, once its size is known.
    state: Option<Download>,
    deadline: Instant,
}

impl Guest {
    /// Starts to call a host. `script` is the length of the replay that this player follows, if it
    /// ends with that.
    pub fn call(
        host: SocketAddr,
        identity: Identity,
        script: Option<u32>,
        now: Instant,
    ) -> Result<Self> {
        Ok(Self {
            socket: Socket::calling(host)?,
            host,
            token: new_token(),
            hello: Some(Packet::Hello { identity, script }),
            is_scripted: script.is_some(),
            save: Download::default(),
            lobby: None,
            game: None,
            heard_at: now,
            next_send: now,
        })
    }

    /// Who is in the lobby, and which of them this guest is, once it has a seat.
    pub fn seated(&self) -> Option<(Players, Player)> {
        self.lobby.map(|(seated, seat)| (seated.players(), seat.player()))
    }

    /// The save that the game starts from, once the host has begun it.
    pub fn starting_save(&self) -> Option<Vec<u8>> {
        self.game.as_ref().map(|_| self.save.bytes())
    }

    /// Takes what has come, and sends what is due. Call it at least once a frame.
    ///
    /// Before the game, it fails if the host refuses, leaves or is silent.
    pub fn poll(&mut self, now: Instant) -> Result<()> {
        for (_, token, packet) in self.socket.receive() {
            if token == self.token {
                self.heard_at = now;
                self.hear(packet, now)?;
            }
        }
        self.check_silence(now)?;
        if let Some(game) = &mut self.game {
            game.inquiry
                .take_if(|it| game.is_alone || game.closed_at.is_some() || now > it.deadline);
        }
        if self.next_send <= now {
            self.next_send = now + if self.game.is_some() { REPORT_INTERVAL } else { ASK_INTERVAL };
            self.due().iter().for_each(|packet| self.tell(packet));
        }
        Ok(())
    }

    fn hear(&mut self, packet: Packet, now: Instant) -> Result<()> {
        let has_save = self.hello.is_none() && self.save.is_whole();
        match (packet, &mut self.game) {
            (Packet::Refused(why), None) => bail!("{} refused this player: {why}", self.host),
            (Packet::Welcome { token, pieces }, None)
                if self.hello.is_some() && usize::from(pieces) <= PIECES =>
            {
                (self.hello, self.token, self.next_send) = (None, token, now);
                self.save = Download::of(pieces.into());
            }
            (Packet::Piece(number, bytes), None) => self.save.add(number.into(), bytes),
            (
                Packet::StatePiece { piece, of, bytes },
                Some(Game { inquiry: Some(inquiry), .. }),
            ) if of <= STATE_PIECES => {
                let state = inquiry.state.get_or_insert_with(|| Download::of(of.into()));
                state.add(piece.into(), bytes);
            }
            (Packet::Lobby { seated, seat }, None) => self.lobby = Some((seated, seat)),
            (Packet::Report(report), game) if has_save => {
                game.get_or_insert_with(|| Game::new(&report)).follow(report);
            }
            (Packet::Letter(letter), Some(game)) => game.letters.push(letter),
            (Packet::Goodbye(_), None) => {
                bail!("the host has closed the game\n  help: join again when it has opened another")
            }
            (Packet::Goodbye(desync), Some(game)) => {
                game.desync = game.desync.take().or(desync);
                game.go_on_alone();
                self.tell(&Packet::Farewell);
            }
            (Packet::Farewell, Some(game)) if game.closed_at.is_some() => game.go_on_alone(),
            _ => {}
        }
        Ok(())
    }

    fn check_silence(&mut self, now: Instant) -> Result<()> {
        let silence = now.saturating_duration_since(self.heard_at);
        match &mut self.game {
            None if self.hello.is_some() && silence > CALL_TIMEOUT => bail!(
                "no host answers at {}\n  \
                 help: check the address; the internet needs a forwarded UDP port or a VPN",
                self.host
            ),
            None if self.hello.is_none() && silence > TIMEOUT => {
                bail!("the host no longer answers\n  help: check the network, and join again")
            }
            Some(game) if game.closed_at.is_some_and(|at| now > at + GOODBYE_TIMEOUT) => {
                game.go_on_alone();
            }
            Some(game) if !game.is_alone && silence > TIMEOUT => {
                game.notices.push("warning: the host no longer answers".into());
                game.go_on_alone();
            }
            _ => {}
        }
        Ok(())
    }

    fn due(&self) -> Vec<Packet> {
        let fetches = Vec::from_iter(self.save.missing().map(|it| Packet::Fetch(it as u8)));
        match (&self.hello, &self.game) {
            (Some(hello), _) => vec![hello.clone()],
            (None, None) if fetches.is_empty() => vec![Packet::Ready],
            (None, None) => fetches,
            (None, Some(game)) if game.is_alone => Vec::new(),
            (None, Some(game)) if game.closed_at.is_some() => vec![Packet::Goodbye(self.desync())],
            (None, Some(Game { inquiry: Some(Inquiry { tick, state, .. }), .. })) => {
                let fetch = |piece| Packet::FetchState { tick: *tick, piece: piece as u16 };
                let first = Download::of(1);
                state.as_ref().unwrap_or(&first).missing().take(INQUIRY_PIECES).map(fetch).collect()
            }
            (None, Some(game)) => vec![Packet::Checked(game.checked)],
        }
    }

    fn tell(&self, packet: &Packet) {
        self.socket.send(self.host, self.token, packet);
    }

    /// Once the game has begun: this guest's seat and, if it follows a script, the length of the longest.
    pub(crate) fn part(&self) -> Option<(Seat, Option<u32>)> {
        self.game.as_ref().map(|game| (game.seat, game.script.filter(|_| self.is_scripted)))
    }

    pub(crate) fn plan(&self) -> Option<Plan> {
        self.game.as_ref().map(|game| game.plan)
    }

    pub(crate) fn desync(&self) -> Option<Desync> {
        self.game.as_ref()?.desync.clone()
    }

    /// Whether it has found a desync, and is still fetching the host's state.
    pub(crate) fn is_inquiring(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.inquiry.is_some())
    }

    /// Once the host's state has come, has `compare` say how it differs.
    pub(crate) fn explain(&mut self, compare: impl FnOnce(u32, Vec<u8>) -> Option<String>) {
        let has_come = |it: &mut Inquiry| it.state.as_ref().is_some_and(Download::is_whole);
        if let Some(Game { inquiry, desync: Some(desync), .. }) = &mut self.game
            && let Some(Inquiry { tick, state: Some(state), .. }) = inquiry.take_if(has_come)
        {
            // It must fit in the goodbye.
            let fitting = |text: String| text[..text.floor_char_boundary(PIECE)].into();
            desync.field = compare(tick, state.bytes()).map(fitting);
        }
    }

    pub(crate) fn send(&self, letter: Letter) {
        self.tell(&Packet::Letter(letter));
    }

    pub(crate) fn take_letters(&mut self) -> Vec<Letter> {
        self.game.as_mut().map(|game| std::mem::take(&mut game.letters)).unwrap_or_default()
    }

    pub(crate) fn take_notices(&mut self) -> Vec<String> {
        self.game.as_mut().map(|game| std::mem::take(&mut game.notices)).unwrap_or_default()
    }

    /// The ticks that the host has confirmed, and that have not been run here.
    pub(crate) fn confirmed_rows(&self) -> impl Iterator<Item = Row> {
        self.game.iter().flat_map(|game| &game.log).map(|entry| entry.row)
    }

    /// Compares the next confirmed tick with the host's.
    pub(crate) fn confirm(&mut self, entry: Entry) {
        if let Some(game) = &mut self.game
            && let Some(hosts) = game.log.pop_front()
        {
            game.checked += 1;
            if hosts != entry && game.desync.is_none() {
                let (tick, deadline) = (game.checked, self.heard_at + INQUIRY_TIMEOUT);
                game.desync = Some(Desync { tick, guest: game.seat, field: None });
                game.inquiry = Some(Inquiry { tick, state: None, deadline });
            }
        }
    }

    /// Begins to leave.
    pub(crate) fn close(&mut self, now: Instant) {
        if let Some(game) = &mut self.game {
            game.closed_at.get_or_insert(now);
        }
    }

    pub(crate) fn is_alone(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.is_alone)
    }
}

impl Drop for Guest {
    /// A host who misses this finds out by the silence.
    fn drop(&mut self) {
        if self.hello.is_none() && !self.is_alone() {
            self.tell(&Packet::Goodbye(self.desync()));
        }
    }
}

impl Game {
    fn new(&Report { seat, script, plan, .. }: &Report) -> Self {
        Self {
            seat,
            script,
            plan,
            checked: 0,
            log: VecDeque::new(),
            letters: Vec::new(),
            notices: Vec::new(),
            desync: None,
            inquiry: None,
            closed_at: None,
            is_alone: false,
        }
    }

    fn known(&self) -> u32 {
        self.checked + self.log.len() as u32
    }

    fn follow(&mut self, Report { plan, after, entries, .. }: Report) {
        if self.is_alone {
            return;
        }
        if plan.number > self.plan.number {
            self.plan = plan;
        }
        if let Some(known) = self.known().checked_sub(after) {
            self.log.extend(entries.into_iter().skip(known as usize));
        }
    }

    /// With the host gone, so is the way to the other guests.
    fn go_on_alone(&mut self) {
        if !std::mem::replace(&mut self.is_alone, true) {
            let number = self.plan.number.wrapping_add(1);
            self.plan = Plan { number, after: self.known(), seats: Seats::from_iter([self.seat]) };
        }
    }
}
