//! Model-written submissions in Python and C, from `fixtures/labcheck/submissions`.
//!
//! They make their own draws, which labcheck keeps from being seeded. So a test allows for what
//! its few runs may not bring about.

use std::path::PathBuf;
use std::process::Command;

use arcade_testkit::{PYTHON, fixture_path};

use crate::{Graded, LABCHECK, grade_command};

fn submission(name: &str) -> PathBuf {
    fixture_path(&format!("labcheck/submissions/{name}"))
}

/// Grades the Python file `name`, which is in the folder of its lab.
fn grade(name: &str) -> Graded {
    let lab = name.split('/').next().unwrap();
    // It takes 30 runs to tell that a program uses no chance, and about as many to surely reach $1.
    let runs = if name.ends_with("no_random") || name.ends_with("last_dollar") {
        32
    } else {
        12
    };
    let command = [PYTHON.clone(), submission(&format!("{name}.py"))];
    grade_command(&format!("{lab} --runs {runs}"), &command)
}

#[test]
fn habits_that_the_handout_does_not_forbid_cost_nothing() {
    let correct = [
        ("download/good_again", "asks a question"),
        ("download/good_other_block", "not drawn with hash marks"),
        ("download/good_leftover_seed", "calls random.seed"),
        ("coinwar/good_enter_exit", "waits for Enter"),
        ("coinwar/good_no_round_number", "no numbers"),
        ("coinwar/good_tales_only", "not spelt"),
        ("coinwar/good_asks_names", "worded"),
        ("coinwar/good_table", "worded"),
        ("coinwar/good_ruled_table", "worded"),
        ("coinwar/good_this_round", "no numbers"),
        ("coinwar/good_winner_last", "pass      Names"),
        ("coinwar/good_pot", "pass      The counts"),
        ("coinwar/good_halftime", "pass      Different faces"),
        ("coinwar/good_odds", "pass      The counts"),
        ("coinwar/good_trash_talk", "pass      Different faces"),
        ("slotmachine/good_best_spin", "pass      A pull costs"),
        ("slotmachine/good_pictures", "pass      A pull costs"),
        ("coinwar/good_piles", "pass      The counts"),
        ("download/good_number_first", "pass      Chunks"),
        ("download/good_bare_prompt", "pass      The lines"),
        ("download/good_asks_file_name", "pass      Ends"),
        ("slotmachine/good_two_questions", "asks a question"),
        ("slotmachine/good_key_to_spin", "asks a question"),
        ("slotmachine/good_cash_out", "asks a question"),
        ("slotmachine/good_enter_pull", "waits for Enter"),
        ("slotmachine/good_partA_left", "pass      Starts"),
        ("slotmachine/good_sleep", "pass      Two alike"),
    ];
    for (name, note) in correct {
        let graded = grade(name);
        graded.assert_nothing_fails();
        graded.assert_says(note);
        assert!(!graded.report.contains("--budget"), "{}", graded.report);
    }
}

#[test]
fn one_mistake_fails_one_requirement() {
    let faulty = [
        ("download/bad_never_ends", "Ends"),
        ("download/bad_no_int", "Ends"),
        ("download/bad_no_mb", "The number"),
        ("download/bad_ragged", "The lines"),
        ("download/bad_right_aligned", "The lines"),
        ("download/bad_seed_in_loop", "Every chunk size"),
        ("coinwar/bad_no_random", "Both coins"),
        ("coinwar/bad_stub", "Both coins"),
        ("coinwar/bad_both_win", "Different faces"),
        ("download/bad_twice", "Ends"),
        ("slotmachine/bad_lose_after_win", "Two alike"),
        ("slotmachine/bad_win_after_loss", "Three different"),
        ("slotmachine/bad_flood", "Goes on"),
        ("slotmachine/bad_last_dollar", "Goes on"),
        ("slotmachine/bad_game_twice", "Goes on"),
        ("slotmachine/bad_no_random", "Three reels"),
        ("slotmachine/bad_only_partB", "Goes on"),
    ];
    for (name, title) in faulty {
        grade(name).assert_fails_only(title);
    }
}

#[test]
fn a_program_that_never_gets_going_has_one_message() {
    let obstacles = [
        ("download/bad_syntax", "SyntaxError"),
        ("download/bad_main_never_called", "the function is called"),
        ("download/no_such_file", "can't open file"),
    ];
    for (name, message) in obstacles {
        let graded = grade(name);
        graded.assert_fails_only("The program as a whole");
        graded.assert_says(message);
        assert!(!graded.report.contains("not seen"), "{}", graded.report);
    }
}

#[test]
fn flips_that_are_only_partly_read_need_a_human() {
    let graded = grade("coinwar/good_four_sentences");
    assert_eq!((graded.code, graded.report.contains("FAIL")), (3, false));
    graded.assert_says("Only some of the rounds");
}

#[test]
fn what_may_follow_from_our_own_reply_needs_a_human() {
    let graded = grade("slotmachine/bad_asks_for_money");
    assert_eq!((graded.code, graded.report.contains("FAIL")), (3, false));
    graded.assert_says("because labcheck typed \"7\"");
}

#[test]
fn a_flood_of_long_lines_is_judged_to_its_end() {
    grade("coinwar/bad_wide_flood").assert_says("kept printing");
}

#[test]
fn a_picture_in_the_output_does_not_depend_on_the_locale() {
    let mut command = LABCHECK.command("download --runs 2 --");
    command.arg(&*PYTHON);
    command.arg(submission("download/good_leftover_seed.py"));
    command.env("PYTHONIOENCODING", "ascii");
    let is_whole = predicates::str::contains("pass      Ends");
    command.assert().stdout(is_whole);
}

#[cfg(target_os = "linux")]
#[test]
fn a_seed_from_the_clock_neither_costs_a_point_nor_hides_a_fault() {
    let folder = tempfile::tempdir().unwrap();
    let grade = |name: &str| {
        let program = folder.path().join(name);
        let mut compiler = Command::new("cc");
        compiler.arg(submission(&format!("slotmachine/{name}.c")));
        assert!(compiler.arg("-o").arg(&program).status().unwrap().success());
        grade_command("slotmachine", &[program])
    };
    grade("good_clock_seed").assert_all_pass();
    grade("bad_c_jackpot").assert_fails_only("Three hearts");
}
