//! The report as Gradescope's `results.json`.

use arcade_core::{Console, Error, Result, visible};
use serde_json::{Value, json};

use super::{Evidence, Outcome, Report, UNREAD_TITLE, Verdict};
use crate::rubric::Rubric;

/// The version of what is in this file beyond Gradescope's own format.
const FORMAT_VERSION: u32 = 1;

pub fn write(report: &Report, console: &mut Console) -> Result {
    let entry = |(title, verdict): (&str, &Verdict)| {
        let mut output = vec![verdict.label().to_owned()];
        output.extend(report.details(verdict));
        if let Verdict::Human(_) = verdict {
            output.push("No point is given until a human has looked.".to_owned());
        }
        test(title, u32::from(verdict.earns_point()), &output.join("\n"))
    };
    let mut output = vec![report.heading()];
    output.extend(report.obstacle.iter().flat_map(Evidence::lines));
    output.push(report.conclusion());
    if let Some(unread) = &report.unread {
        output.push(format!("{UNREAD_TITLE}:"));
        output.extend(unread.lines());
    }
    output.extend(report.notes.iter().map(|note| format!("note: {note}")));
    let outcome = match report.outcome() {
        Outcome::NothingFailed => "nothing failed",
        Outcome::Failed => "failed",
        Outcome::NeedsHuman => "needs a human",
    };
    write_results(
        console,
        outcome,
        &output.join("\n"),
        report.rows().map(entry).collect(),
    )
}

pub fn write_ungraded(rubric: &Rubric, error: &Error, console: &mut Console) -> Result {
    let reason = format!("Not graded: {}", visible(&error.to_string()));
    let tests = rubric.rows.iter().map(|row| test(&row.title, 0, &reason));
    write_results(console, "not graded", &reason, tests.collect())
}

fn test(title: &str, score: u32, output: &str) -> Value {
    json!({
        "name": title,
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
