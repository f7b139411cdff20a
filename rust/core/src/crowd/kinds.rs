//! The kinds that a crowd or a view has been told of.

use super::records::CrowdKind;
use crate::error::{Error, within_limit};
use crate::stream::Notice;

pub(super) const MAX_KINDS: usize = 1_024;

/// A kind's *place* is its position in the order in which they were first set.
#[derive(Clone, Debug, Default)]
pub(super) struct Kinds {
    list: Vec<(u32, CrowdKind)>,
    /// By number.
    places: Vec<Option<u16>>,
    widest_radius_cm: f32,
}

impl Kinds {
    pub(super) fn set(&mut self, number: u32, kind: &CrowdKind) -> Result<(), Error> {
        Notice::check_kind("kind", number)?;
        kind.check()?;
        match self.place_of(number) {
            Some(place) => self.list[place].1 = *kind,
            None => {
                within_limit(self.list.len() + 1, MAX_KINDS, "kinds")?;
                self.places.resize(self.places.len().max(number as usize + 1), None);
                self.places[number as usize] = Some(self.list.len() as u16);
                self.list.push((number, *kind));
            }
        }
        self.widest_radius_cm = self.list.iter().map(|(_, kind)| kind.radius_cm).fold(0.0, f32::max);
        Ok(())
    }

    #[inline]
    pub(super) fn place_of(&self, number: u32) -> Option<usize> {
        self.places.get(number as usize).copied().flatten().map(usize::from)
    }

    #[inline]
    pub(super) fn get(&self, number: u32) -> Option<&CrowdKind> {
        self.place_of(number).map(|place| &self.list[place].1)
    }

    /// By place, with their numbers.
    #[inline]
    pub(super) fn list(&self) -> &[(u32, CrowdKind)] {
        &self.list
    }

    pub(super) fn widest_radius_cm(&self) -> f64 {
        self.widest_radius_cm.into()
    }
}
