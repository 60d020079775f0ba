//! A stand-in for the Playdate's C API: it plays a [`Script`] to a loaded program and reports.
//!
//! The same code serves the Simulator library on the desktop and `pdex.bin` on an emulated
//! Cortex-M7. It is strict where a Playdate might forgive: only marked rows are shown, fresh memory
//! is dirty, and a call that it does not model, or that breaks the API's rules, ends the run.

#![no_std]

extern crate alloc;

mod api;
mod disk;
mod heap;
mod outcome;
mod screen;
mod script;
mod sound;
pub mod sources;
mod system;

use alloc::format;
use alloc::string::String;
use core::cell::UnsafeCell;
use core::ffi::CStr;

use crankstart_sys::ctypes::c_char;

pub use outcome::{Cost, Crash, Outcome, Played, Seen};
pub use script::{Action, Controls, FileCall, Files, JOB_ADDRESS, Job, Script, event};

/// How long the game is taken to have been paused or locked for.
const PAUSE_MILLIS: u32 = 5000;

/// What differs between the desktop and the emulated processor.
#[derive(Clone, Copy)]
pub struct Machine {
    /// Calls the program's function at an address, with up to three arguments.
    pub call: unsafe fn(usize, [usize; 3]) -> i32,
    /// The address to give the program for a function of the stand-in.
    pub expose: fn(usize) -> usize,
    /// How many instructions the program has run since this was last asked.
    pub take_instructions: fn() -> u32,
    /// Notes where the program is every so many instructions; 0 stops.
    pub sample_every: fn(u32),
}

/// The state of the simulated Playdate.
struct Model {
    machine: Machine,
    system: system::System,
    heap: heap::Heap,
    disk: disk::Disk,
    screen: screen::Screen,
    mixer: sound::Mixer,
    outcome: Outcome,
}

struct Shared(UnsafeCell<Option<Model>>);

// SAFETY: `run` may not be called on two threads at once.
unsafe impl Sync for Shared {}

/// The C API's functions have no context argument, so they find the model here.
static MODEL: Shared = Shared(UnsafeCell::new(None));

/// `work` must not call the program, which could call back.
fn model<T>(work: impl FnOnce(&mut Model) -> T) -> T {
    // SAFETY: there is one thread, and no borrow outlives `work`.
    let model = unsafe { &mut *MODEL.0.get() };
    work(model.as_mut().expect("a run has begun"))
}

impl Model {
    /// Ends the run once the program returns. Unwinding through it is not possible.
    fn refuse(&mut self, what: impl Into<String>) {
        self.outcome.refusal.get_or_insert(what.into());
    }

    fn cost(&mut self) -> Cost {
        Cost {
            instructions: (self.machine.take_instructions)(),
            misses: 0,
            allocations: self.heap.take_allocations(),
            rows: 0,
            bytes_read: core::mem::take(&mut self.disk.data_bytes_read),
        }
    }
}

fn call(function: usize, arguments: [usize; 3]) -> i32 {
    let call = model(|model| model.machine.call);
    // SAFETY: the address is the entry point or a callback of the program, which `run` trusts.
    unsafe { call(function, arguments) }
}

/// # Safety
///
/// `text` must be a C string.
unsafe fn string(text: *const c_char) -> String {
    unsafe { CStr::from_ptr(text.cast()) }
        .to_string_lossy()
        .into()
}

/// Plays `script` to the program whose `eventHandler` is at `entry`.
///
/// # Safety
///
/// That must be a freshly loaded Playdate program, and no other run may be under way.
pub unsafe fn run(script: Script, entry: usize, machine: Machine) -> Outcome {
    // Sized at once, as a vector that grew by doubling might not fit in the board's heap.
    let mut outcome = Outcome::default();
    outcome.frames.reserve_exact(script.actions.len());
    outcome.seen.frames.reserve_exact(script.actions.len());
    let fresh = Model {
        machine,
        system: system::System::new(script.seconds),
        heap: heap::Heap::default(),
        disk: disk::Disk::new(script.bundle, script.data),
        screen: screen::Screen::new(),
        mixer: sound::Mixer::default(),
        outcome,
    };
    // SAFETY: nothing else is using the model.
    unsafe { *MODEL.0.get() = Some(fresh) };
    let api = api::build(machine.expose);
    for action in script.actions {
        perform(action, entry, api);
        let refused = model(|model| {
            if let Some(name) = model.disk.left_open() {
                model.refuse(format!("{name} was left open"));
            }
            model.outcome.refusal.is_some()
        });
        if refused {
            break;
        }
    }
    model(|model| {
        let mut outcome = core::mem::take(&mut model.outcome);
        outcome.seen.data = model.disk.take_data();
        outcome.display = model.screen.display().to_vec();
        outcome.menu = model.system.menu();
        outcome.heap = model.heap.peak();
        outcome
    })
}

/// How many frames the run has finished, for the report of a crash.
pub fn frames_done() -> usize {
    // SAFETY: a crash ends the run, so no other borrow will be used again.
    let model = unsafe { &*MODEL.0.get() };
    model.as_ref().map_or(0, |model| model.outcome.frames.len())
}

fn perform(action: Action, entry: usize, api: usize) {
    match action {
        Action::Frame(controls) => return frame(controls),
        Action::Event(event) => {
            model(|model| model.before(event));
            call(entry, [api, event as usize, 0]);
        }
        Action::Choose(title, tick) => {
            if let Some((callback, data)) = model(|model| model.choose(&title, tick)) {
                call(callback, [data, 0, 0]);
            }
        }
        Action::Turn(degrees) => return model(|model| model.system.turn(degrees)),
        Action::Fail(calls) => return model(|model| model.disk.failing = calls),
        Action::HideErrors => return model(|model| model.disk.hides_errors = true),
        Action::Trickle(bytes) => return model(|model| model.disk.most_at_once = bytes),
        Action::SampleEvery(period) => return model(|model| (model.machine.sample_every)(period)),
    }
    model(|model| {
        let cost = model.cost();
        model.outcome.events.push(cost);
    });
}

fn frame(controls: Controls) {
    let Some((update, data)) = model(|model| model.system.begin_frame(controls)) else {
        return model(|model| model.refuse("Init set no update callback"));
    };
    let wants_display = call(update, [data, 0, 0]) != 0;
    model(|model| {
        let mut cost = model.cost();
        if wants_display {
            cost.rows = model.screen.show_marked_rows();
        }
        model.outcome.frames.push(cost);
        model.outcome.seen.frames.push(model.screen.hash());
    });
}

impl Model {
    /// What the system has done by the time that it sends an event.
    fn before(&mut self, event: u32) {
        match event {
            // The harshest restart: the program's statics and its menu stay, and all else goes.
            event::INIT => {
                self.system.forget_update_callback();
                self.heap.reset();
                self.mixer = sound::Mixer::default();
                self.outcome.seen.samples.clear();
                self.screen.spoil();
            }
            event::RESUME | event::UNLOCK => {
                self.system.wait(PAUSE_MILLIS);
                self.screen.spoil();
            }
            _ => {}
        }
    }
}
