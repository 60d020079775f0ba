//! The cords from each plate to the emblems on its machines. They show with the works, and for a
//! moment when a plate is pressed. A cord is thin until its plate is weighted.

use super::emblem::BadgeRow;
use super::mover_layout::MoverLayout;
use super::{bellows, kicker, pump};
use crate::Axis;
use crate::game::render::art::middle;
use crate::game::render::display_list::{DisplayList, Item};
use crate::game::render::scene::RoomScene;
use crate::game::room::{Area, ShaftDrive, Spot};

pub fn list(scene: &RoomScene<'_, '_>, list: &mut DisplayList<'_>) {
    let (room, snapshot) = (scene.room, scene.snapshot);
    for (mover, state) in room.movers.iter().zip(&snapshot.movers) {
        let badges = || MoverLayout::of(mover, state.at, snapshot.view).badges;
        list_cords(scene, mover.drive, &badges, list);
    }
    for each in &room.kickers {
        list_cords(
            scene,
            each.drive,
            &|| kicker::badges(each, snapshot.view),
            list,
        );
    }
    for each in &room.bellows {
        list_cords(scene, each.drive, &|| bellows::badges(each), list);
    }
    for each in room.tanks.iter().filter(|tank| tank.travel() > 0) {
        list_cords(scene, each.drive, &|| pump::badges(room, each), list);
    }
}

/// Lists the cords to one machine. Each takes two items: one across, and one up or down.
fn list_cords(
    scene: &RoomScene<'_, '_>,
    drive: ShaftDrive,
    badges: &dyn Fn() -> BadgeRow,
    list: &mut DisplayList<'_>,
) {
    if drive.plates & scene.cords == 0 {
        return (0..2 * drive.plates.count_ones()).for_each(|_| list.skip());
    }
    for (plate, end) in badges().emblems() {
        let square = scene.room.plates.get(plate);
        let Some(&square) = square.filter(|_| scene.cords >> plate & 1 != 0) else {
            list.skip();
            list.skip();
            continue;
        };
        let width = if scene.snapshot.plates >> plate & 1 != 0 {
            5
        } else {
            3
        };
        let (start, half) = (middle(square), width / 2);
        let bend = Spot::new(end.x, start.y);
        let mut across = Area::from_points([start, bend]).translate(euclid::vec2(0, -half));
        let mut down = Area::from_points([bend, end]).translate(euclid::vec2(-half, 0));
        (across.size.height, down.size.width) = (width, width);
        list.put(across, Item::Line(Axis::X));
        list.put(down, Item::Line(Axis::Y));
    }
}
