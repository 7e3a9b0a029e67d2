//! One `key = value`, read as the kind of value that its key takes.

use std::ops::RangeInclusive;

use destructure_engine::character::Tuning;
use destructure_engine::math::Fix;
use toml::de::DeValue;

use crate::Diagnostic;

pub(super) struct Entry<'a> {
    /// `section.key`.
    pub name: String,
    pub value: &'a DeValue<'a>,
    /// The whole file, and where in it the key starts.
    pub text: &'a str,
    pub start: usize,
}

impl Entry<'_> {
    pub fn refuse(&self, problem: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        Diagnostic::new(problem, remedy).at(super::line(self.text, self.start))
    }

    /// A number, or a fraction in quotes such as `"332/256"`.
    pub fn number(&self, range: RangeInclusive<f64>) -> Result<Fix, Diagnostic> {
        self.within(range, "a number").map(Fix::saturating_from_num)
    }

    pub fn pixels(&self, most: f64) -> Result<Fix, Diagnostic> {
        self.number(0.0..=most)
    }

    pub fn size(&self) -> Result<Fix, Diagnostic> {
        let size = self.number(Tuning::MIN_SIZE.to_num()..=Tuning::MAX_SIZE.to_num())?;
        // Even, so that he has a middle.
        Ok(Fix::from_bits(size.to_bits() & !1))
    }

    /// Pixels a tick.
    pub fn speed(&self) -> Result<Fix, Diagnostic> {
        self.number(0.0..=Tuning::MAX_SPEED.to_num())
    }

    /// The acceleration that reaches a speed in this many ticks.
    pub fn ticks_to_reach(&self, speed: Fix) -> Result<Fix, Diagnostic> {
        Ok(match self.whole(0..=255)? {
            0 => 2 * Tuning::MAX_SPEED,
            ticks => Fix::from_bits((speed.to_bits() as u32).div_ceil(ticks.into()).max(1) as i32),
        })
    }

    pub fn count(&self) -> Result<u8, Diagnostic> {
        self.whole(0..=250).map(|count| count as u8)
    }

    pub fn whole(&self, range: RangeInclusive<u16>) -> Result<u16, Diagnostic> {
        let number =
            self.within((*range.start()).into()..=(*range.end()).into(), "a whole number")?;
        if number.fract() != 0.0 {
            let problem = format!("`{}` is a whole number, not {number}", self.key());
            return Err(self.refuse(problem, format!("the nearest is {}", number.round())));
        }
        Ok(number as u16)
    }

    pub fn flag(&self) -> Result<bool, Diagnostic> {
        self.value.as_bool().ok_or_else(|| {
            let problem = format!("`{}` is true or false, not {}", self.key(), self.shown());
            self.refuse(problem, "write `true` or `false`, without quotes")
        })
    }

    pub fn choice<T: Clone>(&self, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
        let typed = self.value.as_str().unwrap_or_default().trim();
        let found = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(typed));
        found.map(|(_, value)| value.clone()).ok_or_else(|| {
            let words = || choices.iter().map(|&(word, _)| word);
            let all = words().map(|word| format!("\"{word}\"")).collect::<Vec<_>>().join(", ");
            let nearest = super::nearest(typed, words());
            let problem = format!("`{}` cannot be {}", self.key(), self.shown());
            self.refuse(problem, format!("did you mean \"{nearest}\"? The choices are {all}"))
        })
    }

    fn within(&self, range: RangeInclusive<f64>, kind: &str) -> Result<f64, Diagnostic> {
        let (key, low, high) = (self.key(), *range.start(), *range.end());
        let Some(number) = self.as_f64().filter(|number| !number.is_nan()) else {
            let problem = format!("`{key}` is {kind}, not {}", self.shown());
            return Err(
                self.refuse(problem, format!("write {kind} from {low} to {high}, with no unit"))
            );
        };
        if !range.contains(&number) {
            let problem = format!("`{key}` goes from {low} to {high}, and cannot be {number}");
            return Err(self.refuse(problem, format!("the nearest is {}", number.clamp(low, high))));
        }
        Ok(number)
    }

    fn as_f64(&self) -> Option<f64> {
        match self.value {
            DeValue::Integer(it) => {
                i128::from_str_radix(it.as_str(), it.radix()).ok().map(|it| it as f64)
            }
            DeValue::Float(it) => it.as_str().parse().ok(),
            DeValue::String(it) => {
                let (over, under) = it.split_once('/').unwrap_or((it, "1"));
                Some(over.trim().parse::<f64>().ok()? / under.trim().parse::<f64>().ok()?)
            }
            _ => None,
        }
    }

    fn key(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    fn shown(&self) -> String {
        match self.value {
            DeValue::String(it) => format!("{it:?}"),
            DeValue::Integer(it) => it.to_string(),
            DeValue::Float(it) => it.to_string(),
            DeValue::Boolean(it) => it.to_string(),
            DeValue::Datetime(_) => "a date".into(),
            DeValue::Array(_) => "a list".into(),
            DeValue::Table(_) => "a section".into(),
        }
    }
}
