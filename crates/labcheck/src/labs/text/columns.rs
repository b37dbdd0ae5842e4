//! The numbers of a run, sorted into columns.
//!
//! A program shows one quantity in the same way every time: with one label, or in one place on
//! its line. So a lab can find out what a column is by comparing it with the rules.

use std::collections::BTreeMap;

use crate::reading::{Line, Token, shape};

/// The marks that end a clause.
const CLAUSE_ENDS: &str = "! . , ; | ( ) ?";
/// A label has at most this many words.
const MAX_LABEL_WORDS: usize = 4;
/// No line of a game has more numbers than this.
const MAX_NUMBERS: usize = 12;
/// A column is looked for among this many numbers from each end of a line.
const MAX_POSITIONS: usize = 4;

/// The draws that a program shows together: the faces of a round, or the reels of a pull.
#[derive(Clone, Copy)]
pub struct Step<Draws> {
    /// The line of the last draw, and the index of its token.
    pub line: usize,
    pub place: usize,
    pub draws: Draws,
}

/// On which side of its draws a program tells the result of a step.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Below,
    Above,
}

/// A whole number, and where the run shows it.
#[derive(Clone, Copy)]
pub struct Shown {
    pub value: i64,
    pub line: usize,
    /// How many steps stand before it.
    pub steps: usize,
}

/// The shape of a label, and how many numbers before this one on the line have the same label.
pub type Key = (String, usize);

/// A number with the words that label it.
pub struct Labelled {
    pub shown: Shown,
    /// The index of its token.
    pub place: usize,
    /// The words of its clause before it; or else those after it; or else the clause before.
    pub label: Line,
    pub key: Key,
}

impl Shown {
    pub fn plus(mut self, amount: i64) -> Self {
        self.value += amount;
        self
    }
}

/// Finds the whole numbers in `lines`, and places them among the `steps`.
pub fn labelled_numbers<Draws>(lines: &[Line], steps: &[Step<Draws>]) -> Vec<Labelled> {
    let mut numbers: Vec<Labelled> = Vec::new();
    for (line, tokens) in lines.iter().enumerate() {
        let line_start = numbers.len();
        let wholes = (0..tokens.len()).filter_map(|place| Some((place, tokens[place].whole()?)));
        for (place, value) in wholes.take(MAX_NUMBERS) {
            let label = label(tokens, place);
            let text = shape(&label);
            let earlier = numbers[line_start..].iter().filter(|it| it.key.0 == text);
            let earlier = earlier.count();
            let steps = steps.partition_point(|step| (step.line, step.place) < (line, place));
            numbers.push(Labelled {
                shown: Shown { value, line, steps },
                place,
                label,
                key: (text, earlier),
            });
        }
    }
    numbers
}

/// The columns of those `numbers` that have the same `heading`. None is empty.
pub fn by_heading<Number, Heading: Ord>(
    numbers: impl IntoIterator<Item = Number>,
    heading: impl Fn(&Number) -> Heading,
) -> BTreeMap<Heading, Vec<Number>> {
    let mut columns = BTreeMap::<_, Vec<_>>::new();
    for number in numbers {
        columns.entry(heading(&number)).or_default().push(number);
    }
    columns
}

/// The columns that have a number in each of the `rows`, counted from either end.
pub fn by_position(rows: &[Vec<i64>]) -> Vec<Vec<i64>> {
    let mut columns = Vec::new();
    for place in 0..MAX_POSITIONS {
        let from_left = rows.iter().map(|row| row.get(place).copied());
        let from_right = rows.iter().map(|row| row.iter().nth_back(place).copied());
        columns.extend(from_left.collect::<Option<Vec<i64>>>());
        columns.extend(from_right.collect::<Option<Vec<i64>>>());
    }
    columns.dedup();
    columns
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
        let line = tokens("Winner! ($5) You now have $9, 2 to go | 3 4");
        let found = labelled_numbers::<()>(&[line], &[]);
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
