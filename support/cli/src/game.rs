//! The game that the `warren` command plays.

use std::path::Path;

use warren_desktop::Embedded;

pub type WindupWarren = warren::game::Game<'static>;

/// What the build script made of `Source`.
pub static EMBEDDED: Embedded = warren_desktop::embedded!("Windup Warren");

/// What is shown as a GIF when there is no display.
pub const DEMO: &[u8] = include_bytes!("../demo.replay");

/// `warren` and `warren replay` always play Windup Warren, which a maker may not expect in the
/// folder of their own game.
pub fn note_if_in_another_game() {
    let here = std::env::current_dir().unwrap_or_default();
    let is_new_game = |folder: &Path| {
        ["pdxinfo", "warren/Cargo.toml"]
            .iter()
            .all(|file| folder.join(file).exists())
    };
    if here.ancestors().any(is_new_game) {
        eprintln!(
            "note: this command plays Windup Warren. For the game in this folder, use `cargo run` \
             or `cargo run -- replay FILE`"
        );
    }
}
