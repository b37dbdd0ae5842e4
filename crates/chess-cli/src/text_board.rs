//! The board as line mode prints it.

use anstyle::Reset;
use arcade_chess::{Color, Game, Piece, Square};
use arcade_core::{Console, Result};
use arcade_screen::{Ink, ansi};

use crate::theme::{Mark, Theme, captured, file_letter, square_at};

/// Prints the board of `game` with `facing` below, then the last move and the captured pieces.
pub fn show(game: &Game, facing: Color, theme: Theme, console: &mut Console) -> Result {
    let row = |row| (0..8).map(move |column| square_at(game, facing, column, row));
    // Coloured squares touch, and are three columns wide.
    let (margin, gap) = if theme.has_color() {
        (" ", "")
    } else {
        ("  ", " ")
    };
    for index in 0..game.position().rules().ranks() {
        let cells: Vec<String> = row(index).map(|square| cell(game, square, theme)).collect();
        let rank = square_at(game, facing, 0, index).rank() + 1;
        writeln!(console, "{rank}{margin}{}", cells.join(gap))?;
    }
    let files: Vec<String> = row(0).map(|square| file_letter(square).into()).collect();
    let between_files = if theme.has_color() { "  " } else { " " };
    writeln!(console, "   {}", files.join(between_files))?;
    show_last_move(game, console)?;
    show_captured(game, theme, console)
}

fn cell(game: &Game, square: Square, theme: Theme) -> String {
    let background = theme.background(square, Mark::of(square, game));
    match game.position().board().piece_at(square) {
        Some(piece) if theme.has_color() => painted(piece, " ", background, theme),
        Some(piece) => theme.symbol(piece),
        None if theme.has_color() => format!("{}   {Reset}", ansi(background).render_bg()),
        None => ".".to_owned(),
    }
}

fn show_last_move(game: &Game, console: &mut Console) -> Result {
    let Some((before, chess_move)) = game.history().next_back() else {
        return Ok(());
    };
    let separator = if before.victim(chess_move).is_some() {
        'x'
    } else {
        '-'
    };
    write!(
        console,
        "Last move: {}{separator}{}",
        chess_move.from, chess_move.to
    )?;
    if let Some(role) = chess_move.promotion {
        write!(console, "={}", role.letter())?;
    }
    writeln!(console)
}

fn show_captured(game: &Game, theme: Theme, console: &mut Console) -> Result {
    let pieces = Color::ALL
        .into_iter()
        .flat_map(|color| captured(game, color));
    let text = |(index, piece)| match (theme.has_color(), index) {
        (true, 0) => format!(
            " {}",
            painted(piece, " ", theme.captured_background(), theme)
        ),
        (true, _) => painted(piece, "", theme.captured_background(), theme),
        (false, _) => format!(" {}", theme.symbol(piece)),
    };
    let pile: String = pieces.enumerate().map(text).collect();
    if pile.is_empty() {
        return Ok(());
    }
    writeln!(console, "Captured:{pile}")
}

/// A `piece` on its `background`. A space follows it, since many fonts draw it wider than a column.
fn painted(piece: Piece, lead: &str, background: Ink, theme: Theme) -> String {
    let (background, ink) = (ansi(background).render_bg(), ansi(theme.ink(piece.color)));
    let (ink, symbol) = (ink.render_fg(), theme.symbol(piece));
    format!("{background}{lead}{ink}{symbol}{Reset}{background} {Reset}")
}
