//! Turns the glyphs of a TTF or OTF file into pixels that are each on or off.
//!
//! Hinting is in fixed point, and the rest uses only the operations that IEEE 754 defines exactly,
//! so every machine gives the same pixels.

use std::collections::BTreeSet;
use std::fmt::Display;

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use skrifa::bitmap::{BitmapData, BitmapFormat, BitmapStrike, BitmapStrikes};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::pen::PathElement;
use skrifa::outline::{DrawSettings, HintingInstance, HintingOptions, Target};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::shape::{MAX_SIDE, Shape, Shapes};
use crate::Diagnostic;

/// For a font that was not drawn on a grid.
const USUAL_SIZE: i32 = 12;

/// Those of the wanted characters that the font has, at `size` pixels to the em or else at its own
/// size. Also gives that own size, if it is a pixel font.
pub(super) fn read(
    bytes: &[u8],
    wanted: &BTreeSet<char>,
    size: Option<i32>,
) -> Result<(Shapes, Option<i32>), Diagnostic> {
    let font = FontRef::from_index(bytes, 0).map_err(damaged)?;
    let mut tables = font.table_directory().table_records().iter();
    if tables.any(|it| u64::from(it.offset()) + u64::from(it.length()) > bytes.len() as u64) {
        return Err(damaged("the end of the file is missing"));
    }
    let charmap = font.charmap();
    let glyphs = wanted.iter().filter_map(|&it| Some((it, charmap.map(it)?)));
    let grid = pixel_grid(&font);
    let own_size = grid.map(|it| it.round() as i32);

    let strikes = BitmapStrikes::with_format(&font, BitmapFormat::Ebdt);
    let distance =
        |it: &BitmapStrike<'_>| it.ppem() as i32 - size.or(own_size).unwrap_or(USUAL_SIZE);
    let nearest = strikes.iter().flat_map(BitmapStrikes::iter).min_by_key(|it| distance(it).abs());
    let has_outlines = font.outline_glyphs().iter().any(|it| !unscaled(&font, it.0).is_empty());
    if let Some(strike) = nearest.as_ref().filter(|_| !has_outlines) {
        if size.is_some() && distance(strike) != 0 {
            let remedy = format!("the nearest is `size = {}`", strike.ppem());
            return Err(Diagnostic::new(
                "the font has only bitmaps, and none of that size",
                remedy,
            ));
        }
        return Ok((glyphs.filter_map(|(it, id)| Some((it, bitmap(strike, id)?))).collect(), None));
    }
    if !has_outlines {
        return Err(damaged("it has no outlines, nor bitmaps in one colour"));
    }

    let size = size.or(own_size).unwrap_or(USUAL_SIZE);
    // A pixel font is enlarged by whole pixels, as hinting or rounding would bend it.
    let crisp = grid.zip(own_size).filter(|(_, own)| size % own == 0);
    let em = Size::new(crisp.map_or(size as f32, |(grid, _)| grid));
    let (outlines, metrics) =
        (font.outline_glyphs(), font.glyph_metrics(em, LocationRef::default()));
    let options = HintingOptions { target: Target::Mono, ..HintingOptions::default() };
    let hinting = HintingInstance::new(&outlines, em, LocationRef::default(), options).ok();
    let strike = nearest.filter(|it| distance(it) == 0);

    let draw = |id: GlyphId| {
        if let Some(shape) = strike.as_ref().and_then(|it| bitmap(it, id)) {
            return Ok(shape);
        }
        let settings = match hinting.as_ref().filter(|_| crisp.is_none()) {
            Some(hinting) => DrawSettings::hinted(hinting, false),
            None => DrawSettings::unhinted(em, LocationRef::default()),
        };
        let mut path = Vec::new();
        let outline = outlines.get(id).ok_or_else(|| damaged("its outline is missing"))?;
        let hinted = outline.draw(settings, &mut path).map_err(damaged)?.advance_width;
        let advance = hinted.or(metrics.advance_width(id)).unwrap_or_default();
        let shape = rasterise(&path, advance, crisp.is_some())?;
        Ok(shape.enlarged(crisp.map_or(1, |(_, own)| size / own)))
    };
    let shapes = glyphs.map(|(character, id)| {
        let place = |fault: Diagnostic| fault.at(format!("`{character}`"));
        Ok((character, draw(id).map_err(place)?))
    });
    Ok((shapes.collect::<Result<_, Diagnostic>>()?, own_size))
}

fn damaged(problem: impl Display) -> Diagnostic {
    let remedy = "save or download it again as TTF or OTF";
    Diagnostic::new(format!("cannot read the font: {problem}"), remedy)
}

fn bitmap(strike: &BitmapStrike<'_>, id: GlyphId) -> Option<Shape> {
    let glyph = strike.get(id)?;
    let BitmapData::Mask(mask) = glyph.data else { return None };
    let levels = mask.decode(glyph.width, glyph.height).ok()?;
    let corner = [glyph.inner_bearing_x as i32, -glyph.inner_bearing_y as i32];
    let size = [glyph.width as i32, glyph.height as i32];
    let is_set = |x, y| levels[(y * size[0] + x) as usize] >= 128;
    Some(Shape::new(glyph.advance? as i32, corner, size, is_set))
}

/// A glyph's path in the font's own units, or none if it is damaged.
fn unscaled(font: &FontRef<'_>, id: GlyphId) -> Vec<PathElement> {
    let (mut path, outline) = (Vec::new(), font.outline_glyphs().get(id));
    let drawn = outline.and_then(|it| it.draw(Size::unscaled(), &mut path).ok());
    drawn.map_or_else(Vec::new, |_| path)
}

/// A path's points, those off the curve among them. Their y runs down.
fn points(element: &PathElement) -> Vec<Point> {
    let points = match *element {
        PathElement::MoveTo { x, y } | PathElement::LineTo { x, y } => vec![(x, y)],
        PathElement::QuadTo { cx0, cy0, x, y } => vec![(cx0, cy0), (x, y)],
        PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => vec![(cx0, cy0), (cx1, cy1), (x, y)],
        PathElement::Close => Vec::new(),
    };
    points.into_iter().map(|(x, y)| point(x, -y)).collect()
}

/// The least and the most of each coordinate.
fn bounds(path: &[PathElement]) -> Option<[Point; 2]> {
    path.iter().flat_map(points).map(|it| [it, it]).reduce(|[least, most], [it, _]| {
        [point(least.x.min(it.x), least.y.min(it.y)), point(most.x.max(it.x), most.y.max(it.y))]
    })
}

/// How many pixels a pixel font has to the em: the fewest that put nearly all of its corners on a
/// grid. It need not be a whole number.
fn pixel_grid(font: &FontRef<'_>) -> Option<f32> {
    let charmap = font.charmap();
    let sample =
        charmap.mappings().filter(|it| char::from_u32(it.0).is_some_and(char::is_alphanumeric));
    let (mut lengths, mut is_square) = (Vec::new(), true);
    for path in sample.take(62).map(|(_, id)| unscaled(font, id)) {
        let Some([least, _]) = bounds(&path) else { continue };
        let from_corner = |it: Point| [it.x - least.x, it.y - least.y];
        lengths.extend(path.iter().flat_map(points).flat_map(from_corner).filter(|&it| it > 0.0));
        for contour in path.split(|it| *it == PathElement::Close) {
            let corners: Vec<_> = contour.iter().flat_map(points).collect();
            is_square &= contour.len() == corners.len()
                && corners.windows(2).all(|it| it[0].x == it[1].x || it[0].y == it[1].y);
        }
    }
    let em = f32::from(font.metrics(Size::unscaled(), LocationRef::default()).units_per_em);
    let errors =
        |size: f32| lengths.iter().map(move |it| it * size / em).map(|it| (it - it.round()).abs());
    let fits = |size, within| 20 * errors(size).filter(|&it| it > within).count() < lengths.len();
    (5..=32).map(|it| it as f32).find(|&size| fits(size, 0.15)).or_else(|| {
        // Some fonts have a grid that does not divide the em, or pixels that overlap a little.
        let sizes =
            (250..1625).map(|it| it as f32 / 50.0).filter(|&it| is_square && fits(it, 0.25));
        sizes.min_by_key(|&size| errors(size).map(|it| (it * 1024.0) as u64).sum::<u64>())
    })
}

/// With `snaps`, the glyph is first moved so that its edges are those of pixels.
fn rasterise(path: &[PathElement], advance: f32, snaps: bool) -> Result<Shape, Diagnostic> {
    let [least, most] = bounds(path).unwrap_or_default();
    if ![least.x, least.y, most.x, most.y, advance].iter().all(|it| it.abs() < MAX_SIDE as f32) {
        return Err(damaged("the glyph is many times as large as the font says"));
    }
    // A clear pixel lies all round it.
    let whole = |it: f32| if snaps { it.round() } else { it.floor() } - 1.0;
    let corner = point(whole(least.x), whole(least.y));
    let origin = if snaps { least - point(1.0, 1.0) } else { corner };
    let [width, height] = [most.x - origin.x, most.y - origin.y].map(|it| it.ceil() as i32 + 1);

    let mut rasteriser = Rasterizer::new(width as usize, height as usize);
    let (mut start, mut pen) = Default::default();
    for element in path {
        let points: Vec<_> = points(element).into_iter().map(|it| it - origin).collect();
        match (element, &points[..]) {
            (PathElement::MoveTo { .. }, &[to]) => start = to,
            (_, &[to]) => rasteriser.draw_line(pen, to),
            (_, &[by, to]) => rasteriser.draw_quad(pen, by, to),
            (_, &[first, second, to]) => rasteriser.draw_cubic(pen, first, second, to),
            _ => rasteriser.draw_line(pen, start),
        }
        pen = points.last().copied().unwrap_or(start);
    }
    let mut coverage = vec![0; (width * height) as usize];
    rasteriser.for_each_pixel(|index, share| coverage[index] = (share * 64.0).round() as i32);

    let at = |x: i32, y: i32| coverage.get((y * width + x) as usize).copied().unwrap_or(0);
    let is_set = |x, y| {
        // A thin stroke that covers half of no pixel keeps the one that it covers most.
        let own = at(x, y);
        let is_ridge = |before, after| own > before && own >= after && own + before + after >= 28;
        let is_thin = is_ridge(at(x - 1, y), at(x + 1, y)) || is_ridge(at(x, y - 1), at(x, y + 1));
        own >= 32 || own >= 18 && is_thin
    };
    let corner = [corner.x as i32, corner.y as i32];
    Ok(Shape::new(advance.round() as i32, corner, [width, height], is_set))
}
