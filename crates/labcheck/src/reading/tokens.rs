//! A line as words, numbers and marks, whatever its spacing and letter case.

/// More digits than this are no amount of any lab, and would overflow the sums.
const MAX_DIGITS: usize = 12;
/// The rest of a line with more tokens than this is not read, so that a flood is judged quickly.
pub const MAX_TOKENS: usize = 300;

pub type Line = Vec<Token>;

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: Kind,
    /// The characters, in lower case.
    pub text: String,
    /// The column of the first character, counting from 0.
    pub start: usize,
    /// The column after the last character.
    pub end: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    /// `8`, `8.00`, `1,200` or `-2`.
    Whole(i64),
    /// A number with a fraction, or a huge one.
    OtherNumber,
    /// Any other character but a space. A run of one ASCII character is one token.
    Mark,
    /// A word or a picture that a reader has found to be this outcome of a draw.
    Draw(usize),
}

impl Token {
    /// Whether this is one of `choices`, which are in lower case and separated by spaces.
    pub fn is(&self, choices: &str) -> bool {
        let mut choices = choices.as_bytes().split(|&byte| byte == b' ');
        choices.any(|choice| choice == self.text.as_bytes())
    }

    pub fn whole(&self) -> Option<i64> {
        match self.kind {
            Kind::Whole(value) => Some(value),
            _ => None,
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Whole(_) | Kind::OtherNumber)
    }

    pub fn is_mark(&self) -> bool {
        self.kind == Kind::Mark
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    pub fn draw(&self) -> Option<usize> {
        match self.kind {
            Kind::Draw(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// The text, with all numbers alike, all draws alike, and "coins" like "coin".
    pub fn shape(&self) -> &str {
        match self.kind {
            Kind::Whole(_) | Kind::OtherNumber => "0",
            Kind::Draw(_) => "_",
            _ => self.text.strip_suffix('s').unwrap_or(&self.text),
        }
    }
}

/// The shapes of all `tokens` but the marks. Lines that one `print` makes have the same shape.
pub fn shape(tokens: &[Token]) -> String {
    let kept = tokens.iter().filter(|token| !token.is_mark());
    kept.flat_map(|token| [token.shape(), " "]).collect()
}

/// Whether any of `tokens` is one of `choices`.
pub fn has(tokens: &[Token], choices: &str) -> bool {
    tokens.iter().any(|token| token.is(choices))
}

pub fn has_draw(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.draw().is_some())
}

/// Whether the token at `index` exists, and is one of `choices`.
pub fn is_at(tokens: &[Token], index: usize, choices: &str) -> bool {
    tokens.get(index).is_some_and(|token| token.is(choices))
}

/// Whether the token before `index` exists, and is one of `choices`.
pub fn is_before(tokens: &[Token], index: usize, choices: &str) -> bool {
    index > 0 && is_at(tokens, index - 1, choices)
}

/// Splits `line`. `playerA's` is two words, and `don't` is one.
pub fn tokens(line: &str) -> Line {
    let characters: Vec<char> = line.chars().collect();
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(&first) = characters.get(start).filter(|_| tokens.len() < MAX_TOKENS) {
        let rest = &characters[start..];
        let length = match first {
            // U+FE0F only asks for the coloured form of the character before it.
            _ if first.is_whitespace() || first == '\u{fe0f}' => {
                start += 1;
                continue;
            }
            _ if first.is_ascii_digit() => number_length(rest),
            _ if first.is_alphabetic() => word_length(rest),
            _ if first.is_ascii() => rest.iter().take_while(|&&next| next == first).count(),
            _ => 1,
        };
        let text = plain_text(&rest[..if first.is_alphanumeric() { length } else { 1 }]);
        let kind = match first {
            _ if first.is_ascii_digit() => number(&text, &characters[..start]),
            _ if first.is_alphabetic() => Kind::Word,
            _ => Kind::Mark,
        };
        // The ending of "4th" belongs to its number.
        let ends_here = |last: &Token| last.is_number() && last.end == start;
        if !(tokens.last().is_some_and(ends_here) && ["st", "nd", "rd", "th"].contains(&&*text)) {
            tokens.push(Token {
                kind,
                text,
                start,
                end: start + length,
            });
        }
        start += length;
    }
    tokens
}

/// Gives `characters` in lower case, with straight apostrophes and without a final `'s`.
fn plain_text(characters: &[char]) -> String {
    let straight = characters.iter().map(|&c| if c == '’' { '\'' } else { c });
    let mut text: String = straight.flat_map(char::to_lowercase).collect();
    text.truncate(text.trim_end_matches("'s").len());
    text
}

fn word_length(rest: &[char]) -> usize {
    let goes_on = |index: usize| match rest[index] {
        '\'' | '’' => rest.get(index + 1).is_some_and(|next| next.is_alphabetic()),
        letter => {
            letter.is_alphabetic() && !(letter.is_uppercase() && rest[index - 1].is_lowercase())
        }
    };
    1 + (1..rest.len()).take_while(|&index| goes_on(index)).count()
}

fn number_length(rest: &[char]) -> usize {
    let digits_at = |index: usize| {
        let later = rest.iter().skip(index);
        later.take_while(|c| c.is_ascii_digit()).count()
    };
    let mut length = digits_at(0);
    while rest.get(length) == Some(&',') && digits_at(length + 1) == 3 {
        length += 4;
    }
    match (rest.get(length), digits_at(length + 1)) {
        (Some('.'), decimals @ 1..) => length + 1 + decimals,
        _ => length,
    }
}

/// Reads the digits `text`, which follow the characters `before`.
fn number(text: &str, before: &[char]) -> Kind {
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    let is_plain = whole.len() <= MAX_DIGITS && decimals.bytes().all(|digit| digit == b'0');
    // A dash is a minus sign in "A=-1", "$-1" and "-$1", but not in "4-2" or "----5".
    let is_negative = match before.strip_suffix(&['$']).unwrap_or(before) {
        ['-'] => true,
        [.., other, '-'] => " =:$([".contains(*other),
        _ => false,
    };
    match whole.replace(',', "").parse::<i64>() {
        Ok(value) if is_plain => Kind::Whole(if is_negative { -value } else { value }),
        _ => Kind::OtherNumber,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_programs_print_them() {
        let line = "$8.00 1,200MB A=-1 -$2 4-2 ----5 3,3 7. 0.5 99999999999999999999";
        let numbers: Vec<i64> = tokens(line).iter().filter_map(Token::whole).collect();
        assert_eq!(numbers, [8, 1200, -1, -2, 4, 2, 5, 3, 3, 7]);
    }

    #[test]
    fn words_are_split_at_capitals_but_not_at_apostrophes() {
        let line = tokens("playerA's DON’T 'bar'");
        let words: Vec<&str> = line.iter().map(|token| &*token.text).collect();
        assert_eq!(words, ["player", "a", "don't", "'", "bar", "'"]);
    }
}
