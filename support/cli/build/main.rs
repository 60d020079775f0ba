//! Compiles `Source`, the templates and the engine's source into the command, so that an installed
//! `warren` needs no other file.

mod new_game;

fn main() -> anyhow::Result<()> {
    warren_assets::embed_with(&warren_assets::source_dir(), warren_assets::build);
    new_game::write()
}
