//! The shaft, and what each machine makes of every other, in both views.

use warren::game::Buttons;
use warren::game::internals::*;
use warren::{Fixed, Side};

use crate::sketch::*;

fn with_movers(view: View, lane: &str, movers: &[Mover]) -> Room {
    Room {
        movers: movers.iter().copied().collect(),
        ..room(view, &[lane])
    }
}

/// Adds one machine of each kind, out of everything's way, all hanging on these plates.
fn add_machines(room: &mut Room, plates: u8) {
    let drive = ShaftDrive {
        degrees: 500,
        plates,
    };
    room.movers
        .push(Mover {
            drive,
            ..mover(0, 0, Side::Right)
        })
        .unwrap();
    room.movers
        .push(Mover {
            drive,
            ratchet: true,
            ..mover(0, 1, Side::Right)
        })
        .unwrap();
    room.kickers
        .push(Kicker {
            drive,
            ..kicker(15, 0, -8)
        })
        .unwrap();
    room.bellows
        .push(Bellows {
            drive,
            ..bellows(16)
        })
        .unwrap();
}

/// How far the machines of `add_machines` have come, in percent.
fn progress(run: &Run) -> [i32; 4] {
    let (snapshot, percent) = (run.snapshot(), |spring: Spring| {
        (i32::from(spring.wound) * 100 + 200) / 255
    });
    let last = snapshot.movers.len() - 1;
    [
        run.phase(last - 1),
        run.phase(last),
        percent(snapshot.kickers[0]),
        percent(snapshot.bellows[0]),
    ]
}

#[test]
fn movers_follow_their_gearing_and_wait_or_return_at_the_ends() {
    let plain = mover(0, 0, Side::Right);
    let movers = [
        plain,
        Mover {
            drive: drive(250),
            ..plain
        },
        Mover {
            drive: drive(-500),
            start: 100,
            ..plain
        },
        Mover {
            drive: drive(250),
            returns: true,
            ..plain
        },
        Mover {
            ratchet: true,
            ..plain
        },
    ];
    let mut run = Run::new(with_movers(View::Upright, "", &movers));
    let places = |run: &Run| {
        run.snapshot()
            .movers
            .iter()
            .map(|it| it.at.x)
            .collect::<Vec<_>>()
    };
    assert_eq!(places(run.wind(400)), [80, 100, 20, 40, 80]);
    assert_eq!(places(run.wind(-100)), [60, 60, 40, 80, 80]);
    assert!(run.heard.contains(&EventKind::Clunked) && run.heard.contains(&EventKind::Slipped));
    assert_eq!(run.play.tally().degrees, 500);
}

#[test]
fn jitter_is_ignored_and_cranking_past_top_speed_is_dropped() {
    let mut run = Run::new(with_movers(View::Flat, "", &[mover(0, 0, Side::Right)]));
    (0..100).for_each(|step| run.step(NONE, Fixed::ratio(if step % 2 == 0 { 1 } else { -1 }, 2)));
    assert_eq!(run.snapshot().shaft, Fixed::ZERO);
    for crank in [Fixed::new(170), Fixed::MAX] {
        run.step(NONE, crank);
    }
    assert_eq!(run.wait(50).snapshot().shaft, TOP_SPEED * 2);
}

#[test]
fn the_shaft_clicks_twelve_times_a_turn() {
    let mut run = Run::new(room(View::Flat, &[]));
    assert_eq!(
        run.wind(360).heard,
        [EventKind::Clicked { forwards: true }; 12]
    );
}

#[test]
fn every_machine_waits_for_all_of_its_plates() {
    for view in VIEWS {
        for (weighted, expected) in [(0, 0), (1, 0), (2, 40)] {
            let mut room = room(view, &["P.P"]);
            room.balls = room.plates.iter().copied().take(weighted).collect();
            add_machines(&mut room, 0b11);
            assert_eq!(
                progress(Run::new(room).wind(200)),
                [expected; 4],
                "{view:?} {weighted}"
            );
        }
    }
}

#[test]
fn only_a_ratchet_keeps_what_a_backward_turn_undoes() {
    for view in VIEWS {
        let mut room = room(view, &[]);
        add_machines(&mut room, 0);
        assert_eq!(progress(Run::new(room).wind(200).wind(-300)), [0, 40, 0, 0]);
    }
}

#[test]
fn a_jam_by_a_mover_or_a_ratchet_stops_every_machine_and_beetle_and_is_not_queued() {
    for view in VIEWS {
        for ratchet in [false, true] {
            let piston = Mover {
                ratchet,
                ..mover(0, LANE, Side::Right)
            };
            let mut room = with_movers(view, ".o.#.b", &[piston]);
            add_machines(&mut room, 0);
            let mut run = Run::new(room);
            let beetle = run.wind(150).at(BodyKind::Beetle);
            assert_eq!(progress(run.wind(300)), [24; 4], "{view:?}");
            assert_eq!(run.at(BodyKind::Beetle), beetle);
            assert!(run.snapshot().movers[0].jammed);
            assert_eq!(progress(run.wind(-50))[0], 14, "it backs out at once");
        }
    }
}

#[test]
fn two_movers_close_flush_on_what_is_between_them() {
    for view in VIEWS {
        let jaws = [
            mover(0, LANE, Side::Right),
            Mover {
                drive: drive(170),
                ..mover(5, LANE, Side::Left)
            },
        ];
        let mut run = Run::new(with_movers(view, "..o", &jaws));
        let snapshot = run.wind(500).snapshot();
        assert_eq!(
            snapshot.movers[1].at.x - snapshot.movers[0].at.x,
            TILE + BODY
        );
    }
}

#[test]
fn movers_pass_through_each_other_and_over_plates_kickers_bellows_and_levers() {
    for view in VIEWS {
        let movers = [
            mover(0, LANE, Side::Right),
            Mover {
                ratchet: true,
                ..mover(5, LANE, Side::Left)
            },
        ];
        let mut room = with_movers(view, ".PL", &movers);
        room.kickers.push(kicker(3, 0, -8)).unwrap();
        room.bellows
            .push(Bellows {
                drive: drive(7200),
                ..bellows(4)
            })
            .unwrap();
        let mut run = Run::new(room);
        assert_eq!(
            (run.wind(500).phase(0), run.phase(1), run.snapshot().view),
            (100, 100, view)
        );
        assert!(!run.heard.contains(&EventKind::Plate { down: true }));
    }
}

#[test]
fn an_empty_bubble_weighs_nothing_is_not_kicked_and_throws_no_lever() {
    for view in VIEWS {
        let mut room = room(view, &["..P.L..#"]);
        room.bellows.push(bellows(0)).unwrap();
        room.kickers.push(kicker(3, 0, -8)).unwrap();
        let mut run = Run::new(room);
        run.wind(500);
        assert_eq!(
            run.snapshot().bubbles[..],
            [Spot::new(113, LANE * TILE + 2)]
        );
        assert!(
            !run.heard
                .iter()
                .any(|it| matches!(it, EventKind::Plate { .. } | EventKind::Tipped(_)))
        );
    }
}

#[test]
fn a_bubble_waits_at_a_mover_and_bursts_at_a_wall_thorns_or_teeth() {
    for view in VIEWS {
        let gate = Mover {
            drive: drive(-500),
            ..mover(4, LANE, Side::Top)
        };
        let toothed = Mover {
            teeth: Side::Left.into(),
            ..gate
        };
        let cases: [(_, &[Mover], _); 5] = [
            ("", &[gate], false),
            (
                "",
                &[Mover {
                    ratchet: true,
                    ..gate
                }],
                false,
            ),
            ("", &[toothed], true),
            ("....#", &[], true),
            ("....v", &[], true),
        ];
        for (lane, movers, bursts) in cases {
            let mut room = with_movers(view, lane, movers);
            room.bellows.push(bellows(0)).unwrap();
            let mut run = Run::new(room);
            assert_eq!(
                run.wind(50).wait(150).snapshot().bubbles.is_empty(),
                bursts,
                "{view:?} {lane}"
            );
        }
    }
}

#[test]
fn a_trapped_bubble_pops_rather_than_jams() {
    for view in VIEWS {
        let mut room = with_movers(
            view,
            "....#",
            &[Mover {
                drive: drive(250),
                ..mover(0, LANE, Side::Right)
            }],
        );
        room.bellows.push(bellows(2)).unwrap();
        let mut run = Run::new(room);
        run.until(Buttons::B | Buttons::RIGHT, EventKind::Popped);
        assert!(!run.heard.contains(&EventKind::Jammed));
        assert_eq!(run.phase(0), 44);
    }
}
