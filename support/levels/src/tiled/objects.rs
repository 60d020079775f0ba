//! A map's objects, with what they inherit from templates, tiles and classes.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result};

use super::classes::Classes;
use super::draft::Draft;
use super::schema;
use super::tilesets::Tilesets;
use crate::document::Node;
use crate::files::Files;
use crate::model::{Gid, Object, Outline, locate};

pub struct ObjectReader<'a> {
    /// The map's file.
    path: &'a Path,
    files: &'a Files,
    classes: &'a Classes<'a>,
    /// A template may add to these.
    pub tilesets: Tilesets<'a>,
    /// By the path as the map spells it.
    templates: HashMap<String, Rc<Draft>>,
}

impl<'a> ObjectReader<'a> {
    pub fn new(
        path: &'a Path,
        files: &'a Files,
        classes: &'a Classes<'a>,
        tilesets: Tilesets<'a>,
    ) -> Self {
        Self {
            path,
            files,
            classes,
            tilesets,
            templates: HashMap::new(),
        }
    }

    /// Fills in `object`, which starts with its layer's name, offset and visibility. It is filled
    /// as it is read, so that an error can say what is known of it.
    pub fn read(&mut self, node: &Node<'_>, object: &mut Object) -> Result<()> {
        object.id = (node.whole::<u32>("id")?).map_or_else(String::new, |id| id.to_string());
        object.at[0] += node.or_zero("x")?;
        object.at[1] += node.or_zero("y")?;
        let budget = &self.files.budget;
        let mut draft = budget.temporarily(|| Draft::read(node, budget))?;
        if let Some(name) = node.str("template") {
            draft.inherit(&*self.template(name)?);
        }
        draft.fill(object);
        if let Outline::Tile(gid) = object.outline {
            self.inherit_from_tile(object, gid)?;
        }
        self.classes.apply(&object.kind, &mut object.properties)?;
        object.charge(budget)
    }

    /// Gives a tile object its tile's class, properties and size, and moves `at` to its top left.
    fn inherit_from_tile(&self, object: &mut Object, gid: Gid) -> Result<()> {
        let (index, id) = locate(&self.tilesets.list, gid).context(
            "the tileset of its tile is missing; add it with Map > Add External Tileset",
        )?;
        let tileset = &self.tilesets.list[index];
        if let Some(info) = tileset.tiles.get(&id) {
            if object.kind.is_empty() {
                object.kind.clone_from(&info.class);
            }
            object.properties.inherit(&info.properties);
        }
        let natural = tileset.size_of(id);
        if object.size == [0.0; 2] {
            object.size = natural;
        }
        object.at = object.to_level([0, 1].map(|axis| {
            let offset = tileset.offset[axis] * object.size[axis] / natural[axis].max(1.0);
            offset - tileset.anchor[axis] * object.size[axis]
        }));
        Ok(())
    }

    fn template(&mut self, name: &str) -> Result<Rc<Draft>> {
        if let Some(known) = self.templates.get(name) {
            return Ok(known.clone());
        }
        let files = self.files;
        let path = files.find(self.path, name, "template")?;
        let draft = files.with_document(&path, schema::storage, |root| {
            let mut draft = Draft::of_template(root, &files.budget)?;
            if let Some(Outline::Tile(gid)) = &mut draft.outline {
                let tileset = root.get("tileset").context("it names no tileset")?;
                *gid = self.tilesets.template_gid(*gid, tileset, &path)?;
            }
            Ok(Rc::new(draft))
        });
        let draft = draft.with_context(|| format!("template {}", path.display()))?;
        self.templates.insert(name.into(), draft.clone());
        Ok(draft)
    }
}
