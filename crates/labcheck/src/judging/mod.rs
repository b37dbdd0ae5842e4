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

use crate::rubric::Lab;
use crate::transcript::Transcript;

/// Judges one run. Whether its draws are fair is left to the grading of all runs.
pub fn judge(lab: Lab, transcript: &Transcript) -> Findings {
    let mut findings = match lab {
        Lab::Download => download::judge(transcript),
        Lab::Coinwar => coinwar::judge(transcript),
        Lab::Slotmachine => slotmachine::judge(transcript),
    };
    let is_printed = |phrase: &&str| transcript.lines.iter().any(|line| line.contains(phrase));
    if findings.is_read && !handout_phrases(lab).iter().all(is_printed) && transcript.is_whole() {
        findings
            .notes
            .insert("The lines are worded or spaced differently from the handout's.");
    }
    ending::judge(lab, transcript, &mut findings);
    findings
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
