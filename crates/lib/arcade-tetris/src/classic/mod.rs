//! The classic game, as David Kosbie's tutorial for CMU 15-112 designs it.
//!
//! There is a *board*, a grid of colours, and a *falling piece*, a small grid of booleans with a
//! colour, a row and a column. The piece is drawn over the board, and joins it only when placed.
//!
//! ```text
//!         col 3
//!           v
//!       |..........|
//! row 1>|....t.....|      false true  false
//!       |...ttt....|      true  true  true
//!       |..........|
//!       |IIII....OO|
//!       +----------+
//! ```
//!
//! Every move is made, tested, and taken back if it is illegal. A piece that cannot fall is placed,
//! full rows are removed, and a new piece appears at the top. If that one is illegal, the game is
//! over.

mod board;
mod color;
mod game;
mod piece;

pub use board::{Block, Board, Size};
pub use color::Color;
pub use game::{Dealer, Game, Move, State};
pub use piece::{FallingPiece, PIECES, Piece, Shape};
