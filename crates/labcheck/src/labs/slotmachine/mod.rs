//! The lab `slotmachine`: pulls of three reels, from the starting money to the goal or to nothing.

mod judge;
mod money;
mod reader;
mod rules;
mod symbols;

use arcade_core::Result;
use slotmachine::SYMBOLS;

use super::Lab;
use crate::grading::{self, Plan, RareCase, Submission};
use crate::report::Report;
use crate::rubric::{Requirement, Rubric};
use crate::statistics::Draws;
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

impl Lab for SlotMachine {
    fn rubric(&self) -> Rubric {
        let (cost, last) = (self.cost, self.goal - 1);
        let ending = format!("Goes on while the player has ${cost} to ${last}, and no longer");
        let rows = vec![
            START.row(format!("Starts with ${}", self.start), &[CHANCE, COST]),
            CHANCE.row("Three reels of the four symbols, equally likely", &[]),
            JACKPOT.row(format!("Three hearts pay ${}", self.jackpot), &[CHANCE]),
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

    fn grade(&self, submission: Submission) -> Result<Report> {
        let case = |(description, _)| RareCase {
            description,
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
                outcomes: SYMBOLS.map(|symbol| format!("\"{symbol}\"")).into(),
                places: &["The left reel", "The middle reel", "The right reel"],
            },
            cases: self.rare_balances().map(case).into(),
            learner: Box::new(|runs| {
                let wording = Wording::learn(self, runs);
                Box::new(move |run| self.judge(&wording, run))
            }),
        };
        grading::grade(plan, submission)
    }
}
