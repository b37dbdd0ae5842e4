//! Cutting the tokens into games, and leaving of each only its tags, its main line and its result.
//!
//! This goes by the look of the text alone, so the end of a game is found even if a move is wrong.

use std::io::{self, Read};

use crate::error::Fault;
use crate::outcome::Outcome;
use crate::tags::Tag;
use crate::tokens::{Token, Tokens};
use crate::words::is_annotated;

/// The most variations that may be open at once.
const MAX_NESTING: u64 = 1000;

/// Something of a game that is kept.
pub enum Part {
    Tag(Tag),
    Move(String),
    Result(Outcome),
}

/// The parts of each game in turn.
pub struct MainLine<'a> {
    tokens: Tokens<'a>,
    /// A tag that showed the last game to be over, and begins the next.
    early: Option<(Token, u64)>,
    /// `None` between games.
    progress: Option<Progress>,
    has_dropped_text: bool,
}

/// How far a game has been read.
#[derive(Default)]
struct Progress {
    first_tag: Option<String>,
    /// The last thing that was read was broken, as it is where a game has been cut off.
    is_after_fault: bool,
    plies: u64,
    /// The variations that are open, and the line on which the outermost began.
    depth: u64,
    variation_line: u64,
}

impl<'a> MainLine<'a> {
    pub fn new(file: impl Read + Send + 'a) -> Self {
        Self {
            tokens: Tokens::new(file),
            early: None,
            progress: None,
            has_dropped_text: false,
        }
    }

    /// Moves past what is left of the last game, to the next. Says whether there is one.
    ///
    /// A fault is that of a game which has begun.
    pub fn next_game(&mut self) -> Result<bool, Fault> {
        while !matches!(self.next_part(), Ok(None)) {}
        self.progress = Some(Progress::default());
        while self.early.is_none() {
            if self.tokens.skip_gap() == Some('{') {
                self.next_token()?;
            } else if !self.tokens.skip_prose() {
                return Ok(self.tokens.skip_gap().is_some());
            }
            self.has_dropped_text = true;
        }
        Ok(true)
    }

    /// The next part of this game and its line, until the game ends.
    pub fn next_part(&mut self) -> Result<Option<(Part, u64)>, Fault> {
        while self.progress.is_some() {
            let (Some((token, line)), Some(progress)) = (self.next_token()?, &mut self.progress)
            else {
                return self.end_game();
            };
            if progress.is_ended_by(&token) {
                self.early = Some((token, line));
                return self.end_game();
            }
            self.has_dropped_text |= match &token {
                Token::Note | Token::Open => true,
                Token::Move(word) => is_annotated(word),
                _ => false,
            };
            if let Some(part) = progress.take(token, line)? {
                self.progress.take_if(|_| matches!(part, Part::Result(_)));
                return Ok(Some((part, line)));
            }
        }
        Ok(None)
    }

    /// Whether the file so far has had a title, a comment or a variation.
    pub fn has_dropped_text(&self) -> bool {
        self.has_dropped_text
    }

    /// Why the file ended early, if it has.
    pub fn take_failure(&mut self) -> Option<io::Error> {
        self.tokens.source.take_failure()
    }

    /// The next token of this game. There is none if the next game follows a broken tag or comment.
    fn next_token(&mut self) -> Result<Option<(Token, u64)>, Fault> {
        if let Some(early) = self.early.take() {
            return Ok(Some(early));
        }
        let Some(progress) = &mut self.progress else {
            return Ok(None);
        };
        if progress.is_after_fault && self.tokens.is_at_game() {
            return Ok(None);
        }
        let next = self.tokens.next();
        progress.is_after_fault = next.is_err();
        next
    }

    /// Ends a game that has no result.
    fn end_game(&mut self) -> Result<Option<(Part, u64)>, Fault> {
        match self.progress.take() {
            Some(progress) if progress.depth > 0 => Err(Fault::new(
                progress.variation_line,
                "a variation is opened and never closed",
            )),
            _ => Ok(None),
        }
    }
}

impl Progress {
    /// Whether `token` can only belong to the next game.
    fn is_ended_by(&self, token: &Token) -> bool {
        match token {
            Token::Tag(Tag { name, .. }) => {
                self.plies > 0 || self.depth > 0 || self.first_tag.as_ref() == Some(name)
            }
            Token::FirstMoveNumber => self.depth == 0 && self.plies >= 2,
            _ => false,
        }
    }

    /// Takes in `token`, and gives it back if it is a part of the main line.
    fn take(&mut self, token: Token, line: u64) -> Result<Option<Part>, Fault> {
        match token {
            Token::Tag(tag) => {
                self.first_tag.get_or_insert_with(|| tag.name.clone());
                return Ok(Some(Part::Tag(tag)));
            }
            Token::Move(word) if self.depth == 0 => {
                self.plies += 1;
                return Ok(Some(Part::Move(word)));
            }
            Token::Result(outcome) if self.depth == 0 => return Ok(Some(Part::Result(outcome))),
            Token::Open => self.open_variation(line)?,
            Token::LaterMoveNumber if self.is_bare() => {
                let problem = "the moves do not start at 1, and no FEN tag says where they start";
                return Err(Fault::new(line, problem));
            }
            Token::NumberOrClose => self.depth = self.depth.saturating_sub(1),
            Token::Close => {
                let stray = || Fault::new(line, "a variation is closed and was never opened");
                self.depth = self.depth.checked_sub(1).ok_or_else(stray)?;
            }
            _ => {}
        }
        Ok(None)
    }

    /// Whether the game has had no tag, move or variation yet.
    fn is_bare(&self) -> bool {
        self.first_tag.is_none() && self.plies == 0 && self.depth == 0
    }

    fn open_variation(&mut self, line: u64) -> Result<(), Fault> {
        if self.depth == 0 {
            self.variation_line = line;
        }
        self.depth += 1;
        if self.depth == MAX_NESTING + 1 {
            let problem = format!("variations are nested more than {MAX_NESTING} deep");
            return Err(Fault::new(line, problem));
        }
        Ok(())
    }
}
