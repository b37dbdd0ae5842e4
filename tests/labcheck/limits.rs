//! Programs that crash, hang, flood, sleep or leave children behind.

use std::fs;

use crate::grade;

#[test]
fn a_crash_shows_stderr_as_text() {
    let graded = grade("download", "--runs 2", "crashes");
    graded.assert_fails_only("Ends");
    graded.assert_says("crashed, with exit code 1");
    graded.assert_says(r"stderr | TypeError: cannot add str and int");
}

#[test]
fn a_flood_without_line_ends_is_stopped() {
    let graded = grade("coinwar", "", "floods");
    graded.assert_fails_only("Goes on");
    graded.assert_says("kept printing");
    assert!(!graded.report.contains("cannot write"), "{}", graded.report);
}

#[test]
fn a_sleeping_run_is_cut_by_the_budget_and_does_not_fail() {
    let graded = grade("download", "--budget 2", "sleeps");
    assert_eq!(graded.code, 0, "{}", graded.report);
    graded.assert_says("pass      Hash marks");
}

#[test]
fn runs_is_a_limit() {
    let graded = grade("slotmachine", "--runs 3", "");
    assert_eq!(
        fs::read(graded.folder.path().join("runs")).unwrap().len(),
        3
    );
}

#[cfg(unix)]
mod unix {
    use std::path::Path;
    use std::process::{Command, Stdio};
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;
    use crate::{LABCHECK, example};

    fn wait_until(what: &str, is_done: impl Fn() -> bool) {
        let mut tries = (0..6000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
        assert!(tries.any(|_| is_done()), "never: {what}");
    }

    /// Waits until each child that the student recorded in `folder` is gone, or a zombie.
    fn assert_children_end(folder: &Path) {
        let children = fs::read_to_string(folder.join("children")).unwrap();
        assert!(!children.is_empty());
        for child in children.lines().filter(|_| cfg!(target_os = "linux")) {
            let state = || fs::read_to_string(format!("/proc/{child}/stat"));
            wait_until("the child ends", || {
                state().ok().is_none_or(|state| state.contains(") Z"))
            });
        }
    }

    #[test]
    fn a_signal_is_a_crash() {
        let graded = grade("slotmachine", "--runs 1", "aborts");
        graded.assert_fails_only("Goes on");
        graded.assert_says("crashed, with signal 6");
    }

    #[test]
    fn a_silent_loop_ends_the_grading_and_its_children() {
        let graded = grade("download", "--timeout 1", "hangs leaves-child");
        graded.assert_fails_only("Ends");
        graded.assert_says("printed nothing for");
        assert_children_end(graded.folder.path());
    }

    #[test]
    fn a_second_question_has_its_own_message() {
        let graded = grade("coinwar", "--timeout 1 --runs 1", "asks-again");
        graded.assert_fails_only("Goes on");
        graded.assert_says("waited for a second answer");
        graded.assert_says("| Play again?");
    }

    #[test]
    fn a_second_question_before_the_first_step_fails_the_asking() {
        let graded = grade("download", "--timeout 1 --runs 1", "asks-name");
        graded.assert_fails_only("Asks");
        assert!(
            !graded.report.contains("First fix \"Ends"),
            "{}",
            graded.report
        );
    }

    #[test]
    fn a_program_may_read_its_input_to_the_end() {
        let graded = grade("download", "--timeout 1 --runs 2", "reads-all");
        assert_eq!(graded.code, 0, "{}", graded.report);
        graded.assert_says("pass      Ends");
    }

    #[test]
    fn a_child_that_is_left_running_is_ended_and_fails_nothing() {
        let graded = grade("coinwar", "--runs 3", "leaves-child");
        assert_eq!(graded.code, 0, "{}", graded.report);
        assert_children_end(graded.folder.path());
    }

    #[test]
    fn a_signal_to_labcheck_ends_the_runs() {
        use std::os::unix::process::ExitStatusExt;

        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new(LABCHECK.0);
        command
            .args(["slotmachine", "--runs", "1", "--"])
            .arg(example("student"));
        command.args(["slotmachine", "hangs", "leaves-child"]);
        let mut labcheck = command
            .current_dir(&folder)
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let children = folder.path().join("children");
        wait_until("a child starts", || {
            fs::metadata(&children).is_ok_and(|file| file.len() > 0)
        });
        kill_process(Pid::from_child(&labcheck), Signal::TERM).unwrap();
        assert_eq!(labcheck.wait().unwrap().signal(), Some(15));
        assert_children_end(folder.path());
    }
}
