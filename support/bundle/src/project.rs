//! A game's folder, and the shell crates that are written for it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::files;
use crate::info::Info;
use crate::process::{cargo, output};

/// The folder of a game: one from `warren new`, or a checkout of Windup Warren.
pub struct Project {
    root: PathBuf,
    /// The name of its Cargo package.
    package: String,
    /// The path of the type that is `Playable`, from the name of the package's library on.
    game_type: String,
    /// The features that the type needs.
    features: Vec<String>,
    /// The folder of the `warren` package that it uses, which has the shells' sources.
    warren: PathBuf,
}

impl Project {
    /// The game that `folder` is in.
    pub fn around(folder: &Path) -> Result<Self> {
        let marks = ["Cargo.toml", "pdxinfo"];
        let is_root = |root: &&Path| marks.iter().all(|mark| root.join(mark).exists());
        let folder = std::path::absolute(folder)?;
        let root = folder.ancestors().find(is_root).with_context(|| {
            format!(
                "{} is not in a game's folder, which has a Cargo.toml and a pdxinfo.\nStart a game \
                 with `warren new NAME`. For Windup Warren, clone its repository and run this \
                 command inside it. `warren` alone plays it from anywhere.",
                folder.display()
            )
        })?;
        let manifest = root.join("Cargo.toml");
        Self::read(root).with_context(|| manifest.display().to_string())
    }

    fn read(root: &Path) -> Result<Self> {
        let mut command = cargo();
        command
            .current_dir(root)
            .args(["metadata", "--no-deps", "--format-version=1"]);
        let metadata: Value = serde_json::from_str(&output(&mut command)?)?;
        let manifest = root.join("Cargo.toml").canonicalize()?;
        let is_ours = |package: &&Value| {
            let path = package["manifest_path"].as_str().map(fs::canonicalize);
            path.is_some_and(|path| path.is_ok_and(|path| path == manifest))
        };
        let package = items(&metadata["packages"])
            .find(is_ours)
            .context("it has no [package]")?;
        let name = package["name"].as_str().unwrap_or_default();

        let is_library = |target: &&Value| items(&target["kind"]).any(|kind| kind == "lib");
        let library = items(&package["targets"]).find(is_library);
        let library = library.and_then(|target| target["name"].as_str());
        let library = library.context("the game must be a library, in src/lib.rs")?;
        let settings = &package["metadata"]["warren"];
        let game = settings["game"].as_str().context(
            "it does not name the game's type. Add:\n\n[package.metadata.warren]\ngame = \"MyGame\"",
        )?;

        let mut dependencies = items(&package["dependencies"]);
        let warren = dependencies.find(|dependency| dependency["name"] == "warren");
        let warren = warren
            .and_then(|warren| warren["path"].as_str())
            .map(Path::new);
        let warren = warren.or((name == "warren").then_some(root));
        let features = items(&settings["features"]).filter_map(Value::as_str);
        Ok(Self {
            root: root.to_owned(),
            package: name.to_owned(),
            game_type: format!("{library}::{game}"),
            features: features.map(str::to_owned).collect(),
            warren: warren
                .context("it must depend on `warren` by a path, as `warren new` writes it")?
                .to_owned(),
        })
    }

    /// Its top folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Its `Source` folder.
    pub fn source_dir(&self) -> PathBuf {
        self.root.join("Source")
    }

    /// Its `target` folder, which all that is built goes in.
    pub fn target(&self) -> PathBuf {
        self.root.join("target")
    }

    /// The folder of the `warren` package that it uses.
    pub fn warren_dir(&self) -> &Path {
        &self.warren
    }

    /// The game's name, from its `pdxinfo`.
    pub fn title(&self) -> Result<String> {
        Ok(self.info()?.get("name").to_owned())
    }

    pub(crate) fn info(&self) -> Result<Info> {
        Info::parse(&files::read(&self.root.join("pdxinfo"))?)
    }

    /// The name of its bundle: its title in ASCII with no spaces, as a space has been known to
    /// break sideloading. A title with other letters gives way to the name of the package.
    pub(crate) fn bundle_name(&self) -> Result<String> {
        let letters: String = self
            .title()?
            .chars()
            .filter(|letter| letter.is_alphanumeric())
            .collect();
        let usable = letters.is_ascii() && !letters.is_empty();
        Ok(format!(
            "{}.pdx",
            if usable { &letters } else { &self.package }
        ))
    }

    /// Builds the archive that the game is started with.
    pub fn assets(&self) -> Result<Vec<u8>> {
        // Windup Warren's desktop program is this command, so its compiler is at hand.
        if self.package == "warren" {
            return warren_assets::build(&self.source_dir());
        }
        // Any other game has its own copy of the engine, which may read older formats than this
        // command writes. Its program also checks that it starts, and has all its sounds.
        let mut command = cargo();
        command.current_dir(&self.root).stderr(Stdio::inherit());
        let output = command.args(["run", "--", "assets"]).output();
        let output = output.context("building a game needs Rust: see https://rustup.rs")?;
        ensure!(
            output.status.success(),
            "the game must build and start on this computer first"
        );
        Ok(output.stdout)
    }

    /// Writes the crate that joins this game to the shell in warren's `support/NAME`, and returns
    /// its folder, `target/playdate/NAME`.
    ///
    /// The manifest is the shell's `Cargo.toml.in`, with `{shell}` replaced by the shell's folder
    /// and `{game}` by the dependencies on the game and on `warren`. Beside it is `game.rs` for the
    /// shell to include, which defines `type Game` and `const TITLE`.
    pub fn write_shell_crate(&self, name: &str) -> Result<PathBuf> {
        let shell = self.warren.join("support").join(name);
        let folder = self.target().join("playdate").join(name);

        let dependency = |package: &str, path: &Path, features: &[String]| {
            let path = toml_text(path);
            format!(
                "{package} = {{ path = \"{path}\", default-features = false, features = {features:?} }}\n"
            )
        };
        let mut dependencies = dependency(&self.package, &self.root, &self.features);
        if self.package != "warren" {
            dependencies += &dependency("warren", &self.warren, &[]);
        }
        let template = String::from_utf8(files::read(&shell.join("Cargo.toml.in"))?)?;
        // Split first, so that neither replacement is made within the other's text.
        let parts = template
            .split("{game}")
            .map(|part| part.replace("{shell}", &toml_text(&shell)));
        let manifest = parts.collect::<Vec<_>>().join(dependencies.trim_end());
        write_if_changed(&folder.join("Cargo.toml"), manifest.as_bytes())?;

        let (game, title) = (&self.game_type, self.title()?);
        let names = format!("type Game = ::{game};\nconst TITLE: &str = {title:?};\n");
        write_if_changed(&folder.join("game.rs"), names.as_bytes())?;
        // The lock file pins the shell's own dependencies. Cargo adds the game's to the copy.
        for (file, again) in [("link.ld", true), ("Cargo.lock.in", false)] {
            let (from, to) = (shell.join(file), folder.join(file.trim_end_matches(".in")));
            if from.exists() && (again || !to.exists()) {
                write_if_changed(&to, &files::read(&from)?)?;
            }
        }
        Ok(folder)
    }

    /// When its commit was made, in seconds since 1970, if git can tell.
    pub(crate) fn commit_time(&self) -> Option<u64> {
        let mut git = Command::new("git");
        git.current_dir(&self.root)
            .args(["log", "-1", "--no-show-signature", "--format=%ct"]);
        output(&mut git).ok()?.parse().ok()
    }
}

/// Writes a file and its folders, unless it has these bytes already: Cargo would build it again.
pub fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    warren_files::replace_file(path, bytes)
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

/// A path as it is written between double quotes in TOML.
fn toml_text(path: &Path) -> String {
    path.display()
        .to_string()
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
}
