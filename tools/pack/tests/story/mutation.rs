//! Damaged files are refused or played, and damaged records are played: nothing panics or hangs.

use destructure_engine::assets::{LanguageId, NodeId};
use destructure_engine::story::Line;
use destructure_format::PackWriter;

use crate::support::{Game, Player, TABLE, YARN};

const PIECES: [&str; 24] = [
    "<<",
    ">>",
    "{",
    "}",
    "[",
    "]",
    "\\",
    "\"",
    "$",
    "#",
    ":",
    ",",
    "(",
    "-",
    "\n",
    "\t",
    "é",
    "\u{1}",
    "\n-> ",
    "\n===\n",
    "<<jump Elder>>\n",
    "<<else>>",
    "99999999999",
    "//",
];

/// Xorshift, so that every run tries the same cases.
struct Dice(u32);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0 as usize % limit
    }

    fn damage(&mut self, text: &str) -> String {
        let mut text = text.to_owned();
        for _ in 0..=self.below(2) {
            let start = text.floor_char_boundary(self.below(text.len()));
            let end = text.floor_char_boundary(start + self.below(6));
            text.replace_range(start..end, PIECES.get(self.below(30)).unwrap_or(&""));
        }
        text
    }
}

fn french() -> Player {
    Player { language: LanguageId::named("Français").into(), ..Player::default() }
}

#[test]
fn a_damaged_file_is_played_or_refused_with_its_line() {
    let (mut dice, mut game, mut played) = (Dice(1), Game::new(YARN), 0);
    for case in 0..600 {
        let (yarn, table) = match case % 3 {
            0 => (YARN.to_owned(), dice.damage(TABLE)),
            _ => (dice.damage(YARN), TABLE.to_owned()),
        };
        game = game.with("story/a.yarn", yarn).with("story/a.csv", table);
        match game.build() {
            Ok(build) => played += french().play(&build.open().unwrap(), "Elder", &[]).len().min(1),
            Err(error) => assert!(error.contains(": line "), "case {case}: {error}"),
        }
    }
    assert!((80..520).contains(&played), "{played}");
}

#[test]
fn a_damaged_record_gives_some_lines_and_ends() {
    let (whole, mut dice) = (Game::new(YARN).pack(), Dice(2));
    for _ in 0..3000 {
        let mut record = whole.record(NodeId::named("Elder")).unwrap().to_vec();
        for _ in 0..3 {
            let at = dice.below(record.len());
            record[at] = [dice.below(16), dice.below(256)][dice.below(2)] as u8;
        }
        let mut pack = PackWriter::default();
        pack.add::<NodeId>("Elder", record).unwrap();
        let steps = french().play(&pack.open(), "Elder", &[]);
        assert!(steps.len() < 500 && steps.iter().all(|it| it.len() < 4 * Line::MAX_BYTES));
    }
}
