//! Judging a run of `coinwar`: who wins each round, when the game ends, and who wins it.

use coinwar::{Coins, Player, round_winner};

use super::claims::{NEGATIONS, only_player, player, tells_of_result, winners};
use super::columns::columns;
use super::counts::{CONVINCING_ROUNDS, judge_counts, judge_round_numbers};
use super::reader::{Flip, Game};
use super::{ASKS, CHANCE, ENDING, GAME_WINNER, ROUND_WINNER};
use crate::grading::{Certainty, Findings, has_prompt};
use crate::reading::{Line, Shown, Token, echoed_answer, has};
use crate::transcript::Transcript;

/// At most this many lines of a round are checked for calling its faces wrongly.
const MAX_MENTIONS: usize = 4;

/// On which side of the faces a program says who wins the round.
#[derive(Clone, Copy)]
enum Side {
    Below,
    Above,
}

impl Flip {
    /// The rule for these faces, as a sentence without its full stop.
    pub fn rule(&self) -> String {
        let [first, second] = self.faces;
        let (likeness, winner) = (likeness(first == second), round_winner(self.faces));
        format!("{first} and {second} are {likeness}, so {winner} wins the round")
    }
}

fn likeness(are_same: bool) -> &'static str {
    if are_same { "the same" } else { "different" }
}

pub fn judge(game: &Game, transcript: &Transcript) -> Findings {
    let Some(first) = game.flips.first() else {
        return Findings::default();
    };
    if game.has_unread_flips {
        let mut findings = Findings::of_read_run();
        let message = "Only some of the rounds show their faces in the way that this line does.";
        findings.doubt(CHANCE, first.line, message);
        return findings;
    }
    let sides = [Side::Below, Side::Above].map(|side| judge_rounds(game, side));
    let [(below, named), (above, named_above)] = sides;
    let is_above =
        !below.problems.is_empty() && above.problems.is_empty() && named_above[0].is_some();
    let (mut findings, named) = if is_above {
        (above, named_above)
    } else {
        (below, named)
    };
    findings
        .seen
        .extend(has_prompt(transcript, first.line).then_some(ASKS));
    if game.has_other_faces {
        findings.note("The faces are not spelt \"Heads\" and \"Tails\".");
    }
    let echo = || u64::try_from(echoed_answer(&transcript.lines[..first.line])?).ok();
    let answer = transcript.answer().or_else(echo);
    let columns = columns(game);
    let history = judge_counts(game, &columns, &named, answer, &mut findings);
    judge_round_numbers(game, &columns, history.as_deref(), &mut findings);
    let faces = game.flips.iter().flat_map(|flip| flip.faces);
    findings.draws = faces.map(|face| face as usize).collect();
    // If only the last round names the wrong player, no later count shows who was paid.
    let mut rounds = game.flips.iter().zip(&named);
    let first_misnamed = rounds
        .position(|(flip, named)| named.is_some_and(|named| named != round_winner(flip.faces)));
    if let Some(history) = history.filter(|_| first_misnamed != Some(game.flips.len() - 1)) {
        judge_end(game, &history, transcript, &mut findings);
    }
    findings
}

/// Judges what is said of each round on one `side` of its faces, and gives each named winner.
fn judge_rounds(game: &Game, side: Side) -> (Findings, Vec<Option<Player>>) {
    let mut findings = Findings::of_read_run();
    let lines_of = |(index, flip): (usize, &Flip)| {
        let next = game
            .flips
            .get(index + 1)
            .map_or(game.lines.len(), |next| next.line);
        let last = index
            .checked_sub(1)
            .map_or(0, |last| game.flips[last].line + 1);
        let range = match side {
            Side::Below => flip.line..next.max(flip.line + 1),
            Side::Above => last.min(flip.line)..flip.line + 1,
        };
        let lines = range.map(|line| Shown {
            line,
            value: &game.lines[line],
        });
        lines.collect()
    };
    let rounds: Vec<Vec<Shown<&Line>>> = game.flips.iter().enumerate().map(lines_of).collect();
    // A reminder of the rules has both words as well, but in every round.
    let has_reminder = rounds.iter().all(|lines| says_both(lines));
    let judge =
        |(flip, lines): (&Flip, &Vec<_>)| judge_round(flip, lines, has_reminder, &mut findings);
    let named = game.flips.iter().zip(&rounds).map(judge).collect();
    (findings, named)
}

/// Whether some of the `lines` call the faces the same, and some call them different.
fn says_both(lines: &[Shown<&Line>]) -> bool {
    let says = |word| lines.iter().any(|line| has(line.value, word));
    says("same") && says("different")
}

/// A round may have other lines that speak of wins, so one line that is right is enough.
fn judge_round(
    flip: &Flip,
    lines: &[Shown<&Line>],
    has_reminder: bool,
    findings: &mut Findings,
) -> Option<Player> {
    let are_same = flip.faces[0] == flip.faces[1];
    let (right, wrong) = if are_same {
        ("same", "different")
    } else {
        ("different", "same")
    };
    let is_miscalled = |line: &&Shown<&Line>| {
        let names_loser = winners(line.value).any(|named| named != round_winner(flip.faces));
        let stands_alone = !says_both(lines) || !has_reminder && names_loser;
        !has(line.value, right) && !has(line.value, NEGATIONS) && stands_alone
    };
    let winner = round_winner(flip.faces);
    let claims = lines
        .iter()
        .flat_map(|line| winners(line.value).map(|named| (line.line, named)));
    let claim = claims.min_by_key(|&(_, named)| named != winner);
    findings.seen.extend(claim.map(|_| ROUND_WINNER));
    if let Some((line, named)) = claim.filter(|&(_, named)| named != winner) {
        let message = format!("{}, but the program says that {named} does.", flip.rule());
        findings.fail(ROUND_WINNER, line, message);
    } else if let Some(line) = lines
        .iter()
        .filter(|line| has(line.value, wrong))
        .take(MAX_MENTIONS)
        .find(is_miscalled)
    {
        let message = format!(
            "{}, but the program calls them {}.",
            flip.rule(),
            likeness(!are_same)
        );
        findings.fail(ROUND_WINNER, line.line, message);
    }
    claim.map(|(_, named)| named)
}

fn judge_end(game: &Game, history: &[Coins], transcript: &Transcript, findings: &mut Findings) {
    let played = history.len() - 1;
    let (coins, last_line) = (history[played], game.flips[played - 1].line);
    findings.over_at = (!coins.both_can_play()).then_some(last_line);
    let state = format!(
        "After round {played}, A has {} and B has {}",
        coins.a, coins.b
    );
    if let Some(extra) = game.flips.get(played) {
        let message = format!("{state}, so the game is over, but the program plays another round.");
        findings.fail(ENDING, extra.line, message);
    } else if transcript.is_whole() && coins.both_can_play() {
        let message =
            format!("{state}, but the game stops. It should go on until one of them has none.");
        findings.fail(ENDING, last_line, message);
    } else if transcript.is_whole() {
        findings.seen.insert(ENDING);
        findings.cases.insert(coins.game_winner() as usize);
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
    let claims = game
        .farewell
        .iter()
        .flat_map(|line| winners(&line.value).map(|named| (line.line, named)));
    let (right, wrong): (Vec<_>, Vec<_>) = claims.partition(|&(_, named)| named == winner);
    // The final counts name both players, and do not say who has won.
    let is_count = |line: &Line| {
        line.iter().any(Token::is_number) && !tells_of_result(line) && !has(line, "all")
    };
    let words = || game.farewell.iter().filter(|line| !is_count(&line.value));
    let mentions: Line = words().flat_map(|line| line.value.clone()).collect();
    let last_line = transcript.last_line().unwrap_or(0);
    if let Some(&(line, named)) = wrong.first() {
        let message = format!("{state}, so {winner} wins the game, but the program names {named}.");
        // In a very short game, the counts may fit the wrong account by accident.
        let certainty = Certainty::sure_if(game.flips.len() >= CONVINCING_ROUNDS);
        findings.add(GAME_WINNER, certainty, line, message);
    } else if !right.is_empty() || only_player(&mentions) == Some(winner) {
        findings.seen.insert(GAME_WINNER);
    } else if game.flips.len() == 1 {
        // The only win that is told of may be the round's or the game's.
    } else if mentions.iter().any(|token| player(token).is_some())
        || tells_of_result(&mentions)
        || !game
            .lines
            .iter()
            .flatten()
            .any(|token| player(token).is_some())
        || !transcript.errors().is_empty()
    {
        let message = "The winner of the game could not be read from the last lines.";
        findings.doubt(GAME_WINNER, last_line, message);
    } else {
        let message = format!(
            "{state}, but this round ends as any other does. Only now should the program say that {winner} wins the game."
        );
        findings.fail(GAME_WINNER, last_line, message);
    }
}
