//! The Level tab: shows collision over the picture, and what each part of the map was taken for.

use destructure_pack::platform::survey::{Area, Guess, Kind, Patch, Subject, Survey};
use egui::{
    Align2, Button, Color32, FontId, Grid, Label, Rect, RichText, Sense, Shape, Stroke, StrokeKind,
    Ui, vec2,
};

use super::file_names::short;
use super::theme;
use super::viewport::{Viewport, to_engine};
use crate::workbench::Workbench;

/// The list is drawn on every frame, and a map may have thousands of named objects.
const MOST_ROWS: usize = 200;

/// Names a guess from one build to the next.
type Name = (Subject, String);

#[derive(Default)]
pub struct LevelView {
    /// The one that is outlined, and can be corrected.
    picked: Option<Name>,
    /// All that was under the last click in the picture, the most particular first.
    clicked: Vec<Name>,
}

impl LevelView {
    pub fn panel(&mut self, ui: &mut Ui, workbench: &mut Workbench) {
        let Some((name, survey)) = shown(workbench) else {
            ui.weak("No level is loaded. Play on to one, or start with --level.");
            return;
        };
        let file = workbench.builds().guesses.project_file().map(short);
        ui.weak(match &file {
            Some(file) => format!(
                "Click in the picture or in the list, then say what that is. It is written to \
                 {file}, and holds for every level."
            ),
            None => "Click in the picture or in the list to see what that was taken for. The host \
                     can correct it."
                .into(),
        });
        legend(ui, survey);
        let correction = self.chooser(ui, survey, file.is_some());

        let Survey { start: [x, y], why_start, .. } = survey;
        theme::section(ui, &format!("{name}: the start is at {x},{y} ({why_start})"));
        Grid::new("guesses").striped(true).num_columns(3).min_col_width(70.0).show(ui, |ui| {
            for guess in survey.guesses.iter().filter(|it| !it.is_minor).take(MOST_ROWS) {
                let title = format!("{} {guess:.24}", guess.subject);
                if ui.selectable_label(self.is_picked(guess), title).clicked() {
                    (self.picked, self.clicked) = (Some(name_of(guess)), Vec::new());
                }
                ui.colored_label(colour_of(&guess.meaning), &guess.meaning);
                ui.add(Label::new(RichText::new(&guess.why).weak()).truncate());
                ui.end_row();
            }
        });
        if let Some((subject, key, meaning)) = correction {
            workbench.correct(subject, &key, meaning.as_deref());
        }
    }

    /// The buttons for the picked guess. Gives the correction that was asked for.
    fn chooser(
        &mut self,
        ui: &mut Ui,
        survey: &Survey,
        can_correct: bool,
    ) -> Option<(Subject, String, Option<String>)> {
        let guess = survey.guesses.iter().find(|guess| self.is_picked(guess))?;
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            let alone = [name_of(guess)];
            for name in if self.clicked.is_empty() { &alone[..] } else { &self.clicked } {
                let title = format!("{} {:.48}", name.0, name.1);
                ui.selectable_value(&mut self.picked, Some(name.clone()), title);
            }
        });
        ui.label(format!("Taken for {}: {}", guess.meaning, guess.why));
        if !can_correct {
            ui.separator();
            return None;
        }

        let is_hidden = guess.meaning.ends_with(", hidden");
        let kind = guess.meaning.trim_end_matches(", hidden");
        let mut asked = None;
        ui.horizontal_wrapped(|ui| {
            let is_kind = |choice: &&str| !["hidden", "drawn", "foreground"].contains(choice);
            for choice in guess.subject.choices().into_iter().filter(is_kind) {
                let text = RichText::new(choice).color(colour_of(choice));
                if ui.add(Button::new(text).selected(kind == choice)).clicked() {
                    asked =
                        Some(Some(format!("{choice}{}", if is_hidden { ", hidden" } else { "" })));
                }
            }
        });
        ui.horizontal(|ui| {
            if guess.subject == Subject::Layer
                && ui.checkbox(&mut { is_hidden }, "Not drawn in play").changed()
            {
                let drawing = if is_hidden { "drawn" } else { "hidden" };
                let is_word = kind.split(", ").all(|it| guess.subject.choices().contains(&it));
                asked = Some(Some(if is_word {
                    format!("{kind}, {drawing}")
                } else {
                    drawing.to_owned()
                }));
            }
            if ui.button("Guess again").on_hover_text("Remove its line from the file").clicked() {
                asked = Some(None);
            }
        });
        ui.separator();
        asked.map(|meaning| (guess.subject, guess.key.clone(), meaning))
    }

    pub fn overlay(&mut self, viewport: &Viewport, workbench: &Workbench) {
        let Some((_, survey)) = shown(workbench) else { return };
        if viewport.response.clicked()
            && let Some(place) = viewport.response.interact_pointer_pos()
        {
            let pixel = viewport.level_pixel(place).floor();
            self.clicked = under(survey, [pixel.x as i32, pixel.y as i32]);
            self.picked = self.clicked.first().cloned();
        }

        let painter = &viewport.painter;
        let in_view = |area: &Area| {
            Some(on_screen(viewport, *area)).filter(|it| it.intersects(viewport.response.rect))
        };
        painter.rect_filled(viewport.response.rect, 0, Color32::from_black_alpha(70));
        for patch in &survey.patches {
            painter.extend(in_view(&patch.area).map(|rect| shape(patch, rect, viewport.scale)));
        }
        for rect in survey.reached.iter().filter_map(in_view) {
            painter.rect_filled(rect, 0, rgb(Survey::REACHED));
        }
        for (name, area, colour) in survey.labels() {
            let Some(rect) = in_view(&area) else { continue };
            painter.rect_stroke(rect, 0, Stroke::new(1.5, rgb(colour)), StrokeKind::Outside);
            let name = format!("{name:.24}");
            painter.text(
                rect.left_top(),
                Align2::LEFT_BOTTOM,
                name,
                FontId::proportional(12.0),
                rgb(colour),
            );
        }
        let picked = survey.guesses.iter().filter(|guess| self.is_picked(guess));
        for rect in picked.flat_map(|guess| &guess.areas).filter_map(in_view) {
            painter.rect(
                rect,
                0,
                Color32::from_white_alpha(40),
                Stroke::new(2.0, Color32::WHITE),
                StrokeKind::Inside,
            );
        }
    }

    fn is_picked(&self, guess: &Guess) -> bool {
        self.picked
            .as_ref()
            .is_some_and(|(subject, key)| (*subject, key) == (guess.subject, &guess.key))
    }
}

fn shown(workbench: &Workbench) -> Option<&(String, Survey)> {
    workbench.builds().guesses.level(workbench.inspection.level?)
}

fn name_of(guess: &Guess) -> Name {
    (guess.subject, guess.key.clone())
}

/// What is at a pixel: objects, then values and marked tiles, then layers from the front, and last the
/// tiles that only follow their layers.
fn under(survey: &Survey, [x, y]: [i32; 2]) -> Vec<Name> {
    // A point is too small to hit.
    let holds = |slack: i32, it: &Area| {
        (it.left - slack..it.right + slack).contains(&x)
            && (it.top - slack..it.bottom + slack).contains(&y)
    };
    let is_there = |guess: &&Guess| {
        let slack = if guess.subject == Subject::Object { 2 } else { 0 };
        guess.areas.iter().any(|area| holds(slack, area))
    };
    let mut found = Vec::from_iter(survey.guesses.iter().rev().filter(is_there));
    found.sort_by_key(|guess| guess.is_minor);
    found.into_iter().take(8).map(name_of).collect()
}

fn legend(ui: &mut Ui, survey: &Survey) {
    ui.horizontal_wrapped(|ui| {
        for (name, colour) in survey.legend() {
            let (swatch, _) = ui.allocate_exact_size(vec2(9.0, 9.0), Sense::hover());
            ui.painter().rect_filled(swatch, 0, rgb(colour));
            ui.add(Label::new(RichText::new(name).small()).extend());
        }
    });
}

fn shape(patch: &Patch, rect: Rect, scale: f32) -> Shape {
    let colour = rgb(patch.kind.colour());
    match patch.heights {
        Some(heights) => {
            let [left, right] = heights.map(|height| vec2(0.0, f32::from(height) * scale));
            let corners = [
                rect.left_bottom() - left,
                rect.right_bottom() - right,
                rect.right_bottom(),
                rect.left_bottom(),
            ];
            let mut corners = corners.to_vec();
            corners.dedup();
            Shape::convex_polygon(corners, colour.gamma_multiply(0.65), Stroke::NONE)
        }
        // Only its top holds anything.
        None if patch.kind == Kind::OneWay => {
            Shape::rect_filled(rect.with_max_y(rect.top() + 3.0 * scale), 0, colour)
        }
        None => Shape::rect_filled(rect, 0, colour.gamma_multiply(0.5)),
    }
}

fn on_screen(viewport: &Viewport, Area { left, top, right, bottom }: Area) -> Rect {
    let place = |x: i32, y: i32| {
        viewport
            .in_level(to_engine(vec2(x as f32, y as f32).clamp(vec2(-1e5, -1e5), vec2(1e5, 1e5))))
    };
    Rect::from_min_max(place(left, top), place(right, bottom))
}

fn colour_of(meaning: &str) -> Color32 {
    let kind = Kind::ALL.into_iter().find(|kind| meaning.starts_with(kind.name()));
    kind.map_or(theme::TEXT, |kind| rgb(kind.colour()).lerp_to_gamma(Color32::WHITE, 0.25))
}

fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}
