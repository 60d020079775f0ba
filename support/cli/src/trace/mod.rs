//! `warren trace`: runs collision cases through the sweep, checks them and draws their polls.

mod case;
mod number;
mod paper;
mod picture;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use warren_files::{Kind, Outputs};

use case::Case;
use warren_desktop::Overwrite;

#[derive(clap::Args)]
pub struct Arguments {
    /// The cases, one JSON object a line
    file: PathBuf,
    /// Draw each case's moves and polls into this folder, as NAME.png
    #[arg(long, value_name = "DIR")]
    png: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(
    Arguments {
        file,
        png,
        overwrite,
    }: Arguments,
) -> Result<()> {
    let cases = case::load(&file)?;
    let mut misses = Vec::new();
    for (line, case) in &cases {
        let end = case.end();
        println!("{}\t{}\t{}", case.name, end.x, end.y);
        if let Some(expected) = case.expect.filter(|&expected| expected != end) {
            misses.push(format!(
                "{}:{line}: `{}` ends at {}, {} but expects {}, {}",
                file.display(),
                case.name,
                end.x,
                end.y,
                expected.x,
                expected.y
            ));
        }
    }
    if let Some(folder) = png {
        let outputs = overwrite.outputs(std::slice::from_ref(&file));
        draw(cases.iter().map(|(_, case)| case), outputs, &folder)?;
    }
    ensure!(
        misses.is_empty(),
        "{} of {} cases missed\n{}",
        misses.len(),
        cases.len(),
        misses.join("\n")
    );
    Ok(())
}

fn draw<'c>(
    cases: impl Iterator<Item = &'c Case>,
    mut outputs: Outputs,
    folder: &Path,
) -> Result<()> {
    ensure!(
        folder != Path::new("-"),
        "--png draws a picture for each case, so it needs a folder, not standard output"
    );
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let (mut taken, mut pictures) = (HashSet::new(), Vec::new());
    for case in cases {
        let stem = file_stem(&case.name);
        let (mut name, mut copy) = (stem.clone(), 1);
        while !taken.insert(name.clone()) {
            copy += 1;
            name = format!("{stem}-{copy}");
        }
        let path = folder.join(name + ".png");
        pictures.push((outputs.claim(&path, Kind::PNG)?, case));
    }
    for (output, case) in pictures {
        output.write(&picture::png(case)?)?;
    }
    Ok(())
}

/// A case's words in lower case, joined by hyphens, and short enough for any file system.
fn file_stem(name: &str) -> String {
    let name = name.to_lowercase();
    let words: Vec<&str> = name
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        return "case".into();
    }
    words.join("-").chars().take(60).collect()
}
