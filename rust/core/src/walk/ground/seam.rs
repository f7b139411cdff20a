//! Finds where two polygons meet. Only their shapes are needed, so tiles may come in any order, and one side may meet
//! several.

use glam::{DVec2, DVec3};

use super::polygon::{Polygon, TOLERANCE_CM};

/// Unreal joins tiles whose borders differ by up to twice its step height of 35 cm.
pub(super) const MOST_STEP_CM: f64 = 70.0;
const LEAST_WIDTH_CM: f64 = 0.5;

/// A stretch that two polygons share.
pub(super) struct Seam {
    /// The side of each.
    pub(super) sides: [usize; 2],
    /// Its left and right ends, for someone who leaves the first polygon.
    pub(super) ends: [DVec2; 2],
}

pub(super) fn seams<'a>(ours: &'a Polygon, theirs: &'a Polygon) -> impl Iterator<Item = Seam> + 'a {
    let pairs = (0..ours.sides().len()).flat_map(|our| (0..theirs.sides().len()).map(move |their| [our, their]));
    let facing = pairs.filter(|&[our, their]| ours.sides()[our].normal.dot(theirs.sides()[their].normal) < -0.9);
    facing.filter_map(|sides| Some(Seam { sides, ends: shared(ours.ends(sides[0]), theirs.ends(sides[1]))? }))
}

/// The sides run opposite ways.
fn shared(ours: [DVec3; 2], theirs: [DVec3; 2]) -> Option<[DVec2; 2]> {
    let forward = (ours[1] - ours[0]).truncate();
    let forward = forward / forward.length_squared().sqrt();
    let along = |point: DVec3| (point - ours[0]).truncate().dot(forward);
    let right = if along(theirs[1]) > 0.0 { theirs[1] } else { ours[0] };
    let left = if along(theirs[0]) < along(ours[1]) { theirs[0] } else { ours[1] };
    let width_cm = along(left) - along(right);
    if width_cm < LEAST_WIDTH_CM {
        return None;
    }
    let beside = |[from, to]: [DVec3; 2], point| {
        (from - ours[0]) + (to - from) * ((along(point) - along(from)) / (along(to) - along(from)))
    };
    let [left_gap, right_gap] = [left, right].map(|end| beside(theirs, end) - beside(ours, end));
    if [left_gap, right_gap].iter().any(|gap| gap.truncate().length_squared() > (TOLERANCE_CM * TOLERANCE_CM).into()) {
        return None;
    }
    // A ramp beside a floor can be stepped onto only where it is low.
    let trimmed = |(end, step_cm): (DVec3, f64), (other, other_step_cm): (DVec3, f64)| {
        let excess_cm = step_cm - step_cm.clamp(-MOST_STEP_CM, MOST_STEP_CM);
        let share = if excess_cm == 0.0 { 0.0 } else { excess_cm / (step_cm - other_step_cm) };
        (0.0..1.0).contains(&share).then(|| (end + (other - end) * share).truncate())
    };
    let (left, right) = ((left, left_gap.z), (right, right_gap.z));
    Some([trimmed(left, right)?, trimmed(right, left)?])
}
