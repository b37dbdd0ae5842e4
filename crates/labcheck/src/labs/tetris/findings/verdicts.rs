//! The verdicts that the findings come to.

use arcade_core::list;

use super::{Case, ENOUGH_PIECES, Findings, Obstacle};
use crate::labs::Lab;
use crate::labs::tetris::{
    BLOCKED_TURN, BOARD, ENDING, HARD_DROP, MOVES, NO_CRASH, PIECES, RESTART,
};
use crate::labs::tetris::{ROWS, SCORE, START, TIMER, TURN, Tetris, WALLS};
use crate::report::{Entry, Evidence, Report, Verdict, counted};
use crate::rubric::{Requirement, Row};

const NO_HARD_DROP: &str = "The key space does not drop the piece.";

impl Findings {
    pub fn report(mut self, lab: &Tetris) -> Report {
        let rubric = lab.rubric();
        if !self.has_seen(Case::Started)
            && let Some(crash) = self.failures.remove(&NO_CRASH)
        {
            return Report::not_run(&rubric, crash);
        }
        self.judge_pieces();
        if let Some(turn) = self
            .pushed_turn
            .take()
            .filter(|_| !self.has_failed(BLOCKED_TURN))
        {
            self.doubt(BLOCKED_TURN, turn.clone());
            self.unread.get_or_insert(turn);
        }
        if let Some(boards) = self.missing_hard_drop.clone() {
            if lab.require_hard_drop {
                self.fail(HARD_DROP, Evidence::showing(NO_HARD_DROP.into(), boards));
            } else {
                let note = format!("{NO_HARD_DROP} The rubric does not ask for a hard drop.");
                self.notes.insert(note);
            }
        }
        if let Some(unit @ 2..) = self.points.unit().filter(|_| !self.has_failed(SCORE)) {
            self.notes
                .insert(format!("The score is {unit} times that of the tutorial."));
        }
        // A hard drop that is not asked for costs no point when another failure hides it.
        let is_optional = |row: &Row| row.requirement == HARD_DROP && !lab.require_hard_drop;
        let verdict = |row: &Row| match self.verdict(row) {
            Verdict::Hidden(..) if is_optional(row) => Verdict::Waived,
            verdict => verdict,
        };
        let games = counted(self.games as u64, "game");
        let mut report = Report {
            extent: format!(
                "{games}, {} placed",
                counted(self.pieces_placed as u64, "piece")
            ),
            entries: rubric
                .rows
                .iter()
                .map(|row| Entry::new(row, verdict(row)))
                .collect(),
            lab: rubric.lab.to_owned(),
            obstacle: None,
            unread: None,
            notes: self.notes.into_iter().collect(),
        };
        if let Some(evidence) = self.unread {
            // What was not reached has no reason of its own.
            for entry in &mut report.entries {
                if entry.verdict.needs_human() {
                    entry.verdict = Verdict::NotRun;
                }
            }
            report.leave_to_human(evidence);
        }
        report
    }

    fn judge_pieces(&mut self) {
        let missing = self.missing_pieces();
        let exhibit = std::mem::take(&mut self.odd_exhibit);
        if missing.is_empty() && !exhibit.is_empty() {
            let message = "The game has pieces of its own beside the seven.";
            let evidence = Evidence::showing(message.to_owned(), exhibit);
            self.doubt(PIECES, evidence.clone());
            self.unread.get_or_insert(evidence);
        } else if !missing.is_empty() && self.deals.len() >= ENOUGH_PIECES {
            let (missing, count) = (list(missing, "or"), self.deals.len());
            let mut message = format!("No {missing} was among {count} pieces.");
            if !exhibit.is_empty() {
                message += " This piece came, which is none of the seven.";
            }
            self.fail(PIECES, Evidence::showing(message, exhibit));
        }
    }

    fn verdict(&self, row: &Row) -> Verdict {
        let requirement = row.requirement;
        let cause = (row.hidden_by.iter().copied()).find(|&cause| self.has_failed(cause));
        let failure = self.failures.get(&requirement);
        // The restart is tried last, and what is in doubt may be the real hindrance.
        let hindrance = (self.hindrance).filter(|&it| it != RESTART && self.doubts.is_empty());
        match (failure, self.doubts.get(&requirement), cause) {
            (Some(_), _, Some(cause)) | (_, Some(_), Some(cause)) => Verdict::hidden(cause, None),
            (Some(failure), ..) => Verdict::Fail(failure.clone()),
            (_, Some(doubt), _) => Verdict::Human(doubt.clone()),
            _ if requirement == HARD_DROP && self.missing_hard_drop.is_some() => Verdict::Waived,
            _ if self.has_evidence(requirement) => Verdict::Pass,
            _ => match (&self.limit, cause.or(hindrance)) {
                (None, Some(cause)) => Verdict::hidden(cause, None),
                (None, None) => Verdict::Human(Evidence::plain("It never came up.".to_owned())),
                (Some(limit), _) => Verdict::Human(Evidence::plain(format!(
                    "It had not come up when the games ended at the limit {limit}."
                ))),
            },
        }
    }

    /// Whether enough has been seen for `requirement` to pass. The trials look for more than this.
    fn has_evidence(&self, requirement: Requirement) -> bool {
        use Obstacle::{Cells, Floor, LeftWall, RightWall};
        let count = |is_counted: fn(&&Case) -> bool| self.seen.iter().filter(is_counted).count();
        match requirement {
            BOARD => self.has_seen(Case::Started),
            PIECES => self.missing_pieces().is_empty(),
            START => self.has_seen(Case::DealtInTheMiddle),
            MOVES => self.has_seen(Case::Moved),
            WALLS => {
                self.has_seen_all([LeftWall, RightWall, Floor, Cells].map(Case::MoveStoppedBy))
            }
            TURN => count(|case| matches!(case, Case::Turned(_))) >= 4,
            BLOCKED_TURN => self.has_seen_all([RightWall, Floor].map(Case::TurnStoppedBy)),
            TIMER => self.has_seen(Case::FellAndPlaced),
            HARD_DROP => self.has_seen_all([Floor, Cells].map(Case::DroppedOn)),
            ROWS => self.has_seen_all([Case::ClearedSeveral, Case::ClearedAgain]),
            SCORE => self.has_seen_all([Case::ScoredSeveral, Case::ScoredAgain]),
            ENDING => self.has_seen(Case::Ended),
            RESTART => self.has_seen(Case::Restarted),
            NO_CRASH => self.has_seen(Case::Started) && self.unread.is_none(),
            _ => false,
        }
    }
}
