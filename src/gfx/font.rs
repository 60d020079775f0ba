//! Proportional text. A font is a sheet with a frame for each ASCII character from the space on,
//! followed by the icons. A glyph is as wide as its opaque pixels.

use super::canvas::Canvas;
use super::sheet::{Ink, Sheet, Sprite};
use crate::platform::archive::{Archive, ArchiveError};

/// Written in text, these are drawn as the frames that follow ASCII's.
const ICONS: [&str; 12] = [
    "{A}", "{B}", "{pad}", "{crank}", "{coin}", "{tick}", "←", "→", "↑", "↓", "·", "×",
];
const FIRST_ICON: usize = 96;
/// The plain letter for each character from U+00C0 to U+017F.
const PLAIN: &[u8; 192] = b"AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy\
    AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIiIiJjKkkLlLlLlL\
    lLlNnNnNnnNnOoOoOoOoRrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";

/// Windup Warren's two sizes of text.
#[derive(Clone, Copy, Debug)]
pub struct Fonts<'a> {
    /// Capitals 13 px tall, on lines of 20.
    pub large: Font<'a>,
    /// Capitals 10 px tall, on lines of 16.
    pub small: Font<'a>,
}

impl<'a> Fonts<'a> {
    /// Fonts that draw nothing.
    pub const EMPTY: Self = Self {
        large: Font::EMPTY,
        small: Font::EMPTY,
    };

    /// Finds both fonts.
    pub fn load(archive: Archive<'a>) -> Result<Self, ArchiveError> {
        Ok(Self {
            large: Font::new(Sheet::load(archive, "images/font-large")?, 2),
            small: Font::new(Sheet::load(archive, "images/font-small")?, 1),
        })
    }
}

/// A proportional font, which draws in black unless it is made [`white`](Self::white).
///
/// Its sheet has a frame for each ASCII character from the space on, each drawn against the left
/// edge of its frame. Frames 96 to 107 are the icons for `{A}`, `{B}`, `{pad}`, `{crank}`, `{coin}`,
/// `{tick}`, `←`, `→`, `↑`, `↓`, `·` and `×`. Latin letters lose their accents, and any other
/// character is drawn as `?`.
#[derive(Clone, Copy, Debug)]
pub struct Font<'a> {
    sheet: Sheet<'a>,
    /// Pixels between glyphs.
    gap: i32,
    ink: Ink,
}

impl<'a> Font<'a> {
    /// A font that draws nothing.
    pub const EMPTY: Self = Self::new(Sheet::EMPTY, 0);

    /// The font whose glyphs are in `sheet`, with `gap` pixels between them.
    pub const fn new(sheet: Sheet<'a>, gap: u8) -> Self {
        let gap = gap as i32;
        let ink = Ink::Black;
        Self { sheet, gap, ink }
    }

    /// This font in white.
    pub const fn white(self) -> Self {
        let ink = Ink::White;
        Self { ink, ..self }
    }

    /// The height of a line, with its capitals in the middle.
    pub fn height(&self) -> i32 {
        self.sheet.height()
    }

    /// The width of one line of text.
    pub fn width(&self, text: &str) -> i32 {
        let advances = glyphs(text).map(|index| self.glyph(index).1);
        (advances.fold(0, i32::saturating_add) - self.gap).max(0)
    }

    /// Breaks text into lines no wider than `width`: at each newline, between words, and within a
    /// word that is too long by itself.
    pub fn wrap(self, text: &str, width: i32) -> impl Iterator<Item = &str> {
        let mut rest = text;
        core::iter::from_fn(move || {
            (!rest.is_empty()).then(|| {
                let (line, after) = rest.split_at(self.line_end(rest, width));
                let after = after.trim_start_matches([' ', '\r']);
                rest = after.strip_prefix('\n').unwrap_or(after);
                line.trim_end()
            })
        })
    }

    fn line_end(&self, text: &str, width: i32) -> usize {
        let (mut end, mut used, mut last_space) = (0, -self.gap, None);
        while let Some((index, length)) = first_glyph(&text[end..]) {
            match text.as_bytes()[end] {
                b'\n' => break,
                b' ' if end > 0 => last_space = Some(end),
                _ => {}
            }
            used = used.saturating_add(self.glyph(index).1);
            if used > width && end > 0 {
                return last_space.unwrap_or(end);
            }
            end += length;
        }
        end
    }

    /// A glyph, and how far it moves the pen.
    fn glyph(&self, index: Option<usize>) -> (Sprite<'a>, i32) {
        let Some(index) = index else {
            return (Sprite::BLANK, 0);
        };
        let sprite = self.sheet.frame(index).inked(self.ink);
        match sprite.bounds(0, 0).max_x() {
            0 => (sprite, self.height() / 4 + self.gap - 1),
            width => (sprite, width + self.gap),
        }
    }
}

fn glyphs(mut text: &str) -> impl Iterator<Item = Option<usize>> {
    core::iter::from_fn(move || {
        let (index, length) = first_glyph(text)?;
        text = &text[length..];
        Some(index)
    })
}

/// The frame that `text` starts with, if it takes any room, and how many bytes stand for it.
fn first_glyph(text: &str) -> Option<(Option<usize>, usize)> {
    let letter = text.chars().next()?;
    if letter >= '{'
        && let Some(icon) = ICONS.iter().position(|icon| text.starts_with(icon))
    {
        return Some((Some(FIRST_ICON + icon), ICONS[icon].len()));
    }
    let plain = match letter {
        ' '..='~' => letter as u8,
        'À'..='ſ' => PLAIN[letter as usize - 'À' as usize],
        '‘' | '’' => b'\'',
        '“' | '”' => b'"',
        '‐'..='―' | '−' => b'-',
        '…' => b'.',
        // Accents that follow their letter, as macOS writes file names.
        '\u{300}'..='\u{36f}' | '\r' => return Some((None, letter.len_utf8())),
        _ if letter.is_whitespace() => b' ',
        _ => b'?',
    };
    Some((Some(usize::from(plain - b' ')), letter.len_utf8()))
}

impl Canvas<'_> {
    /// Draws one line of text with its top left at `x`, `y`, and returns where more would follow.
    pub fn text(&mut self, font: Font<'_>, text: &str, mut x: i32, y: i32) -> i32 {
        for index in glyphs(text) {
            let (sprite, advance) = font.glyph(index);
            self.blit(sprite, x, y);
            x = x.saturating_add(advance);
        }
        x
    }

    /// Draws one line of text with its middle at `x` and its top at `y`.
    pub fn text_centred(&mut self, font: Font<'_>, text: &str, x: i32, y: i32) {
        self.text(font, text, x.saturating_sub(font.width(text) / 2), y);
    }

    /// Draws one line of text that ends at `x`, with its top at `y`.
    pub fn text_right(&mut self, font: Font<'_>, text: &str, x: i32, y: i32) {
        self.text(font, text, x.saturating_sub(font.width(text)), y);
    }
}
