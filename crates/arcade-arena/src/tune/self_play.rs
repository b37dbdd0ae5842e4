//! The games that the tuner learns from.

use arcade_chess::{Color, Game, Position};
use arcade_engine::{Engine, Features, Limits, Report, Verdict, Weights};

use super::fit::{Sample, expected_points};

/// A game this long counts as a draw.
const MOST_PLIES: usize = 300;
/// So does one with this many plies since a capture or a pawn move.
const MOST_IDLE_PLIES: u32 = 60;
/// The share of a sample's target that is the game's result. The rest is the search's own score,
/// which is less true but far less noisy.
const RESULT_SHARE: f32 = 0.5;

/// Plays `game` out, and gives its calm positions with the points that each was worth.
pub fn samples(mut game: Game, weights: &Weights, nodes: u64) -> Vec<Sample> {
    let mut engine = Engine::with_weights(weights.clone());
    let limits = Limits {
        nodes: Some(nodes),
        ..Limits::default()
    };
    let mut seen = Vec::new();
    let winner = loop {
        let position = *game.position();
        let is_endless =
            game.moves().len() >= MOST_PLIES || position.halfmove_clock() >= MOST_IDLE_PLIES;
        if let Some(ending) = game.ending().or(game.claimable_draw()) {
            break ending.winner();
        }
        let Some(report) = engine
            .search(&game, &limits, &mut ())
            .filter(|_| !is_endless)
        else {
            break None;
        };
        match report.verdict {
            Verdict::WinIn(moves) if moves > 0 => break Some(position.turn()),
            Verdict::WinIn(_) => break Some(!position.turn()),
            Verdict::Centipawns(score) if is_calm(&position, &report) => {
                seen.push((position, score))
            }
            Verdict::Centipawns(_) => {}
        }
        game.play(report.line[0]);
    };
    let sample = |(position, score): (Position, i32)| {
        let result = points(winner, position.turn());
        Some(Sample {
            features: Features::of(&position)?,
            target: RESULT_SHARE * result + (1.0 - RESULT_SHARE) * expected_points(score as f32),
        })
    };
    seen.into_iter().filter_map(sample).collect()
}

/// The evaluation is only ever trusted where the king is safe and the best move is quiet.
fn is_calm(position: &Position, report: &Report) -> bool {
    !position.king_is_attacked(position.turn()) && !position.loud_moves().contains(&report.line[0])
}

fn points(winner: Option<Color>, color: Color) -> f32 {
    winner.map_or(0.5, |winner| f32::from(winner == color))
}
