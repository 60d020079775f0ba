//! The reference's account of a whole move among slopes, seen from the side. Like the rest of the
//! reference it knows no grid: each straight leg is cut by the half-planes of every thing in turn.

use warren::{CornerRule, Fixed, Point, Rect, Rules, Shape, Side, Slopes, Vector, vector};

use crate::reference::{Entry, Ratio, START, Surface, Thing, bits, is_inside};

/// Where a body that starts in the open ends, and which axes were stopped. `None` if it came to a
/// wedge so narrow that no whole position beside the hit is free.
pub fn journey(
    things: &[Thing],
    body: Rect,
    by: Vector,
    rules: Rules,
) -> Option<(Point, [bool; 2])> {
    let left = [bits(by.x), bits(by.y)];
    let mut journey = Journey {
        things,
        rules,
        body,
        left,
        blocked: [false; 2],
    };
    while journey.left != [0, 0] {
        let before = journey.left;
        let by = if rules.slopes == Slopes::Walk {
            journey.walk()?
        } else {
            before
        };
        journey.head_for(by)?;
        if journey.left == before {
            return None;
        }
    }
    Some((journey.body.origin, journey.blocked))
}

struct Journey<'t> {
    things: &'t [Thing],
    rules: Rules,
    body: Rect,
    left: [i64; 2],
    blocked: [bool; 2],
}

fn to_vector(by: [i64; 2]) -> Vector {
    vector(
        Fixed::from_bits(by[0] as i32),
        Fixed::from_bits(by[1] as i32),
    )
}

impl Journey<'_> {
    fn first_hit(&self, by: [i64; 2]) -> Option<(Entry, Thing)> {
        let hit = |thing: &Thing| {
            Some((
                thing.stops(self.body, to_vector(by), START, self.rules)?,
                *thing,
            ))
        };
        self.things
            .iter()
            .filter_map(hit)
            .min_by_key(|(entry, thing)| {
                let rank = match (thing.surface, thing.shape) {
                    (Some(Surface { normal: [x, y], .. }), _) if entry.by_surface => {
                        (2, -x * by[0] - y * by[1], y.abs())
                    }
                    _ if !entry.by_y => (0, 0, 0),
                    _ if !entry.by_x => (1, 0, 0),
                    (_, Shape::OneWay(Side::Left | Side::Right)) => (4, 0, 0),
                    _ => (3, 0, 0),
                };
                (entry.time, rank)
            })
    }

    /// Goes along a leg, to the free whole position that is nearest to what it hits.
    fn go(&mut self, by: [i64; 2]) -> Option<Option<(Entry, Thing)>> {
        let hit = self.first_hit(by);
        let Ratio(gone, whole) = hit.map_or(Ratio(1, 1), |(entry, _)| entry.time);
        let [xs, ys] = by.map(|by| {
            let length = i128::from(by.abs()) * gone;
            [length / whole, (length + whole - 1) / whole].map(|length| length as i64 * by.signum())
        });
        let surface = hit
            .filter(|(entry, _)| entry.by_surface)
            .and_then(|(_, thing)| thing.surface);
        let moved = |step: &[i64; 2]| self.body.translate(to_vector(*step));
        let distance = |step: &[i64; 2]| {
            surface.map_or(-step[0].abs() - step[1].abs(), |surface| {
                -surface.depth(moved(step))
            })
        };
        let dips = |body: Rect, thing: &Thing| {
            let is_shallow = |surface: Surface| surface.depth(body) <= surface.normal[1].abs();
            thing.overlaps(body)
                && !thing.overlaps(self.body)
                && thing.surface.is_some_and(is_shallow)
        };
        let is_free = |step: &[i64; 2]| {
            let (body, is_exact) = (moved(step), xs[0] == xs[1] && ys[0] == ys[1]);
            let stops_y = hit.is_some_and(|(entry, _)| entry.by_y && !entry.by_surface);
            is_exact
                || stops_y
                || !(is_inside(self.things, body)
                    || surface.is_some_and(|surface| surface.depth(body) > 0)
                    || self.things.iter().any(|thing| dips(body, thing)))
        };
        let steps = xs.into_iter().flat_map(|x| ys.map(|y| [x, y]));
        let step = steps.filter(is_free).min_by_key(distance)?;
        self.body = moved(&step);
        for (left, step) in self.left.iter_mut().zip(step) {
            *left -= step.clamp(0.min(*left), 0.max(*left));
        }
        Some(hit)
    }

    fn head_for(&mut self, by: [i64; 2]) -> Option<()> {
        match self.go(by)? {
            None => {}
            Some((entry, thing)) if entry.by_surface => return self.meet(thing.surface?),
            Some((entry, thing)) => {
                let is_gate = matches!(thing.shape, Shape::OneWay(Side::Left | Side::Right));
                if !entry.by_y || is_gate || entry.by_x && self.rules.corner == CornerRule::Stop {
                    self.block(0);
                }
                if entry.by_y && !is_gate {
                    self.block(1);
                }
            }
        }
        Some(())
    }

    fn block(&mut self, axis: usize) {
        (self.left[axis], self.blocked[axis]) = (0, true);
    }

    /// The leg that goes `across` toward the tip and ends as near the surface as it can.
    fn along(&self, surface: Surface, across: i64) -> [i64; 2] {
        let [x, y] = surface.normal;
        let room = -surface.depth(self.body).max(1 - y.abs()) - across;
        [x * across, y.signum() * room.div_euclid(y.abs())]
    }

    fn meet(&mut self, surface: Surface) -> Option<()> {
        let ([x, y], corner) = (surface.normal, surface.corner(self.body)[0]);
        let (to_foot, to_tip) = (
            x * (corner - surface.foot[0]),
            x * (surface.tip[0] - corner),
        );
        let (inward, downward) = (x * self.left[0], y * self.left[1]);
        if inward < 0 && to_foot > 0 {
            return self.head_for(self.along(surface, -to_foot.min(-inward).min(downward.max(0))));
        }
        if downward > 0 {
            self.block(1);
        }
        if inward.min(to_tip) > 0 && self.go(self.along(surface, inward.min(to_tip)))?.is_some() {
            self.block(0);
        }
        Some(())
    }

    /// Follows the floor down for as long as it falls away, and gives the leg to take then.
    fn walk(&mut self) -> Option<[i64; 2]> {
        let sign = self.left[0].signum();
        let downhill = |surface: &Surface| surface.normal[0] == -sign && surface.normal[1] > 0;
        let surfaces: Vec<Surface> = self
            .things
            .iter()
            .filter_map(|thing| thing.surface)
            .filter(downhill)
            .collect();
        while self.left[0] != 0 && self.left[1] >= 0 {
            let (body, before) = (self.body, self.left);
            let to = |surface: &Surface, end: [i64; 2]| sign * (end[0] - surface.corner(body)[0]);
            let is_under = |surface: &&Surface| {
                to(surface, surface.tip) <= 0
                    && to(surface, surface.foot) > 0
                    && (0..surface.normal[1]).contains(&-surface.depth(body))
            };
            if let Some(&surface) = surfaces.iter().find(is_under)
                && self.first_hit([0, 1]).is_some()
            {
                self.block(1);
                self.head_for(
                    self.along(surface, -to(&surface, surface.foot).min(before[0].abs())),
                )?;
                if self.left[0] != before[0] {
                    continue;
                }
            }
            let ends = surfaces
                .iter()
                .flat_map(|surface| [surface.tip, surface.foot].map(|end| to(surface, end)));
            let level = ends
                .filter(|&distance| distance > 0)
                .fold(self.left[0].abs(), i64::min);
            return Some(if self.left[1] == 0 {
                [sign * level, 0]
            } else {
                self.left
            });
        }
        Some(self.left)
    }
}
