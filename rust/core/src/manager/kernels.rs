//! The manager's hot loops. They work in doubles, so a LOD's edge is as sharp at the rim of a world as at its
//! origin.

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, f64x8};

use super::horde::Spheres;
use super::observers::{Cone, nearest_squared};
use crate::simd::Kernel;

/// Finds the squared distance to the nearest anchor for up to 64 zombies. Gives a bit for each that is outside its
/// `stable` range.
pub(super) struct NearestAnchor<'a> {
    pub(super) axes_cm: [&'a [f64]; 3],
    /// Each zombie's range of squared distances: from the first, and below the second.
    pub(super) stable: [&'a [f64]; 2],
    pub(super) anchors_cm: &'a [[f64; 3]],
    pub(super) distances_squared: &'a mut [f64],
}

impl NearestAnchor<'_> {
    #[inline(always)]
    fn plain_from(self, start: usize) -> u64 {
        let mut unstable = 0;
        for (slot, nearest) in self.distances_squared.iter_mut().enumerate().skip(start) {
            *nearest = nearest_squared(self.anchors_cm, self.axes_cm.map(|axis| axis[slot]));
            unstable |= u64::from(*nearest < self.stable[0][slot] || *nearest >= self.stable[1][slot]) << slot;
        }
        unstable
    }
}

impl Kernel for NearestAnchor<'_> {
    type Output = u64;

    fn plain(self) -> u64 {
        self.plain_from(0)
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) -> u64 {
        let ([xs, ys, zs], [from, below]) = (self.axes_cm, self.stable);
        let mut unstable = 0;
        for (chunk, distances) in self.distances_squared.chunks_exact_mut(8).enumerate() {
            let start = chunk * 8;
            let (x, y, z) = (load(simd, xs, start), load(simd, ys, start), load(simd, zs, start));
            let mut nearest = f64x8::splat(simd, f64::INFINITY);
            for anchor_cm in self.anchors_cm {
                let (x, y, z) = (x - anchor_cm[0], y - anchor_cm[1], z - anchor_cm[2]);
                nearest = nearest.min(x * x + y * y + z * z);
            }
            nearest.store_slice(distances);
        }
        for (chunk, distances) in self.distances_squared.chunks_exact(8).enumerate() {
            let (start, nearest) = (chunk * 8, f64x8::from_slice(simd, distances));
            let has_left = nearest.simd_lt(load(simd, from, start)) | nearest.simd_ge(load(simd, below, start));
            unstable |= has_left.to_bitmask() << start;
        }
        unstable | self.plain_from(xs.len() / 8 * 8)
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &[f64], start: usize) -> f64x8<S> {
    f64x8::from_slice(simd, &column[start..start + 8])
}

/// Marks the zombies that are in a camera's view and were not when last measured.
pub(super) struct ComingIntoView<'a> {
    pub(super) spheres: &'a Spheres,
    pub(super) camera: &'a Cone,
    pub(super) were_in_view: &'a [u64],
    pub(super) marks: &'a mut [u64],
}

impl ComingIntoView<'_> {
    #[inline(always)]
    fn mark(&mut self, first_slot: usize, in_view: u64) {
        self.marks[first_slot / 64] |= in_view << (first_slot % 64) & !self.were_in_view[first_slot / 64];
    }

    #[inline(always)]
    fn plain_from(mut self, start: usize) {
        for (slot, &radius_cm) in self.spheres.radii_cm().iter().enumerate().skip(start) {
            self.mark(slot, u64::from(self.camera.touches(self.spheres.position_cm(slot), radius_cm)));
        }
    }
}

impl Kernel for ComingIntoView<'_> {
    type Output = ();

    fn plain(self) {
        self.plain_from(0);
    }

    #[inline(always)]
    fn vector<S: Simd>(mut self, simd: S) {
        let (radii_cm, camera) = (self.spheres.radii_cm(), *self.camera);
        let [x_cm, y_cm, z_cm] = self.spheres.axes_cm(0..radii_cm.len());
        let positions = x_cm.chunks_exact(4).zip(y_cm.chunks_exact(4)).zip(z_cm.chunks_exact(4));
        for (chunk, (((x, y), z), radius)) in positions.zip(radii_cm.chunks_exact(4)).enumerate() {
            let centres = [f64x4::from_slice(simd, x), f64x4::from_slice(simd, y), f64x4::from_slice(simd, z)];
            self.mark(chunk * 4, camera.touches_four(centres, f64x4::from_slice(simd, radius)));
        }
        self.plain_from(x_cm.len() / 4 * 4);
    }
}

/// Gives a bit for each of up to 64 zombies that is near a line of aim.
pub(super) struct NearAim<'a> {
    pub(super) axes_cm: [&'a [f64]; 3],
    pub(super) radii_cm: &'a [f64],
    /// Each line's start and direction.
    pub(super) aims: &'a [[[f64; 3]; 2]],
    pub(super) margin_cm: f64,
    /// How much wider "near" gets with each centimetre along a line.
    pub(super) spread: f64,
}

impl NearAim<'_> {
    #[inline(always)]
    fn plain_from(self, start: usize) -> u64 {
        let mut aimed = 0;
        for (slot, radius_cm) in self.radii_cm.iter().enumerate().skip(start) {
            let is_near = |[start_cm, axis]: &[[f64; 3]; 2]| {
                let [x, y, z] = [0, 1, 2].map(|index| self.axes_cm[index][slot] - start_cm[index]);
                let along = (x * axis[0] + y * axis[1] + z * axis[2]).max(0.0);
                let reach = radius_cm + self.margin_cm + along * self.spread;
                x * x + y * y + z * z - along * along - reach * reach <= 0.0
            };
            aimed |= u64::from(self.aims.iter().any(is_near)) << slot;
        }
        aimed
    }
}

impl Kernel for NearAim<'_> {
    type Output = u64;

    fn plain(self) -> u64 {
        self.plain_from(0)
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) -> u64 {
        let ([xs, ys, zs], zero) = (self.axes_cm, f64x8::splat(simd, 0.0));
        let mut aimed = 0;
        for start in (0..xs.len() / 8).map(|chunk| chunk * 8) {
            let (x, y, z) = (load(simd, xs, start), load(simd, ys, start), load(simd, zs, start));
            let radius = load(simd, self.radii_cm, start) + self.margin_cm;
            let mut least_miss = f64x8::splat(simd, f64::INFINITY);
            for [start_cm, axis] in self.aims {
                let (x, y, z) = (x - start_cm[0], y - start_cm[1], z - start_cm[2]);
                let along = (x * axis[0] + y * axis[1] + z * axis[2]).max(zero);
                let reach = radius + along * self.spread;
                least_miss = least_miss.min(x * x + y * y + z * z - along * along - reach * reach);
            }
            aimed |= least_miss.simd_le(zero).to_bitmask() << start;
        }
        aimed | self.plain_from(xs.len() / 8 * 8)
    }
}
