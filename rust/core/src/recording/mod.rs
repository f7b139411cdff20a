//! Records the calls on a graph, so that `zopt` can make them again and get the same sends.
//!
//! The graph only copies each call into a page, and hands the page over when its frame ends. A [`Recording`] turns
//! pages into the text of a trace, on whatever thread the host likes, and never touches the graph.
//!
//! ```
//! use zopt_core::recording::RecordingKind;
//! use zopt_core::{Graph, Registry, Settings};
//!
//! let mut graph = Graph::new(&Registry::new(1), &Settings::default());
//! let mut recording = graph.record(RecordingKind::FROM_NOW)?;
//! graph.begin_frame(1.0 / 30.0)?;
//! graph.stop_recordings();
//!
//! let mut text = [0; 65_536];
//! let read = recording.read(&mut text);
//! assert!(read.is_finished == 1 && text.starts_with(b"frame,id,"));
//! # Ok::<(), zopt_core::Error>(())
//! ```

mod entry;
mod journal;
mod parse;
mod records;
mod ring;
mod row;
mod spell;
mod word;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};

#[doc(hidden)]
pub use entry::{Entry, Gather, StreamWrite};
pub(crate) use journal::Journal;
use journal::Page;
#[doc(hidden)]
pub use parse::Parser;
pub use records::{RecordingKind, RecordingRead, RecordingStatus};
#[doc(hidden)]
pub use row::COLUMNS;

/// Goes up when an older `zopt` would misread a recording.
const FORMAT: u32 = 1;
/// The library that makes or plays a recording.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
const BYTES_PER_MEGABYTE: u64 = 1_000_000;
/// More than the last row takes.
const END_BYTES: u64 = 64;

/// The text of one recording, as far as the graph has got. Dropping it stops the recording.
#[derive(Debug)]
pub struct Recording {
    /// `None` once the last row has been spelt.
    pages: Option<Receiver<Arc<Page>>>,
    /// The frame after the last one that was spelt.
    next_frame: Option<u64>,
    room_bytes: u64,
    text: String,
    taken_bytes: usize,
}

impl Recording {
    fn new(pages: Receiver<Arc<Page>>, max_bytes: u64) -> Self {
        let text = COLUMNS.join(",") + "\n";
        let room_bytes = max_bytes - END_BYTES - text.len() as u64;
        Self { pages: Some(pages), next_frame: None, room_bytes, text, taken_bytes: 0 }
    }

    /// Writes the next bytes of the file. Fewer than fit means that there are no more for now.
    pub fn read(&mut self, bytes: &mut [u8]) -> RecordingRead {
        let mut filled = 0;
        while filled < bytes.len() && (self.taken_bytes < self.text.len() || self.spell_next_page()) {
            let waiting = &self.text.as_bytes()[self.taken_bytes..];
            let count = waiting.len().min(bytes.len() - filled);
            bytes[filled..filled + count].copy_from_slice(&waiting[..count]);
            (filled, self.taken_bytes) = (filled + count, self.taken_bytes + count);
        }
        let is_finished = self.pages.is_none() && self.taken_bytes == self.text.len();
        RecordingRead { bytes: filled as u32, is_finished: is_finished.into() }
    }

    /// Replaces the text, and says whether there is any.
    fn spell_next_page(&mut self) -> bool {
        self.text.clear();
        self.taken_bytes = 0;
        match self.pages.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return false,
            Some(Err(TryRecvError::Disconnected)) => {}
            Some(Ok(page)) => {
                spell::page(&page, self.next_frame.is_none(), &mut self.text);
                if let Some(room_bytes) = self.room_bytes.checked_sub(self.text.len() as u64) {
                    (self.room_bytes, self.next_frame) = (room_bytes, Some(page.frame + 1));
                    return true;
                }
                self.text.clear();
            }
        }
        spell::end(self.next_frame.unwrap_or(0), &mut self.text);
        self.pages = None;
        true
    }
}
