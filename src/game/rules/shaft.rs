//! The right hand: the crank turns one shaft, and the shaft drives everything.

use heapless::Vec;

use super::body::State;
use super::bunny::direction;
use super::{EventKind, Fate, RoomInput, Simulation, physics};
use crate::game::Buttons;
use crate::game::room::{MOVERS, Mover, Room, ShaftDrive, View};
use crate::{ActorId, Fixed, Jam, Obstacle, Point, Rect, Side, SolidMove, Trap, Vector};
use crate::{centre, point, rect};

/// Degrees a step that B with Left or Right turns the shaft.
pub const BUTTON_WIND: Fixed = Fixed::new(5);
/// Degrees a step that the shaft turns at most. Any more is dropped.
pub const TOP_SPEED: Fixed = Fixed::new(12);
/// Degrees of slack either way between the crank and the shaft, which swallow a resting hand.
const SLACK: Fixed = Fixed::ONE;
/// Degrees between clicks.
const NOTCH: i32 = 30;
/// Steps for which a jam shows, and between its complaints.
const JAM_STEPS: u8 = 20;

const FULL_TURN: Fixed = Fixed::new(360);

#[derive(Clone, Copy, Debug)]
pub(super) struct Shaft {
    pub angle: Fixed,
    slack: Fixed,
    /// The part of a degree that the tally has yet to count.
    uncounted: Fixed,
    /// The last jam, and for how much longer it shows.
    pub jam: Option<(Jam, u8)>,
}

impl Shaft {
    pub const NEW: Self = Self {
        angle: Fixed::ZERO,
        slack: Fixed::ZERO,
        uncounted: Fixed::ZERO,
        jam: None,
    };

    /// How far the hands ask the shaft to turn.
    fn read(&mut self, input: RoomInput) -> Fixed {
        let slack = self.slack + input.crank;
        self.slack = slack.clamp(-SLACK, SLACK);
        let mut turn = slack - self.slack;
        if input.buttons.contains(Buttons::B) {
            turn +=
                BUTTON_WIND * i32::from(direction(input.buttons, Buttons::LEFT, Buttons::RIGHT));
        }
        turn.clamp(-TOP_SPEED, TOP_SPEED)
    }
}

/// A mover in play.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moving {
    pub id: ActorId,
    /// Pixels along its track, and for one that returns, on round the way back.
    pub phase: Fixed,
}

/// A kicker's or bellows' spring.
#[derive(Clone, Copy, Debug)]
pub(super) struct Coil {
    /// Degrees wound.
    pub wound: Fixed,
    /// Steps since it went off.
    pub since: u8,
}

impl Coil {
    pub const SLACK: Self = Self {
        wound: Fixed::ZERO,
        since: u8::MAX,
    };

    /// Winds or unwinds, and says whether it went off.
    fn wind(&mut self, drive: ShaftDrive, turn: Fixed) -> bool {
        self.wound = (self.wound + turn * drive.degrees.signum()).max(Fixed::ZERO);
        let full = Fixed::new(drive.degrees).abs();
        let goes_off = self.wound >= full;
        if goes_off {
            // What is over is kept, so that it goes off at the same angles however fast it is wound.
            *self = Self {
                wound: (self.wound - full).min(TOP_SPEED),
                since: 0,
            };
        }
        goes_off
    }
}

impl Mover {
    /// Its box at a phase.
    pub(super) fn rect_at(&self, phase: Fixed) -> Rect {
        let travel = Fixed::new(self.travel);
        let along = if phase > travel {
            travel * 2 - phase
        } else {
            phase
        };
        let area = self.area;
        rect(
            area.origin.x,
            area.origin.y,
            area.size.width,
            area.size.height,
        )
        .translate(self.toward.toward(along))
    }

    /// Its phase after the shaft has turned.
    fn phase_after(&self, phase: Fixed, turn: Fixed) -> Fixed {
        let gain = turn * self.travel / self.drive.degrees;
        let phase = phase
            + if self.ratchet {
                gain.max(Fixed::ZERO)
            } else {
                gain
            };
        let travel = Fixed::new(self.travel.max(1));
        if self.returns {
            wrap(phase, travel * 2)
        } else {
            phase.clamp(Fixed::ZERO, travel)
        }
    }
}

fn wrap(value: Fixed, period: Fixed) -> Fixed {
    Fixed::from_bits(value.to_bits().rem_euclid(period.to_bits()))
}

impl Simulation {
    pub(super) fn turn_shaft(&mut self, room: &Room, input: RoomInput) {
        for coil in self.kickers.iter_mut().chain(&mut self.bellows) {
            coil.since = coil.since.saturating_add(1);
        }
        self.shaft.jam = self
            .shaft
            .jam
            .and_then(|(jam, left)| Some((jam, left.checked_sub(1)?)));
        let wanted = self.shaft.read(input);
        if wanted == Fixed::ZERO {
            return;
        }
        let turn = self.drive_movers(room, wanted);
        if turn == Fixed::ZERO {
            return;
        }
        self.count(room, turn);
        self.chase(turn);
        for (index, kicker) in room.kickers.iter().enumerate() {
            if self.engages(kicker.drive) && self.kickers[index].wind(kicker.drive, turn) {
                self.kick(kicker);
            }
        }
        for (index, bellows) in room.bellows.iter().enumerate() {
            let ready = self.engages(bellows.drive) && self.bubbles[index].is_none();
            if ready && self.bellows[index].wind(bellows.drive, turn) {
                self.blow(index, bellows);
            }
        }
    }

    fn engages(&self, drive: ShaftDrive) -> bool {
        self.plates & drive.plates == drive.plates
    }

    /// Moves every mover as one, and returns how much of the turn they allowed.
    fn drive_movers(&mut self, room: &Room, wanted: Fixed) -> Fixed {
        let mut moves = Vec::<SolidMove, MOVERS>::new();
        for (mover, state) in room.movers.iter().zip(&self.movers) {
            let phase = mover.phase_after(state.phase, wanted);
            let by = self
                .world
                .rect(state.id)
                .map(|now| mover.rect_at(phase).origin - now.origin);
            if let Some(by) = by.filter(|_| self.engages(mover.drive) && phase != state.phase) {
                // Teeth jam too; whether the jam kills depends on who is in it.
                moves.push(SolidMove::new(state.id, by, Trap::Jam)).ok();
            }
        }
        let passengers: Vec<_, { physics::BODIES }> = (0..self.bodies.len())
            .filter_map(|at| Some((at as u8, self.raft_under(room, at)?)))
            .collect();
        let jam = self.world.move_solids(&moves).ok().flatten();
        let share = |whole: Fixed| jam.map_or(whole, |jam| jam.share_of(whole));
        for (body, raft) in passengers {
            let by = moves
                .iter()
                .find(|each| each.solid == raft)
                .map_or(Vector::zero(), |each| each.by);
            self.shift(body.into(), by.map(share));
        }
        let turn = share(wanted);
        for (index, mover) in room.movers.iter().enumerate() {
            if self.engages(mover.drive) {
                self.advance_phase(index, mover, turn);
            }
        }
        match jam {
            Some(jam) => self.meet_jam(room, jam),
            None => self.shaft.jam = None,
        }
        turn
    }

    fn advance_phase(&mut self, index: usize, mover: &Mover, turn: Fixed) {
        let Some(state) = self.movers.get_mut(index) else {
            return;
        };
        let (before, after) = (state.phase, mover.phase_after(state.phase, turn));
        state.phase = after;
        let at_end = after == Fixed::ZERO || after == Fixed::new(mover.travel);
        if at_end && after != before && !mover.returns {
            self.emit(EventKind::Clunked, centre(mover.rect_at(after)));
        }
    }

    /// In a flat room, the raft that a body is standing on.
    pub(super) fn raft_under(&self, room: &Room, index: usize) -> Option<ActorId> {
        if self.view != View::Flat || self.bodies[index].state != State::Free {
            return None;
        }
        let middle = centre(self.rect_of(index));
        let rafts = room
            .movers
            .iter()
            .zip(&self.movers)
            .filter(|(mover, _)| mover.ledge);
        let margin = Fixed::new(2);
        rafts.map(|(_, state)| state.id).find(|&id| {
            self.world
                .rect(id)
                .is_some_and(|raft| raft.inflate(margin, margin).contains(middle))
        })
    }

    /// What is trapped is crushed if there are teeth on either side of it. A bubble just pops.
    fn meet_jam(&mut self, room: &Room, jam: Jam) {
        let bites = |id: ActorId, side: Side| {
            let mut movers = room.movers.iter().zip(&self.movers);
            movers.any(|(mover, state)| state.id == id && mover.teeth.contains(side))
        };
        let behind = self.world.contact(jam.against, jam.side);
        let toothed = bites(jam.solid, jam.side)
            || matches!(behind, Some(Obstacle::Actor(id)) if bites(id, jam.side.opposite()));
        match self.body_of(jam.against) {
            Some(index) if toothed && self.is_mortal(index) => self.lose(index, Fate::Crushed),
            Some(index) if self.bodies[index].state != State::Wrapped => {
                if self.shaft.jam.is_none() {
                    self.shaft.jam = Some((jam, JAM_STEPS));
                    let face = jam.side.opposite().toward(self.rect_of(index).width() / 2);
                    self.emit(EventKind::Jammed, centre(self.rect_of(index)) + face);
                }
            }
            _ => self.pop_bubble_of(jam.against),
        }
    }

    /// Turns the shaft itself, with its clicks.
    fn count(&mut self, room: &Room, turn: Fixed) {
        let notch = |angle: Fixed| angle.floor() / NOTCH;
        let before = notch(self.shaft.angle);
        self.shaft.angle = wrap(self.shaft.angle + turn, FULL_TURN);
        let degrees = self.shaft.uncounted + turn.abs();
        self.tally.degrees = self.tally.degrees.saturating_add(degrees.floor() as u32);
        self.shaft.uncounted = degrees - Fixed::new(degrees.floor());
        if notch(self.shaft.angle) == before {
            return;
        }
        self.emit(
            EventKind::Clicked {
                forwards: turn > Fixed::ZERO,
            },
            point(0, 0),
        );
        let slipping = room.movers.iter().zip(&self.movers).find(|(mover, _)| {
            mover.ratchet
                && self.engages(mover.drive)
                && turn.signum() != mover.drive.degrees.signum()
        });
        let at: Option<Point> = slipping.map(|(mover, state)| centre(mover.rect_at(state.phase)));
        if let Some(at) = at {
            self.emit(EventKind::Slipped, at);
        }
    }
}
