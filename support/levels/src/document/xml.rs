//! XML into the tree. Attributes become the first children of their element, and its text a child
//! with no key. Only XML's own five entities are expanded.

use std::borrow::Cow;

use anyhow::{Context, Result};
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::node::{Content, Node, check_depth};
use crate::limits::Budget;

pub fn parse<'a>(text: &'a str, budget: &Budget) -> Result<Node<'a>> {
    let mut parser = Parser {
        text,
        reader: Reader::from_str(text),
        budget,
    };
    parser.root().map_err(|error| {
        let at = match parser.reader.error_position() {
            0 => parser.reader.buffer_position(),
            at => at,
        };
        let before = text.bytes().take(at as usize);
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        error.context(format!("line {line}"))
    })
}

struct Parser<'a, 'b> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    budget: &'b Budget,
}

impl<'a> Parser<'a, '_> {
    fn next(&mut self) -> Result<Event<'a>> {
        self.reader.read_event().map_err(broken)
    }

    fn root(&mut self) -> Result<Node<'a>> {
        let root = loop {
            match self.next()? {
                Event::Start(tag) => break self.element(&tag, true, 0)?,
                Event::Empty(tag) => break self.element(&tag, false, 0)?,
                Event::Eof => return Err(broken("it has no element")),
                _ => {}
            }
        };
        loop {
            match self.next()? {
                Event::Eof => return Ok(root),
                Event::Start(_) | Event::Empty(_) => return Err(broken("it has a second root")),
                _ => {}
            }
        }
    }

    /// Borrows `part` for as long as the whole text lives. The reader's names are slices of the
    /// text, but its API ties them to the life of one event.
    fn keep(&self, part: &str) -> Cow<'a, str> {
        let start = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        let slice = self
            .text
            .get(start..)
            .and_then(|rest| rest.get(..part.len()));
        slice.map_or_else(|| Cow::Owned(part.into()), Cow::Borrowed)
    }

    fn attributes(&self, tag: &BytesStart<'_>) -> Result<Vec<Node<'a>>> {
        let mut nodes = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(broken)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            let value = match value.map_err(broken)? {
                Cow::Borrowed(value) => self.keep(value),
                Cow::Owned(value) => Cow::Owned(value),
            };
            let key = self.keep(attribute.key.0);
            nodes.push(Node::new(key, Content::Text(value), self.budget)?);
        }
        Ok(nodes)
    }

    fn element(&mut self, tag: &BytesStart<'a>, open: bool, depth: usize) -> Result<Node<'a>> {
        check_depth(depth)?;
        let key = self.keep(tag.name().0);
        let mut children = self.attributes(tag)?;
        if open {
            self.contents(&key, &mut children, depth)?;
        }
        children.shrink_to_fit();
        Node::new(key, Content::Fields(children), self.budget)
    }

    fn contents(&mut self, key: &str, children: &mut Vec<Node<'a>>, depth: usize) -> Result<()> {
        let holds_cells = matches!(key, "data" | "chunk");
        let holds_text = holds_cells || matches!(key, "property" | "item" | "text");
        let (mut text, mut cells) = (Cow::Borrowed(""), Vec::new());
        loop {
            let event = self.next()?;
            let open = matches!(event, Event::Start(_));
            let more = match event {
                Event::Start(tag) | Event::Empty(tag) if holds_cells && tag.name().0 == "tile" => {
                    let tile = self
                        .budget
                        .temporarily(|| self.element(&tag, open, depth + 1))?;
                    self.budget.spend(4)?;
                    cells.push(tile.whole("gid")?.unwrap_or(0));
                    continue;
                }
                Event::Start(tag) | Event::Empty(tag) => {
                    children.push(self.element(&tag, open, depth + 1)?);
                    continue;
                }
                Event::Text(more) if holds_text => more.into_inner(),
                Event::CData(more) if holds_text => more.into_inner(),
                Event::GeneralRef(entity) if holds_text => expand(&entity)?,
                Event::End(_) => break,
                Event::Eof => return Err(broken(format_args!("it ends inside <{key}>"))),
                _ => continue,
            };
            if text.is_empty() {
                text = more;
            } else if cells.is_empty() {
                let copied = matches!(text, Cow::Borrowed(_)).then_some(text.len());
                self.budget.spend(copied.unwrap_or(0) + more.len())?;
                text.to_mut().push_str(&more);
            }
        }
        let content = match (cells.is_empty(), text.is_empty()) {
            (false, _) => Content::Numbers(cells),
            (true, false) => Content::Text(text),
            (true, true) => return Ok(()),
        };
        let key = if holds_cells { "data" } else { "" };
        children.push(Node::new(key.into(), content, self.budget)?);
        Ok(())
    }
}

fn expand(entity: &BytesRef<'_>) -> Result<Cow<'static, str>> {
    if let Some(letter) = entity.resolve_char_ref().map_err(broken)? {
        return Ok(letter.to_string().into());
    }
    let text = quick_xml::escape::resolve_xml_entity(entity);
    let text = text.with_context(|| format!("&{}; is not one of XML's entities", &**entity))?;
    Ok(text.into())
}

fn broken(cause: impl std::fmt::Display) -> anyhow::Error {
    anyhow::anyhow!("its XML is broken: {cause}; save it again from its editor")
}
