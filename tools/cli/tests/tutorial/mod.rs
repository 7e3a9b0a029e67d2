//! Does to a new game what `docs/tutorial.md` tells its reader to, from the page's own text.

use std::fs;
use std::path::Path;

const PAGE: &str = include_str!("../../../../docs/tutorial.md");

/// A replay that crosses the meadow, and jumps on the spot until the beetle has come under him.
pub fn meet_the_beetle(game: &Path) -> String {
    fs::read_to_string(game.join("tests/stars.replay")).unwrap() + &"8 A\n24 -\n".repeat(30)
}

/// A block of code is for the last file that the words before it name.
pub fn follow(game: &Path) {
    let section = PAGE.split("\n## ").find(|it| it.starts_with("Add an enemy")).unwrap();
    let parts = Vec::from_iter(section.split("```"));
    for [words, block] in parts.as_chunks().0 {
        let is_file = |it: &&str| it.contains('.') && !it.contains(' ');
        let file = words.split('`').skip(1).step_by(2).filter(is_file).last().unwrap();
        let file = game.join(file);
        match block.split_once('\n').unwrap() {
            ("sh", line) => {
                let ["cp", from, to] = Vec::from_iter(line.split_whitespace())[..] else {
                    panic!("only `cp` is understood: {line}");
                };
                fs::copy(game.join(from), game.join(to)).unwrap();
            }
            ("diff", hunks) => hunks.split("@@\n").for_each(|hunk| patch(&file, hunk)),
            (_, text) => fs::write(file, text).unwrap(),
        }
    }
}

fn patch(file: &Path, hunk: &str) {
    let [old, new] = ['+', '-'].map(|absent| {
        let lines = hunk.split_inclusive('\n').filter(|line| !line.starts_with(absent));
        String::from_iter(lines.map(|line| &line[1..]))
    });
    let text = fs::read_to_string(file).unwrap();
    assert_eq!(text.matches(&old).count(), 1, "{}: {old}", file.display());
    fs::write(file, text.replace(&old, &new)).unwrap();
}

/// The beetle is the only body that is 14 px square.
pub fn assert_the_beetle_is_squashed(trace: &str) {
    let tick = |row: &str| row.split(',').next().unwrap().parse::<u32>().unwrap();
    let mut beetle = trace.lines().filter(|row| row.contains(",14.0000,14.0000,")).map(tick);
    assert_eq!(beetle.next(), Some(1));
    assert!(beetle.next_back().unwrap() < tick(trace.lines().next_back().unwrap()));
}
