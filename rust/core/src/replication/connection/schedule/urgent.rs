//! Which zombies must not wait: those near a viewer that attack, or that the game has marked.

use crate::Settings;
use crate::fixed_point::{Body, pose, squared_steps};
use crate::replication::connection::table::Table;
use crate::replication::connection::table::row_state::flag::{FAR, SIGNALLED, ZOMBIE};

pub(crate) struct UrgentRule<'a> {
    attacker_steps_squared: f32,
    marked_steps_squared: f32,
    close_steps_squared: f32,
    bodies: &'a [Body],
    /// By row, to the nearest viewer.
    steps_squared: &'a [f32],
}

impl<'a> UrgentRule<'a> {
    pub(crate) fn new(settings: &Settings, bodies: &'a [Body], steps_squared: &'a [f32]) -> Self {
        let attacker_cm = settings.adaptive.attacker_distance_cm;
        Self {
            attacker_steps_squared: squared_steps(attacker_cm),
            marked_steps_squared: squared_steps(attacker_cm.max(settings.zombies.lod1_distance_cm)),
            close_steps_squared: squared_steps(settings.zombies.lod2_distance_cm),
            bodies,
            steps_squared,
        }
    }

    /// Whether a zombie is near enough that a change of it is urgent.
    #[inline]
    pub(crate) fn is_near(&self, row: usize) -> bool {
        self.steps_squared[row] < self.marked_steps_squared
    }

    /// Whether it is near enough to be watched.
    #[inline]
    pub(crate) fn is_close(&self, row: usize) -> bool {
        self.steps_squared[row] < self.close_steps_squared
    }

    #[inline]
    pub(crate) fn is_urgent(&self, table: &Table, row: usize) -> bool {
        self.is_near(row) && (table.state(row).matches(ZOMBIE | SIGNALLED, FAR) || self.is_near_attacker(table, row))
    }

    #[inline]
    pub(crate) fn is_near_attacker(&self, table: &Table, row: usize) -> bool {
        self.steps_squared[row] < self.attacker_steps_squared
            && table.state(row).matches(ZOMBIE, FAR)
            && self.bodies[table.slot(row)].pose() & pose::ATTACKING != 0
    }
}
