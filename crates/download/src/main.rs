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

use dialogue::{ask_size, show_bar};
use download::{CHUNKS, Flags, add_chunk};

/// Runs one download, and returns the exit code.
fn main() -> ExitCode {
    arcade_core::run(|flags: Flags, console| {
        let mut chance = flags.draws.chance(&CHUNKS)?;
        console.set_echo(flags.echo);

        let size = ask_size(console)?;
        let mut done = 0;
        show_bar(console, done, size)?;
        while done < size {
            flags.delay.wait(console)?;
            let chunk = chance.pick(&CHUNKS);
            done = add_chunk(done, chunk, size);
            show_bar(console, done, size)?;
        }
        Ok(())
    })
}
