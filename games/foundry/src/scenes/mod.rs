//! The screens, and the ways from one to another.

mod ending;
mod options;
mod pause;
mod results;
mod select;
mod style;
mod title;

use destructure_engine::prelude::*;
use destructure_engine::video::Transition;

use crate::assets::{levels, music, sounds};
use crate::campaign::Campaign;
use crate::feedback::loudly;
use crate::hud;
use crate::stage::{Outcome, Stage};
use ending::Ending;
use pause::Pause;
use results::{Cleared, GameOver};
use select::Select;
use title::Title;

/// A stage's name is shown for this long as it begins.
const NAME_TICKS: u32 = 100;

#[derive(Clone, State)]
pub enum Scene {
    Title(Title),
    Select(Select),
    Play,
    Pause(Pause),
    Cleared(Cleared),
    GameOver(GameOver),
    Ending(Ending),
}

/// A place that is reached through a fade.
#[derive(Clone, Copy, State)]
pub enum Destination {
    Title,
    Select,
    /// The start of the chosen stage.
    Stage,
    Checkpoint,
    GameOver,
    Ending,
}

impl Destination {
    /// How the screen is left for it, and how it then appears. An iris stays for the hero's deaths.
    pub const fn transition(self) -> Transition {
        match self {
            Self::Title | Self::Select => Transition::Mosaic,
            Self::Stage | Self::Checkpoint => Transition::Iris,
            Self::GameOver | Self::Ending => Transition::Fade,
        }
    }

    pub fn reach(self, cx: &mut Context, campaign: &mut Campaign, stage: &mut Stage) -> Scene {
        let (level, tune, scene) = match self {
            Self::Title => (levels::TITLE, music::TITLE, Scene::Title(Title::default())),
            Self::Select => (levels::SELECT, music::TITLE, Scene::Select(Select::new(campaign))),
            Self::GameOver => {
                (levels::GAME_OVER, music::GAME_OVER, Scene::GameOver(GameOver::default()))
            }
            Self::Ending => (levels::ENDING, music::ENDING, Scene::Ending(Ending::new())),
            Self::Stage => {
                stage.begin(cx, campaign.level(), campaign.lives());
                return Scene::Play;
            }
            Self::Checkpoint => {
                stage.go_back(cx);
                return Scene::Play;
            }
        };
        stage.show(cx, level);
        cx.audio.play_music(tune);
        scene
    }
}

impl Scene {
    pub fn tick(
        &mut self,
        cx: &mut Context,
        campaign: &mut Campaign,
        stage: &mut Stage,
    ) -> Option<Destination> {
        if !matches!(self, Self::Play | Self::Pause(_)) {
            stage.idle(cx);
        }
        match self {
            Self::Title(title) => title.tick(cx, campaign),
            Self::Select(select) => select.tick(cx, campaign),
            Self::Play => self.play(cx, campaign, stage),
            Self::Pause(pause) => {
                let destination = pause.tick(cx, campaign);
                if pause.is_over() {
                    *self = Self::Play;
                }
                destination
            }
            Self::Cleared(cleared) => cleared.tick(cx, campaign),
            Self::GameOver(game_over) => game_over.tick(cx),
            Self::Ending(ending) => ending.tick(cx),
        }
    }

    fn play(
        &mut self,
        cx: &mut Context,
        campaign: &mut Campaign,
        stage: &mut Stage,
    ) -> Option<Destination> {
        let has_boss = stage.site().enemies.boss_health().is_some();
        cx.audio.play_music(if has_boss { music::BOSS } else { campaign.info().music });

        if cx.pad().pressed(Button::Start) && stage.hero().is_none_or(|hero| !hero.is_dead()) {
            *self = Self::Pause(Pause::begin(cx));
            return None;
        }
        match stage.play(cx)? {
            Outcome::OutOfLives => Some(Destination::GameOver),
            Outcome::Cleared => {
                cx.audio.play(loudly(sounds::CLEAR));
                *self = Self::Cleared(Cleared::begin(cx, campaign, stage));
                None
            }
        }
    }

    #[inline(never)]
    pub fn draw(&self, campaign: &Campaign, stage: &Stage, canvas: &mut Canvas) {
        hud::draw(stage, canvas);
        match self {
            Self::Title(title) => title.draw(campaign, stage, canvas),
            Self::Select(select) => select.draw(campaign, stage, canvas),
            _ if stage.site().is_hidden() => {}
            Self::Play if stage.played_for() < NAME_TICKS && !campaign.is_bare() => {
                style::ui(canvas, |ui| style::heading(ui, 146, campaign.info().name));
            }
            Self::Play => {}
            Self::Pause(pause) => pause.draw(campaign, canvas),
            Self::Cleared(cleared) => cleared.draw(canvas),
            Self::GameOver(game_over) => game_over.draw(stage, canvas),
            Self::Ending(ending) => ending.draw(campaign, stage, canvas),
        }
    }

    pub const fn name(&self) -> &'static str {
        match self {
            Self::Title(_) => "title",
            Self::Select(_) => "select",
            Self::Play => "play",
            Self::Pause(_) => "pause",
            Self::Cleared(_) => "cleared",
            Self::GameOver(_) => "game over",
            Self::Ending(ending) if ending.is_told() => "the end",
            Self::Ending(_) => "ending",
        }
    }
}
