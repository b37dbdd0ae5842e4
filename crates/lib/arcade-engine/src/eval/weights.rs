//! The weights of the evaluation, and the files that hold them.

use std::fmt;

use arcade_chess::{Role, Rules};

use super::terms::{CASES, TERMS, Term};
use crate::exchange::piece_value;

static SIMPLIFIED: Weights = Weights(include!("../../weights/simplified.in"));
static STANDARD: Weights = Weights(include!("../../weights/standard.in"));

/// For each case of each term, its hundredths of a pawn in the opening and in the ending.
///
/// It prints as a file for the `weights` folder.
#[derive(Clone)]
pub struct Weights(pub(super) [(i16, i16); CASES]);

impl Weights {
    pub(crate) fn fitted(rules: Rules) -> &'static Self {
        match rules {
            Rules::Simplified => &SIMPLIFIED,
            Rules::Standard => &STANDARD,
        }
    }

    /// Each weight's opening and ending value.
    pub fn pairs(&self) -> &[(i16, i16)] {
        &self.0
    }

    /// Each weight's opening and ending value, for the tuner to change.
    pub fn pairs_mut(&mut self) -> &mut [(i16, i16)] {
        &mut self.0
    }

    /// Where tuning starts: material, and a little for each move that an officer has.
    pub fn untuned() -> Self {
        const PER_MOVE: i16 = 3;
        let mut weights = [(0, 0); CASES];
        for role in Role::ALL.into_iter().filter(|&role| role != Role::King) {
            let value = piece_value(role) as i16;
            weights[Term::Material.index([role as usize])] = (value, value);
        }
        for term in super::pieces::MOBILITY {
            let cases = term.cases();
            for moves in 0..cases {
                let value = PER_MOVE * (moves as i16 - cases as i16 / 2);
                weights[term.index([moves])] = (value, value);
            }
        }
        Self(weights)
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            formatter,
            "// Written by `just tune`: (opening, ending) for each case of each term.\n["
        )?;
        for &(term, _) in TERMS {
            writeln!(formatter, "    // {term:?}")?;
            for row in self.0[term.indexes()].chunks(8) {
                write!(formatter, "   ")?;
                for (opening, ending) in row {
                    write!(formatter, " ({opening:4},{ending:4}),")?;
                }
                writeln!(formatter)?;
            }
        }
        writeln!(formatter, "]")
    }
}
