//! A sampling profiler on the SysTick interrupt. Its handler runs on the program's stack and
//! clock, so a profiled run's other figures are too high.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

const CONTROL: *mut u32 = 0xe000_e010_usize as _;
const RELOAD: *mut u32 = 0xe000_e014_usize as _;
const CURRENT: *mut u32 = 0xe000_e018_usize as _;
/// Count the processor's clock, and interrupt at zero.
const RUNNING: u32 = 0b111;

static BASE: AtomicU32 = AtomicU32::new(0);
static SIZE: AtomicU32 = AtomicU32::new(0);
/// A count for each halfword of the program. Set once, before the interrupt is enabled.
static mut HITS: &[AtomicU32] = &[];

pub fn watch(base: u32, size: u32) {
    BASE.store(base, Relaxed);
    SIZE.store(size, Relaxed);
}

fn hits() -> &'static [AtomicU32] {
    // SAFETY: it is written only while the interrupt is off.
    unsafe { HITS }
}

pub fn sample_every(instructions: u32) {
    // The counts take megabytes of the heap, so a run that does not sample goes without them.
    if instructions > 0 && hits().is_empty() {
        let counts = (0..SIZE.load(Relaxed) / 2).map(|_| AtomicU32::new(0));
        // SAFETY: the interrupt has not been enabled yet.
        unsafe { HITS = counts.collect::<Vec<_>>().leak() };
    }
    // SAFETY: these are SysTick's registers, which nothing else uses.
    unsafe {
        CONTROL.write_volatile(0);
        if instructions > 0 {
            RELOAD.write_volatile(instructions * 128 / 5);
            CURRENT.write_volatile(0);
            CONTROL.write_volatile(RUNNING);
        }
    }
}

pub extern "C" fn tick(pc: u32) {
    let offset = pc.wrapping_sub(BASE.load(Relaxed));
    if let Some(count) = hits().get(offset as usize / 2) {
        count.fetch_add(1, Relaxed);
    }
}

/// Each offset at which the program was found, and how often.
pub fn finish() -> Vec<(u32, u32)> {
    sample_every(0);
    let counts = hits().iter().map(|count| count.load(Relaxed));
    let counts = (0..).step_by(2).zip(counts);
    counts.filter(|&(_, count)| count > 0).collect()
}
