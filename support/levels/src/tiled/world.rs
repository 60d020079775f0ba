//! Reads a `.world` file: a list of maps and their places, or patterns for their file names.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;

use super::map::MapReader;
use super::schema;
use crate::document::Node;
use crate::files::{self, Files};
use crate::model::{FarLink, Level, Value};
use crate::{limits, names};

/// The most patterns in a world, and the most bytes in one.
const MOST_PATTERNS: usize = 100;
const LONGEST_PATTERN: usize = 1000;

/// A map that the world lists or matches.
struct Member {
    /// Its path as the world spells it.
    name: String,
    position: [i32; 2],
}

pub fn read(world: &Node<'_>, path: &Path, files: &Files) -> Result<Vec<Level>> {
    let mut members = Vec::new();
    limits::check_levels(world.list("maps").len())?;
    for (map, number) in world.list("maps").iter().zip(1..) {
        members.push(listed(map).with_context(|| format!("map {number}"))?);
    }
    let patterns = world.list("patterns");
    ensure!(
        patterns.len() <= MOST_PATTERNS,
        "it has more than {MOST_PATTERNS} patterns; list its maps instead"
    );
    for (pattern, number) in patterns.iter().zip(1..) {
        members.extend(matched(pattern, path).with_context(|| format!("pattern {number}"))?);
        limits::check_levels(members.len())?;
    }

    // As in Tiled, a map that is named twice is where it was first named.
    let (mut seen, mut found) = (HashSet::new(), Vec::new());
    for member in members {
        let file = files.find(path, &member.name, "map")?;
        if seen.insert(files::identity(&file)) {
            found.push((member, file));
        }
    }
    files::check_total_size(found.iter().map(|(_, file)| file))?;

    let mut reader = MapReader::new(files);
    let (mut levels, mut taken) = (Vec::new(), HashSet::new());
    for (member, file) in found {
        let level = files.with_document(&file, schema::storage, |map| reader.read(map, &file));
        let mut level = level.with_context(|| format!("map {}", file.display()))?;
        let name = names::tidy(&member.name).replace('\\', "/");
        let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
        // Of `cave.tmx` and `cave.tmj`, the second keeps its extension.
        let is_free = taken.insert(stem.to_owned());
        level.name = Some(if is_free { stem.into() } else { name });
        level.placement.position = member.position;
        levels.push(level);
    }
    link_levels(&mut levels);
    Ok(levels)
}

fn listed(map: &Node<'_>) -> Result<Member> {
    let along = |key| anyhow::Ok(map.whole(key)?.unwrap_or(0));
    Ok(Member {
        name: map.str("fileName").context("it has no fileName")?.into(),
        position: [along("x")?, along("y")?],
    })
}

/// The files beside the world whose names match a pattern. Its two groups are a column and a row.
fn matched(pattern: &Node<'_>, world: &Path) -> Result<Vec<Member>> {
    let text = pattern.str("regexp").context("it has no regexp")?;
    ensure!(
        text.len() <= LONGEST_PATTERN,
        "its regexp is over {LONGEST_PATTERN} bytes; shorten it"
    );
    let regex = Regex::new(text).with_context(|| format!("its regexp \"{text}\" is not valid"))?;
    ensure!(
        regex.captures_len() == 3,
        "its regexp \"{text}\" must capture two numbers, as in map-(\\d+)-(\\d+)\\.tmx"
    );
    let or = |key, default| anyhow::Ok(pattern.whole::<i32>(key)?.unwrap_or(default));
    let multiplier = [or("multiplierX", 1)?, or("multiplierY", 1)?];
    let offset = [or("offsetX", 0)?, or("offsetY", 0)?];

    let folder = Path::new(".").join(world).with_file_name(".");
    let entries = fs::read_dir(folder).context("cannot list the world's folder")?;
    let entries = entries.flatten().filter(|entry| entry.path().is_file());
    let mut names: Vec<String> = (entries.flat_map(|entry| entry.file_name().into_string()))
        .filter(|name| is_map_name(name) && !name.starts_with('.'))
        .collect();
    names.sort();
    let mut members = Vec::new();
    for name in names {
        let Some(groups) = regex.captures(&name) else {
            continue;
        };
        let along = |axis: usize| {
            let number: i32 = groups.get(axis + 1)?.as_str().parse().ok()?;
            (number.checked_mul(multiplier[axis])?).checked_add(offset[axis])
        };
        let position = along(0).zip(along(1)).with_context(|| {
            format!("it matches \"{name}\", but does not give it a place that is two numbers")
        })?;
        let position = position.into();
        members.push(Member { name, position });
    }
    Ok(members)
}

/// Whether a file could be a map, rather than a backup or a picture of one.
fn is_map_name(name: &str) -> bool {
    has_extension(name, &["tmx", "tmj", "json", "xml"])
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    extensions
        .iter()
        .any(|own| extension.eq_ignore_ascii_case(own))
}

/// Turns each file property that names a map of the world into a link. Tiled has no links between
/// maps, so `cave.tmx` stands for that level, and `cave.tmx#exit` for its object of that name or id.
fn link_levels(levels: &mut [Level]) {
    let names: HashMap<PathBuf, String> = (levels.iter())
        .filter_map(|level| Some((files::identity(&level.file), level.name.clone()?)))
        .collect();
    for level in levels {
        let of_objects = level
            .objects
            .iter_mut()
            .map(|object| &mut object.properties);
        let all = of_objects
            .chain(level.layers.iter_mut().map(|layer| &mut layer.properties))
            .chain((level.object_layers.iter_mut()).map(|layer| &mut layer.properties))
            .chain([&mut level.properties]);
        for (_, value) in all.flat_map(|properties| &mut properties.0) {
            let Value::File(text) = value else { continue };
            let (file, object) = match text.rsplit_once('#') {
                Some((file, object)) if is_map_name(file) => (file, object),
                _ => (&**text, ""),
            };
            if !is_map_name(file) {
                continue;
            }
            if let Some(name) = names.get(&files::identity(&files::resolve(&level.file, file))) {
                *value = Value::FarLink(Box::new(FarLink {
                    level: name.clone(),
                    object: object.into(),
                    text: text.clone(),
                }));
            } else if has_extension(file, &["tmx", "tmj"]) {
                *value = Value::OutsideMap(text.clone());
            }
        }
    }
}
