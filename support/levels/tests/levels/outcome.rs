//! A level packed with flags, and ways to look at the result.

use warren::pack::{Layer, Map, TileInfo};
use warren::{Cell, Corner, Shape, Side};
use warren_levels::{Options, Project};

/// Reads flags as `warren pack` does.
pub fn options(flags: &[&str]) -> Options {
    let mut options = Options::default();
    let mut flags = flags.iter();
    while let Some(&flag) = flags.next() {
        let mut value = || *flags.next().unwrap();
        match flag {
            "--solid" => options.solid.push(value().into()),
            "--unmarked" => options.unmarked = Some(value().parse().unwrap()),
            "--tile" => options.tiles.push(value().parse().unwrap()),
            "--allow" => options.allow.push(value().parse().unwrap()),
            "--strict" => options.strict = true,
            _ => panic!("{flag}"),
        }
    }
    options
}

pub fn solid_box([left, top, right, bottom]: [u8; 4]) -> Shape {
    Shape::SolidBox {
        left,
        top,
        right,
        bottom,
    }
}

pub struct Outcome {
    pub map: Map<'static>,
    pub rules: Vec<String>,
    pub warnings: Vec<String>,
}

impl Outcome {
    #[track_caller]
    pub fn of(project: &Project, flags: &[&str]) -> Self {
        let level = project.level(None).unwrap();
        let packed = level.pack_with(&options(flags)).unwrap();
        Self {
            map: Map::open(packed.bytes.leak()).unwrap(),
            rules: packed
                .walls
                .iter()
                .flat_map(|walls| walls.rules())
                .collect(),
            warnings: packed.warnings.iter().map(ToString::to_string).collect(),
        }
    }

    #[track_caller]
    pub fn walls(&self) -> Layer<'static> {
        self.map.walls().unwrap()
    }

    #[track_caller]
    pub fn info(&self, x: i32, y: i32) -> TileInfo<'static> {
        let walls = self.walls();
        walls.info(walls.number_in(Cell::new(x, y))).unwrap()
    }

    /// The shapes in one row of the walls.
    pub fn row(&self, y: i32) -> Vec<Shape> {
        let walls = self.walls();
        let numbers = (0..walls.columns as i32).map(|x| walls.number_in(Cell::new(x, y)));
        numbers.map(|number| walls.tile(number).shape).collect()
    }

    /// The walls as a sketch: `#` solid, `=` one-way floor, `/` and `\` floor slopes, `^` sensor,
    /// `H` ladder, `~` water, and `?` for any other shape.
    pub fn plan(&self) -> Vec<String> {
        let walls = self.walls();
        let letter = |(x, shape): (usize, Shape), y| {
            let info = walls.info(walls.number_in(Cell::new(x as i32, y)));
            let is = |tag| info.is_some_and(|info| info.tags.contains(tag));
            match shape {
                Shape::Empty if is("ladder") => 'H',
                Shape::Empty if is("water") => '~',
                Shape::Empty => '.',
                Shape::Solid => '#',
                Shape::OneWay(Side::Top) => '=',
                Shape::Slope(Corner::BottomRight) => '/',
                Shape::Slope(Corner::BottomLeft) => '\\',
                Shape::Sensor { .. } => '^',
                _ => '?',
            }
        };
        let row = |y| {
            self.row(y)
                .into_iter()
                .enumerate()
                .map(|cell| letter(cell, y))
                .collect()
        };
        (0..walls.rows as i32).map(row).collect()
    }

    /// Checks that there is one warning for each of `parts`, which contains it, and no other.
    #[track_caller]
    pub fn warns(&self, parts: &[&str]) {
        let all = &self.warnings;
        let matches = all
            .iter()
            .zip(parts)
            .all(|(warning, part)| warning.contains(part));
        assert!(matches && all.len() == parts.len(), "{all:#?}");
    }
}
