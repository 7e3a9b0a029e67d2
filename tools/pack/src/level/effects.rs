//! Reads the screen's effects from the properties of a level and of its objects.
//!
//! A property that makes no sense is only a warning, as a game may have its own use for the name.

use std::ops::RangeInclusive;

use destructure_engine::assets::LayerId;
use destructure_engine::math::{Rect, Vec2};
use destructure_engine::platform::picture::Effects;
use destructure_engine::video::{Colour, Cycle, Gradient, LayerSet, Waves};
use destructure_format::word;

use super::notes::Notes;
use super::shape::{Point, fix};
use super::{Labels, Layer, Map, Value};
use crate::art::parse_colour;

const LEVEL: &str = "the level's properties";

/// As a picture's record holds them, or nothing if there are none.
pub(super) fn read(map: &Map, notes: &mut Notes) -> Vec<u8> {
    let mut effects = Effects::NONE;
    let size = map.size.map(f64::from);
    let mut level =
        Properties { labels: &map.labels, layers: &map.layers, place: LEVEL.to_owned(), notes };
    effects.gradient = level.gradient();
    level.add_cycle(&mut effects);
    let water_line = level.number("wave_line", 0..=map.size[1]).map(f64::from);
    level.add_waves([0.0, water_line.unwrap_or(0.0)], size, water_line.is_some(), &mut effects);

    for object in map.layers.iter().flat_map(|layer| &layer.objects) {
        if !object.labels.properties.is_empty() {
            let (min, max) = object.shape.bounds();
            let place = format!("the object at {},{}", min[0], min[1]);
            let mut properties =
                Properties { labels: &object.labels, layers: &map.layers, place, notes };
            properties.add_waves(min, max, false, &mut effects);
            properties.add_cycle(&mut effects);
        }
    }
    let mut bytes = Vec::new();
    if effects != Effects::NONE {
        effects.write_authored(&mut bytes);
    }
    bytes
}

/// How many hardware layers the level is to leave free.
pub(super) fn free_layers(map: &Map, notes: &mut Notes) -> usize {
    let mut level =
        Properties { labels: &map.labels, layers: &map.layers, place: LEVEL.to_owned(), notes };
    level.number("free_layers", 0..=2).unwrap_or(0) as usize
}

/// The properties of the level, or of one object.
struct Properties<'a> {
    labels: &'a Labels,
    /// The level's.
    layers: &'a [Layer],
    place: String,
    notes: &'a mut Notes,
}

impl Properties<'_> {
    fn gradient(&mut self) -> Option<Gradient> {
        match ["sky_top", "sky_middle", "sky_bottom"]
            .map(|name| self.colours(name).first().copied())
        {
            [None, None, None] => None,
            [Some(top), middle, Some(bottom)] => {
                Some(middle.into_iter().fold(Gradient::new(top, bottom), Gradient::through))
            }
            _ => self.warn("the sky has no gradient", "give both `sky_top` and `sky_bottom`"),
        }
    }

    fn add_waves(&mut self, min: Point, max: Point, has_water: bool, effects: &mut Effects) {
        let [min, max] = [min, max].map(|[x, y]| Vec2::new(fix(x), fix(y)));
        let (area, sizes) = (Rect { min, max }, 0..=Waves::MAX_SIZE.into());
        let water = self.number("wave_pixels", sizes.clone()).or(has_water.then_some(2));
        let haze = self.number("haze_pixels", sizes);
        let layers = self.layers("wave_layers").unwrap_or(LayerSet::LAYERS);
        for (waves, size) in [(Waves::water(area), water), (Waves::haze(area), haze)] {
            let Some(size @ 1..) = size else { continue };
            if min.y == max.y {
                self.warn::<()>("these waves have no height", "put them on a rectangle");
            } else if effects.waves.push(waves.size(size as u8).of(layers)).is_err() {
                let problem =
                    format!("a level has room for {} areas of waves and haze", Effects::MOST);
                self.warn::<()>(problem, "cover several with one rectangle");
            }
        }
    }

    fn add_cycle(&mut self, effects: &mut Effects) -> Option<()> {
        let colours = Some(self.colours("cycle_colours")).filter(|it| !it.is_empty());
        let colours = colours.unwrap_or_else(|| self.colours("cycle_colors"));
        colours.first()?;
        let ticks = self.number("cycle_ticks", 1..=255).unwrap_or(8) as u8;
        let Some(cycle) = Cycle::from_slice(&colours, ticks).filter(|_| colours.len() > 1) else {
            let remedy = format!("give `cycle_colours` from 2 to {}", Cycle::MAX_COLOURS);
            return self.warn(format!("a cycle of {} colours is left out", colours.len()), remedy);
        };
        let problem = format!("a level has room for {} palette cycles", Effects::MOST);
        effects.cycles.push(cycle).ok().or_else(|| self.warn(problem, "remove one"))
    }

    fn number(&mut self, name: &str, range: RangeInclusive<u32>) -> Option<u32> {
        let value = self.labels.get(&word(name))?;
        let (least, most) = range.into_inner();
        match value.as_number().map(f64::round) {
            Some(number) if (f64::from(least)..=f64::from(most)).contains(&number) => {
                Some(number as u32)
            }
            _ => self.warn(
                format!("`{name}` is {value}, so it is left out"),
                format!("give a number from {least} to {most}"),
            ),
        }
    }

    /// From text that lists kinds of layer, or the names of separate ones.
    fn layers(&mut self, name: &str) -> Option<LayerSet> {
        let Value::Text(text) = self.labels.get(&word(name))? else {
            return self.warn(format!("`{name}` is left out"), "make it a string");
        };
        let mut names = text.split(',').map(str::trim).filter(|it| !it.is_empty());
        let set = names.try_fold(LayerSet::NONE, |set, name| {
            let mut separate = self.layers.iter().filter_map(Layer::separate_name);
            match (separate.find(|it| word(it) == word(name)), word(name).as_str()) {
                (Some(layer), _) => Some(set | LayerId::named(&layer)),
                (_, "background") => Some(set | LayerSet::BACKGROUND),
                (_, "level") => Some(set | LayerSet::LEVEL),
                (_, "foreground") => Some(set | LayerSet::FOREGROUND),
                _ => self.warn(
                    format!("no separate layer is called `{name:.40}`, so the waves are in every layer"),
                    "give `background`, `level`, `foreground`, or a layer whose property `separate` is true",
                ),
            }
        });
        set.filter(|&set| set != LayerSet::NONE)
    }

    /// From colour properties, an array of them, or text that lists them.
    fn colours(&mut self, name: &str) -> Vec<Colour> {
        let mut colours = Vec::new();
        for (_, value) in self.labels.properties.iter().filter(|(key, _)| word(key) == word(name)) {
            let found: Option<Vec<_>> = match value {
                &Value::Int(bits) => Some(vec![(bits as u32).rotate_left(8).to_be_bytes()]),
                Value::Text(text) => {
                    let words = text.split([' ', ',', ';', '\t', '\n']).filter(|it| !it.is_empty());
                    words.map(parse_colour).collect()
                }
                _ => None,
            };
            let Some(found) = found else {
                let problem = format!("`{name}` is {value}, so it is left out");
                return self.warn(problem, "give colours, such as `#4080f0`").unwrap_or_default();
            };
            colours
                .extend(found.iter().map(|&[red, green, blue, _]| Colour::rgb(red, green, blue)));
        }
        colours
    }

    fn warn<T>(&mut self, problem: impl Into<String>, remedy: impl Into<String>) -> Option<T> {
        self.notes.add(problem, remedy, self.place.clone());
        None
    }
}
