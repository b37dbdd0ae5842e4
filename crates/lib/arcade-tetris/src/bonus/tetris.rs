//! The classic game with its bonus switch.

use std::time::Duration;

use super::goal::{Goal, TIME_LIMIT};
use super::kicks::{clockwise, turn_with_kicks};
use super::levels::{ROWS_PER_LEVEL, drop_rubble};
use super::supply::Supply;
use crate::classic::{Board, Dealer, FallingPiece, Game, Move, Piece, State};

/// Which rules are in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The tutorial's rules alone.
    Classic,
    /// The tutorial's rules with the bonus rules around them.
    Bonus,
}

/// Anything that changes the game. A setup and a list of these are a whole recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A move that both modes have.
    Classic(Move),
    /// Turns bonus mode on or off.
    SwitchMode,
    /// Turns the falling piece clockwise, in bonus mode.
    Clockwise,
    /// Swaps the falling piece with the held one, in bonus mode.
    Hold,
    /// Lets one millisecond pass.
    Wait,
    /// Starts a new game, for this goal.
    PlayFor(Goal),
}

/// All that is settled before the first move.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// The seed of every draw.
    pub seed: u64,
    /// The board at the start of the first game.
    pub board: Board,
    /// The mode at the start.
    pub mode: Mode,
    /// The goal at the start. It is in force only in bonus mode.
    pub goal: Goal,
    /// The level at which each game starts, one of [`LEVELS`](super::LEVELS).
    pub level: u64,
    /// The pieces that come before any is drawn.
    pub draws: Vec<Piece>,
    /// The pieces that replace the classic seven in bonus mode. It is never empty.
    pub piece_set: Option<Vec<Piece>>,
}

/// A run of games in either mode.
#[derive(Clone, Debug)]
pub struct Tetris {
    game: Game,
    supply: Supply,
    first_level: u64,
    goal: Goal,
    time: Duration,
    cleared_rows: Vec<usize>,
    held: Option<Piece>,
    /// There is one hold for each piece that is placed.
    may_hold: bool,
}

impl Tetris {
    /// Starts the first game of `setup`.
    pub fn new(setup: &Setup) -> Self {
        let mut supply = Supply::new(setup);
        Self {
            game: Game::new(setup.board.clone(), &mut supply),
            supply,
            first_level: setup.level,
            goal: setup.goal,
            time: Duration::ZERO,
            cleared_rows: Vec::new(),
            held: None,
            may_hold: true,
        }
    }

    /// The board, the falling piece and the score, which both modes keep in a classic game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The rules that are in force now.
    pub fn mode(&self) -> Mode {
        self.supply.mode
    }

    /// The level that the game has reached.
    pub fn level(&self) -> u64 {
        self.first_level + self.game.rows_removed / ROWS_PER_LEVEL
    }

    /// The goal that is in force now. The classic game is endless.
    pub fn goal(&self) -> Goal {
        match self.mode() {
            Mode::Classic => Goal::Endless,
            Mode::Bonus => self.goal,
        }
    }

    /// Whether the game has reached its goal. If so, it is over.
    pub fn has_reached_goal(&self) -> bool {
        self.goal().is_reached(self.game.rows_removed, self.time)
    }

    /// How long this game has been played in bonus mode.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The rows that the last piece completed in bonus mode, where they were, from the top down.
    pub fn cleared_rows(&self) -> &[usize] {
        &self.cleared_rows
    }

    /// Whether the falling piece rests on something, so that a tick would place it.
    pub fn has_landed(&self) -> bool {
        !self.game.falling_piece.moved(1, 0).fits(&self.game.board)
    }

    /// The piece that has been put aside, if there is one.
    pub fn held(&self) -> Option<&Piece> {
        self.held.as_ref()
    }

    /// The pieces that come next in bonus mode.
    pub fn preview(&self) -> impl Iterator<Item = &Piece> {
        self.supply.preview()
    }

    /// Where a drop would put the falling piece, when bonus mode shows that.
    pub fn ghost(&self) -> Option<FallingPiece> {
        let is_shown = self.mode() == Mode::Bonus && self.game.state != State::Over;
        let fall = (0..).map(|rows| self.game.falling_piece.moved(rows, 0));
        fall.take_while(|piece| is_shown && piece.fits(&self.game.board))
            .last()
    }

    /// Takes `action`, if the mode and the state of the game allow it.
    pub fn act(&mut self, action: Action) {
        let bonus_acts = self.mode() == Mode::Bonus && self.game.state == State::Playing;
        let falling = self.game.falling_piece;
        match action {
            Action::SwitchMode => self.switch_mode(),
            Action::Classic(Move::Restart) => self.restart(),
            Action::Classic(Move::Rotate) if bonus_acts => {
                turn_with_kicks(&mut self.game, falling.rotated());
            }
            Action::Classic(wanted) => self.play(wanted),
            Action::Clockwise if bonus_acts => turn_with_kicks(&mut self.game, clockwise(falling)),
            Action::Hold if bonus_acts && self.may_hold => self.hold(),
            Action::Clockwise | Action::Hold => {}
            Action::Wait => self.pass_time(Duration::from_millis(1)),
            Action::PlayFor(goal) => {
                self.goal = goal;
                self.restart();
            }
        }
        self.end_at_goal();
    }

    /// Moves the clock on, in bonus mode. Nothing falls: that takes a tick.
    pub fn pass_time(&mut self, time: Duration) {
        if self.mode() == Mode::Bonus && self.game.state != State::Over {
            self.time = self.time.saturating_add(time);
            if self.goal == Goal::Timed {
                self.time = self.time.min(TIME_LIMIT);
            }
            self.end_at_goal();
        }
    }

    fn end_at_goal(&mut self) {
        if self.has_reached_goal() {
            self.game.state = State::Over;
        }
    }

    fn switch_mode(&mut self) {
        self.supply.mode = match self.mode() {
            Mode::Classic => Mode::Bonus,
            Mode::Bonus => Mode::Classic,
        };
    }

    fn restart(&mut self) {
        self.supply.restart(self.first_level);
        self.game.play(Move::Restart, &mut self.supply);
        self.time = Duration::ZERO;
        self.cleared_rows.clear();
        self.held = None;
        self.may_hold = true;
    }

    fn play(&mut self, wanted: Move) {
        let placed_before = self.game.pieces_placed;
        let may_place = wanted == Move::Drop || self.has_landed();
        let full_rows = may_place.then(|| self.rows_full_after_drop());
        self.game.play(wanted, &mut self.supply);
        if self.game.pieces_placed > placed_before {
            self.cleared_rows = full_rows.unwrap_or_default();
            let level = self.level();
            self.supply.level = level;
            self.may_hold = true;
            if self.mode() == Mode::Bonus && self.game.state != State::Over {
                drop_rubble(&mut self.game, level, &mut self.supply.bonus_chance);
            }
        }
    }

    fn rows_full_after_drop(&self) -> Vec<usize> {
        let Some(ghost) = self.ghost() else {
            return Vec::new();
        };
        let rows = self.game.board.rows();
        let is_full = |&row: &usize| {
            let gaps = rows[row].iter().filter(|cell| cell.is_none()).count();
            gaps == ghost.cells().filter(|cell| cell.0 == row as isize).count()
        };
        (0..rows.len()).filter(is_full).collect()
    }

    /// Puts the falling piece aside, and starts the one that was there, or else the next.
    fn hold(&mut self) {
        let taken_out = self.held.replace(self.game.falling_piece.piece);
        let piece = taken_out.unwrap_or_else(|| self.supply.deal());
        self.game.new_falling_piece(piece);
        self.may_hold = false;
    }
}
