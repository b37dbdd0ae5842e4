//! The game as a dialogue of lines, on a pipe or a terminal.

use std::sync::atomic::AtomicBool;

use arcade_core::{Console, Result};

use crate::session::{Reply, Session};
use crate::text_board;
use crate::theme::Theme;

/// How line mode is left.
#[derive(PartialEq, Eq)]
pub enum Exit {
    Done,
    /// The first line was `uci`. Some GUIs cannot pass an argument to their engine.
    ToEngine,
}

/// Plays `session` on `console` from its `opening`, until the input ends or says `quit`.
pub fn run(
    mut session: Session,
    opening: Vec<Reply>,
    theme: Theme,
    console: &mut Console,
) -> Result<Exit> {
    let mut replies = opening;
    let mut is_first_line = true;
    loop {
        for reply in replies {
            match reply {
                Reply::Board => show_board(&session, theme, console)?,
                Reply::Line(text) | Reply::Page(text) => writeln!(console, "{text}")?,
                Reply::Quit => return Ok(Exit::Done),
            }
        }
        if let Some(task) = session.task() {
            console.flush()?;
            replies = session.finish_task(task.think(&AtomicBool::new(false)));
            continue;
        }
        let Some(line) = console.ask(&session.prompt())? else {
            return Ok(Exit::Done);
        };
        if std::mem::take(&mut is_first_line) && line.eq_ignore_ascii_case("uci") {
            return Ok(Exit::ToEngine);
        }
        replies = session.respond(&line);
    }
}

fn show_board(session: &Session, theme: Theme, console: &mut Console) -> Result {
    writeln!(console)?;
    text_board::show(session.game(), session.facing(), theme, console)?;
    writeln!(console)?;
    match session.status() {
        Some(status) => writeln!(console, "{status}"),
        None => Ok(()),
    }
}
