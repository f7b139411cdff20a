//! A model of Unreal's `DynamicSpatialFrequency` node, with its default zones for actors without the fast shared path.
//!
//! The node's own budget, 2,730 bits a frame by default, is left out: at 14 sends a frame it would starve any horde.

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;
use zopt_core::graph::{DueActor, Outcome, SendFlags};
use zopt_core::{Handle, Settings, Viewer};

use crate::relevance::CullRules;
use crate::world::{Actor, Snapshot};

/// A range of directions from the viewer, in which the period grows with distance.
struct Zone {
    /// The cosine of the smallest angle to the view's direction.
    most_cosine: f32,
    /// Where the period starts and stops growing, as shares of the cull distance.
    shares: [f32; 2],
    /// The rates at those two distances.
    rates_hz: [f64; 2],
}

/// Behind, aside and ahead.
const ZONES: [Zone; 3] = [
    Zone { most_cosine: 0.0, shares: [0.05, 0.1], rates_hz: [5.0, 1.0] },
    Zone { most_cosine: 0.71, shares: [0.05, 0.1], rates_hz: [10.0, 5.0] },
    Zone { most_cosine: 1.0, shares: [0.1, 0.5], rates_hz: [20.0, 5.0] },
];

pub(super) struct SpatialFrequency {
    cull: CullRules,
    /// Each zone's rates as periods, which the engine rounds up to whole frames.
    periods_frames: [[f32; 2]; 3],
    /// For each connection, the tick of each actor's last send.
    sent_at: FxHashMap<Handle, Vec<u32>>,
    /// The due actors, each with how many frames early it is and whether it may wait one more, and its place in the list.
    due: Vec<(i64, bool, DueActor, usize)>,
    /// The places in the graph's list of those that were chosen.
    chosen: Vec<usize>,
    /// For all of that list.
    outcomes: Vec<Outcome>,
}

impl SpatialFrequency {
    pub(super) fn new(settings: &Settings, tick_rate_hz: f64) -> Self {
        let periods_frames = ZONES.map(|zone| zone.rates_hz.map(|rate_hz| (tick_rate_hz / rate_hz).ceil() as f32));
        let (sent_at, due, chosen, outcomes) = Default::default();
        Self { cull: CullRules::new(settings), periods_frames, sent_at, due, chosen, outcomes }
    }

    pub(super) fn forget(&mut self, connection: Handle) {
        self.sent_at.remove(&connection);
    }

    /// Takes a list with every relevant zombie in it, moves what the node would send to its start, and counts that.
    pub(super) fn thin_out(
        &mut self,
        now: &Snapshot,
        connection: Handle,
        viewers: &[Viewer],
        sends: &mut [DueActor],
    ) -> usize {
        let mut sent_at = self.sent_at.remove(&connection).unwrap_or_default();
        sent_at.resize(now.actors.len(), 0);
        let mut surplus: i64 = 0;
        for (place, &send) in sends.iter().enumerate() {
            let is_urgent = send.flags.contains(SendFlags::ENTER) || send.flags.contains(SendFlags::DORMANT);
            let is_zoned = |actor: &&Actor| actor.kind.is_zombie() && actor.forced_at != Some(now.tick) && !is_urgent;
            let Some(zombie) = now.actor(send.actor).filter(is_zoned) else {
                self.due.push((i64::MIN, false, send, place));
                continue;
            };
            let period_frames = self.period_frames(zombie, viewers);
            let early_frames = i64::from(sent_at[send.actor.index()]) + period_frames - now.tick as i64;
            let may_wait = period_frames > 1 && early_frames == 0;
            surplus += i64::from(may_wait) - i64::from(early_frames == 1);
            if early_frames <= 0 {
                self.due.push((early_frames, may_wait, send, place));
            }
        }

        // The most overdue go first. To even out its load, the node puts off half of what this frame has more than the
        // next.
        self.due.sort_by_key(|&(early_frames, ..)| early_frames);
        let mut to_put_off = surplus / 2;
        self.chosen.clear();
        for (_, may_wait, send, place) in self.due.drain(..) {
            if may_wait && to_put_off > 0 {
                to_put_off -= 1;
            } else {
                sends[self.chosen.len()] = send;
                self.chosen.push(place);
            }
        }
        self.outcomes.clear();
        self.outcomes.resize(sends.len(), Outcome::sent(0));
        self.sent_at.insert(connection, sent_at);
        self.chosen.len()
    }

    /// Takes the sends that were made and the outcomes of all that were chosen, and gives the report on the whole list.
    pub(super) fn settle(
        &mut self,
        tick: u64,
        connection: Handle,
        sent: &[DueActor],
        outcomes: &[Outcome],
    ) -> &[Outcome] {
        let sent_at = self.sent_at.entry(connection).or_default();
        sent.iter().for_each(|send| sent_at[send.actor.index()] = tick as u32);
        self.chosen.iter().zip(outcomes).for_each(|(&place, &outcome)| self.outcomes[place] = outcome);
        &self.outcomes
    }

    /// Only the nearest viewer counts, and not its field of view.
    fn period_frames(&self, zombie: &Actor, viewers: &[Viewer]) -> i64 {
        let offset =
            |viewer: &Viewer| (DVec3::from(zombie.state.position_cm) - DVec3::from(viewer.position_cm)).as_vec3();
        let sights =
            viewers.iter().map(|viewer| (offset(viewer).length(), offset(viewer).dot(Vec3::from(viewer.direction))));
        let Some((distance_cm, ahead_cm)) = sights.min_by(|a, b| a.0.total_cmp(&b.0)) else { return 1 };
        let zone = ZONES[..2].iter().take_while(|zone| ahead_cm > zone.most_cosine * distance_cm).count();
        let ([start, end], [shortest, longest]) = (ZONES[zone].shares, self.periods_frames[zone]);
        let along = (distance_cm / self.cull.distance_cm(zombie) as f32 - start) / (end - start);
        (shortest + ((longest - shortest) * along.clamp(0.0, 1.0)).ceil()) as i64
    }
}
