//! What can be wrong with a file.

use std::io;

/// Why a [`Reader`](crate::Reader) has no game to give.
#[derive(Debug, thiserror::Error)]
pub enum PgnError {
    /// This game is wrong. The games after it can still be read.
    #[error("game {number}, line {line}: {problem}")]
    BadGame {
        /// The game's place in the file, from 1.
        number: u64,
        /// The line of the file, from 1.
        line: u64,
        /// Words for the user, with any text from the file made safe to print.
        problem: String,
    },
    /// The file cannot be read any further.
    #[error("{0}")]
    Read(io::Error),
}

/// Something wrong on a line, in a game whose number only the reader knows.
pub(crate) struct Fault {
    pub line: u64,
    pub problem: String,
}

impl Fault {
    pub fn new(line: u64, problem: impl Into<String>) -> Self {
        let problem = problem.into();
        Self { line, problem }
    }
}
