//! The game that the `warren` command plays.

use warren_desktop::Embedded;

pub type WindupWarren = warren::game::Game<'static>;

/// What the build script made of `Source`.
pub static EMBEDDED: Embedded = warren_desktop::embedded!("Windup Warren");

/// What is shown as a GIF when there is no display.
pub const DEMO: &[u8] = include_bytes!("../demo.replay");
