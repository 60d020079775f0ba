//! Small files of each editor, read and packed as a user's would be.

mod conventions;
mod drawn;
mod errors;
mod ldtk;
mod limits;
mod outcome;
mod packed;
mod rooms;
mod shapes;
mod spelling;
mod tiled;
mod walls;
mod worlds;

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use warren::game::internals::{PACKAGE_DIR, Room};
use warren::pack::{Layer, Map};
use warren::{Cell, Shape};
use warren_levels::{Options, Project};

use outcome::{Outcome, options, solid_box};

fn source(name: &str) -> PathBuf {
    Path::new(PACKAGE_DIR).join("Source/rooms").join(name)
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/levels/fixtures")
        .join(name)
}

fn pack(path: &Path) -> anyhow::Result<Vec<u8>> {
    Ok(Project::read(path)?.level(None)?.pack(None)?.bytes)
}

/// A folder that holds the game's tileset.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("warren.tsx", fs::read(source("warren.tsx")).unwrap());
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    fn project(&self, contents: impl AsRef<[u8]>) -> Project {
        Project::read(&self.write("map.any", contents)).unwrap()
    }

    fn bytes(&self, contents: impl AsRef<[u8]>) -> Vec<u8> {
        pack(&self.write("map.any", contents)).unwrap()
    }

    fn map(&self, contents: impl AsRef<[u8]>) -> Map<'static> {
        Map::open(self.bytes(contents).leak()).unwrap()
    }

    fn room(&self, contents: impl AsRef<[u8]>) -> Room {
        let mut room = Room::EMPTY;
        room.read(&self.bytes(contents)).unwrap();
        room
    }

    /// Checks that packing fails with an error that names the file and has each of `parts`.
    #[track_caller]
    fn refuses(&self, contents: impl AsRef<[u8]>, parts: &[&str]) {
        let path = self.write("map.any", contents);
        let Err(error) = pack(&path) else {
            panic!("it packed, though {parts:?} was expected");
        };
        let said = format!("{error:#}");
        assert!(said.starts_with(path.to_str().unwrap()), "{said}");
        for part in parts {
            assert!(said.contains(part), "no {part:?} in: {said}");
        }
    }
}

const TILESET: &str = r#"<tileset firstgid="1" name="plain" tilewidth="8" tileheight="8"/>"#;

/// A map of 8 px tiles.
fn tmx(columns: u32, rows: u32, inside: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{columns}" height="{rows}" tilewidth="8" tileheight="8">{inside}</map>"#
    )
}

fn csv_layer(name: &str, cells: &[u32]) -> String {
    let cells: Vec<String> = cells.iter().map(u32::to_string).collect();
    format!(
        r#"<layer name="{name}"><data encoding="csv">{}</data></layer>"#,
        cells.join(",")
    )
}

/// A room with a floor on its last row, `tiles` as column, row and number, and `objects`.
fn room_with(tiles: &[(usize, usize, u32)], objects: &str) -> String {
    let mut cells = [0; 240];
    cells[220..].fill(1);
    for &(column, row, number) in tiles {
        cells[row * 20 + column] = number;
    }
    format!(
        r#"<map width="20" height="12" tilewidth="20" tileheight="20">
<properties><property name="warren_room" type="int" value="1"/></properties>
<tileset firstgid="1" source="warren.tsx"/>{}
<objectgroup name="things">{objects}</objectgroup></map>"#,
        csv_layer("terrain", &cells)
    )
}

/// The same with a start and an exit, numbered 1 and 2.
fn room(objects: &str) -> String {
    let ends = thing(1, "start", 20, 200, &[]) + &thing(2, "exit", 360, 200, &[]);
    room_with(&[], &(ends + objects))
}

/// A 20 px square. A property whose name starts with `plate` and whose value is a number is a link.
fn thing(id: u32, kind: &str, x: i32, y: i32, properties: &[(&str, &str)]) -> String {
    let property = |&(name, value): &(&str, &str)| {
        let link = name.starts_with("plate") && value.parse::<u32>().is_ok();
        let kind = if link { "object" } else { "string" };
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    };
    let properties: String = properties.iter().map(property).collect();
    format!(
        r#"<object id="{id}" type="{kind}" x="{x}" y="{y}" width="20" height="20"><properties>{properties}</properties></object>"#
    )
}

fn numbers<'a>(layer: &Layer<'a>) -> impl Iterator<Item = u16> + use<'a> {
    layer.cells().iter().map(|&two| u16::from_le_bytes(two))
}

/// Each cell's id in its tileset.
fn ids(layer: &Layer<'_>) -> Vec<Option<u32>> {
    numbers(layer)
        .map(|number| Some(layer.picture(number)?.id))
        .collect()
}

/// The shapes in the first row, as the core sees them.
fn shapes(layer: &Layer<'_>) -> Vec<Shape> {
    let mut table = [warren::Tile::EMPTY; 64];
    let tiles = layer.tile_map(&mut table).unwrap();
    (0..layer.columns as i32)
        .map(|x| tiles.get_tile(Cell::new(x, 0)).shape)
        .collect()
}

/// The width and the pixels of an RGB picture.
fn decode_png(png: Vec<u8>) -> (usize, Vec<[u8; 3]>) {
    let decoder = png::Decoder::new(std::io::Cursor::new(png));
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width;
    (width as usize, bytes.as_chunks().0.to_vec())
}
