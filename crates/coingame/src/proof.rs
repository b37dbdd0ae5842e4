//! `coingame prove`: the exercise's written answer, and a check of it by machine.

use std::collections::{HashSet, VecDeque};
use std::process::ExitCode;

use arcade_core::{Console, Result};

use crate::dialogue::ending;
use crate::rules::{Booth, Player, Round, Strategy, Table};

/// The check covers every good number that lasts up to this many rounds.
const MAX_ROUNDS: u64 = 1000;

/// The start of a game, and its rounds so far.
#[derive(Clone)]
struct Game {
    coins: u64,
    rounds: Vec<Round>,
}

/// Prints the argument and checks the `booth` against it. The exit code is 1 if it can lose.
pub fn prove(booth: Booth, console: &mut Console) -> Result<ExitCode> {
    show_argument(booth, console)?;
    let (size, bound) = (booth.round_size(), booth.good_number(MAX_ROUNDS));
    let strategy = match booth.strategy {
        Strategy::Best => format!("\"best\" (leave 1 mod {size})"),
        Strategy::Opposite => format!("\"opposite\" (take {size} - t)"),
        Strategy::Same => "\"same\" (take t)".to_owned(),
    };
    writeln!(
        console,
        "\nChecking the strategy {strategy} against every move of the customer,"
    )?;
    writeln!(
        console,
        "for every n up to {bound} that meets the precondition."
    )?;
    match shortest_loss(booth) {
        None => writeln!(console, "The booth wins every game.").map(|()| ExitCode::SUCCESS),
        Some(game) => show_loss(&game, console).map(|()| ExitCode::FAILURE),
    }
}

fn show_argument(booth: Booth, console: &mut Console) -> Result {
    let (max_take, size) = (booth.max_take, booth.round_size());
    writeln!(
        console,
        "\
A turn takes 1 to {max_take} coins. There are n coins at the start, and i are left.

Precondition: n mod {size} = 1.
  The booth lays the coins out, so it can choose such an n.
Strategy: when the customer takes t, take {size} - t.
  As t is 1 to {max_take}, so is {size} - t: the reply is always allowed.
Loop invariant: at the customer's turn, i > 0 and i mod {size} = 1.
  It holds at the start, by the precondition. A round is played only while
  i > {size} and removes {size} coins, so i stays above 0 and keeps its remainder.
Progress: each round removes {size} coins.
  So i falls in every round, and the loop ends after (n - 1) / {size} of them.
Exit condition: i <= {size}.
  A falling i plainly gets there. It could step over a test for exactly 1.
Postcondition: i = 1, and it is the customer's turn.
  The invariant and the exit condition give 0 < i <= {size} and i mod {size} = 1.
  Only i = 1 fits, so the customer must take the last coin."
    )
}

/// A game with the fewest rounds that the `booth` loses from a good number, if there is one.
///
/// The search is breadth first, from all the good numbers at once, and visits each table once. With
/// one coin there is nothing to search: the customer must take it.
fn shortest_loss(booth: Booth) -> Option<Game> {
    let starts = (1..=MAX_ROUNDS).map(|rounds| booth.good_number(rounds));
    let mut seen: HashSet<Table> = starts.clone().map(Table::new).collect();
    let mut waiting: VecDeque<Game> = starts
        .map(|coins| Game {
            coins,
            rounds: Vec::new(),
        })
        .collect();
    while let Some(game) = waiting.pop_front() {
        let table = game.table();
        for round in (1..=booth.max_take_from(table)).map(|take| booth.round(table, take)) {
            if seen.insert(round.table) {
                let mut longer = game.clone();
                longer.rounds.push(round);
                match round.table.winner() {
                    Some(Player::Customer) => return Some(longer),
                    Some(Player::Booth) => {}
                    None => waiting.push_back(longer),
                }
            }
        }
    }
    None
}

fn show_loss(game: &Game, console: &mut Console) -> Result {
    writeln!(
        console,
        "This strategy does not keep the invariant, and can lose. The shortest such game:\n"
    )?;
    writeln!(console, "There are {} coins.", game.coins)?;
    for round in &game.rounds {
        write!(console, "You take {}. ", round.customer_took)?;
        if let Some(coins) = round.booth_took {
            write!(console, "I take {coins}. ")?;
        }
        writeln!(console, "Coins left: {}", round.table.left)?;
    }
    let ending = ending(game.table(), Player::Customer);
    writeln!(console, "**** {ending} ****")
}

impl Game {
    fn table(&self) -> Table {
        self.rounds
            .last()
            .map_or(Table::new(self.coins), |round| round.table)
    }
}
