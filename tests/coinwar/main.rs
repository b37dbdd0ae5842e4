//! Tests of `coinwar`.

mod python;

use arcade_core::Chance;
use arcade_testkit::{AtEndOfInput, Program, fixture, seeded};
use coinwar::{Coins, Player, flip, round_winner};
use insta::assert_snapshot;
use predicates::str::contains;
use proptest::prelude::*;

const COINWAR: Program = Program(env!("CARGO_BIN_EXE_coinwar"));

#[test]
fn prints_the_handouts_sample() {
    let output = COINWAR.stdout("--seed 1668", "3\n");
    assert_eq!(output, fixture("handout/coinwar-3.txt"));
}

#[test]
fn follows_the_conventions() {
    COINWAR.check_input_conventions("--seed 1668", "3\n", AtEndOfInput::Fails);
    COINWAR.check_ending_conventions("--seed 1", "10000\n");
    COINWAR.check_shown_seed("5\n");
}

#[test]
fn the_docs_are_true() {
    COINWAR.check_docs();
}

#[test]
fn player_a_wins() {
    assert_snapshot!(COINWAR.transcript("--seed 7 --draws HEADS,tails", "2 coins\n"));
}

#[test]
fn wrong_answers() {
    assert_snapshot!(COINWAR.transcript("--seed 1668", "quit\n-1\n10001\n1 coin\n"));
}

#[test]
fn no_echo() {
    assert_snapshot!(COINWAR.transcript("--seed 1668 --no-echo", "1\n"));
}

#[test]
fn an_unknown_draw_is_a_usage_error() {
    let run = COINWAR.run("--draws edge", "3\n").code(2).stdout("");
    run.stderr(contains("Heads, Tails"));
}

fn play(start: u64, chance: &mut Chance) -> (Coins, u64) {
    let (mut coins, mut rounds) = (Coins::each(start), 0);
    while coins.both_can_play() {
        coins.pay(round_winner(flip(chance)));
        assert_eq!(coins.a + coins.b, 2 * start);
        rounds += 1;
    }
    (coins, rounds)
}

/// The gambler's ruin: from n coins each, a fair game lasts n * n rounds on average.
#[test]
fn games_are_fair_and_as_long_as_theory_says() {
    let mut chance = Chance::from_seed(1);
    let games: Vec<_> = (0..4000).map(|_| play(5, &mut chance)).collect();
    let won_by_a = games
        .iter()
        .filter(|game| game.0.game_winner() == Player::A);
    assert!(won_by_a.count().abs_diff(2000) < 100);
    let rounds: u64 = games.iter().map(|game| game.1).sum();
    assert!(rounds.abs_diff(25 * 4000) < 4000);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn coins_are_conserved_and_the_winner_has_them_all(start in 1..20u64, seed: u64) {
        let (coins, _) = play(start, &mut Chance::from_seed(seed));
        let winners_coins = match coins.game_winner() {
            Player::A => coins.a,
            Player::B => coins.b,
        };
        prop_assert_eq!(winners_coins, 2 * start);
    }
}
