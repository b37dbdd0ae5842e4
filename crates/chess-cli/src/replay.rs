//! `chess-cli replay`: checks every game of a PGN file, holding one at a time.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::ExitCode;

use arcade_core::{Console, Error, Result, report, visible};
use arcade_pgn::{Entry, PgnError, Reader};

use crate::flags::Flags;

/// Prints a line for each good game in the file at `path`, and reports each bad one.
pub fn run(path: &Path, flags: &Flags, console: &mut Console) -> Result<ExitCode> {
    let file = open(path).map_err(|cause| Error::bad_file(path, cause))?;
    let failure = |problem: String| Error::Failed(format!("{}: {problem}", name(path)));
    // The writer of a pipe may wait for one game's line before it sends the next game.
    let can_block = is_stdin(path) || !path.is_file();
    let mut code = None;
    for (number, read) in (1u64..).zip(Reader::new(file, flags.untagged_rules())) {
        match read {
            Ok(Entry { record, outcome }) => {
                writeln!(console, "{number} {outcome} {}", record.game.position())?;
                if can_block {
                    console.flush()?;
                }
                code.get_or_insert(ExitCode::SUCCESS);
            }
            Err(PgnError::Read(cause)) => return Err(failure(cause.to_string())),
            Err(bad_game) => {
                // Where both go to one place, the lines stay in the order of the games.
                console.flush()?;
                report(failure(bad_game.to_string()));
                code = Some(ExitCode::FAILURE);
            }
        }
    }
    code.ok_or_else(|| failure("there is no game in it".to_owned()))
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

fn name(path: &Path) -> String {
    if is_stdin(path) {
        "standard input".to_owned()
    } else {
        visible(&path.to_string_lossy())
    }
}

fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    if is_stdin(path) {
        // Not the console's lines, which have a limit: a site writes a whole study on one line.
        Ok(Box::new(io::stdin()))
    } else if path.is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else {
        Ok(Box::new(File::open(path)?))
    }
}
