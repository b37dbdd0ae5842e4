//! The targets for chess.

use arcade_chess::{Ending, Position, Rules, WrittenMove};
use arcade_pgn::{Entry, Reader, Record};

use crate::{run, without_lines};

/// A position of each game, with promotions, and with castling and en passant where there are any.
const POSITIONS: [(Rules, &str); 2] = [
    (Rules::Simplified, "r3k1nr/1P4P1/2b5/8/5N2/1p4p1/R2QK2R w"),
    (
        Rules::Standard,
        "r3k2r/1P4P1/8/3pP3/8/2N3N1/p7/R3K2R w KQkq d6",
    ),
];

/// A FEN with a larger count of moves is refused.
const MAX_FEN_COUNTER: u32 = 1_000_000_000;

/// The SAN of a move that is found finds that move again.
pub fn moves(input: &[u8]) -> bool {
    let Some(written) = WrittenMove::parse(&String::from_utf8_lossy(input)) else {
        return false;
    };
    let is_found = |(rules, fen)| {
        let position = Position::from_fen(rules, fen).expect("the position is legal");
        let Ok(chess_move) = position.find_move(written) else {
            return false;
        };
        let san = WrittenMove::parse(&position.san(chess_move)).expect("SAN can be read");
        assert_eq!(position.find_move(san).ok(), Some(chess_move));
        true
    };
    POSITIONS.map(is_found).contains(&true)
}

/// After any session, `pgn` prints a game that leads to the position which `fen` prints.
///
/// The commands that touch files, start the engine, read the time or quit are left out. A session is
/// accepted if its last game has a move.
pub fn commands(input: &[u8]) -> bool {
    let left_out = [
        "save", "load", "resume", "hint", "review", "play", "uci", "clock", "quit", "exit",
    ];
    let lines = without_lines(&left_out, input) + "\ncancel\npgn\nfen\n";
    let arguments = ["--seed=1", "--rules=standard", "--fen", POSITIONS[1].1];
    let Some((_, output)) = run(chess_cli::run, &arguments, lines.as_bytes()) else {
        return false;
    };
    let (_, answers) = output.rsplit_once(" pgn\n").expect("pgn is echoed");
    let (pgn, fen) = answers.split_once(" fen\n").expect("fen is echoed");
    let game = read_back(pgn).game;
    assert_eq!(fen.lines().next(), Some(&game.position().to_string()[..]));
    !game.moves().is_empty()
}

/// A position that is accepted can be played from, and each one that follows reads back the same.
pub fn fen(input: &[u8]) -> bool {
    let fen = String::from_utf8_lossy(input);
    let Some(position) = Rules::ALL
        .into_iter()
        .find_map(|rules| Position::from_fen(rules, &fen).ok())
    else {
        return false;
    };
    let children = position
        .legal_moves()
        .into_iter()
        .map(|chess_move| position.after(chess_move));
    let fits_a_fen = |position: &Position| {
        position.halfmove_clock().max(position.move_number()) <= MAX_FEN_COUNTER
    };
    for position in children.chain([position]).filter(fits_a_fen) {
        let read = Position::from_fen(position.rules(), &position.to_string());
        // A FEN with no king is refused, but a game of Simplified Chess ends in such a position.
        if !matches!(position.ending(), Some(Ending::KingCaptured(_))) {
            assert_eq!(read.ok(), Some(position));
        }
    }
    true
}

/// A game that is read can be written, and then reads back with the same moves and tags.
pub fn pgn(input: &[u8]) -> bool {
    let mut has_game = false;
    for Entry { record, .. } in Reader::new(input, Rules::Standard).flatten() {
        let text = record.to_string();
        let again = read_back(&text);
        assert_eq!(again.game.positions(), record.game.positions());
        assert_eq!(again.to_string(), text);
        has_game = true;
    }
    has_game
}

/// Every line that the engine says is one of the protocol's. It accepts what it has no complaint of.
///
/// `Hash` is left out, because it may take gigabytes, and `quit` ends any search.
pub fn uci(input: &[u8]) -> bool {
    let lines = without_lines(&["hash"], input) + "\nquit\n";
    let Some((_, output)) = run(chess_cli::run, &["uci"], lines.as_bytes()) else {
        return false;
    };
    let replies = ["id", "option", "uciok", "readyok", "info", "bestmove"];
    for line in output.lines() {
        let first_word = line.split(' ').next().unwrap_or_default();
        assert!(replies.contains(&first_word), "{line}");
    }
    !output.contains("info string")
}

fn read_back(pgn: &str) -> Record {
    let entry = Reader::new(pgn.as_bytes(), Rules::Standard).next();
    let entry = entry.expect("a game was written");
    entry.expect("a written game can be read").record
}
