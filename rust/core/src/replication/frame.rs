//! What all connections share.

use super::actors::Actors;
use crate::Settings;
use crate::clock::Clock;
use crate::simd::SimdLevel;

/// Everything that a connection reads and does not own.
#[derive(Clone, Debug)]
pub(crate) struct FrameContext {
    pub(crate) settings: Settings,
    pub(crate) simd: SimdLevel,
    pub(crate) clock: Clock,
    pub(crate) actors: Actors,
}
