//! Contacts as data.

use destructure_engine::physics::Phase::{self, Begun, Ended, Held};

use crate::rig::*;

/// A body's contacts over some ticks, without repeats.
fn story(rig: &mut Rig, id: BodyId, ticks: u32) -> Vec<(Phase, Side, Option<BodyId>)> {
    let told = |it: Contact| (it.phase(), it.side(), it.other());
    let mut story =
        rig.watch(ticks, |rig| rig.world().contacts_of(id).map(told).collect::<Vec<_>>());
    story.dedup();
    story.concat()
}

#[test]
fn a_landing_begins_holds_through_sleep_and_ends_with_a_jump() {
    for under in [None, Some(wall(80, FLOOR - 16, 60, 16)), Some(stacked_crate(100, 0))] {
        let mut rig = Rig::pit();
        let other = under.map(|def| rig.add(def));
        let id = rig.add(stacked_crate(100, 3).report_contacts());
        assert_eq!(
            story(&mut rig, id, 120),
            [(Begun, Side::Bottom, other), (Held, Side::Bottom, other)]
        );
        assert_eq!(rig.awake(), 0);
        rig.world().impulse(id, Vec2::px(0, -4));
        assert_eq!(story(&mut rig, id, 10), [(Ended, Side::Bottom, other)]);
    }
}

#[test]
fn strength_is_the_closing_speed_and_each_body_has_its_own_side() {
    let mut rig = Rig::space();
    let right = rig.add(crate_at(30, 0).velocity(Vec2::px(-2, 0)));
    let left = rig.add(ball_at(0, 8).velocity(Vec2::px(3, 0)).report_contacts());
    rig.run(5);
    let world = rig.world();
    assert_eq!(world.contacts().count(), 1);
    let [hit, struck] = [left, right].map(|id| world.contacts_of(id).next().unwrap());
    assert_eq!((hit.side(), hit.other(), hit.strength()), (Side::Right, Some(right), px(5)));
    assert_eq!((struck.side(), struck.other(), struck.has_begun()), (Side::Left, Some(left), true));
}

#[test]
fn a_sensor_reports_what_passes_without_slowing_it() {
    for speed in [1, 16] {
        let mut rig = Rig::space();
        let gate = rig.add(wall(41, -20, 2, 60).kind(BodyKind::Sensor));
        let id = rig.add(BodyDef::boxed(Rect::px(0, 0, 4, 4)).velocity(Vec2::px(speed, 0)));
        let mut phases: Vec<_> = story(&mut rig, gate, 60).iter().map(|it| it.0).collect();
        phases.dedup();
        assert_eq!(phases, if speed == 1 { &[Begun, Held, Ended][..] } else { &[Begun, Ended] });
        assert_eq!(rig.velocity(id).0, f64::from(speed));
    }
}

#[test]
fn a_moving_sensor_finds_a_sleeper_and_leaves_it_asleep() {
    let mut rig = Rig::pit();
    let id = rig.add(stacked_crate(100, 0));
    rig.settle(100);
    let shot = rig.add(wall(60, FLOOR - 8, 4, 4).kind(BodyKind::Sensor).velocity(Vec2::px(4, 0)));
    assert_eq!(story(&mut rig, shot, 30)[0], (Begun, Side::Right, Some(id)));
    assert_eq!(rig.awake(), 0);
}

#[test]
fn characters_report_each_other_and_a_removal_ends_the_contact() {
    let mut rig = Rig::space();
    let [hero, enemy] = [0, 10].map(|x| rig.add(crate_at(x, 0).kind(BodyKind::Character)));
    assert_eq!(
        story(&mut rig, hero, 5),
        [(Begun, Side::Right, Some(enemy)), (Held, Side::Right, Some(enemy))]
    );
    assert_eq!(rig.at(hero).left, 0.0);
    rig.world().remove(enemy);
    assert_eq!(story(&mut rig, hero, 5), [(Ended, Side::Right, Some(enemy))]);
}

#[test]
fn a_full_list_keeps_the_oldest_counts_the_rest_and_changes_no_motion() {
    let pile = |adjust: fn(BodyDef) -> BodyDef| {
        let mut rig = Rig::pit();
        destructure_scenes::pile(&mut rig.world(), 128, 1, adjust, Shape::Box);
        rig.run(200);
        rig
    };
    let mut reporting = pile(|def| def.sleepless().report_contacts());
    assert_eq!(reporting.world().contacts().count(), World::MAX_CONTACTS);
    assert!(reporting.world().contacts_missed() >= 128 - World::MAX_CONTACTS);
    assert_eq!(reporting.areas(), pile(BodyDef::sleepless).areas());
}

#[test]
fn reporting_can_be_started_and_stopped() {
    let mut rig = Rig::pit();
    let id = rig.add(stacked_crate(100, 0).sleepless());
    assert_eq!(story(&mut rig, id, 5), []);
    rig.world().set_reporting(id, true);
    assert_eq!(story(&mut rig, id, 5), [(Begun, Side::Bottom, None), (Held, Side::Bottom, None)]);
    rig.world().set_reporting(id, false);
    assert_eq!(story(&mut rig, id, 5), [(Ended, Side::Bottom, None)]);
}

#[test]
fn a_sleepers_contact_ends_with_it_even_if_its_slot_is_taken_at_once() {
    for kind in [BodyKind::Dynamic, BodyKind::Static] {
        let mut rig = Rig::yard();
        let gone = rig.add(stacked_crate(16, 0).report_contacts());
        rig.settle(100);
        rig.world().remove(gone);
        rig.add(stacked_crate(100, 0).kind(kind));
        assert_eq!(story(&mut rig, gone, 3), [(Phase::Ended, Side::Bottom, None)]);
    }
}
