//! `playdate->system->realloc`, which counts what the program holds.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::ffi::c_void;
use core::{mem, ptr};

use crate::model;

/// What fresh memory holds.
const DIRT: u64 = 0xa5a5_a5a5_a5a5_a5a5;

#[derive(Default)]
pub struct Heap {
    /// Each block's size and storage, by its address.
    blocks: BTreeMap<usize, (usize, Box<[u64]>)>,
    /// Blocks from before a restart, kept so that no new one can have their address.
    stale: Vec<Box<[u64]>>,
    held: usize,
    peak: usize,
    allocations: u32,
}

impl Heap {
    /// Counts memory that is held for the program.
    pub fn hold(&mut self, bytes: usize) {
        self.held += bytes;
        self.peak = self.peak.max(self.held);
    }

    pub fn release(&mut self, bytes: usize) {
        self.held -= bytes;
    }

    pub fn peak(&self) -> u32 {
        self.peak as u32
    }

    pub fn take_allocations(&mut self) -> u32 {
        mem::take(&mut self.allocations)
    }

    pub fn reset(&mut self) {
        for (_, mut block) in mem::take(&mut self.blocks).into_values() {
            block.fill(DIRT);
            self.stale.push(block);
        }
        self.held = 0;
    }

    fn allocate(&mut self, size: usize, start: &[u64]) -> *mut c_void {
        let mut block = vec![DIRT; size.div_ceil(8)].into_boxed_slice();
        let kept = start.len().min(block.len());
        block[..kept].copy_from_slice(&start[..kept]);
        self.allocations += 1;
        self.hold(size);
        let entry = self.blocks.entry(block.as_ptr() as usize);
        entry.or_insert((size, block)).1.as_mut_ptr().cast()
    }
}

pub extern "C" fn realloc(address: *mut c_void, size: usize) -> *mut c_void {
    model(|model| {
        let old = model.heap.blocks.remove(&(address as usize));
        if old.is_none() && !address.is_null() {
            model.refuse("memory was freed that the program does not hold");
        }
        let (old_size, old) = old.unwrap_or_default();
        let new = match size {
            0 => ptr::null_mut(),
            _ => model.heap.allocate(size, &old),
        };
        model.heap.release(old_size);
        new
    })
}
