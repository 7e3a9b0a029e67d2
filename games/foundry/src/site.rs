//! All that a level can hold, as the plug-ins of the kit's stage.

use destructure_kit::prelude::*;

use crate::assets::{effects, levels, sounds, sprites};
use crate::enemies::{Boss, Enemy};
use crate::feedback::{loudly, quietly};
use crate::hud::Hud;
use crate::machines::{Bomb, Chute, Hanging, Piston};
use crate::props::Props;

pub const BARE: FlagId = FlagId::named("bare");
const LIVES: u8 = 4;

#[derive(Clone, Default, State, Plugin)]
pub struct Site {
    pub props: Props,
    carrying: Carrying,
    doors: Entities<Door>,
    checkpoints: Entities<Checkpoint>,
    exits: Entities<Exit>,
    pickups: Entities<Pickup, 32>,
    pistons: Entities<Piston>,
    chutes: Entities<Chute>,
    hanging: Entities<Hanging>,
    bombs: Entities<Bomb>,
    boss: Entities<Boss, 1>,
    enemies: Entities<Enemy, 143>,
    shots: Shots,
    darkness: Darkness,
    pub hud: Hud,
}

impl Site {
    pub fn boss_health(&self) -> Option<Health> {
        self.boss.iter().next().map(|(boss, _)| boss.health)
    }
}

impl Rules for Site {
    type Bodies = Bodies<144>;
    const NAME: &str = "Foundry";
    const START: LevelId = levels::CRATE_WORKS;
    const PLAYERS: usize = 4;
    const HEARTS: u8 = 6;
    const STYLE: Style = Style::DEFAULT
        .themed(Theme::DEFAULT.panel(Colour::rgb(32, 24, 56)).cursor(sprites::HUD_ARROW));

    fn on_begin(&mut self, cx: &mut Play) {
        self.hud.read_places(cx.assets);
        // On a bare level, lives are not counted.
        cx.hero.lives = (!cx.progress.is_set(BARE)).then_some(LIVES);
    }

    fn on_tick(&mut self, cx: &mut Play) {
        if cx.any_pad().pressed(Button::L) {
            cx.each_hero(|cx| {
                if cx.pad().pressed(Button::L) {
                    cx.rejoin();
                }
            });
        }
    }

    fn draw_hud(&self, view: &View, canvas: &mut Canvas) {
        let is_alone = view.heroes().nth(1).is_none();
        self.hud.show(view.hero, is_alone, self.boss_health(), canvas);
        if !is_alone && !view.is_hidden {
            self.hud.show_party(view, canvas);
        }
    }

    fn cue(cue: Cue) -> (EffectId, Sound) {
        match cue {
            Cue::Land => (effects::DUST, quietly(sounds::LAND)),
            Cue::Slide => (effects::DUST, sounds::SLIDE.into()),
            Cue::Hurt => (effects::SPARK, loudly(sounds::HURT)),
            Cue::Die => (effects::WRECK, loudly(sounds::DIE)),
            Cue::Defeat => (effects::WRECK, sounds::EXPLOSION.into()),
            Cue::Ricochet => (effects::RICOCHET, quietly(sounds::HIT)),
            Cue::Break => (effects::DEBRIS, sounds::CRUSH.into()),
            Cue::Pickup | Cue::Checkpoint => (effects::SPARKLE, cue.named().1),
            _ => cue.named(),
        }
    }
}
