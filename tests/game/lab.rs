//! The Lab's scenes, and X-ray.

use std::collections::BTreeSet;

use warren::game::{Buttons, SystemEvent, internals};
use warren::{Fixed, Rect, rect, vector};
use warren_replay::{Replay, Runner, Step};

use crate::campaign::{REAL, THREE};
use crate::disk::Disk;
use crate::pictures::complaint;
use crate::player::*;

const COIN: u16 = b'*' as u16;
const BUBBLE: u16 = b'U' as u16;

fn open(scene: &str, seed: u32) -> Player<'static> {
    let mut player = Player::new(&THREE);
    player.runner = Runner::start(&THREE, seed, Disk::default()).unwrap();
    player.runner.open(scene).unwrap();
    player.frame(NONE, 0);
    player
}

impl Player<'_> {
    fn bodies(&self) -> Vec<(Rect, u16)> {
        internals::in_lab(&self.runner.game)
            .unwrap()
            .bodies()
            .collect()
    }

    fn is_blocked(&self, body: Rect) -> bool {
        internals::in_lab(&self.runner.game)
            .unwrap()
            .is_blocked(body)
    }

    fn body(&self) -> Rect {
        self.bodies()[0].0
    }

    /// The solid cells within the Yard's wall.
    fn barriers(&self) -> Vec<(i32, i32)> {
        let cells = (1..27).flat_map(|y| (1..49).map(move |x| (x, y)));
        cells
            .filter(|&(x, y)| self.is_blocked(rect(8 * x, 8 * y, 8, 8)))
            .collect()
    }

    fn coins(&self) -> usize {
        self.bodies()
            .iter()
            .filter(|(_, kind)| *kind == COIN)
            .count()
    }

    fn assert_apart(&self) {
        let mut bodies = self.bodies();
        bodies.retain(|(_, kind)| *kind != COIN);
        for (index, (body, _)) in bodies.iter().enumerate() {
            assert!(!self.is_blocked(*body), "{body:?} is in a wall");
            let other = bodies[..index]
                .iter()
                .find(|(other, _)| other.intersects(body));
            assert_eq!(other, None, "{body:?} overlaps");
        }
    }

    /// What the Hills' top bar says.
    fn underfoot(&self) -> String {
        let lab = internals::in_lab(&self.runner.game).unwrap();
        lab.underfoot().as_ref().into()
    }

    /// Holds buttons, and returns what the bunny stood on, in order.
    fn travel(&mut self, buttons: Buttons, frames: usize) -> Vec<String> {
        let mut places = Vec::new();
        for _ in 0..frames {
            self.frame(buttons, 0);
            self.assert_apart();
            places.push(self.underfoot().replace("On Shape::", ""));
        }
        places.dedup();
        places
    }

    /// Runs left or right to about this x, and stops.
    fn run_to(&mut self, x: i32) {
        for _ in 0..400 {
            match x - self.body().min_x().floor() {
                4.. => self.frame(RIGHT, 0),
                ..=-4 => self.frame(LEFT, 0),
                _ => return self.hold(NONE, 20),
            };
        }
        panic!("stuck at {:?} on the way to {x}", self.body());
    }

    /// Makes a full jump, steering for the first `frames` of it, and returns where the feet land.
    fn jump(&mut self, steering: Buttons, frames: usize) -> i32 {
        self.hold(A | steering, frames);
        self.hold(A, 50 - frames);
        self.hold(NONE, 1);
        self.body().max_y().floor()
    }

    fn hold_a(&mut self) {
        self.hold(A, 25);
        self.hold(NONE, 1);
    }
}

fn random_direction(random: &mut fastrand::Rng) -> Buttons {
    [NONE, LEFT, RIGHT][random.usize(..3)] | [NONE, UP, DOWN][random.usize(..3)]
}

/// A Yard whose box, going down and to the right, has stuck on a barrier's corner.
fn stuck_on_a_corner() -> Player<'static> {
    let stuck = |seed| {
        let mut player = open("yard", seed);
        player.hold(DOWN | RIGHT, 15);
        let body = player.body();
        let blocked =
            [(1, 0), (0, 1), (1, 1)].map(|(x, y)| player.is_blocked(body.translate(vector(x, y))));
        (blocked == [false, false, true]).then_some(player)
    };
    (0..100).find_map(stuck).unwrap()
}

#[test]
fn the_menu_opens_each_scene_and_b_comes_back_to_it() {
    let mut player = Player::new(&THREE);
    player.tap(&[RIGHT, RIGHT, RIGHT, RIGHT, A]);
    for scene in ["yard", "meadow", "swarm", "hills"] {
        player.tap(&[A]);
        assert_eq!(player.screen(), scene);
        player.tap(&[B, RIGHT]);
        assert_eq!(player.screen(), "lab");
    }
}

#[test]
fn fifty_barriers_are_placed_afresh_from_the_seed_and_never_on_the_box() {
    let mut layouts = BTreeSet::new();
    for seed in 0..50 {
        let mut player = open("yard", seed);
        assert_eq!(player.barriers(), open("yard", seed).barriers());
        for _ in 0..2 {
            assert_eq!(player.barriers().len(), 50);
            assert!(!player.is_blocked(player.body()));
            assert!(layouts.insert(player.barriers()));
            player.event(SystemEvent::RestartRoom);
        }
    }
}

#[test]
fn the_box_goes_five_pixels_a_step_until_the_crank_or_the_pad_says_otherwise() {
    let clear = |player: &Player<'_>| !player.is_blocked(rect(192, 104, 100, 16));
    let mut player = (0..).map(|seed| open("yard", seed)).find(clear).unwrap();
    let step = |player: &mut Player<'_>, way| {
        let before = player.body().min_x();
        player.hold(way, 1);
        player.hold(NONE, 1);
        (player.body().min_x() - before).floor()
    };
    assert_eq!(step(&mut player, RIGHT), 5);
    player.frame(NONE, 720);
    assert_eq!(step(&mut player, RIGHT), 64);
    player.tap(&[A, DOWN, DOWN, DOWN, UP, B]);
    assert_eq!(step(&mut player, LEFT), -62);
    player.frame(NONE, -720);
    assert_eq!(step(&mut player, RIGHT), 1);
}

#[test]
fn the_box_never_enters_a_barrier_and_leaves_no_marks_behind() {
    let (mut player, mut random) = (open("yard", 1), fastrand::Rng::with_seed(1));
    for _ in 0..1000 {
        player.frame(random_direction(&mut random), random.i32(-60..70));
        player.assert_apart();
        player.check_picture();
    }
}

#[test]
fn the_classic_rule_sticks_on_a_corner_and_the_other_lands() {
    let mut player = stuck_on_a_corner();
    let stuck = player.body().origin;
    player.hold(DOWN | RIGHT, 3);
    assert_eq!(player.body().origin, stuck);
    player.hold(NONE, 1);
    player.tap(&[A, A, B]);
    player.hold(DOWN | RIGHT, 1);
    assert_eq!(player.body().origin, stuck + vector(5, 0));
}

#[test]
fn paused_the_crank_and_the_pad_step_through_the_same_polls() {
    let mut player = stuck_on_a_corner();
    let body = player.body();
    player.tap(&[A]);
    let mut pages = vec![player.picture()];
    for _ in 0..12 {
        player.frame(NONE, 45);
        pages.push(player.picture());
    }
    pages.dedup();
    // The move, two cells on each edge, the corner, the result.
    assert_eq!(pages.len(), 1 + 2 + 2 + 1 + 1);
    for page in pages.iter().rev() {
        assert!(player.picture() == *page);
        player.tap(&[LEFT]);
    }
    assert_eq!(
        player.frame(NONE, 0),
        0,
        "a page that stands still is not drawn again"
    );
    player.tap(&[B]);
    assert_eq!((player.screen(), player.body()), ("yard", body));
}

#[test]
fn only_the_bunny_takes_a_coin_and_takes_it_once() {
    let mut player = open("meadow", 0);
    player.hold(LEFT, 40);
    assert_eq!(player.coins(), 11);
    player.hold(DOWN, 40);
    assert_eq!(player.coins(), 10);
    player.hold(NONE, 1500);
    assert_eq!(player.coins(), 10);
}

#[test]
fn meadow_actors_stay_apart_whatever_is_switched() {
    let (mut player, mut random) = (open("meadow", 2), fastrand::Rng::with_seed(2));
    for _ in 0..200 {
        let buttons = random_direction(&mut random) | [A, NONE, NONE][random.usize(..3)];
        player.event(SystemEvent::XRay(random.bool()));
        for _ in 0..random.usize(1..30) {
            player.frame(buttons, 0);
            player.assert_apart();
        }
        player.check_picture();
    }
}

#[test]
fn with_gravity_and_no_bounce_everything_comes_to_rest_flush() {
    for seed in 0..10 {
        let mut player = open("meadow", seed);
        player.tap(&[A]);
        player.hold_a();
        player.hold(NONE, 300);
        let bodies: Vec<_> = player
            .bodies()
            .into_iter()
            .filter(|(_, kind)| *kind != COIN)
            .collect();
        // The wanderer may have just walked off a hedge.
        for &(body, kind) in bodies.iter().filter(|(_, kind)| *kind != u16::from(b'W')) {
            let least = Fixed::from_bits(if kind == BUBBLE { -1 } else { 1 });
            let sunk = body.translate(vector(0, least));
            let on_another = bodies
                .iter()
                .any(|(other, _)| *other != body && other.intersects(&sunk));
            assert!(
                player.is_blocked(sunk) || on_another,
                "seed {seed}: {body:?} hovers"
            );
        }
    }
}

#[test]
fn the_swarm_fills_to_1024_with_no_overlap_and_empties_again() {
    for seed in 0..3 {
        let mut player = open("swarm", seed);
        for _ in 0..25 {
            player.frame(NONE, 90);
            player.hold(NONE, 7);
            player.assert_apart();
        }
        assert_eq!(player.bodies().len(), 1024);
        assert!(
            player
                .bodies()
                .iter()
                .all(|(body, _)| body.size == rect(0, 0, 6, 6).size)
        );
        (0..70).for_each(|_| _ = player.frame(NONE, -90));
        assert_eq!(player.bodies().len(), 0);
    }
}

#[test]
fn buttons_alone_set_the_size_of_the_swarm() {
    let mut player = open("swarm", 0);
    for (button, count) in [
        (NONE, 128),
        (A, 256),
        (UP, 264),
        (LEFT, 256),
        (A, 512),
        (A, 1024),
        (A, 128),
    ] {
        player.tap(&[button]);
        player.hold(NONE, 150);
        assert_eq!(player.bodies().len(), count);
    }
}

#[test]
fn the_bunny_pushes_the_crate_over_the_hill_and_up_the_stairs() {
    let mut player = open("hills", 0);
    player.travel(RIGHT, 260);
    let bodies: Vec<_> = player.bodies().iter().map(|(body, _)| *body).collect();
    assert_eq!(bodies, [rect(368, 128, 16, 16), rect(384, 128, 16, 16)]);
}

#[test]
fn the_top_bar_names_each_shape_and_a_runner_never_leaves_the_ground() {
    let mut player = open("hills", 0);
    player.hold(RIGHT, 260);
    player.run_to(340);
    let gentle = |run| {
        (0..run)
            .rev()
            .map(move |piece| format!("GentleSlope, 1 in {run}, piece {piece}"))
    };
    let solid = || ["Solid".to_string()];
    let mut expected = ["OneWaySlope", "Solid", "Slope", "Solid"]
        .map(String::from)
        .to_vec();
    expected.extend(gentle(2).chain(solid()).chain(gentle(4)).chain(solid()));
    assert_eq!(player.travel(LEFT, 220), expected);
}

#[test]
fn up_fetches_the_crate_unless_the_bunny_is_in_its_place() {
    let mut player = open("hills", 0);
    let start = player.bodies()[1].0;
    player.run_to(40);
    let pushed = player.bodies()[1].0;
    player.tap(&[UP]);
    assert!(pushed != start && player.bodies()[1].0 == pushed);
    player.run_to(100);
    player.tap(&[UP]);
    assert_eq!(player.bodies()[1].0, start);
}

#[test]
fn the_stairs_are_dropped_through_and_jumped_up_through() {
    let mut player = open("hills", 0);
    player.run_to(100);
    player.tap(&[UP]);
    player.run_to(340);
    assert_eq!(player.underfoot(), "On Shape::OneWaySlope");
    let on_stairs = player.body();
    assert_eq!(player.travel(DOWN, 30), ["In the air", "Solid"]);
    player.jump(NONE, 0);
    assert_eq!(player.body(), on_stairs);
}

#[test]
fn the_ledges_lead_to_the_post_and_the_slab() {
    let mut player = open("hills", 0);
    player.run_to(100);
    player.tap(&[UP]);
    player.run_to(202);
    assert_eq!(player.jump(NONE, 0), 115);
    assert_eq!(player.underfoot(), "On Shape::OneWayBox");
    assert_eq!(player.jump(RIGHT, 20), 75);
    player.hold(DOWN, 3);
    player.hold(NONE, 40);
    assert_eq!(player.body().max_y().floor(), 164, "it drops through");
    player.run_to(202);
    player.jump(NONE, 0);
    player.run_to(180);
    assert_eq!(player.jump(LEFT, 40), 104);
    player.hold(LEFT, 20);
    assert_eq!(player.body().min_x(), Fixed::new(113), "the post stops it");
    player.jump(LEFT, 50);
    assert_eq!(player.body().min_x(), Fixed::new(60), "the slab stops it");
    assert_eq!(player.jump(LEFT, 20), 94);
    assert_eq!(player.underfoot(), "On Shape::SolidBox");
}

#[test]
fn the_sloping_ceiling_stops_a_jump() {
    let mut player = open("hills", 0);
    let head = |_| {
        player.frame(A, 0);
        player.body().min_y()
    };
    // The ceiling is at y = 164 at the screen's left edge, and the bunny is at x = 14.
    assert_eq!((0..30).map(head).min(), Some(Fixed::new(164 - 14 / 2)));
}

#[test]
fn nothing_in_the_hills_overlaps_or_leaves_marks_behind() {
    let (mut player, mut random) = (open("hills", 0), fastrand::Rng::with_seed(3));
    for round in 0..200 {
        let onward = [RIGHT, LEFT][round / 25 % 2];
        let direction = [onward, random_direction(&mut random)][random.usize(..2)];
        let buttons = direction | [A, NONE][random.usize(..2)];
        player.event(SystemEvent::XRay(random.bool()));
        player.travel(buttons, random.usize(1..30));
        player.check_picture();
    }
}

#[test]
fn x_ray_changes_the_picture_but_not_the_play_and_leaves_no_trace() {
    for place in ["meadow", "swarm", "hills", "r0"] {
        let [mut plain, mut watched] = [(); 2].map(|()| open(place, 0));
        watched.event(SystemEvent::XRay(true));
        for way in [LEFT, UP, RIGHT, NONE] {
            plain.hold(way, 12);
            watched.hold(way, 12);
            assert!(plain.picture() != watched.picture(), "{place}");
            watched.check_picture();
        }
        watched.event(SystemEvent::XRay(false));
        plain.hold(NONE, 1);
        watched.hold(NONE, 1);
        assert!(plain.picture() == watched.picture(), "{place}");
    }
}

#[test]
fn the_lab_replay_visits_every_scene_and_both_sizes_of_swarm() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/replays/lab.replay");
    let replay = Replay::load(path).unwrap();
    let mut runner = Runner::before(&REAL, &replay).unwrap();
    let (mut screens, mut counts) = (Vec::new(), Vec::new());
    for step in replay.steps() {
        runner.step(step);
        screens.push(runner.game.status().screen);
        if let (Step::Frame(_), Some(lab)) = (step, internals::in_lab(&runner.game)) {
            counts.push(lab.bodies().count());
        }
    }
    screens.dedup();
    assert_eq!(
        screens,
        [
            "title", "lab", "yard", "lab", "meadow", "lab", "swarm", "lab", "hills", "lab"
        ]
    );
    for size in [512, 1024] {
        assert!(
            counts.iter().filter(|&&count| count == size).count() >= 50,
            "{size}"
        );
    }
}

#[test]
fn every_scene_looks_as_it_did() {
    let mut complaints = Vec::new();
    let mut look = |name: &str, player: &Player<'_>| {
        complaints.extend(complaint(&format!("lab-{name}"), player.runner.display()));
    };
    let mut player = stuck_on_a_corner();
    look("yard", &player);
    player.tap(&[A]);
    look("inspector-move", &player);
    player.tap(&[RIGHT; 5]);
    look("inspector-corner", &player);
    player.tap(&[RIGHT, A]);
    look("inspector-result", &player);
    player.tap(&[B]);
    player.frame(NONE, 720);
    player.hold(UP | LEFT, 1);
    look("yard-fast", &player);
    player.tap(&[A]);
    player.frame(NONE, 45 * 14);
    look("inspector-fast", &player);
    // Down and to the right against the right wall: its poll, and then the slide along it.
    let reaches_the_wall = |seed| {
        let mut player = open("yard", seed);
        player.hold(RIGHT, 60);
        (player.body().max_x() == Fixed::new(392)).then_some(player)
    };
    let mut player = (0..100).find_map(reaches_the_wall).unwrap();
    player.hold(DOWN | RIGHT, 1);
    player.hold(NONE, 1);
    player.tap(&[A, RIGHT]);
    look("inspector-wall", &player);
    player.tap(&[RIGHT; 3]);
    look("inspector-slide", &player);

    let mut player = open("meadow", 0);
    player.hold(LEFT, 20);
    player.hold(DOWN, 12);
    look("meadow", &player);
    player.tap(&[A]);
    player.event(SystemEvent::XRay(true));
    player.hold(RIGHT, 50);
    look("meadow-x-ray", &player);

    let mut player = open("swarm", 0);
    player.event(SystemEvent::XRay(true));
    player.hold(NONE, 40);
    look("swarm-x-ray", &player);
    player.event(SystemEvent::XRay(false));
    player.tap(&[A, A]);
    let mut input = warren::game::Input::default();
    input.frame_micros = 12_345;
    (0..100).for_each(|_| _ = player.runner.advance(input));
    look("swarm", &player);

    let mut player = open("hills", 0);
    look("hills", &player);
    player.hold(RIGHT, 85);
    look("hills-push", &player);
    player.event(SystemEvent::XRay(true));
    player.hold(RIGHT, 100);
    look("hills-x-ray", &player);

    let mut player = open("r0", 0);
    player.event(SystemEvent::XRay(true));
    player.hold(RIGHT, 20);
    look("room-x-ray", &player);
    assert!(complaints.is_empty(), "{complaints:#?}");
}
