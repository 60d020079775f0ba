//! What a tile does to a body: read from its tileset, and turned with its picture.

use anyhow::{Context, Result, bail};
use warren::pack::Flips;
use warren::{Corner, Shape, Side, Tile};

use crate::model::{Gid, Level, TileInfo};
use crate::names;

/// The values of a tile's `shape` property.
const SHAPES: [(&str, Shape); 11] = [
    ("empty", Shape::Empty),
    ("solid", Shape::Solid),
    ("one_way_left", Shape::OneWay(Side::Left)),
    ("one_way_right", Shape::OneWay(Side::Right)),
    ("one_way_top", Shape::OneWay(Side::Top)),
    ("one_way_bottom", Shape::OneWay(Side::Bottom)),
    ("slope_top_left", Shape::Slope(Corner::TopLeft)),
    ("slope_top_right", Shape::Slope(Corner::TopRight)),
    ("slope_bottom_left", Shape::Slope(Corner::BottomLeft)),
    ("slope_bottom_right", Shape::Slope(Corner::BottomRight)),
    ("sensor", Tile::SENSOR.shape),
];

/// The six bytes of a packed tile. A shape's number is its place in [`SHAPES`].
pub fn packed(tile: Tile) -> [u8; 6] {
    let (plain, [left, top, right, bottom]) = match margins(tile.shape) {
        Some(margins) => (Tile::SENSOR.shape, margins),
        None => (tile.shape, [0; 4]),
    };
    let form = SHAPES.iter().position(|&(_, shape)| shape == plain);
    [
        form.unwrap_or(0) as u8,
        left,
        top,
        right,
        bottom,
        tile.flags,
    ]
}

fn margins(shape: Shape) -> Option<[u8; 4]> {
    match shape {
        Shape::Sensor {
            left,
            top,
            right,
            bottom,
        } => Some([left, top, right, bottom]),
        _ => None,
    }
}

fn sensor([left, top, right, bottom]: [u8; 4]) -> Shape {
    Shape::Sensor {
        left,
        top,
        right,
        bottom,
    }
}

/// A placed tile. One whose tileset gives it no shape has the shape `otherwise`.
pub fn tile(level: &Level, gid: Gid, otherwise: Shape) -> Result<Tile> {
    let flags = level
        .info(gid)
        .and_then(|info| info.properties.get("flags"));
    // The name is common enough that other games use it for other things, such as text.
    let flags = match flags.and_then(|flags| flags.as_number()) {
        Some(flags) if f64::from(flags as u8) != flags => {
            bail!("its flags are {flags}; give a whole number from 0 to 255")
        }
        flags => flags.unwrap_or(0.0) as u8,
    };
    let shape = stated(level, gid)?.unwrap_or(otherwise);
    Ok(Tile::new(turn(shape, gid.flips())).with_flags(flags))
}

/// The shape that the tileset gives a tile, before it is turned.
pub fn stated(level: &Level, gid: Gid) -> Result<Option<Shape>> {
    let Some(((tileset, _), info)) = gid.locate(&level.tilesets).zip(level.info(gid)) else {
        return Ok(None);
    };
    let size = level.tilesets[tileset].tile_size.map(f64::from);
    let by_name = |name: &str| {
        let mut shapes = SHAPES.iter();
        let found = shapes.find(|(known, _)| names::key(known) == names::key(name));
        found.map(|&(_, shape)| shape)
    };
    let property = info.properties.get("shape").map(ToString::to_string);
    let shape = match property.filter(|name| !name.is_empty()) {
        Some(name) => Some(by_name(&name).with_context(|| {
            let advice = names::suggest(&name, SHAPES.map(|(name, _)| name));
            format!("its shape \"{name}\" is unknown; {advice}")
        })?),
        None => by_name(&info.class).or_else(|| drawn(info, size)),
    };
    Ok(shape.map(|shape| match shape {
        Shape::Sensor { .. } => sensor(margins_round(&info.outline, size)),
        _ => shape,
    }))
}

/// The shape of an outline that is the whole tile or half of it, to within a pixel.
fn drawn(info: &TileInfo, size: [f64; 2]) -> Option<Shape> {
    let mut corners = 0;
    for point in &info.outline {
        let end = |axis: usize| {
            (0..2).find(|&end| (point[axis] - f64::from(end) * size[axis]).abs() < 1.0)
        };
        corners |= 1 << (end(0)? + 2 * end(1)?);
    }
    // A slope is solid in the corner across from the one that it lacks.
    match corners {
        0b1111 => Some(Shape::Solid),
        0b0111 => Some(Shape::Slope(Corner::TopLeft)),
        0b1011 => Some(Shape::Slope(Corner::TopRight)),
        0b1101 => Some(Shape::Slope(Corner::BottomLeft)),
        0b1110 => Some(Shape::Slope(Corner::BottomRight)),
        _ => None,
    }
}

fn margins_round(outline: &[[f64; 2]], [width, height]: [f64; 2]) -> [u8; 4] {
    let least = |gap: &dyn Fn(&[f64; 2]) -> f64| {
        let least = outline.iter().map(gap).reduce(f64::min);
        least.map_or(0, |gap| gap.round() as u8)
    };
    [
        least(&|[x, _]| *x),
        least(&|[_, y]| *y),
        least(&|[x, _]| width - x),
        least(&|[_, y]| height - y),
    ]
}

/// Where a side of a picture ends up.
pub fn turn_side(side: Side, flips: Flips) -> Side {
    let side = match side {
        _ if !flips.diagonal => side,
        Side::Left => Side::Top,
        Side::Top => Side::Left,
        Side::Right => Side::Bottom,
        Side::Bottom => Side::Right,
    };
    let mirrored = match side {
        Side::Left | Side::Right => flips.horizontal,
        Side::Top | Side::Bottom => flips.vertical,
    };
    if mirrored { side.opposite() } else { side }
}

pub fn turn(shape: Shape, flips: Flips) -> Shape {
    const CORNERS: [(Corner, [Side; 2]); 4] = [
        (Corner::TopLeft, [Side::Top, Side::Left]),
        (Corner::TopRight, [Side::Top, Side::Right]),
        (Corner::BottomLeft, [Side::Bottom, Side::Left]),
        (Corner::BottomRight, [Side::Bottom, Side::Right]),
    ];
    const AROUND: [Side; 4] = [Side::Left, Side::Top, Side::Right, Side::Bottom];
    match (shape, margins(shape)) {
        (Shape::OneWay(side), _) => Shape::OneWay(turn_side(side, flips)),
        (Shape::Slope(corner), _) => {
            let sides = CORNERS.iter().filter(|(own, _)| *own == corner);
            let sides: Vec<Side> = sides.flat_map(|(_, sides)| *sides).collect();
            let holds = |own: &[Side; 2]| {
                sides
                    .iter()
                    .all(|&side| own.contains(&turn_side(side, flips)))
            };
            let turned = CORNERS.iter().find(|(_, own)| holds(own));
            turned.map_or(shape, |&(corner, _)| Shape::Slope(corner))
        }
        (_, Some(margins)) => sensor(AROUND.map(|to| {
            let from = AROUND.iter().position(|&side| turn_side(side, flips) == to);
            from.map_or(0, |from| margins[from])
        })),
        _ => shape,
    }
}
