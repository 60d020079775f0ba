//! Turns a level that says it is a room into the one form that the game reads.
//!
//! That form keeps nothing of the editor: one terrain layer, objects in a fixed order with no names,
//! and no property that has its default. So one room gives the same bytes however it was drawn.
//! What a room may hold is the game's to say: names are checked against its schema, and the packed
//! bytes are put through its own reader, whose refusals are traced back to the source.

mod heading;
mod terrain;
mod things;

pub use heading::room_text;

use anyhow::{Context, Result, anyhow, ensure};
use warren::game::internals::schema::{
    LONGEST_CORK, ObjectKind, QUICKEST, ROOM_MARK, THICKEST, THINNEST,
};
use warren::game::internals::{Fault, Room, RoomError, TILE};

use crate::model::{Level, Object};
use crate::{names, write};

/// Whether a level says that it is a room.
pub fn is_room(level: &Level) -> bool {
    let mark = level.properties.get(ROOM_MARK);
    mark.is_some_and(|mark| mark.as_bool() != Some(false))
}

pub fn pack(level: &Level) -> Result<Vec<u8>> {
    let properties = heading::read(level)?;
    let (layer, painted) = terrain::read(level)?;
    let drawn = level.objects.iter().filter(|object| !is_note(object));
    let sources: Vec<&Object> = drawn.chain(&painted).collect();
    let (sources, objects): (Vec<_>, _) = things::read(&sources)?.into_iter().unzip();
    let room = Level {
        file: level.file.clone(),
        properties,
        tilesets: [terrain::tileset()].into(),
        layers: vec![layer],
        objects,
        ..Level::default()
    };
    let bytes = write::room(&room)?;
    let mut checked = Room::EMPTY;
    checked
        .read(&bytes)
        .map_err(|error| explain(error, &sources))?;
    Ok(bytes)
}

/// A room's maker can leave remarks in a layer or a property called `notes`.
fn is_notes(name: &str) -> bool {
    let mut parts = name.split('/').map(names::key);
    parts.any(|part| part == "notes" || part == "note")
}

fn is_note(object: &Object) -> bool {
    is_notes(&object.layer) || object.outline == crate::model::Outline::Text
}

fn explain(error: RoomError, sources: &[&Object]) -> anyhow::Error {
    let cure = match error.fault {
        Fault::Missing(ObjectKind::Start) => {
            "add an object of type start where the bunny begins".into()
        }
        Fault::Missing(_) => "add an object of type exit, or bell".into(),
        Fault::TooMany(_) | Fault::Crowded => "remove this one or another".into(),
        Fault::OffScreen(ObjectKind::DeadEnd) => "draw it as a rectangle in the room".into(),
        Fault::NotARatchet => "link ratchet to a ratchet that does not return".into(),
        Fault::OffScreen(ObjectKind::Tank | ObjectKind::Cork) => {
            "move all of it into the room".into()
        }
        Fault::TankSize => format!("draw it at least {TILE} px wide and {THINNEST} px high"),
        Fault::Overfull => "make start and low no more than its height".into(),
        Fault::CorkSize => format!(
            "make each side a multiple of {TILE} px, up to {}",
            LONGEST_CORK * TILE
        ),
        Fault::OffScreen(thing) if thing.has_size() => "its track must cross the room".into(),
        Fault::OffScreen(_) => "move all of its square into the room".into(),
        Fault::Size => format!("draw it as a rectangle with sides of {THINNEST} to {THICKEST} px"),
        Fault::Gearing => {
            format!("give {QUICKEST} or more, or -{QUICKEST} or less to wind it backwards")
        }
        Fault::BeyondTrack => {
            "make start no more than travel, or twice travel if it returns".into()
        }
        Fault::NoKick => "set kick_x or kick_y to at least 0.25 px a step".into(),
        Fault::InWall(_) => "move it into the open, or erase the tile there".into(),
        Fault::Inside(..) => "move them apart".into(),
        _ => "see docs/rooms.md".into(),
    };
    let message = anyhow!("{error}; {cure}");
    match error.object.and_then(|index| sources.get(index)) {
        Some(object) => message.context(object.place()),
        None => message,
    }
}

/// Looks `word` up among our own names for a `what`.
fn choose<T: Copy>(what: &str, word: &str, known: &[(&str, T)]) -> Result<T> {
    let wanted = names::key(word);
    let found = known.iter().find(|(name, _)| names::key(name) == wanted);
    found.map(|&(_, value)| value).with_context(|| {
        let advice = names::suggest(word, known.iter().map(|&(name, _)| name));
        format!("the {what} \"{word:.60}\" is unknown; {advice}")
    })
}

fn whole(name: &str, value: &crate::model::Value, least: i32, most: i32) -> Result<i64> {
    let number = value.as_number().filter(|number| number.fract() == 0.0);
    let range = f64::from(least)..=f64::from(most);
    ensure!(
        number.is_some_and(|number| range.contains(&number)),
        "{name} is \"{value}\"; give a whole number from {least} to {most}"
    );
    Ok(number.unwrap_or_default() as i64)
}
