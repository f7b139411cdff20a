//! Where a walker is heading, and how it chooses that.

use glam::{DVec2, DVec3, Vec2};

use super::ground::{Mesh, Passage, Place};
use super::plane::{direction_and_length, distance, offset};
use super::search::{Direction, Field, Landmark};
use super::targets::Targets;

/// A walker chooses again within this many turns, when it meets a wall, and in every turn when its waypoint is near.
const MOST_TURNS: u8 = 10;
/// The same, for one whose way is shorter than this, since a target's moves matter more to it.
const MOST_CLOSE_TURNS: u8 = 3;
const CLOSE_CM: f32 = 1_500.0;
const NEAR_WAYPOINT_CM: f32 = 150.0;
/// New ground has no signposts until the next search, so a walker holds its course for this many turns without one.
const TURNS_WITHOUT_SIGNPOST: u8 = 6;
/// Within this distance, a walker goes straight at any target that it can, without waiting for a search.
const LUNGE_CM: f32 = 500.0;
/// A target that is this far from where the search had it has teleported, or is another.
const MOST_DRIFT_CM: f32 = 1_000.0;
/// A walker slows so as to be this far inside its reach in a turn or two.
const INSIDE_REACH_CM: f32 = 20.0;
const ARRIVING_PER_S: f32 = 7.0;
/// A link is taken from this near its start, or else a crowd would queue for one point.
const BOARDING_CM: f32 = 60.0;

/// What a route is chosen from.
pub(super) struct Map<'a> {
    pub(super) mesh: &'a Mesh,
    pub(super) field: &'a Field,
    pub(super) targets: &'a Targets,
}

/// What a walker should do now.
pub(super) enum Course {
    /// Go in a direction, no faster than this. `clear_cm` is how far it can before anything needs a new look.
    Go {
        direction: Vec2,
        most_cm_s: f32,
        clear_cm: f32,
    },
    /// Stand, facing this way.
    Arrived(Vec2),
    /// Take a link to here.
    Leap(DVec3),
    Lost,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(Rust, packed(4))]
pub(super) struct Route {
    aim: DVec2,
    /// To the target, when it was chosen.
    way_cm: f32,
    /// `None` if there is no route.
    landmark: Option<Landmark>,
    /// The low bits of the revision of the ground that its search had.
    revision: u8,
    /// Since it was chosen.
    turns: u8,
    /// Since it should have been.
    misses: u8,
}

impl Route {
    pub(super) fn skip_turn(&mut self) {
        self.turns = self.turns.saturating_add(1);
    }

    pub(super) fn doubt(&mut self) {
        self.turns = MOST_TURNS;
    }

    /// Takes a turn. Corners are passed `clearance_cm` away, where there is room.
    #[inline]
    pub(super) fn follow(&mut self, map: &Map<'_>, feet: Place, clearance_cm: f32, is_standing: bool) -> Course {
        let point = feet.position.truncate();
        self.skip_turn();
        let is_near = offset(point, self.aim).length_squared() < NEAR_WAYPOINT_CM * NEAR_WAYPOINT_CM;
        let most_turns = if self.way_cm < CLOSE_CM { MOST_CLOSE_TURNS } else { MOST_TURNS };
        let is_old = (self.turns >= most_turns) | (self.revision != map.field.revision() as u8);
        if is_old | is_near | self.landmark.is_none() {
            match map.field.direction(map.mesh, feet.polygon, point) {
                Some(direction) => match link_end(map.mesh, &direction, point) {
                    Some(end) => return Course::Leap(end),
                    None => *self = Self::toward(map, &direction, feet, clearance_cm),
                },
                None if self.misses < TURNS_WITHOUT_SIGNPOST && !is_near => self.misses += 1,
                None => self.landmark = None,
            }
        }
        let mut target = match self.landmark {
            Some(Landmark::Target(target)) => map.targets.goal(target).map(|goal| (target, goal)),
            _ => None,
        };
        target.take_if(|(_, goal)| offset(self.aim, goal.point()).length_squared() > MOST_DRIFT_CM * MOST_DRIFT_CM);
        if (self.way_cm < 1.5 * LUNGE_CM || self.landmark.is_none())
            && let Some((nearest, goal)) = map.targets.nearest_goal(feet.position, LUNGE_CM)
            && target.is_none_or(|(target, _)| target != nearest)
            && map.mesh.is_clear(feet.polygon, point, goal.place)
        {
            target = Some((nearest, goal));
        }
        match target {
            Some((_, goal)) => match direction_and_length(offset(point, goal.point())) {
                (direction, away_cm) if away_cm <= goal.reach_cm - INSIDE_REACH_CM / 2.0 => Course::Arrived(direction),
                (direction, away_cm) => {
                    let most_cm_s = (away_cm - goal.reach_cm + INSIDE_REACH_CM) * ARRIVING_PER_S;
                    Course::Go {
                        direction,
                        most_cm_s,
                        clear_cm: if self.misses == 0 { away_cm - LUNGE_CM } else { 0.0 },
                    }
                }
            },
            None if self.landmark.is_none() => Course::Lost,
            None => {
                let (direction, clear_cm) = direction_and_length(offset(point, self.aim));
                // Among small polygons, one that has stopped to turn back could overshoot to and fro for ever.
                let most_cm_s = (clear_cm + leeway_cm(if is_standing { 0.0 } else { self.way_cm })) * ARRIVING_PER_S;
                Course::Go { direction, most_cm_s, clear_cm: if self.misses == 0 { clear_cm } else { 0.0 } }
            }
        }
    }

    #[inline]
    fn toward(map: &Map<'_>, direction: &Direction, feet: Place, clearance_cm: f32) -> Self {
        let Direction { waypoint, portal, way_cm } = *direction;
        let clearance_cm = clearance_cm.min(leeway_cm(way_cm));
        let hand = match waypoint.landmark {
            Landmark::LeftCorner => -1.0,
            Landmark::RightCorner => 1.0,
            _ => 0.0,
        };
        // One that stands on its waypoint has no direction to it, and must be led through the portal.
        let is_underfoot = distance(feet.position.truncate(), waypoint.point) < 1.0;
        let aside = match portal.map(|portal| map.mesh.portal(portal)) {
            // The corner is the portal's own, so its width says how much room there is.
            Some(portal) if hand != 0.0 && (is_underfoot || [portal.left, portal.right].contains(&waypoint.point)) => {
                let (inward, width_cm) =
                    direction_and_length(offset(waypoint.point, portal.left.midpoint(portal.right)));
                let outward = direction_and_length(offset(portal.left, portal.right)).0.perp();
                inward * clearance_cm.min(width_cm) + outward * 2.0
            }
            Some(portal) if hand != 0.0 => {
                let to = |point| offset(feet.position.truncate(), point);
                let (forward, away_cm) = direction_and_length(to(waypoint.point));
                let aside = forward.perp() * (hand * clearance_cm.min(away_cm / 2.0));
                let line = to(waypoint.point) + aside;
                let passes = line.perp_dot(to(portal.left)) >= 0.0 && line.perp_dot(to(portal.right)) <= 0.0;
                if passes { aside } else { Vec2::ZERO }
            }
            _ => Vec2::ZERO,
        };
        let (aim, landmark) = (waypoint.point + aside.as_dvec2(), Some(waypoint.landmark));
        // Walkers that were added together should not all choose again together.
        let turns = if way_cm < CLOSE_CM { 0 } else { way_cm as u8 % (MOST_TURNS / 2) };
        Self { aim, way_cm, landmark, revision: map.field.revision() as u8, turns, misses: 0 }
    }
}

/// How wide of a corner a walker may go, and how far past it, so that a short way is not made much longer.
#[inline]
fn leeway_cm(way_cm: f32) -> f32 {
    4.0 + 0.015 * way_cm
}

/// Where a link lands, if the way is by one whose start is near enough.
#[inline]
fn link_end(mesh: &Mesh, direction: &Direction, point: DVec2) -> Option<DVec3> {
    let number = direction.portal?;
    let start = mesh.portal(number);
    (start.passage == Passage::LinkStart && distance(point, start.left) < BOARDING_CM).then(|| {
        let end = mesh.portal(number ^ 1).left;
        end.extend(mesh.patch(start.leads_to).shape.surface(end).0)
    })
}
