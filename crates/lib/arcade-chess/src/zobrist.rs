//! Zobrist hashing: a key is the exclusive or of one fixed word for each fact about a position.

use crate::bitboard::Bitboard;
use crate::piece::Piece;
use crate::rules::Rules;
use crate::square::Square;

/// The word for "Black is to move".
pub(crate) const BLACK_TO_MOVE: u64 = scramble(u64::MAX);

/// A row for each of the twelve pieces, and one for the squares that carry a right.
static WORDS: [[u64; 64]; 13] = {
    let mut words = [[0; 64]; 13];
    let mut index = 0;
    while index < 13 * 64 {
        words[index / 64][index % 64] = scramble(index as u64 + 1);
        index += 1;
    }
    words
};

/// The word for the game that is played, so that no table mistakes one game's position for the
/// other's.
pub(crate) fn rules(rules: Rules) -> u64 {
    scramble(u64::MAX - 1 - rules as u64)
}

/// The word for `piece` standing on `square`.
#[inline]
pub(crate) fn piece(piece: Piece, square: Square) -> u64 {
    WORDS[piece.role as usize * 2 + piece.color as usize][square.index()]
}

/// The word for rights to castle or capture en passant, which never share one of their `squares`.
#[inline]
pub(crate) fn rights(squares: Bitboard) -> u64 {
    let words = squares.into_iter().map(|square| WORDS[12][square.index()]);
    words.fold(0, |key, word| key ^ word)
}

/// SplitMix64's output for a counter. A real generator cannot run at compile time.
const fn scramble(counter: u64) -> u64 {
    let word = counter.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}
