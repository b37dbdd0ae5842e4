//! The bonus features, in line mode.

use insta::assert_snapshot;

use crate::{Folder, TETRIS, last_frame, play, rows};

/// The letters after `name` in the bonus line of `frame`.
fn field<'a>(frame: &'a str, name: &str) -> &'a str {
    let line = frame
        .lines()
        .find(|line| line.starts_with("Level:"))
        .unwrap();
    line.split("  ")
        .find_map(|part| part.strip_prefix(name))
        .unwrap()
        .trim()
}

fn falling(frame: &str) -> String {
    let cells = rows(frame).join("/");
    cells.replace(|sign: char| !sign.is_ascii_lowercase() && sign != '/', ".")
}

/// The letter of the falling piece in each frame, as the computer plays `pieces` of them.
fn dealt(flags: &str, pieces: usize) -> Vec<char> {
    let flags = format!("--bonus --seed 1 --rows 30 {flags}");
    let output = play(flags.split_whitespace(), &"auto\n".repeat(pieces - 1));
    let letter = |frame: &str| {
        falling(frame)
            .chars()
            .find(char::is_ascii_lowercase)
            .unwrap()
    };
    output.split("Score:").skip(1).map(letter).collect()
}

#[test]
fn description_hold_and_hint() {
    let input = "b\nhold\nhint\nauto\nb\n";
    assert_snapshot!(TETRIS.transcript("--rows 6 --cols 6 --seed 1", input));
}

#[test]
fn a_look_at_bonus_mode_changes_nothing() {
    let classic = last_frame("", "down 3 rotate drop 3");
    assert_eq!(last_frame("", "down 3 rotate b b drop 3"), classic);
    assert_eq!(
        falling(&last_frame("", "down 3 up b")),
        falling(&last_frame("", "down 3 up"))
    );
}

#[test]
fn bonus_words_need_bonus_mode_and_a_running_game() {
    for (flags, start) in [("", ""), ("--bonus", "pause"), ("--bonus", "drop 99")] {
        let after = last_frame(flags, &format!("{start} clockwise hold auto hint"));
        assert_eq!(after, last_frame(flags, start));
    }
}

#[test]
fn clockwise_undoes_rotate() {
    for letter in "IJLOSTZ".chars() {
        let after = |words| last_frame(&format!("--bonus --draws {letter}"), words);
        assert_eq!(after("down 5 rotate clockwise"), after("down 5"));
        assert_eq!(after("down 5 clockwise"), after("down 5 rotate 3"));
    }
}

#[test]
fn a_turn_is_kicked_from_each_wall_the_ceiling_and_the_floor() {
    let after = |words| falling(&last_frame("--bonus --rows 4 --cols 5 --draws I", words));
    assert_eq!(after("rotate"), "..i../..i../..i../..i..");
    assert_eq!(after("down 3 clockwise"), "..i../..i../..i../..i..");
    assert_eq!(after("rotate left 9 rotate"), "...../...../iiii./.....");
    assert_eq!(after("rotate right 9 clockwise"), "...../...../.iiii/.....");
}

#[test]
fn hold_swaps_once_for_each_piece() {
    let after = |words| last_frame("--bonus --draws T,O,I,S", words);
    assert_eq!(field(&after("rotate hold"), "Hold:"), "T");
    assert_eq!(after("hold hold"), after("hold"));
    let swapped = after("down rotate hold drop hold");
    assert_eq!(
        (field(&swapped, "Hold:"), falling(&swapped)),
        ("I", falling(&after("")))
    );
    assert_eq!(field(&after("hold restart"), "Hold:"), "-");
    assert_eq!(field(&after("hold restart hold"), "Hold:"), "I");
}

#[test]
fn the_ghost_is_where_a_drop_lands() {
    let cells = |words| rows(&last_frame("--bonus --draws O,T", words))[10..].concat();
    assert_eq!(
        cells("drop left").replace(':', "T"),
        cells("drop left drop").replace(':', ".")
    );
}

#[test]
fn the_preview_comes_true() {
    let preview = field(&last_frame("--bonus --draws Z,Z", ""), "Next:").replace(' ', "");
    assert_eq!(
        dealt("--draws Z,Z", 4)[1..].iter().collect::<String>(),
        preview.to_lowercase()
    );
}

#[test]
fn each_bag_has_the_seven_and_later_levels_add_five_cell_pieces() {
    for (level, size) in [(1, 7), (5, 8), (10, 9), (20, 9)] {
        for bag in dealt(&format!("--level {level}"), 3 * size).chunks_mut(size) {
            let usual = |letter: &&char| "ijlostz".contains(**letter);
            bag.sort_unstable();
            assert_eq!(bag.iter().filter(usual).collect::<String>(), "ijlostz");
        }
    }
}

#[test]
fn a_level_lasts_ten_rows_and_restart_goes_back_to_the_first() {
    let flags = format!("--bonus --level 3 --cols 4 --draws {}", ["I"; 11].join(","));
    let level = |words| field(&last_frame(&flags, words), "Level:").to_owned();
    assert_eq!(
        ["drop 9", "drop 10", "drop 10 restart"].map(level),
        ["3", "4", "3"]
    );
}

#[test]
fn rubble_falls_from_level_eight_and_only_in_bonus_mode() {
    let rubble = |flags, words| {
        last_frame(&format!("--rows 40 {flags}"), words)
            .matches('#')
            .count()
    };
    assert_eq!(rubble("--bonus --level 8", "drop 3"), 0);
    assert_eq!(rubble("--bonus --level 8", "drop 4"), 1);
    assert_eq!(rubble("--bonus --level 7", "drop 4"), 0);
    assert_eq!(rubble("--level 8", "drop 4"), 0);
}

#[test]
fn a_kick_never_lifts_a_piece_out_of_a_deep_well() {
    // At the floor, the upright I is three rows from where it could lie flat.
    let folder = Folder::with("board", "XX.XX\n".repeat(4));
    let flags = "--bonus --seed 1 --cols 5 --draws I --board board --final";
    let turns = |depth: &str| {
        let before = format!("rotate down {depth}");
        folder.stdout(flags, &format!("{before} rotate")) != folder.stdout(flags, &before)
    };
    assert_eq!(["10", "11"].map(turns), [true, false]);
}

/// The boards, for several seeds, after the first rubble is due on `board`. Each flat I goes at
/// once.
fn after_rubble(board: &str) -> Vec<String> {
    let folder = Folder::with("board", board);
    let flags = "--bonus --level 8 --rows 8 --cols 4 --draws I,I,I,I,I --board board --final";
    let frame = |seed| folder.stdout(&format!("{flags} --seed {seed}"), "drop 4");
    (0..10).map(|seed| rows(&frame(seed)).join("/")).collect()
}

#[test]
fn rubble_never_rests_in_the_top_half() {
    let has_rubble = |board: &String| board.contains('#');
    let low = "X.X.\n.X.X\nX.X.\n";
    assert!(after_rubble(low).iter().all(has_rubble));
    let high = format!("X.X.\n.X.X\n{low}");
    assert!(!after_rubble(&high).iter().any(has_rubble));
}

#[test]
fn rubble_never_completes_a_row() {
    let boards = after_rubble("XXX.\n...X\n");
    assert!(boards.iter().all(|board| board.ends_with("XXX./...X")));
    assert!(boards.iter().any(|board| board.contains('#')));
    assert!(boards.iter().any(|board| !board.contains('#')));
}
