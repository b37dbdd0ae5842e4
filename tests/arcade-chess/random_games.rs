//! What holds in every position of seeded random games.

use arcade_chess::{Bitboard, Move, Position, Rules};

use crate::random_game;

fn sorted(moves: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    let mut names: Vec<String> = moves
        .into_iter()
        .map(|chess_move| chess_move.to_string())
        .collect();
    names.sort();
    names
}

#[test]
fn standard_moves_equal_those_of_cozy_chess() {
    for seed in 0..150 {
        let game = random_game(Rules::Standard, seed);
        let mut oracle = cozy_chess::Board::default();
        for (position, played) in game.positions().iter().zip(game.moves()) {
            let mut expected = Vec::new();
            oracle.generate_moves(|moves| {
                let name = |chess_move| cozy_chess::util::display_uci_move(&oracle, chess_move);
                expected.extend(moves.into_iter().map(name));
                false
            });
            assert_eq!(
                sorted(position.legal_moves()),
                sorted(expected),
                "{position}"
            );
            assert_eq!(position.in_check(), !oracle.checkers().is_empty());
            assert_eq!(position.move_number(), u32::from(oracle.fullmove_number()));
            assert_eq!(
                position.halfmove_clock().min(100),
                u32::from(oracle.halfmove_clock())
            );
            oracle.play(cozy_chess::util::parse_uci_move(&oracle, &played.to_string()).unwrap());
        }
    }
}

fn for_each_position(games: u64, check: impl Fn(&Position)) {
    for rules in Rules::ALL {
        for seed in 0..games {
            random_game(rules, seed).positions().iter().for_each(&check);
        }
    }
}

#[test]
fn a_fen_reads_back_as_the_same_position_with_the_same_key() {
    for_each_position(100, |position| {
        let read = Position::from_fen(position.rules(), &position.to_string());
        assert_eq!(&read.unwrap(), position);
    });
}

#[test]
fn loud_moves_capture_or_promote_and_quiet_moves_are_the_rest() {
    for_each_position(40, |position| {
        let is_loud = |chess_move: &Move| {
            position
                .victim(*chess_move)
                .or(chess_move.promotion)
                .is_some()
        };
        let (loud, quiet): (Vec<_>, Vec<_>) = position.legal_moves().into_iter().partition(is_loud);
        assert!(loud.iter().all(|&chess_move| position.is_loud(chess_move)));
        assert!(!quiet.iter().any(|&chess_move| position.is_loud(chess_move)));
        assert_eq!(sorted(position.loud_moves()), sorted(loud));
        assert_eq!(sorted(position.quiet_moves()), sorted(quiet));
    });
}

#[test]
fn is_legal_agrees_with_the_list_of_moves() {
    for_each_position(2, |position| {
        let legal = position.legal_moves();
        assert!(
            legal
                .iter()
                .all(|&chess_move| position.is_legal(chess_move))
        );
        for from in position.board().occupied() {
            for to in !Bitboard::EMPTY {
                let chess_move = Move {
                    from,
                    to,
                    promotion: None,
                };
                assert_eq!(position.is_legal(chess_move), legal.contains(&chess_move));
            }
        }
    });
}

#[test]
fn undo_restores_each_position() {
    for rules in Rules::ALL {
        let whole = random_game(rules, 1);
        let mut game = whole.clone();
        for (position, chess_move) in whole.positions().iter().zip(whole.moves()).rev() {
            assert_eq!(game.undo(), Some(*chess_move));
            assert_eq!(game.position(), position);
        }
        assert_eq!(game.undo(), None);
    }
}
