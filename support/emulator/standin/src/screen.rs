//! `playdate->graphics` and `playdate->display`: a frame to draw in, and a display that takes
//! only the rows that were marked.

use alloc::boxed::Box;
use alloc::format;
use core::ffi::{c_int, c_void};

use crankstart_sys::{LCD_ROWS, LCD_ROWSIZE, LCDColor, LCDSolidColor, PDStringEncoding};

use crate::{model, string};

const ROWS: usize = LCD_ROWS as usize;
const ROW_BYTES: usize = LCD_ROWSIZE as usize;

#[repr(align(4))]
#[derive(Clone)]
struct Pixels([[u8; ROW_BYTES]; ROWS]);

pub struct Screen {
    frame: Box<Pixels>,
    display: Box<Pixels>,
    marked: [bool; ROWS],
    /// The sum of the display's rows' hashes, so that a frame costs only its marked rows.
    hash: u32,
}

/// The sum of the rows' hashes. It must equal `warren_replay::hash_frame`.
fn hash_frame(frame: &[u8]) -> u32 {
    let rows = frame.as_chunks().0.iter().enumerate();
    rows.fold(0, |sum, (y, row)| sum.wrapping_add(hash_row(y, row)))
}

fn hash_row(y: usize, row: &[u8; ROW_BYTES]) -> u32 {
    let mix = |hash: u32, word: u32| {
        let product = (hash ^ word).wrapping_mul(0x9e37_79b1);
        product ^ product >> 15
    };
    let words = row[..48].as_chunks().0.iter();
    let words = words.map(|&word| u32::from_le_bytes(word));
    // The last two bytes of a row are not shown.
    let end = u16::from_le_bytes([row[48], row[49]]);
    mix(mix(words.fold(mix(1, y as u32), mix), end.into()), 0)
}

impl Screen {
    pub fn new() -> Self {
        let blank = Box::new(Pixels([[0; ROW_BYTES]; ROWS]));
        Self {
            frame: blank.clone(),
            display: blank,
            marked: [false; ROWS],
            hash: 0,
        }
    }

    /// The launcher, the menu or the lock screen has been drawn over everything.
    pub fn spoil(&mut self) {
        self.frame.0.as_flattened_mut().fill(0x3c);
        self.display.clone_from(&self.frame);
        self.hash = hash_frame(self.display());
    }

    /// Returns how many there were.
    pub fn show_marked_rows(&mut self) -> u32 {
        let mut count = 0;
        for y in (0..ROWS).filter(|&y| self.marked[y]) {
            let (new, shown) = (&self.frame.0[y], &mut self.display.0[y]);
            let change = hash_row(y, new).wrapping_sub(hash_row(y, shown));
            self.hash = self.hash.wrapping_add(change);
            *shown = *new;
            count += 1;
        }
        self.marked.fill(false);
        count
    }

    pub fn hash(&self) -> u32 {
        self.hash
    }

    pub fn display(&self) -> &[u8] {
        self.display.0.as_flattened()
    }
}

pub extern "C" fn frame() -> *mut u8 {
    model(|model| model.screen.frame.0.as_mut_ptr().cast())
}

pub extern "C" fn mark(first: c_int, last: c_int) {
    model(
        |model| match model.screen.marked.get_mut(first as usize..=last as usize) {
            Some(rows @ [_, ..]) => rows.fill(true),
            _ => model.refuse(format!("rows {first} to {last} were marked")),
        },
    );
}

pub extern "C" fn clear(colour: LCDColor) {
    model(|model| {
        if colour != LCDSolidColor::kColorWhite as usize {
            model.refuse("clearing to anything but white is not modelled");
        }
        model.screen.frame.0.as_flattened_mut().fill(0xff);
        model.screen.marked.fill(true);
        model.outcome.text.clear();
    });
}

/// There is no system font here, so the words are kept and nothing is drawn.
pub unsafe extern "C" fn draw_text(
    text: *const c_void,
    _length: usize,
    _encoding: PDStringEncoding,
    x: c_int,
    y: c_int,
) -> c_int {
    let text = unsafe { string(text.cast()) };
    model(|model| {
        if !((0..400).contains(&x) && (0..220).contains(&y)) {
            model.refuse(format!("`{text}` was written off the screen"));
        }
        model.outcome.text.push(text);
    });
    0
}

pub extern "C" fn set_refresh_rate(rate: f32) {
    model(|model| model.outcome.refresh_rate = rate);
}
