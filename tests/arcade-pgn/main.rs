//! Tests of PGN.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod faults;
mod reading;
mod writing;

use arcade_chess::{Move, Rules};
use arcade_pgn::{Entry, Reader};

/// Each game of `file` as its moves and result, `e2e4 e7e5 *`, or as what is wrong with it.
fn games(file: impl AsRef<[u8]>) -> Vec<String> {
    let summary = |entry: Entry| {
        let moves = entry.record.game.moves().iter().map(Move::to_string);
        let words: Vec<String> = moves.chain([entry.outcome.to_string()]).collect();
        words.join(" ")
    };
    Reader::new(file.as_ref(), Rules::Standard)
        .map(|read| read.map_or_else(|error| error.to_string(), summary))
        .collect()
}

fn first(file: impl AsRef<[u8]>) -> Entry {
    let mut reader = Reader::new(file.as_ref(), Rules::Standard);
    reader.next().unwrap().unwrap()
}
