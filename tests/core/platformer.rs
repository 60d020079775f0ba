//! The platformer controller, played with a pad. Tiles and the hero are 16 px.

use warren::*;

use crate::kit::*;

const TUNING: Tuning = Tuning::DEFAULT;
const IDLE: Pad = Pad::new(0, 0, false);
const RIGHT: Pad = Pad::new(1, 0, false);
const JUMP: Pad = Pad::new(0, 0, true);
const FLOOR: [&str; 2] = ["....................", "####################"];
const TOWER: [&str; 7] = ["...", ".##", ".##", ".##", ".##", ".##", "###"];

pub struct Hero {
    pub world: Small,
    pub id: ActorId,
    pub legs: Platformer,
    pub tuning: Tuning,
}

impl Hero {
    pub fn new(rows: &[&str], x: impl Into<Fixed>, y: impl Into<Fixed>) -> Self {
        let mut world = World::new(
            Sketch {
                tile: 16,
                ..Sketch::new(rows)
            }
            .map(),
        );
        let id = world.add(rect(x, y, 16, 16), Actor::BODY).unwrap();
        Self {
            world,
            id,
            legs: Platformer::new(),
            tuning: TUNING,
        }
    }

    pub fn step(&mut self, pad: Pad) -> Footing {
        let footing = self
            .legs
            .steer(&mut self.world, self.id, &self.tuning, pad)
            .unwrap();
        self.world.step();
        footing
    }

    pub fn hold(&mut self, pad: Pad, steps: usize) -> Vec<Footing> {
        (0..steps).map(|_| self.step(pad)).collect()
    }

    pub fn at(&self) -> Point {
        self.world.at(self.id)
    }

    pub fn velocity(&self) -> Vector {
        self.world.velocity(self.id)
    }
}

fn grabbing(x: i8, y: i8) -> Pad {
    let mut pad = Pad::new(x, y, false);
    pad.grab = true;
    pad
}

#[test]
fn running_builds_up_to_top_speed_and_stops_alike_both_ways() {
    let ends = [-1, 1].map(|x| {
        let mut hero = Hero::new(&FLOOR, 150, 0);
        hero.step(Pad::new(x, 0, false));
        assert_eq!(hero.velocity().x.abs(), TUNING.ground_control);
        assert_eq!(hero.hold(Pad::new(x, 0, false), 20), [Footing::Ground; 20]);
        assert_eq!(hero.velocity().x.abs(), TUNING.run);
        hero.hold(IDLE, 4);
        assert_eq!(hero.velocity(), vector(0, 0));
        hero.at().x - px("150")
    });
    assert_eq!(ends[0], -ends[1]);
}

#[test]
fn falling_tops_out_and_lands_flush() {
    let mut hero = Hero::new(&FLOOR, 0, px("-300.3"));
    hero.hold(IDLE, 30);
    assert_eq!(hero.velocity().y, TUNING.max_fall);
    assert_eq!(hero.hold(IDLE, 40).last(), Some(&Footing::Ground));
    assert_eq!(hero.at(), point(0, 0));
}

#[test]
fn a_jump_is_higher_the_longer_it_is_held_up_to_the_documented_size() {
    let heights = [1, 4, 8, 40].map(|held| {
        let mut hero = Hero::new(&FLOOR, 0, 0);
        let heights = (0..40).map(|step| {
            hero.step(Pad::new(0, 0, step < held));
            -hero.at().y
        });
        heights.max().unwrap().round()
    });
    assert!(
        heights.is_sorted_by(|a, b| a < b) && heights[3] == 33,
        "{heights:?}"
    );

    let mut hero = Hero::new(&FLOOR, 0, 0);
    hero.hold(RIGHT, 10);
    let takeoff = hero.at().x;
    while hero.step(Pad::new(1, 0, true)) == Footing::Jump || hero.at().y < Fixed::ZERO {}
    assert_eq!((hero.at().x - takeoff).round(), 51);
}

#[test]
fn holding_the_button_jumps_once_and_there_is_no_jump_in_the_air() {
    let mut hero = Hero::new(&FLOOR, 0, 0);
    let footings = [hero.hold(JUMP, 1), hero.hold(IDLE, 1), hero.hold(JUMP, 90)].concat();
    assert_eq!(
        footings
            .iter()
            .filter(|&&footing| footing == Footing::Jump)
            .count(),
        1
    );
}

#[test]
fn a_jump_works_for_the_coyote_time_after_a_ledge_and_no_longer() {
    for late in 1..10 {
        let mut hero = Hero::new(&["..", "#."], 0, 0);
        while hero.world.contact(hero.id, Side::Bottom).is_some() {
            hero.step(RIGHT);
        }
        hero.hold(IDLE, late - 1);
        assert_eq!(
            hero.step(JUMP) == Footing::Jump,
            late <= TUNING.coyote_time.into(),
            "{late}"
        );
    }
}

#[test]
fn a_press_is_kept_for_the_buffer_time_before_landing_and_no_longer() {
    let falling = || Hero::new(&FLOOR, 0, -60);
    let landing = falling()
        .hold(IDLE, 50)
        .iter()
        .position(|&footing| footing == Footing::Ground)
        .unwrap();
    for early in 0..10 {
        let mut hero = falling();
        hero.hold(IDLE, landing - early);
        assert_eq!(
            hero.hold(JUMP, 20).contains(&Footing::Jump),
            early <= TUNING.jump_buffer.into(),
            "{early}"
        );
    }
}

#[test]
fn a_jump_that_clips_a_ceilings_corner_is_eased_round_it() {
    for (x, end) in [(12, 16), (11, 11)] {
        let mut hero = Hero::new(&["#..", "...", "...", "###"], x, 32);
        hero.hold(JUMP, 10);
        assert_eq!(
            (hero.at().x, hero.at().y < px("16")),
            (Fixed::new(end), x != end)
        );
    }
}

#[test]
fn a_fall_onto_the_last_pixel_of_a_ledge_is_not_eased_off_it() {
    let mut hero = Hero::new(&["..", "#."], 15, -30);
    hero.hold(IDLE, 30);
    assert_eq!(hero.at(), point(15, 0));
}

#[test]
fn a_runner_keeps_its_speed_and_its_feet_over_a_hill_and_stands_still_on_it() {
    let hill = ["..........", "...◢#◣....", "..◢###◣...", "##########"];
    for (x, start) in [(1, 0), (-1, 130)] {
        let mut hero = Hero::new(&hill, start, 32);
        hero.hold(Pad::new(x, 0, false), 4);
        for _ in 0..70 {
            let from = hero.at();
            assert_eq!(hero.step(Pad::new(x, 0, false)), Footing::Ground);
            assert_eq!((hero.at().x - from.x).abs(), TUNING.run);
        }
        assert_eq!(hero.at().y, px("32"));
    }
    let mut hero = Hero::new(&hill, 22, 26);
    assert_eq!(
        (hero.hold(IDLE, 20), hero.at()),
        (vec![Footing::Ground; 20], point(22, 26))
    );
    assert_eq!(hero.step(Pad::new(1, 0, true)), Footing::Jump);
}

#[test]
fn down_drops_through_a_ledge_and_the_next_one_holds() {
    let mut hero = Hero::new(&[".", "=", ".", "="], 0, 0);
    assert_eq!(hero.hold(IDLE, 3), [Footing::Ground; 3]);
    hero.step(Pad::new(0, 1, false));
    hero.hold(IDLE, 30);
    assert_eq!(hero.at(), point(0, 32));
}

#[test]
fn pressing_against_a_wall_slows_a_fall_if_the_wall_can_be_gripped() {
    let water = Grip::Only {
        flags: WATER,
        layers: 0,
    };
    for (wall, grip, slides) in [
        (".#", Grip::Everything, true),
        (".#", Grip::Nothing, false),
        (".#", water, false),
        (".~", water, true),
    ] {
        let mut hero = Hero::new(&[wall; 9], 0, 0);
        hero.tuning.grip = grip;
        assert_eq!(
            hero.hold(RIGHT, 15)[14] == Footing::Slide(Side::Right),
            slides
        );
        assert_eq!(
            hero.velocity().y,
            if slides {
                TUNING.wall_slide
            } else {
                TUNING.max_fall
            }
        );
    }
}

#[test]
fn a_grab_holds_still_and_flush_until_it_is_let_go() {
    let mut hero = Hero::new(&TOWER, px("-0.3"), 30);
    hero.hold(grabbing(1, 0), 4);
    let held = hero.at();
    assert_eq!(
        hero.hold(grabbing(0, 0), 20),
        [Footing::Cling(Side::Right); 20]
    );
    assert_eq!((hero.at(), held.x), (held, px("0")));
    hero.step(grabbing(0, 1));
    assert_eq!(hero.at().y, held.y + TUNING.climb);
    assert_eq!(hero.step(IDLE), Footing::Air);
}

#[test]
fn a_climb_goes_over_the_top_and_ends_standing_flush_on_it() {
    for (start, correction) in [("80", 4), ("61.37", 4), ("40.01", 1)] {
        let mut hero = Hero::new(&TOWER, 0, px(start));
        hero.tuning.corner_correction = correction;
        hero.step(grabbing(1, -1));
        for _ in 0..100 {
            hero.step(grabbing(0, -1));
        }
        assert_eq!(
            (hero.at().y, hero.legs.footing()),
            (px("0"), Footing::Ground),
            "from {start}"
        );
    }
}

#[test]
fn a_climb_stops_where_the_wall_goes_on_but_the_grip_does_not() {
    let mut hero = Hero::new(&[".#", ".#", ".~", ".~", "##"], 0, 48);
    hero.tuning.grip = Grip::Only {
        flags: WATER,
        layers: 0,
    };
    assert_eq!(
        hero.hold(grabbing(1, -1), 60),
        [Footing::Cling(Side::Right); 60]
    );
    assert_eq!(hero.at().y.round(), 17);
}

#[test]
fn a_wall_jump_goes_up_and_away_whatever_the_pad_says_at_first() {
    let mut hero = Hero::new(&TOWER, 0, 30);
    hero.hold(RIGHT, 5);
    let from = hero.at();
    assert_eq!(
        hero.hold(Pad::new(1, 0, true), TUNING.wall_jump_time.into())[0],
        Footing::Jump
    );
    assert_eq!(
        hero.at().x,
        -TUNING.wall_jump.x * i32::from(TUNING.wall_jump_time)
    );
    assert!(hero.at().y < from.y - px("20"));
    hero.step(Pad::new(1, 0, true));
    assert_eq!(hero.velocity().x, TUNING.air_control - TUNING.wall_jump.x);
}

#[test]
fn a_jump_takes_a_lifts_speed_up_to_a_limit_but_never_downward() {
    for (by, wait, gained) in [
        (vector(2, -3), 0, vector(2, -3)),
        (vector(-9, -9), 2, vector(-4, -4)),
        (vector(0, 3), 0, vector(0, 0)),
        (vector(2, -3), 9, vector(0, 0)),
    ] {
        let mut hero = Hero::new(&["."], 0, 0);
        let lift = hero.world.add(rect(0, 16, 16, 4), Actor::SOLID).unwrap();
        hero.step(IDLE);
        hero.world.move_solid(lift, by, Trap::Jam).unwrap();
        hero.hold(IDLE, wait);
        assert_eq!(hero.step(JUMP), Footing::Jump);
        assert_eq!(
            hero.velocity(),
            gained + vector(0, TUNING.gravity - TUNING.jump)
        );
    }
}

#[test]
fn a_clinger_goes_with_the_solid_that_it_holds() {
    let mut hero = Hero::new(&["."], 0, 0);
    let wall = hero.world.add(rect(16, -20, 8, 60), Actor::SOLID).unwrap();
    for _ in 0..5 {
        assert_eq!(hero.step(grabbing(1, 0)), Footing::Cling(Side::Right));
        hero.world
            .move_solid(wall, vector(3, -2), Trap::Jam)
            .unwrap();
    }
    assert_eq!(hero.at(), point(15, -10));
}

#[test]
fn a_launch_keeps_its_speed_and_cannot_be_cut_short_or_jumped_from() {
    let mut hero = Hero::new(&FLOOR, 0, 0);
    hero.step(IDLE);
    hero.world.actor_mut(hero.id).unwrap().velocity = vector(5, -8);
    hero.legs.launch();
    assert_eq!(
        [hero.hold(JUMP, 2), hero.hold(IDLE, 8)].concat(),
        [Footing::Air; 10]
    );
    assert_eq!(hero.velocity(), vector(5, TUNING.gravity * 10 - px("8")));
}
