//! The systems that Panic's Simulator runs on. A value rather than a `cfg`, so that every computer
//! compiles and tests what the others will do.

/// An operating system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Os {
    Linux,
    Mac,
    Windows,
}

impl Os {
    pub const ALL: [Self; 3] = [Self::Linux, Self::Mac, Self::Windows];

    pub const HOST: Self = if cfg!(target_os = "macos") {
        Self::Mac
    } else if cfg!(windows) {
        Self::Windows
    } else {
        Self::Linux
    };

    /// What the Simulator looks for in a bundle.
    pub const fn library(self) -> &'static str {
        match self {
            Self::Linux => "pdex.so",
            Self::Mac => "pdex.dylib",
            Self::Windows => "pdex.dll",
        }
    }
}
