//! Reads a replay's text, however an editor saved it.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use warren::platform::{Buttons, FRAME_RATE, Input};

use crate::replay::{Replay, Step};
use crate::words::{BUTTONS, EVENTS, MAGIC, VERSION, menu_event};

/// A day of play. Anything longer is a slip of the finger, and would seem to hang.
const MOST_FRAMES: usize = 24 * 60 * 60 * FRAME_RATE as usize;

impl Replay {
    /// Reads a replay file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let name = path.as_ref().display().to_string();
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {name}"))?;
        Self::parse(&name, &bytes)
    }

    /// Reads a replay from a file's bytes. An error starts with `name` and the line.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        let text = warren_files::decode_text(bytes).map_err(|cause| anyhow!("{name}: {cause}"))?;
        let text = text.to_lowercase().replace("\r\n", "\n");
        let mut reader = Reader::default();
        for (line, number) in text.split(['\n', '\r']).zip(1_usize..) {
            let uncommented = line.split('#').next().unwrap_or_default();
            let words: Vec<&str> = uncommented.split_whitespace().collect();
            reader
                .line(&words)
                .map_err(|cause| anyhow!("{name}:{number}: {cause:#}"))?;
        }
        ensure!(
            reader.begun,
            "{name}: the file is empty; a replay starts with `{MAGIC} {VERSION}`"
        );
        Ok(reader.replay)
    }
}

#[derive(Default)]
struct Reader {
    replay: Replay,
    /// Whether the first line has been read.
    begun: bool,
    seeded: bool,
    frames: usize,
    /// Carries docking and the other lasting settings from line to line.
    input: Input,
}

impl Reader {
    fn line(&mut self, words: &[&str]) -> Result<()> {
        match *words {
            [] => {}
            _ if !self.begun => {
                check_version(words)?;
                self.begun = true;
            }
            ["room", id] => {
                self.check_start("room", self.replay.room.is_some())?;
                self.replay.room = Some(id.to_owned());
            }
            ["seed", seed] => {
                self.check_start("seed", self.seeded)?;
                (self.replay.seed, self.seeded) = (whole_number("seed", seed)?, true);
            }
            ["dock"] => self.input.docked = true,
            ["undock"] => self.input.docked = false,
            ["reduce-flashing", "on"] => self.input.reduce_flashing = true,
            ["reduce-flashing", "off"] => self.input.reduce_flashing = false,
            ["frame-time", micros] => self.input.frame_micros = whole_number("time", micros)?,
            ["missed-frames", count] => {
                let missed = count.parse().ok();
                self.input.missed_frames = missed.with_context(|| {
                    format!(
                        "the count {} is not a whole number from 0 to 255",
                        quote(count)
                    )
                })?;
            }
            ["menu", _, ..] => self.replay.push(Step::Event(menu_event(&words[1..]))),
            [first, ..] if !first.starts_with(char::is_alphabetic) => self.frames(words)?,
            [first, ..] => {
                let line = words.join(" ");
                let known = EVENTS.iter().find(|(words, _)| *words == line);
                let (_, event) =
                    known.with_context(|| format!("{} {}", quote(&line), advice(first)))?;
                self.replay.push(Step::Event(*event));
            }
        }
        Ok(())
    }

    fn check_start(&self, word: &str, seen: bool) -> Result<()> {
        ensure!(!seen, "a replay has only one `{word}` line");
        ensure!(
            self.replay.runs.is_empty(),
            "`{word}` must come before the first frame or event"
        );
        Ok(())
    }

    fn frames(&mut self, words: &[&str]) -> Result<()> {
        let &[count, held, crank] = words else {
            bail!(
                "{} should be frames, buttons and crank with spaces between, such as `12 RA 4.5`",
                quote(&words.join(" "))
            );
        };
        let sensible = |count: &usize| (1..=MOST_FRAMES).contains(count);
        let count = count.parse().ok().filter(sensible).with_context(|| {
            let count = quote(count);
            format!("the frame count {count} is not a whole number from 1 to {MOST_FRAMES}")
        })?;
        self.frames += count;
        ensure!(
            self.frames <= MOST_FRAMES,
            "the replay is longer than a day ({MOST_FRAMES} frames)"
        );
        self.input.buttons = buttons(held)?;
        self.input.crank = crank
            .parse()
            .map_err(|cause| anyhow!("the crank's turn {} is {cause}", quote(crank)))?;
        self.replay.hold(self.input, count);
        Ok(())
    }
}

fn check_version(words: &[&str]) -> Result<()> {
    let &[MAGIC, version] = words else {
        bail!("this is not a replay, which would start with `{MAGIC} {VERSION}`");
    };
    ensure!(
        version.parse() == Ok(VERSION),
        "the replay is of version {}, and this program reads version {VERSION}",
        quote(version)
    );
    Ok(())
}

fn buttons(letters: &str) -> Result<Buttons> {
    if letters == "-" {
        return Ok(Buttons::NONE);
    }
    letters.chars().try_fold(Buttons::NONE, |held, letter| {
        let letter = letter.to_ascii_uppercase();
        match BUTTONS.iter().find(|(known, _)| *known == letter) {
            Some(&(_, button)) => Ok(held | button),
            None => bail!(
                "{} is not a button: use any of L R U D A B, or - alone for none",
                quote(&letter.to_string())
            ),
        }
    })
}

fn whole_number(what: &str, word: &str) -> Result<u32> {
    word.parse().map_err(|_| {
        let (word, most) = (quote(word), u32::MAX);
        anyhow!("the {what} {word} is not a whole number from 0 to {most}")
    })
}

/// What to say of a line that starts with `word` and was not understood.
fn advice(word: &str) -> &'static str {
    match word {
        "room" => "should be `room ID`",
        "seed" => "should be `seed NUMBER`",
        "frame-time" => "should be `frame-time MICROSECONDS`",
        "reduce-flashing" => "should end in `on` or `off`",
        "menu" => "should be `menu TITLE`, with `on` or `off` after an item that has a checkmark",
        "missed-frames" => "should be `missed-frames COUNT`",
        "dock" | "undock" | "pause" | "resume" | "lock" | "terminate" => "should be one word",
        MAGIC => "belongs on the first line only",
        _ => {
            "is not a replay line: each starts with a frame count, room, seed, dock, undock, \
             reduce-flashing, frame-time, missed-frames, menu, pause, resume, lock or terminate"
        }
    }
}

/// A piece of the file, made short and safe to print.
fn quote(text: &str) -> String {
    let shown: String = text.chars().take(40).collect();
    let more = if shown.len() < text.len() { "…" } else { "" };
    format!("`{}{more}`", shown.escape_debug())
}
