//! Judging what pulls cost and pay.
//!
//! A balance shows only the sum of the two. A wrong price shifts every kind of pull alike, while a
//! wrong payout shifts one kind, so the kinds are compared before either is blamed.

use std::collections::BTreeSet;

use slotmachine::{JACKPOT, PULL_COST, Reels, THREE_ALIKE, TWO_ALIKE, winnings};

use super::findings::{Certainty, Findings};
use crate::reading::Shown;
use crate::rubric::Requirement::{self, Jackpot, NoneAlike, PullCost, ThreeAlike, TwoAlike};

pub const COST: i64 = PULL_COST as i64;

/// A pull, with the money around it where that is shown.
pub struct Turn {
    pub line: usize,
    pub reels: Reels,
    /// The winnings that the program announces.
    pub said: Option<Shown<i64>>,
    pub is_called_loss: bool,
    pub before: Option<i64>,
    pub after: Option<Shown<i64>>,
}

impl Turn {
    /// Whether the balance moves by the rules, as far as it is shown.
    pub fn adds_up(&self) -> bool {
        self.paid().is_none_or(|paid| paid == self.due())
    }

    fn due(&self) -> i64 {
        winnings(self.reels) as i64
    }

    /// The winnings that the balance shows, if the price was right.
    fn paid(&self) -> Option<i64> {
        Some(self.after?.value - self.before? + COST)
    }

    /// By how much the balance is off, beyond a wrong payout that the program itself announces.
    fn error(&self) -> Option<i64> {
        let paid = self.paid()?;
        Some(if self.is_wrongly_called() {
            0
        } else {
            paid - self.due()
        })
    }

    fn is_wrongly_called(&self) -> bool {
        match self.said {
            Some(said) => said.value != self.due(),
            None => self.is_called_loss && self.due() > 0 && self.paid() == Some(0),
        }
    }

    /// The requirement that says what these reels pay, and how they are described.
    fn kind(&self) -> (Requirement, &'static str) {
        match winnings(self.reels) {
            JACKPOT => (Jackpot, "three hearts"),
            THREE_ALIKE => (ThreeAlike, "three alike"),
            TWO_ALIKE => (TwoAlike, "two alike"),
            _ => (NoneAlike, "no two alike"),
        }
    }

    fn rule(&self) -> String {
        let [left, middle, right] = self.reels;
        let pays = if self.due() == 0 {
            "nothing".to_owned()
        } else {
            format!("${}", self.due())
        };
        format!(
            "||{left}||{middle}||{right}|| has {} and pays {pays}",
            self.kind().1
        )
    }

    fn wrong_balance(&self) -> String {
        let (before, after) = (
            self.before.unwrap_or(0),
            self.after.map_or(0, |after| after.value),
        );
        format!(
            "{}, but the balance went from ${before} to ${after}. With ${COST} for the pull, it should be ${}.",
            self.rule(),
            before - COST + self.due()
        )
    }
}

pub fn judge_money(turns: &[Turn], findings: &mut Findings) {
    for turn in turns {
        let requirement = turn.kind().0;
        if turn.paid().is_some() {
            findings.seen.extend([requirement, PullCost]);
        }
        if turn.is_wrongly_called() && !findings.has_problem(requirement) {
            let message = match turn.said {
                Some(said) => format!("{}, but the program says ${}.", turn.rule(), said.value),
                None => turn.wrong_balance(),
            };
            findings.fail(requirement, turn.line, message);
        }
    }
    let checked = turns
        .iter()
        .filter(|turn| turn.error().is_some() && !turn.is_wrongly_called());
    let (right, wrong): (Vec<&Turn>, Vec<&Turn>) =
        checked.partition(|turn| turn.error() == Some(0));
    let kinds = |turns: &[&Turn]| {
        turns
            .iter()
            .map(|turn| turn.kind().0)
            .collect::<BTreeSet<_>>()
    };
    let (right_kinds, wrong_kinds) = (kinds(&right), kinds(&wrong));
    let Some(first) = wrong.first() else {
        return;
    };
    if wrong_kinds.len() > 1 && wrong.iter().all(|turn| turn.error() == first.error()) {
        findings.fail(PullCost, first.line, first.wrong_balance());
        return;
    }
    for kind in wrong_kinds {
        if let Some(turn) = wrong.iter().find(|turn| turn.kind().0 == kind) {
            let (requirement, certainty) = culprit(turn, &right_kinds);
            findings.add(requirement, certainty, turn.line, turn.wrong_balance());
        }
    }
}

/// Whom to blame for a wrong `turn`, in a run where pulls of the `right_kinds` add up.
fn culprit(turn: &Turn, right_kinds: &BTreeSet<Requirement>) -> (Requirement, Certainty) {
    let kind = turn.kind().0;
    // Some programs charge only for a pull that loses.
    let may_be_free = turn.error() == Some(COST);
    let shows_price_is_right = |&other: &Requirement| !(may_be_free && other == NoneAlike);
    if right_kinds.iter().any(shows_price_is_right) {
        (kind, Certainty::Sure)
    } else if kind == NoneAlike || may_be_free && turn.said.is_some() {
        (PullCost, Certainty::Likely)
    } else {
        (kind, Certainty::Likely)
    }
}
