//! Lean models of the two ways in which Unreal chooses sends.
//!
//! They keep the engine's algorithms and none of its overheads: they work on packed floats, nothing is virtual, and
//! they report no enters or leaves. The engine itself can only be slower.

use std::hint::black_box;

use anyhow::Result;
use glam::{DVec3, IVec2, Vec3, Vec4, Vec4Swizzles};
use rustc_hash::FxHashMap;
use zopt_core::ActorState;

use super::Racer;
use super::scene::{Field, PERIOD_FRAMES};

fn position_cm(state: &ActorState) -> Vec3 {
    DVec3::from(state.position_cm).as_vec3()
}

/// One connection's sends, with the score above the actor: floats that are not negative sort as their bits do.
#[derive(Default)]
struct SendList(Vec<u64>);

impl SendList {
    fn push(&mut self, score: f32, actor: u32) {
        self.0.push(u64::from(score.to_bits()) << 32 | u64::from(actor));
    }

    /// Orders the list, empties it, and returns how long it was.
    fn send(&mut self) -> usize {
        self.0.sort_unstable();
        black_box(&mut self.0).drain(..).len()
    }
}

/// Tests every due actor against every connection, and sorts each connection's list.
#[derive(Default)]
pub(super) struct DefaultLoop {
    positions_cm: Vec<Vec3>,
    due: Vec<(Vec3, u32)>,
    list: SendList,
}

impl Racer for DefaultLoop {
    fn run_frame(&mut self, field: &Field) -> Result<usize> {
        let cull_squared = field.scene.cull_distance_cm.powi(2);
        // Every contender takes in all of the frame's new positions.
        let moved = if self.positions_cm.is_empty() { &field.actors[..] } else { field.moved() };
        self.positions_cm.resize(field.actors.len(), Vec3::ZERO);
        moved.iter().for_each(|state| self.positions_cm[state.actor.index()] = position_cm(state));
        let due = (field.frame % PERIOD_FRAMES..self.positions_cm.len() as u32).step_by(PERIOD_FRAMES as usize);
        self.due.clear();
        self.due.extend(due.map(|actor| (self.positions_cm[actor as usize], actor)));
        let mut sends = 0;
        for viewer_cm in field.viewers.iter().map(position_cm) {
            for &(actor_cm, actor) in &self.due {
                let distance_squared = actor_cm.distance_squared(viewer_cm);
                if distance_squared < cull_squared {
                    self.list.push(distance_squared, actor);
                }
            }
            sends += self.list.send();
        }
        Ok(sends)
    }
}

/// The cells that an actor's cull circle touches: the least column and row, then the most, as whole numbers.
#[derive(Clone, Copy, PartialEq)]
struct Footprint(Vec4);

impl Footprint {
    const EMPTY: Self = Self(Vec4::new(0.0, 0.0, -1.0, -1.0));

    fn corners(self) -> (IVec2, IVec2) {
        (self.0.xy().as_ivec2(), self.0.zw().as_ivec2())
    }

    fn cells_outside(self, other: Self) -> impl Iterator<Item = IVec2> {
        let ((least, most), (other_least, other_most)) = (self.corners(), other.corners());
        let row = move |y| (least.x..=most.x).map(move |x| IVec2::new(x, y));
        let is_outside = move |cell: &IVec2| cell.cmplt(other_least).any() || cell.cmpgt(other_most).any();
        (least.y..=most.y).flat_map(row).filter(is_outside)
    }
}

/// The grid's lists. Moving actors are dealt into buckets, of which one is gathered in each frame.
struct Cells {
    /// The last column and row, twice.
    last: Vec4,
    buckets: u32,
    lists: Vec<Vec<u32>>,
}

impl Cells {
    /// The engine's default.
    const SIZE_CM: f32 = 10_000.0;

    fn touched(&self, centre_cm: Vec3, reach_cm: f32) -> Footprint {
        let corners_cm = centre_cm.extend(0.0).xyxy() + Vec4::new(-reach_cm, -reach_cm, reach_cm, reach_cm);
        Footprint((corners_cm * (1.0 / Self::SIZE_CM)).max(Vec4::ZERO).min(self.last).trunc())
    }

    fn list(&mut self, cell: IVec2, turn: u32) -> &mut Vec<u32> {
        let cell = (cell.y * (self.last.x as i32 + 1) + cell.x) as u32;
        &mut self.lists[(cell * self.buckets + turn % self.buckets) as usize]
    }

    #[cold]
    fn relist(&mut self, actor: u32, old: Footprint, new: Footprint) {
        for cell in old.cells_outside(new) {
            let list = self.list(cell, actor);
            if let Some(index) = list.iter().position(|&listed| listed == actor) {
                list.swap_remove(index);
            }
        }
        new.cells_outside(old).for_each(|cell| self.list(cell, actor).push(actor));
    }
}

/// What a connection knows of an actor.
#[derive(Default)]
struct Channel {
    due_frame: u32,
    sent_frame: u32,
}

/// Lists each actor in every cell that its cull circle touches, and keeps a hash map for each connection.
pub(super) struct StockGrid {
    positions_cm: Vec<Vec3>,
    cells: Cells,
    footprints: Vec<Footprint>,
    channels: Vec<FxHashMap<u32, Channel>>,
    list: SendList,
}

impl StockGrid {
    /// After this many frames unsent, an actor's score stops improving.
    const STARVED_FRAMES: f32 = 20.0;

    pub(super) fn new(field: &Field) -> Self {
        let last = (field.scene.size_cm.as_vec2() / Cells::SIZE_CM).floor();
        let buckets = if field.scene.actors_move { PERIOD_FRAMES } else { 1 };
        let lists = vec![Vec::new(); (last + 1.0).element_product() as usize * buckets as usize];
        let mut grid = Self {
            positions_cm: vec![Vec3::ZERO; field.actors.len()],
            cells: Cells { last: Vec4::from((last, last)), buckets, lists },
            footprints: vec![Footprint::EMPTY; field.actors.len()],
            channels: field.viewers.iter().map(|_| FxHashMap::default()).collect(),
            list: SendList::default(),
        };
        grid.take_moves(&field.actors, field.scene.cull_distance_cm);
        grid
    }

    fn take_moves(&mut self, states: &[ActorState], cull_distance_cm: f32) {
        for state in states {
            let (actor, centre_cm) = (state.actor.index(), position_cm(state));
            self.positions_cm[actor] = centre_cm;
            let (old, new) = (&mut self.footprints[actor], self.cells.touched(centre_cm, cull_distance_cm));
            if new != *old {
                self.cells.relist(actor as u32, std::mem::replace(old, new), new);
            }
        }
    }
}

impl Racer for StockGrid {
    fn run_frame(&mut self, field: &Field) -> Result<usize> {
        self.take_moves(field.moved(), field.scene.cull_distance_cm);
        let (frame, cull_squared) = (field.frame, field.scene.cull_distance_cm.powi(2));
        let mut sends = 0;
        for (viewer_cm, channels) in field.viewers.iter().map(position_cm).zip(&mut self.channels) {
            let (cell, _) = self.cells.touched(viewer_cm, 0.0).corners();
            for &actor in self.cells.list(cell, frame).iter() {
                let channel = channels.entry(actor).or_default();
                if channel.due_frame > frame {
                    continue;
                }
                let distance_squared = self.positions_cm[actor as usize].distance_squared(viewer_cm);
                if distance_squared < cull_squared {
                    let starvation = ((frame - channel.sent_frame) as f32 / Self::STARVED_FRAMES).min(1.0);
                    self.list.push(distance_squared / cull_squared + 1.0 - starvation, actor);
                    // A first wait that differs between actors spreads the sends over the period.
                    let wait = if channel.sent_frame == 0 { 1 + actor % PERIOD_FRAMES } else { PERIOD_FRAMES };
                    *channel = Channel { due_frame: frame + wait, sent_frame: frame };
                }
            }
            sends += self.list.send();
        }
        Ok(sends)
    }
}
