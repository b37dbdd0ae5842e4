//! Learning which words a program has for the four symbols, and finding the reels in a run.

use slotmachine::{Reels, SYMBOLS, Symbol};

use crate::reading::{FixedLines, Kind, Line, Token, alternatives, shape, tokens};

/// The usual pictures of each of the [`SYMBOLS`].
const PICTURES: [&str; 4] = ["♥ ❤ ♡ 💖 💗", "🍫 ▬", "🍒", "🔔 🛎"];
/// How like a symbol's name a word must be to be a misspelling of it, from 0 to 1.
const MIN_LIKENESS: f64 = 0.5;
/// How many words the reels may have, right or wrong.
const WORD_COUNTS: std::ops::RangeInclusive<usize> = 3..=8;

/// The words on a program's reels, each with the symbol that it stands for, if any.
#[derive(Default)]
pub struct Symbols(Vec<(String, Option<Symbol>)>);

/// Three reels on a line, or on three lines.
#[derive(Clone, Copy)]
pub struct Spin {
    /// The line of the last reel, and the index of its token.
    pub line: usize,
    pub place: usize,
    words: [usize; 3],
}

impl Symbols {
    /// Chooses the words that make the most pulls: the handout's, or others that take turns.
    pub fn learn(sample: &[&[String]], fixed: &FixedLines) -> Self {
        let names = || SYMBOLS.iter().map(ToString::to_string);
        let pictures = PICTURES
            .iter()
            .flat_map(|all| all.split(' '))
            .map(String::from);
        let usual = [names().collect(), names().chain(pictures).collect()];
        let others = alternatives(sample)
            .into_iter()
            .filter(|set| WORD_COUNTS.contains(&set.len()));
        let mut others: Vec<Vec<String>> = others
            .filter(|set| !set.iter().all(|word| names().any(|name| name == *word)))
            .collect();
        others.sort_by_key(Vec::len);
        let texts = || {
            sample
                .iter()
                .copied()
                .flatten()
                .filter(|text| !fixed.contains(text))
        };
        let lines: Vec<Line> = texts().map(|text| tokens(text)).collect();
        let pulls = |symbols: &Self| {
            let mut lines = lines.clone();
            lines.iter_mut().for_each(|line| symbols.mark(line));
            spins(&lines).len()
        };
        let best = |sets: Vec<Vec<String>>| {
            let candidates = sets.into_iter().map(Self::new).rev();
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

    /// Gives each of `words` its symbol, by its spelling or else because no other symbol is left.
    fn new(words: Vec<String>) -> Self {
        let mut symbols: Vec<_> = words
            .into_iter()
            .map(|word| (symbol_of(&word), word))
            .collect();
        let unused: Vec<Symbol> = SYMBOLS
            .into_iter()
            .filter(|&symbol| symbols.iter().all(|(other, _)| *other != Some(symbol)))
            .collect();
        // A picture or an initial says nothing of itself. Only the heart must be told from the others.
        let signs = symbols
            .iter_mut()
            .filter(|(symbol, word)| symbol.is_none() && word.chars().count() <= 2);
        if unused.len() == 1 || !unused.contains(&Symbol::Heart) {
            signs
                .zip(unused)
                .for_each(|((symbol, _), unused)| *symbol = Some(unused));
        }
        Self(
            symbols
                .into_iter()
                .map(|(symbol, word)| (word, symbol))
                .collect(),
        )
    }

    /// Marks the symbols in `line` as draws.
    pub fn mark(&self, line: &mut Line) {
        for token in line {
            let word = self.0.iter().position(|(word, _)| *word == token.text);
            token.kind = word.map_or(token.kind, Kind::Draw);
        }
    }

    /// The symbols that `spin` shows, or the first word that stands for none.
    pub fn reels(&self, spin: Spin) -> Result<Reels, &str> {
        let [left, middle, right] = spin
            .words
            .map(|word| self.0[word].1.ok_or(&*self.0[word].0));
        Ok([left?, middle?, right?])
    }

    /// Whether most words are the handout's, so that an unknown word is no translation.
    pub fn are_mostly_usual(&self) -> bool {
        let is_name = |(word, symbol): &&(String, Option<Symbol>)| {
            symbol.is_some_and(|symbol| symbol.to_string() == *word)
        };
        self.0.iter().filter(is_name).count() >= 3
    }
}

/// The symbol that `word` names or pictures, even if it is shortened or misspelt.
fn symbol_of(word: &str) -> Option<Symbol> {
    let likeness = |symbol: Symbol| {
        let name = symbol.to_string();
        if PICTURES[symbol as usize]
            .split(' ')
            .any(|picture| picture == word)
            || name.starts_with(word)
        {
            1.0
        } else {
            strsim::normalized_damerau_levenshtein(&name, word)
        }
    };
    let mut ranked = SYMBOLS.map(|symbol| (likeness(symbol), symbol));
    ranked.sort_by(|left, right| right.0.total_cmp(&left.0));
    let [(best, symbol), (second, _), ..] = ranked;
    (best >= MIN_LIKENESS && best > second).then_some(symbol)
}

/// The reels in `lines`, whose symbols are marked: three on a line, or else one on each of three.
pub fn spins(lines: &[Line]) -> Vec<Spin> {
    let (mut together, mut apart, mut singles) = (Vec::new(), Vec::new(), Vec::new());
    for (line, tokens) in lines
        .iter()
        .enumerate()
        .filter(|(_, tokens)| !tokens.is_empty())
    {
        let place = tokens
            .iter()
            .rposition(|token| token.draw().is_some())
            .unwrap_or(0);
        match tokens.iter().filter_map(Token::draw).collect::<Vec<_>>()[..] {
            [left, middle, right] => together.push(Spin {
                line,
                place,
                words: [left, middle, right],
            }),
            [word] => singles.push(word),
            _ => singles.clear(),
        }
        if let Ok(words) = singles[..].try_into() {
            apart.push(Spin { line, place, words });
        }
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
            let differences = line
                .iter()
                .zip(usual)
                .filter(|(token, other)| token.shape() != other.shape());
            count(usual) == 3
                && count(line) == 2
                && line.len() == usual.len()
                && differences.count() == 1
        }
        None => count(line) > 1 && shape(line).chars().all(|c| "_ ".contains(c)),
    };
    let line = lines.iter().position(is_odd)?;
    Some((line, count(&lines[line])))
}
