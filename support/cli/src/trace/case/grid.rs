//! A case's `map` and `tiles`: rows of letters, and the shape that each letter stands for.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde_json::value::RawValue;
use warren::{Shape, Tile};
use warren_levels::shape_named;

use super::json::{Entries, typed};

/// The letters that need no definition, and the names of their shapes.
const VERSION_1_LETTERS: [(char, &str); 5] = [
    ('.', "empty"),
    ('#', "solid"),
    ('=', "one_way_top"),
    ('/', "slope_bottom_right"),
    ('\\', "slope_bottom_left"),
];
const VERSION_2_LETTERS: [(char, &str); 15] = [
    ('_', "half_bottom"),
    ('a', "slope_bottom_right_1_of_2"),
    ('b', "slope_bottom_right_2_of_2"),
    ('B', "slope_bottom_left_2_of_2"),
    ('A', "slope_bottom_left_1_of_2"),
    ('c', "slope_bottom_right_1_of_4"),
    ('d', "slope_bottom_right_2_of_4"),
    ('e', "slope_bottom_right_3_of_4"),
    ('f', "slope_bottom_right_4_of_4"),
    ('F', "slope_bottom_left_4_of_4"),
    ('E', "slope_bottom_left_3_of_4"),
    ('D', "slope_bottom_left_2_of_4"),
    ('C', "slope_bottom_left_1_of_4"),
    ('s', "one_way_slope_bottom_right"),
    ('S', "one_way_slope_bottom_left"),
];

/// The shape of each letter that a case's map may use.
pub struct Letters {
    shapes: BTreeMap<char, Shape>,
    tile_size: i32,
    version: u8,
}

/// What a `TileMap` is made from.
pub struct Grid {
    pub numbers: Vec<u8>,
    pub columns: usize,
    /// Empty, and then only the shapes that the map uses. A table with a slope or a part-tile box
    /// makes the sweep poll more, which the picture of a map with neither should not show.
    pub table: Vec<Tile>,
}

impl Letters {
    /// The letters that a version of the format defines itself.
    pub fn built_in(version: u8, tile_size: i32) -> Result<Self> {
        let mut names = Vec::from(VERSION_1_LETTERS);
        // The post and the thin ledge are a quarter of a tile thick.
        let (side, top, bottom) = (3 * tile_size / 8, tile_size / 2, tile_size / 4);
        let post = format!("box_{side}_0_{side}_0");
        let ledge = format!("one_way_top_box_0_{top}_0_{bottom}");
        if version >= 2 {
            names.extend(VERSION_2_LETTERS);
            names.extend([('|', post.as_str()), ('-', ledge.as_str())]);
        }
        let define = |(letter, name)| Ok((letter, shape(name, tile_size)?));
        Ok(Self {
            shapes: names.into_iter().map(define).collect::<Result<_>>()?,
            tile_size,
            version,
        })
    }

    /// Adds the letters of a `tiles` object, which replace built-in ones.
    pub fn define(&mut self, tiles: &RawValue) -> Result<()> {
        let Entries(entries) = typed(tiles, r#"an object such as {"x": "half_top"}"#)?;
        let mut defined = BTreeMap::new();
        for (key, value) in entries {
            let Ok(letter) = key.parse::<char>() else {
                bail!("the key \"{:.40}\" is not one letter", key.escape_debug());
            };
            let shape = typed::<String>(value, "the name of a shape")
                .and_then(|name| shape(&name, self.tile_size))
                .with_context(|| format!("{letter:?}"))?;
            ensure!(
                defined.insert(letter, shape).is_none(),
                "{letter:?} is defined twice"
            );
        }
        self.shapes.append(&mut defined);
        Ok(())
    }

    /// Reads the rows of a `map`.
    pub fn read(&self, map: &RawValue) -> Result<Grid> {
        let rows: Vec<String> = typed(map, "a list of strings")?;
        let columns = rows.first().map_or(0, |row| row.chars().count());
        let (mut numbers, mut table) = (Vec::new(), vec![Tile::EMPTY]);
        for (number, row) in (1_usize..).zip(&rows) {
            let length = row.chars().count();
            ensure!(
                length == columns,
                "row {number} is {length} long, and row 1 is {columns}"
            );
            for letter in row.chars() {
                let Some(&shape) = self.shapes.get(&letter) else {
                    bail!("row {number} has {letter:?}, {}", self.why_unknown());
                };
                let index = table.iter().position(|tile| tile.shape == shape);
                let index = index.unwrap_or_else(|| {
                    table.push(Tile::new(shape));
                    table.len() - 1
                });
                let index = u8::try_from(index).ok();
                numbers.push(index.context("it has more than 255 different shapes")?);
            }
        }
        Ok(Grid {
            numbers,
            columns,
            table,
        })
    }

    fn why_unknown(&self) -> &'static str {
        match self.version {
            1 => r#"which is none of . # = / \ (other letters need "version": 2)"#,
            _ => "which is not a built-in letter, and `tiles` does not define it",
        }
    }
}

/// The shape of this name. The core treats a box whose margins meet as empty, but in a case it is
/// surely a mistake.
fn shape(name: &str, tile_size: i32) -> Result<Shape> {
    let shape = shape_named(name, tile_size.unsigned_abs())?;
    if let Some([left, top, right, bottom]) = margins(shape) {
        ensure!(
            (left + right).max(top + bottom) < tile_size,
            "the margins of \"{name:.40}\" leave nothing of a tile of {tile_size} px"
        );
    }
    Ok(shape)
}

/// The margins of a shape that has them, in pixels: left, top, right and bottom.
pub fn margins(shape: Shape) -> Option<[i32; 4]> {
    match shape {
        Shape::Sensor {
            left,
            top,
            right,
            bottom,
        }
        | Shape::SolidBox {
            left,
            top,
            right,
            bottom,
        }
        | Shape::OneWayBox {
            left,
            top,
            right,
            bottom,
            ..
        } => Some([left, top, right, bottom].map(i32::from)),
        _ => None,
    }
}
