//! A uniform grid that finds the boxes near a box without testing every pair.
//!
//! Each box is listed once, under the grid cell of its top left corner, so a search reaches up and
//! to the left by the size of the largest. The endless grid is folded onto a fixed number of lists.
//! Boxes more than two cells across would make every search wide, and share one list instead.

use crate::bounds::{Bounds, Pair, X, Y};

const END: u16 = u16::MAX;
/// In place of a cell's key: in the list of large boxes, or in no list.
const LARGE: u32 = u32::MAX;
const ABSENT: u32 = u32::MAX - 1;
/// Keys a row, more than there are cells across the world. It is odd, and a little over a power of
/// two, so that neighbouring rows fold onto different lists.
const STRIDE: u32 = (1 << 14) + 181;

#[derive(Clone, Copy, Debug)]
struct Entry {
    bounds: Bounds,
    key: u32,
    next: u16,
}

/// The boxes that a search found, if they were few.
#[derive(Clone, Copy)]
pub(super) struct Nearby {
    count: usize,
    indices: [u16; 6],
}

impl Nearby {
    /// Too many to list, or not known.
    pub const MANY: Self = Self {
        count: usize::MAX,
        indices: [0; 6],
    };

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Says that a box no longer matters. More often than not it was the only one.
    #[inline]
    pub fn forget(&mut self, index: usize) {
        if self.count == 1 && usize::from(self.indices[0]) == index {
            self.count = 0;
        }
    }

    /// Their indices, if they are known.
    #[inline]
    pub fn known(&self) -> Option<&[u16]> {
        self.indices.get(..self.count)
    }
}

#[derive(Clone, Debug)]
// The tables come last, so that the rest is within the short offsets of an ARM load.
#[repr(C)]
pub(super) struct Grid<const N: usize> {
    large: u16,
    /// A cell is `1 << shift` bits across.
    shift: u32,
    /// One bit less than the greatest size of any box that has been listed under a cell.
    reach: i32,
    /// One past the highest index that has been used.
    used: usize,
    lists: [[u16; 2]; N],
    entries: [Entry; N],
}

impl<const N: usize> Grid<N> {
    pub const fn new() -> Self {
        Self {
            entries: [Entry {
                bounds: Bounds::ZERO,
                key: ABSENT,
                next: END,
            }; N],
            lists: [[END; 2]; N],
            large: END,
            shift: 16 + 4,
            reach: 0,
            used: 0,
        }
    }

    pub fn clear(&mut self) {
        (0..self.used).for_each(|index| self.remove(index));
        (self.reach, self.used) = (0, 0);
    }

    /// Makes cells `pixels` across, rounded up to a power of two from 4 to 1,024.
    pub fn set_cell_size(&mut self, pixels: i32) {
        self.shift = 16 + (pixels.clamp(4, 1024) as u32).next_power_of_two().ilog2();
        self.reach = 0;
        for index in 0..self.used {
            if self.contains(index) {
                self.put(index, self.bounds(index));
            }
        }
    }

    #[inline]
    pub fn used(&self) -> usize {
        self.used
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.entries
            .get(index)
            .is_some_and(|entry| entry.key != ABSENT)
    }

    #[inline]
    pub fn bounds(&self, index: usize) -> Bounds {
        self.entries[index].bounds
    }

    /// Adds a box, or gives one another size.
    pub fn put(&mut self, index: usize, bounds: Bounds) {
        let size = bounds.size(X).max(bounds.size(Y));
        let large = size > 2 << self.shift;
        self.reach = if large {
            self.reach
        } else {
            self.reach.max(size - 1)
        };
        self.used = self.used.max(index + 1);
        self.entries[index].bounds = bounds;
        self.relist(
            index,
            if large {
                LARGE
            } else {
                self.key_at(bounds.min)
            },
        );
    }

    /// Moves a box without changing its size.
    #[inline]
    pub fn shift_to(&mut self, index: usize, bounds: Bounds) {
        let key = self.key_at(bounds.min);
        let entry = &mut self.entries[index];
        entry.bounds = bounds;
        if entry.key != key && entry.key < ABSENT {
            self.relist(index, key);
        }
    }

    pub fn remove(&mut self, index: usize) {
        self.relist(index, ABSENT);
    }

    fn relist(&mut self, index: usize, key: u32) {
        let Entry { key: old, next, .. } = self.entries[index];
        if old != ABSENT {
            let mut before = usize::from(*self.list_mut(old));
            if before == index {
                *self.list_mut(old) = next;
            } else {
                while usize::from(self.entries[before].next) != index {
                    before = self.entries[before].next.into();
                }
                self.entries[before].next = next;
            }
        }
        self.entries[index].key = key;
        if key != ABSENT {
            self.entries[index].next = core::mem::replace(self.list_mut(key), index as u16);
        }
    }

    fn list_mut(&mut self, key: u32) -> &mut u16 {
        match key {
            LARGE => &mut self.large,
            _ => &mut self.lists.as_flattened_mut()[key as usize % (2 * N)],
        }
    }

    #[inline]
    fn cell_at(&self, at: i32) -> u32 {
        (at as u32 ^ 1 << 31) >> self.shift
    }

    #[inline]
    fn key_at(&self, at: Pair) -> u32 {
        self.cell_at(at[Y]) * STRIDE + self.cell_at(at[X])
    }

    /// The boxes, other than the one at `except`, that overlap `area`.
    #[inline(always)]
    pub fn nearby(&self, area: &Bounds, except: usize) -> Nearby {
        let mut nearby = Nearby {
            count: 0,
            ..Nearby::MANY
        };
        let mut note = |index: usize, _: &Bounds| {
            if index != except {
                if let Some(place) = nearby.indices.get_mut(nearby.count) {
                    *place = index as u16;
                }
                nearby.count += 1;
            }
        };
        if !self.search_cells(area, &mut note) {
            self.search_all(area, note);
        }
        nearby
    }

    /// Calls `found` once for each box that overlaps `area`, in no particular order.
    #[inline]
    pub fn search(&self, area: &Bounds, mut found: impl FnMut(usize, &Bounds)) {
        if !self.search_cells(area, &mut found) {
            self.search_all(area, found);
        }
    }

    /// Searches by cell, unless with so few boxes or so wide an area that would be more work.
    #[inline(always)]
    fn search_cells(&self, area: &Bounds, found: &mut impl FnMut(usize, &Bounds)) -> bool {
        let before = |axis: usize| self.cell_at(area.min[axis] - self.reach);
        let more = |axis: usize| self.cell_at(area.max[axis] - 1) - before(axis);
        let (across, down) = (more(X), more(Y));
        if ((across + 1) * (down + 1)) as usize * 4 > self.used {
            return false;
        }
        let mut follow = |mut index: u16, key: u32| {
            while let Some(entry) = self.entries.get(usize::from(index)) {
                if entry.bounds.overlaps(area) && entry.key == key {
                    found(index.into(), &entry.bounds);
                }
                index = entry.next;
            }
        };
        follow(self.large, LARGE);
        let mut key = before(Y) * STRIDE + before(X);
        let mut row_end = key + across;
        let last = row_end + down * STRIDE;
        loop {
            follow(self.lists.as_flattened()[key as usize % (2 * N)], key);
            if key < row_end {
                key += 1;
            } else if key < last {
                row_end += STRIDE;
                key = row_end - across;
            } else {
                return true;
            }
        }
    }

    #[inline]
    fn search_all(&self, area: &Bounds, mut found: impl FnMut(usize, &Bounds)) {
        for index in 0..self.used.min(N) {
            let entry = &self.entries[index];
            if entry.bounds.overlaps(area) && entry.key != ABSENT {
                found(index, &entry.bounds);
            }
        }
    }
}
