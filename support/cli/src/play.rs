//! `warren play`: plays a room, a map or a world, and starts it again whenever it is saved.

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use warren::game::Game;
use warren::game::internals::{self, View};
use warren::pack::WorldMap;
use warren_desktop::window::{self, Window};
use warren_levels::Project;
use warren_replay::{MemoryStorage, Runner};

use crate::game::EMBEDDED;
use crate::maps::{self, Input};

/// How often the files are looked at. One is read once it has stayed the same between two looks,
/// so that a save is not caught half written.
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// The most bytes of a file that is packed already, as for any other.
const MOST_PACKED: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// How a plain map is seen at first; B changes it
    #[arg(long, value_enum, default_value_t = Viewpoint::Above)]
    view: Viewpoint,
    #[command(flatten)]
    window: window::Options,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Viewpoint {
    Above,
    Side,
}

/// A file, packed and ready to play.
struct Loaded {
    bytes: Vec<u8>,
    /// What to say of it.
    summary: String,
    /// The level of a world to start in.
    level: Option<String>,
}

pub fn run(
    Arguments {
        input,
        view,
        window,
    }: Arguments,
) -> Result<()> {
    let file = input.file.clone();
    ensure!(file.is_file(), "{}: there is no such file", file.display());
    let view = match view {
        Viewpoint::Above => View::Flat,
        Viewpoint::Side => View::Upright,
    };
    let mut watch = Watch {
        input,
        files: Vec::new(),
        loaded: Vec::new(),
    };
    let first = watch.load();
    let mut runner = Runner::start(EMBEDDED.assets, 0, MemoryStorage::default())?;
    show(&mut runner.game, &file, first, view);
    let window = Window::open(EMBEDDED, &window)?;
    // A big map takes many frames to read, and the game goes on meanwhile.
    let (sender, saves) = mpsc::channel();
    thread::spawn(move || watch.run(&sender));
    window.run(&mut runner, |game, _| {
        if let Ok(loaded) = saves.try_recv() {
            show(game, &file, loaded, view);
        }
    })
}

/// Opens what was loaded, or else shows why not over whatever was being played.
fn show(game: &mut Game<'_>, file: &Path, loaded: Result<Loaded>, view: View) {
    let opened = loaded
        .and_then(|loaded| open(game, loaded, view).with_context(|| file.display().to_string()));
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

/// Opens it in the level and the view that the player was in, or else in the ones asked for.
fn open(game: &mut Game<'_>, loaded: Loaded, view: View) -> Result<String> {
    let before = internals::in_walk(game).map(|walk| (walk.level_name(), walk.view()));
    let (level, view) = before.unwrap_or((None, view));
    // The game borrows what it plays for as long as it lives, so each save's bytes are kept.
    game.open_packed(loaded.bytes.leak())?;
    if let Some(walk) = internals::in_walk(game) {
        let mut levels = level.into_iter().chain(loaded.level.as_deref());
        levels.any(|name| walk.go_to(name));
        walk.set_view(view);
    }
    Ok(loaded.summary)
}

/// When a file was last changed and how long it is, if it is there.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(file: &PathBuf) -> Stamp {
    let metadata = fs::metadata(file).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// The map and every file that it names.
struct Watch {
    input: Input,
    files: Vec<PathBuf>,
    /// Their stamps when they were last read.
    loaded: Vec<Stamp>,
}

impl Watch {
    fn stamps(&self) -> Vec<Stamp> {
        self.files.iter().map(stamp).collect()
    }

    fn load(&mut self) -> Result<Loaded> {
        // Stamps are taken first, so that a save during the reading is seen afterwards.
        let known = self.files.iter().chain([&self.input.file]);
        let before: HashMap<_, _> = known.map(|file| (file.clone(), stamp(file))).collect();
        self.files = vec![self.input.file.clone()];
        let loaded = match already_packed(&self.input.file) {
            Some(bytes) => self.check_level(bytes),
            None => self.pack(),
        };
        let earliest = |file: &PathBuf| before.get(file).copied().unwrap_or_else(|| stamp(file));
        self.loaded = self.files.iter().map(earliest).collect();
        loaded
    }

    /// Refuses a `--level` that a packed world does not have.
    fn check_level(&self, bytes: Vec<u8>) -> Result<Loaded> {
        let level = self.input.level.clone();
        if let (Some(name), Ok(world)) = (&level, WorldMap::open(&bytes)) {
            let file = self.input.file.display();
            ensure!(
                world.find(name).is_some(),
                "{file}: no level is named \"{name}\""
            );
        }
        let summary = "packed already".into();
        Ok(Loaded {
            bytes,
            summary,
            level,
        })
    }

    /// Packs every level, so that the bunny can walk between them. A room is packed alone, and so
    /// is a level whose world cannot be packed.
    fn pack(&mut self) -> Result<Loaded> {
        let input = &self.input;
        let project = Project::read_noting(&input.file, &mut self.files)?;
        let level = input.level(&project)?;
        let is_world = project.levels().len() > 1 && !level.is_room();
        let packed = input.pack(&project, is_world).or_else(|error| {
            if !is_world {
                return Err(error);
            }
            let alone = input.pack(&project, false)?;
            eprintln!("warning: the other levels are left out: {error:#}");
            Ok(alone)
        })?;
        maps::print_warnings(&packed);
        Ok(Loaded {
            summary: input.summary(&project, &packed),
            bytes: packed.bytes,
            level: level.name().map(String::from),
        })
    }

    fn run(mut self, saves: &Sender<Result<Loaded>>) {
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
    let mut bytes = warren_levels::is_packed(&magic).then(|| magic.to_vec())?;
    file.take(MOST_PACKED).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
