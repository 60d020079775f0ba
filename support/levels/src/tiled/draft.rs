//! One `object` element, before what it inherits has been filled in.

use anyhow::{Context, Result};

use super::properties;
use crate::document::Node;
use crate::limits::Budget;
use crate::model::{Gid, Object, Outline, Properties, Value};
use crate::names;

/// What one element states of an object. What it leaves out may come from a template.
pub struct Draft {
    kind: String,
    name: Option<String>,
    visible: Option<bool>,
    size: [Option<f64>; 2],
    rotation: Option<f64>,
    pub outline: Option<Outline>,
    points: Vec<[f64; 2]>,
    properties: Properties,
}

impl Draft {
    pub fn read(node: &Node<'_>, budget: &Budget) -> Result<Self> {
        let mut properties = properties::read(node, budget)?;
        let mut points = Vec::new();
        let outline = if let Some(gid) = node.whole("gid")?.map(Gid).filter(|gid| !gid.is_empty()) {
            Some(Outline::Tile(gid))
        } else if let Some(line) = node.get("polygon").or(node.get("polyline")) {
            points = read_points(line, budget)?;
            Some(match &*line.key {
                "polygon" => Outline::Polygon,
                _ => Outline::Polyline,
            })
        } else if let Some(text) = node.get("text") {
            let words = names::tidy(text.str("").or(text.str("text")).unwrap_or(""));
            properties.inherit(&Properties(vec![("text".into(), Value::Text(words))]));
            Some(Outline::Text)
        } else {
            let forms = [
                ("point", Outline::Point),
                ("ellipse", Outline::Ellipse),
                ("capsule", Outline::Capsule),
            ];
            let mut forms = forms.into_iter();
            forms.find_map(|(key, outline)| node.flag(key)?.then_some(outline))
        };
        Ok(Self {
            kind: properties::class(node),
            name: node.str("name").map(names::tidy),
            visible: node.flag("visible"),
            size: [node.number("width")?, node.number("height")?],
            rotation: node.number("rotation")?,
            outline,
            points,
            properties,
        })
    }

    /// The object in a template's file.
    pub fn of_template(root: &Node<'_>, budget: &Budget) -> Result<Self> {
        Self::read(root.get("object").context("it is not a template")?, budget)
    }

    /// Takes from a template whatever this does not state itself.
    pub fn inherit(&mut self, template: &Self) {
        if self.kind.is_empty() {
            self.kind.clone_from(&template.kind);
        }
        if self.outline.is_none() {
            self.outline = template.outline;
            self.points.clone_from(&template.points);
        }
        self.name = self.name.take().or_else(|| template.name.clone());
        self.visible = self.visible.or(template.visible);
        self.size = [0, 1].map(|axis| self.size[axis].or(template.size[axis]));
        self.rotation = self.rotation.or(template.rotation);
        self.properties.inherit(&template.properties);
    }

    /// Fills in `object`, whose `at` is the position that Tiled gives. A polygon's `at` is then
    /// moved to the top left of the box round its points.
    pub fn fill(self, object: &mut Object) {
        object.kind = self.kind;
        object.name = self.name.unwrap_or_default();
        object.hidden |= self.visible == Some(false);
        object.size = self.size.map(|part| part.unwrap_or(0.0));
        object.rotation = self.rotation.unwrap_or(0.0) % 360.0;
        object.outline = self.outline.unwrap_or_default();
        object.points = self.points;
        object.properties = self.properties;
        let top_left = enclose_points(object);
        object.at = object.to_level(top_left);
    }
}

fn read_points(line: &Node<'_>, budget: &Budget) -> Result<Vec<[f64; 2]>> {
    let Some(text) = line.str("points") else {
        let point = |point: &Node<'_>| Ok([point.or_zero("x")?, point.or_zero("y")?]);
        return line.children().iter().map(point).collect();
    };
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    let point = |pair: &str| {
        budget.spend(32)?;
        let parts = pair.split_once(',');
        let point = parts.and_then(|(x, y)| Some([number(x)?, number(y)?]));
        point.with_context(|| format!("\"{pair:.40}\" is not a point"))
    };
    text.split_whitespace().map(point).collect()
}

/// Makes a polygon's box the one round its points, and returns how far that moves its top left.
fn enclose_points(object: &mut Object) -> [f64; 2] {
    [0, 1].map(|axis| {
        let along = || object.points.iter().map(|point| point[axis]);
        let Some((low, high)) = along().reduce(f64::min).zip(along().reduce(f64::max)) else {
            return 0.0;
        };
        object.size[axis] = high - low;
        for point in &mut object.points {
            point[axis] -= low;
        }
        low
    })
}
