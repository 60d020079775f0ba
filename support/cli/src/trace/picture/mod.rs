//! Draws one case: its tiles, its box and its moves, with every poll numbered and listed beside them.

mod diagram;
mod legend;
mod marks;
mod style;
mod tiles;

use anyhow::Result;
use warren::game::internals::{Archive, Fonts};

use super::case::Case;
use super::paper::{Paper, Place};
use crate::game::EMBEDDED;
use diagram::Diagram;
use style::{INK, LINE, LIST, PAPER, WIDTH};

/// The picture of a case, as a PNG file.
pub fn png(case: &Case) -> Result<Vec<u8>> {
    let fonts = Fonts::load(Archive::new(EMBEDDED.assets)?)?;
    let diagram = Diagram::of(case, fonts.small);
    let lines = diagram.lines();
    let bottom = diagram
        .shown()
        .max
        .y
        .max(LIST.y + lines.len() as f64 * LINE);
    let mut paper = Paper::new(
        WIDTH as u32,
        (bottom + 22.0 + diagram.key_height()) as u32,
        PAPER,
    );
    paper.text(fonts.large, &case.name, Place::new(16.0, 10.0), INK);
    diagram.draw_tiles(&mut paper);
    diagram.draw_moves(&mut paper);
    diagram.draw_polls(&mut paper);
    diagram.draw_list(&mut paper, lines);
    diagram.draw_key(&mut paper, bottom + 18.0);
    paper.png()
}
