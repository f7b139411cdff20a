//! Reduces all that two questions must have in common to one number.

use super::hash::absorb;
use super::records::{QueryParameter, Question, Sharing};
use crate::Handle;
use crate::manager::ZombieTraits;

/// A 64-bit hash, so two different questions are taken for the same about once in 10^19 comparisons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Topic {
    /// The hash of the template, run mode, sharing rules and parameters.
    query: u64,
    sharing_key: Option<u64>,
}

impl Topic {
    #[inline]
    pub(super) fn new(question: &Question, parameters: &[QueryParameter], traits: ZombieTraits) -> Self {
        let manner = u64::from(question.run_mode) << 32 | u64::from(question.sharing.0);
        let mut query = absorb(absorb(0, question.template_id), manner);
        for parameter in parameters {
            // A sum ignores their order, and adding zero turns -0 into 0.
            query = query.wrapping_add(absorb(absorb(1, parameter.name_id), (parameter.value + 0.0).to_bits()));
        }
        let kind = traits.0 & (ZombieTraits::GIANT | ZombieTraits::RANGED).0;
        let targets = [
            (Sharing::SAME_MAIN_TARGET | Sharing::SIMILAR_APPROACH, question.main_target),
            (Sharing::SAME_ALTERNATE_TARGET, question.alternate_target),
        ];
        let mut needed = targets.into_iter().filter(|(rules, _)| question.sharing.0 & rules.0 != 0);
        let sharing_key = needed.try_fold(absorb(query, kind.into()), |hash, (_, target)| {
            (target != Handle::NULL).then(|| absorb(hash, target.0))
        });
        Self { query, sharing_key }
    }

    pub(super) fn is_same_query(self, other: Self) -> bool {
        self.query == other.query
    }

    /// The hash of the query, the kind of zombie and the targets that must match. There is none if one of those targets
    /// is null, as such a question shares with nobody.
    pub(super) fn sharing_key(self) -> Option<u64> {
        self.sharing_key
    }
}
