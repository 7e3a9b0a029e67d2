//! Pages of text in a layer. Each must look as the same text does in sprites.

#[path = "../../probes/src/bin/book/game.rs"]
mod book;

use anyhow::Result;
use destructure_engine::assets::AffineId;
use destructure_engine::prelude::*;
use destructure_engine::video::AffineLayer;
use destructure_pack::Start;
use destructure_rom_tests::{Built, scenery};

use crate::harness::*;
use crate::ui::{FONT, assets, draw, with_assets};

const SCREEN: Rect = Rect::px(0, 0, 240, 160);
const SMALL: Rect = Rect::px(13, 21, 101, 45);
const RICH: &str =
    "[centre]ab[highlight]c é€ [icon dot] 012\n[#ff0000]abc [[ €€€€€€€€€€€€€€€€€€€€ ab[/]c";

/// Each different picture that a drawing gives, until it has long settled.
fn film(
    harness: &mut Harness,
    drawing: impl Fn(&mut Ui<'_, '_>) + Clone + 'static,
) -> Vec<Screenshot> {
    let frame = |_| {
        let drawing = drawing.clone();
        harness.draw(move |canvas| drawing(&mut canvas.ui(FONT)))
    };
    let mut frames: Vec<_> = (0..12).map(frame).collect();
    frames.dedup();
    frames
}

fn settled(drawing: impl Fn(&mut Ui<'_, '_>) + Clone + 'static) -> Screenshot {
    film(&mut Harness::new(assets()), drawing).pop().unwrap()
}

fn long(word: &str) -> String {
    word.repeat(1000 / word.len())
}

#[test]
fn a_page_looks_as_a_paragraph_does() {
    for rect in
        [SMALL, Rect::px(-37, -3, 101, 45), Rect::px(190, 140, 101, 45), Rect::px(300, 9, 50, 50)]
    {
        let page = settled(move |ui| ui.rich().page(rect, RICH));
        assert_eq!(page, draw(move |ui| ui.rich().paragraph(rect, RICH)), "{rect:?}");
    }
    let page = settled(|ui| ui.right_aligned().coloured(Colour::rgb(0, 0, 255)).page(SMALL, RICH));
    let sprites =
        draw(|ui| ui.right_aligned().coloured(Colour::rgb(0, 0, 255)).paragraph(SMALL, RICH));
    assert_eq!(page, sprites);
    assert!(page.count(BLUE) > 200);
}

#[test]
fn its_panel_looks_as_one_of_sprites_does() {
    for (art, margin) in [("nothing", 4), ("frame", 4), ("thick", 12)] {
        let theme = Theme::DEFAULT.panel_art(SpriteId::named(art));
        let inside = Rect::px(16 + margin, 21 + margin, 95 - 2 * margin, 45 - 2 * margin);
        let sprites = draw(move |ui| {
            ui.themed(theme).panel(SMALL);
            ui.rich().paragraph(inside, RICH);
        });
        assert_eq!(
            settled(move |ui| ui.themed(theme).rich().panel_page(SMALL, RICH)),
            sprites,
            "{art}"
        );
    }
}

#[test]
fn a_full_page_takes_no_sprites_and_comes_whole_in_place_of_the_last() {
    let mut harness = Harness::new(assets());
    let first = film(&mut harness, |ui| ui.panel_page(SCREEN, long("abc €")));
    assert_eq!(
        first.iter().map(Screenshot::bounds).collect::<Vec<_>>(),
        [None, Some([0, 0, 240, 160])]
    );
    assert_eq!((harness.entries().len(), harness.uploaded_bytes()), (0, 0));

    let other = |ui: &mut Ui<'_, '_>| ui.page(Rect::px(3, 3, 230, 150), long("012 é"));
    assert_eq!(film(&mut harness, other), [first[1].clone(), settled(other)]);
    assert_eq!(harness.draw(|_| ()).bounds(), None);
    assert_eq!(harness.renderer.cache().bytes_used(), 0);
}

#[test]
fn a_page_notices_any_change_of_its_text() {
    let mut harness = Harness::new(assets());
    for text in ["abc ab", "abc a", "abc aé", "abc a€", "", "cbc"] {
        let page = film(&mut harness, move |ui| ui.page(SMALL, format_args!("{}{text}", 1))).pop();
        assert_eq!(page, Some(draw(move |ui| ui.paragraph(SMALL, &format!("1{text}")))), "{text}");
    }
    // What is past 2,048 bytes is left out, even in the middle of a character.
    let spaces = " ".repeat(2044);
    let page =
        film(&mut harness, move |ui| ui.page(SMALL, format_args!("a{spaces}bb€{}", 1))).pop();
    assert_eq!(page, Some(draw(|ui| ui.paragraph(SMALL, "a\nbb"))));
}

#[test]
fn a_page_that_changes_on_every_tick_still_shows() {
    let mut harness = Harness::new(assets());
    let counting = |canvas: &mut Canvas<'_>| {
        let count = "1".repeat(canvas.ticks() as usize);
        canvas.ui(FONT).page(SCREEN, format_args!("{count}\n{}", long("abc ")));
    };
    let mut inked: Vec<_> = (0..20).map(|_| harness.draw(counting).count(WHITE)).collect();
    inked.dedup();
    assert!(inked.len() > 3 && inked.is_sorted(), "{inked:?}");
}

#[test]
fn a_new_renderer_paints_it_all_on_its_first_frame() {
    let page = |ui: &mut Ui<'_, '_>| ui.rich().panel_page(SCREEN, long("abc [highlight]€[/]"));
    let mut harness = Harness::new(assets());
    let before = film(&mut harness, page).pop().unwrap();
    *harness.renderer = Default::default();
    assert_eq!(film(&mut harness, page), [before]);
}

#[test]
fn its_upload_waits_while_sprites_fill_the_vblank() {
    let first_frame = |flood_at: u32| {
        let mut harness = Harness::new(assets());
        let drawing = move |canvas: &mut Canvas<'_>| {
            canvas.ui(FONT).page(SCREEN, "a");
            for index in 0..90 * i32::from(canvas.ticks() == flood_at) {
                let (x, y) = (index % 8 * 30, 20 + index / 8 * 10);
                canvas.outline(
                    Rect::px(x, y, 17 + index % 16, 9 + index / 16),
                    Colour::rgb(255, 0, 0),
                );
            }
        };
        (1..9).find(|_| harness.draw(drawing).count(WHITE) > 0).unwrap()
    };
    let usual = first_frame(0);
    assert_eq!(first_frame(usual), usual + 1);
}

#[test]
fn a_dialogue_types_on_a_page_as_it_does_in_sprites() {
    const TEXT: &str = "ab[highlight]c [pause 3]é€ [icon dot] 012 abc abc abc\n\nab\x0Cc[/]ab";
    let (assets, mut dialogue) = (assets(), Dialogue::new(FONT, SMALL).rich());
    let mut harness = Harness::new(assets);
    for tick in 0..50 {
        let pressed = [40, 42, 44].contains(&tick);
        let pad = Pad::default().then(if pressed { Button::A.into() } else { Buttons::NONE });
        dialogue.tick(pad, &assets, TEXT);
        let mut page = harness.draw(move |canvas| canvas.ui(FONT).dialogue_page(&dialogue, TEXT));
        if (1..40).contains(&tick) {
            assert!(harness.uploaded_bytes() < 600, "a letter uploads only its own columns");
        } else {
            page = harness.draw(move |canvas| canvas.ui(FONT).dialogue_page(&dialogue, TEXT));
        }
        assert_eq!(page, draw(move |ui| ui.dialogue(&dialogue, TEXT)), "tick {tick}");
    }
    assert!(dialogue.is_closed());
}

#[test]
fn colours_that_the_bank_has_no_room_for_show_as_the_usual_one() {
    let text: String = (1..=20).map(|it| format!("[#{:02x}0000]a", 8 * it)).collect();
    let page = settled(move |ui| ui.rich().page(SMALL, &text));
    let letter = settled(|ui| ui.page(SMALL, "a")).count(WHITE);
    assert_eq!([page.count(14 << 19), page.count(WHITE)], [letter, 6 * letter]);
}

#[test]
fn with_no_layer_to_be_had_it_is_drawn_with_sprites() {
    let text = || format!("[#ff0000]{}", long("abc [icon dot]€ "));
    let in_sprites = move |ui: &mut Ui<'_, '_>| {
        ui.panel(SMALL);
        ui.rich().paragraph(Rect::px(20, 25, 87, 37), &text());
    };
    let as_page = move |ui: &mut Ui<'_, '_>| ui.rich().panel_page(SMALL, text());
    let second = settled(move |ui| {
        ui.page(Rect::px(200, 0, 8, 8), "");
        as_page(ui);
    });
    assert_eq!(second, draw(in_sprites));
    let clip = Rect::px(30, 30, 40, 20);
    assert_eq!(
        draw(move |ui| as_page(&mut ui.clipped(clip))),
        draw(move |ui| in_sprites(&mut ui.clipped(clip)))
    );

    // Four layers, and then too many tiles.
    let mut murals = scenery::mural([512, 256], 15);
    murals.art.push(scenery::still(scenery::specks(8, [512, 256], 0, 15)));
    murals.layers.insert(0, scenery::layer(2, vec![scenery::placed(1, 0, 0)]));
    for picture in [scenery::layered([256, 256]), murals] {
        let pack = with_assets(scenery::pack(&[("full", &picture)], &[]));
        let in_level = || Harness::new(pack).after(|cx| _ = cx.load_level(LevelId::named("full")));
        assert_eq!(film(&mut in_level(), as_page), film(&mut in_level(), in_sprites));
    }
}

#[test]
fn it_lies_over_a_level_keeps_its_colours_in_greyscale_and_gives_way_to_an_affine_layer()
-> Result<()> {
    let starter = destructure_rom_tests::pack("games/starter", &Start::PowerOn)?;
    let track = |cx: &mut Context<'_>| {
        cx.screen.set_affine_layer(AffineLayer::new(AffineId::named("track")))
    };
    let grey = |cx: &mut Context<'_>| cx.screen.set_greyscale(Fix::ONE);
    let level = |cx: &mut Context<'_>| {
        cx.load_level(LevelId::named("meadow"));
        cx.camera.cut_to(Vec2::px(333, 141));
    };
    for (action, takes_sprites) in
        [(track as fn(&mut Context<'_>), true), (grey, false), (level, false)]
    {
        let mut harness = Harness::new(starter).after(action);
        let bare = harness.draw(|_| ());
        let sprites =
            film(&mut harness, |ui| ui.rich().paragraph(SMALL, "[#ff0000]Once upon a time")).pop();
        assert_eq!(
            film(&mut harness, |ui| ui.rich().page(SMALL, "[#ff0000]Once upon a time")).pop(),
            sprites
        );
        assert_eq!(harness.entries().is_empty(), !takes_sprites);
        assert_eq!(harness.draw(|_| ()), bare);
    }
    Ok(())
}

#[test]
fn pages_over_a_level_look_the_same_on_the_console_and_drop_no_frame() -> Result<()> {
    let built = Built::<book::Book>::of_probe("book", "games/foundry")?;
    let (_, pacing) = built.verify(&std::iter::repeat_n(Buttons::NONE, 400).collect())?;
    assert_eq!((pacing.dropped(), pacing.torn()), (vec![], vec![]));
    Ok(())
}
