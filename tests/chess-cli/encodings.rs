//! An encoding may be guessed wrongly, so whatever is saved again keeps the bytes that were read.

use std::fs;

use arcade_testkit::fixture_path;

use crate::CHESS;
use crate::files::Folder;

/// `Dvořák` in Windows-1250, which is taken for Latin-1.
pub const DVORAK: &[u8] = b"Dvo\xf8\xe1k";

const NAMES: [&[u8]; 7] = [
    DVORAK,
    // `Šťastný` in Windows-1250. Its `ť` is a control character in Latin-1.
    b"\x8a\x9dastn\xfd",
    // `Loïc` in Mac Roman, which is never guessed.
    b"Lo\x95c",
    // Shift JIS has another spelling of the first character, and the last ends in a backslash.
    b"\xee\xe0\x8b\xb4\x82\xb3\x82\xf1\x82\xcc\x95\x5c",
    "Dvořák".as_bytes(),
    "\u{202b}גלפנד\u{202c}".as_bytes(),
    b"a\ttab",
];

/// The file that `save` writes for a game in which White has this `name`.
pub fn saved(name: &[u8], moves: &str) -> Vec<u8> {
    let start = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"";
    let end = format!("\"]\n[Black \"?\"]\n[Result \"*\"]\n\n{moves}\n\n");
    [start.as_bytes(), name, end.as_bytes()].concat()
}

pub fn assert_same_bytes(found: &[u8], expected: &[u8]) {
    let shown = |bytes: &[u8]| bytes.escape_ascii().to_string();
    assert_eq!(shown(found), shown(expected));
}

fn bytes_of(folder: &Folder, name: &str) -> Vec<u8> {
    fs::read(folder.0.path().join(name)).unwrap()
}

#[test]
fn a_name_keeps_its_bytes_in_the_same_file_and_in_another() {
    for name in NAMES {
        let folder = Folder::with([b"[White \"", name, b"\"]\r\n1.e4"].concat());
        folder.play("--load game.pgn", "e5\nsave game.pgn\nsave new.pgn\n");
        for file in ["game.pgn", "new.pgn"] {
            assert_same_bytes(&bytes_of(&folder, file), &saved(name, "1. e4 e5 *"));
        }
        // The file is now one that `save` wrote, so it may also lose a move.
        folder.play("--load game.pgn", "undo\nsave game.pgn\n");
        assert_same_bytes(&bytes_of(&folder, "game.pgn"), &saved(name, "1. e4 *"));
    }
}

#[test]
fn the_name_of_a_tag_keeps_its_bytes_too() {
    let tag = b"[Po\xf8adatel \"?\"]\n";
    let folder = Folder::with([tag, &b"1. e4"[..]].concat());
    folder.play("--load game.pgn", "save new.pgn\n");
    assert!(bytes_of(&folder, "new.pgn").ends_with(&[tag, &b"\n1. e4 *\n\n"[..]].concat()));
}

#[test]
fn the_guess_is_what_is_shown() {
    let cyrillic = fs::read(fixture_path("chess/cyrillic-1251.pgn")).unwrap();
    for (file, name) in [(cyrillic, "Иванов"), (saved(b"Lo\xefc", "*"), "Loïc")] {
        let output = Folder::with(file).play("--load game.pgn", "pgn\n");
        assert!(output.contains(&format!("[White \"{name}\"]")), "{output}");
    }
}

#[test]
fn a_file_with_a_comment_or_another_game_is_left_as_it_is() {
    let commented = [b"{", DVORAK, b"}\n", &saved(DVORAK, "1. e4 *")].concat();
    let two_games = [saved(b"?", "1. d4 *"), saved(DVORAK, "1. e4 *")].concat();
    for (file, choice) in [(commented, ""), (two_games, "2")] {
        let folder = Folder::with(&file);
        let input = format!("{choice}\ne5\nsave game.pgn\nsave new.pgn\n");
        let output = folder.play("--load game.pgn", &input);
        assert!(output.contains("Cannot save game.pgn"), "{output}");
        assert_same_bytes(&bytes_of(&folder, "game.pgn"), &file);
        assert_same_bytes(&bytes_of(&folder, "new.pgn"), &saved(DVORAK, "1. e4 e5 *"));
    }
}

#[test]
fn a_review_keeps_the_bytes_of_each_game_and_adds_only_ascii() {
    let joined = [DVORAK, "Dvořák".as_bytes()];
    let games = [saved(joined[0], "1. f3 e5 2. g4 *"), saved(joined[1], "*")];
    let run = CHESS.run("review -", games.concat()).success();
    let lines = run.get_output().stdout.split(|&byte| byte == b'\n');
    let (names, others): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with(b"[White "));
    assert_eq!(
        names,
        joined.map(|name| [b"[White \"", name, b"\"]"].concat())
    );
    assert!(others.concat().contains(&b'{') && others.concat().is_ascii());
}

#[test]
fn the_tags_that_play_adds_are_ascii() {
    let folder = Folder::with(saved(DVORAK, "1. e4 *"));
    let flags = "--load game.pgn --clock 5+3 --level 1 --seed 1";
    folder.play(flags, "play white\nsave game.pgn\n");
    let file = bytes_of(&folder, "game.pgn");
    let text = String::from_utf8_lossy(&file);
    assert!(
        text.contains("[TimeControl") && !text.contains("[Black \"?"),
        "{text}"
    );
    let not_ascii: Vec<u8> = file.into_iter().filter(|byte| !byte.is_ascii()).collect();
    assert_eq!(not_ascii, b"\xf8\xe1");
}

#[cfg(unix)]
#[test]
fn a_review_on_a_terminal_shows_text_and_no_control_code() {
    let folder = Folder::with(saved(b"Lo\xefc\x07", "*"));
    let path = folder.0.path().join("game.pgn");
    let mut terminal = CHESS.on_terminal(&format!("review {}", path.display()));
    assert!(terminal.finish().success());
    assert!(terminal.text().contains(r#"[White "Loïc\\u{7}"]"#));
}

#[test]
fn a_file_name_in_latin_1_is_refused_and_the_game_goes_on() {
    let folder = Folder::with("");
    let mut command = CHESS.command("");
    command.current_dir(&folder.0);
    let run = command.write_stdin(&b"e3\nsave caf\xe9.pgn\nsave game.pgn\n"[..]);
    run.assert()
        .stdout(predicates::str::contains("not in UTF-8"));
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
    assert!(bytes_of(&folder, "game.pgn").ends_with(b"\n1. e3 *\n\n"));
}
