//! The search: alpha-beta, deepened one ply at a time.
//!
//! | File | Its job |
//! |---|---|
//! | `root` | Iterative deepening, aspiration windows, and the choice of a move |
//! | `alpha_beta` | The search of one position: principal variation search |
//! | `node` | What is known about a position, and about a move from it |
//! | `learning` | What one position teaches the rest: killers, history and corrections |
//! | `quiescence` | Playing out captures, so that only calm positions are evaluated |
//! | `endings` | Where a line stops: wins, losses, draws and repetition |
//! | `pruning` | Positions and moves that are not worth a search |
//! | `depth` | Moves that deserve a deeper or a shallower one |
//! | `proof` | Short forced wins, which pruning could hide |

mod alpha_beta;
mod depth;
mod endings;
mod learning;
mod node;
mod proof;
mod pruning;
mod quiescence;
mod root;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use arcade_chess::{Game, Move, MoveList, Position};

use crate::eval::Weights;
use crate::history::{History, MoveKey, Recent};
use crate::score::{MAX_PLIES, Score, Verdict};
use crate::table::Table;
pub(crate) use root::Candidate;

/// How often the observer is asked whether to stop: a few times a millisecond.
const NODES_BETWEEN_STOP_CHECKS: u64 = 512;
/// The first ply is finished whatever the limits, so that there is a sensible move to give, unless
/// it takes more nodes than this. Among a dozen queens the captures alone could take hours.
const FIRST_PLY_NODES: u64 = 3000;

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

impl Limits {
    /// The legal moves of `position` that may be considered.
    pub(crate) fn moves(&self, position: &Position) -> MoveList {
        let mut moves = position.legal_moves();
        if moves
            .iter()
            .any(|chess_move| self.only.contains(chess_move))
        {
            moves.retain(|chess_move| self.only.contains(chess_move));
        }
        moves
    }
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

/// Ends a search when the flag is set.
impl Observer for &AtomicBool {
    fn must_stop(&mut self) -> bool {
        self.load(Ordering::Relaxed)
    }
}

/// What a search keeps about one ply of the line that it is following.
#[derive(Clone, Default)]
struct Frame {
    /// The move being searched from here.
    played: Option<MoveKey>,
    /// The evaluation here, unless the king is attacked.
    evaluation: Option<Score>,
    /// The quiet move that last caused a cutoff at this ply.
    killer: Option<Move>,
    /// The best line found from here.
    line: Vec<Move>,
}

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
            frames: vec![Frame::default(); MAX_PLIES + 1],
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
        if (self.root_depth > 1 || self.nodes > FIRST_PLY_NODES)
            && (is_spent
                || self.nodes.is_multiple_of(NODES_BETWEEN_STOP_CHECKS)
                    && self.observer.must_stop())
        {
            self.stopped = true;
        }
    }

    /// The two moves that led to `ply`.
    fn recent(&self, ply: usize) -> Recent {
        [1, 2].map(|back| self.frames[ply.checked_sub(back)?].played)
    }
}
