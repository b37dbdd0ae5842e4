//! What one line of a coin war says.

use coinwar::{Face, Player};

use super::coinwar_claim::{Claim, LOSING_VERBS, NEGATIONS, WINNING_VERBS, claim};
use super::tokens::{Token, has, is_at, is_before};

const ROUND_WORDS: &str = "round turn flip toss rnd r battle step";
/// A number before one of these counts something other than coins.
const OTHER_UNITS: &str = "rounds round turns flips tosses times wins % seconds";
const SUMMARY_WORDS: &str = "rounds flips times total started began most highest max peak won";
const ORDINAL_ENDINGS: &str = "st nd rd th";

/// How a line may give its round.
#[derive(Clone, Copy, PartialEq)]
pub enum Numbering {
    /// `Round 3`.
    Worded,
    /// A number that begins the line, as in a table.
    Bare,
}

/// A number of coins.
#[derive(Clone, Copy, Debug)]
pub struct Holding {
    pub player: Player,
    pub coins: i64,
    /// Whether it stands after both faces of its line.
    pub follows_flip: bool,
}

/// What a line says.
#[derive(Debug, Default)]
pub struct Facts {
    pub round: Option<i64>,
    /// Whether the line has the word "round". "Flip 2" may be a round, or a round's second coin.
    pub says_round: bool,
    pub faces: Vec<Face>,
    /// The line says "both", so one face stands for two.
    pub says_both: bool,
    /// Whether the line calls the faces the same, or different.
    pub says_same: Option<bool>,
    pub claim: Option<Claim>,
    pub holdings: Vec<Holding>,
    pub names_player: bool,
    /// The line has a number that is neither a round nor a player's coins.
    pub has_other_number: bool,
    /// The line reads like statistics of the game: "A won 3 rounds".
    pub is_summary: bool,
}

/// What a token stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    Player(Player),
    Face(Face),
    Round(i64),
    Coins(i64),
    OtherNumber,
    Other,
}

/// Reads the `tokens` of a line.
pub fn facts(tokens: &[Token], numbering: Numbering) -> Facts {
    let terms: Vec<Term> = (0..tokens.len())
        .map(|index| term(tokens, index, numbering))
        .collect();
    let round = terms.iter().find_map(|term| match term {
        Term::Round(number) => Some(*number),
        _ => None,
    });
    // "Heads: 12, Tails: 8" is a statistic.
    let is_tally = |&index: &usize| {
        round.is_none()
            && is_at(tokens, index + 1, ": =")
            && tokens.get(index + 2).is_some_and(Token::is_number)
    };
    let flipped = (0..tokens.len()).filter(|index| !is_tally(index));
    let faces: Vec<Face> = flipped.flat_map(|index| faces_in(&tokens[index])).collect();
    let claim = claim(tokens, &terms, &faces);
    let holdings = holdings(tokens, &terms, claim.is_some() && faces.is_empty());
    let numbers = terms
        .iter()
        .filter(|term| matches!(term, Term::Coins(_) | Term::OtherNumber));
    Facts {
        round,
        says_round: has(tokens, "round"),
        says_both: has(tokens, "both two double"),
        says_same: match (has(tokens, "same"), has(tokens, "different")) {
            (same, different) if same != different && !has(tokens, NEGATIONS) => Some(same),
            _ => None,
        },
        names_player: terms.iter().any(|term| matches!(term, Term::Player(_))),
        has_other_number: numbers.count() > holdings.len(),
        is_summary: has(tokens, SUMMARY_WORDS) || faces.is_empty() && has(tokens, "heads tails"),
        faces,
        claim,
        holdings,
    }
}

/// The index of the word that begins "Round 3" in `tokens`.
pub fn round_word(tokens: &[Token]) -> Option<usize> {
    (0..tokens.len()).find_map(|index| tokens[index].whole().and(round_word_before(tokens, index)))
}

fn round_word_before(tokens: &[Token], number: usize) -> Option<usize> {
    let word = tokens[..number]
        .iter()
        .rposition(|token| !token.is("# : = . [ ( number no num"))?;
    let is_general =
        is_before(tokens, word, "each every per a") || is_at(tokens, number + 1, "coin");
    let is_numbered = is_before(tokens, word, ORDINAL_ENDINGS);
    (tokens[word].is(ROUND_WORDS) && !is_general && !is_numbered).then_some(word)
}

fn term(tokens: &[Token], index: usize, numbering: Numbering) -> Term {
    let token = &tokens[index];
    if let Some(player) = player(tokens, index) {
        return Term::Player(player);
    }
    if let Some(&face) = faces_in(token).first() {
        return Term::Face(face);
    }
    let Some(number) = token.whole() else {
        return if token.is_number() {
            Term::OtherNumber
        } else {
            Term::Other
        };
    };
    let is_round = match numbering {
        Numbering::Worded => {
            round_word_before(tokens, index).is_some()
                || is_at(tokens, index + 1, ORDINAL_ENDINGS)
                    && is_at(tokens, index + 2, ROUND_WORDS)
        }
        Numbering::Bare => {
            tokens[..index].iter().rev().all(Token::is_mark)
                && !is_at(tokens, index + 1, "coin coins")
        }
    };
    let is_change = [WINNING_VERBS, LOSING_VERBS, "+ all by of after coin total"]
        .iter()
        .any(|words| is_before(tokens, index, words))
        || is_before(tokens, index, "-")
            && number < 0
            && index > 1
            && !tokens[index - 2].is("= : has");
    let is_total = tokens[..index]
        .iter()
        .rev()
        .take(3)
        .any(|token| token.is("pot rounds"));
    // In "2 -> 3", the first number is enough.
    let mut lead = tokens[..index]
        .iter()
        .rev()
        .skip_while(|token| token.is("- > →"));
    let is_result = is_before(tokens, index, "> →") && lead.next().is_some_and(Token::is_number);
    let is_other_unit = is_at(tokens, index + 1, OTHER_UNITS);
    if is_round {
        // The dashes of "-3-" are decoration.
        Term::Round(number.abs())
    } else if is_change || is_total || is_result || is_other_unit {
        Term::OtherNumber
    } else {
        Term::Coins(number)
    }
}

fn player(tokens: &[Token], index: usize) -> Option<Player> {
    let token = &tokens[index];
    let follows_title = is_before(tokens, index, "player p");
    match token.text.as_str() {
        "1" | "one" if follows_title => Some(Player::A),
        "2" | "two" if follows_title => Some(Player::B),
        "alice" => Some(Player::A),
        "b" | "bob" => Some(Player::B),
        "a" => {
            let is_article = match tokens.get(index + 1) {
                Some(next) if token.is_capital => {
                    next.is("coin match mismatch tie pair head tail win point new")
                }
                Some(next) => {
                    !next.is_mark()
                        && !next.is_number()
                        && !next.is("has wins won is flips gets takes loses")
                }
                None => false,
            };
            (follows_title || !is_article).then_some(Player::A)
        }
        _ => None,
    }
}

fn faces_in(token: &Token) -> Vec<Face> {
    match token.text.as_str() {
        "heads" | "head" | "h" => vec![Face::Heads],
        "tails" | "tail" | "t" => vec![Face::Tails],
        "hh" | "ht" | "th" | "tt" if token.is_capital => {
            let face = |letter: char| {
                if letter == 'h' {
                    Face::Heads
                } else {
                    Face::Tails
                }
            };
            token.text.chars().map(face).collect()
        }
        _ => Vec::new(),
    }
}

pub fn as_player(term: &Term) -> Option<Player> {
    match term {
        Term::Player(player) => Some(*player),
        _ => None,
    }
}

/// Gives each number of coins its owner. In a verdict, "4-2" may be in either order, and is left.
fn holdings(tokens: &[Token], terms: &[Term], is_verdict: bool) -> Vec<Holding> {
    let faces: Vec<usize> = (0..terms.len())
        .filter(|&index| matches!(terms[index], Term::Face(_)))
        .collect();
    let numbers: Vec<(usize, i64)> = terms
        .iter()
        .enumerate()
        .filter_map(|(index, term)| match term {
            Term::Coins(coins) => Some((index, *coins)),
            _ => None,
        })
        .collect();
    let is_stop = |&index: &usize| !matches!(terms[index], Term::Other | Term::Face(_));
    let named_before = |number: usize| {
        let index = (0..number).rev().find(is_stop)?;
        let is_unsure =
            is_before(tokens, index, "from over than") || has(&tokens[index..number], "total");
        as_player(&terms[index]).filter(|_| !is_unsure)
    };
    let named_after = |number: usize| as_player(&terms[(number + 1..terms.len()).find(is_stop)?]);
    let owners = |first: usize, second: usize| {
        let differ = |pair: [Option<Player>; 2]| Some([pair[0]?, pair[1]?]).filter(|[x, y]| x != y);
        differ([first, second].map(named_before))
            .or_else(|| differ([first, second].map(named_after)))
            .or_else(|| differ([named_before(first), named_after(second)]))
            .or((!is_verdict).then_some([Player::A, Player::B]))
    };
    let is_whole_flip = tokens.iter().flat_map(faces_in).count() >= 2;
    let follows_flip =
        |index: usize| is_whole_flip && faces.iter().take(2).all(|&face| face < index);
    match numbers[..] {
        [(index, coins)] => {
            let follows_flip = follows_flip(index);
            let owner = named_before(index).or_else(|| named_after(index).filter(|_| !is_verdict));
            owner
                .map(|player| Holding {
                    player,
                    coins,
                    follows_flip,
                })
                .into_iter()
                .collect()
        }
        // The counts may be given both before and after the flip.
        [_, _] | [_, _, _, _]
            if numbers.len() == 2 || !follows_flip(numbers[1].0) && follows_flip(numbers[2].0) =>
        {
            let pair = |pair: &[(usize, i64)]| {
                let players = owners(pair[0].0, pair[1].0)?;
                let follows_flip = follows_flip(pair[0].0);
                Some([0, 1].map(|side| Holding {
                    player: players[side],
                    coins: pair[side].1,
                    follows_flip,
                }))
            };
            numbers.chunks(2).filter_map(pair).flatten().collect()
        }
        _ => Vec::new(),
    }
}
