//! The lab `slotmachine`: pulls of three reels, from the starting money to the goal or to nothing.

mod functions;
mod judge;
mod limits;
mod money;
mod reader;
mod rules;
mod symbols;

use arcade_core::Result;

use super::Lab;
use crate::labs::text::statistics::Draws;
use crate::labs::text::{self, Plan, RareCase, Submission};
use crate::report::{Report, Verdict};
use crate::rubric::{Requirement, Row, Rubric};
use crate::style::{self, Code};
use limits::RareBalance;
use reader::Wording;
pub use rules::SlotMachine;

const START: Requirement = Requirement("start");
const CHANCE: Requirement = Requirement("chance");
const JACKPOT: Requirement = Requirement("jackpot");
const THREE_ALIKE: Requirement = Requirement("three_alike");
const TWO_ALIKE: Requirement = Requirement("two_alike");
const NONE_ALIKE: Requirement = Requirement("none_alike");
const COST: Requirement = Requirement("cost");
const ENDING: Requirement = Requirement("ending");
const PULL: Requirement = Requirement("pull");
const WINNINGS: Requirement = Requirement("winnings");

/// How many symbols a lab may have, from three.
const COUNT_WORDS: [&str; 6] = ["three", "four", "five", "six", "seven", "eight"];

impl Lab for SlotMachine {
    fn rubric(&self) -> Rubric {
        let (cost, last) = (self.cost, self.goal - 1);
        let ending = format!("Goes on while the player has ${cost} to ${last}, and no longer");
        let count = COUNT_WORDS[self.symbols.len() - 3];
        let rows = vec![
            START.row(format!("Starts with ${}", self.start), &[CHANCE, COST]),
            CHANCE.row(
                format!("Three reels of the {count} symbols, equally likely"),
                &[],
            ),
            JACKPOT.row(
                format!("Three {} pay ${}", self.jackpot_symbols(), self.jackpot),
                &[CHANCE],
            ),
            THREE_ALIKE.row(
                format!("Any other three alike pay ${}", self.three_alike),
                &[CHANCE],
            ),
            TWO_ALIKE.row(format!("Two alike pay ${}", self.two_alike), &[CHANCE]),
            NONE_ALIKE.row("Three different symbols pay nothing", &[CHANCE]),
            COST.row(format!("A pull costs ${cost}"), &[CHANCE]),
            ENDING.row(ending, &[CHANCE, COST]),
        ];
        Rubric {
            lab: "slotmachine",
            rows,
        }
    }

    fn settings(&self) -> Option<String> {
        let Self {
            start,
            cost,
            goal,
            jackpot,
            three_alike,
            two_alike,
            symbols,
            ..
        } = self;
        Some(format!(
            "# The player's money at first, the price of a pull, and the money that ends the game.\n\
             start = {start}\ncost = {cost}\ngoal = {goal}\n\
             # The payouts.\n\
             jackpot = {jackpot}\nthree_alike = {three_alike}\ntwo_alike = {two_alike}\n\
             # The words on each reel. Three of the first are the jackpot.\n\
             symbols = {symbols:?}"
        ))
    }

    fn code_rows(&self) -> Vec<Row> {
        let combinations = self.symbols.len().pow(3);
        let functions = vec![
            PULL.row("pull() returns a list of three symbols", &[]),
            WINNINGS.row(
                format!("winnings(reels) is right for all {combinations} combinations"),
                &[],
            ),
        ];
        [style::rows(), functions].concat()
    }

    fn judge_code(&self, code: &Code) -> Result<Vec<Verdict>> {
        let mut verdicts = code.verdicts();
        verdicts.extend(self.judge_functions(code));
        Ok(verdicts)
    }

    fn grade(&self, submission: Submission) -> Result<Report> {
        let case = |(description, _): &RareBalance| RareCase {
            description: description.clone(),
            needed_for: ENDING,
        };
        let plan = Plan {
            rubric: self.rubric(),
            asking: None,
            chance: CHANCE,
            ending: ENDING,
            step: "pull of three symbols",
            handout_phrases: &["------------- You currently have: $", "||"],
            answers: |_| None,
            draws: Draws {
                outcomes: self
                    .symbols
                    .iter()
                    .map(|symbol| format!("\"{symbol}\""))
                    .collect(),
                places: &["The left reel", "The middle reel", "The right reel"],
            },
            cases: self.rare_balances.iter().map(case).collect(),
            learner: Box::new(|runs| {
                let wording = Wording::learn(self, runs);
                Box::new(move |run| self.judge(&wording, run))
            }),
        };
        text::grade(plan, submission)
    }
}
