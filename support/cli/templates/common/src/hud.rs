//! The words over the level. In text, `{A}`, `{pad}`, `{crank}` and `{coin}` are drawn as icons.

use core::fmt;

use warren::gfx::{Canvas, Font, Paint, area};
use warren::platform::FRAME_RATE;

use crate::level::{HOW_TO_PLAY, Level};

pub fn draw_score(canvas: &mut Canvas, font: Font, level: &Level) {
    let score = text(format_args!("{{coin}} {}/{}", level.coins, level.all_coins));
    canvas.rounded(area(-4, -4, font.width(&score) + 20, 29), 4, Paint::BLACK);
    canvas.text(font.white(), &score, 8, 2);

    let seconds = text(format_args!("{}", level.frames / FRAME_RATE));
    let width = font.width(&seconds).max(24);
    canvas.rounded(area(384 - width, -4, width + 20, 29), 4, Paint::BLACK);
    canvas.text_centred(font.white(), &seconds, 392 - width / 2, 2);
}

pub fn draw_title(canvas: &mut Canvas, font: Font, title: &str, best: Option<u32>) {
    let start = match best {
        Some(best) => text(format_args!("{{A}} Start    Best {}", time(best))),
        None => text(format_args!("{{A}} Start")),
    };
    draw_card(canvas, font, [title, HOW_TO_PLAY, &start]);
}

pub fn draw_result(canvas: &mut Canvas, font: Font, level: &Level, best: Option<u32>) {
    let (this, best) = (time(level.frames), time(best.unwrap_or(level.frames)));
    let result = text(format_args!(
        "{{coin}} {}/{} in {this}",
        level.coins, level.all_coins
    ));
    let again = text(format_args!("{{A}} Again    Best {best}"));
    draw_card(canvas, font, ["Well done!", &result, &again]);
}

/// Draws a heading and two more lines on a panel.
fn draw_card(canvas: &mut Canvas, font: Font, lines: [&str; 3]) {
    let width = lines
        .iter()
        .fold(0, |most, line| most.max(font.width(line)))
        + 36;
    let (card, [heading, first, second]) = (area(200 - width / 2, 16, width, 98), lines);
    canvas.rounded(card.inflate(2, 2), 12, Paint::WHITE);
    canvas.rounded(card, 10, Paint::BLACK);
    canvas.rounded(area(card.min_x() + 3, 48, width - 6, 63), 7, Paint::WHITE);
    canvas.text_centred(font.white(), heading, 200, 22);
    canvas.text_centred(font, first, 200, 56);
    canvas.text_centred(font, second, 200, 83);
}

fn time(frames: u32) -> heapless::String<48> {
    let hundredths = frames % FRAME_RATE * 100 / FRAME_RATE;
    text(format_args!("{}.{hundredths:02} s", frames / FRAME_RATE))
}

/// Formats text without the heap, which is slow on the Playdate.
fn text(arguments: fmt::Arguments) -> heapless::String<48> {
    let mut text = heapless::String::new();
    _ = fmt::write(&mut text, arguments);
    text
}
