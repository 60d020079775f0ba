//! A save's bytes, as docs/formats.md lays them out. The parts go through postcard one at a time,
//! so that the whole is never on the stack.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::progress::{Key, Options, Progress, RECORDS, Record, Totals};
use crate::pack::CRC;

const MAGIC: [u8; 4] = *b"WWSV";
const VERSION: u16 = 2;
/// The magic, the version and their own checksum: the part that no later version may change.
const PREFACE: usize = 10;

/// In version 1 the first of these rooms opened the second. The Cistern now lies between them.
const LAST_BEFORE_TOWER: Key = Key::of_campaign("pied-piper");
const FIRST_IN_TOWER: Key = Key::of_campaign("topsy-turvy");

type StoredOptions = (u8, u8, bool, u8, bool, bool);
/// Serial number, options, totals, the thirty-room race, number of records.
type StoredHead = (u32, StoredOptions, [u32; 3], Option<u32>, u16);
/// The key of the room that is kept open. It follows the head, from version 2 on.
type StoredKeptOpen = Option<[u8; 4]>;
/// Key, best time, coin, skipped.
type StoredRecord = ([u8; 4], Option<u32>, bool, bool);

/// Room for the longest save, in which every number takes its five bytes.
pub const LONGEST: usize = PREFACE + (5 + 6 + 15 + 6 + 3) + 5 + RECORDS * 12 + 4;

/// Why a file's bytes cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// Cut short or altered.
    Damaged,
    /// Written by a later version of the game.
    Newer,
}

/// A save that has been checked from end to end.
pub struct Save<'a> {
    /// One more than that of the save before it.
    pub serial: u32,
    pub options: Options,
    pub totals: Totals,
    pub thirty_room_race: Option<u32>,
    pub kept_open: Option<Key>,
    records: &'a [u8],
}

impl<'a> Save<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, Flaw> {
        let preface = bytes.get(..PREFACE).and_then(unseal);
        match preface.and_then(|preface| preface.strip_prefix(&MAGIC)) {
            Some(&[low, high]) => match u16::from_le_bytes([low, high]) {
                0 => Err(Flaw::Damaged),
                version @ ..=VERSION => Self::read_body(bytes, version).ok_or(Flaw::Damaged),
                _ => Err(Flaw::Newer),
            },
            _ => Err(Flaw::Damaged),
        }
    }

    fn read_body(bytes: &'a [u8], version: u16) -> Option<Self> {
        let mut rest = unseal(bytes.get(PREFACE..)?)?;
        let (serial, options, [steps, falls, degrees], thirty_room_race, count): StoredHead =
            take(&mut rest)?;
        let kept_open: StoredKeptOpen = if version > 1 { take(&mut rest)? } else { None };
        let mut save = Self {
            serial,
            options: options_from(options),
            totals: Totals {
                steps,
                falls,
                degrees,
            },
            thirty_room_race,
            kept_open: kept_open.map(|key| Key(u32::from_le_bytes(key))),
            records: rest,
        };
        let passed = |(key, record): (Key, Record)| key == LAST_BEFORE_TOWER && record.passed();
        if version == 1 && save.records().any(passed) {
            save.kept_open = Some(FIRST_IN_TOWER);
        }
        (save.records().count() == usize::from(count)).then_some(save)
    }

    pub fn records(&self) -> impl Iterator<Item = (Key, Record)> {
        let mut rest = self.records;
        core::iter::from_fn(move || {
            let (key, best, coin, skipped): StoredRecord = take(&mut rest)?;
            Some((
                Key(u32::from_le_bytes(key)),
                Record {
                    best,
                    coin,
                    skipped,
                },
            ))
        })
    }
}

/// Writes a save into `buffer`, which always has room, and returns the part used.
pub fn write<'a>(
    progress: &Progress,
    serial: u32,
    buffer: &'a mut [u8; LONGEST],
) -> Option<&'a [u8]> {
    let mut end = 0;
    put(buffer, &mut end, &(MAGIC, VERSION.to_le_bytes()))?;
    seal(buffer, 0, &mut end)?;

    let Options {
        music,
        effects,
        reversed,
        gearing,
        slow,
        harmless,
    } = progress.options;
    let Totals {
        steps,
        falls,
        degrees,
    } = progress.totals;
    let head: StoredHead = (
        serial,
        (music, effects, reversed, gearing, slow, harmless),
        [steps, falls, degrees],
        progress.thirty_room_race,
        progress.records.len() as u16,
    );
    put(buffer, &mut end, &head)?;
    let kept_open: StoredKeptOpen = progress.kept_open.map(|Key(key)| key.to_le_bytes());
    put(buffer, &mut end, &kept_open)?;
    for &(
        Key(key),
        Record {
            best,
            coin,
            skipped,
        },
    ) in &progress.records
    {
        let record: StoredRecord = (key.to_le_bytes(), best, coin, skipped);
        put(buffer, &mut end, &record)?;
    }
    seal(buffer, PREFACE, &mut end)?;
    buffer.get(..end)
}

/// Options out of range are brought into it, as they are no reason to throw progress away.
fn options_from((music, effects, reversed, gearing, slow, harmless): StoredOptions) -> Options {
    let known = Options::GEARINGS.contains(&gearing);
    Options {
        music: music.min(Options::LOUDEST),
        effects: effects.min(Options::LOUDEST),
        reversed,
        gearing: if known {
            gearing
        } else {
            Options::DEFAULT.gearing
        },
        slow,
        harmless,
    }
}

fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(value)
}

fn put(buffer: &mut [u8], end: &mut usize, value: &impl Serialize) -> Option<()> {
    *end += postcard::to_slice(value, buffer.get_mut(*end..)?)
        .ok()?
        .len();
    Some(())
}

/// Appends the checksum of what has been written since `start`.
fn seal(buffer: &mut [u8], start: usize, end: &mut usize) -> Option<()> {
    let sum = CRC.checksum(buffer.get(start..*end)?);
    put(buffer, end, &sum.to_le_bytes())
}

/// What comes before the checksum, if that is right.
fn unseal(bytes: &[u8]) -> Option<&[u8]> {
    let (body, sum) = bytes.split_last_chunk()?;
    (CRC.checksum(body) == u32::from_le_bytes(*sum)).then_some(body)
}
