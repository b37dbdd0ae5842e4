//! The keys, and the commands that they stand for.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::command::Command;
use arcade_tetris::bonus::Action;
use arcade_tetris::classic::Move;

/// Keys, and what they do, as the screen lists them.
pub type Legend = &'static [(&'static str, &'static str)];

pub const CLASSIC_KEYS: Legend = &[
    ("← → ↓", "move"),
    ("↑", "rotate"),
    ("Space", "drop"),
    ("p", "pause"),
    ("s", "step"),
    ("r", "restart"),
    ("b", "bonus mode"),
    ("?", "help"),
    ("q", "quit"),
];

pub const BONUS_KEYS: Legend = &[
    ("← → ↓", "move"),
    ("↑ z", "rotate"),
    ("x", "clockwise"),
    ("Space", "drop"),
    ("c", "hold"),
    ("h", "hint"),
    ("a", "auto"),
    ("p", "pause"),
    ("s", "step"),
    ("r", "restart"),
    ("b", "classic mode"),
    ("?", "help"),
    ("q", "quit"),
];

pub const REPLAY_KEYS: Legend = &[("p", "hold replay"), ("s", "one move"), ("q", "quit")];

pub fn command_for(key: KeyEvent) -> Option<Command> {
    // Both at once are AltGr, with which some keyboards type a question mark.
    if key.modifiers.contains(KeyModifiers::CONTROL) != key.modifiers.contains(KeyModifiers::ALT) {
        return None;
    }
    Some(match key.code {
        KeyCode::Left => Command::classic(Move::Left),
        KeyCode::Right => Command::classic(Move::Right),
        KeyCode::Down => Command::classic(Move::Down),
        KeyCode::Up => Command::classic(Move::Rotate),
        code => match code.as_char()?.to_ascii_lowercase() {
            ' ' => Command::classic(Move::Drop),
            'z' => Command::classic(Move::Rotate),
            'p' => Command::classic(Move::Pause),
            's' => Command::classic(Move::Step),
            'r' => Command::classic(Move::Restart),
            'b' => Command::Act(Action::SwitchMode),
            'x' => Command::Act(Action::Clockwise),
            'c' => Command::Act(Action::Hold),
            'h' => Command::Hint,
            'a' => Command::Auto,
            '?' => Command::Help,
            'q' => Command::Quit,
            _ => return None,
        },
    })
}
