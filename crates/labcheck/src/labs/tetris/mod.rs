//! The lab `tetris`: a game in a window, which is graded by playing it.
//!
//! ```text
//! trials, rounds ──> player ──────> referee ───────> screen ────────> window ──────> stand_ins
//! what to try        where a piece  what the rules   the board in     keys, steps    in place of
//!                    goes           expect           the rectangles   and pictures   the libraries
//! ```
//!
//! The referee follows the game on a board of `arcade-tetris`, and compares each picture with it.

mod cells;
mod diagram;
mod findings;
mod grid;
mod player;
mod points;
mod probes;
mod referee;
mod rounds;
mod screen;
mod stop;
mod trials;
mod window;

use arcade_core::{Error, Result};
use arcade_tetris::classic::Size;
use serde::Deserialize;

use super::Lab;
use crate::labs::Submission;
use crate::report::{Evidence, Report, Verdict};
use crate::rubric::{Requirement, Row, Rubric};
use crate::sandbox::Language;
use crate::style::Code;
use points::Points;
use window::Launcher;

const BOARD: Requirement = Requirement("board");
const PIECES: Requirement = Requirement("pieces");
const START: Requirement = Requirement("start");
const MOVES: Requirement = Requirement("moves");
const WALLS: Requirement = Requirement("walls");
const TURN: Requirement = Requirement("turn");
const BLOCKED_TURN: Requirement = Requirement("blocked_turn");
const TIMER: Requirement = Requirement("timer");
const HARD_DROP: Requirement = Requirement("hard_drop");
const ROWS: Requirement = Requirement("rows");
const SCORE: Requirement = Requirement("score");
const ENDING: Requirement = Requirement("ending");
const RESTART: Requirement = Requirement("restart");
const NO_CRASH: Requirement = Requirement("no_crash");

const SIZE: Size = Size { rows: 15, cols: 10 };

/// The modules that the course hands out, beside its linters.
const LIBRARIES: [&str; 4] = [
    "cmu_112_graphics",
    "cmu_graphics",
    "cmu_cs3_graphics",
    "cmu_cpcs_utils",
];

/// What a course may choose.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tetris {
    require_hard_drop: bool,
    any_points: bool,
}

/// Whether the file at `path` is a copy of one of the course's libraries, or a part of one.
pub fn is_library(path: &str) -> bool {
    let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
    let is_linter = file.starts_with("cs112_") && file.contains("linter");
    let is_in_package = folder.split('/').any(|name| LIBRARIES.contains(&name));
    is_linter || is_in_package || LIBRARIES.contains(&module_name(file))
}

/// Whether `source` names one of the libraries that a Tetris is drawn with.
pub fn uses_graphics(source: &str) -> bool {
    let mut names = LIBRARIES.into_iter().chain(["tkinter"]);
    names.any(|name| source.contains(name))
}

/// The name of a Python `file` without its extension, and without the `-1` or ` (1)` of a copy.
fn module_name(file: &str) -> &str {
    file.split(['.', '-', ' ']).next().unwrap_or(file)
}

impl Lab for Tetris {
    fn rubric(&self) -> Rubric {
        let board = format!(
            "The board has {} rows and {} columns, and starts empty",
            SIZE.rows, SIZE.cols
        );
        let score = if self.any_points {
            "The score grows when rows go"
        } else {
            "The score grows by the square of the rows"
        };
        let rows = vec![
            BOARD.row(board, &[]),
            PIECES.row("All seven pieces come, in the right shapes", &[]),
            START.row("A piece starts at the top, in the middle", &[]),
            MOVES.row("Left, Right and Down move the piece", &[]),
            WALLS.row("Walls, the floor and placed cells stop the piece", &[]),
            TURN.row("Up turns the piece about its centre", &[]),
            BLOCKED_TURN.row("A turn that is blocked is undone", &[WALLS]),
            TIMER.row("The timer drops the piece, and places it", &[]),
            HARD_DROP.row("Space drops the piece all the way", &[WALLS]),
            ROWS.row("Full rows go, and the rows above come down", &[]),
            SCORE.row(score, &[]),
            ENDING.row(
                "The game ends when a new piece is blocked, and stands still",
                &[WALLS],
            ),
            RESTART.row("The key r starts a new game", &[ENDING]),
            NO_CRASH.row("The program does not crash or hang", &[]),
        ];
        Rubric {
            lab: "tetris",
            rows,
        }
    }

    fn settings(&self) -> Option<String> {
        Some(format!(
            "# Whether a game with no hard drop fails. Older editions of the tutorial have none.\n\
            require_hard_drop = {}\n\
            # Whether students may choose the points for full rows, in place of their square.\n\
            any_points = {}",
            self.require_hard_drop, self.any_points
        ))
    }

    fn grade(&self, submission: Submission) -> Result<Report> {
        let Submission::File(program, conditions) = submission else {
            let usage = "tetris is graded from its Python file, as in `labcheck tetris tetris.py`";
            return Err(Error::Usage(usage.to_owned()));
        };
        if program.language != Language::Python {
            let reason = Evidence::plain("Only a Tetris in Python can be played.".to_owned());
            let mut report = Report::not_run(&self.rubric(), reason.clone());
            report.leave_to_human(reason);
            return Ok(report);
        }
        let points = if self.any_points {
            Points::Any
        } else {
            Points::default()
        };
        let launcher = Launcher::new(program, conditions);
        let findings = launcher.and_then(|launcher| trials::run_all(&launcher, points));
        let findings =
            findings.map_err(|cause| Error::Usage(format!("cannot run the game: {cause}")))?;
        if conditions.interruption.has_come() {
            return Err(Error::Usage("interrupted".to_owned()));
        }
        Ok(findings.report(self))
    }

    fn code_rows(&self) -> Vec<Row> {
        Vec::new()
    }

    fn judge_code(&self, _: &Code) -> Result<Vec<Verdict>> {
        Ok(Vec::new())
    }
}
