//! Where players meet: the lobby's pages, and what each key does on them. It has no window.

#[cfg(test)]
mod tests;

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Instant;

use anyhow::Result;
use destructure_engine::input::{Player, Players};
use destructure_format::report;
use destructure_net::{Guest, Host, Identity, own_addresses, resolve};

use crate::remote::{PanelText, Sequence, Text};

/// The port that the lobby suggests.
const PORT: u16 = 7420;
/// The letters that fit on a line of the panel, and the lines that fit under its title.
const COLUMNS: usize = 30;
const ROWS: usize = 8;
const MENU: [(&str, Option<Role>); 3] =
    [("Host a game", Some(Role::Host)), ("Join a game", Some(Role::Guest)), ("Back", None)];

/// What this machine brings to a game.
pub struct Terms {
    pub identity: Identity,
    /// How many a host has room for.
    pub seats: usize,
    /// What a host starts from.
    pub save: Vec<u8>,
    /// The length of the replay that it ends with, if it has no window.
    pub script: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Host,
    Guest,
}

/// What the player does in the lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Up,
    Down,
    Confirm,
    Back,
    Type(char),
    Erase,
}

/// Players who have met, and are about to begin.
pub enum Party {
    Host(Host),
    /// With the host's save.
    Guest(Guest, Vec<u8>),
}

pub struct Lobby {
    terms: Terms,
    page: Page,
    /// Whether the command line has opened it. Then it has no menu to go back to, and a host starts
    /// as soon as every seat is taken.
    is_direct: bool,
    cursor: usize,
    /// What has been typed for each role.
    addresses: [String; 2],
    /// This machine's, which a host can choose from.
    own_addresses: Vec<Ipv4Addr>,
}

enum Page {
    Menu,
    Address(Role),
    Hosting(Host),
    Joining(Guest),
    Failed(Role, String),
    Closed(Option<Party>),
}

impl Lobby {
    /// At its menu. Nothing listens until the player has confirmed an address.
    pub fn new(terms: Terms) -> Self {
        let own_addresses = own_addresses();
        let own = SocketAddr::from((*own_addresses.first().unwrap_or(&Ipv4Addr::LOCALHOST), PORT));
        let addresses = [own.to_string(), String::new()];
        Self { terms, page: Page::Menu, is_direct: false, cursor: 0, addresses, own_addresses }
    }

    /// Already hosting or joining at an address.
    pub fn direct(terms: Terms, role: Role, address: &str, now: Instant) -> Result<Self> {
        let mut addresses = <[String; 2]>::default();
        addresses[role as usize] = address.into();
        let (page, own_addresses) = (Page::Menu, Vec::new());
        let mut lobby = Self { terms, page, is_direct: true, cursor: 0, addresses, own_addresses };
        lobby.page = lobby.connect(role, now)?;
        Ok(lobby)
    }

    fn connect(&self, role: Role, now: Instant) -> Result<Page> {
        let Terms { identity, seats, save, script } = &self.terms;
        let (address, identity) = (resolve(&self.addresses[role as usize])?, identity.clone());
        Ok(match role {
            Role::Host => {
                let host = Host::listen(address, identity, save, *seats, *script)?;
                report!("Waiting for players on {}", host.address());
                Page::Hosting(host)
            }
            Role::Guest => Page::Joining(Guest::call(address, identity, *script, now)?),
        })
    }

    /// Whether keys are letters now, and not buttons.
    pub const fn is_typing(&self) -> bool {
        matches!(self.page, Page::Address(_))
    }

    pub const fn is_open(&self) -> bool {
        !matches!(self.page, Page::Closed(_))
    }

    /// Who is to play, unless the player has gone back.
    pub fn into_party(self) -> Option<Party> {
        if let Page::Closed(party) = self.page { party } else { None }
    }

    pub fn act(&mut self, action: Action, now: Instant) {
        self.page = match (std::mem::replace(&mut self.page, Page::Menu), action) {
            (Page::Menu, Action::Up | Action::Down) => {
                self.cursor = step(self.cursor, MENU.len(), action);
                Page::Menu
            }
            (Page::Menu, Action::Confirm) => {
                MENU[self.cursor].1.map_or(Page::Closed(None), Page::Address)
            }
            (Page::Menu, Action::Back) => Page::Closed(None),
            (Page::Address(_), Action::Back) => Page::Menu,
            (Page::Address(role), Action::Confirm) => {
                self.connect(role, now).unwrap_or_else(|error| failed(role, &error))
            }
            (Page::Address(role), _) => {
                self.edit(role, action);
                Page::Address(role)
            }
            (Page::Hosting(host), Action::Confirm) if host.can_start() => {
                Page::Closed(Some(Party::Host(host)))
            }
            (Page::Hosting(_) | Page::Joining(_), Action::Back) if self.is_direct => {
                Page::Closed(None)
            }
            (Page::Hosting(_), Action::Back) => Page::Address(Role::Host),
            (Page::Joining(_), Action::Back) => Page::Address(Role::Guest),
            (Page::Failed(role, _), Action::Confirm | Action::Back) => Page::Address(role),
            (page, _) => page,
        };
    }

    fn edit(&mut self, role: Role, action: Action) {
        let text = &mut self.addresses[role as usize];
        match action {
            Action::Type(letter) if letter.is_ascii_graphic() && text.len() < 2 * COLUMNS - 1 => {
                text.push(letter);
            }
            Action::Erase => drop(text.pop()),
            Action::Up | Action::Down if role == Role::Host && !self.own_addresses.is_empty() => {
                let (own, typed) = (&self.own_addresses, text.parse::<SocketAddr>().ok());
                let at = typed.and_then(|typed| own.iter().position(|&it| typed.ip() == it));
                let next = own[at.map_or(0, |at| step(at, own.len(), action))];
                *text = SocketAddr::from((next, typed.map_or(PORT, |it| it.port()))).to_string();
            }
            _ => {}
        }
    }

    /// Keeps the line going. Only a direct lobby fails; any other shows why.
    pub fn poll(&mut self, now: Instant) -> Result<()> {
        self.page = match std::mem::replace(&mut self.page, Page::Menu) {
            Page::Hosting(mut host) => {
                host.poll(now);
                host.take_notices().iter().for_each(|notice| report!("{notice}"));
                if self.is_direct && host.seated().len() == self.terms.seats {
                    Page::Closed(Some(Party::Host(host)))
                } else {
                    Page::Hosting(host)
                }
            }
            Page::Joining(mut guest) => match guest.poll(now).map(|()| guest.starting_save()) {
                Ok(None) => Page::Joining(guest),
                Ok(Some(save)) => Page::Closed(Some(Party::Guest(guest, save))),
                Err(error) if self.is_direct => return Err(error),
                Err(error) => failed(Role::Guest, &error),
            },
            page => page,
        };
        Ok(())
    }

    /// What it shows.
    pub fn panel(&self) -> PanelText {
        let [own, hosts] = &self.addresses;
        let (title, seats, text) = match &self.page {
            Page::Menu | Page::Closed(_) => {
                let items =
                    MENU.iter().enumerate().map(|(at, (name, _))| match at == self.cursor {
                        true => format!("> {name} <"),
                        false => (*name).into(),
                    });
                ("Play together", None, Vec::from_iter(items).join("\n"))
            }
            Page::Address(Role::Host) => {
                let keys = "Up, Down: another address\nEnter: listen   Esc: back";
                ("Host a game", None, format!("Listen on\n{own}_\n\n{keys}"))
            }
            Page::Address(Role::Guest) => {
                let text =
                    format!("The host's address and port\n{hosts}_\n\nEnter: join   Esc: back");
                ("Join a game", None, text)
            }
            Page::Hosting(host) => {
                ("Host a game", Some((host.seated(), Some(Player::One))), hosting_text(host))
            }
            Page::Joining(guest) => match guest.seated() {
                Some((seated, own)) => {
                    let text = "Waiting for the host to start\n\nEsc: leave".into();
                    ("Join a game", Some((seated, Some(own))), text)
                }
                None => {
                    let text = format!("Calling\n{hosts}\n\nEsc: back");
                    ("Join a game", Some((Players::NONE, None)), text)
                }
            },
            Page::Failed(Role::Host, why) => ("Cannot host", None, why.clone()),
            Page::Failed(Role::Guest, why) => ("Cannot join", None, why.clone()),
        };
        let lines = text.lines().flat_map(wrap).take(ROWS).map(Text);
        PanelText { title: Text(title.into()), seats, lines: Sequence(lines.collect()) }
    }
}

fn hosting_text(host: &Host) -> String {
    let keys = if host.can_start() { "Enter: start   Esc: back" } else { "Esc: back" };
    let refusal = host.last_refusal().map_or(String::new(), |why| format!("Refused: {why}"));
    format!("Others join at\n{}\n{refusal}\n{keys}", host.address())
}

/// The page that shows an error, which the terminal gets too.
fn failed(role: Role, error: &anyhow::Error) -> Page {
    report!("error: {error}");
    let text = error.to_string().replace('`', "\"");
    let sentences = text.split("\n  help: ").map(|part| {
        let mut letters = part.chars();
        let first = letters.next().map(|it| it.to_ascii_uppercase());
        first.into_iter().chain(letters).chain(['.']).collect::<String>()
    });
    Page::Failed(role, Vec::from_iter(sentences).join("\n"))
}

/// The next or the previous of so many, round the end.
const fn step(at: usize, count: usize, action: Action) -> usize {
    (at + if matches!(action, Action::Up) { count - 1 } else { 1 }) % count
}

/// Breaks a line between words, or within one that is too long.
fn wrap(line: &str) -> Vec<String> {
    let (mut lines, mut rest) = (Vec::new(), line);
    while let Some((end, next)) = rest.char_indices().nth(COLUMNS) {
        let (head, tail) = rest.split_at(rest[..end + next.len_utf8()].rfind(' ').unwrap_or(end));
        lines.push(head.into());
        rest = tail.trim_start();
    }
    lines.push(rest.into());
    lines
}
