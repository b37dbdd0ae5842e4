//! Learning which words a program has for the symbols, and finding the reels in a run.

use std::collections::BTreeSet;

use super::rules::{JACKPOT_SYMBOL, Reels, Symbol};
use crate::labs::text::columns::Step;
use crate::labs::text::wording::{FixedLines, Sample, alternatives, mark_draws};
use crate::reading::{Line, Token, shape, tokens};

/// The usual pictures of the handout's symbols.
const PICTURES: [(&str, &str); 4] = [
    ("heart", "♥ ❤ ♡ 💖 💗"),
    ("bar", "🍫 ▬"),
    ("cherry", "🍒"),
    ("bell", "🔔 🛎"),
];
/// How like a symbol's name a word must be to be a misspelling of it, from 0 to 1.
const MIN_LIKENESS: f64 = 0.5;
/// How many words the reels may have, right or wrong.
pub const WORD_COUNTS: std::ops::RangeInclusive<usize> = 3..=8;

/// The words on a program's reels.
#[derive(Default)]
pub struct Symbols {
    words: Vec<String>,
    /// The symbol that each word stands for, if any.
    meanings: Vec<Option<Symbol>>,
    /// Whether most words are the lab's own, so that an unknown word is no translation.
    pub are_mostly_usual: bool,
}

/// Three reels on a line, or on three lines. Each draw is the index of a word.
pub type Spin = Step<[usize; 3]>;

impl Symbols {
    /// Chooses the words that make the most pulls: the handout's, or others that take turns.
    pub fn learn(names: &[String], sample: &Sample) -> Self {
        let pictures = names.iter().flat_map(|name| pictures_of(name));
        let with_pictures = names.iter().cloned().chain(pictures.map(String::from));
        let usual = [names.to_vec(), with_pictures.collect()];
        let mut others = alternatives(&sample.beginnings);
        others.retain(|set| WORD_COUNTS.contains(&set.len()));
        others.retain(|set| !set.iter().all(|word| names.contains(word)));
        others.sort_by_key(Vec::len);
        let texts = sample.beginnings.iter().copied().flatten();
        let varying = texts.filter(|text| !sample.fixed.contains(*text));
        let lines: Vec<Line> = varying.map(|text| tokens(text)).collect();
        let pulls = |symbols: &Self| {
            let mut lines = lines.clone();
            (lines.iter_mut()).for_each(|line| mark_draws(line, &symbols.words));
            spins(&lines).len()
        };
        let best = |sets: Vec<Vec<String>>| {
            let candidates = sets.into_iter().map(|words| Self::new(names, words)).rev();
            let counted = candidates.map(|symbols| (pulls(&symbols), symbols));
            counted.max_by_key(|&(pulls, _)| pulls).unwrap_or_default()
        };
        let ((usual_pulls, usual), (other_pulls, other)) = (best(usual.into()), best(others));
        // A drawing beside the reels may look like a pull now and then.
        if other_pulls > usual_pulls + usual_pulls / 10 {
            other
        } else {
            usual
        }
    }

    /// Reads the strings that a program has for the symbols with these `names`.
    pub fn of_spellings<'a>(names: &[String], spellings: impl Iterator<Item = &'a String>) -> Self {
        let words: BTreeSet<String> = spellings.map(|spelling| bare(spelling)).collect();
        Self::new(names, words.into_iter().collect())
    }

    /// The symbol that one of those strings stands for.
    pub fn of_spelling(&self, spelling: &str) -> Option<Symbol> {
        let bare = bare(spelling);
        self.meanings[self.words.iter().position(|word| *word == bare)?]
    }

    /// Gives each of `words` its symbol, by its spelling or else because no other symbol is left.
    fn new(names: &[String], words: Vec<String>) -> Self {
        let mut meanings: Vec<_> = words.iter().map(|word| symbol_of(names, word)).collect();
        let is_unused = |symbol: &Symbol| !meanings.contains(&Some(*symbol));
        let unused: Vec<Symbol> = (0..names.len()).filter(is_unused).collect();
        // A picture or an initial says nothing of itself. Only the jackpot's must be told apart.
        if unused.len() == 1 || !unused.contains(&JACKPOT_SYMBOL) {
            let signs = (meanings.iter_mut().zip(&words))
                .filter(|(meaning, word)| meaning.is_none() && word.chars().count() <= 2);
            for ((meaning, _), symbol) in signs.zip(unused) {
                *meaning = Some(symbol);
            }
        }
        let usual = words.iter().filter(|word| names.contains(word));
        Self {
            are_mostly_usual: usual.count() + 1 >= names.len(),
            words,
            meanings,
        }
    }

    /// The tokens of `texts`, in which the symbols are draws.
    pub fn lines(&self, texts: &[String], fixed: &FixedLines) -> Vec<Line> {
        let mut lines: Vec<Line> = texts.iter().map(|text| tokens(text)).collect();
        let varying = (lines.iter_mut().zip(texts)).filter(|(_, text)| !fixed.contains(*text));
        varying.for_each(|(line, _)| mark_draws(line, &self.words));
        lines
    }

    /// The symbols of all `spins`, or the first word that stands for none, with its line.
    pub fn reels(&self, spins: &[Spin]) -> Result<Vec<Reels>, (usize, &str)> {
        let read = |spin: &Spin| {
            let meaning = |word: usize| self.meanings[word].ok_or((spin.line, &*self.words[word]));
            let [left, middle, right] = spin.draws.map(meaning);
            Ok([left?, middle?, right?])
        };
        spins.iter().map(read).collect()
    }
}

fn pictures_of(name: &str) -> impl Iterator<Item = &'static str> {
    let pictures = PICTURES.into_iter().find(|&(other, _)| other == name);
    pictures.into_iter().flat_map(|(_, all)| all.split(' '))
}

/// The word in a string such as `"| Bell |"`, or else its picture.
fn bare(spelling: &str) -> String {
    let is_padding = |c: char| c.is_ascii_punctuation() || c.is_whitespace() || c == '\u{fe0f}';
    let letters: String = spelling.chars().filter(|c| c.is_alphabetic()).collect();
    if letters.is_empty() {
        return spelling.trim_matches(is_padding).to_lowercase();
    }
    letters.to_lowercase()
}

/// The symbol that `word` names or pictures, even if it is shortened or misspelt.
fn symbol_of(names: &[String], word: &str) -> Option<Symbol> {
    if let Some(symbol) = names.iter().position(|name| name == word) {
        return Some(symbol);
    }
    let likeness = |name: &String| {
        if pictures_of(name).any(|picture| picture == word) || name.starts_with(word) {
            1.0
        } else {
            strsim::normalized_damerau_levenshtein(name, word)
        }
    };
    let mut ranked: Vec<(f64, Symbol)> = names.iter().map(likeness).zip(0..).collect();
    ranked.sort_by(|left, right| right.0.total_cmp(&left.0));
    let &[(best, symbol), (second, _)] = ranked.first_chunk()?;
    (best >= MIN_LIKENESS && best > second).then_some(symbol)
}

/// The reels in `lines`, whose symbols are marked: three on a line, or else one on each of three.
pub fn spins(lines: &[Line]) -> Vec<Spin> {
    let (mut together, mut apart, mut singles) = (Vec::new(), Vec::new(), Vec::new());
    for (line, tokens) in (0..).zip(lines).filter(|(_, tokens)| !tokens.is_empty()) {
        let place = tokens.iter().rposition(|token| token.draw().is_some());
        let place = place.unwrap_or(0);
        let spin = |draws| Spin { line, place, draws };
        match tokens.iter().filter_map(Token::draw).collect::<Vec<_>>()[..] {
            [left, middle, right] => together.push(spin([left, middle, right])),
            [word] => singles.push(word),
            _ => singles.clear(),
        }
        apart.extend(singles[..].try_into().map(spin));
    }
    if apart.len() > 2 * together.len() {
        apart
    } else {
        together
    }
}

/// The first line that shows reels which are not three, with their number.
///
/// It has only symbols, or is laid out like one of the `spins` with another word on one reel.
pub fn odd_reels(lines: &[Line], spins: &[Spin]) -> Option<(usize, usize)> {
    let count = |line: &Line| line.iter().filter_map(Token::draw).count();
    let is_odd = |line: &Line| match spins.last().map(|spin| &lines[spin.line]) {
        Some(usual) => {
            let pairs = line.iter().zip(usual);
            let differences = pairs.filter(|(token, other)| token.shape() != other.shape());
            let is_laid_out_alike = line.len() == usual.len() && differences.count() == 1;
            count(usual) == 3 && count(line) == 2 && is_laid_out_alike
        }
        None => count(line) > 1 && shape(line).chars().all(|c| "_ ".contains(c)),
    };
    let line = lines.iter().position(is_odd)?;
    Some((line, count(&lines[line])))
}
