//! The parts of the screen that are out of date.

use heapless::Vec;

use super::geometry::{Area, SCREEN};

/// Boxes to redraw. They may overlap, so each must be redrawn from the background up.
#[derive(Clone, Debug, Default)]
pub struct Damage(Vec<Area, 24>);

impl Damage {
    /// Nothing to redraw.
    pub const NONE: Self = Self(Vec::new());

    /// Adds a box. It joins one that is there already if little more would be redrawn that way, or
    /// if there is no room for another.
    #[cfg_attr(small_code, optimize(speed))]
    pub fn add(&mut self, area: Area) {
        let Some(area) = area.intersection(&SCREEN) else {
            return;
        };
        // A box costs about as much to set up as this many pixels do to redraw.
        const OVERHEAD: i32 = 200;
        let cheap =
            |old: &&mut Area| old.union(&area).area() <= old.area() + area.area() + OVERHEAD;
        if let Some(old) = self.0.iter_mut().find(cheap) {
            *old = old.union(&area);
        } else if self.0.push(area).is_err() {
            let growth = |old: &&mut Area| old.union(&area).area() - old.area();
            if let Some(old) = self.0.iter_mut().min_by_key(growth) {
                *old = old.union(&area);
            }
        }
    }

    /// Takes out a box to redraw.
    pub fn pop(&mut self) -> Option<Area> {
        self.0.pop()
    }
}
