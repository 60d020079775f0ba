//! The Lab's scenes, side by side.

use super::border::{BODY, Banner, PageBorder};
use super::context::{PageContext, PageIo};
use super::place::{Place, Request, TitleItem};
use crate::gfx::{Canvas, Paint, area};

/// Each scene's name, and what it shows.
const SCENES: [(&str, &str); 4] = [
    (
        "Sweep Yard",
        "See each point that a move checks. Crank up the speed: nothing gets through a wall.",
    ),
    (
        "Actor Meadow",
        "Things walk, bounce and float, and all come to rest flush with the ground.",
    ),
    (
        "Swarm",
        "Crank in up to 1,024 actors, all colliding, and watch what a frame costs.",
    ),
    (
        "Shape Hills",
        "Run, jump and push a crate over slopes, slabs, thin ledges and one-way stairs.",
    ),
];

#[derive(Clone, Copy)]
pub struct LabMenu {
    border: PageBorder,
    scene: usize,
}

impl LabMenu {
    pub fn new(scene: usize) -> Self {
        Self {
            border: PageBorder::default(),
            scene: scene.min(SCENES.len() - 1),
        }
    }

    pub fn update(&mut self, _: PageContext<'_>, io: &mut PageIo<'_>) -> Option<Request> {
        let presses = io.presses;
        self.border.update(io);
        let by = (presses.across + presses.down).signum() + presses.notches;
        if io.steer(&mut self.scene, by, SCENES.len()) {
            io.damage.add(BODY);
        }
        if presses.confirm {
            return io.confirm(Request::Cut(Place::Lab(self.scene)));
        }
        io.back(Request::Cut(Place::Title(TitleItem::Lab)))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, PageContext { art, .. }: PageContext<'_>) {
        self.border.draw(
            canvas,
            art,
            Banner::Lab,
            "How the collision works",
            "{A} Open   {B} Back",
        );
        canvas.clipped(BODY, |canvas| {
            for (scene, (name, _)) in SCENES.into_iter().enumerate() {
                let card = area(
                    BODY.min_x() + 5 + 90 * scene as i32,
                    BODY.min_y() + 4,
                    88,
                    110,
                );
                let mut font = art.fonts.small;
                if scene == self.scene {
                    canvas.rounded(card, 8, Paint::BLACK);
                    font = font.white();
                }
                canvas.blit(art.lab.frame(scene), card.min_x() + 3, card.min_y() + 3);
                // One word to a line, under the picture.
                let top = card.max_y() - 20 - 7 * name.split(' ').count() as i32;
                for (word, y) in name.split(' ').zip([top, top + 14]) {
                    canvas.text_centred(font, word, card.center().x, y);
                }
            }
            let font = art.fonts.small;
            for (line, y) in font.wrap(SCENES[self.scene].1, 340).zip([169, 187]) {
                canvas.text_centred(font, line, BODY.center().x, y);
            }
        });
    }
}
