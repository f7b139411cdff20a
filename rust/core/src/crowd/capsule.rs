//! A shot against upright capsules, and the nearest of its hits.

use glam::DVec3;

use super::records::{CrowdHit, CrowdKind};
use crate::manager::Shot;
use crate::{Error, Handle};

/// A record as a shot sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Capsule<'a> {
    pub(super) centre_cm: DVec3,
    pub(super) number: u32,
    pub(super) kind: &'a CrowdKind,
    pub(super) has_actor: bool,
}

/// A shot that has been checked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ray {
    pub(super) start_cm: DVec3,
    /// Zero if it has no length.
    pub(super) direction: DVec3,
    pub(super) length_cm: f64,
    pub(super) radius_cm: f64,
}

impl Ray {
    pub(super) fn new(shot: &Shot) -> Result<Self, Error> {
        shot.check()?;
        let (start_cm, way_cm) = (DVec3::from(shot.start_cm), DVec3::from(shot.end_cm) - DVec3::from(shot.start_cm));
        let direction = way_cm.normalize_or_zero();
        Ok(Self { start_cm, direction, length_cm: way_cm.dot(direction), radius_cm: shot.radius_cm })
    }

    #[inline]
    fn hit(&self, actor: Handle, capsule: &Capsule<'_>) -> Option<CrowdHit> {
        let radius_cm = f64::from(capsule.kind.radius_cm);
        let half_axis_cm = f64::from(capsule.kind.half_height_cm) - radius_cm;
        let (from_cm, reach_cm) = (self.start_cm - capsule.centre_cm, radius_cm + self.radius_cm);
        let nearest_on_axis = |point_cm: DVec3| DVec3::Z * point_cm.z.clamp(-half_axis_cm, half_axis_cm);

        // A capsule lies within an endless cylinder, and what enters that beyond an end can only meet that end's sphere.
        let to_cylinder_cm = entry_cm(from_cm.with_z(0.0), self.direction.with_z(0.0), reach_cm)?;
        let at_cylinder_cm = from_cm + self.direction * to_cylinder_cm;
        let gone_cm = match at_cylinder_cm.z.abs() <= half_axis_cm {
            true => to_cylinder_cm,
            false => entry_cm(from_cm - nearest_on_axis(at_cylinder_cm), self.direction, reach_cm)?,
        };
        (gone_cm <= self.length_cm).then(|| {
            let sphere_cm = from_cm + self.direction * gone_cm;
            let axis_cm = nearest_on_axis(sphere_cm);
            let point_cm = axis_cm + (sphere_cm - axis_cm).clamp_length_max(radius_cm);
            CrowdHit {
                actor,
                point_cm: (capsule.centre_cm + point_cm).into(),
                centre_cm: capsule.centre_cm.into(),
                distance_cm: if self.length_cm > 0.0 { gone_cm } else { sphere_cm.distance(point_cm) },
                kind: capsule.number,
                has_actor: capsule.has_actor.into(),
            }
        })
    }
}

/// In how many steps of `step` a point at `from_cm` first is within `radius_cm` of the origin.
#[inline]
fn entry_cm(from_cm: DVec3, step: DVec3, radius_cm: f64) -> Option<f64> {
    if from_cm.length_squared() <= radius_cm * radius_cm {
        return Some(0.0);
    }
    let (closing, step_squared) = (-from_cm.dot(step), step.length_squared());
    if closing <= 0.0 || step_squared == 0.0 {
        return None;
    }
    // Measured from the nearest approach, since the usual discriminant loses its digits on a long shot.
    let to_nearest = closing / step_squared;
    let inside_squared = radius_cm * radius_cm - (from_cm + step * to_nearest).length_squared();
    (inside_squared >= 0.0).then(|| (to_nearest - (inside_squared / step_squared).sqrt()).max(0.0))
}

/// Keeps the nearest hits of a ray in the caller's array.
pub(super) struct Hits<'a> {
    ray: Ray,
    /// In no order until it is full, and from then on a heap with the farthest on top.
    hits: &'a mut [CrowdHit],
    count: usize,
}

impl<'a> Hits<'a> {
    pub(super) fn new(ray: Ray, hits: &'a mut [CrowdHit]) -> Self {
        Self { ray, hits, count: 0 }
    }

    pub(super) fn ray(&self) -> &Ray {
        &self.ray
    }

    /// Nothing further along the ray can be kept.
    #[inline]
    pub(super) fn horizon_cm(&self) -> f64 {
        let farthest = self.hits.first().filter(|_| self.count == self.hits.len());
        farthest.map_or(self.ray.length_cm, |hit| hit.distance_cm.min(self.ray.length_cm))
    }

    #[inline]
    pub(super) fn test(&mut self, actor: Handle, capsule: &Capsule<'_>) {
        let Some(hit) = self.ray.hit(actor, capsule) else { return };
        if self.count < self.hits.len() {
            self.hits[self.count] = hit;
            self.count += 1;
            if self.count == self.hits.len() {
                self.hits.sort_unstable_by_key(|hit| std::cmp::Reverse(order(hit)));
            }
        } else if self.hits.first().is_some_and(|farthest| order(&hit) < order(farthest)) {
            self.replace_farthest(hit);
        }
    }

    fn replace_farthest(&mut self, hit: CrowdHit) {
        let mut place = 0;
        while let Some(child) = (2 * place + 1..self.count).take(2).max_by_key(|&child| order(&self.hits[child]))
            && order(&self.hits[child]) > order(&hit)
        {
            self.hits[place] = self.hits[child];
            place = child;
        }
        self.hits[place] = hit;
    }

    /// Puts them in order, nearest first, and gives how many there are.
    pub(super) fn finish(self) -> usize {
        self.hits[..self.count].sort_unstable_by_key(order);
        self.count
    }
}

/// The bits of floats that are not negative sort as the floats do.
#[inline]
fn order(hit: &CrowdHit) -> (u64, Handle) {
    (hit.distance_cm.abs().to_bits(), hit.actor)
}
