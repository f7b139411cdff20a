//! One frame of the manager.

use std::ops::Range;

use super::kernels::{ComingIntoView, NearestAnchor};
use super::records::{Lod, NetMode, Observer};
use super::rules::Situation;
use super::sight::nearest_squared;
use super::{Manager, Pose};
use crate::Error;
use crate::error::{Refusals, check_elapsed, within_limit};

const RANK_BLOCK: usize = 64;

impl Manager {
    /// Runs a frame, after its moves. `elapsed_s` is the real time since the last one.
    ///
    /// A bad observer is skipped and the frame still runs, which [`Error::PartlyRefused`] reports.
    pub fn update(&mut self, elapsed_s: f64, observers: &[Observer]) -> Result<(), Error> {
        check_elapsed(elapsed_s)?;
        within_limit(observers.len(), Self::MAX_OBSERVERS, "observers")?;
        self.now_s += elapsed_s;
        let refusals = self.observe(observers);
        self.follow_frame_rate(elapsed_s);
        self.measure_urgent();
        self.advance_cursor();
        self.serve_movement_queue();
        self.throttle.warn(self.now_s, "updating zombies", refusals.into_result())
    }

    fn observe(&mut self, observers: &[Observer]) -> Refusals {
        let had_views = (self.sight.cameras.is_empty(), self.sight.remote_views.is_empty());
        let mut refusals = Refusals::default();
        self.sight.clear(&self.rules.zombies);
        for observer in observers {
            refusals.note(observer.check().map(|()| self.sight.add(observer, self.net_mode, &self.rules.zombies)));
        }
        // The cursor passes over zombies for which only distance mattered, and would miss that there is now a view.
        if had_views != (self.sight.cameras.is_empty(), self.sight.remote_views.is_empty()) {
            self.measure_all_next_update();
        }
        refusals
    }

    fn follow_frame_rate(&mut self, elapsed_s: f64) {
        let was_high = self.frame_rate.is_high();
        self.frame_rate.note_frame(elapsed_s, self.rules.zombies.smoothing_frame_rate_hz);
        if self.frame_rate.is_high() != was_high {
            for slot in 0..self.horde.len() {
                if self.horde.ranks[slot].0 < self.rules.zombies.smoothed_ranks {
                    self.decide(slot);
                }
            }
        }
    }

    fn measure_urgent(&mut self) {
        for camera in &self.sight.cameras {
            let (spheres, were_in_view) = (&self.horde.spheres, self.horde.in_view.words());
            self.vector.run(ComingIntoView { spheres, camera, were_in_view, marks: self.horde.urgent.words_mut() });
        }
        let mut start = 0;
        while let Some(slot) = self.horde.urgent.take_next(start) {
            self.measure(slot);
            self.horde.zombies[slot].is_new = false;
            start = slot;
        }
    }

    /// One of the two limits, as it stands for a horde of this size.
    pub(super) fn grown(&self, limit: u32) -> usize {
        match (limit, self.rules.zombies.max_lap_frames) {
            (0, _) => usize::MAX,
            (_, 0) => limit as usize,
            (_, frames) => (limit as usize).max(self.horde.len().div_ceil(frames as usize)),
        }
    }

    fn advance_cursor(&mut self) {
        let left = self.horde.len() - self.cursor;
        let mut limit = self.grown(self.rules.zombies.distance_updates_per_frame);
        if self.rules.zombies.max_lap_frames > 0 {
            // Deaths behind the cursor shrink the horde, but not what is left of the lap.
            let frames_left = self.rules.zombies.max_lap_frames.saturating_sub(self.lap_frames).max(1);
            limit = limit.max(left.div_ceil(frames_left as usize));
        }
        self.measured = left.min(limit);
        self.measure_slice(self.cursor..self.cursor + self.measured);
        self.cursor += self.measured;
        self.lap_frames += 1;
        if self.cursor == self.horde.len() {
            self.publish_ranks();
            (self.cursor, self.lap_frames) = (0, 0);
            self.laps += 1;
        }
    }

    fn measure_slice(&mut self, slots: Range<usize>) {
        for start in slots.clone().step_by(64) {
            let (block, horde) = (start..slots.end.min(start + 64), &mut self.horde);
            let mut news = self.vector.run(NearestAnchor {
                axes_cm: horde.spheres.axes_cm(block.clone()),
                quiet: [&horde.quiet_from[block.clone()], &horde.quiet_below[block.clone()]],
                anchors_cm: &self.sight.anchors_cm,
                distances_squared: &mut horde.distances_squared[block],
            });
            while news != 0 {
                self.classify(start + news.trailing_zeros() as usize);
                news &= news - 1;
            }
        }
    }

    /// Measures one zombie, outside the lap, and decides for it.
    pub(super) fn measure(&mut self, slot: usize) {
        let zombie = &mut self.horde.zombies[slot];
        if zombie.is_new {
            (zombie.band, zombie.draw_band) = (Lod::INVISIBLE, Lod::INVISIBLE);
        }
        let position_cm = self.horde.spheres.position_cm(slot);
        self.horde.distances_squared[slot] = nearest_squared(&self.sight.anchors_cm, position_cm);
        self.classify(slot);
        self.decide(slot);
    }

    /// Gives a zombie its LODs, once its distance to the anchors is known.
    fn classify(&mut self, slot: usize) {
        let Self { horde, sight, rules, .. } = self;
        let (position_cm, radius_cm) = (horde.spheres.position_cm(slot), horde.spheres.radius_cm[slot]);
        let glimpse = sight.glimpse(position_cm, radius_cm);
        let is_out_of_view = !glimpse.is_in_view && !sight.cameras.is_empty();
        let drawn = |band: Lod| if is_out_of_view && band > Lod::LOD1 { Lod::INVISIBLE } else { band };
        let zombie = &mut horde.zombies[slot];
        let distance_squared = &mut horde.distances_squared[slot];
        let (lod, draw_lod) = if self.net_mode == NetMode::LISTEN_SERVER {
            let to_host = nearest_squared(&sight.hosts_cm, position_cm).min(glimpse.distance_squared);
            zombie.draw_band = rules.band(zombie.draw_band, to_host);
            zombie.band = rules.band(zombie.band, *distance_squared);
            (zombie.band, drawn(zombie.draw_band))
        } else {
            *distance_squared = distance_squared.min(glimpse.distance_squared);
            zombie.band = rules.band(zombie.band, *distance_squared);
            (drawn(zombie.band), drawn(zombie.band))
        };
        let step_cm = f64::from(rules.long_step_cm(zombie, lod));
        let is_near_view = step_cm > 0.0 && is_out_of_view && sight.is_in_local_view(position_cm, radius_cm + step_cm);
        let needs_watching = !sight.remote_views.is_empty() && rules.has_guarded_saving(lod);
        let is_watched = needs_watching && sight.is_watched(position_cm, radius_cm);
        let distance_is_all = !needs_watching && sight.cameras.is_empty() && self.net_mode != NetMode::LISTEN_SERVER;
        (horde.quiet_from[slot], horde.quiet_below[slot]) =
            if distance_is_all { rules.stays_within(zombie.band) } else { (0.0, 0.0) };
        let before = (zombie.lod, zombie.draw_lod, zombie.is_watched, zombie.is_near_view, horde.in_view.has(slot));
        if before != (lod, draw_lod, is_watched, is_near_view, glimpse.is_in_view) {
            (zombie.lod, zombie.draw_lod, zombie.is_watched, zombie.is_near_view) =
                (lod, draw_lod, is_watched, is_near_view);
            horde.in_view.set(slot, glimpse.is_in_view);
            self.follow_with_movement(slot);
            self.decide(slot);
        }
    }

    /// Gives a zombie its LOD's movement values now, or a place in the queue for them.
    fn follow_with_movement(&mut self, slot: usize) {
        let zombie = &mut self.horde.zombies[slot];
        if zombie.is_new || zombie.lod < zombie.movement_lod || self.rules.move_alike(zombie.lod, zombie.movement_lod) {
            (zombie.movement_lod, zombie.ticket) = (zombie.lod, 0);
        } else if zombie.ticket == 0 {
            self.tickets_issued += 1;
            zombie.ticket = self.tickets_issued;
            let entry = (zombie.actor, zombie.ticket);
            // Entries that lost their reason are dropped before they can make the queue grow.
            if self.movement_queue.len() == self.movement_queue.capacity() {
                let horde = &self.horde;
                let waits = |actor, ticket| horde.slot(actor).is_some_and(|slot| horde.zombies[slot].ticket == ticket);
                self.movement_queue.retain(|&(actor, ticket)| waits(actor, ticket));
            }
            self.movement_queue.push_back(entry);
        }
    }

    fn serve_movement_queue(&mut self) {
        let mut allowed = self.grown(self.rules.zombies.movement_updates_per_frame);
        while allowed > 0
            && let Some((actor, ticket)) = self.movement_queue.pop_front()
        {
            if let Some(slot) = self.horde.slot(actor)
                && let zombie = &mut self.horde.zombies[slot]
                && zombie.ticket == ticket
            {
                (zombie.movement_lod, zombie.ticket) = (zombie.lod, 0);
                self.decide(slot);
                allowed -= 1;
            }
        }
    }

    fn publish_ranks(&mut self) {
        let Self { horde, ranking, .. } = self;
        let mut old_ranks = std::mem::take(&mut self.old_ranks);
        old_ranks.clone_from(&horde.ranks);
        ranking.rank(&horde.distances_squared, |slot| horde.zombies[slot].registration, &mut horde.ranks);
        let rank_matters = self.rules.rank_matters();
        // Few ranks matter, so whole blocks are cleared without a branch.
        for (block, old_ranks) in old_ranks.chunks(RANK_BLOCK).enumerate() {
            let start = block * RANK_BLOCK;
            let ranks = old_ranks.iter().zip(&self.horde.ranks[start..]);
            if ranks.fold(false, |any, (&old, &new)| any | rank_matters(old, new)) {
                for (slot, &old) in (start..).zip(old_ranks) {
                    if rank_matters(old, self.horde.ranks[slot]) {
                        self.decide(slot);
                    }
                }
            }
        }
        self.old_ranks = old_ranks;
    }

    /// Decides for a zombie from what is known of it, and notes whether the host has to hear of it.
    pub(super) fn decide(&mut self, slot: usize) {
        let has_fresh_bones = self.pose(slot) == Pose::REFRESH;
        let horde = &mut self.horde;
        let zombie = &mut horde.zombies[slot];
        let situation = Situation {
            has_fresh_bones,
            flags: horde.entries[zombie.actor.index()].flags,
            rank: horde.ranks[slot],
            is_in_local_view: horde.in_view.has(slot),
            is_dedicated_server: self.net_mode == NetMode::DEDICATED_SERVER,
            is_frame_rate_high: self.frame_rate.is_high(),
        };
        zombie.decision = self.rules.decide(zombie, &situation);
        horde.unreported.set(slot, zombie.reported != Some(zombie.decision));
        horde.unreported_rates.set(slot, zombie.reported_rate_hz != Some(zombie.decision.rate_hz));
        horde.unreviewed_animations.set(slot, true);
    }
}
