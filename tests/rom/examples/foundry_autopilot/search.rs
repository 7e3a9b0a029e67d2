//! A best-first search for moves that meet a list of goals in turn, without being hurt.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::rc::Rc;

use destructure_engine::math::pixel;
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use foundry::Foundry;

use crate::Run;
use crate::moves::{MOVES, Move};

/// How many states are tried for one goal.
const PATIENCE: usize = 3000;
/// How many ticks it would spend to come a pixel nearer.
const GREED: i32 = 2;

#[derive(Clone, Copy, Debug)]
pub enum Goal {
    /// Stand about here, in tiles.
    Stand(f32, f32),
    /// Hold each of these for so many ticks.
    Press(&'static [(&'static [Button], usize)]),
    /// Bring the boss's health to nothing.
    Fight,
    /// Go toward this place until the stage is cleared.
    Finish(f32, f32),
}

impl Goal {
    /// Roughly in pixels; zero once it is met.
    fn distance(self, game: &Foundry) -> i32 {
        let feet = game.hero().rect().feet();
        let gap = |tiles: f32, at: Fix| ((tiles * 16.0) as i32 - pixel(at)).abs();
        match self {
            Self::Stand(x, y) => (gap(x, feet.x) - 6).max(0) + 2 * (gap(y, feet.y) - 5).max(0),
            Self::Press(_) => 0,
            Self::Fight => 80 * i32::from(game.boss_health().unwrap_or(u8::MAX)),
            Self::Finish(..) if game.scene() == "cleared" => 0,
            Self::Finish(x, y) => 1 + (gap(x, feet.x) - 16).max(0) + gap(y, feet.y),
        }
    }
}

/// A state that has been reached. Its run holds the input since its parent.
struct Node {
    run: Run,
    parent: Option<Rc<Node>>,
    /// How many goals have been met.
    met: usize,
    cost: i32,
}

impl Node {
    fn then(self: &Rc<Self>, next: Move, goals: &[Goal]) -> Option<Self> {
        let (mut run, mut met) = (Run::from(self.run.state.clone()), self.met);
        next.play(&mut run).then_some(())?;
        while let Some(&goal) = goals.get(met).filter(|goal| goal.distance(run.state.game()) == 0) {
            if let Goal::Press(holds) = goal {
                for &(buttons, ticks) in holds {
                    let buttons = buttons.iter().copied().fold(Buttons::NONE, Buttons::with);
                    (0..ticks).all(|_| run.tick_unhurt(buttons)).then_some(())?;
                }
            }
            met += 1;
        }
        let cost = self.cost + run.inputs.len() as i32 + next.fuss();
        Some(Self { run, parent: Some(self.clone()), met, cost })
    }

    /// States that agree in this are too alike to be worth trying twice.
    fn likeness(&self) -> impl std::hash::Hash + Eq + use<> {
        let game = self.run.state.game();
        let (hero, feet) = (game.hero(), game.hero().rect().feet());
        let stance = (hero.facing() == Facing::Left, hero.is_grounded());
        let place = (pixel(feet.x) / 6, pixel(feet.y) / 6, stance);
        (self.met, place, self.run.state.ticks() / 8, game.boss_health())
    }

    fn inputs(&self) -> Vec<Buttons> {
        let nodes: Vec<_> = std::iter::successors(Some(self), |it| it.parent.as_deref()).collect();
        nodes.iter().rev().flat_map(|node| node.run.inputs.iter().copied()).collect()
    }
}

/// Gives the input that meets every goal or, failing that, the input that came nearest and the goal
/// that it missed.
pub fn solve(start: &Simulation<Foundry>, goals: &[Goal]) -> (Vec<Buttons>, Option<Goal>) {
    let mut node = Rc::new(Node { run: start.clone().into(), parent: None, met: 0, cost: 0 });
    let mut nodes = Vec::new();
    // A state is large, so the queue holds only how to reach one: a node's index, and a move's.
    let mut queue = BinaryHeap::new();
    let mut seen = HashSet::new();
    let mut tries = vec![0; goals.len()];
    let distance = |node: &Node| goals[node.met].distance(node.run.state.game());
    while tries[node.met] < PATIENCE {
        tries[node.met] += 1;
        for (choice, &next) in MOVES.iter().enumerate() {
            let Some(child) = node.then(next, goals) else { continue };
            if child.met == goals.len() {
                return (child.inputs(), None);
            }
            if seen.insert(child.likeness()) {
                let estimate = child.cost + GREED * distance(&child);
                queue.push((child.met, Reverse(estimate), nodes.len(), choice));
            }
        }
        nodes.push(node.clone());
        match queue.pop().and_then(|(_, _, at, choice)| nodes[at].then(MOVES[choice], goals)) {
            Some(best) => node = Rc::new(best),
            None => break,
        }
    }
    let nearest = nodes.iter().min_by_key(|it| (Reverse(it.met), distance(it))).unwrap_or(&node);
    (nearest.inputs(), Some(goals[nearest.met]))
}
