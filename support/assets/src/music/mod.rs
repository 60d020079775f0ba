//! Compiles the tunes in `Source/music` into the notes that the game's sequencer plays.

mod arrange;
mod score;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result};
use warren::game::internals::Tune;

use crate::sounds::Sample;
use score::Score;

/// Every tune, laid out as the game's `sound::tune` module describes.
pub(crate) fn compile(source_dir: &Path, samples: &[Sample]) -> Result<Vec<u8>> {
    let mut music = Vec::new();
    for name in Tune::NAMES {
        let path = source_dir.join("music").join(format!("{name}.tune"));
        let text = warren_files::read_text(&path)?;
        music.extend(compile_tune(&path.display().to_string(), &text, samples)?);
    }
    Ok(music)
}

fn compile_tune(file: &str, text: &str, samples: &[Sample]) -> Result<Vec<u8>> {
    let score = Score::parse(file, text)?;
    let notes = arrange::arrange(file, &score, samples)?;
    let count = u16::try_from(notes.len()).ok();
    let count = count.with_context(|| format!("{file}: a tune has at most {} notes", u16::MAX))?;
    let notes = notes.into_iter().flat_map(|note| note.to_bytes());
    Ok(count.to_le_bytes().into_iter().chain(notes).collect())
}
