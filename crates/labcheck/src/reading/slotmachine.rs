//! Putting the lines of a slot machine together into pulls, and the balances between them.

use std::collections::BTreeSet;

use slotmachine::{Reels, Symbol};

use super::slotmachine_line::{Amount, Role, amounts, symbols, tells_of_loss};
use super::tokens::{Kind, Token, tokens};
use super::{Shown, most_common};

/// A table of payouts has at most this many rows that look like pulls.
const MOST_TABLE_ROWS: usize = 12;

/// What a transcript shows of a game.
#[derive(Debug)]
pub struct Game {
    pub pulls: Vec<Pull>,
    /// The balances before the first pull, between each two, and after the last.
    pub balances: Vec<Vec<Balance>>,
}

#[derive(Debug)]
pub struct Pull {
    pub line: usize,
    pub spin: Spin,
    /// The winnings that are announced.
    pub payout: Option<Shown<i64>>,
    pub is_called_loss: bool,
}

/// What the reels show.
#[derive(Clone, Debug, PartialEq)]
pub enum Spin {
    Reels(Reels),
    /// One reel shows this, which is none of the four symbols.
    Unknown(String),
    /// There are this many reels, and not three.
    Miscounted(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Balance {
    pub line: usize,
    pub dollars: i64,
    /// Whether it is worded like the balances between pulls, and not like a greeting or a farewell.
    pub is_usual: bool,
}

/// What a line says.
struct Line<'a> {
    index: usize,
    text: &'a str,
    symbols: Vec<Symbol>,
    /// The column of the first symbol.
    column: usize,
    spin: Option<Spin>,
    amounts: Vec<Amount>,
    is_loss: bool,
    has_only_symbols: bool,
}

impl Line<'_> {
    fn has(&self, role: Role) -> bool {
        self.amounts.iter().any(|amount| amount.role == role)
    }
}

/// Gives the ways to read `texts`, the likeliest first.
///
/// They differ in which reels are rows of a table of payouts, and in what sums without words are.
pub fn read(texts: &[String]) -> Vec<Game> {
    let mut lines: Vec<Line> = texts
        .iter()
        .enumerate()
        .filter(|(_, text)| !text.is_empty())
        .map(read_line)
        .collect();
    if lines.iter().any(|line| line.spin.is_some()) {
        find_unknown_symbols(&mut lines);
    }
    join_single_reels(&mut lines);
    find_miscounted_reels(&mut lines);
    let mut games = readings(&lines, texts);
    // In a short game, the sums of a table can outnumber the balances, so both readings are kept.
    if has_mostly_bare_amounts(&lines) {
        name_bare_amounts(&mut lines);
        games.extend(readings(&lines, texts));
    }
    games
}

/// A game for each length that a table of payouts may have.
fn readings(lines: &[Line], texts: &[String]) -> Vec<Game> {
    let rows = possible_table_rows(lines);
    let mut games: Vec<Game> = (0..=rows.len())
        .map(|count| assemble(lines, &rows[..count], texts))
        .collect();
    if rows.len() > 1 {
        // Most rows of a table are three alike, and few first pulls are.
        games.sort_by_key(Game::opens_with_three_alike);
    }
    games
}

fn read_line((index, text): (usize, &String)) -> Line<'_> {
    let tokens = tokens(text);
    let found = symbols(&tokens);
    let symbols: Vec<Symbol> = found.iter().map(|&(_, symbol)| symbol).collect();
    Line {
        index,
        text,
        column: found.first().map_or(0, |&(first, _)| tokens[first].start),
        spin: Reels::try_from(&symbols[..]).ok().map(Spin::Reels),
        amounts: amounts(&tokens),
        is_loss: tells_of_loss(&tokens),
        has_only_symbols: tokens.iter().filter(|token| !token.is_mark()).count() == symbols.len(),
        symbols,
    }
}

/// Finds the lines that are laid out like the reels, but hold something else on one of them.
fn find_unknown_symbols(lines: &mut [Line]) {
    let layout_of = |line: &Line| {
        let tokens = tokens(line.text);
        let places: Vec<usize> = symbols(&tokens).iter().map(|&(index, _)| index).collect();
        (layout(&tokens, &places), places)
    };
    let Some((usual, places)) = most_common(
        lines
            .iter()
            .filter(|line| line.spin.is_some())
            .map(layout_of),
    ) else {
        return;
    };
    let has_marks = usual.len() > places.len();
    for line in lines.iter_mut().filter(|line| line.spin.is_none()) {
        let least_known = if has_marks { 1 } else { 2 };
        if !(least_known..places.len()).contains(&line.symbols.len()) {
            continue;
        }
        let tokens = tokens(line.text);
        let known = symbols(&tokens);
        let unknown = places
            .iter()
            .find(|&&place| known.iter().all(|&(index, _)| index != place));
        if let Some(token) = unknown.and_then(|&place| tokens.get(place))
            && layout(&tokens, &places) == usual
        {
            line.spin = Some(Spin::Unknown(token.text.clone()));
        }
    }
}

/// The shapes of `tokens` up to the last of `places`, with those places left blank.
fn layout(tokens: &[Token], places: &[usize]) -> Vec<String> {
    let length = places.last().map_or(0, |last| last + 1);
    let shape = |(index, token): (usize, &Token)| {
        if places.contains(&index) {
            String::new()
        } else {
            token.shape().to_owned()
        }
    };
    tokens.iter().take(length).enumerate().map(shape).collect()
}

/// Reads three lines of one symbol each as a pull, if that is how most pulls are shown.
fn join_single_reels(lines: &mut [Line]) {
    let is_single = |line: &Line| line.symbols.len() == 1 && line.amounts.is_empty();
    let singles = lines.iter().filter(|line| is_single(line)).count();
    if singles <= 3 * lines.iter().filter(|line| line.spin.is_some()).count() {
        return;
    }
    for group in lines.chunk_by_mut(|left, right| is_single(left) && is_single(right)) {
        if let [left, middle, right, ..] = group {
            right.spin = Some(Spin::Reels([
                left.symbols[0],
                middle.symbols[0],
                right.symbols[0],
            ]));
        }
    }
}

/// In a game without any three reels, finds the lines that hold nothing but another number of them.
fn find_miscounted_reels(lines: &mut [Line]) {
    let is_reels = |line: &Line| line.has_only_symbols && line.symbols.len() > 1;
    if lines.iter().all(|line| line.spin.is_none())
        && lines.iter().filter(|line| is_reels(line)).count() > 1
    {
        for line in lines.iter_mut().filter(|line| is_reels(line)) {
            line.spin = Some(Spin::Miscounted(line.symbols.len()));
        }
    }
}

/// Whether the game seldom names a balance, and often shows a sum without words.
fn has_mostly_bare_amounts(lines: &[Line]) -> bool {
    let count = |role: Role| lines.iter().filter(|line| line.has(role)).count();
    let pulls = lines.iter().filter(|line| line.spin.is_some()).count();
    2 * count(Role::Balance) < pulls && 2 * count(Role::Unnamed) > pulls
}

/// Takes the sums without words for the balance.
fn name_bare_amounts(lines: &mut [Line]) {
    let amounts = lines.iter_mut().flat_map(|line| &mut line.amounts);
    amounts
        .filter(|amount| amount.role == Role::Unnamed)
        .for_each(|amount| amount.role = Role::Balance);
}

/// The first lines of reels, if they may be a table: no balance parts them, and one is three alike.
fn possible_table_rows(lines: &[Line]) -> Vec<usize> {
    let from_first = lines.iter().skip_while(|line| line.spin.is_none());
    let block = from_first.take_while(|line| !line.has(Role::Balance));
    let rows: Vec<&Line> = block
        .filter(|line| line.spin.is_some())
        .take(MOST_TABLE_ROWS)
        .collect();
    let is_three_alike =
        |line: &&Line| line.symbols.iter().all(|&symbol| symbol == line.symbols[0]);
    let is_legend = |line: &&Line| {
        !line.has_only_symbols
            && line.amounts.is_empty()
            && tokens(line.text).iter().any(|token| token.is("and or"))
    };
    if rows.iter().any(|row| is_three_alike(row) || is_legend(row)) {
        rows.iter().map(|line| line.index).collect()
    } else {
        Vec::new()
    }
}

/// Makes a game of `lines`, where the lines with the indexes `table` are no pulls.
fn assemble(lines: &[Line], table: &[usize], texts: &[String]) -> Game {
    let is_pull = |line: &Line| line.spin.is_some() && !table.contains(&line.index);
    // What is said of payouts before any pull is a table, there and wherever it is printed again.
    let opening = lines.iter().take_while(|line| !is_pull(line));
    let rules: BTreeSet<&str> = opening
        .filter(|line| !line.amounts.is_empty() && !line.has(Role::Balance))
        .map(|line| line.text)
        .collect();
    let mut game = Game {
        pulls: Vec::new(),
        balances: vec![Vec::new()],
    };
    for line in lines
        .iter()
        .filter(|line| !rules.contains(line.text) && !table.contains(&line.index))
    {
        let (before, after): (Vec<&Amount>, Vec<&Amount>) = line
            .amounts
            .iter()
            .partition(|amount| amount.column < line.column && amount.role == Role::Balance);
        before
            .into_iter()
            .for_each(|amount| game.add_amount(line.index, amount));
        if let Some(spin) = &line.spin {
            game.add_spin(line.index, spin);
        }
        after
            .into_iter()
            .for_each(|amount| game.add_amount(line.index, amount));
        if let Some(pull) = game.pulls.last_mut() {
            pull.is_called_loss |= line.is_loss;
        }
    }
    game.mark_usual_balances(texts);
    game
}

impl Game {
    /// Whether some pull's winnings are announced only after the next balance.
    pub fn has_payout_below_balance(&self) -> bool {
        self.pulls
            .iter()
            .zip(&self.balances[1..])
            .any(|(pull, balances)| {
                pull.payout
                    .zip(balances.first())
                    .is_some_and(|(payout, balance)| payout.line >= balance.line)
            })
    }

    fn opens_with_three_alike(&self) -> bool {
        let first = self.pulls.first().map(|pull| &pull.spin);
        matches!(first, Some(Spin::Reels([left, middle, right])) if left == middle && middle == right)
    }

    fn add_spin(&mut self, line: usize, spin: &Spin) {
        // Reels that follow reels at once are an animation, or a verdict that shows them again.
        if let Some(last) = self.pulls.last_mut()
            && self.balances.last().is_some_and(Vec::is_empty)
            && last.payout.is_none()
            && !last.is_called_loss
        {
            if matches!(spin, Spin::Reels(_)) {
                (last.line, last.spin) = (line, spin.clone());
            }
            return;
        }
        self.pulls.push(Pull {
            line,
            spin: spin.clone(),
            payout: None,
            is_called_loss: false,
        });
        self.balances.push(Vec::new());
    }

    fn add_amount(&mut self, line: usize, amount: &Amount) {
        let dollars = amount.dollars;
        match (amount.role, self.pulls.last_mut(), self.balances.last_mut()) {
            (Role::Balance, _, Some(balances)) => balances.push(Balance {
                line,
                dollars,
                is_usual: false,
            }),
            (Role::Payout, Some(pull), _) if dollars >= 0 && !pull.is_called_loss => {
                pull.payout.get_or_insert(Shown {
                    line,
                    value: dollars,
                });
            }
            _ => {}
        }
    }

    fn mark_usual_balances(&mut self, texts: &[String]) {
        let wording = |balance: &Balance| -> Vec<String> {
            let words = tokens(&texts[balance.line])
                .into_iter()
                .filter(|token| token.kind == Kind::Word);
            words
                .filter(|word| symbols(std::slice::from_ref(word)).is_empty())
                .map(|word| word.text)
                .collect()
        };
        let between = self
            .balances
            .iter()
            .take(self.pulls.len())
            .skip(1)
            .flatten();
        let usual: BTreeSet<Vec<String>> = between.map(wording).collect();
        for balance in self.balances.iter_mut().flatten() {
            balance.is_usual = usual.is_empty() || usual.contains(&wording(balance));
        }
    }
}
