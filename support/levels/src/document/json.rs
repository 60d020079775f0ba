//! JSON into the tree.

use std::borrow::Cow;
use std::fmt;

use anyhow::Result;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::node::{Content, Node, check_depth};
use crate::limits::Budget;

/// Says how to store the value of each key. A reader uses it to keep its format's bulk small.
pub type Schema = fn(&str) -> Storage;

#[derive(Clone, Copy)]
pub enum Storage {
    /// As nodes, like any other value.
    Tree,
    /// Not at all.
    Skip,
    /// An array of whole numbers is stored as [`Content::Numbers`].
    Numbers,
    /// Each item of an array is reduced to four numbers, and all are stored as
    /// [`Content::Numbers`].
    Records(fn(&Node<'_>) -> Result<[u32; 4]>),
}

pub fn parse<'a>(text: &'a str, schema: Schema, budget: &Budget) -> Result<Node<'a>> {
    let mut json = serde_json::Deserializer::from_str(text);
    let seed = Seed {
        budget,
        schema,
        depth: 0,
        storage: Storage::Tree,
    };
    let content = seed.deserialize(&mut json);
    let content = content.and_then(|content| json.end().map(|()| content));
    let content = content.map_err(|error| match error.is_data() {
        true => anyhow::anyhow!("{error}"),
        false => anyhow::anyhow!("its JSON is broken: {error}; save it again from its editor"),
    })?;
    Node::new("".into(), content, budget)
}

/// Reads one value.
#[derive(Clone, Copy)]
struct Seed<'s> {
    budget: &'s Budget,
    schema: Schema,
    depth: usize,
    storage: Storage,
}

fn refuse<E: de::Error>(error: anyhow::Error) -> E {
    E::custom(format_args!("{error:#}"))
}

impl Seed<'_> {
    /// The seed for a value inside this one.
    fn inner<E: de::Error>(self, storage: Storage) -> Result<Self, E> {
        check_depth(self.depth).map_err(refuse)?;
        let depth = self.depth + 1;
        Ok(Self {
            depth,
            storage,
            ..self
        })
    }

    fn records<'a, A: SeqAccess<'a>>(
        self,
        mut items: A,
        reduce: fn(&Node<'_>) -> Result<[u32; 4]>,
    ) -> Result<Content<'a>, A::Error> {
        let (inner, mut numbers) = (self.inner(Storage::Tree)?, Vec::new());
        while let Some(content) = self.budget.temporarily(|| items.next_element_seed(inner))? {
            let key = "".into();
            numbers.extend(reduce(&Node { key, content }).map_err(refuse)?);
            self.budget.spend(16).map_err(refuse)?;
        }
        numbers.shrink_to_fit();
        Ok(Content::Numbers(numbers))
    }
}

impl<'a> DeserializeSeed<'a> for Seed<'_> {
    type Value = Content<'a>;

    fn deserialize<D: de::Deserializer<'a>>(self, json: D) -> Result<Content<'a>, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Seed<'_> {
    type Value = Content<'a>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("any JSON value")
    }

    fn visit_unit<E>(self) -> Result<Content<'a>, E> {
        Ok(Content::Null)
    }

    fn visit_bool<E>(self, yes: bool) -> Result<Content<'a>, E> {
        Ok(Content::Bool(yes))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Content<'a>, E> {
        Ok(Content::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Content<'a>, E> {
        Ok(Content::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Content<'a>, E> {
        Ok(Content::Number(number))
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Content<'a>, E> {
        Ok(Content::Text(Cow::Borrowed(text)))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Content<'a>, E> {
        // The parser holds a copy of its own.
        let affordable = self
            .budget
            .temporarily(|| self.budget.spend(2 * text.len()));
        affordable.map_err(refuse)?;
        Ok(Content::Text(Cow::Owned(text.into())))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Content<'a>, A::Error> {
        if let Storage::Records(reduce) = self.storage {
            return self.records(items, reduce);
        }
        let holds_cells = matches!(self.storage, Storage::Numbers);
        let (inner, mut cells, mut nodes) = (self.inner(Storage::Tree)?, Vec::new(), Vec::new());
        while let Some(content) = items.next_element_seed(inner)? {
            match content {
                Content::Number(cell) if holds_cells && f64::from(cell as u32) == cell => {
                    self.budget.spend(4).map_err(refuse)?;
                    cells.push(cell as u32);
                }
                _ => nodes.push(Node::new("".into(), content, self.budget).map_err(refuse)?),
            }
        }
        cells.shrink_to_fit();
        nodes.shrink_to_fit();
        Ok(match holds_cells && nodes.is_empty() {
            true => Content::Numbers(cells),
            false => Content::Array(nodes),
        })
    }

    fn visit_map<A: MapAccess<'a>>(self, mut fields: A) -> Result<Content<'a>, A::Error> {
        let mut nodes = Vec::new();
        while let Some(Content::Text(key)) = fields.next_key_seed(self)? {
            let storage = (self.schema)(&key);
            if matches!(storage, Storage::Skip) {
                fields.next_value::<IgnoredAny>()?;
                continue;
            }
            let content = fields.next_value_seed(self.inner(storage)?)?;
            nodes.push(Node::new(key, content, self.budget).map_err(refuse)?);
        }
        nodes.shrink_to_fit();
        Ok(Content::Fields(nodes))
    }
}
