//! Keeps walkers apart from each other and from obstacles.

mod grid;
mod kernel;

use std::ops::Range;

use fearless_simd::Simd;
use glam::{DVec3, Vec2, Vec3};

use grid::{Grid, LEVELS, NO_SLOT, SQUARES_AROUND, STEPS_PER_CM, cell_cm, level_of};
pub(super) use grid::{Presence, Turn};
pub(super) use kernel::Company;
use kernel::{AvoidKernel, Batch, LOOK_AHEAD_S, Leaders, Manners};

use super::records::{WalkObstacle, WalkerBody};
use crate::Error;
use crate::error::{Refusals, within_limit};
use crate::lanes::LANES;
use crate::simd::{Kernel, SimdLevel};

const MAX_OBSTACLES: usize = 1 << 16;
/// A walker heeds at most this many batches of each run of cells, so a heap of thousands costs little more than a crush.
const BATCHES_PER_RUN: usize = 16;
const MOST_BATCHES: usize = 4 * BATCHES_PER_RUN * LEVELS;

/// A walker that wants a velocity.
#[derive(Clone, Copy, Debug)]
pub(super) struct Request {
    pub(super) turn: Turn,
    walker: Presence,
    speed_cm_s: f32,
    /// The answer, and how near others are.
    pub(super) choice: (Vec2, Company),
}

impl Request {
    #[inline]
    pub(super) fn new(turn: Turn, walker: Presence, speed_cm_s: f32) -> Self {
        Self { turn, walker, speed_cm_s, choice: (Vec2::ZERO, Company::None) }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Spacing {
    simd: SimdLevel,
    obstacles: Vec<Presence>,
    grid: Grid,
    /// Since the grid was filled.
    age_s: f32,
    rare_levels: u32,
    batches: Box<[Batch; MOST_BATCHES]>,
    leaders: Box<[Leaders; MOST_BATCHES]>,
}

impl Spacing {
    pub(super) fn new(simd: SimdLevel) -> Self {
        let (obstacles, grid) = Default::default();
        let (batches, leaders) =
            (Box::new([Batch::default(); MOST_BATCHES]), Box::new([Leaders::default(); MOST_BATCHES]));
        Self { simd, obstacles, grid, age_s: 0.0, rare_levels: 0, batches, leaders }
    }

    pub(super) fn set_simd(&mut self, simd: SimdLevel) {
        self.simd = simd;
    }

    pub(super) fn set_obstacles(&mut self, obstacles: &[WalkObstacle]) -> Result<(), Error> {
        within_limit(obstacles.len(), MAX_OBSTACLES, "obstacles")?;
        self.obstacles.clear();
        let mut refusals = Refusals::default();
        for obstacle in obstacles {
            let limit = Vec2::splat(WalkerBody::MAX_SPEED_CM_S);
            let velocity = Vec3::from(obstacle.velocity_cm_s).truncate().clamp(-limit, limit);
            let (position, radius_cm) = (DVec3::from(obstacle.position_cm), obstacle.radius_cm);
            let presence = Presence { position, velocity, wish: Vec2::ZERO, radius_cm };
            refusals.note(obstacle.check().map(|()| self.obstacles.push(presence)));
        }
        refusals.into_result()
    }

    /// Takes where `count` walkers are.
    pub(super) fn survey(&mut self, count: usize, walkers: impl Iterator<Item = (u32, Presence)>) {
        let everyone = walkers.chain(self.obstacles.iter().map(|&obstacle| (NO_SLOT, obstacle)));
        self.grid.fill(count + self.obstacles.len(), everyone);
        (self.age_s, self.rare_levels) = (0.0, self.grid.rare_levels());
    }

    pub(super) fn age(&mut self, step_s: f32) {
        self.age_s += step_s;
    }

    /// The walkers of the last survey, in the order in which they should steer.
    #[inline]
    pub(super) fn turns(&self) -> &[Turn] {
        self.grid.turns()
    }

    /// Answers each request.
    pub(super) fn avoid(&mut self, requests: &mut [Request]) {
        self.simd.run(Answers { spacing: self, requests });
    }

    #[inline(always)]
    fn kernel(&mut self, &Request { turn, ref walker, speed_cm_s, .. }: &Request) -> AvoidKernel<'_> {
        let (words, commonest) = (walker.words(), self.grid.commonest_level());
        // Those ahead matter most, and all have moved since they were sorted.
        let lead = walker.velocity * ((LOOK_AHEAD_S - self.age_s) * STEPS_PER_CM);
        let most_steps = (cell_cm(0) * STEPS_PER_CM / 2.0) as i32;
        let led = |steps: i32, lead: f32| steps.wrapping_add((lead as i32).min(most_steps).max(-most_steps));
        let (x, y, mut count, mut neighbours) = (led(words[0], lead.x), led(words[1], lead.y), 0, 0);
        self.grid.around(
            x,
            y,
            commonest,
            #[inline(always)]
            |run| {
                neighbours += run.len();
                count = add_batches(&mut self.batches, count, run, turn.entry);
            },
        );
        let mut rare_levels = self.rare_levels;
        while rare_levels != 0 {
            self.grid.around(x, y, rare_levels.trailing_zeros() as usize, |run| {
                count = if run.is_empty() { count } else { add_batches(&mut self.batches, count, run, turn.entry) };
            });
            rare_levels &= rare_levels - 1;
        }
        // A giant among a horde finds it no fuller than the horde does.
        let width = (2.0 * walker.radius_cm / cell_cm(commonest)).min(1.0);
        let scatter = turn.slot.wrapping_mul(0x9E37_79B9);
        let own_cm = Vec2::new(f32::from((scatter >> 24) as i8) + 0.5, f32::from((scatter >> 16) as i8) + 0.5) / 512.0;
        AvoidKernel {
            columns: self.grid.columns(),
            batches: &self.batches[..count],
            leaders: &mut self.leaders[..],
            entry: turn.entry,
            words,
            shift_cm: own_cm - walker.velocity * LOOK_AHEAD_S,
            lead_s: self.age_s + LOOK_AHEAD_S,
            reach_cm: cell_cm(level_of(walker.radius_cm)),
            manners: Manners::at(neighbours as f32 * (width * width) / SQUARES_AROUND),
            wish: walker.wish,
            speed_cm_s,
        }
    }

    /// Shows others a walker's new velocity at once.
    #[inline]
    pub(super) fn announce(&mut self, turn: Turn, walker: &Presence) {
        let position = walker.position - (walker.velocity * self.age_s).as_dvec2().extend(0.0);
        self.grid.set(turn.entry, Presence { position, ..*walker }.words());
    }
}

/// Adds those of a run to `count` batches, and gives how many there are then.
#[inline(always)]
fn add_batches(batches: &mut [Batch; MOST_BATCHES], mut count: usize, run: Range<usize>, own_entry: u32) -> usize {
    let most = BATCHES_PER_RUN * LANES;
    let mut start = (own_entry as usize).saturating_sub(most / 2).min(run.end.saturating_sub(most)).max(run.start);
    let end = run.end.min(start + most);
    // Even an empty run takes a batch, as most take one, and a branch would cost more.
    loop {
        batches[count] = Batch { start: start as u32, end: end as u32 };
        (count, start) = (count + 1, start + LANES);
        if start >= end {
            return count;
        }
    }
}

struct Answers<'a> {
    spacing: &'a mut Spacing,
    requests: &'a mut [Request],
}

impl Kernel for Answers<'_> {
    type Output = ();

    fn plain(self) {
        self.requests.iter_mut().for_each(|request| request.choice = self.spacing.kernel(request).plain());
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) {
        for request in self.requests {
            request.choice = self.spacing.kernel(request).vector(simd);
        }
    }
}
