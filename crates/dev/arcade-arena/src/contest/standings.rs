//! The result of a match, from the first engine's side.

use std::fmt;
use std::time::Duration;

use super::referee::{Outcome, Played};

/// A 95% interval reaches this many standard errors each way.
const Z: f64 = 1.96;

/// The counts of a match. It prints as the match's report.
#[derive(Default)]
pub struct Standings {
    wins: u32,
    losses: u32,
    draws: u32,
    unfinished: u32,
    engines: [EngineStats; 2],
    /// The share of the points in each pair of games.
    shares: Vec<f64>,
}

#[derive(Default)]
struct EngineStats {
    forfeits: u32,
    moves: u32,
    thinking: Duration,
    longest_move: Duration,
}

impl Standings {
    pub fn of(pairs: &[[Played; 2]]) -> Self {
        let mut standings = Self::default();
        for [one, other] in pairs {
            let points = standings.count(one) + standings.count(other);
            standings.shares.push(points / 2.0);
        }
        standings
    }

    /// Counts one game, and gives the first engine's points for it.
    fn count(&mut self, played: &Played) -> f64 {
        if let Outcome::WonByForfeit(winner, _) = played.outcome {
            self.engines[usize::from(winner == played.first)].forfeits += 1;
        }
        for (engine, times) in self.engines.iter_mut().zip(&played.times) {
            engine.moves += times.len() as u32;
            engine.thinking += times.iter().sum();
            engine.longest_move = times.iter().copied().fold(engine.longest_move, Ord::max);
        }
        let (count, points) = match played.outcome {
            Outcome::Won(winner) | Outcome::WonByForfeit(winner, _) if winner == played.first => {
                (&mut self.wins, 1.0)
            }
            Outcome::Won(_) | Outcome::WonByForfeit(..) => (&mut self.losses, 0.0),
            Outcome::Drawn => (&mut self.draws, 0.5),
            Outcome::Unfinished => (&mut self.unfinished, 0.5),
        };
        *count += 1;
        points
    }
}

/// The mean of `shares`, and the ends of its 95% interval.
///
/// The two games of an opening are not independent, so the spread is measured between pairs. It says
/// how many independent games the match is worth, and Wilson's interval for that many stays honest
/// near 0% and 100%.
fn estimate(shares: &[f64]) -> [f64; 3] {
    let pairs = shares.len() as f64;
    let mean = shares.iter().sum::<f64>() / pairs;
    let squares: f64 = shares.iter().map(|share| (share - mean).powi(2)).sum();
    let games = if squares > 0.0 {
        mean * (1.0 - mean) * pairs * (pairs - 1.0) / squares
    } else {
        pairs
    };
    let doubt = Z * Z / games;
    let centre = mean + doubt / 2.0;
    let reach = (doubt * mean * (1.0 - mean) + doubt * doubt / 4.0).sqrt();
    [
        mean,
        ((centre - reach) / (1.0 + doubt)).max(0.0),
        (centre + reach) / (1.0 + doubt),
    ]
}

impl fmt::Display for Standings {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            wins,
            losses,
            draws,
            unfinished,
            ..
        } = self;
        for (name, engine) in ["First", "Second"].into_iter().zip(&self.engines) {
            let mean = engine.thinking / engine.moves.max(1);
            let (longest, forfeits) = (engine.longest_move, engine.forfeits);
            writeln!(
                formatter,
                "{name} engine: {mean:.1?} a move, {longest:.1?} at most, {forfeits} forfeits"
            )?;
        }
        let [score, low, high] = estimate(&self.shares).map(|share| 100.0 * share);
        writeln!(
            formatter,
            "Wins {wins}, losses {losses}, draws {draws}, unfinished {unfinished}"
        )?;
        write!(
            formatter,
            "Score {score:.1}%, 95% interval {low:.1}% to {high:.1}%"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn percentages(shares: &[f64]) -> [f64; 3] {
        estimate(shares).map(|share| (100.0 * share).round())
    }

    #[test]
    fn a_clean_sweep_still_has_an_interval() {
        // Wilson's interval for 20 of 20 starts at 20 / (20 + 1.96²).
        assert_eq!(percentages(&[1.0; 20]), [100.0, 84.0, 100.0]);
    }

    #[test]
    fn a_long_match_has_the_usual_interval() {
        // 200 pairs of fair, independent games: 1.96 * 0.5 / 20 each way.
        assert_eq!(
            percentages(&[0.0, 0.5, 0.5, 1.0].repeat(50)),
            [50.0, 45.0, 55.0]
        );
    }
}
