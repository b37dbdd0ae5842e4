//! Judging a run of `slotmachine`: its reels, its start and its end.

use slotmachine::{GOAL, Reels, STARTING_MONEY, SYMBOLS, can_play, winnings};

use super::findings::{Certainty, Findings};
use super::slotmachine_money::{COST, Turn, judge_money};
use crate::reading::Shown;
use crate::reading::slotmachine::{Balance, Game, Spin, read};
use crate::rubric::Edge;
use crate::rubric::Requirement::{FairReels, PlaysWhileAble, PullCost, StartingMoney};
use crate::transcript::Transcript;

const START: i64 = STARTING_MONEY as i64;

/// When a program shows the balance.
#[derive(Clone, Copy, PartialEq)]
enum Timing {
    /// Between pulls, as the handout does.
    Settled,
    /// After paying for the pull below it.
    PaidAhead,
    /// After paying for the pull above it, without the winnings.
    BeforeWinnings,
}

/// Which of several balances between two pulls counts.
#[derive(Clone, Copy)]
enum Pick {
    First,
    Last,
}

pub fn judge(transcript: &Transcript) -> Findings {
    let games = read(&transcript.lines);
    let played = games.iter().filter(|game| !game.pulls.is_empty());
    let readings = played.map(|game| judge_game(game, transcript));
    readings.min_by_key(blame).unwrap_or_default()
}

/// Orders the readings of a run, the kindest first.
fn blame(findings: &Findings) -> (bool, usize, bool) {
    let misses = |requirement| !findings.seen.contains(&requirement);
    (
        misses(PullCost),
        findings.problems.len(),
        misses(StartingMoney),
    )
}

fn judge_game(game: &Game, transcript: &Transcript) -> Findings {
    let mut findings = Findings::of_read_run();
    let Some(reels) = judge_reels(game, &mut findings) else {
        return findings;
    };
    let shown = game.balances.iter().filter(|between| !between.is_empty());
    if 2 * shown.count() <= reels.len() {
        findings.doubt(
            PullCost,
            game.pulls[0].line,
            "The player's money could not be found between the pulls.",
        );
        return findings;
    }
    let styles = [Timing::Settled, Timing::PaidAhead, Timing::BeforeWinnings].into_iter();
    let styles = styles
        .filter(|&timing| timing != Timing::BeforeWinnings || game.has_payout_below_balance());
    let styles = styles.flat_map(|timing| [(timing, Pick::Last), (timing, Pick::First)]);
    let readings = styles.map(|(timing, pick)| judge_style(game, &reels, timing, pick, transcript));
    let mut findings = readings.min_by_key(blame).unwrap_or(findings);
    reels
        .iter()
        .flatten()
        .for_each(|&symbol| findings.draw(symbol, &SYMBOLS));
    findings
}

/// Gives the reels of all pulls, unless one has others than the rules allow.
fn judge_reels(game: &Game, findings: &mut Findings) -> Option<Vec<Reels>> {
    let mut all = Vec::new();
    for pull in &game.pulls {
        match &pull.spin {
            Spin::Reels(reels) => all.push(*reels),
            Spin::Miscounted(count) => findings.fail(
                FairReels,
                pull.line,
                format!("A pull should show three reels, not {count}."),
            ),
            Spin::Unknown(name) if may_stand_for_symbol(name) => {
                findings.doubt(
                    FairReels,
                    pull.line,
                    "One of these symbols could not be read.",
                );
            }
            Spin::Unknown(name) => {
                let message = format!(
                    "{} is not one of the symbols, which are heart, bar, cherry and bell.",
                    arcade_core::quote(name)
                );
                findings.fail(FairReels, pull.line, message);
            }
        }
    }
    (all.len() == game.pulls.len()).then_some(all)
}

/// Whether `name` may be a picture, an abbreviation or a misspelling of a symbol.
fn may_stand_for_symbol(name: &str) -> bool {
    let begins_alike = |symbol: String| {
        name.chars()
            .zip(symbol.chars())
            .take(2)
            .all(|(left, right)| left == right)
    };
    !name.starts_with(|c: char| c.is_ascii_alphanumeric())
        || SYMBOLS.iter().map(ToString::to_string).any(begins_alike)
}

fn judge_style(
    game: &Game,
    reels: &[Reels],
    timing: Timing,
    pick: Pick,
    transcript: &Transcript,
) -> Findings {
    let mut findings = Findings::of_read_run();
    if timing != Timing::Settled {
        findings
            .notes
            .insert("The balance is shown after paying. The handout shows it before.");
    }
    let money = money(game, reels, timing, pick, transcript);
    let turn = |(index, &spun): (usize, &Reels)| {
        let pull = &game.pulls[index];
        let before = money[index].map(|shown| shown.value);
        let explains_the_end = |said: i64| {
            let is_able_with = |won: i64| before.is_some_and(|money| is_able(money - COST + won));
            is_able_with(winnings(spun) as i64) && !is_able_with(said)
        };
        // Below the next balance, or in the farewell, a sum that is won may not be this pull's.
        let is_of_this_pull = |said: &Shown<i64>| match game.balances[index + 1].first() {
            Some(balance) => said.line <= balance.line && said.value < GOAL as i64 - START,
            None => index + 1 < reels.len() || explains_the_end(said.value),
        };
        Turn {
            line: pull.line,
            reels: spun,
            said: pull.payout.filter(is_of_this_pull),
            is_called_loss: pull.is_called_loss,
            before,
            after: money[index + 1],
        }
    };
    let mut turns: Vec<Turn> = reels.iter().enumerate().map(turn).collect();
    judge_start(game, money[0], &mut turns, &mut findings);
    judge_money(&turns, &mut findings);
    judge_going_on(&turns, transcript, &mut findings);
    findings
}

/// The player's money before each pull and after the last, wherever it is shown.
fn money(
    game: &Game,
    reels: &[Reels],
    timing: Timing,
    pick: Pick,
    transcript: &Transcript,
) -> Vec<Option<Shown<i64>>> {
    let won_before = |index: usize| {
        index
            .checked_sub(1)
            .map_or(0, |last| winnings(reels[last]) as i64)
    };
    let settled = |index: usize, balance: &Balance| {
        let unshown = match timing {
            Timing::PaidAhead if index < reels.len() => COST,
            Timing::BeforeWinnings => won_before(index),
            _ => 0,
        };
        Shown {
            line: balance.line,
            value: balance.dollars + unshown,
        }
    };
    let picked = |index: usize, balances: &[Balance]| {
        let mut usual = balances.iter().filter(|balance| balance.is_usual);
        let balance = match pick {
            Pick::First => usual.next(),
            Pick::Last => usual.next_back(),
        };
        balance.map(|balance| settled(index, balance))
    };
    let mut money: Vec<_> = game
        .balances
        .iter()
        .enumerate()
        .map(|(index, balances)| picked(index, balances))
        .collect();
    // A greeting or a farewell has many sums that are not the balance, so only a right one counts.
    let last = reels.len();
    let showing = |index: usize, value: i64| {
        let balance = game.balances[index]
            .iter()
            .find(|balance| balance.dollars == value)?;
        Some(Shown {
            line: balance.line,
            value,
        })
    };
    if money[0].is_none() || timing == Timing::Settled && game.balances[0].len() > 1 {
        money[0] = showing(0, START).or(money[0]);
    }
    let expected = money[last - 1].map(|before| before.value - COST + won_before(last));
    let shown = money[last].filter(|_| transcript.is_whole());
    money[last] = expected
        .and_then(|expected| showing(last, expected))
        .or(shown);
    money
}

fn judge_start(
    game: &Game,
    shown: Option<Shown<i64>>,
    turns: &mut [Turn],
    findings: &mut Findings,
) {
    let first = &turns[0];
    let before_first = first.after.map(|after| Shown {
        line: after.line,
        value: after.value + COST - winnings(first.reels) as i64,
    });
    let is_first_usual = game.balances[0].iter().any(|balance| balance.is_usual);
    // Where only a greeting gives the start, the first pull shows whether it is true.
    let is_first_sound = turns[1..]
        .iter()
        .any(|turn| winnings(turn.reels) == winnings(first.reels))
        && turns[1..].iter().all(Turn::adds_up);
    let start = if is_first_usual {
        shown
    } else {
        before_first.filter(|start| is_first_sound || start.value == START)
    };
    if !is_first_usual {
        turns[0].before = start.map(|start| start.value);
    }
    findings.seen.extend(start.map(|_| StartingMoney));
    if let Some(start) = start.filter(|start| start.value != START) {
        findings.fail(
            StartingMoney,
            start.line,
            format!(
                "The player starts with ${}, and should start with ${START}.",
                start.value
            ),
        );
    }
}

/// Whether the game goes on with this much `money`.
fn is_able(money: i64) -> bool {
    u64::try_from(money).is_ok_and(can_play)
}

fn judge_going_on(turns: &[Turn], transcript: &Transcript, findings: &mut Findings) {
    for turn in turns {
        let Some(money) = turn.before else { continue };
        findings
            .edges
            .extend(u64::try_from(money).map(Edge::Balance));
        if !is_able(money) {
            let why = if money < COST {
                format!("cannot pay the ${COST}")
            } else {
                format!("has reached ${GOAL}")
            };
            let message = format!(
                "With ${money} the player {why}, so the game should stop, but there is another pull."
            );
            findings.fail(PlaysWhileAble, turn.line, message);
            return;
        }
    }
    let last = &turns[turns.len() - 1];
    let (certainty, line, money) = match (last.after, last.before) {
        _ if !transcript.is_whole() => return,
        (Some(after), _) => (Certainty::Sure, after.line, after.value),
        // A wrong payout on the last pull would look the same, unless it is announced.
        (None, Some(before)) => (
            Certainty::Likely,
            last.line,
            before - COST
                + last
                    .said
                    .map_or(winnings(last.reels) as i64, |said| said.value),
        ),
        (None, None) => {
            let message = "The money with which the game ends could not be found.";
            return findings.doubt(PlaysWhileAble, last.line, message);
        }
    };
    findings.seen.insert(PlaysWhileAble);
    findings
        .edges
        .extend(u64::try_from(money).map(Edge::Balance));
    if is_able(money) {
        let message = format!(
            "The game stops with ${money}. It should go on while the player has at least ${COST} and less than ${GOAL}."
        );
        findings.add(PlaysWhileAble, certainty, line, message);
    }
}
