//! Turns a file's bytes into text. Every reader of text in the project goes through here.

use std::borrow::Cow;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// Reads a text file, with `\n` ending its lines however the file ends them.
pub fn read_text(path: &Path) -> Result<String> {
    let read = || anyhow::Ok(with_plain_newlines(&decode_text(&fs::read(path)?)?));
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Decodes UTF-8, UTF-16 that has a byte order mark, or a legacy encoding such as Windows-1252.
/// The mark is removed, and line endings are left as they are.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let (text, damaged) = decode(bytes);
    ensure!(
        !damaged && !text.contains('\0'),
        "it is not text, or it is UTF-16 that is damaged or has no byte order mark; \
         save it as UTF-8"
    );
    Ok(text)
}

/// Decodes any bytes: those that are not text become U+FFFD, and lines end in `\n`.
pub fn decode_text_lossy(bytes: &[u8]) -> String {
    with_plain_newlines(&decode(bytes).0)
}

fn with_plain_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The text, and whether any bytes had to be replaced. Both libraries are Firefox's.
fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow and learns nothing from ASCII words, which are nearly all of a big map.
    for word in bytes.split_inclusive(|byte| b" \n,\"".contains(byte)) {
        if !word.is_ascii() {
            detector.feed(word, false);
        }
    }
    detector.feed(&[], true);
    // The detector takes a country as its hint. A western one makes it favour Windows-1252.
    let encoding: &Encoding = detector.guess(Some(b"uk"), Utf8Detection::Allow);
    let (text, _, damaged) = encoding.decode(bytes);
    (text, damaged)
}
