//! What the booth asks and says.

use arcade_core::{Console, Quantity, Result};

use crate::rules::{Booth, Player, Table};

/// The row of coins is drawn up to this many.
const MAX_COINS_DRAWN: u64 = 50;

/// The booth's side of a game.
pub struct Dialogue<'a, 'io> {
    pub console: &'a mut Console<'io>,
    pub booth: Booth,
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
        writeln!(self.console, "You go first.")
    }

    /// Shows `table`, and gives the number of coins that the customer takes from it.
    pub fn ask_take(&mut self, table: Table) -> Result<u64> {
        self.show_table(table)?;
        let takes = Quantity {
            range: 1..=self.booth.max_take_from(table),
            units: &["coins", "coin"],
        };
        self.console.ask_number("How many do you take? ", &takes)
    }

    pub fn show_reply(&mut self, coins: u64) -> Result {
        writeln!(self.console, "I take {coins}.")
    }

    /// Says who wins at a `table` with one coin or none.
    pub fn show_ending(&mut self, table: Table) -> Result {
        if table == Table::new(1) {
            self.show_table(table)?;
        }
        writeln!(self.console, "\n**** {} ****", ending(table))
    }

    pub fn explain_precondition(&mut self, coins: u64) -> Result {
        self.explain(
            "Precondition",
            &self.remainder(coins),
            self.booth.is_good(coins),
        )
    }

    pub fn explain_exit(&mut self, table: Table) -> Result {
        let (left, limit) = (table.left, self.booth.round_size());
        self.explain(
            "Exit condition",
            &format!("{left} <= {limit}"),
            left <= limit,
        )?;
        let whose = match table.turn {
            Player::Customer => "your",
            Player::Booth => "my",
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
        self.explain(
            "Invariant",
            &format!("{left} > 0 and {}", self.remainder(left)),
            self.booth.is_good(left),
        )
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

/// What the booth says at a `table` with one coin or none.
pub fn ending(table: Table) -> &'static str {
    match (table.left, table.turn) {
        (0, Player::Booth) => "You took the last coin. I win!",
        (0, Player::Customer) => "I took the last coin. You win!",
        (_, Player::Customer) => "You must take the last coin. I win!",
        (_, Player::Booth) => "I must take the last coin. You win!",
    }
}
