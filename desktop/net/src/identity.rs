//! What two programs must have in common to play together.

use serde::{Deserialize, Serialize};

/// A build of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    engine: String,
    title: String,
    assets: u32,
    start: u32,
}

/// Why a host turns a guest away, in words that suit both of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    summary: String,
    problem: String,
    remedy: String,
}

impl Identity {
    /// Letters of a name that are sent.
    const NAME: usize = 40;

    /// `assets` is the checksum of the pack, and `start` that of the state at power-on with no save.
    pub fn new(title: &str, assets: u32, start: u32) -> Self {
        let engine = env!("CARGO_PKG_VERSION").into();
        Self { engine, title: printable(title, Self::NAME), assets, start }
    }

    #[cfg(test)]
    pub(crate) fn with_engine(self, engine: &str) -> Self {
        Self { engine: engine.into(), ..self }
    }

    /// Why a host with this build cannot play with a guest who has that one.
    pub(crate) fn refusal_of(&self, guest: &Self) -> Option<Refusal> {
        let Self { engine, title, .. } = self;
        let (summary, problem, remedy) = if *title != guest.title {
            let other = printable(&guest.title, Self::NAME);
            (
                "another game",
                format!("the host plays `{title}`, and the guest another game, `{other}`"),
                "start the same game on both",
            )
        } else if *engine != guest.engine {
            let other = printable(&guest.engine, Self::NAME);
            (
                "another version",
                format!("the host has engine version {engine}, and the guest version {other}"),
                "use the same release on both",
            )
        } else if self.assets != guest.assets {
            (
                "other assets",
                format!("the host and the guest have different assets for `{title}`"),
                "use the same version of the game on both, with the same --level and --tier",
            )
        } else if self.start != guest.start {
            (
                "other code",
                format!("the host and the guest have different code for `{title}`"),
                "use the same version of the game on both",
            )
        } else {
            return None;
        };
        Some(Refusal::new(summary, problem, remedy))
    }
}

impl Refusal {
    /// Letters of each part that are shown.
    const TEXT: usize = 200;

    fn new(summary: &str, problem: String, remedy: &str) -> Self {
        Self { summary: summary.into(), problem, remedy: remedy.into() }
    }

    pub fn summary(&self) -> &str {
        &self.summary
    }

    pub fn full(seats: usize) -> Self {
        let problem = format!("the game is full, with {seats} players");
        Self::new("no free seat", problem, "wait until somebody leaves")
    }

    pub fn running() -> Self {
        let remedy = "have the host start it again, with a seat for everybody";
        Self::new("too late", "the game has already begun".into(), remedy)
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [problem, remedy] = [&self.problem, &self.remedy].map(|it| printable(it, Self::TEXT));
        write!(f, "{problem}\n  help: {remedy}")
    }
}

/// Text from another machine must not steer this one's terminal.
fn printable(text: &str, letters: usize) -> String {
    text.chars().take(letters).map(|it| if it.is_control() { '?' } else { it }).collect()
}
