//! Objects, with what they inherit from templates and tiles.

use std::rc::Rc;

use anyhow::{Context, Result};

use super::{Group, Reader, class, properties};
use crate::document::Node;
use crate::limits::Budget;
use crate::model::{Gid, Object, Outline, Properties, Value};
use crate::names;

/// What one element states of an object. The rest comes from its template.
pub struct Draft {
    kind: String,
    name: Option<String>,
    at: [f64; 2],
    size: [Option<f64>; 2],
    rotation: Option<f64>,
    outline: Option<Outline>,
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
        } else if node.flag("point") == Some(true) {
            Some(Outline::Point)
        } else {
            (node.flag("ellipse") == Some(true)).then_some(Outline::Ellipse)
        };
        Ok(Self {
            kind: class(node),
            name: node.str("name").map(names::tidy),
            at: [node.or_zero("x")?, node.or_zero("y")?],
            size: [node.number("width")?, node.number("height")?],
            rotation: node.number("rotation")?,
            outline,
            points,
            properties,
        })
    }

    /// The corners of an unturned box or polygon.
    pub fn corners(&self) -> Vec<[f64; 2]> {
        let [width, height] = self.size.map(|part| part.unwrap_or(0.0));
        let corners = match self.outline {
            _ if self.rotation.is_some_and(|degrees| degrees != 0.0) => &[][..],
            None => &[[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]],
            Some(Outline::Polygon) => &self.points,
            _ => &[],
        };
        let placed = |[x, y]: &[f64; 2]| [self.at[0] + x, self.at[1] + y];
        corners.iter().map(placed).collect()
    }

    fn inherit(&mut self, template: &Self) {
        if self.kind.is_empty() {
            self.kind.clone_from(&template.kind);
        }
        if self.outline.is_none() {
            self.outline = template.outline;
            self.points.clone_from(&template.points);
        }
        self.name = self.name.take().or_else(|| template.name.clone());
        self.size = [0, 1].map(|axis| self.size[axis].or(template.size[axis]));
        self.rotation = self.rotation.or(template.rotation);
        self.properties.inherit(&template.properties);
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

impl Reader<'_> {
    pub(super) fn object_layer(&mut self, layer: &Node<'_>, own: &Group) -> Result<()> {
        for node in layer.each("object", "objects") {
            let mut object = Object {
                layer: own.name.clone(),
                ..Object::default()
            };
            // The object is filled as it is read, so that an error can say what is known of it.
            self.object(node, own, &mut object)
                .with_context(|| object.place())?;
            self.objects.push(object);
        }
        Ok(())
    }

    fn object(&mut self, node: &Node<'_>, layer: &Group, object: &mut Object) -> Result<()> {
        object.id = node.whole::<u32>("id")?.unwrap_or(0).to_string();
        object.at = [
            layer.offset[0] + node.or_zero("x")?,
            layer.offset[1] + node.or_zero("y")?,
        ];
        let budget = &self.files.budget;
        let mut draft = budget.lend(|| Draft::read(node, budget))?;
        if let Some(name) = node.str("template") {
            draft.inherit(&*self.template(name)?);
        }
        object.kind = draft.kind;
        object.name = draft.name.unwrap_or_default();
        object.size = draft.size.map(|part| part.unwrap_or(0.0));
        object.rotation = draft.rotation.unwrap_or(0.0) % 360.0;
        object.outline = draft.outline.unwrap_or_default();
        object.points = draft.points;
        object.properties = draft.properties;

        // From the point that Tiled places and turns the object by, to its top left.
        let [x, y] = match object.outline {
            Outline::Tile(gid) => self.dress(object, gid)?,
            _ => enclose_points(object),
        };
        let (sin, cos) = object.rotation.to_radians().sin_cos();
        object.at[0] += x * cos - y * sin;
        object.at[1] += x * sin + y * cos;
        object.afford(budget)
    }

    /// Gives a tile object what it inherits from its tile.
    fn dress(&self, object: &mut Object, gid: Gid) -> Result<[f64; 2]> {
        let (tileset, id) = gid.locate(&self.tilesets).context(
            "the tileset of its tile is missing; add it with Map > Add External Tileset",
        )?;
        let tileset = &self.tilesets[tileset];
        let info = tileset.tiles.get(&id);
        if let Some(info) = info {
            if object.kind.is_empty() {
                object.kind.clone_from(&info.class);
            }
            object.properties.inherit(&info.properties);
        }
        if object.size == [0.0; 2] {
            let own_size = info.and_then(|info| info.size);
            object.size = own_size.unwrap_or(tileset.tile_size.map(f64::from));
        }
        Ok([0, 1].map(|axis| -tileset.anchor[axis] * object.size[axis]))
    }

    fn template(&mut self, name: &str) -> Result<Rc<Draft>> {
        if let Some(known) = self.templates.get(name) {
            return Ok(known.clone());
        }
        let (path, text) = self.files.named(self.path, name, "template")?;
        let budget = &self.files.budget;
        let mut read = || {
            let root = self.files.parse(&path, &text)?;
            let node = root.get("object").context("it is not a template")?;
            let mut draft = Draft::read(node, budget)?;
            if let Some(Outline::Tile(gid)) = &mut draft.outline {
                let tileset = root.get("tileset").context("it names no tileset")?;
                *gid = self.template_gid(*gid, tileset, &path)?;
            }
            anyhow::Ok(Rc::new(draft))
        };
        let draft = read().with_context(|| format!("template {}", path.display()))?;
        self.templates.insert(name.into(), draft.clone());
        Ok(draft)
    }
}

/// Makes a polygon's box the one round its points, and returns how far that moves its top left.
fn enclose_points(object: &mut Object) -> [f64; 2] {
    [0, 1].map(|axis| {
        let along = || object.points.iter().map(|point| point[axis]);
        let Some((low, high)) = along().reduce(f64::min).zip(along().reduce(f64::max)) else {
            return 0.0;
        };
        object.size[axis] = high - low;
        object
            .points
            .iter_mut()
            .for_each(|point| point[axis] -= low);
        low
    })
}
