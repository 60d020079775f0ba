//! Runs a game on the Playdate: the functions that the system calls, and the statics behind them.
//!
//! crankstart's own `eventHandler` sees only Init, so this one replaces it in order to save on
//! Lock and Terminate. Its panic handler prints nothing, so every failure here is an error.

#![no_std]
#![deny(
    clippy::panic,
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::undocumented_unsafe_blocks
)]

extern crate alloc;

mod files;
mod menu;
mod report;
mod shell;
mod speaker;

use core::cell::UnsafeCell;
use core::ffi::{c_int, c_void};
use core::{mem, ptr};

use anyhow::Result;
use crankstart::Playdate;
use crankstart::system::System;
use crankstart_sys::{LCDSprite, PDRect, PlaydateAPI};
use warren::Fixed;
use warren::platform::{Playable, SystemEvent};

use report::Failure;
use shell::Shell;

// Defines `type Game`, which is `Playable`, and `const TITLE: &str`. `warren pdx` writes it.
include!(concat!(env!("CARGO_MANIFEST_DIR"), "/game.rs"));

// The prebuilt `core` names `_Unwind_Resume` and `memcpy`, and a no_std library links neither.
#[cfg(target_os = "linux")]
#[link(name = "gcc_s")]
#[link(name = "c")]
unsafe extern "C" {}

// `PDSystemEvent` as integers: newer systems send events that crankstart's enum lacks.
const INIT: u32 = 0;
const LOCK: u32 = 2;
const UNLOCK: u32 = 3;
const PAUSE: u32 = 4;
const RESUME: u32 = 5;
const TERMINATE: u32 = 6;
const LOW_POWER: u32 = 9;

/// The bits of [`Fixed::ONE`]. It is a power of two, so scaling a float by it loses nothing.
const FIXED_ONE: f32 = Fixed::ONE.to_bits() as f32;

/// Everything that outlives a call.
// Small fields come first, within the short offsets of an ARM load.
#[repr(C)]
struct Program {
    /// The API that crankstart was set up with.
    api: *const PlaydateAPI,
    state: State,
    game: Game,
}

#[expect(clippy::large_enum_variant, reason = "there is one, in a static")]
enum State {
    Off,
    Running(Shell),
    Failed(Failure),
}

struct Shared(UnsafeCell<Program>);

// SAFETY: the system calls the game on one thread. No audio callback is installed.
unsafe impl Sync for Shared {}

static PROGRAM: Shared = Shared(UnsafeCell::new(Program {
    api: ptr::null(),
    state: State::Off,
    game: <Game as Playable>::NEW,
}));

/// Only the functions that the system calls may use this, once each.
fn with_program(work: impl FnOnce(&mut Program)) {
    // If the compiler sees that the game is in a static, it loads each field's full address instead
    // of using an offset, which is more code to fetch. `black_box` hides that.
    let program = core::hint::black_box(PROGRAM.0.get());
    // SAFETY: the system finishes one call before it makes the next, so this borrow is alone.
    work(unsafe { &mut *program });
}

impl Program {
    fn init(&mut self, api: &'static PlaydateAPI) {
        // After a restart the Simulator may keep these statics yet empty the heap, so nothing
        // from an earlier run may be freed. `Playdate::new` would free its earlier tables.
        mem::forget(mem::replace(&mut self.state, State::Off));
        // The game may own some of that memory too. A Playdate always loads its statics afresh, so
        // it is spared this second copy of the game's first state.
        #[cfg(not(target_os = "none"))]
        if !self.api.is_null() {
            // SAFETY: the place is valid, and the old value is meant not to be dropped.
            unsafe { ptr::write(&raw mut self.game, <Game as Playable>::NEW) };
        }
        self.state = match self.start(api) {
            Ok(shell) => State::Running(shell),
            Err(error) => State::Failed(Failure::new(&error)),
        };
    }

    fn start(&mut self, api: &'static PlaydateAPI) -> Result<Shell> {
        if !ptr::eq(self.api, api) {
            Playdate::new(api, update_no_sprite, draw_no_sprite)?;
            self.api = api;
        }
        // First of all: with no update callback the system would look for a Lua game.
        System::get().set_update_callback(Some(update))?;
        Shell::start(api, &mut self.game)
    }

    fn run(&mut self, work: impl FnOnce(&mut Shell, &mut Game) -> Result<()>) {
        if let State::Running(shell) = &mut self.state
            && let Err(error) = work(shell, &mut self.game)
        {
            shell.abandon(&mut self.game);
            self.state = State::Failed(Failure::new(&error));
        }
    }
}

/// Tells the game of a system event or a menu choice.
fn notify(event: SystemEvent) {
    with_program(|program| program.run(|shell, game| shell.handle(game, event)));
}

/// The program's entry point.
///
/// # Safety
///
/// `api` must be the Playdate's API, and stay valid for as long as the program is loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn eventHandler(api: *const PlaydateAPI, event: u32, _key: u32) -> c_int {
    match event {
        // SAFETY: the caller's promise.
        INIT => with_program(|program| program.init(unsafe { &*api })),
        PAUSE => notify(SystemEvent::Pause),
        RESUME | UNLOCK => notify(SystemEvent::Resume),
        LOCK | LOW_POWER => notify(SystemEvent::Lock),
        TERMINATE => notify(SystemEvent::Terminate),
        _ => {}
    }
    0
}

extern "C" fn update(_: *mut c_void) -> c_int {
    with_program(|program| {
        program.run(Shell::frame);
        if let State::Failed(failure) = &program.state {
            failure.draw();
        }
    });
    // "Update the display", which then takes the marked rows and no others.
    1
}

// crankstart wants these two, but no system sprite is ever made.
extern "C" fn update_no_sprite(_: *mut LCDSprite) {}
extern "C" fn draw_no_sprite(_: *mut LCDSprite, _: PDRect, _: PDRect) {}

/// Calls a function of the C API that crankstart does not wrap, or fails if the system lacks it.
macro_rules! call {
    ($table:expr, $function:ident($($argument:expr),*)) => {
        match $table.$function {
            Some(function) => Ok(function($($argument),*)),
            None => Err(anyhow::anyhow!(concat!("the system has no ", stringify!($function)))),
        }
    };
}
use call;
