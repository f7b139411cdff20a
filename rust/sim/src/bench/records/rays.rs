//! Shots at the records, through the crowd's index and by a scan of them all.

use std::f64::consts::TAU;
use std::hint::black_box;

use anyhow::{Result, ensure};
use glam::{DVec2, DVec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use zopt_core::Handle;
use zopt_core::crowd::{Crowd, CrowdHit, CrowdKind};
use zopt_core::manager::Shot;

use super::meters::Meters;

const RAYS: usize = 16;
const LENGTH_CM: f64 = 10_000.0;
const ROUND_TRIP_S: f32 = 0.15;
/// A level ray within this of a capsule's centre meets its cylinder, which spares the scan the ends.
const BODY_CM: f64 = 50.0;
const OVERHEAD_CM: f64 = 100.0;

pub(super) struct Rays {
    random: Pcg64,
    /// Packed for the scan, outside its time.
    centres_cm: Vec<DVec3>,
}

impl Rays {
    pub(super) fn new() -> Self {
        Self { random: Pcg64::seed_from_u64(2), centres_cm: Vec::new() }
    }

    /// One from each player. Every job has new ones, so that it finds no cell in the cache because of the last.
    fn aim(&mut self, players_cm: &[[f64; 3]], above_cm: f64) -> [Shot; RAYS] {
        std::array::from_fn(|player| {
            let start_cm = DVec3::from(players_cm[player]).with_z(above_cm + self.random.random_range(0.0..BODY_CM));
            let way_cm = DVec2::from_angle(self.random.random_range(0.0..TAU)).extend(0.0) * LENGTH_CM;
            Shot { start_cm: start_cm.into(), end_cm: (start_cm + way_cm).into(), radius_cm: 0.0 }
        })
    }

    /// Fails if the index and the scan disagree.
    pub(super) fn run_frame(&mut self, crowd: &mut Crowd, players_cm: &[[f64; 3]], meters: &mut Meters) -> Result<()> {
        let mut hits = [CrowdHit::default(); 128];
        let mut cast = |name, shots: &[Shot], age_s: f32, room: usize| {
            meters.time(name, shots.len(), || {
                let mut nearest = [Handle::NULL; RAYS];
                for (shot, nearest) in shots.iter().zip(&mut nearest) {
                    if crowd.cast(shot, age_s, &mut hits[..room])? > 0 {
                        *nearest = hits[0].actor;
                    }
                }
                Ok(nearest)
            })
        };
        cast("index", &self.aim(players_cm, 0.0)[..1], 0.0, 1)?;
        let shots = self.aim(players_cm, 0.0);
        let found = cast("ray", &shots, 0.0, 1)?;
        cast("ray-rewound", &self.aim(players_cm, 0.0), ROUND_TRIP_S, 1)?;
        cast("ray-overhead", &self.aim(players_cm, OVERHEAD_CM), 0.0, 1)?;
        cast("ray-piercing", &self.aim(players_cm, 0.0), 0.0, 128)?;

        self.centres_cm.clear();
        self.centres_cm.extend(crowd.states().iter().map(|state| DVec3::from(state.position_cm)));
        let scanned = meters.time("scan", RAYS, || Ok(shots.map(|shot| scan(black_box(&self.centres_cm), &shot))))?;
        for (found, (row, distance_cm)) in found.into_iter().zip(scanned) {
            // Of several that overlap the start, each is as near as the others.
            let agree = distance_cm == 0.0 || found == row.map_or(Handle::NULL, |row| crowd.states()[row].actor);
            ensure!(agree, "a ray and the scan disagree");
        }
        Ok(())
    }
}

/// The first record that a level ray hits, and how far it has gone. Nearly all are passed over in two multiplications.
fn scan(centres_cm: &[DVec3], shot: &Shot) -> (Option<usize>, f64) {
    let (start_cm, radius_cm) = (DVec3::from(shot.start_cm), f64::from(CrowdKind::walker().radius_cm));
    let direction = (DVec3::from(shot.end_cm) - start_cm).truncate() / LENGTH_CM;
    let mut nearest = (None, LENGTH_CM);
    for (row, &centre_cm) in centres_cm.iter().enumerate() {
        let offset_cm = centre_cm - start_cm;
        let aside_cm = direction.perp_dot(offset_cm.truncate());
        if aside_cm.abs() <= radius_cm && offset_cm.z.abs() <= BODY_CM {
            let (along_cm, inside_cm) =
                (direction.dot(offset_cm.truncate()), (radius_cm.powi(2) - aside_cm.powi(2)).sqrt());
            if along_cm + inside_cm >= 0.0 && along_cm - inside_cm < nearest.1 {
                nearest = (Some(row), (along_cm - inside_cm).max(0.0));
            }
        }
    }
    nearest
}
