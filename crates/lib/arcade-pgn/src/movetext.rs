//! Writing the moves of a game, with any annotations.

use arcade_chess::{Game, Move, Position};

use crate::outcome::Outcome;

/// The standard's export format keeps a line under 80 columns.
const LINE_WIDTH: usize = 79;

/// What is said about a move. The default says nothing, and each part may be left so.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    /// The number of a glyph of the PGN standard, such as 2 for a poor move.
    pub glyph: Option<u8>,
    /// The text of a comment. A brace in it is left out.
    pub comment: String,
    /// The moves that could have been played instead. They are written as far as they are legal.
    pub variation: Vec<Move>,
}

/// A blank line, and then the moves of `game` with their `annotations`, and its result.
pub fn movetext(game: &Game, annotations: &[Option<Annotation>]) -> String {
    let mut text = String::new();
    // Starting as if after a full line leaves the blank line that follows the tags.
    let mut column = LINE_WIDTH;
    for word in words(game, annotations) {
        if column + 1 + word.len() > LINE_WIDTH {
            text.push('\n');
            column = word.len();
        } else {
            text.push(' ');
            column += 1 + word.len();
        }
        text += &word;
    }
    text + "\n"
}

/// The pieces of text between which a line may be broken.
fn words(game: &Game, annotations: &[Option<Annotation>]) -> Vec<String> {
    let (positions, moves) = (game.positions(), game.moves());
    let (mut words, mut written) = (Vec::new(), 0);
    for (ply, annotation) in annotations.iter().enumerate().take(moves.len()) {
        if let Some(annotation) = annotation {
            words.extend(positions[written].numbered_line(&moves[written..=ply]));
            words.extend(annotation.words(&positions[ply]));
            written = ply + 1;
        }
    }
    words.extend(positions[written].numbered_line(&moves[written..]));
    words.push(Outcome::of(game).to_string());
    words
}

impl Annotation {
    /// What follows a move that was played in `position`.
    fn words(&self, position: &Position) -> Vec<String> {
        let comment = self.comment.replace(['{', '}'], "");
        let comment = comment.split_whitespace().map(str::to_owned).collect();
        let mut words = Vec::from_iter(self.glyph.map(|glyph| format!("${glyph}")));
        words.extend(enclosed('{', comment, '}'));
        words.extend(enclosed('(', position.numbered_line(&self.variation), ')'));
        words
    }
}

fn enclosed(open: char, mut words: Vec<String>, close: char) -> Vec<String> {
    if let Some(first) = words.first_mut() {
        first.insert(0, open);
    }
    if let Some(last) = words.last_mut() {
        last.push(close);
    }
    words
}
