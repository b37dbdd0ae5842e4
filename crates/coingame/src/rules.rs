//! The rules of the game, and how the program plays each side.

use arcade_core::Chance;

/// The most coins that a game may start with.
pub const MAX_COINS: u64 = 1_000_000_000;

/// The lengths, in rounds, of the games that the booth lays out.
const ROUNDS: [u64; 5] = [3, 4, 5, 6, 7];

/// The exercise's three candidates for the booth's reply.
#[derive(Clone, Copy, Debug)]
pub enum Strategy {
    /// Leaves a good number if it can. So it also wins from a bad one, once the customer slips.
    Best,
    /// Makes the round add up to K + 1.
    Opposite,
    /// Copies the customer, and can lose.
    Same,
}

/// The limit that the booth sets, and how it plays.
#[derive(Clone, Copy, Debug)]
pub struct Booth {
    /// The exercise's K: the most coins that a turn may take.
    pub max_take: u64,
    /// It has no effect while the user plays the booth.
    pub strategy: Strategy,
}

/// A choice by which a booth gives away a game that it could have won.
#[derive(Clone, Copy, Debug)]
pub enum Mistake {
    /// It laid out this many `coins`, which breaks the precondition.
    LayOut { coins: u64 },
    /// It `took` some of the coins that were `left`, where only `best` keeps the invariant.
    Reply { left: u64, took: u64, best: u64 },
}

impl Booth {
    /// K + 1: the coins that the booth can make any round remove.
    pub fn round_size(self) -> u64 {
        self.max_take + 1
    }

    /// Whether the booth can win when the customer faces this many `coins`.
    pub fn is_good(self, coins: u64) -> bool {
        coins % self.round_size() == 1
    }

    /// The good number of coins that lasts this many `rounds`.
    pub fn good_number(self, rounds: u64) -> u64 {
        self.round_size() * rounds + 1
    }

    /// Picks a good number of coins.
    pub fn lay_out(self, chance: &mut Chance) -> u64 {
        self.good_number(chance.pick(&ROUNDS))
    }

    /// The most that a turn may take when this many coins are `left`.
    pub fn max_take_from(self, left: u64) -> u64 {
        self.max_take.min(left)
    }

    /// What the booth takes of the coins that are `left` after the customer's `take`.
    pub fn reply(self, left: u64, take: u64) -> u64 {
        let wanted = match self.strategy {
            Strategy::Best => self.winning_take(left).unwrap_or(1),
            Strategy::Opposite => self.round_size() - take,
            Strategy::Same => take,
        };
        wanted.min(left)
    }

    /// The one take that leaves a good number, if there is one. A coin must be `left`.
    fn winning_take(self, left: u64) -> Option<u64> {
        let take = (left - 1) % self.round_size();
        (take > 0).then_some(take)
    }

    /// What the program takes as the customer: the winning take, or else any.
    pub(crate) fn customer_take(self, left: u64, chance: &mut Chance) -> u64 {
        let choices = self.max_take_from(left) as usize;
        self.winning_take(left)
            .unwrap_or_else(|| 1 + chance.below(choices) as u64)
    }

    /// The mistake in laying out this many `coins`, if it is one.
    pub(crate) fn check_lay_out(self, coins: u64) -> Option<Mistake> {
        (!self.is_good(coins)).then_some(Mistake::LayOut { coins })
    }

    /// The mistake of a booth that `took` this many of the coins `left`, if it could have won.
    pub(crate) fn check_reply(self, left: u64, took: u64) -> Option<Mistake> {
        let best = self.winning_take(left)?;
        (took != best).then_some(Mistake::Reply { left, took, best })
    }
}

#[cfg(test)]
mod tests {
    use arcade_testkit::seeded;
    use proptest::prelude::{any, prop_assert, prop_assert_eq, proptest};

    use super::*;

    /// The game solved backwards, with no thought of remainders.
    #[test]
    fn the_good_numbers_are_those_that_lose_for_the_player_to_move() {
        for max_take in 2..10 {
            let booth = Booth {
                max_take,
                strategy: Strategy::Best,
            };
            let mut mover_wins = vec![true];
            for coins in 1..100 {
                let wins = mover_wins
                    .iter()
                    .rev()
                    .take(max_take as usize)
                    .any(|wins| !wins);
                assert_eq!(booth.is_good(coins), !wins);
                mover_wins.push(wins);
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn the_booth_never_loses_from_a_good_number(max_take in 2..=1000u64, seed in any::<u64>()) {
            let mut chance = Chance::from_seed(seed);
            for strategy in [Strategy::Best, Strategy::Opposite] {
                let booth = Booth { max_take, strategy };
                let mut left = booth.lay_out(&mut chance);
                while left > 1 {
                    let take = booth.customer_take(left, &mut chance);
                    let reply = booth.reply(left - take, take);
                    prop_assert!((1..=max_take).contains(&reply));
                    left -= take + reply;
                }
                prop_assert_eq!(left, 1);
            }
        }
    }
}
