//! `--role booth`: the same loop with the sides changed. The user is the booth, and the program is
//! a customer who wins whenever it can.

use arcade_core::{Chance, Result};

use crate::dialogue::Dialogue;
use crate::flags::Role;
use crate::rules::Booth;

/// Plays one game that starts with this many `coins`, or else with as many as the user lays out.
pub fn play_as_booth(
    booth: Booth,
    coins: Option<u64>,
    chance: &mut Chance,
    dialogue: &mut Dialogue,
) -> Result {
    dialogue.greet()?;
    let mut left = match coins {
        Some(coins) => coins,
        None => dialogue.ask_lay_out()?,
    };
    dialogue.explain_precondition(left)?;
    dialogue.explain_invariant(left)?;

    // This customer never gives the game back, so only the first mistake matters.
    let mut first_mistake = booth.check_lay_out(left);
    while left > booth.round_size() {
        let take = booth.customer_take(left, chance);
        dialogue.show_take(take)?;
        left -= take;
        let reply = dialogue.ask_take(left)?;
        first_mistake = first_mistake.or(booth.check_reply(left, reply));
        left -= reply;
        dialogue.explain_invariant(left)?;
    }
    dialogue.explain_exit(left)?;

    if left > 1 {
        // At most K + 1 coins are left, so the customer can take all but the last.
        dialogue.show_take(left - 1)?;
        dialogue.show_ending(1, Role::Booth)?;
    } else {
        dialogue.show_ending(left, Role::Customer)?;
    }
    match first_mistake {
        Some(mistake) => dialogue.show_mistake(mistake),
        None => Ok(()),
    }
}
