//! Plays the game as a player would. Every frame checks that each row that changed was reported.

use warren::Fixed;
use warren::game::internals::{self, Key, Record, RoomInput, Snapshot, Tally};
use warren::game::{Buttons, FRAME_BYTES, Frame, Input, ROW_BYTES, Status, SystemEvent, WIDTH};
use warren_replay::Runner;

use crate::disk::Disk;

pub const NONE: Buttons = Buttons::NONE;
pub const LEFT: Buttons = Buttons::LEFT;
pub const RIGHT: Buttons = Buttons::RIGHT;
pub const UP: Buttons = Buttons::UP;
pub const DOWN: Buttons = Buttons::DOWN;
pub const A: Buttons = Buttons::A;
pub const B: Buttons = Buttons::B;

pub struct Player<'a> {
    pub runner: Runner<'a, Disk>,
    pub docked: bool,
    pub reduce_flashing: bool,
}

pub fn visible(frame: &Frame) -> Vec<u8> {
    frame
        .chunks(ROW_BYTES)
        .flat_map(|row| &row[..WIDTH / 8])
        .copied()
        .collect()
}

impl<'a> Player<'a> {
    pub fn new(assets: &'a [u8]) -> Self {
        Self::with(assets, Disk::default())
    }

    pub fn with(assets: &'a [u8], disk: Disk) -> Self {
        Self {
            runner: Runner::start(assets, 0, disk).unwrap(),
            docked: false,
            reduce_flashing: false,
        }
    }

    /// A player who has just entered a campaign room.
    pub fn in_room(assets: &'a [u8], id: &str) -> Self {
        let mut player = Self::new(assets);
        player.runner.open(id).unwrap();
        player
    }

    /// Another power-on with the same Data folder.
    pub fn reboot<'b>(&self, assets: &'b [u8]) -> Player<'b> {
        Player::with(assets, self.runner.storage.clone())
    }

    /// Plays a frame, and returns how many rows it sent to the display.
    pub fn frame(&mut self, buttons: Buttons, crank: i32) -> usize {
        let mut input = Input::new(buttons, Fixed::new(crank));
        (input.docked, input.reduce_flashing) = (self.docked, self.reduce_flashing);
        let rows = self.runner.advance(input);
        assert!(
            self.runner.display() == self.runner.frame(),
            "{}: a row went unreported",
            self.screen()
        );
        rows.runs().map(|run| run.len()).sum()
    }

    pub fn hold(&mut self, buttons: Buttons, frames: usize) {
        (0..frames).for_each(|_| _ = self.frame(buttons, 0));
    }

    /// Holds buttons while turning the crank by `degrees` in each frame.
    pub fn crank(&mut self, buttons: Buttons, degrees: i32, frames: usize) {
        (0..frames).for_each(|_| _ = self.frame(buttons, degrees));
    }

    /// Plays recorded inputs.
    pub fn follow(&mut self, inputs: &[RoomInput]) {
        for input in inputs {
            self.runner.advance(Input::new(input.buttons, input.crank));
        }
    }

    /// Presses and lets go of each in turn.
    pub fn tap(&mut self, buttons: &[Buttons]) {
        for &button in buttons {
            self.hold(button, 2);
            self.hold(NONE, 2);
        }
    }

    /// Holds buttons until a screen comes, and returns how many frames that took.
    pub fn hold_until(&mut self, buttons: Buttons, screen: &str) -> usize {
        for frames in 0..2000 {
            if self.screen() == screen {
                return frames;
            }
            self.frame(buttons, 0);
        }
        panic!("waited for {screen}, but this is {}", self.screen());
    }

    /// Waits for a screen, and for the iris to open on it.
    pub fn reach(&mut self, screen: &str) {
        self.hold_until(NONE, screen);
        if screen != "room" {
            self.hold(NONE, 30);
        }
    }

    /// Waits for a room and walks to its exit.
    pub fn finish(&mut self, id: &str) {
        while self.status().room != Some(id) || self.screen() != "room" {
            self.frame(NONE, 0);
            self.hold_until(NONE, "room");
            assert!(
                self.status().room == Some(id) || self.tally().finished,
                "{:?}",
                self.status()
            );
        }
        for _ in 0..500 {
            if self.tally().finished {
                return;
            }
            self.frame(RIGHT, 0);
        }
        panic!("{id} was not finished");
    }

    /// Plays the first rooms from the title.
    pub fn play(&mut self, rooms: usize) {
        self.tap(&[A]);
        (0..rooms).for_each(|room| self.finish(&format!("r{room}")));
    }

    /// From the title at power-on to the nth row of the options.
    pub fn reach_option(&mut self, row: usize) {
        self.tap(&[RIGHT, RIGHT, A]);
        assert_eq!(self.screen(), "options");
        self.tap(&vec![DOWN; row]);
    }

    pub fn event(&mut self, event: SystemEvent) {
        self.runner.handle(event);
    }

    pub fn status(&self) -> Status<'_> {
        self.runner.game.status()
    }

    pub fn screen(&self) -> &'static str {
        self.status().screen
    }

    pub fn tally(&self) -> Tally {
        internals::tally(&self.runner.game).unwrap()
    }

    pub fn snapshot(&self) -> Snapshot {
        let (room, play) = internals::in_play(&self.runner.game).unwrap();
        play.snapshot(room)
    }

    pub fn progress(&self) -> &internals::Progress {
        internals::progress(&self.runner.game)
    }

    pub fn record(&self, id: &str) -> Record {
        self.progress().record(Key::of_campaign(id))
    }

    pub fn picture(&self) -> Vec<u8> {
        visible(self.runner.display())
    }

    /// Checks that what has been drawn piece by piece is what would be drawn all at once.
    pub fn check_picture(&mut self) {
        self.event(SystemEvent::XRay(self.runner.game.x_ray()));
        let mut whole = [0x5a; FRAME_BYTES];
        self.runner.game.draw(&mut whole);
        if visible(&whole) != self.picture() {
            let kept = [("whole", &whole), ("pieces", self.runner.display())]
                .map(|(name, frame)| crate::pictures::keep(name, frame));
            panic!(
                "{}: a change was not drawn; compare {kept:?}",
                self.screen()
            );
        }
    }
}
