//! The cached picture of everything in a room that stands still.
//!
//! Painting all of it takes several frames' work. So when the room tips, or the player asks to see
//! the works, the change spreads from the bunny's row, two rows of tiles a step.

use super::art::Art;
use super::display_list::{DisplayList, Item};
use super::scene::StaticScene;
use super::{terrain, things};
use crate::Axis;
use crate::game::room::{Area, ROWS, Room, TILE, View};
use crate::game::rules::Snapshot;
use crate::gfx::{Damage, SCREEN, Still, area};

const ROWS_A_STEP: usize = 2;

/// What a row of tiles shows.
#[derive(Clone, Copy, PartialEq)]
struct RowState {
    view: View,
    works: bool,
}

impl RowState {
    fn of(snapshot: &Snapshot) -> Self {
        Self {
            view: snapshot.view,
            works: snapshot.show_works,
        }
    }
}

// Small fields come first, within the short offsets of an ARM load.
#[repr(C)]
pub struct Background {
    /// What each row should show now.
    wanted: [RowState; ROWS],
    /// What each row of `still` holds.
    painted: [Option<RowState>; ROWS],
    /// What every row is changing to.
    target: RowState,
    /// Whether some rows have yet to change.
    spreading: bool,
    /// Whether every row holds what it should.
    up_to_date: bool,
    still: Still,
}

impl Background {
    pub const EMPTY: Self = {
        let state = RowState {
            view: View::Upright,
            works: false,
        };
        Self {
            still: Still::EMPTY,
            wanted: [state; ROWS],
            painted: [None; ROWS],
            target: state,
            spreading: false,
            up_to_date: false,
        }
    };

    pub fn still(&self) -> &Still {
        &self.still
    }

    pub fn is_spreading(&self) -> bool {
        self.spreading
    }

    pub fn enter(&mut self, snapshot: &Snapshot) {
        (self.target, self.spreading) = (RowState::of(snapshot), false);
        (self.wanted, self.painted) = ([self.target; ROWS], [None; ROWS]);
        self.up_to_date = false;
    }

    pub fn step(&mut self, snapshot: &Snapshot) {
        let target = RowState::of(snapshot);
        if target == self.target && !self.spreading {
            return;
        }
        (self.target, self.up_to_date) = (target, false);
        for _ in 0..ROWS_A_STEP {
            let rows = (0..).zip(&mut self.wanted);
            let stale = rows.filter(|(_, state)| **state != target);
            let nearest = stale.min_by_key(|(row, _)| (row * TILE - snapshot.bunny.at.y).abs());
            self.spreading = nearest.map(|(_, state)| *state = target).is_some();
        }
    }

    /// Lists the lines where one view meets the other while the room tips.
    pub fn list(&self, list: &mut DisplayList<'_>) {
        if !self.spreading {
            list.skip();
            return list.skip();
        }
        core::hint::cold_path();
        let mut folds = (1..ROWS).filter(|&row| self.wanted[row - 1].view != self.wanted[row].view);
        for row in [folds.next(), folds.next_back()] {
            let line = Item::Line(Axis::X);
            match row {
                Some(row) => list.put(area(0, row as i32 * TILE - 2, SCREEN.width(), 4), line),
                None => list.skip(),
            }
        }
    }

    /// Paints the rows that are out of date and cross `visible`. Behind an opening iris, that
    /// spreads the work over the iris's frames. Returns how many it painted.
    pub fn paint(
        &mut self,
        art: &Art<'_>,
        room: &Room,
        visible: Area,
        damage: &mut Damage,
    ) -> usize {
        match self.up_to_date {
            true => 0,
            false => self.paint_stale_rows(art, room, visible, damage),
        }
    }

    #[cold]
    #[inline(never)]
    fn paint_stale_rows(
        &mut self,
        art: &Art<'_>,
        room: &Room,
        visible: Area,
        damage: &mut Damage,
    ) -> usize {
        let mut painted = 0;
        let top = (visible.min_y() / TILE) as usize;
        let end = ((visible.max_y() + TILE - 1) / TILE) as usize;
        while let Some(first) = (top..end).find(|&row| self.painted[row] != Some(self.wanted[row]))
        {
            let state = self.wanted[first];
            let alike =
                |&row: &usize| self.wanted[row] == state && self.painted[row] != Some(state);
            let count = (first..end).take_while(alike).count();
            self.painted[first..first + count].fill(Some(state));
            let band = area(0, first as i32 * TILE, SCREEN.width(), count as i32 * TILE);
            let view = state.view;
            let scene = StaticScene { art, room, view };
            self.still.canvas().clipped(band, |canvas| {
                terrain::paint_backdrop(scene, canvas);
                things::track::clear_backdrop(scene, canvas);
                terrain::paint(scene, state.works, canvas);
                things::paint(scene, state.works, canvas);
            });
            damage.add(band);
            painted += count;
        }
        self.up_to_date = (top, end) == (0, ROWS);
        painted
    }
}
