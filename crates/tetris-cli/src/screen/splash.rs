//! The texts that are shown in place of the board, until a key is pressed.

use arcade_screen::centered;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyEvent;
use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Widget};

use crate::command::Command;
use crate::help;
use crate::keymap::Keymap;
use arcade_tetris::bonus::Goal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Splash {
    Commands,
    Bonus,
    /// The few words before the first game, when a goal was asked for.
    Start(Goal),
    /// A menu, in which a digit starts a new game.
    Goals,
}

impl Splash {
    /// What `key`, which in play would give `command`, asks for besides closing this.
    pub fn answer(self, key: KeyEvent, command: Option<Command>) -> Option<Command> {
        match (self, command) {
            (Self::Goals, _) => {
                let typed = key.code.as_char()?;
                let (_, goal) = numbered_goals().find(|&(digit, _)| digit == typed)?;
                Some(Command::play_for(goal))
            }
            (Self::Bonus, Some(Command::ChooseGoal))
            | (Self::Start(_), Some(Command::ChooseGoal | Command::Help)) => command,
            _ => None,
        }
    }

    /// Draws the text in a box in the middle of the `window`.
    pub fn render(self, keymap: &Keymap, window: Rect, buffer: &mut Buffer) {
        let text = Text::from(match self {
            Self::Commands => help::commands(keymap),
            Self::Bonus => help::bonus_on_screen(keymap),
            Self::Start(goal) => help::goal(goal, keymap),
            Self::Goals => goal_menu(),
        });
        let size = Size::new(text.width() as u16 + 4, text.height() as u16 + 2);
        let area = centered(size, window);
        let footer = match self {
            Self::Goals => " Any other key goes back ".to_owned(),
            _ if area.as_size() != size => " Enlarge to read all; any key plays ".to_owned(),
            _ => format!(" Any key plays; {} quits ", keymap.name(Command::Quit)),
        };
        let border = Block::bordered()
            .border_type(BorderType::Rounded)
            .padding(Padding::horizontal(1))
            .title_top(Line::from(" T E T R I S ").bold().centered())
            .title_bottom(Line::from(footer).bold().centered());
        Paragraph::new(text).block(border).render(area, buffer);
    }
}

fn numbered_goals() -> impl Iterator<Item = (char, Goal)> {
    ('1'..).zip(Goal::ALL)
}

fn goal_menu() -> String {
    let line =
        |(digit, goal): (char, Goal)| format!("{digit}  {:<9}{}\n", goal.name(), help::aim(goal));
    let lines: String = numbered_goals().map(line).collect();
    format!("Press a number to start a new game.\n\n{lines}")
}
