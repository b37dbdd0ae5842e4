//! `--role booth`, where the user is the booth and the program is the customer.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::collections::BTreeSet;

use arcade_core::{Chance, Console, Error, Terminals};
use arcade_testkit::AtEndOfInput;
use coingame::{Booth, Dialogue, Role, Strategy, play_as_booth};
use insta::assert_snapshot;
use predicates::str::{contains, ends_with};

use crate::COINGAME;

#[test]
fn a_booth_that_keeps_the_invariant_wins() {
    // Seed 42's first words are 0.22 and 0.68 of the range, so the customer takes 1 and then 2.
    assert_snapshot!(COINGAME.transcript("--role booth --seed 42 --explain", "7\n2\n1\n"));
}

#[test]
fn a_bad_number_loses_after_wrong_answers() {
    let answers = "0\nmany\n1000000001\n8 coins\n6\n0\n5\n";
    assert_snapshot!(COINGAME.transcript("--role BOOTH --max-take 5", answers));
}

#[test]
fn one_slip_loses() {
    let flags = "--role booth --coins 10 --seed 42 --explain";
    assert_snapshot!(COINGAME.transcript(flags, "2\n2\n1\n"));
}

#[test]
fn a_reply_takes_no_more_than_is_left() {
    // Seed 0's first word is 0.65 of the range, so the customer takes 4 of the 7.
    let flags = "--role booth --max-take 5 --coins 7 --seed 0 --no-echo";
    assert_snapshot!(COINGAME.transcript(flags, "4\n3\n"));
}

#[test]
fn follows_the_conventions() {
    COINGAME.check_input_conventions("--role booth --seed 42", "7\n2\n1\n", AtEndOfInput::Fails);
    COINGAME.check_ending_conventions("--role booth --coins 4", "1\n");
}

#[test]
fn input_that_ends_in_the_middle_of_a_game_names_no_mistake() {
    let run = COINGAME.run("--role booth", "9\n1\n").code(1);
    run.stdout(ends_with("How many do you take? \n"))
        .stderr(contains("input ended"));
}

#[test]
fn the_largest_game_starts() {
    let run = COINGAME.run("--role booth --max-take 1000", "1,000,000,000\n");
    run.stdout(contains("I take 999.\n\nCoins left: 999999001\n"));
}

#[test]
fn the_customers_role_is_the_default() {
    let play = |flags| COINGAME.stdout(flags, "1\n".repeat(7));
    assert_eq!(play("--seed 1 --role customer"), play("--seed 1"));
}

#[test]
fn a_customer_who_cannot_win_takes_any_number() {
    let first_take = |seed| takes(&play(5, 13, seed, &[]).0)[0];
    let seen: BTreeSet<u64> = (0..50).map(first_take).collect();
    assert_eq!(seen, BTreeSet::from([1, 2, 3, 4, 5]));
}

/// Tries every reply of the booth in every game, and judges the output by a search that knows
/// nothing of remainders.
#[test]
fn every_small_game_agrees_with_a_search() {
    for max_take in 2..=5 {
        for coins in 1..=16 {
            for seed in 0..8 {
                check_every_game(max_take, coins, seed, &[]);
            }
        }
    }
}

/// Whether the player who faces this many coins can force a win.
fn mover_wins(max_take: u64, left: u64) -> bool {
    left == 0 || (1..=max_take.min(left)).any(|take| !mover_wins(max_take, left - take))
}

/// Checks all the games in which the booth starts with these `replies`.
fn check_every_game(max_take: u64, coins: u64, seed: u64, replies: &[u64]) {
    let (output, outcome) = play(max_take, coins, seed, replies);
    let wins = |left| mover_wins(max_take, left);
    let mut left = coins;
    let mut blame = wins(coins).then(|| format!("Laying out {coins} coins broke the precondition"));
    for (round, take) in takes(&output).into_iter().enumerate() {
        assert!((1..=max_take).contains(&take) && take < left, "{output}");
        assert!(!wins(left) || !wins(left - take), "a missed win:\n{output}");
        left -= take;
        assert!(output.contains(&format!("Coins left: {left} ")), "{output}");
        let Some(&reply) = replies.get(round) else {
            break;
        };
        if blame.is_none() && wins(left - reply) {
            let best = (1..left).find(|best| !wins(left - best)).unwrap();
            let advice = format!("\nTaking {best} would have kept it.\n");
            assert!(outcome.is_err() || output.ends_with(&advice), "{output}");
            blame = Some(format!(
                "Taking {reply} of {left} coins broke the invariant"
            ));
        }
        left -= reply;
    }
    if let Err(error) = outcome {
        assert!(matches!(error, Error::InputEnded) && left > 1, "{output}");
        for reply in 1..=max_take.min(left) {
            check_every_game(max_take, coins, seed, &[replies, &[reply]].concat());
        }
        return;
    }
    assert!(left <= 1, "{output}");
    match blame {
        Some(blame) => assert!(
            output.contains(&format!("I win! ****\n{blame}: ")),
            "{output}"
        ),
        None => assert!(output.ends_with("You win! ****\n"), "{output}"),
    }
}

/// Plays in memory until the game ends or the `replies` run out, and gives the output and which.
fn play(max_take: u64, coins: u64, seed: u64, replies: &[u64]) -> (String, Result<(), Error>) {
    let strategy = Strategy::Best;
    let booth = Booth { max_take, strategy };
    let input: String = replies.iter().map(|reply| format!("{reply}\n")).collect();
    let mut output = Vec::new();
    let mut console = Console::new(input.as_bytes(), &mut output, Terminals::default());
    let mut dialogue = Dialogue::new(&mut console, booth, Role::Booth, false);
    let outcome = play_as_booth(
        booth,
        Some(coins),
        &mut Chance::from_seed(seed),
        &mut dialogue,
    );
    drop(console);
    (String::from_utf8(output).unwrap(), outcome)
}

/// What the program says that it takes, turn by turn.
fn takes(output: &str) -> Vec<u64> {
    let take = |line: &str| {
        line.strip_prefix("I take ")?
            .strip_suffix('.')?
            .parse()
            .ok()
    };
    output.lines().filter_map(take).collect()
}
