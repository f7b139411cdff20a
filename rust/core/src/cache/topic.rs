//! Reduces all that two questions must have in common to one number.

use super::records::{QueryParameter, Question, Sharing};
use crate::Handle;
use crate::manager::ZombieTraits;

/// A 64-bit hash, so two different questions are taken for the same about once in 10^19 comparisons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Topic {
    /// Of the query alone. A zombie holds one answer for each.
    pub(super) query: u64,
    /// Of the query, the kind of zombie and the targets that matter. A null one of those shares with nobody.
    pub(super) shared: Option<u64>,
}

/// The finaliser of SplitMix64: every bit of the input moves about half of the output's, and no two inputs collide.
#[inline]
fn scramble(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

#[inline]
fn absorb(hash: u64, word: u64) -> u64 {
    scramble(hash.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ word)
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
        let shared = needed.try_fold(absorb(query, kind.into()), |hash, (_, target)| {
            (target != Handle::NULL).then(|| absorb(hash, target.0))
        });
        Self { query, shared }
    }
}
