//! Reads the scopes that a ROM logs, as a call tree and as a trace.

use std::collections::HashMap;
use std::fmt;

use anyhow::{Context, Result, ensure};
use destructure_engine::input::Buttons;
use destructure_engine::platform::cartridge::{Log, Mark};
use destructure_engine::runtime::{CLOCK_HZ, FRAME_CYCLES};
use destructure_engine::state::Reader;
use serde_json::json;

use crate::{Program, Running};

/// Where the cycles of some ticks went. It prints as a table.
#[derive(Debug, Default)]
pub struct Profile {
    nodes: Vec<Node>,
    /// Each scope that has ended: its node, its beginning and its length.
    spans: Vec<(usize, u64, u64)>,
    open: Vec<(usize, u64)>,
    /// The clock, without its wrapping.
    now: u64,
    ticks: u32,
}

/// A scope's name, under one chain of others.
#[derive(Debug, Default)]
struct Node {
    name: String,
    parent: Option<usize>,
    calls: u64,
    total: u64,
    in_children: u64,
    longest: u64,
}

impl Profile {
    /// What makes Cargo build a game that logs its scopes.
    pub const CARGO_ARGUMENTS: [&str; 1] = ["--features=destructure-gba/profile"];

    /// Runs such a ROM, which holds its own input, and calls `ticked` after each tick.
    pub fn record(
        program: &Program,
        running: &mut Running,
        ticks: u32,
        mut ticked: impl FnMut(),
    ) -> Result<Self> {
        let log = program.address_of(Log::SYMBOL).context("the ROM was built with no profiler")?;
        let (mut profile, mut names, mut seen) =
            (Self { ticks, ..Self::default() }, HashMap::new(), 0);
        for tick in 1..=ticks {
            running.next_tick(Buttons::NONE)?;
            let read = |address, count| running.console.read(address, count);
            let count: u32 = Reader::new(&read(log, 4)).read()?;
            ensure!(
                count.wrapping_sub(seen) as usize <= Log::MARKS,
                "tick {tick} opens more than {} scopes\n  help: put a scope round a loop, not in it",
                Log::MARKS / 2
            );
            while seen != count {
                let offset = 4 + seen as usize % Log::MARKS * size_of::<Mark>();
                let mark: Mark =
                    Reader::new(&read(log + offset as u32, size_of::<Mark>())).read()?;
                let name = names.entry((mark.name, mark.name_length)).or_insert_with(|| {
                    String::from_utf8_lossy(&read(mark.name, mark.name_length.min(80) as usize))
                        .into_owned()
                });
                profile.mark((mark.name != 0).then_some(name), mark.cycles);
                seen = seen.wrapping_add(1);
            }
            ticked();
        }
        Ok(profile)
    }

    /// Begins a scope, or with no name ends one.
    fn mark(&mut self, name: Option<&str>, clock: u32) {
        self.now += u64::from(clock.wrapping_sub(self.now as u32));
        if let Some(name) = name {
            let parent = self.open.last().map(|&(node, _)| node);
            let known = self.nodes.iter().position(|it| it.parent == parent && it.name == name);
            let node = known.unwrap_or_else(|| {
                self.nodes.push(Node { name: name.into(), parent, ..Node::default() });
                self.nodes.len() - 1
            });
            self.open.push((node, self.now));
        } else if let Some((index, start)) = self.open.pop() {
            let (node, length) = (&mut self.nodes[index], self.now - start);
            node.calls += 1;
            node.total += length;
            node.longest = node.longest.max(length);
            if let Some(parent) = node.parent {
                self.nodes[parent].in_children += length;
            }
            self.spans.push((index, start, length));
        }
    }

    /// The text of a trace in Chrome's JSON format, which Perfetto opens.
    pub fn trace(&self) -> String {
        let microseconds = |cycles: u64| cycles as f64 * 1e6 / f64::from(CLOCK_HZ);
        let events = self.spans.iter().map(|&(node, start, length)| {
            let (name, ts, dur) = (&self.nodes[node].name, microseconds(start), microseconds(length));
            json!({"name": name, "ph": "X", "ts": ts, "dur": dur, "pid": 1, "tid": 1, "args": {"cycles": length}})
        });
        json!({ "traceEvents": events.collect::<Vec<_>>() }).to_string()
    }

    fn rows(&self, f: &mut fmt::Formatter<'_>, parent: Option<usize>, depth: usize) -> fmt::Result {
        let ticks = u64::from(self.ticks.max(1));
        for (index, node) in self.nodes.iter().enumerate().filter(|(_, it)| it.parent == parent) {
            let (total, own) =
                (node.total / ticks, node.total.saturating_sub(node.in_children) / ticks);
            writeln!(
                f,
                "{:<28}{total:>9}{own:>9}{:>8.1}%{:>9}{:>8.1}",
                "  ".repeat(depth) + &node.name,
                100.0 * total as f64 / f64::from(FRAME_CYCLES),
                node.longest,
                node.calls as f64 / ticks as f64
            )?;
            self.rows(f, Some(index), depth + 1)?;
        }
        Ok(())
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [name, total, own, frame, longest, calls] =
            ["cycles a tick", "total", "self", "frame", "longest", "calls"];
        writeln!(f, "{name:<28}{total:>9}{own:>9}{frame:>9}{longest:>9}{calls:>8}")?;
        self.rows(f, None, 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two ticks, across the clock's wrap. `leaf` is called under two parents.
    fn profile() -> Profile {
        let mut profile = Profile { ticks: 2, ..Profile::default() };
        for start in [u32::MAX - 2000, u32::MAX - 50] {
            let (tick, leaf) = (Some("tick"), Some("leaf"));
            let names = [tick, leaf, None, leaf, None, None, leaf, None];
            for (name, time) in names.into_iter().zip([0, 10, 40, 50, 70, 100, 200, 205]) {
                profile.mark(name, start.wrapping_add(time));
            }
        }
        profile
    }

    #[test]
    fn self_time_is_the_total_less_the_childrens() {
        let table = profile().to_string();
        let rows: Vec<Vec<_>> =
            table.lines().skip(1).map(|row| row.split_whitespace().collect()).collect();
        assert_eq!(rows[0], ["tick", "100", "50", "0.0%", "100", "1.0"]);
        assert_eq!(rows[1], ["leaf", "50", "50", "0.0%", "30", "2.0"]);
        assert_eq!(rows[2], ["leaf", "5", "5", "0.0%", "5", "1.0"]);
        assert!(table.contains("\n  leaf") && table.contains("\nleaf"));
    }

    #[test]
    fn the_trace_has_a_complete_event_for_each_scope() {
        let trace: serde_json::Value = serde_json::from_str(&profile().trace()).unwrap();
        let events = trace["traceEvents"].as_array().unwrap();
        assert_eq!(events.len(), 8);
        assert_eq!(
            (&events[6]["name"], &events[6]["args"]["cycles"]),
            (&json!("tick"), &json!(100))
        );
        assert_eq!(events[6]["dur"].as_f64().map(|it| (it * 100.0).round()), Some(596.0));
    }
}
