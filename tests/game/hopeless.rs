//! The campaign's rooms say when they cannot be finished, and not before. `workshop check` also
//! searches for a way out from wherever they say it.

use warren::game::Buttons;
use warren::game::internals::{Hopeless, Simulation};

use crate::campaign::{REAL, real_rooms, solution};
use crate::player::*;

/// What a room says after each of these has been held for so many frames, with so much crank.
fn verdict(id: &str, moves: &[(Buttons, i32, usize)]) -> Option<Hopeless> {
    let mut player = Player::in_room(&REAL, id);
    for &(buttons, degrees, frames) in moves {
        player.crank(buttons, degrees, frames);
    }
    player.hold(NONE, 80);
    assert_eq!(player.tally().falls, 0, "{id}");
    player.snapshot().hopeless
}

#[test]
fn no_solution_is_ever_called_hopeless_even_if_the_player_stops_to_think() {
    for room in real_rooms()
        .iter()
        .filter(|room| !room.dead_ends.is_empty())
    {
        for route in ["plain", "coin", "buttons"] {
            let mut simulation = Simulation::EMPTY;
            simulation.enter(room);
            for (step, input) in solution(&room.id, route).into_iter().enumerate() {
                simulation.step(room, input);
                let mut waiting = simulation.clone();
                let wait = if step % 10 == 0 { 40 } else { 0 };
                (0..wait).for_each(|_| waiting.step(room, Default::default()));
                let said = waiting.snapshot(room).hopeless;
                assert_eq!(said, None, "{} {route}, step {step}", room.id);
            }
        }
    }
}

#[test]
fn a_ratchet_that_has_shut_the_way_says_so() {
    assert_eq!(verdict("no-going-back", &[(NONE, 6, 30)]), None);
    assert_eq!(
        verdict("no-going-back", &[(NONE, 6, 100), (NONE, -6, 200)]),
        Some(Hopeless::Ratchet)
    );
}

#[test]
fn a_lost_beetle_says_so_only_where_it_was_needed() {
    assert_eq!(
        verdict("pied-piper", &[(NONE, 6, 100), (NONE, -6, 300)]),
        Some(Hopeless::BeetleLost)
    );
    let mut player = Player::in_room(&REAL, "narrow-squeak");
    let route = solution("narrow-squeak", "plain");
    player.follow(&route[..route.len() - 40]);
    let snapshot = player.snapshot();
    assert!(snapshot.beetles.iter().any(|beetle| beetle.lost.is_some()));
    assert_eq!(snapshot.hopeless, None);
}

#[test]
fn a_marble_pushed_against_the_wrong_wall_says_so() {
    assert_eq!(verdict("bagatelle", &[(RIGHT, 0, 30)]), None);
    let left_wall = [(RIGHT, 0, 30), (UP, 0, 23), (NONE, 0, 10), (LEFT, 0, 80)];
    assert_eq!(verdict("bagatelle", &left_wall), Some(Hopeless::BallsStuck));
}
