//! Finds the queries that were asked near a point: a hashed grid whose cells are twice a query's range across, so that
//! a lookup visits four. The place where a query was asked never moves, so the grid needs no upkeep.

use std::hint::select_unpredictable;

use glam::DVec3;

use crate::Handle;

const END: u32 = u32::MAX;
/// A cell is a little over two ranges across, so that rounding cannot spread a lookup over three.
const CELLS_PER_RANGE: f64 = 0.499;
/// Stands in for the nodes past the end of a bucket. It is near nothing.
const PAST_THE_END: Node = Node { holder: Handle::NULL, key: 0, position_cm: DVec3::MAX, cell: [0; 2], next: END };

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// Null while the slot is not in the grid.
    holder: Handle,
    /// Equal for questions that may share an answer.
    key: u64,
    position_cm: DVec3,
    cell: [i32; 2],
    next: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct OriginGrid {
    /// By slot.
    nodes: Vec<Node>,
    /// Each bucket's first node. The length is 0 or a power of two.
    heads: Vec<u32>,
}

/// Cell numbers wrap, which is harmless: they only choose a bucket.
#[inline]
fn cell_of([x_cm, y_cm]: [f64; 2], cells_per_cm: f64) -> [i32; 2] {
    // Adding this rounds to a whole number and leaves it in the low bits, far more cheaply than a cast.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    [x_cm, y_cm].map(|coordinate_cm| (coordinate_cm * cells_per_cm + ROUNDER).to_bits() as i32)
}

impl OriginGrid {
    #[inline]
    fn bucket(&self, key: u64, [x, y]: [i32; 2]) -> usize {
        let cell = u64::from(x as u32) << 32 | u64::from(y as u32);
        let hash = (key ^ cell).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (hash >> (64 - self.heads.len().trailing_zeros())) as usize
    }

    pub(super) fn insert(&mut self, slot: usize, holder: Handle, key: u64, position_cm: DVec3, range_cm: f64) {
        if slot >= self.nodes.len() {
            self.grow(slot + 1);
        }
        let cell = cell_of([position_cm.x, position_cm.y], CELLS_PER_RANGE / range_cm);
        self.nodes[slot] = Node { holder, key, position_cm, cell, next: END };
        self.link(slot);
    }

    pub(super) fn remove(&mut self, slot: usize) {
        if self.nodes.get(slot).is_some_and(|node| node.holder != Handle::NULL) {
            self.unlink(slot);
            self.nodes[slot].holder = Handle::NULL;
        }
    }

    /// Gives a slot the cells that suit a new range.
    pub(super) fn set_range(&mut self, slot: usize, range_cm: f64) {
        if let Some(&Node { holder, key, position_cm, .. }) = self.nodes.get(slot)
            && holder != Handle::NULL
        {
            self.remove(slot);
            self.insert(slot, holder, key, position_cm, range_cm);
        }
    }

    /// Visits, at least once, each slot with `key` that another zombie asked from strictly within range of the asker,
    /// along with that zombie.
    #[inline]
    pub(super) fn visit_near(
        &self,
        key: u64,
        asker: Handle,
        asker_cm: DVec3,
        range_cm: f64,
        mut visit: impl FnMut(usize, Handle),
    ) {
        if self.heads.is_empty() {
            return;
        }
        let last = self.nodes.len() - 1;
        let cells_per_cm = CELLS_PER_RANGE / range_cm;
        let [left, near] = cell_of([asker_cm.x - range_cm, asker_cm.y - range_cm], cells_per_cm);
        let [right, far] = cell_of([asker_cm.x + range_cm, asker_cm.y + range_cm], cells_per_cm);
        let cells = [[left, near], [left, far], [right, near], [right, far]];
        let mut cursors = cells.map(|cell| self.heads[self.bucket(key, cell)]);
        // The four buckets are walked in step and without branches. Walked in turn, each would end in a misprediction.
        while cursors != [END; 4] {
            let (mut found, mut count) = ([0; 16], 0);
            while count <= found.len() - cursors.len() && cursors.iter().fold(END, |all, cursor| all & cursor) != END {
                for cursor in &mut cursors {
                    let node =
                        select_unpredictable(*cursor == END, &PAST_THE_END, &self.nodes[last.min(*cursor as usize)]);
                    found[count] = *cursor;
                    let is_near = asker_cm.distance_squared(node.position_cm) < range_cm * range_cm;
                    count += usize::from(is_near & (node.key == key) & (node.holder != asker));
                    *cursor = node.next;
                }
            }
            for &slot in &found[..count] {
                visit(slot as usize, self.nodes[slot as usize].holder);
            }
        }
    }

    fn grow(&mut self, slots: usize) {
        self.nodes.resize(slots, Node::default());
        // Buckets are small, and an empty one ends a lookup at once.
        let buckets = (4 * slots).next_power_of_two();
        if buckets > self.heads.len() {
            self.heads = vec![END; buckets];
            for slot in 0..slots {
                if self.nodes[slot].holder != Handle::NULL {
                    self.link(slot);
                }
            }
        }
    }

    fn link(&mut self, slot: usize) {
        let bucket = self.bucket(self.nodes[slot].key, self.nodes[slot].cell);
        self.nodes[slot].next = std::mem::replace(&mut self.heads[bucket], slot as u32);
    }

    fn unlink(&mut self, slot: usize) {
        let Node { key, cell, next, .. } = self.nodes[slot];
        let bucket = self.bucket(key, cell);
        let mut link = &mut self.heads[bucket];
        while *link as usize != slot {
            let before = *link as usize;
            link = &mut self.nodes[before].next;
        }
        *link = next;
    }
}
