//! What the program asks and says.

use arcade_core::{Console, Quantity, Result};

use crate::rules::{Booth, MAX_COINS, Mistake, Player, Table};

/// The row of coins is drawn up to this many.
const MAX_COINS_DRAWN: u64 = 50;

/// The words that may follow a number in an answer.
const UNITS: &[&str] = &["coins", "coin"];

/// The program's side of a game.
pub struct Dialogue<'a, 'io> {
    pub console: &'a mut Console<'io>,
    pub booth: Booth,
    /// The side that the user plays.
    pub user: Player,
    /// Whether the parts of the proof are shown as they come up.
    pub explains: bool,
}

impl Dialogue<'_, '_> {
    pub fn greet(&mut self) -> Result {
        let max_take = self.booth.max_take;
        let link = if max_take == 2 { "or" } else { "to" };
        writeln!(self.console, "\nCarnival Coin Game...\n")?;
        writeln!(
            self.console,
            "Take 1 {link} {max_take} coins each turn. Whoever takes the last coin loses."
        )?;
        match self.user {
            Player::Customer => writeln!(self.console, "You go first."),
            Player::Booth => writeln!(self.console, "You are the booth, so I go first."),
        }
    }

    /// Gives the number of coins that the user, as the booth, lays out.
    pub fn ask_lay_out(&mut self) -> Result<u64> {
        let coins = Quantity {
            range: 1..=MAX_COINS,
            units: UNITS,
        };
        self.console
            .ask_number("How many coins do you lay out? ", &coins)
    }

    /// Shows `table`, and gives the number of coins that the user takes from it.
    pub fn ask_take(&mut self, table: Table) -> Result<u64> {
        self.show_table(table)?;
        let takes = Quantity {
            range: 1..=self.booth.max_take_from(table),
            units: UNITS,
        };
        self.console.ask_number("How many do you take? ", &takes)
    }

    pub fn show_take(&mut self, coins: u64) -> Result {
        writeln!(self.console, "I take {coins}.")
    }

    /// Says who wins at a `table` with one coin or none.
    pub fn show_ending(&mut self, table: Table) -> Result {
        if table.left == 1 && table.turn == self.user {
            self.show_table(table)?;
        }
        writeln!(self.console, "\n**** {} ****", ending(table, self.user))
    }

    /// Says which of the user's choices lost the game.
    pub fn show_mistake(&mut self, mistake: Mistake) -> Result {
        match mistake {
            Mistake::LayOut { coins } => {
                let facts = self.remainder(coins);
                writeln!(
                    self.console,
                    "Laying out {coins} coins broke the precondition: {facts}."
                )
            }
            Mistake::Reply { left, took, best } => {
                let facts = self.remainder(left - took);
                writeln!(
                    self.console,
                    "Taking {took} of {left} coins broke the invariant: {facts}."
                )?;
                writeln!(self.console, "Taking {best} would have kept it.")
            }
        }
    }

    pub fn explain_precondition(&mut self, coins: u64) -> Result {
        self.explain(
            "Precondition",
            &self.remainder(coins),
            self.booth.is_good(coins),
        )
    }

    /// The invariant is about the coins that are `left` at the customer's turn.
    pub fn explain_invariant(&mut self, left: u64) -> Result {
        self.explain(
            "Invariant",
            &format!("{left} > 0 and {}", self.remainder(left)),
            self.booth.is_good(left),
        )
    }

    pub fn explain_exit(&mut self, table: Table) -> Result {
        let (left, limit) = (table.left, self.booth.round_size());
        self.explain(
            "Exit condition",
            &format!("{left} <= {limit}"),
            left <= limit,
        )?;
        let whose = if table.turn == self.user {
            "your"
        } else {
            "my"
        };
        self.explain(
            "Postcondition",
            &format!("{left} left, and it is {whose} turn"),
            table == Table::new(1),
        )
    }

    fn show_table(&mut self, table: Table) -> Result {
        let left = table.left;
        write!(self.console, "\nCoins left: {left}")?;
        if left <= MAX_COINS_DRAWN {
            write!(self.console, "  {}", "o".repeat(left as usize))?;
        }
        writeln!(self.console)?;
        if table.turn == Player::Customer {
            self.explain_invariant(left)?;
        }
        Ok(())
    }

    /// The remainder, written as a sum, that shows whether the booth can win from this many `coins`.
    fn remainder(&self, coins: u64) -> String {
        let size = self.booth.round_size();
        let objection = if self.booth.is_good(coins) {
            ""
        } else {
            ", not 1"
        };
        format!("{coins} mod {size} = {}{objection}", coins % size)
    }

    fn explain(&mut self, part: &str, facts: &str, holds: bool) -> Result {
        if self.explains {
            let verdict = if holds { "holds" } else { "does not hold" };
            writeln!(self.console, "[{part} {verdict}: {facts}]")?;
        }
        Ok(())
    }
}

/// What the program says to the `user` at a `table` with one coin or none.
pub fn ending(table: Table, user: Player) -> &'static str {
    match table.left {
        0 if table.turn == user => "I took the last coin. You win!",
        0 => "You took the last coin. I win!",
        _ if table.turn == user => "You must take the last coin. I win!",
        _ => "I must take the last coin. You win!",
    }
}
