//! Runs a kernel with the widest vectors that the processor has, and hints at what it will read.
//!
//! A kernel is ordinary code that the compiler vectorises. Rust never fuses or reorders
//! floating-point operations, so every width gives the same bits.

#[cfg(test)]
thread_local! {
    /// Lets a test compare both widths.
    pub(crate) static KEEPS_TO_BASELINE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Only what is inlined gets the wider vectors, so mark `kernel`, and what it calls in its hot
/// loops, `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorised<T>(kernel: impl FnOnce() -> T) -> T {
    #[cfg(test)]
    if KEEPS_TO_BASELINE.get() {
        return kernel();
    }
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(kernel: impl FnOnce() -> T) -> T {
            kernel()
        }
        #[allow(unsafe_code)]
        // SAFETY: the processor has just been found to have AVX2.
        return unsafe { with_avx2(kernel) };
    }
    kernel()
}

/// Asks for the cache lines that hold `value`, ahead of its use.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    let first = std::ptr::from_ref(value).cast::<i8>();
    for _byte in (0..size_of::<T>()).step_by(64).map(|offset| first.wrapping_add(offset)) {
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code)]
        // SAFETY: it is only a hint, and every x86-64 processor has it.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_byte);
        }
    }
}
