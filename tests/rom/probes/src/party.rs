//! A game for four that uses all that reaches across a cable: a save, slots, cameras and placed sounds.
//! It has the examples' assets.

use destructure_engine::prelude::*;
use destructure_engine::save::{AnySlots, Slots};

const FONT: FontId = FontId::named("text");
const HERO: SpriteId = SpriteId::named("hero");
const TUNING: Tuning = Tuning::MODERN;

/// Stands out in memory, so that a test can find it and damage it.
pub const MARK: u32 = 0xC0FF_EE42;

/// Start opens the lobby, B saves, L goes back to the start and R fades.
#[derive(State)]
pub struct Party {
    heroes: [Option<Character>; 4],
    /// How often B has been pressed, in this run and earlier ones.
    diary: Diary,
    slots: Slots<Diary, 2>,
    /// The rules never read it.
    mark: u32,
}

/// It is kept both in the small save and in a slot.
#[derive(Clone, Default, State)]
struct Diary {
    /// By each player.
    presses: [u8; 4],
    filler: [[u16; 25]; 4],
}

impl SaveData for Diary {
    const GAME: &str = "Party";
    const VERSION: u16 = 1;
}

impl Party {
    /// Each player's presses of B, by the small save and by the slot.
    pub fn saved_presses(&self) -> [[u8; 4]; 2] {
        [self.diary.presses, self.slots.get(1).map_or([0; 4], |diary| diary.presses)]
    }
}

impl Game for Party {
    type Bodies = Bodies<8>;
    const MULTIPLAYER: Multiplayer = Multiplayer::up_to(4, FONT);

    fn start(cx: &mut Context) -> Self {
        cx.load_level(LevelId::named("meadow"));
        cx.audio.play_music(MusicId::named("stroll"));
        let (diary, slots) = (cx.save.load().unwrap_or_default(), Slots::open(cx));
        Self { heroes: Default::default(), diary, slots, mark: MARK }
    }

    fn tick(&mut self, cx: &mut Context) {
        for player in cx.players() {
            let (pad, at) = (cx.pad_of(player), player.index());
            let start = Vec2::px(40 + 160 * at as i32, 64);
            if cx.joined().has(player) {
                self.heroes[at] = Character::spawn(&mut cx.world, &TUNING, start, 0).ok();
            }
            let Some(hero) = &mut self.heroes[at] else { continue };
            let events = hero.tick(&mut cx.world, &TUNING, pad.into());
            if events.has(Event::Died) || pad.pressed(Button::L) {
                hero.respawn(&mut cx.world, &TUNING, start);
                cx.cameras.of(player).cut_to(start);
            }
            if events.has(Event::Jumped) {
                cx.audio.play(Sound::new(SoundId::named("star")).at(hero.rect().centre()));
                cx.camera.shake(px(2), 6);
            }
            cx.cameras.of(player).follow(hero.rect().centre());
            if pad.pressed(Button::B) {
                self.diary.presses[at] = self.diary.presses[at].wrapping_add(1);
                cx.save.store(&self.diary).ok();
                self.slots.store(1, &self.diary).ok();
            }
        }
        for mut hero in cx.left().iter().filter_map(|it| self.heroes[it.index()].take()) {
            hero.remove(&mut cx.world);
        }
        match cx.pad() {
            pad if pad.pressed(Button::Start) => cx.open_lobby(),
            pad if pad.pressed(Button::R) => cx.screen.fade_out(4),
            pad if pad.released(Button::R) => cx.screen.fade_in(4),
            _ => {}
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        for hero in self.heroes.iter().flatten() {
            canvas.draw(Sprite::new(HERO).on_character(hero, world));
        }
        let (viewer, here) = (canvas.viewer().number(), self.heroes.iter().flatten().count());
        canvas.ui(FONT).label(Vec2::px(8, 4), format_args!("P{viewer} of {here}"));
    }

    fn save_slots(&self) -> Option<&dyn AnySlots> {
        Some(&self.slots)
    }
}
