//! A save's bytes, as docs/formats.md lays them out. The parts go through postcard one at a time,
//! so that the whole is never on the stack.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::progress::{Key, Options, Progress, RECORDS, Record, Totals};
use crate::pack::CRC;

const MAGIC: [u8; 4] = *b"WWSV";
const VERSION: u16 = 1;
/// The magic, the version and their own checksum: the part that no later version may change.
const PREFACE: usize = 10;

type StoredOptions = (u8, u8, bool, u8, bool, bool);
/// Serial number, options, totals, best run, number of records.
type StoredHead = (u32, StoredOptions, [u32; 3], Option<u32>, u16);
/// Key, best time, coin, skipped.
type StoredRecord = ([u8; 4], Option<u32>, bool, bool);

/// Room for the longest save, in which every number takes its five bytes.
pub const LONGEST: usize = PREFACE + (5 + 6 + 15 + 6 + 3) + RECORDS * 12 + 4;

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
    pub best_run: Option<u32>,
    records: &'a [u8],
}

impl<'a> Save<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, Flaw> {
        let preface = bytes.get(..PREFACE).and_then(unseal);
        match preface.and_then(|preface| preface.strip_prefix(&MAGIC)) {
            Some(&[low, high]) if u16::from_le_bytes([low, high]) > VERSION => Err(Flaw::Newer),
            Some(version) if version == VERSION.to_le_bytes() => {
                Self::read_body(bytes).ok_or(Flaw::Damaged)
            }
            _ => Err(Flaw::Damaged),
        }
    }

    fn read_body(bytes: &'a [u8]) -> Option<Self> {
        let mut rest = unseal(bytes.get(PREFACE..)?)?;
        let (serial, options, [steps, falls, degrees], best_run, count): StoredHead =
            take(&mut rest)?;
        let save = Self {
            serial,
            options: options_from(options),
            totals: Totals {
                steps,
                falls,
                degrees,
            },
            best_run,
            records: rest,
        };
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
        progress.best_run,
        progress.records.len() as u16,
    );
    put(buffer, &mut end, &head)?;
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
