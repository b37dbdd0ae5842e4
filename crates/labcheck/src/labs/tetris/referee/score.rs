//! The score, which may be any of the numbers in the window.

use arcade_core::{list, quote};

use super::Referee;
use crate::labs::tetris::cells::Cells;
use crate::labs::tetris::diagram::Change;
use crate::labs::tetris::games::Case;
use crate::labs::tetris::rules::{RESTART, SCORE};
use crate::labs::tetris::scoring::Scoring;
use crate::labs::tetris::stop::Stop;
use crate::report::counted;

/// How many of the window's texts a report quotes.
const QUOTED_TEXTS: usize = 3;

impl Referee<'_> {
    /// Checks the score after `change`, which has removed `rows` and led to the cells `drawn`.
    pub(super) fn check_score(
        &mut self,
        rows: usize,
        change: &Change,
        drawn: &Cells,
    ) -> Result<(), Stop> {
        let before = self.squares;
        self.squares += (rows * rows) as u64;
        if self.games.findings.is_in_question(SCORE) || self.is_crowded() {
            return Ok(());
        }
        // Some games count the rows, or draw the score, only on the next step of the timer.
        if !self.shows_score(rows) {
            self.fall()?;
        }
        let (is_right, numbers) = (self.shows_score(rows), self.screen.numbers());
        let is_restart = self.suspect == Some(RESTART);
        let has_grown = has_grown(&self.numbers, &numbers);
        self.numbers = numbers;
        self.has_other_points |= rows == 0 && has_grown && !is_restart;
        if is_right {
            if rows > 1 {
                self.games.see(Case::ScoredSeveral);
            }
            if rows > 0 && before > 0 {
                self.games.see(Case::ScoredAgain);
            }
            return Ok(());
        }
        let (rule, shown) = (self.rule_of_score(rows, before), self.texts_with_numbers());
        let message = format!("{rule}, but the window shows {shown}.");
        let is_lost = self.numbers == [0];
        if !is_restart && (self.has_other_points || rows == 0 && !is_lost) {
            let message = format!("{message} The game may have points of its own.");
            self.games.doubt(SCORE, change.evidence(&message, drawn));
            return Ok(());
        }
        let (culprit, message) = self.blame(SCORE, &message);
        self.games.fail(culprit, change.evidence(&message, drawn));
        if culprit == SCORE {
            Ok(())
        } else {
            Err(Stop::Wrong)
        }
    }

    /// Whether the window shows the score, after a placing that has removed `rows`.
    fn shows_score(&mut self, rows: usize) -> bool {
        let numbers = self.screen.numbers();
        match &mut self.games.scoring {
            Scoring::Any if rows > 0 => has_grown(&self.numbers, &numbers),
            scoring => scoring.is_among(&numbers, self.squares),
        }
    }

    /// What removing `rows` should do to the score, where the squares added up to `before`.
    fn rule_of_score(&self, rows: usize, before: u64) -> String {
        let with_rows = format!("With {}", counted(rows as u64, "row"));
        match (self.games.scoring.unit(), rows) {
            (None, 0) if self.squares > 0 => "The score should stay".to_owned(),
            (unit, 0) => format!("The score should be {}", self.squares * unit.unwrap_or(1)),
            (None, _) => format!("{with_rows} the score should grow"),
            (Some(unit), _) => format!(
                "{with_rows} the score should go from {} to {}",
                before * unit,
                self.squares * unit
            ),
        }
    }

    fn texts_with_numbers(&self) -> String {
        let texts = self.screen.picture().texts.iter();
        let texts = texts.filter(|text| text.contains(|sign: char| sign.is_ascii_digit()));
        let quoted: Vec<String> = texts.take(QUOTED_TEXTS).map(|text| quote(text)).collect();
        if quoted.is_empty() {
            return "no number".to_owned();
        }
        list(quoted, "and")
    }
}

/// Whether one of the numbers `after` is new, or is greater than the one in its place `before`.
fn has_grown(before: &[u64], after: &[u64]) -> bool {
    let mut before = before.iter();
    after.iter().any(|new| new > before.next().unwrap_or(&0))
}
