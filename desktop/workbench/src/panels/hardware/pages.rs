//! The Hardware tab's pages: OAM and scanlines, VRAM, palettes, the streamer and cycles.

use destructure_desktop::platform::remote::{HardwareInfo, SpriteInfo};
use destructure_engine::platform::frame::{OAM_ENTRIES, SCANLINE_CYCLES};
use destructure_engine::runtime::FRAME_CYCLES;
use egui::{Rect, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use super::memory;
use super::plot::{Plot, meter};
use crate::command::Command;
use crate::panels::texture::Texture;
use crate::panels::viewport::Viewport;
use crate::panels::{theme, toolbar};
use crate::workbench::Workbench;

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Sprites,
    Vram,
    Palettes,
    Streamer,
    Cycles,
}

const FIRST_MEASURED: usize = 2;

const PAGES: [(Page, &str); 5] = [
    (Page::Sprites, "OAM and scanlines"),
    (Page::Vram, "VRAM"),
    (Page::Palettes, "Palette RAM"),
    (Page::Streamer, "Streamer"),
    (Page::Cycles, "Cycles"),
];

#[derive(Default)]
pub struct HardwareView {
    page: Page,
    tiles: Texture<u64>,
    /// What the mouse is over: an entry of OAM, or a scanline.
    marked: Option<Rect>,
}

impl HardwareView {
    pub fn panel(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        theme::tabs(ui, &mut self.page, &PAGES);
        self.marked = None;
        match (self.page, &workbench.inspection.hardware) {
            (Page::Cycles, _) => cycles(ui, workbench),
            (Page::Sprites, Some(hardware)) => self.sprites(ui, hardware),
            (Page::Vram, Some(hardware)) => {
                let texture =
                    self.tiles.get(ui, workbench.inspection_count, || memory::tiles(hardware));
                memory::vram(ui, hardware, texture);
            }
            (Page::Palettes, Some(hardware)) => memory::palettes(ui, hardware),
            (Page::Streamer, Some(hardware)) => streamer(ui, hardware),
            (_, None) => {}
        }
    }

    pub fn overlay(&self, viewport: &Viewport, workbench: &Workbench) {
        let outline = |rect: Rect, stroke| {
            let [min, max] =
                [rect.min, rect.max].map(|corner| viewport.on_screen(corner.to_vec2()));
            viewport.painter.rect_stroke(Rect { min, max }, 0, stroke, StrokeKind::Inside);
        };
        if let Some(hardware) =
            workbench.inspection.hardware.as_ref().filter(|_| self.page == Page::Sprites)
        {
            let stroke = Stroke::new(1.0, theme::BLUE);
            hardware.sprites.0.iter().for_each(|sprite| outline(area(sprite), stroke));
        }
        self.marked.into_iter().for_each(|rect| outline(rect, Stroke::new(2.0, theme::AMBER)));
    }

    fn sprites(&mut self, ui: &mut Ui, hardware: &HardwareInfo) {
        let lines = hardware.scanlines.map(u32::from);
        let worst = lines.iter().max().unwrap_or(&0);
        theme::section(
            ui,
            &format!("Sprite cycles by scanline: at most {worst} of {SCANLINE_CYCLES}"),
        );
        let plot = Plot { values: &lines, limit: SCANLINE_CYCLES as u32, first: 0, what: "line" };
        let (_, line) = plot.show(ui, 90.0, None);
        self.marked = line.map(|y| Rect::from_min_size([0.0, y as f32].into(), vec2(240.0, 1.0)));
        if let Some(dropped) = &hardware.dropped {
            ui.colored_label(theme::RED, &dropped.0);
        }

        theme::section(ui, &format!("{} of {OAM_ENTRIES} OAM entries", hardware.sprites.0.len()));
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.label(
            RichText::new("entry     x    y   size   tile  bank  priority  matrix")
                .monospace()
                .weak(),
        );
        for sprite in &hardware.sprites.0 {
            let SpriteInfo {
                entry, at: [x, y], size: [width, height], tile, bank, priority, ..
            } = sprite;
            let matrix = sprite.matrix.map(|it| it.to_string()).unwrap_or_default();
            let row = format!(
                "{entry:5} {x:5} {y:4} {width:3}×{height:<3} {tile:5} {bank:5} {priority:9} {matrix:>7}"
            );
            if ui.monospace(row).interact(Sense::hover()).hovered() {
                self.marked = Some(area(sprite));
            }
        }
    }
}

fn area(sprite: &SpriteInfo) -> Rect {
    Rect::from_min_size(sprite.at.map(f32::from).into(), sprite.size.map(f32::from).into())
}

fn streamer(ui: &mut Ui, hardware: &HardwareInfo) {
    let streamer = &hardware.streamer;
    theme::section(ui, "This frame");
    meter(ui, "Queue", streamer.queued, "blobs");
    meter(ui, "Budget", streamer.budget, "bytes a frame");
    meter(ui, "Cache", streamer.cached, "bytes");
    let facts = [
        ("Uploaded", format!("{} bytes in this vblank", streamer.uploaded)),
        ("Late", format!("{} blobs were needed before they had arrived", streamer.late)),
    ];
    theme::facts(ui, "streamer", &facts);
    ui.add_space(6.0);
    ui.weak(
        "The desktop gives the streamer a quarter of each frame; the console gives it what is spare. \
         Rewinding, reloading or skipping a frame empties the cache, so watch it during play.",
    );
}

fn cycles(ui: &mut Ui, workbench: &mut Workbench) {
    ui.weak("Builds the ROM, and plays this run's input in mGBA, from power-on to this tick.");
    if workbench.status.is_measuring {
        ui.colored_label(theme::BLUE, "Building the ROM and measuring…");
    } else {
        toolbar::button(ui, workbench, "Measure in mGBA", Command::Measure);
    }
    let ticks = (FIRST_MEASURED..).zip(workbench.builds().cycles.iter().copied());
    let Some((worst_tick, worst)) = ticks.max_by_key(|&(_, cycles)| cycles) else { return };

    theme::section(ui, "Cycles by frame. Click to go there.");
    let plot = Plot {
        values: &workbench.builds().cycles,
        limit: FRAME_CYCLES,
        first: FIRST_MEASURED,
        what: "tick",
    };
    let (response, hovered) = plot.show(ui, 220.0, Some(workbench.status.tick as usize));
    let share =
        |cycles: f64| format!("{cycles:.0} ({:.0}%)", 100.0 * cycles / f64::from(FRAME_CYCLES));
    let total: f64 = workbench.builds().cycles.iter().copied().map(f64::from).sum();
    let facts = [
        ("Mean", share(total / workbench.builds().cycles.len() as f64)),
        ("Worst", format!("{} at tick {worst_tick}", share(worst.into()))),
        (
            "Over a frame",
            workbench.builds().cycles.iter().filter(|&&it| it >= FRAME_CYCLES).count().to_string(),
        ),
    ];
    theme::facts(ui, "cycles", &facts);
    if let Some(tick) = hovered.filter(|_| response.clicked()) {
        workbench.run(Command::GoTo(tick as u32));
    }
}
