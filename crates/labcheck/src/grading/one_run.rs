//! Judging one run: its steps by the lab's judge, and its prompts and its ending here.

use super::ending;
use super::findings::{Certainty, Findings, Problem};
use super::plan::{Judge, Plan};
use crate::reading::possible_prompts;
use crate::transcript::Transcript;

/// Judges one run. Whether its draws are fair is left to the grading of all runs.
pub fn judge_run(plan: &Plan, judge: &Judge, transcript: &Transcript) -> Findings {
    let mut findings = judge_without_examples(plan, judge, transcript);
    let is_printed = |phrase: &&str| transcript.lines.iter().any(|line| line.contains(phrase));
    if findings.is_read && transcript.is_whole() && !plan.handout_phrases.iter().all(is_printed) {
        findings.note("The lines are worded or spaced differently from the handout's.");
    }
    ending::judge(plan, transcript, &mut findings);
    judge_prompts(plan, transcript, &mut findings);
    findings
}

/// Judges the steps, leaving out a greeting that looks like them, such as an example of a bar.
fn judge_without_examples(plan: &Plan, judge: &Judge, transcript: &Transcript) -> Findings {
    let whole = judge(transcript);
    if whole.problems.is_empty() || plan.asking.is_none() {
        return whole;
    }
    // A question after the first game is no reason to leave that game out.
    let from_prompts = possible_prompts(&transcript.lines)
        .filter(|&prompt| {
            transcript
                .typed()
                .other_question
                .is_none_or(|line| prompt < line)
        })
        .map(|prompt| judge(&transcript.blank_above(prompt)))
        .filter(|findings| findings.is_read);
    let problems_and_doubts = |findings: &Findings| {
        let is_doubt = |problem: &&Problem| problem.certainty == Certainty::Unclear;
        (
            findings.problems.len(),
            findings.problems.iter().filter(is_doubt).count(),
        )
    };
    let readings = [whole].into_iter().chain(from_prompts);
    readings.min_by_key(problems_and_doubts).unwrap_or_default()
}

fn judge_prompts(plan: &Plan, transcript: &Transcript, findings: &mut Findings) {
    let typed = transcript.typed();
    if typed.has_paused {
        findings.note("The program waits for Enter. The handout's runs by itself.");
    }
    if typed.has_declined {
        findings.note("The program offers to go on, which the handout does not ask for.");
    }
    if let Some(line) = typed
        .other_question
        .filter(|_| findings.problems.is_empty())
    {
        let message = "The handout does not have this question, so labcheck typed a number.";
        findings.doubt(plan.asking.unwrap_or(plan.ending), line, message);
    }
    let Some(asking) = plan.asking else { return };
    if typed.is_answer_unread && findings.is_read {
        let message = "The program began without reading the answer. It should ask for it first.";
        findings.fail(asking, 0, message.to_owned());
    } else if typed.answer.is_some() && !typed.is_answer_unread {
        findings.seen.insert(asking);
    }
}

/// Whether a run has a prompt, in any words, before its first step on the line `start`.
pub fn has_prompt(transcript: &Transcript, start: usize) -> bool {
    let lines = &transcript.lines;
    lines[..start].iter().any(|line| !line.is_empty()) || lines[start].contains(['?', ':'])
}
