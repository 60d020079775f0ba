//! What a player must be able to tell from a room's picture, checked against what the rules do.

use warren::game::internals::*;
use warren::game::{Buttons, FRAME_BYTES, Frame};
use warren::{Fixed, Side};
use warren_replay::is_white;

use super::gallery::{Screen, campaign, playing, rooms};
use crate::campaign::REAL;
use crate::player::Player;

fn room(id: &str) -> Room {
    campaign().find(|room| room.id == id).unwrap()
}

/// A room's terrain, with the bunny and the exit put off the screen.
fn emptied(room: &Room) -> Room {
    Room {
        chapter: room.chapter,
        view: room.view,
        terrain: room.terrain,
        start: room.start,
        exit: Spot::new(-100, -100),
        ..Room::EMPTY
    }
}

fn picture(room: &Room, snapshot: &Snapshot) -> Box<Frame> {
    let mut screen = Screen::entering(room, snapshot);
    screen.draw(room);
    screen.frame
}

fn sprite(sheet: &'static str, frame: usize) -> Sprite<'static> {
    let sprite = Sheet::load(super::archive(), sheet).unwrap().frame(frame);
    assert!(!sprite.bounds(0, 0).is_empty());
    sprite
}

fn pixels(of: Area) -> impl Iterator<Item = Spot> {
    of.y_range()
        .flat_map(move |y| of.x_range().map(move |x| Spot::new(x, y)))
}

fn white(frame: &Frame, at: Spot) -> bool {
    is_white(frame, at.x as usize, at.y as usize)
}

/// Whether all of a sprite that is on the screen can be seen, with its middle somewhere in `near`.
/// With `on_black`, the clear pixels within its bounds must be black.
fn shows(frame: &Frame, sprite: Sprite<'_>, on_black: bool, near: Area) -> bool {
    let [dark, light] = [0, 0xff].map(|byte| {
        let mut frame = [byte; FRAME_BYTES];
        Canvas::new(&mut frame).blit(sprite, 0, 0);
        frame
    });
    let middle = Spot::new(sprite.width() / 2, sprite.height() / 2);
    let wanted: Vec<_> = pixels(sprite.bounds(0, 0))
        .filter(|&at| on_black || white(&dark, at) == white(&light, at))
        .map(|at| (at - middle, white(&dark, at)))
        .collect();
    pixels(near.intersection(&SCREEN).unwrap()).any(|at| {
        let agrees = |&(offset, is_white)| {
            !SCREEN.contains(at + offset) || white(frame, at + offset) == is_white
        };
        wanted.iter().all(agrees)
    })
}

fn around(at: Spot, reach: i32) -> Area {
    area(at.x, at.y, 1, 1).inflate(reach, reach)
}

fn middle_of(body: &Figure) -> Spot {
    body.at + euclid::vec2(BODY / 2, BODY / 2)
}

fn winding(degrees: i32) -> RoomInput {
    RoomInput {
        crank: Fixed::new(degrees),
        ..RoomInput::default()
    }
}

#[test]
fn from_above_floor_wall_and_pit_have_three_tones() {
    for room in campaign() {
        let room = Room {
            view: View::Flat,
            ..emptied(&room)
        };
        let mut snapshot = playing(&room).snapshot(&room);
        snapshot.bunny.at = room.exit;
        let frame = picture(&room, &snapshot);
        // The top and bottom rows hold the dial.
        for cell in pixels(area(0, 1, COLUMNS as i32, ROWS as i32 - 2)) {
            let tile = area(cell.x * TILE, cell.y * TILE, TILE, TILE);
            let percent_black = pixels(tile).filter(|&at| !white(&frame, at)).count() / 4;
            let (terrain, at) = (room.terrain_at(cell.x, cell.y), (room.chapter, cell));
            let tone = match terrain {
                Terrain::Air => 0..25,
                Terrain::Earth => 25..75,
                Terrain::Pit => 80..101,
                _ => continue,
            };
            assert!(
                tone.contains(&percent_black),
                "{terrain:?} at {at:?}: {percent_black}%"
            );
        }
    }
}

#[test]
fn each_movers_arrow_points_the_way_that_it_goes() {
    for original in campaign() {
        for &mover in &original.movers {
            let mut room = emptied(&original);
            let drive = ShaftDrive {
                plates: 0,
                ..mover.drive
            };
            room.movers.push(Mover { drive, ..mover }).unwrap();
            room.terrain = Room::EMPTY.terrain;
            room.start = Spot::new(if mover.area.center().x < 200 { 380 } else { 0 }, 220);
            let mut play = playing(&room);
            let mut checked = 0;
            // A mover that returns is checked on its way back too.
            for _ in 0..if mover.returns { 4 } else { 1 } {
                let mut before = play.snapshot(&room);
                before.bunny.at = room.exit;
                let turn = winding(6 * drive.degrees.signum());
                (0..1 + drive.degrees.abs() / mover.travel / 3)
                    .for_each(|_| play.step(&room, turn));
                let after = play.snapshot(&room).movers[0];
                let (from, gone) = (before.movers[0], after.at - before.movers[0].at);
                (0..drive.degrees.abs() / 12).for_each(|_| play.step(&room, turn));
                if gone.x.abs() + gone.y.abs() != after.phase - from.phase
                    || after.phase == from.phase
                {
                    continue;
                }
                let ways = [gone.x < 0, gone.x > 0, gone.y < 0, gone.y > 0];
                let frame = picture(&room, &before);
                let near = Area::new(from.at, mover.area.size).inflate(TILE, TILE);
                for side in Side::ALL {
                    let nth = 6 + 4 * usize::from(mover.ratchet) + side as usize;
                    let arrow = |size: usize| sprite("images/hubs", 14 * size + nth);
                    let seen = (0..4).any(|size| shows(&frame, arrow(size), true, near));
                    assert_eq!(seen, ways[side as usize], "{}: {mover:?}", original.id);
                }
                let curled = shows(&frame, sprite("images/marks", 6), false, near);
                assert_eq!(curled, drive.degrees < 0, "{}: {mover:?}", original.id);
                checked += 1;
            }
            assert!(checked > 0, "{}: {mover:?}", original.id);
        }
    }
}

#[test]
fn a_plates_emblem_shows_beside_a_weight_and_on_each_of_its_machines() {
    for room in campaign() {
        for (plate, &square) in room.plates.iter().enumerate() {
            let mut snapshot = playing(&room).snapshot(&room);
            snapshot.plates = 1 << plate;
            snapshot.bunny.at =
                square + euclid::vec2(2, 2 + 2 * i32::from(room.view == View::Upright));
            let frame = picture(&room, &snapshot);
            let [emblem, padlock] = [20, 32].map(|first| sprite("images/marks", first + plate));
            let movers = room.movers.iter().zip(&snapshot.movers);
            let movers = movers.map(|(it, now)| (it.drive, Area::new(now.at, it.area.size)));
            let kickers = room
                .kickers
                .iter()
                .map(|it| (it.drive, around(it.spot, TILE)));
            let bellows = room
                .bellows
                .iter()
                .map(|it| (it.drive, around(it.spot, TILE)));
            let machines = movers.chain(kickers).chain(bellows);
            let linked = machines.filter(|(drive, _)| drive.plates & snapshot.plates != 0);
            let padlocks = linked.map(|(_, place)| (padlock, place));
            for (mark, place) in padlocks.chain([(emblem, around(square, TILE))]) {
                let seen = shows(&frame, mark, false, place.inflate(TILE, TILE));
                assert!(seen, "{}: plate {plate} at {place:?}", room.id);
            }
        }
    }
}

#[test]
fn a_springs_gauge_fills_steadily_and_is_full_only_as_it_fires() {
    let room = room("jack-in-the-box");
    let mut play = playing(&room);
    let upward = room
        .kickers
        .iter()
        .find(|it| it.kick.x == Fixed::ZERO)
        .unwrap();
    let mut levels = Vec::new();
    while !play
        .events()
        .iter()
        .any(|event| event.kind == EventKind::Kicked)
    {
        play.step(&room, winding(6));
        let frame = picture(&room, &play.snapshot(&room));
        let above = around(upward.spot + euclid::vec2(10, -24), 1);
        let pointing_up = |level: usize| sprite("images/gauge", 12 * 9 + level);
        levels.push(
            (0..9)
                .find(|&level| shows(&frame, pointing_up(level), false, above))
                .unwrap(),
        );
    }
    assert_eq!(
        levels.iter().position(|&level| level == 8),
        Some(levels.len() - 1)
    );
    levels.dedup();
    assert_eq!(levels, [0, 1, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn a_springs_arrow_leans_however_slightly_its_throw_does() {
    let original = room("leapfrog");
    let kicker = original.kickers[0];
    // Rows of the gauge sheet: 0 is right, and 12 is up.
    for (x, y, row) in [
        (0, -12, 12),
        (1, -12, 13),
        (-1, -12, 11),
        (9, 0, 0),
        (9, -1, 15),
    ] {
        let mut room = emptied(&original);
        let kick = euclid::vec2(Fixed::new(x), Fixed::new(y));
        room.kickers.push(Kicker { kick, ..kicker }).unwrap();
        let frame = picture(&room, &playing(&room).snapshot(&room));
        let (arrow, near) = (
            sprite("images/gauge", row * 9),
            around(kicker.spot, 2 * TILE),
        );
        assert!(shows(&frame, arrow, false, near), "{x}, {y}");
    }
}

#[test]
fn the_bunny_does_not_hide_a_marble_behind_it() {
    let room = room("paperweight");
    let mut snapshot = playing(&room).snapshot(&room);
    snapshot.bunny.at = snapshot.balls[0].at + euclid::vec2(0, BODY);
    let (frame, place) = (
        picture(&room, &snapshot),
        around(middle_of(&snapshot.balls[0]), 0),
    );
    assert!((0..16).any(|turn| shows(&frame, sprite("images/ball", turn), false, place)));
}

#[test]
fn a_marble_that_overhangs_an_edge_or_another_marble_has_a_bracket() {
    let mut room = Room {
        start: Spot::new(0, 200),
        ..Room::EMPTY
    };
    room.terrain[11].fill(Terrain::Earth);
    room.terrain[6][5] = Terrain::Earth;
    // Over the block's left edge, on its middle, on the floor, and on that marble's shoulder.
    let squares = [(84, 100), (104, 100), (200, 200), (212, 180)];
    room.balls = squares.into_iter().map(Spot::from).collect();
    let mut play = playing(&room);
    (0..60).for_each(|_| play.step(&room, RoomInput::default()));
    for _ in 0..4 {
        play.step(&room, RoomInput::default());
        let resting = play.snapshot(&room);
        let mut rolling = resting.clone();
        rolling
            .balls
            .iter_mut()
            .for_each(|ball| ball.resting = false);
        let [with, without] = [&resting, &rolling].map(|snapshot| picture(&room, snapshot));
        let propped = resting.balls.iter().map(|ball| {
            let under = middle_of(ball) + euclid::vec2(0, BODY / 2 + 2);
            !white(&with, under)
                && pixels(around(under, 1)).any(|at| white(&with, at) != white(&without, at))
        });
        assert_eq!(
            Vec::from_iter(propped),
            [true, false, false, true],
            "{resting:?}"
        );
    }
}

#[test]
fn a_gate_is_chained_until_the_bunny_fits_through() {
    let mut bare = Room {
        view: View::Flat,
        ..emptied(&Room::EMPTY)
    };
    bare.terrain[5][16] = Terrain::Earth;
    let (mut room, gate) = (bare.clone(), area(320, 120, 20, 40));
    let drive = ShaftDrive {
        degrees: 900,
        plates: 0,
    };
    let mover = Mover::plain(gate, Side::Bottom, TILE, drive);
    room.movers.push(mover).unwrap();
    let floor = picture(&bare, &playing(&bare).snapshot(&bare));
    for gap in 6..=TILE {
        let mut snapshot = playing(&room).snapshot(&room);
        snapshot.movers[0].at.y += gap;
        let frame = picture(&room, &snapshot);
        // The middle of the doorway has the track in it, so look to one side.
        let doorway = area(gate.min_x() + 2, gate.min_y(), 3, gap - 1);
        let barred = pixels(doorway).any(|at| white(&frame, at) != white(&floor, at));
        assert_eq!(barred, gap < BODY, "{gap}");
    }
}

#[test]
fn the_works_ring_the_place_where_each_spring_throws_a_marble() {
    for original in campaign() {
        for &kicker in &original.kickers {
            let mut room = emptied(&original);
            let drive = ShaftDrive {
                degrees: 10,
                plates: 0,
            };
            room.kickers.push(Kicker { drive, ..kicker }).unwrap();
            room.balls.push(kicker.spot).unwrap();
            let mut play = playing(&room);
            let mut works = play.snapshot(&room);
            (works.show_works, works.bunny.at) = (true, room.exit);
            works.balls.clear();

            // The shot ends where it first lands or bounces, or at its peak if it goes straight up.
            let straight_up = room.view == View::Upright
                && kicker.kick.x == Fixed::ZERO
                && kicker.kick.y < Fixed::ZERO;
            play.step(&room, winding(12));
            let mut end = middle_of(&play.snapshot(&room).balls[0]);
            for _ in 0..200 {
                play.step(&room, RoomInput::default());
                let now = middle_of(&play.snapshot(&room).balls[0]);
                if straight_up && now.y > end.y {
                    break;
                }
                end = now;
                // From above, a bounce is a ramp turning it.
                let lands = |event: &RoomEvent| match event.kind {
                    EventKind::Bounced => room.view == View::Upright,
                    kind => kind == EventKind::Landed(BodyKind::Ball),
                };
                if play.events().iter().any(lands) {
                    break;
                }
            }
            let seen = shows(
                &picture(&room, &works),
                sprite("images/marks", 4),
                false,
                around(end, BODY),
            );
            assert!(seen, "{}: {kicker:?} ends at {end:?}", original.id);
        }
    }
}

#[test]
fn from_above_the_works_ring_the_place_where_tipping_would_drop_each_marble() {
    let original = room("marble-stair");
    for square in [(60, 40), (200, 120), (290, 60), (340, 60)] {
        let mut room = emptied(&original);
        room.balls.push(square.into()).unwrap();
        room.levers = original.levers.clone();
        let mut works = playing(&room).snapshot(&room);
        (works.show_works, works.bunny.at) = (true, room.exit);
        let frame = picture(&room, &works);

        room.view = View::Upright;
        let mut play = playing(&room);
        (0..200).for_each(|_| play.step(&room, RoomInput::default()));
        let end = around(middle_of(&play.snapshot(&room).balls[0]), 0);
        assert!(
            shows(&frame, sprite("images/marks", 4), false, end),
            "{square:?}"
        );
    }
}

#[test]
fn from_above_the_works_ring_the_place_where_tipping_would_float_the_bunny() {
    let [.., mut room] = rooms();
    (room.view, room.start) = (View::Flat, Spot::new(240, 200));
    let mut works = playing(&room).snapshot(&room);
    works.show_works = true;
    let frame = picture(&room, &works);

    room.view = View::Upright;
    let mut play = playing(&room);
    (0..100).for_each(|_| play.step(&room, RoomInput::default()));
    let end = around(middle_of(&play.snapshot(&room).bunny), 0);
    assert!(shows(&frame, sprite("images/marks", 4), false, end));
}

#[test]
fn a_pumps_arrow_points_the_way_that_a_forward_turn_takes_its_water() {
    let [.., mut room] = rooms();
    room.tanks[0].drive.plates = 0;
    let mut play = playing(&room);
    let before = play.snapshot(&room);
    let frame = picture(&room, &before);
    (0..5).for_each(|_| play.step(&room, winding(10)));
    for (nth, tank) in room.tanks.iter().enumerate() {
        let falls = play.snapshot(&room).levels[nth] < before.levels[nth];
        let pump = sprite(
            "images/pump",
            4 * usize::from(falls) + before.levels[nth] as usize / 2 % 4,
        );
        let near = tank.area.inflate(TILE, 0);
        let seen = |mirrored| shows(&frame, pump.mirrored(mirrored), false, near);
        assert!(seen(false) || seen(true), "tank {nth}");
    }
}

#[test]
fn the_works_show_while_b_is_held_and_then_clear_away() {
    for room in crate::campaign::real_rooms() {
        let mut players = [(); 2].map(|()| Player::in_room(&REAL, &room.id));
        for held in [true, false] {
            players[0].hold(if held { Buttons::B } else { Buttons::NONE }, 8);
            players[1].hold(Buttons::NONE, 8);
            let differs = players[0].picture() != players[1].picture();
            assert_eq!(differs, held, "{}", room.id);
        }
    }
}
