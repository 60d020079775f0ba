//! Which levels of a world touch, worked out from their places.

use anyhow::{Result, ensure};
use warren::pack::Adjacency;
use warren::{Corner, Side};

use crate::model::{Level, Placement};

/// The most pairs of levels that may touch. Only levels that are piled up come near it.
const MOST_PAIRS: usize = 1 << 19;

/// The index of each level that touches one level, and where it lies.
pub type Neighbours = Vec<(usize, Adjacency)>;

/// The neighbours of each level, in order of their indices.
///
/// The levels are sorted along the axis that they are most spread out on, and each is compared only
/// with those that start before it ends.
pub fn find(levels: &[Level]) -> Result<Vec<Neighbours>> {
    let places: Vec<Placement> = levels.iter().map(|level| level.placement).collect();
    let spread = |axis: usize| {
        let starts = places.iter().map(|place| place.edges()[axis]);
        starts.clone().max().unwrap_or(0) - starts.min().unwrap_or(0)
    };
    let axis = usize::from(spread(1) > spread(0));
    let mut order: Vec<usize> = (0..places.len()).collect();
    order.sort_by_key(|&index| (places[index].world, places[index].edges()[axis]));

    let (mut found, mut pairs) = (vec![Neighbours::new(); places.len()], 0);
    for (rank, &one) in order.iter().enumerate() {
        let (own, end) = (&places[one], places[one].edges()[axis + 2]);
        let is_near = |&&other: &&usize| {
            places[other].world == own.world && places[other].edges()[axis] <= end
        };
        for &other in order[rank + 1..].iter().take_while(is_near) {
            let theirs = &places[other];
            if let Some((there, back)) = adjacency(own, theirs).zip(adjacency(theirs, own)) {
                found[one].push((other, there));
                found[other].push((one, back));
                pairs += 1;
            }
        }
        ensure!(
            pairs <= MOST_PAIRS,
            "too many of its levels lie on top of one another; move them apart"
        );
    }
    for neighbours in &mut found {
        neighbours.sort_by_key(|&(index, _)| index);
    }
    Ok(found)
}

/// Where `other` lies as seen from `own`, if they touch.
fn adjacency(own: &Placement, other: &Placement) -> Option<Adjacency> {
    let (a, b) = (own.edges(), other.edges());
    let has_area = |edges: [i64; 4]| edges[0] < edges[2] && edges[1] < edges[3];
    // -1 if it ends where `own` starts, 1 if it starts where `own` ends, and 0 if they overlap.
    let along = |axis: usize| match () {
        () if b[axis + 2] < a[axis] || b[axis] > a[axis + 2] => None,
        () if b[axis + 2] == a[axis] => Some(-1),
        () => Some(i32::from(b[axis] == a[axis + 2])),
    };
    let direction = (along(0)?, along(1)?);
    if !has_area(a) || !has_area(b) {
        return None;
    }
    Some(
        match (i64::from(other.depth) - i64::from(own.depth), direction) {
            (0, (0, 0)) => Adjacency::Overlapping,
            (0, (-1, 0)) => Adjacency::Side(Side::Left),
            (0, (1, 0)) => Adjacency::Side(Side::Right),
            (0, (0, -1)) => Adjacency::Side(Side::Top),
            (0, (0, _)) => Adjacency::Side(Side::Bottom),
            (0, (-1, -1)) => Adjacency::Corner(Corner::TopLeft),
            (0, (_, -1)) => Adjacency::Corner(Corner::TopRight),
            (0, (-1, _)) => Adjacency::Corner(Corner::BottomLeft),
            (0, _) => Adjacency::Corner(Corner::BottomRight),
            (1, (0, 0)) => Adjacency::Above,
            (-1, (0, 0)) => Adjacency::Below,
            _ => return None,
        },
    )
}
