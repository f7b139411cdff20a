//! What an answer holds. These cross the C boundary as they are, so they never grow.

/// Why an actor was or was not sent to a connection. Later versions may add more.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reason(pub u32);

impl Reason {
    /// There is no question, or its connection has not been gathered since.
    pub const UNANSWERED: Reason = Reason(0);
    /// It was sent.
    pub const SENT: Reason = Reason(1);
    /// It was in the list, and the host did not send it.
    pub const DROPPED: Reason = Reason(2);
    /// It was due, and did not fit.
    pub const OVER_BUDGET: Reason = Reason(3);
    /// No viewer is near enough.
    pub const OUT_OF_RANGE: Reason = Reason(4);
    /// The client does not have its level.
    pub const LEVEL_NOT_LOADED: Reason = Reason(5);
    /// Its owner, group or parent rules it out, or the game hid it.
    pub const NOT_RELEVANT: Reason = Reason(6);
    /// It is dormant.
    pub const DORMANT: Reason = Reason(7);
    /// Its rate, or its parent's, does not make it due yet.
    pub const NOT_DUE: Reason = Reason(8);
    /// The client shows it near enough to where it is.
    pub const WITHIN_ERROR: Reason = Reason(9);
    /// It is paused or torn off.
    pub const NOT_REPLICATING: Reason = Reason(10);
    /// It, or the connection, is no longer in the graph.
    pub const REMOVED: Reason = Reason(11);
}

impl Reason {
    /// Its name in lower case, as in `over_budget`.
    pub fn word(self) -> &'static str {
        let words = [
            "unanswered",
            "sent",
            "dropped",
            "over_budget",
            "out_of_range",
            "level_not_loaded",
            "not_relevant",
            "dormant",
            "not_due",
            "within_error",
            "not_replicating",
            "removed",
        ];
        words.get(self.0 as usize).unwrap_or(&"unknown")
    }
}

/// The answer to a question, beside its text.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    /// The reason in short.
    pub reason: Reason,
    /// The length of the text that was written. It has no zero at its end.
    pub text_bytes: u32,
}
