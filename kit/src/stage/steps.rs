//! The steps of a tick that each hero takes: he moves, he touches, and the plug-ins are told.

use destructure_engine::assets::CommandId;
use destructure_engine::prelude::*;

use super::memory;
use crate::class;
use crate::cue::Cue;
use crate::hero::Hero;
use crate::message::Message;
use crate::play::{Play, Request};
use crate::rules::Rules;

const END: CommandId = CommandId::named("end");

#[inline(always)]
pub(super) fn move_hero(cx: &mut Play<'_, '_>) {
    let Hero { character, tuning, intent, events, animator, .. } = &mut *cx.hero;
    *events = character.tick(cx.world, tuning, *intent);
    animator.tick(cx.assets, character);
    if !events.is_empty() {
        answer_events(cx);
    }
}

#[inline(never)]
pub(super) fn answer_events(cx: &mut Play<'_, '_>) {
    let rect = cx.hero.character.rect();
    for event in cx.hero.events.iter() {
        match event {
            Event::Jumped => cx.cue(Cue::Jump, rect.feet()),
            Event::Landed if cx.hero.carrier().is_none() => cx.cue(Cue::Land, rect.feet()),
            Event::Slid | Event::Dashed => cx.cue(Cue::Slide, rect.feet()),
            Event::Splashed => cx.cue(Cue::Splash, rect.centre()),
            Event::HurtByHazard if cx.hero.is_alive() => cx.take_health(1),
            Event::Died => cx.kill_hero(),
            _ => {}
        }
    }
}

#[inline(always)]
pub(super) fn touch(cx: &mut Play<'_, '_>) {
    let rect = cx.hero.character.rect();
    for body in cx.world.bodies_in(rect.grown(Vec2::px(1, 1))) {
        // He may be against many props, and they are not entities.
        let is_open = || matches!(body.kind(), BodyKind::Sensor | BodyKind::Character);
        if body.tag() >= class::HASHED && (!is_open() || body.rect().overlaps(rect)) {
            cx.shared.requests.push(Request::Send(Message::Touched(body.id()))).ok();
        }
    }
}

#[inline(always)]
pub(super) fn deliver(plugins: &mut impl Rules, cx: &mut Play<'_, '_>) {
    if !cx.shared.requests.is_empty() || cx.shared.removals != Some(cx.world.removals()) {
        deliver_all(plugins, cx);
    }
}

/// An answer to one may be another. They share the list, and there are only so many bodies to remove, so
/// they come to an end.
#[inline(never)]
fn deliver_all<R: Rules>(plugins: &mut R, cx: &mut Play<'_, '_>) {
    let mut next = 0;
    loop {
        let removals = Some(cx.world.removals());
        let request = match cx.shared.requests.get(next) {
            Some(&request) => {
                next += 1;
                request
            }
            None if core::mem::replace(&mut cx.shared.removals, removals) != removals => {
                Request::Send(Message::Removed)
            }
            None => return cx.shared.requests.clear(),
        };
        match request {
            Request::Send(message) => {
                match message {
                    Message::Hit(body, hit) if body == cx.hero.character.body() => {
                        cx.hurt_hero(hit.damage);
                    }
                    Message::Hit(body, hit) if R::PLAYERS > 1 => cx.each_partner(|cx| {
                        if body == cx.hero.character.body() {
                            cx.hurt_hero(hit.damage);
                        }
                    }),
                    Message::Command(command) if command.id() == END => cx.win(),
                    _ => {}
                }
                plugins.receive(cx, &message);
                plugins.on_message(cx, &message);
            }
            Request::Summon { class, feet, velocity } => {
                let object = Object::new(class, Rect::new(feet, Vec2::ZERO));
                let body = memory::spawn(plugins, cx, &object);
                body.inspect(|&body| cx.world.set_velocity(body, velocity));
            }
        }
    }
}
