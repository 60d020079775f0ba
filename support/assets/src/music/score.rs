//! Reads the text of a tune, which `docs/sound.md` describes.

use anyhow::{Context, Result, anyhow, bail, ensure};
use warren::game::SAMPLES;
use warren::game::internals::Chord;

/// The notes that can be written, as MIDI numbers: C4 to C8. The speaker gives out below them.
const PITCHES: std::ops::RangeInclusive<i32> = 60..=108;

/// A tune as it is written.
#[derive(Default)]
pub struct Score {
    /// The fiftieths of a second that each step lasts, taken in turn.
    pub step_frames: Vec<u8>,
    /// Steps in a bar.
    pub bar: usize,
    pub parts: Vec<Part>,
    pub sections: Vec<Section>,
    /// The sections to play, in order.
    pub form: Vec<usize>,
}

/// One line of the music, such as the melody.
pub struct Part {
    name: String,
    /// In 256ths.
    pub volume: u8,
    /// The sample that it plays instead of the tines.
    pub sample: Option<usize>,
}

/// A run of bars that the form can name.
pub struct Section {
    name: String,
    line: usize,
    /// The steps of each part; none if the part rests throughout.
    pub parts: Vec<Vec<Step>>,
    /// The chord at each step; none if the section does not give its harmony.
    pub harmony: Vec<Chord>,
}

/// The notes that a part plucks on one step.
pub struct Step {
    /// As MIDI numbers.
    pub pitches: Vec<i32>,
    /// Where it was written.
    pub line: usize,
}

impl Section {
    pub fn steps(&self) -> usize {
        self.parts.iter().map(Vec::len).max().unwrap_or(0)
    }
}

impl Score {
    /// An error starts with `file` and the line.
    pub fn parse(file: &str, text: &str) -> Result<Self> {
        let mut score = Self::default();
        let text = text.replace('|', " | ").to_lowercase();
        for (line, number) in text.lines().zip(1..) {
            // Only a `#` that starts a word starts a comment: the others are sharps.
            let words = line
                .split_whitespace()
                .take_while(|word| !word.starts_with('#'));
            if let [first, rest @ ..] = &words.collect::<Vec<_>>()[..] {
                let read = score.line(number, first, rest);
                read.map_err(|cause| anyhow!("{file}:{number}: {cause:#}"))?;
            }
        }
        ensure!(
            !score.step_frames.is_empty(),
            "{file}: there is no `step` line to set the tempo"
        );
        ensure!(
            !score.form.is_empty(),
            "{file}: there is no `form` line to say which sections to play"
        );
        for section in &score.sections {
            let checked = score.check_lengths(section);
            checked.map_err(|cause| anyhow!("{file}:{}: {cause}", section.line))?;
        }
        Ok(score)
    }

    fn line(&mut self, line: usize, first: &str, rest: &[&str]) -> Result<()> {
        let in_heading = self.sections.is_empty();
        match (first, rest) {
            ("step" | "bar" | "part", _) if !in_heading => {
                bail!("`{first}` must come before the first section")
            }
            ("step", [_, ..]) => {
                self.step_frames = rest
                    .iter()
                    .map(|word| number(word))
                    .collect::<Result<_>>()?
            }
            ("step", _) => bail!("write `step FRAMES`, such as `step 12`"),
            ("bar", [steps]) => self.bar = number(steps)?.into(),
            ("bar", _) => bail!("write `bar STEPS`, such as `bar 8`"),
            ("part", [name, volume]) => self.add_part(name, volume, None)?,
            ("part", [name, volume, sample]) => self.add_part(name, volume, Some(sample))?,
            ("part", _) => bail!("write `part NAME VOLUME`, such as `part melody 70`"),
            ("section", [name]) => self.add_section(name, line)?,
            ("section", _) => bail!("write `section NAME`, with a name of one word"),
            ("harmony", _) if !self.has_part("harmony") => self.add_harmony(rest)?,
            ("form", _) => {
                for name in rest {
                    let found = self
                        .sections
                        .iter()
                        .position(|section| section.name == *name);
                    self.form.push(
                        found.with_context(|| format!("there is no section `{name}` above"))?,
                    );
                }
            }
            _ => self.add_bars(first, rest, line)?,
        }
        Ok(())
    }

    fn has_part(&self, name: &str) -> bool {
        self.parts.iter().any(|part| part.name == name)
    }

    fn add_part(&mut self, name: &str, volume: &str, sample: Option<&str>) -> Result<()> {
        ensure!(!self.has_part(name), "there is already a part `{name}`");
        let find = |sample| {
            let found = SAMPLES.iter().position(|known| *known == sample);
            found.with_context(|| {
                format!(
                    "there is no sample `{sample}`; there are {}",
                    SAMPLES.join(", ")
                )
            })
        };
        let (volume, sample) = (number(volume)?, sample.map(find).transpose()?);
        self.parts.push(Part {
            name: name.into(),
            volume,
            sample,
        });
        Ok(())
    }

    fn add_section(&mut self, name: &str, line: usize) -> Result<()> {
        ensure!(
            self.bar > 0,
            "a `bar` line must come before the first section"
        );
        ensure!(
            self.sections.iter().all(|section| section.name != name),
            "there is already a section `{name}`"
        );
        let parts = self.parts.iter().map(|_| Vec::new()).collect();
        self.sections.push(Section {
            name: name.into(),
            line,
            parts,
            harmony: Vec::new(),
        });
        Ok(())
    }

    /// Adds bars of chords. The chords of a bar share its steps equally.
    fn add_harmony(&mut self, words: &[&str]) -> Result<()> {
        let section = self.sections.last_mut();
        let section = section.context("`harmony` must come after a `section` line")?;
        for (bar, nth) in bars(words).zip(1..) {
            let (chords, steps) = (bar.len(), self.bar);
            ensure!(
                steps.is_multiple_of(chords),
                "bar {nth} of this line has {chords} chords, which cannot share {steps} steps equally"
            );
            for &word in bar {
                section
                    .harmony
                    .extend(std::iter::repeat_n(chord(word)?, steps / chords));
            }
        }
        Ok(())
    }

    fn add_bars(&mut self, name: &str, words: &[&str], line: usize) -> Result<()> {
        let part = self
            .parts
            .iter()
            .position(|part| part.name == name)
            .with_context(|| {
                let name = name.escape_debug();
                format!(
                    "`{name}` is not a part, nor one of step, bar, part, section, harmony and form"
                )
            })?;
        let section = self
            .sections
            .last_mut()
            .context("notes must come after a `section` line")?;
        for (bar, nth) in bars(words).zip(1..) {
            let (found, wanted) = (bar.len(), self.bar);
            ensure!(
                found == wanted,
                "bar {nth} of this line has {found} steps, but a bar has {wanted}"
            );
            for &word in bar {
                let notes = word.split('+').filter(|_| word != ".");
                let pitches = notes.map(pitch).collect::<Result<_>>()?;
                section.parts[part].push(Step { pitches, line });
            }
        }
        Ok(())
    }

    fn check_lengths(&self, section: &Section) -> Result<()> {
        let (name, bars) = (&section.name, section.steps() / self.bar);
        ensure!(bars > 0, "section `{name}` has no bars");
        let parts = self.parts.iter().zip(&section.parts);
        let lengths = parts.map(|(part, steps)| (part.name.as_str(), steps.len()));
        for (part, steps) in lengths.chain([("harmony", section.harmony.len())]) {
            let own = steps / self.bar;
            ensure!(
                own == bars || own == 0,
                "section `{name}` has {bars} bars, but its `{part}` has {own}"
            );
        }
        Ok(())
    }
}

fn number(word: &str) -> Result<u8> {
    let number = word.parse().ok().filter(|&number| number > 0);
    number.with_context(|| format!("`{word}` is not a whole number from 1 to 255"))
}

fn bars<'w>(words: &'w [&'w str]) -> impl Iterator<Item = &'w [&'w str]> {
    words
        .split(|&word| word == "|")
        .filter(|bar| !bar.is_empty())
}

/// Reads a note's name from the start of `text`: its semitones above C, and the rest of the text.
fn note_name(text: &str) -> Option<(i32, &str)> {
    let mut letters = text.chars();
    let natural = [0, 2, 4, 5, 7, 9, 11]["cdefgab".find(letters.next()?)?];
    let rest = letters.as_str();
    let sharp = rest
        .strip_prefix(['#', '♯'])
        .map(|rest| (natural + 1, rest));
    let flat = rest
        .strip_prefix(['b', '♭'])
        .map(|rest| (natural - 1, rest));
    sharp.or(flat).or(Some((natural, rest)))
}

/// The chord with a name such as `f#m`.
fn chord(name: &str) -> Result<Chord> {
    let read = || {
        let (root, kind) = note_name(name)?;
        let intervals: &[i32] = match kind {
            "" => &[0, 4, 7],
            "m" => &[0, 3, 7],
            "7" => &[0, 4, 7, 10],
            "m7" => &[0, 3, 7, 10],
            "dim" => &[0, 3, 6],
            _ => return None,
        };
        let bits = intervals
            .iter()
            .map(|interval| 1 << (root + interval).rem_euclid(12));
        Some(Chord(bits.sum()))
    };
    read().with_context(|| format!("`{name}` is not a chord such as C, F#m, Bb7, Am7 or Bdim"))
}

/// The MIDI number of a note such as `f#5`.
fn pitch(note: &str) -> Result<i32> {
    let read = || {
        let (semitone, octave) = note_name(note)?;
        let octave = octave.parse::<char>().ok()?.to_digit(10)? as i32;
        Some(12 * (octave + 1) + semitone)
    };
    let pitch = read().with_context(|| {
        format!("`{note}` is not a note such as C5, F#5 or Bb4, nor `.` for none")
    })?;
    ensure!(
        PITCHES.contains(&pitch),
        "`{note}` is outside the music box's range of C4 to C8"
    );
    Ok(pitch)
}
