//! The results of a run, under the names that scripts read.

use serde::Serialize;

/// How one contender did. All but `out_of_order`, `hash` and the wait leave out the first second, in which everything enters.
#[derive(Clone, Debug, Serialize)]
pub struct Figures {
    /// The contender.
    pub name: &'static str,
    /// Whether it is there only for comparison.
    pub baseline: bool,
    /// Another contender that sent the very same, and stands for both in the report.
    pub same_as: Option<&'static str>,
    /// Enters count as sends, and leaves do not.
    pub sends_per_second_per_connection: f64,
    /// The most to one connection.
    pub most_sends_in_a_frame: u64,
    /// A connection's busiest frame divided by its mean, for the connection where that is largest.
    pub busiest_frame_to_mean: f64,
    /// The 99th percentile of the error of actors on screen.
    pub error_px_p99: f64,
    /// The 99.9th.
    pub error_px_p999: f64,
    /// The 99th percentile of what a player sees: with the stream, once its corrections are blended in.
    pub shown_error_px_p99: f64,
    /// The 99.9th.
    pub shown_error_px_p999: f64,
    /// The 99th percentile for actors off screen.
    pub offscreen_error_px_p99: f64,
    /// The longest that a client went without an update of an actor that is awake.
    pub longest_gap_s: f64,
    /// Frames, for each connection and actor, in which a client lacked an actor that it should have had.
    pub missing: u64,
    /// The longest that a client went without having all that it should, from its first frame on.
    pub longest_wait_for_horde_s: f64,
    /// When that wait ended, or `None` if the run or the connection ended first.
    pub horde_whole_at_s: Option<f64>,
    /// As `missing`, for an actor that it should not have had.
    pub ghosts: u64,
    /// Enters of an actor that the client had, and sends and leaves of one that it had not.
    pub out_of_order: u64,
    /// The median time to choose a frame's sends. For a baseline it is our model's, and says nothing of the engine.
    pub decide_us_median: f64,
    /// The 99th percentile of that time.
    pub decide_us_p99: f64,
    /// The median of the library's whole time for a frame on the server: any walking, deciding, and any encoding.
    pub frame_us_median: f64,
    /// The 99th percentile of that time.
    pub frame_us_p99: f64,
    /// The sends of a frame, times the cost of one.
    pub modelled_engine_ms_per_frame: f64,
    /// The sends of a second, times the size of one.
    pub modelled_bytes_per_second_per_connection: f64,
    /// All that a player is sent: updates and spawns at their sizes, and the stream.
    pub bytes_per_second_per_connection: f64,
    /// Of the whole send log.
    pub hash: String,
    /// With the stream on, the sends above are of the actors alone, and the errors are of its decoder.
    #[serde(flatten)]
    pub stream: Option<super::StreamFigures>,
    /// With a ground. One walk serves all contenders.
    #[serde(flatten)]
    pub walk: Option<crate::source::WalkFigures>,
    /// If any zombies were records.
    #[serde(flatten)]
    pub records: Option<super::RecordFigures>,
}

/// Has one of each set of contenders that sent the same stand for the others: the `preferred` one, or else the first.
pub(crate) fn mark_twins(policies: &mut [Figures], preferred: usize) {
    let key = |it: &Figures| (it.hash.clone(), it.bytes_per_second_per_connection, it.shown_error_px_p999);
    for index in 0..policies.len() {
        let twin =
            [preferred].into_iter().chain(0..index).find(|&other| key(&policies[other]) == key(&policies[index]));
        policies[index].same_as = twin.filter(|&twin| twin != index).map(|twin| policies[twin].name);
    }
}
