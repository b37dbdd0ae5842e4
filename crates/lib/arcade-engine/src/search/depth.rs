//! Moves that deserve a deeper or a shallower search than the rest.

use arcade_chess::Move;

use super::Search;
use super::node::{Branch, Expect, Node};
use crate::score::{Score, Window, is_decisive};
use crate::table::Bound;

/// From this depth on, a position that the table has no move for is searched one ply less deeply.
const NO_TABLE_MOVE_DEPTH: i32 = 4;
/// From this depth on, the table's move is tested for being the only good one.
const SINGULAR_DEPTH: i32 = 6;
/// That move must come from a search at most this many plies shallower.
const SINGULAR_STALENESS: i32 = 3;
/// For each ply of depth: how far below that move all the others must fall.
const SINGULAR_MARGIN: Score = 2;
/// If they fall this much further still, the move gets a second ply.
const DOUBLE_EXTENSION_MARGIN: Score = 25;
/// The table's move is searched this many plies less deeply if other moves cause a cutoff too.
const NEGATIVE_EXTENSION: i32 = 2;

/// Late moves are reduced from this depth on.
const REDUCTION_DEPTH: i32 = 3;
/// Reductions are worked out in these fractions of a ply.
const PLY: i32 = 1024;
/// The reduction that every late move starts with.
const BASE_REDUCTION: i32 = 800;
/// What is added for each doubling of the depth times each doubling of the move's order.
const LATENESS_REDUCTION: i32 = 192;
/// This much history score takes one ply off the reduction.
const HISTORY_PER_PLY: i32 = 8000;

impl Search<'_> {
    /// Singular extension: the extra plies for `branch`, if it is the table's move.
    ///
    /// It gains depth when a shallower search finds nothing near as good, and loses some when it is
    /// only one of several refutations. An attack on the king gains none: it is reduced less, and
    /// that plays better.
    pub(super) fn extension(&mut self, node: &Node, branch: &Branch) -> i32 {
        // Without this limit, a long run of forced moves would be extended for ever.
        let is_overlong = node.ply as i32 >= 2 * self.root_depth;
        let Some(promised) = node
            .promised_score(branch.chess_move)
            .filter(|_| !is_overlong)
        else {
            return 0;
        };
        let rival = promised - SINGULAR_MARGIN * node.depth;
        let shallower = Node {
            depth: (node.depth - 1) / 2,
            window: Window::at(rival),
            ..*node
        };
        let (score, _) = self.search_moves(&shallower, Some(branch.chess_move));
        if score < rival {
            let extends_twice = score < rival - DOUBLE_EXTENSION_MARGIN && !node.window.is_open();
            1 + i32::from(extends_twice)
        } else if promised >= node.window.beta || node.expect == Expect::Cutoff {
            -NEGATIVE_EXTENSION
        } else {
            0
        }
    }
}

impl Node<'_> {
    /// The least that the table says `chess_move` scores, if that is sure enough to test the others
    /// against.
    fn promised_score(&self, chess_move: Move) -> Option<Score> {
        let entry = self
            .entry
            .filter(|entry| entry.best_move == Some(chess_move))?;
        let is_reliable = entry.depth >= self.depth - SINGULAR_STALENESS
            && entry.bound != Bound::AtMost
            && !is_decisive(entry.score);
        (self.depth >= SINGULAR_DEPTH && is_reliable).then_some(entry.score)
    }

    /// Late move reduction: the later a quiet move comes, the less likely it is to be best.
    pub(super) fn late_move_reduction(&self, branch: &Branch) -> i32 {
        let is_principal = self.window.is_open();
        let is_late = branch.order > usize::from(is_principal) && self.depth >= REDUCTION_DEPTH;
        let Some(history_score) = branch.quiet_history.filter(|_| is_late) else {
            return 0;
        };
        let lateness =
            log2_in_sixteenths(self.depth as u32) * log2_in_sixteenths(branch.order as u32 + 1);
        let plies = i32::from(self.expect == Expect::Cutoff) + i32::from(!self.is_improving)
            - i32::from(is_principal)
            - i32::from(branch.gives_check);
        let reduction = BASE_REDUCTION + lateness * LATENESS_REDUCTION / (16 * 16) + plies * PLY
            - history_score * PLY / HISTORY_PER_PLY;
        (reduction / PLY).max(0)
    }

    /// Internal iterative reduction: a position with no move in the table did not matter to earlier
    /// searches, and its moves are poorly ordered, so it is searched one ply less deeply.
    pub(super) fn no_table_move_reduction(&self) -> i32 {
        let has_no_table_move = self.table_move().is_none();
        let matters = self.window.is_open() || self.expect == Expect::Cutoff;
        i32::from(self.depth >= NO_TABLE_MOVE_DEPTH && has_no_table_move && matters)
    }
}

/// The base-2 logarithm, interpolated between the powers of two. It uses integers because floating
/// point could differ between machines.
fn log2_in_sixteenths(number: u32) -> i32 {
    let whole = number.ilog2();
    (16 * whole + ((16 * number) >> whole) - 16) as i32
}
