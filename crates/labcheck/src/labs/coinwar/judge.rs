//! Judging a run of `coinwar`: its rounds and its counts, when the game ends, and who wins it.

use coinwar::{Coins, Player, round_winner};

use super::claims::{only_player, player, tells_of_result, winners};
use super::columns::columns;
use super::counts::{CONVINCING_ROUNDS, judge_counts, judge_round_numbers};
use super::reader::{Game, round_shape};
use super::rounds::judge_rounds;
use super::{ASKS, CHANCE, ENDING, GAME_WINNER};
use crate::labs::text::{Certainty, Findings, has_prompt};
use crate::reading::Transcript;
use crate::reading::{Line, Token, answer_of, has};

pub fn judge(game: &Game, transcript: &Transcript) -> Findings {
    let Some(first) = game.flips.first() else {
        return Findings::default();
    };
    if game.habits.has_unread_flips {
        let mut findings = Findings::of_read_run();
        let message = "Only some of the rounds show their faces in the way that this line does.";
        findings.doubt(CHANCE, first.line, message);
        return findings;
    }
    let (mut findings, named) = judge_rounds(game);
    findings
        .seen
        .extend(has_prompt(transcript, first.line).then_some(ASKS));
    if game.has_other_faces {
        findings.note("The faces are not spelt \"Heads\" and \"Tails\".");
    }
    let answer = answer_of(transcript, first.line);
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
    } else if may_name_winner(game, &mentions) || !transcript.errors().is_empty() {
        let message = "The winner of the game could not be read from the last lines.";
        findings.doubt(GAME_WINNER, last_line, message);
    } else {
        let message = format!(
            "{state}, but this round ends as any other does. Only now should the program say that {winner} wins the game."
        );
        findings.fail(GAME_WINNER, last_line, message);
    }
}

/// Whether the end of `game` may name its winner in unknown words. `farewell` is what follows it.
fn may_name_winner(game: &Game, farewell: &[Token]) -> bool {
    let names_player = |line: &[Token]| line.iter().any(|token| player(token).is_some());
    let has_unknown_names = !game.lines.iter().any(|line| names_player(line));
    let mut flip_lines: Vec<usize> = game.flips.iter().map(|flip| flip.line).collect();
    flip_lines.dedup();
    let mut shapes = flip_lines
        .iter()
        .map(|&line| round_shape(&game.lines[line]));
    let last_shape = shapes.next_back();
    let is_last_flip_unusual = shapes.all(|shape| Some(shape) != last_shape);
    names_player(farewell) || tells_of_result(farewell) || has_unknown_names || is_last_flip_unusual
}
