//! One game between two engines, by our rules.
//!
//! An engine may know Simplified Chess only as a game with check, in which a king can never be left
//! attacked or captured. So the referee settles those moments itself. If such an engine still names
//! no legal move, it forfeits, and the report says whose the forfeits were.

use std::fmt;
use std::time::{Duration, Instant};

use arcade_chess::{Color, Game, Move, Position};
use arcade_core::Result;

use super::player::Player;

/// A game that is still going after this many plies is unfinished.
const MAX_PLIES: usize = 400;

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Won(Color),
    /// The other side named this, which is no legal move.
    WonByForfeit(Color, String),
    Drawn,
    Unfinished,
}

/// A game that has been played. It prints as one line of the log.
pub struct Played {
    /// The pieces that the first engine had.
    pub first: Color,
    pub outcome: Outcome,
    pub game: Game,
    /// The time that each move took, for the first engine and for the second.
    pub times: [Vec<Duration>; 2],
}

/// Plays `game` on between two `players`, of which the first has the pieces of `first`.
pub fn play(
    mut game: Game,
    mut players: [&mut Player; 2],
    first: Color,
    go: &str,
) -> Result<Played> {
    for player in &mut players {
        player.new_game()?;
    }
    let mut times = [Vec::new(), Vec::new()];
    let outcome = loop {
        if let Some(outcome) = outcome(&game) {
            break outcome;
        }
        let turn = game.position().turn();
        let (mover, asked) = (usize::from(turn != first), Instant::now());
        let name = players[mover].best_move(&describe(&game), go)?;
        times[mover].push(asked.elapsed());
        match game.position().move_named(&name) {
            Some(chess_move) => game.play(chess_move),
            None => break Outcome::WonByForfeit(!turn, name),
        }
    };
    Ok(Played {
        first,
        outcome,
        game,
        times,
    })
}

/// How `game` ends now, if it does. A draw that can be claimed is claimed.
fn outcome(game: &Game) -> Option<Outcome> {
    let position = game.position();
    let loses_king = |&chess_move: &Move| position.after(chess_move).can_capture_king();
    if let Some(ending) = game.ending().or(game.claimable_draw()) {
        Some(ending.winner().map_or(Outcome::Drawn, Outcome::Won))
    } else if position.can_capture_king() {
        Some(Outcome::Won(position.turn()))
    } else if position.legal_moves().iter().all(loses_king) {
        Some(Outcome::Won(!position.turn()))
    } else {
        (game.moves().len() >= MAX_PLIES).then_some(Outcome::Unfinished)
    }
}

/// The game for a `position` command: as far back as a position can repeat.
///
/// It leaves out a king's step next to a pawn that cannot promote, which only our rules allow.
fn describe(game: &Game) -> String {
    let is_fresh_start = |position: &Position| {
        let (board, turn) = (position.board(), position.turn());
        let is_attacked = |king| board.attackers(turn, king, board.occupied()).any();
        position.halfmove_clock() == 0 || board.king(!turn).is_some_and(is_attacked)
    };
    let start = game
        .positions()
        .iter()
        .rposition(is_fresh_start)
        .unwrap_or(0);
    let moves: String = game.moves()[start..]
        .iter()
        .map(|chess_move| format!(" {chess_move}"))
        .collect();
    format!("fen {} moves{moves}", game.positions()[start])
}

impl fmt::Display for Played {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "first is {}; {:?}; {};",
            self.first,
            self.outcome,
            self.game.position()
        )?;
        self.game
            .moves()
            .iter()
            .try_for_each(|chess_move| write!(formatter, " {chess_move}"))
    }
}

#[cfg(test)]
mod tests {
    use arcade_chess::Rules;

    use super::*;

    #[test]
    fn a_king_that_must_fall_is_settled_without_asking() {
        let outcomes = [
            ("4k2R/p7/8/8/8/8/4K3 w", Some(Outcome::Won(Color::White))),
            ("4k2R/p6R/8/8/8/8/4K3 b", Some(Outcome::Won(Color::White))),
            ("4k2R/p7/8/8/8/8/4K3 b", None),
        ];
        for (fen, expected) in outcomes {
            let game = Game::new(Position::from_fen(Rules::Simplified, fen).unwrap());
            assert_eq!(outcome(&game), expected, "{fen}");
        }
    }
}
