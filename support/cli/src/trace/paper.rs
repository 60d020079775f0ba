//! A colour picture to draw diagrams on, lettered in the game's own fonts.

use anyhow::Result;
use euclid::default::{Box2D, Point2D};
use warren::game::internals::{Canvas, Font};
use warren::game::{FRAME_BYTES, WIDTH};
use warren_replay::is_white;

pub type Colour = [u8; 3];
pub type Place = Point2D<f64>;
pub type Region = Box2D<f64>;

pub struct Paper {
    width: u32,
    height: u32,
    pixels: Vec<Colour>,
}

impl Paper {
    pub fn new(width: u32, height: u32, colour: Colour) -> Self {
        Self {
            width,
            height,
            pixels: vec![colour; (width * height) as usize],
        }
    }

    /// Lays on each pixel of `region` the colour, and the share of it, that `ink` gives its middle.
    pub fn shade(&mut self, region: Region, ink: impl Fn(Place) -> (Colour, f64)) {
        let span = |from: f64, to: f64, end: u32| from.round() as u32..(to.round() as u32).min(end);
        for y in span(region.min.y, region.max.y, self.height) {
            for x in span(region.min.x, region.max.x, self.width) {
                let (colour, share) = ink(Place::new(f64::from(x) + 0.5, f64::from(y) + 0.5));
                let share = share.clamp(0.0, 1.0);
                for (old, new) in self.pixels[(y * self.width + x) as usize]
                    .iter_mut()
                    .zip(colour)
                {
                    *old = (f64::from(*old) * (1.0 - share) + f64::from(new) * share).round() as u8;
                }
            }
        }
    }

    pub fn fill(&mut self, region: Region, colour: Colour, share: f64) {
        self.shade(region, |_| (colour, share));
    }

    /// Draws a border just inside `region`.
    pub fn outline(&mut self, region: Region, width: f64, colour: Colour, dashed: bool) {
        let Region { min, max } = region;
        let sides = [
            [min, Place::new(max.x, min.y + width)],
            [min, Place::new(min.x + width, max.y)],
            [Place::new(min.x, max.y - width), max],
            [Place::new(max.x - width, min.y), max],
        ];
        for [from, to] in sides {
            let gap = |at: Place| dashed && (at.x + at.y) % 12.0 < 5.0;
            self.shade(Region::new(from, to), |at| (colour, f64::from(!gap(at))));
        }
    }

    /// Draws a line with round ends.
    pub fn line(&mut self, from: Place, to: Place, width: f64, colour: Colour) {
        let run = to - from;
        self.shade(
            Region::from_points([from, to]).inflate(width, width),
            |at| {
                let along = (at - from).dot(run) / run.square_length().max(f64::EPSILON);
                let distance = (at - (from + run * along.clamp(0.0, 1.0))).length();
                (colour, width / 2.0 + 0.5 - distance)
            },
        );
    }

    pub fn disc(&mut self, centre: Place, radius: f64, colour: Colour) {
        self.line(centre, centre, 2.0 * radius, colour);
    }

    pub fn arrow(&mut self, from: Place, to: Place, colour: Colour) {
        let run = to - from;
        if run.length() >= 1.0 {
            let back = run.with_length((run.length() / 2.0).min(10.0));
            let aside = euclid::vec2(back.y, -back.x) / 2.0;
            for tail in [from, to - back + aside, to - back - aside] {
                self.line(tail, to, 2.5, colour);
            }
        }
    }

    /// Writes one line with its top left at `at`.
    pub fn text(&mut self, font: Font<'_>, text: &str, at: Place, colour: Colour) {
        // The fonts draw on the Playdate's screen, so a long line is taken a screen at a time.
        for start in (0..font.width(text).min(self.width as i32)).step_by(WIDTH) {
            let mut frame = [0; FRAME_BYTES];
            Canvas::new(&mut frame).text(font.white(), text, -start, 0);
            let corner = at.round() + euclid::vec2(f64::from(start), 0.0);
            let size = euclid::size2(WIDTH as f64, f64::from(font.height()));
            self.shade(Region::from_origin_and_size(corner, size), |at| {
                let at = at - corner;
                (
                    colour,
                    f64::from(is_white(&frame, at.x as usize, at.y as usize)),
                )
            });
        }
    }

    /// Writes one line with its middle at `at`.
    pub fn text_centred(&mut self, font: Font<'_>, text: &str, at: Place, colour: Colour) {
        let size = euclid::vec2(font.width(text), font.height());
        self.text(font, text, at - size.to_f64() / 2.0, colour);
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}
