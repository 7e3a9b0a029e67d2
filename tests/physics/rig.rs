//! A world with a level, and the helpers that the tests are written with.

pub use destructure_engine::prelude::*;
pub use destructure_scenes::{Scene, Stage, tag};

/// The height of the floor in every stage.
pub const FLOOR: i32 = Stage::FLOOR;

#[derive(Clone)]
pub struct Rig(pub Box<Bodies<256>>);

impl Rig {
    /// No level, and no gravity.
    pub fn space() -> Self {
        let mut rig = Self(Box::default());
        rig.world().set_gravity(Fix::ZERO);
        rig
    }

    pub fn sketch(drawing: &str) -> Self {
        let mut rig = Self(Box::default());
        rig.world().load(&destructure_format::sketch(drawing).open());
        rig
    }

    pub fn pit() -> Self {
        Self::sketch(Stage::Pit.sketch())
    }

    pub fn yard() -> Self {
        Self::sketch(Stage::Yard.sketch())
    }

    pub fn scene(scene: Scene) -> Self {
        let mut rig = Self::sketch(scene.stage().sketch());
        scene.build(&mut rig.world());
        rig
    }

    pub fn pile(seed: u32, shape: Shape) -> Self {
        let mut rig = Self::pit();
        destructure_scenes::pile(&mut rig.world(), 128, seed, |def| def, shape);
        rig
    }

    pub fn world(&mut self) -> World<'_> {
        self.0.world()
    }

    pub fn add(&mut self, def: BodyDef) -> BodyId {
        self.world().spawn(def).expect("the body is valid, and there is room")
    }

    pub fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.world().advance());
    }

    /// A reading after each of some ticks.
    pub fn watch<T>(&mut self, ticks: u32, mut read: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut tick = |_| {
            self.run(1);
            read(self)
        };
        (0..ticks).map(&mut tick).collect()
    }

    /// Runs until every dynamic body sleeps, and says how many ticks that took.
    #[track_caller]
    pub fn settle(&mut self, patience: u32) -> u32 {
        let ticks = (1..=patience).find(|_| {
            self.run(1);
            self.awake() == 0
        });
        ticks.unwrap_or_else(|| panic!("{} are awake after {patience} ticks", self.awake()))
    }

    pub fn awake(&mut self) -> usize {
        self.world().bodies().filter(|it| it.kind() == BodyKind::Dynamic && !it.is_asleep()).count()
    }

    #[track_caller]
    pub fn read<T>(&mut self, id: BodyId, read: impl FnOnce(Body<'_>) -> T) -> T {
        read(self.world().body(id).expect("the body lives"))
    }

    #[track_caller]
    pub fn at(&mut self, id: BodyId) -> Area {
        self.read(id, |body| body.rect().into())
    }

    #[track_caller]
    pub fn velocity(&mut self, id: BodyId) -> (f64, f64) {
        self.read(id, |body| (body.velocity().x.to_num(), body.velocity().y.to_num()))
    }

    pub fn tagged(&mut self, tag: u16) -> Vec<BodyId> {
        self.world().bodies().filter(|body| body.tag() == tag).map(|body| body.id()).collect()
    }

    pub fn areas(&mut self) -> Vec<Area> {
        self.world().bodies().map(|body| body.rect().into()).collect()
    }

    /// How deep the deepest two rectangles lie in each other.
    pub fn worst_overlap(&mut self) -> f64 {
        let areas = self.areas();
        let pairs =
            areas.iter().enumerate().flat_map(|(at, a)| areas[..at].iter().map(|b| a.depth_in(b)));
        greatest(pairs).max(0.0)
    }

    /// Kinetic and potential, of all dynamic bodies, with the floor as zero.
    pub fn energy(&mut self) -> f64 {
        let world = self.world();
        let gravity: f64 = world.gravity().to_num();
        let of = |body: Body<'_>| {
            let (x, y): (f64, f64) = (body.velocity().x.to_num(), body.velocity().y.to_num());
            // The velocity is that of half a tick ago.
            let height = f64::from(FLOOR) - Area::from(body.rect()).y + y / 2.0;
            body.mass().to_num::<f64>() * ((x * x + y * y) / 2.0 + gravity * height)
        };
        world.bodies().filter(|body| body.kind() == BodyKind::Dynamic).map(of).sum()
    }
}

/// A rectangle in floating point. `x` and `y` are its centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl From<Rect> for Area {
    fn from(Rect { min, max }: Rect) -> Self {
        let [left, right, top, bottom] = [min.x, max.x, min.y, max.y].map(Fix::to_num::<f64>);
        let (x, y) = ((left + right) / 2.0, (top + bottom) / 2.0);
        Self { left, right, top, bottom, x, y, width: right - left, height: bottom - top }
    }
}

impl Area {
    pub fn depth_in(&self, other: &Self) -> f64 {
        let across = self.right.min(other.right) - self.left.max(other.left);
        across.min(self.bottom.min(other.bottom) - self.top.max(other.top))
    }
}

/// A crate of 16 px, by its top-left corner.
pub fn crate_at(x: i32, y: i32) -> BodyDef {
    BodyDef::boxed(Rect::px(x, y, 16, 16))
}

/// A crate on the floor of a stage, or some crates' height above it.
pub fn stacked_crate(x: i32, layer: i32) -> BodyDef {
    crate_at(x, FLOOR - 16 - 16 * layer)
}

/// A ball of 16 px, by its centre.
pub fn ball_at(x: i32, y: i32) -> BodyDef {
    BodyDef::circle(Vec2::px(x, y), px(8))
}

pub fn wall(x: i32, y: i32, width: i32, height: i32) -> BodyDef {
    BodyDef::boxed(Rect::px(x, y, width, height)).kind(BodyKind::Static)
}

pub fn greatest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::MIN, f64::max)
}

pub fn least(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(f64::MAX, f64::min)
}

#[track_caller]
pub fn assert_near(value: f64, expected: impl Into<f64>, tolerance: f64) {
    let expected = expected.into();
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}

#[track_caller]
pub fn assert_within(value: f64, range: impl std::ops::RangeBounds<f64> + std::fmt::Debug) {
    assert!(range.contains(&value), "{value} is not in {range:?}");
}
