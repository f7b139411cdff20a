//! Fits a horde of records to its link: how many may enter in a frame, and how far the limit on error has to give.

use crate::stream::Streamed;
use crate::stream::sender::TYPICAL_UPDATE_BYTES;

/// An absolute update with its kind.
pub(super) const ENTER_BYTES: usize = 11;
/// A near zombie's updates are finer than most, and so longer.
const NEAR_UPDATE_BYTES: usize = TYPICAL_UPDATE_BYTES + 1;
/// On a link that stays full, the limit on error in view grows by up to this share, at this much a second. That costs
/// less error and less time than finding far more due than fit, and ranking them all in every frame.
const MOST_SLACK: f32 = 0.5;
const SLACK_PER_S: f32 = 0.6;

/// At how many times its limit on error a zombie goes ahead of records that are entering: if it is near, if it is within
/// LOD2's distance, and beyond that.
pub(super) const PATIENCES: [u8; 3] = [0, 3, 24];

/// Counts of records.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EnterRoom {
    /// For those that are near.
    pub(crate) near: usize,
    /// For all together, if any is further. It is never more than `near`.
    pub(crate) far: usize,
}

impl EnterRoom {
    /// On a link with no limit this spreads the work of 10,000 over two thirds of a second.
    pub(crate) const MOST: usize = 512;
}

/// What else wants a frame's bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Competition {
    pub(super) departure_bytes: usize,
    pub(super) near_updates: usize,
    /// Records that were admitted earlier, and have not been written yet.
    pub(super) backlog: usize,
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Pacing {
    /// The room in the host's arrays, which under some replication systems is less than the link's. It is a running
    /// mean, since such a system may offer none in one frame and more in the next.
    array_bytes: u32,
    /// How many were in range at the last gather, and had no room to enter.
    waiting_records: u32,
    slack: f32,
}

impl Default for Pacing {
    fn default() -> Self {
        Self { array_bytes: Streamed::MAX_MESSAGE_BYTES, waiting_records: 0, slack: 0.0 }
    }
}

impl Pacing {
    /// Enters get up to half of the bytes, and the far ones half of what the near zombies' updates leave. One may always
    /// go, so that none waits for ever. Gives whether those updates fit too.
    pub(super) fn enter_room(&self, budget_bytes: usize, competition: Competition) -> (EnterRoom, bool) {
        let bytes = budget_bytes.min(self.array_bytes as usize);
        let bytes = bytes - competition.departure_bytes.min(bytes / 2);
        let spare_bytes = bytes.checked_sub(competition.near_updates * NEAR_UPDATE_BYTES);
        let count = |bytes: usize| (bytes / ENTER_BYTES).clamp(1, EnterRoom::MOST).saturating_sub(competition.backlog);
        let room = EnterRoom { near: count(bytes / 2), far: count(spare_bytes.unwrap_or(0) / 2) };
        (room, spare_bytes.is_some())
    }

    pub(super) fn waiting_records(&self) -> u32 {
        self.waiting_records
    }

    pub(super) fn set_waiting_records(&mut self, count: usize) {
        self.waiting_records = count as u32;
    }

    /// What the limit on error in view is multiplied by.
    pub(super) fn error_scale(&self) -> f32 {
        1.0 + self.slack
    }

    /// Hears of a write into arrays of `array_bytes`.
    pub(super) fn note_write(&mut self, array_bytes: usize, streamed: &Streamed, frame_s: f64) {
        const PLENTY_BYTES: usize = 4 * EnterRoom::MOST * ENTER_BYTES;
        self.array_bytes = ((3 * self.array_bytes as usize + array_bytes.min(PLENTY_BYTES)) / 4) as u32;
        // A wave that is entering ends by itself, and must cost the near zombies nothing.
        let is_short = streamed.waiting > 0 && streamed.bytes > 0 && self.waiting_records == 0;
        let change = if is_short { SLACK_PER_S } else { -SLACK_PER_S };
        self.slack = (self.slack + change * frame_s as f32).clamp(0.0, MOST_SLACK);
    }

    pub(super) fn is_valid(&self) -> bool {
        let Self { array_bytes: _, waiting_records, slack } = self;
        i32::try_from(*waiting_records).is_ok() && (0.0..=MOST_SLACK).contains(slack)
    }
}
