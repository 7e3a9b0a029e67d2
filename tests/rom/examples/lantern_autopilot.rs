//! Plays Lantern from power-on to its ending, and writes `games/lantern/tests/ending.replay`.
//!
//! ```text
//! cargo run -p destructure-rom-tests --example lantern_autopilot
//! ```
//!
//! Each leg of the route is tried after longer and longer waits, until he comes through it unhurt.

#[path = "../../../games/lantern/src/main.rs"]
mod lantern;

use anyhow::{Context as _, Result};
use destructure_desktop::Replay;
use destructure_engine::math::pixel;
use destructure_engine::runtime::Simulation;
use destructure_kit::prelude::*;
use destructure_pack::Start;
use destructure_rom_tests::{checkout, pack};

use Button::{A, B, Down, Left, Right, Select, Start as Pause, Up};
use Leg::*;

/// The most ticks that a leg takes, and that he waits before one.
const PATIENCE: usize = 900;
const LONGEST_WAIT: usize = 400;

#[derive(Clone, Copy, Debug)]
enum Leg {
    /// Presses each of these, with time to look after each.
    Press(&'static [Button]),
    /// Walks until he stands about here.
    Walk(i32, i32),
    /// The same, with a jump or two.
    Jump(i32, i32),
    DoubleJump(i32, i32),
    /// Holds a button until he is in a level.
    Enter(Button, &'static str),
    /// Climbs down until he stands at this height.
    Descend(i32),
    Fight,
}

#[rustfmt::skip]
const ROUTE: &[Leg] = &[
    // French is tried and put back, and then the first slot is chosen.
    Press(&[Down, A, Down, Down, Right, Right, B, Up, A, A]),
    Walk(300, 192), Press(&[Up]), Walk(370, 192), Jump(440, 192), Jump(480, 176), Enter(Right, "woods"),
    Walk(110, 192), Jump(152, 144), Jump(200, 112), Walk(240, 160), Walk(298, 160), Jump(350, 160),
    Walk(450, 192), Walk(534, 192), Press(&[B, B]), Walk(584, 192), Walk(488, 192), Enter(Down, "shaft"),
    Descend(112), Walk(204, 112), Walk(168, 112), Descend(192), Walk(72, 192), Descend(288), Enter(Right, "ruins"),
    Walk(376, 152), Walk(247, 160), Jump(216, 144), Jump(232, 96), Walk(190, 160), Enter(Left, "crypt"),
    Walk(298, 160), Jump(270, 144), Walk(230, 144), Jump(170, 144), Walk(150, 144), Jump(120, 96),
    Walk(80, 144), Enter(Left, "shrine"),
    Walk(202, 160), Jump(176, 144), Walk(106, 160), DoubleJump(88, 80), Press(&[B]), Walk(36, 80), Enter(Up, "glade"),
    Walk(154, 192), Press(&[Select, Left, Left, B, Pause, B]), DoubleJump(120, 112), Jump(120, 64), Walk(88, 64), Jump(56, 32),
    DoubleJump(56, 240), Walk(74, 240), Jump(120, 224), Walk(166, 224), DoubleJump(196, 144), Walk(266, 144),
    Jump(335, 144), DoubleJump(376, 64), Walk(390, 64), Jump(460, 128), Enter(Right, "lair"),
    Walk(90, 128), Fight,
];

fn main() -> Result<()> {
    let mut run = Run::new(Simulation::new(pack("games/lantern", &Start::PowerOn)?));
    run.wait(60);
    for &leg in ROUTE {
        let tried = |wait| {
            let mut attempt = run.copy();
            attempt.wait(wait);
            (attempt.play(leg) && attempt.hearts() >= run.hearts()).then_some(attempt)
        };
        let done = (0..LONGEST_WAIT).step_by(8).find_map(tried);
        run = done.with_context(|| format!("found no way to {leg:?} from {:?}", run.feet()))?;
    }
    run.wait(150);
    let replay: Replay = run.inputs.into_iter().collect();
    println!("{} ticks", replay.ticks());
    Ok(std::fs::write(checkout("games/lantern/tests/ending.replay"), replay.to_string())?)
}

/// A game, and the input that has brought it there.
struct Run {
    state: Simulation<Adventure<lantern::MyGame>>,
    inputs: Vec<Buttons>,
}

impl Run {
    const fn new(state: Simulation<Adventure<lantern::MyGame>>) -> Self {
        Self { state, inputs: Vec::new() }
    }

    fn copy(&self) -> Self {
        let mut bytes = Vec::new();
        self.state.write(&mut bytes);
        let state = Simulation::read(self.state.pack(), &bytes).expect("it was just written");
        Self { state, inputs: self.inputs.clone() }
    }

    fn hero(&self) -> &Character {
        &self.state.game().stage().hero.character
    }

    fn hearts(&self) -> u8 {
        self.state.game().stage().hero.health.left()
    }

    fn feet(&self) -> [i32; 2] {
        let feet = self.hero().rect().feet();
        [feet.x, feet.y].map(|it| pixel(it.round()))
    }

    fn is_free(&self) -> bool {
        self.state.game().stage().can_pause()
    }

    fn tick(&mut self, buttons: Buttons) {
        self.state.tick(buttons);
        self.inputs.push(buttons);
    }

    /// Holds some buttons, and strikes whatever is in reach. If he is walking, he stops for it.
    fn act(&mut self, buttons: Buttons, is_walking: bool) {
        let ahead = Vec2::new(self.hero().facing().apply(px(11)), px(0));
        let reach = self.hero().rect().moved(ahead).grown(Vec2::px(6, 4));
        let is_enemy = |body: Body| Team::of(body) == Some(Team::Enemies);
        let has_target = self.state.parts().1.bodies_in(reach).any(is_enemy);
        let strikes = has_target && self.inputs.len().is_multiple_of(2);
        let stops = has_target && self.hero().is_grounded() && is_walking;
        let buttons = if stops { Buttons::NONE } else { buttons };
        self.tick(if strikes { buttons | B } else { buttons });
    }

    fn wait(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| self.act(Buttons::NONE, false));
    }

    /// Reads on through any dialogue, taking each first answer.
    fn listen(&mut self) {
        while !self.is_free() && !self.state.game().has_ended() && self.hearts() > 0 {
            self.wait(60);
            if !self.is_free() {
                self.tick(A.into());
            }
        }
    }

    fn toward(&self, x: i32) -> Buttons {
        match x - self.feet()[0] {
            ..-3 => Left.into(),
            4.. => Right.into(),
            _ => Buttons::NONE,
        }
    }

    fn play(&mut self, leg: Leg) -> bool {
        if let Press(buttons) = leg {
            for &button in buttons {
                self.tick(button.into());
                self.wait(40);
            }
            self.listen();
            return true;
        }
        let (mut tick, mut was_rising) = (0, true);
        let mut jumps = u8::from(matches!(leg, DoubleJump(..)));
        while tick < PATIENCE && self.hearts() > 0 {
            let is_standing = tick > 0 && self.hero().is_grounded();
            let is_in = |run: &mut Self, name| {
                run.state.parts().1.terrain().level() == Some(LevelId::named(name))
            };
            let buttons = match leg {
                Walk(x, y) | Jump(x, y) | DoubleJump(x, y)
                    if is_standing && self.feet()[1] == y && self.toward(x) == Buttons::NONE =>
                {
                    self.wait(4);
                    return true;
                }
                Descend(y) if is_standing && self.feet()[1] == y => return true,
                Enter(_, name) if is_in(self, name) && self.is_free() => return true,
                Fight => return self.fight(),
                Walk(x, _) => self.toward(x),
                Jump(x, _) | DoubleJump(x, _) => {
                    let is_rising = tick == 0 || self.hero().velocity().y < px(0);
                    let jumps_again = !is_rising && !was_rising && jumps > 0;
                    jumps -= u8::from(jumps_again);
                    was_rising = is_rising;
                    if is_rising || jumps_again { self.toward(x) | A } else { self.toward(x) }
                }
                Enter(button, _) => button.into(),
                Descend(_) | Press(_) => Down.into(),
            };
            let clock = self.state.game().stage().clock();
            self.act(buttons, matches!(leg, Walk(..) | Enter(..)));
            tick += 1;
            if self.state.game().stage().clock() == clock && matches!(leg, Walk(..) | Jump(..)) {
                self.listen();
            }
        }
        false
    }

    /// Goes for the boss whenever he would be safe after it, and otherwise keeps clear.
    fn fight(&mut self) -> bool {
        for _ in 0..PATIENCE {
            let (game, world) = self.state.parts();
            let boss = world.bodies().find(|&body| game.label(body).kind() == "guardian");
            let Some(boss) = boss.map(|body| pixel(body.centre().x)) else {
                self.wait(2);
                self.listen();
                return self.state.game().has_ended();
            };
            let near = boss + if self.feet()[0] < boss { -32 } else { 32 };
            let moves = [self.toward(near), Buttons::NONE, Left.into(), Right.into()];
            let Some(next) =
                moves.into_iter().find_map(|it| self.after(it).filter(|it| it.survives(8)))
            else {
                return false;
            };
            *self = next;
        }
        false
    }

    /// A few ticks on, unless he is hurt meanwhile.
    fn after(&self, buttons: Buttons) -> Option<Self> {
        let mut next = self.copy();
        (0..6).for_each(|_| next.act(buttons, false));
        (next.hearts() >= self.hearts()).then_some(next)
    }

    /// Whether some one button, held for so many moves, leaves him unhurt.
    fn survives(&self, moves: usize) -> bool {
        [Buttons::NONE, Left.into(), Right.into()]
            .into_iter()
            .any(|buttons| (0..moves).try_fold(self.copy(), |run, _| run.after(buttons)).is_some())
    }
}
