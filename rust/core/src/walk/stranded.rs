//! How a walker finds ground when it has none, or only a scrap that leads nowhere.

use glam::DVec3;

use super::access::Access;
use super::ground::{Ground, Mesh, Place};
use crate::settings::WalkSettings;

/// Ground this near to the feet counts as under them. A polygon's heights are rough.
const UNDERFOOT_CM: f64 = 150.0;
/// A new walker is put on ground this near at once.
const START_CM: f64 = 500.0;
/// Before a jump, a walker waits as long as it would take at this speed, in case nearer ground is about to come.
const WAIT_CM_S: f32 = 500.0;

/// What all looks of one frame share.
pub(super) struct Looks<'a> {
    pub(super) ground: &'a Ground,
    access: &'a Access,
    snap_cm: f64,
    now_s: f32,
    /// How many have gone as far as `snap_cm`. Each can take tens of microseconds.
    pub(super) wide: u32,
}

impl<'a> Looks<'a> {
    pub(super) fn new(ground: &'a Ground, access: &'a Access, settings: &WalkSettings, now_s: f64) -> Self {
        Self { ground, access, snap_cm: settings.snap_cm.into(), now_s: now_s as f32, wide: 0 }
    }
}

/// The ground for a new walker. A wave on a hillside starts far over or under it.
pub(super) fn start(mesh: &Mesh, feet: DVec3, snap_cm: f64) -> Option<Place> {
    mesh.nearest(feet, 0.0, START_CM.min(snap_cm)).or_else(|| mesh.plumb(feet, snap_cm))
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stranded {
    /// The tile that it stood on, if it `had_ground`. While that is absent it waits, and once that is there it has been
    /// built over.
    tile_id: u64,
    had_ground: bool,
    /// The low bits of the revision of its last look underfoot, and of its last wide one.
    seen: [u16; 2],
    /// The nearest polygon that the wide look found, and how far off that is. The distance is 0 if there was none.
    polygon: u32,
    away_cm: u16,
    /// When it may jump there.
    due_s: f32,
}

impl Stranded {
    pub(super) fn off(tile_id: u64) -> Self {
        Self { tile_id, had_ground: true, ..Self::default() }
    }

    fn awaits_tile(&self, ground: &Ground) -> bool {
        self.had_ground && !ground.has_tile(self.tile_id)
    }

    /// Takes a cheap look, if the ground has changed since the last.
    pub(super) fn look_near(&mut self, looks: &Looks<'_>, feet: DVec3) -> Option<Place> {
        let (mesh, revision) = (looks.ground.mesh(), looks.ground.revision() as u16);
        if std::mem::replace(&mut self.seen[0], revision) == revision {
            None
        } else if !self.had_ground && mesh.plumb(feet, looks.snap_cm).is_some() {
            start(mesh, feet, looks.snap_cm)
        } else {
            self.look_underfoot(looks.ground, feet)
        }
    }

    pub(super) fn look_underfoot(&self, ground: &Ground, feet: DVec3) -> Option<Place> {
        let is_in_place = |place: &Place| (place.position - feet).truncate().length_squared() < 4.0;
        ground.mesh().nearest(feet, 0.0, UNDERFOOT_CM).filter(|place| is_in_place(place) || !self.awaits_tile(ground))
    }

    /// Gives the nearest ground, once no nearer has come for long enough.
    pub(super) fn look_wide(&mut self, looks: &mut Looks<'_>, feet: DVec3) -> Option<Place> {
        let (mesh, revision) = (looks.ground.mesh(), looks.ground.revision() as u16);
        if self.awaits_tile(looks.ground) {
            return None;
        }
        if std::mem::replace(&mut self.seen[1], revision) != revision {
            looks.wide += 1;
            let before_cm = std::mem::take(&mut self.away_cm);
            let place = mesh.nearest(feet, 0.0, looks.snap_cm)?;
            (self.polygon, self.away_cm) = (place.polygon, place.position.distance_squared(feet).sqrt() as u16 + 1);
            if before_cm.abs_diff(self.away_cm) > 50 || before_cm == 0 {
                self.due_s = looks.now_s + f32::from(self.away_cm) / WAIT_CM_S;
            }
        }
        let is_due = self.away_cm > 0 && self.due_s <= looks.now_s && mesh.has_kept(self.polygon, u64::MAX);
        is_due
            .then(|| Place { polygon: self.polygon, position: mesh.patch(self.polygon).shape.nearest(feet.truncate()) })
    }
}

/// Whether a walker may be moved off a scrap of ground, such as a roof.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Rescue(u8);

impl Rescue {
    /// For one that has had a way. Whatever has closed that must hold it.
    pub(super) const NEVER: Self = Self(u8::MAX);

    /// Gives better ground. A look that found none is not repeated until the islands or the targets change.
    pub(super) fn look(&mut self, looks: &mut Looks<'_>, feet: Place) -> Option<Place> {
        let tried = Self(1 + (looks.access.epoch() % 254) as u8);
        if [Self::NEVER, tried].contains(self) || !looks.access.is_current(looks.ground) {
            return None;
        }
        let scrap = looks.ground.island(feet.polygon).filter(|island| looks.access.is_scrap(island, looks.now_s))?;
        (*self, looks.wide) = (tried, looks.wide + 1);
        looks.access.mainland(looks.ground, scrap, feet.position, looks.snap_cm)
    }
}
