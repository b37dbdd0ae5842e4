//! Judging the numbers of a coin war. Each column of numbers is compared with what the rules give.

use std::collections::BTreeMap;

use coinwar::{Coins, Player, round_winner};

use super::claims::{only_player, other, player, tells_of_result};
use super::reader::Game;
use super::{ASKS, COUNTS, PLAYERS, ROUND_NUMBERS, ROUND_WINNER};
use crate::grading::{Certainty, Findings};
use crate::reading::{Token, has, numbers};

/// A program may show the counts of now, those after the next flip, or those before the last.
const SHIFTS: [isize; 3] = [0, 1, -1];
/// In a game of fewer rounds, a column may fit by accident.
const CONVINCING_ROUNDS: usize = 3;

/// The numbers that have one label.
pub struct Column {
    /// The player whom the label names.
    owner: Option<Player>,
    is_called_round: bool,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy)]
struct Cell {
    line: usize,
    /// How many flips stand before it.
    flips: usize,
    value: i64,
}

/// One way in which the game may have gone.
struct Account {
    /// Whether the coins go to the player whom the rules name.
    pays_winner: bool,
    /// The coins at the start and after each round, up to the end of the game.
    history: Vec<Coins>,
}

/// Sorts the numbers of `game` into columns.
pub fn columns(game: &Game) -> Vec<Column> {
    let mut columns = BTreeMap::new();
    for (index, line) in game.lines.iter().enumerate() {
        let found = numbers(line);
        let owner_of_line =
            only_player(line).filter(|_| found.len() == 1 && !tells_of_result(line));
        for number in found {
            let owner = only_player(&number.label).filter(|_| !tells_of_result(&number.label));
            let owner = owner.or(owner_of_line);
            let column = columns.entry((number.key, owner.map(|owner| owner as u8)));
            let column = column.or_insert_with(|| Column {
                owner,
                is_called_round: number.label.last().is_some_and(|word| word.is("round")),
                cells: Vec::new(),
            });
            let flips = game
                .flips
                .partition_point(|flip| (flip.line, flip.place) < (index, number.place));
            // Above the first flip, a greeting may use the same label. The last number is the game's.
            if flips == 0 && !column.is_called_round {
                column.cells.clear();
            }
            column.cells.push(Cell {
                line: index,
                flips,
                value: number.value,
            });
        }
    }
    columns.into_values().collect()
}

/// Judges the numbers of the first `played` rounds.
pub fn judge_round_numbers(columns: &[Column], played: usize, findings: &mut Findings) {
    findings.seen.insert(ROUND_NUMBERS);
    if columns
        .iter()
        .any(|column| column.first_misnumbered(played).is_none())
    {
        return;
    }
    let called_round = columns.iter().filter(|column| column.is_called_round);
    let numbered = called_round.filter(|column| column.cells.len() >= played.max(2));
    match numbered
        .filter_map(|column| column.first_misnumbered(played))
        .next()
    {
        Some((expected, Some(cell))) => {
            let message = format!(
                "This is round {expected}, but it is numbered {}. Start at 1, and add 1 after each round.",
                cell.value
            );
            findings.fail(ROUND_NUMBERS, cell.line, message);
        }
        _ if played > 1 => {
            findings.note("The rounds have no numbers. The handout's sample counts them.")
        }
        _ => {}
    }
}

/// Gives the coins at the start and after each round, if some account explains the counts.
///
/// `named` holds the player who is said to win each round.
pub fn judge_counts(
    game: &Game,
    columns: &[Column],
    named: &[Option<Player>],
    answer: Option<u64>,
    findings: &mut Findings,
) -> Option<Vec<Coins>> {
    let accounts_from =
        |start: u64| [true, false].map(|pays_winner| Account::new(game, named, start, pays_winner));
    let mut accounts = answer
        .into_iter()
        .chain(shown_starts(columns))
        .flat_map(accounts_from);
    let Some(account) = accounts.find(|account| account.explains(columns)) else {
        let start = answer.or_else(|| shown_starts(columns).next());
        blame_counts(
            game,
            columns,
            start.map(accounts_from).as_ref().map_or(&[], |both| both),
            findings,
        );
        return None;
    };
    let is_convincing = account.history.len() > CONVINCING_ROUNDS;
    findings.seen.extend(
        [COUNTS, ROUND_WINNER].into_iter().filter(|_| {
            is_convincing || answer.is_none_or(|answer| answer == account.history[0].a)
        }),
    );
    let certainty = if is_convincing {
        Certainty::Sure
    } else {
        Certainty::Likely
    };
    let (start, first) = (account.history[0].a, &game.flips[0]);
    if let Some(answer) = answer.filter(|&answer| answer != start) {
        let message = format!(
            "The answer was {answer}, but each player starts with {start}. Each should start with the number that is typed."
        );
        findings.add(ASKS, certainty, first.line, message);
    }
    if !account.pays_winner && named[0].is_none() {
        let message = format!("{}, but the coin went to the other player.", first.rule());
        findings.add(ROUND_WINNER, certainty, first.line, message);
    }
    Some(account.history)
}

/// The coins that each player may have begun with, going by the first counts that are shown.
fn shown_starts(columns: &[Column]) -> impl Iterator<Item = u64> {
    let early = columns
        .iter()
        .map(|column| column.cells[0])
        .filter(|cell| cell.flips <= 1);
    let mut starts: Vec<i64> = early
        .flat_map(|cell| [cell.value, cell.value - 1])
        .collect();
    starts.truncate(4 * SHIFTS.len());
    starts
        .into_iter()
        .filter_map(|start| u64::try_from(start).ok().filter(|&start| start > 0))
}

/// Reports the first wrong count, if the counts are plainly labelled and plainly belong to rounds.
fn blame_counts(game: &Game, columns: &[Column], accounts: &[Account], findings: &mut Findings) {
    let rounds = game.flips.len();
    let is_regular = |column: &&Column| column.rounds_shown(rounds) + 1 >= rounds;
    let changes = |column: &&Column| {
        column
            .cells
            .iter()
            .any(|cell| cell.value != column.cells[0].value)
    };
    let longest_fit = |account: &Account, owner: Player| {
        let owned = columns
            .iter()
            .filter(is_regular)
            .filter(|column| column.owner == Some(owner));
        let misfits =
            owned.flat_map(|column| SHIFTS.map(|shift| account.first_misfit(column, owner, shift)));
        misfits
            .rev()
            .max_by_key(|misfit| misfit.map_or(usize::MAX, |(cell, _)| cell.flips))
    };
    let first_misfit = |account| {
        let misfits = [
            longest_fit(account, Player::A)?,
            longest_fit(account, Player::B)?,
        ];
        let misfits = misfits
            .into_iter()
            .zip(PLAYERS)
            .filter_map(|(misfit, owner)| Some((misfit?, owner)));
        misfits
            .min_by_key(|((cell, _), _)| cell.line)
            .map(|(misfit, owner)| (misfit, owner, account))
    };
    let misfit = accounts
        .iter()
        .rev()
        .filter_map(first_misfit)
        .max_by_key(|((cell, _), ..)| cell.line);
    if let Some(((cell, flips), owner, account)) = misfit {
        let why = match flips.checked_sub(1) {
            None => format!("Each player starts with {}", account.history[0].a),
            Some(index) => format!(
                "In round {flips}, one coin goes from the loser to the winner. {}",
                game.flips[index].rule()
            ),
        };
        let Coins { a, b } = account.history[flips];
        let message = format!(
            "{why}. That makes A={a} and B={b}, but {owner} is shown with {}.",
            cell.value
        );
        return findings.fail(COUNTS, cell.line, message);
    }
    let is_round_number = |column: &&Column| column.first_misnumbered(rounds).is_none();
    let unexplained = columns
        .iter()
        .filter(changes)
        .filter(|column| !is_round_number(column));
    // A line that names a player and says nothing known may be a drawing of the coins.
    let may_draw_coins = |line: &Vec<Token>| {
        line.iter().any(|token| player(token).is_some())
            && !line.iter().any(|token| token.draw().is_some())
            && !tells_of_result(line)
            && !has(line, "gets takes")
    };
    let first_line = game.flips[0].line;
    let is_all_read =
        unexplained.count() == 0 && !game.lines[first_line..].iter().any(may_draw_coins);
    if is_all_read && rounds >= CONVINCING_ROUNDS {
        let message = "Each round should show how many coins A and B have.";
        findings.fail(COUNTS, first_line, message.to_owned());
    } else {
        findings.doubt(
            COUNTS,
            first_line,
            "The players' coins could not be found in each round.",
        );
    }
}

impl Column {
    /// In how many of the gaps around the first `rounds` flips it has a number.
    fn rounds_shown(&self, rounds: usize) -> usize {
        let gaps = self.cells.chunk_by(|left, right| left.flips == right.flips);
        gaps.filter(|gap| gap[0].flips <= rounds).count()
    }

    /// The first of `played` rounds that it does not count, with the number that stands instead.
    fn first_misnumbered(&self, played: usize) -> Option<(i64, Option<Cell>)> {
        let repeats = |left: &Cell, right: &Cell| left.value == right.value;
        let mut cells: Vec<Cell> = self.cells.chunk_by(repeats).map(|same| same[0]).collect();
        // The counts before the first flip may be headed "Round 0".
        if cells[0].value == 0
            && cells.len() > played
            && cells[1].flips <= 1
            && cells[played].flips == played
        {
            cells.remove(0);
        }
        let is_counted = |round: usize| {
            cells
                .get(round)
                .is_some_and(|cell| cell.value.abs() == round as i64 + 1)
        };
        let round = (0..played).find(|&round| !is_counted(round))?;
        Some((
            round as i64 + 1,
            cells.get(round).or(self.cells.get(round)).copied(),
        ))
    }
}

impl Account {
    fn new(game: &Game, named: &[Option<Player>], start: u64, pays_winner: bool) -> Self {
        let mut coins = Coins::each(start);
        let mut history = vec![coins];
        for (flip, named) in game.flips.iter().zip(named) {
            if !coins.both_can_play() {
                break;
            }
            let winner = round_winner(flip.faces);
            coins.pay(if pays_winner {
                winner
            } else {
                named.unwrap_or(other(winner))
            });
            history.push(coins);
        }
        Self {
            pays_winner,
            history,
        }
    }

    /// Whether, in all rounds but one, some column shows each player's coins without a mistake.
    fn explains(&self, columns: &[Column]) -> bool {
        let played = self.history.len() - 1;
        PLAYERS.into_iter().all(|owner| {
            let fits = |column: &&Column| {
                column.owner != Some(other(owner))
                    && SHIFTS
                        .iter()
                        .any(|&shift| self.first_misfit(column, owner, shift).is_none())
            };
            let mut is_shown = vec![false; played + 1];
            for cell in columns.iter().filter(fits).flat_map(|column| &column.cells) {
                is_shown
                    .get_mut(cell.flips)
                    .into_iter()
                    .for_each(|shown| *shown = true);
            }
            is_shown.iter().filter(|&&shown| shown).count() >= played
        })
    }

    /// The first number of `column` that is not `owner`'s coins, with the flips that it is after.
    fn first_misfit(&self, column: &Column, owner: Player, shift: isize) -> Option<(Cell, usize)> {
        let played = self.history.len() - 1;
        let fits = |cell: &Cell, flips: usize| {
            let Coins { a, b } = self.history[flips];
            cell.value == if owner == Player::A { a } else { b } as i64
        };
        // The counts after the last round may be followed by those of a second game.
        let is_final = |cell: &Cell| cell.flips == played && (fits(cell, played) || fits(cell, 0));
        let in_game = column
            .cells
            .iter()
            .filter(|cell| cell.flips <= played && !is_final(cell));
        let mut placed =
            in_game.map(|&cell| (cell, cell.flips.saturating_add_signed(shift).min(played)));
        placed.find(|(cell, flips)| !fits(cell, *flips))
    }
}
