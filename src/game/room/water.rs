//! Tanks of water, and the corks that float in them.

use super::drive::ShaftDrive;
use super::error::Fault;
use super::layout::{BODY, TILE};
use super::schema::{self, ObjectKind};
use super::values::Values;
use crate::gfx::{Area, SCREEN, area};

/// A box that the shaft fills with water from the bottom. It has no walls of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tank {
    /// The water's box when it is full. It lies on the screen.
    pub area: Area,
    /// The depth in pixels below which it never drains. At most its height.
    pub low: i32,
    /// The depth at which it starts, from `low` up to its height.
    pub start: i32,
    /// How the shaft pumps it from `low` to full. With plates, it has a sluice.
    pub drive: ShaftDrive,
}

impl Tank {
    /// How far the surface can move. A tank with no travel is a still pool.
    pub const fn travel(&self) -> i32 {
        self.area.size.height - self.low
    }

    /// The water's box when it is `level` pixels deep.
    pub fn water_at(&self, level: i32) -> Area {
        let full = self.area;
        area(full.min_x(), full.max_y() - level, full.width(), level)
    }

    pub(super) fn read(area: Area, values: &Values) -> Result<Self, Fault> {
        let low = values.int(schema::LOW);
        let start = values.int(schema::START).max(low);
        if area.width() < TILE || area.height() < schema::THINNEST {
            Err(Fault::TankSize)
        } else if !SCREEN.contains_rect(&area) {
            Err(Fault::OffScreen(ObjectKind::Tank))
        } else if start > area.height() {
            Err(Fault::Overfull)
        } else {
            Ok(Self {
                area,
                low,
                start,
                drive: ShaftDrive::read(values)?,
            })
        }
    }
}

/// A block that can be pushed, and that floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cork {
    /// Where it starts: a whole number of tiles each way, on the screen.
    pub area: Area,
}

impl Cork {
    /// The box that collides, which is narrower so that it drops into a gap of its own size.
    pub fn body(&self) -> Area {
        self.area.inflate((BODY - TILE) / 2, 0)
    }

    pub(super) fn read(area: Area) -> Result<Self, Fault> {
        let fits = |length: i32| {
            length % TILE == 0 && (1..=schema::LONGEST_CORK).contains(&(length / TILE))
        };
        if !fits(area.width()) || !fits(area.height()) {
            Err(Fault::CorkSize)
        } else if !SCREEN.contains_rect(&area) {
            Err(Fault::OffScreen(ObjectKind::Cork))
        } else {
            Ok(Self { area })
        }
    }
}
