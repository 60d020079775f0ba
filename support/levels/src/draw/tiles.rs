//! Draws tiles from their tilesets' PNG files. A tile whose file is missing is drawn in a colour of
//! its own, in the shape that it collides with, so that a map can be seen without its art.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use warren::pack::Flips;

use super::page::{Colour, Page};
use super::shapes::covers;
use crate::files;
use crate::model::{Editor, Gid, Layer, Level, Scaling, Tileset};
use crate::walls::{Fallback, Resolver};

/// The most bytes of tileset images that are loaded.
const IMAGE_BYTES: usize = 32 << 20;

pub struct TilePainter<'a> {
    resolver: Resolver<'a>,
    /// The image of each tileset that has been looked for, by the address of its tiles.
    of_tileset: HashMap<usize, Option<Rc<Image>>>,
    of_file: HashMap<PathBuf, Option<Rc<Image>>>,
    bytes_left: usize,
}

struct Image {
    width: usize,
    /// Grey and alpha, or red, green, blue and alpha.
    channels: usize,
    bytes: Vec<u8>,
}

impl<'a> TilePainter<'a> {
    pub fn new(resolver: Resolver<'a>) -> Self {
        Self {
            resolver,
            of_tileset: HashMap::new(),
            of_file: HashMap::new(),
            bytes_left: IMAGE_BYTES,
        }
    }

    pub fn has_image(&mut self, level: &Level, gid: Gid) -> bool {
        (level.tileset_of(gid)).is_some_and(|(tileset, _)| self.image(tileset).is_some())
    }

    /// Draws a tile in a cell. Tiled draws an image of another size from the cell's bottom left.
    pub fn draw_in_cell(
        &mut self,
        page: &mut Page,
        level: &Level,
        layer: &Layer,
        cell: [i32; 2],
        gid: Gid,
    ) {
        let mut edges @ [left, _, _, bottom] = layer.cell_edges(cell);
        if let Some((tileset, id)) = level.tileset_of(gid)
            && level.editor == Editor::Tiled
            && tileset.scaling == Scaling::None
            && self.image(tileset).is_some()
        {
            let ([width, height], [x, y]) = (tileset.size_of(id), tileset.offset);
            let [width, height] = if gid.flips().diagonal {
                [height, width]
            } else {
                [width, height]
            };
            edges = [left + x, bottom + y - height, left + x + width, bottom + y];
        }
        self.draw(page, level, gid, edges);
    }

    /// Draws a tile stretched over a box.
    pub fn draw(&mut self, page: &mut Page, level: &Level, gid: Gid, edges: [f64; 4]) {
        let Some((tileset, id)) = level.tileset_of(gid) else {
            return;
        };
        let image = self.image(tileset);
        if let Some((corner, image)) =
            image.and_then(|image| Some((image.corner(tileset, id)?, image)))
        {
            return page.fill(edges, |place| {
                let place = unflip(place, gid.flips());
                let [x, y] = [0, 1].map(|axis| {
                    let size = tileset.tile_size[axis];
                    corner[axis] + ((place[axis] * f64::from(size)) as usize).min(size as usize - 1)
                });
                image.at(x, y)
            });
        }
        let size = tileset.tile_size[0].clamp(1, 256);
        let tile = self.resolver.tile(level, gid, size, Fallback::SOLID);
        let shape = tile.ok().map(|tile| tile.tile.shape);
        let shape = shape.filter(|&shape| shape != warren::Shape::Empty);
        let hash = (gid.number() + 1).wrapping_mul(0x9e37_79b1).to_be_bytes();
        let [red, green, blue] = [0, 1, 2].map(|part| 40 + hash[part] / 2);
        page.fill(edges, |place| {
            let covered = shape.is_none_or(|shape| covers(shape, size.into(), place));
            [red, green, blue, if covered { 255 } else { 0 }]
        });
    }

    fn image(&mut self, tileset: &Tileset) -> Option<Rc<Image>> {
        let load = || {
            let image = tileset.image.as_ref()?;
            let path = files::identity(&files::resolve(&image.named_in, &image.name));
            let load = |path: &PathBuf| Image::load(path, &mut self.bytes_left).map(Rc::new);
            self.of_file.entry(path).or_insert_with_key(load).clone()
        };
        let address = Arc::as_ptr(&tileset.tiles).addr();
        self.of_tileset.entry(address).or_insert_with(load).clone()
    }
}

/// The place in a tile's picture that shows at `place` once it is flipped.
fn unflip([x, y]: [f64; 2], flips: Flips) -> [f64; 2] {
    let x = if flips.horizontal { 1.0 - x } else { x };
    let y = if flips.vertical { 1.0 - y } else { y };
    if flips.diagonal { [y, x] } else { [x, y] }
}

impl Image {
    /// Gives `None` for a file that is missing, too big or not a PNG.
    fn load(path: &Path, bytes_left: &mut usize) -> Option<Self> {
        let file = files::read(path, |_| Ok(())).ok()?;
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
        let mut reader = decoder.read_info().ok()?;
        let length = reader.output_buffer_size()?;
        *bytes_left = bytes_left.checked_sub(length)?;
        let mut bytes = vec![0; length];
        let frame = reader.next_frame(&mut bytes).ok()?;
        Some(Self {
            width: frame.width as usize,
            channels: frame.color_type.samples(),
            bytes,
        })
    }

    /// The top left of a tile.
    fn corner(&self, tileset: &Tileset, id: u32) -> Option<[usize; 2]> {
        let image = tileset
            .image
            .as_ref()
            .filter(|_| !tileset.tile_size.contains(&0))?;
        let (margin, spacing, id) = (image.margin as usize, image.spacing as usize, id as usize);
        let [across, down] = tileset.tile_size.map(|size| size as usize + spacing);
        let columns = (self.width + spacing).checked_sub(margin)? / across;
        let corner = [
            margin + id.checked_rem(columns)? * across,
            margin + id / columns * down,
        ];
        (corner[1] < self.bytes.len() / self.channels / self.width).then_some(corner)
    }

    fn at(&self, x: usize, y: usize) -> Colour {
        let start = (y * self.width + x) * self.channels;
        match self.bytes.get(start..start + self.channels) {
            Some(&[red, green, blue, alpha]) => [red, green, blue, alpha],
            Some(&[grey, alpha]) => [grey, grey, grey, alpha],
            _ => [0; 4],
        }
    }
}
