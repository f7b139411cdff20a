//! Pushes apart zombies that stand too close.

use glam::Vec2;

use super::zombie::{Activity, Zombie};

const PERSONAL_SPACE_CM: f32 = 90.0;
/// The speed at which two zombies part, for each centimetre of overlap.
const PUSH_PER_S: f32 = 5.0;

/// Finds neighbours. The grid wraps around, so it covers any area.
pub(super) struct Crowd {
    /// The last zombie put in each cell.
    last_in_cell: Vec<Option<u32>>,
    /// For each zombie, the one put in its cell before it.
    before: Vec<Option<u32>>,
    pub(super) pushes_cm_s: Vec<Vec2>,
}

impl Crowd {
    const CELLS_ACROSS: i32 = 256;

    pub(super) fn new(zombies: usize) -> Self {
        let last_in_cell = vec![None; Self::CELLS_ACROSS.pow(2) as usize];
        Self { last_in_cell, before: vec![None; zombies], pushes_cm_s: vec![Vec2::ZERO; zombies] }
    }

    pub(super) fn jostle(&mut self, zombies: &[Zombie]) {
        self.last_in_cell.fill(None);
        self.pushes_cm_s.fill(Vec2::ZERO);
        for (index, zombie) in zombies.iter().enumerate().filter(|(_, zombie)| zombie.activity != Activity::Dead) {
            let home = (zombie.body.position_cm / PERSONAL_SPACE_CM).floor().as_ivec2();
            let wrap = |cell: i32| cell.rem_euclid(Self::CELLS_ACROSS);
            let cell = |dx: i32, dy: i32| (wrap(home.y + dy) * Self::CELLS_ACROSS + wrap(home.x + dx)) as usize;
            for near in (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| cell(dx, dy))) {
                for other in std::iter::successors(self.last_in_cell[near], |&other| self.before[other as usize]) {
                    let apart_cm = zombie.body.position_cm - zombies[other as usize].body.position_cm;
                    let overlap_cm = (PERSONAL_SPACE_CM - apart_cm.length()).max(0.0);
                    let push_cm_s = apart_cm.normalize_or(Vec2::X) * overlap_cm * PUSH_PER_S;
                    self.pushes_cm_s[index] += push_cm_s;
                    self.pushes_cm_s[other as usize] -= push_cm_s;
                }
            }
            self.before[index] = self.last_in_cell[cell(0, 0)].replace(index as u32);
        }
    }
}
