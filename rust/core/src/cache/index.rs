//! Finds the holders of one topic near a point: a hashed grid whose cells are twice the topic's range across, so that
//! a lookup visits four.

use std::hint::select_unpredictable;

use glam::DVec3;

use crate::Handle;

const END: u32 = u32::MAX;
/// A cell is a little over two ranges across, so that rounding cannot spread a lookup over three.
const CELLS_PER_RANGE: f64 = 0.499;
/// Stands in for the nodes past the end of a bucket. It is near nothing.
const PAST_THE_END: Node = Node {
    holder: Handle::NULL,
    topic: 0,
    position_cm: [f64::MAX; 3],
    cells_per_cm: 0.0,
    cell: [0; 2],
    next: END,
    is_answered: false,
};

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// Null while the slot is not in the index.
    holder: Handle,
    topic: u64,
    position_cm: [f64; 3],
    cells_per_cm: f64,
    cell: [i32; 2],
    next: u32,
    /// Kept here too, so that a lookup reads the entry of the nearest answer only.
    is_answered: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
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

impl Index {
    #[inline]
    fn bucket(&self, topic: u64, [x, y]: [i32; 2]) -> usize {
        let cell = u64::from(x as u32) << 32 | u64::from(y as u32);
        let hash = (topic ^ cell).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (hash >> (64 - self.heads.len().trailing_zeros())) as usize
    }

    pub(super) fn insert(&mut self, slot: usize, holder: Handle, topic: u64, position_cm: [f64; 3], range_cm: f64) {
        if slot >= self.nodes.len() {
            self.grow(slot + 1);
        }
        let cells_per_cm = CELLS_PER_RANGE / range_cm;
        let cell = cell_of([position_cm[0], position_cm[1]], cells_per_cm);
        self.nodes[slot] = Node { holder, topic, position_cm, cells_per_cm, cell, next: END, is_answered: false };
        self.link(slot);
    }

    /// A slot that is not in the index is unaffected.
    pub(super) fn set_answered(&mut self, slot: usize, is_answered: bool) {
        if let Some(node) = self.nodes.get_mut(slot) {
            node.is_answered = is_answered;
        }
    }

    pub(super) fn remove(&mut self, slot: usize) {
        if self.nodes.get(slot).is_some_and(|node| node.holder != Handle::NULL) {
            self.unlink(slot);
            self.nodes[slot].holder = Handle::NULL;
        }
    }

    /// Gives a slot the cells that suit a new range.
    pub(super) fn set_range(&mut self, slot: usize, range_cm: f64) {
        if let Some(&Node { holder, topic, position_cm, is_answered, .. }) = self.nodes.get(slot)
            && holder != Handle::NULL
        {
            self.remove(slot);
            self.insert(slot, holder, topic, position_cm, range_cm);
            self.set_answered(slot, is_answered);
        }
    }

    /// Moves every node to where its holder now is. Few change cell.
    pub(super) fn follow(&mut self, position_of: impl Fn(Handle) -> Option<[f64; 3]>) {
        for slot in 0..self.nodes.len() {
            let node = &mut self.nodes[slot];
            let Some(position_cm) = position_of(node.holder) else { continue };
            node.position_cm = position_cm;
            let cell = cell_of([position_cm[0], position_cm[1]], node.cells_per_cm);
            if cell != node.cell {
                self.unlink(slot);
                self.nodes[slot].cell = cell;
                self.link(slot);
            }
        }
    }

    /// Visits, at least once, each slot of `topic` that another zombie holds strictly within range of the asker, with
    /// whether it has an answer, and its holder's position.
    #[inline]
    pub(super) fn visit_near(
        &self,
        topic: u64,
        asker: Handle,
        asker_cm: DVec3,
        range_cm: f64,
        mut visit: impl FnMut(usize, bool, DVec3),
    ) {
        if self.heads.is_empty() {
            return;
        }
        let last = self.nodes.len() - 1;
        let cells_per_cm = CELLS_PER_RANGE / range_cm;
        let [left, near] = cell_of([asker_cm.x - range_cm, asker_cm.y - range_cm], cells_per_cm);
        let [right, far] = cell_of([asker_cm.x + range_cm, asker_cm.y + range_cm], cells_per_cm);
        let cells = [[left, near], [left, far], [right, near], [right, far]];
        let mut cursors = cells.map(|cell| self.heads[self.bucket(topic, cell)]);
        // The four buckets are walked in step and without branches. Walked in turn, each would end in a misprediction.
        while cursors != [END; 4] {
            let (mut found, mut count) = ([0; 16], 0);
            while count <= found.len() - cursors.len() && cursors.iter().fold(END, |all, cursor| all & cursor) != END {
                for cursor in &mut cursors {
                    let node =
                        select_unpredictable(*cursor == END, &PAST_THE_END, &self.nodes[last.min(*cursor as usize)]);
                    found[count] = *cursor;
                    let is_near = asker_cm.distance_squared(node.position_cm.into()) < range_cm * range_cm;
                    count += usize::from(is_near & (node.topic == topic) & (node.holder != asker));
                    *cursor = node.next;
                }
            }
            for &slot in &found[..count] {
                let node = &self.nodes[slot as usize];
                visit(slot as usize, node.is_answered, node.position_cm.into());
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
        let bucket = self.bucket(self.nodes[slot].topic, self.nodes[slot].cell);
        self.nodes[slot].next = std::mem::replace(&mut self.heads[bucket], slot as u32);
    }

    fn unlink(&mut self, slot: usize) {
        let Node { topic, cell, next, .. } = self.nodes[slot];
        let bucket = self.bucket(topic, cell);
        let mut link = &mut self.heads[bucket];
        while *link as usize != slot {
            let before = *link as usize;
            link = &mut self.nodes[before].next;
        }
        *link = next;
    }
}
