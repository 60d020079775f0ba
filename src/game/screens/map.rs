//! The map of the burrow, on which the bunny hops from door to door. The rabbits that it has
//! woken stand in their doorways, and the rest sleep in theirs. Under each floor lie its side
//! burrows, and each that is locked has a sign with the coins that open it.

use super::art::{Icon, Spin};
use super::burrow::{BurrowView, Door, FLOORS, HEIGHT, SCROLL, SKY, SPRING_AT_REST, TOP_FLOOR};
use super::burrow::{doorstep, floor_of};
use super::context::{PageContext, PageIo};
use super::place::{Place, Request, TitleItem};
use super::words::{TimeText, draw_within, line};
use crate::Side;
use crate::game::room_attempt::RoomMode;
use crate::game::room_catalog::RoomCatalog;
use crate::game::sleeper::{SleeperPose, hop_height, zeds_frame};
use crate::gfx::{Area, Spot};
use crate::gfx::{Canvas, Paint, SCREEN, area};

const WINDOW: Area = area(0, 0, 400, 202);
const CAPTION: Area = area(0, 202, 400, 38);
/// Frames in a hop from one door to another.
const HOP: i32 = 10;
/// Frames between the pointer's nods.
const NOD: u32 = 20;
/// Frames between one rabbit's hops.
const IDLING: i32 = 260;
/// The part of the caption that shows the chosen room's rabbit.
const PORTRAIT: Area = area(0, 202, 44, 38);

#[derive(Clone, Copy)]
pub struct MapPage {
    /// The room under the pointer, which may be locked.
    room: usize,
    /// The row of the picture that is at the top of the screen.
    top: i32,
    /// Where the bunny last took off, and where it lands. It only goes to open doors.
    path: [Spot; 2],
    /// Frames since it took off, up to [`HOP`].
    hopped: i32,
    spin: Spin,
    /// Frames since the map opened. It stays at 0 with Reduce Flashing on.
    age: u32,
}

impl MapPage {
    pub fn new(room: Option<usize>, context: PageContext<'_>) -> Self {
        let frontier = context.catalog.frontier(context.progress);
        let room = room.unwrap_or(frontier);
        let is_open = context.catalog.is_open(room, context.progress);
        let path = [doorstep(context.catalog, if is_open { room } else { frontier }); 2];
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
        doorstep(context.catalog, self.room) - euclid::vec2(0, self.top + 16)
    }

    fn wanted_top(&self, context: PageContext<'_>) -> i32 {
        let top = match floor_of(context.catalog, self.room) {
            TOP_FLOOR if !context.catalog.is_side_burrow(self.room) => 2 * SCROLL,
            floor => (FLOORS[floor].side_y - 188).min(HEIGHT - WINDOW.height()),
        };
        top / SCROLL * SCROLL
    }

    pub fn update(&mut self, context: PageContext<'_>, io: &mut PageIo<'_>) -> Option<Request> {
        self.steer(context, io);
        self.animate(context, io);
        if !io.presses.confirm {
            return io.back(Request::Go(Place::Title(TitleItem::Map)));
        }
        let PageContext {
            catalog, progress, ..
        } = context;
        if catalog.is_open(self.room, progress) {
            io.confirm(Request::Go(match self.room {
                0 => Place::OPENING,
                room => Place::Room(RoomMode::Campaign(room)),
            }))
        } else if self.offers_skip(context) {
            self.hop_to(doorstep(context.catalog, self.room));
            io.confirm(Request::Skip(self.room - 1))
        } else {
            io.refuse()
        }
    }

    fn offers_skip(&self, context: PageContext<'_>) -> bool {
        context
            .catalog
            .skippable(context.progress)
            .is_some_and(|room| room + 1 == self.room)
    }

    fn steer(&mut self, context: PageContext<'_>, io: &mut PageIo<'_>) {
        let (catalog, presses) = (context.catalog, io.presses);
        // Left, Right and the crank keep to the main path, or to the side burrows.
        let rooms = match catalog.main_path().len() {
            sides if self.room >= sides => sides..catalog.campaign.len(),
            sides => 0..sides,
        };
        let to = match presses.down {
            0 => (self
                .room
                .saturating_add_signed((presses.across + presses.notches) as isize))
            .min(rooms.end.saturating_sub(1))
            .max(rooms.start),
            down => door_in_next_row(catalog, self.room, down).unwrap_or(self.room),
        };
        let by = to as i32 - self.room as i32;
        if by != 0 && io.steer(&mut self.room, by, catalog.campaign.len()) {
            if !catalog.is_side_burrow(self.room) {
                let frontier = catalog.frontier(context.progress);
                self.hop_to(doorstep(catalog, self.room.min(frontier)));
            } else if catalog.is_open(self.room, context.progress) {
                self.hop_to(doorstep(catalog, self.room));
            }
            io.damage.add(SCREEN);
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

    fn animate(&mut self, context: PageContext<'_>, io: &mut PageIo<'_>) {
        let before = *self;
        let steps = (self.wanted_top(context) - self.top) / SCROLL;
        self.top += (steps / 5 + steps.signum()) * SCROLL;
        let spun = self.spin.turn(io.presses.spun);
        io.sound
            .turn_shaft(Spin(self.spin.0 - io.presses.spun).notches_to(self.spin));
        self.age = if io.reduce_flashing {
            0
        } else {
            self.age.wrapping_add(1)
        };
        if steps != 0 || self.hopped < HOP {
            self.hopped = (self.hopped + 1).min(HOP);
            io.damage.add(PORTRAIT);
            return io.damage.add(WINDOW);
        }
        let view = BurrowView {
            context,
            top: self.top,
        };
        if spun {
            view.damage_works(io.damage);
            io.damage.add(view.doorway(self.feet()));
        }
        if before.age / NOD != self.age / NOD {
            let step = view.on_screen(doorstep(context.catalog, self.room));
            io.damage.add(area(step.x - 12, step.y - 64, 24, 28));
        }
        let snored = zeds_frame(before.age) != zeds_frame(self.age);
        for room in view.rooms_in(WINDOW.y_range()) {
            let pose = self.pose(context, room);
            if pose != before.pose(context, room) || snored && pose.0.is_asleep() {
                io.damage.add(match room == self.room {
                    true => PORTRAIT,
                    false => view.doorway(doorstep(context.catalog, room)),
                });
            }
        }
    }

    /// The pose and height of a room's rabbit. Those that are awake take turns to hop.
    fn pose(&self, context: PageContext<'_>, room: usize) -> (SleeperPose, i32) {
        let clock = (self.age % (1 << 30)) as i32;
        match context.is_finished(room) {
            false => (SleeperPose::breathing(self.age), 0),
            true if self.age == 0 => (SleeperPose::Standing, 0),
            true => SleeperPose::hopping(clock + 107 * room as i32, IDLING),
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
        let view = BurrowView {
            context,
            top: self.top,
        };
        let is_mended = catalog.ended(progress);
        view.draw(canvas, if is_mended { 0 } else { SKY }, |_| self.spin);
        view.draw_clock(canvas, self.spin.0 / 3, 0);
        if !is_mended {
            view.draw_spring(canvas, SPRING_AT_REST);
        }
        let frontier = catalog.frontier(progress);
        for (room, step) in view.doors_in(canvas.clip()) {
            let coins_to_open = catalog.coins_to_open(room);
            let is_open = match coins_to_open {
                Some(_) => catalog.is_open(room, progress),
                None => room <= frontier,
            };
            if !is_open {
                view.draw_door(canvas, Door::Locked, step);
                if let Some(coins) = coins_to_open {
                    draw_price(canvas, context, coins, view.on_screen(step));
                }
                continue;
            }
            if step == self.path[1] {
                // The bunny takes the doorway, and its rabbit moves to the caption.
                view.draw_door(canvas, Door::Wide, step);
                continue;
            }
            if progress.record(catalog.campaign[room].key).coin && room != self.room {
                // A side burrow's roof is too low for a coin over the door.
                let (right, up) = if coins_to_open.is_some() {
                    (22, 30)
                } else {
                    (-12, 59)
                };
                canvas.blit(art.icon(Icon::Coin), step.x + right, step.y - self.top - up);
            }
            view.draw_household(canvas, room, step, self.pose(context, room), self.age);
        }
        let going_left = self.hopped < HOP && self.path[1].x < self.path[0].x;
        let facing = if going_left { Side::Left } else { Side::Right };
        let height = hop_height(self.hopped, HOP, 12);
        view.draw_bunny(canvas, self.feet(), height, facing, self.spin.degrees());
        let step = view.on_screen(doorstep(catalog, self.room));
        let nod = 2 * (self.age / NOD % 2) as i32;
        canvas.blit(art.icon(Icon::Pointer), step.x - 12, step.y - 62 + nod);
    }

    fn draw_portrait(&self, canvas: &mut Canvas<'_>, context: PageContext<'_>) {
        canvas.fill(PORTRAIT, Paint::BLACK);
        let (sleeper, (pose, _)) = (context.sleeper(self.room), self.pose(context, self.room));
        let feet = Spot::new(PORTRAIT.center().x, PORTRAIT.max_y() - 1);
        if pose.is_asleep() {
            let corner = sleeper.corner(feet - euclid::vec2(6, 2));
            canvas.blit(sleeper.figure(pose), corner.x, corner.y);
            canvas.blit(
                context.art.zeds.frame(zeds_frame(self.age)),
                feet.x + 2,
                feet.y - 38,
            );
        } else {
            let corner = sleeper.corner(feet);
            canvas.blit(sleeper.figure(pose), corner.x, corner.y);
        }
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
        let open = catalog.is_open(self.room, progress);
        let coins_to_open = catalog.coins_to_open(self.room);
        let price =
            coins_to_open.map(|coins| line(format_args!("Find {coins} coins on this floor")));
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
            None if let Some((price, coins)) = price.as_ref().zip(coins_to_open) => {
                let found = catalog.chapter_coins(self.room, progress);
                (price.as_str(), "", line(format_args!("{found}/{coins}")))
            }
            None if self.offers_skip(context) => {
                ("Locked", "{A} Skip here", line(format_args!("")))
            }
            None => ("Locked", "", line(format_args!(""))),
        };
        canvas.clipped(PORTRAIT, |canvas| self.draw_portrait(canvas, context));
        let mut name_width = if open { 232 } else { 276 };
        if let (Some(best), Some(time)) = (record.best, entry.heading.time_to_beat) {
            let label = if best < time { "{tick}" } else { "to beat" };
            let target = line(format_args!("{label} {:#}", TimeText(time)));
            let right = 350 - large.width(&state);
            canvas.text_right(art.fonts.small, &target, right, upper + 3);
            name_width = right - art.fonts.small.width(&target) - 54;
        }
        draw_within(canvas, large, name, 48, upper, name_width);
        canvas.text_right(large, &state, 362, upper);
        if open || coins_to_open.is_some() {
            let coin = if record.coin || !open {
                Icon::Coin
            } else {
                Icon::NoCoin
            };
            canvas.blit(art.icon(coin), 369, upper - 2);
        }
        let chapter = FLOORS[floor_of(catalog, self.room)].name;
        let place = match (coins_to_open, catalog.in_row(self.room).0) {
            (Some(coins), _) => line(format_args!("{}", char::from(b'@' + coins.min(52) / 2))),
            (None, before) => line(format_args!("{}", before + 1)),
        };
        canvas.text(small, &line(format_args!("{chapter} {place}")), 48, lower);
        let (coins, rooms) = (catalog.score(progress).1, catalog.campaign.len());
        canvas.text(
            small,
            &line(format_args!("{{coin}} {coins}/{rooms}")),
            166,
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

/// The nearest door in the row below `room`'s if `down` is positive, or else in the row above.
fn door_in_next_row(catalog: &RoomCatalog<'_>, room: usize, down: i32) -> Option<usize> {
    let row = |room| 2 * floor_of(catalog, room) as i32 - i32::from(catalog.is_side_burrow(room));
    let rows_away = |other| (row(room) - row(other)) * down.signum();
    let x = doorstep(catalog, room).x;
    (0..catalog.campaign.len())
        .filter(|&other| rows_away(other) > 0)
        .min_by_key(|&other| (rows_away(other), (doorstep(catalog, other).x - x).abs()))
}

/// Draws the sign beside a locked side burrow, whose doorstep is at `step` on the screen.
fn draw_price(canvas: &mut Canvas<'_>, context: PageContext<'_>, coins: u8, step: Spot) {
    canvas.fill(area(step.x + 33, step.y - 10, 4, 10), Paint::BLACK);
    canvas.rounded(area(step.x + 18, step.y - 28, 33, 20), 3, Paint::BLACK);
    let text = line(format_args!("{coins}{{coin}}"));
    let font = context.art.fonts.small.white();
    canvas.text_centred(font, &text, step.x + 35, step.y - 26);
}
