//! What full rows are worth, as far as the numbers in the window have shown it.

/// What one row may be worth. More rows are worth this times their square.
const UNITS: [u64; 4] = [1, 10, 100, 1000];

/// The scores that a game may show.
pub enum Scoring {
    /// The square of the rows, times one of these units. A level or a count of rows can look like
    /// a score for a while, so each unit stays until a picture rules it out.
    Squares(Vec<u64>),
    /// Any score that grows when rows go.
    Any,
}

impl Default for Scoring {
    fn default() -> Self {
        Self::Squares(UNITS.into())
    }
}

impl Scoring {
    /// Whether one of `numbers` is the score of rows whose squares add up to `squares`.
    pub fn is_among(&mut self, numbers: &[u64], squares: u64) -> bool {
        match self {
            _ if squares == 0 => numbers.is_empty() || numbers.contains(&0),
            Self::Any => numbers.iter().any(|&number| number > 0),
            Self::Squares(units) => {
                let is_shown = |unit: &u64| numbers.contains(&(squares * unit));
                let is_any_shown = units.iter().any(is_shown);
                if is_any_shown {
                    units.retain(is_shown);
                }
                is_any_shown
            }
        }
    }

    /// What one row is worth, if the square counts. It is the least that has not been ruled out.
    pub fn unit(&self) -> Option<u64> {
        match self {
            Self::Squares(units) => units.first().copied(),
            Self::Any => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_of_one_does_not_settle_the_unit() {
        let mut scoring = Scoring::default();
        assert!(scoring.is_among(&[100, 1], 1));
        assert!(scoring.is_among(&[500, 1], 5));
        assert!(!scoring.is_among(&[6, 1], 6));
        assert_eq!(scoring.unit(), Some(100));
    }
}
