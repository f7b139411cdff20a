//! Checks the LODs that the manager reports against each zombie's distance to each player.

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;
use zopt_core::Handle;
use zopt_core::manager::{Lod, Manager, ZombieStatus};

use super::FRAME_S;
use super::scene::{Scene, TOP_SPEED_CM_S};

/// The default settings.
const EDGES_CM: [f64; 4] = [600.0, 1_200.0, 3_000.0, 10_000.0];
const MARGIN: f64 = 1.05;
/// A zombie may be measured first in one lap of five frames, and last in the next.
const STALE_FRAMES: u64 = 10;
const SLACK_CM: f64 = 2.0 * TOP_SPEED_CM_S * STALE_FRAMES as f64 * FRAME_S;

#[derive(Default)]
pub(super) struct Lods {
    reported: FxHashMap<Handle, Lod>,
    settled_at: u64,
}

impl Lods {
    pub(super) fn forget(&mut self, zombie: Handle) {
        self.reported.remove(&zombie);
    }

    /// A player came, went or jumped, and the manager learns of it only as it measures.
    pub(super) fn allow_a_lap(&mut self, tick: u64) {
        self.settled_at = tick + STALE_FRAMES;
    }

    pub(super) fn check(&mut self, manager: &mut Manager, scene: &Scene) -> Result<()> {
        let mut changes = [ZombieStatus::default(); 16];
        while let count @ 1.. = manager.take_changes(&mut changes) {
            self.reported.extend(changes[..count].iter().map(|status| (status.actor, status.lod)));
        }
        let lod_at = |distance_cm: f64| Lod(EDGES_CM.iter().filter(|&&edge_cm| distance_cm >= edge_cm).count() as u32);
        for (handle, zombie) in scene.actors.iter().filter(|(_, it)| it.is_zombie && scene.tick >= self.settled_at) {
            let squares =
                scene.players.iter().flatten().map(|it| it.body.position_cm.distance_squared(zombie.body.position_cm));
            let (distance_cm, lod) = (squares.fold(f64::INFINITY, f64::min).sqrt(), self.reported.get(handle));
            let allowed = lod_at((distance_cm - SLACK_CM) / MARGIN)..=lod_at(distance_cm + SLACK_CM);
            ensure!(
                lod.is_some_and(|lod| allowed.contains(lod)),
                "{handle:?} is {distance_cm:.0} cm from the nearest player, and its LOD is {lod:?}"
            );
        }
        Ok(())
    }
}
