//! A lab as one course sets it, and the one way from a student's file to its report.

use arcade_core::{Result, quote, visible};

use super::lab::{Lab, Submission};
use super::name::LabName;
use crate::report::{Entry, Evidence, Report};
use crate::rubric::Points;
use crate::runner::Conditions;
use crate::sandbox::{Files, Language, Program, Toolbox};
use crate::style::Code;

/// What Python, Node, Java, GCC, Clang and Rust say of a library that is not here.
const LACKS: [&str; 11] = [
    "ModuleNotFoundError",
    "Cannot find module",
    "Cannot find package",
    "MODULE_NOT_FOUND",
    "error: package ",
    "No such file or directory",
    "' file not found",
    // Only Microsoft's C library has this.
    "scanf_s",
    "unresolved import",
    "undeclared crate",
    "unlinked crate",
];
/// What they say when confinement has stopped the program.
const REFUSALS: [&str; 2] = ["Permission denied", "permission denied"];

/// A lab with a course's numbers and points.
pub struct Assignment {
    pub name: LabName,
    pub lab: Box<dyn Lab>,
    pub points: Points,
    /// The lab's part of the rubric file, without comments. Marks hold for as long as it is the same.
    pub settings: String,
}

impl Assignment {
    /// Compiles, reads and runs `files`. An error is never the student's.
    pub fn grade_files(
        &self,
        files: &Files,
        toolbox: &Toolbox,
        conditions: &Conditions,
    ) -> Result<Report> {
        if let Some(kind) = files.disguise() {
            let message = format!("The file is {kind}, although it is named as source code.");
            let mut report = self.blank_report(Some(files.language), "");
            report.leave_to_human(Evidence::plain(message));
            return Ok(report);
        }
        let interruption = &conditions.interruption;
        let program = Program::prepare(files, toolbox, interruption)?;
        let is_python = program.language == Language::Python;
        let code = is_python.then(|| Code::read(&program, interruption));
        let code = code.transpose()?;
        let obstacle = program.obstacle.clone();
        let mut report = match obstacle.or_else(|| code.as_ref()?.obstacle()) {
            Some(obstacle) => Report::not_run(&self.lab.rubric(), obstacle),
            None => self.lab.grade(Submission::File(&program, conditions))?,
        };
        let doubt = report.evidence().find_map(fault_of_this_machine);
        if let Some(doubt) = doubt {
            report.leave_to_human(doubt);
        }
        if let Some(code) = &code {
            let verdicts = self.lab.judge_code(code, &program, interruption);
            for (row, verdict) in self.lab.code_rows().iter().zip(verdicts) {
                report.entries.push(Entry::new(row, verdict));
            }
            if let Some(mut error) = report.obstacle.take_if(|_| code.may_need_newer_python()) {
                error.message += ". A newer Python may be able to.";
                report.leave_to_human(error);
            }
        }
        Ok(report.weighed(&self.points))
    }

    /// Grades a command or a saved run, which has no code to judge.
    pub fn grade_output(&self, submission: Submission) -> Result<Report> {
        Ok(self.lab.grade(submission)?.weighed(&self.points))
    }

    /// The report of a program in `language` that has earned nothing, because of `problem`.
    pub fn blank_report(&self, language: Option<Language>, problem: &str) -> Report {
        let mut rubric = self.lab.rubric();
        if language == Some(Language::Python) {
            rubric.rows.extend(self.lab.code_rows());
        }
        Report::not_run(&rubric, Evidence::plain(visible(problem))).weighed(&self.points)
    }

    /// Whether a file in `language` must follow the handout's rules for code.
    pub fn has_rules_for(&self, language: Language) -> bool {
        language == Language::Python && !self.lab.code_rows().is_empty()
    }
}

/// `evidence` with an explanation, if the program may well work on the student's own machine.
fn fault_of_this_machine(evidence: &Evidence) -> Option<Evidence> {
    let lines = match &evidence.run {
        Some(run) => &run.errors,
        None => &evidence.exhibit,
    };
    let saying = |phrases: &[&str]| {
        let says = |line: &&String| phrases.iter().any(|phrase| line.contains(phrase));
        lines.iter().find(says).map(|line| quote(line.trim()))
    };
    let lack = saying(&LACKS)
        .map(|line| format!("The program needs a library or a file that is not here: {line}"));
    let refusal = saying(&REFUSALS).map(|line| {
        format!("The program was refused something, perhaps because it is confined: {line}")
    });
    Some(Evidence {
        message: lack.or(refusal)?,
        ..evidence.clone()
    })
}
