//! Finds the sensor tiles along a leg, in the order that the box enters them.

use super::crossings::{Crossings, cell_at};
use super::{Leg, Time};
use crate::collision::bounds::{Bounds, Pair, X, Y};
use crate::{Shape, TileMap, TileStore};

impl<S: TileStore> TileMap<'_, S> {
    /// The box that the sensor in a cell fills.
    #[inline]
    pub(crate) fn sensor_in(&self, cell: Pair) -> Option<Bounds> {
        let Shape::Sensor {
            left,
            top,
            right,
            bottom,
        } = self.tile_in(cell).shape
        else {
            return None;
        };
        let (Bounds { min, max }, bits) = (self.cell_bounds(cell), |px: u8| i32::from(px) << 16);
        let min = [min[X] + bits(left), min[Y] + bits(top)];
        let max = [max[X] - bits(right), max[Y] - bits(bottom)];
        (min[X] < max[X] && min[Y] < max[Y]).then_some(Bounds { min, max })
    }

    /// The sensors that a box overlaps.
    pub(crate) fn sense_at_rest(&self, body: &Bounds, mut sensed: impl FnMut(Pair)) {
        if self.has_sensors() {
            self.cells_under(body).for_each(|cell| {
                if self
                    .sensor_in(cell)
                    .is_some_and(|sensor| sensor.overlaps(body))
                {
                    sensed(cell);
                }
            });
        }
    }

    /// The sensors that a leg enters before `until`.
    ///
    /// Between two crossings a sensor can only be entered in the leading column or the leading row.
    /// There is nowhere to sort those, so each pass reports the ones entered at one instant and
    /// finds the next such instant.
    pub(crate) fn sense_along(&self, leg: &Leg, until: Time, mut sensed: impl FnMut(Pair)) {
        if !self.has_sensors() {
            return;
        }
        let mut crossings = Crossings::new(self, leg);
        let (mut now, mut tick) = (Time::START, 0);
        while now < until {
            let crossing = crossings.peek();
            let end = crossing.map_or(until, |crossing| crossing.time.min(until));
            while now < end {
                let mut next = end;
                for cell in leading_cells(&mut crossings, tick) {
                    match self.sensor_in(cell).and_then(|sensor| leg.meets(&sensor)) {
                        Some((time, _)) if time == now => sensed(cell),
                        Some((time, _)) if time > now => next = next.min(time),
                        _ => {}
                    }
                }
                now = next;
            }
            if let Some(crossing) = crossing {
                crossings.pass(crossing);
                tick = crossing.tick;
            }
        }
    }
}

fn leading_cells(crossings: &mut Crossings, tick: i64) -> impl Iterator<Item = Pair> + use<> {
    let leading = crossings.leading();
    let column = crossings
        .covered(Y, tick)
        .map(move |row| cell_at(X, leading[X], row));
    let row = crossings
        .covered(X, tick)
        .filter(move |&column| column != leading[X]);
    column.chain(row.map(move |column| cell_at(Y, leading[Y], column)))
}
