//! Reads the JSON of one line, with errors that a person can act on.

use std::fmt;

use anyhow::{Result, anyhow};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// Rewords the parser's error. Each line is parsed alone, so its line number would always be 1.
pub fn explain(error: serde_json::Error) -> anyhow::Error {
    if error.is_eof() {
        return anyhow!("the line ends before its case does; a case must be all on one line");
    }
    let message = error.to_string();
    let cause = message
        .rsplit_once(" at line ")
        .map_or(&*message, |(cause, _)| cause);
    let hint = if cause == "invalid escape" {
        r" (in a map, the slope \ is written \\)"
    } else {
        ""
    };
    anyhow!("column {}: {cause}{hint}", error.column())
}

/// A value as a `T`. The error says that it is not `wanted`.
pub fn typed<'t, T: Deserialize<'t>>(value: &'t RawValue, wanted: &str) -> Result<T> {
    serde_json::from_str(value.get()).map_err(|_| anyhow!("{:.40} is not {wanted}", value.get()))
}

/// An object's keys and values in order. Unlike a map, it keeps a key that is given twice.
pub struct Entries<'t>(pub Vec<(String, &'t RawValue)>);

impl<'t> Deserialize<'t> for Entries<'t> {
    fn deserialize<D: Deserializer<'t>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'t> Visitor<'t> for Entries<'t> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'t>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some(entry) = object.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
