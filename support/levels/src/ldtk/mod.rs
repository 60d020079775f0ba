//! Reads an LDtk project, from version 0.9 on.

mod definitions;
mod fields;
mod layers;
pub mod project;
pub mod schema;
