//! Finds the holders of one topic near a point: a hashed grid whose cells are twice the topic's range across, so that
//! a lookup visits four.

use crate::Handle;

const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// Null while the slot is not in the index.
    holder: Handle,
    topic: u64,
    position_cm: [f64; 3],
    cells_per_cm: f64,
    cell: [i32; 2],
    next: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    nodes: Vec<Node>,
    /// Each bucket's first node. The length is 0 or a power of two.
    heads: Vec<u32>,
}

/// The cast rounds toward zero and saturates. That makes some cells larger, but keeps them in order, which is enough.
#[inline]
fn cell_of([x_cm, y_cm]: [f64; 2], cells_per_cm: f64) -> [i32; 2] {
    [(x_cm * cells_per_cm) as i32, (y_cm * cells_per_cm) as i32]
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
        let cells_per_cm = 0.5 / range_cm;
        let cell = cell_of([position_cm[0], position_cm[1]], cells_per_cm);
        self.nodes[slot] = Node { holder, topic, position_cm, cells_per_cm, cell, next: END };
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
        if let Some(&Node { holder, topic, position_cm, .. }) = self.nodes.get(slot)
            && holder != Handle::NULL
        {
            self.remove(slot);
            self.insert(slot, holder, topic, position_cm, range_cm);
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

    /// Visits, at least once, each slot of `topic` that is strictly within range, with its holder's position and its
    /// squared distance.
    #[inline]
    pub(super) fn visit_near(
        &self,
        topic: u64,
        [x_cm, y_cm, z_cm]: [f64; 3],
        range_cm: f64,
        mut visit: impl FnMut(usize, [f64; 3], f64),
    ) {
        if self.heads.is_empty() {
            return;
        }
        let least = cell_of([x_cm - range_cm, y_cm - range_cm], 0.5 / range_cm);
        let most = cell_of([x_cm + range_cm, y_cm + range_cm], 0.5 / range_cm);
        for x in least[0]..=most[0] {
            for y in least[1]..=most[1] {
                let mut slot = self.heads[self.bucket(topic, [x, y])] as usize;
                while let Some(node) = self.nodes.get(slot) {
                    let [dx, dy, dz] =
                        [node.position_cm[0] - x_cm, node.position_cm[1] - y_cm, node.position_cm[2] - z_cm];
                    let distance_squared = dx * dx + dy * dy + dz * dz;
                    if (node.topic == topic) & (distance_squared < range_cm * range_cm) {
                        visit(slot, node.position_cm, distance_squared);
                    }
                    slot = node.next as usize;
                }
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
