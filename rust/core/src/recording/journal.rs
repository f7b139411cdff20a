//! The graph's side of recording: collects a frame's calls, and hands them to each recording and to the ring.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use super::ring::Ring;
use super::{BYTES_PER_MEGABYTE, Entry, Recording, RecordingStatus};
use crate::graph::Keyframe;
use crate::settings::RecordingSettings;
use crate::{Error, Handle};

/// Longer names are cut. Unreal's own are at most this long too.
const NAME_BYTES: usize = 1024;
/// Several times the calls of the busiest frame. Only a host that has stopped beginning frames gets here.
const MOST_NOTED_BYTES: u64 = 32 * BYTES_PER_MEGABYTE;

/// The calls from the start of one frame to the start of the next.
#[derive(Clone, Debug)]
pub(super) struct Page {
    pub(super) frame: u64,
    pub(super) elapsed_s: f64,
    /// A recording can begin only at a page that has one.
    pub(super) opening: Option<Arc<Opening>>,
    pub(super) entries: Vec<Entry>,
    pub(super) bytes: u64,
}

/// How things stood before a page.
#[derive(Debug)]
pub(super) struct Opening {
    pub(super) keyframe: Keyframe,
    pub(super) names: BTreeMap<Handle, Arc<str>>,
}

/// The way to a running recording.
#[derive(Debug)]
struct Tape {
    pages: Sender<Arc<Page>>,
    /// Bounds the pages that wait, should the host never read them.
    room_bytes: u64,
    has_begun: bool,
}

impl Tape {
    /// Says whether the recording goes on.
    fn take(&mut self, page: &Arc<Page>) -> bool {
        if !self.has_begun {
            return true;
        }
        let Some(room_bytes) = self.room_bytes.checked_sub(page.bytes) else { return false };
        self.room_bytes = room_bytes;
        self.pages.send(Arc::clone(page)).is_ok()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Journal {
    /// `None` while nothing records, which is all that a call has to look at.
    page: Option<Page>,
    /// The page's bytes, without its opening.
    noted_bytes: u64,
    tapes: Vec<Tape>,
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

/// The calls that led up to a failure are the ones that a user will want.
impl Drop for Journal {
    fn drop(&mut self) {
        self.stop_tapes();
    }
}

impl Journal {
    #[inline]
    pub(crate) fn is_on(&self) -> bool {
        self.ring.is_some() || !self.tapes.is_empty()
    }

    /// Records a call that was not refused.
    #[inline]
    pub(crate) fn note(&mut self, entry: impl FnOnce() -> Entry) {
        if let Some(page) = &mut self.page {
            let entry = entry();
            let bytes = entry.bytes() as u64;
            page.bytes += bytes;
            page.entries.push(entry);
            self.noted_bytes += bytes;
            if self.noted_bytes > MOST_NOTED_BYTES {
                self.drop_page();
            }
        }
    }

    /// An empty server moves its actors but begins no frames. Nothing can be replayed across the gap that this leaves,
    /// so running recordings end. The ring keeps what came before it until frames begin again.
    #[cold]
    fn drop_page(&mut self) {
        self.page = None;
        self.tapes.retain(|tape| !tape.has_begun);
        self.rest_if_off();
    }

    /// Notes that a connection was not sent all that was due in this frame.
    pub(crate) fn note_saturation(&mut self, connection: Handle) {
        self.ring.iter_mut().for_each(|ring| ring.note_saturation(connection));
    }

    pub(crate) fn follow_settings(&mut self, settings: &RecordingSettings) {
        let ring = self.ring.take().unwrap_or_default();
        self.ring = (settings.ring_s > 0.0).then(|| ring.with_settings(settings));
        self.rest_if_off();
    }

    /// Ends a frame's page, and starts the next one's.
    pub(crate) fn turn_page(&mut self, frame: u64, elapsed_s: f64, keyframe: impl FnOnce() -> Keyframe) {
        let mut entry_count = 0;
        if let Some(page) = self.page.take().map(Arc::new) {
            entry_count = page.entries.len();
            self.tapes.retain_mut(|tape| tape.take(&page));
            self.ring.iter_mut().for_each(|ring| ring.take(&page));
        } else {
            self.ring.iter_mut().for_each(Ring::forget_pages);
        }
        self.noted_bytes = 0;
        if !self.is_on() {
            return self.rest_if_off();
        }
        let mut needs_opening = self.ring.as_ref().is_some_and(Ring::needs_opening);
        self.tapes.iter_mut().for_each(|tape| needs_opening |= !std::mem::replace(&mut tape.has_begun, true));
        let opening = needs_opening.then(|| Arc::new(Opening { keyframe: keyframe(), names: self.names.clone() }));
        let bytes = size_of::<Page>() + opening.as_ref().map_or(0, |opening| opening.keyframe.bytes());
        self.page =
            Some(Page { frame, elapsed_s, opening, entries: Vec::with_capacity(entry_count), bytes: bytes as u64 });
        self.note(|| Entry::Frame(elapsed_s));
    }

    pub(crate) fn record_from_now(&mut self, settings: &RecordingSettings) -> Recording {
        let (pages, receiver) = mpsc::channel();
        let max_bytes = u64::from(settings.max_megabytes) * BYTES_PER_MEGABYTE;
        self.tapes.push(Tape { pages, room_bytes: max_bytes, has_begun: false });
        Recording::new(receiver, max_bytes)
    }

    pub(crate) fn record_recent_past(&mut self) -> Result<Recording, Error> {
        let is_off = || Error::invalid("recording.ring_s", 0, "above 0 for the recent past to be kept");
        let ring = self.ring.as_mut().ok_or_else(is_off)?;
        let (sender, receiver) = mpsc::channel();
        let pages = ring.take_past().chain(self.page.clone().map(Arc::new));
        pages.skip_while(|page| page.opening.is_none()).for_each(|page| _ = sender.send(page));
        // The ring's own limit bounds it, and another would cut off the very end that was asked for.
        Ok(Recording::new(receiver, u64::MAX))
    }

    pub(crate) fn stop_tapes(&mut self) {
        if let Some(page) = self.page.as_ref().filter(|_| !self.tapes.is_empty()) {
            let page = Arc::new(page.clone());
            self.tapes.retain_mut(|tape| tape.take(&page));
        }
        self.tapes.clear();
        self.rest_if_off();
    }

    pub(crate) fn status(&self) -> RecordingStatus {
        let status = self.ring.as_ref().map(Ring::status).unwrap_or_default();
        RecordingStatus { running: self.tapes.len() as u32, unnamed: self.unnamed.len() as u32, ..status }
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
        handles.iter_mut().zip(waiting).map(|(place, handle)| *place = handle).count()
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

    fn rest_if_off(&mut self) {
        if !self.is_on() {
            self.page = None;
            self.names.clear();
            self.unnamed.clear();
        }
    }
}
