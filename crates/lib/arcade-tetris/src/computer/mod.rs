//! The computer player.
//!
//! It finds every place where the falling piece can come to rest by the classic moves, slides
//! under a ledge among them, and takes the one that leaves the best board. It sees no later piece.
//! When the stack is high, it tries each of the seven pieces after its few best landings, and takes
//! the landing that does best on average.

mod features;
mod field;
mod search;
mod weights;

use crate::classic::{Board, FallingPiece, Game, Move, PIECES, State};
pub use features::Features;
use features::Surveyor;
use field::Field;
use search::{Place, Search};
use weights::WEIGHTS;

/// The stack is high when there are fewer empty rows above it than this.
const LOW_HEADROOM: usize = 7;
/// How many of the best landings are looked at further when the stack is high.
const CANDIDATES: usize = 4;
/// A landing that costs this much more than the best is not one of them.
const HOPELESS: i64 = 25_000;
/// The cost of a piece that has no room to appear. It outweighs any board.
const GAME_OVER: i64 = 1_000_000_000;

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
    if game.state == State::Over {
        return None;
    }
    let field = Field::of(&game.board);
    let search = Search::new(&field, game.falling_piece);
    let best = if field.headroom() >= LOW_HEADROOM {
        cheapest(&search, &field, &WEIGHTS)?.1
    } else {
        look_ahead(&search, &field, &game.board)?
    };
    Some(search.plan_for(best))
}

/// Chooses a move by other `weights`, and never looks ahead. This is the player that is fitted.
pub fn plan_by(weights: &Features, game: &Game) -> Option<Plan> {
    let field = Field::of(&game.board);
    let search = Search::new(&field, game.falling_piece);
    let (_, best) = cheapest(&search, &field, weights)?;
    Some(search.plan_for(best))
}

/// Each landing with its cost. Those with the fewest moves come first, and so win a tie.
fn costs<'a>(
    search: &'a Search,
    field: &Field,
    weights: &Features,
) -> impl Iterator<Item = (i64, &'a Place)> {
    let mut surveyor = Surveyor::new(field);
    search.landings().map(move |landing| {
        let features = search.measure(landing, &mut surveyor);
        (features.cost(weights), landing)
    })
}

fn cheapest<'a>(search: &'a Search, field: &Field, weights: &Features) -> Option<(i64, &'a Place)> {
    costs(search, field, weights).min_by_key(|&(cost, _)| cost)
}

/// Of the few best landings, the one after which the seven pieces do best on average.
fn look_ahead<'a>(search: &'a Search, field: &Field, board: &Board) -> Option<&'a Place> {
    let mut landings: Vec<_> = costs(search, field, &WEIGHTS).collect();
    landings.sort_by_key(|&(cost, _)| cost);
    let &(best_cost, best) = landings.first()?;
    landings.truncate(CANDIDATES);
    landings.retain(|&(cost, _)| cost <= best_cost + HOPELESS);
    if landings.len() == 1 {
        return Some(best);
    }

    let next_pieces = PIECES.map(|piece| FallingPiece::at_top(piece, board));
    let mut surveyor = Surveyor::new(field);
    let (_, best) = landings.into_iter().min_by_key(|(_, landing)| {
        let first_move = search
            .measure(landing, &mut surveyor)
            .cost_of_move(&WEIGHTS);
        let after = surveyor.field_after();
        let both_moves = |&next: &FallingPiece| first_move + least_cost(&after, next);
        next_pieces.iter().map(both_moves).sum::<i64>()
    })?;
    Some(best)
}

/// The cost of the best landing of `piece` on `field`.
fn least_cost(field: &Field, piece: FallingPiece) -> i64 {
    let search = Search::new(field, piece);
    cheapest(&search, field, &WEIGHTS).map_or(GAME_OVER, |(cost, _)| cost)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classic::Size;
    use arcade_core::Chance;

    fn rows_in_thirty_games(player: impl Fn(&Game) -> Option<Plan>) -> u64 {
        let play = |seed| {
            let mut chance = Chance::from_seed(seed);
            let mut game = Game::new(Board::empty(Size { rows: 7, cols: 10 }), &mut chance);
            while let Some(plan) = player(&game) {
                for piece_move in plan.moves {
                    game.play(piece_move, &mut chance);
                }
            }
            game.rows_removed
        };
        (0..30).map(play).sum()
    }

    #[test]
    fn looking_ahead_clears_more_rows_on_a_low_board() {
        let with = rows_in_thirty_games(plan);
        let without = rows_in_thirty_games(|game| plan_by(&WEIGHTS, game));
        assert!(with > without * 3 / 2, "{with} against {without}");
    }
}
