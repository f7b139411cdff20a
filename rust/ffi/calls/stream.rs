//! The stream decoder's calls.

use zopt_core::stream::{self, Notice, StreamTime};
use zopt_core::{ActorState, Error, Handle, Settings};

/// Turns one server connection's stream into smooth movement, on a client. Make a new one for each connection and
/// world, and after a replay jumps.
pub struct StreamDecoder {
    core: stream::StreamDecoder,
}

impl StreamDecoder {
    /// Makes a decoder that has heard nothing. `settings` is TOML, and what it leaves out has its default.
    pub(crate) fn new(settings: &str) -> Result<Self, Error> {
        Ok(Self { core: stream::StreamDecoder::new(&Settings::from_toml(settings)?) })
    }

    /// Replaces all settings, whole or not at all.
    pub(crate) fn apply_settings(&mut self, settings: &str) -> Result<(), Error> {
        Settings::from_toml(settings).map(|settings| self.core.apply_settings(&settings))
    }

    /// Starts showing an actor that has spawned, under the server's handle for it. `entered_at` is the graph's stream
    /// time when the spawn was sent; older news is never shown. A handle that this client has never had can go without.
    pub(crate) fn watch(&mut self, actor: Handle, entered_at: StreamTime) -> Result<(), Error> {
        self.core.watch(actor, entered_at)
    }

    /// Stops showing an actor that has left. Its record, if it has one, is still shown.
    pub(crate) fn forget(&mut self, actor: Handle) {
        self.core.forget(actor);
    }

    /// Takes one message, whole or not at all, at `now_s` on the client's own clock. Any bytes are safe.
    pub(crate) fn receive(&mut self, message: &[u8], now_s: f64) -> Result<(), Error> {
        self.core.receive(message, now_s)
    }

    /// Writes the records that have entered or left since the last call, oldest first, and gives how many. Those that do
    /// not fit stay pending.
    pub(crate) fn take_notices(&mut self, notices: &mut [Notice]) -> usize {
        self.core.take_notices(notices)
    }

    /// Gives a length of array that is enough for `show`, until the next message or watch.
    pub(crate) fn most_shown(&self) -> usize {
        self.core.most_shown()
    }

    /// Writes what to send back, unreliably, and gives its length, which is 0 if there is no news. Call it once a frame,
    /// with room for the longest acknowledgement.
    pub(crate) fn acknowledge(&mut self, bytes: &mut [u8]) -> Result<usize, Error> {
        self.core.acknowledge(bytes)
    }

    /// Gives the moment to show at `now_s` on the client's clock.
    pub(crate) fn render_time_s(&mut self, now_s: f64) -> Result<f64, Error> {
        self.core.render_time_s(now_s)
    }

    /// Writes where to show each record, and each watched zombie that there is news of, and gives how many. `TELEPORTED`
    /// marks a zombie's first state, and its first after a teleport. The array must have room for them all.
    pub(crate) fn show(&mut self, render_time_s: f64, states: &mut [ActorState]) -> Result<usize, Error> {
        self.core.show(render_time_s, states)
    }

    /// As `show`, but with no corrections blended in, and changing nothing.
    pub(crate) fn extrapolate(&self, render_time_s: f64, states: &mut [ActorState]) -> Result<usize, Error> {
        self.core.extrapolate(render_time_s, states)
    }
}
