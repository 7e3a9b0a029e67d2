use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use destructure_format::report;
use destructure_pack::{Project, platform};

use super::say;
use crate::engine::{link, source};
use crate::tiled;

/// Start a game: a level, art, a sound, the rules and a test
#[derive(Args)]
#[command(
    after_help = "Example:\n  destructure new cave-diver\n  cd cave-diver\n  destructure play"
)]
pub struct New {
    /// Its folder, whose name is its title. No file in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// What to start from
    #[arg(long, value_enum, default_value_t)]
    template: Template,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Template {
    /// One level, with a hero, crates and stars
    #[default]
    Level,
    /// A small Metroidvania: connected rooms, enemies, dialogue, a map and saves
    World,
}

/// A game that is copied, and what in it is replaced or pointed to.
struct Original {
    folder: &'static str,
    title: &'static str,
    code: &'static str,
    levels: &'static str,
    replay: &'static str,
}

impl Template {
    const fn original(self) -> Original {
        match self {
            Self::Level => Original {
                folder: "games/starter",
                title: "Starter",
                code: "DSTR",
                levels: "the level is `assets/meadow.tmx`",
                replay: "stars",
            },
            Self::World => Original {
                folder: "games/lantern",
                title: "Lantern",
                code: "DLAN",
                levels: "the world is `assets/lantern.world`",
                replay: "ending",
            },
        }
    }
}

/// A fresh repository often has these, and the game does as well with its own.
const OPTIONAL: [&str; 3] = ["README.md", ".gitignore", "rustfmt.toml"];

impl New {
    pub fn run(self) -> Result<()> {
        let folder = &self.folder;
        let mut files = files(&title(folder)?, &self.template.original())?;
        let is_taken = |file: &Path| folder.join(file).symlink_metadata().is_ok();
        let kept = OPTIONAL.map(Path::new).into_iter().filter(|file| is_taken(file));
        let kept = Vec::from_iter(kept.filter(|file| files.remove(*file).is_some()));
        // A file where a folder is needed is in the way too.
        let is_blocked = |file: &Path| file.ancestors().any(|it| folder.join(it).is_file());
        if let Some(file) = files.keys().find(|file| is_taken(file) || is_blocked(file)) {
            bail!(
                "{}: there is already something where {} would go, so nothing was written\n  \
                 help: name a new or an empty folder",
                folder.display(),
                file.display()
            );
        }

        for (file, bytes) in &files {
            let path = folder.join(file);
            create(&path, bytes).with_context(|| {
                format!(
                    "{}: cannot write it\n  help: name a folder of yours\n  cause",
                    path.display()
                )
            })?;
        }
        link::refresh(folder)?;

        for file in kept {
            let hint = if file == ".gitignore" { ": add /target and /.engine to it" } else { "" };
            report!("note: {} was kept as it is{hint}", folder.join(file).display());
        }
        say!("{}: a new game. In that folder, run `destructure play`", folder.display());
        Ok(())
    }
}

fn create(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    File::create_new(path)?.write_all(bytes)
}

fn title(folder: &Path) -> Result<String> {
    let folder = folder.canonicalize().or_else(|_| std::path::absolute(folder))?;
    Ok(folder.file_name().map_or("Game".into(), |name| name.to_string_lossy().into()))
}

fn files(title: &str, original: &Original) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
    let mut files = BTreeMap::from_iter(source::files_in(original.folder)?);
    // The lock file holds the game to the dependencies that the engine was tested with.
    for file in ["Cargo.lock", "rust-toolchain.toml", "rustfmt.toml"] {
        files.insert(file.into(), source::file(file)?);
    }

    let text = |file: &str| -> Result<String> {
        Ok(String::from_utf8(source::file(&format!("{}/{file}", original.folder))?)?)
    };
    let old_title = format!("{:?}", original.title);
    let project = text(Project::FILE)?
        .replace(original.code, &game_code(title))
        .replace(&old_title, &toml::Value::from(title).to_string());
    let rules = text("src/main.rs")?.replace(&old_title, &format!("{title:?}"));
    let package = package_name(title);
    let tiled_file = format!("{package}.{}", tiled::EXTENSION);
    let classes = platform::tiled_project(&Project::parse(&project, title)?, "")?;
    let readme = include_str!("README.md.in")
        .replace("{tiled}", &tiled_file)
        .replace("{levels}", original.levels)
        .replace("{replay}", original.replay);
    let written = [
        (Project::FILE, project),
        ("src/main.rs", rules),
        ("Cargo.toml", include_str!("Cargo.toml.in").replace("{package}", &package)),
        ("README.md", readme.replace("{title}", title)),
        (&tiled_file, classes.unwrap_or_default()),
        (
            ".gitignore",
            "/.engine\n/assets/backups\n/captures\n/target\n*.gba\n*.sav\n*.tiled-session\n".into(),
        ),
    ];
    files.extend(written.map(|(file, text)| (file.into(), text.into())));
    Ok(files)
}

/// Emulators choose a cartridge's hardware by the codes of retail games, and none begins with D.
fn game_code(title: &str) -> String {
    let letters = title.chars().filter(char::is_ascii_alphanumeric).chain(['X'; 3]).take(3);
    format!("D{}", String::from_iter(letters).to_uppercase())
}

fn package_name(title: &str) -> String {
    /// Cargo's own folders, and the libraries that every crate has.
    const RESERVED: [&str; 8] =
        ["alloc", "build", "core", "deps", "examples", "incremental", "std", "test"];
    let words = title.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let name = Vec::from_iter(words).join("-").to_lowercase();
    let is_usable = name.starts_with(char::is_alphabetic)
        && !name.starts_with("destructure")
        && !RESERVED.contains(&name.as_str());
    if is_usable { name } else { format!("game-{name}").trim_end_matches('-').into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_package_and_a_game_code() {
        let titles = ["Cave Diver", "2048", "core", "洞窟", "a.b"];
        let packages = ["cave-diver", "game-2048", "game-core", "game", "a-b"];
        assert_eq!(titles.map(package_name), packages);
        assert_eq!(titles.map(game_code), ["DCAV", "D204", "DCOR", "DXXX", "DABX"]);
    }
}
