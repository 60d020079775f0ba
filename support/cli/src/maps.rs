//! `warren inspect` and `warren pack`, and the options that they share with `play`.

use std::path::PathBuf;

use anyhow::Result;
use warren_desktop::Overwrite;
use warren_files::Kind;
use warren_levels::{Level, Options, Packed, Project, TileRule, Unmarked, WarningKind};

/// A file of either editor, and how to read it.
#[derive(clap::Args)]
#[group(skip)]
pub struct Input {
    /// A Tiled map or world, or an LDtk project
    pub file: PathBuf,
    /// One level of an LDtk project or a Tiled world [default: the first]
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// A tile or object layer that is the walls; repeat it for several [default: the likeliest]
    #[arg(long, value_name = "LAYER", help_heading = "Walls")]
    solid: Vec<String>,
    /// What a tile in the walls is if nothing marks it [default: the likeliest]
    #[arg(long, value_name = "solid|open", help_heading = "Walls")]
    unmarked: Option<Unmarked>,
    /// Give a shape to the tiles with this tag, class or IntGrid name, or to TILESET:ID
    #[arg(long, value_name = "NAME=SHAPE", help_heading = "Walls")]
    tile: Vec<TileRule>,
    /// Make every warning an error
    #[arg(long, help_heading = "Walls")]
    strict: bool,
    /// Accept a kind of warning: guess, conflict, approximation, dropped or link
    #[arg(
        long,
        value_name = "KIND",
        value_delimiter = ',',
        help_heading = "Walls"
    )]
    allow: Vec<WarningKind>,
}

impl Input {
    fn options(&self) -> Options {
        let mut options = Options::default();
        (options.solid, options.tiles) = (self.solid.clone(), self.tile.clone());
        (options.unmarked, options.strict) = (self.unmarked, self.strict);
        options.allow = self.allow.clone();
        options
    }

    pub fn level<'a>(&self, project: &'a Project) -> Result<&'a Level> {
        project.level(self.level.as_deref())
    }

    /// Whether to take every level: when asked to, or for a Tiled world with no level chosen.
    fn is_world(&self, project: &Project, asked: bool) -> bool {
        asked || (project.is_tiled_world() && self.level.is_none())
    }

    /// Packs the whole project, or the chosen level.
    pub fn pack(&self, project: &Project, world: bool) -> Result<Packed> {
        match world {
            true => project.pack_world(&self.options()),
            false => self.level(project)?.pack_with(&self.options()),
        }
    }

    /// What was packed and where its walls came from, in a few lines.
    pub fn summary(&self, project: &Project, packed: &Packed) -> String {
        let name = self.level(project).ok().and_then(Level::name);
        let mut lines = vec![match name.filter(|_| packed.levels.is_none()) {
            Some(name) => format!("level \"{name}\", {packed}"),
            None => packed.to_string(),
        }];
        let rules = packed.walls.iter().flat_map(|walls| walls.rules());
        lines.extend(rules.map(|rule| format!("  walls: {rule}")));
        let levels = project.levels().len();
        if self.level.is_none() && packed.levels.is_none() && levels > 1 {
            let all = if packed.is_room {
                ""
            } else {
                ", and --world packs them all"
            };
            lines.push(format!(
                "note: it is the first of {levels} levels; --level NAME chooses another{all}"
            ));
        }
        if !packed.is_room && packed.levels.is_none() && self.solid.is_empty() {
            let note = "note: --solid LAYER chooses the walls; the map property warren_room = 1 \
                        makes a room";
            lines.push(note.into());
        }
        lines.join("\n")
    }
}

pub fn print_warnings(packed: &Packed) {
    for warning in &packed.warnings {
        eprintln!("warning: {warning}");
    }
}

#[derive(clap::Args)]
pub struct Pack {
    #[command(flatten)]
    input: Input,
    /// Pack every level into one file, with their places and the links between them
    #[arg(long, conflicts_with = "level")]
    world: bool,
    /// The file to write, or - for standard output; a room for the Playdate must end in .wwr
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn pack(arguments: Pack) -> Result<()> {
    let (input, mut files) = (&arguments.input, Vec::new());
    let project = Project::read_noting(&input.file, &mut files)?;
    let packed = input.pack(&project, input.is_world(&project, arguments.world))?;
    let mut outputs = arguments.overwrite.outputs(&files);
    let output = outputs.claim(&arguments.output, Kind::PACKED_MAP)?;
    output.write(&packed.bytes)?;
    eprintln!(
        "{}: {}",
        output.path().display(),
        input.summary(&project, &packed)
    );
    print_warnings(&packed);
    Ok(())
}

#[derive(clap::Args)]
pub struct Inspect {
    #[command(flatten)]
    input: Input,
    /// Print an array with the figures of each tile layer instead
    #[arg(long)]
    json: bool,
    /// Also draw the map, or the first level; - is standard output
    #[arg(long, value_name = "OUT")]
    png: Option<PathBuf>,
    /// Draw every level in its place, with the links between them
    #[arg(long, conflicts_with = "level", requires = "png")]
    world: bool,
    /// Draw the collision shapes over the picture
    #[arg(long, requires = "png")]
    walls: bool,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn inspect(arguments: Inspect) -> Result<()> {
    let (input, mut files) = (&arguments.input, Vec::new());
    let project = Project::read_noting(&input.file, &mut files)?;
    let only = input
        .level
        .as_ref()
        .map(|_| input.level(&project))
        .transpose()?;
    // With --strict everything is still described and drawn, and the command fails at the end.
    let mut lenient = input.options();
    lenient.strict = false;
    if let Some(png) = &arguments.png {
        let png = arguments.overwrite.outputs(&files).claim(png, Kind::PNG)?;
        let level = input.level(&project)?;
        png.write(
            &match (input.is_world(&project, arguments.world), arguments.walls) {
                (true, true) => project.world_to_png(Some(&project.pack_world(&lenient)?))?,
                (true, false) => project.world_to_png(None)?,
                (false, true) => level.to_png_with_walls(&level.pack_with(&lenient)?)?,
                (false, false) => level.to_png()?,
            },
        )?;
    }
    match (arguments.json, only) {
        (true, None) => println!("{}", serde_json::to_string_pretty(&project.summary())?),
        (true, Some(level)) => println!("{}", serde_json::to_string_pretty(&level.summary())?),
        (false, _) => print!("{}", project.describe(only, &lenient)?),
    }
    if input.strict {
        let levels = only.map_or(project.levels(), std::slice::from_ref);
        if levels.len() > 1 && !levels.iter().any(Level::is_room) {
            project.pack_world(&input.options())?;
        } else {
            (levels.iter()).try_for_each(|level| level.pack_with(&input.options()).map(drop))?;
        }
    }
    Ok(())
}
