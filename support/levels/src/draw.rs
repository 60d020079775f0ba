//! A picture of a level. Tiles come from their tilesets' PNG files. Where there is none, a tile is
//! its shape in a colour of its own, so that a map can be seen without its art.

use std::collections::HashMap;
use std::io::Cursor;

use anyhow::Result;
use warren::pack::Flips;
use warren::{Corner, Shape, Side};

use crate::model::{Gid, LayerKind, Level, Object, Outline, Tileset};
use crate::{files, shapes};

/// A bigger level is drawn smaller by a whole factor.
const LONGEST_SIDE: f64 = 4096.0;
/// The most bytes of tileset pictures that are loaded.
const SHEET_BYTES: usize = 32 << 20;
/// Drawing stops at this many pixels, however many objects are piled up.
const MOST_PAINTED: usize = 1 << 28;
const PAPER: [u8; 3] = [232, 228, 216];
const MARKER: Colour = [224, 0, 128, 255];

type Colour = [u8; 4];

impl Level {
    /// Draws its visible layers and its objects, as a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut page = Page::around(self);
        let mut tiles = Tiles {
            level: self,
            sheets: HashMap::new(),
            bytes_left: SHEET_BYTES,
        };
        for layer in self.layers.iter().filter(|layer| layer.visible) {
            // Without their art, auto tiles would only hide the IntGrid that they dress.
            let dressing = layer.kind == LayerKind::Dressing;
            if dressing
                && !layer
                    .grid
                    .tiles()
                    .take(1)
                    .any(|(_, gid)| tiles.has_art(gid))
            {
                continue;
            }
            for (first, gid) in layer.grid.tiles() {
                let edges = layer.edges(crate::model::Area {
                    first,
                    size: [1, 1],
                });
                page.fill(edges, tiles.painter(gid));
            }
        }
        for object in &self.objects {
            if let (Outline::Tile(gid), 0.0) = (object.outline, object.rotation) {
                page.fill(object.edges(), tiles.painter(gid));
            }
            page.outline(object);
        }
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, page.size[0] as u32, page.size[1] as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(page.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}

struct Page {
    origin: [f64; 2],
    /// The level's pixels to one of the page's.
    step: f64,
    size: [usize; 2],
    pixels: Vec<[u8; 3]>,
    painted: usize,
}

impl Page {
    fn around(level: &Level) -> Self {
        let layers = level
            .layers
            .iter()
            .map(|layer| layer.edges(layer.grid.area));
        let all = layers.chain(level.objects.iter().map(Object::edges));
        let union = |a: [f64; 4], b: [f64; 4]| {
            [
                a[0].min(b[0]),
                a[1].min(b[1]),
                a[2].max(b[2]),
                a[3].max(b[3]),
            ]
        };
        let [left, top, right, bottom] = all.reduce(union).unwrap_or_default();
        let origin = [left.floor(), top.floor()];
        let extent = [right - origin[0], bottom - origin[1]].map(|side| side.max(1.0));
        let step = (extent[0].max(extent[1]) / LONGEST_SIDE).ceil();
        let size = extent.map(|side| (side / step).ceil() as usize);
        Self {
            origin,
            step,
            size,
            pixels: vec![PAPER; size[0] * size[1]],
            painted: 0,
        }
    }

    /// Paints a box. `painter` is given places as fractions of it.
    fn fill(&mut self, edges: [f64; 4], painter: impl Fn([f64; 2]) -> Colour) {
        let on_page = |edge: usize| (edges[edge] - self.origin[edge % 2]) / self.step;
        let [left, top, right, bottom] = [0, 1, 2, 3].map(on_page);
        let span = |from: f64, to: f64, most: usize| {
            from.round() as usize..(to.round() as usize).min(most)
        };
        let (columns, rows) = (
            span(left, right, self.size[0]),
            span(top, bottom, self.size[1]),
        );
        self.painted += columns.len() * rows.len();
        for y in rows.take_while(|_| self.painted < MOST_PAINTED) {
            for x in columns.clone() {
                let across = (x as f64 + 0.5 - left) / (right - left);
                let [red, green, blue, alpha] =
                    painter([across, (y as f64 + 0.5 - top) / (bottom - top)]);
                let alpha = u32::from(alpha);
                for (under, over) in self.pixels[y * self.size[0] + x]
                    .iter_mut()
                    .zip([red, green, blue])
                {
                    *under =
                        ((u32::from(over) * alpha + u32::from(*under) * (255 - alpha)) / 255) as u8;
                }
            }
        }
    }

    fn outline(&mut self, object: &Object) {
        let [width, height] = object.size.map(|side| (side - 1.0).max(0.0));
        let corners = match object.outline {
            Outline::Polyline => object.points.clone(),
            Outline::Polygon => object
                .points
                .iter()
                .chain(object.points.first())
                .copied()
                .collect(),
            _ if object.size == [0.0; 2] => vec![
                [-3.0, 0.0],
                [0.0, -3.0],
                [3.0, 0.0],
                [0.0, 3.0],
                [-3.0, 0.0],
            ],
            Outline::Ellipse => (0..=36)
                .map(|tenth| f64::from(10 * tenth).to_radians().sin_cos())
                .map(|(sin, cos)| [(1.0 + cos) * width / 2.0, (1.0 + sin) * height / 2.0])
                .collect(),
            _ => vec![
                [0.0, 0.0],
                [width, 0.0],
                [width, height],
                [0.0, height],
                [0.0, 0.0],
            ],
        };
        let (sin, cos) = object.rotation.to_radians().sin_cos();
        let place = |[x, y]: [f64; 2]| {
            [
                object.at[0] + x * cos - y * sin,
                object.at[1] + x * sin + y * cos,
            ]
        };
        for pair in corners.windows(2) {
            self.line(place(pair[0]), place(pair[1]));
        }
    }

    fn line(&mut self, from: [f64; 2], to: [f64; 2]) {
        let dots = ((to[0] - from[0]).abs().max((to[1] - from[1]).abs()) / self.step)
            .ceil()
            .max(1.0);
        for dot in 0..=dots as u32 {
            if self.painted >= MOST_PAINTED {
                return;
            }
            let [x, y] =
                [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(dot) / dots);
            self.painted += 4;
            self.fill([x, y, x + self.step, y + self.step], |_| MARKER);
        }
    }
}

struct Tiles<'a> {
    level: &'a Level,
    /// By the index of their tileset, once they have been looked for.
    sheets: HashMap<usize, Option<Image>>,
    bytes_left: usize,
}

struct Image {
    width: usize,
    /// Grey and alpha, or red, green, blue and alpha.
    channels: usize,
    bytes: Vec<u8>,
}

impl Tiles<'_> {
    /// Loads the image of a tile's tileset, if it has not been looked for yet.
    fn has_art(&mut self, gid: Gid) -> bool {
        let (index, _) = gid.locate(&self.level.tilesets).unwrap_or_default();
        let load = || Image::load(self.level.tilesets.get(index)?, &mut self.bytes_left);
        self.sheets.entry(index).or_insert_with(load).is_some()
    }

    fn painter(&mut self, gid: Gid) -> impl Fn([f64; 2]) -> Colour {
        let (index, id) = gid.locate(&self.level.tilesets).unwrap_or_default();
        let tileset = self.level.tilesets.get(index);
        let image = self.has_art(gid).then(|| self.sheets[&index].as_ref());
        let art = image.flatten().zip(tileset);
        let art = art.and_then(|(image, tileset)| {
            Some((image, image.corner(tileset, id)?, tileset.tile_size))
        });
        let shape = art
            .is_none()
            .then(|| shapes::stated(self.level, gid).ok().flatten());
        let hash = (gid.number() + 1).wrapping_mul(0x9e37_79b1).to_be_bytes();
        let [red, green, blue] = [0, 1, 2].map(|part| 40 + hash[part] / 2);
        move |place| {
            let [x, y] = unturn(place, gid.flips());
            match art {
                Some((image, [left, top], size)) => {
                    let within = |part: f64, size: u32| {
                        ((part * f64::from(size)) as usize).min(size as usize - 1)
                    };
                    image.at(left + within(x, size[0]), top + within(y, size[1]))
                }
                None => [
                    red,
                    green,
                    blue,
                    if covers(shape.flatten(), x, y) {
                        255
                    } else {
                        0
                    },
                ],
            }
        }
    }
}

/// The place in a tile's picture that shows at `place` once it is turned.
fn unturn([x, y]: [f64; 2], flips: Flips) -> [f64; 2] {
    let x = if flips.horizontal { 1.0 - x } else { x };
    let y = if flips.vertical { 1.0 - y } else { y };
    if flips.diagonal { [y, x] } else { [x, y] }
}

fn covers(shape: Option<Shape>, x: f64, y: f64) -> bool {
    match shape {
        Some(Shape::OneWay(Side::Left)) => x < 0.25,
        Some(Shape::OneWay(Side::Right)) => x > 0.75,
        Some(Shape::OneWay(Side::Top)) => y < 0.25,
        Some(Shape::OneWay(Side::Bottom)) => y > 0.75,
        Some(Shape::Slope(Corner::TopLeft)) => x + y < 1.0,
        Some(Shape::Slope(Corner::TopRight)) => x > y,
        Some(Shape::Slope(Corner::BottomLeft)) => x < y,
        Some(Shape::Slope(Corner::BottomRight)) => x + y > 1.0,
        Some(Shape::Sensor { .. }) => (x - 0.5).abs() + (y - 0.5).abs() < 0.5,
        _ => true,
    }
}

impl Image {
    /// A picture that is missing, too big or not a PNG is done without.
    fn load(tileset: &Tileset, bytes_left: &mut usize) -> Option<Self> {
        let sheet = tileset.sheet.as_ref()?;
        let file = files::read(&files::resolve(&sheet.named_in, &sheet.name), |_| Ok(())).ok()?;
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
        let sheet = tileset
            .sheet
            .as_ref()
            .filter(|_| !tileset.tile_size.contains(&0))?;
        let (margin, spacing, id) = (sheet.margin as usize, sheet.spacing as usize, id as usize);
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
