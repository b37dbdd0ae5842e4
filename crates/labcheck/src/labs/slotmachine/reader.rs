//! Learning how a program words its pulls, and finding the pulls and the balances in a run.

use std::collections::{BTreeMap, BTreeSet};

use super::columns::{Column, WINNING_WORDS, balances};
use super::rules::{Reels, SlotMachine};
use super::symbols::{Spin, Symbols, spins};
use crate::labs::text::columns::{Key, Labelled, Shown, Side, by_heading, labelled_numbers};
use crate::labs::text::wording::{FixedLines, Sample};
use crate::reading::{Line, has, shape};

/// It takes this many different runs of one length to tell that the length never changes.
const MIN_RUNS: usize = 8;

/// How one program words its pulls.
pub struct Wording {
    pub symbols: Symbols,
    fixed: FixedLines,
    /// Each set of keys that may be the balance.
    pub balances: Vec<Vec<Key>>,
    /// The keys of the winnings.
    payouts: BTreeMap<Key, Side>,
    /// Whether anything but the balance tells what a pull has won, or may do so once a pull wins.
    pub may_show_winnings: bool,
    /// Whether all runs have the same number of pulls, as a test of `pull` has.
    pub is_always_as_long: bool,
}

/// What a transcript shows.
pub struct Page {
    pub lines: Vec<Line>,
    pub spins: Vec<Spin>,
    numbers: Vec<Labelled>,
}

/// A run, read with one choice of the balance.
pub struct Game {
    pub pulls: Vec<Pull>,
    /// The balances before the first pull, between each two, and after the last.
    pub balances: Vec<Vec<Shown>>,
}

#[derive(Clone)]
pub struct Pull {
    pub line: usize,
    pub reels: Reels,
    /// The sums that are announced as winnings.
    pub said: Vec<Shown>,
    /// The line below it that says nothing but that the player has lost.
    pub called_loss: Option<usize>,
    /// How many lines of reels stand right above it, as in an animation or a test of `pull`.
    pub frames_above: usize,
}

impl Wording {
    pub fn learn(lab: &SlotMachine, sample: Sample) -> Self {
        let symbols = Symbols::learn(&lab.symbols, &sample);
        let read = |texts: &&[String]| Page::new(symbols.lines(texts, &sample.fixed));
        let pages: Vec<Page> = sample.beginnings.iter().map(read).collect();
        let mut columns = BTreeMap::<Key, Column>::new();
        // The sums and the words of the pulls that have another after them.
        let (mut paid, mut texts) = (BTreeSet::new(), BTreeSet::new());
        for page in &pages {
            let reels = symbols.reels(&page.spins).unwrap_or_default();
            let numbers = (page.numbers.iter()).filter(|it| it.shown.steps <= reels.len());
            for (key, numbers) in by_heading(numbers, |number| &number.key) {
                let column = columns.entry(key.clone()).or_default();
                column.add(lab, &numbers, &page.lines, &reels);
            }
            paid.extend(reels.windows(2).map(|pair| lab.winnings(pair[0])));
            let text = |pair: &[Spin]| shape(&page.lines[pair[0].line..pair[1].line].concat());
            texts.extend(page.spins.windows(2).map(text));
        }
        // Pulls that all pay the same sum are rightly told in the same words.
        let mut may_show_winnings = texts.len() > 1 || paid.len() <= 1;
        let (balances, mut payouts) = (balances(&columns), BTreeMap::new());
        columns.retain(|key, _| !balances.iter().any(|keys| keys.contains(key)));
        for (key, column) in columns {
            if let Some(side) = column.side_of_its_reels(lab) {
                may_show_winnings |= column.gaps > 0;
                payouts.extend(column.is_named_win.then_some((key, side)));
            }
        }
        let is_as_long = |page: &Page| page.spins.len() == pages[0].spins.len();
        Self {
            is_always_as_long: pages.len() >= MIN_RUNS && pages.iter().all(is_as_long),
            symbols,
            fixed: sample.fixed,
            balances,
            payouts,
            may_show_winnings,
        }
    }

    pub fn read(&self, texts: &[String]) -> Page {
        Page::new(self.symbols.lines(texts, &self.fixed))
    }

    /// Reads `page`, which shows `reels`, with the numbers of these `keys` as its balance.
    ///
    /// Of several reels with no balance between them, the last is the pull.
    pub fn game(&self, page: &Page, reels: &[Reels], keys: &[Key]) -> Game {
        let balances = page.between_spins(|key| keys.contains(key));
        let [below, above] = [Side::Below, Side::Above]
            .map(|side| page.between_spins(|key| self.payouts.get(key) == Some(&side)));
        let mut game = Game {
            pulls: Vec::new(),
            balances: vec![balances[0].clone()],
        };
        let mut frames_above = 0;
        for (index, (spin, &reels)) in page.spins.iter().zip(reels).enumerate() {
            let after = &balances[index + 1];
            if after.is_empty() && index + 1 < page.spins.len() {
                frames_above += 1;
                continue;
            }
            // Below the next balance, a line may belong to the next pull.
            let end = after.first().map_or(spin.line, |balance| balance.line);
            game.pulls.push(Pull {
                line: spin.line,
                reels,
                said: [&below[index + 1][..], &above[index]].concat(),
                called_loss: (spin.line..end).find(|&line| is_plain_loss(&page.lines[line])),
                frames_above: std::mem::take(&mut frames_above),
            });
            game.balances.push(after.clone());
        }
        game
    }
}

impl Game {
    /// The ways to read the game, whose first or last reels may only be prints from testing `pull`.
    pub fn with_and_without_test_prints(self) -> Vec<Self> {
        let count = self.pulls.len();
        let part = |start: usize, end: usize| Self {
            pulls: self.pulls[start..end].to_vec(),
            balances: self.balances[start..=end].to_vec(),
        };
        let opens_with_frames = self.pulls[0].frames_above > 0;
        // A greeting with a balance may stand above the prints, or above a table of payouts.
        let may_open_with_test = opens_with_frames || self.balances[0].is_empty();
        let may_end_with_test =
            self.pulls[count - 1].frames_above > 0 && self.balances[count].is_empty();
        let without_first = (count > 1 && may_open_with_test).then(|| part(1, count));
        let without_last = (count > 1 && may_end_with_test).then(|| part(0, count - 1));
        // Of readings that are equally kind, the first counts.
        let games = if opens_with_frames {
            [without_first, Some(self), without_last]
        } else {
            [Some(self), without_first, without_last]
        };
        games.into_iter().flatten().collect()
    }
}

impl Page {
    fn new(lines: Vec<Line>) -> Self {
        let spins = spins(&lines);
        let mut numbers = labelled_numbers(&lines, &spins);
        for number in &mut numbers {
            // "You have $100 or more" is not labelled like "You have $58".
            let next = lines[number.shown.line].get(number.place + 1);
            let next_word = next.filter(|next| next.is_word());
            number.key.0.extend(next_word.map(|word| word.shape()));
            // What the house wins, the player loses.
            if has(&number.label, "house casino machine") && has(&number.label, WINNING_WORDS) {
                number.shown.value *= -1;
            }
        }
        Self {
            lines,
            spins,
            numbers,
        }
    }

    /// The line from which the last reels are introduced in new words, as in "Best spin: ...".
    pub fn possible_farewell(&self) -> Option<usize> {
        let opening = |spin: &Spin| shape(&self.lines[spin.line][..spin.place]);
        let last = opening(self.spins.last()?);
        let first = self.spins.iter().position(|spin| opening(spin) == last)?;
        let is_tail = first > 0 && self.spins[first..].iter().all(|spin| opening(spin) == last);
        is_tail.then_some(self.spins[first].line)
    }

    /// The numbers whose key `is_wanted`: before the first spin, between each two, and after.
    fn between_spins(&self, is_wanted: impl Fn(&Key) -> bool) -> Vec<Vec<Shown>> {
        let mut gaps = vec![Vec::new(); self.spins.len() + 1];
        for number in self.numbers.iter().filter(|number| is_wanted(&number.key)) {
            gaps[number.shown.steps].push(number.shown);
        }
        gaps
    }
}

/// Whether `line` is the handout's "L-O-S-E", or as plain a word of loss.
fn is_plain_loss(line: &Line) -> bool {
    let words = line.iter().filter(|token| !token.is_mark());
    let letters: String = words.map(|word| word.text.as_str()).collect();
    let letters = letters.trim_start_matches("sorry");
    ["lose", "loose", "lost", "loser"].contains(&letters.trim_start_matches("you"))
}
