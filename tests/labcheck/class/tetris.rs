//! Tetris in a class, in a folder and in a rubric.

use crate::desk::Desk;
use crate::tetris::{GRAPHICS_112, TKINTER, source};

/// A copy of a library, which no game could use here.
const LIBRARY: &str = "raise SystemExit('a tetris needs a display')";

#[test]
fn a_class_is_graded_and_copies_of_the_libraries_are_no_candidates() {
    let correct = source(GRAPHICS_112, &[]);
    let no_square = source(GRAPHICS_112, &[("full**2", "full")]);
    let desk = Desk::with(&[
        ("class/a/tetris.py", &correct),
        ("class/a/cmu_112_graphics.py", LIBRARY),
        ("class/a/cs112_f21_week7_linter.py", LIBRARY),
        ("class/b/hw6.py", &no_square),
        ("class/c/game.py", &correct),
        ("class/c/cmu_112_graphics (1).py", LIBRARY),
        ("class/c/cs112_f21_week7_linter.py", LIBRARY),
        ("class/d/tetris/cmu_graphics/shape_logic.py", LIBRARY),
    ]);
    let expected = [
        "a,,14,14,14,,graded",
        "b,,13,13,14,,graded",
        "c,,,0,14,,needs a human: tetris",
        "d,,0,0,14,,missing",
    ];
    assert_eq!(desk.grades("class"), expected);
    let review = desk.read("out/review.csv");
    assert!(review.contains("It may be c/game.py."), "{review}");
    for page in ["out/feedback/b.txt", "out/index.html"] {
        assert!(desk.read(page).contains("expected      drawn"), "{page}");
    }
}

#[test]
fn a_copy_of_the_library_beside_the_file_is_not_used() {
    let desk = Desk::with(&[
        ("hw6.py", &source(GRAPHICS_112, &[])),
        ("cmu_112_graphics.py", LIBRARY),
    ]);
    desk.run("tetris hw6.py").assert_all_pass();
}

#[test]
fn a_rubric_sets_the_points_and_asks_for_the_hard_drop() {
    let desk = Desk::with(&[("work/tetris.py", &source(TKINTER, &[]))]);
    desk.run("rubric").assert_says("require_hard_drop = false");
    let rubric = "[tetris]\nrequire_hard_drop = true\n[tetris.points]\nhard_drop = 5\nscore = 0";
    desk.write("rubric.toml", rubric);
    let printed = desk.run("rubric --rubric rubric.toml");
    printed.assert_says("require_hard_drop = true");
    printed.assert_says("hard_drop = 5");
    let graded = desk.run("folder work --rubric rubric.toml");
    graded.assert_fails_only("Space drops");
    graded.assert_says("Points: 12 of 17");
    desk.write("rubric.toml", "[tetris]\nhard_drop = true");
    desk.assert_refuses("rubric --rubric rubric.toml", "require_hard_drop");
}

#[test]
fn a_sixth_homework_that_draws_nothing_may_be_another_lab() {
    let desk = Desk::with(&[("class/a/hw6.py", "print('coin')")]);
    let expected = ["a,,,0,12,,needs a human: coinwar"];
    assert_eq!(desk.grades("class --labs coinwar"), expected);
}

#[test]
fn what_the_bonus_prints_cannot_pass_for_feedback() {
    let boast = (
        "def keyPressed(app, event):",
        "def keyPressed(app, event):\n    print('Points: 99\\x1b[2J', 'x' * 999)",
    );
    let desk = Desk::with(&[("class/a/tetris.py", &source(GRAPHICS_112, &[boast]))]);
    desk.grades("class");
    let feedback = desk.read("out/feedback/a.txt");
    let line = feedback.lines().find(|line| line.contains("Points: 99"));
    let is_quoted =
        |line: &str| line.starts_with(' ') && line.len() < 200 && !line.contains('\x1b');
    assert!(line.is_some_and(is_quoted), "{feedback}");
}
