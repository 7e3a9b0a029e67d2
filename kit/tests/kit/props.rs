//! How crates, balls and lifts are drawn.

use std::io::Cursor;

use destructure_desktop::Session;
use destructure_kit::prelude::*;
use image::{ImageFormat, Rgb, RgbImage};

use crate::project::{example, pack_with};

#[derive(Default, State, Plugin)]
struct Lawn(Props);

impl Rules for Lawn {
    type Bodies = Bodies<64>;
    const NAME: &str = "Lawn";
    const START: LevelId = LevelId::named("meadow");
}

#[test]
fn a_ball_that_has_rolled_half_a_turn_is_upside_down() {
    let red_over_blue = |_, y| Rgb(if y < 8 { [255, 0, 0] } else { [0, 0, 255] });
    let mut art = Cursor::new(Vec::new());
    RgbImage::from_fn(16, 16, red_over_blue).write_to(&mut art, ImageFormat::Png).unwrap();
    let ball = r#"<object type="ball" x="56" y="144" width="16" height="16"/></objectgroup>"#;
    let level =
        String::from_utf8(example("meadow.tmx")).unwrap().replacen("</objectgroup>", ball, 1);
    let files = [("sprites/ball.png", &art.get_ref()[..]), ("meadow.tmx", level.as_bytes())];
    let mut session = Session::<Stage<Lawn>>::new(pack_with(&files));
    (0..120).for_each(|_| session.tick(Buttons::NONE));

    for _ in 0..200 {
        let corner = session.simulation().camera().view().min;
        let (_, mut world) = session.simulation_mut().parts();
        let ball = world.bodies().find(|body| body.shape() == Shape::Circle).unwrap();
        if (ratio(1, 2)..ratio(9, 16)).contains(&ball.angle()) {
            let Vec2 { x, y } = ball.centre() - corner;
            let pixel = |dy: i32| 240 * (y.to_num::<i32>() + dy) as usize + x.to_num::<usize>();
            let pixels = session.picture().pixels();
            return assert_eq!([-4, 4].map(|dy| pixels[pixel(dy)]), [0x0000FF, 0xFF0000]);
        }
        world.set_velocity(ball.id(), Vec2::px(1, 0));
        session.tick(Buttons::NONE);
    }
    panic!("it never rolled so far");
}
