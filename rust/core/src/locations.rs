//! Where the players are, for the objects that need no more of them.

use glam::DVec3;

use crate::Error;
use crate::error::Refusals;
use crate::records::check_position;

/// A point in the world.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Location {
    /// Where it is.
    pub position_cm: [f64; 3],
}

impl From<[f64; 3]> for Location {
    fn from(position_cm: [f64; 3]) -> Self {
        Self { position_cm }
    }
}

/// Locations that have been checked.
#[derive(Clone, Debug, Default)]
pub(crate) struct Locations(Vec<DVec3>);

impl Locations {
    /// Takes the good locations in place of the old ones, and reports the bad.
    pub(crate) fn replace(&mut self, locations: &[Location]) -> Result<(), Error> {
        self.0.clear();
        let mut refusals = Refusals::default();
        for &Location { position_cm } in locations {
            refusals.note(check_position(position_cm).map(|()| self.0.push(position_cm.into())));
        }
        refusals.into_result()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = DVec3> {
        self.0.iter().copied()
    }

    #[inline]
    pub(crate) fn is_within(&self, position_cm: [f64; 3], distance_cm: f64) -> bool {
        self.0.iter().any(|location| location.distance_squared(position_cm.into()) < distance_cm * distance_cm)
    }

    /// The distance to the nearest, which is infinite if there are none.
    pub(crate) fn distance_cm(&self, position_cm: [f64; 3]) -> f64 {
        self.0.iter().map(|location| location.distance_squared(position_cm.into())).fold(f64::INFINITY, f64::min).sqrt()
    }
}
