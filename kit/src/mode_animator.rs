//! Chooses a character's animation by what he is doing.

use destructure_engine::prelude::*;

/// Plays the animation of a sheet that suits a character's [`Mode`].
///
/// The names are `idle`, `walk`, `push`, `pull`, `jump`, `fall`, `slide`, `dash`, `climb`,
/// `wallslide`, `hang` and `hurt`; and while he shoots, `shoot`, `walk_shoot`, `jump_shoot` and
/// `climb_shoot`. For one that the sheet lacks it takes the most alike, down to `idle`.
#[derive(Clone, Copy, Debug, State)]
pub struct ModeAnimator {
    sheet: SpriteId,
    /// The mode that the animation was chosen for, and whether he was shooting.
    chosen_for: Option<(Mode, bool)>,
    animator: Animator,
}

impl ModeAnimator {
    /// For a sheet, such as `sprites::HERO`.
    pub const fn new(sheet: SpriteId) -> Self {
        Self { sheet, chosen_for: None, animator: Animator::new(sheet) }
    }

    /// Follows the character by one tick. On a ladder he moves only while he climbs.
    #[inline]
    pub fn tick(&mut self, assets: &Pack, character: &Character) {
        let now = (character.mode(), character.is_shooting());
        if self.chosen_for != Some(now) {
            self.choose(assets, now);
        }
        if now.0 != Mode::Climb || character.velocity().y != px(0) {
            self.animator.advance();
        }
    }

    #[cold]
    fn choose(&mut self, assets: &Pack, (mode, is_shooting): (Mode, bool)) {
        let (armed, plain): (_, &[&str]) = match mode {
            Mode::Walk => ("walk_shoot", &["walk"]),
            Mode::Push => ("walk_shoot", &["push", "walk"]),
            Mode::Pull => ("walk_shoot", &["pull", "push", "walk"]),
            Mode::Jump => ("jump_shoot", &["jump"]),
            Mode::Fall => ("jump_shoot", &["fall", "jump"]),
            Mode::WallSlide => ("jump_shoot", &["wallslide", "fall", "jump"]),
            Mode::Hang => ("jump_shoot", &["hang", "climb", "jump"]),
            Mode::Climb => ("climb_shoot", &["climb"]),
            Mode::Slide => ("slide", &["slide", "walk"]),
            Mode::Dash => ("dash", &["dash", "walk"]),
            Mode::Hurt | Mode::Dead => ("hurt", &["hurt"]),
            _ => ("shoot", &[]),
        };
        let names = is_shooting.then_some(&armed).into_iter().chain(plain).chain(&["idle"]);
        let found =
            names.map(|it| self.sheet.animation(it)).find(|&it| assets.record(it).is_some());
        match self.chosen_for.replace((mode, is_shooting)) {
            // He keeps his stride as the gun comes out.
            Some((Mode::Walk, _)) if mode == Mode::Walk => {
                self.animator.switch(found.unwrap_or(self.sheet));
            }
            _ => self.animator.play(found.unwrap_or(self.sheet)),
        }
    }

    /// What is playing, to draw it or to read its boxes.
    pub const fn animator(&self) -> &Animator {
        &self.animator
    }
}
