//! Shapes that fill part of a cell: a box walks over gentle slopes and stairs, and up to a post.
//!
//! `cargo run -p warren --no-default-features --example shapes`

use warren::{Corner, Gradient, Point, Rules, Shape, Side, Slopes, Tile, TileMap, rect, vector};

const TILE: i32 = 16;
/// Each letter's place here is its tile number.
const LETTERS: &str = ".#abs-|";
const PLAN: [&str; 4] = [
    "..........|.", //
    ".....s---###",
    "..ab########",
    "############",
];
const TILES: [Tile; 7] = [
    Tile::EMPTY,
    Tile::SOLID,
    // A slope of 1 in 2 takes two tiles.
    one_in_two(0),
    one_in_two(1),
    // Stairs, which can be jumped up through and dropped through.
    Tile::new(Shape::OneWaySlope {
        corner: Corner::BottomRight,
        gradient: Gradient::OneInOne,
        piece: 0,
    }),
    // A ledge 4 px thick. Each number is a margin: the part of the cell that is left open.
    Tile::new(Shape::OneWayBox {
        side: Side::Top,
        left: 0,
        top: 0,
        right: 0,
        bottom: 12,
    }),
    // A post 4 px wide.
    Tile::new(Shape::SolidBox {
        left: 6,
        top: 0,
        right: 6,
        bottom: 0,
    }),
];

const fn one_in_two(piece: u8) -> Tile {
    Tile::new(Shape::GentleSlope {
        corner: Corner::BottomRight,
        gradient: Gradient::OneInTwo,
        piece,
    })
}

/// Walks right until something stops the box, and returns where that is.
fn walk(rules: Rules) -> Point {
    let number = |letter| LETTERS.find(letter).unwrap_or(0) as u8;
    let numbers: Vec<u8> = PLAN.concat().chars().map(number).collect();
    let map = TileMap::new(&numbers[..], PLAN[0].len(), TILE, &TILES);
    let mut body = rect(0, 40, 8, 8);
    loop {
        // The move down stands in for gravity.
        let sweep = map.sweep(body, vector(12, 1), rules);
        body.origin = sweep.position;
        println!("  x = {:3}, feet at y = {}", body.min_x(), body.max_y());
        if sweep.blocked.contains(Side::Right) {
            return body.origin;
        }
    }
}

const WALKER: Rules = Rules::DEFAULT.with_slopes(Slopes::Walk);

fn main() {
    println!("Up the slope and the stairs, along the ledge, and flush with the post:");
    walk(WALKER);
    println!("Dropping through one-way shapes, it passes the stairs and meets the wall:");
    walk(WALKER.with_drop_through(true));
}

#[test]
fn the_stairs_lead_to_the_post_unless_they_are_dropped_through() {
    assert_eq!(walk(WALKER), warren::point(158, 8));
    assert_eq!(walk(WALKER.with_drop_through(true)), warren::point(136, 24));
}
