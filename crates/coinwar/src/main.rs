//! Simulates a coin war (Swarthmore CS21, Lab 4).
//!
//! Players A and B start with the same number of coins. In each round both flip
//! one. If the faces differ, A keeps both coins; if they are the same, B does.
//! The game ends when one player has all the coins.

#![warn(clippy::missing_docs_in_private_items)]

mod dialogue;

use std::process::ExitCode;

use arcade_core::{Console, Result};
use coinwar::{Coins, FACES, Flags, flip, round_winner};
use dialogue::{ask_coins, show_flip, show_heading, show_winner};

/// Runs the program on the real input and output, and returns the exit code.
fn main() -> ExitCode {
    arcade_core::run(play)
}

/// Plays one game on `console`, as the `flags` ask.
fn play(flags: Flags, console: &mut Console) -> Result {
    let mut chance = flags.draws.chance(&FACES)?;
    console.set_echo(flags.echo);

    let mut coins = Coins::each(ask_coins(console)?);
    let mut round = 1;
    while coins.both_can_play() {
        show_heading(console, round, coins)?;
        let faces = flip(&mut chance);
        let winner = round_winner(faces);
        show_flip(console, faces, winner)?;
        coins.pay(winner);
        round += 1;
        flags.delay.wait(console)?;
    }
    show_winner(console, coins.game_winner())
}
