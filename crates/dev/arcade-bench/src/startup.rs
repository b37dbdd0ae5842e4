//! Short runs, as a grader makes them, against a program that does nothing.

use arcade_core::{Console, Result};

use crate::measure::{Job, medians};

const ROUNDS: usize = 500;

/// Each program, with its arguments and its input. Tetris and chess stop at their first prompt.
const RUNS: [(&str, &[&str], &str); 6] = [
    ("download", &["--seed", "1010765705"], "400\n"),
    ("coinwar", &["--seed", "1668"], "3\n"),
    ("slotmachine", &["--seed", "41077059652"], ""),
    ("coingame", &["--coins", "10"], "1\n2\n2\n"),
    ("tetris-cli", &[], ""),
    ("chess-cli", &[], ""),
];

pub fn run(console: &mut Console) -> Result {
    writeln!(console, "startup              ms  x /bin/true")?;
    let mut nothing = Job::new("/bin/true", &[], "")?;
    for (name, arguments, input) in RUNS {
        let mut job = Job::ours(name, arguments, input)?;
        let [time, floor] = medians(ROUNDS, || Ok([job.seconds()?, nothing.seconds()?]))?;
        writeln!(
            console,
            "{name:12} {:10.2} {:12.2}",
            1000.0 * time,
            time / floor
        )?;
    }
    Ok(())
}
