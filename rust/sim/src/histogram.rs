//! Percentiles in flat memory.

/// Values are counted in thousandths.
const STEPS: f64 = 1_000.0;
const LARGEST: f64 = 1e9;

/// Counts values from 0 to a billion, to a thousandth or to four significant digits, whichever is coarser.
pub(crate) struct Histogram(hdrhistogram::Histogram<u64>);

impl Histogram {
    pub(crate) fn new() -> Self {
        Self::with_digits(4)
    }

    /// One with two significant digits, in a hundredth of the memory.
    pub(crate) fn coarse() -> Self {
        Self::with_digits(2)
    }

    fn with_digits(digits: u8) -> Self {
        Self(hdrhistogram::Histogram::new(digits).expect("it can have that many"))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub(crate) fn add(&mut self, value: f64) {
        self.0.record((value.clamp(0.0, LARGEST) * STEPS + 0.5) as u64).expect("it grows to fit");
    }

    /// Interpolates between the two nearest values, and rounds to hundredths. It is 0 when there are none.
    pub(crate) fn percentile(&self, percent: f64) -> f64 {
        let rank = self.0.len().saturating_sub(1) as f64 * percent / 100.0;
        let (below, above) = (self.at_rank(rank.floor() as u64), self.at_rank(rank.ceil() as u64));
        rounded(below + (above - below) * rank.fract(), 2)
    }

    fn at_rank(&self, rank: u64) -> f64 {
        if self.is_empty() {
            return 0.0;
        }
        let quantile = (rank as f64 + 0.5) / self.0.len() as f64;
        self.0.median_equivalent(self.0.value_at_quantile(quantile)) as f64 / STEPS
    }
}

pub(crate) fn rounded(value: f64, decimals: u32) -> f64 {
    let scale = f64::from(10_u32.pow(decimals));
    (value * scale).round_ties_even() / scale
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_interpolate_between_values() {
        let mut histogram = Histogram::new();
        assert_eq!(histogram.percentile(99.0), 0.0);
        [4.0, 0.0, 2.0, 10.0, 1.0].into_iter().for_each(|value| histogram.add(value));
        assert_eq!([0.0, 50.0, 90.0, 100.0].map(|percent| histogram.percentile(percent)), [0.0, 2.0, 7.6, 10.0]);
    }
}
