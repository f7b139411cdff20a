//! How large an error looks on a client's screen.

use fearless_simd::{Simd, f32x8, i32x8, mask32x8, prelude::*};
use glam::Vec3;

use crate::fixed_point::{Body, STEPS_PER_CM, squared_steps};
use crate::replication::connection::viewers::ViewerState;
use crate::settings::AdaptiveSettings;

/// Half of a screen 1,920 pixels wide, which spans 45°.
pub(super) const PIXELS_PER_RADIAN: f32 = 960.0;
/// Nearer than this, an error counts as no larger, or a zombie at arm's length would be sent in every frame.
const NEAREST_STEPS: f32 = 200.0 * STEPS_PER_CM as f32;
const NEAREST_STEPS_SQUARED: f32 = NEAREST_STEPS * NEAREST_STEPS;

/// One viewer's field of view, widened by a guard band for the turn that it could make in a round trip.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ViewCone {
    steps: [i32; 3],
    direction: [f32; 3],
    /// The cosine of the half angle, times its own magnitude, so that a test against it needs no root.
    signed_cos_squared: f32,
    /// The same without the part of the band that is for the round trip.
    inner_signed_cos_squared: f32,
    /// Turns a squared angle in radians into squared multiples of the limit on error: inside the cone, and outside it.
    gains_squared: [f32; 2],
}

impl ViewCone {
    pub(crate) fn new(state: &ViewerState, settings: &AdaptiveSettings, round_trip_s: f32) -> Self {
        let viewer = &state.viewer;
        let direction = Vec3::from(viewer.direction).as_dvec3().normalize_or_zero().as_vec3();
        let signed_cos_squared = |half_degrees: f32| {
            let sees_all = direction == Vec3::ZERO || half_degrees >= 180.0;
            let cos = if sees_all { -2.0 } else { libm::cosf(half_degrees.to_radians()) };
            cos * cos.abs()
        };
        let inner_degrees = viewer.fov_degrees / 2.0 + settings.guard_degrees;
        let limits_px = [settings.max_error_px, settings.max_offscreen_error_px.max(settings.max_error_px)];
        Self {
            steps: state.steps,
            direction: direction.to_array(),
            signed_cos_squared: signed_cos_squared(inner_degrees + settings.guard_degrees_per_s * round_trip_s),
            inner_signed_cos_squared: signed_cos_squared(inner_degrees),
            gains_squared: limits_px
                .map(|limit_px| PIXELS_PER_RADIAN * viewer.zoom() / limit_px)
                .map(|gain| gain * gain),
        }
    }

    /// What is on screen already, or nearly so.
    #[inline(always)]
    pub(crate) fn inner(&self) -> Self {
        Self { signed_cos_squared: self.inner_signed_cos_squared, ..*self }
    }

    /// The square of a body's distance, and whether it is in view. Anything nearer than `near_steps_squared` is.
    #[inline(always)]
    fn sight(&self, body: &Body, near_steps_squared: f32) -> (f32, bool) {
        let [x, y, z] = std::array::from_fn(|axis| body.words()[axis].wrapping_sub(self.steps[axis]) as f32);
        let distance_squared = x * x + y * y + z * z;
        let ahead = x * self.direction[0] + y * self.direction[1] + z * self.direction[2];
        let is_in_view = (ahead * ahead.abs() >= distance_squared * self.signed_cos_squared)
            | (distance_squared < near_steps_squared);
        (distance_squared, is_in_view)
    }

    /// The same for eight positions.
    #[inline(always)]
    pub(super) fn sight_lanes<S: Simd>(
        &self,
        steps: [i32x8<S>; 3],
        near_steps_squared: f32,
    ) -> (f32x8<S>, mask32x8<S>) {
        let x: f32x8<S> = (steps[0] - self.steps[0]).to_float();
        let y: f32x8<S> = (steps[1] - self.steps[1]).to_float();
        let z: f32x8<S> = (steps[2] - self.steps[2]).to_float();
        let distance_squared = x * x + y * y + z * z;
        let ahead = x * self.direction[0] + y * self.direction[1] + z * self.direction[2];
        let is_in_view = (ahead * ahead.abs()).simd_ge(distance_squared * self.signed_cos_squared)
            | distance_squared.simd_lt(near_steps_squared);
        (distance_squared, is_in_view)
    }

    #[inline(always)]
    pub(crate) fn measure(&self, body: &Body, near_steps_squared: f32) -> ErrorScale {
        let (distance_squared, is_in_view) = self.sight(body, near_steps_squared);
        let [inside, outside] = self.gains_squared;
        let gain_squared = if is_in_view { inside } else { outside };
        ErrorScale { gain_squared: gain_squared / distance_squared.max(NEAREST_STEPS_SQUARED), is_in_view }
    }

    /// The same for eight positions.
    #[inline(always)]
    pub(super) fn measure_lanes<S: Simd>(
        &self,
        simd: S,
        steps: [i32x8<S>; 3],
        near_steps_squared: f32,
    ) -> (f32x8<S>, mask32x8<S>) {
        let (distance_squared, is_in_view) = self.sight_lanes(steps, near_steps_squared);
        (self.gains_squared_lanes(simd, is_in_view) / distance_squared.max(NEAREST_STEPS_SQUARED), is_in_view)
    }

    #[inline(always)]
    fn gains_squared_lanes<S: Simd>(&self, simd: S, is_in_view: mask32x8<S>) -> f32x8<S> {
        is_in_view.select(f32x8::splat(simd, self.gains_squared[0]), f32x8::splat(simd, self.gains_squared[1]))
    }

    /// Whether a streamed zombie that is so far out of place, and has turned so far, is past either limit.
    pub(super) fn sees_error(
        &self,
        body: &Body,
        near_steps_squared: f32,
        (offset_squared, turn): (f32, f32),
        limits: &TurnLimits,
    ) -> bool {
        let (distance_squared, is_in_view) = self.sight(body, near_steps_squared);
        let (distance_squared, [inside, outside]) = (distance_squared.max(NEAREST_STEPS_SQUARED), self.gains_squared);
        let is_small = distance_squared > inside / limits.small_below_gain_squared;
        offset_squared * (if is_in_view { inside } else { outside }) >= distance_squared
            || (is_in_view && turn >= if is_small { limits.small } else { limits.large })
    }

    /// The same for eight.
    #[inline(always)]
    pub(super) fn sees_error_lanes<S: Simd>(
        &self,
        simd: S,
        steps: [i32x8<S>; 3],
        near_steps_squared: f32,
        (offset_squared, turn): (f32x8<S>, f32x8<S>),
        limits: &TurnLimits,
    ) -> mask32x8<S> {
        let (distance_squared, is_in_view) = self.sight_lanes(steps, near_steps_squared);
        let distance_squared = distance_squared.max(NEAREST_STEPS_SQUARED);
        let is_small = distance_squared.simd_gt(self.gains_squared[0] / limits.small_below_gain_squared);
        let limit = is_small.select(f32x8::splat(simd, limits.small), f32x8::splat(simd, limits.large));
        (offset_squared * self.gains_squared_lanes(simd, is_in_view)).simd_ge(distance_squared)
            | (is_in_view & turn.simd_ge(limit))
    }
}

/// How far a streamed zombie in view may turn, in the units of a pose.
#[derive(Clone, Copy, Debug)]
pub(super) struct TurnLimits {
    pub(super) large: f32,
    /// For one that is small on screen, by its [`ErrorScale`].
    pub(super) small: f32,
    pub(super) small_below_gain_squared: f32,
}

/// How much an error at one position matters, to the viewer to whom it matters most.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ErrorScale {
    /// Turns a squared offset in steps into squared multiples of the limit.
    pub(crate) gain_squared: f32,
    pub(crate) is_in_view: bool,
}

impl ErrorScale {
    #[inline(always)]
    pub(crate) fn at(body: &Body, cones: &[ViewCone], settings: &AdaptiveSettings) -> Self {
        let scales = cones.iter().map(|cone| cone.measure(body, squared_steps(settings.near_distance_cm)));
        scales.fold(Self { gain_squared: 0.0, is_in_view: false }, |most, scale| Self {
            gain_squared: most.gain_squared.max(scale.gain_squared),
            is_in_view: most.is_in_view | scale.is_in_view,
        })
    }
}
