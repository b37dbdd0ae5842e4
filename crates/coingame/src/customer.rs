//! `--role booth`: the same loop with the sides changed. The user is the booth, and the program is
//! a customer who wins whenever it can.

use arcade_core::{Chance, Result};

use crate::dialogue::Dialogue;
use crate::rules::{Booth, Table};

/// Plays one game that starts with this many `coins`, or else with as many as the user lays out.
pub fn play(
    booth: Booth,
    coins: Option<u64>,
    chance: &mut Chance,
    dialogue: &mut Dialogue,
) -> Result {
    dialogue.greet()?;
    let coins = match coins {
        Some(coins) => coins,
        None => dialogue.ask_lay_out()?,
    };
    dialogue.explain_precondition(coins)?;
    dialogue.explain_invariant(coins)?;
    let mut table = Table::new(coins);

    // This customer never gives the game back, so only the first mistake matters.
    let mut first_mistake = booth.check_lay_out(coins);
    while table.left > booth.round_size() {
        table = take_turn(booth, table, chance, dialogue)?;
        let reply = dialogue.ask_take(table)?;
        first_mistake = first_mistake.or(booth.check_reply(table, reply));
        table = table.after(reply);
        dialogue.explain_invariant(table.left)?;
    }
    dialogue.explain_exit(table)?;

    // At most K + 1 coins are left. If that is more than one, the customer takes all but the last.
    if table.winner().is_none() {
        table = take_turn(booth, table, chance, dialogue)?;
    }
    dialogue.show_ending(table)?;
    match first_mistake {
        Some(mistake) => dialogue.show_mistake(mistake),
        None => Ok(()),
    }
}

/// Takes the customer's coins from `table`, says how many, and gives what is left.
fn take_turn(
    booth: Booth,
    table: Table,
    chance: &mut Chance,
    dialogue: &mut Dialogue,
) -> Result<Table> {
    let coins = booth.customer_take(table, chance);
    dialogue.show_take(coins)?;
    Ok(table.after(coins))
}
