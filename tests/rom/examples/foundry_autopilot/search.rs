//! A best-first search for moves that meet a list of goals in turn, without being hurt.
//!
//! Several players must each meet a goal before any goes on to the next.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::rc::Rc;

use destructure_engine::math::pixel;
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use foundry::Foundry;

use crate::Run;
use crate::moves::{MOVES, Move, character};

/// How many states are tried for one goal.
const PATIENCE: usize = 3000;
/// How many ticks it would spend to come a pixel nearer.
const GREED: i32 = 2;
const LONGEST_WAIT: usize = 600;

#[derive(Clone, Copy, Debug)]
pub enum Goal {
    /// Stand about here, in tiles.
    Stand(f32, f32),
    /// Player One holds each of these for so many ticks.
    Press(&'static [(&'static [Button], usize)]),
    /// The same for One and Two.
    Duet(&'static [(&'static [Button], &'static [Button], usize)]),
    /// Stand still until a body is at this place.
    Await(f32, f32),
    /// Everybody walks into the wall on the left.
    Huddle,
    /// Bring the boss's health to nothing.
    Fight,
    /// Go toward this place until the stage is cleared.
    Finish(f32, f32),
}

impl Goal {
    /// Roughly in pixels; zero once it is met.
    fn distance(self, game: &Foundry, player: Player) -> i32 {
        let feet = character(game, player).rect().feet();
        let gap = |tiles: f32, at: Fix| ((tiles * 16.0) as i32 - pixel(at)).abs();
        match self {
            Self::Stand(x, y) => (gap(x, feet.x) - 6).max(0) + 2 * (gap(y, feet.y) - 5).max(0),
            Self::Press(_) | Self::Duet(_) | Self::Await(..) | Self::Huddle => 0,
            Self::Fight => 80 * i32::from(game.boss_health().unwrap_or(u8::MAX)),
            Self::Finish(..) if game.scene() == "cleared" => 0,
            Self::Finish(x, y) => 1 + (gap(x, feet.x) - 16).max(0) + gap(y, feet.y),
        }
    }

    /// Holds its buttons, if it has any. False if anybody was hurt.
    fn press(self, run: &mut Run) -> bool {
        let mut hold = |one: &[Button], two: &[Button], ticks: usize| {
            let [one, two] =
                [one, two].map(|it| it.iter().copied().fold(Buttons::NONE, Buttons::with));
            (0..ticks).all(|_| run.tick_unhurt(Input::from(one).with(Player::Two, two)))
        };
        match self {
            Self::Press(holds) => holds.iter().all(|&(one, ticks)| hold(one, &[], ticks)),
            Self::Duet(holds) => holds.iter().all(|&(one, two, ticks)| hold(one, two, ticks)),
            Self::Await(x, y) => {
                let place = Vec2::px((x * 16.0) as i32, (y * 16.0) as i32);
                let has_come =
                    |run: &mut Run| run.state.parts().1.bodies_at(place).next().is_some();
                (0..LONGEST_WAIT).all(|_| has_come(run) || run.tick_unhurt(Input::default()))
            }
            Self::Huddle => {
                (0..12).all(|_| Move::Hold(Button::Left).play(run, run.state.players()))
            }
            _ => true,
        }
    }
}

/// A state that has been reached. Its run holds the input since its parent.
struct Node {
    run: Run,
    parent: Option<Rc<Node>>,
    /// How many goals have been met.
    met: usize,
    /// Who has yet to meet the next.
    behind: Players,
    cost: i32,
}

impl Node {
    fn then(self: &Rc<Self>, (next, movers): (Move, Players), goals: &[Goal]) -> Option<Self> {
        let (mut run, mut met, mut behind) =
            (Run::from(self.run.state.clone()), self.met, self.behind);
        next.play(&mut run, movers).then_some(())?;
        while let Some(&goal) = goals.get(met) {
            let there = behind.iter().filter(|&it| goal.distance(run.state.game(), it) == 0);
            behind = there.fold(behind, Players::without);
            if !behind.is_empty() {
                break;
            }
            goal.press(&mut run).then_some(())?;
            (met, behind) = (met + 1, run.state.players());
        }
        let cost = self.cost + run.inputs.len() as i32 + next.fuss() * movers.len() as i32;
        Some(Self { run, parent: Some(self.clone()), met, behind, cost })
    }

    /// Each move, by all who are behind or, of two, by either.
    fn choices(&self) -> Vec<(Move, Players)> {
        let is_pair = self.behind.len() == 2;
        let alone = self.behind.iter().map(|it| Players::NONE.with(it)).filter(|_| is_pair);
        let movers = [self.behind].into_iter().chain(alone);
        movers.flat_map(|movers| MOVES.map(|next| (next, movers))).collect()
    }

    fn distance(&self, goals: &[Goal]) -> i32 {
        self.behind.iter().map(|it| goals[self.met].distance(self.run.state.game(), it)).sum()
    }

    /// States that agree in this are too alike to be worth trying twice.
    fn likeness(&self) -> impl std::hash::Hash + Eq + use<> {
        let game = self.run.state.game();
        let places = Player::ALL.map(|player| {
            let hero = character(game, player);
            let (feet, stance) =
                (hero.rect().feet(), (hero.facing() == Facing::Left, hero.is_grounded()));
            (pixel(feet.x) / 6, pixel(feet.y) / 6, stance)
        });
        (self.met, places, self.run.state.ticks() / 8, game.boss_health())
    }

    fn inputs(&self) -> Vec<Input> {
        let nodes: Vec<_> = std::iter::successors(Some(self), |it| it.parent.as_deref()).collect();
        nodes.iter().rev().flat_map(|node| node.run.inputs.iter().copied()).collect()
    }
}

/// Gives the input that meets every goal or, failing that, the input that came nearest and the goal
/// that it missed.
pub fn solve(start: &Simulation<Foundry>, goals: &[Goal]) -> (Vec<Input>, Option<Goal>) {
    let (run, behind) = (start.clone().into(), start.players());
    let mut node = Rc::new(Node { run, parent: None, met: 0, behind, cost: 0 });
    let mut nodes = Vec::new();
    // A state is large, so the queue holds only how to reach one: a node's index, and a move's.
    let mut queue = BinaryHeap::new();
    let mut seen = HashSet::new();
    let mut tries = vec![0; goals.len()];
    while tries[node.met] < PATIENCE {
        tries[node.met] += 1;
        for (choice, next) in node.choices().into_iter().enumerate() {
            let Some(child) = node.then(next, goals) else { continue };
            if child.met == goals.len() {
                return (child.inputs(), None);
            }
            if seen.insert(child.likeness()) {
                let estimate = child.cost + GREED * child.distance(goals);
                queue.push((child.met, Reverse(estimate), nodes.len(), choice));
            }
        }
        nodes.push(node.clone());
        match queue
            .pop()
            .and_then(|(_, _, at, choice)| nodes[at].then(nodes[at].choices()[choice], goals))
        {
            Some(best) => node = Rc::new(best),
            None => break,
        }
    }
    let nearest =
        nodes.iter().min_by_key(|it| (Reverse(it.met), it.distance(goals))).unwrap_or(&node);
    (nearest.inputs(), Some(goals[nearest.met]))
}
