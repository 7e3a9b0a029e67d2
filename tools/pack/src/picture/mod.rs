//! A level's picture: from layers as an editor has them to layers as the hardware has them.
//!
//! `arrange` groups the layers, `flatten` cuts each group into tiles, `colours` and `palette` give
//! the tiles their colours, `fit` shares out video memory, and `write` makes the record.
//! `affine` fits an image to the layer that can turn.

pub(crate) mod affine;
mod arrange;
mod budget;
mod colours;
mod fit;
mod flatten;
mod palette;
mod render;
mod source;
mod stack;
mod tile;
mod write;

use std::collections::BTreeSet;

use destructure_engine::platform::picture::{Room, SLOT_HALFWORDS, TILE_SLOTS};

pub use budget::PictureBudget;
pub use render::render;
pub use source::{Art, ArtFrame, Flip, Layer, Picture, Placement};

pub use crate::Image;
pub(crate) use stack::over;

use arrange::{Group, Scroll};
use colours::{Colours, Histogram};
use fit::{Demand, Share};
use flatten::Grid;
use palette::{Palette, Set};
use write::Fitted;

use crate::Diagnostic;

/// How many colours are tried, in turn. With the last, every tile has room in one bank.
const COLOUR_COUNTS: [u8; 9] = [255, 192, 128, 96, 64, 48, 32, 22, 15];

/// A picture as the hardware has it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct CompiledPicture {
    /// What the pack holds under the picture's id.
    pub record: Vec<u8>,
    /// How much of the hardware it takes.
    pub budget: PictureBudget,
}

/// Fits a picture to the hardware, with a warning for each thing that had to be approximated.
pub fn compile(
    picture: &Picture,
    warnings: &mut Vec<Diagnostic>,
) -> Result<CompiledPicture, Diagnostic> {
    check(picture)?;
    let attempt = |thrifty| {
        let mut warnings = Vec::new();
        let groups = arrange::arrange(picture, thrifty, &mut warnings);
        compile_groups(picture, &groups, &mut warnings)
            .map(|(compiled, exact)| (compiled, exact, warnings))
    };
    // Layers that were kept apart to save tiles may not fit side by side, and yet fit as one.
    let mut best = attempt(false);
    let count = |thrifty| arrange::arrange(picture, thrifty, &mut Vec::new()).len();
    if !matches!(best, Ok((_, 10_000, _)))
        && count(true) < count(false)
        && let Ok(merged) = attempt(true)
        && !best.as_ref().is_ok_and(|apart| apart.1 >= merged.1)
    {
        best = Ok(merged);
    }
    let (compiled, _, mut found) = best?;
    warnings.append(&mut found);
    Ok(compiled)
}

/// Also gives [`Colours::exact`].
fn compile_groups(
    picture: &Picture,
    groups: &[Group<'_>],
    warnings: &mut Vec<Diagnostic>,
) -> Result<(CompiledPicture, u64), Diagnostic> {
    let grids = groups.iter().map(|group| flatten::flatten(picture, group, warnings));
    let mut grids = grids.collect::<Result<Vec<_>, _>>()?;
    add_stamps(picture, groups, &mut grids, warnings)?;
    let demands = fit::demands(&grids, warnings);

    let slots = match picture.free_layers {
        0 => TILE_SLOTS,
        1 => Room::PAGE_SLOT,
        _ => Room::AFFINE_TILES / SLOT_HALFWORDS,
    };
    let histogram = Histogram::of(&grids);
    let fitted = COLOUR_COUNTS.into_iter().find_map(|most| {
        let colours = histogram.choose(most);
        let (shares, palette) = choose_depths(&demands, &colours, slots)?;
        Some(Fitted { picture, groups, demands: &demands, shares, colours, palette })
    });
    let fitted = fitted.ok_or_else(|| fit::refusal(&demands, slots))?;
    warnings.extend(approximation(&grids, &histogram, &fitted.colours));

    let record = fitted.write();
    let layers = || demands.iter().zip(&fitted.shares);
    let tiles = grids.iter().map(|grid| grid.tiles.tiles.len() - 1).sum();
    let budget = PictureBudget {
        layers: groups.len(),
        deep_layers: layers().filter(|(_, share)| share.deep).count(),
        tiles,
        animated_tiles: demands.iter().flat_map(|demand| &demand.animations).map(Vec::len).sum(),
        streamed_tiles: layers()
            .map(|(it, share)| it.kept() + it.loose.len() + share.pool - share.tiles)
            .sum(),
        video_bytes: fitted.shares.iter().map(|share| share.slots() * 32).sum(),
        palettes: fitted.palette.banks_used(),
        colours: fitted.colours.chosen.len(),
        rom_bytes: record.len(),
    };
    Ok((CompiledPicture { record, budget }, fitted.colours.exact))
}

/// Gives 256 colours to the layers that it costs least to, if 16 will not do for all.
fn choose_depths(
    demands: &[Demand<'_>],
    colours: &Colours,
    slots: usize,
) -> Option<(Vec<Share>, Palette)> {
    let tiles = |index: usize| &demands[index].grid.tiles.tiles;
    let sets: Vec<BTreeSet<Set>> = (0..demands.len())
        .map(|index| tiles(index).iter().map(|it| Set::of(it, colours)).collect())
        .collect();
    let layers = |chosen: u32| (0..demands.len()).filter(move |index| chosen >> index & 1 == 1);
    let mut choices: Vec<u32> = (0..1 << demands.len()).collect();
    choices.sort_by_key(|&deep| layers(deep).map(|index| tiles(index).len()).sum::<usize>());
    choices.into_iter().find_map(|deep| {
        let sets_of =
            |chosen| layers(chosen).flat_map(|index| sets[index].iter().copied()).collect();
        let palette = Palette::pack(&sets_of(!deep), &sets_of(deep))?;
        Some((fit::share(demands, deep, slots)?, palette))
    })
}

/// Stamps go on the layer that has the terrain: the last that is erasable, or else moves with it.
fn add_stamps(
    picture: &Picture,
    groups: &[Group<'_>],
    grids: &mut [Grid],
    warnings: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    let Some(name) = picture.art.iter().find_map(|art| art.stamp.as_ref()) else { return Ok(()) };
    let fixed = groups.iter().zip(grids).filter(|(group, _)| group.scroll == Scroll::FIXED);
    match fixed
        .max_by_key(|(group, _)| (group.is_erasable(), !group.foreground, group.blend.is_none()))
    {
        Some((_, grid)) => grid.add_stamps(picture)?,
        None => {
            let problem = "it will not show, as no layer moves with the level";
            let remedy = "draw something on a layer that has no parallax";
            warnings.push(Diagnostic::new(problem, remedy).at(format!("stamp `{name}`")));
        }
    }
    Ok(())
}

fn approximation(grids: &[Grid], histogram: &Histogram, colours: &Colours) -> Option<Diagnostic> {
    if histogram.distinct() <= colours.chosen.len() {
        return None;
    }
    let reason =
        if histogram.distinct() > 255 && colours.chosen.len() > usize::from(COLOUR_COUNTS[1]) {
            "the hardware has 255 for layers"
        } else {
            "video memory has no room for these layers in 256 colours"
        };
    let problem = format!(
        "the picture's {} colours were reduced to {}, as {reason}; {}.{:02}% of its pixels keep theirs",
        histogram.distinct(),
        colours.chosen.len(),
        colours.exact / 100,
        colours.exact % 100,
    );
    let warning = Diagnostic::new(problem, "use fewer colours: best at most 15 in any 8×8 cell");
    let place = grids.iter().find_map(|grid| {
        let changed = |colour| colours.chosen[usize::from(colours.index(colour))] != colour;
        let tile = grid.tiles.tiles.iter().position(|tile| tile.colours().any(changed))?;
        Some(grid.place(grid.drawn.iter().position(|cell| cell.tile() == tile)?))
    });
    Some(place.into_iter().fold(warning, Diagnostic::at))
}

/// Refuses what an importer should not have made.
fn check(picture: &Picture) -> Result<(), Diagnostic> {
    const REMEDY: &str = "this is a fault in the level's importer; tell its author";
    let cells = u64::from(picture.width.div_ceil(8)) * u64::from(picture.height.div_ceil(8));
    if cells > flatten::MOST_CELLS as u64 || picture.width.max(picture.height) >= 1 << 19 {
        let problem =
            format!("a picture of {}×{} pixels is too large", picture.width, picture.height);
        return Err(Diagnostic::new(problem, "split the level"));
    }
    for (index, art) in picture.art.iter().enumerate() {
        let whole = |Image { width, height, pixels }: &Image| {
            pixels.len() as u64 == u64::from(*width) * u64::from(*height)
                && (width | height) < 1 << 24
        };
        if !art.frames.iter().all(|frame| whole(&frame.image)) {
            return Err(Diagnostic::new(
                format!("art {index} has the wrong number of pixels"),
                REMEDY,
            ));
        }
    }
    for layer in &picture.layers {
        if let Some(it) = layer.placements.iter().find(|it| it.art as usize >= picture.art.len()) {
            let place = format!("layer `{}`, pixel {},{}", layer.name, it.x, it.y);
            return Err(Diagnostic::new(format!("there is no art {}", it.art), REMEDY).at(place));
        }
    }
    Ok(())
}
