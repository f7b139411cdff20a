//! Says why an actor was or was not sent to a connection.
//!
//! The question is put before a gather and answered at its end, from that gather's own findings, so the answer cannot
//! differ from the decision.

mod cause;
pub(crate) mod records;
mod wording;

use cause::Evidence;
use records::Reason;

use super::connection::Connection;
use super::connection::table::row_state::flag::{PREDICTED, STREAMED};
use super::records::{Delivery, DueActor, Gathered, Leave, Outcome};
use super::scheduler::{ConnectionIndex, Scheduler};
use crate::Handle;
use crate::clock::Clock;

/// A question, which is told of each step of every connection's frame and takes notes on those that answer it.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    connection: Handle,
    actor: Handle,
    finding: Option<Finding>,
}

#[derive(Clone, Debug)]
struct Finding {
    reason: Reason,
    cause: String,
    /// Where it was in the list of sends, if it was in it.
    send_index: Option<usize>,
    /// The number of the connection's gather, so that a later report is not taken for this one's.
    gather: u32,
    outcome: Outcome,
    /// What became of its movement, if that goes by the stream.
    on_stream: Option<Reason>,
}

impl Question {
    pub(crate) fn new(connection: Handle, actor: Handle) -> Self {
        Self { connection, actor, finding: None }
    }

    /// Whether its gather has happened, or never will.
    pub(crate) fn is_answered(&self, scheduler: &Scheduler) -> bool {
        self.finding.is_some() || scheduler.index_of(self.connection).is_err()
    }

    pub(crate) fn into_answer(self) -> (Reason, String) {
        let Some(Finding { reason, cause, send_index, outcome, on_stream, .. }) = self.finding else {
            return (Reason::REMOVED, "Not sent: the connection has closed.".to_owned());
        };
        match (send_index, outcome.delivery) {
            (None, _) => match on_stream {
                Some(Reason::SENT) => (Reason::SENT, format!("Sent by the stream. Its actor was not, because {cause}")),
                Some(Reason::OVER_BUDGET) => (
                    Reason::OVER_BUDGET,
                    format!("Not sent: it was due on the stream, which ran out of bytes. As for its actor, {cause}"),
                ),
                Some(stream_reason) if reason == Reason::NOT_DUE => (stream_reason, format!("Not sent: {cause}")),
                _ => (reason, format!("Not sent: {cause}")),
            },
            (_, Delivery::DROPPED) => (
                Reason::DROPPED,
                format!("Not sent: the engine dropped it, so it stays due. It was listed because {cause}"),
            ),
            (_, Delivery::UNCHANGED) => (reason, format!("Sent: {cause} The engine found no change to write.")),
            _ => (reason, format!("Sent: {cause} The send took {} bytes.", outcome.bytes)),
        }
    }

    /// `sends` and `leaves` are the host's whole arrays.
    pub(crate) fn note_gather(
        &mut self,
        scheduler: &Scheduler,
        index: ConnectionIndex,
        (sends, leaves): (&[DueActor], &[Leave]),
        gathered: &Gathered,
    ) {
        let connection = scheduler.connection_at(index);
        if self.connection != connection.handle() || self.finding.is_some() {
            return;
        }
        let evidence = Evidence {
            frame: scheduler.frame(),
            connection,
            scratch: scheduler.scratch(),
            gathered,
            is_array_full: gathered.sends as usize == sends.len(),
            has_left: leaves[..gathered.leaves as usize].iter().any(|leave| leave.actor == self.actor),
        };
        let send_index = sends[..gathered.sends as usize].iter().position(|send| send.actor == self.actor);
        let (reason, cause) = evidence.cause(self.actor, send_index);
        let gather = connection.schedule().gathers();
        self.finding =
            Some(Finding { reason, cause, send_index, gather, outcome: Outcome::default(), on_stream: None });
    }

    pub(crate) fn note_report(&mut self, connection: &Connection, outcomes: &[Outcome]) {
        if let Some(finding) = self.finding_of(connection)
            && let Some(outcome) = finding.send_index.and_then(|index| outcomes.get(index))
        {
            finding.outcome = *outcome;
        }
    }

    /// Whether the actor is waiting for the connection's stream to be written.
    pub(crate) fn is_stream_candidate(&self, connection: &Connection) -> bool {
        connection.table().find_held(self.actor).is_some_and(|row| connection.stream().is_candidate(row))
    }

    /// Call it after the stream has been written, with what `is_stream_candidate` gave before the write.
    pub(crate) fn note_stream(&mut self, connection: &Connection, clock: &Clock, was_candidate: bool) {
        let table = connection.table();
        if let Some(row) = table.find_held(self.actor).filter(|&row| table.has(row, STREAMED))
            && let Some(finding) = self.finding_of(connection)
        {
            let is_written =
                table.has(row, PREDICTED) && connection.prediction().last_sent(row).at_ticks == clock.ticks();
            finding.on_stream = Some(match () {
                () if is_written => Reason::SENT,
                () if was_candidate => Reason::OVER_BUDGET,
                () => Reason::WITHIN_ERROR,
            });
        }
    }

    /// The finding, if it is of this connection's last gather.
    fn finding_of(&mut self, connection: &Connection) -> Option<&mut Finding> {
        let last = (connection.handle(), connection.schedule().gathers());
        self.finding.as_mut().filter(|finding| (self.connection, finding.gather) == last)
    }
}
