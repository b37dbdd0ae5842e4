//! Judging a run of `slotmachine`: its reels, its start and its end.

use arcade_core::{list, quote};

use super::money::Turn;
use super::reader::{Game, Run, Wording};
use super::rules::Reels;
use super::{CHANCE, COST, ENDING, START, SlotMachine, TWO_ALIKE};
use crate::labs::text::{Certainty, Findings};
use crate::reading::Shown;
use crate::reading::Transcript;

/// A farewell may show reels in this many ways, such as the best pull and then the last.
const MAX_SUMMARIES: usize = 3;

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

/// How much a reading holds against the program. The fields count in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Blame {
    checks_no_pull: bool,
    problems: usize,
    misses_start: bool,
}

impl Blame {
    fn of(findings: &Findings) -> Self {
        Self {
            checks_no_pull: !findings.seen.contains(&COST),
            problems: findings.problems.len(),
            misses_start: !findings.seen.contains(&START),
        }
    }
}

impl SlotMachine {
    /// Judges a run. If that finds a problem, a summary that shows reels again is left out.
    pub(super) fn judge(&self, wording: &Wording, transcript: &Transcript) -> Findings {
        let mut run = wording.read(&transcript.lines);
        let mut kindest = self.judge_run(wording, &run, transcript);
        for _ in 0..MAX_SUMMARIES {
            let Some(line) = run
                .possible_summary()
                .filter(|_| !kindest.problems.is_empty())
            else {
                break;
            };
            run = wording.read(&transcript.lines[..line]);
            let without = self.judge_run(wording, &run, transcript);
            if without.problems.is_empty() && without.over_at.is_some() {
                kindest = without;
            }
        }
        kindest
    }

    fn judge_run(&self, wording: &Wording, run: &Run, transcript: &Transcript) -> Findings {
        let reels = match read_reels(&self.symbols, wording, run) {
            Ok(reels) => reels,
            Err(findings) => return *findings,
        };
        let games = wording
            .balances
            .iter()
            .map(|keys| wording.game(run, &reels, keys));
        let games = games.flat_map(|game| self.with_and_without_test_prints(game));
        let mut kindest: Option<Findings> = None;
        for findings in games.flat_map(|game| self.readings(game, transcript)) {
            let is_flawless = findings.problems.is_empty()
                && findings.seen.contains(&START)
                && findings.seen.contains(&COST);
            kindest = kindest.into_iter().chain([findings]).min_by_key(Blame::of);
            if is_flawless {
                break;
            }
        }
        let mut findings = kindest.unwrap_or_else(|| {
            let mut findings = without_balance(wording, run);
            findings.draws = reels.concat();
            findings
        });
        if !wording.may_show_winnings
            && transcript.run.is_some()
            && transcript.is_whole()
            && findings.stopped_by.is_none()
        {
            let message =
                "Nothing was found that says what a pull has won, which the handout asks for.";
            findings.doubt(TWO_ALIKE, run.spins[0].line, message);
        }
        findings
    }

    /// The ways to read `game`, whose first or last reels may only be prints from testing `pull`.
    fn with_and_without_test_prints(&self, game: Game) -> Vec<Game> {
        let count = game.pulls.len();
        let part = |start: usize, end: usize| Game {
            pulls: game.pulls[start..end].to_vec(),
            balances: game.balances[start..=end].to_vec(),
        };
        let opens_with_frames = game.pulls[0].frames_above > 0;
        // A greeting with a balance may stand above the prints, or above a table of payouts.
        let may_open_with_test = opens_with_frames || game.balances[0].is_empty();
        let may_end_with_test =
            game.pulls[count - 1].frames_above > 0 && game.balances[count].is_empty();
        let without_first = (count > 1 && may_open_with_test).then(|| part(1, count));
        let without_last = (count > 1 && may_end_with_test).then(|| part(0, count - 1));
        // Of readings that are equally kind, the first counts.
        let games = if opens_with_frames {
            [without_first, Some(game), without_last]
        } else {
            [Some(game), without_first, without_last]
        };
        games.into_iter().flatten().collect()
    }

    /// Judges `game` for each moment at which its balance may be shown.
    fn readings(&self, game: Game, transcript: &Transcript) -> impl Iterator<Item = Findings> {
        let mut pulls = game.pulls.iter().zip(&game.balances[1..]);
        let pays_late = pulls.any(|(pull, after)| {
            pull.said
                .first()
                .zip(after.first())
                .is_some_and(|(said, balance)| said.line >= balance.line)
        });
        let timings = [Timing::Settled, Timing::PaidAhead, Timing::BeforeWinnings].into_iter();
        let timings = timings.filter(move |&timing| timing != Timing::BeforeWinnings || pays_late);
        let styles = timings.flat_map(|timing| [(timing, Pick::Last), (timing, Pick::First)]);
        styles.map(move |(timing, pick)| self.judge_game(&game, timing, pick, transcript))
    }

    fn judge_game(
        &self,
        game: &Game,
        timing: Timing,
        pick: Pick,
        transcript: &Transcript,
    ) -> Findings {
        let mut findings = Findings::of_read_run();
        if timing != Timing::Settled {
            let note = "The balance is shown after paying. The handout shows it before.";
            findings.note_unless_failed(START, note);
        }
        let money = self.money(game, timing, pick, transcript);
        let turn = |(index, pull): (usize, _)| Turn {
            pull,
            before: money[index].map(|shown| shown.value),
            after: money[index + 1],
        };
        let mut turns: Vec<Turn> = game.pulls.iter().enumerate().map(turn).collect();
        findings.draws = game.pulls.iter().flat_map(|pull| pull.reels).collect();
        let extra = self.split_at_end(&mut turns);
        // A reading with another timing may win by accident in a run that is full of mistakes.
        let certainty = Certainty::sure_if(timing == Timing::Settled);
        self.judge_start(money[0], certainty, &mut turns, &mut findings);
        self.judge_money(&turns, &mut findings);
        for turn in &turns {
            self.judge_other_words(turn, &mut findings);
        }
        self.judge_end(&turns, extra, transcript, &mut findings);
        findings
    }

    /// The player's money before each pull and after the last, wherever it is shown.
    fn money(
        &self,
        game: &Game,
        timing: Timing,
        pick: Pick,
        transcript: &Transcript,
    ) -> Vec<Option<Shown<i64>>> {
        let last = game.pulls.len();
        let settled = |index: usize| {
            let unshown = match timing {
                Timing::PaidAhead if index < last => self.cost,
                Timing::BeforeWinnings if index > 0 => self.winnings(game.pulls[index - 1].reels),
                _ => 0,
            };
            let balances = game.balances[index].iter();
            balances.map(move |shown| Shown {
                line: shown.line,
                value: shown.value + unshown,
            })
        };
        let picked = |index: usize| match pick {
            Pick::First => settled(index).next(),
            Pick::Last => settled(index).next_back(),
        };
        let mut money: Vec<_> = (0..=last).map(picked).collect();
        // A greeting or a farewell may use the balance's words for another sum, such as the goal.
        money[0] = settled(0)
            .find(|shown| shown.value == self.start)
            .or(money[0]);
        let expected =
            money[last - 1].map(|before| before.value + self.net(game.pulls[last - 1].reels));
        let is_limit =
            |shown: &Shown<i64>| expected.is_some_and(|money| self.is_limit(shown.value, money));
        let shown = money[last].filter(|shown| transcript.is_whole() && !is_limit(shown));
        money[last] = settled(last)
            .find(|shown| Some(shown.value) == expected)
            .or(shown);
        money
    }

    /// Whether `dollars` may name the limit that the final `money` has passed, as in "you have $100".
    fn is_limit(&self, dollars: i64, money: i64) -> bool {
        let is_nearly_broke = (1..self.cost).contains(&money) && (0..=self.cost).contains(&dollars);
        is_nearly_broke || money > self.goal && dollars == self.goal
    }

    /// Removes the turns after the one that ends the game, and gives the line of the first of them.
    fn split_at_end(&self, turns: &mut Vec<Turn>) -> Option<usize> {
        for index in 1..turns.len() {
            let last = &mut turns[index - 1];
            let expected = last.before.map(|before| before + self.net(last.pull.reels));
            let starts_again = expected.is_some_and(|money| !self.can_play(money))
                && last.after.is_some_and(|after| after.value == self.start);
            last.after.take_if(|_| starts_again);
            if last.after.is_none_or(|after| !self.can_play(after.value)) {
                return Some(turns.split_off(index)[0].pull.line);
            }
        }
        None
    }

    fn judge_start(
        &self,
        shown: Option<Shown<i64>>,
        certainty: Certainty,
        turns: &mut [Turn],
        findings: &mut Findings,
    ) {
        let first = &turns[0];
        // Where the balance follows each pull, the first pull shows the start, if it pays rightly.
        let is_first_sound = turns[1..]
            .iter()
            .any(|turn| self.net(turn.pull.reels) == self.net(first.pull.reels))
            && turns[1..].iter().all(|turn| self.adds_up(turn));
        let before_first = first.after.map(|after| Shown {
            line: after.line,
            value: after.value - self.net(first.pull.reels),
        });
        let start =
            shown.or(before_first.filter(|start| is_first_sound || start.value == self.start));
        let Some(Shown { line, value }) = start else {
            return;
        };
        turns[0].before = Some(value);
        findings.seen.insert(START);
        if value != self.start {
            let message = format!(
                "The player starts with ${value}, and should start with ${}.",
                self.start
            );
            findings.add(START, certainty, line, message);
        }
    }

    /// Judges where the game stops. `extra` is the line of a pull after its `turns`.
    fn judge_end(
        &self,
        turns: &[Turn],
        extra: Option<usize>,
        transcript: &Transcript,
        findings: &mut Findings,
    ) {
        let last = &turns[turns.len() - 1];
        let (certainty, line, money) = match (last.after, last.before) {
            (Some(after), _) => (Certainty::Sure, after.line, after.value),
            // A wrong payout on the last pull would look the same, unless it is announced.
            (None, Some(before)) => {
                let won = self
                    .wrongly_said(last)
                    .unwrap_or(self.winnings(last.pull.reels));
                let certainty = Certainty::sure_if(extra.is_some());
                (certainty, last.pull.line, before - self.cost + won)
            }
            (None, None) if !transcript.is_whole() => return,
            (None, None) => {
                let message = "The money with which the game ends could not be found.";
                return findings.doubt(ENDING, last.pull.line, message);
            }
        };
        findings.over_at = (!self.can_play(money)).then_some(line);
        let balances = turns.iter().filter_map(|turn| turn.before);
        let balances: Vec<i64> = balances
            .chain(transcript.is_whole().then_some(money))
            .collect();
        for (case, (_, dollars)) in self.rare_balances.iter().enumerate() {
            findings.cases.extend(
                balances
                    .iter()
                    .any(|money| dollars.contains(money))
                    .then_some(case),
            );
        }
        let Self { cost, goal, .. } = *self;
        if let Some(extra) = extra {
            let why = if money < cost {
                format!("cannot pay the ${cost}")
            } else {
                format!("has reached ${goal}")
            };
            let message = format!(
                "With ${money} the player {why}, so the game should stop, but there is another pull."
            );
            findings.add(ENDING, certainty, extra, message);
        } else if transcript.is_whole() {
            findings.seen.insert(ENDING);
            if self.can_play(money) {
                let message = format!(
                    "The game stops with ${money}. It should go on while the player has at least ${cost} and less than ${goal}."
                );
                findings.add(ENDING, certainty, line, message);
            }
        }
    }
}

/// The symbols of all spins, or else the findings of a run whose reels are wrong or were not read.
fn read_reels(
    symbols: &[String],
    wording: &Wording,
    run: &Run,
) -> Result<Vec<Reels>, Box<Findings>> {
    const UNREAD: &str = "One of these symbols could not be read.";
    let mut findings = Findings::of_read_run();
    match (wording.reels(run), run.odd_reels()) {
        (Ok(reels), None) if reels.is_empty() => findings.is_read = false,
        (Ok(reels), None) => return Ok(reels),
        (Ok(reels), Some((line, count))) if reels.is_empty() => {
            findings.fail(
                CHANCE,
                line,
                format!("A pull should show three reels, not {count}."),
            );
        }
        (Err(word), _) if wording.symbols.are_mostly_usual => {
            let message = format!(
                "{} is not one of the symbols, which are {}.",
                quote(word.value),
                list(symbols, "and")
            );
            findings.fail(CHANCE, word.line, message);
        }
        (Err(Shown { line, .. }), _) | (Ok(_), Some((line, _))) => {
            findings.doubt(CHANCE, line, UNREAD)
        }
    }
    Err(Box::new(findings))
}

fn without_balance(wording: &Wording, run: &Run) -> Findings {
    let mut findings = Findings::of_read_run();
    let (pulls, line) = (run.spins.len(), run.spins[0].line);
    if wording.is_always_as_long {
        let message = format!(
            "Every run has {pulls} pulls, whatever they pay, and none shows the player's money. The game itself is missing."
        );
        findings.fail(ENDING, line, message);
        findings.stopped_by = Some(ENDING);
    } else {
        findings.doubt(
            COST,
            line,
            "The player's money could not be found between the pulls.",
        );
    }
    findings
}
