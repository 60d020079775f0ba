//! XML and JSON as one kind of tree, so that Tiled's two formats share a reader.
//!
//! The trees of `serde_json` and of the XML crates take many times a file's size, with no way to
//! limit them. So their streaming parsers feed this tree instead. It borrows its text, holds cells
//! as plain numbers, and is charged to a [`Budget`] as it grows.

mod json;
mod node;
mod xml;

use anyhow::{Result, bail};

pub use json::{Schema, Storage};
pub use node::{Content, Node};

use crate::limits::Budget;

/// Parses either language, told by the first character. `schema` applies to JSON.
pub fn parse<'a>(text: &'a str, schema: Schema, budget: &Budget) -> Result<Node<'a>> {
    match text.trim_start().chars().next() {
        Some('<') => xml::parse(text, budget),
        Some('{' | '[') => json::parse(text, schema, budget),
        None => bail!("it is empty"),
        _ => bail!("it is neither XML nor JSON; give a Tiled map or an LDtk project"),
    }
}
