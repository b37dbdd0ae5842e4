//! The board: a grid of colours. Row 0 is at the top, and column 0 on the left.

use std::ops::RangeInclusive;

use super::Color;

/// What fills a cell: a colour, and the letter that stands for it in text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    /// The capital letter, or `#` for rubble.
    pub letter: char,
    /// Line mode shows it only when colour is on.
    pub color: Color,
}

/// How many rows and columns a board has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    /// The height, in cells.
    pub rows: usize,
    /// The width, in cells.
    pub cols: usize,
}

impl Size {
    /// The rows, or the columns, that a board may have.
    pub const LIMITS: RangeInclusive<usize> = 4..=100;
}

/// The cells that have been placed. `None` is an empty cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    rows: Vec<Vec<Option<Block>>>,
}

impl Board {
    /// Makes an empty board. Each side of `size` must be within [`Size::LIMITS`].
    pub fn empty(size: Size) -> Self {
        let rows = vec![vec![None; size.cols]; size.rows];
        Self { size, rows }
    }

    /// How many rows and columns the board has.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells of each row, from the top down.
    pub fn rows(&self) -> &[Vec<Option<Block>>] {
        &self.rows
    }

    /// Whether the cell is on the board and empty.
    pub fn is_free(&self, row: isize, col: isize) -> bool {
        let (Ok(row), Ok(col)) = (usize::try_from(row), usize::try_from(col)) else {
            return false;
        };
        row < self.size.rows && col < self.size.cols && self.rows[row][col].is_none()
    }

    /// Fills a cell, which must be on the board.
    pub fn fill(&mut self, row: usize, col: usize, block: Block) {
        self.rows[row][col] = Some(block);
    }

    /// Takes out each full row, lets those above it down, and gives how many it took out.
    pub fn remove_full_rows(&mut self) -> usize {
        self.rows.retain(|row| row.contains(&None));
        let removed = self.size.rows - self.rows.len();
        for _ in 0..removed {
            self.rows.insert(0, vec![None; self.size.cols]);
        }
        removed
    }
}
