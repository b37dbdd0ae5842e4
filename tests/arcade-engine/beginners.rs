//! Level 1 against two scripted stand-ins for a beginner.

use arcade_chess::{Color, Game, Move, Position, Role, Rules};
use arcade_core::Chance;
use arcade_engine::Level;

use crate::choose;

const GAMES: u64 = 30;

fn pawns(role: Option<Role>) -> i32 {
    role.map_or(0, |role| [1, 3, 3, 5, 9, 100][role as usize])
}

/// What the side to move wins by `chess_move`, if it counts on being taken back wherever it can be.
fn profit(position: &Position, chess_move: Move) -> i32 {
    let replies = position.after(chess_move).legal_moves();
    let is_retaken = replies.iter().any(|reply| reply.to == chess_move.to);
    let mover = position
        .board()
        .role_at(chess_move.from)
        .filter(|_| is_retaken);
    match position.victim(chess_move) {
        king @ Some(Role::King) => pawns(king),
        victim => pawns(victim) - pawns(mover),
    }
}

/// Takes what it can and leaves nothing hanging. It has no plan, and sees no threat coming.
fn careful_move(position: &Position, chance: &mut Chance) -> Move {
    let worth = |chess_move: Move| {
        let child = position.after(chess_move);
        if child
            .ending()
            .is_some_and(|ending| ending.winner().is_some())
        {
            return i32::MAX;
        }
        let replies = child.legal_moves().into_iter();
        let captures = replies.filter(|&reply| child.victim(reply).is_some());
        let loss = captures
            .map(|reply| profit(&child, reply))
            .fold(0, i32::max);
        pawns(position.victim(chess_move)) + pawns(chess_move.promotion) - loss
    };
    let moves = position.legal_moves().into_iter();
    moves
        .max_by_key(|&chess_move| (worth(chess_move), chance.below(1000)))
        .unwrap()
}

fn random_move(position: &Position, chance: &mut Chance) -> Move {
    chance.pick(&position.legal_moves())
}

/// Level 1's share of the points against `opponent`, in per cent.
fn score(rules: Rules, opponent: fn(&Position, &mut Chance) -> Move) -> u64 {
    let level: Level = "1".parse().unwrap();
    let half_points = (0..GAMES).map(|seed| {
        let (mut chance, color) = (Chance::from_seed(seed), Color::ALL[seed as usize % 2]);
        let mut game = Game::new(Position::start(rules));
        while game.ending().is_none() && game.moves().len() < 300 {
            game.play(if game.position().turn() == color {
                choose(level, &game, &mut chance)
            } else {
                opponent(game.position(), &mut chance)
            });
        }
        let winner = game.ending().and_then(|ending| ending.winner());
        winner.map_or(1, |winner| 2 * u64::from(winner == color))
    });
    50 * half_points.sum::<u64>() / GAMES
}

#[test]
fn level_1_beats_random_moves() {
    let scores = Rules::ALL.map(|rules| score(rules, random_move));
    assert!(scores.iter().all(|&score| score >= 85), "{scores:?}");
}

#[test]
fn level_1_loses_to_a_player_who_only_leaves_nothing_hanging() {
    let scores = Rules::ALL.map(|rules| score(rules, careful_move));
    assert!(scores.iter().all(|&score| score < 50), "{scores:?}");
}
