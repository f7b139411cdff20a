//! Mixes numbers into a hash that is the same on every platform.

/// Adds a word to a hash, through the finaliser of SplitMix64: each bit of the word flips about half of the result's.
#[inline]
pub(super) fn absorb(hash: u64, word: u64) -> u64 {
    let word = hash.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ word;
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}
