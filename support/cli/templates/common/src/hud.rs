//! The words over the level. In text, `{A}`, `{pad}`, `{crank}` and `{coin}` are drawn as icons.

use core::fmt;

use warren::gfx::{Canvas, Font, Paint, area};
use warren::platform::FRAME_RATE;

use crate::level::{HOW_TO_PLAY, Level};

pub fn draw_score(canvas: &mut Canvas, font: Font, level: &Level) {
    let score = text(format_args!("{{coin}} {}/{}", level.coins, level.all_coins));
    canvas.panel(area(4, 4, font.width(&score) + 16, 26), 4);
    canvas.text(font, &score, 12, 7);

    let seconds = text(format_args!("{}", level.frames / FRAME_RATE));
    canvas.panel(area(344, 4, 52, 26), 4);
    canvas.text_centred(font, &seconds, 370, 7);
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
    canvas.panel(area(200 - width / 2, 16, width, 98), 10);
    canvas.fill(area(200 - width / 2, 48, width, 2), Paint::BLACK);
    for (line, y) in lines.into_iter().zip([24, 58, 84]) {
        canvas.text_centred(font, line, 200, y);
    }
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
