//! The device's program. It has no `main`: link.ld makes the library's `eventHandler` its entry.

#![no_std]
#![no_main]

extern crate pdex;
