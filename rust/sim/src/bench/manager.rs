//! The manager with no limits, against a plain loop and a comparison sort.

use anyhow::Result;
use glam::DVec3;
use zopt_core::manager::{Manager, Observer, ZombieStatus};
use zopt_core::{RateChange, Settings};

use super::duel::{Crowd, Duellist, FRAME_S, Sides};

pub(super) fn sides(crowd: &Crowd, settings: &Settings) -> Result<Sides> {
    let mut settings = settings.clone();
    settings.merge_toml("[zombies]\ndistance_updates_per_frame = 0\nmovement_updates_per_frame = 0")?;
    let zombies = crowd.states.len();
    let library = Library {
        manager: crowd.manager(&settings)?,
        observers: crowd.players_cm.iter().copied().map(Observer::anchor).collect(),
        changes: vec![ZombieStatus::default(); zombies],
        rates: vec![RateChange::default(); zombies],
    };
    let zombies = vec![Zombie { lod: 4, rank: 0, rate_hz: 0.0 }; zombies];
    Ok([Box::new(library), Box::new(Plain { zombies, order: Vec::new(), rates: Vec::new() })])
}

struct Library {
    manager: Manager,
    observers: Vec<Observer>,
    changes: Vec<ZombieStatus>,
    rates: Vec<RateChange>,
}

impl Duellist for Library {
    fn run_frame(&mut self, crowd: &Crowd) -> Result<()> {
        self.manager.move_actors(&crowd.states)?;
        self.manager.update(FRAME_S, &self.observers)?;
        self.manager.take_changes(&mut self.changes);
        self.manager.take_rates(&mut self.rates);
        Ok(())
    }

    fn results(&self, crowd: &Crowd) -> Result<Vec<u64>> {
        let statuses = crowd.states.iter().map(|state| self.manager.status(state.actor));
        let statuses = statuses.collect::<Result<Vec<_>, _>>()?;
        Ok(statuses.iter().flat_map(|it| [it.lod.0.into(), it.rank.0.into(), it.rate_hz as u64]).collect())
    }
}

#[derive(Clone)]
struct Zombie {
    lod: usize,
    rank: usize,
    rate_hz: f32,
}

/// Does less than the manager: no handles, checks, guards or per-LOD values.
struct Plain {
    zombies: Vec<Zombie>,
    /// The bits of a squared distance sort as it does, and faster.
    order: Vec<(u64, u32)>,
    rates: Vec<RateChange>,
}

impl Duellist for Plain {
    fn run_frame(&mut self, crowd: &Crowd) -> Result<()> {
        const EDGES_CM: [f64; 4] = [600.0, 1_200.0, 3_000.0, 10_000.0];
        const MARGINS_CM: [f64; 4] = [630.0, 1_260.0, 3_150.0, 10_500.0];
        self.order.clear();
        for (index, (state, zombie)) in (0..).zip(crowd.states.iter().zip(&mut self.zombies)) {
            let mut nearest = f64::INFINITY;
            for &player_cm in &crowd.players_cm {
                let squared = DVec3::from(state.position_cm).distance_squared(player_cm.into());
                nearest = if squared < nearest { squared } else { nearest };
            }
            let passed = |edges_cm: [f64; 4]| edges_cm.iter().filter(|&edge_cm| nearest >= edge_cm * edge_cm).count();
            zombie.lod = zombie.lod.max(passed(MARGINS_CM)).min(passed(EDGES_CM));
            self.order.push((nearest.to_bits(), index));
        }
        self.order.sort_unstable_by_key(|&(distance, _)| distance);
        self.rates.clear();
        for (rank, &(_, index)) in self.order.iter().enumerate() {
            let zombie = &mut self.zombies[index as usize];
            let grade = if rank <= 30 && zombie.lod < 4 { zombie.lod.saturating_sub(2) } else { zombie.lod };
            let rate_hz = [12.0, 8.0, 6.0, 4.0, 1.0][grade];
            zombie.rank = rank;
            if std::mem::replace(&mut zombie.rate_hz, rate_hz) != rate_hz {
                self.rates.push(RateChange { actor: crowd.states[index as usize].actor, rate_hz });
            }
        }
        Ok(())
    }

    fn results(&self, _: &Crowd) -> Result<Vec<u64>> {
        Ok(self.zombies.iter().flat_map(|it| [it.lod as u64, it.rank as u64, it.rate_hz as u64]).collect())
    }
}
