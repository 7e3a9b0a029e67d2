//! What enemies and games ask.

use super::scene::*;

fn beat(path: &Path) -> (Fix, Fix) {
    let left = path.iter().map(|it| it.rect.min.x).min().unwrap();
    (left.round(), path.iter().map(|it| it.rect.max.x).max().unwrap().round())
}

#[test]
fn a_patrol_turns_at_walls_and_ledges_and_takes_slopes() {
    for mut scene in tuned(Tuning::WALKER, r"......... #p./\12.. ########. #########") {
        scene.act(Action::Tiles(Rect::px(112, 32, 16, 16), Tile::EMPTY));
        let (left, right) = beat(scene.repeat(Action::Patrol, 400).always(|it| it.grounded));
        assert!(left == 16 && (111..=112).contains(&right.to_num::<i32>()), "{left} to {right}");
    }
}

#[test]
fn a_patrol_turns_at_a_crate_and_at_the_end_of_a_lift() {
    for mut scene in tuned(Tuning::WALKER, "........ ........ ........ ........") {
        scene.lift(Rect::px(16, 32, 80, 8), (0, 0), px(0));
        scene.act(Action::Crate(Rect::px(64, 16, 16, 16)));
        scene.enter(Vec2::px(40, 32));
        let (left, right) = beat(scene.repeat(Action::Patrol, 200).always(|it| it.grounded));
        assert!((16..=17).contains(&left.to_num::<i32>()) && right == 64, "{left} to {right}");
    }
}

#[test]
fn he_knows_a_wall_or_a_ledge_is_ahead() {
    for mut scene in scenes("....# ..p.# .####") {
        let ahead =
            |it: &mut Scene| it.ask(|me, world| (me.wall_ahead(world), me.ledge_ahead(world)));
        assert_eq!(ahead(&mut scene), (false, false));
        scene.hold(Right, 20);
        assert_eq!(ahead(&mut scene), (true, false));
        scene.until(Left, |it| it.rect.min.x < 16);
        assert_eq!(ahead(&mut scene), (false, true));
    }
}

#[test]
fn characters_pass_through_each_other_and_know_that_they_touch() {
    const ENEMY: u16 = 7;
    let mut bodies = Bodies::<4>::new();
    let world = &mut bodies.world();
    world.load(&destructure_format::sketch("...... ...... ######").open());
    let mut hero = Character::spawn(world, &Tuning::CLASSIC, Vec2::px(20, 32), 0).unwrap();
    let enemy = Character::spawn(world, &Tuning::WALKER, Vec2::px(50, 32), ENEMY).unwrap();
    let mut touches = 0;
    for _ in 0..40 {
        hero.tick(world, &Tuning::CLASSIC, Intent::walk(Facing::Right));
        world.advance();
        let tags: Vec<_> = hero.touching(world).map(|body| body.tag()).collect();
        assert_eq!(tags == [ENEMY], hero.touches(&enemy));
        touches += tags.len();
    }
    assert_eq!((touches, hero.rect().feet().x), (21, px(20) + 40 * WALK));
}

#[test]
fn a_mask_lets_him_through_crates() {
    let crates = Layers::layer(1);
    let mut bodies = Bodies::<4>::new();
    let world = &mut bodies.world();
    world.load(&destructure_format::sketch("...... ...... ######").open());
    let id = world.spawn(BodyDef::boxed(Rect::px(32, 16, 16, 16)).layers(crates)).unwrap();
    let tuning = &Tuning::CLASSIC;
    let mut ghost =
        Character::spawn_with(world, tuning, Vec2::px(20, 32), |it| it.mask(!crates)).unwrap();
    for _ in 0..40 {
        ghost.tick(world, tuning, Intent::walk(Facing::Right));
        world.advance();
    }
    assert_eq!(ghost.rect().feet().x, px(20) + 40 * WALK);
    assert_eq!(world.body(id).unwrap().rect().min.x, 32);
}

#[test]
fn he_falls_when_the_block_under_him_is_broken() {
    let level = destructure_format::sketch("... .p. %%% ... ###");
    let mut scene = Scene::new(&TestLevel::new(&level, false), &Tuning::CLASSIC, px(0));
    scene.hold(NOTHING, 5);
    let mut break_at = |x, y| scene.ask(|_, world| world.break_block(Vec2::px(x, y), 16));
    assert_eq!((break_at(29, 33), break_at(29, 65)), (Some(Rect::px(16, 32, 16, 16)), None));
    assert_eq!(scene.hold(NOTHING, 30).end().feet(), 64);
}
