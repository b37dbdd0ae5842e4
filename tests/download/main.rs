//! Tests of `download`.

mod learning;
mod python;

use arcade_testkit::{AtEndOfInput, Program, fixture, seeded};
use download::{CHUNKS, add_chunk, hash_marks};
use insta::assert_snapshot;
use predicates::str::contains;
use proptest::prelude::*;

const DOWNLOAD: Program = Program(env!("CARGO_BIN_EXE_download"));

#[test]
fn prints_the_handouts_samples() {
    let large = DOWNLOAD.stdout("--seed 1010765705", "400\n");
    assert_eq!(large, fixture("handout/download-400.txt"));
    let small = DOWNLOAD.stdout("--seed 33", "130\n");
    assert_eq!(small, fixture("handout/download-130.txt"));
}

#[test]
fn follows_the_conventions() {
    DOWNLOAD.check_input_conventions("--seed 1", "3\n", AtEndOfInput::Fails);
    DOWNLOAD.check_ending_conventions("--seed 1", "1000000000\n");
    DOWNLOAD.check_shown_seed("400\n");
}

#[test]
fn the_docs_are_true() {
    DOWNLOAD.check_docs();
}

#[test]
fn wrong_answers() {
    let answers = "ten\n0\n1000000001\n1.000\n2,5\n2.5\n50 mb\n";
    assert_snapshot!(DOWNLOAD.transcript("--seed 1", answers));
}

#[test]
fn no_echo() {
    assert_snapshot!(DOWNLOAD.transcript("--seed 1 --no-echo", "50\n"));
}

#[test]
fn forced_draws_come_before_the_seeded_ones() {
    assert_snapshot!(DOWNLOAD.transcript("--seed 33 --draws 0,20", "130\n"));
}

#[test]
fn an_unknown_draw_is_a_usage_error() {
    let run = DOWNLOAD.run("--draws 20,30", "400\n").code(2).stdout("");
    run.stderr(contains("\"30\" is not one of 0, 20, 40, 60"));
}

#[test]
fn a_delay_shows_each_step_before_it_waits() {
    let mut dialogue = DOWNLOAD.start("--delay 1000000");
    dialogue.send("400\n");
    assert!(dialogue.expect("MB)\n").ends_with("(   0MB)\n"));
}

#[test]
fn lines_line_up_when_the_size_has_five_digits() {
    let output = DOWNLOAD.stdout("--seed 1", "10,000 MB\n");
    assert!(output.lines().skip(2).all(|line| line.len() == 68));
    assert!(output.ends_with("# 100% (10000MB)\n"));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_bar_never_shrinks_and_is_full_only_at_the_end(
        size in prop_oneof![1..200u64, 1..=1_000_000_000u64],
        left in 0..200u64,
        chunk in proptest::sample::select(&CHUNKS[..]),
    ) {
        let before = size.saturating_sub(left);
        let after = add_chunk(before, chunk, size);
        prop_assert!(before <= after && after <= size);
        prop_assert!(hash_marks(before, size) <= hash_marks(after, size));
        prop_assert_eq!(hash_marks(after, size) == 50, after == size);
    }
}
