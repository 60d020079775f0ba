//! The reference's answer to "has this body anywhere to go?", found by trying every thing in turn.

use warren::*;

use crate::reference::{self, START, Thing, bits};

/// A move so short that nothing changes along it, and long enough that rounding cannot block it.
const STEP: Fixed = Fixed::from_bits(64);

pub struct Scene<'s> {
    pub tiles: &'s dyn Fn(&Actor) -> &'s [Thing],
    pub actors: Vec<(ActorId, Rect, Actor)>,
    /// The solid that is pushing. It may have gone into its victim already.
    pub pusher: ActorId,
    /// Whether two bodies stop each other.
    pub blocks: fn(&Actor, &Actor) -> bool,
}

impl Scene<'_> {
    /// Whether a body could go a little way toward `side`: straight on or along a slope that it
    /// meets, with every body in its way doing the same.
    pub fn has_room(&self, id: ActorId, side: Side) -> bool {
        self.can_go(id, side, &[])
    }

    fn can_go(&self, id: ActorId, side: Side, behind: &[ActorId]) -> bool {
        let (body, actor, walls) = self.find(id, behind);
        let straight = side.toward(STEP);
        let surface = |wall: &Thing| {
            wall.stops(body, straight, START, actor.rules)
                .filter(|entry| entry.by_surface)
                .and(wall.surface)
        };
        let Some(surface) = walls.iter().find_map(surface) else {
            return self.can_move(id, straight, side, behind);
        };
        let [x, y] = surface.normal;
        let [across, down] = match side.axis() {
            Axis::X => [bits(straight.x), -x * bits(straight.x) / y],
            Axis::Y => [-y * bits(straight.y) / x, bits(straight.y)],
        };
        let turned = vector(
            Fixed::from_bits(across as i32),
            Fixed::from_bits(down as i32),
        );
        self.can_move(id, turned, side, behind)
    }

    fn can_move(&self, id: ActorId, by: Vector, side: Side, behind: &[ActorId]) -> bool {
        let (body, actor, walls) = self.find(id, behind);
        if behind.contains(&id)
            || reference::is_inside(&walls, body)
            || reference::first_stop(&walls, body, by, actor.rules).is_some()
        {
            return false;
        }
        let behind = [behind, &[id]].concat();
        let mut others = self
            .actors
            .iter()
            .filter(|(other_id, _, other)| *other_id != id && (self.blocks)(&actor, other));
        others.all(|&(other, area, _)| {
            match Thing::new(area, Shape::Solid).entry(body, by, START) {
                None => !area.intersects(&body),
                Some(entry) if [entry.by_x, entry.by_y][side.axis() as usize] => {
                    self.can_go(other, side, &behind)
                }
                Some(_) => self.can_move(other, by, side, &behind),
            }
        })
    }

    /// A body's box and actor, and the tiles and solids that can stop it.
    fn find(&self, wanted: ActorId, behind: &[ActorId]) -> (Rect, Actor, Vec<Thing>) {
        let &(_, body, actor) = self.actors.iter().find(|(id, ..)| *id == wanted).unwrap();
        let solids = self
            .actors
            .iter()
            .filter_map(|(id, area, other)| match other.role {
                _ if *id == self.pusher && behind.is_empty() => None,
                _ if actor.layers & other.mask == 0 || other.layers & actor.mask == 0 => None,
                Role::Solid => Some(Thing::new(*area, Shape::Solid)),
                Role::OneWay(side) => Some(Thing::new(*area, Shape::OneWay(side))),
                _ => None,
            });
        let walls = (self.tiles)(&actor).iter().copied().chain(solids);
        (body, actor, walls.collect())
    }
}

impl std::fmt::Display for Scene<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.actors.iter().try_for_each(|(id, area, actor)| {
            let Actor {
                role,
                kind,
                layers,
                rules,
                ..
            } = actor;
            writeln!(
                out,
                "{} {role:?} {area:?} kind {kind}, layers {layers}, {:?}",
                id.index(),
                rules.slopes
            )
        })
    }
}
