//! Simplified Chess and standard chess, for two people or against the computer.
//!
//! The rules are in `arcade-chess`. Here a session takes each line that a player types and gives
//! replies, and a front end shows them.

mod command;
mod flags;
mod line_mode;
mod look;
mod perft;
mod session;
mod text_board;
mod uci;

use std::process::ExitCode;

use arcade_core::{Console, Result};

pub use flags::Flags;
use flags::Tool;
use look::Look;
use session::Session;
use uci::Greeting;

/// Does on `console` what the `flags` ask for, and gives the exit code.
pub fn run(flags: Flags, console: &mut Console) -> Result<ExitCode> {
    match flags.tool {
        None => play(&flags, console)?,
        Some(Tool::Perft { depth }) => perft::run(&flags.start()?, depth, console)?,
        Some(Tool::Uci) => uci::run(console, flags.rules.map(Into::into), Greeting::Awaited)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn play(flags: &Flags, console: &mut Console) -> Result {
    flags.seed.resolve()?;
    let session = Session::new(flags.start()?);
    let look = Look::new(flags, console);
    console.set_echo(flags.echo);
    line_mode::run(session, look, console)
}
