//! The Bodies tab: pick a body, see its values, and drag it.

use destructure_desktop::platform::remote::BodyInfo;
use destructure_engine::math;
use destructure_engine::physics::{BodyId, BodyKind, Shape};
use egui::{Button, Color32, Pos2, RichText, Stroke, StrokeKind, Ui, Vec2};

use super::theme;
use super::viewport::{Viewport, to_egui, to_engine};
use crate::command::Command;
use crate::workbench::Workbench;

#[derive(Default)]
pub struct Bodies {
    /// Until one is picked, the hero is shown.
    picked: Option<BodyId>,
    drag: Option<Drag>,
    outlines: bool,
}

struct Drag {
    body: BodyId,
    /// Its centre in the level, and the mouse in the window, when the drag began.
    from: (Vec2, Pos2),
    was_paused: bool,
}

impl Bodies {
    pub fn panel(&mut self, ui: &mut Ui, workbench: &Workbench) {
        ui.weak("Click a body in the picture to see its values, and drag it to move it.");
        ui.checkbox(&mut self.outlines, "Outline every body");
        let shown = self.shown(workbench);
        if let Some(body) = shown {
            theme::section(ui, &name(body));
            theme::facts(ui, "body", &facts(body));
        }

        let bodies = &workbench.inspection.bodies.0;
        let asleep = bodies.iter().filter(|body| body.is_asleep).count();
        let count = format!(
            "{} of {} bodies, {asleep} asleep",
            bodies.len(),
            workbench.inspection.capacity
        );
        theme::section(ui, &count);
        ui.horizontal_wrapped(|ui| {
            for body in bodies {
                let text = RichText::new(name(body)).color(colour(body));
                let is_shown = shown.is_some_and(|it| it.id == body.id);
                if ui
                    .add(Button::new(text).selected(is_shown).wrap_mode(egui::TextWrapMode::Extend))
                    .clicked()
                {
                    self.picked = Some(body.id);
                }
            }
        });
    }

    pub fn overlay(&mut self, viewport: &Viewport, workbench: &mut Workbench) {
        if viewport.response.clicked() {
            self.pick(viewport, workbench);
        }
        self.drag(viewport, workbench);

        let hovered =
            viewport.response.hover_pos().and_then(|place| body_at(viewport, workbench, place));
        for body in &workbench.inspection.bodies.0 {
            if self.picked == Some(body.id) {
                outline(viewport, body, Stroke::new(2.0, Color32::WHITE));
            } else if self.outlines || hovered.is_some_and(|it| it.id == body.id) {
                outline(viewport, body, Stroke::new(1.0, colour(body)));
            }
        }
    }

    /// Picks the body under the mouse, and says whether there is one.
    pub fn pick(&mut self, viewport: &Viewport, workbench: &Workbench) -> bool {
        let place = viewport.response.interact_pointer_pos();
        self.picked =
            place.and_then(|place| body_at(viewport, workbench, place)).map(|body| body.id);
        self.picked.is_some()
    }

    fn shown<'a>(&self, workbench: &'a Workbench) -> Option<&'a BodyInfo> {
        let picked = workbench.inspection.bodies.0.iter().find(|body| Some(body.id) == self.picked);
        picked.or(workbench.inspection.hero())
    }

    /// Time stands still during a drag, which is then one change in the history.
    fn drag(&mut self, viewport: &Viewport, workbench: &mut Workbench) {
        let response = &viewport.response;
        if response.drag_started()
            && let Some(place) = response.ctx.input(|input| input.pointer.press_origin())
            && let Some(body) = body_at(viewport, workbench, place)
        {
            let (body, from) = (body.id, (to_egui(body.rect.centre()), place));
            let was_paused = workbench.status.is_paused;
            workbench.run(Command::SetPaused(true));
            (self.picked, self.drag) = (Some(body), Some(Drag { body, from, was_paused }));
        }
        let Some(Drag { body, from: (centre, start), was_paused }) = self.drag else { return };
        if let Some(place) = response.interact_pointer_pos()
            && (response.drag_started() || response.drag_delta() != Vec2::ZERO)
        {
            let moved = ((response.rect.clamp(place) - start) / viewport.scale).round();
            workbench.run(Command::Move(body, to_engine(centre + moved)));
        }
        if !response.dragged() {
            workbench.run(Command::SetPaused(was_paused));
            self.drag = None;
        }
    }
}

/// The smallest, so that a crate can be picked in front of a large sensor.
fn body_at<'a>(viewport: &Viewport, workbench: &'a Workbench, place: Pos2) -> Option<&'a BodyInfo> {
    let area = |body: &BodyInfo| viewport.area(body.rect);
    let under =
        workbench.inspection.bodies.0.iter().filter(|body| area(body).expand(2.0).contains(place));
    under.min_by(|a, b| area(a).area().total_cmp(&area(b).area()))
}

fn outline(viewport: &Viewport, body: &BodyInfo, stroke: Stroke) {
    let area = viewport.area(body.rect);
    match body.shape {
        Shape::Circle => viewport.painter.circle_stroke(area.center(), area.width() / 2.0, stroke),
        _ => viewport.painter.rect_stroke(area, 0, stroke, StrokeKind::Outside),
    };
}

fn name(body: &BodyInfo) -> String {
    format!("{} {}", body.class.0, body.id.index())
}

fn colour(body: &BodyInfo) -> Color32 {
    match body.kind {
        BodyKind::Dynamic if !body.is_asleep => theme::AMBER,
        BodyKind::Character => theme::GREEN,
        BodyKind::Kinematic | BodyKind::Sensor => theme::BLUE,
        _ => theme::DIM,
    }
}

fn facts(body: &BodyInfo) -> Vec<(&'static str, String)> {
    let pair = |it: math::Vec2| format!("{:.2}, {:.2}", f64::from(it.x), f64::from(it.y));
    let asleep = if body.is_asleep { ", asleep" } else { "" };
    let mut facts = vec![
        ("Kind", format!("{:?} {:?}{asleep}", body.kind, body.shape).to_lowercase()),
        ("State", body.state.0.clone()),
        ("Top left", pair(body.rect.min)),
        ("Size", pair(body.rect.size())),
        ("Velocity", pair(body.velocity)),
        ("Tag", body.tag.to_string()),
    ];
    if body.kind == BodyKind::Dynamic {
        let sides: Vec<_> = body.touching.0.iter().map(|side| format!("{side:?}")).collect();
        facts.extend([
            ("Size at rest", pair(body.rest_size)),
            ("Mass", body.mass.to_string()),
            ("Pressed on", sides.join(", ").to_lowercase()),
        ]);
    }
    facts
}
