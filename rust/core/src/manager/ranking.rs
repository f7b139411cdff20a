//! Orders the horde by distance in linear time, so that the end of a lap is no spike.

const DIGIT_BITS: u32 = 10;
const DIGITS: usize = 1 << DIGIT_BITS;
const KEY_BITS: u32 = 2 * DIGIT_BITS;
/// Keys tell squared distances apart over 32 doublings from here: from 16 cm to 10 km.
const LEAST_SQUARED: f64 = 256.0;
const KEY_SHIFT: u32 = 52 + 5 - KEY_BITS;

/// The leading bits of a squared distance. A lower key is a shorter distance.
#[inline]
fn key(distance_squared: f64) -> u32 {
    let steps = (distance_squared.to_bits() >> KEY_SHIFT) as i32 - (LEAST_SQUARED.to_bits() >> KEY_SHIFT) as i32;
    steps.clamp(0, (1 << KEY_BITS) - 1) as u32
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    key: u32,
    pub(super) slot: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ranking {
    keys: Vec<u32>,
    halfway: Vec<Place>,
    order: Vec<Place>,
}

impl Ranking {
    /// Sorts by key in two counting passes, and then settles the few equal keys by exact distance and age.
    pub(super) fn sort(&mut self, distances_squared: &[f64], registration: impl Fn(usize) -> u64) -> &[Place] {
        self.keys.clear();
        self.keys.extend(distances_squared.iter().map(|&distance_squared| key(distance_squared)));
        self.halfway.resize(self.keys.len(), Place::default());
        self.order.resize(self.keys.len(), Place::default());
        let (halfway, order) = (&mut self.halfway[..], &mut self.order[..]);
        let low = |key: u32| key as usize % DIGITS;
        let high = |key: u32| (key >> DIGIT_BITS) as usize % DIGITS;

        // One 64-bit running sum serves the counts of both digits.
        let mut starts = [[0_u32; 2]; DIGITS];
        for &key in &self.keys {
            starts[low(key)][0] += 1;
            starts[high(key)][1] += 1;
        }
        let mut total = 0_u64;
        for start in &mut starts {
            let counts = u64::from(start[0]) | u64::from(start[1]) << 32;
            *start = [total as u32, (total >> 32) as u32];
            total += counts;
        }
        for (slot, &key) in self.keys.iter().enumerate() {
            let next = &mut starts[low(key)][0];
            halfway[*next as usize] = Place { key, slot: slot as u32 };
            *next += 1;
        }
        for &place in &*halfway {
            let next = &mut starts[high(place.key)][1];
            order[*next as usize] = place;
            *next += 1;
        }

        let mut rest = order;
        while let Some(start) = rest.windows(2).position(|pair| pair[0].key == pair[1].key) {
            let length = rest[start..].iter().take_while(|place| place.key == rest[start].key).count();
            let (tied, after) = rest[start..].split_at_mut(length);
            tied.sort_unstable_by(|a, b| {
                let (a, b) = (a.slot as usize, b.slot as usize);
                let by_distance = distances_squared[a].total_cmp(&distances_squared[b]);
                by_distance.then_with(|| registration(a).cmp(&registration(b)))
            });
            rest = after;
        }
        &self.order
    }
}
