//! A room's objects: their types, squares and properties.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use warren::Side;
use warren::game::internals::TILE;
use warren::game::internals::schema::{ObjectKind, Setting, Takes};

use super::{choose, is_notes, whole};
use crate::model::{Object, Outline, Properties, Value};
use crate::{names, shapes, write};

/// Directions and faces. The first four are in the order of [`Side::ALL`].
const SIDES: [(&str, Side); 6] = [
    ("left", Side::Left),
    ("right", Side::Right),
    ("up", Side::Top),
    ("down", Side::Bottom),
    ("top", Side::Top),
    ("bottom", Side::Bottom),
];

/// Many more objects than any room can hold.
const MOST: usize = 500;

/// An object whose type and box are known.
struct Placed<'a> {
    source: &'a Object,
    kind: ObjectKind,
    /// Left, top, width and height.
    area: [i32; 4],
}

/// Each of `sources` beside the form in which it is packed, in the packed order.
pub fn read<'a>(sources: &[&'a Object]) -> Result<Vec<(&'a Object, Object)>> {
    let placed = sources
        .iter()
        .map(|&source| place(source).with_context(|| source.place()));
    let mut placed: Vec<Placed<'a>> = placed.collect::<Result<_>>()?;
    placed.sort_by_key(|one| (one.kind, one.area[1], one.area));
    // The game finds the first too many; this keeps a huge map from being searched for links.
    if let Some(extra) = placed.get(MOST) {
        let place = extra.source.place();
        bail!(
            "{place}: the room has {} objects, far too many; remove most",
            placed.len()
        );
    }

    let mut things = Vec::new();
    for (index, one) in placed.iter().enumerate() {
        let [x, y, width, height] = one.area.map(f64::from);
        let object = Object {
            kind: one.kind.name().into(),
            at: [x, y],
            size: [width, height],
            properties: settings(one, &placed).with_context(|| one.source.place())?,
            ..Object::default()
        };
        things.push((one, index.to_string(), object));
    }
    // Machines that share a box are told apart by their properties.
    things.sort_by_cached_key(|(one, _, object)| {
        let properties = format!("{:?}", object.properties);
        (one.kind, one.area[1], one.area, properties)
    });
    // That can reorder movers, so the links to them are numbered again.
    let ids: BTreeMap<String, String> = (things.iter().enumerate())
        .map(|(index, (_, old, _))| (old.clone(), index.to_string()))
        .collect();
    let numbered = things.into_iter().map(|(one, old, mut object)| {
        object.id.clone_from(&ids[&old]);
        for (_, value) in &mut object.properties.0 {
            if let Value::Link(target) = value {
                *target = ids[target.as_str()].clone();
            }
        }
        (one.source, object)
    });
    Ok(numbered.collect())
}

fn place(source: &Object) -> Result<Placed<'_>> {
    let known = ObjectKind::ALL.map(|kind| (kind.name(), kind));
    ensure!(
        !source.kind.is_empty(),
        "it has no type; set its class to one of {}, or move it to a layer called notes",
        known.map(|(name, _)| name).join(", ")
    );
    let kind = choose("type", &source.kind, &known)?;
    ensure!(
        source.rotation == 0.0,
        "it is rotated by {} degrees; set its rotation to 0",
        source.rotation
    );
    let [left, top, right, bottom] = source.edges();
    let round = |pixels: f64| (pixels + 0.5).floor() as i32;
    let area = if kind.has_size() {
        ensure!(
            source.points.is_empty() && source.outline != Outline::Ellipse,
            "it is not a box; draw it as a rectangle"
        );
        [left, top, right - left, bottom - top].map(round)
    } else if source.size == [0.0; 2] {
        let [x, y] = source
            .at
            .map(|at| (at.floor() as i32).div_euclid(TILE) * TILE);
        [x, y, TILE, TILE]
    } else {
        [
            round((left + right) / 2.0) - TILE / 2,
            round(bottom) - TILE,
            TILE,
            TILE,
        ]
    };
    Ok(Placed { source, kind, area })
}

/// The properties that differ from their defaults.
fn settings(one: &Placed<'_>, all: &[Placed<'_>]) -> Result<Properties> {
    let settings = one.kind.settings();
    let known: Vec<_> = settings
        .iter()
        .map(|setting| (setting.name, setting))
        .collect();
    let mut values = BTreeMap::new();
    let mut plates = Vec::new();
    for (name, value) in one
        .source
        .properties
        .0
        .iter()
        .filter(|(name, _)| !is_notes(name))
    {
        let setting = choose("property", name, &known)?;
        match (
            read_value(setting, value, all)?,
            values.get_mut(setting.name),
        ) {
            (None, _) => {}
            (Some(Value::Link(plate)), _) if setting.takes == Takes::Plate => plates.push(plate),
            (Some(Value::Int(more)), Some(Value::Int(sides))) if setting.takes == Takes::Sides => {
                *sides |= more;
            }
            (Some(value), Some(earlier)) if value != *earlier => {
                bail!("{} is given twice; remove one", setting.name)
            }
            (Some(value), _) => drop(values.insert(setting.name, value)),
        }
    }

    let mut kept = Vec::new();
    plates.sort();
    plates.dedup();
    let mut plates = plates.into_iter().map(Value::Link);
    for setting in settings {
        let is_default = |value: &Value| match value {
            Value::Bool(yes) => i32::from(*yes) == setting.default,
            _ => value.as_number() == Some(setting.default.into()),
        };
        let value = values
            .remove(setting.name)
            .filter(|value| !is_default(value));
        let value = match (setting.takes, one.source.outline) {
            (Takes::Plate, _) => plates.next(),
            // Its picture shows the default direction, so that is the one that turns with it.
            (Takes::Side, Outline::Tile(gid)) => value.or_else(|| {
                let side = shapes::turn_side(Side::ALL[setting.default as usize], gid.flips());
                Some(Value::Int(side as i64)).filter(|value| !is_default(value))
            }),
            _ => value,
        };
        kept.extend(value.map(|value| (setting.name.to_string(), value)));
    }
    Ok(Properties(kept))
}

/// A value as it is packed, or nothing if it is blank.
fn read_value(setting: &Setting, value: &Value, all: &[Placed<'_>]) -> Result<Option<Value>> {
    let (name, text) = (setting.name, value.to_string());
    if text.trim().is_empty() {
        return Ok(None);
    }
    let side = |word: &str| choose("direction", word, &SIDES).context(name);
    Ok(Some(match setting.takes {
        Takes::Int(least, most) => Value::Int(whole(name, value, least, most)?),
        Takes::Number(most) => {
            let number = value
                .as_number()
                .filter(|number| number.abs() <= most.into());
            let wrong = || format!("{name} is \"{value}\"; give a number from -{most} to {most}");
            Value::Float(number.with_context(wrong)?)
        }
        Takes::Bool => {
            let wrong = || format!("{name} is \"{value}\"; give true or false");
            Value::Bool(value.as_bool().with_context(wrong)?)
        }
        Takes::Side => Value::Int(side(&text)? as i64),
        Takes::Sides => {
            let mut sides = 0;
            for word in text.split([',', ' ', '|', ';', '\n']) {
                sides |= match &*names::key(word) {
                    "" | "none" => 0,
                    "all" => 15,
                    _ => 1 << side(word)? as i64,
                };
            }
            Value::Int(sides)
        }
        Takes::Plate | Takes::Mover if text == "0" => return Ok(None),
        Takes::Plate => link(value, all, &[ObjectKind::Plate]).context(name)?,
        Takes::Mover => {
            link(value, all, &[ObjectKind::Mover, ObjectKind::Ratchet]).context(name)?
        }
    }))
}

/// A link as it is packed. Its target must be one of `kinds`, and may also be given by its id or
/// its name.
fn link(link: &Value, all: &[Placed<'_>], kinds: &[ObjectKind]) -> Result<Value> {
    let wanted = match link {
        Value::Link(id) => id.clone(),
        _ => link.to_string(),
    };
    let by_id = all.iter().position(|one| one.source.id == wanted);
    let by_name = || {
        let named = |one: &Placed<'_>| names::folded(&one.source.name) == names::folded(&wanted);
        let mut named = (0..all.len()).filter(|&index| named(&all[index]));
        match (named.next(), named.next()) {
            (Some(index), None) if !matches!(link, Value::Link(_)) => Ok(index),
            (Some(_), Some(_)) => bail!("several objects are named \"{wanted}\"; rename one"),
            _ => bail!(write::broken_link(link)),
        }
    };
    let index = by_id.map_or_else(by_name, Ok)?;
    let wanted = kinds[0].name();
    ensure!(
        kinds.contains(&all[index].kind),
        "it links to {}, which is not a {wanted}; choose a {wanted}",
        all[index].source.place()
    );
    Ok(Value::Link(index.to_string()))
}
