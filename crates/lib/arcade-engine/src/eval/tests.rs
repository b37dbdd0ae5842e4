//! Checks of the evaluation that hold whatever the weights are.

use arcade_chess::{Game, Position, Rules};
use arcade_core::Chance;

use super::*;

/// The positions of some random games, as long as both kings stand.
fn positions() -> Vec<Position> {
    let mut chance = Chance::from_seed(1);
    let mut positions = Vec::new();
    for rules in Rules::ALL.repeat(10) {
        let mut game = Game::new(Position::start(rules));
        while game.ending().is_none() && game.moves().len() < 200 {
            positions.push(*game.position());
            game.play(chance.pick(&game.position().legal_moves()));
        }
    }
    positions
}

/// The same position with the board turned over and the colours exchanged.
fn flipped(position: &Position) -> Position {
    let fen = position.to_string();
    let ranks: Vec<&str> = fen.split(' ').next().unwrap().rsplit('/').collect();
    let exchange = |letter: char| match letter.is_lowercase() {
        true => letter.to_ascii_uppercase(),
        false => letter.to_ascii_lowercase(),
    };
    let board: String = ranks.join("/").chars().map(exchange).collect();
    let turn = ["b", "w"][position.turn() as usize];
    Position::from_fen(position.rules(), &format!("{board} {turn}")).unwrap()
}

#[test]
fn neither_colour_is_favoured() {
    for position in positions() {
        let weights = Weights::fitted(position.rules());
        let scores = [position, flipped(&position)].map(|position| evaluate(&position, weights));
        assert_eq!(scores[0], scores[1], "{position}");
    }
}

#[test]
fn the_tuner_counts_what_the_search_sums() {
    for position in positions() {
        let weights = Weights::fitted(position.rules());
        let Some(Features {
            counts,
            opening_share,
        }) = Features::of(&position)
        else {
            continue;
        };
        let piece_value = |&(index, count): &(u16, i16)| {
            let (opening, ending) = weights.0[usize::from(index)];
            let lead = f32::from(opening - ending) * opening_share + f32::from(ending);
            lead * f32::from(count)
        };
        let expected = endgame::adjust(
            &position,
            counts.iter().map(piece_value).sum::<f32>() as Score,
        );
        assert!(
            (evaluate(&position, weights) - expected).abs() <= 1,
            "{position}"
        );
    }
}

#[test]
fn terms_are_counted_for_the_side_that_has_them() {
    let examples = [
        (
            "4k3/4n3/8/8/8/8/K3R3 w",
            Term::Pin.index([0, Role::Knight as usize]),
            1,
        ),
        (
            "4k3/4n3/4p3/8/8/8/K3R3 w",
            Term::Pin.index([0, Role::Pawn as usize]),
            0,
        ),
        (
            "4k3/p7/8/1B6/Q7/8/K7 w",
            Term::Pin.index([1, Role::Bishop as usize]),
            1,
        ),
        ("4k3/p7/8/7P/8/8/K6R w", Term::PassedRook.index([1]), 1),
        ("4k3/p7/7n/7P/8/8/K7 w", Term::PassedBlocked.index([3]), 1),
        ("4k3/8/2p5/2P5/1P6/8/K7 w", Term::Backward.index([1]), 1),
        (
            "k3r3/8/4n3/8/5N2/8/K3R3 w",
            Term::Overpowered.index([1, Role::Knight as usize]),
            1,
        ),
        ("n3k2r/8/8/8/8/8/KR6 w", Term::Loose.index([]), -2),
        ("4k3/8/3q4/8/8/N7/K7 w", Term::QueenHunt.index([0]), 2),
    ];
    for (fen, index, expected) in examples {
        let position = Position::from_fen(Rules::Simplified, fen).unwrap();
        let counts = Features::of(&position).unwrap().counts;
        let count = counts
            .iter()
            .find(|&&(other, _)| usize::from(other) == index);
        assert_eq!(count.map_or(0, |&(_, count)| count), expected, "{fen}");
    }
}
