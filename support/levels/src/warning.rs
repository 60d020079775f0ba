//! Warnings: whatever was guessed, contradicted, approximated or dropped in packing a map.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use crate::names;

/// After this many different warnings, the rest of each kind are only counted.
const MOST_LISTED: usize = 200;

/// Why the packed map may not be what its maker meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// The file does not say, so the likeliest reading was taken.
    Guess,
    /// Two parts of the file disagree.
    Conflict,
    /// The core has no such shape, so the nearest was taken.
    Approximation,
    /// Something could not be read or packed, and was left out.
    Dropped,
    /// A link's target does not exist.
    Link,
}

const KINDS: [(&str, WarningKind); 5] = [
    ("guess", WarningKind::Guess),
    ("conflict", WarningKind::Conflict),
    ("approximation", WarningKind::Approximation),
    ("dropped", WarningKind::Dropped),
    ("link", WarningKind::Link),
];

impl FromStr for WarningKind {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = KINDS.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        found.map(|&(_, kind)| kind).with_context(|| {
            let advice = names::suggest(name, KINDS.map(|(name, _)| name));
            format!("no kind of warning is named \"{name}\"; {advice}")
        })
    }
}

impl fmt::Display for WarningKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(KINDS[*self as usize].0)
    }
}

/// One warning. It prints as a line that gives the file, the place, the cause and the cure.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Warning {
    /// What sort it is.
    pub kind: WarningKind,
    /// The file and level where it first applies.
    level: String,
    /// The first cell or object that it applies to. It may be empty.
    place: String,
    /// How many cells or objects it applies to, in all levels.
    count: usize,
    text: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.level)?;
        if !self.place.is_empty() {
            write!(out, ": {}", self.place)?;
        }
        if self.count > 1 {
            write!(out, " (and {} more)", self.count - 1)?;
        }
        write!(out, ": {} [{}]", self.text, self.kind)
    }
}

/// Collects warnings. Those with the same text are one warning, however many places they have.
#[derive(Default)]
pub struct Warnings {
    /// The file and level that is being packed.
    pub level: String,
    list: Vec<Warning>,
    indices: HashMap<(WarningKind, String), usize>,
}

impl Warnings {
    /// Adds a warning about the level as a whole.
    pub fn add(&mut self, kind: WarningKind, text: String) {
        self.add_at(kind, String::new, 1, text);
    }

    /// Adds a warning about `count` cells or objects, the first of which is at `place`.
    pub fn add_at(
        &mut self,
        kind: WarningKind,
        place: impl FnOnce() -> String,
        count: usize,
        text: String,
    ) {
        let mut key = (kind, text);
        if self.list.len() >= MOST_LISTED && !self.indices.contains_key(&key) {
            key.1 = "there are further warnings, too many to list; mend the others first".into();
        }
        let index = *self.indices.entry(key).or_insert_with_key(|(_, text)| {
            self.list.push(Warning {
                kind,
                level: self.level.clone(),
                place: place(),
                count: 0,
                text: text.clone(),
            });
            self.list.len() - 1
        });
        self.list[index].count += count;
    }

    /// The warnings that are not `allowed`. If `strict`, any such is an error instead.
    pub fn finish(mut self, allowed: &[WarningKind], strict: bool) -> Result<Vec<Warning>> {
        self.list.retain(|warning| !allowed.contains(&warning.kind));
        let lines: Vec<String> = self.list.iter().map(Warning::to_string).collect();
        ensure!(
            !strict || lines.is_empty(),
            "--strict makes each warning an error; settle it, or accept its kind with --allow\n{}",
            lines.join("\n")
        );
        Ok(self.list)
    }
}
