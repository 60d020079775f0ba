//! Random rooms with everything in them, played at random. `WARREN_SOAK_ROOMS` says how many.

use std::collections::HashSet;
use std::mem::discriminant;

use fastrand::Rng;
use warren::game::Buttons;
use warren::game::internals::*;
use warren::{Fixed, Side, Sides, vector};

use crate::sketch::*;

fn random_room(rng: &mut Rng) -> Room {
    use Terrain::*;
    let kinds = [
        Earth,
        Earth,
        Moss,
        Moss,
        Ledge,
        Pit,
        RampBottomLeft,
        RampBottomRight,
        RampTopLeft,
        RampTopRight,
        ThornsBottom,
        ThornsLeft,
    ];
    let mut room = Room {
        view: VIEWS[rng.usize(..2)],
        exit: spot(-9, -9),
        ..Room::EMPTY
    };
    // Everything is crowded into one corner, so that things meet.
    let mut spots: Vec<_> = (0..10)
        .flat_map(|x| (5..12).map(move |y| spot(x, y)))
        .collect();
    rng.shuffle(&mut spots);
    let side = |rng: &mut Rng| Side::ALL[rng.usize(..4)];
    let gearing = |rng: &mut Rng| ShaftDrive {
        degrees: rng.i32(10..400) * if rng.bool() { 1 } else { -1 },
        plates: u8::from(rng.u8(..5) == 0),
    };
    for (index, at) in spots.into_iter().enumerate() {
        match index {
            0 => room.start = at,
            1..=4 => room.balls.push(at).unwrap(),
            5..=6 => room.beetles.push(at).unwrap(),
            7..=8 => room.plates.push(at).unwrap(),
            9..=10 => room.levers.push(at).unwrap(),
            11..=14 => {
                let kick = vector(rng.i32(-16..=16), rng.i32(-16..=16) * rng.i32(0..2));
                room.kickers
                    .push(Kicker {
                        spot: at,
                        drive: gearing(rng),
                        kick,
                        range: rng.i32(1..480),
                    })
                    .unwrap();
            }
            15..=16 => room
                .bellows
                .push(Bellows {
                    spot: at,
                    toward: side(rng),
                    drive: gearing(rng),
                })
                .unwrap(),
            17..=22 => {
                let area = Area::new(at, (rng.i32(4..=TILE), rng.i32(4..=TILE)).into());
                let teeth = if rng.u8(..3) == 0 {
                    side(rng).into()
                } else {
                    Sides::NONE
                };
                let [returns, ratchet, moss, ledge] = [2, 5, 3, 4].map(|odds| rng.u8(..odds) == 0);
                let (toward, travel, drive) = (side(rng), rng.i32(1..200), gearing(rng));
                room.movers
                    .push(Mover {
                        area,
                        toward,
                        travel,
                        start: 0,
                        drive,
                        returns,
                        ratchet,
                        teeth,
                        moss,
                        ledge,
                    })
                    .unwrap();
            }
            23..=36 => {
                room.terrain[(at.y / TILE) as usize][(at.x / TILE) as usize] =
                    kinds[rng.usize(..kinds.len())]
            }
            _ => {}
        }
    }
    if rng.bool() {
        add_water(&mut room, rng, &gearing);
    }
    room
}

/// Adds two tanks over the crowded corner, and two corks that fall into it.
fn add_water(room: &mut Room, rng: &mut Rng, gearing: &dyn Fn(&mut Rng) -> ShaftDrive) {
    room.kickers[0].kick = vector(rng.i32(4..8), -2); // A shot that can skip.
    for left in [0, 5 * TILE] {
        let height = rng.i32(4..=160);
        let low = rng.i32(0..=height) * rng.i32(0..2);
        let tank = Tank {
            area: area(left, 240 - height, 5 * TILE, height),
            low,
            start: rng.i32(low..=height),
            drive: gearing(rng),
        };
        room.tanks.push(tank).unwrap();
        let (wide, high) = (rng.i32(1..=3) * TILE, rng.i32(1..=2) * TILE);
        let area = area(left + rng.i32(0..40), 5 * TILE - high, wide, high);
        room.corks.push(Cork { area }).unwrap();
    }
}

#[test]
fn nothing_ends_up_inside_anything_and_restart_cures_all() {
    let rooms = std::env::var("WARREN_SOAK_ROOMS").map_or(150, |rooms| rooms.parse().unwrap());
    let mut heard = HashSet::new();
    for seed in 0..rooms {
        let mut rng = Rng::with_seed(seed);
        let mut run = Run::new(random_room(&mut rng));
        run.play.set_harmless(seed % 2 == 0);
        let start = run.snapshot();
        for _ in 0..60 {
            let input = RoomInput {
                buttons: Buttons::from_bits(rng.u8(..)),
                crank: Fixed::ratio(rng.i32(-100..=100), 7),
            };
            for _ in 0..rng.u8(1..20) {
                match run.play.is_frozen() {
                    true => run.play.restart(&run.room),
                    false => run.play.step(&run.room, input),
                }
                assert_eq!(run.play.check(&run.room), Ok(()), "seed {seed}");
                heard.extend(run.play.events().iter().map(|it| discriminant(&it.kind)));
            }
        }
        run.play.restart(&run.room);
        assert_eq!(run.snapshot(), start, "seed {seed}");
    }
    assert_eq!(
        heard.len(),
        23,
        "everything but the coin and the exit should happen somewhere: {heard:?}"
    );
}
