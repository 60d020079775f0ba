//! Formats times, and shortens names that are too long to fit.

use core::fmt::{self, Write};

use heapless::String;

use crate::gfx::{Canvas, Font};
use crate::platform::FRAME_RATE;

/// One line of text. What does not fit is left off.
pub fn line(words: fmt::Arguments<'_>) -> String<64> {
    let mut line = String::new();
    line.write_fmt(words).ok();
    line
}

/// A number of steps, as `1:02.4`, or from an hour up as `1:02:03`. The alternate form, `{:#}`,
/// leaves off the tenths.
pub struct TimeText(pub u32);

impl fmt::Display for TimeText {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (seconds, tenths) = (self.0 / FRAME_RATE, self.0 % FRAME_RATE * 10 / FRAME_RATE);
        match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
            (0, minutes, seconds) if out.alternate() => write!(out, "{minutes}:{seconds:02}"),
            (0, minutes, seconds) => write!(out, "{minutes}:{seconds:02}.{tenths}"),
            (hours, minutes, seconds) => write!(out, "{hours}:{minutes:02}:{seconds:02}"),
        }
    }
}

/// Draws text in at most `width`, ending in dots if it has to be cut.
pub fn draw_within(
    canvas: &mut Canvas<'_>,
    font: Font<'_>,
    text: &str,
    x: i32,
    y: i32,
    width: i32,
) {
    if font.width(text) <= width {
        canvas.text(font, text, x, y);
        return;
    }
    let room = width - font.width("....");
    let mut end = x;
    for letter in text.chars() {
        let mut bytes = [0; 4];
        let letter = letter.encode_utf8(&mut bytes);
        if end + font.width(letter) > x + room {
            break;
        }
        end = canvas.text(font, letter, end, y);
    }
    canvas.text(font, "...", end, y);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_round_down_and_grow_an_hour_field() {
        let said = |steps| line(format_args!("{} {:#}", TimeText(steps), TimeText(steps)));
        assert_eq!(said(0), "0:00.0 0:00");
        assert_eq!(said(2999), "0:59.9 0:59");
        assert_eq!(said(3120), "1:02.4 1:02");
        assert_eq!(said(186_150), "1:02:03 1:02:03");
        assert_eq!(said(u32::MAX), "23860:55:45 23860:55:45");
    }
}
