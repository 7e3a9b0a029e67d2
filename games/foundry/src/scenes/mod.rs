//! The screens, and the ways from one to another.

mod ending;
mod results;
mod select;
mod style;
mod title;

use destructure_engine::video::Transition;
use destructure_kit::prelude::*;
use destructure_kit::{Change, Options, OptionsEvent, Scene};

use crate::assets::{levels, music, sounds, sprites};
use crate::campaign::Campaign;
use crate::feedback::loudly;
use ending::Ending;
use results::Cleared;
use select::Select;
use style::STYLE;

/// A stage's name is shown for this long as it begins.
const NAME_TICKS: u32 = 100;
const GAME_OVER: [&str; 2] = ["Try again", "Choose a stage"];

type Next = Option<Change<Screen>>;

#[derive(Clone, State)]
pub enum Screen {
    Title(Menu),
    Options(Options),
    Select(Select),
    /// It is entered at the start of the chosen stage.
    Play,
    /// It is `Play` as soon as it is entered.
    Checkpoint,
    Pause(Menu),
    Cleared(Cleared),
    GameOver(Menu),
    Ending(Ending),
}

impl Screen {
    fn go(self) -> Change<Self> {
        let transition = match self {
            Self::Title(_) | Self::Select(_) => Transition::Mosaic,
            Self::Play | Self::Checkpoint => Transition::Iris,
            _ => Transition::Fade,
        };
        Change::Go(self, transition)
    }

    fn select(campaign: &Campaign) -> Self {
        Self::Select(Select::new(campaign))
    }

    pub const fn name(&self) -> &'static str {
        match self {
            Self::Title(_) => "title",
            Self::Options(_) => "options",
            Self::Select(_) => "select",
            Self::Play | Self::Checkpoint => "play",
            Self::Pause(_) => "pause",
            Self::Cleared(_) => "cleared",
            Self::GameOver(_) => "game over",
            Self::Ending(ending) if ending.is_told() => "the end",
            Self::Ending(_) => "ending",
        }
    }

    /// The hero as part of the scenery, where the level behind a menu has its start.
    const fn pose(&self) -> Option<SpriteId> {
        match self {
            Self::Ending(ending) if ending.is_told() => Some(sprites::HERO_WIN),
            Self::Title(_) | Self::Select(_) | Self::Ending(_) => Some(sprites::HERO_IDLE),
            Self::GameOver(_) => Some(sprites::HERO_HURT),
            _ => None,
        }
    }

    #[inline(never)]
    fn tick_menus(&mut self, cx: &mut Context, campaign: &mut Campaign) -> Next {
        if !matches!(self, Self::Pause(_) | Self::Options(_)) {
            campaign.stage.idle(cx);
        }
        let options = |cx: &Context| Change::Push(Self::Options(Options::new(&cx.assets, true)));
        match self {
            // They have come from the lobby.
            Self::Title(_) if cx.ticks() == 1 && cx.players().len() > 1 => {
                Some(Self::select(campaign).go())
            }
            Self::Title(menu) => match Style::tick_menu(cx, menu, title::ITEMS.len())? {
                MenuEvent::Chosen(0) => Some(Self::select(campaign).go()),
                MenuEvent::Chosen(1) => Some(options(cx)),
                MenuEvent::Chosen(_) => {
                    cx.open_lobby();
                    None
                }
                _ => None,
            },
            Self::Options(options) => {
                match options.tick(cx, &mut campaign.records.settings)? {
                    OptionsEvent::Erased => campaign.erase(cx),
                    OptionsEvent::Closed => {
                        campaign.save(cx);
                        return Some(Change::Pop);
                    }
                    _ => {}
                }
                None
            }
            Self::Pause(menu) => match Style::tick_menu(cx, menu, pause_items(campaign).len())? {
                _ if cx.any_pad().pressed(Button::Start) => Some(Change::Pop),
                MenuEvent::Chosen(0) | MenuEvent::Cancelled => Some(Change::Pop),
                MenuEvent::Chosen(1) => Some(Self::Checkpoint.go()),
                MenuEvent::Chosen(2) => Some(options(cx)),
                MenuEvent::Chosen(_) if campaign.is_bare() => Some(Self::Play.go()),
                MenuEvent::Chosen(_) => Some(Self::select(campaign).go()),
                _ => None,
            },
            Self::GameOver(menu) => match Style::tick_menu(cx, menu, GAME_OVER.len())? {
                MenuEvent::Chosen(0) => Some(Self::Play.go()),
                MenuEvent::Chosen(_) => Some(Self::select(campaign).go()),
                _ => None,
            },
            Self::Select(select) => select.tick(cx, campaign),
            Self::Cleared(cleared) => cleared.tick(cx, campaign),
            Self::Ending(ending) => ending.tick(cx),
            Self::Play | Self::Checkpoint => None,
        }
    }

    #[inline(never)]
    fn draw_menus(&self, campaign: &Campaign, is_on_top: bool, canvas: &mut Canvas) {
        let stage = &campaign.stage;
        if let Some(pose) = self.pose() {
            canvas.draw(Sprite::new(pose).at(stage.level_start()).ticks(stage.clock()));
        }
        match self {
            _ if !is_on_top => {}
            Self::Title(menu) => title::draw(menu, campaign, canvas),
            Self::Select(select) => select.draw(campaign, canvas),
            _ if stage.is_hidden() => {}
            Self::Play | Self::Checkpoint => {
                STYLE.ui(canvas, |ui| STYLE.heading(ui, 146, campaign.info().name));
            }
            Self::Options(options) => options.draw(&STYLE, &campaign.records.settings, canvas),
            Self::Pause(menu) => STYLE.draw_menu(canvas, "PAUSED", menu, &pause_items(campaign)),
            Self::GameOver(menu) => STYLE.draw_menu(canvas, "GAME OVER", menu, &GAME_OVER),
            Self::Cleared(cleared) => cleared.draw(canvas),
            Self::Ending(ending) => ending.draw(campaign, canvas),
        }
    }
}

impl Scene<Campaign> for Screen {
    fn enter(&mut self, cx: &mut Context, campaign: &mut Campaign) {
        let (level, tune) = match self {
            Self::Play => return campaign.begin(cx),
            Self::Checkpoint => {
                *self = Self::Play;
                return campaign.stage.respawn(cx);
            }
            Self::Select(_) => (levels::SELECT, music::TITLE),
            Self::GameOver(_) => (levels::GAME_OVER, music::GAME_OVER),
            Self::Ending(_) => (levels::ENDING, music::ENDING),
            _ => (levels::TITLE, music::TITLE),
        };
        campaign.stage.show(cx, level);
        cx.audio.play_music(tune);
    }

    fn tick(&mut self, cx: &mut Context, campaign: &mut Campaign) -> Next {
        let Self::Play = self else { return self.tick_menus(cx, campaign) };
        let has_boss = campaign.stage.plugins.boss_health().is_some();
        cx.audio.play_music(if has_boss { music::BOSS } else { campaign.info().music });

        if cx.any_pad().pressed(Button::Start) && campaign.stage.can_pause() {
            cx.audio.play(sounds::PAUSE);
            return Some(Change::Push(Self::Pause(Menu::new())));
        }
        match campaign.stage.play(cx)? {
            Outcome::Lost => Some(Self::GameOver(Menu::new()).go()),
            Outcome::Won => {
                cx.audio.play(loudly(sounds::CLEAR));
                Some(Change::Swap(Self::Cleared(Cleared::begin(cx, campaign))))
            }
            _ => None,
        }
    }

    fn draw(&self, campaign: &Campaign, is_on_top: bool, canvas: &mut Canvas) {
        if !matches!(self, Self::Play) || !campaign.is_bare() && campaign.played_for() < NAME_TICKS
        {
            self.draw_menus(campaign, is_on_top, canvas);
        }
    }
}

const fn pause_items(campaign: &Campaign) -> [&'static str; 4] {
    let last = if campaign.is_bare() { "Restart level" } else { "Leave stage" };
    ["Resume", "Last checkpoint", "Options", last]
}
