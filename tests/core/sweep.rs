//! The sweep against the reference, and the laws that it obeys on any map.

use fastrand::Rng;
use warren::*;

use crate::kit::*;
use crate::reference::{self, START, Thing};

/// Calls `check` with `count` random moves on random maps of `glyphs`.
pub fn random_moves(seed: u64, count: usize, glyphs: &str, mut check: impl FnMut(&Trial)) {
    let mut rng = Rng::with_seed(seed);
    for _ in 0..count / 50 {
        let sketch = Sketch::random(&mut rng, glyphs);
        let rules = random_rules(&mut rng);
        let (map, things) = (sketch.map(), reference::things(&sketch, rules));
        let mirror = sketch.mirrored().map();
        let mut body = sketch.random_body(&mut rng);
        for _ in 0..50 {
            let by = sketch.random_move(&mut rng);
            check(&Trial {
                sketch: &sketch,
                map: &map,
                mirror: &mirror,
                things: &things,
                body,
                by,
                rules,
            });
            // Going on from where a move was stopped is what makes flush starts.
            let sweep = map.sweep(body, by, rules);
            body.origin = sweep.position;
            if sweep.blocked.is_empty() && !sweep.on_slope || rng.u8(..4) == 0 {
                body = sketch.random_body(&mut rng);
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Trial<'t> {
    pub sketch: &'t Sketch,
    pub map: &'t Map,
    pub mirror: &'t Map,
    pub things: &'t [Thing],
    pub body: Rect,
    pub by: Vector,
    pub rules: Rules,
}

impl std::fmt::Display for Trial<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self {
            sketch,
            body,
            by,
            rules,
            ..
        } = self;
        write!(
            out,
            "{sketch:?}{body:?} by {by:?} with {rules:?} gave {:?}",
            self.sweep()
        )
    }
}

impl Trial<'_> {
    pub fn sweep(&self) -> Sweep {
        self.map.sweep(self.body, self.by, self.rules)
    }

    pub fn end(&self) -> Rect {
        Rect::new(self.sweep().position, self.body.size)
    }

    pub fn starts_free(&self) -> bool {
        !reference::is_inside(self.things, self.body)
    }

    pub fn check_never_inside(&self) {
        assert!(
            !self.starts_free() || !reference::is_inside(self.things, self.end()),
            "inside: {self}"
        );
    }

    pub fn check_mirrored(&self) {
        let reflection = self.mirror.sweep(
            mirrored(self.body),
            vector(-self.by.x, self.by.y),
            self.rules,
        );
        assert_eq!(
            reflection.position,
            mirrored(self.end()).origin,
            "not mirrored: {self}"
        );
        assert_eq!(
            reflection.outcome(),
            self.sweep().outcome(),
            "not mirrored: {self}"
        );
    }

    /// The reference goes nowhere that is blocked and stops nowhere that is not, so to equal it is
    /// to be never through a wall and never short of one.
    pub fn check_exact(&self) -> Outcome {
        let (sweep, expected) = (
            self.sweep(),
            reference::journey(self.things, self.body, self.by, self.rules),
        );
        assert_eq!(
            (sweep.position, sweep.outcome()),
            (expected.end, expected.outcome),
            "{self}"
        );
        self.check_never_inside();
        self.check_mirrored();
        expected.outcome
    }
}

#[test]
fn every_move_on_every_small_map_equals_the_reference() {
    // Tiles of 2 px: a box is off the grid, on it, smaller than a tile, as large or larger.
    let places =
        (0..4).flat_map(|at| (1..=3).map(move |size| rect(at % 2 + 1, at / 2 + 1, size, size)));
    let moves = (0..81).map(|index| vector(index % 9 - 4, index / 9 - 4));
    for walls in 0..1 << 9 {
        let numbers = (0..9).map(|cell| (walls >> cell & 1) as u8).collect();
        let sketch = Sketch {
            numbers,
            columns: 3,
            tile: 2,
            origin: point(0, 0),
            outside: 0,
        };
        let (map, mirror) = (&sketch.map(), &sketch.mirrored().map());
        let things = &reference::things(&sketch, Rules::DEFAULT);
        for corner in [CornerRule::Land, CornerRule::Stop] {
            let rules = Rules::DEFAULT.with_corner(corner);
            for (body, by) in places
                .clone()
                .flat_map(|body| moves.clone().map(move |by| (body, by)))
            {
                Trial {
                    sketch: &sketch,
                    map,
                    mirror,
                    things,
                    body,
                    by,
                    rules,
                }
                .check_exact();
            }
        }
    }
}

#[test]
fn a_million_random_moves_equal_the_reference() {
    let mut seen = [0; 5];
    random_moves(1, 1_000_000, "###~", |trial| {
        seen[trial.check_exact() as usize] += 1
    });
    assert!(
        seen.iter().all(|&count| count > 1000),
        "an outcome is hardly tried: {seen:?}"
    );
}

#[test]
fn one_way_tiles_and_part_tile_boxes_equal_the_reference() {
    random_moves(2, 300_000, "#=_[]▄▌▐▪-()", |trial| {
        trial.check_exact();
    });
}

#[test]
fn an_observer_changes_nothing_and_sees_every_tile_that_blocks() {
    watch(EVERY_TILE);
    watch("##~=_[]*");
}

fn watch(glyphs: &str) {
    random_moves(3, 100_000, glyphs, |trial| {
        let Trial { map, body, by, .. } = *trial;
        let rules = trial.rules.with_nudge(by.x.to_bits() as u8 % 4, Sides::ALL);
        let mut blockers = Vec::new();
        let watched = map.sweep_observed(body, by, rules, |poll| {
            assert_eq!(map.get_tile_at(poll.point), poll.tile, "{trial}");
            blockers.extend(poll.blocks.then_some(Obstacle::Tile(poll.tile.cell)));
        });
        assert_eq!(watched, map.sweep(body, by, rules), "{trial}");
        for axis in [Axis::X, Axis::Y] {
            assert_eq!(
                watched.blocked.along(axis),
                watched.obstacle(axis).is_some(),
                "{trial}"
            );
            let polled = watched
                .obstacle(axis)
                .is_none_or(|obstacle| blockers.contains(&obstacle));
            assert!(polled, "never polled: {trial}");
        }
    });
}

#[test]
fn an_observer_sees_the_polls_that_a_shortcut_would_skip() {
    let mut points = Vec::new();
    map(&["....", "....", "...."]).sweep_observed(
        rect(0, 2, 8, 18),
        vector(9, 0),
        Rules::DEFAULT,
        |poll| {
            assert_eq!((poll.part, poll.blocks), (Polled::Edge(Side::Right), false));
            points.push((poll.point.x.floor(), poll.point.y.floor()));
        },
    );
    assert_eq!(
        points,
        [(8, 2), (8, 10), (8, 19), (16, 2), (16, 10), (16, 19)]
    );
}

#[test]
fn sensors_are_reported_once_each_in_the_order_entered() {
    let mut total = 0;
    random_moves(4, 100_000, "#=**^^", |trial| {
        let Trial {
            map,
            things,
            body,
            by,
            rules,
            ..
        } = *trial;
        let sensors = things
            .iter()
            .filter(|thing| matches!(thing.shape, Shape::Sensor { .. }));
        let begun_in = sensors.filter(|sensor| sensor.overlaps(body));
        let mut expected: Vec<_> = begun_in.map(|sensor| (None, sensor.cell)).collect();
        let entered = reference::journey(things, body, by, rules).sensed;
        expected.extend(entered.into_iter().map(|(time, cell)| (Some(time), cell)));
        let mut times = Vec::new();
        let sweep = map.sweep_sensing(body, by, rules, |tile| {
            let at = expected.iter().position(|&(_, cell)| cell == tile.cell);
            times.push(
                expected
                    .swap_remove(at.unwrap_or_else(|| panic!("{tile:?}: {trial}")))
                    .0,
            );
        });
        assert!(expected.is_empty(), "missed {expected:?}: {trial}");
        assert!(times.is_sorted(), "out of order: {trial}");
        assert_eq!(sweep, trial.sweep());
        total += times.len();
    });
    assert!(total > 10_000);
}

#[test]
fn a_ray_ends_on_the_first_surface_in_its_way() {
    random_moves(5, 100_000, EVERY_TILE, |trial| {
        let Trial {
            map,
            things,
            by,
            rules,
            ..
        } = *trial;
        let point_box = Rect::new(trial.body.origin, Size::splat(BIT));
        let (hit, time) = (
            map.ray(point_box.origin, by, rules),
            reference::first_stop(things, point_box, by, rules),
        );
        assert_eq!(hit.is_some(), time.is_some(), "{trial}");
        if let (Some(hit), Some(time)) = (hit, time) {
            let error = hit.point - point_box.origin - by.map(|by| reference::share(by, time));
            assert!(
                error.x.abs() <= BIT && error.y.abs() <= BIT,
                "{hit:?}: {trial}"
            );
            let met = things
                .iter()
                .find(|thing| Obstacle::Tile(thing.cell) == hit.obstacle)
                .unwrap();
            assert_eq!(
                met.stops(point_box, by, START, rules).unwrap().time,
                time,
                "{trial}"
            );
        }
    });
}

#[test]
fn overlap_and_contact_queries_equal_the_reference() {
    random_moves(6, 100_000, EVERY_TILE, |trial| {
        let Trial {
            map,
            things,
            body,
            rules,
            ..
        } = *trial;
        assert_eq!(map.overlaps(body, rules), !trial.starts_free(), "{trial}");
        for side in Side::ALL {
            let held = reference::first_stop(things, body, side.toward(BIT), rules).is_some();
            let contact = map.contact(body, side, rules).is_some();
            if side.axis() == Axis::Y || rules.slopes == Slopes::Deflect {
                assert_eq!(contact, held, "{side:?}: {trial}");
            } else {
                assert!(held || !contact, "{side:?}: {trial}");
            }
        }
    });
}

#[test]
fn the_lookup_and_the_box_query_agree_with_the_cells_own_boxes() {
    random_moves(7, 20_000, EVERY_TILE, |trial| {
        let Trial {
            sketch, map, body, ..
        } = *trial;
        let tile = map.get_tile_at(body.origin);
        assert_eq!(
            tile.origin,
            sketch.origin + vector(tile.cell.x * sketch.tile, tile.cell.y * sketch.tile)
        );
        assert!(map.cell_rect(tile.cell).contains(body.origin), "{trial}");
        assert_eq!(
            map.to_tiles(body.origin).map(Fixed::floor),
            tile.cell,
            "{trial}"
        );
        let near = (0..36)
            .map(|index| map.get_tile(tile.cell + euclid::vec2(index % 6 - 1, index / 6 - 1)));
        let expected = near.filter(|tile| map.cell_rect(tile.cell).intersects(&body));
        assert!(map.tiles_in(body).eq(expected), "{trial}");
    });
}
