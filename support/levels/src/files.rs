//! Finding and reading the files of a project, however the system that saved them spelled paths
//! and text.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use warren::pack::{MAGIC, WORLD_MAGIC};

use crate::document::{self, Node, Schema};
use crate::limits::{Budget, FILE_BYTES, PROJECT_BYTES};
use crate::names;

/// The budget of one import, and the files that it has asked for.
pub struct Files {
    pub budget: Budget,
    bytes_read: Cell<u64>,
    asked_for: RefCell<BTreeSet<PathBuf>>,
    /// The pictures that those files name. Reading a level does not open them.
    pictures: RefCell<BTreeSet<PathBuf>>,
}

impl Files {
    pub fn new() -> Self {
        Self {
            budget: Budget::new(),
            bytes_read: Cell::new(0),
            asked_for: RefCell::default(),
            pictures: RefCell::default(),
        }
    }

    /// Every file that was read or looked for, and then every picture that those name.
    pub fn into_paths(self) -> Vec<PathBuf> {
        let asked_for = self.asked_for.into_inner().into_iter();
        asked_for.chain(self.pictures.into_inner()).collect()
    }

    /// Parses a file and gives it to `read`. The text and the tree are then freed, and no longer
    /// count against the budget, so a world needs room for only one of its files at a time.
    pub fn with_document<T>(
        &self,
        path: &Path,
        schema: Schema,
        read: impl FnOnce(&Node<'_>) -> Result<T>,
    ) -> Result<T> {
        let before = self.budget.left();
        let text = self.text(path)?;
        let root = document::parse(&text, schema, &self.budget)?;
        let spent = before - self.budget.left();
        self.note_pictures(path, &root)?;
        let result = read(&root);
        self.budget.refund(spent);
        result
    }

    /// The path of a `what` that the file `from` names. It is an error if there is no such file.
    pub fn find(&self, from: &Path, name: &str, what: &str) -> Result<PathBuf> {
        let path = resolve(from, name);
        self.asked_for.borrow_mut().insert(path.clone());
        ensure!(
            path.exists(),
            "the {what} \"{name}\" is missing; put it at {}, or correct its path in the editor",
            path.display()
        );
        Ok(path)
    }

    fn text(&self, path: &Path) -> Result<String> {
        self.asked_for.borrow_mut().insert(path.into());
        let bytes = read(path, |length| {
            self.bytes_read.update(|bytes| bytes + length as u64);
            check_total(self.bytes_read.get())?;
            self.budget.spend(length)
        })?;
        decode(bytes, &self.budget)
    }

    fn note_pictures(&self, path: &Path, root: &Node<'_>) -> Result<()> {
        let mut names = BTreeSet::new();
        picture_names(root, &mut names);
        for name in names {
            let picture = resolve(path, name);
            let bytes = size_of::<PathBuf>() + picture.capacity();
            if self.pictures.borrow_mut().insert(picture) {
                self.budget.spend(bytes)?;
            }
        }
        Ok(())
    }
}

/// Refuses a project whose files are too big together, before any of them is read.
pub fn check_total_size<'a>(files: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    let sizes = files.flat_map(fs::metadata).map(|metadata| metadata.len());
    check_total(sizes.fold(0, u64::saturating_add))
}

fn check_total(bytes: u64) -> Result<()> {
    ensure!(
        bytes <= PROJECT_BYTES,
        "its files are over {} MB together; split it into smaller projects",
        PROJECT_BYTES >> 20
    );
    Ok(())
}

/// A path that is the same for every way of naming one file.
pub fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// Whether `bytes` start as a packed map or world does.
pub fn is_packed(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC) || bytes.starts_with(&WORLD_MAGIC)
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

/// A file's bytes, if it is within the limit and `accept` allows its length.
pub fn read(path: &Path, accept: impl FnOnce(usize) -> Result<()>) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path).context("cannot open it")?;
    ensure!(metadata.is_file(), "it is not a file");
    ensure!(
        metadata.len() <= FILE_BYTES as u64,
        "it is over {} MB; split it, or save its layers compressed",
        FILE_BYTES >> 20
    );
    accept(metadata.len() as usize)?;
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
        !is_packed(&bytes),
        "it is packed already; give the Tiled or LDtk file that it was made from"
    );
    match warren_files::decode_text(&bytes)? {
        Cow::Borrowed(text) if text.len() == bytes.len() => Ok(String::from_utf8(bytes)?),
        text => budget.spend(text.len()).map(|()| text.into_owned()),
    }
}
