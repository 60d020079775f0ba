//! Gives every tile of a level its shape, and makes one layer the walls.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use warren::MAX_TILE_SIZE;

use super::candidate::{Candidate, LayerId, Part, is_packable};
use super::check::{Blocking, Checker};
use super::choose::choose;
use super::doubt::Doubt;
use super::report::Walls;
use super::resolved::{Fallback, Resolved};
use super::resolver::Resolver;
use super::sources::{SourcePlane, Sources};
use crate::model::{Layer, Level, MOST_TILE_KINDS, Object, TileCount};
use crate::shapes::{self, Effect};
use crate::warning::{WarningKind, Warnings};
use crate::write::{Entry, Plane};

/// The planes to pack for a level, with the walls marked. What was decided is added to `report`.
pub fn build<'a>(
    level: &'a Level,
    resolver: &mut Resolver<'_>,
    report: &mut Walls,
    warnings: &mut Warnings,
) -> Result<Vec<Plane<'a>>> {
    let choice = choose(level, resolver, warnings)?;
    let mut builder = Builder {
        level,
        resolver,
        report,
        warnings,
        planes: Vec::new(),
        sources: Sources::default(),
    };
    for candidate in &choice.layers {
        if let Some(part) = candidate.part {
            builder.report.add_layer(candidate.name, part.reason);
        }
        match (candidate.id, candidate.part) {
            (LayerId::Tiles(index), _) => builder
                .tile_layer(&level.layers[index], candidate)
                .with_context(|| format!("layer \"{}\"", candidate.name))?,
            (LayerId::Objects(index), Some(part)) => {
                let layer = &level.object_layers[index];
                for object in level.objects_in(layer) {
                    builder
                        .object(object, part, layer.grid_size)
                        .with_context(|| object.place())?;
                }
            }
            (LayerId::Objects(_), None) => {}
        }
    }
    let (mut planes, sources) = (builder.planes, builder.sources);
    sources.make_walls(&mut planes, &resolver.effort, report, warnings)?;

    let checker = Checker {
        level,
        choice: &choice,
        walls: Blocking::of_walls(planes.iter().find(|plane| plane.walls)),
        resolver,
        warnings,
    };
    checker.run()?;
    Ok(planes)
}

struct Builder<'a, 'b, 'o> {
    level: &'a Level,
    resolver: &'b mut Resolver<'o>,
    report: &'b mut Walls,
    warnings: &'b mut Warnings,
    planes: Vec<Plane<'a>>,
    sources: Sources<'a>,
}

impl<'a> Builder<'a, '_, '_> {
    fn tile_layer(&mut self, layer: &'a Layer, candidate: &Candidate<'_>) -> Result<()> {
        if !is_packable(layer) {
            let [width, height] = layer.tile_size;
            let why = format!(
                "tiles are {width}x{height} px; the core needs square ones of up to {MAX_TILE_SIZE}"
            );
            if candidate.part.is_some() || !self.level.layers.iter().any(is_packable) {
                bail!("its {why}");
            }
            let text = format!("layer \"{:.60}\" is left out, as its {why}", layer.name);
            self.warnings.add(WarningKind::Dropped, text);
            return Ok(());
        }
        if layer.parallax && candidate.part.is_some() {
            let text = format!(
                "layer \"{:.60}\" has parallax, which its walls ignore",
                layer.name
            );
            self.warnings.add(WarningKind::Dropped, text);
        }
        for (depth, (cells, counts)) in layer.grid.planes().zip(&layer.counts).enumerate() {
            ensure!(
                counts.len() <= MOST_TILE_KINDS,
                "it uses more than {MOST_TILE_KINDS} different tiles; move some to another layer"
            );
            // Wherever there is a stack there is a tile in its lowest plane, which stands for it.
            let part = candidate.part.filter(|_| depth == 0);
            let fallback = part.map_or(Fallback::OPEN, |part| part.fallback);
            let (mut entries, mut tiles) = (Vec::new(), HashMap::new());
            for count in counts {
                let size = layer.tile_size[0];
                let tile = self.resolver.tile(self.level, count.gid, size, fallback)?;
                self.account_for(&tile, layer, count, candidate.part.is_some(), depth);
                entries.push(Entry {
                    cell: count.gid,
                    source: count.gid,
                    tile: tile.tile,
                    roles: tile.roles,
                });
                if tile.matters() {
                    tiles.insert(count.gid, tile);
                }
            }
            if candidate.part.is_some() {
                let plane = self.planes.len();
                self.sources.planes.push(SourcePlane {
                    plane,
                    layer,
                    cells,
                    tiles,
                });
            }
            self.planes.push(Plane::of(layer, depth, entries));
        }
        Ok(())
    }

    /// Counts a tile in the report, and passes on the doubts about it.
    fn account_for(
        &mut self,
        tile: &Resolved,
        layer: &Layer,
        count: &TileCount,
        in_walls: bool,
        depth: usize,
    ) {
        if in_walls && (tile.marked || depth == 0) {
            let kind = shapes::kind_of(tile.tile.shape);
            self.report.count(kind, &tile.rule, count.cells);
        }
        let moved = (layer.off_grid.contains(&count.gid) && tile.blocks()).then(|| {
            let text = "is placed between cells, and blocks the cell that its top left is in";
            Doubt::new(WarningKind::Approximation, text.into(), "")
        });
        for doubt in tile.doubts.iter().chain(&moved) {
            if in_walls || doubt.kind == WarningKind::Dropped {
                let text = doubt.about(&tile.label, &tile.handle);
                (self.warnings).add_at(doubt.kind, || layer.place(count.first), count.cells, text);
            }
        }
    }

    fn object(&mut self, object: &'a Object, part: Part, grid_size: u32) -> Result<()> {
        let Some(mut resolved) = self.resolver.object(self.level, object, part.fallback)? else {
            return Ok(());
        };
        let (effect, meaning) = (resolved.effect, &mut resolved.meaning);
        let unsettled = self.resolver.options.unmarked.is_none();
        if meaning.effect.is_none()
            && effect == Effect::Solid
            && !object.kind.is_empty()
            && unsettled
        {
            let text = "is taken as solid, as its class does not say";
            (meaning.doubts).push(Doubt::new(WarningKind::Guess, text.into(), "SHAPE"));
        }
        if effect == Effect::Solid && resolved.paths.iter().any(|path| !path.closed) {
            let text = "is a line, which has no inside; it is taken as a thin wall, or as the \
                        ground beneath it where it slopes";
            (meaning.doubts).push(Doubt::new(WarningKind::Approximation, text.into(), ""));
        }
        for doubt in &meaning.doubts {
            let text = doubt.about("the object", &object.kind);
            self.warnings.add_at(doubt.kind, || object.place(), 1, text);
        }
        let behaviour = (effect, meaning.flags, meaning.roles);
        self.sources
            .add_object(object, behaviour, resolved.paths, grid_size);
        Ok(())
    }
}
