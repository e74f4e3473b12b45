//! Pins the floating-point mode, since hosts often set flush-to-zero or unmask exceptions.
#![allow(unsafe_code, reason = "the control register is only reachable from assembly")]

/// Holds the IEEE default mode on this thread, and restores the host's when dropped.
pub(crate) struct StandardFloatMode {
    host: register::Mode,
}

impl StandardFloatMode {
    pub(crate) fn enter() -> Self {
        let host = register::read();
        if !register::is_standard(host) {
            register::write(register::STANDARD);
        }
        Self { host }
    }
}

impl Drop for StandardFloatMode {
    fn drop(&mut self) {
        if !register::is_standard(self.host) {
            register::write(self.host);
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod register {
    use std::arch::asm;

    pub type Mode = u32;
    /// MXCSR with exceptions masked, round to nearest, and subnormals kept.
    pub const STANDARD: Mode = 0x1f80;

    pub fn is_standard(mode: Mode) -> bool {
        // The low six bits only record past exceptions.
        mode & !0x3f == STANDARD
    }

    pub fn read() -> Mode {
        let mut mode: Mode = 0;
        // SAFETY: stores four bytes into a local.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut mode, options(nostack)) };
        mode
    }

    pub fn write(mode: Mode) {
        // SAFETY: loads the default, or a value that was read from this register.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const mode, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub type Mode = u64;
    /// FPCR with traps off, round to nearest, and subnormals kept.
    pub const STANDARD: Mode = 0;

    pub fn is_standard(mode: Mode) -> bool {
        mode == STANDARD
    }

    pub fn read() -> Mode {
        let mode: Mode;
        // SAFETY: reads a register that user code may read.
        unsafe { asm!("mrs {}, fpcr", out(reg) mode, options(nostack)) };
        mode
    }

    pub fn write(mode: Mode) {
        // SAFETY: writes the default, or a value that was read from this register.
        unsafe { asm!("msr fpcr, {}", in(reg) mode, options(nostack)) };
    }
}

#[cfg(all(target_arch = "arm", target_os = "android"))]
mod register {
    use std::arch::asm;

    pub type Mode = u32;
    /// FPSCR with traps off, round to nearest, and subnormals kept.
    pub const STANDARD: Mode = 0;

    pub fn is_standard(mode: Mode) -> bool {
        // The top five bits and the low byte only record comparisons and past exceptions.
        mode & 0x07ff_ff00 == STANDARD
    }

    pub fn read() -> Mode {
        let mode: Mode;
        // SAFETY: reads a register that user code may read.
        unsafe { asm!("vmrs {}, fpscr", out(reg) mode, options(nostack)) };
        mode
    }

    pub fn write(mode: Mode) {
        // SAFETY: writes the default, or a value that was read from this register.
        unsafe { asm!("vmsr fpscr, {}", in(reg) mode, options(nostack)) };
    }
}

/// Other processors keep the host's mode.
#[cfg(not(any(
    target_arch = "x86_64",
    target_arch = "aarch64",
    all(target_arch = "arm", target_os = "android")
)))]
mod register {
    pub type Mode = ();
    pub const STANDARD: Mode = ();

    pub fn is_standard(_: Mode) -> bool {
        true
    }

    pub fn read() -> Mode {}

    pub fn write(_: Mode) {}
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;
    use std::hint::black_box;

    #[test]
    fn flush_to_zero_is_lifted_inside_and_restored_after() {
        let subnormal_bits = || black_box(black_box(f32::MIN_POSITIVE) / 2.0).to_bits();
        register::write(register::STANDARD | 0x8040);
        let inside = {
            let _mode = StandardFloatMode::enter();
            subnormal_bits()
        };
        let after = subnormal_bits();
        register::write(register::STANDARD);
        assert_eq!((inside, after), (0x0040_0000, 0));
    }
}
