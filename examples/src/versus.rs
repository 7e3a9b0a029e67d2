//! Two to four race for a star: at one keyboard, on a link cable, or over the network.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::prelude::*;

destructure_engine::main!(Versus);

const START: Vec2 = Vec2::px(40, 160);
const STARS: [Vec2; 3] = [Vec2::px(232, 136), Vec2::px(680, 120), Vec2::px(376, 88)];
const TUNING: Tuning = Tuning::MODERN;
const COLOURS: [Colour; 4] = [
    Colour::WHITE,
    Colour::rgb(255, 128, 112),
    Colour::rgb(128, 255, 128),
    Colour::rgb(255, 224, 64),
];

#[derive(State)]
struct Versus {
    heroes: [Option<Character>; 4],
    scores: Scores,
}

/// Everybody starts from the host's.
#[derive(Default, State)]
struct Scores([u16; 4]);

impl SaveData for Scores {
    const GAME: &str = "Versus";
    const VERSION: u16 = 1;
}

impl Versus {
    /// It moves on each time that it is taken.
    fn star(&self) -> Vec2 {
        STARS[self.scores.0.map(usize::from).iter().sum::<usize>() % STARS.len()]
    }
}

impl Game for Versus {
    type Bodies = Bodies<4>;
    const MULTIPLAYER: Multiplayer = Multiplayer::up_to(4, fonts::TEXT);

    fn start(cx: &mut Context) -> Self {
        cx.load_level(levels::MEADOW);
        Self { heroes: Default::default(), scores: cx.save.load().unwrap_or_default() }
    }

    fn tick(&mut self, cx: &mut Context) {
        if cx.any_pad().pressed(Button::Start) {
            cx.open_lobby();
        }
        for player in cx.joined() {
            let feet = START + Vec2::px(20 * player.index() as i32, 0);
            self.heroes[player.index()] = Character::spawn(&mut cx.world, &TUNING, feet, 0).ok();
        }
        for mut hero in cx.left().iter().filter_map(|it| self.heroes[it.index()].take()) {
            hero.remove(&mut cx.world);
        }
        for player in cx.players() {
            let Some(hero) = &mut self.heroes[player.index()] else { continue };
            let intent = cx.pad_of(player).into();
            if hero.tick(&mut cx.world, &TUNING, intent).has(Event::Died) {
                hero.respawn(&mut cx.world, &TUNING, START);
            }
            cx.cameras.of(player).follow(hero.rect().centre());
            if hero.rect().grown(Vec2::px(8, 8)).contains(self.star()) {
                cx.audio.play(Sound::new(sounds::STAR).at(self.star()));
                self.scores.0[player.index()] = self.scores.0[player.index()].saturating_add(1);
                cx.save.store(&self.scores).ok();
            }
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        canvas.draw(Sprite::new(sprites::STAR).at(self.star()));
        let (viewer, view) = (canvas.viewer(), canvas.view());
        for (player, hero) in Player::ALL.into_iter().zip(&self.heroes) {
            let (Some(hero), at) = (hero, player.index()) else { continue };
            canvas.draw(Sprite::new(sprites::HERO).on_character(hero, world).tinted(COLOURS[at]));
            let name = if player == viewer { "You" } else { ["P1", "P2", "P3", "P4"][at] };
            let score = format_args!("{name} {}", self.scores.0[at]);
            canvas
                .ui(fonts::TEXT)
                .coloured(COLOURS[at])
                .label(Vec2::px(8 + 60 * at as i32, 4), score);
        }
        let hint = match self.star() {
            _ if self.heroes.iter().flatten().count() < 2 => "START: play together",
            star if star.x < view.min.x => "< The star is this way",
            star if star.x > view.max.x => "The star is this way >",
            _ => "",
        };
        canvas.ui(fonts::TEXT).centred().label(Vec2::px(120, 20), hint);
    }
}
