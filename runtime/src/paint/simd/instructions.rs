//! Three operations that processors have one instruction for, and that `fearless_simd` lacks. This
//! is the only code that names a processor. Each ends with its meaning in portable operations.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u8x32};

/// Multiplies by a share, which is in 32,768ths, and rounds to the nearest.
#[inline(always)]
pub fn times_share<S: Simd>(value: i16x16<S>, share: i16x16<S>) -> i16x16<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = value.simd.level().as_avx2() {
        return x86::times_share(avx2, value.into(), share.into()).simd_into(value.simd);
    }
    #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
    if let Some(token) = halves::token(value.simd.level()) {
        let (values, shares) = (value.split(), share.split());
        let low = halves::times_share(token, values.0.into(), shares.0.into());
        let high = halves::times_share(token, values.1.into(), shares.1.into());
        return value.simd.combine_i16x8(low.simd_into(value.simd), high.simd_into(value.simd));
    }
    let (low, high) = value.widening_mul(share);
    ((low + (1 << 14)) >> 15).saturating_narrow((high + (1 << 14)) >> 15)
}

/// The mean of each two bytes, rounded up.
#[inline(always)]
pub fn average<S: Simd>(a: u8x32<S>, b: u8x32<S>) -> u8x32<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        return x86::average(avx2, a.into(), b.into()).simd_into(a.simd);
    }
    #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
    if let Some(token) = halves::token(a.simd.level()) {
        let (first, second) = (a.split(), b.split());
        let low = halves::average(token, first.0.into(), second.0.into());
        let high = halves::average(token, first.1.into(), second.1.into());
        return a.simd.combine_u8x16(low.simd_into(a.simd), high.simd_into(a.simd));
    }
    (a | b) - ((a ^ b) >> 1)
}

/// Asks the processor to fetch memory that will soon be read. The address need not be valid. Bytes
/// that are not worth keeping are fetched so that they push less out of the processor's caches.
#[inline(always)]
pub fn prefetch<S: Simd>(simd: S, address: *const u8, is_worth_keeping: bool) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        x86::prefetch(sse2, address, is_worth_keeping);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (simd, address, is_worth_keeping);
}

/// A processor with AVX-512 has these too.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn times_share(avx2: Avx2, value: __m256i, share: __m256i) -> __m256i {
            _mm256_mulhrs_epi16(value, share)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn average(avx2: Avx2, a: __m256i, b: __m256i) -> __m256i {
            _mm256_avg_epu8(a, b)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn prefetch(sse2: Sse2, address: *const u8, is_worth_keeping: bool) {
            match is_worth_keeping {
                true => _mm_prefetch::<_MM_HINT_T0>(address.cast()),
                false => _mm_prefetch::<_MM_HINT_NTA>(address.cast()),
            }
        }
    );
}

/// NEON works on half a vector at a time.
#[cfg(target_arch = "aarch64")]
mod halves {
    use std::arch::aarch64::*;

    #[inline(always)]
    pub fn token(level: fearless_simd::Level) -> Option<fearless_simd::Neon> {
        level.as_neon()
    }

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn times_share(neon: Neon, value: int16x8_t, share: int16x8_t) -> int16x8_t {
            vqrdmulhq_s16(value, share)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn average(neon: Neon, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
            vrhaddq_u8(a, b)
        }
    );
}

/// WebAssembly works on half a vector at a time.
#[cfg(target_feature = "simd128")]
mod halves {
    use std::arch::wasm32::*;

    #[inline(always)]
    pub fn token(level: fearless_simd::Level) -> Option<fearless_simd::WasmSimd128> {
        level.as_wasm_simd128()
    }

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn times_share(wasm: WasmSimd128, value: v128, share: v128) -> v128 {
            i16x8_q15mulr_sat(value, share)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn average(wasm: WasmSimd128, a: v128, b: v128) -> v128 {
            u8x16_avgr(a, b)
        }
    );
}
