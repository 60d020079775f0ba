//! Where a tile's picture lies in its cell, and what to call the tile.

use warren::Shape;
use warren::pack::Flips;

use crate::geometry::{self, Path};
use crate::model::{Scaling, Tileset};
use crate::shapes;

/// A tile as it is drawn in a cell of `size` pixels.
#[derive(Clone, Copy)]
pub struct PlacedTile<'a> {
    pub tileset: &'a Tileset,
    pub id: u32,
    pub flips: Flips,
    pub size: u32,
}

impl PlacedTile<'_> {
    /// What to call it in a warning, and in a `--tile` flag.
    pub fn names(&self) -> (String, String) {
        let (id, set) = (self.id, &self.tileset.name);
        let class = self.tileset.tiles.get(&id).map_or("", |info| &info.class);
        let address = format!("{set:.60}:{id}");
        match (self.tileset.is_int_grid, class) {
            (true, "") => (format!("value {id} of \"{set:.60}\""), address),
            (true, name) => (format!("value \"{name:.60}\""), format!("{name:.60}")),
            (false, _) => (format!("tile {id} of \"{set:.60}\""), address),
        }
    }

    /// The name that `--tile` would need to give it this shape once it is flipped. It is empty if
    /// there is none.
    pub fn offer(&self, shape: Shape) -> String {
        let mut undo = self.flips;
        if undo.diagonal {
            (undo.horizontal, undo.vertical) = (undo.vertical, undo.horizontal);
        }
        let (effect, form) = shapes::split(shape);
        let name = |form| shapes::name_of(shapes::compose(effect.flipped(undo), form));
        form.flipped(undo).map(name).unwrap_or_default()
    }

    /// Moves outlines from the tile's picture to its cell, as Tiled moves the picture: flipped,
    /// scaled, stood on the cell's bottom left, and offset.
    pub fn place(&self, paths: Vec<Path>) -> Vec<Path> {
        let natural = self.tileset.size_of(self.id).map(|side| side.max(1.0));
        let [width, height] = match self.flips.diagonal {
            true => [natural[1], natural[0]],
            false => natural,
        };
        let size = f64::from(self.size);
        let scale = match self.tileset.scaling {
            Scaling::None => [1.0; 2],
            Scaling::Stretch => [size / width, size / height],
            Scaling::Fit => [size / width.max(height); 2],
        };
        let spare = [size - width * scale[0], size - height * scale[1]];
        let corner = match self.tileset.scaling {
            Scaling::Fit => spare.map(|spare| spare / 2.0),
            _ => [0.0, spare[1]],
        };
        let place = |path: Path| {
            let path = path.map(|point| geometry::flip(point, natural, self.flips));
            // A line is given its thickness to the right and below, so one that runs along the
            // picture's right or bottom edge is first moved inside.
            let start = geometry::bounds(&path.points).filter(|_| !path.closed);
            let inset =
                |axis: usize| start.is_some_and(|at| at[axis] > [width, height][axis] - 1.0);
            let inset = [0, 1].map(|axis| f64::from(u8::from(inset(axis))));
            path.map(|point| {
                [0, 1].map(|axis| {
                    let offset = self.tileset.offset[axis];
                    corner[axis] + (point[axis] + offset) * scale[axis] - inset[axis]
                })
            })
        };
        paths.into_iter().map(place).collect()
    }
}
