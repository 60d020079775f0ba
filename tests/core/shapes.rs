//! Part-tile boxes, gentle slopes and one-way slopes.

use fastrand::Rng;
use warren::*;

use crate::kit::*;
use crate::sweep::{Trial, random_moves};
use crate::{reference, reference_slopes};

const WALK: Rules = Rules::DEFAULT.with_slopes(Slopes::Walk);

/// Checks a move seen from the side against the reference, and says whether that had an answer.
fn check_on_slopes(trial: &Trial) -> bool {
    let Trial {
        things,
        body,
        by,
        rules,
        ..
    } = *trial;
    trial.check_never_inside();
    trial.check_mirrored();
    let Some(expected) = reference_slopes::journey(things, body, by, rules) else {
        return false;
    };
    let sweep = trial.sweep();
    let blocked = [Axis::X, Axis::Y].map(|axis| sweep.blocked.along(axis));
    assert_eq!((sweep.position, blocked), expected, "{trial}");
    true
}

#[test]
fn a_million_random_moves_among_every_shape_equal_the_reference() {
    let (mut checked, mut on_slopes, mut wedged) = (0, 0, 0);
    random_moves(20, 1_250_000, EVERY_TILE, |trial| {
        let mut trial = *trial;
        if trial.rules.slopes == Slopes::Deflect {
            trial.rules.slopes = Slopes::Ground;
        }
        if trial.starts_free() {
            *(if check_on_slopes(&trial) {
                &mut checked
            } else {
                &mut wedged
            }) += 1;
            on_slopes += usize::from(trial.sweep().on_slope);
        }
    });
    assert!(
        checked > 1_000_000 && on_slopes > 20_000 && wedged < 200,
        "{checked} {on_slopes} {wedged}"
    );
}

#[test]
fn every_move_between_every_two_shapes_equals_the_reference() {
    // A shape and its mirror image need not both come first, as each move is mirrored too.
    let (firsts, seconds) = (1..46, 0..TILES.len() as u8);
    let mut wedged = 0;
    for (first, second) in
        firsts.flat_map(|first| seconds.clone().map(move |second| (first, second)))
    {
        for columns in [1, 2] {
            let sketch = Sketch {
                numbers: vec![first, second],
                columns,
                tile: 4,
                origin: point(0, 0),
                outside: 0,
            };
            let (map, mirror) = (&sketch.map(), &sketch.mirrored().map());
            let things = &reference::things(&sketch, WALK);
            let places = [
                (-2, -2),
                (-2, 2),
                (1, -2),
                (3, -1),
                (3, 3),
                (4, 1),
                (6, -2),
                (8, 3),
                (2, 8),
            ];
            for body in places.map(|(x, y)| rect(x, y, 2, 2)) {
                for by in (0..9).map(|index| vector((index % 3 - 1) * 7, (index / 3 - 1) * 5)) {
                    let trial = Trial {
                        sketch: &sketch,
                        map,
                        mirror,
                        things,
                        body,
                        by,
                        rules: WALK,
                    };
                    wedged += usize::from(trial.starts_free() && !check_on_slopes(&trial));
                }
            }
        }
    }
    assert!(wedged < 100, "{wedged}");
}

#[test]
fn walking_to_and_fro_over_any_join_never_snags_hovers_or_drifts() {
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let sketch = Sketch {
            tile: [8, 8, 5, 20][rng.usize(..4)],
            ..Sketch::terrain(rng, 40, 12)
        };
        let map = sketch.map();
        let (width, speed) = (
            length(rng, PIXEL, 12 * PIXEL),
            length(rng, PIXEL, 12 * PIXEL),
        );
        let gravity = [Fixed::ZERO, length(rng, 0, 3 * PIXEL)][rng.usize(..2)];
        let resting = |x: Fixed| {
            map.sweep(rect(x, -20, width, 8), vector(0, 500), WALK)
                .position
        };
        let mut body = Rect::new(resting(BIT), Size::new(width, 8.into()));
        let steps = ((Fixed::new(40 * sketch.tile) - width - BIT) / speed).floor();
        for sign in [1, -1] {
            for _ in 0..steps {
                let (from, by) = (body, vector(speed * sign, gravity));
                body.origin = map.sweep(body, by, WALK).position;
                // The place depends on x alone, so nothing can build up.
                assert_eq!(
                    body.origin,
                    resting(from.origin.x + by.x),
                    "{sketch:?}{from:?} by {by:?}"
                );
                assert!(
                    map.contact(body, Side::Bottom, WALK).is_some(),
                    "{sketch:?}{body:?}"
                );
            }
        }
    }
}

#[test]
fn a_height_between_two_bits_is_rounded_away_from_the_slope_on_both_hands() {
    for (rows, x) in [
        (["cdef"], BIT * 5 - 8.into()),
        (["FEDC"], Fixed::new(32) - BIT * 5),
    ] {
        let landed = map(&rows)
            .sweep(square(x, -20), vector(0, 40), WALK)
            .position;
        assert_eq!(landed, point(x, -BIT * 2));
    }
}

#[test]
fn a_slab_a_post_and_a_thin_ledge_block_only_where_they_are() {
    let map = map(&["▄▐-"]);
    let go = |body, by| map.sweep(body, by, Rules::DEFAULT).position;
    assert_eq!(go(rect(0, -9, 2, 2), vector(0, 50)), point(0, 2));
    assert_eq!(go(rect(0, 2, 2, 2), vector(50, 0)), point(10, 2));
    assert_eq!(go(rect(18, -9, 2, 2), vector(0, 50)), point(18, 0));
    assert_eq!(go(rect(18, 9, 2, 2), vector(0, -50)), point(18, -41));
    let hit = map
        .ray(point(1, -4), vector(0, 20), Rules::DEFAULT)
        .unwrap();
    assert_eq!((hit.point, hit.facing), (point(1, 4), Side::Top.into()));
}

#[test]
fn a_nudge_eases_a_body_round_a_post() {
    let eased = map(&["▐"]).sweep(
        rect(1, 10, 4, 4),
        vector(0, -20),
        Rules::DEFAULT.with_nudge(1, Sides::ALL),
    );
    assert_eq!(eased.position, point(0, -10));
}

#[test]
fn stairs_are_jumped_up_through_stood_on_and_dropped_through() {
    let map = map(&["..m=", ".m..", "m...", "####"]);
    let go = |body: Rect, by, rules| Rect::new(map.sweep(body, by, rules).position, body.size);
    let under = square(12, 16);
    let above = go(under, vector(0, -30), WALK);
    assert_eq!(above.origin, point(12, -14));
    let standing = go(above, vector(0, 50), WALK);
    assert_eq!(standing.origin, point(12, -4));
    // Once its corner is through, the tips of the lower steps do not catch it.
    let dropped = go(standing, vector(0, BIT), WALK.with_drop_through(true));
    assert_eq!(go(dropped, vector(0, 50), WALK), under);
    assert_eq!(go(under, vector(-20, 0), WALK).origin, point(-8, 16));
    assert_eq!(
        go(square(-8, 16), vector(32, 0), WALK).origin,
        point(24, -8)
    );
}

#[test]
fn seen_from_above_a_gentle_wall_turns_a_move_along_it_and_hardly_one_into_it() {
    let (map, rules) = (map(&["cdef"]), Rules::DEFAULT.with_slopes(Slopes::Deflect));
    let against = rect(12, 0, 4, 4);
    assert_eq!(
        map.sweep(against, vector(8, 0), rules).position,
        point(20, -2)
    );
    assert_eq!(
        map.sweep(against, vector(0, 8), rules).position,
        point(10, px("0.5"))
    );
    assert_eq!(
        map.sweep(against, vector(1, 4), rules).position,
        against.origin
    );
}

#[test]
fn a_body_is_pushed_out_of_a_gentle_slope_and_a_slab_by_the_least_move() {
    for (row, sunk, way) in [
        ("cdef", rect(12, 1, 4, 4), vector(0, -1)),
        ("▄▄▄▄", rect(12, 2, 4, 4), vector(0, -2)),
    ] {
        let mut world = world(&[row]);
        let id = world.add(sunk, Actor::BODY).unwrap();
        assert!(world.is_embedded(id));
        assert_eq!(world.push_out(id, 8.into()), Ok(way));
    }
}

#[test]
fn margins_that_meet_are_empty_and_a_piece_past_the_last_is_the_last() {
    let slope = |piece| Shape::GentleSlope {
        corner: Corner::BottomRight,
        gradient: Gradient::OneInTwo,
        piece,
    };
    let nothing = Shape::SolidBox {
        left: 200,
        top: 0,
        right: 200,
        bottom: 0,
    };
    let fall = |shape| {
        TileMap::new([0u8], 1, 8, &[Tile::new(shape)])
            .sweep(rect(0, -9, 4, 4), vector(0, 30), WALK)
            .position
    };
    assert_eq!(fall(nothing), point(0, 21));
    assert_eq!([fall(slope(1)), fall(slope(255))], [point(0, -2); 2]);
}
