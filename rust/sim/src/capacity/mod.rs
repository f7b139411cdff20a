//! Finds the largest horde that a server and its links can show within an error.
//!
//! [`Plan::ceiling`] bounds the horde whatever happens in a run. Below that, each size is judged by a trial.

mod ini;
mod trial;

use anyhow::Result;
use serde::Serialize;
use zopt_core::crowd::Crowd;
use zopt_core::transport::StreamRoom;

use crate::histogram::rounded;
use crate::setting_values::{UPLINK_KEY, is_on, number};
use crate::{Run, STREAM_KEY};
pub use trial::Trial;

/// The search starts here, and moves by this factor until it has a horde that fits and one that does not.
const FIRST_ZOMBIES: usize = 2_000;
const STRIDE: usize = 3;
/// Sizes are multiples of this.
const STEP_ZOMBIES: usize = 25;
const MOST_ZOMBIES: usize = 20_000;
/// It ends when those two are within this share of each other,
const PRECISION: f64 = 0.06;
/// or its trials have taken this many zombies times frames. That bounds its time, and gives every machine one answer.
const MOST_WORK: f64 = 16e6;
/// A link or an uplink is to blame for an error only if traffic has come to this share of what it allows.
const FULL_SHARE: f64 = 0.7 * trial::USABLE_SHARE;
/// A record's first update takes this much or more.
const LEAST_RECORD_BYTES: f64 = 10.0;

/// What to plan for.
pub struct Plan {
    /// The server and its network, with one policy and a link.
    pub run: Run,
    /// Each on a connection of their own.
    pub players: usize,
    /// The most that the shown error may be, at the 99th percentile.
    pub max_error_px: f64,
    /// The most that the engine's modelled sends may take of a frame.
    pub max_engine_ms: f64,
    /// Whether Iris carries the stream, which gives it a ceiling.
    pub is_iris: bool,
    /// Of the siege.
    pub seed: u64,
}

/// What keeps a horde from being larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    /// The zombies' share of each connection's speed.
    Link,
    /// The budget of all connections together.
    Uplink,
    /// A connection's own budget of bytes or sends.
    Budget,
    /// What Iris carries of the stream in a frame.
    Iris,
    /// The error is too large though there are bytes to spare.
    Accuracy,
    /// The engine's modelled time for its sends.
    EngineTime,
    /// The actors that one connection can hold.
    Channels,
    /// The records that one world can hold.
    Records,
    /// No larger horde is tried.
    Search,
}

/// The answer.
#[derive(Serialize)]
pub struct Capacity {
    /// The largest horde that was found to fit.
    pub zombies: usize,
    /// Why no more do.
    pub limit: Limit,
    /// The least time in which a player who joins can be sent that horde.
    pub least_wait_for_horde_s: f64,
    /// The limit on each connection.
    pub link_bytes_per_second: u32,
    /// In order of size.
    pub trials: Vec<Trial>,
    /// Lines for `DefaultGame.ini`.
    pub game_ini: String,
    /// Lines for `DefaultEngine.ini`.
    pub engine_ini: String,
}

impl Plan {
    /// The next 10 KB/s above the link on which zombies can use a player's part of the uplink, if there is one.
    pub fn link_for_uplink(&self) -> Option<u32> {
        let speed = self.uplink_part()? / number(&self.run.settings, "graph.zombie_link_share");
        Some(((speed / 1e4).floor() * 1e4 + 1e4).min(i32::MAX.into()) as u32)
    }

    /// A warning for each changed setting that cannot affect the answer.
    pub fn inert_settings(&self) -> Vec<String> {
        self.run.inert_among(None, false, false)
    }

    /// Searches, and tells `progress` of each horde before it is tried and of each trial after.
    pub fn search(&self, progress: &mut dyn FnMut(Progress<'_>)) -> Result<Capacity> {
        let (most, ceiling) = self.ceiling();
        let (mut fitting, mut failing) = (0, None::<(usize, Limit)>);
        let (mut trials, mut work) = (Vec::new(), 0.0);
        while let Some(zombies) = next_size(fitting, failing.map(|(zombies, _)| zombies), most) {
            work += zombies as f64 * f64::from(trial::frames(&self.run));
            if work > MOST_WORK && fitting > 0 && failing.is_some() {
                break;
            }
            progress(Progress::Trying(zombies));
            let mut trial = Trial::run(self, zombies)?;
            trial.limit = self.judge(&trial);
            match trial.limit {
                Some(limit) => failing = Some((zombies, limit)),
                None => fitting = zombies,
            }
            progress(Progress::Tried(&trial));
            trials.push(trial);
        }
        trials.sort_by_key(|trial| trial.zombies);
        Ok(Capacity {
            zombies: fitting,
            limit: failing.map_or(ceiling, |(_, limit)| limit),
            least_wait_for_horde_s: rounded(fitting as f64 / self.most_enters_per_second(), 1),
            link_bytes_per_second: self.link(),
            trials,
            game_ini: crate::settings_text::ini(&self.run.settings),
            engine_ini: ini::engine_lines(self.link(), self.run.tick_rate_hz)
                + if self.is_iris { ini::IRIS_LINES } else { "" },
        })
    }

    fn ceiling(&self) -> (usize, Limit) {
        let channels = number(&self.run.settings, "graph.max_channels") as usize;
        match self.run.is_crowd {
            true => (Crowd::MAX_RECORDS, Limit::Records),
            false if channels <= MOST_ZOMBIES => (channels, Limit::Channels),
            false => (MOST_ZOMBIES, Limit::Search),
        }
    }

    /// Whether the zombies' movement goes by the stream.
    pub fn has_stream(&self) -> bool {
        self.run.is_crowd || is_on(&self.run.settings, STREAM_KEY)
    }

    fn link(&self) -> u32 {
        self.run.network.link_bytes_per_second.unwrap_or_default()
    }

    fn uplink_part(&self) -> Option<f64> {
        Some(number(&self.run.settings, UPLINK_KEY) / self.players as f64).filter(|&rate| rate > 0.0)
    }

    fn most_enters_per_second(&self) -> f64 {
        let setting = |key| number(&self.run.settings, key);
        let byte_rates = [self.zombie_link(), setting(UPLINK_KEY), setting("graph.max_bytes_per_second")];
        if self.run.is_crowd {
            let rates = byte_rates.into_iter().chain([self.iris_ceiling()]).filter(|&rate| rate > 0.0);
            return rates.fold(f64::INFINITY, f64::min) / LEAST_RECORD_BYTES;
        }
        let counts = ["graph.zombie_enters_per_frame", "graph.max_enters_per_frame", "graph.max_sends_per_frame"];
        let by_bytes = byte_rates.map(|rate| rate / f64::from(self.run.engine_cost.bytes_per_spawn));
        let by_count = counts.map(|key| setting(key) * self.run.tick_rate_hz);
        by_bytes.into_iter().chain(by_count).filter(|&rate| rate > 0.0).fold(f64::INFINITY, f64::min)
    }

    /// In bytes a second, or 0 without Iris.
    fn iris_ceiling(&self) -> f64 {
        if self.is_iris { f64::from(StreamRoom::QUEUED_BYTES) * self.run.tick_rate_hz } else { 0.0 }
    }

    fn zombie_link(&self) -> f64 {
        f64::from(self.link()) * number(&self.run.settings, "graph.zombie_link_share")
    }

    /// What a trial ran into, if anything.
    fn judge(&self, trial: &Trial) -> Option<Limit> {
        if trial.shown_error_px_p99 <= self.max_error_px && trial.has_whole_horde {
            return (trial.modelled_engine_ms_per_frame > self.max_engine_ms).then_some(Limit::EngineTime);
        }
        let (setting, bytes) = (|key| number(&self.run.settings, key), trial.bytes_per_second_per_connection);
        let sends_per_frame = trial.sends_per_second_per_connection / self.run.tick_rate_hz;
        // On a thin link, the engine's headers around a message in each frame fill it before the zombies' share is used.
        let messages_per_second = if self.has_stream() { self.run.tick_rate_hz } else { 0.0 };
        let loads = [
            (trial.stream_bytes_per_second_per_connection, self.iris_ceiling(), Limit::Iris),
            (bytes + messages_per_second * f64::from(StreamRoom::HEADER_BYTES), self.link().into(), Limit::Link),
            (bytes, self.zombie_link(), Limit::Link),
            (bytes, self.uplink_part().unwrap_or_default(), Limit::Uplink),
            (bytes, setting("graph.max_bytes_per_second"), Limit::Budget),
            (sends_per_frame, setting("graph.max_sends_per_frame"), Limit::Budget),
        ];
        let shares =
            loads.into_iter().filter(|(_, most, _)| *most > 0.0).map(|(used, most, limit)| (used / most, limit));
        let fullest = shares.filter(|(share, _)| *share >= FULL_SHARE).max_by(|a, b| a.0.total_cmp(&b.0));
        Some(fullest.map_or(Limit::Accuracy, |(_, limit)| limit))
    }
}

/// Where a search is.
pub enum Progress<'a> {
    /// A horde of this size is next.
    Trying(usize),
    /// It has been judged.
    Tried(&'a Trial),
}

/// The size to try next, given the largest that fits, or 0, and the smallest that does not.
fn next_size(fitting: usize, failing: Option<usize>, most: usize) -> Option<usize> {
    let size = match failing {
        None => return Some(FIRST_ZOMBIES.max(fitting * STRIDE).min(most)).filter(|&size| size > fitting),
        Some(failing) if failing as f64 <= fitting as f64 * (1.0 + PRECISION) => return None,
        Some(failing) if fitting == 0 => failing / STRIDE,
        Some(failing) => (fitting * failing).isqrt(),
    };
    let size = ((size + STEP_ZOMBIES / 2) / STEP_ZOMBIES).max(1) * STEP_ZOMBIES;
    (size > fitting && Some(size) < failing).then_some(size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_ends_just_under_any_limit_in_a_few_trials() {
        for limit in (0..=MOST_ZOMBIES).step_by(37) {
            let (mut fitting, mut failing, mut count) = (0, None, 0);
            while let Some(size) = next_size(fitting, failing, MOST_ZOMBIES) {
                if size <= limit {
                    fitting = size
                } else {
                    failing = Some(size)
                }
                count += 1;
            }
            let slack = (limit as f64 * PRECISION) as usize + STEP_ZOMBIES;
            assert!(fitting <= limit && fitting + slack >= limit && count <= 9, "{limit}: {fitting} after {count}");
        }
    }
}
