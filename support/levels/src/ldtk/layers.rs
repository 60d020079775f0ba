//! The layers of one level: IntGrids, tiles and entities.

use anyhow::{Context, Result, bail, ensure};

use super::definitions::{self, Definitions};
use super::fields::FieldReader;
use crate::document::{Content, Node};
use crate::model::{Area, Gid, Grid, Layer, LayerKind, Level, Object, ObjectLayer, Outline};
use crate::names;

/// Reads one layer instance.
pub struct LayerReader<'a> {
    node: &'a Node<'a>,
    definitions: &'a Definitions,
    fields: FieldReader<'a>,
}

impl<'a> LayerReader<'a> {
    pub fn new(
        node: &'a Node<'a>,
        definitions: &'a Definitions,
        fields: FieldReader<'a>,
    ) -> Result<Self> {
        let fields = FieldReader {
            grid_size: node.or_zero("__gridSize")?,
            offset: [
                node.or_zero("__pxTotalOffsetX")?,
                node.or_zero("__pxTotalOffsetY")?,
            ],
            ..fields
        };
        Ok(Self {
            node,
            definitions,
            fields,
        })
    }

    pub fn add_to(&self, level: &mut Level) -> Result<()> {
        let (kind, key) = match self.node.str("__type").unwrap_or("") {
            "Entities" => return self.entities(level),
            "IntGrid" => {
                level.layers.push(self.int_grid()?);
                if self.numbers("autoLayerTiles")?.is_empty() {
                    return Ok(());
                }
                (LayerKind::IntGridTiles, "autoLayerTiles")
            }
            "Tiles" => (LayerKind::Tiles, "gridTiles"),
            "AutoLayer" => (LayerKind::AutoLayer, "autoLayerTiles"),
            other => bail!("its type \"{other}\" is unknown"),
        };
        level.layers.push(self.tiles(kind, key)?);
        Ok(())
    }

    fn is_visible(&self) -> bool {
        self.node.flag("visible").unwrap_or(true)
    }

    fn without_cells(&self, kind: LayerKind) -> Result<Layer> {
        let mut name = self.node.name("__identifier");
        (self.fields.budget).spend(2 * size_of::<Layer>() + name.len())?;
        let parallax = self.definitions.parallax.contains(&name);
        if kind == LayerKind::IntGridTiles {
            name += "/tiles";
        }
        Ok(Layer {
            name,
            kind,
            visible: self.is_visible(),
            parallax,
            declared: [self.node.needed("__cWid")?, self.node.needed("__cHei")?],
            tile_size: [self.node.needed("__gridSize")?; 2],
            offset: self.fields.offset,
            ..Layer::default()
        })
    }

    fn numbers(&self, key: &str) -> Result<&[u32]> {
        match self.node.get(key).map(|list| &list.content) {
            None => Ok(&[]),
            Some(Content::Numbers(numbers)) => Ok(numbers),
            Some(_) => bail!("its {key} has something other than cells; save it again from LDtk"),
        }
    }

    fn int_grid(&self) -> Result<Layer> {
        let layer = self.without_cells(LayerKind::IntGrid)?;
        let area = Area::at_origin(layer.declared);
        let count = layer.reserve(area, self.fields.budget)?;
        let values = self.numbers("intGridCsv")?;
        ensure!(
            values.len() == count,
            "it holds {} cells where its size calls for {count}; save it again from LDtk 0.9 or later",
            values.len()
        );
        let first = self.definitions.first_gid(self.node, "layerDefUid")?;
        let cell = |&value: &u32| match value {
            0 => Ok(Gid(0)),
            _ => definitions::gid(first, value),
        };
        let mut cells = Vec::with_capacity(count);
        for value in values {
            cells.push(cell(value)?);
        }
        layer.with_grid(Grid::flat(area, cells), self.fields.budget)
    }

    fn tiles(&self, kind: LayerKind, key: &str) -> Result<Layer> {
        let (mut layer, budget) = (self.without_cells(kind)?, self.fields.budget);
        let tiles: &[[u32; 4]] = self.numbers(key)?.as_chunks().0;
        let size = layer.tile_size[0].clamp(1, i32::MAX as u32) as i32;
        let cell = |&[x, y, ..]: &[u32; 4]| [x, y].map(|px| (px as i32).div_euclid(size));
        // Rules can paint beyond the level's edge.
        let last = layer.declared.map(|cells| (cells as i32).max(1) - 1);
        let area = Area::around(tiles.iter().map(cell).chain([[0, 0], last])).unwrap_or_default();
        let mut planes = vec![vec![Gid(0); layer.reserve(area, budget)?]];
        let first = match tiles {
            [] => 0,
            _ => self.definitions.first_gid(self.node, "__tilesetDefUid")?,
        };
        for tile @ &[x, y, flips, id] in tiles {
            let index = area.index(cell(tile));
            let depth = planes.partition_point(|plane| !plane[index].is_empty());
            if depth == planes.len() {
                // Each plane is packed as a layer.
                budget.spend(size_of::<Layer>() + layer.name.len())?;
                planes.push(vec![Gid(0); layer.reserve(area, budget)?]);
            }
            let flags = (flips & 1) * Gid::HORIZONTAL + (flips >> 1 & 1) * Gid::VERTICAL;
            let gid = Gid(definitions::gid(first, id)?.0 | flags);
            planes[depth][index] = gid;
            if [x, y].iter().any(|&px| px as i32 % size != 0) {
                layer.off_grid.insert(gid);
            }
        }
        let grid = Grid {
            area,
            cells: planes.remove(0),
            stacked: planes,
        };
        layer.with_grid(grid, budget)
    }

    fn entities(&self, level: &mut Level) -> Result<()> {
        let (name, first) = (self.node.name("__identifier"), level.objects.len());
        (self.fields.budget).spend(2 * size_of::<ObjectLayer>() + name.len())?;
        for entity in self.node.list("entityInstances") {
            let object = self.entity(entity, &name);
            level
                .objects
                .push(object.with_context(|| entity.name("__identifier"))?);
        }
        level.object_layers.push(ObjectLayer {
            name,
            visible: self.is_visible(),
            grid_size: self.fields.grid_size as u32,
            objects: first..level.objects.len(),
            ..ObjectLayer::default()
        });
        Ok(())
    }

    fn entity(&self, node: &Node<'_>, layer: &str) -> Result<Object> {
        let fields = self.fields;
        let pair = |key| match node.list(key) {
            [x, y] => Ok([x.as_number()?, y.as_number()?]),
            [] if key != "px" => Ok([0.0; 2]),
            _ => bail!("its {key} is not a pair of numbers"),
        };
        let (px, pivot) = (pair("px")?, pair("__pivot")?);
        let size = [node.number("width")?, node.number("height")?];
        let size = size.map(|part| part.unwrap_or(fields.grid_size));
        let kind = node.name("__identifier");
        let tags = node.list("__tags").iter().filter_map(Node::as_str);
        let object = Object {
            id: node.name("iid"),
            layer: layer.into(),
            hidden: !self.is_visible(),
            at: [0, 1].map(|axis| fields.offset[axis] + px[axis] - pivot[axis] * size[axis]),
            size,
            outline: match self.definitions.ellipses.contains(&kind) {
                true => Outline::Ellipse,
                false => Outline::Rectangle,
            },
            kind,
            tags: tags.map(names::tidy).collect(),
            properties: fields.budget.temporarily(|| fields.read(node))?,
            ..Object::default()
        };
        object.charge(fields.budget)?;
        Ok(object)
    }
}
