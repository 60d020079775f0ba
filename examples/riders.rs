//! Riding: on a body that walks, and on two lifts at once.
//!
//! `cargo run -p warren --no-default-features --example riders`

use warren::{Actor, Fixed, TileMap, Trap, World, WorldError, rect, vector};

/// Returns how far each of two riders has gone after ten steps.
fn ride() -> Result<[Fixed; 2], WorldError> {
    let mut world: World<_, 8> = World::new(TileMap::new([0u8], 1, 8, &[]));
    // A body with gravity rides whatever it stands on, if that carries.
    let mut rider = Actor::BODY;
    rider.gravity = Fixed::ratio(1, 2);

    // Solids always carry. A body does when it is asked to.
    let mut turtle = Actor::BODY.with_velocity(vector(1, 0));
    turtle.carries = true;
    world.add(rect(0, 8, 16, 8), turtle)?;
    let on_turtle = world.add(rect(0, 0, 8, 8), rider)?;

    // This one stands across two lifts. Each would carry it, and so take it twice as far.
    rider.carried_once = true;
    let on_lifts = world.add(rect(0, 40, 8, 8), rider)?;
    let left = world.add(rect(-12, 48, 16, 4), Actor::SOLID)?;
    let right = world.add(rect(4, 48, 16, 4), Actor::SOLID)?;

    for _ in 0..10 {
        world.move_solid(right, vector(2, 0), Trap::Jam)?;
        world.move_solid(left, vector(2, 0), Trap::Jam)?;
        world.step();
    }
    Ok([on_turtle, on_lifts].map(|id| world.rect(id).unwrap_or_default().min_x()))
}

fn main() -> Result<(), WorldError> {
    let [on_turtle, on_lifts] = ride()?;
    println!("The turtle has walked 10 px, and its rider has gone {on_turtle}.");
    println!("Both lifts have moved 20 px, and their rider has gone {on_lifts}.");
    Ok(())
}

#[test]
fn each_rider_goes_as_far_as_what_it_stands_on() {
    assert_eq!(ride(), Ok([10, 20].map(Fixed::new)));
}
