//! Writes one map.

use std::collections::HashMap;

use anyhow::{Context, Result};
use warren::pack::{MAGIC, VERSION};
use warren::{Shape, Tile};

use super::bytes::{Output, to_fixed, with_header};
use super::links::{Targets, objects_by_id};
use super::plane::{Entry, Plane};
use crate::model::{Gid, Level, Object, Outline, Properties, TileInfo, Value, locate};
use crate::roles::Roles;
use crate::shapes::{self, Effect, Form};
use crate::warning::{WarningKind, Warnings};

/// A room needs nothing that later versions added. Writing it as version 1 lets every release of
/// the game play it, and keeps its bytes, which are its key in a player's save.
const ROOM_VERSION: u16 = 1;

/// Writes a plain map. `world` is given if its links to other levels can be followed.
pub fn map(
    level: &Level,
    planes: &[Plane<'_>],
    world: Option<&Targets<'_>>,
    warnings: &mut Warnings,
) -> Result<Vec<u8>> {
    write(level, planes, VERSION, world, warnings)
}

/// Writes a room, whose links have been checked and whose tiles have no shapes.
pub fn room(level: &Level) -> Result<Vec<u8>> {
    let planes = level.layers.iter().map(|layer| {
        let entries = layer.counts.iter().flatten().map(|count| Entry {
            cell: count.gid,
            source: count.gid,
            tile: Tile::EMPTY,
            roles: Roles::NONE,
        });
        Plane::of(layer, 0, entries.collect())
    });
    let planes: Vec<Plane<'_>> = planes.collect();
    write(level, &planes, ROOM_VERSION, None, &mut Warnings::default())
}

fn write(
    level: &Level,
    planes: &[Plane<'_>],
    version: u16,
    world: Option<&Targets<'_>>,
    warnings: &mut Warnings,
) -> Result<Vec<u8>> {
    let mut out = MapWriter {
        bytes: Vec::new(),
        version,
        level,
        objects: objects_by_id(level),
        world,
        warnings,
    };
    out.properties(&level.properties, &String::new)?;
    out.list(level.tilesets.iter(), |out, tileset| {
        out.text(&tileset.name);
        Ok(())
    })?;
    out.list(planes, |out, plane| {
        (out.layer(plane)).with_context(|| format!("layer \"{}\"", plane.layer().name))
    })?;
    out.list(&level.objects, |out, object| {
        out.object(object).with_context(|| object.place())
    })?;
    if version >= 2 {
        out.list(&level.object_layers, |out, layer| {
            out.text(&layer.name);
            out.byte(layer.visible.into());
            out.properties(&layer.properties, &|| format!("layer \"{}\"", layer.name))
        })?;
    }
    Ok(with_header(MAGIC, version, out.bytes))
}

struct MapWriter<'a> {
    bytes: Vec<u8>,
    version: u16,
    level: &'a Level,
    objects: HashMap<&'a str, usize>,
    world: Option<&'a Targets<'a>>,
    warnings: &'a mut Warnings,
}

impl Output for MapWriter<'_> {
    fn bytes(&mut self) -> &mut Vec<u8> {
        &mut self.bytes
    }
}

impl MapWriter<'_> {
    /// `place` says where their owner is, for a warning.
    fn properties(&mut self, properties: &Properties, place: &dyn Fn() -> String) -> Result<()> {
        // Outside a world, a link to another level is text, and a second property names the level.
        let levels = (properties.0.iter()).filter_map(|(name, value)| match value {
            Value::FarLink(link) if self.world.is_none() => {
                Some((format!("{name}.level"), Value::Text(link.level.clone())))
            }
            _ => None,
        });
        let levels: Vec<(String, Value)> = levels.collect();
        let mut sorted: Vec<_> = properties.0.iter().chain(&levels).collect();
        sorted.sort_by_key(|(name, _)| name);
        self.list(sorted, |out, (name, value)| {
            out.text(name);
            let found = (out.value(value)).with_context(|| format!("property \"{name}\""))?;
            if !found {
                let target = match value {
                    Value::FarLink(link) => {
                        format!("\"{:.60}\" in level \"{:.60}\"", link.object, link.level)
                    }
                    _ => format!("{:.70}", value.to_string()),
                };
                let text = format!(
                    "the property \"{name:.60}\" links to {target}, which does not exist, and is \
                     packed as null; choose another target, or clear the link"
                );
                out.warnings.add_at(WarningKind::Link, place, 1, text);
            }
            if let Value::OutsideMap(path) = value {
                let text = format!(
                    "the property \"{name:.60}\" names \"{path:.100}\", which is not in the world, and is \
                     packed as text; correct its path, or add that map to the world"
                );
                out.warnings.add_at(WarningKind::Link, place, 1, text);
            }
            Ok(())
        })
    }

    /// Returns false if it is a link whose target is missing.
    fn value(&mut self, value: &Value) -> Result<bool> {
        const NULL: u8 = 7;
        match (value, self.world) {
            (Value::Bool(yes), _) => self.byte(u8::from(*yes)),
            (Value::Int(number), _) if i32::try_from(*number).is_ok() => {
                self.byte(2);
                self.int(*number as i32);
            }
            (Value::Float(number), _) if to_fixed(*number).is_some() => {
                self.byte(3);
                self.fixed(&[*number])?;
            }
            (Value::Link(id), _) => {
                let Some(&index) = self.objects.get(&**id) else {
                    self.byte(NULL);
                    return Ok(false);
                };
                self.byte(5);
                self.count(index);
            }
            (Value::Point(point), _) => {
                self.byte(6);
                self.fixed(point)?;
            }
            (Value::Null, _) => self.byte(NULL),
            (Value::FarLink(link), Some(world)) => {
                let Some((level, object)) = world.find(link) else {
                    self.byte(NULL);
                    return Ok(false);
                };
                self.byte(8);
                self.count(level);
                self.count(object.map_or(0, |index| index + 1));
            }
            _ => {
                self.byte(4);
                self.text(&value.to_string());
            }
        }
        Ok(true)
    }

    fn tags<'t>(&mut self, tags: impl IntoIterator<Item = &'t str>) -> Result<()> {
        self.list(tags, |out, tag| {
            out.text(tag);
            Ok(())
        })
    }

    fn picture(&mut self, gid: Gid) -> Result<()> {
        const NO_PICTURE: [u8; 7] = [0x80, 0, 0, 0, 0, 0, 0];
        if gid.is_empty() {
            self.bytes.extend(NO_PICTURE);
            return Ok(());
        }
        let (tileset, id) = locate(&self.level.tilesets, gid).context("its tileset is missing")?;
        let tileset = u16::try_from(tileset).context("the map has too many tilesets")?;
        let flips = gid.flips();
        let [x, y, diagonal] = [flips.horizontal, flips.vertical, flips.diagonal].map(u8::from);
        self.byte(x | y << 1 | diagonal << 2);
        self.bytes.extend(tileset.to_le_bytes());
        self.bytes.extend(id.to_le_bytes());
        Ok(())
    }

    fn layer(&mut self, plane: &Plane<'_>) -> Result<()> {
        let (layer, entries) = (plane.layer(), &plane.entries);
        let place = || format!("layer \"{}\"", layer.name);
        self.text(&layer.name);
        self.byte(u8::from(layer.visible) | u8::from(plane.walls) << 1);
        self.fixed(&layer.edges(layer.grid.area)[..2])?;
        self.count(layer.tile_size[0] as usize);
        for cells in layer.grid.area.size {
            self.count(cells as usize);
        }
        self.properties(&layer.properties, &place)?;

        self.count(entries.partition_point(|entry| entry.tile != Tile::EMPTY));
        self.count(entries.len());
        for entry in entries {
            self.bytes.extend(packed_shape(entry.tile.shape));
            self.byte(entry.tile.flags);
            self.picture(entry.source)?;
        }
        let numbers = entries.iter().map(|entry| entry.cell).zip(1..=u16::MAX);
        let numbers: HashMap<Gid, u16> = numbers.collect();
        self.bytes.reserve(2 * plane.cells().len());
        for run in plane.cells().chunk_by(PartialEq::eq) {
            let number = numbers.get(&run[0].normalised()).unwrap_or(&0);
            (self.bytes).extend(run.iter().flat_map(|_| number.to_le_bytes()));
        }
        match self.version {
            ROOM_VERSION => Ok(()),
            _ => self.tile_infos(entries, &place),
        }
    }

    /// The name, tags and properties of each entry, up to the last that has any.
    fn tile_infos(&mut self, entries: &[Entry], place: &dyn Fn() -> String) -> Result<()> {
        let (level, blank) = (self.level, TileInfo::default());
        let info = |entry: &Entry| level.info(entry.source).unwrap_or(&blank);
        let has_any = |entry: &Entry| {
            let info = info(entry);
            let is_named = !info.class.is_empty() || !info.tags.is_empty();
            is_named || !info.properties.0.is_empty() || entry.roles != Roles::NONE
        };
        let count = entries.iter().rposition(has_any).map_or(0, |last| last + 1);
        self.table(&entries[..count], |out, entry| {
            let info = info(entry);
            let own = [&info.class].into_iter().chain(&info.tags);
            let own: Vec<&str> = own
                .map(String::as_str)
                .filter(|tag| !tag.is_empty())
                .collect();
            let is_new = |role: &&str| !own.iter().any(|tag| tag.eq_ignore_ascii_case(role));
            out.text(&info.class);
            out.tags(own.iter().copied().chain(entry.roles.tags().filter(is_new)))?;
            out.properties(&info.properties, place)
        })
    }

    fn object(&mut self, object: &Object) -> Result<()> {
        for text in [&object.kind, &object.name, &object.layer] {
            self.text(text);
        }
        self.fixed(&object.at)?;
        self.fixed(&object.size)?;
        self.fixed(&[object.rotation])?;
        self.byte(match object.outline {
            Outline::Rectangle => 0,
            Outline::Ellipse => 1,
            Outline::Point => 2,
            Outline::Polygon => 3,
            Outline::Polyline => 4,
            Outline::Text => 5,
            Outline::Tile(_) => 6,
            Outline::Capsule => 7,
        });
        if let Outline::Tile(gid) = object.outline {
            self.picture(gid)?;
        }
        self.list(&object.points, |out, point| out.fixed(point))?;
        self.properties(&object.properties, &|| object.place())?;
        if self.version >= 2 {
            self.text(&object.id);
            self.byte(object.hidden.into());
            self.tags(object.tags.iter().map(String::as_str))?;
        }
        Ok(())
    }
}

/// A shape's number, and the four bytes that go with it.
fn packed_shape(shape: Shape) -> [u8; 5] {
    let (effect, form) = shapes::split(shape);
    let number = match (effect, form) {
        (Effect::Open, _) => 0,
        (Effect::Solid, Form::FULL) => 1,
        (Effect::OneWay(side), Form::FULL) => 2 + side as u8,
        (
            Effect::Solid,
            Form::Slope {
                corner, length: 1, ..
            },
        ) => return [6 + corner as u8, 0, 0, 0, 0],
        (Effect::Sensor, _) => 10,
        (Effect::Solid, Form::Box(_)) => 11,
        (Effect::OneWay(side), Form::Box(_)) => 12 + side as u8,
        (Effect::Solid, Form::Slope { corner, .. }) => 16 + corner as u8,
        (Effect::OneWay(_), Form::Slope { corner, .. }) => 20 + corner as u8,
    };
    match form {
        Form::Box([left, top, right, bottom]) => [number, left, top, right, bottom],
        Form::Slope { length, piece, .. } => [number, length, piece, 0, 0],
    }
}
