//! Draws the tile layers of a packed map.

use super::camera::Camera;
use super::canvas::Canvas;
use super::geometry::{Area, area};
use super::sheet::{Sheet, Sprite};
use crate::Cell;
use crate::pack::Layer;

/// The pixels of the world that a layer covers, as [`Camera::keep_within`] takes them.
pub fn layer_area(layer: &Layer<'_>) -> Area {
    let length = |cells: usize| (cells as i32).saturating_mul(layer.tile_size);
    let (x, y) = (layer.origin.x.floor(), layer.origin.y.floor());
    area(x, y, length(layer.columns), length(layer.rows))
}

impl Canvas<'_> {
    /// Draws the part of a layer that `camera` sees, with each tile flipped as it is in the editor.
    ///
    /// `tilesets` is what [`Assets::tilesets`](super::Assets::tilesets) gives for the layer's map.
    /// A tile with no sheet is not drawn, nor is a hidden layer. Tiles must be the size of a cell.
    ///
    /// A screenful of tiles costs several times as much as the rest of a frame. Draw layers through a
    /// [`ScrollCache`](super::ScrollCache), which asks only for the tiles that scroll into view.
    #[cfg_attr(small_code, optimize(speed))]
    pub fn tile_layer(&mut self, layer: &Layer<'_>, tilesets: &[Sheet<'_>], camera: Camera) {
        let (corner, size, clip) = (camera.to_screen(layer.origin), layer.tile_size, self.clip());
        if !layer.visible || size < 1 {
            return;
        }
        // The cells that lie between two edges of the clip, of a layer that starts at `start`.
        let cells = |from: i32, to: i32, start: i32, count: usize| {
            let cell = |pixel: i32| pixel.saturating_sub(start).div_euclid(size);
            cell(from).max(0)..cell(to - 1).saturating_add(1).min(count as i32)
        };
        let columns = cells(clip.min_x(), clip.max_x(), corner.x, layer.columns);
        // Neighbouring cells often have the same few tiles, so their sprites are cached by number.
        let (mut numbers, mut sprites) = ([0; 8], const { [Sprite::BLANK; 8] });
        for row in cells(clip.min_y(), clip.max_y(), corner.y, layer.rows) {
            for column in columns.clone() {
                let number = layer.number_in(Cell::new(column, row));
                if number == 0 {
                    continue;
                }
                let slot = usize::from(number) % 8;
                if numbers[slot] != number {
                    numbers[slot] = number;
                    sprites[slot] = tile_sprite(layer, number, tilesets);
                }
                self.blit_by_reference(
                    &sprites[slot],
                    corner.x + column * size,
                    corner.y + row * size,
                );
            }
        }
    }
}

#[inline(always)]
fn tile_sprite<'a>(layer: &Layer<'_>, number: u16, tilesets: &[Sheet<'a>]) -> Sprite<'a> {
    if let Some(picture) = layer.picture(number)
        && let Some(sheet) = tilesets.get(usize::from(picture.tileset))
        && let Some(sprite) = sheet.find(picture.id as usize)
    {
        return sprite.flipped(picture.flips);
    }
    Sprite::BLANK
}
