use destructure_kit::prelude::*;

use super::style::{self, STYLE, Time};
use super::{Next, Screen};
use crate::assets::{points, sounds, sprites};
use crate::campaign::{Campaign, STAGES};

const ICON_STEP: i32 = 64;
const SHUT: Colour = Colour::rgb(72, 64, 96);

#[derive(Clone, State)]
pub struct Select {
    menu: Menu,
}

impl Select {
    /// With the cursor on the first stage that is still to be cleared.
    pub fn new(campaign: &Campaign) -> Self {
        let mut menu = Menu::grid(STAGES.len() as u8);
        menu.select(campaign.records.best.iter().position(Option::is_none).unwrap_or(0));
        Self { menu }
    }

    pub fn tick(&mut self, cx: &mut Context, campaign: &mut Campaign) -> Next {
        match Style::tick_menu(cx, &mut self.menu, STAGES.len())? {
            MenuEvent::Chosen(stage) if campaign.is_open(stage) => {
                campaign.chosen = stage as u8;
                return Some(Screen::Play.go());
            }
            MenuEvent::Chosen(_) => {
                cx.audio.play(sounds::HURT);
                *self = Self::new(campaign);
            }
            MenuEvent::Cancelled => return Some(Screen::Title(Menu::new()).go()),
            _ => {}
        }
        None
    }

    #[inline(never)]
    pub fn draw(&self, campaign: &Campaign, canvas: &mut Canvas) {
        let (records, selected) = (&campaign.records, self.menu.selected());
        let first = canvas.assets().point(points::MENUS_STAGES);
        let place = |index: usize| first + Vec2::px(ICON_STEP * index as i32, 0);
        STYLE.ui(canvas, |ui| {
            for (index, info) in STAGES.iter().enumerate() {
                let icon = Sprite::new(info.icon).at(place(index));
                ui.sprite(if campaign.is_open(index) { icon } else { icon.tinted(SHUT) });
                if records.best[index].is_some() {
                    ui.sprite(Sprite::new(sprites::STAGE_ICON_CLEARED).at(place(index)));
                }
            }
            if campaign.stage.is_hidden() {
                return;
            }
            let pulse = if campaign.stage.clock() & 16 == 0 { 54 } else { 56 };
            ui.coloured(STYLE.accent)
                .outline(Rect::around(place(selected), Vec2::px(pulse, pulse)));
            style::line(ui, 12, "Choose a stage");
            STYLE.heading(ui, 92, STAGES[selected].name);
            match records.best[selected] {
                Some(seconds) => style::line(ui, 104, format_args!("Best {}", Time(seconds))),
                None if campaign.is_open(selected) => {}
                None => style::line(ui, 104, "Clear the other two first"),
            }
        });
    }
}
