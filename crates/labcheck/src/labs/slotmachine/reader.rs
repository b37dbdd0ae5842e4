//! Learning which numbers of a slot machine are the balance and the winnings, and reading a run.
//!
//! The balance is a column of numbers that moves by the rules, or that is named as money. The
//! winnings are a column that is named as a win, and depends on nothing but the reels.

use std::collections::{BTreeMap, BTreeSet};

use super::rules::Reels;
use super::rules::{Match, SlotMachine};
use super::symbols::{Spin, Symbols, odd_reels, spins};
use crate::reading::Transcript;
use crate::reading::{
    FixedLines, Line, Number, Shown, has, is_at, is_before, numbers, sample_lines, shape, tokens,
};

const BALANCE_WORDS: &str = "have has balance money cash bank wallet credits left";
const WINNING_WORDS: &str = "win wins won winner winnings payout prize jackpot get";
/// It takes this many different runs of one length to tell that the length never changes.
const MIN_RUNS: usize = 8;

type Key = (String, usize);

/// How one program words its pulls.
pub struct Wording {
    pub symbols: Symbols,
    fixed: FixedLines,
    /// Each set of keys that may be the balance.
    pub balances: Vec<BTreeSet<Key>>,
    /// The keys of the winnings, each with whether it stands above its reels.
    payouts: BTreeMap<Key, bool>,
    /// Whether anything but the balance tells what a pull has won, or may do so once a pull wins.
    pub may_show_winnings: bool,
    /// Whether all runs have the same number of pulls, as a test of `pull` has.
    pub is_always_as_long: bool,
}

/// What a transcript shows.
pub struct Run {
    lines: Vec<Line>,
    pub spins: Vec<Spin>,
    /// The numbers before the first spin, between each two, and after the last.
    gaps: Vec<Vec<Shown<Number>>>,
}

/// A run, read with one choice of the balance.
pub struct Game {
    pub pulls: Vec<Pull>,
    /// The balances before the first pull, between each two, and after the last.
    pub balances: Vec<Vec<Shown<i64>>>,
}

#[derive(Clone)]
pub struct Pull {
    pub line: usize,
    pub reels: Reels,
    /// The sums that are announced as winnings.
    pub said: Vec<Shown<i64>>,
    /// The line below it that says nothing but that the player has lost.
    pub called_loss: Option<usize>,
    /// How many lines of reels stand right above it, as in an animation or a test of `pull`.
    pub frames_above: usize,
}

/// What the runs show of the numbers with one key.
#[derive(Default)]
struct Column {
    is_named_balance: bool,
    is_named_win: bool,
    /// In how many gaps between two pulls it has a number.
    gaps: usize,
    /// How often it should have moved, how often it did so by the rules, and how often it counted.
    moves: usize,
    right_moves: usize,
    counts: usize,
    /// Whether it falls further below 0 than one pull could take it, as a sum of gains does.
    goes_into_debt: bool,
    /// Its values, each with the reels above it, and with the reels below it.
    beside: [Vec<(Reels, i64)>; 2],
}

impl Wording {
    pub fn learn(lab: &SlotMachine, runs: &[&Transcript]) -> Self {
        let (sample, fixed) = (sample_lines(runs), FixedLines::learn(runs));
        let mut wording = Self {
            symbols: Symbols::learn(&lab.symbols, &sample, &fixed),
            fixed,
            balances: Vec::new(),
            payouts: BTreeMap::new(),
            may_show_winnings: false,
            is_always_as_long: false,
        };
        let runs: Vec<Run> = sample.iter().map(|lines| wording.read(lines)).collect();
        let mut columns = BTreeMap::new();
        let mut paid = BTreeSet::new();
        for run in &runs {
            let reels = wording.reels(run).unwrap_or_default();
            run.survey(lab, &reels, &mut columns);
            // As with the texts below, only a pull that has another after it counts.
            paid.extend(reels.windows(2).map(|pair| lab.winnings(pair[0])));
        }
        wording.balances = balances(&columns);
        for (key, column) in columns
            .iter()
            .filter(|(key, _)| !wording.balances.iter().any(|keys| keys.contains(key)))
        {
            let matches = |side: &Vec<(Reels, i64)>| {
                side.iter()
                    .filter(|&&(reels, sum)| lab.is_winnings(sum, reels))
                    .count()
            };
            let is_above = matches(&column.beside[1]) > matches(&column.beside[0]);
            let tells_of_reels = follows_reels(&column.beside[usize::from(is_above)]);
            wording.may_show_winnings |= tells_of_reels && column.gaps > 0;
            wording
                .payouts
                .extend((tells_of_reels && column.is_named_win).then(|| (key.clone(), is_above)));
        }
        let between = runs.iter().flat_map(|run| {
            run.spins
                .windows(2)
                .map(|pair| &run.lines[pair[0].line..pair[1].line])
        });
        let texts: BTreeSet<String> = between.map(|lines| shape(&lines.concat())).collect();
        // Pulls that all pay the same sum are rightly told in the same words.
        wording.may_show_winnings |= texts.len() > 1 || paid.len() <= 1;
        wording.is_always_as_long = runs.len() >= MIN_RUNS
            && runs
                .iter()
                .all(|run| run.spins.len() == runs[0].spins.len());
        wording
    }

    pub fn read(&self, texts: &[String]) -> Run {
        let mut lines: Vec<Line> = texts.iter().map(|text| tokens(text)).collect();
        let varying = lines
            .iter_mut()
            .zip(texts)
            .filter(|(_, text)| !self.fixed.contains(text));
        varying.for_each(|(line, _)| self.symbols.mark(line));
        let spins = spins(&lines);
        let mut gaps = vec![Vec::new(); spins.len() + 1];
        for (line, tokens) in lines.iter().enumerate() {
            for mut value in numbers(tokens) {
                // "You have $100 or more" is not labelled like "You have $58".
                let next = tokens.get(value.place + 1).filter(|next| next.is_word());
                value.key.0.extend(next.map(|next| next.shape()));
                // What the house wins, the player loses.
                if has(&value.label, "house casino machine") && has(&value.label, WINNING_WORDS) {
                    value.value = -value.value;
                }
                let gap =
                    spins.partition_point(|spin| (spin.line, spin.place) < (line, value.place));
                gaps[gap].push(Shown { line, value });
            }
        }
        Run { lines, spins, gaps }
    }

    /// The symbols of all spins, or the first word that stands for none, with its line.
    pub fn reels(&self, run: &Run) -> Result<Vec<Reels>, Shown<&str>> {
        let read = |spin: &Spin| {
            self.symbols.reels(*spin).map_err(|value| Shown {
                line: spin.line,
                value,
            })
        };
        run.spins.iter().map(read).collect()
    }

    /// Reads `run`, which shows `reels`, with the numbers of these `keys` as its balance.
    ///
    /// Of several reels with no balance between them, the last is the pull.
    pub fn game(&self, run: &Run, reels: &[Reels], keys: &BTreeSet<Key>) -> Game {
        let picked = |gap: usize, is_wanted: &dyn Fn(&Key) -> bool| -> Vec<Shown<i64>> {
            let wanted = run.gaps[gap]
                .iter()
                .filter(|number| is_wanted(&number.value.key));
            wanted
                .map(|number| Shown {
                    line: number.line,
                    value: number.value.value,
                })
                .collect()
        };
        let balances = |gap: usize| picked(gap, &|key| keys.contains(key));
        let mut game = Game {
            pulls: Vec::new(),
            balances: vec![balances(0)],
        };
        let mut frames_above = 0;
        for (index, (spin, &reels)) in run.spins.iter().zip(reels).enumerate() {
            let after = balances(index + 1);
            if after.is_empty() && index + 1 < run.spins.len() {
                frames_above += 1;
                continue;
            }
            let mut said = picked(index + 1, &|key| self.payouts.get(key) == Some(&false));
            said.extend(picked(index, &|key| self.payouts.get(key) == Some(&true)));
            // Below the next balance, a line may belong to the next pull.
            let end = after.first().map_or(spin.line, |balance| balance.line);
            let called_loss = (spin.line..end).find(|&line| is_plain_loss(&run.lines[line]));
            let frames_above = std::mem::take(&mut frames_above);
            game.pulls.push(Pull {
                line: spin.line,
                reels,
                said,
                called_loss,
                frames_above,
            });
            game.balances.push(after);
        }
        game
    }
}

impl Run {
    /// The first line with reels that are not three known symbols, and how many it does show.
    pub fn odd_reels(&self) -> Option<(usize, usize)> {
        odd_reels(&self.lines, &self.spins)
    }

    /// The line from which the last reels are introduced in new words, as in "Best spin: ...".
    pub fn possible_summary(&self) -> Option<usize> {
        let opening = |spin: &Spin| shape(&self.lines[spin.line][..spin.place]);
        let last = opening(self.spins.last()?);
        let first = self.spins.iter().position(|spin| opening(spin) == last)?;
        let is_tail = first > 0 && self.spins[first..].iter().all(|spin| opening(spin) == last);
        is_tail.then_some(self.spins[first].line)
    }

    /// Adds this run, which shows `reels`, to what is known of the `columns`.
    fn survey(&self, lab: &SlotMachine, reels: &[Reels], columns: &mut BTreeMap<Key, Column>) {
        let mut last_seen: BTreeMap<&Key, (usize, i64)> = BTreeMap::new();
        for (gap, numbers) in self.gaps.iter().enumerate().take(reels.len() + 1) {
            for Shown {
                line,
                value: number,
            } in numbers
            {
                let (tokens, value) = (&self.lines[*line], number.value);
                let column = columns.entry(number.key.clone()).or_default();
                let is_dollars = is_before(tokens, number.place, "$")
                    || is_at(tokens, number.place + 1, "$ dollar dollars");
                let is_win = number
                    .label
                    .last()
                    .is_some_and(|word| word.is(WINNING_WORDS));
                column.is_named_win |= is_win
                    && (is_dollars || has(&number.label, "winnings payout"))
                    && !has(&number.label, "to total");
                column.is_named_balance |= !is_win && has(&number.label, BALANCE_WORDS)
                    || is_dollars && number.label.is_empty() && gap == 0 && value == lab.start;
                column.goes_into_debt |= value < -lab.cost;
                column.beside[0].extend(gap.checked_sub(1).map(|above| (reels[above], value)));
                column.beside[1].extend(reels.get(gap).map(|&below| (below, value)));
                let last = last_seen.insert(&number.key, (gap, value));
                if last.is_none_or(|(last_gap, _)| last_gap < gap) {
                    column.gaps += usize::from(gap > 0 && gap < reels.len());
                }
                let Some((last_gap, before)) = last else {
                    continue;
                };
                let net: i64 = reels[last_gap..gap]
                    .iter()
                    .map(|&reels| lab.net(reels))
                    .sum();
                column.moves += usize::from(net != 0);
                column.right_moves += usize::from(net != 0 && value - before == net);
                column.counts += usize::from(value - before == 1);
            }
        }
    }
}

/// Whether `line` is the handout's "L-O-S-E", or as plain a word of loss.
fn is_plain_loss(line: &Line) -> bool {
    let words = line.iter().filter(|token| !token.is_mark());
    let letters: String = words.map(|word| word.text.as_str()).collect();
    let letters = letters
        .trim_start_matches("sorry")
        .trim_start_matches("you");
    ["lose", "loose", "lost", "loser"].contains(&letters)
}

/// The sets of keys that may be the balance: each that is always shown, and all others together.
fn balances(columns: &BTreeMap<Key, Column>) -> Vec<BTreeSet<Key>> {
    let follows_rules =
        |column: &Column| percent(column.right_moves, column.moves) > 75 && !column.goes_into_debt;
    // "You have played 7 times" is named like a balance, but nearly always goes up by 1.
    let is_named =
        |column: &Column| column.is_named_balance && percent(column.counts, column.gaps) <= 80;
    let mut found: Vec<_> = columns
        .iter()
        .filter(|(_, column)| follows_rules(column) || is_named(column))
        .collect();
    let most = found
        .iter()
        .map(|(_, column)| column.gaps)
        .max()
        .unwrap_or(0);
    // A greeting or a farewell has many sums that are not the balance.
    found.retain(|(_, column)| column.gaps > 0 || most == 0);
    let (mut always, sometimes): (Vec<_>, Vec<_>) = found
        .iter()
        .partition(|(_, column)| most == 0 || percent(column.gaps, most) >= 90);
    if always.iter().any(|(_, column)| follows_rules(column)) {
        always.retain(|(_, column)| follows_rules(column));
    }
    let keys = |columns: &[(&Key, &Column)]| {
        columns
            .iter()
            .map(|(key, _)| (*key).clone())
            .collect::<BTreeSet<Key>>()
    };
    let mut sets: Vec<_> = always.chunks(1).map(keys).collect();
    sets.extend((!sometimes.is_empty()).then(|| keys(&[always, sometimes].concat())));
    sets
}

fn percent(part: usize, whole: usize) -> usize {
    100 * part / whole.max(1)
}

/// Whether the `values` are decided by the reels beside them, and differ between a win and a loss.
fn follows_reels(values: &[(Reels, i64)]) -> bool {
    let pairs: BTreeSet<(Match, i64)> = values
        .iter()
        .map(|&(reels, sum)| (Match::of(reels), sum))
        .collect();
    let matches: BTreeSet<Match> = pairs.iter().map(|&(kind, _)| kind).collect();
    let sums: BTreeSet<i64> = pairs.iter().map(|&(_, sum)| sum).collect();
    let is_constant = sums.len() == 1 && matches.len() > 1 && matches.contains(&Match::NoneAlike);
    !values.is_empty() && pairs.len() <= matches.len() + 1 && !is_constant
}
