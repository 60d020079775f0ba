//! Puts errors where they can be read: on the console, and on the screen if they end the game.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use anyhow::{Error, Result};
use crankstart::geometry::ScreenPoint;
use crankstart::graphics::{Graphics, LCDColor, LCDSolidColor};
use crankstart::system::System;

use crate::TITLE;

const MARGIN: i32 = 12;
const LINE_HEIGHT: i32 = 22;
/// Letters that fit across the screen in the system's font, with room for wide ones.
const LINE_LETTERS: usize = 40;

pub fn log(error: &Error) {
    // crankstart passes the text as a printf format, and drops it if it holds a NUL.
    let text = format!("{TITLE}: {error:#}");
    System::log_to_console(&text.replace('%', "%%").replace('\0', " "));
}

/// The screen that replaces the game after an error. It needs nothing from the bundle.
pub struct Failure {
    lines: Vec<String>,
}

impl Failure {
    pub fn new(error: &Error) -> Self {
        log(error);
        let cause = format!("{error:#}");
        let paragraphs = [
            &format!("{TITLE} has stopped."),
            "",
            &cause,
            "",
            "Installing it again may help, and keeps your save.",
        ];
        let lines = paragraphs.into_iter().flat_map(wrap).collect();
        Self { lines }
    }

    pub fn draw(&self) {
        // If the screen fails too, the console already has the cause.
        _ = self.try_draw();
    }

    fn try_draw(&self) -> Result<()> {
        let graphics = Graphics::get();
        graphics.clear(LCDColor::Solid(LCDSolidColor::kColorWhite))?;
        for (line, row) in self.lines.iter().zip(0..) {
            graphics.draw_text(line, ScreenPoint::new(MARGIN, MARGIN + row * LINE_HEIGHT))?;
        }
        Ok(())
    }
}

fn wrap(paragraph: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for word in paragraph.split([' ', '\0']) {
        if !line.is_empty() && line.len() + word.len() > LINE_LETTERS {
            lines.push(core::mem::take(&mut line));
        }
        line.extend([word, " "]);
    }
    lines.push(line);
    lines
}
