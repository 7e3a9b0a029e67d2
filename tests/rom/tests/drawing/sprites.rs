//! Sprites and rectangles, pixel for pixel.

use destructure_engine::platform::open_trusted_pack;
use destructure_engine::prelude::*;
use destructure_engine::video::SCREEN;
use destructure_format::leak;
use destructure_pack::{Animation, Sheet};

use crate::harness::*;

#[test]
fn a_frame_of_any_size_shows_pixel_for_pixel_however_it_is_flipped_and_wherever_it_is() {
    let mut rng = Rng::new(1);
    for seed in 0..40 {
        let longest = [12, 40, 80, 300][seed as usize % 4];
        let (width, height) = (rng.int(1..longest), rng.int(1..longest.min(150)));
        let origin = [rng.int(-9..width + 9), rng.int(-9..height + 9)];
        let art = Sheet { origin, ..sheet("art", [image(width, height, noise(seed))]) };
        let mut harness = Harness::of(&[art]);
        // Each is drawn twice, as a cached sprite takes another path.
        for (mirrored, inverted) in [0, 0, 1, 1, 2, 2, 3, 3].map(|it| (it & 1 != 0, it & 2 != 0)) {
            let (x, y) = (rng.int(-40..280), rng.int(-40..200));
            let sprite = named("art").at(Vec2::px(x, y));
            let sprite = if mirrored { sprite.facing(Facing::Left) } else { sprite };
            let shown = harness.sprite(if inverted { sprite.upside_down() } else { sprite });
            let expected = Screenshot::of(|screen_x, screen_y| {
                let x = origin[0] + if mirrored { x - 1 - screen_x } else { screen_x - x };
                let y = origin[1] + if inverted { y - 1 - screen_y } else { screen_y - y };
                if (0..width).contains(&x) && (0..height).contains(&y) {
                    noise(seed)(x, y)
                } else {
                    0
                }
            });
            assert_eq!(shown, expected, "{width}x{height} at {x}, {y}");
        }
    }
}

#[test]
fn what_is_off_the_screen_takes_no_entry_and_no_upload() {
    let mut harness = Harness::of(&[plain("box", 16, RED)]);
    harness.run(|canvas| {
        for (x, y) in [(-16, 0), (240, 0), (0, -16), (0, 160), (512, 256), (-500_000, 500_000)] {
            canvas.draw(named("box").at(Vec2::px(x, y)));
            canvas.draw(named("box").filling(Rect::px(x, y, 15, 15)));
        }
    });
    assert_eq!((harness.entries().len(), harness.uploaded_bytes()), (0, 0));
    assert_eq!(
        harness.sprite(named("box").at(Vec2::px(-15, 159))).bounds(),
        Some([0, 159, 1, 160])
    );
}

fn lights() -> Sheet {
    let steps = vec![(0, 2), (1, 1), (3, 1), (2, 3)];
    let animation =
        |name: &str, looping| Animation { name: name.into(), steps: steps.clone(), looping };
    let frames = [RED, GREEN, BLUE, 0].map(|colour| image(8, 8, |_, _| colour));
    Sheet {
        animations: vec![animation("round", true), animation("once", false)],
        ..sheet("lights", frames)
    }
}

#[test]
fn an_animation_loops_or_holds_its_last_frame() {
    let mut harness = Harness::of(&[lights()]);
    let mut seen =
        |name, ticks: [u32; 6]| ticks.map(|it| harness.sprite(named(name).ticks(it)).at(0, 0));
    assert_eq!(seen("lights/round", [1, 2, 3, 6, 7, 7_000_002]), [RED, GREEN, 0, BLUE, RED, GREEN]);
    assert_eq!(seen("lights/once", [1, 2, 3, 6, 7, 7_000_002]), [RED, GREEN, 0, BLUE, BLUE, BLUE]);
    assert_eq!(seen("lights", [0, 1, 2, 3, 4, 7]), [RED, RED, GREEN, 0, BLUE, RED]);
}

#[test]
fn an_animator_restarts_only_for_another_animation() {
    let (assets, once) = (pack(records(&[lights()], &[])), SpriteId::named("lights/once"));
    let mut animator = Animator::new(SpriteId::named("lights/round"));
    animator.advance();
    let finished = [(); 8].map(|()| {
        animator.play(once);
        animator.advance();
        animator.has_finished(&assets)
    });
    assert_eq!(finished, [false, false, false, false, false, false, true, true]);
}

#[test]
fn depth_orders_sprites_and_then_the_later_covers_the_earlier() {
    let mut harness = Harness::of(&[plain("r", 8, RED), plain("g", 8, GREEN), plain("b", 8, BLUE)]);
    let shot = harness.draw(|canvas| {
        canvas.draw(named("b").depth(Depth::Front));
        canvas.draw(named("r").at(Vec2::px(2, 0)));
        canvas.draw(named("g").at(Vec2::px(4, 0)));
        canvas.draw(named("r").at(Vec2::px(6, 0)).depth(Depth::Back));
    });
    assert_eq!([7, 8, 11, 12].map(|x| shot.at(x, 0)), [BLUE, GREEN, GREEN, RED]);
    assert_eq!(
        harness.entries().iter().map(|it| it.attr2.priority()).collect::<Vec<_>>(),
        [0, 1, 1, 2]
    );
}

#[test]
fn a_flash_a_tint_or_a_blend_changes_only_that_sprite() {
    let mut harness = Harness::of(&[plain("box", 8, 0xF8_8000)]);
    for (flash, shown) in [(Colour::WHITE, WHITE), (Colour::rgb(0, 0, 255), BLUE)] {
        let shot = harness.draw(move |canvas| {
            let at = |x| named("box").at(Vec2::px(x, 0));
            let sprites = [
                at(0).flash(flash),
                at(8),
                at(16).tinted(Colour::rgb(128, 255, 0)),
                at(24).translucent(),
            ];
            sprites.into_iter().for_each(|sprite| canvas.draw(sprite));
        });
        assert_eq!([0, 8, 16, 24].map(|x| shot.at(x, 0)), [shown, 0xF8_8000, 0x80_8000, 0x78_4000]);
    }
}

#[test]
fn rectangles_are_exact_at_every_size() {
    let (mut harness, mut rng) = (Harness::of(&[]), Rng::new(2));
    for case in 0..200 {
        let longest = [5, 40, 70, 400][case % 4];
        let [x, y, width, height] =
            [-30..240, -30..160, 0..longest, 0..longest].map(|it| rng.int(it));
        let inside = |by: i32, px: i32, py: i32| {
            (x + by..x + width - by).contains(&px) && (y + by..y + height - by).contains(&py)
        };
        let (rect, red) = (Rect::px(x, y, width, height), Colour::rgb(255, 0, 0));
        let filled = Screenshot::of(|x, y| RED * u32::from(inside(0, x, y)));
        assert_eq!(harness.draw(move |canvas| canvas.fill(rect, red)), filled, "{rect:?}");
        let outlined = Screenshot::of(|x, y| RED * u32::from(inside(0, x, y) && !inside(1, x, y)));
        assert_eq!(harness.draw(move |canvas| canvas.outline(rect, red)), outlined, "{rect:?}");
    }
}

#[test]
fn an_unknown_id_draws_nothing_and_a_new_pack_takes_effect_at_once() {
    let mut harness = Harness::of(&[plain("old", 8, RED), plain("kept", 8, RED)]);
    let both = |canvas: &mut Canvas<'_>| {
        ["old", "kept"]
            .into_iter()
            .zip([0, 8])
            .for_each(|(it, x)| canvas.draw(named(it).at(Vec2::px(x, 0))));
        (0..300).for_each(|it| canvas.draw(named(&format!("missing {it}"))));
    };
    assert_eq!(harness.draw(both).count(RED), 128);
    harness.simulation.set_pack(pack(records(&[plain("kept", 8, GREEN)], &[])));
    let shot = harness.draw(both);
    assert_eq!((shot.bounds(), shot.count(GREEN)), (Some([8, 0, 16, 8]), 64));
}

#[test]
fn damaged_records_never_panic_or_upload_outside_the_sprites_memory() {
    let font = FontId::named("text");
    let mut pack = destructure_format::PackWriter::default();
    pack.add::<FontId>("text", FOUNDRY.record(font).unwrap()[..1200].to_vec()).unwrap();
    let sheets = [lights(), sheet("wide", [image(70, 9, |_, _| RED)])];
    for record in records(&sheets, &[("puff", "count = 3\nlife = 4\nsprite = \"lights\"")]) {
        pack.add_by_key(record.key(), record.name(), record.bytes().to_vec()).unwrap();
    }
    let mut whole = pack.finish();
    // The font was cut short to keep the pack small: say so in its count of words.
    let at = whole.windows(12).position(|it| *it == FOUNDRY.record(font).unwrap()[..12]).unwrap();
    whole[at + 8..at + 12].copy_from_slice(&100_u32.to_le_bytes());

    let (mut harness, mut rng) = (Harness::of(&[]), Rng::new(3));
    for _ in 0..4000 {
        let mut bytes = whole.clone();
        for _ in 0..rng.int(1..6) {
            bytes[rng.int(16..whole.len() as i32) as usize] =
                [0, 1, 255, rng.bits() as u8][rng.int(0..4) as usize];
        }
        harness.simulation.set_pack(open_trusted_pack(leak(&bytes)).unwrap());
        harness.emit("puff", SCREEN.half(), Facing::Left);
        let ticks = rng.bits();
        harness.run(move |canvas| {
            for sprite in ["lights", "lights/once", "wide"].map(|it| named(it).ticks(ticks)) {
                canvas.draw(sprite.at(SCREEN.half()).flash(Colour::WHITE));
                canvas.draw(sprite.filling(Rect::px(9, 9, 7, 9)).facing(Facing::Left));
                canvas.draw(sprite.sized(Vec2::px(90, 3)));
                canvas.ui(font).clipped(Rect::px(1, 1, 5, 5)).sprite(sprite);
            }
            canvas.ui(font).paragraph(Rect::px(0, 0, 30, 40), "!\"#$ %&'( €");
        });
        for upload in &harness.renderer.frame().uploads {
            assert!(
                upload.target >= 0x8000
                    && u32::from(upload.target) + u32::from(upload.length) <= 0xC000
            );
        }
    }
    assert_eq!(harness.renderer.leaked_tiles(), 0);
}
