//! `perft` and `replay`.

use arcade_testkit::fixture;
use insta::assert_snapshot;
use predicates::str::contains;

use crate::CHESS;

#[test]
fn perft_lists_each_move_in_order_and_then_the_sum() {
    let output = CHESS.stdout("perft 3", "");
    let lines: Vec<&str> = output.lines().collect();
    assert_eq!((lines.len(), lines[12]), (13, "Nodes: 2122"));
    assert!(lines[..12].is_sorted() && lines[0].starts_with("a2a3: "));
    assert!(
        CHESS
            .stdout("perft 3 --rules standard", "")
            .ends_with("\nNodes: 8902\n")
    );
    assert_eq!(CHESS.stdout("perft 0", ""), "Nodes: 1\n");
}

#[test]
fn perft_of_a_finished_game_is_nothing_at_any_depth() {
    let mut command = CHESS.command("perft 64 --fen");
    command
        .arg("4k3/8/8/8/8/8/4K2R b")
        .assert()
        .stdout("Nodes: 0\n");
    CHESS.run("perft 65", "").code(2).stdout("");
}

#[test]
fn replay_reports_a_bad_game_and_goes_on() {
    let file = fixture("chess/annotated.pgn").replace("Kd7", "Kd6");
    assert_snapshot!(CHESS.transcript("replay -", file));
}

#[test]
fn replay_prints_the_recorded_result_and_not_the_boards() {
    assert!(
        CHESS
            .stdout("replay -", "1. f3 e5 2. g4 Qh4#")
            .starts_with("1 * ")
    );
}

#[test]
fn replay_needs_a_file_with_a_game() {
    CHESS
        .run("replay missing.pgn", "")
        .code(2)
        .stderr(contains("missing.pgn"));
    CHESS
        .run("replay .", "")
        .code(2)
        .stderr(contains("directory"));
    CHESS
        .run("replay -", "Dear diary\n")
        .code(1)
        .stderr(contains("no game"));
    CHESS
        .run("replay -", "\0")
        .code(1)
        .stderr(contains("not a text file"));
    CHESS.check_ending_conventions("replay -", "1. e4 *");
}

#[test]
fn replay_answers_each_game_on_a_pipe_that_stays_open() {
    let mut dialogue = CHESS.start("replay -");
    for (game, line) in [("1. e4 1-0\n", "1 1-0 "), ("1. d4 0-1\r\n", "2 0-1 ")] {
        dialogue.send(format!("[Event \"?\"]\n\n{game}"));
        assert!(dialogue.expect(" b KQkq - 0 1\n").contains(line));
    }
}

#[test]
fn replay_reads_a_piped_line_of_any_length() {
    let study = format!("1. e4 {{{}}} 1-0", "a long note ".repeat(10_000));
    assert!(CHESS.stdout("replay -", study).starts_with("1 1-0 "));
}
