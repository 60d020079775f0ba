//! `warren inspect` and `warren pack`, and the choice of a level that they share with `play`.

use std::path::PathBuf;

use anyhow::Result;
use warren_files::Kind;
use warren_levels::{Packed, Project};

use warren_desktop::Overwrite;

/// What to pack.
#[derive(clap::Args)]
#[group(skip)]
pub struct Choice {
    /// A Tiled map or an LDtk project
    pub file: PathBuf,
    /// The level of an LDtk project [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// The layer that is a plain map's walls [default: the likeliest]
    #[arg(long, value_name = "LAYER")]
    solid: Option<String>,
}

impl Choice {
    /// Packs it, and says what was chosen. `files` becomes every file that the result depends on.
    pub fn pack(&self, files: &mut Vec<PathBuf>) -> Result<(Packed, String)> {
        let project = Project::read_noting(&self.file, files)?;
        let level = project.level(self.level.as_deref())?;
        let packed = level.pack(self.solid.as_deref())?;
        let mut said = match level.name() {
            Some(name) => format!("level \"{name}\", {packed}"),
            None => packed.to_string(),
        };
        let levels = project.levels().len();
        if self.level.is_none() && levels > 1 {
            said += &format!(
                "\nnote: it is the first of {levels} levels; --level NAME chooses another"
            );
        }
        if !packed.is_room && self.solid.is_none() {
            said += "\nnote: --solid LAYER chooses the walls; the map property warren_room = 1 makes a room";
        }
        Ok((packed, said))
    }
}

#[derive(clap::Args)]
pub struct Pack {
    #[command(flatten)]
    choice: Choice,
    /// The file to write, or - for standard output; a room for the Playdate must end in .wwr
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn pack(arguments: Pack) -> Result<()> {
    let mut files = Vec::new();
    let (packed, said) = arguments.choice.pack(&mut files)?;
    let mut outputs = arguments.overwrite.outputs(&files);
    let output = outputs.claim(&arguments.output, Kind::PACKED_MAP)?;
    output.write(&packed.bytes)?;
    eprintln!("{}: {said}", output.path().display());
    Ok(())
}

#[derive(clap::Args)]
pub struct Inspect {
    /// A Tiled map or an LDtk project
    file: PathBuf,
    /// Print an array with the figures of each tile layer instead
    #[arg(long)]
    json: bool,
    /// Also draw the map, or the first level; - is standard output
    #[arg(long, value_name = "OUT")]
    png: Option<PathBuf>,
    /// Keep to this level of an LDtk project
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn inspect(arguments: Inspect) -> Result<()> {
    let mut files = Vec::new();
    let project = Project::read_noting(&arguments.file, &mut files)?;
    let level = || project.level(arguments.level.as_deref());
    if let Some(png) = &arguments.png {
        let png = arguments.overwrite.outputs(&files).claim(png, Kind::PNG)?;
        png.write(&level()?.to_png()?)?;
    }
    match (arguments.json, arguments.level.is_some()) {
        (true, false) => println!("{}", serde_json::to_string_pretty(&project.summary())?),
        (true, true) => println!("{}", serde_json::to_string_pretty(&level()?.summary())?),
        (false, false) => print!("{project}"),
        (false, true) => print!("{}", level()?),
    }
    Ok(())
}
