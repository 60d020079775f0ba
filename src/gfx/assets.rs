//! Finds a game's pictures and maps by name.

use core::fmt;

use super::sheet::Sheet;
use crate::WorldError;
use crate::pack::{self, Map, WorldMap};
use crate::platform::archive::{Archive, ArchiveError};

/// The pictures and maps that were built from a game's `Source` folder.
///
/// A name is a file's path below `Source/images` or `Source/maps`, without its extension. Looking
/// one up checks it, so do that once, when the game or the level starts.
#[derive(Clone, Copy, Debug)]
pub struct Assets<'a>(Archive<'a>);

/// Why an asset cannot be used. It displays as one line, which names the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AssetError(Cause);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cause {
    Archive(ArchiveError),
    NoPicture(&'static str),
    NoMap(&'static str),
    NoWorld(&'static str),
    Map(&'static str, pack::Error),
    Layer(pack::Error),
    World(WorldError),
    Other(&'static str),
}

impl AssetError {
    /// An error in your own words, such as "the map has no hero".
    pub const fn new(message: &'static str) -> Self {
        Self(Cause::Other(message))
    }
}

impl From<pack::Error> for AssetError {
    fn from(error: pack::Error) -> Self {
        Self(Cause::Layer(error))
    }
}

impl From<WorldError> for AssetError {
    fn from(error: WorldError) -> Self {
        Self(Cause::World(error))
    }
}

impl fmt::Display for AssetError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Cause::Archive(error) => error.fmt(out),
            Cause::NoPicture(name) => write!(
                out,
                "there is no picture Source/images/{name}.png or {name}-table-W-H.png"
            ),
            Cause::NoMap(name) => write!(
                out,
                "there is no map \"{name}\" in Source/maps: name a Tiled map as FILE, and a level \
                 of an LDtk project as FILE/LEVEL"
            ),
            Cause::NoWorld(name) => {
                write!(out, "there is no Source/maps/{name}.ldtk or {name}.world")
            }
            Cause::Map(name, error) => write!(out, "the map {name} cannot be read: {error}"),
            Cause::Layer(error) => error.fmt(out),
            Cause::World(error) => write!(out, "a map's object cannot be added: {error}"),
            Cause::Other(message) => out.write_str(message),
        }
    }
}

impl core::error::Error for AssetError {}

impl<'a> Assets<'a> {
    /// No assets, for a game that has not started.
    pub const EMPTY: Self = Self(Archive::EMPTY);

    /// Opens the bytes that [`Playable::start`](crate::platform::Playable::start) is given.
    pub fn open(bytes: &'a [u8]) -> Result<Self, AssetError> {
        let archive = Archive::new(bytes).map_err(Cause::Archive);
        archive.map(Self).map_err(AssetError)
    }

    /// A picture: `hero` is `Source/images/hero.png`, or `hero-table-W-H.png` cut into frames that
    /// are W by H pixels.
    pub fn sheet(&self, name: &'static str) -> Result<Sheet<'a>, AssetError> {
        let bytes = self.find("images/", name).ok_or(Cause::NoPicture(name));
        let damaged = Cause::Archive(ArchiveError::Picture(name));
        let sheet = bytes.and_then(|bytes| Sheet::new(bytes).ok_or(damaged));
        sheet.map_err(AssetError)
    }

    /// A map: `cave` is the Tiled map `Source/maps/cave.tmx`, and `world/Cave` is the level `Cave`
    /// of the LDtk project `Source/maps/world.ldtk`.
    pub fn map(&self, name: &'static str) -> Result<Map<'a>, AssetError> {
        let in_world = |(world, bytes): (&str, &'a [u8])| {
            let level = name.strip_prefix(world)?.strip_prefix('/')?;
            match WorldMap::open(bytes) {
                Ok(world) => Some(world.find(level)?.open()),
                Err(error) => Some(Err(error)),
            }
        };
        let found = self.find("maps/", name).map(Map::open);
        let found = found.or_else(|| self.0.under("worlds/").find_map(in_world));
        let map = found.ok_or(AssetError(Cause::NoMap(name)))?;
        map.map_err(|why| AssetError(Cause::Map(name, why)))
    }

    /// Every level of `Source/maps/NAME.ldtk` or `NAME.world`, with its place and its neighbours.
    pub fn world(&self, name: &'static str) -> Result<WorldMap<'a>, AssetError> {
        let bytes = self
            .find("worlds/", name)
            .ok_or(AssetError(Cause::NoWorld(name)))?;
        WorldMap::open(bytes).map_err(|why| AssetError(Cause::Map(name, why)))
    }

    /// A sheet for each of a map's tilesets, as [`Canvas::tile_layer`](super::Canvas::tile_layer)
    /// takes them. The sheet of a tileset with no picture, such as an IntGrid's, is empty.
    pub fn tilesets(self, map: &Map<'a>) -> impl Iterator<Item = Sheet<'a>> + use<'a> {
        let sheet = move |name| self.find("tilesets/", name).and_then(Sheet::new);
        map.tilesets()
            .map(move |name| sheet(name).unwrap_or(Sheet::EMPTY))
    }

    fn find(&self, folder: &str, name: &str) -> Option<&'a [u8]> {
        let entry = self.0.under(folder).find(|&(found, _)| found == name);
        entry.map(|(_, bytes)| bytes)
    }
}
