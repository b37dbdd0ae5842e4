//! Judging how a run ended: a crash, an endless loop, a wait for more input.

use super::findings::{Certainty, Findings, Problem};
use crate::rubric::Lab;
use crate::transcript::{Ending, Transcript};

/// The system sends this when memory runs out, which may be the fault of the other runs.
const SIGKILL: i32 = 9;

/// Adds to `findings` what is wrong with the way that `transcript` ends.
pub fn judge(lab: Lab, transcript: &Transcript, findings: &mut Findings) {
    if transcript.ending == Ending::Flooded {
        // A loop that is stuck repeats its last draw, which says nothing about chance.
        findings.draws.clear();
    }
    let Some((certainty, mut message)) = problem(lab, transcript, findings) else {
        if transcript.is_whole() && transcript.ending != Ending::Exited(0) {
            findings
                .notes
                .insert("The program ends with an exit code other than 0.");
        }
        return;
    };
    let requirement = match lab.asking() {
        // The second question came before the first step, so it is the asking that is wrong.
        Some(asking) if transcript.ending == Ending::Waiting && !findings.is_read => asking,
        _ => lab.ending(),
    };
    if certainty == Certainty::Sure {
        findings.stopped_by = Some(requirement);
    }
    let mut line = transcript.last_line();
    // The rules may show where the program should have stopped, which is the better line to show.
    let is_same = |old: &Problem| (old.requirement, old.certainty) == (requirement, certainty);
    if let Some(index) = findings.problems.iter().position(is_same) {
        let old = findings.problems.remove(index);
        (line, message) = (old.line, format!("{} {message}", old.message));
    }
    findings.problems.push(Problem {
        requirement,
        certainty,
        line,
        message,
    });
}

fn problem(lab: Lab, transcript: &Transcript, findings: &Findings) -> Option<(Certainty, String)> {
    let has_only_errors =
        transcript.last_line().is_none() || !findings.is_read && !transcript.errors().is_empty();
    let failure = match transcript.ending {
        Ending::Exited(code) if code != 0 && (has_only_errors || !transcript.is_whole()) => {
            format!("The program crashed, with exit code {code}.")
        }
        Ending::Exited(_) | Ending::Cut => return None,
        Ending::Signalled(SIGKILL) => {
            let message = "The program was killed from outside. The machine may be out of memory.";
            return Some((Certainty::Unclear, message.to_owned()));
        }
        Ending::TooLong => {
            let message = "The output after this line is too long to read.";
            return Some((Certainty::Unclear, message.to_owned()));
        }
        Ending::Signalled(signal) => format!("The program crashed, with signal {signal}."),
        Ending::Silent(limit) => format!(
            "The program printed nothing for {:.1} s and did not end. Look for a loop whose condition never changes.",
            limit.as_secs_f64()
        ),
        Ending::Flooded => "The program kept printing until it was stopped. Look for a loop whose condition never becomes false.".to_owned(),
        Ending::Waiting if lab.asking().is_some() => {
            "The program waited for a second answer. It should ask one question, then run to its end.".to_owned()
        }
        Ending::Waiting => "The program waited for an answer. It should run to its end without reading any input.".to_owned(),
    };
    Some((Certainty::Sure, failure))
}
