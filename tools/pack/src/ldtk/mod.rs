//! LDtk's projects. Auto-layers are read as the tiles that the editor saved, so no rule is run.

mod entities;
mod flatten;
mod layers;
mod schema;

use serde::de::DeserializeOwned;

use crate::{Diagnostic, Import};
use schema::{Definitions, Level, Project};

pub(crate) fn import(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    let project: Project = parse(&import.text(import.path())?)?;
    let mut levels: Vec<_> = project.levels.iter().map(|it| (it.identifier.clone(), it)).collect();
    for world in &project.worlds {
        // Only within a world are names unique.
        let prefix =
            if project.worlds.len() > 1 { format!("{}/", world.identifier) } else { String::new() };
        levels.extend(world.levels.iter().map(|it| (format!("{prefix}{}", it.identifier), it)));
    }
    for (name, level) in levels {
        if import.wants_level(&name) {
            let map =
                read(level, &project.defs, import).map_err(|error| error.within_level(&name))?;
            import.add_level(&name, map)?;
        }
    }
    Ok(())
}

fn read(
    level: &Level,
    defs: &Definitions,
    import: &mut Import<'_>,
) -> Result<crate::level::Map, Diagnostic> {
    match level.external_rel_path.as_ref().filter(|_| level.layer_instances.is_none()) {
        None => layers::read(level, defs, import),
        Some(reference) => {
            let path = import.beside(reference);
            let level = parse(&import.text(&path)?);
            level
                .and_then(|level| layers::read(&level, defs, import))
                .map_err(|error| error.in_file(path))
        }
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Diagnostic> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let reason = message.rsplit_once(" at line").map_or(&*message, |(reason, _)| reason);
        Diagnostic::new(
            format!("this is not what LDtk writes: {reason:.200}"),
            "save it again from LDtk",
        )
        .at(format!("line {}", error.line().max(1)))
    })
}
