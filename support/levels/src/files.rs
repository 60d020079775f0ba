//! Finding and reading the files of a project, however the system that saved them spelled paths
//! and text.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::document::{self, Node};
use crate::limits::{Budget, FILE_BYTES};
use crate::names;

/// The budget of one import, and the files that it has asked for.
pub struct Files {
    pub budget: Budget,
    pub asked_for: RefCell<Vec<PathBuf>>,
    /// The pictures that those files name. Reading a level does not open them.
    pub pictures: RefCell<BTreeSet<PathBuf>>,
}

impl Files {
    pub fn new() -> Self {
        Self {
            budget: Budget::new(),
            asked_for: RefCell::default(),
            pictures: RefCell::default(),
        }
    }

    pub fn text(&self, path: &Path) -> Result<String> {
        self.asked_for.borrow_mut().push(path.into());
        let bytes = read(path, |length| self.budget.spend(length))?;
        decode(bytes, &self.budget)
    }

    /// Parses the text of the file at `path`, and notes the pictures that it names.
    pub fn parse<'t>(&self, path: &Path, text: &'t str) -> Result<Node<'t>> {
        let root = document::parse(text, &self.budget)?;
        let mut names = BTreeSet::new();
        picture_names(&root, &mut names);
        for name in names {
            let picture = resolve(path, name);
            self.budget
                .spend(size_of::<PathBuf>() + picture.capacity())?;
            self.pictures.borrow_mut().insert(picture);
        }
        Ok(root)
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

/// Collects every value below `node` that is a PNG file's name, whatever its key: a tileset, a
/// single tile, an image layer, a background and a custom property can each name one.
fn picture_names<'n>(node: &'n Node<'_>, names: &mut BTreeSet<&'n str>) {
    let is_png = |name: &&str| {
        let ending = Path::new(name).extension();
        ending.is_some_and(|ending| ending.eq_ignore_ascii_case("png"))
    };
    names.extend(node.as_str().filter(is_png));
    for child in node.children() {
        picture_names(child, names);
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

/// A file's text. UTF-8 with no byte order mark, as both editors write, is not copied.
fn decode(bytes: Vec<u8>, budget: &Budget) -> Result<String> {
    ensure!(
        !bytes.starts_with(&warren::pack::MAGIC),
        "it is packed already; give the Tiled or LDtk file that it was made from"
    );
    match warren_files::decode_text(&bytes)? {
        Cow::Borrowed(text) if text.len() == bytes.len() => Ok(String::from_utf8(bytes)?),
        text => budget.spend(text.len()).map(|()| text.into_owned()),
    }
}
