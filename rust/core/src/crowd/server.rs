//! A server's records: their health, who has an actor, and what a shot hits.

use super::capsule::{Capsule, Hits, Ray};
use super::grid::Grid;
use super::history::History;
use super::kinds::{Kinds, MAX_KINDS};
use super::members::{Member, Members};
use super::promotion::{Promotion, Situation};
use super::records::{ActorHolds, CrowdHit, CrowdKind, CrowdRecord, CrowdStats, Swap};
use crate::error::{Error, Refusals, check_elapsed, require, within_limit};
use crate::locations::Locations;
use crate::manager::Shot;
use crate::registry::Issuer;
use crate::settings::CrowdSettings;
use crate::simd::SimdLevel;
use crate::throttle::Throttle;
use crate::{ActorState, Handle, Location, Registry, Settings};

/// The records of one server world. It knows nothing of the graph, nor of whatever moves them.
///
/// A frame is: [`move_actors`](Self::move_actors), for those with actors too, and then [`update`](Self::update).
#[derive(Clone, Debug)]
pub struct Crowd {
    settings: CrowdSettings,
    simd: SimdLevel,
    issuer: Issuer,
    now_s: f64,
    kinds: Kinds,
    members: Members,
    history: History,
    anchors: Locations,
    promotion: Promotion,
    deaths: u64,
    warnings: Throttle,
    grid: Grid,
    /// How far the grid's records are from the history's newest sample. `None` once the grid is out of date.
    grid_stride_cm: Option<f64>,
}

impl Crowd {
    /// The most records. A client's decoder has room for these, and for the zombies that are only actors.
    pub const MAX_RECORDS: usize = CrowdStats::MAX_RECORDS as usize;
    /// The most kinds.
    pub const MAX_KINDS: usize = MAX_KINDS;
    /// The most anchors, players included.
    pub const MAX_ANCHORS: usize = 1_024;

    /// Makes an empty crowd that takes its handles from `registry`.
    pub fn new(registry: &Registry, settings: &Settings) -> Self {
        Self {
            settings: settings.crowd,
            simd: SimdLevel::choose(settings.cpu.vector_width),
            issuer: registry.issuer(),
            now_s: 0.0,
            kinds: Kinds::default(),
            members: Members::default(),
            history: History::new(),
            anchors: Locations::default(),
            promotion: Promotion::default(),
            deaths: 0,
            warnings: Throttle::default(),
            grid: Grid::default(),
            grid_stride_cm: None,
        }
    }

    /// Replaces the settings. Actors beyond a lower cap are given up over the next frames.
    pub fn apply_settings(&mut self, settings: &Settings) {
        (self.settings, self.simd) = (settings.crowd, SimdLevel::choose(settings.cpu.vector_width));
    }

    /// Describes a kind, under the number that the graph has as its records' `class_id`. Records that it already has
    /// keep their health and speed.
    pub fn set_kind(&mut self, number: u32, kind: &CrowdKind) -> Result<(), Error> {
        self.kinds.set(number, kind)
    }

    /// Adds a record with no actor, and gives it.
    pub fn add(&mut self, registry: &Registry, state: &ActorState, kind: u32) -> Result<CrowdRecord, Error> {
        self.issuer.admit(registry, state.actor)?;
        state.check()?;
        let description = self.kinds.get(kind).ok_or_else(|| Error::invalid("kind", kind, "one that has been set"))?;
        let member = Member::new(state.actor, kind, description, self.now_s);
        match self.members.rows().find_index(state.actor.index()) {
            Some(row) if self.members.states()[row].actor == state.actor => {
                return Err(Error::AlreadyAdded(state.actor));
            }
            // The host released that handle without removing it.
            Some(row) => self.remove_row(row),
            None => within_limit(self.members.len() + 1, Self::MAX_RECORDS, "records")?,
        }
        self.members.push(state, member);
        self.history.push(state.position_cm.into());
        self.grid_stride_cm = None;
        Ok(self.members.record(self.members.len() - 1))
    }

    /// Removes a record, alive or dead. Its actor, if it has one, no longer counts.
    pub fn remove(&mut self, actor: Handle) -> Result<(), Error> {
        self.row_of(actor).map(|row| self.remove_row(row))
    }

    /// Moves records. A bad entry is skipped, its record stays where it was, and the rest apply.
    pub fn move_actors(&mut self, states: &[ActorState]) -> Result<(), Error> {
        let _span = tracing::trace_span!("move_records").entered();
        let mut refusals = Refusals::default();
        for state in states {
            match self.members.rows().find(state.actor) {
                Some(row) if state.is_valid() => self.members.set_state(row, state),
                _ => refusals.note(self.row_of(state.actor).and_then(|_| state.check())),
            }
        }
        self.grid_stride_cm = None;
        self.warnings.warn(self.now_s, "moving records", refusals.into_result())
    }

    /// Ends a frame of `elapsed_s`, and writes the swaps for the host to make, in order. Gives how many.
    ///
    /// `anchors` are the players, and anything else near which records need actors. A swap that does not fit the array
    /// is not made. A bad anchor is skipped, with a warning.
    pub fn update(&mut self, elapsed_s: f64, anchors: &[Location], swaps: &mut [Swap]) -> Result<usize, Error> {
        let _span = tracing::trace_span!("choose_actors").entered();
        check_elapsed(elapsed_s)?;
        within_limit(anchors.len(), Self::MAX_ANCHORS, "anchors")?;
        self.now_s += elapsed_s;
        self.history.record(self.members.states(), self.now_s, self.settings.max_rewind_s);
        self.grid_stride_cm = None;
        _ = self.warnings.warn(self.now_s, "placing anchors", self.anchors.replace(anchors));
        let Self { settings, simd, now_s, kinds, anchors, promotion, members, .. } = self;
        let situation = Situation { settings, simd: *simd, kinds, anchors, now_s: *now_s };
        Ok(promotion.choose(&situation, members, swaps))
    }

    /// Gives a record an actor at once, from the reserve if need be. Gives whether the host is now to make one, which
    /// it is not if the record has one already.
    pub fn demand_actor(&mut self, actor: Handle) -> Result<bool, Error> {
        let row = self.row_of(actor)?;
        let member = self.members.get(row);
        if member.has_actor {
            return Ok(false);
        }
        require(member.is_alive(), "the record's health", member.health, "above 0, since the dead get no actor")?;
        let has_class = self.kinds.get(member.kind).is_some_and(|kind| kind.has_class != 0);
        require(has_class, "the record's kind", member.kind, "one that has an actor class")?;
        let most = self.settings.max_actors as usize;
        within_limit(self.promotion.actors() + 1, most, "records with actors (crowd.max_actors)")?;
        self.promotion.set(&mut self.members, row, true, self.settings.next_swap_s(self.now_s));
        Ok(true)
    }

    /// Says that a record has no actor after all, as when none could be spawned. It is not offered one for a while.
    pub fn release_actor(&mut self, actor: Handle) -> Result<(), Error> {
        let row = self.row_of(actor)?;
        if self.members.get(row).has_actor {
            self.promotion.set(&mut self.members, row, false, self.settings.next_swap_s(self.now_s));
        }
        Ok(())
    }

    /// Replaces the reasons for which a record keeps its actor.
    pub fn set_holds(&mut self, actor: Handle, holds: ActorHolds) -> Result<(), Error> {
        let known = ActorHolds::PINNED | ActorHolds::BUSY;
        require(known.contains(holds), "holds", holds.0, "made of the known holds")?;
        self.row_of(actor).map(|row| self.members.get_mut(row).holds = holds)
    }

    /// Replaces the 32 bits that are the game's own.
    pub fn set_game_bits(&mut self, actor: Handle, bits: u32) -> Result<(), Error> {
        self.row_of(actor).map(|row| self.members.get_mut(row).game_bits = bits)
    }

    /// Sets a living record's health, and gives whether that killed it. The dead stay dead.
    ///
    /// A dead record is hit by nothing, and stays until it is removed. Tell the graph with
    /// [`Signal::DIED`](crate::graph::Signal::DIED). Its actor is taken back after `crowd.corpse_actor_s`, however near,
    /// or after `crowd.least_actor_s` if the living need it.
    pub fn set_health(&mut self, actor: Handle, health: f32) -> Result<bool, Error> {
        let member = self.members.get_mut(self.row_of(actor)?);
        require(health < f32::INFINITY, "health", health, "a number below infinity")?;
        if !member.is_alive() {
            return Ok(false);
        }
        member.health = health.max(0.0);
        if !member.is_alive() {
            self.deaths += 1;
            member.died_at_s = self.now_s;
        }
        Ok(!member.is_alive())
    }

    /// Takes `amount` from a record's health, and gives whether that killed it.
    pub fn damage(&mut self, actor: Handle, amount: f32) -> Result<bool, Error> {
        let health = self.members.get(self.row_of(actor)?).health;
        require(amount >= 0.0, "amount", amount, "0 or more")?;
        self.set_health(actor, health - amount)
    }

    /// All that is known of a record.
    pub fn record(&self, actor: Handle) -> Result<CrowdRecord, Error> {
        self.row_of(actor).map(|row| self.members.record(row))
    }

    /// Every record's last move, in no order.
    pub fn states(&self) -> &[ActorState] {
        self.members.states()
    }

    /// Writes the living records that a shot touches, as they stood `age_s` before the last update, nearest first.
    /// Gives how many. Only as many as fit are looked for, so an array of one is the quickest.
    ///
    /// A shot of no length finds what its sphere overlaps. For a player's shot, the age is their round trip.
    pub fn cast(&mut self, shot: &Shot, age_s: f32, hits: &mut [CrowdHit]) -> Result<usize, Error> {
        let mut hits = Hits::new(Ray::new(shot)?, hits);
        require(age_s >= 0.0, "age_s", age_s, "0 or more")?;
        let stride_cm = self.grid_stride_cm.unwrap_or_else(|| self.rebuild_grid());
        let then_s = self.now_s - f64::from(age_s.min(self.settings.max_rewind_s));
        let rewind = (then_s < self.now_s).then(|| self.history.rewind(then_s, self.now_s));
        let drift_cm = rewind.map_or(0.0, |rewind| stride_cm + rewind.drift_cm);
        self.grid.search(&mut hits, self.kinds.widest_radius_cm(), drift_cm, |actor| {
            let row = self.members.rows().find(actor)?;
            let (member, present_cm) = (self.members.get(row), self.members.position_cm(row));
            Some(Capsule {
                centre_cm: rewind.map_or(present_cm, |rewind| rewind.position_cm(row, present_cm)),
                number: member.kind,
                kind: self.kinds.get(member.kind).filter(|_| member.is_alive() && member.added_at_s <= then_s)?,
                has_actor: member.has_actor,
            })
        });
        Ok(hits.finish())
    }

    /// What it holds, and what it has done.
    pub fn stats(&self) -> CrowdStats {
        let (promotions, demotions) = self.promotion.totals();
        let (records, actors) = (self.members.len() as u64, self.promotion.actors() as u64);
        CrowdStats { records, actors, promotions, demotions, deaths: self.deaths }
    }

    fn row_of(&self, actor: Handle) -> Result<usize, Error> {
        self.members.rows().find(actor).ok_or_else(|| self.issuer.refusal(actor))
    }

    fn remove_row(&mut self, row: usize) {
        if self.members.get(row).has_actor {
            self.promotion.forget(self.members.states()[row].actor);
        }
        self.members.swap_remove(row);
        self.history.swap_remove(row);
    }

    fn rebuild_grid(&mut self) -> f64 {
        let _span = tracing::trace_span!("index_records").entered();
        let mut longest_cm: f64 = 0.0;
        self.grid.rebuild(self.members.states().iter().enumerate().map(|(row, state)| {
            let position_cm = glam::DVec3::from(state.position_cm);
            let stride_cm = self.history.stride_cm(row, position_cm);
            longest_cm = longest_cm.max(stride_cm.unwrap_or(0.0));
            (state.actor, stride_cm.map(|_| position_cm.truncate()))
        }));
        *self.grid_stride_cm.insert(longest_cm)
    }
}
