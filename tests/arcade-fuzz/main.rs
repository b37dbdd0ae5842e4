//! The fuzz targets still reach their parsers, and can tell a good input from a bad one.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

use std::fs;

use arcade_fuzz::{TARGETS, Target};
use arcade_testkit::fixture_path;

/// These write where the user's own files are, unless variables name another place.
const NEED_A_FOLDER: [&str; 2] = ["scores", "keys"];

fn check(name: &str, target: Target) {
    let junk = b"[junk \"\x1b[2J\xff\n";
    assert!(!target(junk), "{name} accepts junk");
    let mut examples = fs::read_dir(fixture_path("fuzz").join(name))
        .unwrap()
        .peekable();
    assert!(examples.peek().is_some(), "{name} has no example");
    for path in examples.map(|entry| entry.unwrap().path()) {
        let example = fs::read(&path).unwrap();
        assert!(target(&example), "{} is refused", path.display());
    }
}

#[test]
fn every_target_accepts_its_examples_and_refuses_junk() {
    for (name, target) in TARGETS {
        if !NEED_A_FOLDER.contains(&name) {
            check(name, target);
        }
    }
}

/// A test cannot safely set a variable for itself, so this one runs itself again with them set.
#[cfg(unix)]
#[test]
fn so_do_the_targets_that_need_a_folder() {
    use std::{env, process::Command};

    if env::var("HOME").is_ok_and(|home| home.ends_with("fuzz-data")) {
        for (name, target) in TARGETS {
            if NEED_A_FOLDER.contains(&name) {
                check(name, target);
            }
        }
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let run = Command::new(env::current_exe().unwrap())
        .args(["--exact", "so_do_the_targets_that_need_a_folder"])
        .env("HOME", folder.path().join("fuzz-data"))
        .env_remove("XDG_CONFIG_HOME")
        .env_remove("XDG_DATA_HOME")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&run.stdout);
    assert!(report.contains(" 1 passed"), "{report}");
}
