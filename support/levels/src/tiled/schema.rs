//! How the JSON parser should store Tiled's keys.

use crate::document::Storage;

pub fn storage(key: &str) -> Storage {
    match key {
        "data" => Storage::Numbers,
        _ => Storage::Tree,
    }
}
