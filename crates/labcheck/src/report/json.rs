//! The report as Gradescope's `results.json`.

use arcade_core::{Console, Error, Result, visible};
use serde_json::{Value, json};

use super::{Outcome, Report, Verdict};
use crate::rubric::{Lab, Requirement};

/// The version of what is in this file beyond Gradescope's own format.
const FORMAT_VERSION: u32 = 1;

pub fn write(report: &Report, console: &mut Console) -> Result {
    let is_scored = report.outcome() != Outcome::NeedsHuman;
    let entry = |(requirement, verdict): &(Requirement, Verdict)| {
        let mut output = vec![verdict.label().to_owned()];
        output.extend(report.details(*requirement, verdict));
        let keeps_point = matches!(verdict, Verdict::Pass | Verdict::NotSeen);
        if keeps_point && !is_scored {
            output.push("No point is given until a human has looked.".to_owned());
        }
        test(
            *requirement,
            u32::from(keeps_point && is_scored),
            &output.join("\n"),
        )
    };
    let mut output = vec![report.heading(), report.conclusion()];
    output.extend(report.unread.iter().flat_map(|unread| unread.lines()));
    output.extend(report.notes.iter().map(|note| format!("note: {note}")));
    let outcome = match report.outcome() {
        Outcome::NothingFailed => "nothing failed",
        Outcome::Failed(_) => "failed",
        Outcome::NeedsHuman => "needs a human",
    };
    write_results(
        console,
        outcome,
        &output.join("\n"),
        report.verdicts.iter().map(entry).collect(),
    )
}

pub fn write_ungraded(lab: Lab, error: &Error, console: &mut Console) -> Result {
    let reason = format!("Not graded: {}", visible(&error.to_string()));
    let tests = lab
        .rubric()
        .iter()
        .map(|&requirement| test(requirement, 0, &reason));
    write_results(console, "not graded", &reason, tests.collect())
}

fn test(requirement: Requirement, score: u32, output: &str) -> Value {
    json!({
        "name": requirement.title(),
        "score": score,
        "max_score": 1,
        "status": if score > 0 { "passed" } else { "failed" },
        "output": output,
        "output_format": "text",
    })
}

fn write_results(console: &mut Console, outcome: &str, output: &str, tests: Vec<Value>) -> Result {
    let results = json!({
        "output": output,
        // Any other format would let a submission put HTML on the grader's page.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "extra_data": { "labcheck_format": FORMAT_VERSION, "outcome": outcome },
        "tests": tests,
    });
    writeln!(console, "{results:#}")
}
