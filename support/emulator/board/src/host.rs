//! Reaches the computer that QEMU runs on, by ARM's semihosting.

use core::arch::asm;
use core::ffi::CStr;

const OPEN: usize = 0x01;
const WRITE: usize = 0x05;
const EXIT: usize = 0x18;
const FOR_WRITING_BINARY: usize = 5;
const APPLICATION_EXIT: usize = 0x2_0026;

/// # Safety
///
/// `argument` must be what the operation expects.
unsafe fn request(operation: usize, argument: usize) -> usize {
    let result;
    unsafe { asm!("bkpt 0xab", inout("r0") operation => result, in("r1") argument) };
    result
}

/// Writes a file in QEMU's folder and ends QEMU. The host notices if the file is not whole.
pub fn write_and_exit(name: &CStr, bytes: &[u8]) -> ! {
    // SAFETY: each block is laid out as its operation expects, and outlives the request.
    unsafe {
        let open = [
            name.as_ptr() as usize,
            FOR_WRITING_BINARY,
            name.count_bytes(),
        ];
        let file = request(OPEN, open.as_ptr() as usize);
        let write = [file, bytes.as_ptr() as usize, bytes.len()];
        request(WRITE, write.as_ptr() as usize);
        loop {
            request(EXIT, APPLICATION_EXIT);
        }
    }
}
