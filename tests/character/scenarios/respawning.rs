//! A character who outlives his body.

use destructure_engine::physics::SpawnError;

use super::*;

#[test]
fn he_has_a_body_again_when_he_is_respawned_in_a_new_level() {
    for mut scene in scenes("...... ...... p..... ######") {
        scene.act(Action::ClearWorld);
        scene.enter(Vec2::px(24, 48));
        assert_eq!(scene.ask(|hero, world| world.body(hero.body()).map(|it| it.tag())), Some(HERO));
        scene.act(Action::Crate(Rect::px(16, 0, 16, 16)));
        let me = scene.hold(NOTHING, 40).end().rect;
        assert_eq!(scene.props()[0].max.y, me.min.y, "it lands on him");
    }
}

#[test]
fn he_keeps_his_layers_and_mass_or_is_told_that_there_is_no_room() {
    let (mut bodies, tuning) = (Bodies::<1>::new(), &Tuning::CLASSIC);
    let world = &mut bodies.world();
    let own = |def: BodyDef| def.layers(Layers::layer(3)).mask(Layers::layer(4)).mass(px(5));
    let mut hero = Character::spawn_with(world, tuning, Vec2::ZERO, own).unwrap();
    world.clear();
    let other = world.spawn(BodyDef::boxed(Rect::px(64, 0, 8, 8))).unwrap();
    assert_eq!(hero.try_respawn(world, tuning, Vec2::ZERO), Err(SpawnError::Full));
    hero.respawn(world, tuning, Vec2::ZERO);
    assert_eq!(hero.mode(), Mode::Dead);

    world.remove(other);
    hero.respawn(world, tuning, Vec2::ZERO);
    let body = world.body(hero.body()).unwrap();
    assert_eq!(
        (body.layers(), body.mask(), body.mass()),
        (Layers::layer(3), Layers::layer(4), px(5))
    );
}
