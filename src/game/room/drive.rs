//! The link between a machine and the shaft.

use super::error::Fault;
use super::schema;
use super::values::Values;

/// How a machine is joined to the shaft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShaftDrive {
    /// Degrees of the shaft that take it from end to end, or wind it fully. Never 0. Negative if
    /// it advances when the shaft turns backwards.
    pub degrees: i32,
    /// A bit for each of the room's plates that must be weighted for it to follow the shaft.
    pub plates: u8,
}

impl ShaftDrive {
    pub(super) fn read(values: &Values) -> Result<Self, Fault> {
        let degrees = values.int(schema::DEGREES);
        if degrees.abs() < schema::QUICKEST {
            return Err(Fault::Gearing);
        }
        let plates = values.plate_bits(schema::PLATE);
        Ok(Self { degrees, plates })
    }
}
