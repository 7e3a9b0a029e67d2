//! What the autopilot can do next. Each move reads the state as it goes.

use destructure_engine::prelude::*;
use destructure_engine::runtime::Game;
use foundry::Foundry;

use crate::Run;

const STEP_TICKS: usize = 8;
/// No move lasts longer, though the hero be in the air.
const MOST_TICKS: usize = 150;
const TARGETS: [&str; 6] = ["walker", "hopper", "flyer", "turret", "boss", "rubble"];

#[derive(Clone, Copy)]
pub enum Move {
    Hold(Button),
    Wait,
    /// Turns, and waits.
    Face(Button),
    /// With A held for so many ticks, and a direction for so many.
    Jump(usize, Button, usize),
    Slide,
}

pub const MOVES: [Move; 16] = {
    use Button::{Down, Left, Right, Up};
    use Move::*;
    [
        Hold(Right),
        Hold(Left),
        Hold(Up),
        Hold(Down),
        Wait,
        Face(Right),
        Face(Left),
        Jump(MOST_TICKS, Right, MOST_TICKS),
        Jump(MOST_TICKS, Right, 22),
        Jump(MOST_TICKS, Right, 0),
        Jump(MOST_TICKS, Left, MOST_TICKS),
        Jump(MOST_TICKS, Left, 22),
        Jump(8, Right, MOST_TICKS),
        Jump(8, Left, MOST_TICKS),
        Jump(8, Right, 0),
        Slide,
    ]
};

impl Move {
    /// What it costs beyond its ticks, so that he walks where walking will do.
    pub fn fuss(self) -> i32 {
        match self {
            Self::Jump(..) | Self::Slide => 130,
            Self::Wait | Self::Hold(Button::Right) => 0,
            Self::Hold(_) | Self::Face(_) => 6,
        }
    }

    fn buttons(self, tick: usize) -> Buttons {
        let when =
            |is_down: bool, button: Button| if is_down { button.into() } else { Buttons::NONE };
        match self {
            Self::Hold(button) => button.into(),
            Self::Wait => Buttons::NONE,
            Self::Face(way) => when(tick == 0, way),
            // A is up for the first tick, so that it is pressed anew.
            Self::Jump(rise, way, steer) => {
                when((1..rise).contains(&tick), Button::A) | when(tick < steer, way)
            }
            Self::Slide => Button::Down | when(tick == 1, Button::A),
        }
    }

    /// Has some players make it, until their heroes have a footing again. The rest stand and shoot.
    /// False if anybody was hurt.
    pub fn play(self, run: &mut Run, movers: Players) -> bool {
        for tick in 0..MOST_TICKS {
            let mut input = Input::default();
            for player in run.state.players() {
                let fires = run.state.ticks().is_multiple_of(10) && has_target(run, player);
                let buttons = if movers.has(player) { self.buttons(tick) } else { Buttons::NONE };
                input = input.with(player, if fires { buttons | Button::B } else { buttons });
            }
            if !run.tick_unhurt(input) {
                return false;
            }
            let (game, world) = run.state.parts();
            let is_settled = movers.iter().map(|player| character(game, player)).all(|hero| {
                hero.mode() == Mode::Climb || hero.is_grounded() && hero.mode() != Mode::Slide
            });
            if game.scene() != "play" || tick + 1 >= STEP_TICKS && is_settled && !world.is_paused()
            {
                break;
            }
        }
        true
    }
}

impl Run {
    pub fn tick_unhurt(&mut self, input: Input) -> bool {
        let healths =
            |game: &Foundry| Player::ALL.map(|it| game.hero_of(it).map(|it| it.health.left()));
        let before = healths(self.state.game());
        self.tick(input);
        healths(self.state.game()).iter().zip(&before).all(|(after, before)| after >= before)
    }
}

/// A player's own or, until they have one, the one that theirs will appear beside.
pub fn character(game: &Foundry, player: Player) -> &Character {
    game.hero_of(player).map_or(game.hero(), |hero| &hero.character)
}

/// Whether there is something to shoot in front of him.
fn has_target(run: &mut Run, player: Player) -> bool {
    let (game, world) = run.state.parts();
    let hero = character(game, player);
    let ahead = |x| hero.rect().centre() + Vec2::new(hero.facing().apply(px(x)), px(0));
    let mut in_line = world.bodies_in(Rect::around(ahead(60), Vec2::px(120, 20)));
    in_line.any(|body| TARGETS.contains(&game.label(body).kind()))
        || (1..5).any(|step| world.terrain().tile_at(ahead(12 * step)).is(Tile::BREAKABLE))
}
