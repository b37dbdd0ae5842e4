//! The eight levels of play.
//!
//! A weak level does not throw in random moves. It errs in three ways that people do: it looks only
//! a little way ahead, it misjudges moves that are close in value, and now and then it plays what
//! looks best without asking what the opponent can do in reply.

use std::fmt;
use std::str::FromStr;

use arcade_chess::{Move, Position, Role};
use arcade_core::{Chance, quote};

use crate::eval::{Weights, evaluate};
use crate::score::Score;
use crate::search::{Candidate, Limits};

/// How strongly the computer plays, from 1 to 8. The default is 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(usize);

/// What a level can and cannot do.
struct Skill {
    /// The most plies that it looks ahead, before captures.
    depth: u32,
    /// The most positions that it visits.
    nodes: u64,
    /// By how much it may misjudge a move, either way. This also varies its games.
    misjudgment: usize,
    /// On how many moves in a hundred it does not look for a reply.
    hasty_percent: usize,
}

#[rustfmt::skip]
const SKILLS: [Skill; 8] = [
    Skill { depth:  1, nodes:       300, misjudgment: 120, hasty_percent: 45 },
    Skill { depth:  2, nodes:       600, misjudgment:  80, hasty_percent: 20 },
    Skill { depth:  3, nodes:     1_200, misjudgment:  50, hasty_percent:  6 },
    Skill { depth:  4, nodes:     2_500, misjudgment:  30, hasty_percent:  0 },
    Skill { depth:  6, nodes:     8_000, misjudgment:  15, hasty_percent:  0 },
    Skill { depth: 64, nodes:    30_000, misjudgment:   8, hasty_percent:  0 },
    Skill { depth: 64, nodes:   180_000, misjudgment:   5, hasty_percent:  0 },
    Skill { depth: 64, nodes: 1_500_000, misjudgment:   4, hasty_percent:  0 },
];

/// In the first moves every level misjudges by at least this much, so that its openings vary.
const OPENING_MISJUDGMENT: usize = 15;
/// How many moves that lasts.
const OPENING_MOVES: u32 = 4;

impl Level {
    pub(crate) fn limits(self) -> Limits {
        Limits {
            depth: Some(self.skill().depth),
            nodes: Some(self.skill().nodes),
            only: Vec::new(),
        }
    }

    /// The moves that this level considers in `position`, each with its misjudgment.
    pub(crate) fn candidates(
        self,
        position: &Position,
        weights: &Weights,
        chance: &mut Chance,
    ) -> Vec<Candidate> {
        let skill = self.skill();
        let is_opening = position.move_number() <= OPENING_MOVES;
        let spread = skill
            .misjudgment
            .max(if is_opening { OPENING_MISJUDGMENT } else { 0 });
        // The difference of two draws makes small errors common and large ones rare.
        let mut misjudge = |step: Move| Candidate {
            step,
            bias: chance.below(spread + 1) as Score - chance.below(spread + 1) as Score,
        };
        let candidates: Vec<Candidate> = position
            .legal_moves()
            .into_iter()
            .map(&mut misjudge)
            .collect();
        let is_hasty = chance.below(100) < skill.hasty_percent;
        match is_hasty
            .then(|| first_impression(position, weights, &candidates))
            .flatten()
        {
            Some(candidate) => vec![candidate],
            None => candidates,
        }
    }

    fn skill(self) -> &'static Skill {
        &SKILLS[self.0 - 1]
    }
}

/// The move that looks best with no thought of a reply. Even then, both kings are kept in mind.
fn first_impression(
    position: &Position,
    weights: &Weights,
    candidates: &[Candidate],
) -> Option<Candidate> {
    if candidates
        .iter()
        .any(|candidate| position.victim(candidate.step) == Some(Role::King))
    {
        return None;
    }
    let impression = |candidate: &Candidate| {
        let child = position.after(candidate.step);
        let is_safe = !child.king_is_attacked(position.turn());
        is_safe.then(|| (candidate.bias - evaluate(&child, weights), *candidate))
    };
    let (_, best) = candidates
        .iter()
        .filter_map(impression)
        .max_by_key(|&(score, _)| score)?;
    Some(best)
}

impl Default for Level {
    fn default() -> Self {
        Self(3)
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text
            .parse()
            .ok()
            .filter(|number| (1..=SKILLS.len()).contains(number));
        number
            .map(Self)
            .ok_or_else(|| format!("{} is not a level from 1 to {}", quote(text), SKILLS.len()))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
