//! Chooses the records that enter by the stream in this frame: the near ones, and then those that matter most on screen.

use super::row_writer::RowWriter;
use crate::replication::connection::prediction::view_cone::{ErrorScale, ViewCone};
use crate::replication::connection::schedule::urgent::UrgentRule;
use crate::replication::connection::stream_feed::EnterRoom;
use crate::replication::connection::table::row_state::flag::{HELD, RECORD};

const FAR_CLAIM: u64 = 1 << 63;
const ROW_BITS: u32 = 32;

pub(crate) struct Admission<'a> {
    pub(crate) rows: RowWriter<'a>,
    pub(crate) cones: &'a [ViewCone],
    pub(crate) urgent: &'a UrgentRule<'a>,
    /// By row, to the nearest viewer.
    pub(crate) steps_squared: &'a [f32],
}

impl Admission<'_> {
    /// Makes as many of the records among `boundary_rows` held as there is room for. Gives how many are left waiting.
    ///
    /// `claims` is working space. A lower claim is stronger.
    pub(crate) fn admit(self, boundary_rows: &[u32], room: EnterRoom, claims: &mut Vec<u64>) -> usize {
        let Self { rows, cones, urgent, steps_squared } = self;
        let (bodies, settings) = (rows.frame.actors.motion().bodies(), &rows.frame.settings.adaptive);
        let (mut weakest, mut waiting) = (u64::MAX, 0);
        claims.clear();
        claims.reserve(2 * EnterRoom::MOST + 1);
        for row in boundary_rows.iter().map(|&row| row as usize) {
            if !rows.table.state(row).matches(RECORD, HELD) {
                continue;
            }
            // The bits of floats that are not negative sort as the floats do.
            let claim = match urgent.is_near(row) {
                true => u64::from(steps_squared[row].to_bits()) << ROW_BITS,
                false => {
                    let gain_squared = ErrorScale::at(&bodies[rows.table.slot(row)], cones, settings).gain_squared;
                    FAR_CLAIM | u64::from(!gain_squared.to_bits()) << ROW_BITS
                }
            } | row as u64;
            // Thousands may wait, so the exact test is spent only on those that could be next.
            if claim > weakest {
                waiting += 1;
            } else if rows.is_within(row, 1.0) {
                waiting += 1;
                claims.push(claim);
                if claims.len() > 2 * room.near {
                    weakest = *claims.select_nth_unstable(room.near).1;
                    claims.truncate(room.near);
                }
            }
        }
        claims.sort_unstable();
        let near = claims.partition_point(|claim| claim & FAR_CLAIM == 0);
        claims.truncate(near.min(room.near).max(room.far));
        rows.stream.admit(rows.table, claims.iter().map(|&claim| claim as u32 as usize), rows.frame.clock.ticks());
        waiting - claims.len()
    }
}
