//! Forced wins, checked against a plain search of every move.

use arcade_chess::{Ending, Game, Position, Rules};
use arcade_core::Chance;
use arcade_engine::{Engine, Limits, Report, Verdict};

use crate::game;

/// Whether the side to move can force a win in at most this many `moves`. Nothing is pruned.
fn wins_in(position: &Position, moves: i32) -> bool {
    let wins = |&chess_move| loses_in(&position.after(chess_move), moves - 1);
    moves > 0 && position.legal_moves().iter().any(wins)
}

/// Whether the side to move has lost, or must lose within this many of the opponent's `moves`.
fn loses_in(position: &Position, moves: i32) -> bool {
    match position.ending() {
        Some(ending) => ending.winner().is_some(),
        None => position
            .legal_moves()
            .iter()
            .all(|&chess_move| wins_in(&position.after(chess_move), moves)),
    }
}

fn search(game: &Game) -> Report {
    let limits = Limits {
        nodes: Some(200_000),
        ..Limits::default()
    };
    Engine::new(1).search(game, &limits, &mut ()).unwrap()
}

fn check_win(game: &Game, moves: i32) -> Report {
    let position = game.position();
    assert!(!wins_in(position, moves - 1), "{position}");
    let report = search(game);
    assert_eq!(report.verdict, Verdict::WinIn(moves), "{position}");
    assert!(
        loses_in(&position.after(report.line[0]), moves - 1),
        "{position}"
    );
    report
}

#[test]
fn finds_mates_in_standard_chess() {
    check_win(&game("6k1/5ppp/8/8/8/8/8/R3K3 w"), 1);
    check_win(&game("kbK5/pp6/1P6/8/8/8/8/R7 w"), 2);
    check_win(&game("4r2k/6pp/7N/8/8/1Q6/6PP/6K1 w"), 2);
    check_win(
        &game("r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq"),
        3,
    );
}

#[test]
fn finds_the_capture_of_the_king() {
    check_win(&game("4k2R/p7/8/8/8/8/4K3 w"), 1);
    check_win(&game("6k1/5ppp/8/8/8/8/R3K3 w"), 2);
    check_win(&game("4r2k/6pp/7N/8/2Q5/6PP/6K1 w"), 3);
}

#[test]
fn finds_wins_by_rule_7() {
    // The queen takes a defended pawn, and the pawn blocks one: either way only the king can move.
    for fen in ["4k3/4p3/8/8/8/8/K3Q3 w", "4k3/8/p7/8/P7/8/4K3 w"] {
        let mut game = game(fen);
        game.play(check_win(&game, 1).line[0]);
        assert!(matches!(game.ending(), Some(Ending::OnlyKingMoves(_))));
    }
    check_win(&game("7k/p7/8/8/8/8/1R2K3 w"), 2);
}

#[test]
fn a_pawn_that_cannot_promote_is_no_threat_to_the_king() {
    let report = search(&game("4k2r/3P4/8/8/8/8/RNBQKBNR w"));
    assert_ne!(report.line[0].to_string(), "d6e7");
    assert!(report.line[0].promotion.is_none());
}

#[test]
fn finds_the_shortest_win_near_the_end_of_random_games() {
    let mut found = [0; 3];
    for (rules, seed) in Rules::ALL
        .into_iter()
        .flat_map(|rules| (0..40).map(move |seed| (rules, seed)))
    {
        let mut chance = Chance::from_seed(seed);
        let mut game = Game::new(Position::start(rules));
        while game.ending().is_none() && game.moves().len() < 80 {
            if let Some(moves) = (1..=2).find(|&moves| wins_in(game.position(), moves)) {
                check_win(&Game::new(*game.position()), moves);
                found[moves as usize] += 1;
                break;
            }
            game.play(chance.pick(&game.position().legal_moves()));
        }
    }
    assert!(found[1] > 10 && found[2] > 10, "{found:?}");
}

#[test]
fn a_lost_position_still_gets_a_move_and_a_finished_one_none() {
    assert_eq!(
        search(&game("R5k1/5ppp/8/8/8/8/4K3 b")).verdict,
        Verdict::WinIn(-1)
    );
    for fen in ["R5k1/5ppp/8/8/8/8/8/4K3 b", "4k3/8/8/8/8/8/4K2R b"] {
        assert!(
            Engine::new(1)
                .search(&game(fen), &Limits::default(), &mut ())
                .is_none()
        );
    }
}

#[test]
fn endless_captures_do_not_outlast_the_limits() {
    let queens = game("rnbqkbnr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RNBQKBNR w");
    let limits = Limits {
        nodes: Some(1),
        ..Limits::default()
    };
    let report = Engine::new(1).search(&queens, &limits, &mut ()).unwrap();
    assert!(report.nodes < 10_000 && queens.position().is_legal(report.line[0]));
}

#[test]
fn a_win_is_not_claimed_by_ignoring_an_attack_on_the_king() {
    let mut game = game("2Q5/7R/1k1N4/3K4/8/8/3r4 w");
    while game.ending().is_none() && game.moves().len() < 20 {
        let report = search(&game);
        if let Verdict::WinIn(moves @ 1..=3) = report.verdict {
            assert!(wins_in(game.position(), moves), "{}", game.position());
        }
        game.play(report.line[0]);
    }
    assert!(game.ending().is_some());
}
