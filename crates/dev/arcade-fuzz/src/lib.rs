//! A fuzz target for each parser. `just fuzz NAME` runs one.
//!
//! A target hands bytes to a parser the way that a user would, and says whether they were accepted.
//! It must never hang, and it panics only where a program does or where a check fails.

mod chess;
mod tetris;

use std::process::ExitCode;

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

/// The number that is accepted is the digits of the answer, up to any point.
fn answers(input: &[u8]) -> bool {
    let size = Quantity {
        range: 1..=1_000_000_000,
        units: &["MB"],
    };
    let Some((number, output)) = on_console(input, |console| console.ask_number("? ", &size))
    else {
        return false;
    };
    let echo = output.lines().last().unwrap_or_default();
    let whole = echo.split('.').next().unwrap_or_default();
    let digits: String = whole.chars().filter(char::is_ascii_digit).collect();
    assert_eq!(digits.parse(), Ok(number), "{echo}");
    true
}

/// A transcript is accepted if it passes as one of the labs.
fn transcript(input: &[u8]) -> bool {
    let passes = |lab| {
        let graded = run(labcheck::run, &[lab, "--transcript", "-"], input);
        graded.is_some_and(|(code, _)| code == ExitCode::SUCCESS)
    };
    ["download", "coinwar", "slotmachine"]
        .map(passes)
        .contains(&true)
}

/// The outcome and the output of `program` with these `arguments` and `input`, unless it fails.
fn run<Flags: Parser, Outcome>(
    program: fn(Flags, &mut Console) -> Result<Outcome>,
    arguments: &[&str],
    input: &[u8],
) -> Option<(Outcome, String)> {
    let flags = Flags::parse_from(["program"].iter().chain(arguments));
    on_console(input, |console| program(flags, console))
}

/// Whatever the `input`, the output is UTF-8 and holds no control code but the line end.
fn on_console<Outcome>(
    input: &[u8],
    program: impl FnOnce(&mut Console) -> Result<Outcome>,
) -> Option<(Outcome, String)> {
    let mut output = Vec::new();
    let outcome = program(&mut Console::new(input, &mut output, Terminals::default()));
    let output = String::from_utf8(output).expect("the output is UTF-8");
    let is_code = |character: char| character.is_control() && character != '\n';
    assert!(!output.contains(is_code), "{output:?}");
    Some((outcome.ok()?, output))
}

/// `input` as text, less the lines that hold one of the `words` in any letter case.
fn without_lines(words: &[&str], input: &[u8]) -> String {
    let is_allowed = |line: &&str| !words.iter().any(|word| line.to_lowercase().contains(word));
    String::from_utf8_lossy(input)
        .split_inclusive(['\n', '\r'])
        .filter(is_allowed)
        .collect()
}
