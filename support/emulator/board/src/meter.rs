//! Counts the program's own instructions and stack, apart from the stand-in's.
//!
//! Each side has a stack of its own, and every call between them goes through the code below,
//! which changes stacks and starts or stops a clock. Under `-icount shift=10` an instruction takes
//! 1,024 ns, which is 25.6 ticks of the board's 25 MHz counter, so the count is exact.

use core::arch::global_asm;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const GATES: usize = 64;
/// Each gate is a `movw` and a branch.
const GATE_BYTES: usize = 8;
/// Far more than a Playdate has, so that an overrun is measured rather than fatal.
const STACK_BYTES: usize = 256 << 10;
const PAINT: u8 = 0xc7;

#[repr(C)]
struct Meter {
    started: AtomicUsize,
    instructions: AtomicUsize,
    program_sp: AtomicUsize,
    own_sp: AtomicUsize,
    /// The function behind each gate.
    targets: [AtomicUsize; GATES],
    gates_used: AtomicUsize,
}

// SAFETY: it is all integers.
static METER: Meter = unsafe { core::mem::zeroed() };

#[repr(align(8))]
struct Stack([u8; STACK_BYTES]);

static mut STACK: Stack = Stack([0; STACK_BYTES]);

global_asm!(
    r#"
    .equ COUNTER, 0x40028018

    @ Needs the meter in r4.
    .macro start_clock
        ldr r5, =COUNTER
        ldr r5, [r5]
        str r5, [r4]
    .endm

    @ `own` instructions of this file ran while the clock did. Leaves the meter in r4.
    .macro stop_clock own
        ldr r5, =COUNTER
        ldr r5, [r5]
        ldr r4, ={meter}
        ldr r6, [r4]
        sub r5, r6
        add r5, #12
        ldr r6, =167772160 @ 2^32 / 25.6
        umull r6, r5, r5, r6
        ldr r6, [r4, #4]
        add r6, r5
        sub r6, #\own
        str r6, [r4, #4]
    .endm

    .text
    .global enter_program, gates, six_instructions

    .thumb_func
    enter_program:
        push {{r4-r8, lr}}
        ldr r4, ={meter}
        ldr r7, [r4, #12] @ Calls nest: listfiles calls back.
        str sp, [r4, #12]
        ldr sp, [r4, #8]
        start_clock
        blx r3
        stop_clock 4
        ldr sp, [r4, #12]
        str r7, [r4, #12]
        pop {{r4-r8, pc}}

    .thumb_func
    gates:
    .set index, 0
    .rept {gates}
        movw r12, #index
        b.w leave_program
        .set index, index + 1
    .endr

    leave_program:
        push {{r4-r6, lr}}
        stop_clock 7
        mov r6, sp
        ldr r5, [r4, #8]
        str r6, [r4, #8]
        ldr sp, [r4, #12]
        ldr lr, [r6, #16] @ drawText has a fifth argument, on the stack.
        str lr, [sp, #-8]!
        add r12, r4, r12, lsl #2
        ldr r12, [r12, #16]
        blx r12
        str r5, [r4, #8]
        mov sp, r6
        start_clock
        pop {{r4-r6, pc}}

    .thumb_func
    six_instructions:
        push {{r4, lr}}
        mov r4, r0
        blx r4
        nop
        blx r4
        pop {{r4, pc}}
    .ltorg
    "#,
    meter = sym METER,
    gates = const GATES,
);

unsafe extern "C" {
    fn enter_program(first: usize, second: usize, third: usize, function: usize) -> i32;
    fn gates();
    fn six_instructions(calls_twice: usize);
}

/// Prepares the program's stack, and checks that this QEMU counts as expected.
pub fn start() {
    extern "C" fn not_counted() {
        core::hint::black_box([0_u32; 100]);
    }
    let stack = (&raw mut STACK).cast::<u8>();
    METER
        .program_sp
        .store(stack as usize + STACK_BYTES, Relaxed);
    let gate = expose(not_counted as *const () as usize);
    // SAFETY: the function takes one argument, and nothing is on the stack when it is painted.
    unsafe {
        call(six_instructions as *const () as usize, [gate, 0, 0]);
        stack.write_bytes(PAINT, STACK_BYTES);
    }
    let counted = METER.instructions.swap(0, Relaxed);
    assert_eq!(counted, 6, "instructions are miscounted");
}

/// # Safety
///
/// `function` must be the address of one that takes these arguments.
pub unsafe fn call(function: usize, [first, second, third]: [usize; 3]) -> i32 {
    unsafe { enter_program(first, second, third, function) }
}

pub fn expose(function: usize) -> usize {
    let index = METER.gates_used.fetch_add(1, Relaxed);
    METER.targets[index].store(function, Relaxed);
    gates as *const () as usize + index * GATE_BYTES
}

/// The cache model takes each call of this for the end of a frame or an event.
#[inline(never)]
pub fn take_instructions() -> u32 {
    METER.instructions.swap(0, Relaxed) as u32
}

/// The program's stack, for when the program has stopped for good.
pub fn stack() -> &'static [u8] {
    let stack = &raw const STACK;
    // SAFETY: nothing will write to it again.
    unsafe { &(*stack).0 }
}

pub fn stack_used() -> usize {
    STACK_BYTES - stack().iter().take_while(|&&byte| byte == PAINT).count()
}
