//! The games that the tuner learns from.

use arcade_chess::{Game, Position};
use arcade_engine::tuning::{Features, Weights};
use arcade_engine::{Engine, Limits, Report, Verdict};

use super::fit::{Sample, expected_points};

/// A game is stopped when it has this many plies.
const MAX_PLIES: usize = 300;
/// A game is also stopped when a side expects fewer points than this.
const HOPELESS: f32 = 0.004;
/// A game with this many plies since a capture or a pawn move counts as a draw.
const MAX_IDLE_PLIES: u32 = 60;
/// The share of a position's target that comes from the next position's; the rest is its own search.
///
/// The game's result alone is true but noisy, and the search alone only echoes the weights. This
/// blend of the two is the λ of temporal-difference learning.
const TD_LAMBDA: f32 = 0.93;

/// A position of a game, and the points that the search expected for the side to move.
struct SearchedPosition {
    position: Position,
    expected: f32,
    is_calm: bool,
}

/// Plays `game` out, and gives its calm positions with the points that each was worth.
pub fn samples(game: Game, weights: &Weights, nodes: u64) -> Vec<Sample> {
    let (searched, mut target) = play(game, weights, nodes);
    let mut samples = Vec::new();
    for visited in searched.iter().rev() {
        target = TD_LAMBDA * (1.0 - target) + (1.0 - TD_LAMBDA) * visited.expected;
        let features = Features::of(&visited.position).filter(|_| visited.is_calm);
        samples.extend(features.map(|features| Sample { features, target }));
    }
    samples
}

/// Gives each position of the game, and the points of the side to move at its end.
fn play(mut game: Game, weights: &Weights, nodes: u64) -> (Vec<SearchedPosition>, f32) {
    let mut engine = Engine::new(1).with_weights(weights.clone());
    let limits = Limits {
        nodes: Some(nodes),
        ..Limits::default()
    };
    let mut searched = Vec::new();
    loop {
        let position = *game.position();
        if let Some(ending) = game.ending().or(game.claimable_draw()) {
            return (searched, ending.winner().map_or(0.5, |_| 0.0));
        }
        let report = engine.search(&game, &limits, &mut ());
        let Some(report) = report.filter(|_| position.halfmove_clock() < MAX_IDLE_PLIES) else {
            return (searched, 0.5);
        };
        let expected = match report.verdict {
            Verdict::WinIn(moves) => f32::from(moves > 0),
            Verdict::Centipawns(score) => expected_points(score as f32),
        };
        if expected.min(1.0 - expected) < HOPELESS || game.moves().len() >= MAX_PLIES {
            return (searched, expected);
        }
        let is_calm = is_calm(&position, &report);
        searched.push(SearchedPosition {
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
