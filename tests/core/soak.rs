//! Random worlds with everything on, and the laws that hold after every step.
//!
//! `WARREN_SOAK_STEPS` sets the length: `WARREN_SOAK_STEPS=10000000 cargo test --release -p warren
//! --test core soak -- --nocapture`. `WARREN_SOAK_SEED` sets the first world, to repeat a failure.

use std::collections::BTreeSet;

use fastrand::Rng;
use warren::*;

use crate::kit::*;
use crate::reference::{self, Thing};
use crate::reference_push::Scene;

const STEPS_A_WORLD: u64 = 100;
const GHOST: u16 = 1;
const COIN: u16 = 2;

type Soaked = World<'static, Numbers, 64, 4096>;

/// Ghosts and coins block nothing; any other pair is left to the mover's own blocking response.
fn referee(asked: &Actor, other: &Actor) -> Option<Response> {
    match (asked.kind, other.kind) {
        (GHOST, _) | (COIN, COIN) => Some(Response::Pass),
        (_, COIN) => Some(Response::Collect),
        _ => None,
    }
}

fn meet(a: &Actor, b: &Actor) -> bool {
    a.layers & b.mask != 0 && b.layers & a.mask != 0
}

fn block(a: &Actor, b: &Actor) -> bool {
    meet(a, b) && a.role == Role::Body && b.role == Role::Body && a.kind == 0 && b.kind == 0
}

#[derive(Debug, Default)]
struct Tally {
    moves: u64,
    exact_moves: u64,
    pushes: u64,
    collected: u64,
    jams: u64,
    crushes: u64,
    trapped: u64,
    entered: u64,
    rides: u64,
}

/// Two worlds given the same orders. The twin's grid is one cell, so it tests all pairs.
struct Soak<'t> {
    rng: Rng,
    sketch: Sketch,
    /// The tiles as they are to a swimmer, and to anything else.
    tiles: [Vec<Thing>; 2],
    world: Box<Soaked>,
    twin: Box<Soaked>,
    /// Bodies reported as embedded or crushed, and not seen in the open since.
    excused: Vec<ActorId>,
    /// Each trigger and actor that have been reported as entering, and not yet as leaving.
    inside: BTreeSet<(ActorId, ActorId)>,
    tally: &'t mut Tally,
}

type Snapshot = Vec<(ActorId, Rect, Actor)>;

impl<'t> Soak<'t> {
    fn new(seed: u64, tally: &'t mut Tally) -> Self {
        let mut rng = Rng::with_seed(seed);
        let glyphs = [EVERY_TILE, WHOLE_SHAPES, "###~=_[]▄▌▐▪-()"][rng.usize(..3)];
        let mut sketch = Sketch::random(&mut rng, glyphs);
        sketch.outside = 1;
        sketch
            .numbers
            .iter_mut()
            .filter(|_| rng.bool())
            .for_each(|number| *number = 0);
        let mut world = Box::new(Soaked::new(sketch.map()).with_referee(referee));
        let mut twin = world.clone();
        world.set_grid_size(sketch.tile * rng.i32(1..3));
        twin.set_grid_size(1024);
        // Idle solids far away fill the worlds enough for the grid to be used.
        for far in 0..40 {
            for world in [&mut world, &mut twin] {
                world
                    .add(
                        rect(16_000, 16_000 - far * 9, 1, 1),
                        Actor::SOLID.with_kind(u16::MAX),
                    )
                    .unwrap();
            }
        }
        let tiles =
            [!WATER, WATER].map(|flags| walled(&sketch, Rules::DEFAULT.with_blocked_by(flags)));
        Self {
            rng,
            sketch,
            tiles,
            world,
            twin,
            excused: Vec::new(),
            inside: BTreeSet::new(),
            tally,
        }
    }

    fn snapshot(&self) -> Snapshot {
        self.world
            .iter()
            .skip(40)
            .map(|(id, area, actor)| (id, area, *actor))
            .collect()
    }

    /// Gives both worlds an order, and checks that they answer alike.
    fn order<T: PartialEq + std::fmt::Debug>(
        &mut self,
        order: impl Fn(&mut Soaked) -> T,
    ) -> (T, Vec<Event>) {
        let answer = (order(&mut self.world), self.world.events());
        assert_eq!(
            answer,
            (order(&mut self.twin), self.twin.events()),
            "the twin differs"
        );
        for event in &answer.1 {
            match *event {
                Event::Embedded { actor, .. } => self.excused.push(actor),
                Event::Crushed { actor, .. } => {
                    self.excused.push(actor);
                    self.tally.crushes += 1;
                }
                Event::Collected { .. } => self.tally.collected += 1,
                Event::Entered { trigger, actor, .. } => {
                    assert!(self.inside.insert((trigger, actor)), "{event:?} twice");
                    self.tally.entered += 1;
                }
                Event::Left { trigger, actor, .. } => {
                    assert!(
                        self.inside.remove(&(trigger, actor)),
                        "{event:?} before it entered"
                    );
                }
                Event::Lost { .. } => panic!("events were lost"),
                Event::Met {
                    response: Response::Push,
                    ..
                } => self.tally.pushes += 1,
                _ => {}
            }
        }
        self.check_triggers();
        answer
    }

    /// The reports agree with a plain test of all pairs.
    fn check_triggers(&self) {
        let all = self.snapshot();
        let mut pairs = BTreeSet::new();
        for (trigger, zone, watcher) in all.iter().filter(|(.., actor)| actor.role == Role::Trigger)
        {
            let is_in = |(_, area, actor): &&(ActorId, Rect, Actor)| {
                actor.role != Role::Trigger && meet(watcher, actor) && area.intersects(zone)
            };
            pairs.extend(all.iter().filter(is_in).map(|(id, ..)| (*trigger, *id)));
        }
        assert_eq!(self.inside, pairs);
    }

    fn random_actor(&mut self) -> Actor {
        let rng = &mut self.rng;
        let mut actor = Actor::BODY.with_velocity(self.sketch.random_move(rng));
        actor.role = match rng.u8(..14) {
            0 | 1 => Role::Solid,
            3 | 4 => Role::Trigger,
            2 => Role::OneWay(Side::ALL[rng.usize(..4)]),
            _ => Role::Body,
        };
        actor.kind = [GHOST, COIN, 0, 0, 0, 0, 0, 0, 0, 0][rng.usize(..10)];
        actor.response = [
            Response::Slide,
            Response::Bounce,
            Response::Stop,
            Response::Push,
        ][rng.usize(..4)];
        actor.rules = random_rules(rng).with_nudge([0, 0, 3][rng.usize(..3)], Sides::ALL);
        actor.gravity = length(rng, 0, self.sketch.tile * PIXEL / 4) * rng.i32(0..2);
        (actor.bounce, actor.friction) = (
            Fixed::ratio(rng.i32(0..5), 4),
            Fixed::ratio(rng.i32(0..3), 16),
        );
        (actor.layers, actor.mask) = [(1, 3), (1, 3), (1, 3), (2, 1)][rng.usize(..4)];
        (actor.carries, actor.carried_once) = (rng.bool(), rng.bool());
        actor.holds = if rng.u8(..4) == 0 {
            Side::ALL[rng.usize(..4)].into()
        } else {
            Sides::NONE
        };
        actor
    }

    /// Adds, removes and kicks actors, so that a world never settles.
    fn stir(&mut self) {
        let all = self.snapshot();
        if all.len() < 16 {
            let (area, actor) = (self.sketch.random_body(&mut self.rng), self.random_actor());
            let area = Rect::new(
                area.origin,
                area.size.min(Size::splat(Fixed::new(self.sketch.tile * 2))),
            );
            if !self.world.map().overlaps(area, actor.rules) || self.rng.u8(..20) == 0 {
                self.order(|world| world.add(area, actor).unwrap());
            }
        }
        let Some(&(id, _, actor)) = self.rng.choice(&all) else {
            return;
        };
        let velocity = self.sketch.random_move(&mut self.rng);
        if self.rng.u8(..12) == 0 || self.excused.contains(&id) {
            self.order(|world| world.remove(id));
        } else if actor.role == Role::Trigger {
            let (area, mask) = (self.sketch.random_body(&mut self.rng), self.rng.u16(..4));
            match self.rng.bool() {
                true => self.order(|world| world.place(id, area).unwrap()),
                false => self.order(|world| world.actor_mut(id).unwrap().mask = mask),
            };
        } else {
            self.order(|world| world.actor_mut(id).unwrap().velocity = velocity);
        }
    }

    fn step(&mut self) {
        self.stir();
        let before = self.snapshot();
        self.move_solids(&before);
        for (id, _, actor) in &before {
            if actor.role == Role::Body && self.world.actor(*id).is_some() {
                self.step_body(*id);
            }
        }
        self.check_overlaps(&before);
        self.check_grid();
        assert!(
            self.world.iter().skip(40).eq(self.twin.iter().skip(40)),
            "the twin differs"
        );
    }

    fn move_solids(&mut self, before: &Snapshot) {
        let mut moves = Vec::new();
        for (id, area, _) in before.iter().filter(|(.., actor)| actor.role != Role::Body) {
            let by = match self.rng.u8(..40) {
                0 => self.sketch.random_move(&mut self.rng) * Fixed::new(100),
                1..8 => self.sketch.random_body(&mut self.rng).origin - area.origin,
                8..18 => self.sketch.random_move(&mut self.rng) / Fixed::new(4),
                18..30 => Side::ALL[self.rng.usize(..4)].toward(self.sketch.tile.into()),
                _ => continue,
            };
            let trap = if self.rng.u8(..4) == 0 {
                Trap::Crush
            } else {
                Trap::Jam
            };
            moves.push(SolidMove::new(*id, by, trap));
        }
        let together = self.rng.usize(1..4);
        for group in moves.chunks(together) {
            let before = self.snapshot();
            let (jam, events) = self.order(|world| world.move_solids(group).unwrap());
            self.tally.jams += u64::from(jam.is_some());
            for each in group {
                self.check_solid(&before, each, jam, &events, group.len() == 1);
            }
            // Bodies that were placed inside each other do not push each other.
            let tangled = |(id, area, actor): &(ActorId, Rect, Actor)| {
                before.iter().any(|other| {
                    other.0 != *id && other.1.intersects(area) && block(actor, &other.2)
                })
            };
            if let [each] = group
                && !before.iter().any(tangled)
            {
                self.check_trapped(each, jam, &events);
            }
        }
    }

    /// What a solid that moved along one axis jammed on or crushed really had nowhere to go.
    fn check_trapped(&mut self, each: &SolidMove, jam: Option<Jam>, events: &[Event]) {
        let heads = |side: &Side| side.toward(each.by.x.abs() + each.by.y.abs()) == each.by;
        let Some(side) = Side::ALL.into_iter().find(heads) else {
            return;
        };
        let tiles = |actor: &Actor| &self.tiles[usize::from(actor.rules.blocked_by == WATER)][..];
        let actors = self.snapshot();
        let scene = Scene {
            tiles: &tiles,
            actors,
            pusher: each.solid,
            blocks: block,
        };
        let crushed = events.iter().filter_map(|event| match *event {
            Event::Crushed { actor, .. } => Some(actor),
            _ => None,
        });
        for victim in crushed.chain(jam.map(|jam| jam.against)) {
            assert!(
                !scene.has_room(victim, side),
                "{each:?} trapped {victim:?}{:?}{scene}",
                self.sketch
            );
            self.tally.trapped += 1;
        }
    }

    /// A solid made its share of its move, and left nothing that was in its way behind it.
    fn check_solid(
        &self,
        before: &Snapshot,
        each: &SolidMove,
        jam: Option<Jam>,
        events: &[Event],
        alone: bool,
    ) {
        let &(_, from, solid) = before.iter().find(|(id, ..)| *id == each.solid).unwrap();
        let to = self.world.rect(each.solid).unwrap();
        let limit = Fixed::new(MAX_MOVE);
        let whole = each.by.map(|by| by.clamp(-limit, limit));
        let goal = from.origin + whole;
        if goal.x.abs().max(goal.y.abs()) <= Fixed::new(MAX_POSITION) {
            let share = whole.map(|by| jam.map_or(by, |jam| jam.share_of(by)));
            assert_eq!(to.origin - from.origin, share, "{each:?} {jam:?}");
        }
        let crushed = |victim| {
            events
                .iter()
                .any(|event| matches!(*event, Event::Crushed { actor, .. } if actor == victim))
        };
        let by = to.origin - from.origin;
        if solid.role != Role::Solid || !alone || by.x != Fixed::ZERO && by.y != Fixed::ZERO {
            return;
        }
        for &(id, area, actor) in before.iter().filter(|(.., actor)| actor.role == Role::Body) {
            let in_the_way = |area| {
                Thing::new(area, Shape::Solid)
                    .entry(from, by, reference::START)
                    .is_some()
            };
            let left_behind = in_the_way(area) && self.world.rect(id).is_some_and(in_the_way);
            assert!(
                !left_behind || !meet(&actor, &solid) || crushed(id),
                "{each:?} went through {id:?}"
            );
        }
    }

    /// Steps a body. Unless a slope, a nudge or a push turned it, it must equal the reference.
    fn step_body(&mut self, id: ActorId) {
        let (body, actor) = (self.world.rect(id).unwrap(), *self.world.actor(id).unwrap());
        let by = actor.velocity + vector(0, actor.gravity);
        let things = self.things_for(id, body.union(&body.translate(by)));
        let mut carried_before = [Vector::zero(); 64];
        self.world
            .iter()
            .for_each(|(id, ..)| carried_before[id.index()] = self.world.carried(id));
        let (sweep, events) = self.order(|world| world.step_actor(id).unwrap());
        self.tally.moves += 1;
        let is_carried = |(other, ..): &(ActorId, Rect, &Actor)| {
            self.world.carried(*other) != carried_before[other.index()]
        };
        self.tally.rides += self
            .world
            .iter()
            .filter(|each| each.0 != id && is_carried(each))
            .count() as u64;
        let room = self.sketch.map_rect();
        let stays_in =
            !room.contains_rect(&body) || room.contains_rect(&Rect::new(sweep.position, body.size));
        assert!(stays_in, "{id:?} left the map");
        let cut_short = |event: &Event| match *event {
            Event::Met { response, .. } => matches!(response, Response::Push | Response::Stop),
            Event::Collected { item, .. } => item == id,
            _ => false,
        };
        let plain =
            |thing: &Thing| !(thing.surface.is_some() || thing.is_wall() && thing.overlaps(body));
        let lifts = actor.carries && things.iter().any(|thing| thing.shape == Shape::Solid);
        let turned =
            sweep.on_slope || lifts || actor.rules.nudge > 0 || events.iter().any(cut_short);
        let tame =
            by.x.abs().max(by.y.abs()) <= Fixed::new(MAX_MOVE) && !self.excused.contains(&id);
        if tame && !turned && things.iter().all(plain) {
            let expected = reference::journey(&things, body, by, actor.rules).end;
            assert_eq!(
                sweep.position, expected,
                "{body:?} by {by:?} {actor:?} among {things:?}"
            );
            self.tally.exact_moves += 1;
        }
    }

    /// All that could stop a body and overlaps an area, found by looking at everything.
    fn things_for(&self, id: ActorId, area: Rect) -> Vec<Thing> {
        let actor = self.world.actor(id).unwrap();
        let others = self
            .world
            .iter()
            .skip(40)
            .filter_map(|(other_id, area, other)| match other.role {
                _ if other_id == id || !meet(actor, other) => None,
                Role::OneWay(side) => Some(Thing::new(area, Shape::OneWay(side))),
                Role::Trigger => None,
                Role::Body if !block(actor, other) => None,
                _ => Some(Thing::new(area, Shape::Solid)),
            });
        let tiles = &self.tiles[usize::from(actor.rules.blocked_by == WATER)];
        tiles
            .iter()
            .copied()
            .chain(others)
            .filter(|thing| thing.overlaps(area))
            .collect()
    }

    fn check_overlaps(&mut self, before: &Snapshot) {
        let after = self.snapshot();
        let was = |wanted| before.iter().find(|(id, ..)| *id == wanted).unwrap().1;
        for &(id, body, actor) in after.iter().filter(|(.., actor)| actor.role == Role::Body) {
            let tiles = &self.tiles[usize::from(actor.rules.blocked_by == WATER)];
            let mut inside = reference::is_inside(tiles, body);
            for &(other_id, area, other) in after
                .iter()
                .filter(|(other, area, _)| *other != id && area.intersects(&body))
            {
                inside |= other.role == Role::Solid && meet(&actor, &other);
                let began_apart = !was(id).intersects(&was(other_id));
                assert!(
                    !(block(&actor, &other) && began_apart),
                    "{body:?} went into {area:?}"
                );
            }
            assert_eq!(self.world.is_embedded(id), inside, "{id:?} at {body:?}");
            assert!(
                !inside || self.excused.contains(&id),
                "{id:?} is in a wall at {body:?}"
            );
            self.excused.retain(|&excused| inside || excused != id);
        }
    }

    fn check_grid(&mut self) {
        let (area, mask) = (self.sketch.random_body(&mut self.rng), self.rng.u16(1..4));
        let mut found = Vec::new();
        self.world.actors_in(area, mask, |id| found.push(id));
        found.sort();
        let expected = self
            .world
            .iter()
            .filter(|(_, other, actor)| other.intersects(&area) && actor.layers & mask != 0);
        assert!(expected.map(|(id, ..)| id).eq(found));
    }
}

/// A map's tiles, and the solid outside as four great boxes.
pub fn walled(sketch: &Sketch, rules: Rules) -> Vec<Thing> {
    let (room, thick) = (sketch.map_rect(), Fixed::new(4000));
    let all = room.inflate(thick, thick);
    let walls = [
        rect(all.min_x(), all.min_y(), thick, all.height()),
        rect(room.max_x(), all.min_y(), thick, all.height()),
        rect(all.min_x(), all.min_y(), all.width(), thick),
        rect(all.min_x(), room.max_y(), all.width(), thick),
    ];
    let mut things = reference::things(sketch, rules);
    things.extend(walls.map(|wall| Thing::new(wall, Shape::Solid)));
    things
}

/// Says where a failure was, as the test unwinds.
struct Whereabouts(u64, u64);

impl Drop for Whereabouts {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("in the world of seed {}, at step {}", self.0, self.1);
        }
    }
}

/// The seeds of the worlds for a soak of about so many steps, unless the environment says otherwise.
pub fn seeds(steps: u64) -> std::ops::Range<u64> {
    let number = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let first = number("WARREN_SOAK_SEED", 0);
    first..first + number("WARREN_SOAK_STEPS", steps) / STEPS_A_WORLD
}

fn run(seed: u64, tally: &mut Tally) -> Snapshot {
    let mut soak = Soak::new(seed, tally);
    for step in 0..STEPS_A_WORLD {
        let _whereabouts = Whereabouts(seed, step);
        soak.step();
    }
    soak.snapshot()
}

#[test]
fn random_worlds_keep_every_law_after_every_step() {
    let steps = seeds(20_000).count() as u64 * STEPS_A_WORLD;
    let mut tally = Tally::default();
    for seed in seeds(20_000) {
        run(seed, &mut tally);
    }
    println!("{steps} steps: {tally:?}");
    let rarest = [
        tally.exact_moves,
        tally.pushes,
        tally.collected,
        tally.jams,
        tally.crushes,
        tally.trapped,
        tally.entered,
        tally.rides,
    ];
    assert!(
        rarest.iter().all(|&count| count > steps / 400),
        "something is hardly tried: {tally:?}"
    );
}

#[test]
fn the_same_seed_gives_the_same_state() {
    let state = |seed| run(seed, &mut Tally::default());
    assert!((0..10).all(|seed| state(seed) == state(seed)));
    assert_ne!(state(1), state(2));
}
