//! The evaluation's counts without their weights, for the tuner.

use std::collections::BTreeMap;

use arcade_chess::Position;

use super::{OPENING_PHASE, Tally, count_terms, endgame, phase};

/// A position as the evaluation sees it.
pub struct Features {
    /// Indexes into the [`Weights`](super::Weights), each with how much more of it the side to move
    /// has.
    pub counts: Vec<(u16, i16)>,
    /// The share of each weight that is its opening value, from 0 to 1.
    pub opening_share: f32,
}

impl Tally for Vec<(usize, u32)> {
    fn record(&mut self, index: usize, count: u32) {
        self.push((index, count));
    }
}

impl Features {
    /// The features of `position`, unless it is an endgame that the weights alone do not score.
    pub fn of(position: &Position) -> Option<Self> {
        if endgame::is_special(position) {
            return None;
        }
        let mut leads = BTreeMap::new();
        for (tally, sign) in count_terms(position, Vec::new).into_iter().zip([1, -1]) {
            for (index, count) in tally {
                *leads.entry(index as u16).or_insert(0) += sign * count as i16;
            }
        }
        Some(Self {
            counts: leads.into_iter().filter(|&(_, lead)| lead != 0).collect(),
            opening_share: phase(position.board()) as f32 / OPENING_PHASE as f32,
        })
    }
}
