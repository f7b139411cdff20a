//! Chooses, at run time, which instructions the kernels use.

use fearless_simd::{Level, Simd};

/// The widest instructions that the kernels may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VectorWidth {
    Widest,
    Narrow,
    Plain,
}

/// A hot loop, written twice. Both versions must give the same bits, so neither may fuse a multiply with an add.
pub(crate) trait Kernel {
    type Output;

    /// The obvious version, which is also the oracle of the other.
    fn plain(self) -> Self::Output;

    /// Must be `#[inline(always)]`, with all that it calls, to be compiled for the chosen instructions.
    fn vector<S: Simd>(self, simd: S) -> Self::Output;
}

/// An instruction set that this CPU is known to have.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SimdLevel {
    Plain,
    #[cfg(target_arch = "x86_64")]
    Sse2(fearless_simd::x86::Sse2),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::x86::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::aarch64::Neon),
}

impl SimdLevel {
    /// The widest level that this CPU has and `width` allows.
    pub(crate) fn choose(width: VectorWidth) -> Self {
        if width == VectorWidth::Plain {
            return Self::Plain;
        }
        let level = Level::new();
        #[cfg(target_arch = "x86_64")]
        let chosen = (level.as_avx2().filter(|_| width == VectorWidth::Widest).map(Self::Avx2))
            .or(level.as_sse2().map(Self::Sse2));
        #[cfg(target_arch = "aarch64")]
        let chosen = level.as_neon().map(Self::Neon);
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let chosen = None;
        chosen.unwrap_or(Self::Plain)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            #[cfg(target_arch = "x86_64")]
            Self::Sse2(_) => "SSE2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "AVX2",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "NEON",
        }
    }

    /// Runs code that is written once, and that the compiler vectorizes. `work` must be `#[inline(always)]`, with all
    /// that it calls. Only AVX2 is beyond what a build assumes, and it brings quicker shifts and counts of bits too.
    #[inline]
    pub(crate) fn compile_for_level<Output>(self, work: impl FnOnce() -> Output) -> Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.vectorize(work),
            _ => work(),
        }
    }

    #[inline]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Plain => kernel.plain(),
            #[cfg(target_arch = "x86_64")]
            Self::Sse2(simd) => run_with(simd, kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => run_with(simd, kernel),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => run_with(simd, kernel),
        }
    }
}

#[inline]
fn run_with<S: Simd, K: Kernel>(simd: S, kernel: K) -> K::Output {
    simd.vectorize(
        #[inline(always)]
        || kernel.vector(simd),
    )
}
