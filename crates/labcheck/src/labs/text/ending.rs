//! Judging how a run ended: with a crash, in an endless loop, or at a limit.

use super::findings::{Certainty, Findings, Problem};
use super::plan::Plan;
use crate::reading::Transcript;
use crate::sandbox::process::Ending;

/// The system sends this when memory runs out, which may be the fault of the other runs.
const SIGKILL: i32 = 9;

/// Adds to `findings` what is wrong with the way that `transcript` ends.
pub fn judge(plan: &Plan, transcript: &Transcript, findings: &mut Findings) {
    let Some((certainty, mut message)) = problem(transcript, findings) else {
        if transcript.is_whole() && transcript.ending != Ending::Exited(0) {
            findings.note("The program ends with an exit code other than 0.");
        }
        return;
    };
    let requirement = plan.ending;
    if certainty == Certainty::Sure {
        findings.stopped_by = Some(requirement);
    }
    let mut line = match transcript.ending {
        Ending::Flooded | Ending::Cut => findings.over_at.or(transcript.last_line()),
        _ => transcript.last_line(),
    };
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

fn problem(transcript: &Transcript, findings: &Findings) -> Option<(Certainty, String)> {
    let has_only_errors =
        transcript.last_line().is_none() || !findings.is_read && !transcript.errors().is_empty();
    let old_lines = transcript.run.as_ref().map_or(0, |run| run.old_lines);
    let doubt = |message: &str| Some((Certainty::Unclear, message.to_owned()));
    let failure = match transcript.ending {
        Ending::Exited(code) if code != 0 && (has_only_errors || !transcript.is_whole()) => {
            format!("The program crashed, with exit code {code}.")
        }
        Ending::Cut if findings.over_at.is_some_and(|line| line < old_lines) => {
            "The program's work was done, but it went on for too long, until it was stopped.".to_owned()
        }
        Ending::Exited(_) | Ending::Cut => return None,
        Ending::Signalled(SIGKILL) => {
            return doubt("The program was killed from outside. The machine may be out of memory.");
        }
        Ending::TooLong => return doubt("The output after this line is too long to read."),
        Ending::Waiting => return doubt("The program kept asking, whatever was answered."),
        Ending::Signalled(signal) => format!("The program crashed, with signal {signal}."),
        Ending::Silent(limit) => format!(
            "The program printed nothing for {:.1} s and did not end.",
            limit.as_secs_f64()
        ),
        Ending::Flooded => "The program kept printing until it was stopped. Look for a loop whose condition never becomes false.".to_owned(),
    };
    Some((Certainty::Sure, failure))
}
