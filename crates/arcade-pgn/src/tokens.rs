//! Cutting the text into tokens. Comments are passed over, never held.

use std::io::Read;

use arcade_chess::WrittenMove;
use arcade_core::{quote, visible};

use crate::error::Fault;
use crate::outcome::Outcome;
use crate::source::{Source, WINDOW};

/// The PGN standard's own limit for a move or a tag's name, in bytes.
const LONGEST_WORD: usize = 255;
/// The limit for a tag's value, in bytes. With every character escaped, it still fits the window.
const LONGEST_VALUE: usize = WINDOW / 4;
const QUOTES: [char; 3] = ['"', '“', '”'];
/// A line that starts so is in no comment: the closing brace has been left out.
const NEXT_GAME: &str = "[Event \"";

pub enum Token {
    Tag {
        name: String,
        value: String,
    },
    /// The number of the game's first move, `1.`, at the start of a line.
    FirstMoveNumber,
    Move(String),
    /// A comment, a NAG or an evaluation sign.
    Note,
    Open,
    Close,
    Result(Outcome),
}

/// The tokens of a file.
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

    /// Passes the rest of the line if it is no PGN, as a title above a game is. Says whether it did.
    pub fn skip_prose(&mut self) -> bool {
        let is_skipped = match self.skip_gap() {
            None | Some('[' | '{') => false,
            Some(_) => is_prose(first_line(self.source.ahead())),
        };
        if is_skipped {
            self.skip_line();
        }
        is_skipped
    }

    /// Reads what starts with the character `first`. Most move numbers are no token.
    fn token(&mut self, first: char) -> Result<Option<Token>, String> {
        let (token, length) = match first {
            '[' => return self.tag().map(Some),
            '{' => return self.comment().map(Some),
            ';' | '%' if first == ';' || self.source.starts_line() => {
                self.skip_line();
                (Token::Note, 0)
            }
            '(' => (Token::Open, 1),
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
        if length > LONGEST_WORD {
            self.source.advance(length);
            return Err(format!("a word is longer than {LONGEST_WORD} bytes"));
        }
        let token = match &ahead[..length] {
            "1." if starts_line => Some(Token::FirstMoveNumber),
            _ if number > 0 => None,
            word if is_note(word) => Some(Token::Note),
            word => Some(Token::Move(word.to_owned())),
        };
        self.source.advance(length);
        Ok(token)
    }

    fn comment(&mut self) -> Result<Token, String> {
        while let Some(stop) = self.source.skip_until(|next| matches!(next, '}' | '\n')) {
            self.source.advance(1);
            if stop == '}' {
                return Ok(Token::Note);
            } else if self.source.ahead().starts_with(NEXT_GAME) {
                break;
            }
        }
        Err("a comment is opened and never closed".to_owned())
    }

    fn tag(&mut self) -> Result<Token, String> {
        let ahead = self.source.ahead();
        if let Some((name, value, length)) = read_tag(ahead)
            && name.len() <= LONGEST_WORD
            && value.len() <= LONGEST_VALUE
        {
            let name = name.to_owned();
            self.source.advance(length);
            return Ok(Token::Tag { name, value });
        }
        let line = first_line(ahead);
        let problem = if line.len() > LONGEST_VALUE {
            format!("a tag is longer than {LONGEST_VALUE} bytes")
        } else {
            format!(
                r#"expected a tag such as [Site "?"], but found {}"#,
                quote(line)
            )
        };
        let length = line.len();
        self.source.advance(length);
        Err(problem)
    }

    fn skip_line(&mut self) {
        self.source.skip_until(|next| next == '\n');
    }
}

/// Whether the move `word` ends in a judgement, such as `!` or `+/=`. Check and mate are none.
pub fn is_judged(word: &str) -> bool {
    let bare = word.trim_end_matches(['+', '#']);
    !bare.ends_with(char::is_alphanumeric)
}

/// Whether `word` is a way to write a pass.
pub fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "0000" | "@@@@")
}

/// The name and value of the tag with which `text` starts, and its length.
fn read_tag(text: &str) -> Option<(&str, String, usize)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let is_in_name = |next: char| next.is_alphanumeric() || "_+#=:-".contains(next);
    let (name, rest) = inside.split_at(inside.find(|next| !is_in_name(next))?);
    let mut characters = rest.trim_start().strip_prefix(QUOTES)?.chars();
    // People leave quotes unescaped, so only one that a bracket follows ends the value.
    let mut value = String::new();
    loop {
        let character = characters.next().filter(|&next| next != '\n')?;
        let rest = characters.as_str();
        if QUOTES.contains(&character)
            && let Some(after) = rest.trim_start_matches([' ', '\t']).strip_prefix(']')
        {
            let length = text.len() - after.len();
            return (!name.is_empty()).then(|| (name, visible(&value), length));
        }
        // A Windows path may end the line with a backslash that escapes nothing.
        let is_escape = character == '\\' && rest.starts_with(['"', '\\']);
        if is_escape && !rest.starts_with("\"]\n") {
            value.extend(characters.next());
        } else {
            value.push(character);
        }
    }
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

/// A line that fills the window may never end, so it is left to the limits on tokens.
fn is_prose(line: &str) -> bool {
    line.len() < WINDOW && !holds_moves(line)
}

/// Whether `line` is moves, even wrong ones, and not a title.
fn holds_moves(line: &str) -> bool {
    let is_move = |word: &str| WrittenMove::parse(word).is_some();
    let number = number_length(line);
    let words = line[number..].split(ends_word);
    let mut words = words.filter(|word| !word.is_empty());
    if line[..number].ends_with(['.', '…']) {
        words.any(is_move)
    } else {
        // "B12 Caro-Kann" starts with no move, and "C4 Group" goes on with none.
        let before_notes = line[number..].split(['{', '(', ';', '$']).next();
        let is_alone = before_notes.is_some_and(is_move);
        is_alone || (words.next().is_some_and(is_move) && words.any(is_move))
    }
}

/// The length of the move number with which `text` starts: `12`, `12.`, `12...`, or only dots.
fn number_length(text: &str) -> usize {
    let digits = if text.starts_with('0') {
        0
    } else {
        digits(text)
    };
    let rest = text[digits..].trim_start_matches(['.', '…']);
    let length = text.len() - rest.len();
    let is_whole = length > digits || rest.chars().next().is_none_or(ends_word);
    if is_whole { length } else { 0 }
}

/// The length of the word that starts `text` with the character `first`.
fn word_length(text: &str, first: char) -> usize {
    let rest = &text[first.len_utf8()..];
    first.len_utf8() + rest.find(ends_word).unwrap_or(rest.len())
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// `N` and `TN` mark a novelty.
fn is_note(word: &str) -> bool {
    matches!(word, "N" | "TN") || (WrittenMove::is_comment(word) && !is_null_move(word))
}

/// White space, a comma, a byte-order mark where two files were joined, or DOS's end of a file.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '\u{feff}' | '\u{1a}')
}

fn ends_word(character: char) -> bool {
    is_gap(character) || matches!(character, '{' | '}' | '(' | ')' | '[' | ';' | '$' | '*')
}
