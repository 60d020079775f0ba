//! The coin and the bodies in a room: which frame each shows, and where.

use super::FrameContext;
use super::art::{Mark, middle};
use super::cast::{Act, corner};
use super::pieces::{Kind, Pieces};
use crate::Side;
use crate::game::room::{BODY, Spot, TILE, View};
use crate::game::rules::{Fate, Figure, Snapshot};
use crate::gfx::Sprite;

/// Steps for which the bunny is seen after it is crushed or stung.
pub const LINGER: u8 = 12;

pub fn compose<'a>(context: &FrameContext<'_, 'a>, pieces: &mut Pieces<'a>) {
    let FrameContext {
        art,
        room,
        snapshot,
        clock,
        ..
    } = *context;
    match room.coin.filter(|_| snapshot.coin) {
        Some(square) => put(pieces, art.cast.coin(clock), square + euclid::vec2(2, 2)),
        None => pieces.skip(),
    }
    for body in bodies(snapshot) {
        match snapshot.view == View::Flat && body.height > 0 && body.lost.is_none() {
            true => pieces.stamp(
                art.mark(Mark::Shadow, 0),
                body.at + euclid::vec2(BODY / 2, BODY - 3),
            ),
            false => pieces.skip(),
        }
    }
    bubbles(context, pieces);
    for ball in &snapshot.balls {
        // A sixteenth of its girth is about 3 px.
        let rolled = ball.at.x
            + if snapshot.view == View::Flat {
                ball.at.y
            } else {
                0
            };
        body(pieces, art.cast.ball((rolled / 3) as u8), ball);
    }
    for beetle in &snapshot.beetles {
        let row = match (snapshot.view, beetle.facing) {
            (View::Upright, _) => 0,
            (View::Flat, Side::Left | Side::Right) => 1,
            (View::Flat, Side::Top) => 2,
            (View::Flat, Side::Bottom) => 3,
        };
        let sprite = art.beetle.frame(4 * row + usize::from(beetle.stride % 4));
        body(pieces, sprite.mirrored(beetle.facing == Side::Left), beetle);
    }
    bunny(context, pieces);
}

fn bodies(snapshot: &Snapshot) -> impl Iterator<Item = &Figure> {
    snapshot
        .balls
        .iter()
        .chain(&snapshot.beetles)
        .chain([&snapshot.bunny])
}

fn bubbles<'a>(context: &FrameContext<'_, 'a>, pieces: &mut Pieces<'a>) {
    let FrameContext {
        art,
        snapshot,
        clock,
        ..
    } = *context;
    for &at in &snapshot.bubbles {
        let (sprite, at) = match bodies(snapshot).find(|body| body.at == at) {
            Some(cargo) => (
                art.cast.full_bubble(clock),
                lifted(cargo) - euclid::vec2(0, 2),
            ),
            None => (art.cast.bubble(clock), at),
        };
        pieces.stamp(sprite, at + euclid::vec2(BODY / 2, BODY / 2));
    }
    for _ in snapshot.bubbles.len()..context.room.bellows.len() {
        pieces.skip();
    }
}

fn bunny<'a>(context: &FrameContext<'_, 'a>, pieces: &mut Pieces<'a>) {
    let FrameContext {
        art,
        snapshot,
        clock,
        ..
    } = *context;
    let bunny = &snapshot.bunny;
    let act = |act| art.cast.act(act, 0).mirrored(bunny.facing == Side::Left);
    match (snapshot.finished, bunny.lost) {
        (Some(since), _) => leave(context, since.into(), pieces),
        (_, Some((Fate::Crushed, 0..LINGER))) => put(pieces, act(Act::Crushed), bunny.at),
        (_, Some((Fate::Stung, since @ 0..LINGER))) => {
            put(
                pieces,
                act(Act::Stung),
                bunny.at - euclid::vec2(0, leap(since.into(), 20, 14)),
            );
        }
        (_, Some(_)) => body(pieces, act(Act::Stung), bunny),
        (None, None) => {
            let sprite = art.cast.bunny(
                snapshot.view,
                snapshot.pose,
                bunny.facing,
                bunny.stride,
                clock,
            );
            body(pieces, sprite, bunny);
        }
    }
}

/// The bunny hops for joy and goes into the burrow. At the bell it goes on hopping.
fn leave<'a>(context: &FrameContext<'_, 'a>, since: i32, pieces: &mut Pieces<'a>) {
    const HOP: i32 = 14;
    let FrameContext {
        art,
        room,
        snapshot,
        ..
    } = *context;
    let (from, cheer) = (snapshot.bunny.at, art.cast.act(Act::Cheer, 0));
    let door = room.exit + euclid::vec2((TILE - BODY) / 2, TILE - BODY);
    if room.bell {
        put(
            pieces,
            cheer,
            from - euclid::vec2(0, leap(since % 20, 20, 8)),
        );
    } else if since < HOP {
        let at = from + (door - from) * since / HOP;
        put(pieces, cheer, at - euclid::vec2(0, leap(since, HOP, 9)));
    } else if snapshot.view == View::Flat {
        sink(pieces, cheer, door, 3 * (since - HOP));
    } else {
        match (since - HOP) as usize / 4 {
            nth @ 0..4 => put(pieces, art.cast.act(Act::Leave, nth), door),
            _ => pieces.skip(),
        }
    }
}

/// How high a leap of `steps` steps and `height` pixels is after `since` of them.
fn leap(since: i32, steps: i32, height: i32) -> i32 {
    4 * height * since * (steps - since) / (steps * steps)
}

fn body<'a>(pieces: &mut Pieces<'a>, sprite: Sprite<'a>, body: &Figure) {
    match body.lost {
        None => put(pieces, sprite, lifted(body)),
        Some((Fate::Fell, since)) => {
            // It is lost at the brink, so it slides to the middle of the pit's tile as it goes.
            let (centre, since) = (body.at + euclid::vec2(BODY / 2, BODY / 2), i32::from(since));
            let slide = (middle(centre / TILE * TILE) - centre) * since.min(8) / 8;
            sink(pieces, sprite, body.at + slide, since * since / 8);
        }
        Some(_) => pieces.skip(),
    }
}

fn lifted(body: &Figure) -> Spot {
    body.at - euclid::vec2(0, body.height.into())
}

fn put<'a>(pieces: &mut Pieces<'a>, sprite: Sprite<'a>, at: Spot) {
    pieces.sprite(sprite, corner(sprite, at));
}

/// A body that has gone `depth` pixels down a hole, whose near edge hides that much of it.
fn sink<'a>(pieces: &mut Pieces<'a>, sprite: Sprite<'a>, at: Spot, depth: i32) {
    let top_left = corner(sprite, at) + euclid::vec2(0, depth);
    let mut bounds = sprite.bounds(top_left.x, top_left.y);
    bounds.size.height = bounds.height().min(at.y + BODY - 2 - bounds.min_y());
    match bounds.is_empty() {
        true => pieces.skip(),
        false => pieces.put(bounds, Kind::Sprite(sprite, top_left)),
    }
}
