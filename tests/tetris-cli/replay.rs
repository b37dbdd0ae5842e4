//! Winding a replay on the screen.

use arcade_testkit::{Terminal, fixture};

use crate::terminal::{DOWN, LEFT, RIGHT, UP, quit};
use crate::{Folder, last_frame};

/// Replays the file `game` so slowly that only `keys` move it.
fn replay(folder: &Folder, keys: &str) -> Terminal {
    let mut terminal = folder.on_terminal("--replay ./game --tick 3600000 --color never");
    terminal.expect("Replay at 0:00");
    terminal.send(keys);
    terminal
}

#[test]
fn each_key_winds_five_seconds_and_stops_at_the_ends() {
    let (folder, flags) = (Folder::new(), "--rows 18 --tick 1000");
    folder.stdout(&format!("{flags} --seed 1 --record game"), "tick 23");
    for (keys, ticks) in [
        ([RIGHT, RIGHT, RIGHT].concat(), 15),
        ([RIGHT, RIGHT, LEFT].concat(), 5),
        ([LEFT, LEFT, RIGHT].concat(), 5),
        (RIGHT.repeat(9) + LEFT, 18),
        (RIGHT.repeat(9) + "rpss", 2),
    ] {
        let expected = last_frame(flags, &format!("tick {ticks}"));
        assert_eq!(quit(&mut replay(&folder, &keys)), expected, "{keys:?}");
    }
}

#[test]
fn winding_back_gives_the_game_that_winding_forward_did() {
    let folder = Folder::with("game", fixture("tetris/recording-v2.txt"));
    let frame_after = |keys: String| quit(&mut replay(&folder, &format!("p{keys}")));
    let forward = frame_after(RIGHT.repeat(5));
    // The recording starts with 0.9 s of the classic game, which the clock leaves out.
    assert!(forward.contains("Time: 0:24.1"), "{forward}");
    assert_eq!(frame_after(RIGHT.repeat(9) + &LEFT.repeat(4)), forward);
    let end = fixture("tetris/recording-v2-last-frame.txt");
    assert_eq!(
        frame_after(RIGHT.repeat(9) + &LEFT.repeat(9) + &RIGHT.repeat(50)),
        end
    );
}

#[test]
fn the_speed_doubles_and_halves_within_its_limits() {
    let folder = Folder::with("game", fixture("tetris/recording-v2.txt"));
    let mut terminal = replay(&folder, &UP.repeat(9));
    terminal.expect("speed 16x");
    terminal.send(&DOWN.repeat(9));
    terminal.expect("speed 0.25x");
    terminal.send(UP);
    terminal.expect("speed 0.5x");
}
