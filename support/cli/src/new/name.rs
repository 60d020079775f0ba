//! The name of a new game, and the forms that it takes.

use anyhow::{Result, bail, ensure};

/// Longer names do not fit on the launcher's card.
const MOST_LETTERS: usize = 24;

/// A name that Cargo, the Playdate and every file system accept.
#[derive(Debug)]
pub struct Name(String);

impl Name {
    /// Checks a name. The error says why it will not do.
    pub fn new(name: &str) -> Result<Self> {
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        if let Some(letter) = name.chars().find(|&letter| !is_allowed(letter)) {
            bail!(
                "it has {letter:?} in it, and a package's name may have only ASCII letters, digits, \
                 - and _. You can give the game any title afterwards, in its pdxinfo"
            );
        }
        ensure!(
            name.starts_with(|first: char| first.is_ascii_alphabetic()),
            "a package's name must start with a letter"
        );
        ensure!(
            name.len() <= MOST_LETTERS,
            "it is longer than the {MOST_LETTERS} letters that fit on the launcher's card"
        );
        let plain = name.to_lowercase().replace('_', "-");
        let is_port = |kind| {
            plain
                .strip_prefix(kind)
                .is_some_and(|number| number.len() == 1 && number.parse::<u8>().is_ok())
        };
        match &*plain {
            "build" | "deps" | "examples" | "incremental" => {
                bail!("Cargo has a folder of that name where the program would go")
            }
            "aux" | "con" | "nul" | "prn" => bail!("Windows does not allow a file of that name"),
            _ if is_port("com") || is_port("lpt") => {
                bail!("Windows does not allow a file of that name")
            }
            "windup-warren" | "windupwarren" => {
                bail!("it would share Windup Warren's bundle and saves")
            }
            "anyhow" | "crankstart" | "crankstart-sys" | "heapless" | "pdex" | "warren" | "web" => {
                bail!("the game is built with a package of that name")
            }
            _ if plain.starts_with("warren-") => {
                bail!("the engine's own packages are named warren-…")
            }
            _ => Ok(Self(name.to_owned())),
        }
    }

    /// What players see: `moth-quest` is "Moth Quest".
    pub fn title(&self) -> String {
        let words = self.0.split(['-', '_']).filter(|word| !word.is_empty());
        let capitalised = words.map(|word| word[..1].to_uppercase() + &word[1..]);
        capitalised.collect::<Vec<_>>().join(" ")
    }

    /// A template's text, with `{name}`, `{title}` and `{id}` filled in.
    pub fn fill(&self, text: &str) -> String {
        text.replace("{name}", &self.0)
            .replace("{title}", &self.title())
            .replace("{id}", &self.0.to_lowercase().replace('_', "-"))
    }
}
