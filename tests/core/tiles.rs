//! The map itself, and what a body's rules change: flags, drop-through and the nudge.

use warren::*;

use crate::kit::*;
use crate::reference;
use crate::sweep::{Trial, random_moves};

const NUDGE: Rules = Rules::DEFAULT.with_nudge(2, Sides::ALL);

#[test]
fn a_cell_includes_its_left_and_top_edges_only() {
    let map = Sketch {
        origin: point(-3, 5),
        tile: 20,
        ..Sketch::new(&[".#"])
    }
    .map();
    let number = |x: Fixed, y: Fixed| map.get_tile_at(point(x, y)).number;
    assert_eq!(
        [
            number(px("17"), px("5")),
            number(px("37") - BIT, px("25") - BIT)
        ],
        [1, 1]
    );
    assert_eq!(
        [
            number(px("17") - BIT, px("5")),
            number(px("37"), px("5")),
            number(px("17"), px("25"))
        ],
        [0; 3]
    );
    assert_eq!(map.get_tile_at(point(-4, 4)).cell, Cell::new(-1, -1));
}

#[test]
fn the_outside_tile_lies_on_every_side_and_past_a_short_last_row() {
    let map = TileMap::new([0u8; 5], 3, 8, &TILES).with_outside(1);
    let end = |by| map.sweep(rect(9, 1, 2, 2), by, Rules::DEFAULT).position;
    assert_eq!(
        [
            end(vector(-99, -99)),
            end(vector(99, 0)),
            end(vector(0, 99))
        ],
        [point(0, 0), point(22, 1), point(9, 14)]
    );
    assert_eq!(
        (map.rows(), map.get_tile(Cell::new(2, 1)).shape),
        (2, Shape::Solid)
    );
}

#[test]
fn tile_number_zero_may_be_a_wall_and_an_unknown_number_is_empty() {
    let map = TileMap::new([9u16, 300, 0], 3, 8, &[Tile::SOLID]);
    assert_eq!(
        map.sweep(square(0, 0), vector(9, 0), Rules::DEFAULT)
            .position,
        point(8, 0)
    );
    let walls = TileMap::new([0u8; 9], 3, 8, &[Tile::SOLID]);
    assert_eq!(
        walls
            .sweep(square(8, 8), vector(1, 0), Rules::DEFAULT)
            .position,
        point(8, 8)
    );
}

#[test]
fn an_edited_tile_blocks_at_once_and_a_bad_edit_changes_nothing() {
    let mut map = map(&["..#"]);
    assert_eq!(map.set_tile(Cell::new(3, 0), 1), Err(MapError::OutsideMap));
    assert_eq!(map.set_tile(Cell::new(0, -1), 1), Err(MapError::OutsideMap));
    assert_eq!(
        map.set_tile(Cell::new(1, 0), 257),
        Err(MapError::NumberTooBig)
    );
    assert_eq!(
        map.sweep(square(0, 0), vector(4, 0), Rules::DEFAULT)
            .position,
        point(4, 0)
    );
    map.set_tile(Cell::new(1, 0), 1).unwrap();
    assert_eq!(
        map.sweep(square(0, 0), vector(4, 0), Rules::DEFAULT)
            .position,
        point(0, 0)
    );
}

#[test]
fn wide_numbers_are_read_in_place_as_little_endian_pairs() {
    let pairs: &[[u8; 2]] = &[[1, 0], [0, 1]];
    let map = TileMap::new(pairs, 2, 8, &TILES);
    assert_eq!(
        [0, 1].map(|x| map.get_tile(Cell::new(x, 0)).number),
        [1, 256]
    );
}

#[test]
fn map_coordinates_convert_both_ways() {
    let map = Sketch {
        origin: point(100, -20),
        tile: 16,
        ..Sketch::new(&["."])
    }
    .map();
    let place = TilePoint::new(px("2.5"), px("-0.25"));
    assert_eq!(
        (map.to_pixels(place), map.to_tiles(point(140, -24))),
        (point(140, -24), place)
    );
    assert_eq!(map.vector_to_pixels(place.to_vector()), vector(40, -4));
    assert_eq!(map.vector_to_tiles(vector(40, -4)), place.to_vector());
}

#[test]
fn a_flagged_tile_blocks_only_the_bodies_that_choose_it() {
    let end = |flags| {
        map(&[".~#"])
            .sweep(
                square(0, 0),
                vector(30, 0),
                Rules::DEFAULT.with_blocked_by(flags),
            )
            .position
            .x
    };
    assert_eq!(
        [end(WATER), end(!WATER), end(0)],
        [px("0"), px("8"), px("8")]
    );
}

#[test]
fn dropping_through_opens_floors_and_no_other_one_way_tile() {
    let rules = Rules::DEFAULT.with_drop_through(true);
    let map = map(&["._.", "].[", ".=."]);
    let ends = Side::ALL.map(|side| {
        map.sweep(square(8, 8), side.toward(px("5")), rules)
            .position
    });
    assert_eq!(ends, [point(8, 8), point(8, 8), point(8, 8), point(8, 13)]);
}

#[test]
fn moving_in_x_and_then_y_goes_round_what_the_straight_line_hits() {
    let map = map(&["...", ".#.", "..."]);
    let across = map
        .sweep_along(square(0, 0), Axis::X, px("16"), Rules::DEFAULT)
        .position;
    let down = map.sweep_along(
        square(across.x, across.y),
        Axis::Y,
        px("16"),
        Rules::DEFAULT,
    );
    assert_eq!(down.position, point(16, 16));
    assert_eq!(
        map.sweep(square(0, 0), vector(16, 16), Rules::DEFAULT)
            .position,
        point(16, 0)
    );
}

#[test]
fn a_nudge_reaches_so_far_and_no_farther_on_every_side() {
    let map = map(&["#"]);
    for side in Side::ALL {
        let (ahead, aside) = (side.toward(Fixed::ONE), side.toward(Fixed::ONE).yx());
        for sign in [Fixed::ONE, -Fixed::ONE] {
            let start = |clip: Fixed| {
                square(0, 0).translate(aside * (px("8") - clip) * sign - ahead * px("8"))
            };
            let end = |clip, rules| map.sweep(start(clip), ahead * px("3"), rules).position;
            assert_eq!(end(px("2"), NUDGE), start(px("0")).origin + ahead * px("3"));
            assert_eq!(end(px("2") + BIT, NUDGE), start(px("2") + BIT).origin);
            assert_eq!(
                end(px("2"), NUDGE.with_nudge(2, side.opposite().into())),
                start(px("2")).origin
            );
        }
    }
}

#[test]
fn a_body_that_slides_past_a_gap_of_its_own_size_is_turned_into_it() {
    let map = map(&["###.###", "......."]);
    assert_eq!(
        map.sweep(square(10, 8), vector(30, -2), Rules::DEFAULT)
            .position,
        point(40, 8)
    );
    assert_eq!(
        map.sweep(square(10, 8), vector(30, -2), NUDGE).position,
        point(24, 6)
    );
    assert_eq!(
        map.sweep(rect(10, 8, px("8") + BIT, 8), vector(30, -2), NUDGE)
            .position,
        point(40, 8)
    );
}

#[test]
fn a_nudge_never_goes_through_a_wall_or_chooses_between_equal_ways() {
    assert_eq!(
        map(&["#..", "..#"])
            .sweep(rect(7, 8, 9, 8), vector(0, -3), NUDGE)
            .position,
        point(7, 8)
    );
    let wide = NUDGE.with_nudge(8, Sides::ALL);
    assert_eq!(
        map(&[".#."])
            .sweep(square(8, 8), vector(0, -3), wide)
            .position,
        point(8, 8)
    );
}

#[test]
fn a_nudge_changes_only_moves_that_were_blocked_and_stays_within_its_reach() {
    let mut nudged = 0;
    random_moves(20, 100_000, "###=[", |plain| {
        let trial = Trial {
            rules: plain.rules.with_nudge(2, Sides::ALL),
            ..*plain
        };
        let Trial {
            things,
            body,
            by,
            rules,
            ..
        } = trial;
        trial.check_never_inside();
        trial.check_mirrored();
        let reach = body.union(&body.translate(by)).inflate(px("2"), px("2"));
        assert!(reach.contains_rect(&trial.end()), "{trial}");
        if trial.end() != plain.end() {
            assert!(
                reference::first_stop(things, body, by, rules).is_some(),
                "{trial}"
            );
            nudged += 1;
        }
    });
    assert!(nudged > 1000);
}

#[test]
fn a_ray_says_which_way_the_surface_faces() {
    let map = map(&["..◢", ".#."]);
    let hit = |from, by| {
        map.ray(from, by, Rules::DEFAULT)
            .map(|hit| (hit.point, hit.facing))
    };
    assert_eq!(
        hit(point(12, 0), vector(0, 50)),
        Some((point(12, 8), Side::Top.into()))
    );
    assert_eq!(
        hit(point(40, 12), vector(-50, 0)),
        Some((point(16, 12), Side::Right.into()))
    );
    assert_eq!(
        hit(point(0, 4), vector(50, 0)).unwrap().1,
        Sides::from(Side::Left).with(Side::Top)
    );
    assert_eq!(hit(point(12, 12), vector(0, 50)), None);
}

#[test]
fn a_slope_is_ground_and_is_a_wall_only_from_above() {
    let (map, body) = (map(&[".◢"]), square(4, -4));
    let touching = |rules| Side::ALL.map(|side| map.contact(body, side, rules).is_some());
    assert_eq!(touching(Rules::DEFAULT), [false, false, false, true]);
    assert_eq!(
        touching(Rules::DEFAULT.with_slopes(Slopes::Deflect)),
        [false, true, false, true]
    );
}
