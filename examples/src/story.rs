//! A story told in whole pages, with colours, icons and pauses, and then in a box of dialogue.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::prelude::*;
use destructure_engine::ui::Plain;

destructure_engine::main!(Story);

const BOOK: Rect = Rect::px(4, 3, 232, 154);
const THEME: Theme = Theme::DEFAULT.panel(Colour::rgb(32, 32, 72));

/// A player could have typed it, so it must not be read as markup.
const NAME: &str = "Pip";

const PAGES: [[&str; 2]; 2] = [
    [
        "[centre][icon star] [highlight]The Night the Stars Fell[/] [icon star]\n\n\
         Nobody saw who shook the sky. There was a sound like a drawer of spoons, and then every \
         [highlight]star[/] came down at once, and lay ticking in the [#88e070]long grass[/].\n\n\
         The owls complained. The [#80c8ff]river[/] lost its way in the dark. By morning the \
         village had agreed that somebody ought to do something, and that it ought to be ",
        ".\n[centre][#9090c0]Press A",
    ],
    [
        "[centre][highlight]What to Take[/]\n\n\
         [icon crate] One crate, for standing on.\n\n\
         [icon crate] Another, for when the first sulks.\n\n\
         [icon star] One star, to show the others the way.\n\n\
         There was no room left for [#ff9078]lunch[/], which ",
        " would think about for the whole journey.\n\n[centre][#9090c0]Press A",
    ],
];

const SPEECH: &str = "So I pick them up,[pause 20] one at a time,[pause 20] and throw them \
                      [highlight]back[/]?\x0C\
                      Hm.[pause 30] Hm.[pause 30] All right. I can see a [icon star] from here.";

#[derive(State)]
struct Story {
    part: Part,
    feet: Vec2,
}

#[derive(State)]
enum Part {
    Reading(u8),
    Talking(Dialogue),
}

impl Game for Story {
    type Bodies = Bodies<1>;

    fn start(cx: &mut Context) -> Self {
        let feet = cx.load_level(levels::MEADOW).unwrap().start();
        cx.camera.cut_to(feet);
        Self { part: Part::Reading(0), feet }
    }

    fn tick(&mut self, cx: &mut Context) {
        match &mut self.part {
            Part::Reading(_) if !cx.pad().pressed(Button::A) => {}
            Part::Reading(page) if usize::from(*page) + 1 < PAGES.len() => *page += 1,
            Part::Reading(_) => {
                self.part =
                    Part::Talking(Dialogue::new(fonts::TEXT, Rect::px(8, 8, 224, 36)).rich());
            }
            Part::Talking(dialogue) => {
                if dialogue.tick(cx.pad(), &cx.assets, SPEECH) == Some(DialogueEvent::Closed) {
                    self.part = Part::Reading(0);
                }
            }
        }
    }

    fn draw(&self, _: &World, canvas: &mut Canvas) {
        canvas.draw(Sprite::new(sprites::HERO_IDLE).at(self.feet).ticks(canvas.ticks()));
        let mut ui = canvas.ui(fonts::TEXT);
        let mut ui = ui.themed(THEME);
        match &self.part {
            Part::Reading(page) => {
                let ([before, after], name) = (PAGES[usize::from(*page)], Plain::new(NAME));
                ui.rich().panel_page(BOOK, format_args!("{before}[highlight]{name}[/]{after}"));
            }
            Part::Talking(dialogue) => ui.dialogue_page(dialogue, SPEECH),
        }
    }
}
