//! What the controller finds around a body: walls, ladders, slopes and lifts.

use super::pad::Pad;
use super::tuning::{Grip, Tuning};
use crate::collision::actor_id::ActorId;
use crate::collision::bounds::MAX_SIZE;
use crate::collision::fixed::Fixed;
use crate::collision::geometry::{Rect, Side, Vector, centre, rect, vector};
use crate::collision::store::TileStore;
use crate::collision::sweep::outcome::Obstacle;
use crate::collision::tile::{Shape, TileAt};
use crate::collision::world::actor::Role;
use crate::collision::world::referee::StatefulReferee;
use crate::collision::world::state::World;

/// The smallest distance.
pub const BIT: Fixed = Fixed::from_bits(1);

pub struct Surroundings<'w, 'a, S, const N: usize, const E: usize, R> {
    pub world: &'w World<'a, S, N, E, R>,
    pub id: ActorId,
    pub body: Rect,
    pub tuning: &'w Tuning,
}

/// What is against one side of the body.
#[derive(Default)]
pub struct Beside {
    pub wall: bool,
    pub gripped: bool,
}

impl<S: TileStore, const N: usize, const E: usize, R: StatefulReferee>
    Surroundings<'_, '_, S, N, E, R>
{
    /// The velocity for climbing the wall on `side`.
    pub fn climb_wall(&self, side: Side, direction: i8) -> Vector {
        let speed = self.tuning.climb;
        if direction >= 0 {
            return vector(0, speed * i32::from(direction.signum()));
        }
        match self.beside(side, -speed) {
            // The wall goes on, but there is no more of it to hold.
            Beside {
                wall: true,
                gripped: false,
            } => Vector::zero(),
            // Leaning in lets the corner nudge take the body over the top, flush with it.
            _ => vector(speed / 2 * side.sign(), -speed),
        }
    }

    /// What would touch a side of the body if it were `lower` down.
    pub fn beside(&self, side: Side, lower: Fixed) -> Beside {
        let mut beside = Beside::default();
        let Some(actor) = self.world.actor(self.id) else {
            return beside;
        };
        if self.tuning.grip == Grip::Nothing {
            return beside;
        }
        let body = self.body;
        let x = if side == Side::Left {
            body.min_x() - BIT
        } else {
            body.max_x()
        };
        let strip = rect(x, body.min_y() + lower, BIT, body.height());
        let mut touch = |flags: u8, layers: u16| {
            beside.wall = true;
            beside.gripped |= match self.tuning.grip {
                Grip::Nothing => false,
                Grip::Everything => true,
                Grip::Only {
                    flags: these,
                    layers: those,
                } => flags & these != 0 || layers & those != 0,
            };
        };
        for tile in self.world.map().tiles_in(strip) {
            let is_wall = match tile.shape {
                Shape::Solid => tile.flags == 0 || tile.flags & actor.rules.blocked_by != 0,
                Shape::SolidBox { .. } => {
                    let part = self.world.map().cell_rect(tile.cell).intersection(&strip);
                    part.is_some_and(|part| self.world.map().overlaps(part, actor.rules))
                }
                _ => false,
            };
            if is_wall {
                touch(tile.flags, 0);
            }
        }
        self.world.actors_in(strip, actor.mask, |other| {
            let solid = self
                .world
                .actor(other)
                .filter(|other| other.role == Role::Solid);
            if let Some(solid) = solid.filter(|solid| solid.mask & actor.layers != 0) {
                touch(0, solid.layers);
            }
        });
        beside
    }

    /// The ladder tile nearest to the top of the body that its middle is on. It looks `lower` below
    /// the feet too.
    pub fn ladder(&self, lower: Fixed) -> Option<TileAt> {
        let flags = self.tuning.ladder_flags;
        let spine = rect(
            centre(self.body).x,
            self.body.min_y(),
            BIT,
            self.body.height() + lower,
        );
        (flags != 0).then(|| {
            self.world
                .map()
                .tiles_in(spine)
                .find(|tile| tile.flags & flags != 0)
        })?
    }

    /// The velocity for climbing a ladder: it stops level with the top, and eases to the middle.
    pub fn climb_ladder(&self, ladder: &TileAt, pad: Pad) -> Vector {
        let (map, speed) = (self.world.map(), self.tuning.climb.abs());
        let mut velocity = vector(
            speed * i32::from(pad.x.signum()),
            speed * i32::from(pad.y.signum()),
        );
        if pad.x == 0 && pad.y != 0 {
            let off_middle = centre(map.cell_rect(ladder.cell)).x - centre(self.body).x;
            velocity.x = Fixed::ZERO.approach(off_middle, speed);
        }
        if map.get_tile_at(ladder.origin - vector(0, BIT)).flags & self.tuning.ladder_flags == 0 {
            velocity.y = velocity.y.max(ladder.origin.y - self.body.max_y());
        }
        velocity
    }

    pub fn is_slope(&self, ground: Obstacle) -> bool {
        let Obstacle::Tile(cell) = ground else {
            return false;
        };
        let shape = self.world.map().get_tile(cell).shape;
        matches!(
            shape,
            Shape::Slope(_) | Shape::GentleSlope { .. } | Shape::OneWaySlope { .. }
        )
    }

    /// The last move of a solid that has just sunk away from under the body's feet.
    pub fn missed_lift(&self) -> Option<Vector> {
        let (mut missed, reach) = (None, Fixed::new(MAX_SIZE));
        let actor = self.world.actor(self.id)?;
        self.world
            .actors_in(self.body.inflate(reach, reach), actor.mask, |id| {
                let (by, Some((lift, solid))) = (
                    self.world.carried(id),
                    self.world.rect(id).zip(self.world.actor(id)),
                ) else {
                    return;
                };
                let holds = matches!(solid.role, Role::Solid | Role::OneWay(Side::Top))
                    && solid.mask & actor.layers != 0;
                let feet = self.body.translate(by);
                let lands = feet.max_y() == lift.min_y()
                    && feet.min_x() < lift.max_x()
                    && lift.min_x() < feet.max_x();
                if holds
                    && lands
                    && by != Vector::zero()
                    && missed.is_none_or(|(other, _)| id < other)
                {
                    missed = Some((id, by));
                }
            });
        missed.map(|(_, by)| by)
    }
}
