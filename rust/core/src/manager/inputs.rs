//! All that the host has told the manager.

use super::columns::columns;
use super::horde::Horde;
use super::observers::Observers;
use super::records::NetMode;
use super::rules::Rules;
use crate::simd::SimdLevel;

/// The manager alone changes these. Its parts borrow them to read.
#[derive(Clone, Debug)]
pub(super) struct Inputs {
    pub(super) net_mode: NetMode,
    pub(super) rules: Rules,
    pub(super) simd: SimdLevel,
    pub(super) horde: Horde,
    pub(super) observers: Observers,
}

columns!(Inputs: horde);
