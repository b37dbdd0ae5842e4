//! The replies that change nothing: the help, the rules and the lists of moves.

use arcade_chess::{Move, Position, Rules, Square};

const COMMANDS: &str = "\
help, rules     show this page, or the rules of the game
board, flip     show the board, or turn it round
moves [SQUARE]  list the legal moves, or those of one piece
hint            ask the computer for a move
undo, redo      take a move back, or play it again
review          find the mistakes of the game so far, and the better moves
back NUMBER     play on from White's move 12 (back 12) or Black's (back 12...)
return          go to the game as it was before back
fen, pgn        show the position, or the game so far
save FILE       write the game as PGN; save! FILE replaces any file
load FILE       read a game from a PGN file
resign, draw    give up, or claim or offer a draw
menu, quit      show the choices below, or leave";

/// The commands that choose what is played, and by whom.
pub const SETUP_COMMANDS: &str = "\
new [RULES]     start again; RULES is simplified or standard
play SIDES      take white, black, both or none; the computer plays the rest
level N         set how well the computer plays, from 1 to 8
clock TIME      5+3 is five minutes each, and three seconds a move; or off
resume          go on with the last game that was left unfinished";

const SIMPLIFIED_RULES: &str = "\
Simplified Chess is John Lewis's. The pieces move as in chess, but:
1. The board has seven ranks.
2. There is no check. A king may stand under attack, and capturing it wins.
3. There are no draws.
4. A pawn never moves two squares, so there is no en passant.
5. There is no castling.
6. A pawn promotes only to a queen, rook, bishop or knight that its side has
   lost. With none to take, it may not enter the last rank.
7. A player who can move only the king, or nothing at all, loses.";

const STANDARD_RULES: &str = "\
Standard chess follows FIDE's laws, with castling, en passant and promotion.
No move may leave your own king in check, and checkmate wins.
The game is drawn at once by stalemate, by insufficient material, when a
position stands for the fifth time, or after 75 moves without a capture or a
pawn move. Type draw to claim one at the third time or after 50 such moves,
or else to offer one.";

/// The game's name at the start of a sentence.
pub fn title(rules: Rules) -> &'static str {
    match rules {
        Rules::Simplified => "Simplified Chess",
        Rules::Standard => "Standard chess",
    }
}

/// What to type first.
pub fn advice(rules: Rules) -> &'static str {
    match rules {
        Rules::Simplified => "Type a move such as e2e3, or help.",
        Rules::Standard => "Type a move such as e2e4, or help.",
    }
}

/// The spellings of a move, and the commands.
pub fn help(rules: Rules) -> String {
    let spellings = match rules {
        Rules::Simplified => "e2e3, e2-e3, Nf3, exd4 or b7=Q",
        Rules::Standard => "e2e4, e2-e4, Nf3, exd5, O-O or b8=Q",
    };
    format!(
        "Type a move as {spellings}.\n\
         The square of one of your pieces lists its moves.\n\n{COMMANDS}\n{SETUP_COMMANDS}"
    )
}

/// The rules in a few lines.
pub fn rules(rules: Rules) -> &'static str {
    match rules {
        Rules::Simplified => SIMPLIFIED_RULES,
        Rules::Standard => STANDARD_RULES,
    }
}

pub fn moves(position: &Position) -> String {
    format!("Moves: {}", sorted(&position.legal_moves()))
}

/// The legal moves of the piece on `square`, or why there are none.
pub fn moves_from(position: &Position, square: Square) -> String {
    let Some(piece) = position.board().piece_at(square) else {
        return format!("There is no piece on {square}.");
    };
    let role = piece.role;
    let mut moves = position.legal_moves();
    moves.retain(|chess_move| chess_move.from == square);
    if piece.color != position.turn() {
        format!("The {role} on {square} is not your piece.")
    } else if moves.is_empty() {
        format!("The {role} on {square} has no legal move.")
    } else {
        format!("Moves of the {role} on {square}: {}", sorted(&moves))
    }
}

fn sorted(moves: &[Move]) -> String {
    let mut names: Vec<String> = moves.iter().map(Move::to_string).collect();
    names.sort();
    names.join(" ")
}
