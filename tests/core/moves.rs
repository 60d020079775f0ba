//! The controller's ladders, dash, air jumps, drops and lifts. Tiles and the hero are 16 px.

use warren::*;

use crate::kit::*;
use crate::platformer::Hero;

const IDLE: Pad = Pad::new(0, 0, false);
const UP: Pad = Pad::new(0, -1, false);
const DOWN: Pad = Pad::new(0, 1, false);
const JUMP: Pad = Pad::new(0, 0, true);
const FLOOR: [&str; 2] = ["....................", "####################"];

fn dashing(x: i8, y: i8) -> Pad {
    let mut pad = Pad::new(x, y, false);
    pad.dash = true;
    pad
}

/// A ladder at x = 16 from the floor at y = 64 up to y = 16, whose top may be a ledge.
fn by_a_ladder(top: u8) -> Hero {
    const LADDER: u8 = 4;
    const TILES: [Tile; 4] = [
        Tile::EMPTY,
        Tile::SOLID,
        Tile::EMPTY.with_flags(LADDER),
        Tile::new(Shape::OneWay(Side::Top)).with_flags(LADDER),
    ];
    let mut hero = Hero::new(&["."], 21, 48);
    hero.world.set_map(TileMap::new(
        Numbers(vec![0, 0, 0, 1, top, 1, 0, 2, 0, 0, 2, 0, 1, 1, 1]),
        3,
        16,
        &TILES,
    ));
    hero.tuning.ladder_flags = LADDER;
    hero
}

#[test]
fn a_ladder_is_climbed_through_a_gap_held_stood_on_and_climbed_down() {
    for (top, on_top) in [(3, Footing::Ground), (2, Footing::Ladder)] {
        let mut hero = by_a_ladder(top);
        assert_eq!(hero.hold(UP, 8), [Footing::Ladder; 8]);
        assert_eq!(
            (hero.hold(IDLE, 9), hero.at()),
            (vec![Footing::Ladder; 9], point(16, 38))
        );
        hero.hold(UP, 60);
        assert_eq!(
            (hero.step(UP), hero.step(IDLE), hero.at()),
            (on_top, on_top, point(16, 0))
        );
        assert_eq!(hero.hold(DOWN, 38), [Footing::Ladder; 38]);
        hero.hold(DOWN, 2);
        assert_eq!(
            (hero.step(DOWN), hero.at()),
            (Footing::Ground, point(16, 48))
        );
    }
}

#[test]
fn a_ladder_is_left_by_a_jump_or_to_the_side_and_is_off_unless_asked_for() {
    let mut hero = by_a_ladder(3);
    hero.hold(UP, 4);
    assert_eq!(
        hero.hold(Pad::new(0, -1, true), 3),
        [Footing::Jump, Footing::Air, Footing::Air]
    );
    let mut hero = by_a_ladder(3);
    hero.hold(UP, 8);
    assert!(hero.hold(Pad::new(1, 0, false), 9).contains(&Footing::Air));
    let mut hero = by_a_ladder(3);
    hero.tuning = Tuning::DEFAULT;
    assert_eq!(hero.hold(UP, 3), [Footing::Ground; 3]);
}

#[test]
fn air_jumps_are_counted_and_come_back_on_landing() {
    for air_jumps in [0, 1, 2] {
        let mut hero = Hero::new(&FLOOR, 100, 0);
        hero.tuning.air_jumps = air_jumps;
        for _ in 0..2 {
            let presses = (0..4).flat_map(|_| [hero.hold(JUMP, 3), hero.hold(IDLE, 1)].concat());
            assert_eq!(
                presses.filter(|&footing| footing == Footing::Jump).count(),
                1 + usize::from(air_jumps)
            );
            hero.hold(IDLE, 90);
        }
    }
}

#[test]
fn a_dash_goes_straight_and_level_once_in_the_air() {
    let mut hero = Hero::new(&FLOOR, 150, -400);
    assert_eq!(
        hero.step(dashing(0, 0)),
        Footing::Air,
        "it is off unless asked for"
    );
    hero.tuning.dash = 6.into();
    hero.step(Pad::new(-1, 0, false));
    let start = hero.at();
    assert_eq!(hero.hold(dashing(0, 0), 8), [Footing::Dash; 8]);
    assert_eq!(hero.at() - start, vector(-48, 0));
    assert!(hero.step(IDLE) == Footing::Air && hero.velocity().x.abs() <= hero.tuning.run);
    hero.hold(IDLE, 15);
    assert_eq!(hero.step(dashing(1, 0)), Footing::Air);
    hero.hold(IDLE, 90);
    assert_eq!(hero.step(dashing(1, -1)), Footing::Dash);
    assert_eq!(hero.velocity(), vector(1, -1) * Fixed::ratio(6 * 181, 256));
}

#[test]
fn down_with_jump_drops_through_a_ledge_and_jumps_on_solid_ground() {
    let mut hero = Hero::new(&[".", "=", ".", "=", ".", "#"], 0, 0);
    hero.tuning.drop_with_jump = true;
    assert_eq!(hero.hold(DOWN, 5), [Footing::Ground; 5]);
    for y in [32, 64] {
        assert!(!hero.hold(Pad::new(0, 1, true), 40).contains(&Footing::Jump));
        assert_eq!((hero.step(DOWN), hero.at()), (Footing::Ground, point(0, y)));
    }
    assert_eq!(hero.step(Pad::new(0, 1, true)), Footing::Jump);
}

fn on_a_lift(role: Role) -> (Hero, ActorId) {
    let mut hero = Hero::new(&["."], 0, 0);
    let lift = hero
        .world
        .add(rect(-4, 16, 24, 4), Actor::SOLID.with_role(role))
        .unwrap();
    (hero, lift)
}

#[test]
fn one_tap_drops_through_a_one_way_lift_at_any_speed() {
    for speed in ["-9", "-3", "0", "0.3", "1", "3", "5.9", "6", "20"] {
        for lift_moves_between in [false, true] {
            let (mut hero, lift) = on_a_lift(Role::OneWay(Side::Top));
            for step in 0..200 {
                let by = vector(0, if step < 30 { px(speed) } else { Fixed::ZERO });
                let pad = if step == 5 { DOWN } else { IDLE };
                if !lift_moves_between {
                    hero.world.move_solid(lift, by, Trap::Jam).unwrap();
                }
                let footing = hero
                    .legs
                    .steer(&mut hero.world, hero.id, &hero.tuning, pad)
                    .unwrap();
                if lift_moves_between {
                    hero.world.move_solid(lift, by, Trap::Jam).unwrap();
                }
                hero.world.step();
                assert_eq!(
                    footing == Footing::Ground,
                    step < 5,
                    "at {speed}, step {step}"
                );
            }
            assert!(hero.at().y > hero.world.at(lift).y, "at {speed}");
        }
    }
}

#[test]
fn one_tap_drops_through_stairs_even_while_running_down_them() {
    let mut hero = Hero::new(&["....", "M...", ".M..", "..M.", "...M", "####"], 2, 2);
    hero.hold(Pad::new(1, 0, false), 8);
    hero.step(Pad::new(1, 1, false));
    assert_eq!(hero.hold(IDLE, 5), [Footing::Air; 5]);
}

#[test]
fn a_hero_who_is_placed_on_a_sinking_lift_is_on_the_ground_from_the_first_step() {
    for by in [vector(0, 1), vector(2, 9)] {
        let (mut hero, lift) = on_a_lift(Role::Solid);
        for _ in 0..9 {
            hero.world.move_solid(lift, by, Trap::Jam).unwrap();
            assert_eq!(hero.step(IDLE), Footing::Ground);
        }
        assert_eq!(hero.at(), (by * Fixed::new(9)).to_point());
    }
}

#[test]
fn a_jump_that_keeps_a_lifts_speed_comes_down_on_the_lift() {
    for keeps in [false, true] {
        let (mut hero, lift) = on_a_lift(Role::Solid);
        hero.tuning.keep_lift_speed = keeps;
        for step in 0..60 {
            hero.world
                .move_solid(lift, vector(3, 0), Trap::Jam)
                .unwrap();
            hero.step(if step < 5 { IDLE } else { JUMP });
        }
        assert_eq!(hero.legs.footing() == Footing::Ground, keeps);
        assert_eq!(
            (hero.at().x - 180.into()).abs() <= 4.into(),
            keeps,
            "{:?}",
            hero.at()
        );
    }
}

#[test]
fn a_jump_that_meets_a_slope_while_still_rising_has_landed() {
    let mut hero = Hero::new(
        &[
            ".......◢",
            "......◢#",
            ".....◢##",
            "....◢###",
            "...◢####",
            "########",
        ],
        10,
        64,
    );
    hero.tuning.run = 4.into();
    hero.hold(Pad::new(1, 0, false), 11);
    assert_eq!(hero.step(Pad::new(1, 0, true)), Footing::Jump);
    while hero.world.contact(hero.id, Side::Bottom).is_none() {
        assert_eq!(hero.step(Pad::new(1, 0, true)), Footing::Air);
    }
    assert!(hero.velocity().y < Fixed::ZERO, "it is still rising");
    assert_eq!(hero.step(Pad::new(1, 0, true)), Footing::Ground);
}

#[test]
fn a_post_is_a_wall_to_slide_down_only_where_it_is() {
    let mut hero = Hero::new(&["..▐", "..▐", "..▐", "..▐", "..▐"], 0, 0);
    let footings = hero.hold(Pad::new(1, 0, false), 20);
    assert_eq!(
        (footings[19], hero.at().x),
        (Footing::Slide(Side::Right), 20.into())
    );
}
