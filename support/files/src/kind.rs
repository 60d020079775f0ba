//! The kinds of file that commands write, each known by how its contents start.

use crate::text::decode_text_lossy;

/// A kind of file. A command replaces an existing file only with another of the same kind.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    /// What to call it in a message, such as "a PNG picture".
    pub name: &'static str,
    /// Whether it is text, which may be written to a terminal.
    pub is_text: bool,
    /// Whether a file that starts with these bytes, 64 KB at most, is of this kind.
    pub matches: fn(&[u8]) -> bool,
}

impl Kind {
    /// A PNG picture.
    pub const PNG: Self = Self::binary("a PNG picture", |start| start.starts_with(b"\x89PNG"));
    /// A GIF animation.
    pub const GIF: Self = Self::binary("a GIF animation", |start| start.starts_with(b"GIF8"));
    /// A WAV sound.
    pub const WAV: Self = Self::binary("a WAV sound", |start| {
        start.starts_with(b"RIFF") && start.get(8..12) == Some(b"WAVE")
    });
    /// A zip archive.
    pub const ZIP: Self = Self::binary("a zip archive", |start| start.starts_with(b"PK\x03\x04"));
    /// A packed room, map or world.
    pub const PACKED_MAP: Self = Self::binary("a packed map", |start| {
        start.starts_with(b"WWRM") || start.starts_with(b"WWRW")
    });
    /// A replay.
    pub const REPLAY: Self = Self {
        name: "a replay",
        is_text: true,
        matches: |start| {
            let text = decode_text_lossy(start).to_lowercase();
            let mut lines = text.lines().map(str::trim);
            let first = lines.find(|line| !line.is_empty() && !line.starts_with('#'));
            first.is_some_and(|line| line.starts_with("warren-replay"))
        },
    };

    const fn binary(name: &'static str, matches: fn(&[u8]) -> bool) -> Self {
        Self {
            name,
            is_text: false,
            matches,
        }
    }
}
