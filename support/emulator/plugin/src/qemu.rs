//! The few functions of QEMU's plugin API that are used. QEMU's own program provides them.

use std::ffi::{c_int, c_uint, c_void};

pub type PluginId = u64;
/// A run of instructions with no branch before its last, which QEMU is translating.
pub type Translation = *const c_void;
pub type Instruction = *const c_void;

/// Says that a callback does not look at the processor's registers.
pub const NO_REGISTERS: c_int = 0;

#[unsafe(export_name = "qemu_plugin_version")]
static API_VERSION: c_int = if cfg!(feature = "qemu-9") { 2 } else { 1 };

#[cfg_attr(
    windows,
    link(
        name = "qemu-system-arm.exe",
        kind = "raw-dylib",
        modifiers = "+verbatim"
    )
)]
unsafe extern "C" {
    pub fn qemu_plugin_register_vcpu_tb_trans_cb(
        plugin: PluginId,
        callback: extern "C" fn(PluginId, Translation),
    );
    pub fn qemu_plugin_register_vcpu_tb_exec_cb(
        block: Translation,
        callback: extern "C" fn(c_uint, usize),
        flags: c_int,
        argument: usize,
    );
    pub fn qemu_plugin_register_atexit_cb(
        plugin: PluginId,
        callback: extern "C" fn(PluginId, usize),
        argument: usize,
    );
    pub fn qemu_plugin_tb_n_insns(block: Translation) -> usize;
    pub fn qemu_plugin_tb_get_insn(block: Translation, index: usize) -> Instruction;
    pub fn qemu_plugin_insn_vaddr(instruction: Instruction) -> u64;
    pub fn qemu_plugin_insn_size(instruction: Instruction) -> usize;
}
