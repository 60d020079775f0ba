//! The browser's shell: a WebAssembly module whose exports call a game's [`Playable`] methods.
//!
//! `page/game.js` is the other half. Calls take only numbers. Bytes go in as an *argument*, which
//! an export fetches from the page, and text comes out as a *reply*.
//!
//! Methods are named through the trait, as a game may have methods of its own with the same names.

#![no_std]

extern crate alloc;

mod page;

use alloc::string::String;
use core::panic::PanicInfo;
use core::sync::atomic::{AtomicBool, Ordering};

use warren::Fixed;
use warren::platform::{Buttons, Cues, FRAME_BYTES, Frame, Input, Playable, ROW_BYTES};
use warren::platform::{SaveImport, SystemEvent, VirtualCrank};

use page::{BrowserStorage, Reply, argument, reply};

// `warren web` writes this file, which defines the type `Game` and its `TITLE`.
include!(concat!(env!("CARGO_MANIFEST_DIR"), "/game.rs"));

#[global_allocator]
static HEAP: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

#[panic_handler]
fn panic(info: &PanicInfo<'_>) -> ! {
    reply(info);
    page::stop()
}

/// The game has a static of its own, so that the module stores no zeros for the two frames.
static mut GAME: Game = <Game as Playable>::NEW;
static mut SHELL: Shell = Shell {
    cues: Cues::new(),
    crank: VirtualCrank::IDLE,
    frame: [0; FRAME_BYTES],
    display: [0; FRAME_BYTES],
};

struct Shell {
    cues: Cues,
    crank: VirtualCrank,
    /// What the game draws in.
    frame: Frame,
    /// What the player sees. Like the Playdate's LCD, it takes only the rows that have changed.
    display: Frame,
}

/// Lends out the two statics. After a panic they stay lent, and so every later call fails too.
fn with<T>(work: impl FnOnce(&mut Game, &mut Shell) -> T) -> T {
    static LENT: AtomicBool = AtomicBool::new(false);
    assert!(!LENT.swap(true, Ordering::Acquire), "{TITLE} has stopped");
    let (game, shell) = (&raw mut GAME, &raw mut SHELL);
    // SAFETY: only this function names the statics, and `LENT` lets one caller in at a time.
    let result = work(unsafe { &mut *game }, unsafe { &mut *shell });
    LENT.store(false, Ordering::Release);
    result
}

/// Whether something worked. If not, the reply says why.
fn succeeded(result: Result<(), impl core::fmt::Display>) -> bool {
    result.map_err(reply).is_ok()
}

/// Starts the game. The argument is its assets.
#[unsafe(no_mangle)]
extern "C" fn start(seed: u32) -> bool {
    with(|game, _| {
        succeeded(Playable::start(
            game,
            argument().leak(),
            seed,
            &mut BrowserStorage,
        ))
    })
}

/// Updates and draws one frame, and returns whether the display changed. The parameters are the
/// fields of [`Input`], with the crank in 65,536ths of a degree.
#[unsafe(no_mangle)]
extern "C" fn step(
    buttons: u32,
    crank: i32,
    docked: u32,
    reduce_flashing: u32,
    frame_micros: u32,
    missed_frames: u32,
) -> bool {
    let mut input = Input::new(Buttons::from_bits(buttons as u8), Fixed::from_bits(crank));
    (input.docked, input.reduce_flashing) = (docked != 0, reduce_flashing != 0);
    (input.frame_micros, input.missed_frames) = (frame_micros, missed_frames as u8);
    with(|game, shell| {
        shell.cues.clear();
        Playable::update(game, input, &mut BrowserStorage, &mut shell.cues);
        shell.cues.as_slice().iter().for_each(page::play);
        let rows = Playable::draw(game, &mut shell.frame);
        for run in rows.runs() {
            let bytes = run.start * ROW_BYTES..run.end * ROW_BYTES;
            shell.display[bytes.clone()].copy_from_slice(&shell.frame[bytes]);
        }
        rows.runs().next().is_some()
    })
}

/// Replies with a line for each of the game's sounds, in the order that cues number them.
#[unsafe(no_mangle)]
extern "C" fn sample_names() {
    <Game as Playable>::SAMPLES
        .iter()
        .for_each(|name| reply(format_args!("{name}\n")));
}

/// Where the display is in the module's memory.
#[unsafe(no_mangle)]
extern "C" fn display() -> *const u8 {
    with(|_, shell| shell.display.as_ptr())
}

/// Sends a system event, by its place in `EVENTS` in `game.js`.
#[unsafe(no_mangle)]
extern "C" fn handle(event: usize) {
    use SystemEvent::{Lock, Pause, Resume, Terminate};
    let event = [Pause, Resume, Lock, Terminate][event];
    with(|game, _| Playable::handle(game, event, &mut BrowserStorage));
}

/// Replies with a line for each item of the menu: its key's code or 0, whether it has a
/// checkmark, whether that is on, and its title.
#[unsafe(no_mangle)]
extern "C" fn menu() {
    for item in <Game as Playable>::MENU {
        let checked = u8::from(with(|game, _| Playable::is_checked(game, item.title)));
        let (key, checkmark) = (item.key.map_or(0, u32::from), u8::from(item.has_checkmark));
        reply(format_args!("{key} {checkmark} {checked} {}\n", item.title));
    }
}

/// Chooses an item of the menu. One with a checkmark is then `checked`.
#[unsafe(no_mangle)]
extern "C" fn choose(item: usize, checked: u32) {
    with(|game, _| {
        Playable::handle(
            game,
            <Game as Playable>::MENU[item].event(checked != 0),
            &mut BrowserStorage,
        )
    });
}

/// Opens the level that the argument names, and returns whether there is one.
#[unsafe(no_mangle)]
extern "C" fn open_level() -> bool {
    with(|game, _| Playable::open_level(game, &String::from_utf8_lossy(&argument())))
}

/// Whether the game plays rooms from players' files.
#[unsafe(no_mangle)]
extern "C" fn opens_room_files() -> bool {
    <Game as Playable>::OPENS_ROOM_FILES
}

/// Plays the argument, a player's room. The game may borrow it for ever, so it is never freed.
#[unsafe(no_mangle)]
extern "C" fn open_room_file() -> bool {
    with(|game, _| {
        succeeded(Playable::add_and_open_room_file(
            game,
            argument().leak(),
            &mut BrowserStorage,
        ))
    })
}

/// Offers the game the argument, a save file. Returns a place in `IMPORTS` in `game.js`.
#[unsafe(no_mangle)]
extern "C" fn import_save() -> u32 {
    match with(|game, _| Playable::import_save(game, &argument(), &mut BrowserStorage)) {
        SaveImport::Merged => 0,
        SaveImport::Refused(cause) => {
            reply(cause);
            1
        }
        SaveImport::Unsupported => 2,
    }
}

/// Replies with three lines: the names of the screen, of any level on it, and for a link to it.
#[unsafe(no_mangle)]
extern "C" fn place() {
    with(|game, _| {
        let [level, link] =
            [Playable::level(game), Playable::link_name(game)].map(Option::unwrap_or_default);
        reply(format_args!("{}\n{level}\n{link}", Playable::screen(game)));
    });
}

/// Replies with the game's report of the player's progress.
#[unsafe(no_mangle)]
extern "C" fn report() {
    _ = with(|game, _| Playable::report(game, &mut Reply));
}

/// Takes a turn of the mouse wheel, in 65,536ths of a notch.
#[unsafe(no_mangle)]
extern "C" fn turn_wheel(notches: i32) {
    with(|_, shell| shell.crank.turn_wheel(Fixed::from_bits(notches)));
}

/// This frame's turn of the crank by the wheel and by a key held in the `direction` 1 or -1, in
/// 65,536ths of a degree.
#[unsafe(no_mangle)]
extern "C" fn take_turn(direction: i32) -> i32 {
    with(|_, shell| shell.crank.take_turn(direction).to_bits())
}
