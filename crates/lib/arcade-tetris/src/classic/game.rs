//! The steps of the tutorial, under its own names.

use arcade_core::Chance;

use super::{Board, FallingPiece, PIECES, Piece};

/// Where new pieces come from.
pub trait Dealer {
    /// Gives the next piece.
    fn deal(&mut self) -> Piece;
}

/// In the classic game, each piece is one draw among the seven.
impl Dealer for Chance {
    fn deal(&mut self) -> Piece {
        self.pick(&PIECES)
    }
}

/// What a key or the timer asks of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Moves the piece one column to the left.
    Left,
    /// Moves the piece one column to the right.
    Right,
    /// Moves the piece one row down, and never places it.
    Down,
    /// Turns the piece counterclockwise.
    Rotate,
    /// Moves the piece down as far as it goes, and places it.
    Drop,
    /// Moves the piece one row down, or places it if it has landed.
    Tick,
    /// Pauses the game, or lets it go on.
    Pause,
    /// Does one tick while the game is paused.
    Step,
    /// Starts a new game on an empty board.
    Restart,
}

/// Which moves the game accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// The piece falls, and can be moved.
    Playing,
    /// The piece falls only by [`Move::Step`].
    Paused,
    /// A new piece had no room. Only [`Move::Restart`] does anything.
    Over,
}

/// One game, from its first piece until it is restarted.
#[derive(Clone, Debug)]
pub struct Game {
    /// The cells that have been placed.
    pub board: Board,
    /// The piece that the player moves.
    pub falling_piece: FallingPiece,
    /// Whether the game is running, paused or over.
    pub state: State,
    /// The points so far.
    pub score: u64,
    /// How many full rows have been removed.
    pub rows_removed: u64,
    /// How many pieces have become part of the board.
    pub pieces_placed: u64,
}

impl Game {
    /// Starts a game on `board`, with the first piece from `dealer`.
    pub fn new(board: Board, dealer: &mut impl Dealer) -> Self {
        let piece = dealer.deal();
        let mut game = Self {
            falling_piece: FallingPiece::at_top(piece, &board),
            board,
            state: State::Playing,
            score: 0,
            rows_removed: 0,
            pieces_placed: 0,
        };
        game.new_falling_piece(piece);
        game
    }

    /// Makes a move, if the state of the game allows it: the tutorial's `keyPressed`.
    pub fn play(&mut self, wanted: Move, dealer: &mut impl Dealer) {
        use State::{Paused, Playing};
        match (self.state, wanted) {
            (Playing, Move::Left) => _ = self.move_falling_piece(0, -1),
            (Playing, Move::Right) => _ = self.move_falling_piece(0, 1),
            (Playing, Move::Down) => _ = self.move_falling_piece(1, 0),
            (Playing, Move::Rotate) => self.rotate_falling_piece(),
            (Playing, Move::Drop) => self.hard_drop(dealer),
            (Playing, Move::Tick) | (Paused, Move::Step) => self.timer_fired(dealer),
            (Playing, Move::Pause) => self.state = Paused,
            (Paused, Move::Pause) => self.state = Playing,
            (_, Move::Restart) => *self = Self::new(Board::empty(self.board.size()), dealer),
            _ => {}
        }
    }

    /// Puts `piece` at the top. If it is illegal there, the game is over.
    pub fn new_falling_piece(&mut self, piece: Piece) {
        self.falling_piece = FallingPiece::at_top(piece, &self.board);
        if !self.falling_piece_is_legal() {
            self.state = State::Over;
        }
    }

    /// Moves the falling piece if it can, and says whether it did.
    fn move_falling_piece(&mut self, drow: isize, dcol: isize) -> bool {
        self.try_falling_piece(self.falling_piece.moved(drow, dcol))
    }

    /// Turns the falling piece counterclockwise, if it can turn where it is.
    fn rotate_falling_piece(&mut self) {
        self.try_falling_piece(self.falling_piece.rotated());
    }

    /// Changes the falling piece, and changes it back if that is illegal. Says whether it stayed.
    pub fn try_falling_piece(&mut self, changed: FallingPiece) -> bool {
        let before = self.falling_piece;
        self.falling_piece = changed;
        let is_legal = self.falling_piece_is_legal();
        if !is_legal {
            self.falling_piece = before;
        }
        is_legal
    }

    fn falling_piece_is_legal(&self) -> bool {
        self.falling_piece.fits(&self.board)
    }

    /// Moves the piece down a row. If it cannot go, it is placed and the next one comes.
    fn timer_fired(&mut self, dealer: &mut impl Dealer) {
        if !self.move_falling_piece(1, 0) {
            self.place_falling_piece();
            self.new_falling_piece(dealer.deal());
        }
    }

    /// Moves the piece down as far as it goes, and places it at once.
    fn hard_drop(&mut self, dealer: &mut impl Dealer) {
        while self.move_falling_piece(1, 0) {}
        self.place_falling_piece();
        self.new_falling_piece(dealer.deal());
    }

    /// Makes the falling piece part of the board. It is legal, so all its cells are on the board.
    fn place_falling_piece(&mut self) {
        let block = self.falling_piece.piece.block;
        for (row, col) in self.falling_piece.cells() {
            self.board.fill(row as usize, col as usize, block);
        }
        self.pieces_placed += 1;
        self.remove_full_rows();
    }

    /// Removes the full rows. Rows that are removed together score the square of their number.
    fn remove_full_rows(&mut self) {
        let full_rows = self.board.remove_full_rows() as u64;
        self.rows_removed += full_rows;
        self.score += full_rows * full_rows;
    }
}
