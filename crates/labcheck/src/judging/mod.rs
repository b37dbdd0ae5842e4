//! Judging what a transcript shows against the rules of its lab.

mod coinwar;
mod coinwar_counts;
mod download;
mod download_bar;
mod ending;
pub mod fairness;
mod findings;
mod slotmachine;
mod slotmachine_money;

pub use findings::{Certainty, Findings, Problem};

use crate::reading::possible_prompts;
use crate::rubric::Lab;
use crate::transcript::{Ending, Transcript};

/// Judges one run. Whether its draws are fair is left to the grading of all runs.
pub fn judge(lab: Lab, transcript: &Transcript) -> Findings {
    let mut findings = judge_without_examples(lab, transcript);
    let is_printed = |phrase: &&str| transcript.lines.iter().any(|line| line.contains(phrase));
    if findings.is_read && !handout_phrases(lab).iter().all(is_printed) && transcript.is_whole() {
        findings
            .notes
            .insert("The lines are worded or spaced differently from the handout's.");
    }
    ending::judge(lab, transcript, &mut findings);
    findings
}

/// Judges the steps, leaving out a greeting that looks like them, such as an example of a bar.
fn judge_without_examples(lab: Lab, transcript: &Transcript) -> Findings {
    let whole = judge_steps(lab, transcript);
    if whole.problems.is_empty() || lab.asking().is_none() || transcript.ending == Ending::Flooded {
        return whole;
    }
    let from_prompts = possible_prompts(&transcript.lines)
        .map(|prompt| judge_steps(lab, &transcript.blank_above(prompt)))
        .filter(|findings| findings.is_read && findings.problems.len() < whole.problems.len());
    let kindest = from_prompts.min_by_key(|findings| findings.problems.len());
    kindest.unwrap_or(whole)
}

fn judge_steps(lab: Lab, transcript: &Transcript) -> Findings {
    match lab {
        Lab::Download => download::judge(transcript),
        Lab::Coinwar => coinwar::judge(transcript),
        Lab::Slotmachine => slotmachine::judge(transcript),
    }
}

/// Pieces that every whole run has, if it is worded like the handout.
fn handout_phrases(lab: Lab) -> &'static [&'static str] {
    match lab {
        Lab::Download => &["0% ", " 100% (", "MB)"],
        Lab::Coinwar => &["Round  1:  A=", "   B=", "s --", "----> "],
        Lab::Slotmachine => &["------------- You currently have: $", "||"],
    }
}

/// Judges the prompt of a run whose first step is on the line `start`. Any wording will do.
fn judge_prompt(lab: Lab, transcript: &Transcript, start: usize, findings: &mut Findings) {
    let has_opening = transcript.lines[..start]
        .iter()
        .any(|line| !line.is_empty());
    if transcript.run.is_some() || has_opening || transcript.lines[start].contains(['?', ':']) {
        findings.seen.extend(lab.asking());
    }
}
