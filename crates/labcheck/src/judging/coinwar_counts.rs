//! Judging the coins that `coinwar` shows, which programs print at different moments.

use coinwar::{Coins, Player, round_winner};

use super::findings::Findings;
use crate::reading::coinwar::{Count, Game, Round, other};
use crate::reading::echoed_answer;
use crate::rubric::Requirement::{AsksCoins, Counts, RoundWinner};
use crate::transcript::Transcript;

/// Whom the program pays for a round.
#[derive(Clone, Copy, PartialEq)]
enum Payee {
    /// The player that the rules name.
    Winner,
    /// The player that the program names, or the loser if it names none.
    Named,
}

/// Which counts a program shows, seen from where it prints them.
#[derive(Clone, Copy, PartialEq)]
enum Timing {
    Current,
    /// Those after the flip, printed above it.
    Ahead,
    /// Those before the flip, printed below it.
    Behind,
}

/// One way to explain the counts that are shown.
struct Account {
    payee: Payee,
    timing: Timing,
    /// The coins at the start and after each round, up to the end of the game.
    history: Vec<Coins>,
}

/// The rule for the faces of `round`, as a sentence without its full stop.
pub fn rule(round: &Round) -> String {
    let [first, second] = round.faces;
    let likeness = if first == second {
        "the same"
    } else {
        "different"
    };
    format!(
        "{first} and {second} are {likeness}, so {} wins the round",
        round_winner(round.faces)
    )
}

/// Gives the coins at the start and after each round, if some account explains all the counts.
pub fn judge_counts(
    game: &Game,
    transcript: &Transcript,
    findings: &mut Findings,
) -> Option<Vec<Coins>> {
    let echo = || u64::try_from(echoed_answer(&transcript.lines[..game.start])?).ok();
    let answer = transcript.answer().or_else(echo);
    let first_line = game.rounds[0].line;
    if transcript.run.as_ref().is_some_and(|run| run.left_answer) {
        let message = "The program began the game without reading the answer. It should ask for the coins first.";
        findings.fail(AsksCoins, game.start, message.to_owned());
    }
    let shown_start = shown_start(game);
    let starts: Vec<u64> = answer.into_iter().chain(shown_start).collect();
    if starts.is_empty() || game.counts.len() < game.rounds.len() {
        if game.has_other_numbers || !game.counts.is_empty() || game.rounds[0].number.is_none() {
            findings.doubt(
                Counts,
                first_line,
                "The players' coins could not be found in each round.",
            );
        } else {
            findings.fail(
                Counts,
                first_line,
                "Each round should show how many coins A and B have.".to_owned(),
            );
        }
        return None;
    }
    findings.seen.extend([Counts, RoundWinner]);
    let Some(account) =
        accounts(game, &starts).find(|account| account.first_misfit(game).is_none())
    else {
        blame_counts(game, starts[0], findings);
        return None;
    };
    let start = account.history[0].a;
    if let Some(answer) = answer.filter(|&answer| answer != start) {
        let message = format!(
            "The answer was {answer}, but each player starts with {start}. Each should start with the number that is typed."
        );
        findings.fail(AsksCoins, game.counts[0].line, message);
    }
    if account.payee == Payee::Named && game.rounds[0].winner().is_none() {
        findings.fail(
            RoundWinner,
            first_line,
            format!(
                "{}, but the coin went to the other player.",
                rule(&game.rounds[0])
            ),
        );
    }
    if account.timing == Timing::Ahead
        || game.counts[0].flips > 0 && account.timing == Timing::Current
    {
        findings
            .notes
            .insert("The counts are those after each flip. The handout shows those before it.");
    }
    Some(account.history)
}

/// The coins that each player began with, going by the first counts that are shown.
fn shown_start(game: &Game) -> Option<u64> {
    let first_of = |player: Player| game.counts.iter().find(|count| count.player == player);
    let total = first_of(Player::A)?.coins + first_of(Player::B)?.coins;
    u64::try_from(total / 2).ok().filter(|&start| start > 0)
}

/// The ways to explain the counts, from the most innocent on.
fn accounts<'a>(game: &'a Game, starts: &'a [u64]) -> impl Iterator<Item = Account> + 'a {
    starts.iter().flat_map(move |&start| {
        [Payee::Winner, Payee::Named]
            .into_iter()
            .flat_map(move |payee| {
                let timings = [Timing::Current, Timing::Ahead, Timing::Behind];
                timings
                    .into_iter()
                    .map(move |timing| Account::new(game, start, payee, timing))
            })
    })
}

/// Reports the first wrong count under the account that holds longest.
fn blame_counts(game: &Game, start: u64, findings: &mut Findings) {
    let misfits: Vec<_> = accounts(game, &[start])
        .filter_map(|account| account.first_misfit(game))
        .collect();
    let Some(&(count, flips, expected)) = misfits.iter().rev().max_by_key(|(count, ..)| count.line)
    else {
        return;
    };
    let why = match flips.checked_sub(1) {
        None => format!("Each player starts with {start}"),
        Some(index) => format!(
            "In round {flips}, one coin goes from the loser to the winner. {}",
            rule(&game.rounds[index])
        ),
    };
    let message = format!(
        "{why}. That makes A={} and B={}, but {} is shown with {}.",
        expected.a, expected.b, count.player, count.coins
    );
    findings.fail(Counts, count.line, message);
}

impl Account {
    fn new(game: &Game, start: u64, payee: Payee, timing: Timing) -> Self {
        let mut coins = Coins::each(start);
        let mut history = vec![coins];
        for round in &game.rounds {
            if !coins.both_can_play() {
                break;
            }
            let winner = round_winner(round.faces);
            coins.pay(match payee {
                Payee::Winner => winner,
                Payee::Named => round.winner().map_or(other(winner), |named| named.value),
            });
            history.push(coins);
        }
        Self {
            payee,
            timing,
            history,
        }
    }

    /// The first count that is not as it should be, with the flips and the coins that it should show.
    fn first_misfit(&self, game: &Game) -> Option<(Count, usize, Coins)> {
        game.counts.iter().find_map(|&count| {
            let flips = match self.timing {
                Timing::Current => count.flips,
                Timing::Ahead => count.flips + 1,
                Timing::Behind => count.flips.saturating_sub(1),
            };
            let fits = |coins: &Coins| {
                count.coins
                    == if count.player == Player::A {
                        coins.a
                    } else {
                        coins.b
                    } as i64
            };
            let is_final =
                count.flips == game.rounds.len() && self.history.last().is_some_and(fits);
            let expected = self.history.get(flips)?;
            (!fits(expected) && !is_final).then_some((count, flips, *expected))
        })
    }
}
