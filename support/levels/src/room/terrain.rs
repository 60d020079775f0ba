//! A room's tile layers, flattened into one.

use anyhow::{Context, Result, bail, ensure};
use warren::game::internals::schema::{ObjectKind, TERRAINS};
use warren::game::internals::{COLUMNS, ROWS, TILE, Terrain};
use warren::pack::Flips;
use warren::{Corner, Shape, Side};

use super::{choose, is_notes};
use crate::limits::Budget;
use crate::model::*;
use crate::shapes;

const SIZE: [u32; 2] = [COLUMNS as u32, ROWS as u32];
const TILE_SIZE: [u32; 2] = [TILE as u32; 2];
/// Bounds on the work that a room can ask for, far above what one needs.
const MOST_LAYERS: usize = 100;
const MOST_PROPERTY_BYTES: usize = 1 << 16;

/// A packed room's one tileset, in which a tile's id is its terrain's number.
pub fn tileset() -> Tileset {
    Tileset {
        name: "warren".into(),
        ..Tileset::default()
    }
}

#[derive(Clone, Copy)]
enum Painted {
    Terrain(Terrain),
    Object,
}

/// The terrain, and the things that were painted as tiles. Nearer layers cover those behind.
pub fn read(level: &Level) -> Result<(Layer, Vec<Object>)> {
    let planes = level.layers.iter().flat_map(|layer| layer.grid.planes());
    ensure!(
        planes.count() <= MOST_LAYERS,
        "it has over {MOST_LAYERS} tile layers; merge some"
    );
    let area = Area::at_origin(SIZE);
    let (mut cells, mut things) = (vec![Gid(0); COLUMNS * ROWS], Vec::new());
    let terrains = TERRAINS.map(|(terrain, name)| (name, Painted::Terrain(terrain)));
    let known = [
        &terrains[..],
        &ObjectKind::ALL.map(|thing| (thing.name(), Painted::Object)),
    ]
    .concat();

    let layers = level.layers.iter().filter(|layer| !is_notes(&layer.name));
    for layer in
        layers.filter(|layer| !matches!(layer.kind, LayerKind::AutoLayer | LayerKind::IntGridTiles))
    {
        let place = || format!("layer \"{}\"", layer.name);
        check_grid(layer, level.infinite).with_context(place)?;
        for (cell @ [x, y], gid) in layer.grid.tiles() {
            let mut paint = || {
                ensure!(
                    (0..COLUMNS as i32).contains(&x) && (0..ROWS as i32).contains(&y),
                    "it is outside the room's {COLUMNS}x{ROWS} tiles; erase it"
                );
                // In LDtk a tile has tags instead of a class, and the last one counts.
                let named = level.info(gid).and_then(|info| {
                    let mut names = [&info.class].into_iter().chain(info.tags.last());
                    Some((info, names.find(|name| !name.is_empty())?))
                });
                let (info, class) = named.context(
                    "it is not one of the game's; paint with the starter's tiles, or give this \
                     one a class such as earth",
                )?;
                match choose("class of tile", class, &known)? {
                    Painted::Terrain(terrain) => {
                        cells[area.index(cell)] = Gid(turn(terrain, gid.flips())? as u32);
                    }
                    Painted::Object => {
                        ensure!(things.len() < cells.len(), "too many things; erase some");
                        ensure!(
                            info.properties.weight() <= MOST_PROPERTY_BYTES,
                            "its properties are too long; shorten them in the tileset"
                        );
                        let mut properties = info.properties.clone();
                        properties.0.retain(|(name, _)| name != "customData");
                        things.push(Object {
                            kind: class.clone(),
                            layer: layer.name.clone(),
                            at: cell.map(|along| f64::from(along * TILE)),
                            size: TILE_SIZE.map(f64::from),
                            outline: Outline::Tile(gid),
                            properties,
                            ..Object::default()
                        });
                    }
                }
                Ok(())
            };
            paint().with_context(|| format!("{}: the tile at column {x}, row {y}", place()))?;
        }
    }
    let layer = Layer {
        name: "terrain".into(),
        visible: true,
        declared: SIZE,
        tile_size: TILE_SIZE,
        ..Layer::default()
    };
    let layer = layer.with_grid(Grid::flat(area, cells), &Budget::new())?;
    Ok((layer, things))
}

fn check_grid(layer: &Layer, infinite: bool) -> Result<()> {
    let ([columns, rows], [width, height]) = (layer.declared, layer.tile_size);
    ensure!(
        layer.tile_size == TILE_SIZE && (infinite || layer.declared == SIZE),
        "it is {columns}x{rows} tiles of {width}x{height} px; resize it to a room's \
         {COLUMNS}x{ROWS} tiles of {TILE} px"
    );
    let [x, y] = layer.offset;
    ensure!(
        x.round() == 0.0 && y.round() == 0.0,
        "it is offset by ({x}, {y}); set its offset and its groups' to 0"
    );
    Ok(())
}

/// The terrain that a turned picture shows.
fn turn(terrain: Terrain, flips: Flips) -> Result<Terrain> {
    // Thorns turn as a one-way tile on their side would.
    const TURNING: [(Terrain, Shape); 8] = [
        (Terrain::RampBottomRight, Shape::Slope(Corner::BottomRight)),
        (Terrain::RampBottomLeft, Shape::Slope(Corner::BottomLeft)),
        (Terrain::RampTopRight, Shape::Slope(Corner::TopRight)),
        (Terrain::RampTopLeft, Shape::Slope(Corner::TopLeft)),
        (Terrain::ThornsBottom, Shape::OneWay(Side::Bottom)),
        (Terrain::ThornsTop, Shape::OneWay(Side::Top)),
        (Terrain::ThornsLeft, Shape::OneWay(Side::Left)),
        (Terrain::ThornsRight, Shape::OneWay(Side::Right)),
    ];
    if terrain == Terrain::Ledge && shapes::turn_side(Side::Top, flips) != Side::Top {
        bail!("a ledge can only face up; paint it again without turning it");
    }
    let shape = TURNING.iter().find(|(own, _)| *own == terrain);
    let shape = shape.map(|&(_, shape)| shapes::turn(shape, flips));
    let turned = TURNING.iter().find(|(_, own)| Some(*own) == shape);
    Ok(turned.map_or(terrain, |&(terrain, _)| terrain))
}
