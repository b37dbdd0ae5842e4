//! The list of keys beside the board.

use crate::command::Command;
use crate::keymap::{Key, Keymap};
use arcade_tetris::bonus::Mode;

/// Keys, and what they do. A command that has no key is left out.
pub type Legend = Vec<(String, &'static str)>;

type Meanings = [(Command, &'static str)];

const SLIDES: &Meanings = &[
    (Command::LEFT, "left"),
    (Command::RIGHT, "right"),
    (Command::DOWN, "down"),
];

const REPLAY: &Meanings = &[
    (Command::LEFT, "wind back"),
    (Command::RIGHT, "wind forward"),
    (Command::ROTATE, "faster"),
    (Command::DOWN, "slower"),
    (Command::PAUSE, "hold replay"),
    (Command::STEP, "one move"),
    (Command::RESTART, "from the start"),
    (Command::Quit, "quit"),
];

pub fn for_play(keymap: &Keymap, mode: Mode) -> Legend {
    // The classic game has one key for each move, so it names only the first.
    let (other_mode, max_keys) = match mode {
        Mode::Classic => ("bonus mode", 1),
        Mode::Bonus => ("classic mode", usize::MAX),
    };
    let mut meanings = vec![
        (Command::ROTATE, "rotate"),
        (Command::CLOCKWISE, "clockwise"),
        (Command::DROP, "drop"),
        (Command::HOLD, "hold"),
        (Command::Hint, "hint"),
        (Command::Auto, "auto"),
        (Command::PAUSE, "pause"),
        (Command::STEP, "step"),
        (Command::RESTART, "restart"),
        (Command::ChooseGoal, "goal"),
        (Command::BONUS, other_mode),
        (Command::Help, "help"),
        (Command::Quit, "quit"),
    ];
    meanings.retain(|(command, _)| mode == Mode::Bonus || !command.needs_bonus_mode());
    let mut legend = if keymap.moves_by_arrows() {
        vec![("← → ↓".to_owned(), "move")]
    } else {
        lines(keymap, SLIDES, usize::MAX)
    };
    legend.extend(lines(keymap, &meanings, max_keys));
    legend
}

pub fn for_replay(keymap: &Keymap) -> Legend {
    lines(keymap, REPLAY, 1)
}

fn lines(keymap: &Keymap, meanings: &Meanings, max_keys: usize) -> Legend {
    let line = |&(command, meaning)| {
        let signs: Vec<String> = keymap.keys(command).take(max_keys).map(Key::sign).collect();
        (!signs.is_empty()).then(|| (signs.join(" "), meaning))
    };
    meanings.iter().filter_map(line).collect()
}
