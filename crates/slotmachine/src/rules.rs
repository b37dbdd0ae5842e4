//! The rules of the slot machine: its reels, what they pay, and when play
//! stops.

use std::fmt;

use arcade_core::Chance;

/// The dollars that the player starts with.
pub const STARTING_MONEY: u64 = 10;
/// The dollars that one pull costs.
pub const PULL_COST: u64 = 2;
/// The player stops on having this many dollars, or more.
pub const GOAL: u64 = 100;

/// The dollars that three hearts pay.
pub const JACKPOT: u64 = 50;
/// The dollars that three of any other symbol pay.
pub const THREE_ALIKE: u64 = 5;
/// The dollars that exactly two of a symbol pay, on any two reels.
pub const TWO_ALIKE: u64 = 2;

/// A picture on a reel. Only hearts pay more than the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Symbol {
    Heart,
    Bar,
    Cherry,
    Bell,
}

/// The symbols on each reel. All are equally likely.
pub const SYMBOLS: [Symbol; 4] =
    [Symbol::Heart, Symbol::Bar, Symbol::Cherry, Symbol::Bell];

/// What the three reels show, from left to right.
pub type Reels = [Symbol; 3];

/// Spins the three reels with `chance`, and returns what they show.
pub fn pull(chance: &mut Chance) -> Reels {
    let left = chance.pick(&SYMBOLS);
    let middle = chance.pick(&SYMBOLS);
    let right = chance.pick(&SYMBOLS);
    [left, middle, right]
}

/// Returns the dollars that these `reels` pay.
pub fn winnings(reels: Reels) -> u64 {
    let [left, middle, right] = reels;
    if reels == [Symbol::Heart; 3] {
        JACKPOT
    } else if left == middle && middle == right {
        THREE_ALIKE
    } else if left == middle || middle == right || left == right {
        TWO_ALIKE
    } else {
        0
    }
}

/// Returns whether a player with `money` dollars pulls again.
pub fn can_play(money: u64) -> bool {
    (PULL_COST..GOAL).contains(&money)
}

impl fmt::Display for Symbol {
    /// Writes the symbol's name to `formatter`.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Symbol::Heart => "heart",
            Symbol::Bar => "bar",
            Symbol::Cherry => "cherry",
            Symbol::Bell => "bell",
        })
    }
}
