//! The Log tab: what the game has written with `log!`, around the present tick.

use egui::{Button, RichText, ScrollArea, Ui};

use super::theme;
use crate::command::Command;
use crate::workbench::Workbench;

const ROW_HEIGHT: f32 = 18.0;

#[derive(Default)]
pub struct LogView {
    search: String,
    /// The tick and the count of lines that it last scrolled for.
    followed: Option<(u32, usize)>,
}

impl LogView {
    pub fn panel(&mut self, ui: &mut Ui, mut scroll: ScrollArea, workbench: &mut Workbench) {
        if workbench.log.is_empty() {
            ui.weak("What the game writes shows here, and a click on a line goes to its tick.");
            ui.monospace("destructure_engine::log!(\"{} coins\", self.coins);");
            return;
        }
        let (search, tick) =
            (theme::search(ui, &mut self.search, "Find a line"), workbench.status.tick);
        let lines = workbench.log.iter().filter(|it| it.text.0.to_lowercase().contains(&search));
        let lines = Vec::from_iter(lines);

        ui.spacing_mut().item_spacing.y = 0.0;
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.y) = (ROW_HEIGHT, 0.0);
        let past = lines.partition_point(|line| line.tick <= tick);
        if self.followed.replace((tick, past)) != Some((tick, past)) {
            let offset = past as f32 * ROW_HEIGHT - 0.8 * ui.available_height();
            scroll = scroll.vertical_scroll_offset(offset.max(0.0));
        }
        let mut clicked = None;
        scroll.show_rows(ui, ROW_HEIGHT, lines.len(), |ui, rows| {
            for line in &lines[rows] {
                let colour = match line.tick.cmp(&tick) {
                    std::cmp::Ordering::Less => theme::TEXT,
                    std::cmp::Ordering::Equal => theme::AMBER,
                    std::cmp::Ordering::Greater => theme::DIM,
                };
                let number = RichText::new(format!("{:>6} ", line.tick)).monospace().weak();
                let text = RichText::new(line.text.0.replace('\n', " ")).monospace().color(colour);
                let row = Button::new((number, text)).frame_when_inactive(false).truncate();
                if ui.add(row).on_hover_text(&line.text.0).clicked() {
                    clicked = Some(line.tick);
                }
            }
        });
        clicked.into_iter().for_each(|tick| workbench.run(Command::GoTo(tick)));
    }
}
