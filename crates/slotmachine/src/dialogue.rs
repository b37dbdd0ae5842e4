//! What `slotmachine` prints. The uneven spaces are the handout's.

use arcade_core::{Console, Result};
use slotmachine::{GOAL, Reels, Symbol, TWO_ALIKE};

/// Prints on `console` the `money` that the player has.
pub fn show_money(console: &mut Console, money: u64) -> Result {
    writeln!(console, "------------- You currently have: ${money}")
}

/// Prints on `console` the `reels` of one pull in the game, and their `payout`.
pub fn show_pull(console: &mut Console, reels: Reels, payout: u64) -> Result {
    let labels = reels.map(|symbol| match symbol {
        Symbol::Heart => "heart",
        Symbol::Bar => " bar ",
        Symbol::Cherry => "cherry",
        Symbol::Bell => " bell",
    });
    writeln!(console, "||{}||\n", labels.join("||"))?;
    match payout {
        0 => writeln!(console, "L-O-S-E")?,
        TWO_ALIKE => {
            writeln!(console, "two symbols match...you win ${payout}")?
        }
        _ => writeln!(console, "winner! (${payout})")?,
    }
    writeln!(console, " ")
}

/// Prints on `console` how the game ended for a player with `money`.
pub fn show_ending(console: &mut Console, money: u64) -> Result {
    show_money(console, money)?;
    if money >= GOAL {
        writeln!(console, "You have ${GOAL} or more. You win!")
    } else {
        writeln!(console, "Not enough money to play again.")
    }
}

/// Prints on `console` the `reels` as Python prints a list, for parts a and b.
pub fn list_reels(console: &mut Console, reels: Reels) -> Result {
    let labels = reels.map(|symbol| match symbol {
        Symbol::Heart => "' heart'",
        Symbol::Bar => "'  bar '",
        Symbol::Cherry => "'cherry'",
        Symbol::Bell => "' bell '",
    });
    writeln!(console, "[{}]", labels.join(", "))
}

/// Prints on `console` the `payout` of a pull, for part b.
pub fn list_winnings(console: &mut Console, payout: u64) -> Result {
    writeln!(console, "winnings = {payout}")
}
