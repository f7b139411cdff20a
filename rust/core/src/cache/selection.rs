//! Chooses which of a query's items are good enough to hand out.

use super::hash::absorb;
use super::records::Selection;
use crate::error::{Error, require, within_limit};
use crate::settings::CacheSettings;

/// Replaces `indices` with those of the chosen scores, in the order in which to hand them out.
pub(super) fn select(
    settings: &CacheSettings,
    selection: Selection,
    scores: &[f32],
    seed: u64,
    indices: &mut Vec<u32>,
) -> Result<(), Error> {
    let (least_share, is_random) = match selection {
        Selection::BEST => (1.0, false),
        Selection::RANDOM_BEST_5_PERCENT => (0.95, true),
        Selection::RANDOM_BEST_25_PERCENT => (0.75, true),
        Selection::ALL_MATCHING => (settings.all_matching_score_share, false),
        Selection(unknown) => return Err(Error::invalid("selection", unknown, "one of the selections")),
    };
    within_limit(scores.len(), i32::MAX as usize, "scores")?;
    scores.iter().try_for_each(|&score| require(score.is_finite(), "score", score, "a finite number"))?;
    // Shares are measured from 0, or from the worst score if that is negative.
    let worst = f64::from(scores.iter().copied().fold(0.0, f32::min));
    let best = f64::from(scores.iter().copied().fold(f32::MIN, f32::max));
    let score = |index: u32| f64::from(scores[index as usize]);
    indices.clear();
    indices.extend(
        (0..scores.len() as u32).filter(|&index| score(index) - worst >= (best - worst) * f64::from(least_share)),
    );
    if is_random {
        let seed = absorb(0, seed);
        indices.sort_unstable_by_key(|&index| absorb(seed, index.into()));
    } else {
        indices.sort_unstable_by(|&a, &b| score(b).total_cmp(&score(a)).then(a.cmp(&b)));
    }
    indices.truncate(if selection == Selection::BEST { 1 } else { settings.max_items as usize });
    Ok(())
}
