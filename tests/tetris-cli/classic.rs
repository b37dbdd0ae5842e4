//! The rules of the classic game.

use arcade_testkit::{fixture, seeded};
use proptest::prelude::*;
use proptest::sample::select;

use crate::model::Model;
use crate::{Folder, last_frame, play, rows};

#[test]
fn the_pieces_follow_the_known_stream() {
    let falling = |restarts| {
        let frame = last_frame("--seed 42", &"restart ".repeat(restarts));
        rows(&frame).concat().replace('.', "").remove(0)
    };
    // The draws among 7 are 1 4 1 6 5 2 2 4.
    assert_eq!((0..8).map(falling).collect::<String>(), "jsjztlls");
}

#[test]
fn a_turn_is_counterclockwise_and_is_never_kicked() {
    let after = |words| rows(&last_frame("--rows 4 --cols 4 --draws J", words)).join("/");
    assert_eq!(after("rotate"), "..j./..j./.jj./....");
    assert_eq!(after("rotate right rotate"), "...j/...j/..jj/....");
    let flat = last_frame("--draws I", "");
    assert_eq!(
        last_frame("--draws I", "tick rotate"),
        last_frame("--draws I", "tick")
    );
    assert_eq!(last_frame("--draws I", "rotate"), flat);
}

#[test]
fn a_blocked_down_does_not_place_the_piece_but_a_tick_does() {
    let floor = |words| rows(&last_frame("--draws I,O", words))[14].to_owned();
    assert_eq!(floor("down 99"), "...iiii...");
    assert_eq!(floor("down 99 tick"), "...IIII...");
}

#[test]
fn rows_that_go_together_score_their_square() {
    let board = fixture("tetris/four-rows.txt");
    for count in 1..=4 {
        let folder = Folder::with("board", rows(&board)[..count].join("\n"));
        let flags = "--cols 6 --board board --draws I --final";
        let frame = folder.stdout(flags, "down 2 rotate right 2 drop");
        assert!(
            frame.starts_with(&format!("Score: {}\n", count * count)),
            "{frame}"
        );
    }
}

const WORDS: [&str; 12] = [
    "left", "left", "right", "right", "down", "rotate", "rotate", "drop", "drop", "tick", "tick",
    "step",
];

proptest! {
    #![proptest_config(seeded(150))]

    /// The model has only legal pieces, so this also shows that the falling piece is always legal.
    #[test]
    fn every_frame_is_the_models(
        (rows, cols, seed) in (4..12, 4..8, any::<u64>()),
        words in prop::collection::vec(
            prop_oneof![30 => select(&WORDS[..]), 1 => Just("pause"), 1 => Just("restart")],
            0..200,
        ),
    ) {
        let mut model = Model::new(rows, cols, seed);
        let mut expected = model.frame();
        for word in &words {
            model.obey(word);
            expected += &format!("> {word}\n{}", model.frame());
        }
        let flags = format!("--rows {rows} --cols {cols} --seed {seed}");
        prop_assert_eq!(play(flags.split(' '), &words.join("\n")), expected + "> \n");
    }
}
