//! Simulates a download (Swarthmore CS21, Lab 4).
//!
//! The user gives a size. Chunks of random size arrive until it is all there,
//! and after each one a bar shows how far the download has come:
//!
//! ```text
//! 0% #######################                            100% (  60MB)
//! ```

#![warn(clippy::missing_docs_in_private_items)]

mod dialogue;

use std::process::ExitCode;

use arcade_core::{Console, Result};
use dialogue::{ask_size, show_bar};
use download::{CHUNKS, Flags, add_chunk};

/// Runs the program on the real input and output, and returns the exit code.
fn main() -> ExitCode {
    arcade_core::run(simulate)
}

/// Simulates one download on `console`, as the `flags` ask.
fn simulate(flags: Flags, console: &mut Console) -> Result {
    let mut chance = flags.draws.chance(&CHUNKS)?;
    console.set_echo(flags.echo);

    let size_mb = ask_size(console)?;
    let mut done_mb = 0;
    show_bar(console, done_mb, size_mb)?;
    while done_mb < size_mb {
        flags.delay.wait(console)?;
        let chunk_mb = chance.pick(&CHUNKS);
        done_mb = add_chunk(done_mb, chunk_mb, size_mb);
        show_bar(console, done_mb, size_mb)?;
    }
    Ok(())
}
