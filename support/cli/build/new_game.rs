//! Lists the files that `warren new` writes, for it to include: the templates, and the engine.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

/// The source of an array with each file's part, its path in a new game, and its contents.
#[derive(Default)]
struct List(String);

impl List {
    /// Adds a file, or all that is in a folder but for hidden files, which editors leave.
    fn add(&mut self, part: &str, name: &str, from: &Path) -> Result<()> {
        if from.is_file() {
            println!("cargo::rerun-if-changed={}", from.display());
            return Ok(writeln!(
                self.0,
                "({part:?}, {name:?}, include_bytes!({from:?})),"
            )?);
        }
        let entries = fs::read_dir(from).with_context(|| from.display().to_string())?;
        println!("cargo::rerun-if-changed={}", from.display());
        let mut files: Vec<_> = entries
            .map(|entry| Ok(entry?.file_name()))
            .collect::<Result<_>>()?;
        files.sort();
        for file in files {
            let written_as = match (part, &*file.to_string_lossy()) {
                (_, hidden) if hidden.starts_with('.') => continue,
                // Under their real names, these two would be left out of this package.
                ("common", "Cargo.toml.in") => "Cargo.toml".to_owned(),
                ("common", "gitignore") => ".gitignore".to_owned(),
                (_, plain) => plain.to_owned(),
            };
            let name = format!("{name}/{written_as}");
            self.add(part, name.trim_start_matches('/'), &from.join(file))?;
        }
        Ok(())
    }

    /// Adds one of the engine's packages, laid out as it is in the repository.
    fn add_package(&mut self, name: &str, from: &Path) -> Result<()> {
        // `cargo package` rewrites a manifest to name the registry, and keeps the original beside it.
        let original = Some(from.join("Cargo.toml.orig")).filter(|path| path.exists());
        let manifest = original.unwrap_or_else(|| from.join("Cargo.toml"));
        println!("cargo::rerun-if-changed={}", manifest.display());
        let text = without_targets(&fs::read_to_string(&manifest)?);
        let path = format!("{name}/Cargo.toml");
        writeln!(self.0, "(\"engine\", {path:?}, {text:?}.as_bytes()),")?;
        if from.join("build.rs").exists() {
            self.add(
                "engine",
                &format!("{name}/build.rs"),
                &from.join("build.rs"),
            )?;
        }
        self.add("engine", &format!("{name}/src"), &from.join("src"))
    }
}

/// A manifest without the examples, tests and benchmarks that it lists. Their files are not copied,
/// and Cargo refuses a package that names a missing one.
fn without_targets(manifest: &str) -> String {
    let mut keeping = true;
    let keep = |line: &&str| {
        if line.starts_with('[') {
            keeping = !["[[example]]", "[[test]]", "[[bench]]"].contains(&line.trim_end());
        }
        keeping
    };
    manifest.split_inclusive('\n').filter(keep).collect()
}

/// Writes the list as `new_game.rs`.
pub fn write() -> Result<()> {
    let here = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let warren = Path::new(warren::game::internals::PACKAGE_DIR);
    let mut list = List::default();
    for part in ["common", "platformer", "top-down"] {
        list.add(part, "", &here.join("templates").join(part))?;
    }
    for font in ["font-large-table-20-20.png", "font-small-table-16-16.png"] {
        let name = format!("Source/images/{font}");
        list.add("common", &name, &warren.join(&name))?;
    }
    // A new game starts with the versions that this command was tested with. Cargo drops the rest.
    let lock = Some(here.join("Cargo.lock")).filter(|path| path.exists());
    list.add(
        "engine",
        "Cargo.lock",
        &lock.unwrap_or_else(|| warren.join("Cargo.lock")),
    )?;

    list.add_package("warren", warren)?;
    for name in [
        "LICENSE",
        "docs/core.md",
        "docs/maps.md",
        "docs/your-game.md",
    ] {
        list.add("engine", &format!("warren/{name}"), &warren.join(name))?;
    }
    let desktop = env::var("DEP_WARREN_DESKTOP_PACKAGE_DIR")?;
    for (name, from) in [
        ("assets", warren_assets::PACKAGE_DIR),
        ("desktop", &desktop),
        ("files", warren_files::PACKAGE_DIR),
        ("levels", warren_levels::PACKAGE_DIR),
        ("replay", warren_replay::PACKAGE_DIR),
    ] {
        list.add_package(&format!("warren/support/{name}"), Path::new(from))?;
    }
    // The shells, which are the folders that have a manifest to be filled in.
    let mut shells: Vec<_> = fs::read_dir(warren.join("support"))?.flatten().collect();
    shells.sort_by_key(fs::DirEntry::file_name);
    for shell in shells
        .iter()
        .filter(|shell| shell.path().join("Cargo.toml.in").exists())
    {
        let name = format!("warren/support/{}", shell.file_name().display());
        list.add("engine", &name, &shell.path())?;
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    Ok(fs::write(
        out.join("new_game.rs"),
        format!("&[\n{}]", list.0),
    )?)
}
