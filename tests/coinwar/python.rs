//! `coinwar.py` prints what the Rust program prints, when it gets the same draws.

use arcade_core::Chance;
use arcade_testkit::fixture;
use coinwar::FACES;

use crate::COINWAR;

fn python(seed: u64, input: &str) -> String {
    let mut chance = Chance::from_seed(seed);
    COINWAR.python_stdout(|| chance.pick(&FACES), input)
}

#[test]
fn prints_the_handouts_sample() {
    let without_echo = fixture("handout/coinwar-3.txt").replacen("3\n", "", 1);
    assert_eq!(python(1668, "3\n"), without_echo);
}

#[test]
fn prints_the_same_bytes_as_the_rust_program() {
    let mut all_games = String::new();
    for (seed, coins) in (0..40).zip([1, 2, 3, 5, 12].iter().cycle()) {
        let input = format!("{coins}\n");
        let rust = COINWAR.stdout(&format!("--no-echo --seed {seed}"), &input);
        assert_eq!(python(seed, &input), rust, "seed {seed}, {coins} coins");
        all_games += &rust;
    }
    for case in ["Player A wins", "Player B wins", "Round 100:"] {
        assert!(all_games.contains(case), "no game shows {case:?}");
    }
}

#[test]
fn asks_again_after_a_wrong_answer() {
    let prompt = "How many coins for each player? ";
    let refusals = format!("{prompt}Please type a whole number, 1 or more.\n").repeat(5);
    let expected = python(1, "2\n").replace(prompt, &(refusals + prompt));
    assert_eq!(python(1, "ten\n0\n-5\n2.5\n\n 2 \n"), expected);
}
