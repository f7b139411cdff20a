//! A hierarchical hash grid, which finds the actors that could be relevant to a point in a world without bounds.
//!
//! An actor is listed in its own cell only, in a layer whose cells suit its reach, so one that is seen from afar widens
//! no one else's query. Cells hash into chains that are threaded through the actors, so memory follows the number of
//! actors alone and moving never allocates.

use glam::DVec3;

const END: u32 = u32::MAX;
const LAYERS: usize = 48;
const FEWEST_CHAINS: usize = 64;

/// A cell's layer and coordinates, mixed into well-spread bits.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct CellHash(u32);

impl CellHash {
    fn new(layer: usize, x: i64, y: i64) -> Self {
        let mixed = (x as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ (y as u64).wrapping_mul(0xC2B2_AE3D_27D4_EB4F);
        Self(((mixed ^ mixed >> 29).wrapping_add(layer as u64).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) as u32)
    }
}

/// The index of the cell that holds `coordinate_cm`. A layer's cells are 2^layer cm wide.
fn cell_index(coordinate_cm: f64, layer: usize) -> i64 {
    // Truncating makes the cell at the origin a centimetre wider, and both listing and querying agree on it.
    (coordinate_cm as i64) >> layer
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct Node {
    cell: CellHash,
    layer: u32,
    previous: u32,
    next: u32,
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
struct Layer {
    actors: usize,
    /// The longest reach of any actor listed since the layer was last empty.
    reach_cm: f64,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Grid {
    /// By slot. A layer of `END` means that the slot is not listed.
    nodes: Vec<Node>,
    /// The first slot of each chain. The length is a power of two.
    chains: Vec<u32>,
    layers: Vec<Layer>,
}

impl Default for Grid {
    fn default() -> Self {
        Self { nodes: Vec::new(), chains: vec![END; FEWEST_CHAINS], layers: vec![Layer::default(); LAYERS] }
    }
}

impl Grid {
    pub(super) fn grow_to(&mut self, slots: usize) {
        self.nodes.resize(slots, Node { cell: CellHash(0), layer: END, previous: END, next: END });
        if slots > self.chains.len() {
            self.chains = vec![END; slots.next_power_of_two()];
            (0..slots).for_each(|slot| self.link(slot));
        }
    }

    /// Lists `slot` as seen from within `reach_cm` of `position_cm`, in place of any earlier listing.
    pub(super) fn insert(&mut self, slot: usize, position_cm: DVec3, reach_cm: f64) {
        self.remove(slot);
        let layer = layer_of(reach_cm);
        self.layers[layer].actors += 1;
        self.layers[layer].reach_cm = self.layers[layer].reach_cm.max(reach_cm);
        self.nodes[slot].layer = layer as u32;
        self.nodes[slot].cell = cell_of(position_cm, layer);
        self.link(slot);
    }

    /// Moves `slot`, if it is listed.
    pub(super) fn relocate(&mut self, slot: usize, position_cm: DVec3) {
        let node = self.nodes[slot];
        if node.layer != END && cell_of(position_cm, node.layer as usize) != node.cell {
            self.unlink(slot);
            self.nodes[slot].cell = cell_of(position_cm, node.layer as usize);
            self.link(slot);
        }
    }

    pub(super) fn remove(&mut self, slot: usize) {
        if self.nodes[slot].layer == END {
            return;
        }
        self.unlink(slot);
        let layer = &mut self.layers[std::mem::replace(&mut self.nodes[slot].layer, END) as usize];
        layer.actors -= 1;
        if layer.actors == 0 {
            *layer = Layer::default();
        }
    }

    /// Visits every slot whose reach, times `reach_scale`, includes `point_cm`, and some others.
    pub(super) fn visit_near(&self, point_cm: DVec3, reach_scale: f64, mut visit: impl FnMut(usize)) {
        for (layer, Layer { reach_cm, .. }) in self.layers.iter().enumerate().filter(|(_, layer)| layer.actors > 0) {
            let reach_cm = reach_cm * reach_scale;
            let span =
                |centre_cm: f64| cell_index(centre_cm - reach_cm, layer)..=cell_index(centre_cm + reach_cm, layer);
            for cell in span(point_cm.y).flat_map(|y| span(point_cm.x).map(move |x| CellHash::new(layer, x, y))) {
                let mut slot = self.chains[self.chain_of(cell)];
                while let Some(node) = self.nodes.get(slot as usize) {
                    if node.cell == cell {
                        visit(slot as usize);
                    }
                    slot = node.next;
                }
            }
        }
    }

    /// Whether it lists just the slots that have a reach, each once and in the layer for that reach.
    pub(super) fn is_valid(&self, reaches_cm: &[f64]) -> bool {
        let Self { nodes, chains, layers } = self;
        if !chains.len().is_power_of_two() || layers.len() != LAYERS || nodes.len() != reaches_cm.len() {
            return false;
        }
        let mut counts = [0; LAYERS];
        for (chain, &first) in chains.iter().enumerate() {
            let (mut previous, mut slot) = (END, first);
            while slot != END {
                // A node names one previous node, so no walk can come to it twice.
                let is_linked = |node: &&Node| node.previous == previous && self.chain_of(node.cell) == chain;
                let Some(node) = nodes.get(slot as usize).filter(is_linked) else { return false };
                let Some(count) = counts.get_mut(node.layer as usize) else { return false };
                (*count, previous, slot) = (*count + 1, slot, node.next);
            }
        }
        let is_in_its_layer = |(node, &reach_cm): (&Node, &f64)| {
            node.layer == if reach_cm > 0.0 { layer_of(reach_cm) as u32 } else { END }
        };
        let is_valid_layer = |(number, layer): (usize, &Layer)| {
            layer.actors == counts[number] && layer_of(layer.reach_cm) <= number && layer.reach_cm >= 0.0
        };
        nodes.iter().zip(reaches_cm).all(is_in_its_layer)
            && layers.iter().enumerate().all(is_valid_layer)
            && counts.iter().sum::<usize>() == nodes.iter().filter(|node| node.layer != END).count()
    }

    fn chain_of(&self, cell: CellHash) -> usize {
        cell.0 as usize & (self.chains.len() - 1)
    }

    fn link(&mut self, slot: usize) {
        if self.nodes[slot].layer == END {
            return;
        }
        let chain = self.chain_of(self.nodes[slot].cell);
        let next = std::mem::replace(&mut self.chains[chain], slot as u32);
        (self.nodes[slot].previous, self.nodes[slot].next) = (END, next);
        if let Some(next) = self.nodes.get_mut(next as usize) {
            next.previous = slot as u32;
        }
    }

    fn unlink(&mut self, slot: usize) {
        let Node { cell, previous, next, .. } = self.nodes[slot];
        let chain = self.chain_of(cell);
        match self.nodes.get_mut(previous as usize) {
            Some(previous) => previous.next = next,
            None => self.chains[chain] = next,
        }
        if let Some(next) = self.nodes.get_mut(next as usize) {
            next.previous = previous;
        }
    }
}

/// Cells of a quarter to a half of the reach balance the cells visited against the actors read in vain.
fn layer_of(reach_cm: f64) -> usize {
    (reach_cm as u64 / 2).max(1).ilog2() as usize
}

fn cell_of(position_cm: DVec3, layer: usize) -> CellHash {
    CellHash::new(layer, cell_index(position_cm.x, layer), cell_index(position_cm.y, layer))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    fn near(grid: &Grid, point_cm: DVec3) -> Vec<usize> {
        let mut slots = Vec::new();
        grid.visit_near(point_cm, 1.0, |slot| slots.push(slot));
        slots
    }

    #[test]
    fn a_search_finds_all_that_brute_force_does_through_growth_moves_and_removals() {
        let (mut grid, mut random) = (Grid::default(), Pcg32::seed_from_u64(1));
        let (mut positions_cm, mut reaches_cm, mut found) = (Vec::new(), Vec::new(), 0);
        for slots in 1..600 {
            grid.grow_to(slots);
            positions_cm.push(DVec3::ZERO);
            reaches_cm.push(0.0);
            let (slot, reach_cm) = (random.random_range(0..slots), [0.0, 900.0, 4e3, 5e4][random.random_range(0..4)]);
            let mut anywhere = || DVec3::new(random.random_range(-2e4..2e4), random.random_range(-2e4..2e4), 0.0);
            (positions_cm[slot], reaches_cm[slot]) = (anywhere(), reach_cm);
            if reach_cm > 0.0 {
                grid.insert(slot, positions_cm[slot], reach_cm)
            } else {
                grid.remove(slot)
            }
            positions_cm[slot / 2] = anywhere();
            grid.relocate(slot / 2, positions_cm[slot / 2]);

            let point_cm = anywhere();
            let visited = near(&grid, point_cm);
            for slot in (0..slots).filter(|&slot| positions_cm[slot].distance(point_cm) < reaches_cm[slot]) {
                assert!(visited.contains(&slot), "slot {slot} of {slots}");
                found += 1;
            }
            assert!(visited.iter().all(|&slot| reaches_cm[slot] > 0.0) && grid.is_valid(&reaches_cm));
        }
        assert!(found > 1_000);
    }

    #[test]
    fn an_actor_seen_from_afar_does_not_widen_the_search_for_others() {
        let mut grid = Grid::default();
        grid.grow_to(2);
        grid.insert(0, DVec3::new(1e5, 0.0, 0.0), 1_000.0);
        grid.insert(1, DVec3::new(1e5, 0.0, 0.0), 1e6);
        assert_eq!(near(&grid, DVec3::ZERO), [1]);
    }
}
