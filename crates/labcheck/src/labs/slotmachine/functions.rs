//! Judging a Python file's `pull` and `winnings` by calling them, which `functions.py` does.

use std::collections::BTreeSet;

use arcade_core::{Interruption, quote, visible};
use serde::Deserialize;

use super::rules::{Reels, SlotMachine};
use super::symbols::Symbols;
use crate::report::{Evidence, Verdict};
use crate::sandbox::Program;
use crate::style::{Code, ask_python};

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

/// A value or an error.
#[derive(Deserialize)]
struct Returned {
    kind: Kind,
    /// As Python shows it.
    text: String,
    number: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    /// A number, a truth value or `None`.
    Plain,
    /// Any other value, which may hold the payout, as `(5, "winner")` does.
    Other,
    /// The function takes other arguments than the lab's.
    Refusal,
    /// Any other error. The function may still work inside the game.
    Error,
}

#[derive(Deserialize)]
struct Payout {
    words: [String; 3],
    result: Returned,
}

/// What makes the verdict on a function that does not pass, and the message for it.
type Fault = (fn(Evidence) -> Verdict, String);

impl Returned {
    /// This completes a sentence whose subject is the call.
    fn describe(&self) -> String {
        match self.kind {
            Kind::Plain | Kind::Other => format!("returns {}", visible(&self.text)),
            Kind::Refusal | Kind::Error => format!("stops with {}", visible(&self.text)),
        }
    }
}

impl SlotMachine {
    /// The verdicts on `pull` and on `winnings`.
    pub(super) fn judge_functions(
        &self,
        code: &Code,
        program: &Program,
        signal: &Interruption,
    ) -> [Verdict; 2] {
        if code.obstacle().is_some() {
            return [Verdict::NotRun, Verdict::NotRun];
        }
        let flags = ["-c", include_str!("functions.py")];
        let calls = ask_python::<Calls>(program, &flags, &self.symbols, signal);
        type Judge = fn(&SlotMachine, &Calls) -> Option<Fault>;
        let judges: [(&str, Judge); 2] = [
            ("pull", Self::judge_pull),
            ("winnings", Self::judge_winnings),
        ];
        judges.map(|(name, judge)| {
            let is_imported = (calls.iter().flat_map(|it| &it.functions)).any(|it| it == name);
            let import = is_imported.then(|| code.first_mention(name));
            let Some(line) = code.line_of(name).or(import) else {
                let message = format!("There is no function named {name}.");
                return Verdict::Fail(Evidence::plain(message));
            };
            let fault = match &calls {
                Ok(calls) => judge(self, calls),
                Err(_) => doubt(format!("{name} could not be called apart from the game.")),
            };
            match fault {
                Some((verdict, message)) => verdict(code.evidence(&[line], &message)),
                None => Verdict::PassAt(line),
            }
        })
    }

    fn judge_pull(&self, calls: &Calls) -> Option<Fault> {
        if let Some(odd) = &calls.odd_pull {
            let result = odd.describe();
            let message = format!("pull() {result}. It should return a list of three strings.");
            return match odd.kind {
                Kind::Error => doubt(message),
                _ => Some((Verdict::Fail, message)),
            };
        }
        let word = quote(self.read_payouts(&calls.own).err()?);
        doubt(format!(
            "pull() gives {word}, which was not understood as a symbol."
        ))
    }

    fn judge_winnings(&self, calls: &Calls) -> Option<Fault> {
        let own = self.read_payouts(&calls.own).unwrap_or_default();
        if let Some((result, message)) = self.first_wrong(&own) {
            return match result.kind {
                Kind::Error | Kind::Other => doubt(message),
                Kind::Plain | Kind::Refusal => Some((Verdict::Fail, message)),
            };
        }
        let tried: BTreeSet<Reels> = own.iter().map(|&(reels, _)| reels).collect();
        let usual = self.read_payouts(&calls.usual).unwrap_or_default();
        let wrong = self.first_wrong(&usual);
        let (_, message) = wrong.filter(|_| tried.len() < usual.len())?;
        doubt(format!(
            "{message} But pull() does not show how this program spells all the symbols."
        ))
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
            result.number != Some(self.winnings(reels) as f64)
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

fn doubt(message: String) -> Option<Fault> {
    Some((Verdict::Human, message))
}
