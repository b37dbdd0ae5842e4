//! What `coinwar` asks and prints.

use arcade_core::{Console, Quantity, Result};
use coinwar::{Coins, Face, Player};

/// The coins that each player may start with.
const STARTING_COINS: Quantity = Quantity {
    range: 1..=10_000,
    units: &["coins", "coin"],
};

/// Greets the user on `console`, and returns the coins that each player starts
/// with.
pub fn ask_coins(console: &mut Console) -> Result<u64> {
    writeln!(console, "\nCoin War Simulator...\n")?;
    console.ask_number("How many coins for each player? ", &STARTING_COINS)
}

/// Prints on `console` the heading of `round`, with the `coins` before the
/// flip.
pub fn show_heading(console: &mut Console, round: u64, coins: Coins) -> Result {
    writeln!(console, "\nRound {round:2}:  A={}   B={}", coins.a, coins.b)
}

/// Prints on `console` the `faces` of a round, and its `winner`.
pub fn show_flip(
    console: &mut Console,
    faces: [Face; 2],
    winner: Player,
) -> Result {
    let reason = match winner {
        Player::A => "DIFFERENT",
        Player::B => "SAME",
    };
    writeln!(console, " -- {} {} --", faces[0], faces[1])?;
    writeln!(console, "----> {reason}: {winner} wins")
}

/// Prints on `console` the `winner` of the game.
pub fn show_winner(console: &mut Console, winner: Player) -> Result {
    writeln!(console, "\n**** Player {winner} wins the game! ****")
}
