//! Says why an actor was or was not sent to a connection.
//!
//! The question is put before a gather and answered at its end, from that gather's own findings, so the answer cannot
//! differ from the decision.

mod cause;
mod records;
mod wording;

use super::{Delivery, DueActor, Gathered, Graph, Leave, Outcome};
use crate::graph::relevance::World;
use crate::graph::table::state;
use crate::{Error, Handle};
use cause::Evidence;
pub use records::{Answer, Reason};

#[derive(Clone, Debug)]
pub(super) struct Question {
    connection: Handle,
    actor: Handle,
    finding: Option<Finding>,
}

#[derive(Clone, Debug)]
struct Finding {
    reason: Reason,
    cause: String,
    /// Its place in the list of sends, if it was in it.
    place: Option<usize>,
    /// The connection's count of gathers at the time, so that a later report is not taken for this one's.
    gathers: u32,
    outcome: Outcome,
    /// What became of its movement, if that goes by the stream.
    on_stream: Option<Reason>,
}

impl Graph {
    /// Asks why an actor is or is not sent in a connection's next gather. It replaces any earlier question.
    pub fn ask_why(&mut self, connection: Handle, actor: Handle) -> Result<(), Error> {
        self.connection_place(connection)?;
        self.actors.slot_of(actor)?;
        self.question = Some(Question { connection, actor, finding: None });
        Ok(())
    }

    /// Gives the answer, once, in plain words. Call it when that gather has been reported; before the gather there is
    /// none.
    pub fn take_answer(&mut self) -> Option<(Reason, String)> {
        let is_gone = self.connection_place(self.question.as_ref()?.connection).is_err();
        let question = self.question.take_if(|question| is_gone || question.finding.is_some())?;
        let Some(Finding { reason, cause, place, outcome, on_stream, .. }) = question.finding else {
            return Some((Reason::REMOVED, "Not sent: the connection has closed.".to_owned()));
        };
        Some(match (place, outcome.delivery) {
            (None, _) => match on_stream {
                Some(Reason::SENT) => (Reason::SENT, format!("Sent by the stream. Its actor was not, because {cause}")),
                Some(Reason::OVER_BUDGET) => (
                    Reason::OVER_BUDGET,
                    format!("Not sent: it was due on the stream, which ran out of bytes. As for its actor, {cause}"),
                ),
                Some(calm) if reason == Reason::NOT_DUE => (calm, format!("Not sent: {cause}")),
                _ => (reason, format!("Not sent: {cause}")),
            },
            (_, Delivery::DROPPED) => (
                Reason::DROPPED,
                format!("Not sent: the engine dropped it, so it stays due. It was listed because {cause}"),
            ),
            (_, Delivery::UNCHANGED) => (reason, format!("Sent: {cause} The engine found no change to write.")),
            _ => (reason, format!("Sent: {cause} The send took {} bytes.", outcome.bytes)),
        })
    }

    #[inline]
    pub(super) fn answer(&mut self, place: usize, (sends, leaves): (&[DueActor], &[Leave]), gathered: &Gathered) {
        let connection = &self.connections[place];
        let Some(question) = &mut self.question else { return };
        if question.connection != connection.handle || question.finding.is_some() {
            return;
        }
        let evidence = Evidence {
            world: World::new(&self.actors, &self.settings, &self.clock),
            connection,
            workspace: &self.workspace,
            gathered,
            is_array_full: gathered.sends as usize == sends.len(),
            has_left: leaves[..gathered.leaves as usize].iter().any(|leave| leave.actor == question.actor),
        };
        let place = sends[..gathered.sends as usize].iter().position(|send| send.actor == question.actor);
        let (reason, cause) = evidence.cause(question.actor, place);
        question.finding = Some(Finding {
            reason,
            cause,
            place,
            gathers: connection.gathers,
            outcome: Outcome::default(),
            on_stream: None,
        });
    }

    /// Whether the actor in question is waiting for a connection's stream to be written.
    #[inline]
    pub(super) fn is_asked_about_wanted(&self, place: usize) -> bool {
        let connection = &self.connections[place];
        let row = self.question.as_ref().and_then(|question| connection.table.find_held(question.actor));
        row.is_some_and(|row| connection.stream.wanted.iter().any(|wanted| wanted.row as usize == row))
    }

    /// Comes after the stream has been written.
    #[inline]
    pub(super) fn add_stream_to_answer(&mut self, place: usize, was_wanted: bool) {
        let (asked, table) = (&self.connections[place], &self.connections[place].table);
        if let Some(Question { connection, actor, finding: Some(finding) }) = &mut self.question
            && (*connection, finding.gathers) == (asked.handle, asked.gathers)
            && let Some(row) = table.find_held(*actor).filter(|&row| table.has(row, state::STREAMED))
        {
            let is_written =
                table.has(row, state::PREDICTED) && table.predictions.made_at_ticks[row] == self.clock.ticks();
            finding.on_stream = Some(match () {
                () if is_written => Reason::SENT,
                () if was_wanted => Reason::OVER_BUDGET,
                () => Reason::WITHIN_ERROR,
            });
        }
    }

    #[inline]
    pub(super) fn complete_answer(&mut self, place: usize, outcomes: &[Outcome]) {
        if let Some(Question { connection, finding: Some(finding), .. }) = &mut self.question
            && (*connection, finding.gathers) == (self.connections[place].handle, self.connections[place].gathers)
            && let Some(outcome) = finding.place.and_then(|place| outcomes.get(place))
        {
            finding.outcome = *outcome;
        }
    }
}
