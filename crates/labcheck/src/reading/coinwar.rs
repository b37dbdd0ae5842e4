//! Putting the lines of a coin war together into rounds.
//!
//! The faces are the anchor: each pair is a round, and all else belongs to the pair before or after.

use coinwar::{Face, Player};

use super::coinwar_claim::Claim;
pub use super::coinwar_claim::other;
use super::coinwar_line::{Facts, Numbering, facts, round_word};
use super::tokens::{Token, has, tokens};
use super::{PROMPT_ENDS, PROMPT_WORDS, Shown};

/// Words that explain the game, in the lines before it.
const RULE_WORDS: &str =
    "if when whenever or otherwise each every until will whoever means rules example";

/// A farewell may count the faces on this many lines.
const MOST_FAREWELL_FACES: usize = 4;

/// What a transcript shows of a game.
#[derive(Debug, Default)]
pub struct Game {
    /// The index of the game's first line.
    pub start: usize,
    pub rounds: Vec<Round>,
    pub counts: Vec<Count>,
    /// Each player who is called the winner of the game.
    pub winners: Vec<Shown<Player>>,
    /// A line after the last round that names a player, and so may name the winner in other words.
    pub unread_farewell: Option<usize>,
    /// A line that does not fit into the rounds.
    pub stray_line: Option<usize>,
    pub has_other_numbers: bool,
    pub has_short_faces: bool,
}

#[derive(Debug)]
pub struct Round {
    /// The line of the second face.
    pub line: usize,
    pub number: Option<Shown<i64>>,
    pub faces: [Face; 2],
    /// Whether the faces are called the same, or different.
    pub called_same: Option<Shown<bool>>,
    /// All wins that are told of, up to the next round.
    claims: Vec<Shown<Claim>>,
}

/// A player's coins, as shown after so many flips.
#[derive(Clone, Copy, Debug)]
pub struct Count {
    pub line: usize,
    pub flips: usize,
    pub player: Player,
    pub coins: i64,
}

impl Round {
    /// Who is said to win this round.
    pub fn winner(&self) -> Option<Shown<Player>> {
        self.claims.first().map(winner_of)
    }
}

fn winner_of(claim: &Shown<Claim>) -> Shown<Player> {
    Shown {
        line: claim.line,
        value: claim.value.winner,
    }
}

/// Reads `lines`. There are no rounds if they are not a coin war's.
pub fn read(lines: &[String]) -> Game {
    let is_heading = |line: &String| {
        let tokens = tokens(line);
        let rest = without_prompt(&tokens);
        facts(rest, Numbering::Worded).round.is_some()
            && !has(rest, "if when whenever until example")
    };
    if let Some(start) = lines.iter().position(is_heading) {
        let mut game = assemble(lines, start, Numbering::Worded);
        game.stray_line = game.stray_line.or_else(|| flip_above_heading(lines, &game));
        return game;
    }
    let is_flip = |line: &String| {
        let tokens = tokens(line);
        let rest = without_prompt(&tokens);
        let facts = facts(rest, Numbering::Bare);
        (!facts.faces.is_empty() || facts.holdings.len() == 2) && !has(rest, RULE_WORDS)
    };
    let start = lines.iter().position(is_flip).unwrap_or(lines.len());
    assemble(lines, start, Numbering::Bare)
}

/// What follows the prompt on its line, where the answer is not echoed.
fn without_prompt(tokens: &[Token]) -> &[Token] {
    let heading = round_word(tokens);
    let lead = &tokens[..heading.unwrap_or(tokens.len())];
    let is_prompt_word = |token: &Token| token.is(PROMPT_WORDS) || token.is("each per starting");
    let Some(word) = lead.iter().position(is_prompt_word) else {
        return tokens;
    };
    let end = lead.iter().rposition(|token| token.is("?"));
    let end = end.or_else(|| {
        Some(
            word + lead[word..]
                .iter()
                .position(|token| token.is(PROMPT_ENDS))?,
        )
    });
    end.map_or(tokens, |end| &tokens[heading.unwrap_or(end + 1)..])
}

/// Finds a game that prints each round's number below its faces, which would be read one round off.
fn flip_above_heading(lines: &[String], game: &Game) -> Option<usize> {
    let facts_of = |index: usize| facts(&tokens(&lines[index]), Numbering::Worded);
    let last = game.rounds.last()?;
    let next_number = last.number?.value + 1;
    (last.line + 1..lines.len()).find(|&index| facts_of(index).round == Some(next_number))?;
    let mut above = (0..game.start)
        .rev()
        .filter(|&index| !lines[index].is_empty())
        .take(2);
    above.find(|&index| {
        !facts_of(index).faces.is_empty() && !has(&tokens(&lines[index]), RULE_WORDS)
    })
}

fn assemble(lines: &[String], start: usize, numbering: Numbering) -> Game {
    let mut assembly = Assembly::default();
    for (index, line) in lines.iter().enumerate().skip(start) {
        let tokens = tokens(line);
        let tokens = if index == start {
            without_prompt(&tokens)
        } else {
            &tokens
        };
        let facts = facts(tokens, numbering);
        assembly.game.has_short_faces |=
            !facts.faces.is_empty() && !has(tokens, "heads tails head tail");
        assembly.add(index, &facts);
    }
    Game {
        start,
        ..assembly.finish()
    }
}

/// A game while its lines are added.
#[derive(Default)]
struct Assembly {
    game: Game,
    /// The number, first face and winner of a round whose faces are not both there yet.
    number: Option<Shown<i64>>,
    first_face: Option<Face>,
    early_claim: Option<Shown<Claim>>,
    is_called_round: bool,
    /// The lines since the last faces that read like statistics.
    summaries: Vec<usize>,
    /// The lines since the last faces that name a player, but no win.
    mentions: Vec<usize>,
    /// The lines with faces that came without a heading. A few at the end are a farewell.
    unheaded: Vec<usize>,
}

impl Assembly {
    fn add(&mut self, line: usize, facts: &Facts) {
        let flips = self.game.rounds.len();
        if let Some(value) = facts.round.filter(|&number| self.is_heading(number, facts)) {
            self.is_called_round = facts.says_round;
            self.number = Some(Shown { line, value });
        }
        self.add_faces(line, facts);
        for holding in &facts.holdings {
            let flips = if holding.follows_flip {
                self.game.rounds.len()
            } else {
                flips
            };
            self.game.counts.push(Count {
                line,
                flips,
                player: holding.player,
                coins: holding.coins,
            });
        }
        self.add_verdict(line, facts);
        self.game.has_other_numbers |= facts.has_other_number;
        if facts.is_summary && facts.faces.is_empty() || self.unheaded.last() == Some(&line) {
            self.summaries.push(line);
        }
        if facts.names_player
            && facts.claim.is_none()
            && facts.holdings.is_empty()
            && facts.faces.is_empty()
        {
            self.mentions.push(line);
        }
    }

    /// Whether a line begins the round `number`, unlike "B wins round 3" or a round's "Flip 2".
    fn is_heading(&self, number: i64, facts: &Facts) -> bool {
        let is_coin = self.number.is_some() && self.is_called_round && !facts.says_round;
        let is_farewell =
            facts.faces.is_empty() && facts.claim.is_some_and(|claim| claim.is_of_game);
        let is_verdict = self.game.rounds.last().is_some_and(|last| {
            facts.claim.is_some()
                && last.claims.is_empty()
                && last.number.is_some_and(|last| last.value == number)
        });
        !is_coin && !is_farewell && !is_verdict
    }

    fn add_faces(&mut self, line: usize, facts: &Facts) {
        if facts.faces.is_empty() || self.first_face.is_none() && self.restates_flip(facts) {
            return;
        }
        let is_numbered = self
            .game
            .rounds
            .first()
            .is_some_and(|round| round.number.is_some());
        if is_numbered && self.number.is_none() {
            self.unheaded.push(line);
            return;
        }
        let faces = match (self.first_face.take(), &facts.faces[..]) {
            (Some(first), [second, ..]) => [first, *second],
            (None, [first, second, ..]) => [*first, *second],
            (None, [face]) if facts.says_both => [*face; 2],
            (_, faces) => {
                self.first_face = faces.first().copied();
                return;
            }
        };
        self.game.stray_line = self.unheaded.first().copied();
        self.summaries.clear();
        self.mentions.clear();
        self.game.rounds.push(Round {
            line,
            number: self.number.take(),
            faces,
            called_same: None,
            claims: self.early_claim.take().into_iter().collect(),
        });
    }

    /// Whether a line gives the last round's faces again, as in "Both are Heads, so B wins".
    fn restates_flip(&self, facts: &Facts) -> bool {
        self.game.rounds.last().is_some_and(|last| {
            self.number.is_none()
                && last.claims.is_empty()
                && (facts.claim.is_some() || facts.says_same.is_some() || facts.says_both)
                && facts.faces.iter().all(|face| last.faces.contains(face))
        })
    }

    fn add_verdict(&mut self, line: usize, facts: &Facts) {
        let claim = facts.claim.map(|value| Shown { line, value });
        let last_number = self.game.rounds.last().and_then(|last| last.number);
        let is_next_round = self
            .number
            .is_some_and(|number| last_number.is_none_or(|last| number.value > last.value));
        match self.game.rounds.last_mut() {
            Some(last) if !is_next_round || facts.claim.is_some_and(|claim| claim.is_of_game) => {
                last.claims.extend(claim);
                if last.claims.len() <= 1 && !facts.is_summary {
                    last.called_same = last
                        .called_same
                        .or(facts.says_same.map(|value| Shown { line, value }));
                }
            }
            _ => self.early_claim = self.early_claim.or(claim),
        }
    }

    /// Separates the last round from the farewell.
    fn finish(mut self) -> Game {
        let [earlier @ .., last] = &mut self.game.rounds[..] else {
            return self.game;
        };
        if self.unheaded.len() > MOST_FAREWELL_FACES {
            self.game.stray_line = self.unheaded.first().copied();
        }
        let usual_claims = earlier
            .iter()
            .map(|round| round.claims.len())
            .min()
            .unwrap_or(1);
        let of_round = last.claims.iter().take(usual_claims);
        let of_round = of_round.take_while(|claim| {
            !claim.value.is_of_game || !earlier.is_empty() && claim.line == last.line
        });
        let mut of_game = last.claims.split_off(of_round.count());
        of_game.extend(self.early_claim);
        if of_game.iter().any(|claim| claim.value.is_of_game) {
            of_game.retain(|claim| claim.value.is_of_game);
        } else if of_game
            .iter()
            .any(|claim| claim.value.winner != of_game[0].value.winner)
        {
            self.mentions.push(of_game[0].line);
            of_game.clear();
        }
        self.game.winners = of_game.iter().map(winner_of).collect();
        self.game.unread_farewell = self.mentions.last().copied();
        let (last_flip, flips) = (last.line, earlier.len() + 1);
        let farewell = self
            .game
            .winners
            .first()
            .map_or(usize::MAX, |winner| winner.line);
        self.game.counts.retain(|count| {
            let is_statistic =
                count.line > farewell || self.summaries.binary_search(&count.line).is_ok();
            count.flips < flips || count.line == last_flip || !is_statistic
        });
        self.game
    }
}
