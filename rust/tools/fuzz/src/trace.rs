//! Any file, as `zopt replay` and `zopt explain` take it. The first byte chooses the options.

use std::io::Write;
use std::sync::LazyLock;

use tempfile::NamedTempFile;
use zopt_core::Settings;
use zopt_sim::{Contender, EngineCost, Network, Outcome, Outputs, Question, Run, STREAM_KEY, Source, open_trace};

use crate::game;

/// A few bytes can ask for days of frames. That is no fault, and would leave no time for other inputs.
const MOST_FRAMES: u64 = 128;
/// The same goes for a handle whose index has this many digits. One with more is refused.
const SLOW_INDEX_DIGITS: usize = 5;

static CONTENDERS: LazyLock<Vec<Contender>> = LazyLock::new(Contender::all);

/// The bits of the first byte. The lowest two choose the contender.
pub(crate) mod option {
    pub(crate) const RECORDED: u8 = 4;
    pub(crate) const STREAM: u8 = 8;
    pub(crate) const BAD_LINK: u8 = 16;
    pub(crate) const EXPLAIN: u8 = 32;
    /// Both bits together, since writing files is slow.
    pub(crate) const OUTPUTS: u8 = 192;
    /// One of those two alone.
    pub(crate) const CROWD: u8 = 128;
}

pub(crate) fn run(input: &[u8]) -> bool {
    let Some((&options, text)) = input.split_first() else { return false };
    let is_large_handle = |word: &[u8]| word.last() == Some(&b'v') && word.len() == SLOW_INDEX_DIGITS + 1;
    !text.split_inclusive(|byte| !byte.is_ascii_digit()).any(is_large_handle) && replay(text, options).is_some()
}

pub(crate) fn file_of(bytes: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().expect("a temporary file can be made");
    file.write_all(bytes).expect("a temporary file can be written");
    file
}

pub(crate) fn replay(text: &[u8], options: u8) -> Option<Outcome> {
    let file = file_of(text);
    let mut source = open_trace(file.path()).ok()?;
    let frames = source.frames();
    if frames.end.abs_diff(frames.start) > MOST_FRAMES {
        return None;
    }
    let settings = source.provenance().map(|recording| recording.settings.clone()).unwrap_or_default();
    if options & option::EXPLAIN != 0 {
        let (actor, connection) = if source.provenance().is_some() { ("3v1", "1v1") } else { ("walker", "ann") };
        let question = Question { actor, connection: Some(connection), frame: frames.start.midpoint(frames.end) };
        _ = run_of(&*source, settings.clone(), options).explain(&mut *source, &question, &mut || ());
        source = open_trace(file.path()).expect("it opened before");
    }
    play(&mut *source, settings, options)
}

pub(crate) fn play(source: &mut dyn Source, settings: Settings, options: u8) -> Option<Outcome> {
    let folder = (options & option::OUTPUTS == option::OUTPUTS).then(|| tempfile::tempdir().expect("a folder"));
    let path = |name| folder.as_ref().map(|folder| folder.path().join(name));
    let outputs =
        Outputs { send_log: path("sends"), zombie_log: path("zombies"), report: path("page"), ..Outputs::default() };
    run_of(source, settings, options).play(source, &outputs, &mut || ()).ok()
}

fn run_of(source: &dyn Source, mut settings: Settings, options: u8) -> Run {
    let is_set = |bit: u8| options & bit != 0;
    let recording = source.provenance();
    let contender = recording.filter(|_| is_set(option::RECORDED)).map(|_| Contender::Recorded);
    if is_set(option::STREAM) {
        settings.merge_pairs([(STREAM_KEY, "true")]).expect("it is a switch");
    }
    let bad_link =
        Network { loss_percent: 20.0, latency_ms: 200.0, jitter_ms: 200.0, link_bytes_per_second: Some(2_000) };
    Run {
        contenders: vec![contender.unwrap_or(CONTENDERS[usize::from(options % 4) % CONTENDERS.len()])],
        settings,
        // Slow, so that a few frames get past the first second, which is not scored.
        tick_rate_hz: recording.map_or(4.0, |recording| recording.tick_rate_hz),
        network: if is_set(option::BAD_LINK) { bad_link } else { Network::default() },
        engine_cost: EngineCost::default(),
        is_crowd: options & option::OUTPUTS == option::CROWD,
    }
}

/// Only the settings that a recording's game changed, which keeps damage from all landing in that one long row.
pub(crate) fn with_short_settings(recording: &str, is_streamed: bool) -> impl Iterator<Item = String> {
    recording.lines().map(move |line| match line.split_once(",settings,") {
        Some((start, _)) => format!("{start},settings,stream.enabled={is_streamed} graph.back_off=true\n"),
        None => format!("{line}\n"),
    })
}

pub(crate) fn is_memory(line: &str) -> bool {
    line.contains(",memory,") || line.contains(",part,")
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let trace = include_str!("../../../../tests/compatibility/trace.csv");
    let without_memory = |is_streamed| -> String {
        with_short_settings(&game::recording(is_streamed), is_streamed).filter(|line| !is_memory(line)).collect()
    };
    let texts: [Vec<u8>; _] = [
        trace.into(),
        format!("A title\r\n{}", trace.replace(',', ";").replace('.', ",").replace('\n', "\r\n")).into(),
        "\u{feff}frame\tid\tx\ty\n2\t\"a\"\t1 234,5\t0\n0\tb\t1\t2\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        with_short_settings(&game::recording(false), false).collect::<String>().into(),
        without_memory(false).into(),
        without_memory(true).into(),
    ];
    let options = [
        1 | option::STREAM | option::BAD_LINK,
        2,
        option::RECORDED | option::EXPLAIN,
        option::OUTPUTS,
        1 | option::CROWD,
    ];
    texts.iter().flat_map(|text| options.map(|options| [&[options], &text[..]].concat())).collect()
}
