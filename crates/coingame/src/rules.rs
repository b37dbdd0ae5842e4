//! The rules of the game, and how the program plays each side.

use arcade_core::Chance;
use clap::ValueEnum;

/// The most coins that a game may start with.
pub const MAX_COINS: u64 = 1_000_000_000;

/// The lengths, in rounds, of the games that the booth lays out.
const ROUNDS: [u64; 5] = [3, 4, 5, 6, 7];

/// The exercise's three candidates.
#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Strategy {
    /// Leave 1 more than a multiple of K + 1 when possible, and otherwise take 1
    Best,
    /// When the customer takes t, take K + 1 - t
    Opposite,
    /// When the customer takes t, take t
    Same,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum)]
pub enum Player {
    /// Goes first
    Customer,
    /// Lays out the coins, and goes second
    Booth,
}

/// The coins that are left, and who must take next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    pub left: u64,
    pub turn: Player,
}

/// The limit that the booth sets, and how it plays.
#[derive(Clone, Copy, Debug)]
pub struct Booth {
    /// The exercise's K.
    pub max_take: u64,
    pub strategy: Strategy,
}

/// One round: what the customer took, what the booth took unless the game was over, and what is
/// left.
#[derive(Clone, Copy, Debug)]
pub struct Round {
    pub customer_took: u64,
    pub booth_took: Option<u64>,
    pub table: Table,
}

/// A choice by which a booth gives away a game that it could have won.
#[derive(Clone, Copy, Debug)]
pub enum Mistake {
    /// It laid out this many `coins`, which breaks the precondition.
    LayOut { coins: u64 },
    /// It `took` some of the coins that were `left`, where only `best` keeps the invariant.
    Reply { left: u64, took: u64, best: u64 },
}

impl Table {
    /// The start of a game with this many `coins`.
    pub fn new(coins: u64) -> Self {
        Self {
            left: coins,
            turn: Player::Customer,
        }
    }

    /// The table after the player whose turn it is takes this many `coins`.
    pub fn after(self, coins: u64) -> Self {
        Self {
            left: self.left - coins,
            turn: match self.turn {
                Player::Customer => Player::Booth,
                Player::Booth => Player::Customer,
            },
        }
    }

    /// The winner, once one coin or none is left.
    pub fn winner(self) -> Option<Player> {
        match (self.left, self.turn) {
            (1, Player::Customer) | (0, Player::Booth) => Some(Player::Booth),
            (1, Player::Booth) | (0, Player::Customer) => Some(Player::Customer),
            _ => None,
        }
    }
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

    /// The most that a turn may take from `table`.
    pub fn max_take_from(self, table: Table) -> u64 {
        self.max_take.min(table.left)
    }

    /// The round in which the customer takes this many coins from `table`, and the booth replies.
    pub fn round(self, table: Table, customer_took: u64) -> Round {
        let table = table.after(customer_took);
        if table.winner().is_some() {
            return Round {
                customer_took,
                booth_took: None,
                table,
            };
        }
        let reply = self.reply(table, customer_took);
        Round {
            customer_took,
            booth_took: Some(reply),
            table: table.after(reply),
        }
    }

    fn reply(self, table: Table, customer_took: u64) -> u64 {
        let wanted = match self.strategy {
            Strategy::Best => self.winning_take(table).unwrap_or(1),
            Strategy::Opposite => self.round_size() - customer_took,
            Strategy::Same => customer_took,
        };
        wanted.min(self.max_take_from(table))
    }

    /// The one take from `table` that leaves a good number, if there is one.
    fn winning_take(self, table: Table) -> Option<u64> {
        let coins = (table.left - 1) % self.round_size();
        (coins > 0).then_some(coins)
    }

    /// What the program takes from `table` as the customer: the winning take, or else any.
    pub fn customer_take(self, table: Table, chance: &mut Chance) -> u64 {
        let choices = self.max_take_from(table) as usize;
        self.winning_take(table)
            .unwrap_or_else(|| 1 + chance.below(choices) as u64)
    }

    /// The mistake in laying out this many `coins`, if it is one.
    pub fn check_lay_out(self, coins: u64) -> Option<Mistake> {
        (!self.is_good(coins)).then_some(Mistake::LayOut { coins })
    }

    /// The mistake of a booth that `took` this many coins from `table`, if it could have won.
    pub fn check_reply(self, table: Table, took: u64) -> Option<Mistake> {
        let (left, best) = (table.left, self.winning_take(table)?);
        (took != best).then_some(Mistake::Reply { left, took, best })
    }
}

#[cfg(test)]
mod tests {
    use arcade_testkit::seeded;
    use proptest::prelude::{any, prop_assert_eq, proptest};

    use super::*;

    /// Plays against a customer who takes at random.
    fn winner(booth: Booth, mut table: Table, chance: &mut Chance) -> Player {
        loop {
            if let Some(winner) = table.winner() {
                return winner;
            }
            let take = 1 + chance.below(booth.max_take_from(table) as usize) as u64;
            table = booth.round(table, take).table;
        }
    }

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
                let table = Table::new(booth.lay_out(&mut chance));
                prop_assert_eq!(winner(booth, table, &mut chance), Player::Booth);
            }
        }
    }
}
