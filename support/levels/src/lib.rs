//! Reads Tiled and LDtk files and packs them into the form that [`warren::pack`] reads in place.
//!
//! ```no_run
//! use warren_levels::{Options, Project};
//!
//! let project = Project::read("caves.ldtk".as_ref())?;
//! let packed = project.pack_world(&Options::default())?; // or project.level(None)?.pack(None)?
//! for warning in &packed.warnings {
//!     println!("cargo::warning={warning}");
//! }
//! std::fs::write("caves.wwr", packed.bytes)?;
//! # anyhow::Ok(())
//! ```
//!
//! Every error names the file, the place in it and the cure; print one with `{:#}` to see it all.
//!
//! A file goes through `document` (XML or JSON as a tree), `tiled` or `ldtk` (the tree as a
//! `model`), `walls` (what collides) and `write`. A room of Windup Warren goes through `room`
//! instead of `walls`.

mod describe;
mod document;
mod draw;
mod files;
mod geometry;
mod ldtk;
mod limits;
mod model;
mod names;
mod neighbours;
mod options;
mod pack;
mod project;
mod roles;
mod room;
mod shapes;
mod tiled;
mod tileset_picture;
mod walls;
mod warning;
mod write;

pub use describe::LayerSummary;
pub use files::is_packed;
pub use model::Level;
pub use options::{Options, TileRule, Unmarked};
pub use pack::Packed;
pub use project::Project;
pub use room::room_text;
pub use shapes::shape_named;
pub use tileset_picture::TilesetPicture;
pub use walls::Walls;
pub use warning::{Warning, WarningKind};

/// Where this package's files were when it was built. `warren new` copies its source from there.
#[doc(hidden)]
pub const PACKAGE_DIR: &str = env!("CARGO_MANIFEST_DIR");
