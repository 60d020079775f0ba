//! Checks the paths that a user gives a command to write, so that a slip destroys nothing.

use std::collections::HashSet;
use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::console;
use crate::kind::Kind;
use crate::replace::{Sink, real_path, replace_file_with};

/// How much of an existing file is read to tell its kind.
const START_BYTES: u64 = 64 << 10;
/// Output for a pipe is gathered in memory up to this size, and in a temporary file beyond it.
const MOST_IN_MEMORY: usize = 64 << 20;
const EDITORS_ENDINGS: [&str; 8] = ["tmx", "tmj", "tsx", "tsj", "tx", "tj", "ldtk", "ldtkl"];
const ADVICE: &str = "name another file, or add --force to replace it";

/// The outputs of one run of a command. Claim them all before writing or printing anything.
#[derive(Debug)]
pub struct Outputs {
    inputs: HashSet<PathBuf>,
    /// A folder whose files are all inputs.
    sources: Option<PathBuf>,
    force: bool,
    claimed: HashSet<Destination>,
}

/// A path that has been checked, and may be written.
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    destination: Destination,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Destination {
    Stdout,
    /// A pipe or a device, which is written to and never replaced.
    Stream,
    /// An ordinary file, by its real path.
    File(PathBuf),
}

impl Outputs {
    /// `inputs` are the files that the command reads, and every file that those name. With
    /// `force`, any file may be replaced.
    pub fn new(inputs: &[PathBuf], force: bool) -> Self {
        Self {
            inputs: inputs.iter().flat_map(|input| real_path(input)).collect(),
            sources: None,
            force,
            claimed: HashSet::new(),
        }
    }

    /// Also protects every file below a game's `Source` folder, for a command that builds the game.
    pub fn with_sources(mut self, folder: &Path) -> Self {
        self.sources = folder.canonicalize().ok();
        self
    }

    /// Checks that a file of this `kind` may be written at `path`. The path `-` is standard
    /// output; once that is claimed, `println!` goes to standard error.
    pub fn claim(&mut self, path: &Path, kind: Kind) -> Result<Output> {
        let destination = self.check(path, kind);
        let destination = destination.with_context(|| cannot_write(path))?;
        if destination == Destination::Stdout {
            console::reserve_stdout_for_file();
        }
        Ok(Output {
            path: path.to_owned(),
            destination,
        })
    }

    /// Claims the path of an option, if the option was given.
    pub fn claim_optional(&mut self, path: Option<&Path>, kind: Kind) -> Result<Option<Output>> {
        path.map(|path| self.claim(path, kind)).transpose()
    }

    fn check(&mut self, path: &Path, kind: Kind) -> Result<Destination> {
        let existing = fs::metadata(path).ok();
        let destination = match &existing {
            _ if path == Path::new("-") => Destination::Stdout,
            Some(existing) if is_stdout(existing) => Destination::Stdout,
            Some(existing) if !existing.is_file() => {
                ensure!(!existing.is_dir(), "it is a folder");
                return Ok(Destination::Stream);
            }
            _ => Destination::File(real_path(path)?),
        };
        ensure!(
            self.claimed.insert(destination.clone()),
            "it is named for two outputs; give each its own"
        );
        match &destination {
            _ if self.force => {}
            Destination::File(file) => self.check_file(file, existing, kind)?,
            _ => ensure!(
                kind.is_text || !io::stdout().is_terminal(),
                "it is a terminal, which cannot show {}; redirect it, or add --force",
                kind.name
            ),
        }
        Ok(destination)
    }

    fn check_file(&self, file: &Path, existing: Option<Metadata>, kind: Kind) -> Result<()> {
        let in_sources = (self.sources.as_ref()).is_some_and(|folder| file.starts_with(folder));
        ensure!(
            !(in_sources && existing.is_some()),
            "it is one of the game's sources; {ADVICE}"
        );
        ensure!(
            !self.inputs.contains(file),
            "it is being read, or the file being read names it; {ADVICE}"
        );
        let Some(existing) = existing else {
            // `warren pack a.tmx -o b.tmx` is a slip even when there is no b.tmx yet.
            let ending = file.extension().unwrap_or_default().to_ascii_lowercase();
            ensure!(
                !EDITORS_ENDINGS.iter().any(|editors| ending == *editors),
                "it is named like a Tiled or LDtk file; name another file, or add --force"
            );
            return Ok(());
        };
        ensure!(
            !existing.permissions().readonly(),
            "it is read-only; {ADVICE}"
        );
        let mut start = Vec::new();
        File::open(file)
            .and_then(|file| file.take(START_BYTES).read_to_end(&mut start))
            .with_context(|| format!("it cannot be read to see what it holds ({ADVICE})"))?;
        // An empty file holds nothing to lose, and is what `mktemp` makes.
        ensure!(
            start.is_empty() || (kind.matches)(&start),
            "it exists, and is not {}; {ADVICE}",
            kind.name
        );
        Ok(())
    }
}

impl Output {
    /// The path as the user gave it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is an ordinary file. Writing again replaces a file, but adds to anything else.
    pub fn is_file(&self) -> bool {
        matches!(self.destination, Destination::File(_))
    }

    /// Writes `bytes`. A file is replaced wholly or not at all.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|file| Ok(file.write_all(bytes)?))
    }

    /// Writes what `fill` writes, or nothing if `fill` fails.
    pub fn write_with(&self, fill: impl FnOnce(&mut dyn Sink) -> Result<()>) -> Result<()> {
        if self.is_file() {
            return replace_file_with(&self.path, fill);
        }
        self.stream(fill).with_context(|| cannot_write(&self.path))
    }

    fn stream(&self, fill: impl FnOnce(&mut dyn Sink) -> Result<()>) -> Result<()> {
        // A pipe cannot seek, so the contents are finished before any are sent.
        let mut contents = io::BufWriter::new(tempfile::spooled_tempfile(MOST_IN_MEMORY));
        fill(&mut contents)?;
        contents.rewind()?;
        let mut stream: Box<dyn Write> = match self.destination {
            Destination::Stdout => Box::new(io::stdout().lock()),
            _ => Box::new(File::options().write(true).open(&self.path)?),
        };
        let sent = io::copy(contents.get_mut(), &mut stream).and_then(|_| stream.flush());
        Ok(console::ignore_closed_pipe(sent)?)
    }
}

fn cannot_write(path: &Path) -> String {
    if path == Path::new("-") {
        return "cannot write to standard output".into();
    }
    format!("cannot write {}", path.display())
}

/// Whether a file is standard output under another name, such as `/dev/stdout`.
#[cfg(unix)]
fn is_stdout(file: &Metadata) -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    // Any number of outputs may go to `/dev/null`, even when standard output does too.
    if file.file_type().is_char_device() && !io::stdout().is_terminal() {
        return false;
    }
    let stdout = io::stdout().as_fd().try_clone_to_owned();
    let stdout = stdout.and_then(|stdout| File::from(stdout).metadata());
    stdout.is_ok_and(|stdout| (stdout.dev(), stdout.ino()) == (file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn is_stdout(_: &Metadata) -> bool {
    false
}
