//! Describes the bodies and the movers as a [`Snapshot`], and checks that they are consistent.

use heapless::{Vec, VecView};

use super::body::{BUNNY, Body, BodyState, Shot};
use super::physics::pixel;
use super::snapshot::{BodyKind, Figure, MoverState, Pose, Snapshot};
use super::state::RoomState;
use crate::game::room::{Room, View};
use crate::{Fixed, Footing, Side};

/// How far above a flat room's floor a bubble holds what it carries.
const FLOAT: u8 = 3;
/// The highest that a shot is drawn above a flat room's floor.
const ARC: i32 = 10;

impl RoomState {
    /// A snapshot with the shaft at `shaft`, and without the parts that the other things fill in.
    /// `started` is whether a step has been played.
    pub fn describe(&self, room: &Room, shaft: Fixed, started: bool) -> Snapshot {
        let absent = Figure {
            at: room.start,
            facing: Side::Right,
            stride: 0,
            height: 0,
            resting: true,
            lost: None,
        };
        let mut snapshot = Snapshot {
            view: self.view,
            shaft,
            bunny: absent,
            pose: self.pose(started),
            movers: Vec::new(),
            plates: self.plates,
            balls: Vec::new(),
            beetles: Vec::new(),
            corks: Vec::new(),
            levels: Vec::new(),
            kickers: Vec::new(),
            bellows: Vec::new(),
            bubbles: Vec::new(),
            coin: room.coin.is_some() && !self.tally.coin,
            finished: None,
            hopeless: None,
            show_works: false,
        };
        // Each list has space for the most that a room can hold.
        for body in &self.bodies {
            let figure = self.figure(body);
            let figures: &mut VecView<Figure> = match body.kind {
                BodyKind::Bunny => {
                    snapshot.bunny = figure;
                    continue;
                }
                BodyKind::Ball => &mut snapshot.balls,
                BodyKind::Beetle => &mut snapshot.beetles,
                BodyKind::Cork => &mut snapshot.corks,
            };
            figures.push(figure).ok();
        }
        let jammed = self.jam.map(|(jam, _)| jam.solid);
        for mover in &self.movers {
            let rect = self.world.rect(mover.id);
            let state = MoverState {
                at: rect.map_or(room.start, |rect| pixel(rect.origin)),
                phase: mover.phase.round(),
                jammed: jammed == Some(mover.id),
            };
            snapshot.movers.push(state).ok();
        }
        snapshot
    }

    fn figure(&self, body: &Body) -> Figure {
        Figure {
            at: pixel(body.rect.origin),
            facing: body.facing,
            stride: body.stride(),
            height: match (body.state, self.view) {
                (BodyState::Flying(shot), View::Flat) => height_of(shot),
                (BodyState::Wrapped, View::Flat) => FLOAT,
                _ => 0,
            },
            resting: body.state == BodyState::Free
                && !body.airborne
                && (self.world.actor(body.id))
                    .is_some_and(|actor| actor.velocity.x.abs() < Fixed::ratio(1, 4)),
            lost: match body.state {
                BodyState::Lost(fate, steps) => Some((fate, steps)),
                _ => None,
            },
        }
    }

    fn pose(&self, started: bool) -> Pose {
        let Some(body) = self.bodies.get(BUNNY) else {
            return Pose::Idle;
        };
        if let Some((jam, _)) = self.jam.filter(|(jam, _)| jam.against == body.id)
            && self.world.contact(body.id, jam.side.opposite()).is_some()
        {
            return Pose::Squeezed(jam.side.opposite());
        }
        let footing = if self.view == View::Flat {
            Footing::Ground
        } else {
            self.bunny.legs.footing()
        };
        match footing {
            _ if body.state == BodyState::Wrapped || !started => Pose::Idle,
            _ if self.view == View::Flat && matches!(body.state, BodyState::Flying(_)) => {
                Pose::Rise
            }
            _ if self.bunny.paddling => Pose::Paddle,
            _ if self.bunny.landing > 0 && footing != Footing::Jump => Pose::Land,
            Footing::Cling(_) => Pose::Cling,
            Footing::Ground if self.bunny.pushing > 0 => Pose::Push,
            Footing::Ground if self.bunny.moving => Pose::Run,
            Footing::Ground => Pose::Idle,
            _ if self.velocity_of(BUNNY).y < Fixed::ZERO => Pose::Rise,
            _ => Pose::Fall,
        }
    }

    /// Checks what must hold after every step, for the soak tests.
    pub fn check(&self, room: &Room) -> Result<(), &'static str> {
        if self.bodies.len() != 1 + room.balls.len() + room.beetles.len() + room.corks.len() {
            return Err("a body is missing");
        }
        let live = || self.bodies.iter().filter(|body| !body.is_lost());
        for body in live() {
            if self.world.rect(body.id) != Some(body.rect) {
                return Err("a body is not where it is drawn");
            } else if self.world.is_embedded(body.id) {
                return Err("a body is inside a wall or a mover");
            } else if live().any(|other| other.id != body.id && other.rect.intersects(&body.rect)) {
                return Err("two bodies overlap");
            }
            let bubbles = self
                .bubbles
                .iter()
                .flatten()
                .filter(|bubble| bubble.id == body.id);
            if bubbles.count() != usize::from(body.state == BodyState::Wrapped) {
                return Err("a bubble and its cargo disagree");
            }
        }
        Ok(())
    }
}

/// How far above a flat room's floor to draw a shot.
fn height_of(shot: Shot) -> u8 {
    ((shot.range - shot.left).min(shot.left).floor() / 2).clamp(0, ARC) as u8
}
