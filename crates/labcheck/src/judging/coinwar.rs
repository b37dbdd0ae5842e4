//! Judging a run of `coinwar`.

use coinwar::{Coins, FACES, Player, round_winner};

use super::findings::Findings;
use super::judge_prompt;
use crate::reading::coinwar::{Count, Game, Round, other, read};
use crate::reading::echoed_answer;
use crate::rubric::Requirement::{
    AsksCoins, Counts, GameWinner, PlaysToLastCoin, RoundNumbers, RoundWinner,
};
use crate::rubric::{Edge, Lab};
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

pub fn judge(transcript: &Transcript) -> Findings {
    let game = read(&transcript.lines);
    if game.rounds.is_empty() {
        return Findings::default();
    }
    let mut findings = Findings::of_read_run();
    if let Some(line) = game.stray_line {
        findings.doubt(
            Counts,
            line,
            "These faces could not be matched with a round.",
        );
        return findings;
    }
    if game.has_short_faces {
        findings.notes.insert("The faces are shown as H and T.");
    }
    judge_prompt(Lab::Coinwar, transcript, game.start, &mut findings);
    judge_numbers(&game, &mut findings);
    for round in &game.rounds {
        round
            .faces
            .iter()
            .for_each(|&face| findings.draw(face, &FACES));
        judge_round(round, &mut findings);
    }
    // If only the last round names the wrong player, no later count shows who was paid.
    let first_misnamed = game.rounds.iter().position(is_misnamed);
    if let Some(account) = judge_counts(&game, transcript, &mut findings)
        && first_misnamed != Some(game.rounds.len() - 1)
    {
        judge_end(&game, &account.history, transcript, &mut findings);
    }
    findings
}

fn judge_numbers(game: &Game, findings: &mut Findings) {
    findings.seen.insert(RoundNumbers);
    for (expected, round) in (1..).zip(&game.rounds) {
        match round.number {
            Some(number) if number.value == expected => continue,
            Some(number) => {
                let message = format!(
                    "This is round {expected}, but it is numbered {}. Start at 1, and add 1 after each round.",
                    number.value
                );
                findings.fail(RoundNumbers, number.line, message);
            }
            None if game.has_other_numbers || game.counts.is_empty() => {
                findings.doubt(
                    RoundNumbers,
                    round.line,
                    "The number of this round could not be found.",
                );
            }
            None => findings.fail(
                RoundNumbers,
                round.line,
                format!("This round has no number. It should be headed \"Round {expected}\"."),
            ),
        }
        break;
    }
}

/// The rule for the faces of `round`, as a sentence without its full stop.
fn rule(round: &Round) -> String {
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

fn is_misnamed(round: &Round) -> bool {
    round
        .winner()
        .is_some_and(|named| named.value != round_winner(round.faces))
}

fn judge_round(round: &Round, findings: &mut Findings) {
    if let Some(named) = round.winner() {
        findings.seen.insert(RoundWinner);
        if is_misnamed(round) {
            findings.fail(
                RoundWinner,
                named.line,
                format!(
                    "{}, but the program says that {} does.",
                    rule(round),
                    named.value
                ),
            );
        }
    }
    if let Some(called) = round.called_same
        && called.value != (round.faces[0] == round.faces[1])
    {
        let word = if called.value {
            "the same"
        } else {
            "different"
        };
        findings.fail(
            RoundWinner,
            called.line,
            format!("{}, but the program calls them {word}.", rule(round)),
        );
    }
}

/// Gives the account that explains all the counts, if there is one.
fn judge_counts(game: &Game, transcript: &Transcript, findings: &mut Findings) -> Option<Account> {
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
    Some(account)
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

fn judge_end(game: &Game, history: &[Coins], transcript: &Transcript, findings: &mut Findings) {
    let played = history.len() - 1;
    let coins = history[played];
    let state = format!(
        "After round {played}, A has {} and B has {}",
        coins.a, coins.b
    );
    if let Some(extra) = game.rounds.get(played) {
        findings.fail(
            PlaysToLastCoin,
            extra.line,
            format!("{state}, so the game is over, but the program plays another round."),
        );
    } else if transcript.is_whole() && coins.both_can_play() {
        let message =
            format!("{state}, but the game stops. It should go on until one of them has none.");
        findings.fail(PlaysToLastCoin, game.rounds[played - 1].line, message);
    } else if transcript.is_whole() {
        findings.seen.insert(PlaysToLastCoin);
        judge_winner(game, coins.game_winner(), &state, transcript, findings);
    }
}

fn judge_winner(
    game: &Game,
    winner: Player,
    state: &str,
    transcript: &Transcript,
    findings: &mut Findings,
) {
    findings.edges.insert(if winner == Player::A {
        Edge::WonByA
    } else {
        Edge::WonByB
    });
    let last_line = transcript.last_line().unwrap_or(0);
    if let Some(wrong) = game.winners.iter().find(|named| named.value != winner) {
        findings.fail(
            GameWinner,
            wrong.line,
            format!(
                "{state}, so {winner} wins the game, but the program names {}.",
                wrong.value
            ),
        );
    } else if !game.winners.is_empty() {
        findings.seen.insert(GameWinner);
    } else if game.rounds.len() == 1 {
        // The only win that is told of may be the round's or the game's.
    } else if game.unread_farewell.is_some() || !transcript.errors().is_empty() {
        let line = game.unread_farewell.unwrap_or(last_line);
        findings.doubt(
            GameWinner,
            line,
            "The winner of the game could not be read from the last lines.",
        );
    } else {
        findings.fail(
            GameWinner,
            last_line,
            format!("{state}, but the program does not say that {winner} wins the game."),
        );
    }
}
