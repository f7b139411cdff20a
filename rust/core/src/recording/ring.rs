//! A ring buffer of the last frames, and the watch for sustained saturation that makes it worth saving.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::frame_log::FrameLog;
use super::records::RecordingStatus;
use crate::Handle;
use crate::settings::RecordingSettings;

pub(super) const BYTES_PER_MEGABYTE: u64 = 1_000_000;
/// More keyframes would copy the graph more often, and fewer would keep more logs that no recording can use.
const KEYFRAMES_PER_RING: u32 = 6;
/// How many seconds of saturation a second without it cancels. One good frame must not reset the count.
const RECOVERY_RATE: f64 = 2.0;
/// A hitch, or a stop in a debugger, is not sustained saturation.
const LONGEST_COUNTED_FRAME_S: f64 = 0.25;

#[derive(Clone, Copy, Debug, Default)]
struct Extent {
    seconds: f64,
    bytes: u64,
}

impl Extent {
    fn add(&mut self, log: &FrameLog) {
        *self = Self { seconds: self.seconds + log.elapsed_s(), bytes: self.bytes + log.bytes() };
    }
}

/// For how long one connection has not been sent all that was due.
#[derive(Debug, Default)]
struct Saturation {
    seconds: f64,
    is_saturated_now: bool,
}

#[derive(Debug, Default)]
pub(super) struct Ring {
    settings: RecordingSettings,
    logs: VecDeque<Arc<FrameLog>>,
    kept: Extent,
    /// `None` until the first log with a keyframe.
    since_keyframe: Option<Extent>,
    saturations: BTreeMap<Handle, Saturation>,
    is_due: bool,
    /// How long until saturation may call for a recording again, so that a long overload does not fill the disk.
    cooldown_s: Option<f64>,
}

impl Ring {
    pub(super) fn with_settings(self, settings: &RecordingSettings) -> Self {
        Self { settings: *settings, ..self }
    }

    fn limit(&self) -> Extent {
        Extent {
            seconds: self.settings.ring_s.into(),
            bytes: u64::from(self.settings.ring_megabytes) * BYTES_PER_MEGABYTE,
        }
    }

    fn keyframe_interval(&self) -> Extent {
        let Extent { seconds, bytes } = self.limit();
        Extent { seconds: seconds / f64::from(KEYFRAMES_PER_RING), bytes: bytes / u64::from(KEYFRAMES_PER_RING) }
    }

    pub(super) fn needs_keyframe(&self) -> bool {
        let keyframe_interval = self.keyframe_interval();
        self.since_keyframe
            .is_none_or(|since| since.seconds >= keyframe_interval.seconds || since.bytes >= keyframe_interval.bytes)
    }

    pub(super) fn push(&mut self, log: &Arc<FrameLog>) {
        if log.keyframe().is_some() {
            self.since_keyframe = Some(Extent { seconds: log.elapsed_s(), bytes: 0 });
        } else if let Some(since) = &mut self.since_keyframe {
            since.add(log);
        }
        self.kept.add(log);
        self.logs.push_back(Arc::clone(log));

        // Logs go one at a time, even those whose keyframe has gone, so that no frame has to free many.
        let (most_s, most_bytes) = (self.limit().seconds + self.keyframe_interval().seconds, self.limit().bytes);
        while let Some(oldest) = self.logs.pop_front_if(|oldest| {
            self.kept.seconds - oldest.elapsed_s() > most_s + log.elapsed_s() || self.kept.bytes > most_bytes
        }) {
            self.kept =
                Extent { seconds: self.kept.seconds - oldest.elapsed_s(), bytes: self.kept.bytes - oldest.bytes() };
        }
        self.update_saturation(log.elapsed_s().min(LONGEST_COUNTED_FRAME_S));
    }

    /// Starts again, from the next log and its keyframe.
    pub(super) fn clear(&mut self) {
        self.logs.clear();
        (self.kept, self.since_keyframe) = (Extent::default(), None);
    }

    pub(super) fn note_saturation(&mut self, connection: Handle) {
        self.saturations.entry(connection).or_default().is_saturated_now = true;
    }

    fn update_saturation(&mut self, elapsed_s: f64) {
        let most_s = f64::from(self.settings.saturation_s);
        self.saturations.retain(|_, saturation| {
            let gain = if std::mem::take(&mut saturation.is_saturated_now) { 1.0 } else { -RECOVERY_RATE };
            saturation.seconds = (saturation.seconds + gain * elapsed_s).min(most_s);
            saturation.seconds > 0.0
        });
        let is_sustained = self.saturations.values().any(|saturation| saturation.seconds >= most_s);
        self.cooldown_s = match self.cooldown_s {
            _ if is_sustained => {
                self.is_due |= self.cooldown_s.is_none();
                Some(self.limit().seconds)
            }
            cooldown_s => cooldown_s.map(|seconds| seconds - elapsed_s).filter(|&seconds| seconds > 0.0),
        };
    }

    /// Gives every log, and keeps them too.
    pub(super) fn take_past(&mut self) -> impl Iterator<Item = Arc<FrameLog>> {
        self.is_due = false;
        self.logs.iter().cloned()
    }

    pub(super) fn status(&self) -> RecordingStatus {
        let useless_s: f64 =
            self.logs.iter().take_while(|log| log.keyframe().is_none()).map(|log| log.elapsed_s()).sum();
        RecordingStatus {
            ring_bytes: self.kept.bytes,
            ring_s: (self.kept.seconds - useless_s).max(0.0) as f32,
            is_ring_due: self.is_due.into(),
            ..RecordingStatus::default()
        }
    }
}
