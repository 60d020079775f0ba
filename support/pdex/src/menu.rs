//! The game's three items in the system menu, which crankstart does not wrap.

use core::ffi::{c_int, c_void};
use core::ptr::null_mut;

use anyhow::{Result, ensure};
use crankstart_sys::{PDMenuItem, playdate_sys};
use warren::game::SystemEvent;

use crate::shell::Shell;
use crate::{call, notify, with_program};

pub struct Menu {
    system: &'static playdate_sys,
    x_ray: *mut PDMenuItem,
    ticked: bool,
}

impl Menu {
    pub fn add(system: &'static playdate_sys, ticked: bool) -> Result<Self> {
        let (restart, map, x_ray) = (c"restart", c"room map", c"x-ray");
        let (tick, none) = (c_int::from(ticked), null_mut());
        // SAFETY: the titles and the callbacks are static, and no callback reads its user data.
        let items = unsafe {
            call!(system, removeAllMenuItems())?;
            let (restart, map) = (restart.as_ptr().cast(), map.as_ptr().cast());
            let x_ray = x_ray.as_ptr().cast();
            [
                call!(system, addMenuItem(restart, Some(on_restart), none))?,
                call!(system, addMenuItem(map, Some(on_map), none))?,
                call!(
                    system,
                    addCheckmarkMenuItem(x_ray, tick, Some(on_x_ray), none)
                )?,
            ]
        };
        ensure!(
            !items.contains(&null_mut()),
            "cannot add to the system menu"
        );
        Ok(Self {
            system,
            x_ray: items[2],
            ticked,
        })
    }

    /// Keeps the checkmark in step with the game, which can switch X-ray by itself.
    pub fn show_x_ray(&mut self, ticked: bool) -> Result<()> {
        if ticked != self.ticked {
            self.ticked = ticked;
            // SAFETY: the item is ours, and has not been removed.
            unsafe { call!(self.system, setMenuItemValue(self.x_ray, ticked.into())) }?;
        }
        Ok(())
    }

    /// The checkmark as the player left it, who may have switched it any number of times.
    pub fn read_x_ray(&mut self) -> Result<bool> {
        // SAFETY: the item is ours, and has not been removed.
        self.ticked = unsafe { call!(self.system, getMenuItemValue(self.x_ray)) }? != 0;
        Ok(self.ticked)
    }
}

extern "C" fn on_restart(_: *mut c_void) {
    notify(SystemEvent::RestartRoom);
}

extern "C" fn on_map(_: *mut c_void) {
    notify(SystemEvent::RoomMap);
}

extern "C" fn on_x_ray(_: *mut c_void) {
    with_program(|program| program.run(Shell::x_ray_chosen));
}
