//! Long runs: the time and the memory for ten times the work.

use arcade_chess::{Game, Position, Rules};
use arcade_core::{Chance, Console, Result};

use crate::measure::{Job, medians};

const ROUNDS: usize = 5;

/// Makes the job that does a whole number of units of work.
type Workload = fn(usize) -> Result<Job>;

const WORKLOADS: [(&str, Workload); 4] = [
    ("download", |units| {
        Job::ours(
            "download",
            &["--seed", "1"],
            &(10_000_000 * units).to_string(),
        )
    }),
    ("slotmachine", |units| {
        let pulls = (400_000 * units).to_string();
        Job::ours(
            "slotmachine",
            &["--seed", "1", "--part", "b", "--pulls", &pulls],
            "",
        )
    }),
    ("Tetris script", |units| {
        let script = "left 3 drop\nrotate right 2, tick drop\nrestart\n".repeat(10_000 * units);
        Job::ours("tetris-cli", &["--seed", "1"], &script)
    }),
    ("PGN replay", |units| {
        Job::ours(
            "chess-cli",
            &["replay", "/dev/stdin"],
            &games().repeat(10 * units),
        )
    }),
];

pub fn run(console: &mut Console) -> Result {
    writeln!(console, "10 x the work    x time    MB before     MB after")?;
    for (name, workload) in WORKLOADS {
        let (mut small, mut large) = (workload(1)?, workload(10)?);
        let [short, long] = medians(ROUNDS, || Ok([small.seconds()?, large.seconds()?]))?;
        let (before, after) = (small.peak_megabytes()?, large.peak_megabytes()?);
        writeln!(
            console,
            "{name:14} {:8.2} {before:12.1} {after:12.1}",
            long / short
        )?;
    }
    Ok(())
}

/// A hundred random games, as PGN.
fn games() -> String {
    let mut chance = Chance::from_seed(1);
    let mut text = String::new();
    for _ in 0..100 {
        let mut game = Game::new(Position::start(Rules::Standard));
        text += "[Event \"Benchmark\"]\n\n";
        while game.ending().is_none() && game.moves().len() < 100 {
            let chess_move = chance.pick(&game.position().legal_moves());
            text += &format!("{} {{a comment}}\n", game.position().san(chess_move));
            game.play(chess_move);
        }
        text += "*\n\n";
    }
    text
}
