//! How a walker that has no ground finds some.

use glam::DVec3;

use super::ground::{Mesh, Place};

/// Ground this near to the feet counts as under them. A polygon's heights are rough.
const UNDERFOOT_CM: f64 = 150.0;
/// A new walker is put on ground this near at once.
const START_CM: f64 = 500.0;
/// A wide look is taken in one of this many turns, and each reaches `START_CM` farther than the last.
const TURNS_PER_LOOK: u8 = 8;
/// Each can take tens of microseconds.
const WIDE_LOOKS_PER_FRAME: u32 = 8;

/// What all looks of one frame share.
pub(super) struct Looks {
    revision: u32,
    snap_cm: f64,
    wide_left: u32,
}

impl Looks {
    pub(super) fn for_frame(revision: u64, snap_cm: f64) -> Self {
        Self { revision: revision as u32, snap_cm, wide_left: WIDE_LOOKS_PER_FRAME }
    }
}

/// The ground for a new walker. A wave on a hillside starts far over or under it.
pub(super) fn start(mesh: &Mesh, feet: DVec3, snap_cm: f64) -> Option<Place> {
    mesh.nearest(feet, 0.0, START_CM.min(snap_cm)).or_else(|| mesh.plumb(feet, snap_cm))
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stranded {
    /// The revision in which it last had ground. It does not jump to what was there then: where a tile has only been
    /// removed, it waits for that.
    since: u64,
    /// The low bits of the revision of its last look underfoot, and of its last look as wide as may be.
    seen: [u32; 2],
    turns: u8,
    wide_looks: u8,
}

impl Stranded {
    pub(super) fn since(revision: u64) -> Self {
        Self { since: revision, ..Self::default() }
    }

    pub(super) fn look_underfoot(&self, mesh: &Mesh, feet: DVec3) -> Option<Place> {
        mesh.nearest(feet, 0.0, UNDERFOOT_CM).filter(|place| self.may_take(mesh, feet, place))
    }

    /// Takes a turn.
    pub(super) fn look(&mut self, mesh: &Mesh, feet: DVec3, looks: &mut Looks) -> Option<Place> {
        if std::mem::replace(&mut self.seen[0], looks.revision) != looks.revision {
            let place = if self.since == 0 { mesh.plumb(feet, looks.snap_cm) } else { None };
            if let Some(place) = place.or_else(|| self.look_underfoot(mesh, feet)) {
                return Some(place);
            }
        }
        self.turns = self.turns.saturating_add(1);
        if self.turns < TURNS_PER_LOOK || self.seen[1] == looks.revision || looks.wide_left == 0 {
            return None;
        }
        (self.turns, self.wide_looks) = (0, self.wide_looks.saturating_add(1));
        looks.wide_left -= 1;
        let reach_cm = looks.snap_cm.min(START_CM * f64::from(self.wide_looks));
        self.seen[1] = if reach_cm == looks.snap_cm { looks.revision } else { 0 };
        mesh.nearest(feet, 0.0, reach_cm).filter(|place| self.may_take(mesh, feet, place))
    }

    fn may_take(&self, mesh: &Mesh, feet: DVec3, place: &Place) -> bool {
        let way = place.position - feet;
        !mesh.has_kept(place.polygon, self.since) || way.truncate().length_squared() < 4.0 && way.z.abs() < UNDERFOOT_CM
    }
}
