//! A changed file redoes only what depends on it.

use std::cell::RefCell;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use destructure_pack::{Compiler, Start};

use crate::project::{STAGE, game_with};
use crate::support::{Folder, object};

/// The steps that a build has to do. Its result must be that of a build with no cache.
#[track_caller]
fn steps(folder: &Folder) -> Vec<String> {
    let done = Rc::new(RefCell::new(Vec::new()));
    let log = Rc::clone(&done);
    let compiler = Compiler::new().cache_in(folder.path("cache")).on_progress(move |work| {
        let is_import = work.step == "import";
        let file = Path::new(work.asset).file_name().unwrap().display();
        log.borrow_mut().push(if is_import { file.to_string() } else { work.step.to_owned() });
    });
    let [cached, fresh] =
        [compiler, Compiler::new()].map(|it| folder.game(&it, &Start::PowerOn).unwrap());
    assert!(cached.build.pack == fresh.build.pack);
    assert_eq!((cached.warnings, cached.build.inputs), (fresh.warnings, fresh.build.inputs));
    done.take()
}

#[test]
fn only_what_depends_on_a_change_is_done_again() {
    let folder = game_with(&object(r#"class="dragon""#, [24, 0, 8, 8], ""));
    let all = ["blob.aseprite", "hero.png", "Stage 1.tmx", "picture", "sprites"];
    assert_eq!(steps(&folder), all);
    assert_eq!(steps(&folder), [""; 0]);

    assert_eq!(steps(folder.edit(STAGE, r#"x="24""#, r#"x="32""#)), ["Stage 1.tmx"]);
    assert_eq!(steps(folder.edit(STAGE, "1,1,1,1", "1,2,1,1")), ["Stage 1.tmx", "picture"]);
    fs::copy(folder.path("game/assets/sprites/hero.png"), folder.path("plain.png")).unwrap();
    assert_eq!(steps(&folder), ["Stage 1.tmx"], "the tiles in use are the same");

    assert_eq!(
        steps(folder.edit("game/assets/sprites/hero.toml", "12", "13")),
        ["hero.png", "sprites"]
    );
    folder.write("game/assets/sprites/blob.toml", "format = 1\norigin = [1, 1]");
    assert_eq!(steps(&folder), ["blob.aseprite", "sprites"], "a file that was looked for has come");

    let entries: Vec<_> = fs::read_dir(folder.path("cache")).unwrap().collect();
    assert_eq!(entries.len(), all.len(), "edits do not add entries");
    for entry in entries {
        let path = entry.unwrap().path();
        let mut bytes = fs::read(&path).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(steps(&folder), all, "a damaged entry is a miss");
}

#[test]
fn a_pack_does_not_depend_on_where_or_when_it_is_built() {
    let [one, two] = [(); 2].map(|()| {
        let folder = game_with("");
        [
            folder.game(&Compiler::new(), &Start::PowerOn).unwrap(),
            folder.level("tiled/everything.tmx"),
            folder.level("ldtk/world.ldtk"),
        ]
        .map(|outcome| outcome.build.pack)
    });
    assert!(one == two);
}
