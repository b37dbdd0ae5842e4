//! Tests of the computer player.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod beginners;
mod levels;
mod tactics;

use arcade_chess::{Game, Move, Position, Rules};
use arcade_core::Chance;
use arcade_engine::{Level, Limits};

/// A game that starts at `fen`, under the rules that fit its number of ranks.
fn game(fen: &str) -> Game {
    let mut positions = Rules::ALL
        .into_iter()
        .flat_map(|rules| Position::from_fen(rules, fen));
    Game::new(positions.next().unwrap())
}

fn choose(level: Level, game: &Game, chance: &mut Chance) -> Move {
    let report = level.search(game, &Limits::default(), chance, &mut ());
    report.unwrap().line[0]
}
