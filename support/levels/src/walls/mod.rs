//! Works out what collides in a plain map, and says how it decided.
//!
//! `build` runs these steps for one level, and counts the result in a `report`:
//!
//! 1. `meaning`: what the `marks` on a tile or an object add up to, by a `vocabulary` of the words
//!    that people use.
//! 2. `resolver`: a tile's meaning and drawing as shapes in cells, flipped and scaled.
//! 3. `choose`: which `candidate` layers are the walls, and what their unmarked tiles are.
//! 4. `sources`: those layers as one, through `merge` if there are several.
//! 5. `check`: what the finished walls contradict.

mod build;
mod candidate;
mod check;
mod choose;
mod doubt;
mod marks;
mod meaning;
mod merge;
mod placed_tile;
mod report;
mod resolved;
mod resolver;
mod sources;
mod vocabulary;

pub use build::build;
pub use choose::check_layer_names;
pub use marks::check_rule_names;
pub use report::Walls;
pub use resolved::Fallback;
pub use resolver::Resolver;
