//! The two sides with no socket between them, so that a test says when each message arrives.

use std::collections::{BTreeSet, VecDeque};
use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

use super::{MERGER, backups, files, path, save};
use crate::files::{Folder, RECORD_FOLDER};
use crate::sync::{FromHost, Listed, Record, Replica, Request, Source};
use crate::{AssetPath, Notice, Scope};

pub struct Pair {
    pub host: PathBuf,
    pub guest: PathBuf,
    pub source: Source,
    /// `None` only while it is replaced.
    replica: Option<Replica>,
    listed: Listed,
    to_host: VecDeque<(AssetPath, Request)>,
    to_guest: VecDeque<FromHost>,
    pub folder: TempDir,
}

impl Pair {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let [host, guest] = ["host", "guest"].map(|it| folder.path().join(it));
        fs::create_dir(&host).unwrap();
        files.iter().for_each(|(file, content)| save(&host, file, content));
        let source = Source::new(Folder::new(&host, Scope::Whole));
        let (listed, to_host, to_guest) = Default::default();
        let mut pair =
            Self { host, guest, source, replica: None, listed, to_host, to_guest, folder };
        pair.restart();
        pair.settle();
        pair
    }

    pub fn replica(&mut self) -> &mut Replica {
        self.replica.as_mut().unwrap()
    }

    fn drop_connection(&mut self) {
        (self.listed, self.to_host, self.to_guest) = Default::default();
        self.replica().reconnect();
    }

    /// Of both programs.
    fn restart(&mut self) {
        self.replica = None;
        let record = Record::open(&self.guest, "Toy").unwrap();
        self.replica = Some(Replica::new(Folder::new(&self.guest, Scope::Whole), record, MERGER));
        self.source = Source::new(Folder::new(&self.host, Scope::Whole));
        self.source.folder.scan().unwrap();
        self.drop_connection();
    }

    fn scan(&mut self) {
        self.source.folder.scan().unwrap();
        self.replica().scan().unwrap();
    }

    /// The host answers one request.
    fn run_host(&mut self) {
        let answer = self.to_host.pop_front().map(|(path, request)| {
            let (answer, _) = self.source.answer("ann", &path, request);
            FromHost::Answer(path, answer)
        });
        self.to_guest.extend(self.source.changes(&mut self.listed).into_iter().chain(answer));
    }

    /// The guest takes one message.
    fn run_guest(&mut self) {
        if let Some(message) = self.to_guest.pop_front() {
            self.replica().receive(message).unwrap();
        }
        let requests = self.replica().requests().unwrap();
        self.to_host.extend(requests);
    }

    pub fn settle(&mut self) {
        for _ in 0..3 {
            self.scan();
            while {
                self.run_host();
                self.run_guest();
                !self.to_host.is_empty() || !self.to_guest.is_empty()
            } {}
        }
    }

    /// The guest's warnings since this was last asked.
    pub fn warnings(&mut self) -> String {
        let warnings = self.replica().notices.drain(..).filter_map(|notice| match notice {
            Notice::Warning(text) => Some(text),
            Notice::Status(_) => None,
        });
        Vec::from_iter(warnings).join("\n")
    }

    #[track_caller]
    fn both_hold(&mut self, expected: &[(&str, &str)]) {
        self.settle();
        let expected = expected.iter().map(|&(file, text)| (file.into(), text.into())).collect();
        assert_eq!([files(&self.host), files(&self.guest)], [&expected; 2].map(Clone::clone));
    }
}

#[test]
fn when_both_change_a_file_each_side_keeps_both_versions() {
    let mut pair = Pair::new(&[("a.tmx", "old"), ("b.toml", "..."), ("c.toml", "...")]);
    for (file, hosts, guests) in
        [("a.tmx", "his", "hers"), ("b.toml", "h..", "..g"), ("c.toml", "h..", "g.g")]
    {
        save(&pair.host, file, hosts);
        save(&pair.guest, file, guests);
    }
    pair.restart();
    pair.both_hold(&[("a.tmx", "his"), ("b.toml", "h.g"), ("c.toml", "h.g")]);
    assert_eq!(backups(&pair.guest), ["hers", "..g", "g.g"]);
    assert!(["hers", "g.g"].iter().all(|&it| backups(&pair.host).contains(&it.into())));
    let warnings = pair.warnings();
    assert!(
        warnings
            .starts_with("You and the host both changed a.tmx. Your version is kept as backups/a.")
    );
    assert!(warnings.contains("changed c.toml") && !warnings.contains("changed b.toml"));
}

#[test]
fn a_save_from_an_editor_that_never_saw_the_others_version_does_not_lose_it() {
    let mut pair = Pair::new(&[("a.png", "first")]);
    for (is_guest, text) in [(true, "hers"), (true, "hers again"), (false, "his"), (true, "last")] {
        save(if is_guest { &pair.guest } else { &pair.host }, "a.png", text);
        pair.both_hold(&[("a.png", text)]);
    }
    assert_eq!(BTreeSet::from_iter(backups(&pair.host)), ["first".into(), "his".into()].into());
    assert_eq!(backups(&pair.guest), ["hers again"]);
}

#[test]
fn renames_and_removals_cross_and_a_change_wins_over_a_removal() {
    let mut pair = Pair::new(&[("old/a.png", "a"), ("b.png", "b"), ("c.png", "c"), ("d.png", "d")]);
    fs::rename(pair.guest.join("old"), pair.guest.join("new")).unwrap();
    fs::remove_file(pair.host.join("b.png")).unwrap();
    for (remover, changer, file) in
        [(&pair.host, &pair.guest, "c.png"), (&pair.guest, &pair.host, "d.png")]
    {
        fs::remove_file(remover.join(file)).unwrap();
        save(changer, file, "changed");
    }
    pair.both_hold(&[("new/a.png", "a"), ("c.png", "changed"), ("d.png", "changed")]);
    assert_eq!([backups(&pair.host), backups(&pair.guest)], [["a"], ["b"]]);
    assert!(!pair.host.join("old").exists());
}

#[test]
fn a_copy_that_was_emptied_is_filled_again_and_one_that_was_removed_stops() {
    let mut pair = Pair::new(&[("a.png", "a"), ("b.png", "b")]);
    ["a.png", "b.png"].iter().for_each(|it| fs::remove_file(pair.guest.join(it)).unwrap());
    pair.both_hold(&[("a.png", "a"), ("b.png", "b")]);
    fs::remove_dir_all(&pair.guest).unwrap();
    assert!(pair.replica().scan().unwrap_err().to_string().contains("was removed"));
}

#[test]
fn a_file_that_is_still_being_written_does_not_cross() {
    let mut pair = Pair::new(&[("a.tmx", "old")]);
    fs::remove_file(pair.guest.join("a.tmx")).unwrap();
    for part in ["n", "ne", "ne.."] {
        pair.scan();
        pair.run_guest();
        assert!(pair.to_host.is_empty());
        save(&pair.guest, "a.tmx", part);
    }
    pair.both_hold(&[("a.tmx", "ne..")]);
}

#[test]
fn a_lost_answer_makes_no_conflict() {
    let mut pair = Pair::new(&[("a.tmx", "old")]);
    save(&pair.guest, "a.tmx", "first");
    (0..2).for_each(|_| pair.scan());
    pair.run_guest();
    pair.run_host();
    assert_eq!(files(&pair.host)["a.tmx"], "first");
    save(&pair.guest, "a.tmx", "second");
    pair.restart();
    pair.both_hold(&[("a.tmx", "second")]);
    assert_eq!(pair.warnings(), "");
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_differ_only_in_case_or_accents_are_one_file() {
    let mut pair = Pair::new(&[("Caf\u{e9}.png", "old")]);
    let respelled = "cafe\u{301}.PNG";
    fs::rename(pair.guest.join("Caf\u{e9}.png"), pair.guest.join(respelled)).unwrap();
    save(&pair.guest, respelled, "newer");
    pair.settle();
    assert_eq!(files(&pair.host), [("Caf\u{e9}.png".into(), "newer".into())].into());

    save(&pair.guest, "caf\u{e9}.png", "a twin");
    pair.settle();
    assert!(pair.warnings().contains("differs from it only in letter case"));
    assert_eq!(files(&pair.host), [("Caf\u{e9}.png".into(), "newer".into())].into());
}

#[test]
fn a_record_of_format_1_is_read_and_others_are_refused_in_words() {
    const FROZEN: &str = r#"{ "format": 1, "game": "Toy",
        "agreed": { "levels/a.tmx": "508c5e8c327c14e2e1a72ba34eeb452f" },
        "sent": {}, "own": ["levels/a.tmx"] }"#;
    let folder = tempfile::tempdir().unwrap();
    let open = |text: &str, game| {
        save(&folder.path().join(RECORD_FOLDER), "record.json", text);
        Record::open(folder.path(), game).map_err(|error| format!("{error:#}"))
    };
    let record = open(FROZEN, "Toy").unwrap();
    assert_eq!(record.contents.agreed[&path("levels/a.tmx")], crate::files::Digest::of(b"abc"));
    assert!(open(FROZEN, "Toy").err().unwrap().contains("another `destructure join`"));
    drop(record);
    for (text, game, expected) in [
        (FROZEN, "Other", "holds the assets of \"Toy\""),
        (r#"{ "format": 2 }"#, "Toy", "record.json: it has format 2"),
        (&FROZEN[..40], "Toy", "record.json: it is damaged"),
    ] {
        assert!(open(text, game).err().unwrap().contains(expected), "{expected}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_happens_both_end_the_same_and_no_save_is_lost(
        events in prop::collection::vec((0..20, any::<bool>(), 0..2_usize), 120),
    ) {
        let mut pair = Pair::new(&[("fixed.png", "")]);
        // Those that no user has saved over or removed.
        let mut wanted = BTreeSet::new();
        for (number, (event, is_guest, file)) in events.into_iter().enumerate() {
            let (root, file) = (if is_guest { &pair.guest } else { &pair.host }, ["a.tmx", "b/c.png"][file]);
            if event < 4 {
                files(root).get(file).map(|old| wanted.remove(old));
            }
            match event {
                0..3 => {
                    save(root, file, "x".repeat(number));
                    wanted.insert("x".repeat(number));
                }
                3 => _ = fs::remove_file(root.join(file)),
                4 if is_guest => pair.restart(),
                4 => pair.drop_connection(),
                5..10 => pair.scan(),
                _ if is_guest => pair.run_guest(),
                _ => pair.run_host(),
            }
        }
        pair.settle();
        prop_assert_eq!(files(&pair.host), files(&pair.guest));
        let kept = files(&pair.host).into_values().chain(backups(&pair.host)).chain(backups(&pair.guest));
        prop_assert!(wanted.is_subset(&kept.collect()));
    }
}
