//! Tiled's custom properties, with classes and lists flattened.

use anyhow::{Context, Result, bail};

use crate::document::{Content, Node};
use crate::limits::Budget;
use crate::model::{Properties, Value};
use crate::names;

/// The properties of a map, layer, tile or object.
pub fn read(owner: &Node<'_>, budget: &Budget) -> Result<Properties> {
    let mut reader = Reader {
        found: Properties::default(),
        budget,
    };
    reader.members("", owner.list("properties"))?;
    Ok(reader.found)
}

struct Reader<'a> {
    found: Properties,
    budget: &'a Budget,
}

impl Reader<'_> {
    fn members(&mut self, prefix: &str, members: &[Node<'_>]) -> Result<()> {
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
        match (kind, property.get("value")) {
            (_, Some(value)) => self.value(name, kind, value),
            ("class", None) => self.members(&format!("{name}."), property.list("properties")),
            ("list", None) => {
                let mut items = property.each("item", "items");
                items.try_for_each(|item| self.typed(name, item))
            }
            (_, None) => match property.get("") {
                Some(text) => self.value(name, kind, text),
                None => Ok(()),
            },
        }
    }

    fn value(&mut self, name: &str, kind: &str, node: &Node<'_>) -> Result<()> {
        let value = match (kind, &node.content) {
            (_, Content::Null) => return Ok(()),
            (_, Content::Fields(members)) => return self.members(&format!("{name}."), members),
            (_, Content::Array(items)) => {
                return items.iter().try_for_each(|item| match item.get("type") {
                    Some(_) => self.typed(name, item),
                    None => self.value(name, "", item),
                });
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
            ("file", Content::Text(text)) => Value::Text(names::tidy(text).replace('\\', "/")),
            (_, Content::Text(text)) => Value::Text(names::tidy(text)),
        };
        self.found.add(name, value, self.budget)
    }
}
