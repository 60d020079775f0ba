//! Writes the packed form that `warren::pack` reads. docs/formats.md gives its layout.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use warren::pack::{MAGIC, VERSION};
use warren::{MAX_TILE_SIZE, Shape, Tile};

use crate::model::{Gid, Layer, Level, Object, Outline, Properties, Value};
use crate::shapes;
use crate::walls::Walls;

pub fn write(level: &Level, walls: Option<&Walls>) -> Result<Vec<u8>> {
    let ids = level.objects.iter().map(|object| &*object.id);
    let mut out = Writer {
        bytes: Vec::new(),
        level,
        places: ids.zip(0..).collect(),
    };
    out.bytes.extend(MAGIC);
    out.bytes.extend(VERSION.to_le_bytes());
    out.bytes.extend([0; 8]);
    let header = out.bytes.len();

    out.properties(&level.properties)?;
    out.list(level.tilesets.iter(), |out, tileset| {
        out.text(&tileset.name);
        Ok(())
    })?;
    let sheets = level.layers.iter().enumerate().flat_map(|(index, layer)| {
        let walls = walls.filter(|walls| walls.layer == index);
        // Only the lowest of a stack blocks: wherever there is a tile, there is one in it.
        let sheets = layer.grid.sheets().enumerate();
        sheets.map(move |(depth, cells)| (layer, cells, walls.filter(|_| depth == 0)))
    });
    out.list(sheets, |out, (layer, cells, walls)| {
        out.layer(layer, cells, walls)
            .with_context(|| format!("layer \"{}\"", layer.name))
    })?;
    out.list(&level.objects, |out, object| {
        out.object(object).with_context(|| object.place())
    })?;

    let (head, body) = out.bytes.split_at_mut(header);
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(body);
    head[header - 8..header - 4].copy_from_slice(&u32::try_from(body.len())?.to_le_bytes());
    head[header - 4..].copy_from_slice(&checksum.to_le_bytes());
    Ok(out.bytes)
}

struct Writer<'a> {
    bytes: Vec<u8>,
    level: &'a Level,
    /// Each object's place in the list, by its id.
    places: HashMap<&'a str, usize>,
}

fn count(mut number: usize, bytes: &mut Vec<u8>) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// The nearest 16.16 number, if there is one.
fn fixed(number: f64) -> Option<[u8; 4]> {
    let bits = i32::try_from((number * 65_536.0).round() as i64);
    bits.ok().map(i32::to_le_bytes)
}

impl Writer<'_> {
    fn count(&mut self, number: usize) {
        count(number, &mut self.bytes);
    }

    fn text(&mut self, text: &str) {
        self.count(text.len());
        self.bytes.extend(text.as_bytes());
    }

    fn numbers(&mut self, numbers: &[f64]) -> Result<()> {
        for &number in numbers {
            let bytes =
                fixed(number).with_context(|| format!("{number} px is past the core's range"))?;
            self.bytes.extend(bytes);
        }
        Ok(())
    }

    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        let (start, mut written) = (self.bytes.len(), 0);
        for item in items {
            write(self, item)?;
            written += 1;
        }
        let mut front = Vec::new();
        count(written, &mut front);
        count(self.bytes.len() - start, &mut front);
        self.bytes.splice(start..start, front);
        Ok(())
    }

    fn properties(&mut self, properties: &Properties) -> Result<()> {
        let mut sorted: Vec<_> = properties.0.iter().collect();
        sorted.sort_by_key(|(name, _)| name);
        self.list(sorted, |out, (name, value)| {
            out.text(name);
            out.value(value)
                .with_context(|| format!("property \"{name}\""))
        })
    }

    fn value(&mut self, value: &Value) -> Result<()> {
        match value {
            Value::Bool(yes) => self.bytes.push(u8::from(*yes)),
            Value::Int(number) if i32::try_from(*number).is_ok() => {
                self.bytes.push(2);
                self.bytes.extend((*number as i32).to_le_bytes());
            }
            Value::Float(number) if fixed(*number).is_some() => {
                self.bytes.push(3);
                self.numbers(&[*number])?;
            }
            Value::Int(_) | Value::Float(_) | Value::Text(_) => {
                self.bytes.push(4);
                self.text(&value.to_string());
            }
            Value::Link(id) => {
                let place = *self.places.get(&**id).with_context(|| broken_link(value))?;
                self.bytes.push(5);
                self.count(place);
            }
            Value::Point(point) => {
                self.bytes.push(6);
                self.numbers(point)?;
            }
        }
        Ok(())
    }

    fn picture(&mut self, gid: Gid) -> Result<()> {
        let place = gid.locate(&self.level.tilesets);
        let (tileset, id) = place.context("its tileset is missing")?;
        let tileset = u16::try_from(tileset).context("the map has too many tilesets")?;
        let flips = gid.flips();
        let [x, y, diagonal] = [flips.horizontal, flips.vertical, flips.diagonal].map(u8::from);
        self.bytes.push(x | y << 1 | diagonal << 2);
        self.bytes.extend(tileset.to_le_bytes());
        self.bytes.extend(id.to_le_bytes());
        Ok(())
    }

    fn layer(&mut self, layer: &Layer, cells: &[Gid], walls: Option<&Walls>) -> Result<()> {
        let [width, height] = layer.tile_size;
        ensure!(
            width == height && width <= MAX_TILE_SIZE as u32,
            "its tiles are {width}x{height} px; the core needs square ones of up to {MAX_TILE_SIZE}"
        );
        self.text(&layer.name);
        self.bytes
            .push(u8::from(layer.visible) | u8::from(walls.is_some()) << 1);
        self.numbers(&layer.edges(layer.grid.area)[..2])?;
        self.count(width as usize);
        for cells in layer.grid.area.size {
            self.count(cells as usize);
        }
        self.properties(&layer.properties)?;

        let palette = self.palette(layer, cells, walls.map_or(Shape::Empty, Walls::plain_shape))?;
        self.count(palette.partition_point(|(_, tile)| *tile != Tile::EMPTY));
        self.count(palette.len());
        for &(gid, tile) in &palette {
            self.bytes.extend(shapes::packed(tile));
            self.picture(gid)?;
        }
        let numbers = palette.iter().map(|&(gid, _)| gid).zip(1..=u16::MAX);
        let numbers: HashMap<Gid, u16> = numbers.collect();
        self.bytes.reserve(2 * cells.len());
        for run in cells.chunk_by(PartialEq::eq) {
            let number = numbers.get(&run[0].plain()).unwrap_or(&0).to_le_bytes();
            self.bytes.extend(run.iter().flat_map(|_| number));
        }
        Ok(())
    }

    /// The distinct tiles of a layer, with those that the sweep must know of first.
    fn palette(&self, layer: &Layer, cells: &[Gid], plain: Shape) -> Result<Vec<(Gid, Tile)>> {
        let mut tiles = HashMap::new();
        for ([x, y], gid) in layer.grid.filled(cells) {
            if let std::collections::hash_map::Entry::Vacant(entry) = tiles.entry(gid.plain()) {
                let tile = shapes::tile(self.level, gid, plain);
                entry.insert(tile.with_context(|| format!("the tile at column {x}, row {y}"))?);
                ensure!(
                    tiles.len() <= usize::from(u16::MAX),
                    "it uses more than {} different tiles; move some to another layer",
                    u16::MAX
                );
            }
        }
        let mut palette: Vec<_> = tiles.into_iter().collect();
        palette.sort_by_key(|&(gid, tile)| (tile == Tile::EMPTY, gid.number(), gid.0));
        Ok(palette)
    }

    fn object(&mut self, object: &Object) -> Result<()> {
        for text in [&object.kind, &object.name, &object.layer] {
            self.text(text);
        }
        self.numbers(&object.at)?;
        self.numbers(&object.size)?;
        self.numbers(&[object.rotation])?;
        self.bytes.push(match object.outline {
            Outline::Rectangle => 0,
            Outline::Ellipse => 1,
            Outline::Point => 2,
            Outline::Polygon => 3,
            Outline::Polyline => 4,
            Outline::Text => 5,
            Outline::Tile(_) => 6,
        });
        if let Outline::Tile(gid) = object.outline {
            self.picture(gid)?;
        }
        self.list(&object.points, |out, point| out.numbers(point))?;
        self.properties(&object.properties)
    }
}

pub fn broken_link(link: &Value) -> String {
    format!("it links to {link}, which is not in this map; choose another, or clear the link")
}
