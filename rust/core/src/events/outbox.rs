//! The hits that wait for one connection.

use std::collections::VecDeque;

use super::records::{HitChannel, HitMessage, Reliability};
use crate::settings::EventSettings;

#[derive(Clone, Copy, Debug)]
pub(super) struct Waiting {
    pub(super) hit_id: u64,
    pub(super) since_s: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Outbox {
    reliable: VecDeque<Waiting>,
    unreliable: VecDeque<Waiting>,
    messages_in_frame: u32,
    reliable_hits_in_frame: u32,
}

impl Outbox {
    /// Returns how many older hits had to make room.
    pub(super) fn push(&mut self, hit: Waiting, delivery: Reliability, settings: &EventSettings) -> u64 {
        let queue = if delivery == Reliability::RELIABLE { &mut self.reliable } else { &mut self.unreliable };
        let excess = (queue.len() + 1).saturating_sub(settings.max_waiting_hits as usize);
        queue.drain(..excess);
        queue.push_back(hit);
        excess as u64
    }

    /// Renews the frame's allowance, and returns how many hits had waited too long.
    pub(super) fn begin_frame(&mut self, now_s: f64, settings: &EventSettings) -> u64 {
        (self.messages_in_frame, self.reliable_hits_in_frame) = (0, 0);
        let expire = |queue: &mut VecDeque<Waiting>, max_wait_s: f32| {
            let expired = queue.partition_point(|hit| now_s - hit.since_s > f64::from(max_wait_s));
            queue.drain(..expired).len() as u64
        };
        expire(&mut self.reliable, settings.max_reliable_wait_s)
            + expire(&mut self.unreliable, settings.max_unreliable_wait_s)
    }

    /// Reliable hits go first. Unreliable ones still flow while the buffer is full.
    pub(super) fn next_message(
        &mut self,
        channel: &HitChannel,
        settings: &EventSettings,
        hit_ids: &mut [u64],
    ) -> HitMessage {
        if channel.is_ready == 0 || self.messages_in_frame >= settings.messages_per_frame {
            return HitMessage::default();
        }
        let most = hit_ids.len().min(settings.hits_per_message as usize);
        let reliable = most.min(self.reliable.len()).min(self.reliable_room(channel, settings) as usize);
        let (count, queue, delivery) = if reliable > 0 {
            (reliable, &mut self.reliable, Reliability::RELIABLE)
        } else {
            (most.min(self.unreliable.len()), &mut self.unreliable, Reliability::UNRELIABLE)
        };
        hit_ids.iter_mut().zip(queue.drain(..count)).for_each(|(out, hit)| *out = hit.hit_id);
        self.messages_in_frame += u32::from(count > 0);
        self.reliable_hits_in_frame += reliable as u32;
        HitMessage { count: count as u32, delivery }
    }

    pub(super) fn len(&self) -> u64 {
        (self.reliable.len() + self.unreliable.len()) as u64
    }

    pub(super) fn oldest_hit_id(&self) -> Option<u64> {
        self.reliable.front().into_iter().chain(self.unreliable.front()).map(|hit| hit.hit_id).min()
    }

    /// Each hit is taken to need a slot of its own, as it does when it names an object that is new to the client. The
    /// frame's own hits are counted here too, so a host that reads the channel once a frame is as safe.
    fn reliable_room(&self, channel: &HitChannel, settings: &EventSettings) -> u32 {
        if channel.capacity == 0 {
            return if self.reliable_hits_in_frame == 0 { settings.hits_per_message } else { 0 };
        }
        let allowed = reliable_slots(channel.capacity, settings);
        allowed.saturating_sub(channel.unacknowledged).saturating_sub(self.reliable_hits_in_frame)
    }
}

/// The slots of a reliable buffer that events may fill.
pub(super) fn reliable_slots(capacity: u32, settings: &EventSettings) -> u32 {
    (f64::from(capacity) * f64::from(settings.reliable_buffer_share)) as u32
}
