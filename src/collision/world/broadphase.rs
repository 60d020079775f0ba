//! The broadphase: a uniform grid that finds the boxes near a box without testing every pair.
//!
//! Each box is listed once, under the grid cell of its top left corner, so a search reaches up and
//! to the left by the size of the largest. The endless grid is folded onto a fixed number of lists.
//! Boxes more than two cells across would make every search wide, and share one list instead.

use crate::collision::bounds::{Bounds, Pair, X, Y};

const END: u16 = u16::MAX;
/// Special values of [`Link::list`]: the list of large boxes, and no list.
const LARGE: u16 = u16::MAX;
const ABSENT: u16 = u16::MAX - 1;
/// How many keys a row of cells takes: more than fit across the world. It is odd, and a little over
/// a power of two, so that neighbouring rows fold onto different lists.
const STRIDE: u32 = (1 << 14) + 181;

/// A box's entry in its list. A search reads only this of most boxes, so it is kept small.
#[derive(Clone, Copy, Debug)]
struct Link {
    /// The [`rough`] place of its top left corner.
    corner: u32,
    next: u16,
    list: u16,
}

/// A place in sixteenths of a pixel, as y × 65,536 + x, so that one subtraction compares both. It
/// tells apart only places that are within 2,048 px.
#[inline(always)]
fn rough(at: Pair) -> u32 {
    (at[Y] >> 12 << 16).wrapping_add(at[X] >> 12) as u32
}

/// A cell's number. Cells left of zero or above it wrap.
#[inline(always)]
fn key_of(column: u32, row: u32) -> u32 {
    row.wrapping_mul(STRIDE).wrapping_add(column)
}

/// The bits that are set in a difference of [`rough`] places if either part is negative.
const SIGNS: u32 = 0x8000_8000;

/// With fewer boxes than this, it is quicker to test them all.
const CROWD: usize = 32;
/// One more than the boxes that a [`Nearby`] can list.
const NEARBY: usize = 8;

/// The boxes that a search found, if they were few.
#[derive(Clone, Copy)]
pub(super) struct Nearby {
    count: usize,
    indices: [u16; NEARBY],
}

impl Nearby {
    /// No list, so the next leg must search. A search that finds too many gives the same.
    pub const UNKNOWN: Self = Self {
        count: usize::MAX,
        indices: [0; NEARBY],
    };

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// In a crowd no processor can predict `wanted`. A wrong guess costs a desktop's too much, so
    /// there this has no branch.
    #[inline(always)]
    fn add_if(&mut self, wanted: bool, index: usize) {
        if wanted || !cfg!(small_code) {
            self.indices[self.count % NEARBY] = index as u16;
            self.count += usize::from(wanted);
        }
    }

    /// Drops a box from the list if it is the only one there, which is the usual case.
    #[inline]
    pub fn forget(&mut self, index: usize) {
        if self.count == 1 && usize::from(self.indices[0]) == index {
            self.count = 0;
        }
    }

    /// Their indices, if they are known.
    #[inline]
    pub fn known(&self) -> Option<&[u16]> {
        self.indices[..NEARBY - 1].get(..self.count)
    }
}

#[derive(Clone, Copy, Debug)]
// The tables come last, so that the rest is within the short offsets of an ARM load.
#[repr(C)]
pub(super) struct Broadphase<const N: usize> {
    large: u16,
    /// A cell is `1 << shift` bits across.
    shift: u32,
    /// One bit less than the greatest size of any box that has been listed under a cell.
    reach: i32,
    /// One past the highest index that has been used.
    used: usize,
    lists: [[u16; 2]; N],
    links: [Link; N],
    boxes: [Bounds; N],
}

impl<const N: usize> Broadphase<N> {
    /// How many of the lists are used: a power of two, so that folding is a mask.
    const LISTS: u32 = 1 << if N < 1 << 14 { (2 * N).ilog2() } else { 15 };

    pub const fn new() -> Self {
        Self {
            large: END,
            shift: 16 + 4,
            reach: 0,
            used: 0,
            lists: [[END; 2]; N],
            links: [Link {
                corner: 0,
                next: END,
                list: ABSENT,
            }; N],
            boxes: [Bounds::ZERO; N],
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
        (self.links.get(index)).is_some_and(|link| link.list != ABSENT)
    }

    #[inline(always)]
    pub fn bounds(&self, index: usize) -> Bounds {
        self.boxes[index]
    }

    /// Adds a box, or gives one another size.
    pub fn put(&mut self, index: usize, bounds: Bounds) {
        let size = bounds.size(X).max(bounds.size(Y));
        self.used = self.used.max(index + 1);
        (self.boxes[index], self.links[index].corner) = (bounds, rough(bounds.min));
        if size > 2 << self.shift {
            return self.relist(index, LARGE);
        }
        self.reach = self.reach.max(size - 1);
        self.relist(index, Self::list_of(self.key_at(bounds.min)));
    }

    /// Moves a box without changing its size.
    #[inline(always)]
    pub fn shift_to(&mut self, index: usize, bounds: Bounds) {
        let list = Self::list_of(self.key_at(bounds.min));
        let link = &mut self.links[index];
        (self.boxes[index], link.corner) = (bounds, rough(bounds.min));
        if link.list != list && link.list < ABSENT {
            self.relist(index, list);
        }
    }

    pub fn remove(&mut self, index: usize) {
        self.relist(index, ABSENT);
    }

    fn relist(&mut self, index: usize, list: u16) {
        let Link {
            list: old, next, ..
        } = self.links[index];
        if old != ABSENT {
            let mut before = usize::from(*self.head(old));
            if before == index {
                *self.head(old) = next;
            } else {
                while usize::from(self.links[before].next) != index {
                    before = self.links[before].next.into();
                }
                self.links[before].next = next;
            }
        }
        self.links[index].list = list;
        if list != ABSENT {
            self.links[index].next = core::mem::replace(self.head(list), index as u16);
        }
    }

    #[inline(always)]
    fn head(&mut self, list: u16) -> &mut u16 {
        let lists = self.lists.as_flattened_mut();
        match list {
            LARGE => &mut self.large,
            _ => &mut lists[usize::from(Self::list_of(list.into()))],
        }
    }

    #[inline(always)]
    fn list_of(key: u32) -> u16 {
        (key % Self::LISTS) as u16
    }

    #[inline(always)]
    fn cell_at(&self, at: i32) -> u32 {
        (at >> self.shift) as u32
    }

    #[inline(always)]
    fn key_at(&self, at: Pair) -> u32 {
        key_of(self.cell_at(at[X]), self.cell_at(at[Y]))
    }

    /// The first key of the cells that a box overlapping `area` may be listed under, and how many
    /// more cells there are across and down.
    #[inline(always)]
    fn cells_around(&self, area: &Bounds) -> (u32, u32, u32) {
        let first = |axis: usize| self.cell_at(area.min[axis] - self.reach);
        let more = |axis: usize| self.cell_at(area.max[axis] - 1).wrapping_sub(first(axis));
        (key_of(first(X), first(Y)), more(X), more(Y))
    }

    #[inline(always)]
    fn first_under(&self, key: u32) -> u16 {
        self.lists.as_flattened()[usize::from(Self::list_of(key))]
    }

    /// Lists the boxes, other than the one at `except`, that overlap `area`. One may come twice.
    #[cfg_attr(small_code, inline(never), optimize(speed))]
    #[cfg_attr(not(small_code), inline(always))]
    pub fn nearby(&mut self, area: &Bounds, except: usize, nearby: &mut Nearby) {
        if self.used.min(N) < CROWD {
            nearby.count = 0;
            return self.scan(area, |index, _| nearby.add_if(index != except, index));
        }
        let (mut key, across, down) = self.cells_around(area);
        // Up to four cells of up to 256 px are well within what rough places can compare.
        if across | down > 3 || self.shift > 16 + 8 {
            return self.search_nearby(area, except, nearby);
        }
        nearby.count = 0;
        let mut index = usize::from(self.large);
        while let Some(link) = self.links.get(index) {
            nearby.add_if(index != except && self.boxes[index].overlaps(area), index);
            index = link.next.into();
        }
        let least = rough([area.min[X] - self.reach, area.min[Y] - self.reach]);
        let most = rough(area.max);
        // Move this body's entry out of range during the search, so the loop need not skip it.
        self.links[except].corner ^= 1 << 31;
        key %= Self::LISTS; // So that the sums below do not wrap.
        let mut row_end = key + across;
        let end = row_end + down * STRIDE;
        loop {
            index = self.first_under(key).into();
            while let Some(link) = self.links.get(index) {
                let outside = link.corner.wrapping_sub(least) | most.wrapping_sub(link.corner);
                nearby.add_if(outside & SIGNS == 0, index);
                index = link.next.into();
            }
            if key < row_end {
                key += 1;
            } else if key < end {
                row_end += STRIDE;
                key = row_end - across;
            } else {
                break;
            }
        }
        self.links[except].corner ^= 1 << 31;
        if nearby.known().is_some() {
            for place in 0..core::mem::take(&mut nearby.count) {
                let index = usize::from(nearby.indices[place % NEARBY]);
                nearby.add_if(self.boxes[index].overlaps(area), index);
            }
        }
    }

    #[inline(never)]
    fn search_nearby(&self, area: &Bounds, except: usize, nearby: &mut Nearby) {
        nearby.count = 0;
        self.search(area, |index, _| nearby.add_if(index != except, index));
    }

    /// The lowest index, from `least` up, of a box that overlaps `area` and is `wanted`.
    pub fn first_from(
        &self,
        least: usize,
        area: &Bounds,
        wanted: impl Fn(usize, &Bounds) -> bool,
    ) -> Option<usize> {
        let mut first = None;
        self.search(area, |at, bounds| {
            if at >= least && first.is_none_or(|first| at < first) && wanted(at, bounds) {
                first = Some(at);
            }
        });
        first
    }

    /// [`search`](Self::search), by testing every box.
    #[inline(always)]
    fn scan(&self, area: &Bounds, mut found: impl FnMut(usize, &Bounds)) {
        for index in 0..self.used.min(N) {
            if self.boxes[index].overlaps(area) && self.links[index].list != ABSENT {
                found(index, &self.boxes[index]);
            }
        }
    }

    /// Calls `found` once for each box that overlaps `area`, in no particular order.
    #[inline]
    pub fn search(&self, area: &Bounds, mut found: impl FnMut(usize, &Bounds)) {
        // With few boxes, or over a wide area, going by cell would be more work.
        let cells = (self.used.min(N) >= CROWD).then(|| self.cells_around(area));
        let cells =
            cells.filter(|(_, across, down)| ((across + 1) * (down + 1)) as usize * 2 <= self.used);
        let Some((first, across, down)) = cells else {
            return self.scan(area, found);
        };
        let mut follow = |first: u16, key: Option<u32>| {
            let mut index = usize::from(first);
            while let Some(link) = self.links.get(index) {
                let bounds = &self.boxes[index];
                // Two of the cells may have been folded onto one list.
                if bounds.overlaps(area) && key.is_none_or(|key| key == self.key_at(bounds.min)) {
                    found(index, bounds);
                }
                index = link.next.into();
            }
        };
        follow(self.large, None);
        for row in 0..down + 1 {
            for column in 0..across + 1 {
                let key = first.wrapping_add(key_of(column, row));
                follow(self.first_under(key), Some(key));
            }
        }
    }
}
