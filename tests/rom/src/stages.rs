use destructure_engine::assets::{LevelId, Pack};
use destructure_format::{PackWriter, sketch};
use destructure_scenes::{Stage, random};

/// The levels that the physics scenes are built in.
pub fn stages() -> Pack {
    let mut pack = PackWriter::default();
    let stages = Stage::ALL.map(|stage| (stage.name(), stage.sketch()));
    for (name, drawing) in stages.into_iter().chain([("cave", random::CAVE)]) {
        let record = sketch(drawing).encode(name).expect("it has no objects");
        pack.add::<LevelId>(name, record).expect("the names differ");
    }
    pack.open()
}
