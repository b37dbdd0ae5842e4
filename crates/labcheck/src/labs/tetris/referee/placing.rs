//! What follows a landing: the piece is placed, full rows go, and a new piece comes.

use arcade_tetris::classic::{Board, FallingPiece, Piece};

use super::{CROWDED_ROWS, Referee};
use crate::labs::tetris::cells::{self, Cells, ODD};
use crate::labs::tetris::diagram::{Change, Scene};
use crate::labs::tetris::games::{Case, Games};
use crate::labs::tetris::rules::{RESTART, ROWS, START, TIMER};
use crate::labs::tetris::stop::Stop;
use crate::labs::tetris::window::Event;
use crate::report::counted;

/// How many pictures may come between a landing and the next piece, as when full rows blink.
const MAX_INTERLUDE: usize = 8;
/// A new piece may have fallen once before it is first drawn.
const LOWEST_START: isize = 1;
/// The most cells that are taken for one piece of a wrong shape.
const MAX_ODD_CELLS: usize = 6;

/// The new piece that `drawn` shows over `board`. An odd one counts only high above the stack.
pub fn new_piece(board: &Board, drawn: &Cells, games: &mut Games) -> Option<FallingPiece> {
    let piece = cells::piece_over(board, drawn)?;
    if !games.knows(piece) {
        let is_clear = cells::headroom(board) > piece.shape.height + CROWDED_ROWS;
        if !is_clear || piece.row > LOWEST_START || piece.cells().count() > MAX_ODD_CELLS {
            return None;
        }
        if games.odd_shapes.is_empty() {
            games.odd_exhibit = Scene::of(board, Some(piece)).lines("drawn");
        }
        games.odd_shapes.push(piece.shape);
    }
    games.see(Case::Dealt(cells::letter(piece)));
    if cells::letter(piece) != ODD && right_start(board, piece) == piece {
        games.see(Case::DealtInTheMiddle);
    }
    Some(piece)
}

/// `piece` if it has started in a place that some edition has, and otherwise in the usual place.
fn right_start(board: &Board, piece: FallingPiece) -> FallingPiece {
    let as_drawn = Piece {
        shape: piece.shape,
        ..piece.piece
    };
    let col = FallingPiece::at_top(as_drawn, board).col;
    if piece.row <= LOWEST_START && (col - 1..=col).contains(&piece.col) {
        return piece;
    }
    FallingPiece {
        row: 0,
        col,
        ..piece
    }
}

impl Referee<'_> {
    /// Whether `piece` has landed, and the picture may be one that follows its placing.
    pub(super) fn shows_placing(&self, piece: FallingPiece) -> bool {
        let (board, rows) = cells::place(&self.board, piece);
        let is_kept = |drawn: Cells| drawn.is_superset(&cells::of_board(&board));
        self.has_landed(piece) && (rows > 0 || self.screen.cells().is_none_or(is_kept))
    }

    /// Follows the game to its next piece, after `event` has placed this one at `landing`.
    pub(super) fn follow_placing(
        &mut self,
        event: Event,
        landing: FallingPiece,
    ) -> Result<(), Stop> {
        let (board, rows) = cells::place(&self.board, landing);
        let mut change = Change {
            event: event.name(),
            before: Scene::of(&self.board, Some(self.piece)),
            expected: Scene::of(&board, None),
        };
        let are_rows_apart = cells::fills_rows_apart(&self.board, landing);
        self.board = board;
        let first = self.screen.cells();
        for interlude in 0..=MAX_INTERLUDE {
            let drawn = self.screen.cells().unwrap_or_default();
            if let Some(piece) = new_piece(&self.board, &drawn, self.games) {
                self.piece = piece;
                self.count_placing(rows);
                if are_rows_apart {
                    self.games.see(Case::ClearedApart);
                }
                let start = right_start(&self.board, piece);
                change.expected = Scene::of(&self.board, Some(start));
                // The piece may have been falling while the rows went.
                if start != piece && (interlude == 0 || rows == 0) {
                    self.fail_start(rows, &change, &drawn);
                }
                self.check_score(rows, &change, &drawn)?;
                self.suspect = self.suspect.filter(|&suspect| suspect == RESTART);
                return Ok(());
            }
            let may_go_on = rows > 0 || drawn == change.expected.cells;
            if !may_go_on || !self.screen.wait_for_change()? {
                break;
            }
        }
        Err(self.reject_placing(rows, &change, first))
    }

    /// Records a new piece in the wrong place, after a placing that has removed `rows`.
    fn fail_start(&mut self, rows: usize, change: &Change, drawn: &Cells) {
        let message = "The new piece is in the wrong place.";
        // A hard drop that fills a row may leave the old piece in play, which looks like a new one.
        let (culprit, message) = match rows {
            0 => (START, message.to_owned()),
            _ => self.blame(START, message),
        };
        self.games.fail(culprit, change.evidence(&message, drawn));
    }

    /// Gives up the game after a placing that should remove `rows`, and led to the cells `first`.
    fn reject_placing(&mut self, rows: usize, change: &Change, first: Option<Cells>) -> Stop {
        if first.as_ref().is_some_and(|it| self.may_celebrate_end(it)) {
            return Stop::Over;
        }
        let rule = match (rows, self.rows_removed) {
            (0, 0) => "The piece should be placed",
            (0, _) => "Full rows have gone earlier. The piece should be placed",
            _ => &format!("{} should go", counted(rows as u64, "full row")),
        };
        let has_filled_rows = rows + self.rows_removed > 0;
        let requirement = if has_filled_rows { ROWS } else { TIMER };
        let message = format!("{rule}, and a new piece should come at the top.");
        match first.filter(|_| rows > 0 && !self.is_crowded()) {
            Some(first) => self.reject_drawn(requirement, &message, change, &first),
            None => self.reject(requirement, &message, change),
        }
    }

    fn count_placing(&mut self, rows: usize) {
        self.pieces_placed += 1;
        self.games.pieces_placed += 1;
        self.letters.push(cells::letter(self.piece));
        self.games.deals.insert(self.letters.clone());
        self.games.see(Case::Cleared(rows));
        if rows > 1 {
            self.games.see(Case::ClearedSeveral);
        }
        if rows > 0 && self.rows_removed > 0 {
            self.games.see(Case::ClearedAgain);
        }
        self.rows_removed += rows;
    }
}
