//! Fitting weights to samples: logistic regression by gradient descent, with Adam's step sizes.

use arcade_core::Chance;
use arcade_engine::tuning::{Features, Weights};

/// A lead of this many hundredths of a pawn gives odds of e to 1.
const SCALE: f32 = 190.0;
/// How many times a sample is used, on average.
const PASSES: usize = 40;
const STEPS: usize = 3000;
/// The size of the first step, in hundredths of a pawn. It falls to nothing by the last.
const FIRST_STEP: f32 = 1.5;
/// How hard each weight is pulled towards its untuned value, which keeps rare cases sensible.
const REGULARIZATION: f32 = 0.25;
/// How much of Adam's running means of the slope and of its square is kept at each step.
const ADAM_BETAS: [f32; 2] = [0.9, 0.995];

/// A position, and the points from 0 to 1 that it was worth to the side to move.
pub struct Sample {
    pub features: Features,
    pub target: f32,
}

/// The points that a side expects when it leads by `score`.
pub fn expected_points(score: f32) -> f32 {
    1.0 / (1.0 + (-score / SCALE).exp())
}

/// Fits `weights` to `samples`, and gives the mean squared error that is left.
pub fn improve(weights: &mut Weights, samples: &[Sample], chance: &mut Chance) -> f32 {
    if samples.is_empty() {
        return 0.0;
    }
    let untuned = flatten(&Weights::untuned());
    let mut values = flatten(weights);
    let mut means = vec![[0.0; 2]; values.len()];
    let batch_size = (PASSES * samples.len()).div_ceil(STEPS);
    for step in 0..STEPS {
        let batch = (0..batch_size).map(|_| &samples[chance.below(samples.len())]);
        let gradient = gradient(&values, batch);
        let size = FIRST_STEP * (1.0 - step as f32 / STEPS as f32);
        for (index, value) in values.iter_mut().enumerate() {
            let pull = REGULARIZATION * (*value - untuned[index]) / samples.len() as f32;
            let slope = gradient[index] / batch_size as f32 + pull;
            let [mean, square] = &mut means[index];
            *mean += (1.0 - ADAM_BETAS[0]) * (slope - *mean);
            *square += (1.0 - ADAM_BETAS[1]) * (slope * slope - *square);
            *value -= size * *mean / (square.sqrt() + 1e-9);
        }
    }
    for (weight, pair) in weights.pairs_mut().iter_mut().zip(values.chunks(2)) {
        *weight = (pair[0].round() as i16, pair[1].round() as i16);
    }
    let squares = samples
        .iter()
        .map(|sample| f64::from(prediction_error(&values, sample).powi(2)));
    (squares.sum::<f64>() / samples.len() as f64) as f32
}

/// Each weight's opening value and then its ending value.
fn flatten(weights: &Weights) -> Vec<f32> {
    let pairs = weights
        .pairs()
        .iter()
        .flat_map(|&(opening, ending)| [opening, ending]);
    pairs.map(f32::from).collect()
}

/// How fast the cross-entropy of `batch` grows with each of the `values`, but for a constant factor.
fn gradient<'a>(values: &[f32], batch: impl Iterator<Item = &'a Sample>) -> Vec<f32> {
    let mut gradient = vec![0.0; values.len()];
    for sample in batch {
        let prediction_error = prediction_error(values, sample);
        for (index, share) in shares(&sample.features) {
            gradient[index] += prediction_error * share;
        }
    }
    gradient
}

/// By how many points the `values` overrate `sample`.
fn prediction_error(values: &[f32], sample: &Sample) -> f32 {
    let score = shares(&sample.features).map(|(index, share)| values[index] * share);
    expected_points(score.sum()) - sample.target
}

/// How much of each value goes into the evaluation.
fn shares(features: &Features) -> impl Iterator<Item = (usize, f32)> {
    features.counts.iter().flat_map(|&(index, count)| {
        let (index, count) = (2 * usize::from(index), f32::from(count));
        let opening = count * features.opening_share;
        [(index, opening), (index + 1, count - opening)]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weight_is_recovered_from_the_samples_that_it_explains() {
        let sample = |index: i16| {
            let (count, opening_share) = (index % 3 - 1, f32::from(index % 2));
            let weight = if index % 2 == 1 { 60.0 } else { 150.0 };
            Sample {
                features: Features {
                    counts: vec![(0, count)],
                    opening_share,
                },
                target: expected_points(weight * f32::from(count)),
            }
        };
        let samples: Vec<Sample> = (0..6).cycle().take(18_000).map(sample).collect();
        let mut weights = Weights::untuned();
        assert!(improve(&mut weights, &samples, &mut Chance::from_seed(1)) < 1e-4);
        // The regularization holds both a little towards their untuned 100.
        assert!(
            matches!(weights.pairs()[0], (60..=65, 144..=150)),
            "{:?}",
            weights.pairs()[0]
        );
    }
}
