//! Bodies among bodies: the classic model step by step, each response, and the world's books.

use warren::*;

use crate::kit::*;

const PLAYER: u16 = 1;
const COIN: u16 = 2;

fn collects_coins(asked: &Actor, other: &Actor) -> Option<Response> {
    (asked.kind == PLAYER && other.kind == COIN).then_some(Response::Collect)
}

fn open() -> Small {
    world(&["."]).with_referee(collects_coins)
}

fn mover(response: Response, x: i32, y: i32) -> Actor {
    changed(Actor::BODY.with_velocity(vector(x, y)), |actor| {
        (actor.response, actor.bounce) = (response, px("0.5"))
    })
}

#[test]
fn the_classic_actor_has_the_classic_defaults_and_fits_a_one_tile_gap() {
    let Actor {
        friction,
        bounce,
        frames,
        ..
    } = Actor::CLASSIC;
    assert_eq!((friction, bounce, frames), (px("0.15"), px("0.3"), 2));
    let mut world = world(&["...", "#.#", "..."]);
    let centre = world.map().to_pixels(TilePoint::new(px("1.5"), px("0.5")));
    let half_size = world.map().vector_to_pixels(Actor::CLASSIC_HALF_SIZE);
    let id = world
        .add(rect_around(centre, half_size), Actor::CLASSIC)
        .unwrap();
    world.move_actor(id, vector(0, 16)).unwrap();
    assert_eq!(warren::centre(world.rect(id).unwrap()), point(12, 20));
}

#[test]
fn a_step_moves_then_bounces_then_slows_then_animates_and_ages() {
    let mut world = world(&["..#"]);
    let ball = changed(Actor::CLASSIC, |ball| {
        (ball.velocity, ball.friction, ball.bounce) = (vector(12, 1), px("0.25"), px("0.5"))
    });
    let id = world.add(square(0, 0), ball).unwrap();
    world.step();
    let ball = *world.actor(id).unwrap();
    assert_eq!(
        (world.at(id), ball.velocity),
        (point(8, 1), vector(px("-4.5"), px("0.75")))
    );
    // 5.25 px is 2.625 quarter tiles, which wraps at two frames.
    assert_eq!((ball.phase, ball.frame(), ball.age), (px("0.625"), 0, 1));
    assert_eq!(world.blocked(id), Side::Right.into());
}

#[test]
fn at_a_bounce_both_take_the_faster_velocity_and_the_mover_turns_back() {
    for (theirs, expected) in [(0, ["-1", "2"]), (-1, ["-1", "2"]), (-6, ["3", "-6"])] {
        let mut world = open();
        let a = world
            .add(square(0, 0), mover(Response::Bounce, 2, 1))
            .unwrap();
        let b = world
            .add(square(9, 0), mover(Response::Bounce, theirs, 0))
            .unwrap();
        world.step_actor(a).unwrap();
        assert_eq!([world.at(a), world.at(b)], [point(1, 1), point(9, 0)]);
        assert_eq!(
            [world.velocity(a), world.velocity(b)],
            [vector(px(expected[0]), 1), vector(px(expected[1]), 0)]
        );
    }
}

#[test]
fn each_response_does_what_it_says_and_is_reported_once() {
    for (response, end, velocity, other_x) in [
        (Response::Slide, point(4, 2), vector(0, 2), 12),
        (Response::Bounce, point(4, 2), vector(-4, 2), 12),
        (Response::Stop, point(4, 1), vector(0, 0), 12),
        (Response::Push, point(8, 2), vector(8, 2), 16),
        (Response::Pass, point(8, 2), vector(8, 2), 12),
    ] {
        let mut world = open();
        let a = world.add(square(0, 0), mover(response, 8, 2)).unwrap();
        let b = world.add(square(12, 0), Actor::BODY).unwrap();
        world.step_actor(a).unwrap();
        assert_eq!(
            (world.at(a), world.velocity(a), world.at(b)),
            (end, velocity, point(other_x, 0)),
            "{response:?}"
        );
        let [
            Event::Met {
                mover,
                other,
                side,
                response: reported,
                ..
            },
        ] = world.events()[..]
        else {
            panic!("{response:?} was not reported once");
        };
        assert_eq!(
            (mover, other, side, reported),
            (a, b, Side::Right, response)
        );
    }
}

#[test]
fn overlapped_actors_can_part_but_not_close() {
    for (by, end) in [
        (vector(-3, 0), point(-3, 0)),
        (vector(3, 0), point(0, 0)),
        (vector(3, 2), point(0, 2)),
    ] {
        let mut world = open();
        let a = world.add(square(0, 0), Actor::CLASSIC).unwrap();
        world.add(square(6, 0), Actor::CLASSIC).unwrap();
        assert_eq!(world.move_actor(a, by).unwrap().position, end);
    }
    for side in Side::ALL {
        let mut world = open();
        let [a, _] = [(); 2].map(|()| world.add(square(0, 0), Actor::CLASSIC).unwrap());
        assert_eq!(
            world.move_actor(a, side.toward(px("3"))).unwrap().outcome(),
            Outcome::Free
        );
    }
}

#[test]
fn the_mover_is_asked_first_and_the_other_only_if_it_declines() {
    let referee: Referee =
        |asked, _| [None, Some(Response::Pass), Some(Response::Stop)][usize::from(asked.kind)];
    for (kinds, expected) in [
        ([1, 2], Response::Pass),
        ([2, 1], Response::Stop),
        ([0, 1], Response::Pass),
        ([0, 0], Response::Slide),
    ] {
        let mut world = world(&["."]).with_referee(referee);
        let a = world
            .add(square(0, 0), Actor::BODY.with_kind(kinds[0]))
            .unwrap();
        world
            .add(square(9, 0), Actor::BODY.with_kind(kinds[1]))
            .unwrap();
        world.move_actor(a, vector(4, 0)).unwrap();
        assert!(
            matches!(world.events()[..], [Event::Met { response, .. }] if response == expected)
        );
    }
}

#[test]
fn a_coin_is_collected_once_whichever_was_moving() {
    for speeds in [[30, 0], [0, -30], [30, -30]] {
        let mut world = open();
        let coin = world
            .add(
                square(20, 0),
                Actor::BODY
                    .with_kind(COIN)
                    .with_velocity(vector(speeds[1], 0)),
            )
            .unwrap();
        for y in [-4, 4] {
            world
                .add(
                    square(0, y),
                    Actor::BODY
                        .with_kind(PLAYER)
                        .with_velocity(vector(speeds[0], 0)),
                )
                .unwrap();
        }
        world.step();
        assert!(
            matches!(world.events()[..], [Event::Collected { item, kind: COIN, .. }] if item == coin)
        );
        assert_eq!((world.actor(coin), world.len()), (None, 2));
    }
}

#[test]
fn coins_hide_no_crate_and_are_collected_in_order_up_to_it() {
    let mut world = open();
    let coins = [30, 50, 10, 20].map(|x| {
        world
            .add(square(x, 0), Actor::BODY.with_kind(COIN))
            .unwrap()
    });
    world.add(square(32, 0), Actor::BODY).unwrap();
    let player = world
        .add(square(0, 0), Actor::BODY.with_kind(PLAYER))
        .unwrap();
    assert_eq!(
        world.move_actor(player, vector(100, 0)).unwrap().position,
        point(24, 0)
    );
    let items = world.events().into_iter().filter_map(|event| match event {
        Event::Collected { item, .. } => Some(item),
        _ => None,
    });
    assert!(items.eq([coins[2], coins[3], coins[0]]));
}

#[test]
fn a_bullet_hits_a_thin_target_and_a_giant_hits_a_speck() {
    for (body, target, end) in [
        (rect(0, 0, 1, 1), rect(5000, 0, BIT, 1), 4999),
        (rect(0, 0, 900, 900), rect(950, 431, BIT, BIT), 50),
    ] {
        let mut world = open();
        let (body, target) = (
            world.add(body, Actor::BODY).unwrap(),
            world.add(target, Actor::BODY).unwrap(),
        );
        let sweep = world.move_actor(body, vector(8000, 0)).unwrap();
        assert_eq!(
            (sweep.position, sweep.obstacle(Axis::X)),
            (point(end, 0), Some(Obstacle::Actor(target)))
        );
    }
}

#[test]
fn a_push_goes_down_a_chain_as_far_as_there_is_room() {
    let mut world = world(&[".......#"]);
    let crates = [30, 10, 19].map(|x| world.add(square(x, 0), Actor::BODY).unwrap());
    let pusher = world
        .add(square(0, 0), mover(Response::Push, 0, 0))
        .unwrap();
    world.move_actor(pusher, vector(4, 0)).unwrap();
    assert_eq!(crates.map(|id| world.at(id).x.floor()), [30, 12, 20]);
    let sweep = world.move_actor(pusher, vector(500, 0)).unwrap();
    assert_eq!(
        (sweep.position, sweep.outcome()),
        (point(24, 0), Outcome::BlockedX)
    );
    assert_eq!(crates.map(|id| world.at(id).x.floor()), [48, 32, 40]);
}

#[test]
fn a_push_that_one_crate_jams_leaves_the_other_beside_it() {
    let mut world = world(&["...#", "...."]);
    let crates = [0, 8].map(|y| world.add(square(10, y), Actor::BODY).unwrap());
    let pusher = world
        .add(square(0, 4), mover(Response::Push, 0, 0))
        .unwrap();
    world.move_actor(pusher, vector(30, 0)).unwrap();
    assert_eq!(
        [pusher, crates[0], crates[1]].map(|id| world.at(id).x.floor()),
        [8, 16, 16]
    );
}

#[test]
fn actors_meet_only_when_each_is_in_the_others_mask() {
    for (own, theirs, end) in [
        ((1, 2), (2, 1), 2),
        ((1, 1), (2, 1), 30),
        ((1, 2), (2, 2), 30),
    ] {
        for other in [Actor::BODY, Actor::SOLID] {
            let mut world = open();
            let a = world
                .add(
                    square(0, 0),
                    changed(Actor::BODY, |a| (a.layers, a.mask) = own),
                )
                .unwrap();
            world
                .add(
                    square(10, 0),
                    changed(other, |b| (b.layers, b.mask) = theirs),
                )
                .unwrap();
            assert_eq!(
                world.move_actor(a, vector(30, 0)).unwrap().position,
                point(end, 0)
            );
        }
    }
}

#[test]
fn walls_and_meetings_are_reported_only_to_those_that_ask() {
    for asks in [false, true] {
        let mut world = world(&["...", "###"]);
        let quiet = changed(Actor::BODY, |actor| actor.reports_meetings = false);
        let a = world
            .add(
                square(0, 0),
                changed(quiet, |actor| actor.reports_walls = asks),
            )
            .unwrap();
        world
            .add(
                square(10, 0),
                changed(quiet, |actor| actor.reports_meetings = asks),
            )
            .unwrap();
        world.move_actor(a, vector(5, 5)).unwrap();
        let events = world.events();
        let floor = Obstacle::Tile(Cell::new(0, 1));
        let both = matches!(events[..], [Event::Met { .. }, Event::Blocked { side: Side::Bottom, by, .. }] if by == floor);
        assert!(if asks { both } else { events.is_empty() }, "{events:?}");
    }
}

#[test]
fn an_old_id_never_names_the_actor_that_took_its_place() {
    let mut world = open();
    let old = world.add(square(0, 0), Actor::BODY.with_kind(7)).unwrap();
    assert_eq!(world.remove(old).map(|actor| actor.kind), Some(7));
    let new = world.add(square(9, 9), Actor::BODY).unwrap();
    assert_eq!(new.index(), old.index());
    assert_eq!((world.actor(old), world.rect(old)), (None, None));
    assert_eq!(world.remove(old), None);
    assert_eq!(
        world.move_actor(old, vector(1, 0)),
        Err(WorldError::NoSuchActor)
    );
    assert_eq!(world.place(old, square(0, 0)), Err(WorldError::NoSuchActor));
    world.clear();
    world.add(square(0, 0), Actor::BODY).unwrap();
    assert_eq!(
        (world.actor(old), world.actor(new), world.len()),
        (None, None, 1)
    );
}

#[test]
fn actors_can_be_removed_while_their_events_are_being_taken() {
    let mut world = open();
    let ghost = world
        .add(square(0, 0), mover(Response::Pass, 50, 0))
        .unwrap();
    let others = [10, 20, 30].map(|x| world.add(square(x, 0), Actor::BODY).unwrap());
    world.step();
    let mut met = Vec::new();
    while let Some(Event::Met { other, .. }) = world.next_event() {
        world.remove(ghost);
        met.extend(world.remove(other).map(|_| other));
        world.step();
    }
    assert_eq!((met, world.is_empty()), (others.to_vec(), true));
}

#[test]
fn a_full_world_and_a_full_event_list_say_so() {
    let mut world: World<_, 5, 2> = World::new(map(&["#"]));
    let ids = [(); 5].map(|()| world.add(square(0, 0), Actor::BODY).unwrap());
    assert_eq!(world.add(square(0, 0), Actor::BODY), Err(WorldError::Full));
    assert!(matches!(
        world.events()[..],
        [
            Event::Embedded { .. },
            Event::Embedded { .. },
            Event::Lost { count: 3, .. }
        ]
    ));
    world.remove(ids[2]);
    assert!(world.add(square(9, 0), Actor::BODY).is_ok());
    assert_eq!(world.events(), []);
}

#[test]
fn queries_find_actors_by_point_ray_and_contact() {
    let mut world = world(&["......#", "#######"]);
    let looker = world.add(square(0, 0), Actor::BODY).unwrap();
    let near = world
        .add(square(8, 0), changed(Actor::BODY, |actor| actor.layers = 2))
        .unwrap();
    let far = world.add(square(30, 0), Actor::SOLID).unwrap();
    let seen = |mask| {
        world
            .ray(point(4, 4), vector(99, 0), Rules::DEFAULT, mask)
            .map(|hit| (hit.obstacle, hit.point))
    };
    assert_eq!(seen(3), Some((Obstacle::Actor(near), point(8, 4))));
    assert_eq!(seen(1), Some((Obstacle::Actor(far), point(30, 4))));
    assert_eq!(
        seen(0),
        Some((Obstacle::Tile(Cell::new(6, 0)), point(48, 4)))
    );
    let mut found = Vec::new();
    world.actors_at(point(8, 0), 3, |id| found.push(id));
    assert_eq!(found, [near]);
    assert_eq!(
        world.contacts(looker),
        Sides::from(Side::Right).with(Side::Bottom)
    );
}

#[test]
fn a_body_with_no_bounce_dropped_at_any_speed_rests_flush() {
    let mut rng = fastrand::Rng::with_seed(40);
    for trial in 0..3000 {
        let (floor, role) = [
            ("#", Actor::BODY),
            ("=", Actor::BODY),
            (".", Actor::SOLID),
            (".", Actor::BODY),
        ][trial % 4];
        let mut world = world(&[floor]);
        if floor == "." {
            world.add(rect(0, 0, 8, BIT), role).unwrap();
        }
        let speed = Fixed::from_bits(rng.i32(0..i32::MAX) >> rng.u32(..20));
        let dropped = changed(Actor::BODY.with_velocity(vector(0, speed)), |body| {
            body.gravity = px("0.37")
        });
        let size = length(&mut rng, PIXEL, 20 * PIXEL);
        let id = world
            .add(
                rect(1, -size - length(&mut rng, 0, 200 * PIXEL), size, size),
                dropped,
            )
            .unwrap();
        (0..40).for_each(|_| world.step());
        assert_eq!((world.at(id).y, world.velocity(id)), (-size, vector(0, 0)));
    }
}

#[test]
fn friction_brings_a_body_to_rest_in_the_same_distance_in_four_directions() {
    for speed in ["0.01", "1", "3.7", "250"].map(px) {
        let distances = Side::ALL.map(|side| {
            let mut world = open();
            let id = world
                .add(
                    square(0, 0),
                    Actor::CLASSIC.with_velocity(side.toward(speed)),
                )
                .unwrap();
            (0..200).for_each(|_| world.step());
            assert_eq!(world.velocity(id), vector(0, 0));
            (world.at(id).x + world.at(id).y) * side.sign()
        });
        assert!(
            distances[0] > speed * 6 && distances == [distances[0]; 4],
            "{distances:?}"
        );
    }
}
