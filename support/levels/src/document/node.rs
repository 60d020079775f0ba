//! The tree that both parsers build, and typed access to its values.

use std::borrow::Cow;

use anyhow::{Context, Result, ensure};

use crate::limits::{Budget, DEPTH, TEXT_BYTES};
use crate::names;

/// An XML element or attribute, or a JSON value.
pub struct Node<'a> {
    /// Its tag or key. It is empty for an element's text and the items of an array. Cells are
    /// `data` in both languages.
    pub key: Cow<'a, str>,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    /// A layer's cells, or what a [`Storage::Records`](super::json::Storage::Records) made.
    Numbers(Vec<u32>),
    Array(Vec<Node<'a>>),
    Fields(Vec<Node<'a>>),
}

pub(super) fn check_depth(depth: usize) -> Result<()> {
    ensure!(
        depth < DEPTH,
        "it is nested more than {DEPTH} deep; flatten its groups"
    );
    Ok(())
}

impl<'a> Node<'a> {
    pub(super) fn new(key: Cow<'a, str>, content: Content<'a>, budget: &Budget) -> Result<Self> {
        const ALLOCATION: usize = 24;
        let owned = |text: &Cow<'_, str>| match text {
            Cow::Borrowed(_) => 0,
            Cow::Owned(text) => text.len() + ALLOCATION,
        };
        let length = match &content {
            Content::Text(text) if !matches!(&*key, "data" | "points") => text.len(),
            _ => 0,
        };
        ensure!(
            length.max(key.len()) <= TEXT_BYTES,
            "a name or value is over {} MB; shorten it",
            TEXT_BYTES >> 20
        );
        let inside = match &content {
            Content::Text(text) => owned(text),
            Content::Null | Content::Bool(_) | Content::Number(_) => 0,
            _ => ALLOCATION,
        };
        budget.spend(size_of::<Self>() + owned(&key) + inside)?;
        Ok(Self { key, content })
    }

    pub fn children(&self) -> &[Self] {
        match &self.content {
            Content::Array(children) | Content::Fields(children) => children,
            _ => &[],
        }
    }

    /// The first child of that key, unless it is null.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let child = self.children().iter().find(|child| child.key == key)?;
        (!matches!(child.content, Content::Null)).then_some(child)
    }

    /// The children of the child `key`.
    pub fn list(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::children)
    }

    /// What XML writes as repeated `tag` elements and JSON as the array `key`.
    pub fn each(&self, tag: &'static str, key: &str) -> impl Iterator<Item = &Self> + use<'_, 'a> {
        let elements = self.children().iter().filter(move |child| child.key == tag);
        elements.chain(self.list(key))
    }

    pub fn as_str(&self) -> Option<&str> {
        match &self.content {
            Content::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Result<f64> {
        let number = match &self.content {
            Content::Number(number) => Some(*number),
            Content::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        let number = number.filter(|number| number.is_finite());
        number.with_context(|| format!("{} is {}, not a number", self.key, self.shown()))
    }

    fn shown(&self) -> String {
        match &self.content {
            Content::Text(text) => format!("\"{}\"", text.chars().take(40).collect::<String>()),
            Content::Number(number) => number.to_string(),
            Content::Bool(yes) => yes.to_string(),
            Content::Null => "null".into(),
            _ => "a list".into(),
        }
    }

    pub fn str(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    /// The text of the child `key` with its accents and line endings normalised, or else empty.
    pub fn name(&self, key: &str) -> String {
        names::tidy(self.str(key).unwrap_or(""))
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        self.get(key).map(Self::as_number).transpose()
    }

    /// A number that is 0 when left out.
    pub fn or_zero(&self, key: &str) -> Result<f64> {
        Ok(self.number(key)?.unwrap_or(0.0))
    }

    pub fn whole<T: TryFrom<i64>>(&self, key: &str) -> Result<Option<T>> {
        let Some(number) = self.number(key)? else {
            return Ok(None);
        };
        let whole = T::try_from(number as i64).ok();
        let whole = whole.filter(|_| number.fract() == 0.0);
        whole
            .map(Some)
            .with_context(|| format!("{key} cannot be {number}"))
    }

    /// A whole number that must be there.
    pub fn needed<T: TryFrom<i64>>(&self, key: &str) -> Result<T> {
        self.whole(key)?
            .with_context(|| format!("{key} is missing; save the file again from its editor"))
    }

    /// A boolean, which XML writes as 0 or 1.
    pub fn flag(&self, key: &str) -> Option<bool> {
        match &self.get(key)?.content {
            Content::Bool(yes) => Some(*yes),
            Content::Number(number) => Some(*number != 0.0),
            Content::Text(text) => Some(!matches!(&*names::folded(text), "0" | "false" | "")),
            _ => Some(true),
        }
    }
}
