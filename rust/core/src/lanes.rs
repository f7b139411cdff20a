//! What the kernels of replication share for working on eight rows at once.

use fearless_simd::{Simd, i32x4, i32x8, mask32x8, prelude::*, u32x8};

use crate::fixed_point::Body;

/// How many rows a kernel takes at once.
pub(crate) const LANES: usize = 8;

/// A column as `chunks` arrays. Stating the length once spares the loop its bounds checks.
#[inline(always)]
pub(crate) fn lanes<T>(column: &[T], chunks: usize) -> &[[T; LANES]] {
    &column.as_chunks().0[..chunks]
}

/// The same for three. Written out, since the compiler forgets the lengths across `map`.
#[inline(always)]
pub(crate) fn axes<T>([x, y, z]: &[Vec<T>; 3], chunks: usize) -> [&[[T; LANES]]; 3] {
    [lanes(x, chunks), lanes(y, chunks), lanes(z, chunks)]
}

#[inline(always)]
pub(crate) fn has_all<S: Simd>(words: u32x8<S>, bits: u32) -> mask32x8<S> {
    (words & bits).simd_eq(bits)
}

#[inline(always)]
pub(crate) fn bit_where<S: Simd>(mask: mask32x8<S>, bit: u32) -> u32x8<S> {
    mask.to_vector().bitcast::<u32x8<S>>() & bit
}

#[inline(always)]
pub(crate) fn first_rows<S: Simd>(simd: S) -> u32x8<S> {
    u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7])
}

/// The bodies of eight actors, turned into one vector for each field.
#[inline(always)]
pub(crate) fn gather_bodies<S: Simd>(simd: S, bodies: &[Body], slots: &[u32; LANES]) -> [i32x8<S>; 4] {
    // Slots rise, and in a dense horde they mostly rise by one.
    let is_run = slots[LANES - 1].wrapping_sub(slots[0]) == LANES as u32 - 1;
    let [a, b, c, d] = match bodies.get(slots[0] as usize..).and_then(<[Body]>::first_chunk::<LANES>) {
        Some(run) if is_run => load_pairs(
            simd,
            #[inline(always)]
            |lane| &run[lane],
        ),
        _ => load_scattered(simd, bodies, slots),
    };
    let ((ac_low, ac_high), (bd_low, bd_high)) = (interleave_halves(a, c), interleave_halves(b, d));
    let ((x, y), (z, w)) = (interleave_halves(ac_low, bd_low), interleave_halves(ac_high, bd_high));
    [x, y, z, w]
}

#[inline(always)]
#[allow(unsafe_code)]
fn load_scattered<S: Simd>(simd: S, bodies: &[Body], slots: &[u32; LANES]) -> [i32x8<S>; 4] {
    let limit = bodies.len().min(i32::MAX as usize) as u32;
    assert!(u32x8::load_array_ref(simd, slots).simd_lt(limit).all_true(), "every row's slot has a body");
    // SAFETY: all eight slots were checked above, at once. Checking each costs a third more.
    load_pairs(
        simd,
        #[inline(always)]
        |lane| unsafe { bodies.get_unchecked(slots[lane] as usize) },
    )
}

/// Each of the first four bodies, with the one four lanes on.
#[inline(always)]
fn load_pairs<'a, S: Simd>(simd: S, body: impl Fn(usize) -> &'a Body) -> [i32x8<S>; 4] {
    [
        load_pair(simd, body(0), body(4)),
        load_pair(simd, body(1), body(5)),
        load_pair(simd, body(2), body(6)),
        load_pair(simd, body(3), body(7)),
    ]
}

#[inline(always)]
fn load_pair<S: Simd>(simd: S, low: &Body, high: &Body) -> i32x8<S> {
    i32x4::load_array_ref(simd, low.words()).combine(i32x4::load_array_ref(simd, high.words()))
}

/// Interleaves within each half.
#[inline(always)]
fn interleave_halves<S: Simd>(a: i32x8<S>, b: i32x8<S>) -> (i32x8<S>, i32x8<S>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        use std::arch::x86_64::{__m256i, _mm256_unpackhi_epi32, _mm256_unpacklo_epi32};
        // One instruction for each result, which the compiler does not find by itself.
        fearless_simd::kernel!(
            #[inline(always)]
            fn unpack(avx2: Avx2, a: __m256i, b: __m256i) -> (__m256i, __m256i) {
                (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b))
            }
        );
        let (low, high) = unpack(avx2, a.into(), b.into());
        return (low.simd_into(a.simd), high.simd_into(a.simd));
    }
    let ((a_low, a_high), (b_low, b_high)) = (a.split(), b.split());
    let (low, high) = (a_low.interleave(b_low), a_high.interleave(b_high));
    (low.0.combine(high.0), low.1.combine(high.1))
}

/// The values of eight rows of a column.
#[inline(always)]
pub(crate) fn pick<T: Copy>(column: &[T], rows: [u32; LANES]) -> [T; LANES] {
    let [a, b, c, d, e, f, g, h] = rows;
    let at = |row: u32| column[row as usize];
    [at(a), at(b), at(c), at(d), at(e), at(f), at(g), at(h)]
}
