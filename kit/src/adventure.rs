//! A whole game round a stage: a title, save slots, options, a pause and an ending.

use core::fmt::{self, Display};
use core::marker::PhantomData;

use destructure_engine::assets::PictureId;
use destructure_engine::memory::MemoryPlan;
use destructure_engine::prelude::*;
use destructure_engine::save::{AnySlots, Slots};
use destructure_engine::state::Checksum;
use destructure_engine::video::Transition;

use crate::menus::{Options, OptionsEvent, Settings, SlotEvent, SlotMenu};
use crate::message::Outcome;
use crate::progress::{Progress, Topic};
use crate::rules::Rules;
use crate::scenes::{Change, Scene, Scenes};
use crate::stage::Stage;
use crate::style::Style;

const SLOTS: usize = 3;
const TITLE: PictureId = PictureId::named("pictures/title");
const TITLE_ITEMS: [&str; 3] = ["Start", "Options", "Play together"];
const PAUSE_ITEMS: [&str; 4] = ["Resume", "Last checkpoint", "Options", "Save and quit"];
const GAME_OVER_ITEMS: [&str; 2] = ["Try again", "Quit"];
const UNDER_THE_LOGO: u8 = 110;
/// A blow that was meant for the boss must not dismiss the ending.
const DEAF_TICKS: u8 = 90;

/// A [`Game`] of some [`Rules`], with a title, three save slots, options, a pause and an ending.
///
/// It shows the pictures `title` and `ending`, and plays the tunes of those names. It saves at each
/// checkpoint. Started with `--level`, it goes straight there and saves nothing.
#[derive(Clone, State)]
pub struct Adventure<R> {
    pages: Scenes<Page>,
    run: Run<R>,
}

/// What the pages work on.
#[derive(Clone, State)]
struct Run<R> {
    settings: Saved<R>,
    slot: Option<u8>,
    /// The stage's clock at the last save.
    saved_at: u32,
    /// Whether a picture is shown in place of the stage.
    is_picture: bool,
    is_hidden: bool,
    stage: Stage<R>,
    /// They are opened once the rest is in place, as that takes much of the stack.
    slots: Option<Slots<Progress, SLOTS>>,
}

/// The settings, as this game's small save.
#[derive(Clone, State)]
struct Saved<R>(Settings, #[state(skip)] PhantomData<R>);

impl<R: Rules> SaveData for Saved<R> {
    const GAME: &str = R::NAME;
    const VERSION: u16 = 1;
}

#[derive(Clone, State)]
enum Page {
    Title(Menu),
    Slots(SlotMenu),
    Options(Options),
    Play,
    /// It is `Play` as soon as it is entered.
    Checkpoint,
    Pause(Menu),
    GameOver(Menu),
    Ending(u8),
}

impl<R: Rules> Adventure<R> {
    /// The hero, the progress and the plug-ins, for a test to look at.
    pub const fn stage(&self) -> &Stage<R> {
        &self.run.stage
    }

    /// Whether the ending is shown.
    pub const fn has_ended(&self) -> bool {
        matches!(self.pages.top(), Page::Ending(_))
    }
}

impl<R: Rules> Game for Adventure<R> {
    type Bodies = R::Bodies;
    const MEMORY: MemoryPlan = R::MEMORY;
    const MULTIPLAYER: Multiplayer = Stage::<R>::MULTIPLAYER;

    #[inline(never)]
    fn start(cx: &mut Context<'_>) -> Self {
        let first = cx.chosen_level().map_or(Page::Title(Menu::new()), |_| Page::Play);
        Self { pages: Scenes::new(first), run: Run::new(cx) }
    }

    #[inline(never)]
    fn after_start(&mut self, cx: &mut Context<'_>) {
        self.run.slots = Some(Slots::open(cx));
        self.run.stage.style.language = self.run.settings.0.language;
        self.pages.enter(cx, &mut self.run);
        self.run.stage.finish_setting_up(cx);
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        self.pages.tick(cx, &mut self.run);
    }

    fn react(&mut self, cx: &mut Context<'_>) {
        self.run.is_hidden = cx.screen.is_hidden();
        if !self.run.is_picture {
            self.run.stage.react(cx);
        }
    }

    fn draw(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        if !self.run.is_picture {
            self.run.stage.draw(world, canvas);
        }
        if !self.run.is_hidden {
            self.pages.draw(&self.run, canvas);
            if self.has_ended() {
                self.run
                    .stage
                    .plugins
                    .draw_ending(&self.run.stage.view(world, canvas.viewer()), canvas);
            }
        }
    }

    fn save_slots(&self) -> Option<&dyn AnySlots> {
        Some(self.run.slots.as_ref()?)
    }

    fn assets_changed(&mut self, cx: &mut Context<'_>) {
        self.run.stage.assets_changed(cx);
    }

    fn objects_changed(&mut self, cx: &mut Context<'_>) {
        if !self.run.is_picture {
            self.run.stage.objects_changed(cx);
        }
    }

    fn spawns(class: &str) -> bool {
        Stage::<R>::spawns(class)
    }

    fn label(&self, body: Body<'_>) -> Label {
        self.run.stage.label(body)
    }
}

impl<R: Rules> Run<R> {
    /// Every kit game's progress is the same type, so each says whose it is.
    const GAME: i32 = Checksum::EMPTY.with(R::NAME.as_bytes()).to_bits() as i32;

    const TITLE_ITEMS: &[&str] = TITLE_ITEMS.split_at(if R::PLAYERS > 1 { 3 } else { 2 }).0;

    /// Not inlined, and one expression, so that it is made where it is to stay.
    #[inline(never)]
    fn new(cx: &mut Context<'_>) -> Self {
        let settings = cx.save.load().unwrap_or(Saved(Settings::default(), PhantomData));
        settings.0.apply(cx);
        Self {
            settings,
            slot: None,
            saved_at: 0,
            is_picture: false,
            is_hidden: true,
            slots: None,
            stage: Stage::new(cx),
        }
    }

    fn saved(&self, slot: usize) -> Result<&Progress, LoadError> {
        let progress = self.slots.as_ref().ok_or(LoadError::Empty)?.get(slot)?;
        let is_ours = progress.get(Topic::GAME.key()) == Self::GAME;
        if is_ours { Ok(progress) } else { Err(LoadError::Damaged) }
    }

    fn begin(&mut self, cx: &mut Context<'_>) {
        let slot = self.slot.map(usize::from).filter(|&slot| self.saved(slot).is_ok());
        match slot.and_then(|slot| self.slots.as_ref()?.get(slot).ok()) {
            Some(saved) => self.stage.progress.clone_from(saved),
            None => self.stage.progress.clear(),
        }
        self.stage.progress.set(Topic::GAME.key(), Self::GAME);
        self.stage.progress.add(Topic::TICKS.key(), 0);
        (self.is_picture, self.saved_at) = (false, self.stage.clock());
        self.stage.begin(cx, cx.chosen_level().unwrap_or(R::START));
    }

    fn save(&mut self) {
        let since = core::mem::replace(&mut self.saved_at, self.stage.clock());
        self.stage.progress.add(Topic::TICKS.key(), self.saved_at.wrapping_sub(since) as i32);
        if let Some((slots, slot)) = self.slots.as_mut().zip(self.slot) {
            // A newer version's slot cannot be chosen, and any progress fits.
            slots.store(slot.into(), &self.stage.progress).ok();
        }
    }

    /// Without that picture, the first level's stands in for it.
    fn show(&mut self, cx: &mut Context<'_>, picture: PictureId, tune: MusicId) {
        self.is_picture = true;
        cx.world.clear();
        if !cx.show_picture(picture)
            && let Some(level) = cx.load_level(R::START)
        {
            cx.camera.cut_to(level.start());
        }
        cx.audio.play_music(tune);
    }

    fn describe(&self, assets: Pack, slot: usize) -> impl Display {
        let seconds = self.saved(slot).map(|it| it.get(Topic::TICKS.key()) / 60);
        fmt::from_fn(move |out| match seconds {
            Ok(seconds) => {
                write!(out, "{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
            }
            Err(LoadError::Newer) => out.write_str(self.stage.style.text(&assets, "Newer version")),
            Err(_) => out.write_str(self.stage.style.text(&assets, "New game")),
        })
    }
}

impl Page {
    const fn title() -> Change<Self> {
        Change::Go(Self::Title(Menu::new()), Transition::Fade)
    }

    const fn slots() -> Change<Self> {
        Change::Push(Self::Slots(SlotMenu::new(SLOTS as u8)))
    }

    fn options(cx: &Context<'_>) -> Change<Self> {
        Change::Push(Self::Options(Options::new(&cx.assets, false)))
    }

    #[inline(never)]
    fn tick_menus<R: Rules>(
        &mut self,
        cx: &mut Context<'_>,
        run: &mut Run<R>,
    ) -> Option<Change<Self>> {
        match self {
            // They have come from the lobby.
            Self::Title(_) if R::PLAYERS > 1 && cx.ticks() == 1 && cx.players().len() > 1 => {
                Some(Self::slots())
            }
            Self::Title(menu) => match Style::tick_menu(cx, menu, Run::<R>::TITLE_ITEMS.len())? {
                MenuEvent::Chosen(0) => Some(Self::slots()),
                MenuEvent::Chosen(2) if R::PLAYERS > 1 => {
                    cx.open_lobby();
                    None
                }
                MenuEvent::Chosen(_) => Some(Self::options(cx)),
                _ => None,
            },
            Self::Slots(menu) => match menu.tick(cx)? {
                SlotEvent::Chosen(slot) if matches!(run.saved(slot), Err(LoadError::Newer)) => None,
                SlotEvent::Chosen(slot) => {
                    run.slot = Some(slot as u8);
                    Some(Change::Go(Self::Play, Transition::Iris))
                }
                SlotEvent::Erased(slot) => {
                    run.slots.as_mut()?.erase(slot);
                    None
                }
                SlotEvent::Cancelled => Some(Change::Pop),
            },
            Self::Options(options) => {
                let event = options.tick(cx, &mut run.settings.0)?;
                run.stage.style.language = run.settings.0.language;
                (event == OptionsEvent::Closed).then(|| {
                    // A newer version's settings are left as they are.
                    cx.save.store(&run.settings).ok();
                    Change::Pop
                })
            }
            Self::Pause(menu) => match Style::tick_menu(cx, menu, PAUSE_ITEMS.len())? {
                _ if cx.any_pad().pressed(Button::Start) => Some(Change::Pop),
                MenuEvent::Chosen(0) | MenuEvent::Cancelled => Some(Change::Pop),
                MenuEvent::Chosen(1) => Some(Change::Go(Self::Checkpoint, Transition::Iris)),
                MenuEvent::Chosen(2) => Some(Self::options(cx)),
                MenuEvent::Chosen(_) => {
                    run.save();
                    Some(Self::title())
                }
                _ => None,
            },
            Self::GameOver(menu) => match Style::tick_menu(cx, menu, GAME_OVER_ITEMS.len())? {
                MenuEvent::Chosen(0) => Some(Change::Go(Self::Play, Transition::Iris)),
                MenuEvent::Chosen(_) => Some(Self::title()),
                _ => None,
            },
            Self::Ending(age) => {
                *age = age.saturating_add(1);
                let is_dismissed =
                    cx.any_pad().pressed(Button::A) || cx.any_pad().pressed(Button::Start);
                (*age > DEAF_TICKS && is_dismissed).then(Self::title)
            }
            Self::Play | Self::Checkpoint => None,
        }
    }
}

impl<R: Rules> Scene<Run<R>> for Page {
    fn enter(&mut self, cx: &mut Context<'_>, run: &mut Run<R>) {
        let (picture, tune) = match self {
            Self::Play => return run.begin(cx),
            Self::Checkpoint => {
                *self = Self::Play;
                return run.stage.respawn(cx);
            }
            Self::Ending(_) => {
                const { (PictureId::named("pictures/ending"), MusicId::named("ending")) }
            }
            _ => const { (TITLE, MusicId::named("title")) },
        };
        let tune = cx.assets.record(tune).map_or(const { MusicId::named("title") }, |_| tune);
        run.show(cx, picture, tune);
    }

    fn tick(&mut self, cx: &mut Context<'_>, run: &mut Run<R>) -> Option<Change<Self>> {
        let Self::Play = self else { return self.tick_menus(cx, run) };
        if cx.any_pad().pressed(Button::Start) && run.stage.can_pause() {
            cx.audio.play(const { SoundId::named("pause") });
            return Some(Change::Push(Self::Pause(Menu::new())));
        }
        match run.stage.play(cx)? {
            Outcome::Checkpoint => {
                run.save();
                None
            }
            Outcome::Won => Some(Change::Go(Self::Ending(0), Transition::Fade)),
            Outcome::Lost => Some(Change::Push(Self::GameOver(Menu::new()))),
        }
    }

    #[inline(never)]
    fn draw(&self, run: &Run<R>, is_on_top: bool, canvas: &mut Canvas<'_>) {
        let menu_y = if run.is_picture { UNDER_THE_LOGO } else { run.stage.style.menu_y };
        let (style, assets) = (&Style { menu_y, ..run.stage.style }, *canvas.assets());
        let text = |text| style.text(&assets, text);
        match self {
            _ if !is_on_top => {}
            Self::Play | Self::Checkpoint => {}
            Self::Title(menu) => style.ui(canvas, |ui| {
                if assets.record(TITLE).is_none() {
                    style.heading(ui, 48, text(R::NAME));
                }
                let area = if R::PLAYERS > 1 {
                    Rect::px(60, 108, 120, 48)
                } else {
                    Rect::px(60, 114, 120, 36)
                };
                ui.centred().menu(area, menu, Run::<R>::TITLE_ITEMS.iter().copied().map(text));
            }),
            Self::Slots(menu) => menu.draw(style, canvas, |slot| run.describe(assets, slot)),
            Self::Options(options) => options.draw(style, &run.settings.0, canvas),
            Self::Pause(menu) => style.draw_menu(canvas, "Paused", menu, &PAUSE_ITEMS),
            Self::GameOver(menu) => style.draw_menu(canvas, "Game over", menu, &GAME_OVER_ITEMS),
            Self::Ending(age) => style.ui(canvas, |ui| {
                style.heading(ui, 120, text("The end"));
                if *age > DEAF_TICKS {
                    ui.centred().label(Vec2::px(120, 136), text("Thanks for playing!"));
                }
            }),
        }
    }
}
