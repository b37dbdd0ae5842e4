//! The goals, in line mode, where time is counted in ticks.

use crate::{Folder, last_frame, play};

/// On this board every drop of an I clears a row.
fn narrow(goal: &str) -> String {
    format!(
        "--goal {goal} --rows 6 --cols 4 --draws {}",
        ["I"; 50].join(",")
    )
}

fn last_line(flags: &str, input: &str) -> String {
    last_frame(flags, input).lines().last().unwrap().to_owned()
}

#[test]
fn a_sprint_ends_with_its_fortieth_row() {
    let flags = narrow("sprint");
    assert_eq!(last_line(&flags, "drop 39"), "+----+");
    // Three ticks of 400 ms at level 1, and two of 352 ms at level 2.
    let end = last_line(&flags, "tick 3 drop 10 tick 2 drop 30");
    assert_eq!(end, "Goal reached: rows 40, score 40, time 0:01.9");
}

#[test]
fn a_timed_game_ends_after_three_minutes_of_ticks() {
    let flags = "--goal timed --rows 100";
    assert!(last_frame(flags, "tick 449").contains("Time: 2:59.6"));
    assert_eq!(last_line(flags, "tick 449"), "+----------+");
    let end = "Goal reached: rows 0, score 0, time 3:00.0";
    assert_eq!(last_line(flags, "tick 450"), end);
    assert_eq!(last_line(flags, "pause step 450"), end);
    assert_eq!(last_line("--goal timed --tick 70000", "tick 3"), end);
}

#[test]
fn a_tick_that_does_nothing_takes_no_time() {
    for input in ["pause tick 9", "step 9", "drop 99 tick 9", "tick 9 restart"] {
        assert!(
            last_frame("--goal timed", input).contains("Time: 0:00.0"),
            "{input}"
        );
    }
}

#[test]
fn after_the_goal_only_a_restart_does_anything() {
    let flags = narrow("sprint");
    let reached = last_frame(&flags, "drop 40");
    assert_eq!(
        last_frame(&flags, "drop 40 tick hold auto rotate pause drop"),
        reached
    );
    assert!(!play(flags.split(' '), "drop 40 hint").contains("Hint:"));
    assert!(last_frame(&flags, "drop 40 restart drop").contains("Rows: 1 "));
}

#[test]
fn a_game_that_is_lost_has_not_reached_its_goal() {
    for flags in ["--goal sprint", "--goal timed"] {
        assert_eq!(last_line(flags, "tick 9999"), "Game Over!");
    }
}

#[test]
fn a_goal_changes_no_draw_and_is_not_in_force_in_classic_mode() {
    let input = "auto 30 tick 4 hold b";
    assert_eq!(
        last_frame("--goal sprint", input),
        last_frame("--bonus", input)
    );
    assert_eq!(last_line(&narrow("sprint"), "b drop 45"), "+----+");
}

#[test]
fn only_a_game_with_a_goal_is_told_of_goals() {
    assert!(play(["--goal", "timed"], "").contains("\nGoals "));
    assert!(!play(["--bonus"], "").contains("\nGoals "));
}

#[test]
fn only_a_game_with_a_goal_needs_a_recording_of_version_2() {
    let folder = Folder::new();
    for (flags, version) in [("--bonus", 1), ("--goal timed --tick 9000", 2)] {
        let played = folder.stdout(&format!("{flags} --record game --final"), "auto 9 tick 30");
        let first_line = format!("tetris-cli recording {version}\n");
        assert!(folder.read("game").starts_with(&first_line));
        assert_eq!(folder.stdout("--replay game --final", ""), played);
    }
}
