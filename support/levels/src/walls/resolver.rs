//! Turns a tile's meaning and drawing into shapes in cells, flipped and scaled as the tile is.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use warren::pack::Flips;
use warren::{MAX_TILE_SIZE, Shape};

use super::doubt::Doubt;
use super::marks::Marks;
use super::meaning::{Authority, Meaning};
use super::placed_tile::PlacedTile;
use super::resolved::{Fallback, Resolved, ResolvedObject};
use crate::geometry::{self, Path};
use crate::limits::Effort;
use crate::model::{Gid, Level, Object, Outline, Scaling, TileInfo};
use crate::options::Options;
use crate::roles::Roles;
use crate::shapes::{self, Effect, Form};
use crate::warning::WarningKind;

/// A drawing that reaches less than this far into the next cell was not meant to, in pixels.
const OVERHANG: f64 = 1.5;

/// The most tiles that are remembered. Maps that embed their tilesets share none.
const MOST_REMEMBERED: usize = 1 << 15;

/// A tileset (by the address of its tiles), an id, flips, a cell's size, and the layer's fallback.
type Key = (usize, u32, u32, u32, Fallback);

/// Resolves tiles, and remembers them for the other layers and levels of the project.
pub struct Resolver<'a> {
    pub options: &'a Options,
    pub effort: Effort,
    known: HashMap<Key, Rc<Resolved>>,
}

impl<'a> Resolver<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            effort: Effort::new(),
            known: HashMap::new(),
        }
    }

    pub fn meaning(&self, marks: Marks<'_>) -> Result<Meaning> {
        self.effort.spend(marks.cost(&self.options.tiles))?;
        Ok(Meaning::of(marks, &self.options.tiles))
    }

    /// A tile in a cell of `size` pixels.
    pub fn tile(
        &mut self,
        level: &Level,
        gid: Gid,
        size: u32,
        fallback: Fallback,
    ) -> Result<Rc<Resolved>> {
        let Some((tileset, id)) = level.tileset_of(gid) else {
            return Ok(Rc::default());
        };
        let size = size.clamp(1, MAX_TILE_SIZE as u32);
        let flip_bits = gid.normalised().0 & !Gid::NUMBER;
        let key = (
            Arc::as_ptr(&tileset.tiles).addr(),
            id,
            flip_bits,
            size,
            fallback,
        );
        self.effort.spend(32)?;
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        self.effort.spend(1024)?;
        if self.known.len() >= MOST_REMEMBERED {
            self.known.clear();
        }
        let placed = PlacedTile {
            tileset,
            id,
            flips: gid.flips(),
            size,
        };
        let mut resolved = self.resolve(placed, fallback)?;
        self.check_frames(placed, fallback, &mut resolved)?;
        Ok(self.known.entry(key).or_insert(Rc::new(resolved)).clone())
    }

    /// An object in a layer of walls, unless it is a point or text, which have no area.
    pub fn object(
        &self,
        level: &Level,
        object: &Object,
        fallback: Fallback,
    ) -> Result<Option<ResolvedObject>> {
        if matches!(object.outline, Outline::Point | Outline::Text) || object.size == [0.0; 2] {
            return Ok(None);
        }
        let mut meaning = self.meaning(Marks::of_object(object))?;
        meaning.roles = meaning.roles | fallback.roles;
        let tile = match object.outline {
            Outline::Tile(gid) => level.tileset_of(gid).map(|tile| (tile, gid.flips())),
            _ => None,
        };
        let flips = tile.map_or(Flips::default(), |(_, flips)| flips);
        // From a fraction of the object's box to the level.
        let stretch = |[x, y]: [f64; 2]| {
            let [x, y] = geometry::flip([x, y], [1.0; 2], flips);
            object.to_level([x * object.size[0], y * object.size[1]])
        };
        let mut paths = Vec::new();
        if let Some(form) = meaning.form {
            let size = object.size[0].abs().clamp(1.0, 256.0).round();
            let path = Path::closed(form.sized(size as u32).polygon(size));
            paths.push(path.map(|point| stretch(point.map(|along| along / size))));
        } else if let Some(((tileset, id), _)) = tile {
            let [width, height] = tileset.size_of(id).map(|side| side.max(1.0));
            let drawing = self
                .drawing(tileset.tiles.get(&id), &mut meaning)?
                .into_iter();
            paths.extend(drawing.map(|path| path.map(|[x, y]| stretch([x / width, y / height]))));
        }
        if paths.is_empty() {
            paths.push(Path::of(object));
        }
        Ok(Some(ResolvedObject {
            effect: fallback.apply(meaning.effect, false).flipped(flips),
            meaning,
            paths,
        }))
    }

    fn resolve(&self, tile: PlacedTile<'_>, fallback: Fallback) -> Result<Resolved> {
        let info = tile.tileset.tiles.get(&tile.id);
        let mut meaning = self.meaning(Marks::of_tile(tile.tileset, tile.id))?;
        let drawing = self.drawing(info, &mut meaning)?;
        let has_drawing = !drawing.is_empty();
        let effect = match meaning.authority {
            Authority::Rule => meaning.effect.unwrap_or(Effect::Open),
            _ => fallback.apply(meaning.effect, has_drawing),
        };
        let (label, handle) = tile.names();
        let mut resolved = Resolved {
            roles: meaning.roles | fallback.roles,
            marked: meaning.effect.is_some() || has_drawing,
            by_flag: meaning.authority == Authority::Rule,
            rule: match meaning.effect {
                Some(_) => format!("by {}", meaning.mark),
                None if fallback.roles != Roles::NONE => "by their layer".into(),
                None => "unmarked".into(),
            },
            doubts: std::mem::take(&mut meaning.doubts),
            label,
            handle,
            ..Resolved::default()
        };

        // A name for the whole shape overrules a drawing. A name for an effect applies to it.
        let overruled = effect == Effect::Open
            || meaning.form.is_some()
            || meaning.authority == Authority::Rule
            || (meaning.authority == Authority::ShapeProperty && effect == Effect::Solid);
        if has_drawing {
            let drawn = if overruled {
                Effect::Solid
            } else {
                effect.flipped(tile.flips)
            };
            let mut cut = Resolved::default();
            self.cut(tile, tile.place(drawing), drawn, &mut cut)?;
            if !overruled {
                (resolved.tile, resolved.overhang) = (cut.tile, cut.overhang);
                resolved.doubts.extend(cut.doubts);
                resolved.rule = "as drawn in the collision editor".into();
            } else {
                self.name_shape(tile, &meaning, effect, &mut resolved)?;
                let differs =
                    shapes::split(cut.tile.shape).1 != shapes::split(resolved.tile.shape).1;
                let stated = (Authority::Name..Authority::Rule).contains(&meaning.authority);
                if stated && (differs || effect == Effect::Open) {
                    let text = format!("has a drawn shape, which {} overrules", meaning.mark);
                    let offer = tile.offer(resolved.tile.shape);
                    resolved
                        .doubts
                        .push(Doubt::new(WarningKind::Conflict, text, offer));
                }
            }
        } else {
            self.name_shape(tile, &meaning, effect, &mut resolved)?;
            add_guesses(tile, &meaning, &mut resolved);
        }
        if meaning.authority == Authority::Implied && effect.blocks() {
            let text = format!("is taken to be one-way, going by {}", meaning.mark);
            (resolved.doubts).push(Doubt::new(WarningKind::Guess, text, "one_way_top"));
        }
        resolved.marked_solid = resolved.marked && resolved.tile.shape == Shape::Solid;
        resolved.tile.flags = meaning.flags;
        Ok(resolved)
    }

    /// Gives a tile the shape that its marks name.
    fn name_shape(
        &self,
        tile: PlacedTile<'_>,
        meaning: &Meaning,
        effect: Effect,
        resolved: &mut Resolved,
    ) -> Result<()> {
        let effect = effect.flipped(tile.flips);
        let form = meaning
            .form
            .map_or(Form::FULL, |form| form.sized(tile.size));
        if let Some(form) = form.flipped(tile.flips) {
            resolved.tile.shape = shapes::compose(effect, form);
            return Ok(());
        }
        let size = f64::from(tile.size);
        let steep =
            Path::closed(form.polygon(size)).map(|at| geometry::flip(at, [size; 2], tile.flips));
        self.cut(tile, vec![steep], effect, resolved)
    }

    /// The outlines drawn on a tile. A drawn shape may have marks of its own, which then count as
    /// the tile's. If they differ, only the shapes that block the most are kept.
    fn drawing(&self, info: Option<&TileInfo>, tile: &mut Meaning) -> Result<Vec<Path>> {
        let mut parts = Vec::new();
        for object in info.iter().flat_map(|info| &info.drawing) {
            self.effort.spend(256 + 64 * object.points.len())?;
            parts.push((self.meaning(Marks::of_object(object))?, object));
        }
        let strength = |meaning: &Meaning| match meaning.effect {
            Some(Effect::Open) => 0,
            Some(Effect::Sensor) => 1,
            Some(Effect::OneWay(_)) => 2,
            Some(Effect::Solid) | None => 3,
        };
        let Some((strongest, _)) = parts.iter().max_by_key(|(meaning, _)| strength(meaning)) else {
            return Ok(Vec::new());
        };
        let says_more = tile.effect.is_none_or(|own| own == Effect::Solid)
            && tile.authority < Authority::ShapeProperty
            && (strongest.effect).is_some_and(|e| e != Effect::Solid || tile.effect.is_none());
        if says_more {
            (tile.effect, tile.authority) =
                (strongest.effect, strongest.authority.min(Authority::Name));
            tile.mark = format!("{} of its drawn shape", strongest.mark);
        }
        tile.roles = parts
            .iter()
            .fold(tile.roles, |all, (own, _)| all | own.roles);
        let kept = parts
            .iter()
            .filter(|(own, _)| strength(own) == strength(strongest));
        let paths: Vec<Path> = kept.map(|(_, object)| Path::of(object)).collect();
        if paths.len() < parts.len() && tile.authority != Authority::Rule {
            let text = "has drawn shapes of different kinds, and a cell holds one; only those that \
                        block the most are kept";
            (tile.doubts).push(Doubt::new(WarningKind::Dropped, text.into(), "SHAPE"));
        }
        Ok(paths)
    }

    /// Cuts outlines into the tile's own cell and the cells round it.
    fn cut(
        &self,
        tile: PlacedTile<'_>,
        paths: Vec<Path>,
        effect: Effect,
        to: &mut Resolved,
    ) -> Result<()> {
        let size = tile.size;
        let has_line = effect == Effect::Solid && paths.iter().any(|path| !path.closed);
        let overhang = match effect {
            // A one-way face is only one pixel thick.
            Effect::OneWay(_) => 0.0,
            _ => OVERHANG.min(size.into()),
        };
        let (mut all_exact, mut any) = (true, false);
        shapes::rasterise(paths, effect, size, &self.effort, |cell, fit| {
            let (shape, exact) = fit.shape(effect);
            match cell {
                [0, 0] => to.tile.shape = shape,
                _ if fit.thickness < overhang => return Ok(()),
                _ => to.overhang.push((cell, shape)),
            }
            (all_exact, any) = (all_exact && exact, true);
            self.effort.spend(256)
        })?;
        let what = match () {
            () if !any => "a drawn shape that is too small to collide with",
            () if has_line => "a drawn line, which has no inside",
            () if !all_exact => "a shape that is not a box, or a slope of 1 in 1, 2 or 4",
            () => return Ok(()),
        };
        let (text, offer) = match (to.overhang.is_empty(), tile.offer(to.tile.shape)) {
            (true, offer) if !offer.is_empty() => {
                (format!("has {what}; the nearest, {offer}, is used"), offer)
            }
            _ => (
                format!("has {what}; the nearest shapes are used"),
                String::new(),
            ),
        };
        to.doubts
            .push(Doubt::new(WarningKind::Approximation, text, offer));
        Ok(())
    }

    /// The walls do not move, so an animation whose frames collide differently is warned of.
    fn check_frames(
        &self,
        tile: PlacedTile<'_>,
        fallback: Fallback,
        own: &mut Resolved,
    ) -> Result<()> {
        let info = tile.tileset.tiles.get(&tile.id);
        if own.by_flag {
            return Ok(());
        }
        for &id in info.iter().flat_map(|info| &info.frames) {
            self.effort.spend(1024)?;
            let frame = self.resolve(PlacedTile { id, ..tile }, fallback)?;
            if frame.marked && frame.tile.shape != own.tile.shape {
                let text = format!("is animated, and the different shape of frame {id} is ignored");
                let offer = tile.offer(own.tile.shape);
                own.doubts
                    .push(Doubt::new(WarningKind::Dropped, text, offer));
                break;
            }
        }
        Ok(())
    }
}

/// Adds what is doubtful about a tile that has no drawing.
fn add_guesses(tile: PlacedTile<'_>, meaning: &Meaning, resolved: &mut Resolved) {
    let name = shapes::name_of(resolved.tile.shape);
    if let (Some(mark), None) = (&meaning.vague, meaning.form) {
        let text = format!("has {mark}, which does not give a shape; it is taken as {name}");
        resolved
            .doubts
            .push(Doubt::new(WarningKind::Guess, text, "SHAPE"));
    }
    let [width, height] = tile.tileset.size_of(tile.id);
    let is_larger = tile.tileset.scaling == Scaling::None && width.max(height) > tile.size.into();
    if is_larger && shapes::blocks(resolved.tile.shape) && meaning.authority != Authority::Rule {
        let text = format!(
            "the tiles of \"{:.60}\" are larger than a cell, and one with no drawn shape blocks \
             only the cell that it is placed in",
            tile.tileset.name
        );
        resolved
            .doubts
            .push(Doubt::general(WarningKind::Approximation, text));
    }
}
