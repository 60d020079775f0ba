//! Tiled's objects and LDtk's entities, and their layers.

use std::ops::Range;

use anyhow::Result;

use super::gid::Gid;
use super::properties::Properties;
use crate::limits::{self, Budget};

#[derive(Clone, Debug, Default)]
pub struct ObjectLayer {
    pub name: String,
    pub visible: bool,
    pub properties: Properties,
    /// The size of the cells that the editor shows under it, in pixels.
    pub grid_size: u32,
    /// Its part of the level's objects.
    pub objects: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Object {
    /// What links know it by: Tiled's id or LDtk's iid.
    pub id: String,
    pub kind: String,
    pub name: String,
    pub layer: String,
    pub hidden: bool,
    /// The top left, in pixels.
    pub at: [f64; 2],
    pub size: [f64; 2],
    /// Degrees clockwise about `at`.
    pub rotation: f64,
    pub outline: Outline,
    /// The corners of a polygon or polyline, from `at`.
    pub points: Vec<[f64; 2]>,
    pub tags: Vec<String>,
    pub properties: Properties,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outline {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon,
    Polyline,
    Text,
    Tile(Gid),
}

impl Object {
    /// Enough to find it in the editor, for the start of an error or a warning.
    pub fn place(&self) -> String {
        let kind = match &*self.kind {
            "" => "object",
            kind => kind,
        };
        let mut place = format!("layer \"{}\": {kind}", self.layer);
        if !self.name.is_empty() {
            place += &format!(" \"{}\"", self.name);
        }
        if self.id.parse().is_ok_and(|id: u32| id != 0) {
            place += &format!(" (id {})", self.id);
        }
        let [x, y] = self.at.map(|part| (part * 100.0).round() / 100.0);
        place + &format!(" at ({x}, {y})")
    }

    /// The left, top, right and bottom of its box before rotation.
    pub fn edges(&self) -> [f64; 4] {
        let [x, y] = self.at;
        [x, y, x + self.size[0], y + self.size[1]]
    }

    /// Where a point of it, measured from its top left, is once it is rotated and placed.
    pub fn to_level(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (sin, cos) = self.rotation.to_radians().sin_cos();
        [
            self.at[0] + x * cos - y * sin,
            self.at[1] + x * sin + y * cos,
        ]
    }

    /// Checks that it is within the limits, and charges its memory to `budget`.
    pub fn charge(&self, budget: &Budget) -> Result<()> {
        limits::check_reach(self.edges())?;
        let names = [&self.id, &self.kind, &self.name, &self.layer];
        let names = names.into_iter().chain(&self.tags);
        let names: usize = names.map(|name| name.len() + 24).sum();
        budget.spend(size_of::<Self>() + names + 16 * self.points.len() + self.properties.weight())
    }
}
