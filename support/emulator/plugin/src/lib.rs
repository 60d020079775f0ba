//! A QEMU plugin that passes the program's instructions through a model of the instruction cache.
//! `../src/plugin.rs` is the other half.
//!
//! A *call* is one frame or one event. The emulator sorts calls into numbered *groups*, and wants a
//! profile of each group. The two talk through text files of numbers, in QEMU's folder:
//!
//! | File | Holds |
//! |---|---|
//! | `watch` | Where the program starts and ends, the address that the firmware reaches after each call, and then each call's group |
//! | `calls` | For each call: its instructions and misses |
//! | `blocks` | For each block of code and group: the group, the block's offset in the program, its instructions, its misses, and how many of those were first uses |

mod cache;
mod qemu;

use std::cell::UnsafeCell;
use std::ffi::{c_int, c_uint, c_void};
use std::fs;
use std::ops::Range;

use cache::{Cache, LINE_BYTES};
use qemu::{PluginId, Translation};

/// A run of the program's instructions with no branch before its last.
struct Block {
    address: u32,
    instructions: u32,
    lines: Range<u32>,
    /// What it has cost in each group.
    totals: Box<[Counts]>,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    instructions: u64,
    misses: u64,
    /// Misses of lines that the call had not used before. No size of cache would save these.
    first_uses: u64,
}

struct Watcher {
    program: Range<u32>,
    end_of_call: u32,
    groups: Vec<u32>,
    group_count: usize,
    blocks: Vec<Block>,
    cache: Cache,
    /// For each line of the program, the last call that used it.
    last_use: Vec<usize>,
    /// The calls that have ended.
    calls: Vec<Counts>,
    call: Counts,
}

struct Shared(UnsafeCell<Option<Watcher>>);

// SAFETY: the board has one processor, and QEMU makes one callback at a time for it.
unsafe impl Sync for Shared {}

static WATCHER: Shared = Shared(UnsafeCell::new(None));

fn with_watcher(work: impl FnOnce(&mut Watcher)) {
    // SAFETY: callbacks do not overlap, and each borrows this once.
    if let Some(watcher) = unsafe { &mut *WATCHER.0.get() } {
        work(watcher);
    }
}

impl Watcher {
    fn read() -> Option<Self> {
        let text = fs::read_to_string("watch").ok()?;
        let numbers = text.split_whitespace().map(|word| word.parse().ok());
        let numbers: Vec<u32> = numbers.collect::<Option<_>>()?;
        let (&[start, end, end_of_call], groups) = numbers.split_first_chunk()?;
        Some(Self {
            program: start..end,
            end_of_call,
            group_count: *groups.iter().max()? as usize + 1,
            groups: groups.to_vec(),
            blocks: Vec::new(),
            cache: Cache::EMPTY,
            last_use: vec![usize::MAX; ((end - start) / LINE_BYTES + 2) as usize],
            calls: Vec::new(),
            call: Counts::default(),
        })
    }

    fn run_block(&mut self, index: usize) {
        let (block, call) = (&mut self.blocks[index], self.calls.len());
        let total = &mut block.totals[self.groups[call] as usize];
        total.instructions += u64::from(block.instructions);
        self.call.instructions += u64::from(block.instructions);
        for line in block.lines.clone() {
            if self.cache.misses(line) {
                let last_use =
                    &mut self.last_use[(line - self.program.start / LINE_BYTES) as usize];
                total.first_uses += u64::from(std::mem::replace(last_use, call) != call);
                total.misses += 1;
                self.call.misses += 1;
            }
        }
    }

    /// The system's own code runs between calls, and is taken to push all of the program's out.
    fn end_call(&mut self) {
        self.calls.push(std::mem::take(&mut self.call));
        self.cache = Cache::EMPTY;
    }

    /// The emulator notices if a file is missing.
    fn write(&self) {
        let call = |call: &Counts| format!("{} {}\n", call.instructions, call.misses);
        _ = fs::write("calls", self.calls.iter().map(call).collect::<String>());
        let mut blocks = String::new();
        for block in &self.blocks {
            let offset = block.address - self.program.start;
            let totals = block.totals.iter().enumerate();
            for (group, total) in totals.filter(|(_, total)| total.instructions > 0) {
                blocks += &format!(
                    "{group} {offset} {} {} {}\n",
                    total.instructions, total.misses, total.first_uses
                );
            }
        }
        _ = fs::write("blocks", blocks);
    }
}

/// Asks to be told whenever a block runs, if it is the program's or marks the end of a call.
extern "C" fn on_translation(_: PluginId, block: Translation) {
    // SAFETY: QEMU is translating the block, which has at least one instruction.
    let (count, address, end) = unsafe {
        let count = qemu::qemu_plugin_tb_n_insns(block);
        let [first, last] = [0, count - 1].map(|at| qemu::qemu_plugin_tb_get_insn(block, at));
        let [first_address, last_address] =
            [first, last].map(|instruction| qemu::qemu_plugin_insn_vaddr(instruction) as u32);
        let last_bytes = qemu::qemu_plugin_insn_size(last) as u32;
        (count, first_address, last_address + last_bytes)
    };
    // SAFETY: as above.
    let on_run = |callback, argument| unsafe {
        qemu::qemu_plugin_register_vcpu_tb_exec_cb(block, callback, qemu::NO_REGISTERS, argument);
    };
    with_watcher(|watcher| {
        if address == watcher.end_of_call {
            on_run(on_end_of_call, 0);
        } else if watcher.program.contains(&address) {
            on_run(on_block, watcher.blocks.len());
            watcher.blocks.push(Block {
                address,
                instructions: count as u32,
                lines: address / LINE_BYTES..end.div_ceil(LINE_BYTES),
                totals: vec![Counts::default(); watcher.group_count].into(),
            });
        }
    });
}

extern "C" fn on_block(_: c_uint, index: usize) {
    with_watcher(|watcher| watcher.run_block(index));
}

extern "C" fn on_end_of_call(_: c_uint, _: usize) {
    with_watcher(Watcher::end_call);
}

extern "C" fn on_exit(_: PluginId, _: usize) {
    with_watcher(|watcher| watcher.write());
}

/// QEMU calls this once, as it loads the plugin. Anything but 0 is a failure.
#[unsafe(no_mangle)]
extern "C" fn qemu_plugin_install(
    plugin: PluginId,
    _about_qemu: *const c_void,
    _argument_count: c_int,
    _arguments: *const c_void,
) -> c_int {
    let Some(watcher) = Watcher::read() else {
        return 1;
    };
    // SAFETY: no callback has been registered yet, and `plugin` is what QEMU has just given.
    unsafe {
        *WATCHER.0.get() = Some(watcher);
        qemu::qemu_plugin_register_vcpu_tb_trans_cb(plugin, on_translation);
        qemu::qemu_plugin_register_atexit_cb(plugin, on_exit, 0);
    }
    0
}
