//! Keeps the drawing of any room within a frame's time.
//!
//! A player's room can stack ten machines that are each as large as the screen. Its repainting is
//! then spread over several frames, while the rules keep their pace. The costs here are estimates,
//! fitted to the emulator's counts, so that every machine draws the same frames.

use super::display_list::{DisplayList, Item};
use crate::gfx::{Area, Damage, area};

/// The instructions that one frame may take. A fifth of the real budget is left for error.
const BUDGET: i32 = 480_000;
/// What drawing is given however busy the frame is, so that the picture never stands still.
const LEAST_BUDGET: i32 = 60_000;
/// The cost of painting one row of the background's tiles, and of listing one item.
const BACKGROUND_ROW: i32 = 24_000;
const LISTING: i32 = 800;
/// A box of fewer pixels cannot overrun the budget by much, so it is never cut.
const SMALL: i32 = 4_000;
/// The fewest rows that a box is cut to.
const FEWEST_ROWS: i32 = 8;

/// About how many instructions it takes to erase a box, and to draw the layers of the HUD on it.
fn cost_of_box(stale: Area, items: usize) -> i32 {
    2_500 + 14 * items as i32 + stale.area() * 2 / 3
}

/// About how many instructions it takes to draw the part `seen` of an item.
pub fn cost_of_item(item: &Item<'_>, seen: Area) -> i32 {
    match item {
        Item::Mover(_) => 3_000 + 30 * (seen.width() + seen.height()) + 5 * seen.area() / 2,
        _ => 450 + 20 * seen.height() + seen.area(),
    }
}

/// Chooses what to repaint in each frame.
pub struct Pacer {
    /// What earlier frames had no time for. It is all repainted before anything newer.
    overdue: Damage,
    /// What is left of this frame's budget.
    budget: i32,
}

impl Pacer {
    pub const IDLE: Self = Self {
        overdue: Damage::NONE,
        budget: 0,
    };

    /// Begins a frame that has already painted `rows` of the background and listed `items`, and whose
    /// other work takes `reserved` instructions.
    pub fn begin_frame(&mut self, reserved: i32, rows: usize, items: usize) {
        let spent = reserved + BACKGROUND_ROW * rows as i32 + LISTING * items as i32;
        self.budget = (BUDGET - spent).max(LEAST_BUDGET);
    }

    /// Whether the last frame had time for everything.
    pub fn is_up_to_date(&self) -> bool {
        self.budget > 0
    }

    pub fn spend(&mut self, instructions: i32) {
        self.budget -= instructions;
    }

    /// The next box to repaint within `clip`, if there is any and there is time for it.
    pub fn next(&mut self, list: &mut DisplayList<'_>, clip: Area) -> Option<Area> {
        let (stale, is_overdue) = loop {
            let overdue = self.overdue.pop();
            if let Some(stale) = overdue.or_else(|| list.damage.pop())?.intersection(&clip) {
                break (stale, overdue.is_some());
            }
        };
        let rows = self.affordable_rows(list, stale);
        let (x, y, width) = (stale.min_x(), stale.min_y(), stale.width());
        if rows < stale.height() {
            self.budget = 0;
            (self.overdue).add(area(x, y + rows, width, stale.height() - rows));
            while !is_overdue && let Some(rest) = list.damage.pop() {
                self.overdue.add(rest);
            }
        }
        let now = area(x, y, width, rows);
        self.spend(cost_of_box(now, list.len()));
        (rows > 0).then_some(now)
    }

    /// How many of a box's rows there is time for, from its top.
    fn affordable_rows(&self, list: &DisplayList<'_>, stale: Area) -> i32 {
        if self.budget <= 0 {
            return 0;
        } else if stale.area() < SMALL {
            return stale.height();
        }
        let mut rows = stale.height();
        while rows > FEWEST_ROWS && cost_of_repaint(list, stale, rows) > self.budget {
            rows = (rows * 2 / 3).max(FEWEST_ROWS);
        }
        rows
    }
}

/// About how many instructions it takes to repaint the top `rows` of a box.
fn cost_of_repaint(list: &DisplayList<'_>, stale: Area, rows: i32) -> i32 {
    let top = area(stale.min_x(), stale.min_y(), stale.width(), rows);
    let mut cost = cost_of_box(top, list.len());
    list.within(top, &mut |bounds, item| {
        cost += bounds
            .intersection(&top)
            .map_or(0, |seen| cost_of_item(item, seen));
    });
    cost
}
