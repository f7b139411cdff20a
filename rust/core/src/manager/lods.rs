//! Each zombie's distance from the observers, whether they see it, and the LODs that follow from those.

use std::ops::Range;

use super::columns::columns;
use super::inputs::Inputs;
use super::kernels::{ComingIntoView, NearestAnchor};
use super::marks::Marks;
use super::observers::nearest_squared;
use super::records::{Lod, NetMode};
use super::rules::LodState;

#[derive(Clone, Debug)]
struct Measured {
    state: LodState,
    /// The LOD by distance alone.
    band: Lod,
    /// The same, from the players and cameras of a listen server's own machine.
    draw_band: Lod,
    /// Not yet measured in an update, so no margin holds it in an earlier LOD.
    is_new: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lods {
    zombies: Vec<Measured>,
    /// As last measured, in square centimetres.
    distances_squared: Vec<f64>,
    /// Classifying a zombie again changes nothing while its squared distance is from the first and below the second.
    stable_from: Vec<f64>,
    stable_below: Vec<f64>,
    /// In a local camera's view when last measured.
    in_view: Marks,
    /// To be measured in the next update, whether or not the lap reaches it.
    urgent: Marks,
}

columns!(Lods: zombies, distances_squared, stable_from, stable_below, in_view, urgent);

impl Lods {
    pub(super) fn push(&mut self) {
        let (far, slot) = (Lod::INVISIBLE, self.zombies.len());
        let state = LodState { lod: far, draw_lod: far, is_watched: false, is_near_view: false };
        self.zombies.push(Measured { state, band: far, draw_band: far, is_new: true });
        self.distances_squared.push(f64::INFINITY);
        self.stable_from.push(0.0);
        self.stable_below.push(0.0);
        self.in_view.make_room(slot + 1);
        self.urgent.make_room(slot + 1);
        self.mark_urgent(slot);
    }

    #[inline]
    pub(super) fn state(&self, slot: usize) -> LodState {
        self.zombies[slot].state
    }

    #[inline]
    pub(super) fn is_new(&self, slot: usize) -> bool {
        self.zombies[slot].is_new
    }

    #[inline]
    pub(super) fn is_in_local_view(&self, slot: usize) -> bool {
        self.in_view.has(slot)
    }

    pub(super) fn distances_squared(&self) -> &[f64] {
        &self.distances_squared
    }

    pub(super) fn count_by_lod(&self) -> [u32; 5] {
        let mut counts = [0; 5];
        self.zombies.iter().for_each(|zombie| counts[zombie.state.lod.0 as usize] += 1);
        counts
    }

    #[inline]
    pub(super) fn mark_urgent(&mut self, slot: usize) {
        self.urgent.set(slot, true);
    }

    pub(super) fn mark_all_urgent(&mut self) {
        (0..self.zombies.len()).for_each(|slot| self.mark_urgent(slot));
    }

    /// Makes urgent the zombies that are in a local camera's view, and were not when last measured.
    pub(super) fn mark_coming_into_view(&mut self, inputs: &Inputs) {
        for camera in inputs.observers.cameras() {
            let (spheres, were_in_view) = (inputs.horde.spheres(), self.in_view.words());
            inputs.simd.run(ComingIntoView { spheres, camera, were_in_view, marks: self.urgent.words_mut() });
        }
    }

    #[inline]
    pub(super) fn take_urgent(&mut self, start: usize) -> Option<usize> {
        self.urgent.take_next(start)
    }

    /// Notes that an update has measured a zombie.
    #[inline]
    pub(super) fn settle(&mut self, slot: usize) {
        self.zombies[slot].is_new = false;
    }

    /// Measures a block of zombies, and gives a bit for each that must then be classified.
    #[inline]
    pub(super) fn measure_block(&mut self, inputs: &Inputs, block: Range<usize>) -> u64 {
        inputs.simd.run(NearestAnchor {
            axes_cm: inputs.horde.spheres().axes_cm(block.clone()),
            stable: [&self.stable_from[block.clone()], &self.stable_below[block.clone()]],
            anchors_cm: inputs.observers.anchors_cm(),
            distances_squared: &mut self.distances_squared[block],
        })
    }

    /// Measures and classifies one zombie. Gives whether that changed anything.
    pub(super) fn measure(&mut self, inputs: &Inputs, slot: usize) -> bool {
        let zombie = &mut self.zombies[slot];
        if zombie.is_new {
            (zombie.band, zombie.draw_band) = (Lod::INVISIBLE, Lod::INVISIBLE);
        }
        let position_cm = inputs.horde.spheres().position_cm(slot);
        self.distances_squared[slot] = nearest_squared(inputs.observers.anchors_cm(), position_cm);
        self.classify(inputs, slot)
    }

    /// Gives a zombie its LODs, once its distance to the anchors is known. Gives whether that changed anything.
    pub(super) fn classify(&mut self, inputs: &Inputs, slot: usize) -> bool {
        let Inputs { horde, observers, rules, net_mode, .. } = inputs;
        let (position_cm, radius_cm) = (horde.spheres().position_cm(slot), horde.spheres().radii_cm()[slot]);
        let (has_cameras, is_listening) = (!observers.cameras().is_empty(), *net_mode == NetMode::LISTEN_SERVER);
        let (is_in_view, to_camera_squared) = observers.measure_from_cameras(position_cm, radius_cm);
        let is_out_of_view = !is_in_view && has_cameras;
        let drawn = |band: Lod| if is_out_of_view && band > Lod::LOD1 { Lod::INVISIBLE } else { band };
        let (zombie, distance_squared) = (&mut self.zombies[slot], &mut self.distances_squared[slot]);
        let (lod, draw_lod) = if is_listening {
            let to_host_squared = nearest_squared(observers.hosts_cm(), position_cm).min(to_camera_squared);
            zombie.draw_band = rules.band(zombie.draw_band, to_host_squared);
            zombie.band = rules.band(zombie.band, *distance_squared);
            (zombie.band, drawn(zombie.draw_band))
        } else {
            *distance_squared = distance_squared.min(to_camera_squared);
            zombie.band = rules.band(zombie.band, *distance_squared);
            (drawn(zombie.band), drawn(zombie.band))
        };
        let is_near_view = is_out_of_view && {
            let step_cm = f64::from(rules.long_step_cm(horde.leg(slot), lod));
            step_cm > 0.0 && observers.is_in_local_view(position_cm, radius_cm + step_cm)
        };
        let needs_watching = !observers.remote_views().is_empty() && rules.has_guarded_saving(lod);
        let is_watched =
            needs_watching && observers.is_watched(position_cm, radius_cm, rules.remote_view_cm(horde.cull_cm(slot)));
        let only_distance_matters = !needs_watching && !has_cameras && !is_listening;
        (self.stable_from[slot], self.stable_below[slot]) =
            if only_distance_matters { rules.stays_within(zombie.band) } else { (0.0, 0.0) };

        let state = LodState { lod, draw_lod, is_watched, is_near_view };
        let is_changed = state != zombie.state || is_in_view != self.in_view.has(slot);
        if is_changed {
            zombie.state = state;
            self.in_view.set(slot, is_in_view);
        }
        is_changed
    }
}
