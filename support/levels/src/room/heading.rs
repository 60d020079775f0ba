//! A room's own properties: its id, name, hint, chapter and view.

use anyhow::{Result, anyhow, ensure};
use warren::game::internals::schema::{CHAPTERS, ROOM_MARK, ROOM_VERSION, SYMBOLS};
use warren::game::internals::{Room, is_id_letter};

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
    let known = [ROOM_MARK, "id", "name", "hint", "chapter", "view"].map(|name| (name, ()));
    for (name, _) in level
        .properties
        .0
        .iter()
        .filter(|(name, _)| !is_notes(name))
    {
        choose("map property", name, &known)?;
    }

    let limits = Room::EMPTY;
    let text = |name| get(name).map(Value::to_string);
    let name = match text("name") {
        Some(name) => line("name", &name, limits.name.capacity())?,
        None => untitled(level, limits.name.capacity()),
    };
    let id = match text("id") {
        Some(id) => line("id", &id, limits.id.capacity())?.to_lowercase(),
        None => slug(&name),
    };
    ensure!(
        id.chars().all(is_id_letter),
        "id is \"{id}\"; use only letters, digits, - and _"
    );
    let hint = line(
        "hint",
        &text("hint").unwrap_or_default(),
        limits.hint.capacity(),
    )?;
    let chapter = get("chapter").map_or(Ok(1), |value| whole("chapter", value, 1, CHAPTERS))?;
    let views = ["upright", "flat"].map(|view| (view, view));
    let view = text("view").map_or(Ok("upright"), |view| choose("view", &view, &views))?;
    let properties = [
        (ROOM_MARK, Value::Int(ROOM_VERSION.into())),
        ("id", Value::Text(id)),
        ("name", Value::Text(name)),
        ("hint", Value::Text(hint)),
        ("chapter", Value::Int(chapter)),
        ("view", Value::Text(view.into())),
    ];
    Ok(Properties(
        properties.map(|(name, value)| (name.into(), value)).into(),
    ))
}

fn line(name: &str, text: &str, most: usize) -> Result<String> {
    let symbols = if name == "hint" { SYMBOLS } else { "" };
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
