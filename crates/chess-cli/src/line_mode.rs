//! The game as a dialogue of lines, on a pipe or a terminal.

use std::sync::atomic::AtomicBool;

use arcade_core::{Console, Result};
use arcade_engine::Engine;

use crate::look::Look;
use crate::session::{Reply, Session};
use crate::text_board;
use crate::uci::{self, Greeting};

/// Plays `session` on `console` from its `opening`, until the input ends or says `quit`.
pub fn run(mut session: Session, opening: Vec<Reply>, look: Look, console: &mut Console) -> Result {
    // Two people need no engine, and should not wait for its tables.
    let mut engine = None;
    let mut replies = opening;
    let mut is_first_line = true;
    loop {
        for reply in replies {
            match reply {
                Reply::Board => show_board(&session, look, console)?,
                Reply::Line(text) | Reply::Page(text) => writeln!(console, "{text}")?,
                Reply::Quit => return Ok(()),
            }
        }
        if let Some(task) = session.task() {
            console.flush()?;
            let engine = engine.get_or_insert_with(Engine::new);
            replies = session.conclude(task.think(engine, &AtomicBool::new(false)));
            continue;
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
