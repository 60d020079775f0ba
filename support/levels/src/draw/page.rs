//! An RGB image that is drawn on in a level's coordinates.

use anyhow::Result;

/// A bigger picture is drawn smaller by a whole factor.
const LONGEST_SIDE: f64 = 4096.0;
/// Drawing stops after this many pixels, however many objects are piled up.
const MOST_PAINTED: usize = 1 << 28;

/// Red, green, blue and alpha.
pub type Colour = [u8; 4];

pub struct Page {
    /// The place that is at the top left of the image.
    origin: [f64; 2],
    /// What is added to every place that is drawn: where the present level is.
    pub shift: [f64; 2],
    /// The level's pixels to one of the image's.
    pub step: f64,
    size: [usize; 2],
    pixels: Vec<[u8; 3]>,
    painted: usize,
}

impl Page {
    /// A page that shows the box with these edges.
    pub fn new([left, top, right, bottom]: [f64; 4], [red, green, blue, _]: Colour) -> Self {
        let origin = [left.floor(), top.floor()];
        let extent = [right - origin[0], bottom - origin[1]].map(|side| side.max(1.0));
        let step = (extent[0].max(extent[1]) / LONGEST_SIDE).ceil();
        let size = extent.map(|side| (side / step).ceil() as usize);
        Self {
            origin,
            shift: [0.0; 2],
            step,
            size,
            pixels: vec![[red, green, blue]; size[0] * size[1]],
            painted: 0,
        }
    }

    /// Paints a box. `colour_at` is given places as fractions of it.
    pub fn fill(&mut self, edges: [f64; 4], colour_at: impl Fn([f64; 2]) -> Colour) {
        let on_page =
            |edge: usize| (edges[edge] + self.shift[edge % 2] - self.origin[edge % 2]) / self.step;
        let [left, top, right, bottom] = [0, 1, 2, 3].map(on_page);
        let span = |from: f64, to: f64, most: usize| {
            from.round() as usize..(to.round() as usize).min(most)
        };
        let (columns, rows) = (
            span(left, right, self.size[0]),
            span(top, bottom, self.size[1]),
        );
        self.painted += 4 + columns.len() * rows.len();
        for y in rows.take_while(|_| self.painted < MOST_PAINTED) {
            let down = (y as f64 + 0.5 - top) / (bottom - top);
            for x in columns.clone() {
                let [over @ .., alpha] =
                    colour_at([(x as f64 + 0.5 - left) / (right - left), down]);
                let alpha = u32::from(alpha);
                for (under, over) in self.pixels[y * self.size[0] + x].iter_mut().zip(over) {
                    *under =
                        ((u32::from(over) * alpha + u32::from(*under) * (255 - alpha)) / 255) as u8;
                }
            }
        }
    }

    /// Draws a line through the points, one pixel of the image wide.
    pub fn line(&mut self, points: &[[f64; 2]], colour: Colour) {
        for (from, to) in points.iter().zip(points.iter().skip(1)) {
            let length = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
            let dots = (length / self.step).ceil().max(1.0);
            for dot in 0..=dots as u32 {
                if self.painted >= MOST_PAINTED {
                    return;
                }
                let along = f64::from(dot) / dots;
                let [x, y] = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * along);
                self.fill([x, y, x + self.step, y + self.step], |_| colour);
            }
        }
    }

    /// Turns all that has been drawn a pale grey, so that colours drawn over it stand out.
    pub fn fade(&mut self) {
        for pixel in &mut self.pixels {
            let [red, green, blue] = pixel.map(u32::from);
            *pixel = [(96 + (3 * red + 6 * green + blue) / 16) as u8; 3];
        }
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size[0] as u32, self.size[1] as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}
