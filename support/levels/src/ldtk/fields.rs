//! The fields of levels and entities.

use std::collections::HashMap;

use anyhow::{Context, Result};

use crate::document::{Content, Node};
use crate::limits::Budget;
use crate::model::{FarLink, Properties, Value};
use crate::names;

/// Reads fields. Their links depend on the level that they are in, and their points on the layer.
#[derive(Clone, Copy)]
pub struct FieldReader<'a> {
    /// The iid of the level.
    pub level: Option<&'a str>,
    /// The name of every level, by its iid.
    pub level_names: &'a HashMap<&'a str, String>,
    pub grid_size: f64,
    pub offset: [f64; 2],
    pub budget: &'a Budget,
}

impl FieldReader<'_> {
    pub fn read(&self, owner: &Node<'_>) -> Result<Properties> {
        let mut properties = Properties::default();
        for field in owner.list("fieldInstances") {
            let name = field.name("__identifier");
            let float = matches!(field.str("__type"), Some("Float" | "Array<Float>"));
            let values = match field.get("__value") {
                Some(node) if matches!(node.content, Content::Array(_)) => node.children(),
                Some(node) => std::slice::from_ref(node),
                None => &[],
            };
            for node in values {
                self.add(&name, float, node, &mut properties)
                    .with_context(|| format!("field \"{name}\""))?;
            }
        }
        Ok(properties)
    }

    fn add(&self, name: &str, float: bool, node: &Node<'_>, to: &mut Properties) -> Result<()> {
        let value = match &node.content {
            Content::Bool(yes) => Value::Bool(*yes),
            Content::Number(number) if float => Value::Float(*number),
            Content::Number(number) => Value::from_number(*number),
            Content::Text(text) => Value::Text(names::tidy(text)),
            Content::Fields(_) if node.get("entityIid").is_some() => self.link(node),
            Content::Fields(_) if node.get("cx").is_some() => {
                let cell = [node.or_zero("cx")?, node.or_zero("cy")?];
                Value::Point([0, 1].map(|axis| self.offset[axis] + cell[axis] * self.grid_size))
            }
            // A tile's rectangle, or whatever a later LDtk adds.
            Content::Fields(members) => {
                return members.iter().try_for_each(|member| {
                    self.add(&format!("{name}.{}", member.key), false, member, to)
                });
            }
            _ => Value::Null,
        };
        to.add(name, value, self.budget)
    }

    /// A link to a level that has been deleted is read as a link within this level, and is reported
    /// as broken when no entity here has its iid.
    fn link(&self, node: &Node<'_>) -> Value {
        let entity = node.name("entityIid");
        let other = node
            .str("levelIid")
            .filter(|&level| Some(level) != self.level);
        match other.and_then(|level| self.level_names.get(level)) {
            Some(level) => Value::FarLink(Box::new(FarLink {
                level: level.clone(),
                object: entity.clone(),
                text: entity,
            })),
            None => Value::Link(entity),
        }
    }
}
