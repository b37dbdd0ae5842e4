//! The exact binomial test.

/// The chance that a count as far from the mean as `hits` comes by luck, in `trials` that each hit
/// with probability `p`. It is twice the smaller tail, and at most 1.
pub fn p_value(hits: u64, trials: u64, p: f64) -> f64 {
    let tail = if hits as f64 >= trials as f64 * p {
        upper_tail(hits, trials, p)
    } else {
        upper_tail(trials - hits, trials, 1.0 - p)
    };
    (2.0 * tail).min(1.0)
}

/// The chance of `hits` or more, which must not be below the mean.
fn upper_tail(hits: u64, trials: u64, p: f64) -> f64 {
    let misses = trials - hits;
    let ln_ways: f64 = (1..=hits.min(misses))
        .map(|k| ((trials - k + 1) as f64 / k as f64).ln())
        .sum();
    let mut term = (ln_ways + hits as f64 * p.ln() + misses as f64 * (1.0 - p).ln()).exp();
    let mut sum = term;
    for k in hits..trials {
        term *= (trials - k) as f64 / (k + 1) as f64 * p / (1.0 - p);
        sum += term;
        if term <= sum * f64::EPSILON {
            break;
        }
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_sums_in_exact_fractions() {
        let known = [
            (10, 10, 0.5, 2.0 / 1024.0),
            (1, 10, 0.5, 22.0 / 1024.0),
            (0, 3, 0.25, 54.0 / 64.0),
            (5, 10, 0.5, 1.0),
            (0, 0, 0.25, 1.0),
            (1300, 4500, 0.25, 3.3296081e-09),
            (900, 4500, 0.25, 2.4284491e-15),
        ];
        for (hits, trials, p, expected) in known {
            let ratio = p_value(hits, trials, p) / expected;
            assert!((ratio - 1.0).abs() < 1e-6, "{hits} of {trials}: {ratio}");
        }
    }
}
