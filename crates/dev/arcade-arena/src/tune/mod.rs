//! The tuner. It starts from untuned weights, and in each round plays games with the weights so far
//! and fits new ones to them. Searches count nodes, so a seed gives the same weights on any number
//! of cores.

mod fit;
mod self_play;

use std::path::PathBuf;

use arcade_chess::Rules;
use arcade_core::{Chance, Console, Draft, Error, Result, store};
use arcade_engine::tuning::Weights;
use clap::{Args, value_parser};
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::openings;

/// Longer than a match's openings, so that no match starts from a position that tuning started from.
const OPENING_PLIES: [usize; 2] = [8, 9];

#[derive(Args)]
pub struct Flags {
    /// The file to write
    file: PathBuf,
    /// The games of each round. A round is fitted to its own games and those of the round before
    #[arg(long, value_delimiter = ',', default_value = "300,700,2000,8000,10000", value_parser = value_parser!(u32).range(2..=1_000_000))]
    games: Vec<u32>,
    /// The nodes searched for each move
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
}

pub fn run(flags: &Flags, rules: Rules, seed: u64, console: &mut Console) -> Result {
    let bad_file = |cause| Error::bad_file(&flags.file, cause);
    // A file that cannot be written is better found out now than after the games.
    drop(Draft::create(&flags.file).map_err(bad_file)?);
    let mut chance = Chance::from_seed(seed);
    let mut weights = Weights::untuned();
    let mut samples = Vec::new();
    let mut from_last_round = 0;
    for &games in &flags.games {
        let mut starts = Vec::new();
        for plies in OPENING_PLIES {
            starts.extend(
                openings::random(rules, plies, &mut chance)
                    .take(games as usize / OPENING_PLIES.len()),
            );
        }
        samples.drain(..samples.len() - from_last_round);
        let kept = samples.len();
        let progress = ProgressBar::new(starts.len() as u64);
        let played = starts.into_par_iter().flat_map_iter(|start| {
            progress.inc(1);
            self_play::samples(start, &weights, flags.nodes)
        });
        samples.par_extend(played);
        progress.finish_and_clear();
        from_last_round = samples.len() - kept;

        let error = fit::improve(&mut weights, &samples, &mut chance);
        writeln!(
            console,
            "{games} games, {} positions, mean squared error {error:.5}",
            samples.len()
        )?;
        console.flush()?;
    }
    store(&flags.file, weights.to_string().as_bytes()).map_err(bad_file)
}
