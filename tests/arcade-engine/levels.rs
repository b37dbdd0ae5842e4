//! Whole games at the eight levels.

use std::collections::HashSet;

use arcade_chess::{Color, Ending, Game, Position, Rules};
use arcade_core::Chance;
use arcade_engine::{Level, Limits};

use crate::{choose, game};

fn level(number: u8) -> Level {
    number.to_string().parse().unwrap()
}

/// Plays on until the game ends or has `max_plies`, with White's and Black's `levels`.
fn play(mut game: Game, levels: [u8; 2], seed: u64, max_plies: usize) -> Game {
    let mut chance = Chance::from_seed(seed);
    while game.ending().or(game.claimable_draw()).is_none() && game.moves().len() < max_plies {
        let level = level(levels[game.position().turn() as usize]);
        let chess_move = choose(level, &game, &mut chance);
        assert!(game.position().legal_moves().contains(&chess_move));
        game.play(chess_move);
    }
    game
}

fn start(rules: Rules) -> Game {
    Game::new(Position::start(rules))
}

#[test]
fn every_move_is_legal_and_the_higher_level_wins() {
    for rules in Rules::ALL {
        for weak in 1..=3 {
            let ending = play(start(rules), [weak, weak + 3], 1, 400).ending();
            assert_eq!(
                ending.and_then(Ending::winner),
                Some(Color::Black),
                "{rules} {weak}"
            );
        }
    }
}

#[test]
fn a_seed_repeats_its_game_and_other_seeds_differ() {
    let opening = |seed| {
        format!(
            "{:?}",
            play(start(Rules::Simplified), [5, 5], seed, 12).moves()
        )
    };
    assert_eq!(opening(1), opening(1));
    assert_eq!((1..=5).map(opening).collect::<HashSet<_>>().len(), 5);
}

#[test]
fn level_8_mates_a_bare_king_with_a_queen() {
    let ending = play(game("8/8/8/4k3/8/8/8/KQ6 w"), [8, 5], 1, 100).ending();
    assert_eq!(ending, Some(Ending::Checkmate(Color::White)));
}

#[test]
fn level_8_mates_a_bare_king_with_a_rook() {
    let ending = play(game("kr6/8/8/8/4K3/8/8/8 b"), [5, 8], 1, 100).ending();
    assert_eq!(ending, Some(Ending::Checkmate(Color::Black)));
}

#[test]
fn the_side_that_is_ahead_finishes_a_game_without_draws() {
    for number in 1..=5 {
        let ahead = game("1n2k3/5pp1/8/8/8/5PP1/R2QK3 w");
        let ending = play(ahead, [number, number], 1, 200).ending();
        assert_eq!(
            ending.and_then(Ending::winner),
            Some(Color::White),
            "level {number}"
        );
    }
}

#[test]
fn even_level_1_takes_the_king_and_saves_its_own() {
    for seed in 0..30 {
        let taken = play(game("4k2R/p7/8/8/8/8/4K3 w"), [1, 1], seed, 1);
        assert_eq!(taken.ending(), Some(Ending::KingCaptured(Color::White)));
        let saved = play(game("4k2R/p7/1Q6/8/8/8/4K3 b"), [1, 1], seed, 1);
        assert!(!saved.position().king_is_attacked(Color::Black));
    }
}

#[test]
fn a_draw_is_accepted_when_behind_or_when_a_long_game_is_level() {
    let accepts = |fen, color| Level::default().accepts_draw(&game(fen), color);
    assert!(accepts("4k3/p7/8/8/8/8/8/3QK3 w", Color::Black));
    assert!(!accepts("4k3/p7/8/8/8/8/8/3QK3 w", Color::White));
    assert!(accepts("6k1/5ppp/8/8/8/8/8/R3K3 w", Color::Black));
    assert!(!accepts("4kn2/8/8/8/8/8/8/4KN2 w - - 0 5", Color::Black));
    assert!(accepts("4kn2/8/8/8/8/8/8/4KN2 w - - 0 60", Color::Black));
    assert!(
        !accepts("4k3/p7/8/8/8/8/3QK3 w", Color::Black),
        "Simplified Chess has no draws"
    );
}

#[test]
fn levels_run_from_1_to_8() {
    assert_eq!(Level::default(), level(3));
    assert!(
        ["0", "9", "x", ""]
            .iter()
            .all(|text| text.parse::<Level>().is_err())
    );
}

#[test]
fn a_level_keeps_to_limits_that_are_stricter_than_its_own() {
    let game = start(Rules::Standard);
    let only = ["a2a3", "h2h3"].map(|name| game.position().move_named(name).unwrap());
    let limits = Limits {
        depth: Some(2),
        nodes: None,
        only: only.to_vec(),
    };
    let report = level(7)
        .search(&game, &limits, &mut Chance::from_seed(1), &mut ())
        .unwrap();
    assert_eq!(report.depth, 2);
    assert!(only.contains(&report.line[0]));
}

#[test]
fn no_level_gives_its_last_piece_to_a_bare_king() {
    for fen in ["8/8/8/4k3/8/8/8/3QK3 w", "8/8/8/4k3/8/8/8/R3K3 w"] {
        for (number, seed) in (1..=3).flat_map(|number| (1..=3).map(move |seed| (number, seed))) {
            let played = play(game(fen), [number, 3], seed, 60);
            let white = played.position().board().by_color(Color::White);
            assert!(white.many(), "level {number}, seed {seed}, {fen}");
        }
    }
}

#[test]
fn a_hint_finds_a_mate_by_sacrifice_and_zugzwang() {
    let game = game("kbK5/pp6/1P6/8/8/8/8/R7 w");
    let hint = choose(Level::HINT, &game, &mut Chance::from_seed(1));
    assert_eq!(hint.to_string(), "a1a6");
}
