//! Moves that deserve a deeper or a shallower search than the rest.

use arcade_chess::Move;

use super::Search;
use super::node::{Branch, Expect, Node};
use crate::score::{Score, Window, is_decisive};
use crate::table::Bound;

/// From this depth on, a position that the table has no move for loses a ply.
const UNFAMILIAR_DEPTH: i32 = 4;
/// From this depth on, the table's move is tested for being the only good one.
const SINGULAR_DEPTH: i32 = 6;
/// That move must come from a search at most this many plies shallower.
const SINGULAR_STALENESS: i32 = 3;
/// For each ply of depth: how far below that move all the others must fall.
const SINGULAR_MARGIN: Score = 2;
/// If they fall this much further still, the move gets a second ply.
const LONE_MARGIN: Score = 25;
/// The plies that it loses if it is only one of several refutations.
const COMMON_REDUCTION: i32 = 2;

/// Late moves are reduced from this depth on.
const REDUCTION_DEPTH: i32 = 3;
/// Reductions are worked out in these fractions of a ply.
const PLY: i32 = 1024;
/// The reduction that every late move starts with.
const BASE_REDUCTION: i32 = 800;
/// What is added for each doubling of the depth times each doubling of the move's order.
const LATENESS_REDUCTION: i32 = 192;
/// The history that is worth one ply.
const MERIT_PER_PLY: i32 = 8000;

impl Search<'_> {
    /// Singular extension: the extra plies for `branch`, if it is the table's move.
    ///
    /// It gains depth when a shallower search finds nothing near as good, and loses some when it is
    /// only one of several refutations. An attack on the king gains none: it is reduced less, and
    /// that plays better.
    pub(super) fn extension(&mut self, node: &Node, branch: &Branch) -> i32 {
        // Without this limit, a long run of only moves would never end.
        let is_overlong = node.ply as i32 >= 2 * self.root_depth;
        let Some(promised) = node.promised_score(branch.step).filter(|_| !is_overlong) else {
            return 0;
        };
        let rival = promised - SINGULAR_MARGIN * node.depth;
        let shallower = Node {
            depth: (node.depth - 1) / 2,
            window: Window::at(rival),
            ..*node
        };
        let (score, _) = self.search_moves(&shallower, Some(branch.step));
        if score < rival {
            let is_lone = score < rival - LONE_MARGIN && !node.window.is_open();
            1 + i32::from(is_lone)
        } else if promised >= node.window.beta || node.expect == Expect::Cutoff {
            -COMMON_REDUCTION
        } else {
            0
        }
    }
}

impl Node<'_> {
    /// The least that the table says `step` scores, if that is sure enough to test the others against.
    fn promised_score(&self, step: Move) -> Option<Score> {
        let entry = self.entry.filter(|entry| entry.best_move == Some(step))?;
        let is_reliable = entry.depth >= self.depth - SINGULAR_STALENESS
            && entry.bound != Bound::AtMost
            && !is_decisive(entry.score);
        (self.depth >= SINGULAR_DEPTH && is_reliable).then_some(entry.score)
    }

    /// Late move reduction: the later a quiet move comes, the less likely it is to be best.
    pub(super) fn late_move_reduction(&self, branch: &Branch) -> i32 {
        let is_principal = self.window.is_open();
        let is_late = branch.order > usize::from(is_principal) && self.depth >= REDUCTION_DEPTH;
        let Some(merit) = branch.quiet_merit.filter(|_| is_late) else {
            return 0;
        };
        let lateness =
            log2_in_sixteenths(self.depth as u32) * log2_in_sixteenths(branch.order as u32 + 1);
        let plies = i32::from(self.expect == Expect::Cutoff) + i32::from(!self.is_improving)
            - i32::from(is_principal)
            - i32::from(branch.gives_check);
        let reduction = BASE_REDUCTION + lateness * LATENESS_REDUCTION / (16 * 16) + plies * PLY
            - merit * PLY / MERIT_PER_PLY;
        (reduction / PLY).max(0)
    }

    /// A position with no remembered move is slow to search well, and was not important before.
    pub(super) fn unfamiliar_reduction(&self) -> i32 {
        let is_unfamiliar = self.remembered_move().is_none();
        let matters = self.window.is_open() || self.expect == Expect::Cutoff;
        i32::from(self.depth >= UNFAMILIAR_DEPTH && is_unfamiliar && matters)
    }
}

/// A logarithm, straight between the powers of two. Floating point could differ between machines.
fn log2_in_sixteenths(number: u32) -> i32 {
    let whole = number.ilog2();
    (16 * whole + ((16 * number) >> whole) - 16) as i32
}
