//! The cross-entropy method, with added noise as Szita and Lőrincz use it for Tetris.
//!
//! Each number that is fitted has a bell curve. A generation draws many candidates from the curves,
//! scores them, and moves each curve onto the best few. Only the direction of a candidate matters
//! to the player, so each is scaled to length 1.

use std::array;
use std::cmp::Reverse;

use arcade_core::Chance;
use rayon::prelude::*;

const CANDIDATES: usize = 100;
const ELITE: usize = 15;

/// A bell curve for each of `N` numbers.
pub struct Curves<const N: usize> {
    pub means: [f64; N],
    variances: [f64; N],
}

impl<const N: usize> Curves<N> {
    /// Curves that favour no direction.
    pub fn new() -> Self {
        Self {
            means: [0.0; N],
            variances: [1.0; N],
        }
    }

    /// Runs one generation, and gives its candidates' mean score. A higher score is better.
    ///
    /// Each curve is widened by the standard deviation `noise`, so that it does not close too soon.
    pub fn improve(
        &mut self,
        noise: f64,
        chance: &mut Chance,
        score: impl Fn(&[f64; N]) -> u64 + Sync,
    ) -> u64 {
        let candidates: Vec<[f64; N]> = (0..CANDIDATES).map(|_| self.draw(chance)).collect();
        let scored = candidates.into_par_iter().map(|one| (score(&one), one));
        let mut scored: Vec<(u64, [f64; N])> = scored.collect();
        scored.sort_by_key(|&(score, _)| Reverse(score));
        for index in 0..N {
            let elite = scored[..ELITE].iter().map(|(_, numbers)| numbers[index]);
            let mean = elite.clone().sum::<f64>() / ELITE as f64;
            let squares = elite.map(|number| (number - mean) * (number - mean));
            self.means[index] = mean;
            self.variances[index] = squares.sum::<f64>() / ELITE as f64 + noise * noise;
        }
        scored.iter().map(|(score, _)| score).sum::<u64>() / CANDIDATES as u64
    }

    fn draw(&self, chance: &mut Chance) -> [f64; N] {
        let numbers: [f64; N] =
            array::from_fn(|index| self.means[index] + self.variances[index].sqrt() * bell(chance));
        let length = numbers.iter().map(|x| x * x).sum::<f64>().sqrt();
        numbers.map(|number| number / length)
    }
}

/// A draw with mean 0 and variance 1, as a sum of twelve even ones. It needs no logarithm, whose
/// last digit differs between systems.
fn bell(chance: &mut Chance) -> f64 {
    const STEPS: usize = 1 << 24;
    let sum: usize = (0..12).map(|_| chance.below(STEPS)).sum();
    sum as f64 / STEPS as f64 - 6.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(seed: u64, target: [f64; 3]) -> [f64; 3] {
        let closeness = |numbers: &[f64; 3]| {
            let cosine: f64 = numbers.iter().zip(target).map(|(x, y)| x * y).sum();
            ((1.0 + cosine) * 1e9) as u64
        };
        let (mut curves, mut chance) = (Curves::new(), Chance::from_seed(seed));
        for _ in 0..15 {
            curves.improve(0.01, &mut chance, closeness);
        }
        curves.means
    }

    #[test]
    fn it_finds_a_known_direction_and_a_seed_repeats() {
        let target = [0.6, 0.0, -0.8];
        let found = fitted(1, target);
        let is_close = |(found, wanted): (&f64, f64)| (found - wanted).abs() < 0.01;
        assert!(found.iter().zip(target).all(is_close), "{found:?}");
        assert_eq!(found, fitted(1, target));
        assert_ne!(found, fitted(2, target));
    }
}
