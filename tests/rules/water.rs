//! Tanks and corks, and what water makes of everything else.

use warren::game::Buttons;
use warren::game::internals::*;
use warren::{Fixed, Side};

use crate::sketch::*;
use BodyKind::*;

/// The y of the floor under the lane, which is the bottom of every tank here.
const FLOOR: i32 = (LANE + 1) * TILE;
const RIGHT: Buttons = Buttons::RIGHT;

/// A tank 100 px deep on the lane's floor, which fills by a pixel for each step of `Run::wind`.
fn tank(columns: std::ops::Range<i32>, start: i32) -> Tank {
    let width = columns.len() as i32 * TILE;
    Tank {
        area: area(columns.start * TILE, FLOOR - 100, width, 100),
        low: 0,
        start,
        drive: drive(500),
    }
}

/// A room whose first twelve columns are a tank.
fn flooded(view: View, level: i32, rows: &[&str]) -> Room {
    let mut room = room(view, rows);
    room.tanks.push(tank(0..12, level)).unwrap();
    room
}

fn with_cork(mut room: Room, (column, row): (i32, i32), (wide, high): (i32, i32)) -> Room {
    let area = Area::new(spot(column, row), (wide * TILE, high * TILE).into());
    room.corks
        .push(warren::game::internals::Cork { area })
        .unwrap();
    room
}

impl Run {
    fn level(&self, tank: usize) -> i32 {
        self.snapshot().levels[tank]
    }

    /// How far the bottom of a 16 px body is under the first tank's surface.
    fn depth(&self, thing: BodyKind) -> i32 {
        self.at(thing).1 + BODY - (FLOOR - self.level(0))
    }

    /// How far the first cork's top is above that surface.
    fn freeboard(&self) -> i32 {
        FLOOR - self.level(0) - self.at(Cork).1
    }
}

#[test]
fn a_tank_follows_the_shaft_between_its_low_mark_and_its_brim() {
    for view in VIEWS {
        let mut room = room(view, &["."]);
        let (low, backward) = (20, drive(-400));
        room.tanks.push(tank(0..4, 10)).unwrap();
        let second = Tank {
            low,
            drive: backward,
            ..tank(5..9, 100)
        };
        room.tanks.push(second).unwrap();
        let mut run = Run::new(room);
        assert_eq!(run.wind(200).snapshot().levels, [50, 60]);
        assert!(run.heard.contains(&EventKind::Pumped { filling: true }));
        assert!(run.heard.contains(&EventKind::Pumped { filling: false }));
        assert_eq!(run.wind(-200).snapshot().levels, [10, 100]);
        assert_eq!(run.wind(900).snapshot().levels, [100, 20]);
        // The rest of that turn was dropped.
        assert_eq!(run.wind(-50).snapshot().levels, [90, 30]);
        run.play.restart(&run.room);
        assert_eq!(run.snapshot().levels, [10, 100]);
    }
}

#[test]
fn a_sluice_holds_the_level_unless_its_plate_is_weighted() {
    for view in VIEWS {
        let mut room = flooded(view, 30, &[".............SP"]);
        room.tanks[0].drive.plates = 1;
        let mut run = Run::new(room);
        assert_eq!(run.wind(100).wait(8).level(0), 30);
        run.until(RIGHT, EventKind::Plate { down: true }).wait(8);
        assert_eq!(run.wind(100).level(0), 50);
    }
}

#[test]
fn a_jam_stops_the_pump() {
    let mut room = flooded(View::Upright, 0, &["..............S#"]);
    room.movers.push(mover(13, LANE, Side::Right)).unwrap();
    let mut run = Run::new(room);
    assert_eq!(run.wind(300).level(0), 4);
    assert!(run.heard.contains(&EventKind::Jammed));
}

#[test]
fn the_bunny_floats_with_its_head_out_and_cannot_dive() {
    let mut run = Run::new(flooded(View::Upright, 0, &["..S"]));
    assert_eq!(run.wind(30).snapshot().pose, Pose::Idle, "it wades");
    assert_eq!(run.wind(270).wait(2).depth(Bunny), 8);
    assert_eq!(run.snapshot().pose, Pose::Paddle);
    assert_eq!(run.hold(Buttons::DOWN, 30).depth(Bunny), 8);
    let from = run.hold(RIGHT, 10).at(Bunny).0;
    assert_eq!(run.hold(RIGHT, 40).at(Bunny).0 - from, 55);
    assert!(run.heard.contains(&EventKind::Paddled));
    assert_eq!(run.wait(9).wind(-300).wait(2).snapshot().pose, Pose::Idle);
    assert_eq!(run.at(Bunny).1, FLOOR - BODY);
}

#[test]
fn a_hop_from_the_water_is_as_high_however_fast_the_water_rises() {
    let height = |crank: i32| {
        let mut run = Run::new(flooded(View::Upright, 0, &["..S"]));
        run.wind(100);
        (0..5).for_each(|_| run.step(NONE, Fixed::new(crank)));
        let from = run.at(Bunny).1;
        from - (0..30)
            .map(|_| run.hold(Buttons::A, 1).at(Bunny).1)
            .min()
            .unwrap()
    };
    assert_eq!((height(0), height(12)), (30, 30));
}

#[test]
fn a_long_fall_makes_a_splash_and_a_short_plunge() {
    let mut run = Run::new(flooded(
        View::Upright,
        60,
        &["..S", ".", ".", ".", ".", ".", ".", "."],
    ));
    run.until(NONE, EventKind::Splashed(Bunny));
    let deepest = (0..40).map(|_| run.wait(1).depth(Bunny)).max().unwrap();
    assert!((9..=20).contains(&deepest), "{deepest}");
    assert_eq!(run.depth(Bunny), 8);
}

#[test]
fn a_ceiling_holds_the_bunny_under_and_it_paddles_along_it() {
    let mut run = Run::new(flooded(View::Upright, 0, &["####", ".", ".S"]));
    assert_eq!(run.wind(500).wait(5).at(Bunny).1, FLOOR - 2 * TILE);
    assert_eq!(run.hold(Buttons::A, 10).at(Bunny).1, FLOOR - 2 * TILE);
    assert_eq!(run.hold(RIGHT, 80).depth(Bunny), 8);
    assert!(!run.heard.contains(&EventKind::Jammed));
}

#[test]
fn a_sloping_ceiling_ducks_the_bunny_as_it_paddles_in() {
    let mut room = flooded(View::Upright, 50, &["S..#########", "....########", "."]);
    room.terrain[LANE as usize - 2][2] = Terrain::RampTopRight;
    room.terrain[LANE as usize - 1][3] = Terrain::RampTopRight;
    let mut run = Run::new(room);
    assert_eq!(run.wait(30).depth(Bunny), 8);
    assert_eq!(run.hold(RIGHT, 120).at(Bunny).1, FLOOR - TILE);
}

#[test]
fn the_bunny_paddles_out_of_the_water_along_a_ramp() {
    for view in VIEWS {
        let mut run = Run::new(flooded(view, 12, &["S./##"]));
        let (_, y) = run.wait(10).hold(RIGHT, 50).at(Bunny);
        assert!(y + BODY <= FLOOR - TILE, "{view:?}: {y}");
        assert_ne!(run.snapshot().pose, Pose::Paddle);
    }
}

#[test]
fn moss_is_stronger_than_water() {
    let mut run = Run::new(flooded(
        View::Upright,
        60,
        &["..M", "..M", ".SM", "..M", "..M"],
    ));
    run.wait(20).until(RIGHT, EventKind::Clung);
    assert_eq!(run.hold(Buttons::DOWN, 24).wait(30).depth(Bunny), 38);
    assert_eq!(run.hold(Buttons::DOWN, 40).wait(30).depth(Bunny), 60);
    assert_eq!(run.hold(Buttons::LEFT, 5).wait(30).depth(Bunny), 8);
}

#[test]
fn what_floats_rises_through_a_ledge_and_is_left_on_it() {
    let room = flooded(View::Upright, 0, &["=====", ".", "S"]);
    let mut run = Run::new(with_cork(room, (3, LANE), (1, 1)));
    run.wind(500).wind(-500).wait(5);
    let ledge = FLOOR - 3 * TILE;
    assert_eq!(
        (run.at(Bunny).1 + BODY, run.at(Cork).1 + TILE),
        (ledge, ledge)
    );
}

#[test]
fn thorns_hurt_under_water_but_can_be_floated_over() {
    let lost = |view, level| {
        let mut run = Run::new(flooded(view, level, &["S..^"]));
        run.wait(30).hold(RIGHT, 70).figure(Bunny).lost.is_some()
    };
    assert!(!lost(View::Upright, 30) && lost(View::Upright, 12) && lost(View::Flat, 30));
}

#[test]
fn a_ball_sinks_slowly_and_weighs_a_plate_on_the_bottom() {
    let mut run = Run::new(flooded(
        View::Upright,
        80,
        &["o", ".", ".", ".", ".", ".", "P"],
    ));
    let from = run
        .until(NONE, EventKind::Splashed(Ball))
        .wait(5)
        .at(Ball)
        .1;
    assert_eq!(run.wait(20).at(Ball).1 - from, 30);
    assert_eq!(run.wait(60).snapshot().plates, 1);
}

#[test]
fn water_lifts_what_floats_off_a_plate() {
    for view in VIEWS {
        let mut room = with_cork(flooded(view, 0, &["S...o"]), (2, LANE), (1, 1));
        room.plates
            .extend([0, 2, 4].map(|column| spot(column, LANE)));
        let mut run = Run::new(room);
        assert_eq!(run.wait(2).snapshot().plates, 0b111);
        assert_eq!(run.wind(100).snapshot().plates, 0b100, "{view:?}");
    }
}

#[test]
fn a_cork_floats_a_third_under_and_carries_the_bunny_and_a_beetle() {
    for high in 1..=3 {
        let mut room = flooded(View::Upright, 0, &["."]);
        (room.start, room.beetles) = (spot(1, LANE - high), [spot(6, LANE - high)].into());
        let room = with_cork(room, (1, LANE + 1 - high), (1, high));
        let mut run = Run::new(with_cork(room, (6, LANE + 1 - high), (1, high)));
        for turn in [400, -200] {
            assert_eq!(
                run.wind(turn).wait(3).freeboard(),
                high * TILE - high * TILE / 3
            );
            let top = run.at(Cork).1 - BODY;
            assert_eq!((run.at(Bunny).1, run.at(Beetle).1), (top, top));
        }
    }
}

#[test]
fn a_cork_bears_one_ball_fewer_than_it_has_tiles() {
    for (wide, high) in [(1, 1), (2, 1), (3, 1), (1, 2), (1, 3), (2, 2)] {
        let mut above = i32::MAX;
        for balls in 0..=wide * high {
            let mut room = flooded(View::Upright, 100, &["."]);
            room.balls
                .extend((0..balls).map(|nth| spot(1 + nth % wide, 3 - nth / wide)));
            let mut run = Run::new(with_cork(room, (1, 4), (wide, high)));
            let freeboard = run.wait(200).freeboard();
            let sunk = run.at(Cork).1 + high * TILE == FLOOR;
            assert_eq!(sunk, balls == wide * high, "{wide} by {high} with {balls}");
            assert!(freeboard < above && (sunk || freeboard > 0));
            assert_eq!(run.wait(1).freeboard(), freeboard, "it has settled");
            above = freeboard;
        }
    }
}

#[test]
fn a_ball_that_overhangs_a_bank_holds_down_a_cork_that_cannot_bear_it() {
    let mut room = flooded(View::Upright, 0, &["#", "#", "#"]);
    room.balls.push(Spot::new(10, FLOOR - 4 * TILE)).unwrap();
    let mut run = Run::new(with_cork(room, (1, LANE), (1, 1)));
    run.wind(500);
    for _ in 0..10 {
        assert_eq!(run.wait(1).at(Cork).1, FLOOR - 3 * TILE);
    }
}

#[test]
fn a_cork_lifts_another_from_below() {
    let room = flooded(View::Upright, 0, &["===", "."]);
    let room = with_cork(with_cork(room, (1, LANE - 2), (1, 1)), (0, LANE), (2, 1));
    assert_eq!(Run::new(room).wind(400).wait(3).freeboard(), 34);
}

#[test]
fn the_bunny_pushes_a_cork_wet_or_dry_and_what_is_on_it_goes_too() {
    for (view, level) in VIEWS.into_iter().flat_map(|view| [(view, 0), (view, 50)]) {
        let room = flooded(view, level, &["..o", "S"]);
        let mut run = Run::new(with_cork(room, (2, LANE), (2, 1)));
        run.wait(60).hold(RIGHT, 60);
        assert_eq!(run.at(Cork).0, run.at(Bunny).0 + BODY, "{view:?} {level}");
        let (cork, ball) = (run.at(Cork).0, run.at(Ball).0);
        let is_aboard = (cork..=cork + TILE).contains(&ball);
        assert!(
            cork > 80 && is_aboard == (view == View::Upright),
            "{view:?} {level}: {cork} {ball}"
        );
    }
}

#[test]
fn a_ball_settles_back_from_the_edge_of_a_cork() {
    let mut room = with_cork(room(View::Upright, &["."]), (2, LANE), (1, 1));
    room.balls
        .push(spot(2, LANE - 1) + Spot::new(12, 0).to_vector())
        .unwrap();
    assert_eq!(Run::new(room).wait(40).at(Ball), (42, FLOOR - TILE - BODY));
}

#[test]
fn a_cork_that_is_aground_in_the_shallows_is_quiet() {
    let mut run = Run::new(with_cork(
        flooded(View::Upright, 3, &["."]),
        (2, LANE),
        (1, 1),
    ));
    assert_eq!(run.wait(20).heard, []);
}

#[test]
fn a_beetle_pushes_a_cork() {
    for view in VIEWS {
        let mut run = Run::new(with_cork(room(view, &["b.......S"]), (1, LANE), (1, 1)));
        assert_eq!(run.wind(360).at(Cork).0, run.at(Beetle).0 + BODY);
        assert!(run.at(Cork).0 > 70);
    }
}

#[test]
fn a_mover_pushes_a_cork_and_jams_on_it_and_teeth_send_it_home() {
    for view in VIEWS {
        for toothed in [false, true] {
            let mut room = with_cork(room(view, &["....#"]), (2, LANE), (1, 1));
            room.movers.push(mover(0, LANE, Side::Right)).unwrap();
            if toothed {
                room.movers[0].teeth = Side::Right.into();
            }
            let mut run = Run::new(room);
            run.wind(300);
            assert_eq!(run.heard.contains(&EventKind::Jammed), !toothed);
            assert_eq!(
                run.heard.contains(&EventKind::Lost(Cork, Fate::Crushed)),
                toothed
            );
            assert_eq!(
                run.wind(-300).wait(30).at(Cork).0,
                if toothed { 42 } else { 64 }
            );
        }
    }
}

#[test]
fn teeth_crush_under_water() {
    for view in VIEWS {
        let mut room = flooded(view, 60, &["..o.#"]);
        let teeth = Side::Right.into();
        let jaw = mover(0, LANE, Side::Right);
        room.movers.push(Mover { teeth, ..jaw }).unwrap();
        let crushed = EventKind::Lost(Ball, Fate::Crushed);
        assert!(Run::new(room).wind(300).heard.contains(&crushed));
    }
}

#[test]
fn a_mover_or_a_ratchet_pushes_a_floating_cork_under() {
    for view in VIEWS {
        for ratchet in [false, true] {
            let mut room = with_cork(flooded(view, 100, &["."]), (2, LANE - 5), (1, 1));
            room.tanks[0].low = 100;
            let press = mover(2, LANE - 6, Side::Bottom);
            room.movers.push(Mover { ratchet, ..press }).unwrap();
            let mut run = Run::new(room);
            assert_eq!(run.wind(250).wait(5).freeboard(), -30);
            // It comes up again only upright, and only if the press lets it.
            let risen = view == View::Upright && !ratchet;
            let freeboard = run.wind(-250).wait(30).freeboard();
            assert_eq!(freeboard, if risen { 14 } else { -30 }, "{view:?}");
        }
    }
}

#[test]
fn a_kicker_fires_a_cork_but_fires_nothing_under_water() {
    for view in VIEWS {
        let mut room = with_cork(room(view, &["."]), (2, LANE), (1, 1));
        room.kickers.push(kicker(2, 4, -4)).unwrap();
        assert!(Run::new(room).wind(50).wait(40).at(Cork).0 > 90);

        let mut room = flooded(view, 30, &["..o"]);
        room.kickers.push(kicker(2, 4, -4)).unwrap();
        let mut run = Run::new(room);
        assert_eq!(run.wind(50).wait(40).at(Ball).0, 42);
        assert!(run.heard.contains(&EventKind::Kicked));
    }
}

#[test]
fn a_shallow_shot_skips_and_a_steep_one_sinks_where_it_lands() {
    for (thing, letter) in [(Ball, "o"), (Bunny, "S")] {
        let shoot = |view, x, y| {
            let mut room = room(view, &[letter, "#"]);
            let spot = spot(0, LANE - 1);
            room.kickers
                .push(Kicker {
                    spot,
                    ..kicker(0, x, y)
                })
                .unwrap();
            room.tanks
                .push(Tank {
                    low: 18,
                    area: area(20, FLOOR - 18, 380, 18),
                    ..tank(1..20, 18)
                })
                .unwrap();
            let mut run = Run::new(room);
            run.wait(2).wind(50).wait(70);
            (run.heard.contains(&EventKind::Skipped), run.at(thing).0)
        };
        let ((skips, far), (steep_skips, near)) =
            (shoot(View::Upright, 5, -3), shoot(View::Upright, 3, -5));
        assert!(skips && far > 300, "{thing:?} {far}");
        assert!(!steep_skips && near < 120, "{thing:?} {near}");
    }
}

#[test]
fn from_above_a_shot_flies_over_water() {
    let mut room = room(View::Flat, &["o"]);
    room.kickers.push(kicker(0, 5, 0)).unwrap();
    room.tanks.push(tank(1..4, 60)).unwrap();
    assert_eq!(Run::new(room).wind(50).wait(40).at(Ball).0, 102);
}

#[test]
fn a_bubble_keeps_its_load_dry_and_passes_a_cork_by() {
    for view in VIEWS {
        let mut room = flooded(view, 60, &["...o"]);
        room.bellows.push(bellows(0)).unwrap();
        let mut run = Run::new(room);
        run.wind(50).until(NONE, EventKind::Caught).wait(60);
        assert_eq!(run.at(Ball), (122, FLOOR - 18));

        let mut room = with_cork(crate::sketch::room(view, &["."]), (3, LANE), (1, 1));
        room.bellows.push(bellows(0)).unwrap();
        let mut run = Run::new(room);
        assert!(run.wind(50).wait(100).snapshot().bubbles[0].x > 100);
        assert!(!run.heard.contains(&EventKind::Caught));
    }
}

#[test]
fn a_bubble_takes_the_bunny_under_and_it_bobs_up_when_that_pops() {
    let mut room = flooded(View::Upright, 90, &["S", ".", ".", ".", "."]);
    let (spot, toward) = (spot(0, 0), Side::Bottom);
    room.bellows
        .push(Bellows {
            spot,
            toward,
            ..bellows(0)
        })
        .unwrap();
    let mut run = Run::new(room);
    assert!(
        run.wind(50)
            .until(NONE, EventKind::Caught)
            .wait(60)
            .depth(Bunny)
            > 60
    );
    assert_eq!(run.hold(Buttons::A, 4).wait(40).depth(Bunny), 8);
}

#[test]
fn a_beetle_stops_at_the_edge_of_water() {
    // Upright, at the top of a drop that ends in water, though it walks off one that does not.
    for (level, stops) in [(10, true), (0, false)] {
        let mut room = room(View::Upright, &["b..............S", "###", "###"]);
        room.tanks
            .push(Tank {
                drive: drive(i32::MAX),
                ..tank(3..12, level)
            })
            .unwrap();
        let (x, y) = Run::new(room).wind(600).at(Beetle);
        assert_eq!(x < 50 && y == FLOOR - 2 * TILE - BODY, stops, "{x} {y}");
    }
    let mut room = room(View::Flat, &["b..............S"]);
    room.tanks.push(tank(3..12, 100)).unwrap();
    assert_eq!(Run::new(room).wind(600).at(Beetle).0, 45);
}

#[test]
fn a_beetle_that_the_water_catches_sits_still_until_it_is_dry() {
    for view in VIEWS {
        let mut run = Run::new(flooded(view, 40, &["b..............S"]));
        assert_eq!(run.wind(200).wind(-300).at(Beetle).0, 2);
        assert!(run.wind(-300).at(Beetle).0 > 30);
    }
}

#[test]
fn a_beetle_in_the_water_does_not_sting() {
    for view in VIEWS {
        for (level, stings) in [(0, true), (14, false)] {
            let mut run = Run::new(flooded(view, level, &["S.b"]));
            assert_eq!(run.hold(RIGHT, 40).figure(Bunny).lost.is_some(), stings);
        }
    }
}

#[test]
fn from_above_water_bears_what_floats_over_a_pit() {
    let fell = |level, rows: &[&str], cork: bool| {
        let room = flooded(View::Flat, level, rows);
        let mut run = Run::new(if cork {
            with_cork(room, (1, LANE), (1, 1))
        } else {
            room
        });
        run.hold(RIGHT, 90);
        [Bunny, Ball, Cork].map(|kind| run.heard.contains(&EventKind::Lost(kind, Fate::Fell)))
    };
    assert_eq!(fell(40, &["S..OO"], true), [false; 3]);
    assert_eq!(fell(0, &["S..OO"], true), [true, false, true]);
    assert_eq!(fell(40, &["So.OO"], false), [false, true, false]);
}

#[test]
fn from_above_the_tide_carries_what_floats_and_leaves_it_behind_a_wall() {
    let room = flooded(View::Flat, 70, &["S...o", ".", "..#"]);
    let mut run = Run::new(with_cork(room, (2, LANE - 2), (1, 1)));
    let heights = |run: &Run| [Bunny, Cork, Ball].map(|kind| run.at(kind).1);
    assert_eq!(heights(&run), [122, 120, 122]);
    assert_eq!(heights(run.wind(100)), [102, 100, 122]);
    assert_eq!(heights(run.wind(-300)), [162, 140, 122]);
}

#[test]
fn from_above_a_raft_keeps_its_load_out_of_the_water() {
    let mut room = flooded(View::Flat, 40, &["S"]);
    let raft = Mover {
        ledge: true,
        ..mover(0, LANE, Side::Right)
    };
    room.movers.push(raft).unwrap();
    let mut run = Run::new(room);
    assert_eq!(run.wind(100).at(Bunny), (22, FLOOR - 18));
    assert_eq!(run.snapshot().pose, Pose::Idle);
}

#[test]
fn the_water_keeps_its_place_when_the_room_tips() {
    // From above nothing holds a cork or the bunny to the surface. Upright, both bob up to it.
    let room = flooded(View::Flat, 80, &["....o", ".", "SL"]);
    let mut run = Run::new(with_cork(room, (4, LANE), (2, 1)));
    run.until(RIGHT, EventKind::Tipped(View::Upright)).wait(90);
    assert_eq!(
        (run.level(0), run.depth(Bunny), run.freeboard()),
        (80, 8, 7)
    );
    assert_eq!(run.at(Ball).1 + BODY, run.at(Cork).1);

    // What was afloat stays afloat, even over a pit.
    let room = flooded(View::Upright, 50, &["S..L.OO", "OOOOOOO", "OOOOOOO"]);
    let mut run = Run::new(with_cork(room, (6, LANE - 2), (1, 1)));
    run.wait(30)
        .until(RIGHT, EventKind::Tipped(View::Flat))
        .wait(60);
    assert_eq!(
        (run.figure(Bunny).lost, run.figure(Cork).lost),
        (None, None)
    );
    assert_eq!((run.snapshot().pose, run.depth(Bunny)), (Pose::Paddle, 8));
}
