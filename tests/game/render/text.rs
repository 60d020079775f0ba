//! Measuring, wrapping and drawing text.

use warren::game::internals::*;

use super::canvas::sketch;

fn fonts() -> Fonts<'static> {
    Fonts::load(super::archive()).unwrap()
}

fn drawn(font: Font<'_>, text: &str) -> Vec<String> {
    sketch(400, 24, |canvas| _ = canvas.text(font, text, 0, 0))
}

#[test]
fn capitals_are_tall_enough_to_read() {
    let height = |font| {
        drawn(font, "HEX")
            .iter()
            .filter(|row| row.contains('#'))
            .count()
    };
    assert_eq!((height(fonts().large), height(fonts().small)), (13, 10));
}

#[test]
fn every_character_and_icon_has_a_glyph_of_its_own() {
    let icons = "{A} {B} {pad} {crank} {coin} {tick} ← → ↑ ↓ · ×".split(' ');
    let all: Vec<String> = (' '..='~')
        .map(String::from)
        .chain(icons.map(String::from))
        .collect();
    for font in [fonts().large, fonts().small] {
        let mut seen = std::collections::HashMap::new();
        for text in &all {
            assert!(font.width(text) <= font.height(), "{text} is one glyph");
            assert_eq!(seen.insert(drawn(font, text), text), None, "{text}");
        }
    }
}

#[test]
fn the_measured_width_is_the_drawn_width() {
    for font in [fonts().large, fonts().small] {
        let text = "Hold {B}, then wind!";
        let right = drawn(font, text)
            .iter()
            .filter_map(|row| row.rfind('#'))
            .max();
        assert_eq!(right, Some(font.width(text) as usize - 1));
        assert_eq!(font.width(""), 0);
    }
}

#[test]
fn letters_that_the_font_lacks_fall_back_to_plain_ones() {
    let same = |a, b| assert_eq!(drawn(fonts().small, a), drawn(fonts().small, b), "{a}");
    same("Crème brûlée Ñandú Łódź Šťž", "Creme brulee Nandu Lodz Stz");
    same("Cafe\u{301} ‘it’s’ “so” – 兎", "Cafe 'it's' \"so\" - ?");
}

#[test]
fn text_wraps_between_words_at_newlines_and_inside_long_words() {
    let font = fonts().small;
    let wrap = |text, like| font.wrap(text, font.width(like)).collect::<Vec<_>>();
    assert_eq!(wrap("one one one", "one one"), ["one one", "one"]);
    assert_eq!(wrap("a\r\n\nb", "one"), ["a", "", "b"]);
    assert_eq!(wrap("ooooooo", "ooo"), ["ooo", "ooo", "o"]);
    assert_eq!(wrap("{A}é{A}", ""), ["{A}", "é", "{A}"]);
}
