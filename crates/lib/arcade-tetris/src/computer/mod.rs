//! The computer player.
//!
//! It finds every place where the falling piece can come to rest by the classic moves, slides
//! under a ledge among them, and takes the one that leaves the best board. It sees no later piece.

mod evaluator;
mod field;
mod search;

use crate::classic::{FallingPiece, Game, Move};
use evaluator::Evaluator;
use field::Field;
use search::Search;

/// Where the computer would put the falling piece, and the moves that do it. The last is a drop.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// The piece where it comes to rest.
    pub landing: FallingPiece,
    /// The moves that take it there.
    pub moves: Vec<Move>,
}

/// Chooses a move. There is none only when the game is over.
pub fn plan(game: &Game) -> Option<Plan> {
    let field = Field::of(&game.board);
    let search = Search::new(&field, game.falling_piece);
    let mut evaluator = Evaluator::new(&field);
    // Among equally good landings, the first is the one with the fewest moves.
    let best = search
        .landings()
        .min_by_key(|landing| evaluator.cost(search.mask(landing), landing.row, landing.col))?;
    Some(search.plan_for(best))
}
