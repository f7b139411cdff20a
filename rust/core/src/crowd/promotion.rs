//! Chooses which records have actors.

use super::kinds::Kinds;
use super::members::{Members, NOTCH_CM, notches};
use super::records::Swap;
use crate::Handle;
use crate::locations::Locations;
use crate::settings::CrowdSettings;
use crate::simd::SimdLevel;

/// How many records are measured against one anchor before the next. Their distances then stay in registers.
const RUN: usize = 32;

/// A record's distance to the nearest anchor, and its row.
type Ranked = (f64, usize);

/// What one choice is made from.
pub(super) struct Situation<'a> {
    pub(super) settings: &'a CrowdSettings,
    pub(super) simd: SimdLevel,
    pub(super) kinds: &'a Kinds,
    pub(super) anchors: &'a Locations,
    pub(super) now_s: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Promotion {
    /// The records that have actors.
    holders: Vec<Handle>,
    promotions: u64,
    demotions: u64,
    /// Working space: the anchors in notches; those next in line for an actor, nearest first; and those that could
    /// give theirs up, farthest first.
    anchor_notches: Vec<[i16; 3]>,
    claimants: Vec<Ranked>,
    releasable: Vec<Ranked>,
    /// Working space: the corpses that give theirs up only if it is needed, by how long they have lain, longest first.
    corpses: Vec<Ranked>,
}

impl Promotion {
    pub(super) fn actors(&self) -> usize {
        self.holders.len()
    }

    /// How many times a record has got an actor, and given one up.
    pub(super) fn totals(&self) -> (u64, u64) {
        (self.promotions, self.demotions)
    }

    /// Gives a record an actor or takes it away, and holds it to that until `next_swap_s`.
    pub(super) fn set(&mut self, members: &mut Members, row: usize, has_actor: bool, next_swap_s: f64) -> Swap {
        let (actor, member) = (members.states()[row].actor, members.get_mut(row));
        (member.has_actor, member.next_swap_s) = (has_actor, next_swap_s);
        if has_actor {
            self.holders.push(actor);
            self.promotions += 1;
        } else {
            self.forget(actor);
            self.demotions += 1;
        }
        Swap { actor, kind: member.kind, gets_actor: has_actor.into() }
    }

    pub(super) fn forget(&mut self, actor: Handle) {
        self.holders.retain(|&holder| holder != actor);
    }

    /// Makes as many of this frame's swaps as fit, and gives how many. Those that free an actor come first.
    pub(super) fn choose(&mut self, situation: &Situation<'_>, members: &mut Members, swaps: &mut [Swap]) -> usize {
        let Situation { settings, now_s, .. } = *situation;
        let most = settings.swaps_per_frame as usize;
        self.holders.reserve((settings.max_actors as usize).saturating_sub(self.holders.len()));
        self.find_claimants(situation, members, most);
        self.find_releasable(situation, members, most);

        let too_far = self.releasable.iter().take_while(|(cm, _)| *cm > settings.demote_distance_cm.into()).count();
        // Corpses go before any of the living that are still in range.
        self.releasable.extend(self.corpses.iter().map(|&(_, row)| (f64::INFINITY, row)));
        self.releasable[too_far..].rotate_right(self.corpses.len());
        self.releasable.truncate(most);
        let in_reserve = self.actors().saturating_sub(settings.unreserved_actors());
        let mut demoted = too_far.max(in_reserve).min(self.releasable.len());
        let free = settings.unreserved_actors().saturating_sub(self.actors() - demoted);
        let mut promoted = free.min(self.claimants.len());
        while let (Some((claimant_cm, _)), Some((holder_cm, _))) =
            (self.claimants.get(promoted), self.releasable.get(demoted))
            && (holder_cm.is_infinite() || *claimant_cm < holder_cm * f64::from(settings.takeover_share))
        {
            (promoted, demoted) = (promoted + 1, demoted + 1);
        }

        let count = swaps.len().min(demoted + promoted);
        for (place, swap) in swaps[..count].iter_mut().enumerate() {
            *swap = match place.checked_sub(demoted) {
                None => self.set(members, self.releasable[place].1, false, now_s),
                Some(place) => self.set(members, self.claimants[place].1, true, settings.next_swap_s(now_s)),
            };
        }
        count
    }

    fn find_releasable(&mut self, situation: &Situation<'_>, members: &Members, most: usize) {
        let Situation { settings, anchors, now_s, .. } = *situation;
        for ranked in [&mut self.releasable, &mut self.corpses] {
            ranked.clear();
            ranked.reserve(2 * most);
        }
        let rows = self.holders.iter().filter_map(|&holder| members.rows().find(holder));
        for row in rows.filter(|&row| !members.must_keep_actor(row)) {
            let member = members.get(row);
            let dead_s = now_s - member.died_at_s;
            if member.is_alive() {
                if now_s >= member.next_swap_s {
                    let distance_cm = anchors.distance_cm(members.states()[row].position_cm);
                    rank_largest(&mut self.releasable, (distance_cm, row), most);
                }
            } else if dead_s >= settings.corpse_actor_s.into() {
                rank_largest(&mut self.releasable, (f64::INFINITY, row), most);
            } else if dead_s >= settings.least_actor_s.into() {
                rank_largest(&mut self.corpses, (dead_s, row), most);
            }
        }
    }

    fn find_claimants(&mut self, situation: &Situation<'_>, members: &Members, most: usize) {
        let Self { anchor_notches, claimants, .. } = self;
        anchor_notches.clear();
        anchor_notches.extend(situation.anchors.iter().map(notches));
        claimants.clear();
        claimants.reserve(most + 1);
        let mut limit_cm = f64::from(situation.settings.promote_distance_cm);
        // Notches only pick candidates, with a margin for their rounding, and exact distances decide.
        let in_notches = |distance_cm: f64| (distance_cm / NOTCH_CM + 2.0) as u16;
        let limit_notches = in_notches(limit_cm);
        let consider = |row: usize| {
            let member = members.get(row);
            let has_class = || situation.kinds.get(member.kind).is_some_and(|kind| kind.has_class != 0);
            if !member.has_actor && member.is_alive() && situation.now_s >= member.next_swap_s && has_class() {
                let distance_cm = situation.anchors.distance_cm(members.states()[row].position_cm);
                if distance_cm < limit_cm {
                    let place = claimants.partition_point(|&(other_cm, _)| other_cm <= distance_cm);
                    claimants.insert(place, (distance_cm, row));
                    claimants.truncate(most);
                    limit_cm = claimants.get(most - 1).map_or(limit_cm, |&(last_cm, _)| last_cm);
                }
            }
            in_notches(limit_cm)
        };
        situation.simd.compile_for_level(
            #[inline(always)]
            || visit_near(members.notches(), anchor_notches, limit_notches, consider),
        );
    }
}

/// Keeps the `most` entries with the largest measures, largest first.
fn rank_largest(ranked: &mut Vec<Ranked>, entry: Ranked, most: usize) {
    ranked.insert(ranked.partition_point(|&(other, _)| other >= entry.0), entry);
    ranked.truncate(most);
}

/// Visits the rows that are within a limit of any anchor along every axis. Each visit gives the limit from then on.
#[inline(always)]
fn visit_near(notches: &[Vec<i16>; 3], anchors: &[[i16; 3]], mut limit: u16, mut visit: impl FnMut(usize) -> u16) {
    let [(xs, rest), (ys, _), (zs, _)] = notches.each_ref().map(|column| column.as_chunks::<RUN>());
    for (run, ((xs, ys), zs)) in xs.iter().zip(ys).zip(zs).enumerate() {
        let mut nearest = [u16::MAX; RUN];
        for anchor in anchors {
            for place in 0..RUN {
                let x = xs[place].wrapping_sub(anchor[0]).unsigned_abs();
                let y = ys[place].wrapping_sub(anchor[1]).unsigned_abs();
                let z = zs[place].wrapping_sub(anchor[2]).unsigned_abs();
                nearest[place] = nearest[place].min(x.max(y).max(z));
            }
        }
        let mut near = (0..RUN).fold(0_u32, |bits, place| bits | u32::from(nearest[place] < limit) << place);
        while near != 0 {
            limit = visit(run * RUN + near.trailing_zeros() as usize);
            near &= near - 1;
        }
    }
    (xs.len() * RUN..).take(rest.len()).for_each(|row| _ = visit(row));
}
