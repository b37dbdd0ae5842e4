//! Finding the game's colours among those that a terminal has.

use arcade_screen::{Colors, Ink};

use arcade_tetris::classic::Color;

pub const BLACK: Ink = 0;
pub const WHITE: Ink = 15;
const BLUE: Ink = 4;

/// The colour that each of the sixteen named inks stands for. The board's blue is left out, so no
/// piece can vanish.
const SIXTEEN: [(Color, Ink); 15] = [
    (Color(0, 0, 0), BLACK),
    (Color(175, 0, 0), 1),
    (Color::GREEN, 2),
    (Color::ORANGE, 3),
    (Color::MAGENTA, 5),
    (Color::TEAL, 6),
    (Color::GRAY, 7),
    (Color(95, 95, 95), 8),
    (Color::RED, 9),
    (Color::LIME, 10),
    (Color::YELLOW, 11),
    (Color::SKY, 12),
    (Color::PINK, 13),
    (Color::CYAN, 14),
    (Color::WHITE, WHITE),
];

/// The 256-colour palette has a cube of colours after the named ones, with these six strengths
/// each of red, green and blue.
const CUBE_START: Ink = 16;
const CUBE_STRENGTHS: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// The nearest thing to `color`, or `None` where there is no colour.
pub fn ink(color: Color, colors: Colors) -> Option<Ink> {
    match colors {
        Colors::None => None,
        Colors::Sixteen if color == Color::BLUE => Some(BLUE),
        Colors::Sixteen => {
            let nearest = SIXTEEN
                .iter()
                .min_by_key(|(known, _)| distance(*known, color));
            nearest.map(|&(_, ink)| ink)
        }
        Colors::Full => {
            let Color(red, green, blue) = color;
            Some(CUBE_START + 36 * step(red)? + 6 * step(green)? + step(blue)?)
        }
    }
}

pub fn lighter(Color(red, green, blue): Color) -> Color {
    let lighten = |strength: u8| strength + (u8::MAX - strength) / 3;
    Color(lighten(red), lighten(green), lighten(blue))
}

pub fn darker(Color(red, green, blue): Color) -> Color {
    let darken = |strength: u8| strength - strength / 4;
    Color(darken(red), darken(green), darken(blue))
}

fn step(strength: u8) -> Option<u8> {
    (0..6).min_by_key(|&step| CUBE_STRENGTHS[usize::from(step)].abs_diff(strength))
}

fn distance(one: Color, other: Color) -> u32 {
    let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
    square(one.0, other.0) + square(one.1, other.1) + square(one.2, other.2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use arcade_tetris::classic::PIECES;

    #[test]
    fn the_seven_pieces_have_seven_colours_at_either_depth() {
        let inks = |colors| PIECES.map(|piece| ink(piece.block.color, colors).unwrap());
        assert_eq!(inks(Colors::Sixteen), [9, 11, 5, 13, 14, 2, 3]);
        assert_eq!(inks(Colors::Full), [196, 226, 201, 218, 51, 34, 208]);
    }
}
