//! The lab `coinwar`: two players flip coins until one has them all.

mod claims;
mod columns;
mod counts;
mod judge;
mod reader;
mod rounds;

use arcade_core::Result;
use coinwar::{FACES, Player};
use serde::Deserialize;

use super::Lab;
use crate::labs::text::statistics::Draws;
use crate::labs::text::{self, Plan, RareCase, Submission, answer_from};
use crate::report::Report;
use crate::rubric::{Requirement, Rubric};
use reader::Wording;

const ASKS: Requirement = Requirement("asks");
const ROUND_NUMBERS: Requirement = Requirement("round_numbers");
const CHANCE: Requirement = Requirement("chance");
const ROUND_WINNER: Requirement = Requirement("round_winner");
const COUNTS: Requirement = Requirement("counts");
const ENDING: Requirement = Requirement("ending");
const GAME_WINNER: Requirement = Requirement("game_winner");

/// The players, in the order of the plan's cases.
const PLAYERS: [Player; 2] = [Player::A, Player::B];

/// The game of 24 coins is long enough to expose a coin that always falls the same way.
const FIRST_COINS: [u64; 8] = [3, 2, 1, 5, 24, 4, 7, 6];
/// A game lasts the square of its coins in rounds, on average.
const LATER_COINS: [u64; 4] = [13, 11, 15, 12];

/// The lab, which has no numbers to change.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CoinWar {}

impl Lab for CoinWar {
    fn rubric(&self) -> Rubric {
        let ending = "Goes on until one player has all the coins, and no longer";
        let rows = vec![
            ASKS.row("Asks for the coins", &[]),
            ROUND_NUMBERS.row("Rounds count from 1", &[]),
            CHANCE.row("Both coins are fair", &[]),
            ROUND_WINNER.row("Different faces go to A, equal faces to B", &[]),
            COUNTS.row("The counts follow", &[ASKS]),
            ENDING.row(ending, &[ASKS, COUNTS]),
            GAME_WINNER.row("Names the right winner", &[ASKS, COUNTS, ENDING]),
        ];
        Rubric {
            lab: "coinwar",
            rows,
        }
    }

    fn settings(&self) -> Option<String> {
        None
    }

    fn grade(&self, submission: Submission) -> Result<Report> {
        let won_by = |player: Player| RareCase {
            description: format!("a game that {player} wins"),
            needed_for: GAME_WINNER,
        };
        let plan = Plan {
            rubric: self.rubric(),
            asking: Some(ASKS),
            chance: CHANCE,
            ending: ENDING,
            step: "round with two faces",
            handout_phrases: &["Round  1:  A=", "   B=", "s --", "----> "],
            answers: |index| answer_from(&FIRST_COINS, &LATER_COINS, index),
            draws: Draws {
                outcomes: FACES.map(|face| face.to_string()).into(),
                places: &["The first coin", "The second coin"],
            },
            cases: PLAYERS.map(won_by).into(),
            learner: Box::new(|runs| {
                let wording = Wording::learn(runs);
                Box::new(move |run| judge::judge(&wording.read(&run.lines), run))
            }),
        };
        text::grade(plan, submission)
    }
}
