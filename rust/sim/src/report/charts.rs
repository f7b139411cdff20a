//! One contender's sends, bytes and error, over time and by distance.

use serde::Serialize;

use super::Scene;
use crate::histogram::{Histogram, rounded};
use crate::relevance::Relevance;

/// The most points over time. A longer run has more frames in each.
const MOST_POINTS: u64 = 240;
/// Bands up to the cull distance. One more takes everything beyond it.
const BANDS: usize = 15;
const ERROR_PERCENTILE: f64 = 99.0;

/// What happened in a stretch of time, or a band of distance.
struct Tally {
    /// Summed over connections, or over the copies in a band.
    seconds: f64,
    sends: f64,
    bytes: f64,
    /// Summed over the actors that a client lacked.
    missing_s: f64,
    on_screen_px: Histogram,
}

impl Tally {
    fn new() -> Self {
        Self { seconds: 0.0, sends: 0.0, bytes: 0.0, missing_s: 0.0, on_screen_px: Histogram::coarse() }
    }

    fn point(&self, at: f64, byte_seconds: f64) -> Option<Point> {
        (self.seconds > 0.0).then(|| Point {
            at: rounded(at, 3),
            sends_per_second: rounded(self.sends / self.seconds, 2),
            bytes_per_second: rounded(self.bytes / byte_seconds, 0),
            error_px: (!self.on_screen_px.is_empty()).then(|| self.on_screen_px.percentile(ERROR_PERCENTILE)),
            missing: rounded(self.missing_s / self.seconds, 2),
        })
    }
}

#[derive(Serialize)]
struct Point {
    /// In seconds, or in metres.
    at: f64,
    sends_per_second: f64,
    bytes_per_second: f64,
    error_px: Option<f64>,
    missing: f64,
}

#[derive(Default, Serialize)]
pub(super) struct Curves {
    /// For one connection.
    over_time: Vec<Point>,
    /// Sends and the stream's updates for one copy, and bytes for one connection.
    by_distance: Vec<Point>,
}

pub(super) struct Charts {
    frames_per_point: u64,
    frames: u64,
    present: Tally,
    band_cm: f64,
    bands: Vec<Tally>,
    connection_s: f64,
    curves: Curves,
}

impl Charts {
    pub(super) fn new(frames: u64, reach_cm: f64) -> Self {
        Self {
            frames_per_point: frames.div_ceil(MOST_POINTS),
            frames: 0,
            present: Tally::new(),
            band_cm: reach_cm / BANDS as f64,
            bands: (0..=BANDS).map(|_| Tally::new()).collect(),
            connection_s: 0.0,
            curves: Curves::default(),
        }
    }

    pub(super) fn observe(&mut self, Scene { connection, server, client, expected }: Scene<'_>, elapsed_s: f64) {
        let band_of = |distance_cm: f64| ((distance_cm / self.band_cm) as usize).min(BANDS);
        self.connection_s += elapsed_s;
        self.present.seconds += elapsed_s;
        let mut count_in_band = |actor, bytes: f64| {
            if let Some(band) = expected.find(actor).map(|wanted| &mut self.bands[band_of(wanted.distance_cm)]) {
                (band.sends, band.bytes) = (band.sends + 1.0, band.bytes + bytes);
            }
        };
        for send in server.lists().iter().filter(|list| list.connection == connection).flat_map(|list| list.sends) {
            count_in_band(send.actor, server.bytes_of(send).into());
            self.present.sends += 1.0;
            self.present.bytes += f64::from(server.bytes_of(send));
        }
        if let Some(frame) = server.stream_frame() {
            for written in frame.written.iter().filter(|written| written.connection == connection) {
                // The encoder does not tell what each update took, so those of a frame share its bytes evenly.
                let (zombies, bytes) = (frame.zombies_of(written), f64::from(written.streamed.bytes));
                zombies.iter().for_each(|&zombie| count_in_band(zombie, bytes / zombies.len() as f64));
                self.present.bytes += bytes;
            }
        }
        let mut missing = expected.required;
        for shown in client.shown(expected.time_s) {
            let Some(wanted) = expected.find(shown.actor) else { continue };
            let band = &mut self.bands[band_of(wanted.distance_cm)];
            missing -= u64::from(wanted.relevance == Relevance::Required);
            band.seconds += elapsed_s;
            if let Some(error_px) = wanted.shown_error_px(&shown).filter(|_| wanted.is_on_screen) {
                band.on_screen_px.add(error_px);
                self.present.on_screen_px.add(error_px);
            }
        }
        self.present.missing_s += missing as f64 * elapsed_s;
    }

    pub(super) fn end_frame(&mut self, time_s: f64) {
        self.frames += 1;
        if self.frames.is_multiple_of(self.frames_per_point) {
            self.end_point(time_s);
        }
    }

    fn end_point(&mut self, time_s: f64) {
        let tally = std::mem::replace(&mut self.present, Tally::new());
        self.curves.over_time.extend(tally.point(time_s, tally.seconds));
    }

    pub(super) fn finish(mut self, time_s: f64) -> Curves {
        self.end_point(time_s);
        let middle_m = |band: usize| (band as f64 + 0.5) * self.band_cm / 100.0;
        let points =
            self.bands.iter().enumerate().filter_map(|(band, tally)| tally.point(middle_m(band), self.connection_s));
        Curves { by_distance: points.collect(), ..self.curves }
    }
}
