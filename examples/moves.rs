//! The controller's optional moves: a ladder, an air jump, a dash, and a drop through a ledge.
//!
//! `cargo run -p warren --no-default-features --example moves`

use warren::{Actor, Fixed, Footing, Grip, Pad, Platformer, Shape, Side, Tile, TileMap, Tuning};
use warren::{World, WorldError, rect};

const LETTERS: &str = ".#H+=";
const PLAN: [&str; 7] = [
    "............",
    "............",
    "............",
    "+#......====",
    "H#..........",
    "H#..........",
    "############",
];
const LADDER: u8 = 1;
const LEDGE: Tile = Tile::new(Shape::OneWay(Side::Top));
const TILES: [Tile; 5] = [
    Tile::EMPTY,
    Tile::SOLID,
    Tile::EMPTY.with_flags(LADDER),
    // The top of a ladder is a ledge too, so that it can be stood on.
    LEDGE.with_flags(LADDER),
    LEDGE,
];

/// Each of these moves is off in `Tuning::DEFAULT`.
const TUNING: Tuning = {
    let mut tuning = Tuning::DEFAULT;
    tuning.ladder_flags = LADDER;
    tuning.air_jumps = 1;
    tuning.dash = Fixed::new(6);
    (tuning.dash_time, tuning.dash_cooldown) = (10, 20);
    tuning.drop_with_jump = true;
    tuning.keep_lift_speed = true;
    tuning.grip = Grip::Nothing;
    tuning
};

/// The buttons that are held, and for how many steps: the d-pad, jump and dash.
const BUTTONS: [(&str, u32); 9] = [
    ("U", 42),
    ("R", 14),
    ("RJ", 14),
    ("R", 4),
    ("RJ", 10),
    ("RX", 10),
    ("", 40),
    ("DJ", 1),
    ("", 30),
];

/// Plays the buttons, and returns each footing that the hero had in turn.
fn play() -> Result<Vec<Footing>, WorldError> {
    let number = |letter| LETTERS.find(letter).unwrap_or(0) as u8;
    let numbers: Vec<u8> = PLAN.concat().chars().map(number).collect();
    let map = TileMap::new(&numbers[..], PLAN[0].len(), 16, &TILES).with_outside(1);
    let mut world: World<_, 1> = World::new(map);
    let hero = world.add(rect(2, 82, 12, 14), Actor::BODY)?;
    let (mut legs, mut footings) = (Platformer::new(), Vec::new());

    for (buttons, steps) in BUTTONS {
        let held = |letter| i8::from(buttons.contains(letter));
        let mut pad = Pad::new(held('R') - held('L'), held('D') - held('U'), held('J') > 0);
        pad.dash = held('X') > 0;
        for _ in 0..steps {
            let footing = legs.steer(&mut world, hero, &TUNING, pad)?;
            if footings.last() != Some(&footing) {
                let body = world.rect(hero).ok_or(WorldError::NoSuchActor)?;
                let doing = match footing {
                    Footing::Ladder => "climbs",
                    Footing::Jump => "jumps",
                    Footing::Dash => "dashes",
                    Footing::Ground => "stands",
                    _ => "is in the air",
                };
                let (x, feet) = (body.min_x().round(), body.max_y().round());
                println!("At x = {x:3}, with its feet at y = {feet}, the hero {doing}.");
                footings.push(footing);
            }
            world.step();
        }
    }
    Ok(footings)
}

fn main() -> Result<(), WorldError> {
    play().map(drop)
}

#[test]
fn the_hero_climbs_jumps_twice_dashes_to_the_ledge_and_drops_through_it() {
    use Footing::{Air, Dash, Ground, Jump, Ladder};
    let expected = [
        Ladder, Ground, Jump, Air, Jump, Air, Dash, Air, Ground, Air, Ground,
    ];
    assert_eq!(play(), Ok(expected.to_vec()));
}
