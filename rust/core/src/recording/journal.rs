//! The graph's side of recording: collects a frame's calls, and hands them to each recording and to the ring.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use super::entry::Entry;
use super::frame_log::FrameLog;
use super::keyframe::Keyframe;
use super::output::Recording;
use super::records::RecordingStatus;
use super::ring::{BYTES_PER_MEGABYTE, Ring};
use crate::replication::scheduler::Scheduler;
use crate::{Error, Handle};

/// Longer names are cut. Unreal's own are at most this long too.
const NAME_BYTES: usize = 1024;
/// Several times the calls of the busiest frame. Only a host that has stopped beginning frames gets here.
const MOST_NOTED_BYTES: u64 = 32 * BYTES_PER_MEGABYTE;

/// The channel to a running recording.
#[derive(Debug)]
struct Subscriber {
    logs: Sender<Arc<FrameLog>>,
    /// Bounds the logs that wait, should the host never read them.
    room_bytes: u64,
    has_begun: bool,
}

impl Subscriber {
    /// Gives false if the recording has ended: it is full, or the host has dropped it.
    fn send(&mut self, log: &Arc<FrameLog>) -> bool {
        if !self.has_begun {
            return true;
        }
        let Some(room_bytes) = self.room_bytes.checked_sub(log.bytes()) else { return false };
        self.room_bytes = room_bytes;
        self.logs.send(Arc::clone(log)).is_ok()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Journal {
    /// `None` while nothing records, which is all that a call has to look at.
    log: Option<FrameLog>,
    /// The log's bytes, without its keyframe.
    noted_bytes: u64,
    subscribers: Vec<Subscriber>,
    ring: Option<Ring>,
    names: BTreeMap<Handle, Arc<str>>,
    unnamed: BTreeSet<Handle>,
}

/// A copy of a graph is no part of the original's recordings.
impl Clone for Journal {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Hands over the unfinished frame, since the calls that led up to a failure are the ones that a user will want.
impl Drop for Journal {
    fn drop(&mut self) {
        self.stop_recordings();
    }
}

impl Journal {
    #[inline]
    pub(crate) fn is_on(&self) -> bool {
        self.ring.is_some() || !self.subscribers.is_empty()
    }

    /// Records a call that was not refused.
    #[inline]
    pub(crate) fn note(&mut self, entry: impl FnOnce() -> Entry) {
        if let Some(log) = &mut self.log {
            self.noted_bytes += log.push(entry());
            if self.noted_bytes > MOST_NOTED_BYTES {
                self.drop_log();
            }
        }
    }

    /// An empty server moves its actors but begins no frames. Nothing can be replayed across the gap that this leaves,
    /// so running recordings end. The ring keeps what came before it until frames begin again.
    #[cold]
    fn drop_log(&mut self) {
        self.log = None;
        self.subscribers.retain(|subscriber| !subscriber.has_begun);
        self.clear_if_off();
    }

    /// Notes that a connection was not sent all that was due in this frame.
    pub(crate) fn note_saturation(&mut self, connection: Handle) {
        self.ring.iter_mut().for_each(|ring| ring.note_saturation(connection));
    }

    pub(crate) fn follow_settings(&mut self, scheduler: &Scheduler) {
        let (settings, was_on) = (&scheduler.frame().settings.recording, self.is_on());
        let ring = self.ring.take().unwrap_or_default();
        self.ring = (settings.ring_s > 0.0).then(|| ring.with_settings(settings));
        self.clear_if_off();
        self.ask_all_names_unless(was_on, scheduler);
    }

    /// Ends a frame's log, and starts the next one's. It comes before the scheduler begins that frame.
    #[inline]
    pub(crate) fn begin_frame(&mut self, scheduler: &Scheduler, elapsed_s: f64) {
        if self.is_on() {
            self.start_log(scheduler, elapsed_s);
        }
    }

    fn start_log(&mut self, scheduler: &Scheduler, elapsed_s: f64) {
        let mut entry_count = 0;
        if let Some(log) = self.log.take().map(Arc::new) {
            entry_count = log.entries().len();
            self.subscribers.retain_mut(|subscriber| subscriber.send(&log));
            self.ring.iter_mut().for_each(|ring| ring.push(&log));
        } else {
            self.ring.iter_mut().for_each(Ring::clear);
        }
        self.noted_bytes = 0;
        if !self.is_on() {
            return self.clear_if_off();
        }
        let mut needs_keyframe = self.ring.as_ref().is_some_and(Ring::needs_keyframe);
        self.subscribers
            .iter_mut()
            .for_each(|subscriber| needs_keyframe |= !std::mem::replace(&mut subscriber.has_begun, true));
        let keyframe = needs_keyframe.then(|| Keyframe::new(scheduler, self.names.clone()));
        self.log = Some(FrameLog::new(scheduler.frames(), elapsed_s, keyframe, entry_count));
        self.note(|| Entry::Frame(elapsed_s));
    }

    pub(crate) fn record_from_now(&mut self, scheduler: &Scheduler) -> Recording {
        let (settings, was_on) = (&scheduler.frame().settings.recording, self.is_on());
        let (logs, receiver) = mpsc::channel();
        let max_bytes = u64::from(settings.max_megabytes) * BYTES_PER_MEGABYTE;
        self.subscribers.push(Subscriber { logs, room_bytes: max_bytes, has_begun: false });
        self.ask_all_names_unless(was_on, scheduler);
        Recording::new(receiver, max_bytes)
    }

    pub(crate) fn record_recent_past(&mut self) -> Result<Recording, Error> {
        let is_off = || Error::invalid("recording.ring_s", 0, "above 0 for the recent past to be kept");
        let ring = self.ring.as_mut().ok_or_else(is_off)?;
        let (sender, receiver) = mpsc::channel();
        let logs = ring.take_past().chain(self.log.clone().map(Arc::new));
        logs.skip_while(|log| log.keyframe().is_none()).for_each(|log| _ = sender.send(log));
        // The ring already bounds its size. A limit on the file would cut off the latest frames, which matter most.
        Ok(Recording::new(receiver, u64::MAX))
    }

    pub(crate) fn stop_recordings(&mut self) {
        if let Some(log) = self.log.as_ref().filter(|_| !self.subscribers.is_empty()) {
            let log = Arc::new(log.clone());
            self.subscribers.retain_mut(|subscriber| subscriber.send(&log));
        }
        self.subscribers.clear();
        self.clear_if_off();
    }

    pub(crate) fn status(&self) -> RecordingStatus {
        let status = self.ring.as_ref().map(Ring::status).unwrap_or_default();
        RecordingStatus { running: self.subscribers.len() as u32, unnamed: self.unnamed.len() as u32, ..status }
    }

    #[inline]
    pub(crate) fn ask_name(&mut self, handle: Handle) {
        if self.is_on() {
            self.unnamed.insert(handle);
        }
    }

    #[inline]
    pub(crate) fn forget_name(&mut self, handle: Handle) {
        self.names.remove(&handle);
        self.unnamed.remove(&handle);
    }

    pub(crate) fn take_unnamed(&mut self, handles: &mut [Handle]) -> usize {
        let waiting = std::iter::from_fn(|| self.unnamed.pop_first());
        handles.iter_mut().zip(waiting).map(|(out, handle)| *out = handle).count()
    }

    pub(crate) fn set_name(&mut self, handle: Handle, name: &str) {
        if self.is_on() {
            // A name stays on one line, and holds nothing that a terminal would obey.
            let name: Arc<str> =
                name[..name.floor_char_boundary(NAME_BYTES)].replace(char::is_control, " ").trim().into();
            self.unnamed.remove(&handle);
            self.names.insert(handle, Arc::clone(&name));
            self.note(|| Entry::Name(handle, name));
        }
    }

    /// No names are kept while nothing records, so the first recording has to ask for them all.
    fn ask_all_names_unless(&mut self, was_on: bool, scheduler: &Scheduler) {
        if !was_on && self.is_on() {
            self.unnamed.extend(scheduler.handles());
        }
    }

    fn clear_if_off(&mut self) {
        if !self.is_on() {
            self.log = None;
            self.names.clear();
            self.unnamed.clear();
        }
    }
}
