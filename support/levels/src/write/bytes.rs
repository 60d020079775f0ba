//! The format's building blocks: numbers, text, lists, tables and the header.

use anyhow::{Context, Result, ensure};

use crate::limits::FILE_BYTES;

/// Something that bytes are being written to.
pub trait Output: Sized {
    fn bytes(&mut self) -> &mut Vec<u8>;

    fn byte(&mut self, byte: u8) {
        self.bytes().push(byte);
    }

    /// An unsigned LEB128 number.
    fn count(&mut self, mut number: usize) {
        while number >= 0x80 {
            self.byte(number as u8 | 0x80);
            number >>= 7;
        }
        self.byte(number as u8);
    }

    fn int(&mut self, number: i32) {
        self.bytes().extend(number.to_le_bytes());
    }

    fn text(&mut self, text: &str) {
        self.count(text.len());
        self.bytes().extend(text.as_bytes());
    }

    /// Each number in 16.16 fixed point.
    fn fixed(&mut self, numbers: &[f64]) -> Result<()> {
        for &number in numbers {
            self.int(
                to_fixed(number)
                    .with_context(|| format!("{number} px is past the core's range"))?,
            );
        }
        Ok(())
    }

    /// A count of items, a count of their bytes, and the items.
    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        self.sequence(items, write, false)
    }

    /// As a list, with where each item ends after the first count.
    fn table<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        self.sequence(items, write, true)
    }

    fn sequence<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Result<()>,
        with_ends: bool,
    ) -> Result<()> {
        let (start, mut count, mut ends) = (self.bytes().len(), 0, Vec::new());
        for item in items {
            write(self, item)?;
            check_length(self.bytes().len())?;
            count += 1;
            if with_ends {
                ends.int((self.bytes().len() - start) as i32);
            }
        }
        let mut front = Vec::new();
        front.count(count);
        front.extend(ends);
        front.count(self.bytes().len() - start);
        self.bytes().splice(start..start, front);
        Ok(())
    }
}

impl Output for Vec<u8> {
    fn bytes(&mut self) -> &mut Vec<u8> {
        self
    }
}

/// The bits of the nearest 16.16 number, if there is one.
pub fn to_fixed(number: f64) -> Option<i32> {
    i32::try_from((number * 65_536.0).round() as i64).ok()
}

pub fn check_length(bytes: usize) -> Result<()> {
    ensure!(
        bytes <= FILE_BYTES,
        "it packs to over {} MB; split it into smaller parts",
        FILE_BYTES >> 20
    );
    Ok(())
}

/// Puts the header in front of a body.
pub fn with_header(magic: [u8; 4], version: u16, mut body: Vec<u8>) -> Vec<u8> {
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&body);
    let header = [
        &magic[..],
        &version.to_le_bytes(),
        &(body.len() as u32).to_le_bytes(),
        &checksum.to_le_bytes(),
    ];
    body.splice(0..0, header.concat());
    body
}
