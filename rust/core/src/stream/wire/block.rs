//! Updates in the making, as columns. Each step is a loop with no branches, which compiles to vector instructions.

use super::bits::Code;
use super::residuals::{Census, LANES, Orders, Residuals, SHORT};
use super::sample::{HeadingDetail, Precision, Sample};
use super::update::{Absolute, Head, Identity, Slots, Truth, Update};
use crate::clock::Clock;
use crate::fixed_point::Body;

/// How many updates a block holds.
pub(crate) const PLACES: usize = 32;

pub(crate) type Column<T> = [T; PLACES];

/// What a block is made from. One serves for all blocks in turn, and so stays in the cache.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inputs {
    bodies: [Column<i32>; 4],
    velocities_cm_s: [Column<f32>; 3],
    bases: [Column<i32>; 6],
    heads: Column<Head>,
    has_base: Column<bool>,
}

impl Inputs {
    #[inline(always)]
    pub(crate) fn set_truth(&mut self, place: usize, body: &Body, velocity_cm_s: [f32; 3]) {
        scatter(&mut self.bodies, place, *body.words());
        scatter(&mut self.velocities_cm_s, place, velocity_cm_s);
    }

    /// `base` is ignored unless the client has it.
    #[inline(always)]
    pub(crate) fn set_base(&mut self, place: usize, base: &Sample, has_base: bool, slots: Slots) {
        scatter(&mut self.bases, place, base.words);
        (self.has_base[place], self.heads[place]) = (has_base, Head::new(slots, 0, 0));
    }

    #[inline(always)]
    pub(crate) fn body(&self, place: usize) -> Body {
        let [x, y, z, pose] = gather(&self.bodies, place);
        Body::new([x, y, z], pose as u32)
    }

    #[inline(always)]
    fn truth(&self, place: usize, gain_squared: f32) -> Truth {
        let precision = Precision::within(gain_squared);
        Truth { body: self.body(place), velocity_cm_s: gather(&self.velocities_cm_s, place), precision }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    samples: [Column<i32>; 6],
    heads: Column<Head>,
    residuals: [Column<u32>; LANES],
    /// A bit for each place. Only those places' `absolutes` mean anything.
    absolute_places: u32,
    absolutes: Column<Option<Absolute>>,
}

impl Block {
    /// Makes the updates of the first `count` inputs. Each of `gains_squared` is for [`Precision::within`].
    /// `identify` is asked about one that has to be absolute.
    #[inline(always)]
    pub(crate) fn fill(
        &mut self,
        (inputs, gains_squared): (&Inputs, &Column<f32>),
        count: usize,
        (clock, heading): (Clock, HeadingDetail),
        identify: impl Fn(usize) -> Identity,
        census: &mut Census,
    ) {
        // Made apart from `self`, so that the compiler can see that they overlap no input.
        let (mut samples, mut residuals) = ([[0; PLACES]; 6], [[0; PLACES]; LANES]);
        let (mut heads, mut is_far) = ([Head::default(); PLACES], [0_u32; PLACES]);
        for place in 0..PLACES {
            let (base, truth) =
                (Sample { words: gather(&inputs.bases, place) }, inputs.truth(place, gains_squared[place]));
            let (update, sample) = Update::delta(&base, &truth, inputs.heads[place].slots(), &clock, heading);
            scatter(&mut samples, place, sample.words);
            scatter(&mut residuals, place, update.residuals.0);
            (heads[place], is_far[place]) = (update.head, u32::from(!update.is_near()));
        }
        (self.samples, self.residuals, self.heads) = (samples, residuals, heads);
        self.absolute_places = (0..PLACES)
            .fold(0, |all, place| all | (is_far[place] | u32::from(!inputs.has_base[place])) << place)
            & u32::MAX >> (PLACES - count);
        for place in places_in(self.absolute_places) {
            self.make_absolute(place, identify(place), &inputs.truth(place, gains_squared[place]), &clock, heading);
        }
        if count < PLACES {
            self.residuals.iter_mut().for_each(|column| column[count..].fill(0));
        }
        census.count(&self.residuals, count);
    }

    #[inline(never)]
    fn make_absolute(
        &mut self,
        place: usize,
        identity: Identity,
        truth: &Truth,
        clock: &Clock,
        heading: HeadingDetail,
    ) {
        let (update, sample) = Update::absolute(identity, truth, self.slots(place), clock, heading);
        scatter(&mut self.samples, place, sample.words);
        scatter(&mut self.residuals, place, update.residuals.0);
        (self.heads[place], self.absolutes[place]) = (update.head, update.absolute);
    }

    /// What [`Update::write`] would write for each place.
    #[inline(always)]
    pub(crate) fn codes(&self, orders: &Orders) -> (Column<u64>, Column<u32>) {
        // Words and double words have loops of their own, or the words too would go only four at a time.
        let (mut codes, mut bits, mut unions) = ([0; PLACES], [0; PLACES], [0; PLACES]);
        for place in 0..PLACES {
            (codes[place], bits[place]) = self.heads[place].code(false);
        }
        let mut values = codes.map(u64::from);
        for (lane, column) in self.residuals.iter().enumerate().filter(|&(lane, _)| orders.has(lane)) {
            let starts = bits;
            for place in 0..PLACES {
                let (code, length) = orders.short_code(lane, column[place]);
                (codes[place], bits[place]) = (code, bits[place].wrapping_add(length));
                unions[place] |= column[place];
            }
            for place in 0..PLACES {
                values[place] |= u64::from(codes[place]).wrapping_shl(starts[place]);
            }
        }
        let long_places = (0..PLACES).fold(0, |all, place| all | u32::from(unions[place] >= SHORT) << place);
        for place in places_in(long_places | self.absolute_places) {
            let code = self.plain_code(place, orders);
            (values[place], bits[place]) = (code.value().unwrap_or_default(), code.bits());
        }
        (values, bits)
    }

    #[inline(never)]
    fn plain_code(&self, place: usize, orders: &Orders) -> Code {
        let mut code = Code::default();
        self.update(place).write(orders, &mut code);
        code
    }

    pub(crate) fn update(&self, place: usize) -> Update {
        let absolute = self.absolutes[place].filter(|_| self.absolute_places >> place & 1 == 1);
        Update { head: self.heads[place], residuals: Residuals(gather(&self.residuals, place)), absolute }
    }

    /// What the client will make of an update.
    #[inline(always)]
    pub(crate) fn sample(&self, place: usize) -> Sample {
        Sample { words: gather(&self.samples, place) }
    }

    #[inline(always)]
    pub(crate) fn slots(&self, place: usize) -> Slots {
        self.heads[place].slots()
    }
}

#[inline(always)]
fn places_in(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

#[inline(always)]
fn gather<T: Copy, const COUNT: usize>(columns: &[Column<T>; COUNT], place: usize) -> [T; COUNT] {
    std::array::from_fn(|field| columns[field][place])
}

#[inline(always)]
fn scatter<T: Copy, const COUNT: usize>(columns: &mut [Column<T>; COUNT], place: usize, values: [T; COUNT]) {
    for field in 0..COUNT {
        columns[field][place] = values[field];
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::super::bits::{Reader, Writer};
    use super::super::time::WireTime;
    use super::*;
    use crate::fixed_point::pose;

    /// As likely to be small as huge.
    fn any_size(random: &mut Pcg32) -> i32 {
        random.random::<i32>() >> random.random_range(0..32)
    }

    fn check_is_close(sample: &Sample, truth: &Truth, clock: &Clock, heading: HeadingDetail) {
        let half_step = 1 << truth.precision.position_shift() >> 1;
        for axis in 0..3 {
            assert!(sample.steps_now(clock)[axis].wrapping_sub(truth.body.steps()[axis]).abs() <= half_step);
            let speed_cm_s = truth.velocity_cm_s[axis].clamp(-131_000.0, 131_000.0);
            assert!((sample.velocity_cm_s()[axis] - speed_cm_s).abs() <= 16.1);
            assert!(speed_cm_s != 0.0 || sample.velocity_cm_s()[axis] == 0.0);
        }
        let turn = (sample.pose() & pose::YAW).wrapping_sub(truth.body.pose() & pose::YAW) as i32;
        assert!((turn as f32 * 360.0 / pose::FULL_TURN).abs() < 20.0 / (1 << heading.0) as f32);
        assert_eq!(sample.state(), truth.body.pose() & pose::STATE);
    }

    #[test]
    fn any_update_reads_back_as_the_sample_that_the_server_kept_and_its_quick_code_is_the_plain_one() {
        let (mut random, mut clock, mut block) = (Pcg32::seed_from_u64(1), Clock::default(), Block::default());
        let (mut inputs, mut bases, mut short_deltas) = (Inputs::default(), [Sample::default(); PLACES], 0);
        for round in 0..2_000 {
            clock.advance(random.random_range(0.0..0.3));
            for (place, base) in bases.iter().enumerate() {
                let mut nudge = || any_size(&mut random) >> [0, 20, 25, 25][round / 8 % 4];
                let (steps, velocity_cm_s) =
                    (base.steps().map(|steps| steps.wrapping_add(nudge())), [(); 3].map(|()| nudge() as f32));
                let state = if random.random_bool(0.1) { random.random::<u8>().into() } else { base.state() };
                inputs.set_truth(place, &Body::new(steps, random.random::<u32>() & pose::YAW | state), velocity_cm_s);
                let slots = Slots { base: random.random(), is_kept: random.random() };
                inputs.set_base(place, base, random.random_bool(0.9), slots);
            }
            let gains_squared = std::array::from_fn(|_| 0.5_f32.powi(random.random_range(0..30)));
            let (count, heading) = (random.random_range(1..=PLACES), HeadingDetail(random.random_range(0..4)));
            let (wraps, mut census) = ([(); 3].map(|()| any_size(&mut random) >> 13), Census::default());
            let unwrapped = |place| {
                std::array::from_fn(|axis| i64::from(inputs.body(place).steps()[axis]) + (i64::from(wraps[axis]) << 32))
            };
            let has_kinds = round % 2 == 0;
            let kind_of = |place: usize| (has_kinds && !place.is_multiple_of(3)).then_some((place * place * 60) as u32);
            block.fill(
                (&inputs, &gains_squared),
                count,
                (clock, heading),
                |place| Identity { generation: round as u32 | 1, kind: kind_of(place), steps: unwrapped(place) },
                &mut census,
            );

            let mut orders = census.best_orders();
            orders.has_kinds = has_kinds;
            let (values, bits) = block.codes(&orders);
            for place in 0..count {
                let (update, sample, mut writer) = (block.update(place), block.sample(place), Writer::new());
                check_is_close(&sample, &inputs.truth(place, gains_squared[place]), &clock, heading);
                let (quick, plain) = (Code::new(values[place], bits[place]), block.plain_code(place, &orders));
                assert_eq!((quick.bits(), quick.value()), (plain.bits(), plain.value()));
                short_deltas += usize::from(quick.value().is_some() && update.absolute.is_none());

                update.write(&orders, &mut writer);
                assert_eq!(Update::read(&mut Reader::new(writer.take()).unwrap(), &orders), Some(update));
                let base = if update.absolute.is_some() { Sample::default() } else { bases[place] };
                assert_eq!(update.applied_to(&base, WireTime::of(&clock), heading), sample);
                bases[place] = sample;
            }
        }
        assert!(short_deltas > 4_000, "{short_deltas}");
    }
}
