//! A camera for each player, while there are several.
//!
//! The shared one goes on following the leader, but never cuts during play, as that would hide every
//! player's picture.

use destructure_engine::prelude::*;
use destructure_engine::video::Camera;

use crate::hero::Hero;

/// A camera cuts to what is further than this from its view, and glides to the rest.
const GLIDE: Vec2 = Vec2::px(200, 160);

/// A player's own, which begins where the shared one is.
#[inline]
fn own<'a>(cx: &'a mut Context<'_>, player: Player) -> &'a mut Camera {
    if cx.cameras.get(player).is_none() {
        cx.cameras.of(player).clone_from(cx.camera);
    }
    cx.cameras.of(player)
}

/// Has a player watch a hero: their own, or a partner.
#[inline]
pub(super) fn follow(cx: &mut Context<'_>, player: Player, hero: &Hero) {
    let (camera, centre) = (own(cx, player), hero.centre());
    // One who has been thrown out of the top of a level is as near as he can be.
    if !camera.view().grown(GLIDE).contains(centre) && camera.bounds().contains(centre) {
        camera.cut_to(centre);
    }
    camera.follow(centre);
    camera.face(hero.character.facing());
}

/// Has every camera slide to a room. Those that cannot see the leader start from where his is.
pub(super) fn slide(cx: &mut Context<'_>, leader: &Hero, partners: &[Hero], room: Rect) {
    let start = own(cx, leader.player()).clone();
    for hero in core::iter::once(leader).chain(partners) {
        let camera = own(cx, hero.player());
        if !camera.view().grown(Vec2::px(32, 32)).contains(leader.centre()) {
            camera.clone_from(&start);
        }
        camera.follow(leader.centre());
        camera.set_bounds(room);
    }
}

pub(super) fn are_scrolling(cx: &Context<'_>) -> bool {
    cx.players().into_iter().filter_map(|it| cx.cameras.get(it)).any(Camera::is_scrolling)
}

/// Has everybody look through the shared camera, which takes over from this player's.
pub(super) fn share(cx: &mut Context<'_>, player: Player) {
    if let Some(own) = cx.cameras.get(player) {
        cx.camera.clone_from(own);
    }
    release(cx);
}

pub(super) fn release(cx: &mut Context<'_>) {
    Player::ALL.into_iter().for_each(|player| cx.cameras.release(player));
}
