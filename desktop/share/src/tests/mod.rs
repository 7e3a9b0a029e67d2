//! Tests on real folders: of the two sides alone, and of a host and its guests on loopback.

mod guards;
mod loopback;
mod sync;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::{AssetPath, Guest, Host, HostEvent, Invitation, Lane, Merged, Merger, Scope};

/// Merges texts of one length, letter by letter.
const MERGER: Merger = Merger {
    extensions: &["toml"],
    merge: |_, base, winner, other| {
        let letters = || base.iter().zip(winner).zip(other);
        Some(Merged {
            bytes: letters().map(|((b, w), o)| if w == b { *o } else { *w }).collect(),
            is_complete: letters().all(|((b, w), o)| w == b || o == b || w == o),
        })
    },
};

fn path(text: &str) -> AssetPath {
    AssetPath::new(text).unwrap()
}

fn save(root: &Path, file: &str, content: impl AsRef<[u8]>) {
    fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
    fs::write(root.join(file), content).unwrap();
}

/// Every file but the hidden ones and the backups.
fn files(root: &Path) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(root).into_iter().flatten().flatten() {
        let name = entry.file_name().into_string().unwrap();
        if name.starts_with('.') || name == "backups" {
            continue;
        }
        found.extend(
            files(&entry.path()).into_iter().map(|(it, text)| (format!("{name}/{it}"), text)),
        );
        found.extend(fs::read_to_string(entry.path()).map(|text| (name, text)));
    }
    found
}

fn backups(root: &Path) -> Vec<String> {
    files(&root.join("backups")).into_values().collect()
}

#[track_caller]
fn until<T>(mut condition: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(value) = condition() {
            return value;
        }
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
fn until_holds(root: &Path, file: &str, content: impl AsRef<[u8]>) {
    until(|| fs::read(root.join(file)).ok().filter(|it| it == content.as_ref()));
}

fn host(root: &Path) -> Host {
    Host::open("127.0.0.1:0", "Toy", root, Scope::Whole, &[]).unwrap()
}

fn join(invitation: &Invitation, root: &Path) -> anyhow::Result<Guest> {
    Guest::join(invitation.clone(), "ann", root, MERGER)
}

/// The host's end of the next guest's lane, which must be kept.
fn admitted(host: &Host) -> Lane {
    until(|| match host.poll()? {
        HostEvent::Joined(_, lane) => Some(lane),
        HostEvent::Notice(_) => None,
    })
}
