//! What is seen in each cell: the board, with the ghost and the falling piece drawn over it.

use arcade_tetris::bonus::Tetris;
use arcade_tetris::classic::{Block, FallingPiece};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellView {
    Empty,
    Placed(Block),
    Falling(Block),
    /// Where a drop would put the falling piece.
    Ghost(Block),
    /// Where the computer would put the falling piece.
    Hint,
}

/// The rows of the board as a player sees them, from the top down.
pub fn scene(tetris: &Tetris, hint: Option<FallingPiece>) -> Vec<Vec<CellView>> {
    let game = tetris.game();
    let placed = |cell: &Option<Block>| cell.map_or(CellView::Empty, CellView::Placed);
    let rows = game.board.rows().iter();
    let mut rows: Vec<Vec<CellView>> = rows.map(|row| row.iter().map(placed).collect()).collect();
    let block = game.falling_piece.piece.block;
    let layers = [
        (tetris.ghost(), CellView::Ghost(block)),
        (hint, CellView::Hint),
        (Some(game.falling_piece), CellView::Falling(block)),
    ];
    for (piece, cell_view) in layers {
        // Even the piece that ends the game is on the board: it only overlaps what is there.
        for (row, col) in piece.iter().flat_map(FallingPiece::cells) {
            rows[row as usize][col as usize] = cell_view;
        }
    }
    rows
}
