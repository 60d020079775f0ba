//! The archive, the canvas, text, and how rooms look.

mod archive;
mod canvas;
mod gallery;
mod legibility;
mod rooms;
mod text;

use std::sync::LazyLock;

use warren::game::internals::Archive;

/// The game's own assets.
fn archive() -> Archive<'static> {
    static BYTES: LazyLock<Vec<u8>> =
        LazyLock::new(|| warren_assets::build(&warren_assets::source_dir()).unwrap());
    Archive::new(&BYTES).unwrap()
}
