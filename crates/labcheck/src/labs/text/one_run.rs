//! Judging one run: its steps by the lab's judge, and then its ending and its prompts.

use super::findings::{Certainty, Findings, Problem};
use super::plan::{Judge, Plan};
use super::{ending, prompts};
use crate::reading::Transcript;
use crate::reading::possible_prompts;

/// Judges one run. Whether its draws are fair is left to the grading of all runs.
pub fn judge_run(plan: &Plan, judge: &Judge, transcript: &Transcript) -> Findings {
    let mut findings = judge_without_examples(plan, judge, transcript);
    let is_printed = |phrase: &&str| transcript.lines.iter().any(|line| line.contains(phrase));
    if findings.is_read && transcript.is_whole() && !plan.handout_phrases.iter().all(is_printed) {
        findings.note("The lines are worded or spaced differently from the handout's.");
    }
    ending::judge(plan, transcript, &mut findings);
    prompts::judge(plan, transcript, &mut findings);
    findings
}

/// Judges the steps, leaving out a greeting that looks like them, such as an example of a bar.
fn judge_without_examples(plan: &Plan, judge: &Judge, transcript: &Transcript) -> Findings {
    let whole = judge(transcript);
    if whole.problems.is_empty() || plan.asking.is_none() {
        return whole;
    }
    // A question after the first game is no reason to leave that game out.
    let later_question = transcript.typed().extra_number.map(|reply| reply.line);
    let from_prompts = possible_prompts(&transcript.lines)
        .filter(|&prompt| later_question.is_none_or(|line| prompt < line))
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
