//! This crate's own source, from which the emulator builds it for the Cortex-M7.

/// Each file in `src`, and its text.
pub const SOURCES: [(&str, &str); 10] = [
    ("api.rs", include_str!("api.rs")),
    ("disk.rs", include_str!("disk.rs")),
    ("heap.rs", include_str!("heap.rs")),
    ("lib.rs", include_str!("lib.rs")),
    ("outcome.rs", include_str!("outcome.rs")),
    ("screen.rs", include_str!("screen.rs")),
    ("script.rs", include_str!("script.rs")),
    ("sound.rs", include_str!("sound.rs")),
    ("sources.rs", include_str!("sources.rs")),
    ("system.rs", include_str!("system.rs")),
];
