//! The eight levels of play.
//!
//! A weak level does not throw in random moves. It errs in three ways that people do: it looks only
//! a little way ahead, it misjudges moves that are close in value, and now and then it plays what
//! looks best without asking what the opponent can do in reply.

use std::fmt;
use std::str::FromStr;

use arcade_chess::{Color, Game, Move, Position, Role};
use arcade_core::{Chance, quote};

use crate::engine::Engine;
use crate::eval::{Weights, evaluate, officers};
use crate::score::{Score, Verdict};
use crate::search::{Candidate, Limits, Observer, Report};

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
    Skill { depth: 64, nodes:   150_000, misjudgment:   5, hasty_percent:  0 },
    Skill { depth: 64, nodes: 1_000_000, misjudgment:   4, hasty_percent:  0 },
];

/// In the first moves every level misjudges by at least this much, so that its openings vary.
const OPENING_MISJUDGMENT: usize = 15;
/// How many moves count as the opening.
const OPENING_MOVES: u32 = 4;

/// A level has a megabyte of transposition table for this many nodes.
const NODES_PER_MEGABYTE: u64 = 250_000;

/// The computer accepts a draw when it is behind by this much.
const BEHIND: Score = -75;
/// From this move on it also accepts one when it is no further ahead than [`EVEN_GAME`].
const LONG_GAME: u32 = 30;
const EVEN_GAME: Score = 20;

impl Level {
    /// The level that gives hints: good whatever the opponent's level, and still instant.
    pub const HINT: Self = Self(6);

    /// Every level, from the weakest.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=SKILLS.len()).map(Self)
    }

    /// Searches as this level does, within `limits` too. It finds nothing only if there is no legal
    /// move.
    ///
    /// Nothing is remembered from move to move, so unless the `observer` cuts the search short, the
    /// result depends only on the arguments.
    pub fn search(
        self,
        game: &Game,
        limits: &Limits,
        chance: &mut Chance,
        observer: &mut dyn Observer,
    ) -> Option<Report> {
        let candidates = self.candidates(game.position(), limits, chance);
        let mut limits = self.tighten(limits);
        if candidates.len() == 1 {
            limits.depth = Some(1);
        }
        self.engine()
            .search_among(candidates, game, &limits, observer)
    }

    /// Whether this level, with the pieces of `color`, accepts the offer of a draw.
    pub fn accepts_draw(self, game: &Game, color: Color) -> bool {
        let position = game.position();
        let sign = if position.turn() == color { 1 } else { -1 };
        let max = if position.move_number() >= LONG_GAME {
            EVEN_GAME
        } else {
            BEHIND
        };
        let is_content = |report: Report| match report.verdict {
            Verdict::Centipawns(lead) => sign * lead <= max,
            Verdict::WinIn(moves) => sign * moves < 0,
        };
        let limits = self.tighten(&Limits::default());
        position.rules().has_draws()
            && self
                .engine()
                .search(game, &limits, &mut ())
                .is_some_and(is_content)
    }

    fn engine(self) -> Engine {
        Engine::new(self.skill().nodes.div_ceil(NODES_PER_MEGABYTE) as usize)
    }

    /// The stricter of `limits` and this level's own.
    fn tighten(self, limits: &Limits) -> Limits {
        let Skill { depth, nodes, .. } = *self.skill();
        Limits {
            depth: Some(limits.depth.map_or(depth, |asked| asked.min(depth))),
            nodes: Some(limits.nodes.map_or(nodes, |asked| asked.min(nodes))),
            only: limits.only.clone(),
        }
    }

    /// The moves that this level considers in `position`, each with its misjudgment.
    fn candidates(
        self,
        position: &Position,
        limits: &Limits,
        chance: &mut Chance,
    ) -> Vec<Candidate> {
        let skill = self.skill();
        let is_opening = position.move_number() <= OPENING_MOVES;
        let spread = skill
            .misjudgment
            .max(if is_opening { OPENING_MISJUDGMENT } else { 0 });
        // The difference of two draws makes small errors common and large ones rare.
        let mut misjudge = |chess_move: Move| Candidate {
            chess_move,
            bias: chance.below(spread + 1) as Score - chance.below(spread + 1) as Score,
        };
        let candidates: Vec<Candidate> = limits
            .moves(position)
            .into_iter()
            .map(&mut misjudge)
            .collect();
        // A king and pawns have so few replies that nobody would overlook one.
        let faces_officers = officers(position.board(), !position.turn()).any();
        let is_hasty = chance.below(100) < skill.hasty_percent && faces_officers;
        match is_hasty
            .then(|| best_without_reply(position, &candidates))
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

/// The move that looks best if the reply is ignored. It never leaves its own king attacked, and
/// there is none if the enemy king can be captured.
fn best_without_reply(position: &Position, candidates: &[Candidate]) -> Option<Candidate> {
    let weights = Weights::fitted(position.rules());
    if candidates
        .iter()
        .any(|candidate| position.victim(candidate.chess_move) == Some(Role::King))
    {
        return None;
    }
    let impression = |candidate: &Candidate| {
        let child = position.after(candidate.chess_move);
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
