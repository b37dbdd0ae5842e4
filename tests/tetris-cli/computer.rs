//! The computer player.

use crate::{Folder, TETRIS, last_frame, play, rows};

fn autoplay(flags: &str) -> String {
    play(format!("autoplay {flags}").split(' '), "")
}

#[test]
fn auto_does_what_the_hint_says() {
    let output = play("--bonus --seed 3".split(' '), &"hint auto\n".repeat(40));
    let hints: Vec<&str> = output
        .lines()
        .filter_map(|line| line.strip_prefix("Hint:"))
        .collect();
    assert_eq!(hints.len(), 40);
    let flags = "--bonus --seed 3";
    assert_eq!(
        last_frame(flags, &hints.join("\n")),
        last_frame(flags, "auto 40")
    );
}

#[test]
fn it_slides_under_a_ledge_but_never_passes_through_one() {
    let flags = "--bonus --rows 8 --cols 6 --board board --draws O,I --final";
    let ledge = Folder::with("board", "LL....\n....ZZ\n....ZZ\n").stdout(flags, "auto");
    assert!(rows(&ledge)[7].starts_with("OO"), "{ledge}");
    let sealed = Folder::with("board", "LLLLL.\n..ZZZZ\n..ZZZZ\n").stdout(flags, "auto");
    assert_eq!(rows(&sealed)[7], "..ZZZZ");
}

#[test]
fn it_survives_and_keeps_the_board_low() {
    let output = autoplay("--games 1 --seed 1 --max-pieces 1500");
    assert!(output.contains("pieces 1500 (stopped)"), "{output}");
    let mean: u32 = output.trim().rsplit(' ').next().unwrap().parse().unwrap();
    assert!((592..=600).contains(&mean), "{output}");
}

#[test]
fn it_plays_the_smallest_and_the_largest_boards() {
    for (rows, cols) in [(4, 4), (100, 4), (4, 100), (100, 100)] {
        let output = autoplay(&format!(
            "--games 1 --seed 1 --rows {rows} --cols {cols} --max-pieces 8"
        ));
        assert!(output.starts_with("Game 0: seed 1, rows "), "{output}");
    }
}

#[test]
fn games_on_many_threads_are_the_games_played_alone() {
    let first = u64::MAX - 2;
    let together = autoplay(&format!("--rows 7 --games 6 --seed {first}"));
    let mut total = 0;
    for (number, line) in (0..6).zip(together.lines()) {
        let alone = autoplay(&format!(
            "--rows 7 --games 1 --seed {}",
            first.wrapping_add(number)
        ));
        let (game, mean) = alone.trim().split_once("\nMean rows: ").unwrap();
        assert_eq!(line, game.replace("Game 0", &format!("Game {number}")));
        total += mean.parse::<u64>().unwrap();
    }
    let mean = (total as f64 / 6.0).round();
    assert_eq!(
        together.lines().skip(6).collect::<Vec<_>>(),
        [format!("Mean rows: {mean}")]
    );
}

#[test]
fn autoplay_stops_when_its_output_fails() {
    TETRIS.check_ending_conventions("autoplay --games 1000000000 --rows 6", "");
}
