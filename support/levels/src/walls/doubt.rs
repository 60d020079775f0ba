//! Warnings about a tile, which are found before it is known where the tile is used.

use crate::names;
use crate::warning::WarningKind;

/// Something to warn of, once it is known where it applies. The text follows the name of the tile.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub kind: WarningKind,
    text: String,
    /// A shape to offer with `--tile`, if that would settle it.
    offer: Option<String>,
    /// Whether the text is about more than one tile, and stands alone.
    is_general: bool,
}

impl Doubt {
    /// `offer` is empty if no shape would settle it.
    pub fn new(kind: WarningKind, text: String, offer: impl Into<String>) -> Self {
        let offer = Some(offer.into()).filter(|offer| !offer.is_empty());
        Self {
            kind,
            text,
            offer,
            is_general: false,
        }
    }

    pub fn general(kind: WarningKind, text: String) -> Self {
        Self {
            is_general: true,
            ..Self::new(kind, text, "")
        }
    }

    /// The whole warning, for the thing that `label` describes and `--tile handle` picks out.
    pub fn about(&self, label: &str, handle: &str) -> String {
        match &self.offer {
            _ if self.is_general => self.text.clone(),
            Some(shape) if !handle.is_empty() => {
                let flag = names::quoted(&format!("{handle}={shape}"));
                format!("{label} {}; --tile {flag} settles it", self.text)
            }
            _ => format!("{label} {}", self.text),
        }
    }
}
