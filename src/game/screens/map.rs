//! The map of the burrow, on which the bunny hops from door to door.

use super::art::{Icon, Spin};
use super::burrow::{BurrowView, CHAPTERS, Door, FLOORS, SCROLL, doorstep, floor_of, hop};
use super::title::Choice;
use super::words::{TimeText, draw_within, line};
use super::{PageContext, Place, Request, Turn};
use crate::game::room::{Area, Spot};
use crate::game::room_attempt::RoomMode;
use crate::gfx::{Canvas, Paint, SCREEN, area};

const WINDOW: Area = area(0, 0, 400, 202);
const CAPTION: Area = area(0, 202, 400, 38);
/// Frames in a hop from one door to another.
const HOP: i32 = 10;
/// Frames between the pointer's nods.
const NOD: u8 = 20;

#[derive(Clone, Copy)]
pub struct MapPage {
    /// The room under the pointer, which may be locked.
    room: usize,
    /// The row of the picture that is at the top of the screen.
    top: i32,
    /// The bunny keeps to open doors: where it last took off, and where it lands.
    path: [Spot; 2],
    hopped: i32,
    spin: Spin,
    age: u8,
}

fn step_of(context: PageContext<'_>, room: usize) -> Spot {
    let (place, count) = context.catalog.in_chapter(room);
    doorstep(floor_of(context.catalog, room), place, count)
}

impl MapPage {
    pub fn new(room: Option<usize>, context: PageContext<'_>) -> Self {
        let frontier = context.catalog.frontier(context.progress);
        let room = room.unwrap_or(frontier);
        let path = [step_of(context, room.min(frontier)); 2];
        let map = Self {
            room,
            top: 0,
            path,
            hopped: HOP,
            spin: Spin(0),
            age: 0,
        };
        Self {
            top: map.wanted_top(context),
            ..map
        }
    }

    pub fn focus(&self, context: PageContext<'_>) -> Spot {
        step_of(context, self.room) - euclid::vec2(0, self.top + 16)
    }

    fn wanted_top(&self, context: PageContext<'_>) -> i32 {
        let top = match floor_of(context.catalog, self.room) {
            4 => 2 * SCROLL,
            floor => (FLOORS[floor] - 144).min(super::burrow::HEIGHT - WINDOW.height()),
        };
        top / SCROLL * SCROLL
    }

    pub fn update(&mut self, context: PageContext<'_>, turn: &mut Turn<'_>) -> Option<Request> {
        self.steer(context, turn);
        self.animate(context, turn);
        if !turn.presses.confirm {
            return turn.back(Request::Go(Place::Title(Choice::Map)));
        }
        let PageContext {
            catalog, progress, ..
        } = context;
        if self.room <= catalog.frontier(progress) && self.room < catalog.campaign.len() {
            turn.confirm(Request::Go(Place::Room(RoomMode::Campaign(self.room))))
        } else if self.offers_skip(context) {
            self.hop_to(step_of(context, self.room));
            turn.confirm(Request::Skip(self.room - 1))
        } else {
            turn.refuse()
        }
    }

    fn offers_skip(&self, context: PageContext<'_>) -> bool {
        context
            .catalog
            .skippable(context.progress)
            .is_some_and(|room| room + 1 == self.room)
    }

    fn steer(&mut self, context: PageContext<'_>, turn: &mut Turn<'_>) {
        let (catalog, presses) = (context.catalog, turn.presses);
        let mut by = presses.across + presses.notches;
        if presses.down != 0 {
            // The door in the same place on the next floor, or the nearest to it.
            let (place, count) = catalog.in_chapter(self.room);
            let first = self.room - place;
            let neighbour = match presses.down {
                ..0 => Some(first + count).filter(|&room| room < catalog.campaign.len()),
                _ => first.checked_sub(1),
            };
            by = neighbour.map_or(0, |room| {
                let (its_place, count) = catalog.in_chapter(room);
                (room - its_place + place.min(count - 1)) as i32 - self.room as i32
            });
        }
        if by != 0 && turn.steer(&mut self.room, by, catalog.campaign.len()) {
            self.hop_to(step_of(
                context,
                self.room.min(catalog.frontier(context.progress)),
            ));
            turn.damage.add(SCREEN);
        }
    }

    fn hop_to(&mut self, step: Spot) {
        if step != self.path[1] {
            (self.path, self.hopped) = ([self.feet(), step], 0);
        }
    }

    fn feet(&self) -> Spot {
        self.path[0] + (self.path[1] - self.path[0]) * self.hopped / HOP
    }

    fn animate(&mut self, context: PageContext<'_>, turn: &mut Turn<'_>) {
        let steps = (self.wanted_top(context) - self.top) / SCROLL;
        self.top += (steps / 5 + steps.signum()) * SCROLL;
        let spun = self.spin.turn(turn.presses.spun);
        let nod = self.age / NOD;
        self.age = if turn.reduce_flashing {
            0
        } else {
            (self.age + 1) % (2 * NOD)
        };
        if steps != 0 || self.hopped < HOP {
            self.hopped = (self.hopped + 1).min(HOP);
            return turn.damage.add(WINDOW);
        }
        if spun {
            BurrowView {
                art: context.art,
                top: self.top,
            }
            .damage_works(turn.damage);
        }
        if nod != self.age / NOD {
            let step = step_of(context, self.room);
            turn.damage
                .add(area(step.x - 12, step.y - self.top - 64, 24, 28));
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, context: PageContext<'_>) {
        canvas.clipped(WINDOW, |canvas| self.draw_burrow(canvas, context));
        canvas.clipped(CAPTION, |canvas| self.draw_caption(canvas, context));
    }

    fn draw_burrow(&self, canvas: &mut Canvas<'_>, context: PageContext<'_>) {
        let PageContext {
            art,
            catalog,
            progress,
        } = context;
        let view = BurrowView { art, top: self.top };
        view.draw(canvas, |_| self.spin, 0);
        let (frontier, clip) = (catalog.frontier(progress), canvas.clip());
        for (room, entry) in catalog.campaign.iter().enumerate() {
            let floor = FLOORS[floor_of(catalog, room)] - self.top;
            if floor < clip.min_y() || floor - 80 > clip.max_y() {
                continue;
            }
            let (step, record) = (step_of(context, room), progress.record(entry.key));
            let visited = step == self.path[1];
            let door = match record.best {
                _ if visited => Door::Wide,
                Some(_) => Door::Finished,
                None if record.skipped => Door::Skipped,
                None if room <= frontier => Door::Open,
                None => Door::Locked,
            };
            view.draw_door(canvas, door, step);
            if record.coin && !visited {
                canvas.blit(art.icon(Icon::Coin), step.x - 12, step.y - self.top - 26);
            }
        }
        let left = self.path[1].x < self.path[0].x;
        view.draw_bunny(canvas, 0, self.feet(), hop(self.hopped, HOP, 12), left);
        let (step, nod) = (step_of(context, self.room), 2 * i32::from(self.age / NOD));
        canvas.blit(
            art.icon(Icon::Pointer),
            step.x - 12,
            step.y - self.top - 62 + nod,
        );
    }

    fn draw_caption(&self, canvas: &mut Canvas<'_>, context: PageContext<'_>) {
        let PageContext {
            art,
            catalog,
            progress,
        } = context;
        let (large, small) = (art.fonts.large, art.fonts.small.white());
        let (upper, lower) = (CAPTION.min_y() + 2, CAPTION.min_y() + 23);
        canvas.fill(CAPTION, Paint::BLACK);
        canvas.fill(area(0, upper, 400, 21), Paint::WHITE);
        let Some(entry) = catalog.campaign.get(self.room) else {
            canvas.text(large, "There are no rooms", 10, upper);
            return canvas.text_right(small, "{B} Back", 390, lower);
        };
        let open = self.room <= catalog.frontier(progress);
        let record = progress.record(entry.key);
        let (name, keys, state) = match record.best {
            Some(best) => (
                entry.heading.name,
                "{A} Play",
                line(format_args!("{}", TimeText(best))),
            ),
            None if record.skipped => (
                entry.heading.name,
                "{A} Play",
                line(format_args!("Skipped")),
            ),
            None if open => (entry.heading.name, "{A} Play", line(format_args!("New"))),
            None if self.offers_skip(context) => {
                ("Locked", "{A} Skip to here", line(format_args!("")))
            }
            None => ("Locked", "", line(format_args!(""))),
        };
        draw_within(canvas, large, name, 10, upper, 270);
        canvas.text_right(large, &state, 362, upper);
        if open {
            let coin = if record.coin {
                Icon::Coin
            } else {
                Icon::NoCoin
            };
            canvas.blit(art.icon(coin), 369, upper - 2);
        }
        let chapter = CHAPTERS[floor_of(catalog, self.room)];
        let place = catalog.in_chapter(self.room).0 + 1;
        canvas.text(small, &line(format_args!("{chapter} {place}")), 10, lower);
        let (coins, rooms) = (catalog.score(progress).1, catalog.campaign.len());
        canvas.text(
            small,
            &line(format_args!("{{coin}} {coins}/{rooms}")),
            134,
            lower,
        );
        canvas.text_right(
            small,
            &line(format_args!("{keys}   {{B}} Back")),
            390,
            lower,
        );
    }
}
