//! Spreads the measuring of distances over frames. A lap is one pass of a cursor over every slot.

use std::ops::Range;

use super::rules::Rules;

#[derive(Clone, Debug, Default)]
pub(super) struct Lap {
    /// The slots below it have been measured in this lap.
    cursor: usize,
    frames: u32,
    completed: u64,
    measured_in_frame: usize,
}

impl Lap {
    pub(super) fn completed(&self) -> u64 {
        self.completed
    }

    pub(super) fn measured_in_frame(&self) -> usize {
        self.measured_in_frame
    }

    /// In mid-lap, gives the slot that a new zombie is to swap into, which is then behind the cursor. Otherwise steady
    /// spawns could keep the lap from ending.
    pub(super) fn admit(&mut self) -> Option<usize> {
        (self.frames > 0).then(|| {
            self.cursor += 1;
            self.cursor - 1
        })
    }

    /// For a zombie behind the cursor, gives the slot that it is to swap into before it is removed. The last zombie
    /// will take that slot, and must not land behind the cursor unmeasured.
    pub(super) fn release(&mut self, slot: usize) -> Option<usize> {
        (slot < self.cursor).then(|| {
            self.cursor -= 1;
            self.cursor
        })
    }

    /// Gives the slots to measure in this frame. The lap ends when they reach the last.
    pub(super) fn advance(&mut self, zombie_count: usize, rules: &Rules) -> Range<usize> {
        let left = zombie_count - self.cursor;
        let mut limit = rules.distance_updates_per_frame(zombie_count);
        if rules.zombies().max_lap_frames > 0 {
            // Deaths behind the cursor shrink the horde, but not what is left of the lap.
            let frames_left = rules.zombies().max_lap_frames.saturating_sub(self.frames).max(1);
            limit = limit.max(left.div_ceil(frames_left as usize));
        }
        self.measured_in_frame = left.min(limit);
        let slots = self.cursor..self.cursor + self.measured_in_frame;
        if slots.end == zombie_count {
            (self.cursor, self.frames, self.completed) = (0, 0, self.completed + 1);
        } else {
            (self.cursor, self.frames) = (slots.end, self.frames + 1);
        }
        slots
    }
}
