//! The course of a montage through its sections, and whether the game has taken it off that course.

use super::montage::MontageStart;
use crate::Error;
use crate::error::{check_elapsed, require};

/// A montage still counts as playing after standing still this long, as it does on a throttled mesh.
const STALL_S: f32 = 0.5;
/// A montage has jumped if it got further than this many times its rate would take it, plus the margin.
const JUMP_FACTOR: f64 = 2.0;
const JUMP_MARGIN_S: f64 = 0.1;

/// One section of a montage. A montage's sections come in the order of their starts.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MontageSection {
    /// Where it starts.
    pub start_s: f32,
    /// Where it ends.
    pub end_s: f32,
    /// The section that follows it, from 0. Any number past the last section ends the montage.
    pub next: u32,
}

/// Where a montage is.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Playhead {
    /// Its position.
    pub position_s: f32,
    /// Its play rate, times the asset's own scale; 0 while it is paused.
    pub play_rate: f32,
}

/// What is known of a playing montage. Begin with its playhead and `planned_s`, and the rest at 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MontageWatch {
    /// Where it was last seen.
    pub playhead: Playhead,
    /// What is left of the time that it would take to play straight through.
    pub planned_s: f32,
    /// How long it has been at that position without being paused.
    pub still_s: f32,
    /// 0 until its position first changes. It never does on a mesh that does not tick.
    pub has_moved: u32,
    /// 1 if it has just jumped, paused or changed its rate, which clients cannot foresee.
    pub has_departed: u32,
    /// 1 while it is under way: within its planned time, or still moving.
    pub is_live: u32,
    /// 1 if its course leads into a loop.
    pub is_endless: u32,
}

/// Gives where a montage is `elapsed_s` later, if it keeps its course. One that does not play forwards stays put.
pub fn montage_advance(
    sections: &[MontageSection],
    playhead: &Playhead,
    elapsed_s: f64,
) -> Result<MontageStart, Error> {
    check(sections, playhead)?;
    require(elapsed_s.is_finite(), "elapsed_s", elapsed_s, "finite")?;
    let at = |position_s: f64| MontageStart { position_s: position_s as f32, plays: 1 };
    // A client's idea of the server's time lags, so the playhead can seem to come from the future.
    let mut left_s = elapsed_s.clamp(0.0, 1e9) * f64::from(playhead.play_rate);
    if left_s <= 0.0 {
        return Ok(at(f64::from(playhead.position_s)));
    }
    let mut spans = course(sections, playhead.position_s);
    for step in 0.. {
        let mut lap = spans.clone();
        let Some(span) = spans.next() else { break };
        // A course that is longer than the list of sections is by now going round its loop.
        if step == sections.len() {
            lap.next();
            let others = lap.take_while(|other| other.section != span.section);
            let lap_s = span.length_s() + others.map(Span::length_s).sum::<f64>();
            if lap_s <= 0.0 {
                return Ok(at(span.from_s));
            }
            left_s %= lap_s;
        }
        if left_s < span.length_s() {
            return Ok(at(span.from_s + left_s));
        }
        left_s -= span.length_s();
    }
    Ok(MontageStart::default())
}

/// Takes in where a montage is seen now, `elapsed_s` after `watch` was made.
pub fn watch_montage(
    sections: &[MontageSection],
    watch: &MontageWatch,
    seen: &Playhead,
    elapsed_s: f64,
) -> Result<MontageWatch, Error> {
    check(sections, seen)?;
    check_elapsed(elapsed_s)?;
    let last = watch.playhead;
    let unseen_s = watch.still_s + elapsed_s as f32;
    let moves = seen.position_s != last.position_s;
    let reach_s = f64::from(unseen_s * seen.play_rate) * JUMP_FACTOR + JUMP_MARGIN_S;
    let has_jumped = moves && seen.play_rate >= 0.0 && !reaches(sections, last.position_s, seen.position_s, reach_s);
    let is_in_step = moves || seen.play_rate == 0.0 || last.play_rate == 0.0;
    let (planned_s, still_s) = ((watch.planned_s - elapsed_s as f32).max(0.0), if is_in_step { 0.0 } else { unseen_s });
    let has_moved = moves || watch.has_moved != 0;
    Ok(MontageWatch {
        playhead: *seen,
        planned_s,
        still_s,
        has_moved: has_moved.into(),
        has_departed: (has_jumped || seen.play_rate != last.play_rate).into(),
        is_live: (planned_s > 0.0 || (has_moved && seen.play_rate != 0.0 && still_s < STALL_S)).into(),
        is_endless: course(sections, seen.position_s).nth(sections.len()).is_some().into(),
    })
}

/// What a montage plays of one section.
#[derive(Clone, Copy)]
struct Span {
    section: usize,
    from_s: f64,
    to_s: f64,
}

impl Span {
    fn length_s(self) -> f64 {
        (self.to_s - self.from_s).max(0.0)
    }
}

/// The spans that a montage plays from a position on. They never end if it loops.
fn course(sections: &[MontageSection], position_s: f32) -> impl Iterator<Item = Span> + Clone {
    let span =
        |section: usize, from_s: f32| Span { section, from_s: from_s.into(), to_s: sections[section].end_s.into() };
    let first = sections.iter().rposition(|section| section.start_s <= position_s);
    std::iter::successors(first.map(|section| span(section, position_s)), move |last| {
        let next = sections[last.section].next as usize;
        sections.get(next).map(|section| span(next, section.start_s))
    })
}

/// Whether playing at most `reach_s` of the montage leads from one position to the other.
fn reaches(sections: &[MontageSection], from_s: f32, to_s: f32, mut reach_s: f64) -> bool {
    for span in course(sections, from_s).take(sections.len() + 1) {
        if (span.from_s..=span.to_s).contains(&f64::from(to_s)) {
            return f64::from(to_s) - span.from_s <= reach_s;
        }
        reach_s -= span.length_s();
    }
    false
}

fn check(sections: &[MontageSection], playhead: &Playhead) -> Result<(), Error> {
    for section in sections {
        require((0.0..=1e6).contains(&section.start_s), "start_s", section.start_s, "from 0 to 1e6")?;
        require((0.0..=1e6).contains(&section.end_s), "end_s", section.end_s, "from 0 to 1e6")?;
    }
    require(playhead.position_s.is_finite(), "position_s", playhead.position_s, "finite")?;
    require(playhead.play_rate.is_finite(), "play_rate", playhead.play_rate, "finite")
}
