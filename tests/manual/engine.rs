//! The samples that need only the engine.

use destructure_engine::prelude::*;
use destructure_manual_tests::sample;

use crate::assets::*;

/// A game with every field that a sample reads.
struct Demo {
    animator: Animator,
    dialogue: Dialogue,
    health: i32,
    hero: Character,
    hum: SoundHandle,
    map: destructure_engine::video::Surface<15, 5>,
    menu: Menu,
    score: u32,
}

impl Demo {
    fn animation(&mut self, cx: &mut Context, world: &World, canvas: &mut Canvas, enemy: Rect) {
        let (feet, facing) = (Vec2::ZERO, Facing::Left);
        sample!("animation: Play an animation");
        sample!("animation: Play a sound on a frame");
        sample!("animation: Frames and boxes");
        sample!("animation: Palette swaps");
    }

    fn drawing(&mut self, canvas: &mut Canvas, body: Body, [point, feet]: [Vec2; 2]) {
        use destructure_engine::video::Surface;
        sample!("drawing: Rotate and scale");
        sample!("drawing: Squish and other sizes");
        sample!("drawing: Draw shapes and a minimap");
    }

    fn effects(&self, cx: &mut Context, canvas: &mut Canvas, [lake, furnace]: [Rect; 2]) {
        use destructure_engine::video::*;
        let ([yellow, orange, red], [position, drift]) = ([Colour::BLACK; 3], [Vec2::ZERO; 2]);
        let heading = destructure_engine::math::Angle::degrees(0);
        sample!("effects: Light a dark level");
        sample!("effects: Choose a transition");
        sample!("effects: Add waves or a sky");
        sample!("effects: Change colours");
        sample!("effects: Turn a background, or lay a floor");
        sample!("effects: Choosing layers");
    }

    fn sound(&mut self, cx: &mut Context, star: Vec2) {
        sample!("sound: Play a sound and a tune");
        sample!("sound: Change or stop an effect");
    }

    fn streaming(&self, cx: &mut Context, has_reached_exit: bool, doorway: Rect) {
        use destructure_engine::assets::{PictureId, StampId};
        sample!("streaming: Follow the hero");
        sample!("streaming: Fades, flashes and blending");
        sample!("streaming: Changing tiles");
    }

    fn text(&mut self, cx: &mut Context, canvas: &mut Canvas, at: Vec2, [name, text]: [&str; 2]) {
        sample!("text: Show a score");
        sample!("text: Add a menu");
        sample!("text: Add a dialogue box");
        sample!("text: Markup");
        sample!("text: Fill the screen with text");
        sample!("text: Panels from art");
    }
}

fn controller(world: &mut World, [mut hero, mut walker]: [Character; 2], tuning: Tuning, pad: Pad) {
    sample!("controller: Move a hero");
    let mut health = 3;
    sample!("controller: Add enemies and damage");
    sample!("controller: Holding things");
}

fn determinism() {
    type Bat = u8;
    sample!("determinism: Keep your game deterministic");
}

fn drawing() {
    #[derive(State)]
    struct Drawn {
        hero: Character,
    }

    impl Game for Drawn {
        game!(bodies start tick);
        sample!("drawing: Draw a sprite");
    }
}

fn levels(assets: &Pack, level: Level, door: Object) -> Option<()> {
    sample!("levels: Add an object class");
    sample!("levels: References");
    None
}

fn memory() {
    #[derive(State)]
    struct Caves;

    macro_rules! the_rest {
        () => { game!(start tick draw); };
    }
    sample!("memory: The plan");
    sample!("memory: Speed up a loop");
}

fn multiplayer() {
    const TUNING: Tuning = Tuning::CLASSIC;
    const START: Vec2 = Vec2::ZERO;

    #[derive(State)]
    struct Versus {
        heroes: [Option<Character>; 4],
    }

    macro_rules! the_rest {
        () => { game!(bodies start draw); };
    }
    sample!("multiplayer: Add players to a game");
}

fn physics(
    world: &mut World,
    [id, plate, first, second]: [BodyId; 4],
) -> Result<(), Box<dyn std::error::Error>> {
    #[derive(State)]
    struct Boxes;

    impl Game for Boxes {
        game!(bodies start);
        sample!("physics: Drop a box");
        sample!("physics: React to a collision");
    }

    let [from, to] = [Vec2::ZERO; 2];
    sample!("physics: Push and find bodies");
    sample!("physics: Hang things on ropes");
    sample!("physics: The profiler");
    Ok(())
}

fn saves(cx: &mut Context) {
    sample!("saves-and-controls: Save a few numbers");

    #[derive(Clone, Default, State)]
    struct Quest {
        presses: u32,
        boots: u8,
    }

    impl SaveData for Quest {
        const GAME: &str = "Quest";
        sample!("saves-and-controls: Change the saved fields");
    }

    struct Saving {
        quest: Quest,
        slots: destructure_engine::save::Slots<Quest, 3>,
    }

    macro_rules! the_rest {
        () => { game!(bodies tick draw); };
    }
    impl Saving {
        fn slots(&mut self, pack: Pack) -> Result<(), Box<dyn std::error::Error>> {
            sample!("saves-and-controls: Save more, in slots");
            let session = destructure_desktop::Session::<Caves>::new(pack);
            sample!("saves-and-controls: Test saving");
            Ok(())
        }
    }
}

fn workbench(cx: &mut Context, canvas: &mut Canvas) {
    #[derive(State)]
    struct Scored;

    impl Scored {
        fn enter_level(&mut self, _: &mut Context) {}
    }

    impl Game for Scored {
        game!(bodies start tick draw);
        sample!("workbench: Save a file, and see it");
    }

    sample!("workbench: Values");
}
