//! `warren play`: plays one room or map, and starts it again whenever it is saved.

use std::fs;
use std::io::Read;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use warren::game::Game;
use warren_desktop::window::{self, Window};
use warren_replay::{MemoryStorage, Runner};

use crate::game::EMBEDDED;
use crate::maps::Choice;

/// How often the files are looked at. One is read once it has stayed the same between two looks,
/// so that a save is not caught half written.
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// The most bytes of a file that is packed already, as for any other.
const MOST_PACKED: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    window: window::Options,
}

/// Packed bytes, and what to say of them.
type Loaded = Result<(Vec<u8>, String)>;

pub fn run(Arguments { choice, window }: Arguments) -> Result<()> {
    let file = choice.file.clone();
    ensure!(file.is_file(), "{}: there is no such file", file.display());
    let mut watch = Watch {
        choice,
        files: Vec::new(),
        loaded: Vec::new(),
    };
    let first = watch.load();
    let mut runner = Runner::start(EMBEDDED.assets, 0, MemoryStorage::default())?;
    show(&mut runner.game, &file, first);
    let window = Window::open(EMBEDDED, &window)?;
    // A big map takes many frames to read, and the game goes on meanwhile.
    let (sender, saves) = mpsc::channel();
    thread::spawn(move || watch.run(&sender));
    window.run(&mut runner, |game, _| {
        if let Ok(loaded) = saves.try_recv() {
            show(game, &file, loaded);
        }
    })
}

/// Opens what was loaded, or else shows why not over whatever was being played.
fn show(game: &mut Game<'_>, file: &Path, loaded: Loaded) {
    let opened = loaded.and_then(|(bytes, said)| {
        // The game borrows what it plays for as long as it lives, so each save's bytes are kept.
        let opened = game.open_packed(bytes.leak());
        opened
            .map(|()| said)
            .with_context(|| file.display().to_string())
    });
    match opened {
        Ok(said) => {
            println!("playing {}: {said}", file.display());
            game.show_message(None);
        }
        Err(error) => {
            let message = format!("{error:#}");
            eprintln!("error: {message}");
            // The window has room for little, so the map's folder is left out.
            let folder = file.parent().filter(|folder| *folder != Path::new(""));
            let folder = folder.map(|folder| format!("{}{MAIN_SEPARATOR}", folder.display()));
            let short = folder.map(|folder| message.replace(&folder, ""));
            game.show_message(Some(&short.unwrap_or(message)));
        }
    }
}

/// When a file was last changed and how long it is, if it is there.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(file: &PathBuf) -> Stamp {
    let metadata = fs::metadata(file).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The map and every file that it names.
struct Watch {
    choice: Choice,
    files: Vec<PathBuf>,
    /// Their stamps when they were last read.
    loaded: Vec<Stamp>,
}

impl Watch {
    fn stamps(&self) -> Vec<Stamp> {
        self.files.iter().map(stamp).collect()
    }

    fn load(&mut self) -> Loaded {
        // Stamps are taken first, so that a save during the reading is seen afterwards.
        let known = self.files.iter().chain([&self.choice.file]);
        let before: Vec<_> = known.map(|file| (file.clone(), stamp(file))).collect();
        self.files = vec![self.choice.file.clone()];
        let loaded = match already_packed(&self.choice.file) {
            Some(bytes) => Ok((bytes, "packed already".into())),
            None => self
                .choice
                .pack(&mut self.files)
                .map(|(packed, said)| (packed.bytes, said)),
        };
        let earliest = |file: &PathBuf| match before.iter().find(|(known, _)| known == file) {
            Some(&(_, stamp)) => stamp,
            None => stamp(file),
        };
        self.loaded = self.files.iter().map(earliest).collect();
        loaded
    }

    fn run(mut self, saves: &Sender<Loaded>) {
        let mut last = self.loaded.clone();
        loop {
            thread::sleep(LOOK_EVERY);
            let now = self.stamps();
            if now != self.loaded && now == last && saves.send(self.load()).is_err() {
                return;
            }
            last = now;
        }
    }
}

fn already_packed(file: &Path) -> Option<Vec<u8>> {
    let (mut file, mut magic) = (fs::File::open(file).ok()?, [0; 4]);
    file.read_exact(&mut magic).ok()?;
    let mut bytes = (magic == warren::pack::MAGIC).then(|| magic.to_vec())?;
    file.take(MOST_PACKED).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
