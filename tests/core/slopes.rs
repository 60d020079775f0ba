//! 45° slopes: laws on random maps, a creeping reference, and the joins that other engines snag on.

use fastrand::Rng;
use warren::*;

use crate::kit::*;
use crate::reference::{self, Thing, is_inside};
use crate::sweep::{Trial, random_moves};

const SLOPES: &str = "#◢◣◥◤";
const WALK: Rules = Rules::DEFAULT.with_slopes(Slopes::Walk);
const DEFLECT: Rules = Rules::DEFAULT.with_slopes(Slopes::Deflect);

#[test]
fn a_move_among_slopes_is_never_inside_and_is_mirrored() {
    for (seed, glyphs) in [(10, SLOPES), (11, EVERY_TILE), (17, EVERY_SLOPE)] {
        random_moves(seed, 100_000, glyphs, |trial| {
            for nudge in [0, 3] {
                let trial = Trial {
                    rules: trial.rules.with_nudge(nudge, Sides::ALL),
                    ..*trial
                };
                trial.check_never_inside();
                trial.check_mirrored();
            }
        });
    }
}

#[test]
fn a_move_among_slopes_is_cut_short_only_by_something_and_says_so() {
    random_moves(12, 200_000, EVERY_SLOPE, |trial| {
        let Trial {
            things,
            body,
            by,
            rules,
            ..
        } = *trial;
        let (sweep, stop) = (
            trial.sweep(),
            reference::first_stop(things, body, by, rules),
        );
        let gone = sweep.position - body.origin;
        if stop.is_none() && rules.slopes != Slopes::Walk {
            assert_eq!((gone, sweep.outcome()), (by, Outcome::Free), "{trial}");
        }
        assert!(
            stop.is_none() || sweep.on_slope || !sweep.blocked.is_empty(),
            "through: {trial}"
        );
        if rules.slopes == Slopes::Deflect || !trial.starts_free() {
            return;
        }
        assert_eq!(gone.x == by.x, !sweep.blocked.along(Axis::X), "{trial}");
        assert!(
            gone.x.abs() <= by.x.abs() && gone.x.signum() * by.x.signum() >= 0,
            "{trial}"
        );
        if by.x == Fixed::ZERO {
            assert_eq!(
                gone.y,
                stop.map_or(by.y, |time| reference::share(by.y, time)),
                "{trial}"
            );
        }
    });
}

/// Goes half a pixel at a time, stepping aside by as much where the way ahead is shut.
fn creep(things: &[Thing], mut body: Rect, side: Side, pixels: i32, walks: bool) -> Point {
    let half = Fixed::ratio(1, 2);
    let ahead = side.toward(half);
    let aside = ahead.yx().map(Fixed::abs);
    let free =
        |body: Rect, by: Vector| reference::first_stop(things, body, by, Rules::DEFAULT).is_none();
    let grounded = |body: Rect| !free(body, vector(0, BIT));
    for _ in 0..pixels * 2 {
        let downhill = walks && grounded(body) && grounded(body.translate((ahead + aside) * half));
        let ways = [ahead + aside, ahead, ahead - aside, ahead + aside];
        let mut ways = ways.into_iter().skip(usize::from(!downhill));
        body.origin += ways.find(|&by| free(body, by)).unwrap_or_default();
    }
    body.origin
}

#[test]
fn a_straight_move_among_slopes_equals_creeping_there() {
    let mut rng = Rng::with_seed(13);
    let mut turned = 0;
    for _ in 0..1500 {
        let sketch = Sketch {
            tile: rng.i32(2..7),
            origin: point(-7, 3),
            ..Sketch::random(&mut rng, SLOPES)
        };
        let (map, things) = (sketch.map(), reference::things(&sketch, Rules::DEFAULT));
        for _ in 0..20 {
            let mut body = rect(
                rng.i32(-9..30),
                rng.i32(0..30),
                rng.i32(1..8),
                rng.i32(1..8),
            );
            if rng.bool() {
                body.origin = map.sweep(body, vector(0, 9), Rules::DEFAULT).position;
            }
            let (side, pixels) = (Side::ALL[rng.usize(..4)], rng.i32(1..24));
            let rules = if side.axis() == Axis::Y {
                DEFLECT
            } else {
                [Rules::DEFAULT, WALK, DEFLECT][rng.usize(..3)]
            };
            if !is_inside(&things, body) {
                let sweep = map.sweep(body, side.toward(pixels.into()), rules);
                let expected = creep(&things, body, side, pixels, rules == WALK);
                assert_eq!(
                    sweep.position, expected,
                    "{sketch:?}{body:?} {side:?} {pixels} {rules:?}"
                );
                turned += usize::from(sweep.on_slope);
            }
        }
    }
    assert!(turned > 1000, "only {turned} moves met a slope");
}

#[test]
fn nothing_escapes_a_diamond_of_slopes_that_touch_only_at_their_tips() {
    let map = map(&["..◤◥..", ".◤..◥.", "◤....◥", "◣....◢", ".◣..◢.", "..◣◢.."]);
    let mut rng = Rng::with_seed(14);
    for _ in 0..1000 {
        let mut body = rect(
            20,
            20,
            length(&mut rng, 0, 9 * PIXEL).max(BIT),
            length(&mut rng, 0, 9 * PIXEL).max(BIT),
        );
        let rules = random_rules(&mut rng).with_nudge(rng.u8(..3), Sides::ALL);
        for _ in 0..50 {
            let most = [4, 60, 8000][rng.usize(..3)] * PIXEL;
            let (from, by) = (
                body,
                vector(length(&mut rng, -most, most), length(&mut rng, -most, most)),
            );
            body.origin = map.sweep(body, by, rules).position;
            let far = |a: Fixed, b: Fixed| (a - 24.into()).abs().max((b - 24.into()).abs());
            let reach = far(body.min_x(), body.max_x()) + far(body.min_y(), body.max_y());
            assert!(
                reach <= Fixed::new(24),
                "{from:?} by {by:?} with {rules:?} gave {body:?}"
            );
        }
    }
}

#[test]
fn a_walker_crosses_hills_valleys_and_peaks_at_full_speed_and_never_leaves_the_ground() {
    let map = map(&[
        "..................",
        "..................",
        ".....◢◣...◢##◣....",
        "..◢◣◢##◣.◢####◣...",
        "##################",
    ]);
    let mut rng = Rng::with_seed(15);
    for _ in 0..2000 {
        let (width, speed) = (
            length(&mut rng, PIXEL, 12 * PIXEL),
            length(&mut rng, PIXEL, 30 * PIXEL),
        );
        let (start, sign) = [(0, 1), (130, -1)][rng.usize(..2)];
        let by = vector(
            speed * sign,
            [Fixed::ZERO, length(&mut rng, 0, 3 * PIXEL)][rng.usize(..2)],
        );
        let mut body = rect(start, 24, width, 8);
        while (0..132).contains(&(body.origin.x + by.x).floor()) {
            let (from, sweep) = (body, map.sweep(body, by, WALK));
            body.origin = sweep.position;
            assert_eq!(
                body.origin.x,
                from.origin.x + by.x,
                "{from:?} by {by:?} snagged"
            );
            assert!(
                map.contact(body, Side::Bottom, WALK).is_some(),
                "{from:?} by {by:?} hovers at {body:?}"
            );
        }
    }
}

#[test]
fn a_body_that_lands_on_slopes_is_in_contact_with_them() {
    random_moves(16, 200_000, EVERY_SLOPE, |trial| {
        let Trial { map, by, rules, .. } = *trial;
        let end = trial.end();
        // One more move straight down must settle it, however it arrived.
        let sweep = map.sweep(
            end,
            vector(0, by.y.abs()),
            rules.with_slopes(Slopes::Ground),
        );
        let rest = Rect::new(sweep.position, end.size);
        assert_eq!(rest.origin.x, end.origin.x, "it slid: {trial}");
        if sweep.blocked.contains(Side::Bottom) {
            assert!(map.contact(rest, Side::Bottom, rules).is_some(), "{trial}");
        }
    });
}

#[test]
fn without_walking_a_body_steps_off_a_downhill_slope() {
    let map = map(&["...", "#◣.", "###"]);
    assert_eq!(
        map.sweep(square(6, 0), vector(6, 0), Rules::DEFAULT)
            .position,
        point(12, 0)
    );
    assert_eq!(
        map.sweep(square(6, 0), vector(6, 0), WALK).position,
        point(12, 4)
    );
    assert_eq!(
        map.sweep(square(10, 2), vector(4, -1), WALK).position,
        point(14, 1)
    );
}

#[test]
fn a_ceiling_slope_presses_a_body_down_and_stops_a_jump_dead() {
    let map = map(&["###", ".◥#", "..."]);
    assert_eq!(
        map.sweep(square(0, 8), vector(16, 0), Rules::DEFAULT)
            .position,
        point(16, 16)
    );
    let jump = map.sweep(square(4, 20), vector(0, -20), Rules::DEFAULT);
    assert_eq!(
        (jump.position, jump.blocked),
        (point(4, 12), Side::Top.into())
    );
}

#[test]
fn a_wedge_stops_a_body_where_it_just_fits() {
    let under_a_ceiling =
        map(&["###", "...", ".◢#"]).sweep(rect(0, 12, 8, 12), vector(20, 0), WALK);
    assert_eq!(
        (under_a_ceiling.position, under_a_ceiling.outcome()),
        (point(4, 8), Outcome::BlockedX)
    );
    let between_slopes = map(&[".◥", ".◢"]).sweep(rect(0, 9, 4, 3), vector(20, 0), Rules::DEFAULT);
    assert_eq!(between_slopes.position, point(px("10.5"), px("6.5")));
}

#[test]
fn seen_from_above_a_slope_turns_a_slanting_move_and_stops_a_square_one() {
    let map = map(&["..◢", ".◢#", "◢##"]);
    let against = rect(8, 8, 4, 4);
    assert_eq!(
        map.sweep(against, vector(3, 3), DEFLECT).position,
        point(8, 8)
    );
    assert_eq!(
        map.sweep(against, vector(5, 2), DEFLECT).position,
        point(11, 5)
    );
    assert_eq!(
        map.sweep(against, vector(2, 5), DEFLECT).position,
        point(5, 11)
    );
}

#[test]
fn seen_from_above_a_body_pressed_into_the_corner_between_two_slopes_stays_there() {
    let map = map(&["◤◥"]);
    for start in [6, 5, 7] {
        let end = map
            .sweep(rect(start, 4, 4, 4), vector(5, -9), DEFLECT)
            .position;
        assert_eq!(end, point(6, 2), "from {start}");
    }
}
