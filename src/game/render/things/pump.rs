//! The pump in the side of each tank. Its arrow is the way that a forward turn takes the water. A
//! tank that is linked to plates has a sluice on its pump, which is shut unless all are weighted.

use super::emblem::BadgeRow;
use crate::Side;
use crate::game::render::art::{Offset, toward};
use crate::game::render::display_list::DisplayList;
use crate::game::render::scene::RoomScene;
use crate::game::render::terrain::{is_wall, terrain_under};
use crate::game::room::{Room, ShaftDrive, Spot, TILE, Tank, Terrain};
use crate::gfx::SCREEN;

/// The `pump` sheet has this many frames of turning with the arrow up, the same with it down, and
/// then the sluice shut and open. All have the tank on their right.
const TURNS: usize = 4;
/// How far above the pump's middle its emblems start.
const EMBLEMS: i32 = 14;

pub fn list<'a>(scene: &RoomScene<'_, 'a>, list: &mut DisplayList<'a>) {
    let tanks = scene.room.tanks.iter().zip(&scene.snapshot.levels);
    for (tank, &level) in tanks.filter(|(tank, _)| tank.travel() > 0) {
        let ((at, side), plates) = (place(scene.room, tank), tank.drive.plates);
        let frame = |nth| scene.art.pump.frame(nth).mirrored(side == Side::Right);
        let turn = TURNS * usize::from(tank.drive.degrees < 0) + level as usize / 2 % TURNS;
        list.stamp(frame(turn), at);
        if plates != 0 {
            let open = scene.snapshot.plates & plates == plates;
            list.stamp(frame(2 * TURNS + usize::from(open)), at);
            badges_at(tank, at).list_emblems(scene, list);
        }
    }
}

pub fn badges(room: &Room, tank: &Tank) -> BadgeRow {
    badges_at(tank, place(room, tank).0)
}

fn badges_at(tank: &Tank, pump: Spot) -> BadgeRow {
    // The pump's own arrow shows which way it runs, so it needs no curled one.
    let drive = ShaftDrive {
        degrees: 1,
        ..tank.drive
    };
    BadgeRow::beside(drive, pump, Offset::new(0, -1), EMBLEMS)
}

/// The middle of a tank's pump, and the side of the tank that it is on. That is the side where no
/// wall blocks its spout or, failing that, the one with more earth to hold it. It is high enough to
/// be clear of a caption and of a bunny on the floor.
fn place(room: &Room, tank: &Tank) -> (Spot, Side) {
    let area = tank.area;
    let y = area.center().y.min(SCREEN.max_y() - 2 * TILE).max(TILE);
    let [left, right] =
        [(area.min_x(), Side::Left), (area.max_x(), Side::Right)].map(|(x, side)| {
            let at = Spot::new(x, y) + toward(side) * (TILE / 2);
            let behind = (0..3).map(|tiles| at + toward(side) * tiles * TILE);
            let is_earth =
                |&at: &Spot| SCREEN.contains(at) && terrain_under(room, at) == Terrain::Earth;
            let spout = at - toward(side) * TILE;
            let is_open = !is_wall(terrain_under(room, spout));
            ((is_open, behind.take_while(is_earth).count()), at, side)
        });
    let (_, at, side) = if right.0 > left.0 { right } else { left };
    (
        Spot::new(at.x.clamp(TILE / 2, SCREEN.max_x() - TILE / 2), y),
        side,
    )
}
