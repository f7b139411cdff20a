//! How much each zombie's animation matters on a screen, and which animations the host has yet to be told of.

use super::columns::columns;
use super::inputs::Inputs;
use super::lods::Lods;
use super::marks::Backlog;
use super::poses::Poses;
use super::ranking::Ranking;
use super::records::{Animation, InactiveAnimation, Lod, NetMode, Rank, ZombieTraits};
use crate::ActorFlags;
use crate::settings::SignificanceSettings;

#[derive(Clone, Debug, Default)]
pub(super) struct AnimationReports {
    reported: Vec<Option<Animation>>,
    /// The zombies whose animation may differ from their last report.
    unreviewed: Backlog,
    /// The next slot that is reviewed in its turn.
    cursor: usize,
}

columns!(AnimationReports: reported, unreviewed);

impl AnimationReports {
    pub(super) fn push(&mut self) {
        self.reported.push(None);
        self.unreviewed.make_room(self.reported.len());
    }

    /// Notes that a zombie's animation may have changed.
    #[inline]
    pub(super) fn mark(&mut self, slot: usize) {
        self.unreviewed.set(slot, true);
    }

    /// Marks the next `count` zombies, round robin.
    pub(super) fn mark_next(&mut self, count: usize) {
        for _ in 0..count.min(self.reported.len()) {
            let slot = if self.cursor < self.reported.len() { self.cursor } else { 0 };
            self.mark(slot);
            self.cursor = slot + 1;
        }
    }

    /// Writes each marked zombie's animation, unless it has the pose of its last report and a significance within
    /// `tolerance` of that one's. Gives how many.
    pub(super) fn take(
        &mut self,
        animations: &mut [Animation],
        tolerance: f32,
        animation_of: impl Fn(usize) -> Animation,
    ) -> usize {
        let mut written = 0;
        while written < animations.len()
            && let Some(slot) = self.unreviewed.take()
        {
            let (new, reported) = (animation_of(slot), &mut self.reported[slot]);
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
}

#[inline]
pub(super) fn current(inputs: &Inputs, lods: &Lods, ranking: &Ranking, poses: &Poses, slot: usize) -> Animation {
    Animation {
        actor: inputs.horde.actor(slot),
        significance: significance(inputs, slot, lods.state(slot).draw_lod, ranking.ranks()[slot]),
        pose: poses.get(inputs, slot),
    }
}

#[inline]
fn significance(inputs: &Inputs, slot: usize, draw_lod: Lod, rank: Rank) -> f32 {
    let Inputs { horde, observers, net_mode, .. } = inputs;
    if *net_mode == NetMode::DEDICATED_SERVER {
        return 0.0;
    }
    let settings = inputs.rules.significance();
    let (base, minimum) = [
        (settings.lod0_base, settings.lod0_minimum),
        (settings.lod1_base, settings.lod1_minimum),
        (settings.lod2_base, settings.lod2_minimum),
        (settings.lod3_base, settings.lod3_minimum),
        (settings.invisible_base, settings.invisible_minimum),
    ][draw_lod.0 as usize];
    // A zombie without a rank counts as the last.
    let normalised_rank = (rank.0 as f32 / (horde.len() - 1).max(1) as f32).min(1.0);
    let ranked = if *net_mode == NetMode::CLIENT { base } else { base * (1.0 - normalised_rank) };
    let penalty = settings.angle_penalty * observers.turn_to(horde.spheres().position_cm(slot)) as f32;
    let bonus = |applies: bool, bonus: f32| if applies { bonus } else { 0.0 };
    (ranked.max(minimum) - penalty).max(0.0)
        + bonus(horde.flags(slot).contains(ActorFlags::ATTACKING), settings.attacking_bonus)
        + bonus(horde.profile(slot).traits.contains(ZombieTraits::GIANT), settings.giant_bonus)
}

/// The animation of a zombie that left the manager `inactive_s` ago.
pub(super) fn inactive(settings: &SignificanceSettings, significance: f32, inactive_s: f64) -> InactiveAnimation {
    if inactive_s < f64::from(settings.inactive_linger_s) {
        InactiveAnimation { significance: significance.min(settings.inactive_limit), is_at_rest: 0 }
    } else {
        InactiveAnimation { significance: 0.0, is_at_rest: 1 }
    }
}
