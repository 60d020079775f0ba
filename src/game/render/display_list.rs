//! The list of everything in a room's picture that can change, from back to front.
//!
//! Each step writes the list again over the last one. Where an item differs from the one that it
//! replaces, the boxes of both are marked for repainting. Something that comes and goes calls
//! [`DisplayList::skip`] while it is absent, so that the items after it keep their places.

use core::ops::Range;

use heapless::Vec;

use super::art::centred_at;
use crate::game::room::{Area, Spot, View};
use crate::gfx::{Damage, Sprite, area};
use crate::{Axis, Side};

/// Enough for a room with the most of everything, and a cord from every plate to every machine.
const CAPACITY: usize = 320;
/// The most [groups](DisplayList::group).
pub const GROUPS: usize = 32;

/// What an entry of the list shows. Equal items in equal boxes look the same.
#[derive(Clone, Copy, PartialEq)]
pub enum Item<'a> {
    Nothing,
    /// A frame and its top left.
    Sprite(Sprite<'a>, Spot),
    /// A trim, repeated along the middle of the box.
    Trim(Sprite<'a>, Axis),
    /// A black line along the box, with a white edge on either side.
    Line(Axis),
    Mover(MoverItem),
    /// Water that fills the box, wherever there is no wall.
    Water(View),
    /// The waves along the middle of the box, and how far they have rolled.
    Waves(u8),
    /// A cork that fills the box, but for its fringe.
    Cork,
}

/// All that can change about a mover's picture.
#[derive(Clone, Copy, PartialEq)]
pub struct MoverItem {
    /// Its place in the room's list of movers.
    pub index: u8,
    /// The top left of its box.
    pub at: Spot,
    /// The frame of its gear.
    pub turn: u8,
    /// The way that its arrow points.
    pub heading: Side,
    /// A bit for each of its plates that is weighted.
    pub weighted: u8,
    pub view: View,
}

/// Items from back to front, each with the box that it is clipped to.
// Small fields come first, within the short offsets of an ARM load.
#[repr(C)]
pub struct DisplayList<'a> {
    written: usize,
    /// The items that each group wrote last.
    groups: [Range<usize>; GROUPS],
    pub damage: Damage,
    items: Vec<(Area, Item<'a>), CAPACITY>,
}

impl<'a> DisplayList<'a> {
    pub const EMPTY: Self = Self {
        items: Vec::new(),
        written: 0,
        groups: [const { 0..0 }; GROUPS],
        damage: Damage::NONE,
    };

    /// How many items there are.
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Starts to write the list again.
    pub fn begin(&mut self) {
        self.written = 0;
    }

    /// Calls `write` for the items of the `nth` group, unless they can stay as they are. They can if
    /// they are still in their places, and `is_stale` says no when it is told how many there are.
    #[inline(always)]
    pub fn group(
        &mut self,
        nth: usize,
        is_stale: impl Fn(usize) -> bool,
        write: impl Fn(&mut Self),
    ) {
        let Range { start, end } = self.groups[nth % GROUPS];
        if start != self.written || is_stale(end - start) {
            let start = self.written;
            write(self);
            self.groups[nth % GROUPS] = start..self.written;
            return;
        }
        if cfg!(debug_assertions) {
            let pending = core::mem::take(&mut self.damage);
            write(self);
            let damage = core::mem::replace(&mut self.damage, pending).pop();
            debug_assert_eq!((damage, self.written), (None, end), "group {nth} was stale");
        }
        self.written = end;
    }

    /// Writes the next item.
    #[cfg_attr(small_code, optimize(speed))]
    pub fn put(&mut self, bounds: Area, item: Item<'a>) {
        match self.items.get_mut(self.written) {
            Some(old) if old.0 == bounds && old.1 == item => {}
            Some(old) => {
                self.damage.add(old.0);
                self.damage.add(bounds);
                *old = (bounds, item);
            }
            None => {
                if self.items.push((bounds, item)).is_ok() {
                    self.damage.add(bounds);
                }
            }
        }
        self.written += 1;
    }

    /// Keeps the next `count` items as they are, if the last of them is this very mover. Returns
    /// whether it did.
    pub fn keep_through_mover(&mut self, count: usize, mover: MoverItem) -> bool {
        let last = self.items.get(self.written + count - 1);
        let same = matches!(last, Some((_, Item::Mover(old))) if *old == mover);
        self.written += if same { count } else { 0 };
        same
    }

    /// Empties the list for another room, with nothing marked for repainting.
    pub fn clear(&mut self) {
        self.items.clear();
        self.damage = Damage::NONE;
    }

    /// Writes a mover whose `plain` rows of the screen all look alike. If it has only slid up or
    /// down, the rows that were plain before too are not repainted, which for a tall one is most.
    pub fn put_mover(&mut self, bounds: Area, mover: MoverItem, plain: Range<i32>) {
        if let Some((old_bounds, Item::Mover(old))) = self.items.get_mut(self.written)
            && (old.index, old.at.x, old.view) == (mover.index, mover.at.x, mover.view)
            && let slid = mover.at.y - old.at.y
            && let kept = (plain.start + (-slid).max(0)..plain.end - slid.max(0))
            && slid != 0
            && !kept.is_empty()
        {
            let both = old_bounds.union(&bounds);
            for rows in [both.min_y()..kept.start, kept.end..both.max_y()] {
                let height = rows.end - rows.start;
                self.damage
                    .add(area(both.min_x(), rows.start, both.width(), height));
            }
            (*old_bounds, *old) = (bounds, mover);
            self.written += 1;
        } else {
            self.put(bounds, Item::Mover(mover));
        }
    }

    /// Writes a body of water. If only its level has changed, only the rows between the two levels
    /// are repainted.
    pub fn put_water(&mut self, bounds: Area, view: View) {
        if let Some((old, Item::Water(old_view))) = self.items.get_mut(self.written)
            && *old_view == view
            && (old.x_range(), old.max_y()) == (bounds.x_range(), bounds.max_y())
        {
            let (top, rows) = (
                old.min_y().min(bounds.min_y()),
                old.height() - bounds.height(),
            );
            self.damage
                .add(area(old.min_x(), top, old.width(), rows.abs()));
            *old = bounds;
            self.written += 1;
        } else {
            self.put(bounds, Item::Water(view));
        }
    }

    /// Keeps a place for something that is not there now.
    pub fn skip(&mut self) {
        match self.items.get(self.written) {
            Some((_, Item::Nothing)) => self.written += 1,
            _ => self.put(area(0, 0, 0, 0), Item::Nothing),
        }
    }

    /// Writes a frame with its top left at `at`.
    pub fn sprite(&mut self, sprite: Sprite<'a>, at: Spot) {
        self.put(sprite.bounds(at.x, at.y), Item::Sprite(sprite, at));
    }

    /// Writes a frame with its middle at `at`.
    pub fn stamp(&mut self, sprite: Sprite<'a>, at: Spot) {
        self.sprite(sprite, centred_at(sprite, at));
    }

    /// Drops the items that were not written again.
    pub fn end(&mut self) {
        while self.items.len() > self.written
            && let Some((bounds, _)) = self.items.pop()
        {
            self.damage.add(bounds);
        }
    }

    /// Calls `draw` for each item that reaches into `clip`.
    #[inline(never)]
    #[cfg_attr(small_code, optimize(speed))]
    pub fn within(&self, clip: Area, draw: &mut dyn FnMut(Area, &Item<'a>)) {
        let (left, top, right, bottom) = (clip.min_x(), clip.min_y(), clip.max_x(), clip.max_y());
        for (bounds, item) in &self.items {
            let (x, y, size) = (bounds.origin.x, bounds.origin.y, bounds.size);
            if x < right && left < x + size.width && y < bottom && top < y + size.height {
                draw(*bounds, item);
            }
        }
    }
}
