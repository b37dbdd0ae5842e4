//! The engine: what it remembers between searches, and the ways to ask it for a move.

use std::collections::TryReserveError;
use std::sync::atomic::{AtomicBool, Ordering};

use arcade_chess::{Color, Game, Move};
use arcade_core::Chance;

use crate::eval::Weights;
use crate::history::History;
use crate::level::Level;
use crate::score::Verdict;
use crate::search::{Candidate, Limits, Observer, Report, Search};
use crate::table::Table;

/// The computer accepts a draw when it is behind by this much.
const BEHIND: i32 = -75;
/// From this move on it also accepts one when it is no further ahead than [`LEVEL_GAME`].
const LONG_GAME: u32 = 30;
const LEVEL_GAME: i32 = 20;

/// A chess player for either game.
pub struct Engine {
    table: Table,
    history: History,
    /// Weights on trial, in place of the fitted ones.
    weights: Option<Weights>,
}

/// Ends a search when the flag is set.
impl Observer for &AtomicBool {
    fn must_stop(&mut self) -> bool {
        self.load(Ordering::Relaxed)
    }
}

impl Engine {
    /// The size of a new engine's transposition table.
    pub const MEGABYTES: usize = 16;

    /// An engine that remembers nothing yet.
    pub fn new() -> Self {
        Self {
            table: Table::new(Self::MEGABYTES),
            history: History::new(),
            weights: None,
        }
    }

    /// An engine for the tuner's short searches, which evaluates with `weights`.
    pub fn with_weights(weights: Weights) -> Self {
        Self {
            table: Table::new(1),
            history: History::new(),
            weights: Some(weights),
        }
    }

    /// Gives the transposition table a new size, or leaves it if there is not the memory.
    pub fn resize(&mut self, megabytes: usize) -> Result<(), TryReserveError> {
        self.table.resize(megabytes)
    }

    /// Forgets all that earlier searches learned.
    pub fn forget(&mut self) {
        self.table.clear();
        self.history = History::new();
    }

    /// Searches at full strength within `limits`. It finds nothing only if there is no legal move.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        observer: &mut dyn Observer,
    ) -> Option<Report> {
        let mut moves = game.position().legal_moves();
        if moves.iter().any(|step| limits.only.contains(step)) {
            moves.retain(|step| limits.only.contains(step));
        }
        let candidates = moves.into_iter().map(|step| Candidate { step, bias: 0 });
        self.run(game, limits, observer, candidates.collect())
    }

    /// Searches as a player of `level` would. It finds nothing only if there is no legal move.
    ///
    /// The result depends only on `game` and `chance`, unless the `observer` cuts it short.
    pub fn search_at(
        &mut self,
        game: &Game,
        level: Level,
        chance: &mut Chance,
        observer: &mut dyn Observer,
    ) -> Option<Report> {
        let position = game.position();
        let candidates = level.candidates(position, Weights::fitted(position.rules()), chance);
        let mut limits = level.limits();
        if candidates.len() == 1 {
            limits.depth = Some(1);
        }
        self.forget();
        self.run(game, &limits, observer, candidates)
    }

    /// The move of a player of `level`, if there is a legal one. Setting `stop` hurries it.
    pub fn choose(
        &mut self,
        game: &Game,
        level: Level,
        chance: &mut Chance,
        mut stop: &AtomicBool,
    ) -> Option<Move> {
        self.search_at(game, level, chance, &mut stop)
            .map(|report| report.line[0])
    }

    /// Whether a player of `level`, who has the pieces of `color`, accepts the offer of a draw.
    pub fn accepts_draw(&mut self, game: &Game, color: Color, level: Level) -> bool {
        let position = game.position();
        if !position.rules().has_draws() {
            return false;
        }
        self.forget();
        let sign = if position.turn() == color { 1 } else { -1 };
        let most = if position.move_number() >= LONG_GAME {
            LEVEL_GAME
        } else {
            BEHIND
        };
        self.search(game, &level.limits(), &mut ())
            .is_some_and(|report| match report.verdict {
                Verdict::Centipawns(lead) => sign * lead <= most,
                Verdict::WinIn(moves) => sign * moves < 0,
            })
    }

    fn run(
        &mut self,
        game: &Game,
        limits: &Limits,
        observer: &mut dyn Observer,
        candidates: Vec<Candidate>,
    ) -> Option<Report> {
        let weights = self
            .weights
            .as_ref()
            .unwrap_or(Weights::fitted(game.position().rules()));
        Search::new(
            game,
            limits,
            observer,
            weights,
            &mut self.table,
            &mut self.history,
        )
        .run(candidates)
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}
