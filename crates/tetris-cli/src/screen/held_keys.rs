//! Repeating held keys ourselves, on a terminal that reports releases. The time is an argument.
//!
//! A keyboard repeats only the last key that was pressed, and at its own pace. Here a held arrow
//! repeats until it is let go, whatever else is pressed meanwhile.

use std::time::{Duration, Instant};

use crate::command::Command;
use crate::keymap::{Key, KeyRepeat};

struct Held {
    key: Key,
    command: Option<Command>,
    next_repeat: Instant,
}

pub struct HeldKeys {
    repeat: KeyRepeat,
    /// In the order in which they were pressed.
    held: Vec<Held>,
}

impl HeldKeys {
    pub fn new(repeat: KeyRepeat) -> Self {
        let held = Vec::new();
        Self { repeat, held }
    }

    /// Takes in a key that is down, and says whether that is news.
    pub fn press(&mut self, key: Key, command: Option<Command>, now: Instant) -> bool {
        let is_new = self.held.iter().all(|held| held.key != key);
        if is_new {
            let next_repeat = now + self.repeat.delay;
            self.held.push(Held {
                key,
                command,
                next_repeat,
            });
        }
        is_new
    }

    /// Lets `key` go. If it was not known to be down, then any key may be up, so they all go.
    ///
    /// That happens when Shift changes a key that is down.
    pub fn release(&mut self, key: Key) {
        match self.held.iter().position(|held| held.key == key) {
            Some(index) => _ = self.held.remove(index),
            None => self.release_all(),
        }
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    /// How long it is until the next repeat, if any key repeats.
    pub fn wait(&self, now: Instant) -> Option<Duration> {
        let next = self
            .repeating()
            .map(|index| self.held[index].next_repeat)
            .min()?;
        Some(next.saturating_duration_since(now))
    }

    /// Gives a repeat that is due. Missed ones are not made up in a burst.
    pub fn next_due(&mut self, now: Instant) -> Option<Command> {
        let index = self
            .repeating()
            .find(|&index| self.held[index].next_repeat <= now)?;
        let held = &mut self.held[index];
        let on_the_beat = held.next_repeat + self.repeat.interval;
        held.next_repeat = if on_the_beat > now {
            on_the_beat
        } else {
            now + self.repeat.interval
        };
        held.command
    }

    /// The indexes of the keys that repeat: the later of left and right, and down.
    fn repeating(&self) -> impl Iterator<Item = usize> + use<> {
        let last_of = |commands: &[Command]| {
            let is_one = |held: &Held| {
                held.command
                    .is_some_and(|command| commands.contains(&command))
            };
            self.held.iter().rposition(is_one)
        };
        let sideways = last_of(&[Command::LEFT, Command::RIGHT]);
        sideways.into_iter().chain(last_of(&[Command::DOWN]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::keymap::Keymap;

    /// The repeats in 300 ms, if each key is down from its first time until its second.
    fn repeats(strokes: &[(&str, Command, u64, u64)]) -> Vec<(u64, Command)> {
        let (start, mut keys) = (Instant::now(), HeldKeys::new(Keymap::default().repeat));
        let mut repeats = Vec::new();
        for ms in 0..300 {
            let now = start + Duration::from_millis(ms);
            for &(name, command, pressed, released) in strokes {
                let key = Key::named(name).unwrap();
                if ms == pressed {
                    assert!(keys.press(key, Some(command), now));
                } else if ms == released {
                    keys.release(key);
                }
            }
            let is_due = keys.wait(now) == Some(Duration::ZERO);
            let due: Vec<_> = std::iter::from_fn(|| keys.next_due(now)).collect();
            assert_eq!(is_due, !due.is_empty());
            repeats.extend(due.into_iter().map(|command| (ms, command)));
        }
        repeats
    }

    const LEFT: Command = Command::LEFT;

    #[test]
    fn a_tap_does_not_repeat_and_nor_does_a_held_drop() {
        assert_eq!(
            repeats(&[("j", LEFT, 0, 160), ("d", Command::DROP, 0, 999)]),
            []
        );
    }

    #[test]
    fn a_held_arrow_survives_a_turn() {
        let strokes = [("j", LEFT, 0, 260), ("x", Command::ROTATE, 180, 200)];
        assert_eq!(repeats(&strokes), [(170, LEFT), (210, LEFT), (250, LEFT)]);
    }

    #[test]
    fn the_later_of_left_and_right_wins_until_it_is_let_go() {
        let strokes = [("j", LEFT, 0, 999), ("l", Command::RIGHT, 50, 255)];
        assert_eq!(
            repeats(&strokes),
            [(220, Command::RIGHT), (255, LEFT), (295, LEFT)]
        );
    }

    #[test]
    fn down_repeats_beside_a_sideways_key() {
        let strokes = [("j", LEFT, 0, 200), ("k", Command::DOWN, 10, 200)];
        assert_eq!(repeats(&strokes), [(170, LEFT), (180, Command::DOWN)]);
    }

    #[test]
    fn a_release_with_no_press_lets_every_key_go() {
        assert_eq!(repeats(&[("<", LEFT, 0, 999), (",", LEFT, 999, 100)]), []);
    }
}
