//! The records as one machine shows them: instances to draw, and capsules to shoot at.

use std::collections::VecDeque;

use glam::DVec3;

use super::animation::{Gait, death_frame};
use super::capsule::{Capsule, Hits, Ray};
use super::grid::Grid;
use super::kinds::Kinds;
use super::records::{CrowdHit, CrowdKind, Drawing, Instance, InstanceBatch};
use super::rows::Rows;
use crate::error::{Error, Refusals, check_elapsed, require, within_limit};
use crate::locations::Locations;
use crate::manager::Shot;
use crate::settings::CrowdSettings;
use crate::stream::{Notice, RecordEvent, StreamDecoder};
use crate::throttle::Throttle;
use crate::{ActorFlags, ActorState, Handle, Location, Settings};

/// A longer frame animates no further, which keeps a phase exact.
const LONGEST_FRAME_S: f64 = 1.0;

/// A living record.
#[derive(Clone, Copy, Debug)]
struct Figure {
    instance: Instance,
    gait: Gait,
    kind: u32,
    has_actor: bool,
    /// The update that last had a pose for it, and the batch that it then belonged in.
    posed: Option<(u64, u32)>,
}

#[derive(Clone, Copy, Debug)]
struct Corpse {
    notice: Notice,
    dead_s: f32,
    /// `None` before its first update.
    drawn: Option<(Instance, u32)>,
}

/// Turns poses into instances, for a client, a listen host or a standalone game.
///
/// A frame is: [`take_in`](Self::take_in) who came and went, [`update`](Self::update) with the poses, and then
/// [`write_instances`](Self::write_instances). A client has both from its [`StreamDecoder`], and a host from its
/// [`Crowd`](super::Crowd).
#[derive(Clone, Debug)]
pub struct CrowdView {
    settings: CrowdSettings,
    kinds: Kinds,
    rows: Rows,
    /// By row.
    figures: Vec<Figure>,
    /// Oldest first.
    corpses: VecDeque<Corpse>,
    /// The handles that have actors here, in order, whether or not their records have been heard of.
    actors: Vec<Handle>,
    eyes: Locations,
    updates: u64,
    now_s: f64,
    warnings: Throttle,
    grid: Grid,
    is_grid_current: bool,
}

impl CrowdView {
    /// Makes a view that shows nothing.
    pub fn new(settings: &Settings) -> Self {
        Self {
            settings: settings.crowd,
            kinds: Kinds::default(),
            rows: Rows::default(),
            figures: Vec::new(),
            corpses: VecDeque::new(),
            actors: Vec::new(),
            eyes: Locations::default(),
            updates: 0,
            now_s: 0.0,
            warnings: Throttle::default(),
            grid: Grid::default(),
            is_grid_current: false,
        }
    }

    /// Replaces the settings.
    pub fn apply_settings(&mut self, settings: &Settings) {
        self.settings = settings.crowd;
    }

    /// Describes a kind, under the server's number for it. Its records are not shown before that.
    pub fn set_kind(&mut self, number: u32, kind: &CrowdKind) -> Result<(), Error> {
        self.kinds.set(number, kind)
    }

    /// Hears of records that entered, left or died. A bad entry is skipped, and the rest apply.
    pub fn take_in(&mut self, notices: &[Notice]) -> Result<(), Error> {
        let mut refusals = Refusals::default();
        notices.iter().for_each(|notice| refusals.note(self.hear(notice)));
        refusals.into_result()
    }

    /// Says whether an actor stands for a record here, in which case neither it nor its corpse has an instance.
    pub fn set_has_actor(&mut self, actor: Handle, has_actor: bool) {
        match (self.actors.binary_search(&actor), has_actor) {
            (Err(place), true) => self.actors.insert(place, actor),
            (Ok(place), false) => _ = self.actors.remove(place),
            _ => return,
        }
        match self.rows.find(actor) {
            Some(row) => self.figures[row].has_actor = has_actor,
            None => self.corpses.retain(|corpse| corpse.notice.actor != actor),
        }
    }

    /// Runs a frame of `elapsed_s`, and gives the room that its instances need. `eyes` are the local viewers.
    ///
    /// A record is shown only if it has a valid pose here. The pose of anything else is passed over, so a decoder's
    /// whole array will do.
    pub fn update(&mut self, elapsed_s: f64, eyes: &[Location], poses: &[ActorState]) -> Result<Drawing, Error> {
        let _span = tracing::trace_span!("pose_records").entered();
        check_elapsed(elapsed_s)?;
        self.now_s += elapsed_s;
        _ = self.warnings.warn(self.now_s, "placing eyes", self.eyes.replace(eyes));
        (self.updates, self.is_grid_current) = (self.updates + 1, false);
        let (elapsed_s, mut instances) = (elapsed_s.min(LONGEST_FRAME_S) as f32, 0);
        let near_cm = f64::from(self.settings.shadow_distance_cm);
        let batch_of =
            |place: usize, position_cm| 2 * place as u32 + u32::from(!self.eyes.is_within(position_cm, near_cm));

        for pose in poses.iter().filter(|pose| pose.is_valid()) {
            let Some(figure) = self.rows.find(pose.actor).map(|row| &mut self.figures[row]) else { continue };
            let Some(place) = self.kinds.place_of(figure.kind) else { continue };
            let (kind, last_update) = (&self.kinds.list()[place].1, figure.posed.map(|(update, _)| update));
            let is_continued = last_update == Some(self.updates - 1) && !pose.flags.contains(ActorFlags::TELEPORTED);
            let frame = figure.gait.advance(kind, pose, elapsed_s);
            figure.instance = instance(pose, kind, frame, is_continued.then_some(&figure.instance));
            figure.posed = Some((self.updates, batch_of(place, pose.position_cm)));
            instances += u32::from(!figure.has_actor && last_update != Some(self.updates));
        }
        self.corpses.retain_mut(|Corpse { notice, dead_s, drawn }| {
            let Some(place) = self.kinds.place_of(notice.kind) else { return false };
            let kind = &self.kinds.list()[place].1;
            let Some(frame) = death_frame(kind, *dead_s, self.settings.corpse_s) else { return false };
            let next = instance(&notice.pose(), kind, frame, drawn.as_ref().map(|(last, _)| last));
            (*dead_s, *drawn) = (*dead_s + elapsed_s, Some((next, batch_of(place, notice.position_cm))));
            true
        });
        Ok(Drawing { instances: instances + self.corpses.len() as u32, batches: 2 * self.kinds.list().len() as u32 })
    }

    /// Writes the last update's instances, batch after batch, and the batches: for each kind, in the order in which
    /// they were first set, the near one and then the far one. Gives how many of each.
    pub fn write_instances(&self, instances: &mut [Instance], batches: &mut [InstanceBatch]) -> Result<Drawing, Error> {
        let _span = tracing::trace_span!("write_instances").entered();
        let (length, wanted) = (batches.len(), 2 * self.kinds.list().len());
        require(length >= wanted, "the length of the array of batches", length, "at least twice the number of kinds")?;
        let batches = &mut batches[..wanted];
        for (pair, &(kind, _)) in batches.as_chunks_mut().0.iter_mut().zip(self.kinds.list()) {
            *pair = [1, 0].map(|is_near| InstanceBatch { kind, is_near, first: 0, count: 0 });
        }
        self.drawn().for_each(|(_, batch)| batches[batch].count += 1);
        let mut total = 0;
        for batch in &mut *batches {
            (batch.first, total) = (total, total + std::mem::take(&mut batch.count));
        }
        let length = instances.len();
        require(length >= total as usize, "the length of the array of instances", length, "what the update gave")?;
        self.drawn().for_each(|(instance, batch)| {
            let InstanceBatch { first, count, .. } = &mut batches[batch];
            instances[(*first + *count) as usize] = *instance;
            *count += 1;
        });
        Ok(Drawing { instances: total, batches: wanted as u32 })
    }

    /// As [`Crowd::cast`](super::Crowd::cast), against the living records where the last update showed them.
    pub fn cast(&mut self, shot: &Shot, hits: &mut [CrowdHit]) -> Result<usize, Error> {
        let mut hits = Hits::new(Ray::new(shot)?, hits);
        if !std::mem::replace(&mut self.is_grid_current, true) {
            let place_of = |figure: &Figure| Some(DVec3::from(figure.instance.position_cm).truncate());
            self.grid.rebuild(self.rows.handles().iter().copied().zip(self.figures.iter().map(place_of)));
        }
        self.grid.search(&mut hits, self.kinds.widest_radius_cm(), 0.0, |actor| {
            let figure = &self.figures[self.rows.find(actor)?];
            let kind = self.batch_of(figure).and(self.kinds.get(figure.kind))?;
            let centre_cm = DVec3::from(figure.instance.position_cm) + DVec3::Z * f64::from(kind.half_height_cm);
            Some(Capsule { centre_cm, number: figure.kind, kind, has_actor: figure.has_actor })
        });
        Ok(hits.finish())
    }

    /// `None` if the last update had no pose for it.
    #[inline]
    fn batch_of(&self, figure: &Figure) -> Option<usize> {
        figure.posed.filter(|&(update, _)| update == self.updates).map(|(_, batch)| batch as usize)
    }

    #[inline]
    fn drawn(&self) -> impl Iterator<Item = (&Instance, usize)> {
        let living = self.figures.iter().filter(|figure| !figure.has_actor);
        let dead = self.corpses.iter().filter_map(|corpse| corpse.drawn.as_ref());
        (living.filter_map(|figure| Some((&figure.instance, self.batch_of(figure)?))))
            .chain(dead.map(|(instance, batch)| (instance, *batch as usize)))
    }

    fn hear(&mut self, notice: &Notice) -> Result<(), Error> {
        notice.check()?;
        let (actor, has_actor) = (notice.actor, self.actors.binary_search(&notice.actor).is_ok());
        if notice.event != RecordEvent::ENTERED {
            self.rows.find(actor).into_iter().for_each(|row| self.remove_row(row));
            if notice.event == RecordEvent::DIED && !has_actor {
                self.corpses.push_back(Corpse { notice: *notice, dead_s: 0.0, drawn: None });
                self.corpses.drain(..self.corpses.len().saturating_sub(self.settings.max_corpses as usize));
            }
        } else if let Some(row) = self.rows.find(actor) {
            self.figures[row].kind = notice.kind;
        } else {
            // News of the end of the index's last owner can come after this.
            self.rows.find_index(actor.index()).into_iter().for_each(|row| self.remove_row(row));
            within_limit(self.figures.len() + 1, StreamDecoder::MAX_ZOMBIES, "records in a view")?;
            self.rows.push(actor);
            let instance = Instance { position_cm: notice.position_cm, ..Instance::default() };
            self.figures.push(Figure { instance, gait: Gait::new(actor), kind: notice.kind, has_actor, posed: None });
        }
        Ok(())
    }

    fn remove_row(&mut self, row: usize) {
        self.rows.swap_remove(row);
        self.figures.swap_remove(row);
    }
}

#[inline]
fn instance(pose: &ActorState, kind: &CrowdKind, frame: f32, last: Option<&Instance>) -> Instance {
    let [x, y, z] = pose.position_cm;
    let position_cm = [x, y, z - f64::from(kind.half_height_cm)];
    let rotation = rotation(pose.yaw_degrees + kind.mesh_yaw_degrees);
    let (previous_position_cm, previous_rotation, previous_frame) =
        last.map_or((position_cm, rotation, frame), |last| (last.position_cm, last.rotation, last.frame));
    Instance {
        actor: pose.actor,
        position_cm,
        previous_position_cm,
        rotation,
        previous_rotation,
        frame,
        previous_frame,
    }
}

/// The Z and W of a heading's quaternion, to a millionth. A library's sine and cosine took a third of a view's time.
#[inline]
fn rotation(yaw_degrees: f32) -> [f32; 2] {
    // Adding 1.5 × 2²³ rounds to a whole number. The limit is for a heading too large for that.
    const ROUNDER: f32 = 12_582_912.0;
    let turns = yaw_degrees * (1.0 / 360.0);
    let half = (turns - (turns + ROUNDER - ROUNDER)).clamp(-0.5, 0.5) * std::f32::consts::PI;
    let (square, fourth) = (half * half, half * half * (half * half));
    let series = |[a, b, c, d, e, f]: [f32; 6]| a + b * square + fourth * (c + d * square + fourth * (e + f * square));
    let sine = series([1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5_040.0, 1.0 / 362_880.0, -1.0 / 39_916_800.0]) * half;
    let cosine = series([1.0, -1.0 / 2.0, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0, -1.0 / 3_628_800.0]);
    [sine.clamp(-1.0, 1.0), cosine]
}

#[cfg(test)]
mod tests {
    use super::rotation;

    #[test]
    fn a_rotation_is_that_of_its_heading_and_always_a_unit_quaternion() {
        for yaw_degrees in (-5_400..5_400).map(|tenths| tenths as f32 / 10.0) {
            let ([z, w], (sine, cosine)) = (rotation(yaw_degrees), libm::sincosf(yaw_degrees.to_radians() / 2.0));
            assert!((z * cosine - w * sine).abs() < 2e-6 && (z.hypot(w) - 1.0).abs() < 2e-6, "{yaw_degrees}");
        }
        for [z, w] in [3e9, -7e12, f32::MAX].map(rotation) {
            assert!((z.hypot(w) - 1.0).abs() < 2e-6);
        }
    }
}
