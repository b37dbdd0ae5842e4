//! Two people at one keyboard.

use arcade_testkit::{AtEndOfInput, fixture};

use crate::CHESS;

const REFERENCE_GAME: &str = "d2d3\nf6f5\nc1h6\ng7h5\nh6g5\na6a5\ng5e7\n";

#[test]
fn prints_the_reference_transcript() {
    assert_eq!(
        CHESS.stdout("", REFERENCE_GAME),
        fixture("reference/chess.txt")
    );
}

#[test]
fn follows_the_conventions() {
    CHESS.check_input_conventions("", REFERENCE_GAME, AtEndOfInput::Quits);
    CHESS.check_ending_conventions("", REFERENCE_GAME);
}
