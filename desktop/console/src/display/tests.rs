//! Tests of the hardware's limits. The ROM tests compare whole pictures with mGBA's.

use alloc::vec;

use destructure_engine::platform::frame::*;

use super::Display;

/// A row of red 64×64 sprites at the left edge, and after them a green one at x = 100.
fn green_after(red_sprites: usize, style: ObjDisplayStyle) -> u32 {
    let mut frame = Frame::new();
    frame.registers.display = DisplayControl::new().with_show_obj(true).with_obj_vram_1d(true);
    (frame.palettes.banks[16][1], frame.palettes.banks[17][1]) = (0x001F, 0x03E0);
    frame.palettes.changed = 3 << 16;
    for (index, entry) in frame.oam.entries.iter_mut().enumerate() {
        entry.attr1 = entry.attr1.with_size(3);
        entry.attr0 = entry.attr0.with_style(match index.cmp(&red_sprites) {
            core::cmp::Ordering::Less => style,
            core::cmp::Ordering::Equal => ObjDisplayStyle::Normal,
            core::cmp::Ordering::Greater => ObjDisplayStyle::NotDisplayed,
        });
    }
    let green = &mut frame.oam.entries[red_sprites];
    (green.attr1, green.attr2) = (green.attr1.with_x(100), green.attr2.with_palbank(1));
    frame.oam.changed = 0..OAM_ENTRIES;
    let tiles =
        Upload { source: 0, target: (SPRITE_VRAM / 2) as u16, length: 1024, shape: Shape::Run };
    frame.uploads.push(tiles).unwrap();

    let (mut display, mut pixels) = (Display::default(), vec![0; 240 * 160]);
    display.commit(&frame, &[0x1111; 1024]);
    display.draw(&mut pixels);
    assert_eq!(pixels[0], 0xFF_0000);
    pixels[100]
}

#[test]
fn a_scanline_has_1210_cycles_for_sprites() {
    assert_eq!(green_after(18, ObjDisplayStyle::Normal), 0x00_FF00);
    assert_eq!(green_after(19, ObjDisplayStyle::Normal), 0);
}

#[test]
fn an_affine_sprite_costs_ten_and_twice_its_width() {
    assert_eq!(green_after(8, ObjDisplayStyle::Affine), 0x00_FF00);
    assert_eq!(green_after(9, ObjDisplayStyle::Affine), 0);
}

#[test]
fn what_a_frame_does_not_mark_as_changed_is_not_shown() {
    let (mut frame, mut display, mut pixels) =
        (Frame::new(), Display::default(), vec![0; 240 * 160]);
    frame.palettes.banks[0][0] = 0x7C00;
    for (changed, expected) in [(0, 0), (1, 0xFF)] {
        frame.palettes.changed = changed;
        display.commit(&frame, &[]);
        display.draw(&mut pixels);
        assert_eq!(pixels[0], expected);
    }
}
