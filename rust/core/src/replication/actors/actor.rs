//! All that is known of one actor but its movement.

use super::back_off::BackOff;
use crate::Handle;
use crate::replication::cadence::Cadence;
use crate::replication::records::{Dormancy, Placement, Route, Signal, Traits, Tuning, TuningFields};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Activity {
    #[default]
    Replicating,
    Paused,
    TornOff,
}

/// Whether an actor has ever been `ACTORLESS`, and with what kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Life {
    #[default]
    OnlyActor,
    Record {
        kind: u16,
    },
    DeadRecord {
        kind: u16,
    },
}

impl Life {
    pub(crate) fn kind(self) -> Option<u32> {
        match self {
            Self::OnlyActor => None,
            Self::Record { kind } | Self::DeadRecord { kind } => Some(kind.into()),
        }
    }
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Actor {
    placement: Placement,
    own_tuning: Tuning,
    tuning: Tuning,
    cadence: Cadence,
    dormancy: Dormancy,
    activity: Activity,
    life: Life,
    back_off: BackOff,
    children: Vec<u32>,
}

impl Actor {
    pub(super) fn new(slot: usize, back_off: BackOff) -> Self {
        Self { cadence: Cadence::staggered(slot, 0.0), back_off, ..Self::default() }
    }

    pub(crate) fn placement(&self) -> &Placement {
        &self.placement
    }

    pub(crate) fn has_trait(&self, traits: Traits) -> bool {
        self.placement.traits.contains(traits)
    }

    pub(crate) fn own_tuning(&self) -> &Tuning {
        &self.own_tuning
    }

    /// The tuning in effect: each value is the actor's own if it has one, else its class's, else the settings'.
    pub(crate) fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    pub(crate) fn cadence(&self) -> Cadence {
        self.cadence
    }

    pub(crate) fn dormancy(&self) -> Dormancy {
        self.dormancy
    }

    pub(crate) fn activity(&self) -> Activity {
        self.activity
    }

    pub(crate) fn life(&self) -> Life {
        self.life
    }

    pub(crate) fn is_backing_off(&self) -> bool {
        self.back_off.most_hz().is_some()
    }

    /// The slots that depend on it or are attached to it, in order.
    pub(crate) fn children(&self) -> &[u32] {
        &self.children
    }

    /// The cull distance, if distance decides for any connection. The grid lists just these actors.
    pub(crate) fn spatial_cull_cm(&self) -> Option<f32> {
        self.tuning.cull_cm().filter(|_| matches!(self.placement.route, Route::SPATIAL | Route::GROUP_OR_SPATIAL))
    }

    /// Whether a connection can need it from any distance, other than through a parent.
    pub(crate) fn is_global(&self) -> bool {
        match self.placement.route {
            Route::SPATIAL => self.tuning.cull_cm().is_none(),
            _ => self.placement.parent().is_none(),
        }
    }

    pub(super) fn back_off(&self) -> BackOff {
        self.back_off
    }

    pub(super) fn set_back_off(&mut self, back_off: BackOff) {
        self.back_off = back_off;
    }

    pub(super) fn set_placement(&mut self, placement: &Placement) {
        self.placement = *placement;
        if self.has_trait(Traits::ACTORLESS) && !matches!(self.life, Life::DeadRecord { .. }) {
            self.life = Life::Record { kind: placement.class_id as u16 };
        }
    }

    pub(super) fn set_own_tuning(&mut self, tuning: &Tuning) {
        self.own_tuning = *tuning;
    }

    pub(super) fn set_dormancy(&mut self, dormancy: Dormancy) {
        self.dormancy = dormancy;
    }

    pub(super) fn take_signal(&mut self, signal: Signal) {
        match signal {
            Signal::PAUSE => self.activity = Activity::Paused,
            Signal::RESUME => self.activity = Activity::Replicating,
            Signal::TEAR_OFF => self.activity = Activity::TornOff,
            Signal::DIED => {
                if let Life::Record { kind } = self.life {
                    self.life = Life::DeadRecord { kind };
                }
            }
            _ if self.dormancy == Dormancy::INITIAL => self.dormancy = Dormancy::ALL,
            _ => {}
        }
    }

    /// Works out its tuning and its cadence again, given the class's values and the defaults that its own override.
    pub(super) fn retune(&mut self, slot: usize, class: &Tuning, defaults: &Tuning, now_ticks: u32) {
        self.tuning = self.own_tuning.over(class).over(defaults);
        let rate_for = |rate_hz| Cadence::staggered(slot, rate_hz).rate();
        let rate = rate_for(self.tuning.rate_hz).min(self.back_off.most_hz().map_or(u32::MAX, rate_for));
        self.cadence = self.cadence.continued_at(rate, now_ticks);
    }

    pub(super) fn add_child(&mut self, slot: usize) {
        self.children.insert(self.children.partition_point(|&child| child < slot as u32), slot as u32);
    }

    pub(super) fn remove_child(&mut self, slot: usize) {
        if let Ok(index) = self.children.binary_search(&(slot as u32)) {
            self.children.remove(index);
        }
    }

    pub(super) fn take_children(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.children)
    }

    pub(super) fn forget_parent(&mut self) {
        self.placement.target = Handle::NULL;
    }

    pub(super) fn is_valid(&self, is_occupied: bool) -> bool {
        // The children are checked against those of the graph that the snapshot replaces.
        let Self { placement, own_tuning, tuning, cadence, dormancy: _, activity: _, life: _, back_off, children: _ } =
            self;
        placement.check().and(own_tuning.check()).and(tuning.check()).is_ok()
            && (!is_occupied || tuning.fields == TuningFields::ALL)
            && cadence.is_valid()
            && back_off.most_hz().is_none_or(|rate_hz| tuning.with_rate_hz(rate_hz).check().is_ok())
    }
}
