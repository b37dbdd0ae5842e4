//! The games that the tuner learns from.

use arcade_chess::{Game, Position};
use arcade_engine::tuning::{Features, Weights};
use arcade_engine::{Engine, Limits, Report, Verdict};

use super::fit::{Sample, expected_points};

/// A game is broken off when it is this long,
const MOST_PLIES: usize = 300;
/// or when a side has fewer points than this to hope for.
const HOPELESS: f32 = 0.004;
/// A game with this many plies since a capture or a pawn move counts as a draw.
const MOST_IDLE_PLIES: u32 = 60;
/// The share of a position's target that comes from the next position's; the rest is its own search.
///
/// The game's result alone is true but noisy, and the search alone only echoes the weights. This
/// blend of the two is the λ of temporal-difference learning.
const HINDSIGHT: f32 = 0.93;

/// A position of a game, and the points that the search expected for the side to move.
struct Moment {
    position: Position,
    expected: f32,
    is_calm: bool,
}

/// Plays `game` out, and gives its calm positions with the points that each was worth.
pub fn samples(game: Game, weights: &Weights, nodes: u64) -> Vec<Sample> {
    let (moments, mut target) = play(game, weights, nodes);
    let mut samples = Vec::new();
    for moment in moments.iter().rev() {
        target = HINDSIGHT * (1.0 - target) + (1.0 - HINDSIGHT) * moment.expected;
        let features = Features::of(&moment.position).filter(|_| moment.is_calm);
        samples.extend(features.map(|features| Sample { features, target }));
    }
    samples
}

/// Gives each moment of the game, and the points of the side to move at its end.
fn play(mut game: Game, weights: &Weights, nodes: u64) -> (Vec<Moment>, f32) {
    let mut engine = Engine::new(1).with_weights(weights.clone());
    let limits = Limits {
        nodes: Some(nodes),
        ..Limits::default()
    };
    let mut moments = Vec::new();
    loop {
        let position = *game.position();
        if let Some(ending) = game.ending().or(game.claimable_draw()) {
            return (moments, ending.winner().map_or(0.5, |_| 0.0));
        }
        let report = engine.search(&game, &limits, &mut ());
        let Some(report) = report.filter(|_| position.halfmove_clock() < MOST_IDLE_PLIES) else {
            return (moments, 0.5);
        };
        let expected = match report.verdict {
            Verdict::WinIn(moves) => f32::from(moves > 0),
            Verdict::Centipawns(score) => expected_points(score as f32),
        };
        if expected.min(1.0 - expected) < HOPELESS || game.moves().len() >= MOST_PLIES {
            return (moments, expected);
        }
        let is_calm = is_calm(&position, &report);
        moments.push(Moment {
            position,
            expected,
            is_calm,
        });
        game.play(report.line[0]);
    }
}

/// The evaluation is only ever trusted where the king is safe and the best move is quiet.
fn is_calm(position: &Position, report: &Report) -> bool {
    !position.king_is_attacked(position.turn()) && !position.is_loud(report.line[0])
}
