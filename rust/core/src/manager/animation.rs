//! Whose bones a server refreshes, and how much each zombie's animation matters on a screen.

use glam::DVec3;

use super::Manager;
use super::kernels::NearAim;
use super::records::{NetMode, ZombieTraits};
use crate::error::{check_elapsed, require};
use crate::records::check_position;
use crate::{ActorFlags, Error, Handle};

/// How much of a zombie's animation must run while nobody on this machine sees it.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pose(pub u32);

impl Pose {
    /// Its montages alone. On a client every zombie has this.
    pub const MONTAGES_ONLY: Pose = Pose(0);
    /// Its pose ticks and its bones are refreshed, and no animation budget may throttle it. Its status
    /// keeps its bones' physics.
    pub const REFRESH: Pose = Pose(1);
}

/// What the manager has decided for one zombie's animation.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Animation {
    /// The zombie.
    pub actor: Handle,
    /// Higher matters more. It is 0 on a dedicated server.
    pub significance: f32,
    /// What must run.
    pub pose: Pose,
}

/// What becomes of the animation of a zombie that has died or been pooled.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InactiveAnimation {
    /// Higher matters more.
    pub significance: f32,
    /// 1 once its death has had time to play. From then on its graph need not run unseen, and nothing changes.
    pub is_at_rest: u32,
}

/// A trace that is about to be made.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shot {
    /// Where it starts.
    pub start_cm: [f64; 3],
    /// Where it ends.
    pub end_cm: [f64; 3],
    /// Of the sphere that it sweeps; 0 for a line.
    pub radius_cm: f64,
}

/// What one zombie's animation depends on, besides its LOD, rank and flags.
#[derive(Clone, Debug, Default)]
pub(super) struct Animated {
    is_in_combat: bool,
    has_notifies: bool,
    grace_until_s: f64,
    reported: Option<Animation>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Animator {
    now_s: f64,
    /// The next slot whose significance is reviewed.
    cursor: usize,
    next_report: usize,
    /// Each line's start and direction.
    aims: Vec<[[f64; 3]; 2]>,
}

impl Manager {
    /// Runs a frame of animation, after [`Manager::update`], whose cameras are the lines of aim. `elapsed_s` is the
    /// game's time since the last one.
    pub fn update_animation(&mut self, elapsed_s: f64) -> Result<(), Error> {
        check_elapsed(elapsed_s)?;
        self.animator.now_s += elapsed_s;
        self.follow_aims();
        self.end_grace_periods();
        if self.net_mode != NetMode::DEDICATED_SERVER {
            self.review_significance();
        }
        Ok(())
    }

    /// Says whether a zombie is in combat. An attack counts as combat without this.
    pub fn set_in_combat(&mut self, zombie: Handle, is_in_combat: bool) -> Result<(), Error> {
        let slot = self.slot(zombie)?;
        self.horde.animated[slot].is_in_combat = is_in_combat;
        self.follow_pose(slot);
        Ok(())
    }

    /// Says whether a zombie is playing a montage that has notifies.
    pub fn set_has_notifies(&mut self, zombie: Handle, has_notifies: bool) -> Result<(), Error> {
        let slot = self.slot(zombie)?;
        self.horde.animated[slot].has_notifies = has_notifies;
        self.follow_pose(slot);
        Ok(())
    }

    /// The animation of a zombie that left the manager `inactive_s` ago, with the significance that it had last.
    pub fn inactive_animation(&self, significance: f32, inactive_s: f64) -> Result<InactiveAnimation, Error> {
        require(significance.is_finite(), "significance", significance, "finite")?;
        require(inactive_s >= 0.0, "inactive_s", inactive_s, "0 or more")?;
        let settings = &self.rules.significance;
        Ok(if inactive_s < f64::from(settings.inactive_linger_s) {
            InactiveAnimation { significance: significance.min(settings.inactive_limit), is_at_rest: 0 }
        } else {
            InactiveAnimation { significance: 0.0, is_at_rest: 1 }
        })
    }

    /// Refreshes a zombie's pose for at least `grace_s` from now. The time runs down in or out of combat.
    pub fn request_pose(&mut self, zombie: Handle, grace_s: f64) -> Result<(), Error> {
        let slot = self.slot(zombie)?;
        require((0.0..=1e9).contains(&grace_s), "grace_s", grace_s, "from 0 to 1e9 seconds")?;
        self.grant_grace(slot, grace_s);
        Ok(())
    }

    /// Writes the zombies along a shot whose bones are stale, for the host to refresh before it traces, and returns
    /// how many. Each gets a grace period, so a second call finds those that did not fit.
    pub fn find_stale_poses(&mut self, shot: &Shot, zombies: &mut [Handle]) -> Result<usize, Error> {
        check_position(shot.start_cm)?;
        check_position(shot.end_cm)?;
        require((0.0..=1e9).contains(&shot.radius_cm), "radius_cm", shot.radius_cm, "from 0 to 1e9")?;
        if self.net_mode == NetMode::CLIENT {
            return Ok(0);
        }
        let start_cm = DVec3::from(shot.start_cm);
        let (direction, length_cm) = (DVec3::from(shot.end_cm) - start_cm).normalize_and_length();
        let mut written = 0;
        for slot in 0..self.horde.len() {
            let offset_cm = DVec3::from(self.horde.spheres.position_cm(slot)) - start_cm;
            let nearest_cm = direction * offset_cm.dot(direction).clamp(0.0, length_cm);
            let reach_cm = self.horde.spheres.radius_cm[slot] + shot.radius_cm;
            if offset_cm.distance_squared(nearest_cm) <= reach_cm * reach_cm && self.pose(slot) != Pose::REFRESH {
                let Some(place) = zombies.get_mut(written) else { break };
                *place = self.horde.zombies[slot].actor;
                written += 1;
                // Even with no lingering, the grace must outlast this frame.
                self.grant_grace(slot, f64::from(self.rules.pose.aim_linger_s).max(0.001));
            }
        }
        Ok(written)
    }

    /// Writes the animation of each zombie that is new or has changed since its last report, and returns how many.
    /// Those that do not fit stay pending.
    pub fn take_animations(&mut self, animations: &mut [Animation]) -> usize {
        let mut written = 0;
        while written < animations.len()
            && let Some(slot) = self.horde.unreviewed_animations.take_next(self.animator.next_report)
        {
            self.animator.next_report = slot + 1;
            let (new, tolerance) = (self.animation_in(slot), self.rules.significance.tolerance);
            let reported = &mut self.horde.animated[slot].reported;
            if reported
                .is_none_or(|old| old.pose != new.pose || (old.significance - new.significance).abs() > tolerance)
            {
                *reported = Some(new);
                animations[written] = new;
                written += 1;
            }
        }
        written
    }

    /// One zombie's animation now. Reading it takes nothing from the pending changes.
    pub fn animation(&self, zombie: Handle) -> Result<Animation, Error> {
        Ok(self.animation_in(self.slot(zombie)?))
    }

    /// Tests every zombie in every frame, since a player turns faster than a lap goes round.
    fn follow_aims(&mut self) {
        let (settings, aims) = (self.rules.pose, &mut self.animator.aims);
        aims.clear();
        if settings.follow_aim && self.net_mode != NetMode::CLIENT {
            let views = self.sight.cameras.iter().chain(&self.sight.remote_views);
            aims.extend(views.filter(|view| view.axis != [0.0; 3]).map(|view| [view.apex_cm, view.axis]));
        }
        let spread = libm::tan(f64::from(settings.aim_half_angle_degrees).to_radians());
        for start in (0..self.horde.len()).step_by(64) {
            let block = start..self.horde.len().min(start + 64);
            let aimed = self.vector.run(NearAim {
                axes_cm: self.horde.spheres.axes_cm(block.clone()),
                radii_cm: &self.horde.spheres.radius_cm[block],
                aims: &self.animator.aims,
                margin_cm: f64::from(settings.aim_margin_cm),
                spread,
            });
            let were_aimed = std::mem::replace(&mut self.horde.aimed.words_mut()[start / 64], aimed);
            set_bits(aimed & !were_aimed).for_each(|bit| self.follow_pose(start + bit));
            for bit in set_bits(were_aimed & !aimed) {
                self.grant_grace(start + bit, f64::from(settings.aim_linger_s));
            }
        }
    }

    fn grant_grace(&mut self, slot: usize, grace_s: f64) {
        let until_s = &mut self.horde.animated[slot].grace_until_s;
        *until_s = until_s.max(self.animator.now_s + grace_s);
        self.horde.in_grace.set(slot, *until_s > self.animator.now_s);
        self.follow_pose(slot);
    }

    fn end_grace_periods(&mut self) {
        for start in (0..self.horde.len()).step_by(64) {
            for slot in set_bits(self.horde.in_grace.words()[start / 64]).map(|bit| start + bit) {
                if self.horde.animated[slot].grace_until_s <= self.animator.now_s {
                    self.horde.in_grace.set(slot, false);
                    self.follow_pose(slot);
                }
            }
        }
    }

    /// Fresh bones are no use as hitboxes unless their bodies follow them, so a pose can change a status too.
    fn follow_pose(&mut self, slot: usize) {
        self.horde.unreviewed_animations.set(slot, true);
        if self.rules.stops_bone_physics(self.horde.zombies[slot].lod) {
            self.decide(slot);
        }
    }

    /// Angles and ranks change all the time, so they are followed at the pace of the lap.
    fn review_significance(&mut self) {
        let zombies = self.horde.len();
        for _ in 0..zombies.min(self.grown(self.rules.zombies.distance_updates_per_frame)) {
            let slot = if self.animator.cursor < zombies { self.animator.cursor } else { 0 };
            self.horde.unreviewed_animations.set(slot, true);
            self.animator.cursor = slot + 1;
        }
    }

    fn animation_in(&self, slot: usize) -> Animation {
        let significance = if self.net_mode == NetMode::DEDICATED_SERVER { 0.0 } else { self.significance(slot) };
        Animation { actor: self.horde.zombies[slot].actor, significance, pose: self.pose(slot) }
    }

    pub(super) fn pose(&self, slot: usize) -> Pose {
        let horde = &self.horde;
        let needs_bones = horde.aimed.has(slot)
            || horde.in_grace.has(slot)
            || horde.animated[slot].is_in_combat
            || (horde.animated[slot].has_notifies && self.rules.pose.follow_notifies)
            || self.is_attacking(slot);
        if needs_bones && self.net_mode != NetMode::CLIENT { Pose::REFRESH } else { Pose::MONTAGES_ONLY }
    }

    fn significance(&self, slot: usize) -> f32 {
        let (settings, zombie) = (&self.rules.significance, &self.horde.zombies[slot]);
        let (base, minimum) = [
            (settings.lod0_base, settings.lod0_minimum),
            (settings.lod1_base, settings.lod1_minimum),
            (settings.lod2_base, settings.lod2_minimum),
            (settings.lod3_base, settings.lod3_minimum),
            (settings.invisible_base, settings.invisible_minimum),
        ][zombie.draw_lod.0 as usize];
        // A zombie without a rank counts as the last.
        let normalised_rank = (self.horde.ranks[slot].0 as f32 / (self.horde.len() - 1).max(1) as f32).min(1.0);
        let ranked = if self.net_mode == NetMode::CLIENT { base } else { base * (1.0 - normalised_rank) };
        let penalty = settings.angle_penalty * self.sight.turn_to(self.horde.spheres.position_cm(slot)) as f32;
        let bonus = |applies: bool, bonus: f32| if applies { bonus } else { 0.0 };
        (ranked.max(minimum) - penalty).max(0.0)
            + bonus(self.is_attacking(slot), settings.attacking_bonus)
            + bonus(zombie.profile.traits.contains(ZombieTraits::GIANT), settings.giant_bonus)
    }

    fn is_attacking(&self, slot: usize) -> bool {
        self.horde.entries[self.horde.zombies[slot].actor.index()].flags.contains(ActorFlags::ATTACKING)
    }
}

fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
