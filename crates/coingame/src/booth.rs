//! The booth's loop, in the shape that the exercise asks for.

use arcade_core::Result;

use crate::dialogue::Dialogue;
use crate::rules::{Booth, Table};

/// Plays one game that starts with this many `coins`.
///
/// Below, K is the most that a turn may take, n is `coins`, and i is `table.left`.
pub fn play(booth: Booth, coins: u64, dialogue: &mut Dialogue) -> Result {
    dialogue.greet()?;

    // Precondition: n mod (K + 1) = 1.
    dialogue.explain_precondition(coins)?;
    let mut table = Table::new(coins);

    // Exit condition: i <= K + 1.
    while table.left > booth.round_size() {
        // Loop invariant: it is the customer's turn, i > 0, and i mod (K + 1) = 1.
        // Progress: the customer takes t and the booth K + 1 - t, so i falls by K + 1.
        table = play_round(booth, table, dialogue)?;
    }

    // Postcondition: i = 1, and it is the customer's turn. Of the numbers that the exit condition
    // allows, 1 is the only one that the invariant allows too.
    dialogue.explain_exit(table)?;

    // Only a bad n or a losing strategy can leave more than that. Then play simply goes on.
    while table.winner().is_none() {
        table = play_round(booth, table, dialogue)?;
    }
    dialogue.show_ending(table)
}

/// Lets the customer take from `table`, replies, and gives what is left.
fn play_round(booth: Booth, table: Table, dialogue: &mut Dialogue) -> Result<Table> {
    let round = booth.round(table, dialogue.ask_take(table)?);
    if let Some(coins) = round.booth_took {
        dialogue.show_take(coins)?;
    }
    Ok(round.table)
}
