//! The Carnival Coin Game, an exercise on loop invariants.
//!
//! Coins lie on a table. The customer and the booth take turns, the customer first, and a turn takes
//! 1 to K coins. Whoever takes the last coin loses. The program is the booth, and must always win.
//!
//! Whatever the customer takes, the booth can make the round add up to K + 1. So it lays out a
//! whole number of rounds, and one coin more. With K = 2:
//!
//! ```text
//! ooo ooo ooo o
//! ```

use std::process::ExitCode;

use arcade_core::{Chance, Console, Result};
use coingame::{Booth, Dialogue, Flags, Role, Subcommand, play_as_booth, prove};

/// The exercise's answer: one game against the user, which starts with this many `coins`.
fn play_as_customer(booth: Booth, coins: u64, dialogue: &mut Dialogue) -> Result {
    dialogue.greet()?;

    // Precondition: coins mod (K + 1) = 1.
    dialogue.explain_precondition(coins)?;
    let mut left = coins;

    // Exit condition: left <= K + 1.
    while left > booth.round_size() {
        // Loop invariant: it is the customer's turn, left > 0, and left mod (K + 1) = 1.
        let take = dialogue.ask_take(left)?;
        left -= take;
        let reply = booth.reply(left, take);
        dialogue.show_take(reply)?;
        left -= reply;
        // Progress: the reply was K + 1 - take, so left has fallen by K + 1.
    }

    // Postcondition: left = 1, and it is the customer's turn. Of the numbers that the exit
    // condition allows, 1 is the only one that the invariant allows too.
    dialogue.explain_exit(left)?;
    finish_game(booth, left, dialogue)
}

/// Ends the game. Only a broken precondition or a losing strategy leaves more than one coin here.
fn finish_game(booth: Booth, mut left: u64, dialogue: &mut Dialogue) -> Result {
    while left > 1 {
        let take = dialogue.ask_take(left)?;
        left -= take;
        if left <= 1 {
            return dialogue.show_ending(left, Role::Booth);
        }
        let reply = booth.reply(left, take);
        dialogue.show_take(reply)?;
        left -= reply;
    }
    dialogue.show_ending(left, Role::Customer)
}

fn main() -> ExitCode {
    arcade_core::run(run)
}

/// Plays a game or prints the proof, as the `flags` ask.
fn run(flags: Flags, console: &mut Console) -> Result<ExitCode> {
    let mut chance = Chance::from_seed(flags.seed.resolve()?);
    let booth = flags.booth()?;
    if let Some(Subcommand::Prove) = flags.subcommand {
        return prove(booth, console);
    }
    console.set_echo(flags.echo);
    let mut dialogue = Dialogue::new(console, booth, flags.role, flags.explain);
    match flags.role {
        Role::Customer => {
            let coins = flags.coins.unwrap_or_else(|| booth.lay_out(&mut chance));
            play_as_customer(booth, coins, &mut dialogue)?;
        }
        Role::Booth => play_as_booth(booth, flags.coins, &mut chance, &mut dialogue)?,
    }
    Ok(ExitCode::SUCCESS)
}
