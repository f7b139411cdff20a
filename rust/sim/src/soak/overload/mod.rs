//! A second server, which runs beside the first under budgets that are too thin, with waves, pauses and hitches.

mod act;
mod arena;
mod promises;
mod seat;

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand_pcg::Pcg32;
use zopt_core::{Graph, Settings};

use super::SoakTally;
use super::scene::Dice;
use act::{ACT_FRAMES, Act, Pace};
use arena::Arena;
use promises::Ceiling;
use seat::Seat;

const SEATS: usize = 3;
/// The frames of an act in which its wave spawns, and in which the last seat's player is replaced.
const WAVE_FRAME: u64 = 60;
const JOIN_FRAME: u64 = 400;

pub(super) struct Overload {
    settings: Settings,
    dice: Dice,
    graph: Graph,
    arena: Arena,
    seats: Vec<Seat>,
    act: Act,
    pace: Pace,
    uplink: Ceiling,
    frames: u64,
}

impl Overload {
    pub(super) fn new(seed: u64, changed_settings: &str) -> Result<Self> {
        let mut settings = Settings::from_toml("stream.enabled = true")?;
        settings.merge_toml(changed_settings)?;
        let (mut dice, mut arena) = (Dice(Pcg32::seed_from_u64(!seed)), Arena::new());
        let mut graph = Graph::new(&arena.registry, &settings);
        arena.populate(&mut graph)?;
        let seats = (0..SEATS).map(|number| Seat::join(&mut graph, &mut arena, number)).collect::<Result<_>>()?;
        let (act, pace, uplink) = (Act::draw(0, &mut dice), Pace::default(), Ceiling::default());
        Ok(Self { settings, dice, graph, arena, seats, act, pace, uplink, frames: 0 })
    }

    pub(super) fn step(&mut self, tally: &mut SoakTally) -> Result<()> {
        match self.frames % ACT_FRAMES {
            0 => self.begin_act()?,
            WAVE_FRAME => self.arena.spawn_wave(&mut self.graph)?,
            JOIN_FRAME => self.replace_player()?,
            _ => {}
        }
        self.frames += 1;
        let frame = self.pace.next(&self.act, &mut self.dice, tally);
        self.arena.step(&mut self.graph, &self.act, frame, &mut self.dice)?;
        self.graph.begin_frame(frame.elapsed_s)?;
        let mut bytes = 0.0;
        for (number, seat) in self.seats.iter_mut().enumerate() {
            let result = seat.step(&mut self.graph, &self.arena, &self.act, frame, tally);
            bytes += result.with_context(|| format!("overloaded player {number}, {:?}", self.act))?;
        }
        let Some(rate) = self.act.uplink_bytes_per_second() else { return Ok(()) };
        // The uplink repays an overspend over some frames, and each connection can overrun by a send.
        let slack_bytes = rate + SEATS as f64 * self.act.slack_bytes();
        let result = self.uplink.check(bytes, rate * frame.elapsed_s, slack_bytes);
        result.with_context(|| format!("the uplink, {:?}", self.act))
    }

    fn begin_act(&mut self) -> Result<()> {
        (self.act, self.uplink) = (Act::draw(self.frames / ACT_FRAMES, &mut self.dice), Ceiling::default());
        let uplink = self.act.uplink_bytes_per_second().unwrap_or_default();
        self.settings.merge_toml(&format!("graph.uplink_bytes_per_second = {uplink}"))?;
        self.graph.apply_settings(&self.settings);
        self.arena.kill_wave(&mut self.graph)?;
        self.seats.iter_mut().try_for_each(|seat| seat.begin_act(&mut self.graph, &self.act))
    }

    fn replace_player(&mut self) -> Result<()> {
        self.seats.pop().context("there is no seat")?.quit(&mut self.graph, &mut self.arena)?;
        let mut seat = Seat::join(&mut self.graph, &mut self.arena, SEATS - 1)?;
        seat.begin_act(&mut self.graph, &self.act)?;
        self.seats.push(seat);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_check_catches_a_library_that_follows_other_rules() {
        for (setting, fault) in [
            ("adaptive.attacker_distance_cm = 100", "waited behind"),
            ("zombies.lod0_distance_cm = 1\nzombies.lod1_distance_cm = 2", "waited behind"),
            ("graph.max_channels = 40", "Enters have had less than their share"),
            ("adaptive.overdue_s = 600", "is starved"),
            ("graph.zombie_link_share = 0.25", "Zombies have had less than their share"),
            ("graph.max_bytes_per_second = 300", "left unused"),
        ] {
            let mut overload = Overload::new(1, setting).unwrap();
            let result = (0..20 * ACT_FRAMES).try_for_each(|_| overload.step(&mut SoakTally::default()));
            let error = format!("{:#}", result.expect_err(setting));
            assert!(error.contains(fault), "{setting}: {error}");
        }
    }
}
