//! The recent past, and when it is worth writing.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::journal::Page;
use super::{BYTES_PER_MEGABYTE, RecordingStatus};
use crate::Handle;
use crate::settings::RecordingSettings;

/// More would copy the graph more often, and fewer would keep more pages that no recording can use.
const OPENINGS_PER_RING: u32 = 6;
/// How much a frame without saturation takes back, so that one good frame does not end a bad spell.
const RELIEF: f64 = 2.0;
/// A hitch, or a stop in a debugger, is not sustained saturation.
const LONGEST_STRAIN_S: f64 = 0.25;

#[derive(Clone, Copy, Debug, Default)]
struct Span {
    seconds: f64,
    bytes: u64,
}

impl Span {
    fn add(&mut self, page: &Page) {
        *self = Self { seconds: self.seconds + page.elapsed_s, bytes: self.bytes + page.bytes };
    }
}

#[derive(Debug, Default)]
struct Strain {
    seconds: f64,
    is_saturated_now: bool,
}

#[derive(Debug, Default)]
pub(super) struct Ring {
    settings: RecordingSettings,
    pages: VecDeque<Arc<Page>>,
    kept: Span,
    /// `None` until the first page with an opening.
    since_opening: Option<Span>,
    strains: BTreeMap<Handle, Strain>,
    is_due: bool,
    /// After it fell due, how long until it may again. One bad night must not fill the disk.
    resting_s: Option<f64>,
}

impl Ring {
    pub(super) fn with_settings(self, settings: &RecordingSettings) -> Self {
        Self { settings: *settings, ..self }
    }

    fn limit(&self) -> Span {
        Span {
            seconds: self.settings.ring_s.into(),
            bytes: u64::from(self.settings.ring_megabytes) * BYTES_PER_MEGABYTE,
        }
    }

    fn stride(&self) -> Span {
        let Span { seconds, bytes } = self.limit();
        Span { seconds: seconds / f64::from(OPENINGS_PER_RING), bytes: bytes / u64::from(OPENINGS_PER_RING) }
    }

    pub(super) fn needs_opening(&self) -> bool {
        let stride = self.stride();
        self.since_opening.is_none_or(|since| since.seconds >= stride.seconds || since.bytes >= stride.bytes)
    }

    pub(super) fn take(&mut self, page: &Arc<Page>) {
        if page.opening.is_some() {
            self.since_opening = Some(Span { seconds: page.elapsed_s, bytes: 0 });
        } else if let Some(since) = &mut self.since_opening {
            since.add(page);
        }
        self.kept.add(page);
        self.pages.push_back(Arc::clone(page));

        // Pages go one at a time, useless ones included, so that no frame has to free many.
        let (most_s, most_bytes) = (self.limit().seconds + self.stride().seconds, self.limit().bytes);
        while let Some(oldest) = self.pages.pop_front_if(|oldest| {
            self.kept.seconds - oldest.elapsed_s > most_s + page.elapsed_s || self.kept.bytes > most_bytes
        }) {
            self.kept = Span { seconds: self.kept.seconds - oldest.elapsed_s, bytes: self.kept.bytes - oldest.bytes };
        }
        self.weigh_strain(page.elapsed_s.min(LONGEST_STRAIN_S));
    }

    /// Starts again, from the next page and its opening.
    pub(super) fn forget_pages(&mut self) {
        self.pages.clear();
        (self.kept, self.since_opening) = (Span::default(), None);
    }

    pub(super) fn note_saturation(&mut self, connection: Handle) {
        self.strains.entry(connection).or_default().is_saturated_now = true;
    }

    fn weigh_strain(&mut self, elapsed_s: f64) {
        let most_s = f64::from(self.settings.saturation_s);
        self.strains.retain(|_, strain| {
            let gain = if std::mem::take(&mut strain.is_saturated_now) { 1.0 } else { -RELIEF };
            strain.seconds = (strain.seconds + gain * elapsed_s).min(most_s);
            strain.seconds > 0.0
        });
        let is_sustained = self.strains.values().any(|strain| strain.seconds >= most_s);
        self.resting_s = match self.resting_s {
            _ if is_sustained => {
                self.is_due |= self.resting_s.is_none();
                Some(self.limit().seconds)
            }
            resting_s => resting_s.map(|seconds| seconds - elapsed_s).filter(|&seconds| seconds > 0.0),
        };
    }

    /// Gives every page, and keeps them too.
    pub(super) fn take_past(&mut self) -> impl Iterator<Item = Arc<Page>> {
        self.is_due = false;
        self.pages.iter().cloned()
    }

    pub(super) fn status(&self) -> RecordingStatus {
        let useless_s: f64 =
            self.pages.iter().take_while(|page| page.opening.is_none()).map(|page| page.elapsed_s).sum();
        RecordingStatus {
            ring_bytes: self.kept.bytes,
            ring_s: (self.kept.seconds - useless_s).max(0.0) as f32,
            is_ring_due: self.is_due.into(),
            ..RecordingStatus::default()
        }
    }
}
