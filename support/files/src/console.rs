//! Printing that never panics, and that makes way when a file is written to standard output.
//!
//! A program imports this crate with `#[macro_use]`, so that its `print!`, `println!` and
//! `eprintln!` replace the standard ones, and returns from `main` through [`finish`].

use std::fmt::Arguments;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

/// Whether standard output carries a file, so that messages must go to standard error.
static STDOUT_HAS_FILE: AtomicBool = AtomicBool::new(false);
/// The first failure to print on standard output.
static FAILURE: OnceLock<io::Error> = OnceLock::new();

/// Prints on standard output. A failure is reported by [`finish`](crate::console::finish).
#[macro_export]
macro_rules! print {
    ($($text:tt)*) => { $crate::console::print(format_args!($($text)*)) };
}

/// Prints a line on standard output. A failure is reported by [`finish`](crate::console::finish).
#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($text:tt)*) => { $crate::print!("{}\n", format_args!($($text)*)) };
}

/// Prints a line on standard error. A failure is ignored, as there is nowhere left to report it.
#[macro_export]
macro_rules! eprintln {
    () => { $crate::eprintln!("") };
    ($($text:tt)*) => {
        $crate::console::print_error(format_args!("{}\n", format_args!($($text)*)))
    };
}

#[doc(hidden)]
pub fn print(text: Arguments<'_>) {
    if STDOUT_HAS_FILE.load(Ordering::Relaxed) {
        print_error(text);
    } else {
        record(io::stdout().write_fmt(text));
    }
}

#[doc(hidden)]
pub fn print_error(text: Arguments<'_>) {
    _ = io::stderr().write_fmt(text);
}

/// Keeps the result of a write to standard output for [`finish`] to report.
pub fn record(written: io::Result<()>) {
    if let Err(error) = ignore_closed_pipe(written) {
        _ = FAILURE.set(error);
    }
}

/// Reports a program's error, and any failure to print, and gives its exit code.
pub fn finish(result: Result<()>) -> ExitCode {
    if !STDOUT_HAS_FILE.load(Ordering::Relaxed) {
        record(io::stdout().flush());
    }
    let failure = FAILURE.get();
    let failure = failure.map(|cause| format!("cannot write to standard output: {cause}"));
    let mut code = ExitCode::SUCCESS;
    for error in result
        .err()
        .map(|error| describe(&error))
        .iter()
        .chain(&failure)
    {
        print_error(format_args!("error: {error}\n"));
        code = ExitCode::FAILURE;
    }
    code
}

/// An error and its causes. Some libraries give a cause both as their message and as their source.
fn describe(error: &anyhow::Error) -> String {
    let mut causes: Vec<String> = error.chain().map(ToString::to_string).collect();
    causes.dedup();
    causes.join(": ")
}

/// Sends all later messages to standard error.
pub(crate) fn reserve_stdout_for_file() {
    STDOUT_HAS_FILE.store(true, Ordering::Relaxed);
}

/// A reader such as `head` closes its pipe once it has enough, which is not an error.
pub(crate) fn ignore_closed_pipe(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}
