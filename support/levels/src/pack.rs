//! Packs one level, or all the levels of a project as a world.

use std::fmt;
use std::slice;

use anyhow::{Context, Result, ensure};

use crate::model::Level;
use crate::options::Options;
use crate::project::Project;
use crate::walls::{self, Resolver, Walls};
use crate::warning::{Warning, WarningKind, Warnings};
use crate::write::{self, Targets, WorldWriter};
use crate::{neighbours, room};

/// A level or a world in its packed form. It prints as a phrase, such as `a room of 815 bytes`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Packed {
    /// What [`Map::open`](warren::pack::Map::open) reads, or for a world
    /// [`WorldMap::open`](warren::pack::WorldMap::open).
    pub bytes: Vec<u8>,
    /// Whether it is a room of Windup Warren rather than a plain map.
    pub is_room: bool,
    /// How many levels it has, if it is a world.
    pub levels: Option<usize>,
    /// Where the walls came from, if there are any.
    pub walls: Option<Walls>,
    /// Whatever may not be as the map's maker meant. Show these to the user.
    pub warnings: Vec<Warning>,
}

impl fmt::Display for Packed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = self.bytes.len();
        match self.levels {
            _ if self.is_room => return write!(out, "a room of {bytes} bytes"),
            None => write!(out, "a plain map of {bytes} bytes")?,
            Some(1) => write!(out, "a world of 1 level in {bytes} bytes")?,
            Some(levels) => write!(out, "a world of {levels} levels in {bytes} bytes")?,
        }
        match &self.walls {
            Some(walls) => write!(out, "; its walls are {walls}"),
            None => out.write_str("; no layer looks like walls"),
        }
    }
}

impl Level {
    /// Whether it is a room of Windup Warren: whether it has the property `warren_room`.
    pub fn is_room(&self) -> bool {
        room::is_room(self)
    }

    /// Packs it: as a room if it has the property `warren_room`, and otherwise as a plain map.
    ///
    /// `solid` names the layer that is a plain map's walls; without it the likeliest is chosen.
    pub fn pack(&self, solid: Option<&str>) -> Result<Packed> {
        self.pack_with(&Options {
            solid: Vec::from_iter(solid.map(String::from)),
            ..Options::default()
        })
    }

    /// As [`pack`](Self::pack), with every option.
    pub fn pack_with(&self, options: &Options) -> Result<Packed> {
        check_names(slice::from_ref(self), options).with_context(|| self.place())?;
        Packer::new(options).pack_alone(self)
    }
}

impl Project {
    /// Packs every level into one file, with the place and neighbours of each, and with links
    /// between levels resolved.
    pub fn pack_world(&self, options: &Options) -> Result<Packed> {
        let (levels, file) = (self.levels(), || self.path.display().to_string());
        self.level(None)?;
        check_names(levels, options).with_context(file)?;
        let neighbours = neighbours::find(levels).with_context(file)?;
        let (targets, mut world) = (Targets::of(levels), WorldWriter::default());
        let mut packer = Packer::new(options);
        for level in levels {
            ensure!(
                !room::is_room(level),
                "{}: it is a room, and a world holds only plain maps; pack it alone",
                level.place()
            );
            let map = packer.plain_map(level, Some(&targets))?;
            world.add(&map).with_context(file)?;
        }
        let bytes = world.finish(levels, &neighbours).with_context(file)?;
        let mut packed = packer.finish(bytes).with_context(file)?;
        packed.levels = Some(levels.len());
        Ok(packed)
    }
}

/// Refuses options that name nothing in the levels.
pub(crate) fn check_names(levels: &[Level], options: &Options) -> Result<()> {
    if levels.iter().all(room::is_room) {
        return Ok(());
    }
    walls::check_layer_names(levels, &options.solid)?;
    walls::check_rule_names(levels, &options.tiles)
}

/// Packs levels of one project, and keeps what they share.
pub(crate) struct Packer<'a> {
    resolver: Resolver<'a>,
    walls: Walls,
    warnings: Warnings,
}

impl<'a> Packer<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self {
            resolver: Resolver::new(options),
            walls: Walls::default(),
            warnings: Warnings::default(),
        }
    }

    /// Packs a level as a file of its own.
    pub fn pack_alone(&mut self, level: &Level) -> Result<Packed> {
        (self.walls, self.warnings) = Default::default();
        if !room::is_room(level) {
            let bytes = self.plain_map(level, None)?;
            return self.finish(bytes).with_context(|| level.place());
        }
        let options = self.resolver.options;
        let pack = || {
            ensure!(
                options.solid.is_empty() && options.tiles.is_empty() && options.unmarked.is_none(),
                "it is a room, whose walls are its earth; do not name a solid layer or a shape"
            );
            room::pack(level)
        };
        let bytes = pack().with_context(|| level.place())?;
        let mut packed = self.finish(bytes)?;
        packed.is_room = true;
        Ok(packed)
    }

    fn plain_map(&mut self, level: &Level, world: Option<&Targets<'_>>) -> Result<Vec<u8>> {
        self.resolver.effort.allow_level();
        let warnings = &mut self.warnings;
        warnings.level = level.place();
        for text in &level.unread {
            warnings.add(WarningKind::Dropped, text.clone());
        }
        walls::build(level, &mut self.resolver, &mut self.walls, warnings)
            .and_then(|planes| write::map(level, &planes, world, warnings))
            .with_context(|| level.place())
    }

    fn finish(&mut self, bytes: Vec<u8>) -> Result<Packed> {
        let (options, walls) = (self.resolver.options, std::mem::take(&mut self.walls));
        Ok(Packed {
            bytes,
            is_room: false,
            levels: None,
            walls: (!walls.is_empty()).then_some(walls),
            warnings: std::mem::take(&mut self.warnings).finish(&options.allow, options.strict)?,
        })
    }
}
