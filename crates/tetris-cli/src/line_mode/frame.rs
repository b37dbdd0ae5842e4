//! The game as text. Placed cells are capital letters, and the falling piece is lower case.

use anstyle::Style;
use arcade_screen::{Colors, ansi};

use crate::palette::{self, darker};
use crate::scene::{Sight, scene};
use arcade_tetris::bonus::{Mode, Tetris};
use arcade_tetris::classic::{Color, Piece, State};

/// One frame, ending in a newline. Colour adds escape codes and changes no character.
pub fn frame(tetris: &Tetris, colors: Colors) -> String {
    let game = tetris.game();
    let mut text = format!("Score: {}\n", game.score);
    if tetris.mode() == Mode::Bonus {
        text += &bonus_line(tetris);
    }
    for row in scene(tetris, None) {
        text.push('|');
        for sight in row {
            if colors == Colors::None {
                text.push(sign(sight));
            } else {
                let style = style(sight, tetris.mode(), colors);
                text += &format!("{style}{}{style:#}", sign(sight));
            }
        }
        text += "|\n";
    }
    text += &format!("+{}+\n", "-".repeat(game.board.size().cols));
    text + match game.state {
        State::Playing => "",
        State::Paused => "Paused\n",
        State::Over => "Game Over!\n",
    }
}

fn bonus_line(tetris: &Tetris) -> String {
    let letter = |piece: &Piece| piece.block.letter.to_string();
    let next: Vec<String> = tetris.preview().map(letter).collect();
    format!(
        "Level: {}  Rows: {}  Next: {}  Hold: {}\n",
        tetris.level(),
        tetris.game().rows_removed,
        next.join(" "),
        tetris.held().map_or("-".to_owned(), letter),
    )
}

fn sign(sight: Sight) -> char {
    match sight {
        Sight::Empty | Sight::Hint => '.',
        Sight::Placed(block) => block.letter,
        Sight::Falling(block) => block.letter.to_ascii_lowercase(),
        Sight::Ghost(_) => ':',
    }
}

/// In bonus mode a cell is shaded: its letter and its lower edge are in a darker colour.
fn style(sight: Sight, mode: Mode, colors: Colors) -> Style {
    let ink = |color| palette::ink(color, colors);
    let (style, front, back) = match (sight, mode) {
        (Sight::Empty | Sight::Hint, _) => (Style::new(), ink(Color::SKY), Color::BLUE),
        (Sight::Ghost(block), _) => (Style::new().bold(), ink(block.color), Color::BLUE),
        (Sight::Placed(block) | Sight::Falling(block), Mode::Classic) => {
            (Style::new(), Some(palette::BLACK), block.color)
        }
        (Sight::Placed(block) | Sight::Falling(block), Mode::Bonus) => {
            let shade = match colors {
                Colors::Full => ink(darker(darker(darker(block.color)))),
                _ => Some(palette::BLACK),
            };
            (Style::new().underline(), shade, block.color)
        }
    };
    style
        .fg_color(front.map(ansi))
        .bg_color(ink(back).map(ansi))
}
