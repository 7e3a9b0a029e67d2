//! Meters and bar charts that show figures against their limits.

use egui::{Align2, FontId, ProgressBar, Rect, Response, Sense, Stroke, Ui, pos2, vec2};

use crate::panels::theme;

pub fn meter(ui: &mut Ui, what: &str, [used, limit]: [u32; 2], unit: &str) {
    let bar = ProgressBar::new(used as f32 / limit.max(1) as f32).corner_radius(2);
    ui.add(bar.text(format!("{what}: {used} of {limit} {unit}")));
}

/// Cycles as bars. Where several share a column, it shows the worst.
pub struct Plot<'a> {
    pub values: &'a [u32],
    pub limit: u32,
    /// What the first value is counted as, and what is counted.
    pub first: usize,
    pub what: &'a str,
}

impl Plot<'_> {
    /// Gives the number of the value under the mouse.
    pub fn show(
        &self,
        ui: &mut Ui,
        height: f32,
        cursor: Option<usize>,
    ) -> (Response, Option<usize>) {
        let (response, painter) =
            ui.allocate_painter(vec2(ui.available_width(), height), Sense::click());
        let (rect, count) = (response.rect, self.values.len());
        let top = self.values.iter().fold(self.limit, |top, &it| top.max(it)).min(3 * self.limit);
        let y = |value: u32| rect.bottom() - (height - 16.0) * value.min(top) as f32 / top as f32;
        let x = |index: usize| (rect.left() + rect.width() * index as f32 / count as f32).round();
        painter.rect_filled(rect, 2, theme::BACKGROUND);

        let (share, mut hovered) = (count.div_ceil(rect.width() as usize).max(1), None);
        for (start, values) in (0..).step_by(share).zip(self.values.chunks(share)) {
            let Some((at, &value)) = (start..).zip(values).max_by_key(|it| it.1) else { continue };
            let bar =
                Rect::from_x_y_ranges(x(start)..=x(start + values.len()), y(value)..=rect.bottom());
            let is_hovered =
                response.hover_pos().is_some_and(|mouse| bar.x_range().contains(mouse.x));
            let colour = if value >= self.limit { theme::RED } else { theme::BLUE };
            painter.rect_filled(bar, 0, if is_hovered { theme::AMBER } else { colour });
            hovered = is_hovered.then_some((self.first + at, value)).or(hovered);
        }

        painter.hline(rect.x_range(), y(self.limit).round(), Stroke::new(1.0, theme::RED));
        let (corner, font) = (pos2(rect.right() - 4.0, y(self.limit)), FontId::monospace(11.0));
        painter.text(corner, Align2::RIGHT_BOTTOM, self.limit, font.clone(), theme::RED);
        if let Some(index) =
            cursor.and_then(|it| it.checked_sub(self.first)).filter(|&it| it < count)
        {
            painter.vline(x(index), rect.y_range(), Stroke::new(1.0, theme::TEXT));
        }
        if let Some((number, value)) = hovered {
            let text = format!("{} {number}: {value} cycles", self.what);
            painter.text(rect.min + vec2(4.0, 2.0), Align2::LEFT_TOP, text, font, theme::AMBER);
        }
        (response, hovered.map(|(number, _)| number))
    }
}
