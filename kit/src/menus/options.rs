//! The player's settings, and the menu that changes them.

use destructure_engine::prelude::*;
use destructure_engine::story::Language;

use crate::style::{Style, line_height};

const WIDTH: i32 = 168;
const GAUGE: Vec2 = Vec2::px(66, 7);

/// What the player has chosen in [`Options`]. Keep it in the game's save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[non_exhaustive]
pub struct Settings {
    /// The music's volume, up to [`LOUDEST`](Self::LOUDEST).
    pub music: u8,
    /// The effects' volume.
    pub sounds: u8,
    /// What texts are translated into.
    pub language: Language,
}

impl Settings {
    /// Full volume.
    pub const LOUDEST: u8 = 8;

    /// Sets the volumes. The language is for the game to give its [`Style`].
    pub fn apply(&self, cx: &mut Context<'_>) {
        let share = |volume: u8| ratio(volume.into(), Self::LOUDEST.into());
        cx.audio.set_music_volume(share(self.music));
        cx.audio.set_effects_volume(share(self.sounds));
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self { music: Self::LOUDEST, sounds: Self::LOUDEST, language: Language::SOURCE }
    }
}

/// A panel with the two volumes and, if the game has more than one, the language.
#[derive(Clone, Debug, State)]
pub struct Options {
    menu: Menu,
    items: List<Item, 5>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
enum Item {
    Music,
    Sounds,
    Language,
    Erase,
    /// What `Erase` becomes as it is chosen, and chosen again.
    Confirm,
    Erased,
    Back,
}

/// What the player has done in [`Options`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionsEvent {
    /// Changed a setting, which has been [applied](Settings::apply).
    Changed,
    /// Asked twice to have the progress erased.
    Erased,
    /// Left: the time to save the settings.
    Closed,
}

impl Options {
    /// With an item that erases the progress, for a game that has no slots, or without.
    pub fn new(assets: &Pack, can_erase: bool) -> Self {
        let has_languages = Language::SOURCE.next(assets, Facing::Right) != Language::SOURCE;
        let mut items = List::new();
        for item in [Item::Music, Item::Sounds, Item::Language, Item::Erase, Item::Back] {
            if (item != Item::Language || has_languages) && (item != Item::Erase || can_erase) {
                items.push(item).ok();
            }
        }
        Self { menu: Menu::new(), items }
    }

    /// Reads the pad.
    pub fn tick(&mut self, cx: &mut Context<'_>, settings: &mut Settings) -> Option<OptionsEvent> {
        let event = Style::tick_menu(cx, &mut self.menu, self.items.len())?;
        let selected = *self.items.get(self.menu.selected())?;
        for item in self.items.iter_mut().filter(|it| matches!(it, Item::Confirm | Item::Erased)) {
            *item = Item::Erase;
        }
        let turned = |volume: u8, way| match way {
            Facing::Left => volume.saturating_sub(1),
            Facing::Right => volume.saturating_add(1).min(Settings::LOUDEST),
        };
        match (event, selected) {
            (MenuEvent::Adjusted(_, way), Item::Music) => {
                settings.music = turned(settings.music, way)
            }
            (MenuEvent::Adjusted(_, way), Item::Sounds) => {
                settings.sounds = turned(settings.sounds, way)
            }
            (MenuEvent::Adjusted(_, way), Item::Language) => {
                settings.language = settings.language.next(&cx.assets, way);
            }
            (MenuEvent::Chosen(_), Item::Language) => {
                settings.language = settings.language.next(&cx.assets, Facing::Right);
            }
            (MenuEvent::Chosen(at), Item::Erase | Item::Erased) => {
                self.items[at] = Item::Confirm;
                return None;
            }
            (MenuEvent::Chosen(at), Item::Confirm) => {
                self.items[at] = Item::Erased;
                return Some(OptionsEvent::Erased);
            }
            (MenuEvent::Chosen(_) | MenuEvent::Cancelled, _) => return Some(OptionsEvent::Closed),
            _ => return None,
        }
        settings.apply(cx);
        Some(OptionsEvent::Changed)
    }

    /// Draws it.
    pub fn draw(&self, style: &Style, settings: &Settings, canvas: &mut Canvas<'_>) {
        let assets = *canvas.assets();
        style.ui(canvas, |ui| {
            let items = self.items.iter().map(|it| style.text(&assets, it.text()));
            let area =
                style.panel_menu(ui, style.text(&assets, "Options"), WIDTH, &self.menu, items);
            let (mut right, line) = (Vec2::new(area.max.x, area.min.y), line_height(ui));
            for item in &self.items {
                if right.y >= area.max.y {
                    break;
                }
                let gauge = Rect::new(right + Vec2::new(-GAUGE.x, px(line / 2 - 3)), GAUGE);
                let mut ui = ui.coloured(style.accent);
                match item {
                    Item::Music => ui.bar(gauge, settings.music, Settings::LOUDEST),
                    Item::Sounds => ui.bar(gauge, settings.sounds, Settings::LOUDEST),
                    Item::Language => {
                        ui.right_aligned().label(right, settings.language.name(&assets))
                    }
                    _ => {}
                }
                right.y += px(line);
            }
        });
    }
}

impl Item {
    const fn text(self) -> &'static str {
        match self {
            Self::Music => "Music",
            Self::Sounds => "Sounds",
            Self::Language => "Language",
            Self::Erase => "Erase progress",
            Self::Confirm => "A again to erase",
            Self::Erased => "Erased",
            Self::Back => "Back",
        }
    }
}
