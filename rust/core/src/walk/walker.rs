//! One walker's decisions: finding ground, and steering.

use glam::{DVec3, Vec2};

use super::ground::{Ground, Mesh, Place};
use super::motion::Motion;
use super::plane::{at_most, length};
use super::records::{WalkStatus, WalkerBody};
use super::route::{Course, Map, Route};
use super::spacing::{Company, Presence};
use super::stranded::{self, Looks, Rescue, Stranded};
use crate::ActorFlags;

/// The time between a walker's turns to steer.
pub(super) const TURN_S: f32 = 2.0 / 15.0;
/// It limits only speeding up. A turn or a stop that is made at once costs one update, and overshoots nothing.
const ACCELERATION_CM_S2: f32 = 900.0;
/// A velocity is kept until the best differs by this much, plus this share of itself. A client can predict it meanwhile.
const STEADY_CM_S: f32 = 9.0;
const STEADY_SHARE: f32 = 0.04;
/// Rather than creep slower than this, a walker stands. It needs the second speed to start again.
const CREEP_CM_S: [f32; 2] = [12.0, 24.0];
/// Slower than this, a walker that has kept its velocity skips a turn even with others near.
const UNHURRIED_CM_S: f32 = 250.0;
/// The cosine of the least turn that it faces, 8 degrees.
const SAME_HEADING: f32 = 0.99;
/// A link ends on the ground, but for rounding.
const LANDING_CM: f64 = 50.0;

#[derive(Clone, Copy, Debug)]
enum Footing {
    Polygon(u32, Route),
    /// On a link, until its motion is no longer clear. It ends in this tile.
    Link(u64),
    None(Stranded),
}

/// One cache line.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Walker {
    body: WalkerBody,
    footing: Footing,
    wish: Vec2,
    /// The direction that it was last told to face.
    facing: Vec2,
    /// A `WalkStatus`.
    status: u8,
    rescue: Rescue,
    skips_turn: bool,
    /// Whether nothing on its way needs a look for a few turns.
    has_clear_run: bool,
}

const _: () = assert!(size_of::<Walker>() == 64);

impl Default for Walker {
    fn default() -> Self {
        Self::new(WalkerBody { speed_cm_s: 0.0, radius_cm: 0.0, centre_height_cm: 0.0 })
    }
}

impl Walker {
    pub(super) fn new(body: WalkerBody) -> Self {
        let (wish, facing) = Default::default();
        let footing = Footing::None(Stranded::default());
        Self {
            body,
            footing,
            wish,
            facing,
            status: WalkStatus::NO_GROUND.0 as u8,
            rescue: Rescue::default(),
            skips_turn: false,
            has_clear_run: false,
        }
    }

    pub(super) fn status(&self) -> WalkStatus {
        WalkStatus(self.status.into())
    }

    #[inline]
    fn set_status(&mut self, status: WalkStatus) {
        self.status = status.0 as u8;
    }

    #[inline]
    pub(super) fn polygon(&self) -> Option<u32> {
        if let Footing::Polygon(polygon, _) = self.footing { Some(polygon) } else { None }
    }

    #[inline]
    pub(super) fn presence(&self, motion: &Motion) -> Presence {
        let (position, velocity) = (motion.position, motion.velocity.truncate());
        Presence { position, velocity, wish: self.wish, radius_cm: self.body.radius_cm }
    }

    #[inline]
    fn feet(&self, motion: &Motion) -> DVec3 {
        motion.position - DVec3::Z * f64::from(self.body.centre_height_cm)
    }

    /// Puts a new walker on the nearest ground, if there is any.
    pub(super) fn start(&mut self, motion: &mut Motion, mesh: &Mesh, snap_cm: f64) {
        motion.velocity = at_most(motion.velocity.truncate(), self.body.speed_cm_s).extend(0.0);
        match stranded::start(mesh, self.feet(motion), snap_cm) {
            Some(place) => self.stand_on(motion, place),
            None => motion.halt(),
        }
    }

    fn stand_on(&mut self, motion: &mut Motion, place: Place) {
        // A small error of height is walked off.
        let way = place.position - self.feet(motion);
        let is_jump = way.length_squared() > 30.0 * 30.0;
        motion.position += if is_jump { way } else { way.with_z(0.0) };
        motion.flags = if is_jump { motion.flags | ActorFlags::TELEPORTED } else { motion.flags };
        self.rescue = if is_jump { Rescue::default() } else { self.rescue };
        motion.clear_s = 0.0;
        self.skips_turn = false;
        if let Footing::Polygon(polygon, _) = &mut self.footing {
            *polygon = place.polygon;
        } else {
            self.footing = Footing::Polygon(place.polygon, Route::default());
            self.set_status(WalkStatus::WALKING);
        }
    }

    /// Finds new ground if its polygon has gone since `revision`.
    #[inline]
    pub(super) fn check_footing(&mut self, motion: &mut Motion, ground: &Ground, revision: u64) {
        if let Some(polygon) = self.polygon().filter(|&polygon| !ground.mesh().has_kept(polygon, revision)) {
            self.land(motion, ground, ground.departed_tile(polygon).map(Stranded::off).unwrap_or_default());
        }
    }

    fn land(&mut self, motion: &mut Motion, ground: &Ground, stranded: Stranded) {
        match stranded.look_underfoot(ground, self.feet(motion)) {
            Some(place) => self.stand_on(motion, place),
            None => {
                motion.halt();
                (self.footing, self.wish) = (Footing::None(stranded), Vec2::ZERO);
                self.set_status(WalkStatus::NO_GROUND);
            }
        }
    }

    fn seek_ground(&mut self, motion: &mut Motion, looks: &Looks<'_>) {
        let feet = self.feet(motion);
        if let Footing::None(stranded) = &mut self.footing
            && let Some(place) = stranded.look_near(looks, feet)
        {
            self.stand_on(motion, place);
        }
    }

    /// Looks far around, if it has no ground or has been put on a scrap of it.
    pub(super) fn look_wide(&mut self, motion: &mut Motion, looks: &mut Looks<'_>) {
        let position = self.feet(motion);
        let place = match &mut self.footing {
            Footing::None(stranded) => stranded.look_wide(looks, position),
            &mut Footing::Polygon(polygon, _) if self.body.speed_cm_s > 0.0 => {
                self.rescue.look(looks, Place { polygon, position })
            }
            _ => None,
        };
        if let Some(place) = place {
            self.stand_on(motion, place);
        }
    }

    #[inline]
    pub(super) fn is_waiting(&self) -> bool {
        [WalkStatus::NO_GROUND, WalkStatus::NO_WAY].contains(&self.status())
    }

    /// Moves for a frame in which its velocity does not hold good throughout.
    pub(super) fn stride(&mut self, motion: &mut Motion, ground: &Ground, step_s: f32) {
        match &mut self.footing {
            Footing::Polygon(polygon, _) => motion.stride(ground.mesh(), polygon, self.body.centre_height_cm, step_s),
            &mut Footing::Link(tile_id) => {
                motion.coast(motion.clear_s);
                motion.halt();
                self.land(motion, ground, Stranded::off(tile_id));
            }
            Footing::None(_) => {}
        }
    }

    /// Begins a turn. Chooses its wish, and gives the speed that it wants, unless it has no more to do.
    #[inline]
    pub(super) fn wish(&mut self, motion: &mut Motion, map: &Map<'_>, looks: &Looks<'_>) -> Option<f32> {
        let (position, top_cm_s) = (self.feet(motion), self.body.speed_cm_s);
        let Footing::Polygon(polygon, route) = &mut self.footing else {
            self.seek_ground(motion, looks);
            return None;
        };
        if std::mem::take(&mut self.skips_turn) {
            route.skip_turn();
            return None;
        }
        let is_standing = motion.velocity.truncate() == Vec2::ZERO;
        let (status, wish, speed_cm_s, clear_cm) =
            match route.follow(map, Place { polygon: *polygon, position }, self.body.radius_cm, is_standing) {
                Course::Go { direction, most_cm_s, clear_cm } => {
                    (WalkStatus::WALKING, direction, top_cm_s.min(most_cm_s), clear_cm)
                }
                Course::Arrived(direction) => (WalkStatus::ARRIVED, direction, 0.0, 0.0),
                Course::Lost => (WalkStatus::NO_WAY, Vec2::ZERO, 0.0, 0.0),
                Course::Leap(end) => {
                    self.leap(motion, map.mesh, end);
                    return None;
                }
            };
        (self.wish, self.has_clear_run) = (wish, clear_cm > 3.0 * TURN_S * top_cm_s);
        if self.rescue != Rescue::NEVER && status != WalkStatus::NO_WAY && !map.targets.is_siege(looks.ground, *polygon)
        {
            self.rescue = Rescue::NEVER;
        }
        self.set_status(status);
        self.face(motion, wish);
        Some(speed_cm_s)
    }

    /// Ends that turn, with the best velocity that its neighbours allow. Gives whether its own has changed.
    #[inline]
    pub(super) fn steer(&mut self, motion: &mut Motion, mesh: &Mesh, (best, company): (Vec2, Company)) -> bool {
        let Footing::Polygon(polygon, route) = &mut self.footing else { return false };
        let (old, top_cm_s) = (motion.velocity.truncate(), self.body.speed_cm_s);
        let new = smoothed(old, at_most(best, top_cm_s), top_cm_s, company);
        if new == old {
            let is_slow = old.length_squared() < UNHURRIED_CM_S * UNHURRIED_CM_S;
            self.skips_turn = self.has_clear_run & ((company == Company::None) | (company == Company::Near) & is_slow);
            return false;
        }
        motion.velocity = new.extend(0.0);
        motion.stride(mesh, polygon, self.body.centre_height_cm, 0.0);
        if motion.velocity.truncate() != new {
            route.doubt();
        }
        // Turning back without a pause looks like a twitch.
        if motion.velocity.truncate().dot(old) < 0.0 {
            (motion.velocity, motion.clear_s) = Default::default();
        }
        true
    }

    #[inline]
    fn face(&mut self, motion: &mut Motion, direction: Vec2) {
        if direction.dot(self.facing) < SAME_HEADING && direction != Vec2::ZERO {
            self.facing = direction;
            motion.face(direction);
        }
    }

    #[cold]
    fn leap(&mut self, motion: &mut Motion, mesh: &Mesh, end: DVec3) {
        let way = (end - self.feet(motion)).as_vec3();
        let time_s = way.length_squared().sqrt() / self.body.speed_cm_s;
        if let Some(landing) = mesh.nearest(end, 0.0, LANDING_CM).filter(|_| time_s.is_finite()) {
            motion.clear_s = time_s.max(TURN_S);
            motion.velocity = way / motion.clear_s;
            self.footing = Footing::Link(mesh.patch(landing.polygon).origin.tile_id);
            self.set_status(WalkStatus::WALKING);
            self.face(motion, way.truncate().normalize_or_zero());
        }
    }
}

/// The velocity to take, when `best` is wanted.
#[inline]
fn smoothed(old: Vec2, best: Vec2, top_cm_s: f32, company: Company) -> Vec2 {
    let least_cm_s = CREEP_CM_S[usize::from(old == Vec2::ZERO)].min(top_cm_s / 2.0);
    // Many small pushes that were each ignored would add up to a heap.
    let least_cm_s = if company == Company::Touching { 0.0 } else { least_cm_s };
    let best = if best.length_squared() < least_cm_s * least_cm_s { Vec2::ZERO } else { best };
    let slack_cm_s = (STEADY_CM_S + STEADY_SHARE * top_cm_s).min(top_cm_s / 4.0);
    let is_steady = best != Vec2::ZERO && best.distance_squared(old) < slack_cm_s * slack_cm_s;
    if is_steady { old } else { at_most(best, length(old) + ACCELERATION_CM_S2 * TURN_S) }
}
