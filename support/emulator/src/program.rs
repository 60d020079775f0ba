//! Unpacks and relocates `pdex.bin` as the Playdate does. It shares no code with the packer.

use std::io::Read;

use anyhow::{Context, Result, ensure};

pub struct Program {
    pub image: Vec<u8>,
    /// The image's size with its zeroed statics.
    pub memory: u32,
    pub entry: u32,
    /// The offset of each word that holds an address.
    relocations: Vec<u32>,
}

fn words(bytes: &[u8]) -> Vec<u32> {
    let words = bytes.as_chunks().0.iter();
    words.map(|&word| u32::from_le_bytes(word)).collect()
}

impl Program {
    pub fn unpack(file: &[u8]) -> Result<Self> {
        let (header, packed) = file.split_at_checked(48).context("pdex.bin is cut short")?;
        ensure!(
            header.starts_with(b"Playdate PDX\0\0\0\0"),
            "pdex.bin has the wrong signature"
        );
        let [size, memory, entry, count] = [0, 1, 2, 3].map(|index| words(&header[32..])[index]);
        let mut image = Vec::new();
        flate2::read::ZlibDecoder::new(packed).read_to_end(&mut image)?;
        ensure!(
            image.len() == size as usize + 4 * count as usize && size <= memory,
            "pdex.bin's sizes do not add up"
        );
        let relocations = words(&image.split_off(size as usize));
        ensure!(
            md5::compute(&image).0 == header[16..32],
            "pdex.bin's checksum is wrong"
        );
        Ok(Self {
            image,
            memory,
            entry,
            relocations,
        })
    }

    /// The program's memory, once it has been loaded at `base`.
    pub fn loaded_at(&self, base: u32) -> Result<Vec<u8>> {
        let mut memory = self.image.clone();
        for &offset in &self.relocations {
            let word = memory.get_mut(offset as usize..);
            let word = word.and_then(<[u8]>::first_chunk_mut);
            let word = word.context("a relocation is outside pdex.bin's image")?;
            *word = u32::from_le_bytes(*word).wrapping_add(base).to_le_bytes();
        }
        memory.resize(self.memory as usize, 0);
        Ok(memory)
    }
}
