//! Cutting the text into tokens. Comments are passed over, never held.

use std::io::Read;

use arcade_core::quote;

use crate::error::Fault;
use crate::outcome::Outcome;
use crate::source::Source;
use crate::tag::{MAX_VALUE_BYTES, find_next_game, non_tag_length, read_tag, starts_game};
use crate::tags::Tag;
use crate::words::{
    digits, first_line, is_gap, is_note, is_prose, joined_move_length, number_length, word_length,
};

/// The PGN standard's own limit for a move or a tag's name, in bytes.
const MAX_WORD_BYTES: usize = 255;

pub enum Token {
    Tag(Tag),
    /// The number of the game's first move, `1.`, at the start of a line.
    FirstMoveNumber,
    /// The number of any move but the first.
    LaterMoveNumber,
    /// `12)`, which is a move number unless there is a variation to close.
    NumberOrClose,
    Move(String),
    /// A comment, a NAG, an evaluation sign or a remark.
    Note,
    Open,
    Close,
    Result(Outcome),
}

pub struct Tokens<'a> {
    pub source: Source<'a>,
}

impl<'a> Tokens<'a> {
    pub fn new(file: impl Read + Send + 'a) -> Self {
        let source = Source::new(file);
        Self { source }
    }

    /// The next token and its line. After a fault, reading can go on.
    pub fn next(&mut self) -> Result<Option<(Token, u64)>, Fault> {
        while let Some(first) = self.skip_gap() {
            let line = self.source.line();
            let token = self
                .token(first)
                .map_err(|problem| Fault::new(line, problem));
            if let Some(token) = token? {
                return Ok(Some((token, line)));
            }
        }
        Ok(None)
    }

    /// Moves to where a token starts, and gives its first character.
    pub fn skip_gap(&mut self) -> Option<char> {
        self.source.skip_until(|next| !is_gap(next))
    }

    /// Whether the first tag of a game comes next.
    pub fn is_at_game(&mut self) -> bool {
        self.skip_gap().is_some() && starts_game(self.source.ahead())
    }

    /// Passes the rest of the line if it is prose, such as a title above a game. Says whether it
    /// did.
    pub fn skip_prose(&mut self) -> bool {
        let is_skipped = match self.skip_gap() {
            None | Some('{') => false,
            Some('[') => return self.skip_non_tag(),
            Some(_) => is_prose(first_line(self.source.ahead())),
        };
        if is_skipped {
            self.skip_line();
        }
        is_skipped
    }

    /// Passes square brackets that hold no tag, such as `[pgn]` or `[#]`. Says whether it did.
    fn skip_non_tag(&mut self) -> bool {
        let length = non_tag_length(self.source.ahead());
        self.source.advance(length.unwrap_or(0));
        length.is_some()
    }

    /// Reads what starts with the character `first`. Dots alone give no token.
    fn token(&mut self, first: char) -> Result<Option<Token>, String> {
        let (token, length) = match first {
            '[' if self.skip_non_tag() => (Token::Note, 0),
            '[' => return self.tag().map(Some),
            '{' => return self.comment().map(Some),
            ';' => return self.line_comment().map(Some),
            '%' if self.source.starts_line() => {
                self.skip_line();
                (Token::Note, 0)
            }
            '(' => match result_in_parentheses(self.source.ahead()) {
                Some((outcome, length)) => (Token::Result(outcome), length),
                None => (Token::Open, 1),
            },
            ')' => (Token::Close, 1),
            '$' => (Token::Note, 1 + digits(&self.source.ahead()[1..])),
            _ => match Outcome::starting(self.source.ahead()) {
                Some((outcome, length)) => (Token::Result(outcome), length),
                None => return self.number_or_word(first),
            },
        };
        self.source.advance(length);
        Ok(Some(token))
    }

    fn number_or_word(&mut self, first: char) -> Result<Option<Token>, String> {
        let starts_line = self.source.starts_line();
        let ahead = self.source.ahead();
        let number = number_length(ahead);
        let length = if number > 0 {
            number
        } else {
            word_length(ahead, first)
        };
        if length > MAX_WORD_BYTES {
            self.source.advance(length);
            return Err(format!("a word is longer than {MAX_WORD_BYTES} bytes"));
        }
        if number > 0 && number == digits(ahead) && ahead[number..].starts_with(')') {
            self.source.advance(number + 1);
            return Ok(Some(Token::NumberOrClose));
        }
        let length = joined_move_length(&ahead[..length], ahead).unwrap_or(length);
        let token = match &ahead[..length] {
            "1." if starts_line => Some(Token::FirstMoveNumber),
            word if number > 0 => {
                let is_later = !matches!(&word[..digits(word)], "" | "1");
                is_later.then_some(Token::LaterMoveNumber)
            }
            word if is_note(word) => Some(Token::Note),
            word => Some(Token::Move(word.to_owned())),
        };
        self.source.advance(length);
        Ok(token)
    }

    fn comment(&mut self) -> Result<Token, String> {
        while let Some(stop) = self.source.skip_until(|next| matches!(next, '}' | '[')) {
            if stop == '[' && self.ends_open_comment() {
                break;
            }
            self.source.advance(1);
            if stop == '}' {
                return Ok(Token::Note);
            }
        }
        Err("a comment is opened and never closed".to_owned())
    }

    /// Whether the next game begins here, in a comment. In the middle of a line the comment may
    /// only be quoting a tag, and then its own brace is the next to come.
    fn ends_open_comment(&mut self) -> bool {
        if !starts_game(self.source.ahead()) {
            return false;
        }
        let next_brace = |text: &str| text.chars().find(|next| matches!(next, '{' | '}'));
        self.source.starts_line()
            || next_brace(self.source.ahead()).or_else(|| next_brace(self.source.far_ahead()))
                != Some('}')
    }

    /// Passes a comment that runs to the end of its line, unless a game's tags begin in it.
    fn line_comment(&mut self) -> Result<Token, String> {
        let line = first_line(self.source.ahead());
        let length = line.len();
        // `;[Event "old"]` is a tag that has been put out of use.
        let has_words_before = |&place: &usize| !line[1..place].trim().is_empty();
        if let Some(place) = find_next_game(line).filter(has_words_before) {
            let next_line = self.source.far_ahead()[length..].trim_start();
            if read_tag(next_line).is_some() && !starts_game(next_line) {
                self.source.advance(place);
                return Err("the game is cut off in a comment".to_owned());
            }
        }
        self.skip_line();
        Ok(Token::Note)
    }

    fn tag(&mut self) -> Result<Token, String> {
        // A tag may be broken between its name and its value.
        let tag = read_tag(self.source.ahead()).or_else(|| read_tag(self.source.far_ahead()));
        let ahead = self.source.ahead();
        let text = (tag.as_ref()).map_or_else(|| first_line(ahead), |tag| &ahead[..tag.length]);
        let (read, length) = match (find_next_game(text), tag) {
            (Some(place), _) => (Err("the game is cut off in a tag".to_owned()), place),
            (None, Some(tag))
                if tag.name.len() <= MAX_WORD_BYTES && tag.value.len() <= MAX_VALUE_BYTES =>
            {
                let length = tag.length;
                (Ok(Token::Tag(tag.into_tag(&mut self.source))), length)
            }
            (None, _) => (Err(why_no_tag(text)), text.len()),
        };
        self.source.advance(length);
        read
    }

    fn skip_line(&mut self) {
        self.source.skip_until(|next| next == '\n');
    }
}

fn why_no_tag(text: &str) -> String {
    if text.len() > MAX_VALUE_BYTES {
        format!("a tag is longer than {MAX_VALUE_BYTES} bytes")
    } else {
        format!(
            r#"expected a tag such as [Site "?"], but found {}"#,
            quote(text)
        )
    }
}

/// The result, such as `(1-0)`, that is all that is left of the line `text`, and its length.
fn result_in_parentheses(text: &str) -> Option<(Outcome, usize)> {
    let inside = text.strip_prefix('(')?;
    let (outcome, length) = Outcome::starting(inside)?;
    let rest = inside[length..].strip_prefix(')')?;
    let next = rest.trim_start_matches([' ', '\t']).chars().next();
    matches!(next, None | Some('\n')).then_some((outcome, length + "()".len()))
}
