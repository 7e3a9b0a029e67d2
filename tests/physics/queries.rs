//! Points, rectangles and rays.

use crate::rig::*;

#[test]
fn a_point_finds_shapes_and_not_their_corners() {
    let mut rig = Rig::space();
    let (boxed, ball) = (rig.add(crate_at(0, 0)), rig.add(ball_at(28, 8)));
    let world = rig.world();
    let at = |x, y| world.bodies_at(Vec2::px(x, y)).map(|body| body.id()).collect::<Vec<_>>();
    assert_eq!(
        [at(0, 0), at(16, 0), at(21, 1), at(21, 8)],
        [vec![boxed], vec![], vec![], vec![ball]]
    );
}

#[test]
fn a_ray_stops_at_the_first_thing_and_gives_its_normal() {
    let mut rig = Rig::sketch("........# ..==....# ......../ #########");
    let (boxed, ball) =
        (rig.add(crate_at(64, 32)), rig.add(ball_at(104, 20).layers(Layers::layer(1))));
    rig.add(crate_at(0, 0).kind(BodyKind::Sensor));
    let world = rig.world();
    let hits = |(x, y), (to_x, to_y), layers, body, expected: [f64; 4]| {
        let hit = world.cast_ray(Vec2::px(x, y), Vec2::px(to_x, to_y), layers).expect("a hit");
        assert_eq!(hit.body(), body);
        let found = [hit.point().x, hit.point().y, hit.normal().x, hit.normal().y];
        found
            .into_iter()
            .zip(expected)
            .for_each(|(found, it)| assert_near(found.to_num(), it, 0.02));
    };
    let (all, diagonal) = (Layers::ALL, -std::f64::consts::FRAC_1_SQRT_2);
    hits((8, -20), (8, 100), all, None, [8.0, 48.0, 0.0, -1.0]);
    hits((0, 40), (200, 40), all, Some(boxed), [64.0, 40.0, -1.0, 0.0]);
    hits((70, 40), (200, 40), all, None, [136.0, 40.0, diagonal, diagonal]);
    hits((30, 6), (50, 26), all, None, [40.0, 16.0, 0.0, -1.0]);
    hits((70, 24), (200, 24), all, Some(ball), [97.07, 24.0, -0.866, 0.5]);
    hits((70, 24), (200, 24), Layers::DEFAULT, None, [128.0, 24.0, -1.0, 0.0]);
    hits((20, 8), (-500, 8), all, None, [0.0, 8.0, 1.0, 0.0]);
    assert_eq!(
        world.cast_ray(Vec2::px(40, 40), Vec2::px(40, -90), all),
        None,
        "one-way from below"
    );
    assert_eq!(world.cast_ray(Vec2::px(0, 40), Vec2::px(63, 40), all), None, "it falls short");
    assert_eq!(world.cast_ray(Vec2::px(9, 9), Vec2::px(9, 9), all), None);
}
