//! The one source of chance.
//!
//! A seed must give the same game for ever, so a draw is defined here, word by word. The `rand`
//! crate's own `random_range`, `choose` and `shuffle` have changed their values between versions.

use std::collections::VecDeque;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// A seeded stream of draws, which may start with some forced ones.
#[derive(Clone, Debug)]
pub struct Chance {
    stream: ChaCha8Rng,
    forced: VecDeque<usize>,
}

impl Chance {
    /// Starts the stream of `seed`.
    pub fn from_seed(seed: u64) -> Self {
        Self {
            stream: ChaCha8Rng::seed_from_u64(seed),
            forced: VecDeque::new(),
        }
    }

    /// Makes the next calls of [`pick`](Self::pick) give the outcomes at these `indexes`.
    #[cfg(any(feature = "cli", test))]
    #[must_use]
    pub(crate) fn forcing(mut self, indexes: impl IntoIterator<Item = usize>) -> Self {
        self.forced.extend(indexes);
        self
    }

    /// Gives the next forced outcome, or else one draw among `outcomes`.
    ///
    /// # Panics
    /// If `outcomes` is empty, or is not the list that the forced indexes refer to.
    pub fn pick<T: Copy>(&mut self, outcomes: &[T]) -> T {
        let forced = self.forced.pop_front();
        outcomes[forced.unwrap_or_else(|| self.below(outcomes.len()))]
    }

    /// Draws an index in `0..count` from one word of the stream. It is never forced.
    pub fn below(&mut self, count: usize) -> usize {
        let word = u64::from(self.stream.next_u32());
        ((word * count as u64) >> 32) as usize
    }

    /// Shuffles `items` as Fisher and Yates do, filling the last place first.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_0_gives_the_known_words() {
        let mut chance = Chance::from_seed(0);
        let words: Vec<u32> = (0..1000).map(|_| chance.stream.next_u32()).collect();
        assert_eq!(words[..3], [0xa79a_3b6c, 0xb585_f767, 0xbad8_c037]);
        assert_eq!(words[999], 0xaf43_fba6);
    }

    #[test]
    fn seed_42_gives_the_known_draws_among_seven() {
        let mut chance = Chance::from_seed(42);
        let draws: String = (0..24).map(|_| chance.below(7).to_string()).collect();
        assert_eq!(draws, "141652245241221545513326");
    }

    #[test]
    fn forced_draws_come_first_and_use_no_words() {
        let mut chance = Chance::from_seed(42).forcing([6, 0]);
        let picks: Vec<u8> = (0..5).map(|_| chance.pick(b"0123456")).collect();
        assert_eq!(picks, b"60141");
    }

    #[test]
    fn a_shuffle_is_built_from_draws() {
        // Seed 0's words are 0.65, 0.71 and 0.73 of the range: 2 of 4, 2 of 3, then 1 of 2.
        let mut items = *b"abcd";
        Chance::from_seed(0).shuffle(&mut items);
        assert_eq!(&items, b"abdc");
    }
}
