//! The game as a dialogue of lines, on a pipe or a terminal.

use arcade_core::{Console, Result};

use crate::look::Look;
use crate::session::{Reply, Session};
use crate::text_board;
use crate::uci::{self, Greeting};

/// Plays `session` on `console`, until the input ends or says `quit`.
pub fn run(mut session: Session, look: Look, console: &mut Console) -> Result {
    let mut replies = session.greeting();
    let mut is_first_line = true;
    loop {
        for reply in replies {
            match reply {
                Reply::Board => show_board(&session, look, console)?,
                Reply::Line(text) | Reply::Page(text) => writeln!(console, "{text}")?,
                Reply::Quit => return Ok(()),
            }
        }
        let Some(line) = console.ask(&session.prompt())? else {
            return Ok(());
        };
        if std::mem::take(&mut is_first_line) && line.eq_ignore_ascii_case("uci") {
            // Some GUIs cannot pass an argument to their engine.
            console.finish()?;
            return uci::run(console, None, Greeting::Heard);
        }
        replies = session.respond(&line);
    }
}

fn show_board(session: &Session, look: Look, console: &mut Console) -> Result {
    writeln!(console)?;
    text_board::show(session.game(), session.facing(), look, console)?;
    writeln!(console)?;
    match session.status() {
        Some(status) => writeln!(console, "{status}"),
        None => Ok(()),
    }
}
