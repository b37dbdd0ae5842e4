//! Which games reach the high scores. An error with the file never stops the game.

use arcade_core::{Result, report, visible};
use jiff::ZonedDateTime;

use crate::files::{Entry, HighScores};
use arcade_tetris::bonus::{Mode, Setup, Tetris};
use arcade_tetris::classic::{Size, State};

/// The high scores for this size of board, and the index among them of the game that has ended.
#[derive(Clone, Copy, Default)]
pub struct Ranking<'a> {
    pub table: &'a [Entry],
    pub place: Option<usize>,
}

pub struct Scorer {
    size: Size,
    seed: u64,
    scores: HighScores,
    place: Option<usize>,
    /// The present game is played by hand, and has not been entered.
    may_enter: bool,
    error: Option<String>,
}

impl Scorer {
    pub fn new(setup: &Setup) -> Self {
        Self {
            size: setup.board.size(),
            seed: setup.seed,
            scores: HighScores::default(),
            place: None,
            may_enter: true,
            error: None,
        }
    }

    pub fn load(&mut self) {
        self.take(HighScores::load().map(|scores| (scores, self.place)));
    }

    pub fn start_game(&mut self) {
        (self.may_enter, self.place) = (true, None);
    }

    pub fn disqualify(&mut self) {
        self.may_enter = false;
    }

    /// Enters a game that ends in bonus mode. One that is given up counts only if it has scored.
    pub fn end_game(&mut self, tetris: &Tetris) {
        let (score, state) = (tetris.game().score, tetris.game().state);
        let counts = tetris.mode() == Mode::Bonus && (score > 0 || state == State::Over);
        if std::mem::take(&mut self.may_enter) && counts {
            let (date, seed) = (ZonedDateTime::now().date(), self.seed);
            self.take(HighScores::enter(self.size, Entry { score, date, seed }));
        }
    }

    pub fn ranking(&self) -> Ranking<'_> {
        let (table, place) = (self.scores.table(self.size), self.place);
        Ranking { table, place }
    }

    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    pub fn report_error(&self) {
        if let Some(error) = &self.error {
            report(format_args!("tetris-cli: {error}"));
        }
    }

    fn take(&mut self, outcome: Result<(HighScores, Option<usize>)>) {
        match outcome {
            Ok(known) => (self.scores, self.place) = known,
            Err(error) => self.error = Some(visible(&error.to_string())),
        }
    }
}
