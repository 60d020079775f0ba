//! A room's own properties: its names, chapter, view, caption, hints and time to beat.

use anyhow::{Result, anyhow, bail, ensure};
use warren::game::internals::is_id_letter;
use warren::game::internals::schema::{CAPTION_BYTES, CHAPTERS, HINT_BYTES, HINT_NAMES};
use warren::game::internals::schema::{
    LONGEST_TIME_TO_BEAT, NAME_BYTES, ROOM_MARK, ROOM_VERSION, SYMBOLS,
};

use super::{choose, is_notes, whole};
use crate::model::{Level, Properties, Value};
use crate::names;

pub fn read(level: &Level) -> Result<Properties> {
    let get = |name| {
        let value = level.properties.get(name);
        value.filter(|value| !value.to_string().trim().is_empty())
    };
    if let Some(version) = get(ROOM_MARK).filter(|mark| mark.as_bool() != Some(true)) {
        ensure!(
            version.as_number() == Some(ROOM_VERSION.into()),
            "{ROOM_MARK} is \"{version}\", and this warren reads rooms of version {ROOM_VERSION}; \
             set it to {ROOM_VERSION}, or use a newer warren"
        );
    }
    let known = [
        ROOM_MARK,
        "id",
        "name",
        "author",
        "time_to_beat",
        "caption",
        "hint",
        "chapter",
        "view",
    ];
    let known: Vec<_> = known
        .into_iter()
        .chain(HINT_NAMES)
        .map(|name| (name, ()))
        .collect();
    for (name, _) in level
        .properties
        .0
        .iter()
        .filter(|(name, _)| !is_notes(name))
    {
        choose("map property", name, &known)?;
    }

    let text = |name| get(name).map(Value::to_string);
    let name = match text("name") {
        Some(name) => line("name", &name, NAME_BYTES)?,
        None => untitled(level, NAME_BYTES),
    };
    let id = match text("id") {
        Some(id) => line("id", &id, NAME_BYTES)?.to_lowercase(),
        None => slug(&name),
    };
    ensure!(
        id.chars().all(is_id_letter),
        "id is \"{id}\"; use only letters, digits, - and _"
    );
    // `hint` is another name for the caption, and the one that it is packed under.
    let caption = match (text("caption"), text("hint")) {
        (Some(_), Some(_)) => bail!("caption and hint are two names for one property; remove hint"),
        (Some(caption), None) => line("caption", &caption, CAPTION_BYTES)?,
        (None, hint) => line("hint", &hint.unwrap_or_default(), CAPTION_BYTES)?,
    };
    let chapter = get("chapter").map_or(Ok(1), |value| whole("chapter", value, 1, CHAPTERS))?;
    let views = ["upright", "flat"].map(|view| (view, view));
    let view = text("view").map_or(Ok("upright"), |view| choose("view", &view, &views))?;
    let mut properties = vec![
        (ROOM_MARK, Value::Int(ROOM_VERSION.into())),
        ("id", Value::Text(id)),
        ("name", Value::Text(name)),
        ("hint", Value::Text(caption)),
        ("chapter", Value::Int(chapter)),
        ("view", Value::Text(view.into())),
    ];
    // Only those that are set are packed, so a room without them keeps its bytes, and its record.
    if let Some(author) = text("author") {
        properties.push(("author", Value::Text(room_text("author", &author)?)));
    }
    // An editor cannot leave a number unset, so 0 means that there is none.
    if let Some(time) = get("time_to_beat").filter(|time| time.as_number() != Some(0.0)) {
        let seconds = whole("time_to_beat", time, 1, LONGEST_TIME_TO_BEAT)?;
        properties.push(("time_to_beat", Value::Int(seconds)));
    }
    for name in HINT_NAMES {
        if let Some(hint) = text(name) {
            properties.push((name, Value::Text(line(name, &hint, HINT_BYTES)?)));
        }
    }
    let properties = properties.into_iter();
    Ok(Properties(
        properties
            .map(|(name, value)| (name.into(), value))
            .collect(),
    ))
}

/// A name as the game can show it: in the letters of its font, and short enough. An error calls it
/// `what`.
pub fn room_text(what: &str, text: &str) -> Result<String> {
    line(what, text, NAME_BYTES)
}

/// `text` as one line in the game's font, of at most `most` bytes. Names may not have arrows.
fn line(name: &str, text: &str, most: usize) -> Result<String> {
    let symbols = if most > NAME_BYTES { SYMBOLS } else { "" };
    let line = names::ascii(text, symbols).map_err(|letter| {
        anyhow!("{name} has {letter:?}, which the game's font lacks; spell it in Latin letters")
    })?;
    ensure!(
        line.len() <= most,
        "{name} is {} characters long; shorten it to {most}",
        line.len()
    );
    Ok(line)
}

/// A room with no name is called after its level or its file.
fn untitled(level: &Level, most: usize) -> String {
    let stem = level.file.file_stem().unwrap_or_default().to_string_lossy();
    let name = level.name().and_then(|name| name.rsplit('/').next());
    let name =
        names::ascii(&name.unwrap_or(&stem).replace(['_', '-'], " "), "").unwrap_or_default();
    match name[..name.len().min(most)].trim() {
        "" => "Untitled".into(),
        name => name.into(),
    }
}

fn slug(name: &str) -> String {
    let name = name.to_lowercase().replace('\'', "");
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    match words[..] {
        [] => "untitled".into(),
        _ => words.join("-"),
    }
}
