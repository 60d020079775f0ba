//! Where the water is, and what it does to a body that is in it.
//!
//! Water fills the bottom of its tank's box, and covers the same pixels in both views. Upright its
//! top edge is a surface. From above that edge is a shore, which moves like a tide.

use super::body::BodyState;
use super::physics::{ALIVE, BOB, BRAKE, LEGS, MACHINERY, SINK};
use super::snapshot::{BodyKind, EventKind};
use super::state::RoomState;
use crate::game::room::{BODY, Room, Tank, View};
use crate::{Axis, Fixed, Point, Rect, Rules, Side, Vector, centre, point, rect, vector};

/// The share of its speed across that a load keeps in each step under water.
const DRAG: Fixed = Fixed::ratio(5, 8);
/// From above, a body counts as afloat this far short of its draft, so that one that was bobbing
/// when the room tipped is still afloat.
const SHALLOWS: Fixed = Fixed::new(2);
/// The least speed across at which a shot skips, and the least at which it then leaves the water.
const SKIP: Fixed = Fixed::new(3);

/// A tank's water, if it has any.
fn water(tank: &Tank, level: Fixed) -> Option<Rect> {
    let (area, top) = (tank.area, Fixed::new(tank.area.max_y()) - level);
    (level > Fixed::ZERO).then(|| rect(area.min_x(), top, area.width(), level))
}

impl RoomState {
    /// The index and the surface of the first water that is at or below a point.
    fn water_below(&self, room: &Room, at: Point) -> Option<(usize, Fixed)> {
        let tanks = room.tanks.iter().zip(self.levels).enumerate();
        let below = tanks.filter_map(|(index, (tank, level))| {
            let water = water(tank, level)?;
            let over = (water.min_x()..water.max_x()).contains(&at.x) && at.y < water.max_y();
            over.then_some((index, water.min_y()))
        });
        below.min_by_key(|&(_, surface)| surface)
    }

    /// How far the bottom of a body is under the water, or zero.
    pub fn depth_of(&self, room: &Room, index: usize) -> Fixed {
        if room.tanks.is_empty() {
            return Fixed::ZERO;
        }
        let rect = self.rect_of(index);
        let water = self.water_below(room, centre(rect));
        water.map_or(Fixed::ZERO, |(_, surface)| {
            (rect.max_y() - surface).max(Fixed::ZERO)
        })
    }

    /// The depth at which a body floats with nothing on it. For one that sinks, the depth at which
    /// the water has hold of it.
    pub fn draft_of(&self, index: usize) -> Fixed {
        let body = &self.bodies[index];
        Fixed::new(match body.kind {
            BodyKind::Cork => body.rect.height().floor() / 3,
            _ => BODY / 2,
        })
    }

    /// Whether the water has hold of a body. It has none on one in flight, in a bubble or on a raft.
    pub fn is_immersed(&self, room: &Room, index: usize) -> bool {
        !room.tanks.is_empty()
            && self.bodies[index].state == BodyState::Free
            && self.depth_of(room, index) >= self.draft_of(index) - SHALLOWS
            && self.raft_under(room, index).is_none()
    }

    /// Whether a body is immersed, and of a kind that floats.
    pub fn is_afloat(&self, room: &Room, index: usize) -> bool {
        self.bodies[index].floats() && self.is_immersed(room, index)
    }

    /// The tank that a body is afloat in.
    pub fn tank_bearing(&self, room: &Room, index: usize) -> Option<usize> {
        let (tank, _) = self.water_below(room, centre(self.rect_of(index)))?;
        self.is_afloat(room, index).then_some(tank)
    }

    /// Upright, sets the velocity of a load that is in the water.
    pub fn sink_or_float(&mut self, room: &Room, index: usize) {
        let depth = self.depth_of(room, index);
        if depth == Fixed::ZERO || self.bodies[index].state != BodyState::Free {
            return;
        }
        let was = self.velocity_of(index);
        let wanted = match self.bodies[index].kind {
            BodyKind::Cork => self.cork_rise(index, depth),
            _ => (was.y + LEGS.gravity).min(SINK),
        };
        let down = match was.y > BOB {
            true => wanted.max(was.y - BRAKE),
            false => wanted,
        };
        self.change(index, |actor| {
            actor.velocity = vector(was.x * DRAG, down - actor.gravity);
        });
    }

    /// Notes whether a body is in the water now that it has moved. A shot that has met the water
    /// skips off it or stops.
    #[inline(never)]
    pub fn meet_water(&mut self, room: &Room, index: usize) {
        let (body, depth) = (self.bodies[index], self.depth_of(room, index));
        let (velocity, flat) = (self.velocity_of(index), self.view == View::Flat);
        let soaked = depth > Fixed::ZERO && self.is_immersed(room, index);
        let wet = match body.state {
            _ if flat => soaked,
            BodyState::Free | BodyState::Flying(_) => depth > Fixed::ZERO,
            BodyState::Wrapped | BodyState::Lost(..) => false,
        };
        (self.bodies[index].wet, self.bodies[index].soaked) = (wet, soaked);
        let at = match flat {
            true => centre(body.rect),
            false => point(centre(body.rect).x, body.rect.max_y() - depth),
        };
        if wet && matches!(body.state, BodyState::Flying(_)) {
            let on_surface = depth <= LEGS.max_fall;
            if on_surface && velocity.y < Fixed::ZERO {
                return;
            } else if on_surface && velocity.x.abs() >= velocity.y.max(SKIP) {
                // It rebounds from the surface itself, however far this step took it in.
                self.shift(index, vector(0, -depth));
                self.bodies[index].rect = self.rect_of(index);
                self.change(index, |actor| actor.velocity.y = -velocity.y.max(SKIP));
                self.bodies[index].wet = false;
                return self.emit(EventKind::Skipped, at);
            }
            self.bodies[index].state = BodyState::Free;
        }
        if wet && !body.wet && (flat || velocity.y > SINK) {
            self.emit(EventKind::Splashed(body.kind), at);
        }
    }

    /// As much of a beetle's `step` as keeps it out of the water. A beetle that the water has caught
    /// takes no step at all.
    pub fn dry_part_of(&self, room: &Room, beetle: usize, step: Vector) -> Vector {
        if room.tanks.is_empty() {
            return step;
        } else if self.is_immersed(room, beetle) {
            return Vector::zero();
        }
        let middle = centre(self.rect_of(beetle));
        let is_water = |at: Point| {
            self.water_below(room, at).is_some_and(|(_, surface)| {
                // Upright it also shuns a drop that ends in the water.
                let drop = vector(0, surface - at.y);
                let floor = || self.world.ray(at, drop, Rules::DEFAULT, ALIVE | MACHINERY);
                surface <= at.y || self.view == View::Upright && floor().is_none()
            })
        };
        let dry = |axis: Axis, distance: Fixed| {
            let side = match (axis, distance < Fixed::ZERO) {
                (Axis::X, true) => Side::Left,
                (Axis::X, false) => Side::Right,
                (Axis::Y, true) => Side::Top,
                (Axis::Y, false) => Side::Bottom,
            };
            let nose = middle + side.toward(Fixed::new(BODY / 2 - 1));
            let stops =
                distance != Fixed::ZERO && self.raft_at(room, nose).is_none() && is_water(nose);
            if stops { Fixed::ZERO } else { distance }
        };
        vector(dry(Axis::X, step.x), dry(Axis::Y, step.y))
    }
}
