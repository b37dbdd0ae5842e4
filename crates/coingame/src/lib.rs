//! The Carnival Coin Game, an exercise on loop invariants.
//!
//! Coins lie on a table. The customer and the booth take turns, the customer first, and a turn takes
//! 1 to K coins. Whoever takes the last coin loses. The program is the booth, and must always win.
//!
//! The answer is the loop in `booth.rs`. `proof.rs` writes its argument out, and checks it. In
//! `customer.rs` the sides are changed, so that the user can try to be the booth.

mod booth;
mod customer;
mod dialogue;
mod flags;
mod proof;
mod rules;

use std::process::ExitCode;

use arcade_core::{Chance, Console, Error, Result};

use dialogue::Dialogue;
pub use flags::Flags;
use flags::Subcommand;
use rules::{Booth, Player, Strategy};

/// Does on `console` what the `flags` ask for, and gives the exit code.
pub fn run(flags: Flags, console: &mut Console) -> Result<ExitCode> {
    let booth = Booth {
        max_take: flags.max_take,
        strategy: flags.strategy.unwrap_or(Strategy::Best),
    };
    let mut chance = Chance::from_seed(flags.seed.resolve()?);
    check_combination(&flags)?;
    if let Some(Subcommand::Prove) = flags.subcommand {
        return proof::prove(booth, console);
    }
    console.set_echo(flags.echo);
    let mut dialogue = Dialogue {
        console,
        booth,
        user: flags.role,
        explains: flags.explain,
    };
    match flags.role {
        Player::Customer => {
            let coins = flags.coins.unwrap_or_else(|| booth.lay_out(&mut chance));
            booth::play(booth, coins, &mut dialogue)?;
        }
        Player::Booth => customer::play(booth, flags.coins, &mut chance, &mut dialogue)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Refuses a flag that the other `flags` leave with nothing to do.
fn check_combination(flags: &Flags) -> Result {
    let proves = matches!(flags.subcommand, Some(Subcommand::Prove));
    let user_is_booth = flags.role == Player::Booth;
    let problem = if proves && (flags.coins.is_some() || flags.explain || user_is_booth) {
        "--coins, --explain and --role booth are for a game, not for prove"
    } else if user_is_booth && flags.strategy.is_some() {
        "--strategy is for the program's booth; with --role booth you choose each reply"
    } else {
        return Ok(());
    };
    Err(Error::Usage(problem.to_owned()))
}
