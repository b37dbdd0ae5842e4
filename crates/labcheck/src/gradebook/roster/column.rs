//! The assignment's column in a gradebook, and the points that it is out of.

use arcade_core::{Error, Result, list, quote};

use super::{Roster, System};
use crate::gradebook::number::number;
use crate::gradebook::table::Row;
use crate::handin::squeeze;

const DEFAULT_TITLE: &str = "labcheck";
pub const POINTS_POSSIBLE: &str = "Points Possible";
/// Canvas's import drops a column whose heading has one of these anywhere in it.
const CANVAS_TOTALS: &str = "Current Score,Current Points,Current Grade,Final Score,Final Points,\
    Final Grade,Override Score,Override Grade,Override Status";
/// The forms in which Moodle exports one item, of which the first has its points.
const MOODLE_FORMS: [&str; 3] = [" (Real)", " (Percentage)", " (Letter)"];

pub struct Column {
    pub heading: String,
    /// There is none if the gradebook has no such assignment yet.
    pub place: Option<usize>,
    /// The assignment's points in the gradebook, if the export has them.
    pub points: Option<f64>,
    /// What the marks are scaled to. With none, that is the rubric's points.
    pub out_of: Option<f64>,
}

impl Roster {
    /// The column of the assignment with this `title`, whose marks staff want `out_of` so much.
    pub fn column(&self, title: Option<&str>, out_of: Option<f64>) -> Result<Column> {
        let title = match self.system {
            System::Worksheet => "Grade",
            _ => title.unwrap_or(DEFAULT_TITLE).trim(),
        };
        let column = self.find(title).and_then(|place| {
            let heading = place.map_or(title, |place| self.table.headings.cell(place));
            self.check_heading(heading, place.is_none())?;
            let points = place.and_then(|place| self.points(place));
            Ok(Column {
                heading: heading.to_owned(),
                out_of: self.scale(place.is_none(), points, out_of)?,
                place,
                points,
            })
        });
        column.map_err(|problem| {
            Error::Usage(format!("the roster's column {}: {problem}", quote(title)))
        })
    }

    fn find(&self, title: &str) -> Result<Option<usize>, String> {
        let headings = &self.table.headings;
        let named = |plain: fn(&str) -> String| {
            let is_named = |&place: &usize| {
                let mut names = self.names_of(headings.cell(place)).into_iter();
                names.any(|name| plain(name) == plain(title))
            };
            let mut places: Vec<usize> = (0..headings.cells.len()).filter(is_named).collect();
            places.dedup_by_key(|place| without_form(headings.cell(*place)));
            places
        };
        let (problem, places) = match (&named(str::to_lowercase)[..], named(squeeze)) {
            (&[place], _) => return Ok(Some(place)),
            ([], alike) if alike.is_empty() => return Ok(None),
            ([], alike) => ("there is none, but it may be misspelt", alike),
            (several, _) => ("several have this name", several.to_vec()),
        };
        let headings = list(places.iter().map(|&it| quote(headings.cell(it))), "or");
        Err(format!("{problem}; give --column {headings}"))
    }

    /// The names by which staff may call the column with this `heading`.
    fn names_of<'a>(&self, heading: &'a str) -> Vec<&'a str> {
        let before = |sign: &str| heading.rsplit_once(sign).map(|(name, _)| name);
        let shorter = match self.system {
            System::Canvas => vec![canvas_title(heading)],
            System::Moodle => {
                let item = without_form(heading);
                vec![Some(item), item.split_once(": ").map(|(_kind, name)| name)]
            }
            System::Worksheet => Vec::new(),
            System::Blackboard => vec![before(" [Total Pts")],
            System::Brightspace => vec![before(" Points Grade")],
        };
        shorter.into_iter().flatten().chain([heading]).collect()
    }

    /// Refuses a column that the import would drop, or take for something else.
    fn check_heading(&self, heading: &str, is_new: bool) -> Result<(), &'static str> {
        let mut about_students = self.system.student_headings().split(',');
        let is_total = CANVAS_TOTALS.split(',').any(|it| heading.contains(it));
        Err(match self.system {
            _ if heading.is_empty()
                || about_students.any(|it| it.eq_ignore_ascii_case(heading)) =>
            {
                "it is no assignment; give --column an assignment's name"
            }
            System::Canvas if is_total => {
                "Canvas's import drops a column with words such as \"Final Score\" in its name; \
                 give --column another name, or rename the assignment in Canvas"
            }
            System::Canvas if is_new && canvas_title(heading).is_some() => {
                "Canvas would take the number for an assignment's, and the roster has no such one"
            }
            System::Moodle if without_form(heading).ends_with(" total") => {
                "Moodle adds that one up by itself; give --column an assignment's name"
            }
            System::Blackboard | System::Brightspace if is_new => {
                "there is none; make it in the gradebook, export that again, and give its name to \
                 --column"
            }
            _ => return Ok(()),
        })
    }

    fn points(&self, place: usize) -> Option<f64> {
        let (table, heading) = (&self.table, self.table.headings.cell(place));
        let after = |label: &str| {
            let rest = heading.split_once(label)?.1.trim_start_matches("up to ");
            rest.split([' ', ']', '>']).next()
        };
        let text = match self.system {
            System::Canvas => {
                let has_points = |row: &&Row| row.has(POINTS_POSSIBLE);
                table.rows.iter().find(has_points)?.cell(place)
            }
            System::Moodle => return None,
            System::Worksheet => table.cell(&self.people.first()?.row, &["Maximum grade"]),
            System::Blackboard => after("[Total Pts: ")?,
            System::Brightspace => after("MaxPoints:")?,
        };
        number(text, table.separator != b';')
    }

    /// What to scale the marks to, given the gradebook's `points` and the flag `out_of`.
    fn scale(
        &self,
        is_new: bool,
        points: Option<f64>,
        out_of: Option<f64>,
    ) -> Result<Option<f64>, String> {
        let has_scale = self.system == System::Worksheet && self.table.headings.has("Scale");
        let problem = match (points, out_of) {
            _ if has_scale => {
                "the assignment is marked on a scale; give it points in Moodle".into()
            }
            (Some(points), Some(out_of)) if points > 0.0 && points != out_of => format!(
                "it is out of {points}, and an import does not change that to {out_of}; give \
                 --out-of {points}, or change the points in the gradebook and export it again"
            ),
            (_, Some(_)) => return Ok(out_of),
            (Some(points), None) if points > 0.0 => return Ok(Some(points)),
            // Canvas makes a new assignment with the points that the upload names.
            (None, None) if is_new && self.system == System::Canvas => return Ok(None),
            (Some(_), None) => "it is out of 0 points; give --out-of what full marks earn".into(),
            (None, None) => "the export does not say its maximum; give that to --out-of".into(),
        };
        Err(problem)
    }
}

/// The name in `Lab 4 (57)`, where the number is the assignment's.
fn canvas_title(heading: &str) -> Option<&str> {
    let (title, number) = heading.strip_suffix(')')?.rsplit_once(" (")?;
    number.parse::<u64>().ok().map(|_| title)
}

fn without_form(heading: &str) -> &str {
    let mut items = MOODLE_FORMS
        .iter()
        .filter_map(|it| heading.strip_suffix(it));
    items.next().unwrap_or(heading)
}
