//! `slotmachine.py` prints what the Rust program prints, when it gets the same draws.

use arcade_core::Chance;
use slotmachine::SYMBOLS;

use crate::SLOTMACHINE;

/// The seed whose game begins with the handout's sample.
const HANDOUT_SEED: u64 = 41077059652;

#[test]
fn prints_the_same_bytes_as_the_rust_program() {
    let mut all_games = String::new();
    for seed in (0..40).chain([HANDOUT_SEED]) {
        let mut chance = Chance::from_seed(seed);
        let python = SLOTMACHINE.python_stdout(|| chance.pick(&SYMBOLS), "");
        let rust = SLOTMACHINE.stdout(&format!("--seed {seed}"), "");
        assert_eq!(python, rust, "seed {seed}");
        all_games += &rust;
    }
    for case in ["($50)", "($5)", "You win!", "$0\nNot", "$1\nNot"] {
        assert!(all_games.contains(case), "no game shows {case:?}");
    }
}

#[test]
fn plays_on_at_99_dollars_and_stops_at_exactly_100() {
    let (loss, jackpot, bells) = ("bar,bell,cherry", "heart,heart,heart", "bell,bell,bell");
    let pulls = [
        loss, loss, loss, loss, jackpot, loss, bells, jackpot, loss, bells,
    ];
    let forced = pulls.join(",");
    let mut draws = forced.split(',').cycle();
    let python = SLOTMACHINE.python_stdout(|| draws.next().unwrap(), "");
    assert_eq!(python, SLOTMACHINE.stdout(&format!("--draws {forced}"), ""));
    assert!(python.contains("$99\n||") && python.contains("$100\nYou have"));
}
