//! Judging a Python file's `pull` and `winnings` by calling them, which `functions.py` does.

use std::collections::BTreeSet;

use arcade_core::{quote, visible};
use serde::Deserialize;

use super::SlotMachine;
use super::rules::Reels;
use super::symbols::Symbols;
use crate::report::{Evidence, Verdict};
use crate::style::Code;

/// What `functions.py` prints.
#[derive(Deserialize)]
struct Calls {
    /// Those of the two that the file defines or imports.
    functions: Vec<String>,
    /// The first result of `pull` that is no list of three strings.
    odd_pull: Option<Returned>,
    /// The results of `winnings` for the words that `pull` gave.
    own: Vec<Payout>,
    /// Its results for the lab's own words.
    usual: Vec<Payout>,
}

/// A value or an error, as Python shows it.
#[derive(Deserialize)]
struct Returned {
    kind: String,
    text: String,
    is_error: bool,
}

#[derive(Deserialize)]
struct Payout {
    words: [String; 3],
    result: Returned,
}

impl Returned {
    /// This completes a sentence whose subject is the call.
    fn describe(&self) -> String {
        let text = visible(&self.text);
        if self.is_error {
            format!("stops with {}: {text}", visible(&self.kind))
        } else {
            format!("returns {text}")
        }
    }

    /// A function that stops here may work in the game, unless it takes other arguments.
    fn may_be_our_fault(&self) -> bool {
        self.is_error && !(self.kind == "TypeError" && self.text.contains("positional argument"))
    }

    /// Whether the payout may be in here, as in `(5, "winner")`.
    fn may_hold_payout(&self) -> bool {
        !self.is_error && !["int", "float", "bool", "NoneType"].contains(&&*self.kind)
    }
}

impl SlotMachine {
    /// The verdicts on `pull` and on `winnings`.
    pub(super) fn judge_functions(&self, code: &Code) -> [Verdict; 2] {
        if code.obstacle().is_some() {
            return [Verdict::NotRun, Verdict::NotRun];
        }
        let calls = code.ask::<Calls>(include_str!("functions.py"), &self.symbols);
        type Judge = fn(&SlotMachine, &Code, usize, &Calls) -> Verdict;
        let judges: [(&str, Judge); 2] = [
            ("pull", Self::judge_pull),
            ("winnings", Self::judge_winnings),
        ];
        let line_of = |name: &str| {
            let is_imported = calls
                .iter()
                .any(|calls| calls.functions.iter().any(|known| known == name));
            code.line_of(name)
                .or_else(|| is_imported.then(|| code.first_mention(name)))
        };
        judges.map(|(name, judge)| match (line_of(name), &calls) {
            (Some(line), Ok(calls)) => judge(self, code, line, calls),
            (Some(line), Err(_)) => {
                let message = format!("{name} could not be called apart from the game.");
                Verdict::Human(code.evidence(&[line], &message))
            }
            (None, _) => Verdict::Fail(Evidence::plain(format!(
                "There is no function named {name}."
            ))),
        })
    }

    fn judge_pull(&self, code: &Code, line: usize, calls: &Calls) -> Verdict {
        if let Some(odd) = &calls.odd_pull {
            let message = format!(
                "pull() {}. It should return a list of three strings.",
                odd.describe()
            );
            let evidence = code.evidence(&[line], &message);
            return if odd.may_be_our_fault() {
                Verdict::Human(evidence)
            } else {
                Verdict::Fail(evidence)
            };
        }
        match self.read_payouts(&calls.own) {
            Ok(_) => Verdict::PassAt(line),
            Err(word) => {
                let message = format!(
                    "pull() gives {}, which was not understood as a symbol.",
                    quote(word)
                );
                Verdict::Human(code.evidence(&[line], &message))
            }
        }
    }

    fn judge_winnings(&self, code: &Code, line: usize, calls: &Calls) -> Verdict {
        let own = self.read_payouts(&calls.own).unwrap_or_default();
        if let Some((result, message)) = self.first_wrong(&own) {
            let evidence = code.evidence(&[line], &message);
            let is_unclear = result.may_be_our_fault() || result.may_hold_payout();
            return if is_unclear {
                Verdict::Human(evidence)
            } else {
                Verdict::Fail(evidence)
            };
        }
        let tried: BTreeSet<Reels> = own.iter().map(|&(reels, _)| reels).collect();
        let usual = self.read_payouts(&calls.usual).unwrap_or_default();
        match self
            .first_wrong(&usual)
            .filter(|_| tried.len() < usual.len())
        {
            Some((_, message)) => {
                let message = format!(
                    "{message} But pull() does not show how this program spells all the symbols."
                );
                Verdict::Human(code.evidence(&[line], &message))
            }
            None => Verdict::PassAt(line),
        }
    }

    /// Gives each payout its symbols, or gives the first word that stands for none.
    fn read_payouts<'a>(&self, payouts: &'a [Payout]) -> Result<Vec<(Reels, &'a Payout)>, &'a str> {
        let spellings = payouts.iter().flat_map(|payout| &payout.words);
        let symbols = Symbols::of_spellings(&self.symbols, spellings);
        let read = |payout: &'a Payout| {
            let [left, middle, right] =
                (payout.words.each_ref()).map(|word| symbols.of_spelling(word).ok_or(&**word));
            Ok(([left?, middle?, right?], payout))
        };
        payouts.iter().map(read).collect()
    }

    /// The first result that is not the right payout, and the words for it.
    fn first_wrong<'a>(&self, payouts: &[(Reels, &'a Payout)]) -> Option<(&'a Returned, String)> {
        let is_wrong = |&&(reels, Payout { result, .. }): &&(Reels, &Payout)| {
            result.is_error || result.text.parse() != Ok(self.winnings(reels) as f64)
        };
        let &(reels, Payout { words, result }) = payouts.iter().find(is_wrong)?;
        let message = format!(
            "winnings([{}]) {}, and should return {}. It is wrong for {} of {} combinations.",
            words.each_ref().map(|word| quote(word)).join(", "),
            result.describe(),
            self.winnings(reels),
            payouts.iter().filter(is_wrong).count(),
            payouts.len()
        );
        Some((result, message))
    }
}
