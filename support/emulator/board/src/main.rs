//! Firmware for QEMU's Cortex-M7 board. It plays a job to a loaded `pdex.bin`, writes the outcome
//! to a file on the host, and switches off.

#![no_std]
#![no_main]

extern crate alloc;

mod host;
mod meter;
mod profiler;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::arch::global_asm;
use core::panic::PanicInfo;
use core::slice;

use linked_list_allocator::LockedHeap;
use warren_standin::{Crash, JOB_ADDRESS, Job, Machine, Outcome};

const HEAP_ADDRESS: usize = 0x6040_0000;
const HEAP_BYTES: usize = 8 << 20;
const JOB_BYTES: usize = 4 << 20;

#[global_allocator]
static HEAP: LockedHeap = LockedHeap::empty();

global_asm!(
    r#"
    .section .vectors, "a"
    .word stack_top, reset
    .rept 13
    .word on_fault
    .endr
    .word on_tick

    .text
    .global reset
    .thumb_func
    reset:
        ldr r0, =0xe000ed88 @ Switch the FPU on.
        mov r1, #0xf00000
        str r1, [r0]
        isb
        b {main}

    @ An exception leaves lr and pc on the stack, at 20 and 24.
    .thumb_func
    on_fault:
        ldr r0, [sp, #24]
        ldr r1, [sp, #20]
        ldr r2, =stack_top - 0x80000
        mov sp, r2
        b {fault}

    .thumb_func
    on_tick:
        ldr r0, [sp, #24]
        b {tick}
    .ltorg
    "#,
    main = sym main,
    fault = sym fault,
    tick = sym profiler::tick,
);

extern "C" fn main() -> ! {
    // SAFETY: link.ld sets this memory aside, and QEMU has loaded the job.
    let job = unsafe {
        HEAP.lock().init(HEAP_ADDRESS as *mut u8, HEAP_BYTES);
        let length = JOB_ADDRESS as *const usize;
        slice::from_raw_parts(length.add(1).cast(), *length)
    };
    let job: Job = postcard::from_bytes(job).expect("the job is whole");
    // SAFETY: the job's memory follows the heap, and `job` borrows none of it.
    unsafe { HEAP.lock().extend(JOB_BYTES) };
    meter::start();
    profiler::watch(job.base, job.size);
    let machine = Machine {
        call: meter::call,
        expose: meter::expose,
        take_instructions: meter::take_instructions,
        sample_every: profiler::sample_every,
    };
    let entry = (job.base + job.entry) as usize;
    // SAFETY: the program has just been loaded, and this is the only run.
    let mut outcome = unsafe { warren_standin::run(job.script, entry, machine) };
    outcome.samples = profiler::finish();
    outcome.stack = meter::stack_used() as u32;
    finish(&Ok(outcome))
}

fn finish(result: &Result<Outcome, Crash>) -> ! {
    // Sized first, as a vector that grew by doubling might not fit in the heap.
    let size = postcard::experimental::serialized_size(result).unwrap_or(0);
    let bytes = postcard::to_extend(result, Vec::with_capacity(size));
    host::write_and_exit(c"outcome", &bytes.unwrap_or_default())
}

fn crash(addresses: [u32; 2], message: String) -> ! {
    finish(&Err(Crash {
        frame: warren_standin::frames_done() as u32,
        addresses,
        message,
    }))
}

/// crankstart composes a panic's message on the stack, fails to print it, and then faults.
extern "C" fn fault(pc: u32, lr: u32) -> ! {
    let stack = meter::stack();
    let start = stack.windows(7).position(|bytes| bytes == b"panic: ");
    let text = start.and_then(|start| stack[start..].split(|&byte| byte == 0).next());
    let message = String::from_utf8_lossy(text.unwrap_or(b"a processor fault"));
    crash([pc, lr], message.into())
}

#[panic_handler]
fn panic(info: &PanicInfo<'_>) -> ! {
    crash([0; 2], format!("the stand-in itself {info}"))
}
