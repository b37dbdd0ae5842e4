//! The player's money, from balances that a program may show at one moment or another.

use super::reader::Game;
use super::rules::SlotMachine;
use crate::labs::text::columns::Shown;
use crate::reading::Transcript;

#[derive(Clone, Copy)]
pub struct Style {
    pub timing: Timing,
    pick: Pick,
}

/// When a program shows the balance.
#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    /// Between pulls, as the handout does.
    Settled,
    /// After paying for the pull below it.
    PaidAhead,
    /// After paying for the pull above it, without the winnings.
    BeforeWinnings,
}

/// Which of several balances between two pulls counts.
#[derive(Clone, Copy)]
enum Pick {
    First,
    Last,
}

impl Style {
    /// The styles that `game` may have, with the handout's first.
    pub fn all_for(game: &Game) -> Vec<Self> {
        let pays_late = (game.pulls.iter().zip(&game.balances[1..]))
            .filter_map(|(pull, after)| pull.said.first().zip(after.first()))
            .any(|(said, balance)| said.line >= balance.line);
        let mut timings = vec![Timing::Settled, Timing::PaidAhead];
        timings.extend(pays_late.then_some(Timing::BeforeWinnings));
        let styles = |timing| [Pick::Last, Pick::First].map(|pick| Self { timing, pick });
        timings.into_iter().flat_map(styles).collect()
    }
}

impl SlotMachine {
    /// The player's money before each pull and after the last, wherever it is shown.
    pub(super) fn money(&self, game: &Game, style: Style, run: &Transcript) -> Vec<Option<Shown>> {
        let last = game.pulls.len();
        let settled = |index: usize| {
            let unshown = match style.timing {
                Timing::PaidAhead if index < last => self.cost,
                Timing::BeforeWinnings if index > 0 => self.winnings(game.pulls[index - 1].reels),
                _ => 0,
            };
            (game.balances[index].iter()).map(move |shown| shown.plus(unshown))
        };
        let picked = |index: usize| match style.pick {
            Pick::First => settled(index).next(),
            Pick::Last => settled(index).next_back(),
        };
        let mut money: Vec<_> = (0..=last).map(picked).collect();
        // A greeting or a farewell may use the balance's words for another sum, such as the goal.
        money[0] = settled(0).find(|it| it.value == self.start).or(money[0]);
        let expected =
            money[last - 1].map(|before| before.value + self.net(game.pulls[last - 1].reels));
        let is_limit =
            |shown: &Shown| expected.is_some_and(|money| self.is_limit(shown.value, money));
        let shown = money[last].filter(|shown| run.is_whole() && !is_limit(shown));
        let right = settled(last).find(|shown| Some(shown.value) == expected);
        money[last] = right.or(shown);
        money
    }

    /// Whether `dollars` may name the limit that the final `money` has passed, as in "you have $100".
    fn is_limit(&self, dollars: i64, money: i64) -> bool {
        let is_nearly_broke = (1..self.cost).contains(&money) && (0..=self.cost).contains(&dollars);
        is_nearly_broke || money > self.goal && dollars == self.goal
    }
}
