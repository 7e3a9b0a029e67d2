//! Decides which of an editor's layers share one of the hardware's four.

use destructure_engine::math::{Fix, Vec2};
use destructure_engine::platform::picture::LAYERS;
use destructure_engine::video::{HEIGHT, WIDTH};

use super::{Layer, Picture};
use crate::Diagnostic;

/// Art with a longer side is a backdrop. Merging tiles into one multiplies the distinct tiles.
const TILE_SIDE: u32 = 128;
const FASTEST: Fix = Fix::lit("8");

/// How a layer moves with the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scroll {
    pub parallax: [Fix; 2],
    /// The pixel of the layer that is at the screen's corner when the camera is at the level's.
    pub offset: [i32; 2],
}

impl Scroll {
    pub const FIXED: Self = Self { parallax: [Fix::ONE; 2], offset: [0; 2] };

    fn of(layer: &Layer) -> Self {
        let Vec2 { x, y } = layer.parallax;
        let parallax = [x, y].map(|it| it.clamp(-FASTEST, FASTEST));
        let offset = [0, 1].map(|axis| {
            let origin = layer.parallax_origin[axis].clamp(-(1 << 20), 1 << 20);
            let lag = i64::from((Fix::ONE - parallax[axis]).to_bits());
            ((lag * i64::from(origin - [WIDTH, HEIGHT][axis] / 2)) >> Fix::FRAC_NBITS) as i32
        });
        Self { parallax, offset }
    }

    fn distance(self, other: Self) -> Fix {
        self.parallax[0].dist(other.parallax[0]) + self.parallax[1].dist(other.parallax[1])
    }
}

/// Neighbouring layers that become one.
#[derive(Clone, Debug)]
pub struct Group<'a> {
    /// From back to front.
    pub layers: Vec<&'a Layer>,
    pub scroll: Scroll,
    /// Where its grid lies, from 0 to 7 pixels.
    pub phase: [i32; 2],
    pub foreground: bool,
    /// The opacity at which the hardware blends it, if it does.
    pub blend: Option<u8>,
    backdrop: bool,
}

impl<'a> Group<'a> {
    /// For messages.
    pub fn name(&self) -> String {
        let names: Vec<_> = self.layers.iter().map(|layer| format!("`{}`", layer.name)).collect();
        format!("layer{} {}", if names.len() > 1 { "s" } else { "" }, names.join(", "))
    }

    pub fn is_erasable(&self) -> bool {
        self.scroll == Scroll::FIXED
            && self.layers.iter().flat_map(|layer| &layer.placements).any(|it| it.erasable)
    }

    /// Whether the two would look the same as one.
    fn matches(&self, front: &Self) -> bool {
        (self.scroll, self.foreground, self.blend) == (front.scroll, front.foreground, front.blend)
            && self.separate().or(front.separate()).is_none()
    }

    /// The first of its layers that a game can name.
    pub fn separate(&self) -> Option<&'a Layer> {
        self.layers.iter().copied().find(|layer| layer.separate)
    }

    /// For a layer that a game can move: the pixels after which it repeats along each axis, or 0.
    pub fn period(&self, picture: &Picture) -> [u16; 2] {
        let [layer @ Layer { separate: true, placements, .. }] = self.layers[..] else {
            return [0; 2];
        };
        let size = placements.first().map_or([0; 2], |it| picture.size_of(it));
        [0, 1].map(|axis| size[axis].try_into().ok().filter(|_| layer.repeat[axis]).unwrap_or(0))
    }

    fn placements(&self) -> usize {
        self.layers.iter().map(|layer| layer.placements.len()).sum()
    }

    fn absorb(&mut self, front: Self) {
        if front.placements() > self.placements() {
            self.phase = front.phase;
        }
        // What moves with the level must go on doing so, or it would part from its collision.
        if front.scroll.distance(Scroll::FIXED) < self.scroll.distance(Scroll::FIXED) {
            self.scroll = front.scroll;
        }
        self.blend = self.blend.zip(front.blend).map(|(back, front)| back.max(front));
        self.backdrop |= front.backdrop;
        self.layers.extend(front.layers);
    }
}

/// The greatest alpha in a piece of art, and whether any is neither 0 nor 255.
#[derive(Clone, Copy)]
struct Alpha {
    most: u8,
    soft: bool,
}

/// At most four groups, from back to front. With `thrifty`, as few as look the same.
pub fn arrange<'a>(
    picture: &'a Picture,
    thrifty: bool,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<Group<'a>> {
    let alphas: Vec<_> = picture
        .art
        .iter()
        .map(|art| {
            let alphas =
                art.frames.iter().flat_map(|frame| &frame.image.pixels).map(|pixel| pixel[3]);
            alphas.fold(Alpha { most: 0, soft: false }, |so_far, alpha| Alpha {
                most: so_far.most.max(alpha),
                soft: so_far.soft || (1..255).contains(&alpha),
            })
        })
        .collect();
    let stamps = picture.art.iter().any(|art| art.stamp.is_some());

    let mut groups: Vec<Group<'_>> = Vec::new();
    for layer in &picture.layers {
        let (mut opacity, mut soft) = (0, layer.opacity < 255);
        for placement in &layer.placements {
            let alpha = alphas[placement.art as usize];
            let most =
                u32::from(alpha.most) * u32::from(placement.opacity) * u32::from(layer.opacity);
            opacity = opacity.max((most + 255 * 255 / 2) / (255 * 255));
            soft |= alpha.soft || placement.opacity < 255;
        }
        if opacity == 0 {
            continue;
        }
        let foreground = layer.foreground || groups.last().is_some_and(|it| it.foreground);
        let mut group = alone(picture, layer, foreground);

        // Part-transparent pixels are exact when they are mixed here with what is behind them.
        let alike = groups.iter().rev().take_while(|behind| behind.matches(&group)).count();
        let first = groups.len() - alike;
        if opacity < 248 && !mostly_covers(picture, &groups[first..], layer) {
            group.blend = Some(opacity as u8);
        }
        let joined = if soft && group.blend.is_none() {
            alike
        } else {
            usize::from(groups.last().is_some_and(|behind| {
                // A stamp replaces a cell, so what is behind it needs a layer of its own.
                let apart = behind.backdrop
                    || group.backdrop
                    || behind.phase != group.phase
                    || stamps && group.is_erasable() && !behind.is_erasable();
                behind.matches(&group) && (thrifty || !apart)
            }))
        };
        groups.push(group);
        (0..joined).for_each(|_| merge(&mut groups, usize::MAX));
    }
    squeeze(&mut groups, LAYERS - picture.free_layers.min(2), warnings);
    share_blend(&mut groups, warnings);
    groups
}

fn alone<'a>(picture: &Picture, layer: &'a Layer, foreground: bool) -> Group<'a> {
    let mut phases = [0_usize; 64];
    let mut backdrop = layer.repeat != [false; 2];
    for placement in &layer.placements {
        phases[(placement.y & 7) as usize * 8 + (placement.x & 7) as usize] += 1;
        backdrop |= picture.size_of(placement).iter().any(|&side| side > TILE_SIDE);
    }
    let phase = (0..64).rev().max_by_key(|&phase| phases[phase]).unwrap_or(0) as i32;
    let (scroll, phase) = (Scroll::of(layer), [phase % 8, phase / 8]);
    Group { layers: vec![layer], scroll, phase, foreground, blend: None, backdrop }
}

/// Merges the group at `front`, or else the last, into the one behind it.
fn merge(groups: &mut Vec<Group<'_>>, front: usize) {
    let at = front.min(groups.len() - 1);
    let front = groups.remove(at);
    groups[at - 1].absorb(front);
}

/// Whether something of `behind` lies under three quarters of a layer's placements.
fn mostly_covers(picture: &Picture, behind: &[Group<'_>], layer: &Layer) -> bool {
    let [columns, rows] = [picture.width, picture.height].map(|side| side.div_ceil(8) as usize);
    let cells = |layer: &Layer, placement| {
        let size = picture.size_of(placement);
        let [across, down] =
            [(0, placement.x, columns), (1, placement.y, rows)].map(|(axis, start, count)| {
                let cell = |pixel: i64| (pixel / 8).clamp(0, count as i64) as usize;
                let (start, side) = (i64::from(start), i64::from(size[axis]));
                if layer.repeat[axis] { 0..count } else { cell(start)..cell(start + side + 7) }
            });
        down.map(move |row| row * columns + across.start..row * columns + across.end)
    };
    let mut filled = vec![false; columns * rows];
    for layer in behind.iter().flat_map(|group| &group.layers) {
        layer
            .placements
            .iter()
            .flat_map(|it| cells(layer, it))
            .for_each(|run| filled[run].fill(true));
    }
    let (mut covered, mut all) = (0, 0);
    for run in layer.placements.iter().flat_map(|it| cells(layer, it)) {
        all += run.len();
        covered += filled[run].iter().filter(|&&it| it).count();
    }
    !behind.is_empty() && covered * 4 >= all * 3
}

/// Merges the neighbours that it harms least to, until the hardware has layers enough.
fn squeeze(groups: &mut Vec<Group<'_>>, most: usize, warnings: &mut Vec<Diagnostic>) {
    let (reason, count) = match most {
        LAYERS => (format!("the hardware has only {LAYERS} layers"), "four"),
        _ => (format!("`free_layers` leaves only {most}"), if most == 3 { "three" } else { "two" }),
    };
    while groups.len() > most {
        let harm = |&front: &usize| {
            let (behind, front) = (&groups[front - 1], &groups[front]);
            let moves_terrain = (behind.scroll == Scroll::FIXED) != (front.scroll == Scroll::FIXED);
            let changes = (behind.foreground != front.foreground, behind.blend != front.blend);
            let is_named = behind.separate().or(front.separate()).is_some();
            (
                !behind.matches(front),
                is_named,
                changes,
                moves_terrain,
                behind.scroll.distance(front.scroll),
            )
        };
        let at = (1..groups.len()).min_by_key(harm).expect("there are at least three");
        let (behind, front) = (&groups[at - 1], &groups[at]);
        if !behind.matches(front) {
            warnings.push(
                Diagnostic::new(
                    format!("merged with {}, as {reason}; they now scroll and blend as one", behind.name()),
                    format!("give neighbouring layers the same parallax, so that there are at most {count} kinds"),
                )
                .at(front.name()),
            );
        }
        merge(groups, at);
    }
}

/// The hardware has one opacity for all that it blends: the front-most's.
fn share_blend(groups: &mut [Group<'_>], warnings: &mut Vec<Diagnostic>) {
    let mut blended = groups.iter().rev().filter_map(|group| Some((group, group.blend?)));
    let Some((front, shared)) = blended.next() else { return };
    for (group, _) in blended.filter(|(_, opacity)| opacity.abs_diff(shared) > 8) {
        let problem =
            format!("shown with the opacity of {}, as the hardware has only one", front.name());
        warnings.push(Diagnostic::new(problem, "give both the same opacity").at(group.name()));
    }
}
