//! Tiled's custom properties, with classes and lists flattened.

use anyhow::{Context, Result, bail};

use crate::document::{Content, Node};
use crate::limits::Budget;
use crate::model::{Properties, Value};
use crate::names;

/// The properties of a map, layer, tile or object.
pub fn read(owner: &Node<'_>, budget: &Budget) -> Result<Properties> {
    read_list(owner.list("properties"), budget)
}

/// Properties, or the members of a class.
pub fn read_list<'n>(
    list: impl IntoIterator<Item = &'n Node<'n>>,
    budget: &Budget,
) -> Result<Properties> {
    let mut reader = Reader {
        found: Properties::default(),
        budget,
    };
    reader.members("", list)?;
    Ok(reader.found)
}

struct Reader<'a> {
    found: Properties,
    budget: &'a Budget,
}

impl Reader<'_> {
    fn members<'n>(
        &mut self,
        prefix: &str,
        members: impl IntoIterator<Item = &'n Node<'n>>,
    ) -> Result<()> {
        for member in members {
            // JSON gives a class's members, and old maps' properties, as bare keys and values.
            let typed = matches!(&*member.key, "" | "property") && member.get("name").is_some();
            let own = match typed {
                true => member.name("name"),
                false => names::tidy(&member.key),
            };
            let name = format!("{prefix}{own}");
            self.budget.spend(name.len())?;
            let read = match typed {
                true => self.typed(&name, member),
                false => self.value(&name, "", member),
            };
            read.with_context(|| format!("property \"{own}\""))?;
        }
        Ok(())
    }

    fn typed(&mut self, name: &str, property: &Node<'_>) -> Result<()> {
        let kind = property.str("type").unwrap_or("string");
        // A file of object types has `default` for `value`.
        match (kind, property.get("value").or(property.get("default"))) {
            (_, Some(value)) => self.value(name, kind, value),
            ("class", None) => self.members(&format!("{name}."), property.list("properties")),
            ("list", None) => {
                let mut items = property.each("item", "items");
                items.try_for_each(|item| self.item(name, item))
            }
            (_, None) => match property.get("") {
                Some(text) => self.value(name, kind, text),
                None => Ok(()),
            },
        }
    }

    /// An item of a list. One that is unset keeps its place.
    fn item(&mut self, name: &str, item: &Node<'_>) -> Result<()> {
        let before = self.found.0.len();
        match item.key == "item" || item.get("type").is_some() {
            true => self.typed(name, item)?,
            false => self.value(name, "", item)?,
        }
        match self.found.0.len() == before {
            true => self.found.add(name, Value::Null, self.budget),
            false => Ok(()),
        }
    }

    fn value(&mut self, name: &str, kind: &str, node: &Node<'_>) -> Result<()> {
        let value = match (kind, &node.content) {
            (_, Content::Null) => return Ok(()),
            (_, Content::Fields(members)) => return self.members(&format!("{name}."), members),
            (_, Content::Array(items)) => {
                return items.iter().try_for_each(|item| self.item(name, item));
            }
            (_, Content::Numbers(numbers)) => {
                let mut values = numbers.iter().map(|&number| Value::Int(number.into()));
                return values.try_for_each(|value| self.found.add(name, value, self.budget));
            }
            ("object", _) if node.as_str() == Some("") || node.as_number()? == 0.0 => return Ok(()),
            ("object", _) => Value::Link(node.as_number()?.to_string()),
            ("float", _) => Value::Float(node.as_number()?),
            ("int", _) | (_, Content::Number(_)) => Value::from_number(node.as_number()?),
            (_, Content::Bool(yes)) => Value::Bool(*yes),
            ("bool", Content::Text(text)) => match Value::Text(text.to_string()).as_bool() {
                Some(yes) => Value::Bool(yes),
                None => bail!("\"{text:.40}\" is neither true nor false"),
            },
            ("file", Content::Text(text)) => Value::File(names::tidy(text).replace('\\', "/")),
            (_, Content::Text(text)) => Value::Text(names::tidy(text)),
        };
        self.found.add(name, value, self.budget)
    }
}

/// The class of a tile or an object. Every version of Tiled but 1.9 writes it as `type`.
pub fn class(node: &Node<'_>) -> String {
    match node.name("type") {
        class if class.is_empty() => node.name("class"),
        class => class,
    }
}
