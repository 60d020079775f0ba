//! Places and boxes on the screen, in whole pixels.

use crate::Pixels;
use crate::platform::{HEIGHT, WIDTH};

/// A place in whole pixels.
pub type Spot = euclid::Point2D<i32, Pixels>;
/// A box of whole pixels.
pub type Area = euclid::Rect<i32, Pixels>;

/// The whole screen.
pub const SCREEN: Area = area(0, 0, WIDTH as i32, HEIGHT as i32);

/// The box with this top left and size.
pub const fn area(x: i32, y: i32, width: i32, height: i32) -> Area {
    Area::new(
        euclid::Point2D::new(x, y),
        euclid::Size2D::new(width, height),
    )
}
