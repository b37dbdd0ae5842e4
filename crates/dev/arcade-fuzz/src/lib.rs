//! A fuzz target for each parser. `just fuzz NAME` runs one.
//!
//! A target hands bytes to a parser the way that a user would, and says whether they were accepted.
//! It must never panic or hang, whatever the bytes.

mod chess;
mod tetris;

use std::io;

use arcade_core::{Console, Quantity, Result, Terminals};
use clap::Parser;

/// Takes an input, and says whether it was accepted.
pub type Target = fn(&[u8]) -> bool;

/// Every target, by the name of its folder of examples in `fixtures/fuzz`.
pub const TARGETS: [(&str, Target); 13] = [
    ("answers", answers),
    ("tetris-words", tetris::words),
    ("boards", tetris::board),
    ("piece-sets", tetris::piece_set),
    ("recordings", tetris::recording),
    ("scores", tetris::scores),
    ("keys", tetris::keys),
    ("moves", chess::moves),
    ("commands", chess::commands),
    ("fen", chess::fen),
    ("pgn", chess::pgn),
    ("uci", chess::uci),
    ("transcripts", transcript),
];

fn answers(input: &[u8]) -> bool {
    let size = Quantity {
        range: 1..=1_000_000_000,
        units: &["MB"],
    };
    let answer = console(input).ask_number("? ", &size);
    answer
        .inspect(|number| assert!(size.range.contains(number)))
        .is_ok()
}

fn transcript(input: &[u8]) -> bool {
    let grade = |lab| run(labcheck::run, &[lab, "--transcript", "-"], input);
    ["download", "coinwar", "slotmachine"]
        .map(grade)
        .contains(&true)
}

/// Whether `program` runs without an error, with these `arguments` and this `input`.
fn run<Flags: Parser, Outcome>(
    program: fn(Flags, &mut Console) -> Result<Outcome>,
    arguments: &[&str],
    input: &[u8],
) -> bool {
    let flags = Flags::parse_from(["program"].iter().chain(arguments));
    program(flags, &mut console(input)).is_ok()
}

fn console(input: &[u8]) -> Console<'_> {
    Console::new(input, io::sink(), Terminals::default())
}

/// `input` as text, less the lines that hold one of the `words` in any letter case.
fn without_lines(words: &[&str], input: &[u8]) -> String {
    let is_allowed = |line: &&str| !words.iter().any(|word| line.to_lowercase().contains(word));
    String::from_utf8_lossy(input)
        .split_inclusive(['\n', '\r'])
        .filter(is_allowed)
        .collect()
}
