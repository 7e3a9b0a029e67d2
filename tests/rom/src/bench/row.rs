use std::fmt;

/// One figure.
pub struct Row {
    name: String,
    value: u32,
    unit: &'static str,
    budget: Option<u32>,
    target: Option<u32>,
}

impl Row {
    pub fn new(name: impl Into<String>, value: u32, unit: &'static str) -> Self {
        Self { name: name.into(), value, unit, budget: None, target: None }
    }

    pub fn cycles(name: impl Into<String>, value: u32) -> Self {
        Self::new(name, value, "cycles")
    }

    /// More than this fails the run. Only for emulated figures, which are exact.
    pub fn budget(self, most: u32) -> Self {
        Self { budget: Some(most), ..self }
    }

    /// What the figure should come down to. Missing it is shown, and fails nothing.
    pub fn target(self, most: u32) -> Self {
        Self { target: Some(most), ..self }
    }

    pub fn is_over_budget(&self) -> bool {
        self.budget.is_some_and(|budget| self.value > budget)
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "  {:<58}{:>10} {}", self.name, grouped(self.value), self.unit)?;
        for (limit, kind, if_over) in
            [(self.budget, "budget", "OVER"), (self.target, "target", "missed")]
        {
            match limit {
                Some(limit) if self.value > limit => {
                    write!(f, "  ({kind} {}: {if_over})", grouped(limit))?
                }
                Some(limit) => write!(f, "  ({kind} {})", grouped(limit))?,
                None => {}
            }
        }
        Ok(())
    }
}

fn grouped(value: u32) -> String {
    if value < 1000 {
        value.to_string()
    } else {
        format!("{},{:03}", grouped(value / 1000), value % 1000)
    }
}
