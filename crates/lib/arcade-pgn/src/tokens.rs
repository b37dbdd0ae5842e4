//! Cutting the text into tokens. Comments are passed over, never held.

use std::io::Read;

use arcade_chess::WrittenMove;
use arcade_core::{quote, visible};

use crate::error::Fault;
use crate::outcome::Outcome;
use crate::source::{Source, WINDOW};

/// The PGN standard's own limit for a move or a tag's name, in bytes.
const MAX_WORD_BYTES: usize = 255;
/// The limit for a tag's value, in bytes. With every character escaped, it still fits the window.
const MAX_VALUE_BYTES: usize = WINDOW / 4;
const QUOTES: [char; 3] = ['"', '“', '”'];
/// A line that starts with this text begins a new game. If a comment is still open there, its
/// closing brace has been left out.
const NEXT_GAME: &str = "[Event \"";
/// The tags that cannot be passed over when their quotes are missing. The first begins a game.
const ESSENTIAL_TAGS: [&str; 4] = ["Event", "Variant", "FEN", "Result"];
/// What people write between moves, in any letter case. `N` and `TN` mark a novelty.
const REMARKS: [&str; 11] = [
    "N",
    "TN",
    "ch",
    "check",
    "mate",
    "checkmate",
    "stalemate",
    "White",
    "Black",
    "resigns",
    "resigned",
];

pub enum Token {
    Tag {
        name: String,
        value: String,
    },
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
            ';' | '%' if first == ';' || self.source.starts_line() => {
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
        // A tag may be broken between its name and its value.
        let tag = read_tag(self.source.ahead()).or_else(|| read_tag(self.source.far_ahead()));
        if let Some((name, value, length)) = tag
            && name.len() <= MAX_WORD_BYTES
            && value.len() <= MAX_VALUE_BYTES
        {
            self.source.advance(length);
            return Ok(Token::Tag { name, value });
        }
        let line = first_line(self.source.ahead());
        let problem = if line.len() > MAX_VALUE_BYTES {
            format!("a tag is longer than {MAX_VALUE_BYTES} bytes")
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

/// Whether the move `word` ends in an annotation, such as `!` or `+/=`. `+` and `#` do not count.
pub fn is_annotated(word: &str) -> bool {
    let bare = word.trim_end_matches(['+', '#']);
    !bare.ends_with(char::is_alphanumeric)
}

/// Whether `word` is a way to write a pass.
pub fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "0000" | "@@@@")
}

/// The name and value of the tag with which `text` starts, and its length.
fn read_tag(text: &str) -> Option<(String, String, usize)> {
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
            return (!name.is_empty()).then(|| (name.to_owned(), visible(&value), length));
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

/// The length of the square brackets with which `text` starts, if they cannot be meant as a tag.
fn non_tag_length(text: &str) -> Option<usize> {
    let text = text.strip_prefix('[')?;
    let end = text.find(|next| matches!(next, '[' | ']' | '\n') || QUOTES.contains(&next))?;
    let (inside, rest) = text.split_at(end);
    let name = inside
        .trim_start()
        .split(|next: char| !next.is_alphabetic())
        .next()?;
    let is_essential = ESSENTIAL_TAGS
        .iter()
        .any(|tag| tag.eq_ignore_ascii_case(name));
    (rest.starts_with(']') && end <= MAX_VALUE_BYTES && !is_essential).then_some(end + "[]".len())
}

/// The result, such as `(1-0)`, that is all that is left of the line `text`, and its length.
fn result_in_parentheses(text: &str) -> Option<(Outcome, usize)> {
    let inside = text.strip_prefix('(')?;
    let (outcome, length) = Outcome::starting(inside)?;
    let rest = inside[length..].strip_prefix(')')?;
    let next = rest.trim_start_matches([' ', '\t']).chars().next();
    matches!(next, None | Some('\n')).then_some((outcome, length + "()".len()))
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

fn is_note(word: &str) -> bool {
    let bare = word.trim_end_matches(['.', '!']);
    let is_remark = REMARKS
        .iter()
        .any(|remark| remark.eq_ignore_ascii_case(bare));
    is_remark || (WrittenMove::is_comment(word) && !is_null_move(word))
}

/// White space, even of no width, a comma, the mark where two files were joined, or DOS's end of a
/// file.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | '\u{200b}' | '\u{feff}' | '\u{1a}')
}

fn ends_word(character: char) -> bool {
    is_gap(character) || matches!(character, '{' | '}' | '(' | ')' | '[' | ';' | '$' | '*')
}
