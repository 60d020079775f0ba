//! Finds the sensor tiles along a leg, in the order that the box enters them.

use super::crossings::Crossings;
use super::leg::{Leg, Time};
use crate::collision::bounds::{Bounds, X, Y};
use crate::collision::geometry::Cell;
use crate::collision::map::TileMap;
use crate::collision::store::TileStore;
use crate::collision::tile::{Shape, TileAt};

impl<S: TileStore> TileMap<'_, S> {
    /// The sensor in a cell, and the box that it fills.
    fn sensor_in(&self, cell: Cell) -> Option<(TileAt, Bounds)> {
        let tile = self.get_tile(cell);
        let Shape::Sensor {
            left,
            top,
            right,
            bottom,
        } = tile.shape
        else {
            return None;
        };
        Some((tile, self.box_within(&tile, [left, top, right, bottom])?))
    }

    /// The sensors that a box overlaps.
    pub(crate) fn sense_at_rest(&self, body: &Bounds, mut sensed: impl FnMut(TileAt)) {
        if self.table().sensors && !self.is_in_open(body) {
            let sensors = self
                .cells_under(body)
                .filter_map(|cell| self.sensor_in(cell));
            sensors
                .filter(|(_, sensor)| sensor.overlaps(body))
                .for_each(|(tile, _)| sensed(tile));
        }
    }

    /// The sensors that a leg enters before `until`.
    ///
    /// Between two crossings a sensor can only be entered in the leading column or the leading row.
    /// There is no memory to sort those in, so each pass over them reports the ones entered at one
    /// instant, and finds the next such instant.
    pub(crate) fn sense_along(&self, leg: &Leg, until: Time, mut sensed: impl FnMut(TileAt)) {
        if !self.table().sensors || self.is_in_open(&leg.body.swept(leg.by)) {
            return;
        }
        let crossings = Crossings::new(self, leg).map(|crossing| crossing.time);
        let mut now = Time::START;
        for end in crossings.take_while(|&time| time < until).chain([until]) {
            while now < end {
                let mut next = end;
                for (tile, sensor) in self
                    .leading_cells(leg, now, end)
                    .filter_map(|cell| self.sensor_in(cell))
                {
                    match leg.enters(&sensor) {
                        Some((time, _)) if time == now => sensed(tile),
                        Some((time, _)) if time > now => next = next.min(time),
                        _ => {}
                    }
                }
                now = next;
            }
        }
    }

    /// The leading column and the leading row of the area that a leg sweeps between two times.
    fn leading_cells(
        &self,
        leg: &Leg,
        from: Time,
        to: Time,
    ) -> impl Iterator<Item = Cell> + use<S> {
        let cells = |axis: usize| {
            let (from, to) = (leg.covered(axis, from), leg.covered(axis, to));
            let first = self.place_of(axis, from[0].min(to[0])).0;
            let last = self.place_of(axis, from[1].max(to[1])).0;
            (first..last + 1, if leg.by[axis] < 0 { first } else { last })
        };
        let ((columns, column), (rows, row)) = (cells(X), cells(Y));
        let rest_of_row = columns
            .filter(move |&x| x != column)
            .map(move |x| Cell::new(x, row));
        rows.map(move |y| Cell::new(column, y)).chain(rest_of_row)
    }
}
