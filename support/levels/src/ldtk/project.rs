//! The worlds and levels of a project, and where each level lies.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::definitions::Definitions;
use super::fields::FieldReader;
use super::layers::LayerReader;
use super::schema;
use crate::document::Node;
use crate::files::{self, Files};
use crate::limits::{self, REACH};
use crate::model::{Editor, Level, Placement, Usage};

/// A level as the project lists it.
struct Listed<'a> {
    node: &'a Node<'a>,
    name: String,
    placement: Placement,
    /// The file that holds its layers, if the project does not.
    external: Option<PathBuf>,
}

pub fn read(project: &Node<'_>, path: &Path, files: &Files) -> Result<Vec<Level>> {
    let listed = list_levels(project, path, files)?;
    files::check_total_size(listed.iter().filter_map(|level| level.external.as_ref()))?;
    let definitions = project.get("defs");
    let definitions = definitions.map(|node| Definitions::read(node, path, &files.budget));
    let reader = LevelReader {
        path,
        files,
        definitions: definitions.transpose()?.unwrap_or_default(),
        level_names: (listed.iter())
            .filter_map(|level| Some((level.node.str("iid")?, level.name.clone())))
            .collect(),
    };
    let mut levels = Vec::new();
    for level in &listed {
        let read = match &level.external {
            None => reader.read(level.node, level),
            Some(file) => files
                .with_document(file, schema::storage, |root| reader.read(root, level))
                .with_context(|| file.display().to_string()),
        };
        levels.push(read.with_context(|| format!("level \"{}\"", level.name))?);
    }
    share_usage(&mut levels);
    Ok(levels)
}

fn list_levels<'a>(project: &'a Node<'a>, path: &Path, files: &Files) -> Result<Vec<Listed<'a>>> {
    let named = project.list("worlds").iter();
    let named = named.map(|world| (world.name("identifier") + "/", world));
    let worlds: Vec<_> = [(String::new(), project)]
        .into_iter()
        .chain(named)
        .collect();
    let counts = worlds.iter().map(|(_, world)| world.list("levels").len());
    limits::check_levels(counts.sum())?;

    let mut listed = Vec::new();
    for (index, (prefix, world)) in worlds.into_iter().enumerate() {
        let mut layout = Layout::of(world, index);
        for node in world.list("levels") {
            let name = prefix.clone() + &node.name("identifier");
            files
                .budget
                .spend(2 * size_of::<Level>() + path.as_os_str().len() + 3 * name.len())?;
            let place = || format!("level \"{name}\"");
            let external = node.str("externalRelPath");
            let external = external.filter(|_| node.get("layerInstances").is_none());
            let external = external.map(|file| files.find(path, file, "level file"));
            listed.push(Listed {
                node,
                placement: layout.place(node).with_context(place)?,
                external: external.transpose().with_context(place)?,
                name,
            });
        }
    }
    Ok(listed)
}

/// Places the levels of one world.
struct Layout {
    world: usize,
    /// The axis of a linear layout. LDtk gives its levels no places, so they are put end to end.
    axis: Option<usize>,
    /// Where the next level of a linear layout goes.
    next: [i32; 2],
}

impl Layout {
    fn of(node: &Node<'_>, world: usize) -> Self {
        let axis = match node.str("worldLayout") {
            Some("LinearHorizontal") => Some(0),
            Some("LinearVertical") => Some(1),
            _ => None,
        };
        let next = [0, 0];
        Self { world, axis, next }
    }

    fn place(&mut self, level: &Node<'_>) -> Result<Placement> {
        let number = |key| anyhow::Ok(level.whole::<i32>(key)?.unwrap_or(0));
        let size = [number("pxWid")?, number("pxHei")?].map(|side| side.clamp(0, REACH as i32));
        let mut placement = Placement {
            world: self.world,
            position: self.next,
            depth: 0,
            bounds: [0, 0, size[0], size[1]],
        };
        match self.axis {
            Some(axis) => self.next[axis] += size[axis],
            None => {
                placement.position = [number("worldX")?, number("worldY")?];
                placement.depth = number("worldDepth")?;
            }
        }
        Ok(placement)
    }
}

struct LevelReader<'a> {
    path: &'a Path,
    files: &'a Files,
    definitions: Definitions,
    level_names: HashMap<&'a str, String>,
}

impl LevelReader<'_> {
    fn read(&self, node: &Node<'_>, listed: &Listed<'_>) -> Result<Level> {
        ensure!(
            node.get("layerInstances").is_some(),
            "it has no layers; save the project again from LDtk"
        );
        let layers = node.list("layerInstances");
        let fields = FieldReader {
            level: node.str("iid"),
            level_names: &self.level_names,
            // A level's own points are on the grid of its first layer.
            grid_size: (layers.first()).map_or(Ok(0.0), |top| top.or_zero("__gridSize"))?,
            offset: [0.0; 2],
            budget: &self.files.budget,
        };
        let mut level = Level {
            file: self.path.into(),
            name: Some(listed.name.clone()),
            editor: Editor::Ldtk,
            placement: listed.placement,
            properties: fields.read(node)?,
            tilesets: self.definitions.tilesets.clone(),
            ..Level::default()
        };
        // LDtk lists its layers from the front.
        for layer in layers.iter().rev() {
            LayerReader::new(layer, &self.definitions, fields)
                .and_then(|reader| reader.add_to(&mut level))
                .with_context(|| format!("layer \"{}\"", layer.name("__identifier")))?;
        }
        Ok(level)
    }
}

/// Replaces each layer's [`Usage`] with the sum for its name over the whole project.
fn share_usage(levels: &mut [Level]) {
    let mut totals = HashMap::<String, Usage>::new();
    for layer in levels.iter().flat_map(|level| &level.layers) {
        totals.entry(layer.name.clone()).or_default().add(layer);
    }
    let totals = totals.into_iter().map(|(name, sum)| (name, Arc::new(sum)));
    let totals: HashMap<String, Arc<Usage>> = totals.collect();
    for layer in levels.iter_mut().flat_map(|level| &mut level.layers) {
        layer.usage = totals[&layer.name].clone();
    }
}
