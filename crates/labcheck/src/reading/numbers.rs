//! The numbers on a line, each with the words that label it.
//!
//! A program labels one quantity in the same way every time. So the numbers with one key form a
//! column, and a judge can find out what a column is by comparing it with the rules.

use super::tokens::{Token, shape};

/// The marks that end a clause.
const CLAUSE_ENDS: &str = "! . , ; | ( ) ?";
/// A label has at most this many words.
const MAX_LABEL_WORDS: usize = 4;
/// No line of a game has more numbers than this.
const MAX_NUMBERS: usize = 12;

/// A whole number on a line.
#[derive(Clone, Debug)]
pub struct Number {
    pub value: i64,
    /// The index of its token.
    pub place: usize,
    /// The words of its clause before it; or else those after it; or else the clause before.
    pub label: Vec<Token>,
    /// The label's shape, and how many numbers before it on the line have the same label.
    pub key: (String, usize),
}

/// Finds the whole numbers in the `tokens` of a line.
pub fn numbers(tokens: &[Token]) -> Vec<Number> {
    let mut numbers: Vec<Number> = Vec::new();
    let wholes = tokens.iter().enumerate();
    let wholes = wholes.filter_map(|(place, token)| Some((place, token.whole()?)));
    for (place, value) in wholes.take(MAX_NUMBERS) {
        let label = label(tokens, place);
        let text = shape(&label);
        let earlier = numbers.iter().filter(|other| other.key.0 == text).count();
        numbers.push(Number {
            value,
            place,
            label,
            key: (text, earlier),
        });
    }
    numbers
}

fn label(tokens: &[Token], place: usize) -> Vec<Token> {
    let before = || tokens[..place].iter().rev();
    let mut label = clause_words(before());
    if label.is_empty() {
        let after = clause_words(tokens[place + 1..].iter());
        if !after.is_empty() {
            return after;
        }
        // The cells of a table do not label one another.
        label = clause_words(before().skip_while(|token| token.is_mark() && !token.is("|")));
    }
    label.reverse();
    label
}

/// The first words of `tokens`, up to a number, a draw or the end of the clause.
fn clause_words<'a>(tokens: impl Iterator<Item = &'a Token>) -> Vec<Token> {
    let mut words = Vec::new();
    for token in tokens {
        // An answer that is not echoed leaves its prompt on the line: "Coins: Round 1".
        let ends_clause = token.is(CLAUSE_ENDS) || token.is(": >") && !words.is_empty();
        if token.is_word() && words.len() < MAX_LABEL_WORDS {
            words.push(token.clone());
        } else if !token.is_mark() || ends_clause {
            break;
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reading::tokens;

    #[test]
    fn a_number_is_labelled_by_the_nearest_words() {
        let found = numbers(&tokens("Winner! ($5) You now have $9, 2 to go | 3 4"));
        let keys: Vec<_> = found.iter().map(|n| (n.key.0.trim(), n.key.1)).collect();
        let expected = [
            ("winner", 0),
            ("you now have", 0),
            ("to go", 0),
            ("", 0),
            ("", 1),
        ];
        assert_eq!(keys, expected);
    }
}
