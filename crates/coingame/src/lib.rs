//! The Carnival Coin Game, an exercise on loop invariants.
//!
//! Coins lie on a table. The customer and the booth take turns, the customer first, and a turn takes
//! 1 to K coins. Whoever takes the last coin loses. The program is the booth, and must always win.
//!
//! The answer is the loop in `booth.rs`. `proof.rs` writes its argument out, and checks it.

mod booth;
mod dialogue;
mod flags;
mod proof;
mod rules;

use std::process::ExitCode;

use arcade_core::{Chance, Console, Error, Result};

pub use flags::Flags;
use flags::Subcommand;
use rules::Booth;

/// Does on `console` what the `flags` ask for, and gives the exit code.
pub fn run(flags: Flags, console: &mut Console) -> Result<ExitCode> {
    let booth = Booth {
        max_take: flags.max_take,
        strategy: flags.strategy,
    };
    let mut chance = Chance::from_seed(flags.seed.resolve()?);
    if let Some(Subcommand::Prove) = flags.subcommand {
        if flags.coins.is_some() || flags.explain {
            return Err(Error::Usage(
                "--coins and --explain are for a game, not for prove".to_owned(),
            ));
        }
        return proof::prove(booth, console);
    }
    console.set_echo(flags.echo);
    let coins = flags.coins.unwrap_or_else(|| booth.lay_out(&mut chance));
    booth::play(
        booth,
        coins,
        &mut dialogue::Dialogue {
            console,
            booth,
            explains: flags.explain,
        },
    )?;
    Ok(ExitCode::SUCCESS)
}
