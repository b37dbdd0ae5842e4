//! High scores. These run on Linux, where `XDG_DATA_HOME` names the data folder.

use std::fs;
use std::process::Command;

use arcade_testkit::{Terminal, fixture};
use insta::assert_snapshot;
use predicates::str::contains;

use crate::{Folder, TETRIS};

const FILE: &str = "classroom-arcade/tetris-scores.txt";

fn folder_with(scores: &str) -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("classroom-arcade")).unwrap();
    fs::write(folder.path(FILE), scores).unwrap();
    folder
}

/// A game in bonus mode, on a 4x4 board, in which a Space has scored 1. `LOSE` then ends it.
fn scoring_game(folder: &Folder, seed: u64) -> Terminal {
    let mut command = Command::new(TETRIS.0);
    let flags = format!("--bonus --rows 4 --cols 4 --draws I,O,O,O --tick 3600000 --seed {seed}");
    command
        .args(flags.split(' '))
        .env("XDG_DATA_HOME", folder.path(""));
    let mut terminal = Terminal::start(command);
    terminal.expect("Any key");
    terminal.send("\r ");
    terminal.expect("Score: 1");
    terminal
}

const LOSE: &str = "psssssss";

fn quit(mut terminal: Terminal, keys: &str) -> String {
    terminal.send(&format!("{keys}q"));
    assert!(terminal.finish().success());
    terminal.output()
}

fn games(folder: &Folder) -> Vec<String> {
    let listing = folder.stdout("scores", "");
    let games = listing.lines().filter(|line| line.get(2..3) == Some("."));
    games.map(str::to_owned).collect()
}

#[test]
fn scores_of_version_1_are_listed_however_they_were_saved() {
    let text = fixture("tetris/scores-v1.txt");
    let listing = folder_with(&text).stdout("scores", "");
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(folder_with(&windows).stdout("scores", ""), listing);
    assert_snapshot!(listing);
}

#[test]
fn games_that_end_at_once_all_count_and_count_once() {
    let folder = Folder::new();
    let mut terminals: Vec<Terminal> = (0..6).map(|seed| scoring_game(&folder, seed)).collect();
    terminals
        .iter_mut()
        .for_each(|terminal| terminal.send(LOSE));
    for mut terminal in terminals {
        terminal.expect("High scores");
        quit(terminal, "r");
    }
    let mut seeds: Vec<char> = games(&folder).iter_mut().filter_map(String::pop).collect();
    seeds.sort_unstable();
    assert_eq!(seeds, ['0', '1', '2', '3', '4', '5']);
}

#[test]
fn a_game_that_is_given_up_takes_its_place_among_the_ten() {
    let old: String = (0..10)
        .map(|score| format!("4 4 {score} 2020-01-01 0\n"))
        .collect();
    let folder = folder_with(&format!("tetris-cli scores 1\n{old}"));
    quit(scoring_game(&folder, 77), "");
    let games = games(&folder);
    assert_eq!(games.len(), 10);
    assert!(
        games[9].starts_with("10.       1") && games[9].ends_with(" 77"),
        "{games:?}"
    );
}

#[test]
fn only_games_by_hand_on_the_screen_in_bonus_mode_count() {
    let folder = Folder::new();
    quit(scoring_game(&folder, 1), "a");
    quit(scoring_game(&folder, 1), "b");
    folder.stdout("--bonus --cols 4 --draws I", "drop 99");
    assert!(
        folder
            .stdout("scores", "")
            .starts_with("No high scores yet.")
    );
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn a_damaged_file_is_reported_and_kept() {
    for (damaged, line) in [
        ("tetris-cli scores 2\n", "line 1"),
        ("tetris-cli scores 1\n4 4 9 2020-01-01\n", "line 2"),
        ("tetris-cli scores 1\n4 4 9 2020-13-01 1\n", "line 2"),
    ] {
        let folder = folder_with(damaged);
        let report = format!("tetris-scores.txt: {line}");
        assert!(quit(scoring_game(&folder, 1), LOSE).contains(&report));
        folder.run("scores", "").code(1).stderr(contains(report));
        assert_eq!(folder.read(FILE), damaged);
    }
}

#[test]
fn a_folder_that_cannot_be_written_does_not_stop_the_game() {
    // A file in the folder's place stops even root, whom permissions do not.
    let folder = Folder::with("classroom-arcade", "");
    let mut terminal = scoring_game(&folder, 1);
    terminal.send(LOSE);
    terminal.expect("Game Over!");
    terminal.send("r");
    terminal.expect("Score: 0");
    assert!(quit(terminal, "").contains("the score is not saved"));
}
