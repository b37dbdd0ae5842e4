//! Judging a run of `coinwar`: its rounds and its counts, when the game ends, and who wins it.

use coinwar::{Coins, Player, round_winner};

use super::claims::{names_player, only_player, tells_of_result, winners};
use super::columns::columns;
use super::counts::{CONVINCING_ROUNDS, judge_counts, judge_round_numbers};
use super::reader::{Flip, Game, Wording, round_shape};
use super::rounds::judge_rounds;
use super::rules::GAME_WINNER;
use crate::labs::findings::Findings;
use crate::labs::problem::Certainty;
use crate::labs::text::opening::{answer_of, has_prompt};
use crate::labs::text::{ASKS, CHANCE, ENDING, Reading};
use crate::reading::{Line, MAX_TOKENS, Token, Transcript, has};

pub fn judge(wording: &Wording, run: &Transcript) -> Reading {
    let game = &wording.read(&run.lines);
    let Some(start) = game.flips.first().map(|first| first.line) else {
        return Reading::unread();
    };
    let mut reading = Reading::default();
    let findings = &mut reading.findings;
    let is_cut_off = |flip: &Flip| game.lines[flip.line].len() >= MAX_TOKENS;
    if wording.has_unread_flips || game.flips.iter().any(is_cut_off) {
        let message = "Only some of the rounds show their faces in the way that this line does.";
        findings.doubt(CHANCE, start, message);
        return reading;
    }
    let named;
    (*findings, named) = judge_rounds(game);
    findings.seen.extend(has_prompt(run, start).then_some(ASKS));
    let is_usual = |flip: &Flip| game.lines[flip.line][flip.place].is("heads tails");
    if !game.flips.iter().all(is_usual) {
        findings.note("The faces are not spelt \"Heads\" and \"Tails\".");
    }
    let columns = columns(game);
    let history = judge_counts(game, &columns, &named, answer_of(run, start), findings);
    judge_round_numbers(game, &columns, history.as_deref(), findings);
    let faces = game.flips.iter().flat_map(|flip| flip.draws);
    reading.draws = faces.map(|face| face as usize).collect();
    // If only the last round names the wrong player, no later count shows who was paid.
    let mut rounds = game.flips.iter().zip(&named);
    let first_misnamed = rounds
        .position(|(flip, named)| named.is_some_and(|named| named != round_winner(flip.draws)));
    if let Some(history) = history.filter(|_| first_misnamed != Some(game.flips.len() - 1)) {
        judge_end(game, &history, run, &mut reading);
    }
    reading
}

fn judge_end(game: &Game, history: &[Coins], run: &Transcript, reading: &mut Reading) {
    let (played, findings) = (history.len() - 1, &mut reading.findings);
    let (coins @ Coins { a, b }, last_line) = (history[played], game.flips[played - 1].line);
    reading.over_at = (!coins.both_can_play()).then_some(last_line);
    let state = format!("After round {played}, A has {a} and B has {b}");
    if let Some(extra) = game.flips.get(played) {
        let message = format!("{state}, so the game is over, but the program plays another round.");
        findings.fail(ENDING, extra.line, &message);
    } else if run.is_whole() && coins.both_can_play() {
        let message =
            format!("{state}, but the game stops. It should go on until one of them has none.");
        findings.fail(ENDING, last_line, &message);
    } else if run.is_whole() {
        findings.seen.insert(ENDING);
        reading.cases.insert(coins.game_winner() as usize);
        judge_winner(game, coins.game_winner(), &state, run, findings);
    }
}

fn judge_winner(
    game: &Game,
    winner: Player,
    state: &str,
    run: &Transcript,
    findings: &mut Findings,
) {
    let farewell = || game.farewell.iter();
    let claims = farewell().flat_map(|(line, words)| winners(words).map(|named| (*line, named)));
    let (right, wrong): (Vec<_>, Vec<_>) = claims.partition(|&(_, named)| named == winner);
    // The final counts name both players, and do not say who has won.
    let is_count = |line: &Line| {
        line.iter().any(Token::is_number) && !tells_of_result(line) && !has(line, "all")
    };
    let words = farewell().filter(|(_, line)| !is_count(line));
    let mentions: Line = words.flat_map(|(_, line)| line.clone()).collect();
    let last_line = run.last_line().unwrap_or(0);
    if let Some(&(line, named)) = wrong.first() {
        let message = format!("{state}, so {winner} wins the game, but the program names {named}.");
        // In a very short game, the counts may fit the wrong account by accident.
        let certainty = Certainty::sure_if(game.flips.len() >= CONVINCING_ROUNDS);
        findings.add_at(GAME_WINNER, certainty, line, &message);
    } else if !right.is_empty() || only_player(&mentions) == Some(winner) {
        findings.seen.insert(GAME_WINNER);
    } else if game.flips.len() == 1 {
        // The only win that is told of may be the round's or the game's.
    } else if may_name_winner(game, &mentions) || !run.errors.is_empty() {
        let message = "The winner of the game could not be read from the last lines.";
        findings.doubt(GAME_WINNER, last_line, message);
    } else {
        let message = format!(
            "{state}, but this round ends as any other does. Only now should the program say that {winner} wins the game."
        );
        findings.fail(GAME_WINNER, last_line, &message);
    }
}

/// Whether the end of `game` may name its winner in unknown words. `farewell` is what follows it.
fn may_name_winner(game: &Game, farewell: &[Token]) -> bool {
    let has_unknown_names = !game.lines.iter().any(|line| names_player(line));
    let flip_lines = game.flips.chunk_by(|one, next| one.line == next.line);
    let mut shapes = flip_lines.map(|flips| round_shape(&game.lines[flips[0].line]));
    let last_shape = shapes.next_back();
    let is_last_flip_unusual = shapes.all(|shape| Some(shape) != last_shape);
    names_player(farewell) || tells_of_result(farewell) || has_unknown_names || is_last_flip_unusual
}
