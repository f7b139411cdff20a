//! The `flat_spatial` crate as a contender. It finds who is near, on the ground plane, and does nothing else.

use std::hint::black_box;

use anyhow::Result;
use flat_spatial::Grid;
use flat_spatial::grid::GridHandle;
use zopt_core::ActorState;

use super::Racer;
use super::scene::{Field, PERIOD_FRAMES};

fn on_ground(state: &ActorState) -> [f32; 2] {
    [state.position_cm[0] as f32, state.position_cm[1] as f32]
}

pub(super) struct FlatSpatial {
    grid: Grid<(), [f32; 2]>,
    /// By the index of an actor's handle.
    entries: Vec<GridHandle>,
    found: Vec<GridHandle>,
}

impl FlatSpatial {
    pub(super) fn new(field: &Field) -> Self {
        let mut grid = Grid::new((field.scene.cull_distance_cm / 2.0) as i32);
        let entries = field.actors.iter().map(|actor| grid.insert(on_ground(actor), ())).collect();
        Self { grid, entries, found: Vec::new() }
    }
}

impl Racer for FlatSpatial {
    fn run_frame(&mut self, field: &Field) -> Result<usize> {
        for state in field.moved() {
            self.grid.set_position(self.entries[state.actor.index()], on_ground(state));
        }
        self.grid.maintain();
        let mut visible = 0;
        for viewer in &field.viewers {
            let near = self.grid.query_around(on_ground(viewer), field.scene.cull_distance_cm);
            near.for_each(|(entry, _)| self.found.push(entry));
            visible += black_box(&mut self.found).drain(..).len();
        }
        // It has no notion of a rate, so this is how many sends its answers would lead to.
        Ok(visible / PERIOD_FRAMES as usize)
    }
}
