//! Judging the prompts of one run. What may follow from labcheck's own reply is no failure.

use arcade_core::quote;

use super::findings::{Certainty, Findings, Problem};
use super::plan::Plan;
use crate::reading::{Reply, Transcript};

/// Adds to `findings` what the prompts and replies of `transcript` show.
pub fn judge(plan: &Plan, transcript: &Transcript, findings: &mut Findings) {
    let typed = transcript.typed();
    if typed.has_paused {
        findings.note("The program waits for Enter. The handout's runs by itself.");
    }
    if let Some(reply) = &typed.last_choice {
        findings.note("The program asks a question that the handout does not have.");
        let follows_game = findings.over_at.is_some_and(|line| line <= reply.line);
        if follows_game || has_barely_begun(plan, findings) {
            excuse(reply, findings, |problem| {
                problem.requirement == plan.ending
            });
        }
    }
    if let Some(reply) = &typed.extra_number {
        // The lab's own question, asked again after the game, begins a second game.
        if findings.over_at.is_none() || !is_asked_again(reply, transcript) {
            excuse(reply, findings, |problem| problem.line >= Some(reply.line));
        }
        if findings.problems.is_empty() {
            let message = format!(
                "The handout does not have this question, so labcheck typed {}.",
                reply.text
            );
            findings.doubt(plan.asking.unwrap_or(plan.ending), reply.line, &message);
        }
    }
    let Some(asking) = plan.asking else { return };
    if typed.is_answer_unread && findings.is_read {
        let message = "The program began without reading the answer. It should ask for it first.";
        findings.fail(asking, 0, message.to_owned());
    } else if typed.answer.is_some() && !typed.is_answer_unread {
        findings.seen.insert(asking);
    }
}

/// Whether a run stopped after one step at most, long before the end of its game.
pub fn has_barely_begun(plan: &Plan, findings: &Findings) -> bool {
    findings.over_at.is_none() && findings.draws.len() <= plan.draws.places.len()
}

/// Whether a run has a prompt, in any words, before its first step on the line `start`.
pub fn has_prompt(transcript: &Transcript, start: usize) -> bool {
    let lines = &transcript.lines;
    lines[..start].iter().any(|line| !line.is_empty()) || lines[start].contains(['?', ':'])
}

/// Leaves to a human each problem that `may_follow` from `reply`.
fn excuse(reply: &Reply, findings: &mut Findings, may_follow: impl Fn(&Problem) -> bool) {
    for problem in findings
        .problems
        .iter_mut()
        .filter(|found| may_follow(found))
    {
        problem.certainty = Certainty::Unclear;
        problem.message += &format!(
            " That may be because labcheck typed {} after line {}.",
            quote(&reply.text),
            reply.line + 1
        );
        findings
            .stopped_by
            .take_if(|cause| *cause == problem.requirement);
    }
}

/// Whether an earlier line begins with the question that `reply` was for.
fn is_asked_again(reply: &Reply, transcript: &Transcript) -> bool {
    let Some((earlier, [question, ..])) = transcript.lines.split_at_checked(reply.line) else {
        return false;
    };
    !question.is_empty() && earlier.iter().any(|line| line.starts_with(question))
}
