//! How long clients wait until they have all that they should.

use rustc_hash::FxHashMap;
use zopt_core::Handle;

#[derive(Clone, Copy)]
pub(super) struct Wait {
    pub(super) length_s: f64,
    /// `None` while it lasts.
    pub(super) ended_at_s: Option<f64>,
}

pub(super) struct Waits {
    /// For each client that lacks something, since when.
    since_s: FxHashMap<Handle, f64>,
    pub(super) longest: Wait,
}

impl Waits {
    pub(super) fn new() -> Self {
        Self { since_s: FxHashMap::default(), longest: Wait { length_s: 0.0, ended_at_s: Some(0.0) } }
    }

    pub(super) fn note(&mut self, connection: Handle, time_s: f64, is_whole: bool) {
        let since_s = match is_whole {
            true => self.since_s.remove(&connection),
            false => Some(*self.since_s.entry(connection).or_insert(time_s)),
        };
        if let Some(length_s) = since_s.map(|since_s| time_s - since_s).filter(|&it| it >= self.longest.length_s) {
            self.longest = Wait { length_s, ended_at_s: is_whole.then_some(time_s) };
        }
    }

    pub(super) fn forget(&mut self, connection: Handle) {
        self.since_s.remove(&connection);
    }
}
