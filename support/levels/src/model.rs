//! A level as either editor drew it, with everything that is particular to an editor resolved.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, ensure};
use warren::pack::Flips;

use crate::limits::{self, Budget};
use crate::names;

/// One Tiled map, or one level of an LDtk project.
#[derive(Debug)]
pub struct Level {
    pub(crate) file: PathBuf,
    pub(crate) name: Option<String>,
    pub(crate) infinite: bool,
    pub(crate) properties: Properties,
    /// In rising order of their first numbers.
    pub(crate) tilesets: Rc<[Tileset]>,
    /// From the back to the front.
    pub(crate) layers: Vec<Layer>,
    pub(crate) objects: Vec<Object>,
}

impl Level {
    /// Its name in an LDtk project, as `World/Level` if that has worlds. A Tiled map has none.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Where it is, for the start of an error.
    pub(crate) fn place(&self) -> String {
        match &self.name {
            Some(name) => format!("{}: level \"{name}\"", self.file.display()),
            None => self.file.display().to_string(),
        }
    }

    /// What the tileset says of a tile, if anything.
    pub(crate) fn info(&self, gid: Gid) -> Option<&TileInfo> {
        let (tileset, id) = gid.locate(&self.tilesets)?;
        self.tilesets[tileset].tiles.get(&id)
    }
}

/// A tile's number among all of a level's tilesets, with Tiled's four flag bits on top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gid(pub u32);

impl Gid {
    pub const HORIZONTAL: u32 = 1 << 31;
    pub const VERTICAL: u32 = 1 << 30;
    const DIAGONAL: u32 = 1 << 29;
    /// The fourth flag turns hexagons. Tiled leaves it behind when a map's orientation changes.
    pub const NUMBER: u32 = (1 << 28) - 1;

    pub fn number(self) -> u32 {
        self.0 & Self::NUMBER
    }

    /// The same tile without the fourth flag.
    pub fn plain(self) -> Self {
        Self(self.0 & !(Self::NUMBER + 1))
    }

    pub fn is_empty(self) -> bool {
        self.number() == 0
    }

    pub fn flips(self) -> Flips {
        Flips {
            horizontal: self.0 & Self::HORIZONTAL != 0,
            vertical: self.0 & Self::VERTICAL != 0,
            diagonal: self.0 & Self::DIAGONAL != 0,
        }
    }

    /// The index of its tileset, and its id there.
    pub fn locate(self, tilesets: &[Tileset]) -> Option<(usize, u32)> {
        let after = tilesets.partition_point(|tileset| tileset.first <= self.number());
        let index = after.checked_sub(1)?;
        Some((index, self.number() - tilesets[index].first))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Tileset {
    pub name: String,
    /// The number of its tile 0.
    pub first: u32,
    pub tile_size: [u32; 2],
    /// The point of a tile object that its position names, as fractions of its size.
    pub anchor: [f64; 2],
    pub sheet: Option<Sheet>,
    pub tiles: HashMap<u32, TileInfo>,
}

/// The picture that a tileset is cut from. It need not exist.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub named_in: PathBuf,
    pub name: String,
    pub margin: u32,
    pub spacing: u32,
}

#[derive(Clone, Debug, Default)]
pub struct TileInfo {
    pub class: String,
    pub properties: Properties,
    /// The corners of its outline in Tiled's collision editor, if that is a single polygon or box.
    pub outline: Vec<[f64; 2]>,
    /// The size of its own picture, in a collection of images.
    pub size: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerKind {
    Tiled,
    IntGrid,
    Tiles,
    AutoLayer,
    /// The tiles that LDtk's rules paint over an IntGrid.
    Dressing,
}

#[derive(Debug)]
pub struct Layer {
    pub name: String,
    pub kind: LayerKind,
    pub visible: bool,
    pub properties: Properties,
    /// Its size in cells, as the file states it.
    pub declared: [u32; 2],
    pub tile_size: [u32; 2],
    /// In pixels, summed through groups.
    pub offset: [f64; 2],
    pub grid: Grid,
}

impl Layer {
    /// The left, top, right and bottom of `area`, in pixels.
    pub fn edges(&self, area: Area) -> [f64; 4] {
        let edge = |axis: usize, cells: u32| {
            let cell = f64::from(area.first[axis]) + f64::from(cells);
            self.offset[axis].round() + cell * f64::from(self.tile_size[axis])
        };
        let [columns, rows] = area.size;
        [edge(0, 0), edge(1, 0), edge(0, columns), edge(1, rows)]
    }

    /// Checks that `area` is within the limits, and pays for its cells.
    pub fn afford(&self, area: Area, budget: &Budget) -> Result<usize> {
        ensure!(!self.tile_size.contains(&0), "its tiles have no size");
        limits::check_reach(self.edges(area))?;
        budget.spend_cells(area.size[0], area.size[1])
    }
}

/// A box of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub first: [i32; 2],
    pub size: [u32; 2],
}

impl Area {
    pub fn at_origin(size: [u32; 2]) -> Self {
        let first = [0, 0];
        Self { first, size }
    }

    /// The smallest that holds every one of `cells`.
    pub fn around(cells: impl Iterator<Item = [i32; 2]>) -> Option<Self> {
        let (low, high) = cells
            .map(|cell| (cell, cell))
            .reduce(|(low, high), (cell, _)| {
                let low = [low[0].min(cell[0]), low[1].min(cell[1])];
                (low, [high[0].max(cell[0]), high[1].max(cell[1])])
            })?;
        let size = [0, 1].map(|axis| high[axis].abs_diff(low[axis]).saturating_add(1));
        Some(Self { first: low, size })
    }

    /// The index of a cell that it holds, counting along rows.
    pub fn index(self, cell: [i32; 2]) -> usize {
        let [x, y] = [0, 1].map(|axis| cell[axis].abs_diff(self.first[axis]) as usize);
        y * self.size[0] as usize + x
    }

    pub fn cell(self, index: usize) -> [i32; 2] {
        let columns = self.size[0] as usize;
        let [x, y] = [index % columns, index / columns].map(|along| along as u32);
        let [left, top] = self.first;
        [
            left.saturating_add_unsigned(x),
            top.saturating_add_unsigned(y),
        ]
    }
}

#[derive(Debug, Default)]
pub struct Grid {
    pub area: Area,
    /// Row by row.
    pub cells: Vec<Gid>,
    /// LDtk can stack tiles in a cell. Each of these covers the cells before, as far as it is
    /// filled, and has the same area.
    pub stacked: Vec<Vec<Gid>>,
}

impl Grid {
    /// `cells` and then each of `stacked`.
    pub fn sheets(&self) -> impl Iterator<Item = &[Gid]> {
        std::iter::once(&self.cells[..]).chain(self.stacked.iter().map(Vec::as_slice))
    }

    /// The cells of one sheet that hold a tile.
    pub fn filled<'a>(&self, sheet: &'a [Gid]) -> impl Iterator<Item = ([i32; 2], Gid)> + use<'a> {
        let area = self.area;
        let filled = sheet.iter().enumerate().filter(|(_, gid)| !gid.is_empty());
        filled.map(move |(index, &gid)| (area.cell(index), gid))
    }

    /// Every tile, from the back to the front.
    pub fn tiles(&self) -> impl Iterator<Item = ([i32; 2], Gid)> {
        self.sheets().flat_map(|sheet| self.filled(sheet))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Object {
    /// What links know it by: Tiled's id or LDtk's iid.
    pub id: String,
    pub kind: String,
    pub name: String,
    pub layer: String,
    /// The top left, in pixels.
    pub at: [f64; 2],
    pub size: [f64; 2],
    /// Degrees clockwise about `at`.
    pub rotation: f64,
    pub outline: Outline,
    /// The corners of a polygon or polyline, from `at`.
    pub points: Vec<[f64; 2]>,
    pub properties: Properties,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outline {
    #[default]
    Rectangle,
    Ellipse,
    Point,
    Polygon,
    Polyline,
    Text,
    Tile(Gid),
}

impl Object {
    /// Enough to find it in the editor, for the start of an error.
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

    pub fn edges(&self) -> [f64; 4] {
        let [x, y] = self.at;
        [x, y, x + self.size[0], y + self.size[1]]
    }

    /// Checks that it is within the limits, and pays for it.
    pub fn afford(&self, budget: &Budget) -> Result<()> {
        limits::check_reach(self.edges())?;
        let names = [&self.id, &self.kind, &self.name, &self.layer];
        let names: usize = names.iter().map(|name| name.len() + 16).sum();
        budget.spend(size_of::<Self>() + names + 16 * self.points.len() + self.properties.weight())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    /// The id of an object in the same level.
    Link(String),
    Point([f64; 2]),
}

impl Value {
    /// A number whose type the file does not state.
    pub fn from_number(number: f64) -> Self {
        match number as i64 {
            whole if whole as f64 == number => Self::Int(whole),
            _ => Self::Float(number),
        }
    }

    /// The number that it is or spells.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Int(number) => Some(*number as f64),
            Self::Float(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok().filter(|n: &f64| n.is_finite()),
            _ => None,
        }
    }

    /// The yes or no that it is or spells.
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(yes) => Some(*yes),
            _ => match &*names::folded(&self.to_string()) {
                "true" | "yes" | "1" => Some(true),
                "false" | "no" | "0" => Some(false),
                _ => None,
            },
        }
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Bool(yes) => yes.fmt(out),
            Self::Int(number) => number.fmt(out),
            Self::Float(number) => number.fmt(out),
            Self::Text(text) => text.fmt(out),
            Self::Link(id) => write!(out, "object {id}"),
            Self::Point([x, y]) => write!(out, "({x}, {y})"),
        }
    }
}

/// Names and values. An array repeats its name, and a class's members are `name.member`.
#[derive(Clone, Debug, Default)]
pub struct Properties(pub Vec<(String, Value)>);

impl Properties {
    pub fn add(&mut self, name: &str, value: Value, budget: &Budget) -> Result<()> {
        budget.spend(weight(name, &value))?;
        self.0.push((name.into(), value));
        Ok(())
    }

    /// The first value of one of our own names, however it is spelled.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let wanted = names::key(name);
        let found = self.0.iter().find(|(name, _)| names::key(name) == wanted);
        found.map(|(_, value)| value)
    }

    /// Adds those of `base` whose names it lacks.
    pub fn inherit(&mut self, base: &Self) {
        let own = self.0.iter().map(|(name, _)| names::folded(name));
        let own: std::collections::HashSet<String> = own.collect();
        let inherited = base.0.iter();
        let inherited = inherited.filter(|(name, _)| !own.contains(&names::folded(name)));
        self.0.extend(inherited.cloned());
    }

    pub fn weight(&self) -> usize {
        self.0.iter().map(|(name, value)| weight(name, value)).sum()
    }
}

/// Roughly the bytes that a property takes, with room for its list to grow.
fn weight(name: &str, value: &Value) -> usize {
    let text = match value {
        Value::Text(text) | Value::Link(text) => text.len(),
        _ => 0,
    };
    2 * size_of::<(String, Value)>() + name.len() + text
}
