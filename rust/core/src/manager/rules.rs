//! What a distance, a LOD and a rank mean for one zombie.

use super::records::{CorpseStatus, Grade, Leg, Lod, Rank, Savings, StatusFields, ZombieProfile, ZombieTraits};
use crate::settings::{
    CorpseSettings, GradeSettings, GraphSettings, LodSettings, PoseSettings, SignificanceSettings, TargetingSettings,
    ZombieSettings,
};
use crate::{ActorFlags, Settings};

/// A tick comes in the first frame after its interval, and so covers a little more.
const TICK_OVERRUN: f32 = 1.25;

/// The part of a status whose change is reported.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Decision {
    pub(super) lod: Lod,
    pub(super) draw_lod: Lod,
    pub(super) grade: Grade,
    pub(super) rate_hz: f32,
    pub(super) max_movement_iterations: u32,
    pub(super) movement_interval_s: f32,
    pub(super) savings: Savings,
}

impl Decision {
    pub(super) fn changes_since(&self, old: Option<&Self>) -> StatusFields {
        let Some(old) = old else { return StatusFields::ALL };
        let field = |differs: bool, field| if differs { field } else { StatusFields::NONE };
        let movement = |decision: &Self| (decision.max_movement_iterations, decision.movement_interval_s);
        field(self.lod != old.lod, StatusFields::LOD)
            | field(self.draw_lod != old.draw_lod, StatusFields::DRAW_LOD)
            | field((self.grade, self.rate_hz) != (old.grade, old.rate_hz), StatusFields::GRADE)
            | field(movement(self) != movement(old), StatusFields::MOVEMENT)
            | field(self.savings != old.savings, StatusFields::SAVINGS)
    }
}

/// What the observers make of a zombie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct LodState {
    pub(super) lod: Lod,
    pub(super) draw_lod: Lod,
    /// In a remote player's view. It stays false in a LOD where that would change nothing.
    pub(super) is_watched: bool,
    /// One movement tick of its LOD could carry it into a local camera's view.
    pub(super) is_near_view: bool,
}

/// All that a decision depends on.
pub(super) struct Situation<'a> {
    pub(super) profile: &'a ZombieProfile,
    pub(super) leg: &'a Leg,
    pub(super) lods: LodState,
    /// The LOD whose movement values it has.
    pub(super) movement_lod: Lod,
    pub(super) flags: ActorFlags,
    pub(super) rank: Rank,
    pub(super) is_in_local_view: bool,
    pub(super) has_fresh_bones: bool,
    pub(super) is_dedicated_server: bool,
    pub(super) is_frame_rate_high: bool,
}

/// The settings, in the form that the manager reads them.
#[derive(Clone, Debug)]
pub(super) struct Rules {
    zombies: ZombieSettings,
    pose: PoseSettings,
    significance: SignificanceSettings,
    targeting: TargetingSettings,
    grades: GradeSettings,
    corpses: CorpseSettings,
    graph: GraphSettings,
    rates_hz: [f32; 6],
    /// Each saving that the settings do not manage is taken out of every LOD.
    lods: [LodSettings; 5],
    stays_within: [(f64, f64); 5],
}

impl Rules {
    pub(super) fn new(settings: &Settings) -> Self {
        let (zombies, grades) = (settings.zombies, settings.grades);
        let lods = settings.lods.0.map(|lod| LodSettings {
            max_movement_iterations: if zombies.manage_movement_iterations { lod.max_movement_iterations } else { 0 },
            movement_interval_s: if zombies.manage_movement_interval { lod.movement_interval_s } else { 0.0 },
            mesh: lod.mesh || !zombies.manage_mesh,
            shadow: lod.shadow || !zombies.manage_shadow,
            hit_events: lod.hit_events || !zombies.manage_hit_events,
        });
        let squared = |distance_cm: f32| f64::from(distance_cm) * f64::from(distance_cm);
        let mut stays_within = [(0.0, f64::INFINITY); 5];
        for (lod, edge_cm) in zombies.edges_cm().into_iter().enumerate() {
            stays_within[lod].1 = squared(edge_cm + edge_cm * zombies.lod_margin);
            stays_within[lod + 1].0 = squared(edge_cm);
        }
        let rates_hz = [
            grades.grade0_rate_hz,
            grades.grade1_rate_hz,
            grades.grade2_rate_hz,
            grades.grade3_rate_hz,
            grades.grade4_rate_hz,
            grades.invisible_rate_hz,
        ];
        let Settings { pose, significance, targeting, corpses, graph, .. } = *settings;
        Self { zombies, pose, significance, targeting, grades, corpses, graph, rates_hz, lods, stays_within }
    }

    #[inline]
    pub(super) fn zombies(&self) -> &ZombieSettings {
        &self.zombies
    }

    #[inline]
    pub(super) fn pose(&self) -> &PoseSettings {
        &self.pose
    }

    #[inline]
    pub(super) fn significance(&self) -> &SignificanceSettings {
        &self.significance
    }

    #[inline]
    pub(super) fn targeting(&self) -> &TargetingSettings {
        &self.targeting
    }

    pub(super) fn distance_updates_per_frame(&self, zombie_count: usize) -> usize {
        self.limit_for(self.zombies.distance_updates_per_frame, zombie_count)
    }

    pub(super) fn movement_updates_per_frame(&self, zombie_count: usize) -> usize {
        self.limit_for(self.zombies.movement_updates_per_frame, zombie_count)
    }

    /// A limit for one frame, raised until the whole horde fits in `max_lap_frames`. For either, 0 is no limit.
    fn limit_for(&self, limit: u32, zombie_count: usize) -> usize {
        match (limit, self.zombies.max_lap_frames) {
            (0, _) => usize::MAX,
            (_, 0) => limit as usize,
            (_, frames) => (limit as usize).max(zombie_count.div_ceil(frames as usize)),
        }
    }

    /// The LOD by distance alone, for a zombie that was in `band`. The margin gives it hysteresis.
    pub(super) fn band(&self, band: Lod, distance_squared: f64) -> Lod {
        let edges_passed = self.stays_within[1..].iter().filter(|range| distance_squared >= range.0).count();
        let margins_passed = self.stays_within[..4].iter().filter(|range| distance_squared >= range.1).count();
        Lod(band.0.max(margins_passed as u32).min(edges_passed as u32))
    }

    /// The squared distances at which a zombie stays in `band`: from the first, and below the second.
    pub(super) fn stays_within(&self, band: Lod) -> (f64, f64) {
        self.stays_within[band.0 as usize]
    }

    /// Whether being in a player's view changes anything for a zombie in `lod`.
    pub(super) fn has_guarded_saving(&self, lod: Lod) -> bool {
        // It may still have the movement values of any nearer LOD.
        self.stops_bone_physics(lod)
            || self.lods[..=lod.0 as usize].iter().any(|values| values.movement_interval_s > 0.0)
    }

    pub(super) fn stops_bone_physics(&self, lod: Lod) -> bool {
        !self.values(lod).mesh
    }

    pub(super) fn move_alike(&self, a: Lod, b: Lod) -> bool {
        let (a, b) = (self.values(a), self.values(b));
        a.max_movement_iterations == b.max_movement_iterations && a.movement_interval_s == b.movement_interval_s
    }

    /// The farthest that one movement tick of `lod` carries a zombie, or 0 where that ticks in every frame.
    pub(super) fn long_step_cm(&self, leg: &Leg, lod: Lod) -> f32 {
        leg.speed_cm_s * self.values(lod).movement_interval_s * TICK_OVERRUN
    }

    /// Whether one movement tick could carry a zombie past the end of its leg.
    pub(super) fn would_overshoot(&self, leg: &Leg, movement_lod: Lod) -> bool {
        self.long_step_cm(leg, movement_lod) > leg.length_cm
    }

    /// Tells whether a move from one rank to another can change a decision.
    #[inline]
    pub(super) fn rank_matters(&self) -> impl Fn(Rank, Rank) -> bool + use<> {
        let (promoted, smoothed) = (self.grades.last_promoted_rank, self.zombies.smoothed_ranks);
        move |old, new| ((old.0 <= promoted) != (new.0 <= promoted)) | ((old.0 < smoothed) != (new.0 < smoothed))
    }

    pub(super) fn bounds_radius_cm(&self, profile: &ZombieProfile) -> f64 {
        f64::from(if profile.bounds_radius_cm > 0.0 { profile.bounds_radius_cm } else { self.zombies.bounds_radius_cm })
    }

    #[inline]
    pub(super) fn decide(&self, situation: &Situation<'_>) -> Decision {
        let Situation { lods, leg, movement_lod, .. } = *situation;
        let (played, drawn) = (self.values(lods.lod), self.values(lods.draw_lod));
        let movement = self.values(movement_lod);
        let is_seen = situation.is_in_local_view || lods.is_watched;
        let is_on_screen = if situation.is_dedicated_server { is_seen } else { situation.is_in_local_view };
        let busy = ActorFlags::ATTACKING | ActorFlags::FALLING | ActorFlags::ROOT_MOTION;
        let moves_every_frame =
            is_seen || lods.is_near_view || situation.flags.0 & busy.0 != 0 || self.would_overshoot(leg, movement_lod);
        let is_smoothed = !self.zombies.manage_rotation_smoothing
            || situation.is_frame_rate_high && situation.rank.0 < self.zombies.smoothed_ranks;
        let unless = |is_kept: bool, saving| if is_kept { Savings::NONE } else { saving };
        let grade = self.grade(situation);
        Decision {
            lod: lods.lod,
            draw_lod: lods.draw_lod,
            grade,
            rate_hz: self.rates_hz[grade.0 as usize],
            max_movement_iterations: movement.max_movement_iterations,
            movement_interval_s: if moves_every_frame { 0.0 } else { movement.movement_interval_s },
            savings: unless(drawn.mesh || is_on_screen, Savings::MESH)
                | unless(played.mesh || is_seen || situation.has_fresh_bones, Savings::BONE_PHYSICS)
                | unless(drawn.shadow, Savings::SHADOW)
                | unless(played.hit_events, Savings::HIT_EVENTS)
                | unless(is_smoothed, Savings::ROTATION_SMOOTHING),
        }
    }

    /// How far away a remote player without zoom can be shown a zombie with this cull distance, or with 0 the graph's.
    pub(super) fn remote_view_cm(&self, cull_cm: f32) -> f64 {
        let cull_cm = if cull_cm > 0.0 { cull_cm } else { self.graph.cull_distance_cm };
        let least_cm = self.zombies.remote_view_distance_cm;
        if cull_cm == 0.0 || least_cm == 0.0 {
            return f64::INFINITY;
        }
        f64::from(least_cm.max(cull_cm * (1.0 + self.graph.leave_margin)))
    }

    pub(super) fn corpse(&self, savings: Savings, still_s: f64) -> CorpseStatus {
        let is_settled = still_s >= f64::from(self.corpses.settle_s);
        let has_no_shadow = self.zombies.manage_shadow && (is_settled || savings.contains(Savings::SHADOW));
        CorpseStatus {
            rate_hz: if is_settled { self.corpses.rate_hz } else { self.grades.grade0_rate_hz },
            movement_interval_s: if is_settled { self.values(Lod::INVISIBLE).movement_interval_s } else { 0.0 },
            savings: if has_no_shadow { Savings::SHADOW } else { Savings::NONE },
            is_settled: is_settled.into(),
        }
    }

    fn grade(&self, situation: &Situation<'_>) -> Grade {
        let Situation { profile, lods, .. } = situation;
        if profile.traits.contains(ZombieTraits::PINNED) {
            return profile.pinned_grade;
        }
        if lods.lod == Lod::INVISIBLE {
            return Grade::INVISIBLE;
        }
        let is_promoted = situation.rank.0 <= self.grades.last_promoted_rank;
        let grade = lods.lod.0.saturating_sub(if is_promoted { self.grades.promotion } else { 0 });
        let is_attacking = situation.flags.contains(ActorFlags::ATTACKING);
        Grade(if is_attacking { grade.min(self.grades.attacking_grade) } else { grade })
    }

    fn values(&self, lod: Lod) -> &LodSettings {
        &self.lods[lod.0 as usize]
    }
}
