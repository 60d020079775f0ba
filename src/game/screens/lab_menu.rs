//! The Lab's three scenes, side by side.

use super::border::{BODY, Banner, PageBorder};
use super::context::{PageContext, PageIo};
use super::place::{Place, Request, TitleItem};
use crate::gfx::{Canvas, Paint, area};

/// Each scene's name, and what it shows.
const SCENES: [(&str, &str); 3] = [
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
                    BODY.min_x() + 4 + 122 * scene as i32,
                    BODY.min_y() + 4,
                    116,
                    108,
                );
                let mut font = art.fonts.small;
                if scene == self.scene {
                    canvas.rounded(card, 8, Paint::BLACK);
                    font = font.white();
                }
                canvas.blit(art.lab.frame(scene), card.min_x() + 4, card.min_y() + 4);
                canvas.text_centred(font, name, card.center().x, card.max_y() - 19);
            }
            let font = art.fonts.small;
            for (line, y) in font.wrap(SCENES[self.scene].1, 340).zip([169, 187]) {
                canvas.text_centred(font, line, BODY.center().x, y);
            }
        });
    }
}
