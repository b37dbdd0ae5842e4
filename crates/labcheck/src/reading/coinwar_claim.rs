//! Who a line of a coin war says has won.

use coinwar::{Face, Player};

use super::coinwar_line::{Term, as_player};
use super::tokens::{Token, has, is_at, is_before};

/// The player before one of these has won.
pub const WINNING_VERBS: &str = "wins win won takes took gets got keeps gains collects scores receives earns steals grabs claims captures beats defeats victorious";
/// The player before one of these has lost.
pub const LOSING_VERBS: &str = "loses lose lost gives pays out broke bankrupt eliminated";
/// The player after one of these, or else the one before, has won.
const WINNING_NOUNS: &str = "winner champion victor victory congratulations congrats";
/// These make a win that of the whole game.
const GAME_WORDS: &str =
    "game war overall champion all victory victorious congratulations congrats";
pub const NEGATIONS: &str = "not no don't didn't aren't doesn't isn't never";

/// A player's win.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Claim {
    pub winner: Player,
    /// Whether the words are surely about the whole game.
    pub is_of_game: bool,
}

/// The opponent of `player`.
pub fn other(player: Player) -> Player {
    match player {
        Player::A => Player::B,
        Player::B => Player::A,
    }
}

/// The win that a line tells of, unless it tells of two different ones.
pub fn claim(tokens: &[Token], terms: &[Term], faces: &[Face]) -> Option<Claim> {
    let mut winners = (0..tokens.len()).filter_map(|index| winner_at(tokens, terms, index));
    let winner = winners
        .next()
        .or_else(|| lone_player(tokens, terms, faces))?;
    let is_of_game = has(tokens, GAME_WORDS);
    winners
        .all(|next| next == winner)
        .then_some(Claim { winner, is_of_game })
}

/// The winner whom the word at `index` points to, within a few words of it.
fn winner_at(tokens: &[Token], terms: &[Term], index: usize) -> Option<Player> {
    const REACH: usize = 8;
    let clause_start = tokens[..index]
        .iter()
        .rev()
        .take(REACH)
        .take_while(|token| !token.is("! . , ; |"))
        .count();
    let clause = index - clause_start..index;
    let before = terms[clause.clone()].iter().rev().find_map(as_player);
    let after = terms[index + 1..].iter().take(REACH).find_map(as_player);
    let object = (index + 1..tokens.len())
        .take(REACH)
        .find(|&next| !tokens[next].is("a : ="));
    let is_about_else = object.is_some_and(|next| {
        matches!(terms[next], Term::Face(_)) && !tokens[index].is("wins won")
            || tokens[next].is_number() && is_at(tokens, next + 1, "rounds round times flips")
    });
    let token = &tokens[index];
    if is_about_else || is_before(tokens, index, NEGATIONS) || is_before(tokens, index, "rounds") {
        None
    } else if token.is(WINNING_NOUNS) {
        if has(&tokens[clause], "is") {
            before.or(after)
        } else {
            after.or(before)
        }
    } else if token.is("goes go point")
        || token.is(WINNING_VERBS) && is_at(tokens, index + 1, "by for") && before.is_none()
    {
        after.filter(|_| {
            tokens[index + 1..]
                .iter()
                .take(2)
                .any(|next| next.is("to by for"))
        })
    } else if token.is(WINNING_VERBS)
        || token.is("all") && is_before(tokens, index, "has holds owns")
    {
        before
    } else if token.is(LOSING_VERBS) || token.is("no") && is_before(tokens, index, "has") {
        before.map(other)
    } else {
        None
    }
}

/// The player who is named alone after an arrow, or in a row of a table: `Heads Tails -> A`.
fn lone_player(tokens: &[Token], terms: &[Term], faces: &[Face]) -> Option<Player> {
    let mut players = (0..terms.len()).filter(|&index| as_player(&terms[index]).is_some());
    let index = players.next_back()?;
    let ends_line = tokens[index + 1..].iter().all(Token::is_mark);
    let follows_arrow = tokens[..index]
        .iter()
        .rfind(|token| !token.is("player"))
        .is_some_and(|token| token.is("> →"));
    let is_in_row = faces.len() == 2 && players.next().is_none();
    as_player(&terms[index]).filter(|_| follows_arrow && ends_line || is_in_row)
}
