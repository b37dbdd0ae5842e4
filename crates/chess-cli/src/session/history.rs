//! A game, with what has been taken back from it.

use arcade_chess::{Ending, Game, Move};

/// Something that a player did, and can take back.
#[derive(Clone)]
enum Act {
    Move(Move),
    Declaration(Ending),
}

/// A game that can be stepped back and forth.
#[derive(Clone)]
pub struct History {
    game: Game,
    /// The act that `redo` repeats next is the last.
    undone: Vec<Act>,
}

impl History {
    /// The history of `game`, with nothing to redo.
    pub fn new(game: Game) -> Self {
        let undone = Vec::new();
        Self { game, undone }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Whether anything has been taken back, and can be redone.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The game as it would stand if all that has been taken back were redone.
    pub fn with_all_redone(&self) -> Game {
        let mut history = self.clone();
        while history.redo() {}
        history.game
    }

    /// Leaves nothing to redo.
    pub fn forget_undone(&mut self) {
        self.undone.clear();
    }

    /// Plays the legal `chess_move`, after which nothing can be redone.
    pub fn play(&mut self, chess_move: Move) {
        self.undone.clear();
        self.game.play(chess_move);
    }

    /// Ends the game by the players' decision, after which nothing can be redone.
    pub fn declare(&mut self, ending: Ending) {
        self.undone.clear();
        self.game.declare(ending);
    }

    /// Takes back a resignation or a draw, or else a move. Says whether there was one.
    pub fn undo(&mut self) -> bool {
        let declaration = self.game.retract().map(Act::Declaration);
        let Some(act) = declaration.or_else(|| self.game.undo().map(Act::Move)) else {
            return false;
        };
        self.undone.push(act);
        true
    }

    /// Takes back all that came after this many `plies`.
    pub fn undo_to(&mut self, plies: usize) {
        self.undone
            .extend(self.game.retract().map(Act::Declaration));
        while self.game.moves().len() > plies && self.undo() {}
    }

    /// Repeats what was last taken back. Says whether there was anything.
    pub fn redo(&mut self) -> bool {
        match self.undone.pop() {
            Some(Act::Move(chess_move)) => self.game.play(chess_move),
            Some(Act::Declaration(ending)) => self.game.declare(ending),
            None => return false,
        }
        true
    }
}
