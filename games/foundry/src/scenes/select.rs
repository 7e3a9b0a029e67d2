use destructure_engine::prelude::*;

use super::Destination;
use super::style::{self, Time};
use crate::assets::{points, sounds, sprites};
use crate::campaign::{Campaign, STAGES};
use crate::stage::Stage;

const ICON_STEP: Vec2 = Vec2::px(64, 0);
const SHUT: Colour = Colour::rgb(72, 64, 96);

#[derive(Clone, State)]
pub struct Select {
    menu: Menu,
}

impl Select {
    /// With the cursor on the first stage that is still to be cleared.
    pub fn new(campaign: &Campaign) -> Self {
        let mut menu = Menu::grid(STAGES.len() as u8);
        menu.select(campaign.progress.best.iter().position(Option::is_none).unwrap_or(0));
        Self { menu }
    }

    pub fn tick(&mut self, cx: &mut Context, campaign: &mut Campaign) -> Option<Destination> {
        match style::tick_menu(cx, &mut self.menu, STAGES.len())? {
            MenuEvent::Chosen(stage) if campaign.progress.is_open(stage) => {
                campaign.chosen = stage as u8;
                return Some(Destination::Stage);
            }
            MenuEvent::Chosen(_) => {
                cx.audio.play(sounds::HURT);
                *self = Self::new(campaign);
            }
            MenuEvent::Cancelled => return Some(Destination::Title),
            _ => {}
        }
        None
    }

    pub fn draw(&self, campaign: &Campaign, stage: &Stage, canvas: &mut Canvas) {
        style::pose(canvas, stage, sprites::HERO_IDLE);
        let mut at = canvas.assets().point(points::MENUS_STAGES);
        style::ui(canvas, |ui| {
            style::line(ui, 12, "Choose a stage");
            for (index, (info, best)) in STAGES.iter().zip(campaign.progress.best).enumerate() {
                let (icon, is_open) =
                    (Sprite::new(info.icon).at(at), campaign.progress.is_open(index));
                if index == self.menu.selected() {
                    let pulse = 54 + 2 * (stage.site().clock() >> 4 & 1) as i32;
                    ui.coloured(style::GOLD).outline(Rect::around(at, Vec2::px(pulse, pulse)));
                    style::heading(ui, 92, info.name);
                    match best {
                        Some(seconds) => {
                            style::line(ui, 104, format_args!("Best {}", Time(seconds)))
                        }
                        None if is_open => {}
                        None => style::line(ui, 104, "Clear the other two first"),
                    }
                }
                ui.sprite(if is_open { icon } else { icon.tinted(SHUT) });
                if best.is_some() {
                    ui.sprite(Sprite::new(sprites::STAGE_ICON_CLEARED).at(at));
                }
                at += ICON_STEP;
            }
        });
    }
}
