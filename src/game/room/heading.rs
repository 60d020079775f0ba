//! Reads a packed room's map properties: its names, chapter, view, caption, hints and time to beat.

use super::error::{Fault, RoomError};
use super::layout::View;
use super::schema::{CAPTION_BYTES, CHAPTERS, HINT_BYTES, HINT_NAMES, NAME_BYTES};
use super::schema::{LONGEST_TIME_TO_BEAT, ROOM_MARK, ROOM_VERSION, SYMBOLS};
use crate::pack::{self, Properties, Value};
use crate::platform::FRAME_RATE;

/// What a list of rooms needs to know of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading<'a> {
    /// What saves and replays know the room by.
    pub id: &'a str,
    /// The name that the player sees.
    pub name: &'a str,
    /// From 1 to 6.
    pub chapter: u8,
    /// A time for good players to finish it within, in steps.
    pub time_to_beat: Option<u32>,
}

impl<'a> Heading<'a> {
    /// Reads only the map's properties, so reading the whole room may still fail.
    pub fn read(bytes: &'a [u8]) -> Result<Self, RoomError> {
        Ok(MapProperties::read(pack::peek(bytes)?)?.heading)
    }
}

/// All of a room's map properties.
pub(super) struct MapProperties<'a> {
    pub heading: Heading<'a>,
    pub author: &'a str,
    pub caption: &'a str,
    pub hints: [&'a str; 3],
    pub view: View,
}

impl<'a> MapProperties<'a> {
    pub fn read(properties: Properties<'a>) -> Result<Self, Fault> {
        let [
            mut mark,
            mut id,
            mut name,
            mut caption,
            mut chapter,
            mut view,
        ] = [None; 6];
        let (mut author, mut time_to_beat) = (Value::Text(""), None);
        let mut hints = [""; 3];
        let mut bad_hint = None;
        for (key, value) in properties.iter() {
            match key {
                ROOM_MARK => mark = Some(value),
                "id" => id = Some(value),
                "name" => name = Some(value),
                // The packed format calls the caption `hint`.
                "hint" => caption = Some(value),
                "chapter" => chapter = Some(value),
                "author" => author = value,
                "time_to_beat" => time_to_beat = Some(value),
                "view" => view = Some(value),
                _ => {}
            }
            if let Some(index) = HINT_NAMES.iter().position(|&name| name == key) {
                match line(Some(value), 0..=HINT_BYTES, is_hint_letter) {
                    Some(text) => hints[index] = text,
                    None => bad_hint = Some(Fault::Value(HINT_NAMES[index])),
                }
            }
        }
        match mark {
            Some(Value::Int(ROOM_VERSION)) => {}
            Some(Value::Int(other)) => return Err(Fault::Version(other)),
            _ => return Err(Fault::NotARoom),
        }
        if let Some(fault) = bad_hint {
            return Err(fault);
        }
        let heading = Heading {
            id: line(id, 1..=NAME_BYTES, is_id_letter).ok_or(Fault::Value("id"))?,
            name: line(name, 1..=NAME_BYTES, is_printable).ok_or(Fault::Value("name"))?,
            chapter: match chapter {
                Some(Value::Int(chapter @ 1..=CHAPTERS)) => chapter as u8,
                _ => return Err(Fault::Value("chapter")),
            },
            time_to_beat: match time_to_beat {
                None => None,
                Some(Value::Int(seconds @ 1..=LONGEST_TIME_TO_BEAT)) => {
                    Some(seconds as u32 * FRAME_RATE)
                }
                _ => return Err(Fault::Value("time_to_beat")),
            },
        };
        Ok(Self {
            heading,
            author: line(Some(author), 0..=NAME_BYTES, is_printable)
                .ok_or(Fault::Value("author"))?,
            hints,
            caption: line(caption, 0..=CAPTION_BYTES, is_hint_letter)
                .ok_or(Fault::Value("hint"))?,
            view: match view {
                Some(Value::Text("upright")) => View::Upright,
                Some(Value::Text("flat")) => View::Flat,
                _ => return Err(Fault::Value("view")),
            },
        })
    }
}

/// Whether an id may have this character: ids go unquoted into replays and onto command lines.
pub fn is_id_letter(letter: char) -> bool {
    matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_')
}

pub(super) fn is_printable(letter: char) -> bool {
    matches!(letter, ' '..='~')
}

fn is_hint_letter(letter: char) -> bool {
    is_printable(letter) || SYMBOLS.contains(letter)
}

/// The value's text, if it has an allowed length and only allowed characters.
fn line<'a>(
    value: Option<Value<'a>>,
    length: core::ops::RangeInclusive<usize>,
    allowed: fn(char) -> bool,
) -> Option<&'a str> {
    let Value::Text(text) = value? else {
        return None;
    };
    (length.contains(&text.len()) && text.chars().all(allowed)).then_some(text)
}
