//! A match between two UCI engines. Each opening is played twice, with the colours swapped.

mod log;
mod player;
mod referee;
mod settings;
mod standings;

use std::path::PathBuf;

use arcade_chess::{Color, Game, Rules};
use arcade_core::{Chance, Console, Error, Result, quote};
use clap::{Args, value_parser};
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::openings;
use log::Log;
use player::{EngineSpec, Player};
use referee::{Outcome, Played};
use standings::Standings;

#[derive(Args)]
pub struct Flags {
    /// The first engine: its command, then any options, as in "chess-cli uci; Level=3; Hash=8"
    first: EngineSpec,
    /// The second engine, in the same form
    second: EngineSpec,
    /// How many openings; there are twice as many games
    #[arg(long, default_value_t = 50, value_parser = value_parser!(u16).range(1..=5000))]
    pairs: u16,
    /// The random plies of an opening. Use 6 to compare builds, so that 4 stays unseen
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u8).range(4..=7))]
    plies: u8,
    /// The limit of each move: "movetime MS", "nodes N" or "depth N"
    #[arg(long, default_value = "movetime 30", value_parser = settings::limits)]
    go: String,
    /// Add each game's result and moves to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

pub fn run(flags: &Flags, rules: Rules, seed: u64, console: &mut Console) -> Result {
    let mut chance = Chance::from_seed(seed);
    let openings: Vec<Game> = openings::random(rules, flags.plies.into(), &mut chance)
        .take(flags.pairs.into())
        .collect();
    let log = flags.log.as_deref().map(Log::open).transpose()?;
    let progress = ProgressBar::new(flags.pairs.into());
    let pairs = openings.par_iter().with_max_len(1).map(|opening| {
        let pair = play_pair(flags, opening)?;
        log.iter().try_for_each(|log| log.add(&pair))?;
        progress.inc(1);
        Ok(pair)
    });
    let pairs: Vec<[Played; 2]> = pairs.collect::<Result<_>>()?;
    progress.finish_and_clear();

    writeln!(console, "{}", Standings::of(&pairs))?;
    check_forfeits(&pairs)
}

/// A match with a forfeit has not measured what it set out to, so it fails.
fn check_forfeits(pairs: &[[Played; 2]]) -> Result {
    for played in pairs.iter().flatten() {
        if let Outcome::WonByForfeit(_, name) = &played.outcome {
            return Err(Error::Failed(format!(
                "{} is not a legal move in {}: do both engines play the game that --rules names?",
                quote(name),
                played.game.position()
            )));
        }
    }
    Ok(())
}

/// Plays `opening` with the first engine as White, and then as Black.
fn play_pair(flags: &Flags, opening: &Game) -> Result<[Played; 2]> {
    let mut first = Player::start(&flags.first)?;
    let mut second = Player::start(&flags.second)?;
    let mut play =
        |color: Color| referee::play(opening.clone(), [&mut first, &mut second], color, &flags.go);
    Ok([play(Color::White)?, play(Color::Black)?])
}
