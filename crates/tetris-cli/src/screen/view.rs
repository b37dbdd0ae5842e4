//! What one frame of the screen shows.

use arcade_screen::Colors;

use super::Options;
use super::cells::Painter;
use super::keys::Legend;
use super::scorer::Ranking;
use arcade_tetris::bonus::Tetris;
use arcade_tetris::classic::FallingPiece;

/// The height of the tallest five-cell piece.
const DEFAULT_PIECE_HEIGHT: usize = 3;

/// All that one frame shows.
pub struct View<'a> {
    pub tetris: &'a Tetris,
    pub colors: Colors,
    pub keys: Legend,
    /// The rows that the preview keeps for each piece.
    pub tallest: u16,
    pub hint: Option<FallingPiece>,
    pub panel: Option<&'a str>,
    pub message: &'a str,
    pub ranking: Ranking<'a>,
}

impl<'a> View<'a> {
    pub fn new(tetris: &'a Tetris, options: &Options, keys: Legend) -> Self {
        let own_pieces = options.setup.piece_set.iter().flatten();
        let heights = own_pieces.map(|piece| piece.shape.height);
        Self {
            tetris,
            colors: options.colors,
            keys,
            tallest: heights.fold(DEFAULT_PIECE_HEIGHT, usize::max) as u16,
            hint: None,
            panel: None,
            message: "",
            ranking: Ranking::default(),
        }
    }

    pub fn painter(&self) -> Painter {
        let (colors, mode) = (self.colors, self.tetris.mode());
        Painter { colors, mode }
    }
}
