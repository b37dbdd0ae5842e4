//! What the levels change: the speed, the pieces, and the rubble.

use std::ops::RangeInclusive;
use std::time::Duration;

use arcade_core::Chance;

use crate::classic::{Block, Color, Game, Piece};

/// The levels at which a game may start.
pub const LEVELS: RangeInclusive<u64> = 1..=20;
/// How many rows must be removed to reach the next level.
pub const ROWS_PER_LEVEL: u64 = 10;

/// Each level's tick takes this share of the one before, down to the shortest.
const TICK_PERCENT: u32 = 88;
const MIN_TICK: Duration = Duration::from_millis(50);

/// From this level each bag has a five-cell piece, and from twice this level it has two.
pub const FIVE_CELL_LEVEL: u64 = 5;
const MAX_FIVE_CELL_PIECES: u64 = 2;

/// The five-cell pieces. They fit the smallest board, and share no letter with the classic pieces.
const FIVE_CELL_PIECES: [Piece; 7] = [
    Piece::new('F', Color::PURPLE, &[".##", "##.", ".#."]),
    Piece::new('N', Color::TEAL, &["##..", ".###"]),
    Piece::new('P', Color::LIME, &["##.", "###"]),
    Piece::new('U', Color::SKY, &["#.#", "###"]),
    Piece::new('V', Color::BROWN, &["#..", "#..", "###"]),
    Piece::new('W', Color::WHITE, &["#..", "##.", ".##"]),
    Piece::new('Y', Color::PURPLE, &[".#..", "####"]),
];

/// From this level, a cell of rubble falls after every few pieces.
pub const RUBBLE_LEVEL: u64 = 8;
const PIECES_PER_RUBBLE: u64 = 4;

/// The gray cell that falls as rubble.
pub const RUBBLE: Block = Block {
    letter: '#',
    color: Color::GRAY,
};

/// The time between ticks at `level`, if it is `first` at level 1.
pub fn tick_at(level: u64, first: Duration) -> Duration {
    let mut tick = first;
    for _ in (1..level).take_while(|_| first > MIN_TICK) {
        tick = tick * TICK_PERCENT / 100;
        if tick <= MIN_TICK {
            return MIN_TICK;
        }
    }
    tick
}

/// Draws the five-cell pieces for one bag at `level`.
pub fn five_cell_pieces(level: u64, chance: &mut Chance) -> impl Iterator<Item = Piece> {
    let count = (level / FIVE_CELL_LEVEL).min(MAX_FIVE_CELL_PIECES);
    (0..count).map(|_| chance.pick(&FIVE_CELL_PIECES))
}

/// After a piece is placed, lets a cell of rubble fall on a random column, if one is due.
///
/// It is lost if it would rest in the top half, complete a row, or touch the falling piece.
pub fn drop_rubble(game: &mut Game, level: u64, chance: &mut Chance) {
    if level < RUBBLE_LEVEL || !game.pieces_placed.is_multiple_of(PIECES_PER_RUBBLE) {
        return;
    }
    let (size, rows) = (game.board.size(), game.board.rows());
    let col = chance.below(size.cols);
    let depth = rows.iter().take_while(|row| row[col].is_none()).count();
    if depth <= size.rows / 2 {
        return;
    }
    let row = depth - 1;
    let gaps = rows[row].iter().filter(|cell| cell.is_none()).count();
    let spot = (row as isize, col as isize);
    if gaps > 1 && game.falling_piece.cells().all(|cell| cell != spot) {
        game.board.fill(row, col, RUBBLE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_get_faster_down_to_a_limit_and_never_slower() {
        let tick = |level, first| tick_at(level, Duration::from_millis(first)).as_millis();
        let ticks = [1, 2, 5, 10, 17, 18, u64::MAX].map(|level| tick(level, 400));
        assert_eq!(ticks, [400, 352, 239, 126, 51, 50, 50]);
        assert_eq!(tick(9, 20), 20);
    }
}
