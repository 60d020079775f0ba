//! The cords from each plate to the emblems on its machines. They show with the works, and for a
//! moment when a plate is pressed. A cord is dashed until its plate is weighted.

use super::emblem::{BadgeRow, EMBLEM_PITCH};
use super::mover_layout::MoverLayout;
use super::{bellows, kicker};
use crate::Axis;
use crate::game::render::art::{Offset, middle};
use crate::game::render::display_list::{DisplayList, Item};
use crate::game::render::scene::Scene;
use crate::game::room::{Area, Spot, TILE};

/// Lists the cords of the plates that have a bit in `shown`. Their number varies, so they go last.
pub fn list(scene: &Scene<'_, '_>, shown: u8, list: &mut DisplayList<'_>) {
    if shown == 0 {
        return;
    }
    let (room, snapshot) = (scene.room, scene.snapshot);
    let mut list_cords_to = |badges: BadgeRow| {
        for (plate, end) in badges
            .emblems()
            .filter(|(plate, _)| shown >> plate & 1 != 0)
        {
            if let Some(&square) = room.plates.get(plate) {
                list_cord(middle(square), end, snapshot.plates >> plate & 1 == 0, list);
            }
        }
    };
    for (mover, state) in room.movers.iter().zip(&snapshot.movers) {
        list_cords_to(MoverLayout::of(mover, state.at, snapshot.view).badges);
    }
    for each in &room.kickers {
        list_cords_to(kicker::badges(each, snapshot.view));
    }
    for each in &room.bellows {
        list_cords_to(bellows::badges(each));
    }
}

/// Lists a cord that goes across and then up or down, stopping short of what is at either end.
fn list_cord(plate: Spot, emblem: Spot, dashed: bool, list: &mut DisplayList<'_>) {
    let (near, far) = (TILE / 2 + 2, EMBLEM_PITCH / 2);
    let run = emblem - plate;
    let way = Offset::new(run.x.signum(), run.y.signum());
    let bend = Spot::new(emblem.x, plate.y);
    // Where one leg is too short to show, the other stops short at both of its ends.
    let across = (
        near,
        run.x.abs() - if run.y.abs() <= far { far } else { -1 },
    );
    let down = (
        if run.x.abs() <= near { near } else { 0 },
        run.y.abs() - far,
    );
    let legs = [
        (Axis::X, plate, Offset::new(way.x, 0), across),
        (Axis::Y, bend, Offset::new(0, way.y), down),
    ];
    for (along, from, way, (start, end)) in legs {
        let line = Area::from_points([from + way * start, from + way * end]);
        let width = way.yx().abs() * 2;
        match start < end {
            true => list.put(line.inflate(width.x, width.y), Item::Line { along, dashed }),
            false => list.skip(),
        }
    }
}
