//! The list of all that can change in a room's picture. Each step writes it anew over the last
//! one, and wherever a piece differs from the one that it replaces, both are marked for repainting.
//! Something that comes and goes keeps its place in the list, so that the rest still match.

use heapless::Vec;

use super::art::centring;
use super::captions::Caption;
use super::fixtures::Aim;
use super::movers::MoverPiece;
use crate::game::room::{Area, Spot};
use crate::gfx::{Damage, Sprite, area};

/// Enough for a room with the most of everything.
const PIECES: usize = 128;

/// What a piece shows. Two that are equal look the same.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind<'a> {
    Nothing,
    /// A frame and its top left.
    Sprite(Sprite<'a>, Spot),
    Mover(MoverPiece),
    Cords {
        plate: usize,
        taut: bool,
    },
    Aim(Aim),
    Caption(Caption),
    /// Where one view meets the other while the room tips.
    Fold,
}

/// Pieces from back to front, each with the box that it is clipped to.
pub struct Pieces<'a> {
    list: Vec<(Area, Kind<'a>), PIECES>,
    written: usize,
    pub damage: Damage,
}

impl<'a> Pieces<'a> {
    pub const NONE: Self = Self {
        list: Vec::new(),
        written: 0,
        damage: Damage::NONE,
    };

    pub fn begin(&mut self) {
        self.written = 0;
    }

    #[cfg_attr(small_code, optimize(speed))]
    pub fn put(&mut self, bounds: Area, kind: Kind<'a>) {
        match self.list.get_mut(self.written) {
            Some(old) if old.0 == bounds && old.1 == kind => {}
            Some(old) => {
                self.damage.add(old.0);
                self.damage.add(bounds);
                *old = (bounds, kind);
            }
            None => {
                if self.list.push((bounds, kind)).is_ok() {
                    self.damage.add(bounds);
                }
            }
        }
        self.written += 1;
    }

    /// Keeps a place for something that is not there now.
    pub fn skip(&mut self) {
        match self.list.get(self.written) {
            Some((_, Kind::Nothing)) => self.written += 1,
            _ => self.put(area(0, 0, 0, 0), Kind::Nothing),
        }
    }

    /// A frame with its top left at `at`.
    pub fn sprite(&mut self, sprite: Sprite<'a>, at: Spot) {
        self.put(sprite.bounds(at.x, at.y), Kind::Sprite(sprite, at));
    }

    /// A frame with its middle at `at`.
    pub fn stamp(&mut self, sprite: Sprite<'a>, at: Spot) {
        self.sprite(sprite, centring(sprite, at));
    }

    pub fn end(&mut self) {
        while self.list.len() > self.written
            && let Some((bounds, _)) = self.list.pop()
        {
            self.damage.add(bounds);
        }
    }

    /// Calls `draw` for each piece that reaches into `clip`.
    #[inline(never)]
    #[cfg_attr(small_code, optimize(speed))]
    pub fn within(&self, clip: Area, draw: &mut dyn FnMut(Area, &Kind<'a>)) {
        let (left, top, right, bottom) = (clip.min_x(), clip.min_y(), clip.max_x(), clip.max_y());
        for (bounds, kind) in &self.list {
            let (x, y, size) = (bounds.origin.x, bounds.origin.y, bounds.size);
            if x < right && left < x + size.width && y < bottom && top < y + size.height {
                draw(*bounds, kind);
            }
        }
    }
}
