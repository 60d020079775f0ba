//! The game's items in the system menu, which crankstart does not wrap.

use alloc::ffi::CString;
use core::ffi::c_void;
use core::{mem, ptr};

use anyhow::{Context, Error, Result, ensure};
use crankstart_sys::{PDMenuItem, playdate_sys};
use warren::platform::{MENU_ITEMS, MenuItem, Playable, SystemEvent};

use crate::{Game, call, with_program};

const ITEMS: &[MenuItem] = <Game as Playable>::MENU;
const _: () = assert!(
    ITEMS.len() <= MENU_ITEMS,
    "the Playdate's menu has room for three items"
);

pub struct Menu {
    system: &'static playdate_sys,
    /// The system's handle for each item, and whether its checkmark is showing.
    shown: [(*mut PDMenuItem, bool); ITEMS.len()],
}

impl Menu {
    pub fn add(system: &'static playdate_sys, game: &Game) -> Result<Self> {
        // SAFETY: the call takes no arguments.
        unsafe { call!(system, removeAllMenuItems()) }?;
        let mut shown = [(ptr::null_mut(), false); ITEMS.len()];
        for (index, (item, (handle, checked))) in ITEMS.iter().zip(&mut shown).enumerate() {
            *checked = item.has_checkmark && Playable::is_checked(game, item.title);
            let title = CString::new(item.title).map_err(Error::msg)?;
            let (text, index) = (title.as_ptr().cast(), ptr::without_provenance_mut(index));
            // The system may keep the pointer rather than copy the title.
            mem::forget(title);
            // SAFETY: the title is never freed, and the callback takes its user data as a number.
            *handle = unsafe {
                match item.has_checkmark {
                    true => call!(
                        system,
                        addCheckmarkMenuItem(text, (*checked).into(), Some(on_choice), index)
                    ),
                    false => call!(system, addMenuItem(text, Some(on_choice), index)),
                }
            }?;
            ensure!(!handle.is_null(), "cannot add to the system menu");
        }
        Ok(Self { system, shown })
    }

    /// Keeps the checkmarks in step with the game, which may switch them by itself.
    pub fn update(&mut self, game: &Game) -> Result<()> {
        for (item, (handle, checked)) in ITEMS.iter().zip(&mut self.shown) {
            if item.has_checkmark && Playable::is_checked(game, item.title) != *checked {
                *checked = !*checked;
                // SAFETY: the item is ours, and has not been removed.
                unsafe { call!(self.system, setMenuItemValue(*handle, (*checked).into())) }?;
            }
        }
        Ok(())
    }

    /// The event for an item that the player has chosen. They may have switched a checkmark any
    /// number of times, so the system is asked how they left it.
    pub fn chosen(&mut self, index: usize) -> Result<SystemEvent> {
        let found = ITEMS.get(index).zip(self.shown.get_mut(index));
        let (item, (handle, checked)) = found.context("no such menu item")?;
        if item.has_checkmark {
            // SAFETY: the item is ours, and has not been removed.
            *checked = unsafe { call!(self.system, getMenuItemValue(*handle)) }? != 0;
        }
        Ok(item.event(*checked))
    }
}

extern "C" fn on_choice(index: *mut c_void) {
    with_program(|program| program.run(|shell, game| shell.choose(game, index.addr())));
}
