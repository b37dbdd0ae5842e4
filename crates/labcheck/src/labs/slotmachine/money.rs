//! Judging what pulls cost and pay.
//!
//! A balance shows only the sum of the two. A wrong price shifts every kind of pull alike, while a
//! wrong payout shifts one kind, so the kinds are compared before either is blamed.

use std::collections::BTreeSet;

use super::reader::Pull;
use super::rules::{Match, SlotMachine};
use super::{COST, JACKPOT, NONE_ALIKE, THREE_ALIKE, TWO_ALIKE};
use crate::labs::text::{Certainty, Findings};
use crate::reading::Shown;
use crate::rubric::Requirement;

/// A pull, with the money around it where that is shown.
pub struct Turn<'a> {
    pub pull: &'a Pull,
    pub before: Option<i64>,
    pub after: Option<Shown<i64>>,
}

impl Turn<'_> {
    /// The requirement that says what these reels pay.
    fn kind(&self) -> Requirement {
        match Match::of(self.pull.reels) {
            Match::Jackpot => JACKPOT,
            Match::ThreeAlike => THREE_ALIKE,
            Match::TwoAlike => TWO_ALIKE,
            Match::NoneAlike => NONE_ALIKE,
        }
    }
}

impl SlotMachine {
    /// Whether the balance moves by the rules, as far as it is shown.
    pub(super) fn adds_up(&self, turn: &Turn) -> bool {
        self.error(turn).is_none_or(|error| error == 0)
    }

    /// The winnings that are announced, if no sum that is announced is right.
    pub(super) fn wrongly_said(&self, turn: &Turn) -> Option<i64> {
        let Pull { said, reels, .. } = turn.pull;
        let is_right = said.iter().any(|said| self.is_winnings(said.value, *reels));
        said.first().filter(|_| !is_right).map(|said| said.value)
    }

    pub(super) fn judge_money(&self, turns: &[Turn], findings: &mut Findings) {
        let (mut right, mut wrong) = (BTreeSet::new(), Vec::new());
        for turn in turns {
            let (kind, line) = (turn.kind(), turn.pull.line);
            findings
                .seen
                .extend(self.error(turn).iter().flat_map(|_| [kind, COST]));
            if turn.pull.frames_above > 0 && !self.adds_up(turn) {
                findings.doubt(
                    COST,
                    line,
                    "Several reels stand between two balances, which do not add up for the last.",
                );
            } else if let Some(said) = self.wrongly_said(turn) {
                findings.fail(
                    kind,
                    line,
                    format!("{}, but the program says ${said}.", self.rule(turn)),
                );
            } else if self.error(turn) == Some(0) {
                right.insert(kind);
            } else if self.error(turn).is_some() {
                wrong.push(turn);
            }
            let is_net =
                |said: &Shown<i64>| said.value > 0 && said.value == self.net(turn.pull.reels);
            if turn.pull.said.first().is_some_and(is_net) && self.error(turn) == Some(0) {
                let note = "The winnings are shown less the price of the pull.";
                findings.note_unless_failed(kind, note);
            }
        }
        let Some(first) = wrong.first() else { return };
        let has_other_kind = wrong.iter().any(|turn| turn.kind() != first.kind());
        if has_other_kind
            && wrong
                .iter()
                .all(|turn| self.error(turn) == self.error(first))
        {
            return findings.fail(COST, first.pull.line, self.wrong_balance(first));
        }
        let mut blamed = BTreeSet::new();
        for turn in wrong.into_iter().filter(|turn| blamed.insert(turn.kind())) {
            let (requirement, certainty) = self.culprit(turn, &right);
            findings.add(
                requirement,
                certainty,
                turn.pull.line,
                self.wrong_balance(turn),
            );
        }
    }

    /// Judges what else is said of a pull, as when an `else` is missing.
    pub(super) fn judge_other_words(&self, turn: &Turn, findings: &mut Findings) {
        let Pull {
            said,
            reels,
            called_loss,
            ..
        } = turn.pull;
        let is_pair = Match::of(*reels) == Match::TwoAlike;
        // A pair is the commonest win, so it alone is blamed if every win is called a loss.
        if let Some(line) = called_loss.filter(|_| is_pair && self.net(*reels) >= 0) {
            let message = format!("{}, but the program calls it a loss.", self.rule(turn));
            findings.fail(TWO_ALIKE, line, message);
        }
        // After the last pull and above the first, other sums may be labelled like winnings.
        let is_inner = turn.pull.frames_above == 0
            && turn.after.is_some_and(|after| self.can_play(after.value));
        let other = said
            .iter()
            .find(|said| !self.is_winnings(said.value, *reels));
        if let Some(other) = other.filter(|_| is_inner && self.wrongly_said(turn).is_none()) {
            let message = format!(
                "{}, but the program also speaks of ${}.",
                self.rule(turn),
                other.value
            );
            findings.doubt(turn.kind(), other.line, &message);
        }
    }

    /// By how much the balance is off, if it is shown on both sides of the pull.
    fn error(&self, turn: &Turn) -> Option<i64> {
        Some(turn.after?.value - turn.before? - self.net(turn.pull.reels))
    }

    /// Whom to blame for a wrong `turn`, in a run where pulls of the `right_kinds` add up.
    fn culprit(
        &self,
        turn: &Turn,
        right_kinds: &BTreeSet<Requirement>,
    ) -> (Requirement, Certainty) {
        let kind = turn.kind();
        // Some programs charge only for a pull that loses.
        let may_be_free = self.error(turn) == Some(self.cost);
        let shows_price_is_right = |&other: &Requirement| !(may_be_free && other == NONE_ALIKE);
        if right_kinds.iter().any(shows_price_is_right) {
            (kind, Certainty::Sure)
        } else if kind == NONE_ALIKE || may_be_free && !turn.pull.said.is_empty() {
            (COST, Certainty::Likely)
        } else {
            (kind, Certainty::Likely)
        }
    }

    fn rule(&self, turn: &Turn) -> String {
        let [left, middle, right] = turn.pull.reels.map(|symbol| &self.symbols[symbol]);
        let alike = match Match::of(turn.pull.reels) {
            Match::Jackpot => &format!("three {}", self.jackpot_symbols()),
            Match::ThreeAlike => "three alike",
            Match::TwoAlike => "two alike",
            Match::NoneAlike => "no two alike",
        };
        let pays = match self.winnings(turn.pull.reels) {
            0 => "nothing".to_owned(),
            dollars => format!("${dollars}"),
        };
        format!("||{left}||{middle}||{right}|| has {alike} and pays {pays}")
    }

    fn wrong_balance(&self, turn: &Turn) -> String {
        let (before, after) = (
            turn.before.unwrap_or(0),
            turn.after.map_or(0, |after| after.value),
        );
        format!(
            "{}, but the balance went from ${before} to ${after}. With ${} for the pull, it should be ${}.",
            self.rule(turn),
            self.cost,
            before + self.net(turn.pull.reels)
        )
    }
}
