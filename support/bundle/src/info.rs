//! Reads the project's `pdxinfo`, and completes it for a bundle.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};

const REQUIRED: [&str; 5] = ["name", "author", "bundleID", "version", "imagePath"];

/// The first system with this format of `pdex.bin`, 2.0.0. The game calls nothing newer.
const PDX_VERSION: u32 = 20000;
/// The start of 2000, from which the Playdate counts, in seconds since 1970.
const PLAYDATE_EPOCH: u64 = 946_684_800;

/// A `pdxinfo`'s keys and values, in order.
#[derive(Clone)]
pub struct Info(Vec<(String, String)>);

impl Info {
    /// Reads `key=value` lines. Unless one is `buildNumber`, that is worked out from `version`.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = warren_files::decode_text(bytes).context("pdxinfo")?;
        let text = text.replace("\r\n", "\n");
        let mut info = Self(Vec::new());
        for (line, number) in text.split(['\n', '\r']).map(str::trim).zip(1..) {
            if !line.is_empty() && !line.starts_with('#') {
                info.add(line)
                    .with_context(|| format!("pdxinfo:{number}"))?;
            }
        }
        for key in REQUIRED {
            ensure!(!info.get(key).is_empty(), "pdxinfo: `{key}` is missing");
        }
        if info.get("buildNumber").is_empty() {
            let number = build_number(info.get("version")).context("pdxinfo")?;
            info.set("buildNumber", number);
        }
        Ok(info)
    }

    fn add(&mut self, line: &str) -> Result<()> {
        let (key, value) = line.split_once('=').context("expected `key=value`")?;
        let (key, value) = (key.trim(), value.trim());
        ensure!(self.get(key).is_empty(), "`{key}` is given twice");
        ensure!(
            key != "buildNumber" || value.parse::<u32>().is_ok(),
            "the build number `{value}` is not a whole number"
        );
        self.set(key, value);
        Ok(())
    }

    /// A key's value, or nothing.
    pub fn get(&self, key: &str) -> &str {
        let found = self.0.iter().find(|(known, _)| known == key);
        found.map_or("", |(_, value)| value)
    }

    fn set(&mut self, key: &str, value: impl ToString) {
        self.0.retain(|(known, _)| known != key);
        self.0.push((key.to_owned(), value.to_string()));
    }

    /// With the two lines that Panic's compiler would add. `time` is in seconds since 1970.
    pub fn stamped(&self, time: u64) -> Self {
        let mut info = self.clone();
        info.set("pdxversion", PDX_VERSION);
        info.set("buildtime", time.saturating_sub(PLAYDATE_EPOCH));
        info
    }
}

impl fmt::Display for Info {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.0.iter();
        lines.try_for_each(|(key, value)| writeln!(out, "{key}={value}"))
    }
}

/// 1.2.3 is 1,002,003: a later version always has a higher number, as sideloading needs.
fn build_number(version: &str) -> Result<u32> {
    let part = |text: &str| text.parse().ok().filter(|&part: &u32| part < 1000);
    let parts: Vec<Option<u32>> = version.split('.').map(part).collect();
    let [Some(major), Some(minor), Some(patch)] = parts[..] else {
        bail!(
            "the version `{version}` is not three numbers below 1000, such as 1.2.3; \
             change it, or add a `buildNumber` line"
        );
    };
    Ok((major * 1000 + minor) * 1000 + patch)
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub const PLAIN: &str = "name=A=B\nauthor=C\nbundleID=d.e\nversion=1.2.3\nimagePath=art\n";

    #[test]
    fn the_build_number_rises_with_the_version() {
        let versions = ["0.1.0", "0.1.9", "0.1.10", "0.2.0", "0.999.999", "1.0.0"];
        let numbers = versions.map(|version| build_number(version).unwrap());
        assert_eq!(numbers, [1000, 1009, 1010, 2000, 999_999, 1_000_000]);
    }

    #[test]
    fn a_bundle_gets_the_same_lines_however_the_file_was_saved() {
        let wanted = format!("{PLAIN}buildNumber=1002003\npdxversion=20000\nbuildtime=60\n");
        for text in [
            PLAIN.to_owned(),
            format!("\u{feff}{}", PLAIN.replace('\n', " \r\n\r\n")),
            PLAIN.replace('\n', "\r").replace("version=", "version = "),
        ] {
            let info = Info::parse(text.as_bytes()).unwrap();
            assert_eq!(info.stamped(PLAYDATE_EPOCH + 60).to_string(), wanted);
        }
    }

    #[test]
    fn a_build_number_in_the_file_is_kept() {
        let text = PLAIN.replace("1.2.3", "2.0 beta\nbuildNumber=7");
        let info = Info::parse(text.as_bytes()).unwrap();
        assert_eq!(info.get("buildNumber"), "7");
    }

    #[test]
    fn mistakes_are_named_with_their_line() {
        for (from, to, cause) in [
            ("author=C", "author C", "pdxinfo:2: expected `key=value`"),
            ("author=C", "name=C", "pdxinfo:2: `name` is given twice"),
            ("author=C", "buildNumber=x", "pdxinfo:2: the build number"),
            ("author=C", "", "`author` is missing"),
            ("1.2.3", "1.2", "add a `buildNumber` line"),
            ("C", "C\0", "UTF-8"),
        ] {
            let error = Info::parse(PLAIN.replace(from, to).as_bytes()).err();
            let error = format!("{:#}", error.unwrap());
            assert!(error.contains(cause), "{error}");
        }
    }
}
