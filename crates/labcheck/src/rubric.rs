//! The labs, what each requires, and the answers with which each is tried.

use std::fmt;

use clap::ValueEnum;
use slotmachine::{GOAL, PULL_COST};

use Requirement::*;

/// The handout's sizes, a large one that even an uncut chunk leaves under 10,000, then sizes around
/// one chunk and around each width of the number.
const FIRST_SIZES: [u64; 12] = [400, 130, 9901, 1, 20, 50, 60, 61, 75, 100, 999, 1000];
/// Each of these gives about a hundred draws.
const LATER_SIZES: [u64; 7] = [3000, 2345, 4321, 2750, 3999, 2048, 3510];

/// The game of 24 coins is long enough to expose a coin that always falls the same way.
const FIRST_COINS: [u64; 8] = [3, 2, 1, 5, 24, 4, 7, 6];
/// A game lasts the square of its coins in rounds, on average.
const LATER_COINS: [u64; 4] = [10, 8, 12, 9];

/// A program of the handout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Lab {
    Download,
    Coinwar,
    Slotmachine,
}

/// A line of a lab's report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Requirement {
    AsksSize,
    Chunks,
    FairChunks,
    HashMarks,
    Megabytes,
    LinesUp,
    EndsAtSize,

    AsksCoins,
    RoundNumbers,
    FairCoins,
    RoundWinner,
    Counts,
    PlaysToLastCoin,
    GameWinner,

    StartingMoney,
    FairReels,
    Jackpot,
    ThreeAlike,
    TwoAlike,
    NoneAlike,
    PullCost,
    PlaysWhileAble,
}

/// A case that mistakes hide in, so that runs go on until it has come up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edge {
    WonByA,
    WonByB,
    Balance(u64),
}

impl Lab {
    /// The requirements, in the order of the report.
    pub fn rubric(self) -> &'static [Requirement] {
        match self {
            Self::Download => &[
                AsksSize, Chunks, FairChunks, HashMarks, Megabytes, LinesUp, EndsAtSize,
            ],
            Self::Coinwar => &[
                AsksCoins,
                RoundNumbers,
                FairCoins,
                RoundWinner,
                Counts,
                PlaysToLastCoin,
                GameWinner,
            ],
            Self::Slotmachine => &[
                StartingMoney,
                FairReels,
                Jackpot,
                ThreeAlike,
                TwoAlike,
                NoneAlike,
                PullCost,
                PlaysWhileAble,
            ],
        }
    }

    /// The requirement that the program asks for a number, if the lab has one.
    pub fn asking(self) -> Option<Requirement> {
        match self {
            Self::Download => Some(AsksSize),
            Self::Coinwar => Some(AsksCoins),
            Self::Slotmachine => None,
        }
    }

    /// The requirement that the draws are fair.
    pub fn fairness(self) -> Requirement {
        match self {
            Self::Download => FairChunks,
            Self::Coinwar => FairCoins,
            Self::Slotmachine => FairReels,
        }
    }

    /// The requirement that a crash or an endless loop breaks.
    pub fn ending(self) -> Requirement {
        match self {
            Self::Download => EndsAtSize,
            Self::Coinwar => PlaysToLastCoin,
            Self::Slotmachine => PlaysWhileAble,
        }
    }

    /// The cases that a grading waits for.
    pub fn edges(self) -> &'static [Edge] {
        match self {
            Self::Download => &[],
            Self::Coinwar => &[Edge::WonByA, Edge::WonByB],
            Self::Slotmachine => &[
                Edge::Balance(PULL_COST - 1),
                Edge::Balance(PULL_COST),
                Edge::Balance(GOAL - 1),
                Edge::Balance(GOAL),
            ],
        }
    }

    /// What is typed in the run with this `index`, counting from 0.
    pub fn answer(self, index: usize) -> Option<u64> {
        let (first, later): (&[u64], &[u64]) = match self {
            Self::Download => (&FIRST_SIZES, &LATER_SIZES),
            Self::Coinwar => (&FIRST_COINS, &LATER_COINS),
            Self::Slotmachine => return None,
        };
        Some(*first.get(index).unwrap_or(&later[index % later.len()]))
    }
}

impl Requirement {
    /// The requirements whose failure can make this one look broken, or keep it from being seen.
    pub fn depends_on(self) -> &'static [Self] {
        match self {
            Megabytes => &[AsksSize],
            Chunks | HashMarks => &[AsksSize, Megabytes],
            FairChunks | EndsAtSize => &[AsksSize, Megabytes, Chunks],
            LinesUp => &[HashMarks, Megabytes],
            Counts => &[AsksCoins],
            PlaysToLastCoin => &[AsksCoins, Counts],
            GameWinner => &[AsksCoins, Counts, PlaysToLastCoin],
            Jackpot | ThreeAlike | TwoAlike | NoneAlike | PullCost => &[FairReels],
            StartingMoney | PlaysWhileAble => &[FairReels, PullCost],
            AsksSize | AsksCoins | RoundNumbers | FairCoins | RoundWinner | FairReels => &[],
        }
    }

    /// The requirement in the handout's terms.
    pub fn title(self) -> &'static str {
        match self {
            AsksSize => "Asks for the size",
            Chunks => "Chunks are 0, 20, 40 or 60 MB, the last cut to what remains",
            FairChunks => "Every chunk size occurs, equally often",
            HashMarks => "Hash marks show the share done, of 50",
            Megabytes => "The number shows the megabytes so far",
            LinesUp => "The lines line up",
            EndsAtSize => "Ends at exactly the size",
            AsksCoins => "Asks for the coins",
            RoundNumbers => "Rounds count from 1",
            FairCoins => "Both coins are fair",
            RoundWinner => "Different faces go to A, equal faces to B",
            Counts => "The counts follow",
            PlaysToLastCoin => "Goes on until one player has all the coins, and no longer",
            GameWinner => "Names the right winner",
            StartingMoney => "Starts with $10",
            FairReels => "Three reels of the four symbols, equally likely",
            Jackpot => "Three hearts pay $50",
            ThreeAlike => "Any other three alike pay $5",
            TwoAlike => "Two alike pay $2",
            NoneAlike => "Three different symbols pay nothing",
            PullCost => "A pull costs $2",
            PlaysWhileAble => "Goes on while the player has $2 to $99, and no longer",
        }
    }
}

impl fmt::Display for Lab {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Download => "download",
            Self::Coinwar => "coinwar",
            Self::Slotmachine => "slotmachine",
        })
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::WonByA => write!(formatter, "a game that A wins"),
            Self::WonByB => write!(formatter, "a game that B wins"),
            Self::Balance(dollars) => write!(formatter, "a balance of ${dollars}"),
        }
    }
}
