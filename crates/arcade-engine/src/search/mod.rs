//! The search: alpha-beta, deepened one ply at a time.
//!
//! | File | Its job |
//! |---|---|
//! | `root` | Iterative deepening, aspiration windows, and the choice of a move |
//! | `node` | The search of one position: principal variation search, and what it learns |
//! | `quiescence` | Playing out captures, so that only calm positions are evaluated |
//! | `endings` | Where a line stops: wins, losses, draws and repetition |
//! | `pruning` | Positions and moves that are not worth a search |
//! | `depth` | Moves that deserve a deeper or a shallower one |
//! | `proof` | Short forced wins, which pruning could hide |

mod depth;
mod endings;
mod node;
mod proof;
mod pruning;
mod quiescence;
mod root;

use std::ops::ControlFlow;

use arcade_chess::{Game, Move, Position};

use crate::eval::{Weights, evaluate, fade};
use crate::history::{Arrival, History, Recent};
use crate::score::{MOST_PLIES, Score, Verdict, is_decisive};
use crate::table::{Entry, Table};
pub(crate) use root::Candidate;

/// How often the observer is asked whether to stop: a few times a millisecond.
const NODES_BETWEEN_LOOKS: u64 = 512;

/// How far a search may go. The default has no limits.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// The most plies to deepen to.
    pub depth: Option<u32>,
    /// The most positions to visit.
    pub nodes: Option<u64>,
    /// The only moves to consider. If none of them is legal, all moves are.
    pub only: Vec<Move>,
}

/// What a search has found so far.
#[derive(Clone, Debug)]
pub struct Report {
    /// The depth that it has reached, in plies.
    pub depth: u32,
    /// The positions that it has visited.
    pub nodes: u64,
    /// How the game stands.
    pub verdict: Verdict,
    /// The best play for both sides, beginning with the move to make. It is never empty.
    pub line: Vec<Move>,
}

/// Watches a search, and can end it. `()` lets it run to its [`Limits`].
pub trait Observer {
    /// Whether the search must stop at once. This is asked very often.
    fn must_stop(&mut self) -> bool {
        false
    }

    /// Hears of each depth that is finished, and says whether to begin the next.
    fn deepened(&mut self, _report: &Report) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

impl Observer for () {}

/// What a search keeps about one ply of the line that it is following.
#[derive(Clone, Default)]
struct Frame {
    /// The move being searched from here.
    played: Option<Arrival>,
    /// The evaluation here, unless the king is attacked.
    evaluation: Option<Score>,
    /// The quiet move that last caused a cutoff at this ply.
    killer: Option<Move>,
    /// A move to leave out, while testing whether it is the only good one.
    excluded: Option<Move>,
    /// The best line found from here.
    line: Vec<Move>,
}

/// One search of one position.
pub(crate) struct Search<'a> {
    table: &'a mut Table,
    history: &'a mut History,
    weights: &'a Weights,
    observer: &'a mut dyn Observer,
    limits: &'a Limits,
    root: &'a Position,
    frames: Vec<Frame>,
    /// The keys of the game's positions and then the line's, up to the one being searched.
    keys: Vec<u64>,
    /// The depth of this iteration.
    root_depth: i32,
    nodes: u64,
    /// Once this is set, every score that comes back is meaningless.
    stopped: bool,
}

impl<'a> Search<'a> {
    pub fn new(
        game: &'a Game,
        limits: &'a Limits,
        observer: &'a mut dyn Observer,
        weights: &'a Weights,
        table: &'a mut Table,
        history: &'a mut History,
    ) -> Self {
        table.start_search();
        Self {
            table,
            history,
            weights,
            observer,
            limits,
            root: game.position(),
            frames: vec![Frame::default(); MOST_PLIES + 1],
            keys: game.positions().iter().map(Position::key).collect(),
            root_depth: 0,
            nodes: 0,
            stopped: false,
        }
    }

    /// Counts a node, and notices when the search must stop.
    fn count_node(&mut self) {
        self.nodes += 1;
        let is_spent = self.limits.nodes.is_some_and(|limit| self.nodes >= limit);
        // The first ply is always finished, so that there is a sensible move to give.
        if self.root_depth > 1
            && (is_spent
                || self.nodes.is_multiple_of(NODES_BETWEEN_LOOKS) && self.observer.must_stop())
        {
            self.stopped = true;
        }
    }

    /// The evaluation of `position` as the table keeps it, from its `entry` if there is one.
    fn evaluation(&self, position: &Position, entry: Option<Entry>) -> Score {
        entry.map_or_else(
            || evaluate(position, self.weights),
            |entry| entry.evaluation,
        )
    }

    /// The best guess at the score without searching: the `evaluation`, or better, the `entry`.
    fn estimate(position: &Position, evaluation: Score, entry: Option<Entry>) -> Score {
        let evaluation = fade(position, evaluation);
        let improves = |entry: &Entry| entry.settles(evaluation) && !is_decisive(entry.score);
        entry
            .filter(improves)
            .map_or(evaluation, |entry| entry.score)
    }

    /// The two moves that led to `ply`.
    fn recent(&self, ply: usize) -> Recent {
        [1, 2].map(|back| self.frames[ply.checked_sub(back)?].played)
    }
}
