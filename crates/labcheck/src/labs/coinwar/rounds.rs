//! Judging what a coin war says of each round: who wins it, and whether the faces are the same.

use std::ops::Range;

use coinwar::{Player, round_winner};

use super::ROUND_WINNER;
use super::claims::{NEGATIONS, winners};
use super::reader::{Flip, Game};
use crate::labs::text::Findings;
use crate::reading::has;

/// On which side of the faces a program says who wins the round.
#[derive(Clone, Copy)]
enum Side {
    Below,
    Above,
}

/// A flip, with the indexes of the lines that speak of it.
struct Round<'a> {
    game: &'a Game,
    flip: &'a Flip,
    lines: Range<usize>,
}

impl Flip {
    /// The rule for these faces, as a sentence without its full stop.
    pub fn rule(&self) -> String {
        let [first, second] = self.faces;
        let (likeness, winner) = (likeness(first == second), round_winner(self.faces));
        format!("{first} and {second} are {likeness}, so {winner} wins the round")
    }
}

fn likeness(are_same: bool) -> &'static str {
    if are_same { "the same" } else { "different" }
}

/// Judges what is said of the rounds, and gives the player who is said to win each.
pub fn judge_rounds(game: &Game) -> (Findings, Vec<Option<Player>>) {
    let (below, named_below) = judge_side(game, Side::Below);
    if !below.problems.is_empty() {
        let (above, named) = judge_side(game, Side::Above);
        if above.problems.is_empty() && named[0].is_some() {
            return (above, named);
        }
    }
    (below, named_below)
}

fn judge_side(game: &Game, side: Side) -> (Findings, Vec<Option<Player>>) {
    let mut findings = Findings::of_read_run();
    let rounds = (0..game.flips.len()).map(|index| Round::new(game, index, side));
    let rounds: Vec<Round> = rounds.collect();
    // A reminder of the rules has both words as well, but in every round.
    let has_reminder = rounds.iter().all(Round::says_both);
    let mut named = Vec::new();
    for round in &rounds {
        named.push(round.judge_winner(&mut findings));
        round.judge_likeness(has_reminder, &mut findings);
    }
    (findings, named)
}

impl<'a> Round<'a> {
    fn new(game: &'a Game, index: usize, side: Side) -> Self {
        let flip = &game.flips[index];
        let lines = match side {
            Side::Below => {
                let next = game.flips.get(index + 1).map(|next| next.line);
                flip.line..next.unwrap_or(game.lines.len()).max(flip.line + 1)
            }
            Side::Above => {
                let after_last = game.flips[..index].last().map(|last| last.line + 1);
                after_last.unwrap_or(0).min(flip.line)..flip.line + 1
            }
        };
        Self { game, flip, lines }
    }

    /// Whether its lines have both the words "same" and "different".
    fn says_both(&self) -> bool {
        let lines = &self.game.lines[self.lines.clone()];
        let says = |word| lines.iter().any(|line| has(line, word));
        says("same") && says("different")
    }

    /// A round may have other lines that speak of wins, so one line that is right is enough.
    fn judge_winner(&self, findings: &mut Findings) -> Option<Player> {
        let winner = round_winner(self.flip.faces);
        let claims_on =
            |line: usize| winners(&self.game.lines[line]).map(move |named| (line, named));
        let lines = self
            .lines
            .clone()
            .filter(|_| !self.game.habits.omits_winner);
        let (line, named) = lines
            .flat_map(claims_on)
            .min_by_key(|&(_, named)| named != winner)?;
        findings.seen.insert(ROUND_WINNER);
        if named != winner {
            let message = format!(
                "{}, but the program says that {named} does.",
                self.flip.rule()
            );
            findings.fail(ROUND_WINNER, line, message);
        }
        Some(named)
    }

    /// Beside the right word, the wrong one is a fault only if it names the loser as the winner.
    fn judge_likeness(&self, has_reminder: bool, findings: &mut Findings) {
        let [first, second] = self.flip.faces;
        let (right, wrong) = if first == second {
            ("same", "different")
        } else {
            ("different", "same")
        };
        let says_both = self.says_both();
        if self.game.habits.omits_likeness || says_both && has_reminder {
            return;
        }
        let winner = round_winner(self.flip.faces);
        let is_miscalled = |&line: &usize| {
            let line = &self.game.lines[line];
            let says_only_wrong = has(line, wrong) && !has(line, right) && !has(line, NEGATIONS);
            says_only_wrong && (!says_both || winners(line).any(|named| named != winner))
        };
        if let Some(line) = self.lines.clone().find(is_miscalled) {
            let (rule, called) = (self.flip.rule(), likeness(first != second));
            let message = format!("{rule}, but the program calls them {called}.");
            findings.fail(ROUND_WINNER, line, message);
        }
    }
}
