//! How every program starts, and how its outcome becomes an exit code.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::{ExitCode, Termination};

use clap::Parser;

use super::console::{Console, Terminals};
use super::error::{Error, Result};
use crate::text::visible;

/// Runs `program` with its flags and the real console, and gives the process's exit code.
///
/// A program returns `Ok(())`, or `Ok` of an exit code of its own. An error is one line on stderr.
pub fn run<Flags: Parser, Outcome: Termination>(
    program: impl FnOnce(Flags, &mut Console) -> Result<Outcome>,
) -> ExitCode {
    let terminals = Terminals {
        input: io::stdin().is_terminal(),
        output: io::stdout().is_terminal(),
    };
    let mut console = Console::new(io::stdin(), io::stdout(), terminals);
    let outcome = match Flags::try_parse() {
        Ok(flags) => program(flags, &mut console).map(Termination::report),
        Err(message) => show_usage(&message, &mut console),
    };
    // A reader that has closed the pipe must not turn the program's own exit code into 0.
    let finished = console.finish().or_else(Error::unless_closed_pipe);
    match outcome.and_then(|code| finished.map(|()| code)) {
        Ok(code) => code,
        Err(error) => {
            if error.exit_code() != 0 {
                report(format_args!("{}: {error}", Flags::command().get_name()));
            }
            ExitCode::from(error.exit_code())
        }
    }
}

/// Writes `message` on stderr as one line.
pub fn report(message: impl Display) {
    // If stderr fails too, the error cannot be reported anywhere.
    let _ = writeln!(io::stderr(), "{}", visible(&message.to_string()));
}

/// Shows what clap has to say: the help, the version, or what is wrong with a flag.
fn show_usage(message: &clap::Error, console: &mut Console) -> Result<ExitCode> {
    if message.use_stderr() {
        message.to_string().lines().for_each(report);
        Ok(ExitCode::from(Error::USAGE_EXIT_CODE))
    } else {
        write!(console, "{message}").map(|()| ExitCode::SUCCESS)
    }
}
