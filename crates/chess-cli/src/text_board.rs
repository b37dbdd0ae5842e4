//! The board as line mode prints it.

use anstyle::Reset;
use arcade_chess::{Color, Game, Piece, Square};
use arcade_core::{Console, Result};
use arcade_screen::{Ink, ansi};

use crate::look::{Look, Mark, captured, file_letter, square_at};

/// Prints the board of `game` with `facing` below, then the last move and the captured pieces.
pub fn show(game: &Game, facing: Color, look: Look, console: &mut Console) -> Result {
    let row = |row| (0..8).map(move |column| square_at(game, facing, column, row));
    // Coloured squares touch, and are three columns wide.
    let (margin, gap) = if look.has_color() {
        (" ", "")
    } else {
        ("  ", " ")
    };
    for index in 0..game.position().rules().ranks() {
        let cells: Vec<String> = row(index).map(|square| cell(game, square, look)).collect();
        let rank = square_at(game, facing, 0, index).rank() + 1;
        writeln!(console, "{rank}{margin}{}", cells.join(gap))?;
    }
    let files: Vec<String> = row(0).map(|square| file_letter(square).into()).collect();
    let between_files = if look.has_color() { "  " } else { " " };
    writeln!(console, "   {}", files.join(between_files))?;
    show_last_move(game, console)?;
    show_captured(game, look, console)
}

fn cell(game: &Game, square: Square, look: Look) -> String {
    let ground = look.ground(square, Mark::of(square, game));
    match game.position().board().piece_at(square) {
        Some(piece) if look.has_color() => painted(piece, " ", ground, look),
        Some(piece) => look.symbol(piece),
        None if look.has_color() => format!("{}   {Reset}", ansi(ground).render_bg()),
        None => ".".to_owned(),
    }
}

fn show_last_move(game: &Game, console: &mut Console) -> Result {
    let Some((before, step)) = game.history().next_back() else {
        return Ok(());
    };
    let joint = if before.victim(step).is_some() {
        'x'
    } else {
        '-'
    };
    write!(console, "Last move: {}{joint}{}", step.from, step.to)?;
    if let Some(role) = step.promotion {
        write!(console, "={}", role.letter())?;
    }
    writeln!(console)
}

fn show_captured(game: &Game, look: Look, console: &mut Console) -> Result {
    let pieces = Color::ALL
        .into_iter()
        .flat_map(|color| captured(game, color));
    let text = |(index, piece)| match (look.has_color(), index) {
        (true, 0) => format!(" {}", painted(piece, " ", look.tray(), look)),
        (true, _) => painted(piece, "", look.tray(), look),
        (false, _) => format!(" {}", look.symbol(piece)),
    };
    let pile: String = pieces.enumerate().map(text).collect();
    if pile.is_empty() {
        return Ok(());
    }
    writeln!(console, "Captured:{pile}")
}

/// A `piece` on its `ground`. A space follows it, since many fonts draw it wider than a column.
fn painted(piece: Piece, lead: &str, ground: Ink, look: Look) -> String {
    let (ground, ink) = (ansi(ground).render_bg(), ansi(look.ink(piece.color)));
    let (ink, symbol) = (ink.render_fg(), look.symbol(piece));
    format!("{ground}{lead}{ink}{symbol}{Reset}{ground} {Reset}")
}
