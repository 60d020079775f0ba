//! `playdate->system`: buttons, crank, clock, console and menu.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ffi::{c_int, c_uint, c_void};
use core::mem;

use crankstart_sys::ctypes::c_char;
use crankstart_sys::{PDButtons, PDCallbackFunction, PDMenuItem, PDMenuItemCallbackFunction};

use crate::{Controls, Model, model, string};

/// A function of the program, and the user data to call it with.
type Callback = (usize, usize);

const MOST_ITEMS: usize = 3;

#[derive(Default)]
pub struct System {
    seconds: u32,
    /// The clock, which wraps round.
    millis: u32,
    update: Option<Callback>,
    controls: Controls,
    held_before: u8,
    /// Degrees turned since the program last asked.
    unread_turn: f32,
    timer_was_reset: bool,
    items: Vec<Item>,
}

struct Item {
    title: String,
    tick: Option<bool>,
    callback: Option<Callback>,
}

impl System {
    pub fn new(seconds: u32) -> Self {
        Self {
            seconds,
            millis: u32::MAX - 1000,
            ..Self::default()
        }
    }

    pub fn begin_frame(&mut self, controls: Controls) -> Option<Callback> {
        self.held_before = mem::replace(&mut self.controls, controls).held;
        self.timer_was_reset = false;
        self.wait(20 + controls.late_millis);
        self.turn(controls.crank);
        self.update
    }

    pub fn wait(&mut self, millis: u32) {
        self.millis = self.millis.wrapping_add(millis);
    }

    pub fn turn(&mut self, degrees: f32) {
        self.unread_turn += degrees;
    }

    pub fn forget_update_callback(&mut self) {
        self.update = None;
    }

    pub fn menu(&self) -> Vec<(String, Option<bool>)> {
        let items = self.items.iter();
        items.map(|item| (item.title.clone(), item.tick)).collect()
    }
}

impl Model {
    pub(crate) fn choose(&mut self, title: &str, tick: Option<bool>) -> Option<Callback> {
        let fits = |item: &&mut Item| {
            item.title.to_lowercase() == title.to_lowercase()
                && item.tick.is_some() == tick.is_some()
        };
        let Some(item) = self.system.items.iter_mut().find(fits) else {
            self.refuse(format!("the menu has no such item as `{title}`"));
            return None;
        };
        item.tick = tick;
        item.callback
    }

    /// An item's handle is its place in the menu, from 1.
    fn add_item(&mut self, item: Item) -> *mut PDMenuItem {
        self.system.items.push(item);
        if self.system.items.len() > MOST_ITEMS {
            self.refuse("a fourth item was added to the menu");
        }
        self.system.items.len() as *mut PDMenuItem
    }

    fn with_tick(&mut self, item: *mut PDMenuItem, work: impl FnOnce(&mut bool) -> c_int) -> c_int {
        let item = self.system.items.get_mut((item as usize).wrapping_sub(1));
        let done = item.and_then(|item| item.tick.as_mut()).map(work);
        done.unwrap_or_else(|| {
            self.refuse("a menu item that is not a checkmark was used as one");
            0
        })
    }
}

pub unsafe extern "C" fn log(format: *const c_char) {
    let text = unsafe { string(format) };
    model(|model| {
        if text.replace("%%", "").contains('%') {
            model.refuse(format!("`{text}` was logged as a printf format"));
        }
        model.outcome.console.push(text.replace("%%", "%"));
    });
}

pub unsafe extern "C" fn seconds(milliseconds: *mut c_uint) -> c_uint {
    if let Some(milliseconds) = unsafe { milliseconds.as_mut() } {
        *milliseconds = 0;
    }
    model(|model| model.system.seconds)
}

pub extern "C" fn millis() -> c_uint {
    model(|model| model.system.millis)
}

pub extern "C" fn set_update_callback(update: PDCallbackFunction, data: *mut c_void) {
    model(|model| model.system.update = update.map(|update| (update as usize, data as usize)));
}

pub unsafe extern "C" fn buttons(
    held: *mut PDButtons,
    pushed: *mut PDButtons,
    released: *mut PDButtons,
) {
    let (now, before) = model(|model| (model.system.controls, model.system.held_before));
    let answers = [
        (held, now.held),
        (pushed, now.held & !before | now.tapped),
        (released, before & !now.held | now.tapped),
    ];
    for (place, bits) in answers {
        if let Some(place) = unsafe { place.as_mut() } {
            // The field is a byte on the device and a word on the desktop.
            *place = PDButtons(bits as _);
        }
    }
}

pub extern "C" fn crank_change() -> f32 {
    model(|model| mem::take(&mut model.system.unread_turn))
}

pub extern "C" fn docked() -> c_int {
    model(|model| model.system.controls.docked.into())
}

pub extern "C" fn reduce_flashing() -> c_int {
    model(|model| model.system.controls.reduce_flashing.into())
}

pub extern "C" fn reset_elapsed() {
    model(|model| model.system.timer_was_reset = true);
}

pub extern "C" fn elapsed() -> f32 {
    model(|model| {
        if !model.system.timer_was_reset {
            model.refuse("time was measured across frames, which is not modelled");
        }
        model.system.controls.elapsed
    })
}

pub unsafe extern "C" fn add_item(
    title: *const c_char,
    callback: PDMenuItemCallbackFunction,
    data: *mut c_void,
) -> *mut PDMenuItem {
    let item = Item {
        title: unsafe { string(title) },
        tick: None,
        callback: callback.map(|callback| (callback as usize, data as usize)),
    };
    model(|model| model.add_item(item))
}

pub unsafe extern "C" fn add_checkmark(
    title: *const c_char,
    value: c_int,
    callback: PDMenuItemCallbackFunction,
    data: *mut c_void,
) -> *mut PDMenuItem {
    let item = unsafe { add_item(title, callback, data) };
    model(|model| model.system.items[item as usize - 1].tick = Some(value != 0));
    item
}

pub extern "C" fn remove_items() {
    model(|model| model.system.items.clear());
}

pub extern "C" fn item_value(item: *mut PDMenuItem) -> c_int {
    model(|model| model.with_tick(item, |tick| (*tick).into()))
}

pub extern "C" fn set_item_value(item: *mut PDMenuItem, value: c_int) {
    model(|model| model.with_tick(item, |tick| mem::replace(tick, value != 0).into()));
}
