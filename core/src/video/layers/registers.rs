//! Sets the layers' palettes, and the registers that show, order and blend them.

use super::layer::Layer;
use super::record::{LAYERS, PictureRecord};
use crate::video::colour::Colour;
use crate::video::frame::{BlendControl, ColorEffectMode, DisplayControl, Frame};
use crate::video::screen::Screen;

/// What they were last set for: the foreground's opacity, and the backdrop. `None` if they are stale.
#[derive(Clone, Copy)]
pub struct Style(Option<(u8, Option<Colour>)>);

impl Style {
    pub const STALE: Self = Self(None);

    /// Sets them again if they are stale, or the game wants something else.
    #[inline(always)]
    pub fn update(
        &mut self,
        screen: &Screen,
        picture: Option<&PictureRecord>,
        layers: &[Layer],
        frame: &mut Frame,
    ) {
        let wanted = (screen.foreground_opacity(), screen.backdrop());
        if Some(wanted) != self.0 {
            self.0 = Some(wanted);
            set(wanted, picture, layers, frame);
        }
    }
}

#[cold]
fn set(
    (foreground, backdrop): (u8, Option<Colour>),
    picture: Option<&PictureRecord>,
    layers: &[Layer],
    frame: &mut Frame,
) {
    let colours = frame.palettes.banks[..16].as_flattened_mut();
    match picture {
        Some(picture) => colours.copy_from_slice(picture.palette),
        None => colours.fill(0),
    }
    if let Some(backdrop) = backdrop {
        colours[0] = backdrop.to_bits();
    }
    frame.palettes.changed |= 0xffff;

    // Of two layers with one priority, the hardware has the lower-numbered in front.
    let registers = &mut frame.registers;
    let (mut shown, mut blended, mut sixteenths) = ([false; LAYERS], [false; LAYERS], 8);
    (registers.layers, registers.scroll) = Default::default();
    for (number, (index, layer)) in layers.iter().enumerate().rev().enumerate() {
        let header = &layer.record.header;
        registers.layers[number] = header.control(index);
        let own = picture.filter(|_| header.blends);
        let own = own.map_or(255, |picture| picture.header.opacity.min(255));
        let given = if header.priority == 0 { u32::from(foreground) } else { 255 };
        let opacity = ((own + 1) * (given + 1) + 0x800) >> 12;
        (shown[number], blended[number]) = (opacity > 0, (1..16).contains(&opacity));
        if blended[number] {
            sixteenths = opacity as u8;
        }
    }
    registers.alpha = [sixteenths, 16 - sixteenths];
    registers.display = DisplayControl::new()
        .with_obj_vram_1d(true)
        .with_show_obj(true)
        .with_show_bg0(shown[0])
        .with_show_bg1(shown[1])
        .with_show_bg2(shown[2])
        .with_show_bg3(shown[3]);
    registers.blend = BlendControl::new()
        .with_mode(ColorEffectMode::AlphaBlend)
        .with_target1_bg0(blended[0])
        .with_target1_bg1(blended[1])
        .with_target1_bg2(blended[2])
        .with_target1_bg3(blended[3])
        .with_target2_bg0(true)
        .with_target2_bg1(true)
        .with_target2_bg2(true)
        .with_target2_bg3(true)
        .with_target2_obj(true)
        .with_target2_backdrop(true);
}
