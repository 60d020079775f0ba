//! The campaign's files: each room with its plan and replays, and the replay of the whole game.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use warren::Fixed;
use warren::game::internals::{CHAPTER_ORDER, Room, RoomInput};
use warren::game::{Buttons, Input, Status};
use warren_assets::RoomFileName;
use warren_levels::Project;
use warren_replay::{Replay, Runner};

use crate::fairness::SHORTEST_PRESS;
use crate::pilot::{Winding, fly};
use crate::plan::Plan;

/// The routes that every room has a replay of.
pub const ROUTES: [&str; 3] = ["plain", "coin", "buttons"];

/// One room of the campaign.
pub struct Entry {
    /// Its file's name without the ending, such as `1-1-first-turn`.
    pub name: String,
    /// The room.
    pub room: Room,
    file_name: RoomFileName,
    root: PathBuf,
}

/// The rooms of the checkout at `root` whose names start with any of `prefixes`, or all of them:
/// the main path in order of play, then the side burrows.
pub fn rooms(root: &Path, prefixes: &[String]) -> Result<Vec<Entry>> {
    let folder = root.join("Source/rooms");
    let files = fs::read_dir(&folder).with_context(|| format!("{}", folder.display()))?;
    let mut entries = Vec::new();
    for path in files.map(|file| file.map(|file| file.path())) {
        let path = path?;
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let name = file
            .strip_suffix(".tmx")
            .filter(|name| name.starts_with(|it: char| it.is_ascii_digit()));
        if let Some(name) = name
            .filter(|name| prefixes.is_empty() || prefixes.iter().any(|it| name.starts_with(it)))
        {
            let mut room = Room::EMPTY;
            let bytes = Project::read(&path)?.level(None)?.pack(None)?.bytes;
            room.read(&bytes)
                .map_err(|error| anyhow::anyhow!("{}: {error}", path.display()))?;
            entries.push(Entry {
                name: name.into(),
                room,
                file_name: RoomFileName::parse(name).with_context(|| path.display().to_string())?,
                root: root.into(),
            });
        }
    }
    ensure!(
        !entries.is_empty(),
        "no room in {} starts with {}",
        folder.display(),
        prefixes.join(" or ")
    );
    entries.sort_by(|a, b| a.file_name.in_archive.cmp(&b.file_name.in_archive));
    Ok(entries)
}

/// How a route turns the shaft.
pub fn winding_of(route: &str) -> Winding {
    if route == "buttons" {
        Winding::Buttons
    } else {
        Winding::Crank
    }
}

/// The inputs of a replay.
pub fn inputs_of(replay: &Replay) -> Vec<RoomInput> {
    replay
        .inputs()
        .map(|Input { buttons, crank, .. }| RoomInput { buttons, crank })
        .collect()
}

impl Entry {
    /// Its plan.
    pub fn plan(&self) -> Result<Plan> {
        let path = self.root.join(format!("tests/rooms/{}.plan", self.room.id));
        let plan: Result<Plan> = warren_files::read_text(&path)?.parse();
        plan.with_context(|| format!("{}", path.display()))
    }

    fn replay_path(&self, route: &str) -> PathBuf {
        self.root.join(format!(
            "tests/replays/rooms/{}.{route}.replay",
            self.room.id
        ))
    }

    /// The recorded replay of a route.
    pub fn replay(&self, route: &str) -> Result<Replay> {
        Replay::load(self.replay_path(route))
    }

    /// The inputs of the recorded replay of a route.
    pub fn recorded(&self, route: &str) -> Result<Vec<RoomInput>> {
        Ok(inputs_of(&self.replay(route)?))
    }

    /// A replay of some play in this room.
    pub fn replay_of(&self, inputs: &[RoomInput]) -> Replay {
        let mut replay = Replay::default();
        replay.room = Some(self.room.id.to_string());
        inputs
            .iter()
            .for_each(|input| replay.hold(Input::new(input.buttons, input.crank), 1));
        replay
    }

    /// Plays each route of the plan, and writes its replay.
    pub fn record(&self) -> Result<()> {
        let plan = self.plan()?;
        for route in ROUTES {
            let inputs = fly(&self.room, plan.route(route)?, winding_of(route));
            let inputs = inputs.with_context(|| format!("{} [{route}]", self.name))?;
            let text = self.replay_of(&inputs).to_string();
            warren_files::replace_file(&self.replay_path(route), text.as_bytes())?;
        }
        Ok(())
    }
}

/// Chains every room's coin replay into one from power-on: the main path and the ending, the side
/// burrows from the map, and the last room again, which leads back to the results.
pub fn whole_game(assets: &[u8], entries: &[Entry]) -> Result<Replay> {
    let mut player = Player {
        runner: Runner::before(assets, &Replay::default())?,
        replay: Replay::default(),
    };
    let (path, side_burrows) =
        entries.split_at(entries.partition_point(|entry| !entry.file_name.is_side_burrow));
    player.hold(Buttons::NONE, 60);
    player.hold(Buttons::A, 5);
    for entry in path {
        player.play(entry, "coin")?;
    }
    player.reach("results", Buttons::NONE)?;
    if let (Some(last), false) = (path.last(), side_burrows.is_empty()) {
        player.tap(&[Buttons::B]);
        player.reach("title", Buttons::NONE)?;
        // The map opens at the first side burrow, and each leads back to its own door.
        player.tap(&[Buttons::RIGHT, Buttons::A]);
        player.reach("map", Buttons::NONE)?;
        for entry in side_burrows {
            player.hold(Buttons::A, 5);
            player.play(entry, "coin")?;
            player.reach("map", Buttons::A)?;
            player.tap(&[Buttons::RIGHT]);
        }
        player.tap(&[Buttons::UP; 2 * CHAPTER_ORDER.len()]);
        player.tap(&[Buttons::RIGHT; 6]);
        player.hold(Buttons::A, 5);
        player.play(last, "plain")?;
        player.reach("results", Buttons::A)?;
    }
    player.hold(Buttons::NONE, 120);
    Ok(player.replay)
}

struct Player<'a> {
    runner: Runner<'a>,
    replay: Replay,
}

impl Player<'_> {
    fn frame(&mut self, input: Input) {
        self.runner.advance(input);
        self.replay.hold(input, 1);
    }

    fn hold(&mut self, buttons: Buttons, frames: usize) {
        (0..frames).for_each(|_| self.frame(Input::new(buttons, Fixed::ZERO)));
    }

    fn tap(&mut self, buttons: &[Buttons]) {
        for &button in buttons {
            self.hold(button, SHORTEST_PRESS);
            self.hold(Buttons::NONE, SHORTEST_PRESS);
        }
    }

    /// Waits for a room, and plays a route through it.
    fn play(&mut self, entry: &Entry, route: &str) -> Result<()> {
        let id = entry.room.id.as_str();
        let arrived = |status: Status<'_>| status.screen == "room" && status.room == Some(id);
        self.wait_for(id, arrived, |player| player.hold(Buttons::NONE, 1))?;
        (entry.replay(route)?.inputs()).for_each(|input| self.frame(input));
        Ok(())
    }

    /// Taps `skip` until a screen comes, and waits until that takes presses.
    fn reach(&mut self, screen: &str, skip: Buttons) -> Result<()> {
        let arrived = |status: Status<'_>| status.screen == screen;
        self.wait_for(screen, arrived, |player| player.tap(&[skip]))?;
        self.hold(Buttons::NONE, 32);
        Ok(())
    }

    fn wait_for(
        &mut self,
        what: &str,
        done: impl Fn(Status<'_>) -> bool,
        meanwhile: impl Fn(&mut Self),
    ) -> Result<()> {
        for _ in 0..5000 {
            if done(self.runner.game.status()) {
                return Ok(());
            }
            meanwhile(self);
        }
        anyhow::bail!("never reached {what}: {:?}", self.runner.game.status())
    }
}
