//! How bad a landing is: the eight features of Thiery and Scherrer's BCTS player.
//!
//! The weights are theirs, in hundredths, so that every machine makes the same choice.

use super::field::{Bits, Field, ShapeMask, each_col, first_cols};

/// For each row between the floor and the middle of the piece.
const LANDING_HEIGHT: i64 = 1263;
/// For the rows removed, times the piece's own cells in them.
const ERODED_CELLS: i64 = -660;
/// For each change between filled and empty along a row. The walls are filled.
const ROW_TRANSITION: i64 = 922;
/// For each such change down a column. The floor is filled.
const COLUMN_TRANSITION: i64 = 1977;
/// For each empty cell with a filled one somewhere above it.
const HOLE: i64 = 1308;
/// For each empty cell between two filled ones, and each empty cell straight below it.
const WELL_DEPTH: i64 = 1049;
/// For each filled cell with a hole somewhere below it.
const HOLE_DEPTH: i64 = 161;
/// For each row that has a hole.
const ROW_WITH_HOLES: i64 = 2404;

/// Our own addition, for each filled cell where the next piece may appear. It outweighs the rest.
const BLOCKED_ENTRY: i64 = 1_000_000;
const ENTRY_ROWS: usize = 2;
const ENTRY_COLS: usize = 4;

/// Compares the landings on one field.
pub struct Evaluator<'a> {
    field: &'a Field,
    /// The number of empty rows above the stack.
    headroom: usize,
    full_row: Bits,
    /// The stack after the landing that is being judged, from its highest row down.
    stack: Vec<Bits>,
}

impl<'a> Evaluator<'a> {
    pub fn new(field: &'a Field) -> Self {
        Self {
            field,
            headroom: field.rows.iter().take_while(|&&row| row == 0).count(),
            full_row: first_cols(field.cols),
            stack: Vec::with_capacity(field.rows.len()),
        }
    }

    /// The cost of placing `mask` with its top left corner at `row` and `col`. Less is better.
    pub fn cost(&mut self, mask: &ShapeMask, row: usize, col: usize) -> i64 {
        let eroded_cells = self.place(mask, row, col);
        let half_rows_up = 2 * (self.field.rows.len() - row) - mask.height;
        LANDING_HEIGHT * half_rows_up as i64 / 2
            + ERODED_CELLS * eroded_cells
            + ROW_TRANSITION * self.row_transitions()
            + COLUMN_TRANSITION * self.column_transitions()
            + WELL_DEPTH * self.well_depths()
            + self.cost_of_holes()
            + BLOCKED_ENTRY * self.cells_in_entry()
    }

    /// Builds the stack that the landing leaves, and gives its eroded cells.
    fn place(&mut self, mask: &ShapeMask, row: usize, col: usize) -> i64 {
        let top = row.min(self.headroom);
        self.stack.clear();
        self.stack.extend(&self.field.rows[top..]);
        let mut cells_removed = 0;
        for (filled, &cells) in self.stack[row - top..].iter_mut().zip(mask.rows()) {
            *filled |= cells << col;
            if *filled == self.full_row {
                cells_removed += count(cells);
            }
        }
        let height = self.stack.len();
        self.stack.retain(|&filled| filled != self.full_row);
        (height - self.stack.len()) as i64 * cells_removed
    }

    fn empty_rows(&self) -> usize {
        self.field.rows.len() - self.stack.len()
    }

    /// For each cell of `row`, whether the one to its left is filled, and the one to its right.
    fn neighbours(&self, row: Bits) -> (Bits, Bits) {
        let last_col = self.full_row ^ self.full_row >> 1;
        (row << 1 | 1, row >> 1 | last_col)
    }

    /// Between two walls, each gap in a row begins once and ends once.
    fn row_transitions(&self) -> i64 {
        let gaps = |&row: &Bits| count(self.neighbours(row).0 & !row & self.full_row);
        2 * (self.stack.iter().map(gaps).sum::<i64>() + self.empty_rows() as i64)
    }

    /// A column changes once at its top, and twice more for each gap that is covered.
    fn column_transitions(&self) -> i64 {
        let covered_gaps = self.stack.windows(2).map(|pair| count(pair[0] & !pair[1]));
        self.field.cols as i64 + 2 * covered_gaps.sum::<i64>()
    }

    fn well_depths(&self) -> i64 {
        let mut depths = 0;
        for (index, &row) in self.stack.iter().enumerate() {
            let (left, right) = self.neighbours(row);
            for col in each_col(left & right & !row) {
                let is_empty = |&&below: &&Bits| below >> col & 1 == 0;
                depths += self.stack[index..].iter().take_while(is_empty).count();
            }
        }
        depths as i64
    }

    fn cost_of_holes(&self) -> i64 {
        let (mut cost, mut covered) = (0, 0);
        for &row in &self.stack {
            let holes = covered & !row;
            if holes != 0 {
                cost += ROW_WITH_HOLES + HOLE * count(holes);
            }
            covered |= row;
        }
        let mut empty_below = 0;
        for &row in self.stack.iter().rev() {
            cost += HOLE_DEPTH * count(row & empty_below);
            empty_below |= !row;
        }
        cost
    }

    fn cells_in_entry(&self) -> i64 {
        let entry = first_cols(ENTRY_COLS) << (self.field.cols / 2 - ENTRY_COLS / 2);
        let rows = self
            .stack
            .iter()
            .take(ENTRY_ROWS.saturating_sub(self.empty_rows()));
        rows.map(|row| count(row & entry)).sum()
    }
}

/// The rows here have few bits set, and stepping through those is quicker than `count_ones`.
fn count(row: Bits) -> i64 {
    each_col(row).count() as i64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classic::PIECES;

    #[test]
    fn each_feature_is_counted_as_its_weight_describes() {
        // An O lands on the left, and the third row goes. Bit 0 is the leftmost column.
        //   .....      .....
        //   oo#..      .....
        //   oo###  ->  oo#..
        //   #.#.#      #.#.#
        //   #.#.#      #.#.#
        let rows = vec![0, 0b00100, 0b11100, 0b10101, 0b10101];
        let field = Field { rows, cols: 5 };
        let cost = Evaluator::new(&field).cost(&ShapeMask::of(&PIECES[3].shape), 1, 0);
        let expected = LANDING_HEIGHT * 3
            + ERODED_CELLS * 2
            + ROW_TRANSITION * (2 + 2 + 2 + 4 + 4)
            + COLUMN_TRANSITION * (1 + 3 + 1 + 1 + 1)
            + HOLE * 2
            + WELL_DEPTH * (3 + 3)
            + HOLE_DEPTH
            + ROW_WITH_HOLES * 2;
        assert_eq!(cost, expected);
    }
}
