//! `save`, `load` and `--load`.

use std::fs;

use arcade_testkit::fixture;
use insta::assert_snapshot;
use predicates::str::contains;
use tempfile::TempDir;

use crate::{CHESS, fens, talk};

const REFUSAL: &str = "To replace it, type save! game.pgn\n";

/// A folder in which the program runs, with a file `game.pgn`.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn with(game: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("game.pgn"), game).unwrap();
        Self(folder)
    }

    pub fn play(&self, flags: &str, input: &str) -> String {
        let mut command = CHESS.command(flags);
        command.current_dir(&self.0).env("HOME", self.0.path());
        let run = command.write_stdin(input).assert().success().stderr("");
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn the_saved_game_of_each_kind_is_written_and_read_as_ever() {
    let games = [
        (
            "simplified",
            "d3 f5 Bxh6 Nh5 Bg5 a5 Bxe7",
            "the black king is captured",
        ),
        (
            "standard",
            "e4 Nf6 e5 d5 exd6 e5 dxc7 Bb4 cxd8=Q+ Kxd8 Nf3 Re8 Be2 e4 O-O resign",
            "that is the recorded result",
        ),
    ];
    for (rules, moves, reason) in games {
        let saved = fixture(&format!("chess/saved-{rules}.pgn"));
        let folder = Folder::with(&saved);
        let input = moves.replace(' ', "\n") + "\nfen\nsave new.pgn\n";
        let played = folder.play(&format!("--rules {rules}"), &input);
        assert_eq!(folder.read("new.pgn"), format!("{saved}\n"));

        let loaded = folder.play("--load game.pgn", "fen\npgn\n");
        assert_eq!(fens(&loaded), fens(&played));
        assert!(loaded.contains(&saved) && loaded.contains(&format!("White wins: {reason}.")));
    }
}

#[test]
fn save_replaces_an_earlier_save_of_this_game() {
    let folder = Folder::with("");
    let first = "e3\nsave game.pgn\ne5\nsave other.pgn\nundo\nundo\nd3\nsave ./game.pgn\n";
    assert_eq!(folder.play("", first).matches("\nSaved ").count(), 3);
    folder.play("--load game.pgn", "undo\nc3\nsave game.pgn\n");
    assert!(folder.read("game.pgn").ends_with("\n1. c3 *\n\n"));
    assert!(folder.play("", "c3\nsave game.pgn\n").contains("\nSaved "));
}

#[test]
fn save_keeps_another_game() {
    let folder = Folder::with("");
    assert!(
        folder
            .play("", "e3\nsave game.pgn\nnew\nsave game.pgn\n")
            .contains(REFUSAL)
    );
    assert!(folder.play("", "e3\ne5\nsave game.pgn\n").contains(REFUSAL));
    assert!(folder.read("game.pgn").ends_with("\n1. e3 *\n\n"));
}

#[test]
fn save_never_loses_what_a_file_holds_unless_it_is_told_to() {
    let files = [
        ("1. e4 {best by test} e5", ""),
        ("1. e4! e5", ""),
        ("1. e4 (1. d4) e5", ""),
        ("My game\n1. e4 e5", ""),
        ("1. e4 e5 * 1. d4 *", "1"),
        ("1. e4 e5", "undo"),
        ("1. e4 e5 1-0", "undo\nNf3"),
        ("A shopping list", ""),
    ];
    for (file, then) in files {
        let folder = Folder::with(file);
        let output = folder.play("", &format!("load game.pgn\n{then}\nsave game.pgn\n"));
        assert!(output.contains(REFUSAL), "{output}");
        assert_eq!(folder.read("game.pgn"), file);
        folder.play("", "save! game.pgn\n");
        assert!(folder.read("game.pgn").starts_with("[Event"));
    }
}

#[test]
fn a_plain_game_from_elsewhere_is_played_on_and_keeps_its_tags() {
    let folder = Folder::with("[White \"A\"]\r\n[PlyCount \"2\"]\r\n[ECO \"C20\"]\r\n1.e4 e5");
    folder.play("--load game.pgn", "Nf3\nsave game.pgn\n");
    let saved = folder.read("game.pgn");
    assert!(
        saved.contains("[White \"A\"]\n")
            && saved.ends_with("*\"]\n[ECO \"C20\"]\n\n1. e4 e5 2. Nf3 *\n\n")
    );
}

#[cfg(unix)]
#[test]
fn a_name_may_have_spaces_quotes_or_a_tilde() {
    let folder = Folder::with("");
    folder.play("", "save My Game.pgn\nSAVE \"b c.pgn\"\nsave ~/d.pgn\n");
    for name in ["My Game.pgn", "b c.pgn", "d.pgn"] {
        assert!(folder.read(name).starts_with("[Event"));
    }
}

#[test]
fn a_failure_is_one_line_and_changes_nothing() {
    let folder = Folder::with("1. e4 e5 2. Ke3");
    for command in [
        "load game.pgn",
        "load missing",
        "load .",
        "save missing/game",
        "save! .",
    ] {
        let output = folder.play("", &format!("e3\nfen\n{command}\nfen\nundo\n"));
        let reply = output.split_once(&format!("{command}\n")).unwrap().1;
        let lines: Vec<&str> = reply.lines().collect();
        assert!(
            lines[0].starts_with("Cannot ") && lines[1] == "Black to move: fen",
            "{reply}"
        );
        assert_eq!(fens(&output)[0], fens(&output)[1]);
    }
}

#[test]
fn a_bad_file_on_the_command_line_is_a_usage_error() {
    let folder = Folder::with("\n[Variant \"Crazyhouse\"]\n1. e4");
    let run = CHESS
        .command("--load game.pgn")
        .current_dir(&folder.0)
        .assert();
    let problem = "game.pgn: game 1, line 2: the variant \"Crazyhouse\"";
    run.code(2).stdout("").stderr(contains(problem));
    CHESS
        .run("--load missing.pgn", "")
        .code(2)
        .stderr(contains("missing.pgn"));
}

#[test]
fn the_player_chooses_among_several_games() {
    let folder = Folder::with(&(fixture("chess/annotated.pgn") + "1. e5"));
    let input = "0\ne3\n5\n4\n2\nundo\nload game.pgn\ncancel\nfen\n";
    assert_snapshot!(talk(&folder.play("--load game.pgn", input)));
}

#[test]
fn the_mark_of_a_forced_save_may_be_spaced_in_any_way() {
    for line in ["save!game.pgn", "SAVE ! game.pgn"] {
        let folder = Folder::with("notes");
        assert!(
            folder.play("", line).contains("\nSaved game.pgn.\n"),
            "{line}"
        );
    }
    let output = Folder::with("").play("", "save !a.pgn\nsave b! c.pgn\nsave !\n");
    assert!(output.contains("\nSaved !a.pgn.\n") && output.contains("\nSaved b! c.pgn.\n"));
    assert!(output.contains("Type a file's name too: save! game.pgn"));
}

#[test]
fn the_board_is_shown_when_no_game_is_chosen() {
    let folder = Folder::with(fixture("chess/annotated.pgn"));
    let output = folder.play("--load game.pgn", "cancel\n");
    assert!(output.contains("Cancelled.\n\n7  r n b q k b n r\n"));
}

#[test]
fn a_game_that_the_release_saved_without_a_blank_line_is_still_known_as_ours() {
    let folder = Folder::with(fixture("chess/saved-standard.pgn"));
    let output = folder.play("--load game.pgn", "undo\nundo\nsave game.pgn\n");
    assert!(output.contains("\nSaved game.pgn.\n"));
}
