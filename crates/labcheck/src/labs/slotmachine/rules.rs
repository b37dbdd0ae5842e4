//! The numbers of the slot machine, and what follows from them.

use std::ops::RangeInclusive;

use slotmachine::{Reels, Symbol};

/// The numbers of the lab, all in dollars.
pub struct SlotMachine {
    pub start: i64,
    pub cost: i64,
    pub goal: i64,
    pub jackpot: i64,
    pub three_alike: i64,
    pub two_alike: i64,
}

/// What the reels of a pull have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    Jackpot,
    ThreeAlike,
    TwoAlike,
    NoneAlike,
}

impl Default for SlotMachine {
    fn default() -> Self {
        Self {
            start: slotmachine::STARTING_MONEY as i64,
            cost: slotmachine::PULL_COST as i64,
            goal: slotmachine::GOAL as i64,
            jackpot: slotmachine::JACKPOT as i64,
            three_alike: slotmachine::THREE_ALIKE as i64,
            two_alike: slotmachine::TWO_ALIKE as i64,
        }
    }
}

impl Match {
    pub fn of(reels: Reels) -> Self {
        match reels {
            [Symbol::Heart, Symbol::Heart, Symbol::Heart] => Self::Jackpot,
            [left, middle, right] if left == middle && middle == right => Self::ThreeAlike,
            [left, middle, right] if left == middle || middle == right || left == right => {
                Self::TwoAlike
            }
            _ => Self::NoneAlike,
        }
    }
}

impl SlotMachine {
    /// What these `reels` pay.
    pub(super) fn winnings(&self, reels: Reels) -> i64 {
        match Match::of(reels) {
            Match::Jackpot => self.jackpot,
            Match::ThreeAlike => self.three_alike,
            Match::TwoAlike => self.two_alike,
            Match::NoneAlike => 0,
        }
    }

    /// By how much a pull with these `reels` changes the player's money.
    pub(super) fn net(&self, reels: Reels) -> i64 {
        self.winnings(reels) - self.cost
    }

    /// Whether `dollars` are the winnings of these `reels`, before or after the price of the pull.
    pub(super) fn is_winnings(&self, dollars: i64, reels: Reels) -> bool {
        dollars == self.winnings(reels) || dollars == self.net(reels)
    }

    /// Whether the game goes on with this much `money`.
    pub(super) fn can_play(&self, money: i64) -> bool {
        (self.cost..self.goal).contains(&money)
    }

    /// The balances that a grading waits for: both ends of the game, and both sides of each limit.
    pub(super) fn rare_balances(&self) -> [(String, RangeInclusive<i64>); 6] {
        let exactly = |dollars: i64| (format!("a balance of ${dollars}"), dollars..=dollars);
        [
            (
                "a player who cannot pay".to_owned(),
                i64::MIN..=self.cost - 1,
            ),
            (
                format!("a player who reaches ${}", self.goal),
                self.goal..=i64::MAX,
            ),
            exactly(self.cost - 1),
            exactly(self.cost),
            exactly(self.goal - 1),
            exactly(self.goal),
        ]
    }
}
