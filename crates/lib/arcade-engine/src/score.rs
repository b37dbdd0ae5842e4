//! How good a position is for the side to move.

/// Hundredths of a pawn, or a win or a loss with its distance.
pub(crate) type Score = i32;

/// The longest line that a search follows, in plies.
pub(crate) const MAX_PLIES: usize = 128;

/// A draw. In Simplified Chess it is the score of a repeated position.
pub(crate) const DRAW: Score = 0;
/// No evaluation is further from a draw than this.
pub(crate) const MAX_EVALUATION: Score = 20_000;
/// A win at the root. Each ply on the way to it costs one point, so the shortest is preferred.
const WIN: Score = 30_000;
/// Any score beyond this is a win, however far off.
const SLOWEST_WIN: Score = 29_000;
/// A bound that is greater than every score.
pub(crate) const INFINITY: Score = WIN + 1;

/// The score of winning `ply` plies from the root.
pub(crate) fn win_at(ply: usize) -> Score {
    WIN - ply as Score
}

/// The score of losing `ply` plies from the root.
pub(crate) fn loss_at(ply: usize) -> Score {
    -win_at(ply)
}

/// Whether `score` is a forced win or loss.
pub(crate) fn is_decisive(score: Score) -> bool {
    is_win(score.abs())
}

pub(crate) fn is_win(score: Score) -> bool {
    score > SLOWEST_WIN
}

pub(crate) fn is_loss(score: Score) -> bool {
    is_win(-score)
}

/// The plies to the end of the game, for a decisive `score`.
pub(crate) fn plies_to_end(score: Score) -> i32 {
    WIN - score.abs()
}

/// What a search makes of a position, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// An advantage, in hundredths of a pawn.
    Centipawns(i32),
    /// A forced win in this many moves; if negative, a forced loss.
    WinIn(i32),
}

impl Verdict {
    pub(crate) fn of(score: Score) -> Self {
        if is_decisive(score) {
            Self::WinIn(score.signum() * ((plies_to_end(score) + 1) / 2))
        } else {
            Self::Centipawns(score)
        }
    }
}

/// The scores that matter to a search: those above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    /// What the side to move is already sure of.
    pub alpha: Score,
    /// What the opponent is already sure of, and so will not let the side to move reach.
    pub beta: Score,
}

impl Window {
    /// The window that holds every score.
    pub const FULL: Self = Self {
        alpha: -INFINITY,
        beta: INFINITY,
    };

    /// The empty window that asks only: is the score at least `beta`?
    pub fn at(beta: Score) -> Self {
        Self {
            alpha: beta - 1,
            beta,
        }
    }

    /// The window as the opponent sees it.
    pub fn flipped(self) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
        }
    }

    /// Whether an exact score is wanted, as it is along the principal variation.
    pub fn is_open(self) -> bool {
        self.beta - self.alpha > 1
    }
}
