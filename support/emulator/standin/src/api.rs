//! Builds the tables of functions that the program is handed. Every slot starts as a trap.

use alloc::{format, vec};
use core::mem::{size_of, transmute};

use crankstart_sys::*;

use crate::{disk, heap, model, screen, sound, system};

const TABLES: [&str; 6] = [
    "system",
    "file",
    "graphics",
    "display",
    "sound",
    "another table",
];
/// More functions than any table has.
const SLOTS: usize = 128;

/// C lets a caller pass arguments that are ignored, so this can stand for any function.
extern "C" fn trap<const TABLE: usize>() -> usize {
    let what = format!("a call that is not modelled was made to {}", TABLES[TABLE]);
    model(|model| model.refuse(what));
    0
}

/// A table of type `T`, which must hold nothing but pointers.
fn traps<T, const TABLE: usize>() -> &'static mut T {
    const { assert!(size_of::<T>() <= SLOTS * size_of::<usize>()) };
    let slots = vec![trap::<TABLE> as *const (); SLOTS].leak();
    // SAFETY: the slots are aligned and long enough for `T`, and any pointer is a valid field.
    unsafe { &mut *slots.as_mut_ptr().cast() }
}

fn unmodelled<T: 'static>() -> *const T {
    traps::<T, 5>()
}

/// Returns the address of a `PlaydateAPI` that is never freed.
pub fn build(expose: fn(usize) -> usize) -> usize {
    /// Each function is first put in its slot as it is, which checks it against the bindings.
    macro_rules! table {
        ($type:ty, $name:literal, $($slot:ident: $function:expr),* $(,)?) => {{
            let table = traps::<$type, $name>();
            $(
                table.$slot = Some($function);
                let slot = (&raw mut table.$slot).cast::<usize>();
                // SAFETY: the slot is one pointer, and `expose` keeps a function's signature.
                unsafe { *slot = expose(*slot) };
            )*
            table
        }};
    }

    type Printf = unsafe extern "C" fn(*const ctypes::c_char, ...);
    // SAFETY: Rust cannot define a variadic function, but a fixed argument is passed alike.
    let log = unsafe { transmute::<*const (), Printf>(system::log as *const ()) };
    let system = table!(playdate_sys, 0,
        realloc: heap::realloc,
        logToConsole: log,
        getSecondsSinceEpoch: system::seconds,
        getCurrentTimeMilliseconds: system::millis,
        setUpdateCallback: system::set_update_callback,
        getButtonState: system::buttons,
        getCrankChange: system::crank_change,
        isCrankDocked: system::docked,
        getReduceFlashing: system::reduce_flashing,
        getElapsedTime: system::elapsed,
        resetElapsedTime: system::reset_elapsed,
        addMenuItem: system::add_item,
        addCheckmarkMenuItem: system::add_checkmark,
        removeAllMenuItems: system::remove_items,
        getMenuItemValue: system::item_value,
        setMenuItemValue: system::set_item_value,
    );
    let file = table!(playdate_file, 1,
        geterr: disk::last_error,
        listfiles: disk::list,
        stat: disk::stat,
        mkdir: disk::make_folder,
        open: disk::open,
        close: disk::close,
        read: disk::read,
        write: disk::write,
        flush: disk::flush,
        tell: disk::tell,
        seek: disk::seek,
    );
    let graphics = table!(playdate_graphics, 2,
        clear: screen::clear,
        drawText: screen::draw_text,
        getFrame: screen::frame,
        markUpdatedRows: screen::mark,
    );
    graphics.video = unmodelled();

    let audio = traps::<playdate_sound, 4>();
    audio.sample = table!(playdate_sound_sample, 4,
        load: sound::load,
        freeSample: sound::free_sample,
    );
    audio.sampleplayer = table!(playdate_sound_sampleplayer, 4,
        newPlayer: sound::new_player,
        freePlayer: sound::free_player,
        setSample: sound::set_sample,
        setVolume: sound::set_volume,
        play: sound::play,
        stop: sound::stop,
    );
    macro_rules! leave_out {
        ($($table:ident)*) => { $(audio.$table = unmodelled();)* };
    }
    leave_out!(channel fileplayer synth sequence effect lfo envelope source controlsignal);
    leave_out!(track instrument signal);

    let api = PlaydateAPI {
        system,
        file,
        graphics,
        display: table!(playdate_display, 3, setRefreshRate: screen::set_refresh_rate),
        sound: audio,
        sprite: unmodelled(),
        lua: unmodelled(),
        json: unmodelled(),
        scoreboards: unmodelled(),
    };
    vec![api].leak().as_ptr() as usize
}
