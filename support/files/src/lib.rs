//! File handling that all of the project's tools share: decoding text, printing, and writing
//! files so that a failure or a slip of the hand loses nothing.
//!
//! The `warren` command is what is promised to keep working. This library may change with it.

pub mod console;
mod kind;
mod lock;
mod output;
mod replace;
mod text;

pub use kind::Kind;
pub use lock::FolderLock;
pub use output::{Output, Outputs};
pub use replace::{Sink, replace_file, replace_file_with};
pub use text::{decode_text, decode_text_lossy, read_text};

/// Where this package's files were when it was built. `warren new` copies its source from there.
#[doc(hidden)]
pub const PACKAGE_DIR: &str = env!("CARGO_MANIFEST_DIR");
