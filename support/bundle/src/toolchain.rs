//! Runs cargo for the Playdate's processor and for the Simulator, on stable Rust with no ARM gcc.

use std::env::{self, consts};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::{cargo, output, run};
use crate::project::Project;
use crate::rust_src;

const DEVICE: &str = "thumbv7em-none-eabihf";
const WEB: &str = "wasm32-unknown-unknown";

const DEVICE_FLAGS: [&str; 6] = [
    "-Ctarget-cpu=cortex-m7",
    // The first Playdates have a single-precision FPU.
    "-Ctarget-feature=-fp64",
    // rustc warns of that feature's name for every crate, and it is not a lint that can be named.
    "-Awarnings",
    // Otherwise addresses are split over MOVW and MOVT, which the loader cannot patch.
    "-Crelocation-model=pic",
    // crankstart cannot print a panic, so the file and line of every bounds check are dead weight.
    "-Zlocation-detail=none",
    // `warren` is built for size. This lets its hottest functions ask to be built for speed.
    "--cfg=small_code",
];

/// This computer's Rust compiler, with the sources of its standard library.
pub struct Toolchain {
    root: PathBuf,
    warren: PathBuf,
    /// Where cargo builds.
    target: PathBuf,
    host: String,
    library: PathBuf,
    /// What the prebuilt standard library calls that folder.
    library_alias: String,
    wrapper: PathBuf,
}

impl Toolchain {
    /// Finds the compiler, and fetches `rust-src` if it is missing.
    pub fn find(project: &Project) -> Result<Self> {
        let about = output(rustc().arg("-vV"))
            .context("building the bundle needs Rust: see https://rustup.rs")?;
        let field = |name: &str| {
            let value = about.lines().find_map(|line| line.strip_prefix(name));
            value.with_context(|| format!("`rustc -vV` does not give `{name}`"))
        };
        let sysroot = output(rustc().args(["--print", "sysroot"]))?;
        let target = project.target().join("playdate");
        Ok(Self {
            root: project.root().to_owned(),
            warren: project.warren_dir().to_owned(),
            host: field("host: ")?.to_owned(),
            library: rust_src::find(Path::new(&sysroot), field("release: ")?)?,
            library_alias: format!("/rustc/{}/library", field("commit-hash: ")?),
            wrapper: build_wrapper(&target)?,
            target,
        })
    }

    /// Builds the binary `name` of the crate in `folder` for the Playdate's Cortex-M7, laid out by
    /// the folder's `link.ld`, and returns the ELF file's path.
    pub fn build_for_device(&self, folder: &Path, name: &str) -> Result<PathBuf> {
        // cargo does not watch linker scripts, but does watch arguments.
        let script = md5::compute(crate::files::read(&folder.join("link.ld"))?);
        run(self
            .cargo(folder, DEVICE, &DEVICE_FLAGS)
            .env("__CARGO_TESTS_ONLY_SRC_ROOT", &self.library)
            .args(["-Zbuild-std=core,alloc", "--bin", name, "--"])
            .args(["-Clink-arg=-Tlink.ld", "-Clink-arg=--emit-relocs"])
            .arg(format!("--cfg=link_script_{script:x}")))
        .with_context(|| format!("cannot build {} for the Playdate", folder.display()))?;
        Ok(self.target.join(DEVICE).join("release").join(name))
    }

    /// Builds the crate `web` in `folder` as a WebAssembly module.
    pub(crate) fn build_for_web(&self, folder: &Path) -> Result<PathBuf> {
        run(self
            .cargo(folder, WEB, &[])
            .env("__CARGO_TESTS_ONLY_SRC_ROOT", &self.library)
            .args(["-Zbuild-std=core,alloc", "--lib"]))
        .context("cannot build the game for the browser")?;
        Ok(self.target.join(WEB).join("release").join("web.wasm"))
    }

    /// Builds the crate `pdex` in `folder` as this computer's Simulator library.
    pub(crate) fn build_for_simulator(&self, folder: &Path) -> Result<PathBuf> {
        run(self
            .cargo(folder, &self.host, simulator_flags(&self.host))
            .args(["--lib", "--crate-type=cdylib", "--", "-Cstrip=symbols"])
            .args(repeatable_link(&self.host)))
        .context("cannot build the Simulator's library")?;
        let name = format!("{}pdex{}", consts::DLL_PREFIX, consts::DLL_SUFFIX);
        Ok(self.target.join(&self.host).join("release").join(name))
    }

    /// The assembly of crankstart, as the shell in `folder` would build it for another system's
    /// Simulator.
    pub fn crankstart_assembly(&self, folder: &Path, triple: &str) -> Result<String> {
        let assembly = self.target.join(format!("crankstart-{triple}.s"));
        let mut emit = OsString::from("--emit=asm=");
        emit.push(&assembly);
        run(self
            .cargo(folder, triple, simulator_flags(triple))
            .env("__CARGO_TESTS_ONLY_SRC_ROOT", &self.library)
            .args(["-Zbuild-std=core,alloc", "--package=crankstart"])
            // Nothing is linked, so no time is spent on optimising the other crates.
            .args([
                "--config=profile.release.lto=false",
                "--config=profile.release.opt-level=0",
            ])
            .args([
                "--config=profile.release.package.crankstart.opt-level=3",
                "--",
            ])
            .arg(emit))?;
        Ok(String::from_utf8(crate::files::read(&assembly)?)?)
    }

    fn cargo(&self, folder: &Path, triple: &str, flags: &[&str]) -> Command {
        let mut flags: Vec<OsString> = flags.iter().map(OsString::from).collect();
        // Panic messages hold source paths, which must not tell one computer from another.
        let home = env::home_dir().unwrap_or_default();
        let cargo_home = env::var_os("CARGO_HOME").map_or(home.join(".cargo"), PathBuf::from);
        let places = [(&cargo_home, "cargo"), (&self.library, &self.library_alias)];
        for (path, name) in places {
            flags.push(format!("--remap-path-prefix={}={name}", path.display()).into());
        }

        let mut cargo = cargo();
        cargo
            .current_dir(folder)
            // crankstart and -Zbuild-std need nightly features; this reaches no other build.
            .env("RUSTC_BOOTSTRAP", "1")
            .env("RUSTC_WRAPPER", &self.wrapper)
            .env("WARREN_GAME_DIR", &self.root)
            .env("WARREN_ENGINE_DIR", &self.warren)
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f".as_ref()))
            .args(["rustc", "--release", "--target", triple, "--target-dir"])
            .arg(&self.target);
        cargo
    }
}

fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
}

/// On macOS, crankstart defines `__bzero` and its like as plain loops. LLVM would recognise the loop
/// in `__bzero` and replace it with a call to `__bzero`, which then never returns.
fn simulator_flags(triple: &str) -> &'static [&'static str] {
    match triple.contains("-apple-") {
        true => &["-Cllvm-args=-disable-loop-idiom-all"],
        false => &[],
    }
}

/// Keeps the time and the build folder's path out of a library.
fn repeatable_link(host: &str) -> &'static [&'static str] {
    if host.ends_with("-msvc") {
        &["-Clink-arg=/Brepro"]
    } else if host.contains("-apple-") {
        &["-Clink-arg=-Wl,-install_name,pdex.dylib"]
    } else {
        &[]
    }
}

fn build_wrapper(target: &Path) -> Result<PathBuf> {
    const SOURCE: &str = include_str!("wrapper.rs");
    let source = target.join(format!("wrapper_{:x}.rs", md5::compute(SOURCE)));
    let program = source.with_extension(consts::EXE_EXTENSION);
    if !program.exists() {
        fs::create_dir_all(target).with_context(|| format!("cannot make {}", target.display()))?;
        crate::files::write(&source, SOURCE.as_bytes())?;
        // Built under another name, so that a killed build cannot leave half a program.
        let draft = source.with_extension("draft");
        run(rustc()
            .args(["--edition=2024", "-o"])
            .args([&draft, &source]))?;
        fs::rename(draft, &program)?;
    }
    Ok(program)
}
