//! Finding and reading the files of a project, however the system that saved them spelled paths
//! and text.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::limits::{Budget, FILE_BYTES};
use crate::names;

/// The budget of one import, and the files that it has asked for.
pub struct Files {
    pub budget: Budget,
    pub asked_for: RefCell<Vec<PathBuf>>,
}

impl Files {
    pub fn new() -> Self {
        Self {
            budget: Budget::new(),
            asked_for: RefCell::default(),
        }
    }

    pub fn text(&self, path: &Path) -> Result<String> {
        self.asked_for.borrow_mut().push(path.into());
        let bytes = read(path, |length| self.budget.spend(length))?;
        decode(bytes, &self.budget)
    }

    /// The text of a `what` that the file `from` names.
    pub fn named(&self, from: &Path, name: &str, what: &str) -> Result<(PathBuf, String)> {
        let path = resolve(from, name);
        if !path.exists() {
            let message = format!(
                "the {what} \"{name}\" is missing; put it at {}, or correct its path in the editor",
                path.display()
            );
            self.asked_for.borrow_mut().push(path);
            bail!(message);
        }
        let text = self.text(&path);
        let text = text.with_context(|| format!("{what} {}", path.display()))?;
        Ok((path, text))
    }
}

/// A file's bytes, if it is within the limit and `afford` accepts its length.
pub fn read(path: &Path, afford: impl FnOnce(usize) -> Result<()>) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path).context("cannot open it")?;
    ensure!(metadata.is_file(), "it is not a file");
    ensure!(
        metadata.len() <= FILE_BYTES as u64,
        "it is over {} MB; split it, or save its layers compressed",
        FILE_BYTES >> 20
    );
    afford(metadata.len() as usize)?;
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    File::open(path)
        .and_then(|file| file.take(metadata.len()).read_to_end(&mut bytes))
        .context("cannot read it")?;
    Ok(bytes)
}

/// Where `name`, written in the file `from`, leads. Backslashes separate folders, and a part that
/// does not exist as spelled may differ in case or in how its accents are composed.
pub fn resolve(from: &Path, name: &str) -> PathBuf {
    let mut path = from.parent().unwrap_or(Path::new("")).to_path_buf();
    for part in Path::new(&name.replace('\\', "/")).components() {
        let respelled = match part {
            Component::Normal(part) if !path.join(part).exists() => {
                respell(&path, &part.to_string_lossy())
            }
            _ => None,
        };
        path = respelled.unwrap_or_else(|| path.join(part));
    }
    path
}

fn respell(folder: &Path, name: &str) -> Option<PathBuf> {
    let wanted = names::folded(name);
    let entries = fs::read_dir(Path::new(".").join(folder)).ok()?;
    let names = entries.flatten().map(|entry| entry.file_name());
    let found = names.filter(|name| names::folded(&name.to_string_lossy()) == wanted);
    Some(folder.join(found.min()?))
}

/// Both editors write UTF-8. Text editors on Windows also save UTF-16 and Windows-1252.
fn decode(bytes: Vec<u8>, budget: &Budget) -> Result<String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        budget.spend(bytes.len() * 3 / 2)?;
        let units = bytes.as_chunks().0.iter().copied().map(unit);
        let text: Result<String, _> = char::decode_utf16(units).collect();
        text.context("its UTF-16 is broken; save it as UTF-8")
    };
    let mut text = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => utf16(u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => utf16(u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).or_else(|error| windows_1252(error.as_bytes(), budget))?,
    };
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}

fn windows_1252(bytes: &[u8], budget: &Budget) -> Result<String> {
    const HIGH: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let high: Vec<char> = HIGH.chars().collect();
    budget.spend(bytes.len() + 2 * bytes.iter().filter(|byte| !byte.is_ascii()).count())?;
    let letter = |&byte: &u8| match byte {
        0x80..0xa0 => high[usize::from(byte - 0x80)],
        _ => char::from(byte),
    };
    Ok(bytes.iter().map(letter).collect())
}
