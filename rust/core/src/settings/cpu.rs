//! The settings of the vector kernels.

use super::field::{choice, section};
use crate::simd::VectorWidth;

choice! {
    impl VectorWidth {
        Widest = "widest",
        Narrow = "narrow",
        Plain = "plain",
    }
}

section! {
    struct CpuSettings {
        /// `widest` uses AVX2 where the CPU has it, `narrow` uses 128-bit vectors and `plain` none. Results are the same.
        vector_width: VectorWidth = VectorWidth::Widest;
    }
}
