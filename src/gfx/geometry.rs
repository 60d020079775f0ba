//! Places and boxes on the screen, in whole pixels.

use crate::Pixels;

/// A place in whole pixels.
pub type Spot = euclid::Point2D<i32, Pixels>;
/// A box of whole pixels.
pub type Area = euclid::Rect<i32, Pixels>;
