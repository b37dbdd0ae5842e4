//! Judging a run of `coinwar`.

use coinwar::{Coins, FACES, Player, round_winner};

use super::coinwar_counts::{judge_counts, rule};
use super::findings::Findings;
use super::judge_prompt;
use crate::reading::coinwar::{Game, Round, read};
use crate::rubric::Requirement::{Counts, GameWinner, PlaysToLastCoin, RoundNumbers, RoundWinner};
use crate::rubric::{Edge, Lab};
use crate::transcript::Transcript;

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
    if let Some(history) = judge_counts(&game, transcript, &mut findings)
        && first_misnamed != Some(game.rounds.len() - 1)
    {
        judge_end(&game, &history, transcript, &mut findings);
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
