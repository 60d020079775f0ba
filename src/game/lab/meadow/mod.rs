//! The Actor Meadow: a few top-down actors that walk, bounce and float among hedges.

mod actors;
mod draw;

pub use actors::Meadow;
pub use draw::MeadowArt;
