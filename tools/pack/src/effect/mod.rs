//! Particle effects, baked into tables so that the console works nothing out.

pub(crate) mod file;
mod look;

use destructure_engine::assets::{EffectId, SpriteId};
use destructure_engine::math::Rng;
use destructure_engine::platform::records::VARIANTS;
use destructure_engine::state::State;

pub use file::Effect;

use self::file::ONE;
use self::look::{Look, look, suggestion};
use crate::sheet::{Load, Sheet};
use crate::{Diagnostic, Record};

/// The most effects that one can start besides itself.
const MAX_COMPANIONS: usize = 16;

/// A record for each effect, and the sheets that had to be made for them.
pub(crate) fn bake(
    effects: &[Effect],
    sheets: &[Sheet],
    load: &mut Load,
) -> Result<(Vec<Record>, Vec<Sheet>), Diagnostic> {
    let (mut records, mut made) = (Vec::new(), Vec::new());
    for effect in effects {
        let in_its_file = |fault: Diagnostic| effect.file.iter().fold(fault, Diagnostic::in_file);
        let look = look(effect, sheets, load).map_err(in_its_file)?;
        check_companions(effect, effects).map_err(in_its_file)?;
        records.push(Record::new::<EffectId>(&effect.name, record(effect, &look)));
        made.extend(look.sheet);
    }
    Ok((records, made))
}

fn check_companions(effect: &Effect, effects: &[Effect]) -> Result<(), Diagnostic> {
    let names = || Vec::from_iter(effects.iter().map(|it| it.name.clone()));
    for (index, (name, place)) in effect.companions.iter().enumerate() {
        let (problem, remedy) = match effects.iter().find(|it| it.name == *name) {
            None => (format!("there is no effect called `{name}`"), suggestion(name, &names())),
            Some(other) if !other.companions.is_empty() => (
                format!("`{name}` has a `with` of its own"),
                "list only effects that have none".into(),
            ),
            _ if index == MAX_COMPANIONS => {
                (format!("it starts over {MAX_COMPANIONS} other effects"), "list fewer".into())
            }
            _ => continue,
        };
        return Err(Diagnostic::new(problem, remedy).at(place));
    }
    Ok(())
}

fn record(effect: &Effect, look: &Look) -> Vec<u8> {
    let mut bytes = Vec::new();
    let (life, companions) = (look.ticks.len() as u16, effect.companions.len() as u16);
    let launches = effect.count * VARIANTS as u16;
    SpriteId::named(&look.sprite).write(&mut bytes);
    [effect.count, launches, life, companions, effect.translucent.into(), 0].write(&mut bytes);

    let mut rng = Rng::new(0);
    (0..launches)
        .for_each(|number| launch(effect, number % effect.count, &mut rng).write(&mut bytes));

    // Drag takes the same share of every velocity, so all particles follow one curve, scaled.
    let kept = 1.0 - f64::from(effect.drag) / ONE;
    let (mut travel, mut pace, mut fall, mut falling) = (0.0_f64, 256.0, 0.0_f64, 0.0);
    for &tick in &look.ticks {
        (travel.round() as u16, tick, fall.round() as i32).write(&mut bytes);
        falling = falling * kept + f64::from(effect.gravity);
        (travel, fall, pace) = (travel + pace, fall + falling, pace * kept);
    }
    effect.companions.iter().for_each(|(name, _)| EffectId::named(name).write(&mut bytes));
    bytes
}

/// A particle's velocity, then its offset and its delay.
fn launch(effect: &Effect, number: u16, rng: &mut Rng) -> ([i16; 2], [i8; 2], [u8; 2]) {
    let mut unit = || f64::from(rng.int(0..4097)) / 4096.0;
    // Each particle has its own slice of the fan and of the delay, so that a burst never clumps.
    let mut share = || (f64::from(number) + unit()) / f64::from(effect.count);
    let degrees = f64::from(effect.direction) + f64::from(effect.spread) * (share() - 0.5);
    let delay = if number == 0 { 0.0 } else { f64::from(effect.delay) * share() };

    let [slow, fast] = effect.speed.map(|it| f64::from(it) * 256.0 / ONE);
    let speed = slow + (fast - slow) * unit();
    let velocity = [sine(degrees + 90.0), -sine(degrees)].map(|it| (it * speed).round() as i16);
    let offset = effect.area.map(|side| (f64::from(side) * (unit() - 0.5)).round() as i8);
    (velocity, offset, [delay.round() as u8, 0])
}

/// Bhaskara's, good to 0.002. A library's sine may differ between machines, and a pack must not.
fn sine(degrees: f64) -> f64 {
    let turn = degrees.rem_euclid(360.0);
    let arch = turn % 180.0 * (180.0 - turn % 180.0);
    (4.0 * arch / (40500.0 - arch)).copysign(180.0 - turn)
}
