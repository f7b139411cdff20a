//! Finds the records that lie near a ray, seen from above.
//!
//! The grid repeats, so its size does not depend on the world's. It is built anew for a frame's first shot.

use glam::DVec2;

use super::capsule::{Capsule, Hits};
use crate::Handle;

const CELL_CM: f64 = 256.0;
/// Cells along each side, before it repeats.
const SIDE: usize = 128;
/// Covers the rounding of a position at the edge of the largest world.
const MARGIN_CM: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default)]
struct Item {
    position_cm: DVec2,
    actor: Handle,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// By cell, where its items start. One more ends the last.
    starts: Vec<u32>,
    /// In order of cell.
    items: Vec<Item>,
    /// Those that every search tests.
    strays: Vec<Handle>,
    /// The corners of a box around the items.
    bounds_cm: [DVec2; 2],
    /// Working space: the items as they were given, each with its cell.
    unsorted: Vec<(Item, u32)>,
}

#[inline]
fn line_of(coordinate_cm: f64) -> i64 {
    // The offset keeps every coordinate of a world positive, so that the conversion rounds down.
    const OFFSET: i64 = 1 << 40;
    (coordinate_cm * CELL_CM.recip() + OFFSET as f64) as i64 - OFFSET
}

#[inline]
fn cell_of([x, y]: [i64; 2]) -> usize {
    (y as usize % SIDE) * SIDE + x as usize % SIDE
}

impl Grid {
    /// A record that is given no position is a stray.
    pub(super) fn rebuild(&mut self, records: impl ExactSizeIterator<Item = (Handle, Option<DVec2>)>) {
        self.starts.clear();
        self.starts.resize(SIDE * SIDE + 1, 0);
        self.strays.clear();
        self.strays.reserve(records.len());
        self.unsorted.clear();
        self.unsorted.reserve(records.len());
        self.items.reserve(records.len().saturating_sub(self.items.len()));
        let (mut low_cm, mut high_cm) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        for (actor, position_cm) in records {
            let Some(position_cm) = position_cm else {
                self.strays.push(actor);
                continue;
            };
            let cell = cell_of(position_cm.to_array().map(line_of));
            self.starts[cell] += 1;
            self.unsorted.push((Item { position_cm, actor }, cell as u32));
            (low_cm, high_cm) = (low_cm.min(position_cm), high_cm.max(position_cm));
        }
        self.bounds_cm = [low_cm, high_cm];
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.items.resize(self.unsorted.len(), Item::default());
        for &(item, cell) in &self.unsorted {
            self.starts[cell as usize] -= 1;
            self.items[self.starts[cell as usize] as usize] = item;
        }
    }

    /// Tests each record that could be hit. No capsule is wider than `radius_cm`, or further than `drift_cm` from its
    /// record's position here along either axis. `capsule_of` gives `None` for a record that cannot be hit.
    pub(super) fn search<'a>(
        &self,
        hits: &mut Hits<'_>,
        radius_cm: f64,
        drift_cm: f64,
        capsule_of: impl Fn(Handle) -> Option<Capsule<'a>>,
    ) {
        let test = |hits: &mut Hits<'_>, actor: Handle| {
            if let Some(capsule) = capsule_of(actor) {
                hits.test(actor, &capsule);
            }
        };
        self.strays.iter().for_each(|&actor| test(hits, actor));
        let ray = *hits.ray();
        let (start_cm, direction) = (ray.start_cm.truncate(), ray.direction.truncate());
        let reach_cm = radius_cm + drift_cm + ray.radius_cm + MARGIN_CM;
        let Some([from_cm, to_cm]) = self.clip(start_cm, direction, ray.length_cm, reach_cm) else { return };

        // It goes a column at a time, along the axis that the ray follows most.
        let along = usize::from(direction.y.abs() > direction.x.abs());
        let (across, sign) = (1 - along, if direction[along] < 0.0 { -1.0 } else { 1.0 });
        let column_at =
            |gone_cm: f64, beyond_cm: f64| line_of(start_cm[along] + direction[along] * gone_cm + beyond_cm);
        let (first, last) = (column_at(from_cm, -sign * reach_cm), column_at(to_cm, sign * reach_cm));
        let columns = first.abs_diff(last) + 1;
        let most_lines = 4.0 * reach_cm / CELL_CM + 3.0;
        if most_lines >= SIDE as f64 || columns as f64 * most_lines > self.items.len() as f64 {
            return self.items.iter().for_each(|item| test(hits, item.actor));
        }
        // Distances along the ray and aside from it come out scaled by the length of its direction, seen from above.
        let (level_squared, per_cm) = (direction.length_squared(), direction[along].recip());
        let most_off = (reach_cm - drift_cm) * level_squared.sqrt() + drift_cm * direction.abs().element_sum();
        for column in (0..columns as i64).map(|count| first + count * sign as i64) {
            let middle_cm = (column as f64 + 0.5) * CELL_CM;
            let [near_cm, far_cm] = [-sign, sign].map(|side| middle_cm + side * (CELL_CM / 2.0 + reach_cm));
            let [enters_cm, leaves_cm] = match direction[along] {
                0.0 => [from_cm, to_cm],
                _ => [near_cm, far_cm].map(|edge_cm| ((edge_cm - start_cm[along]) * per_cm).clamp(from_cm, to_cm)),
            };
            if enters_cm > hits.horizon_cm() {
                return;
            }
            let [a_cm, b_cm] = [enters_cm, leaves_cm].map(|gone_cm| start_cm[across] + direction[across] * gone_cm);
            for line in line_of(a_cm.min(b_cm) - reach_cm)..=line_of(a_cm.max(b_cm) + reach_cm) {
                let cell = cell_of(if along == 0 { [column, line] } else { [line, column] });
                for item in &self.items[self.starts[cell] as usize..self.starts[cell + 1] as usize] {
                    let offset_cm = item.position_cm - start_cm;
                    if direction.perp_dot(offset_cm).abs() <= most_off
                        && (-most_off..=hits.horizon_cm() * level_squared + most_off).contains(&direction.dot(offset_cm))
                        // A long ray comes to the same cell again where the grid repeats.
                        && line_of(item.position_cm[along]) == column
                    {
                        test(hits, item.actor);
                    }
                }
            }
        }
    }

    /// From where to where along a ray it is within reach of the box around the items.
    fn clip(&self, start_cm: DVec2, direction: DVec2, length_cm: f64, reach_cm: f64) -> Option<[f64; 2]> {
        let (low_cm, high_cm) = (self.bounds_cm[0] - reach_cm - start_cm, self.bounds_cm[1] + reach_cm - start_cm);
        let (mut from_cm, mut to_cm) = (0.0_f64, length_cm);
        for axis in 0..2 {
            if direction[axis] != 0.0 {
                let (a_cm, b_cm) = (low_cm[axis] / direction[axis], high_cm[axis] / direction[axis]);
                (from_cm, to_cm) = (from_cm.max(a_cm.min(b_cm)), to_cm.min(a_cm.max(b_cm)));
            } else if low_cm[axis] > 0.0 || high_cm[axis] < 0.0 {
                return None;
            }
        }
        (from_cm <= to_cm && !self.items.is_empty()).then_some([from_cm, to_cm])
    }
}
