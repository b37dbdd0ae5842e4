//! Random openings, so that no two games are alike.

use std::collections::HashSet;

use arcade_chess::{Game, Position, Rules};
use arcade_core::Chance;

/// An endless run of games of `plies` random moves. None is over, or has a king under attack, and
/// none ends in the same position as an earlier one.
///
/// There must be more such positions than are taken.
pub fn random(rules: Rules, plies: usize, chance: &mut Chance) -> impl Iterator<Item = Game> {
    let mut seen = HashSet::new();
    std::iter::repeat_with(move || attempt(rules, plies, chance))
        .flatten()
        .filter(move |game| seen.insert(game.position().key()))
}

fn attempt(rules: Rules, plies: usize, chance: &mut Chance) -> Option<Game> {
    let mut game = Game::new(Position::start(rules));
    for _ in 0..plies {
        game.play(chance.pick(&game.position().legal_moves()));
        let position = game.position();
        let is_sharp = [position.turn(), !position.turn()]
            .into_iter()
            .any(|color| position.king_is_attacked(color));
        if is_sharp || game.ending().is_some() {
            return None;
        }
    }
    Some(game)
}
