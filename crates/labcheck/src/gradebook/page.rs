//! `index.html`: the whole class on one page that needs no network.

use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde_json::{Value, json};

use super::feedback;
use super::marks::{Mark, Record, WHOLE_LAB};
use super::summary::Notice;
use crate::report::{Entry, Status, listing};

/// How much of a file the page shows.
const MAX_LINES: usize = 2000;

pub fn render(
    title: &str,
    records: &[Record],
    notices: &[Notice],
) -> Result<String, minijinja::Error> {
    let mut ordered: Vec<&Record> = records.iter().collect();
    ordered.sort_by_key(|record| record.standing().is_final());
    let labs = 0..records.first().map_or(0, |record| record.marks.len());
    let values = json!({
        "title": title,
        "notices": notices,
        "open": records.iter().filter(|record| !record.standing().is_final()).count(),
        "labs": labs.map(|lab| chart(records, lab)).collect::<Value>(),
        "students": ordered.into_iter().map(student).collect::<Value>(),
    });
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    // The ending of this name makes every value safe as HTML.
    templates.add_template("page.html", include_str!("page.html"))?;
    templates.add_template("page.css", include_str!("page.css"))?;
    templates.add_template("page.js", include_str!("page.js"))?;
    templates.get_template("page.html")?.render(Serde(values))
}

/// For each requirement of the lab in this `place`, how many of those who were judged on it failed.
fn chart(records: &[Record], place: usize) -> Value {
    let marks = || records.iter().map(|record| &record.marks[place]);
    let graded = || marks().filter(|mark| mark.reason().is_none());
    let fullest = graded()
        .map(|mark| &mark.card.entries)
        .max_by_key(|entries| entries.len());
    let bar = |model: &Entry| {
        let verdict = |mark: &Mark| {
            let entry = mark
                .card
                .entries
                .iter()
                .find(|entry| entry.key == model.key)?;
            Some(kind(mark, entry))
        };
        let count = |kinds: &[&str]| {
            graded()
                .filter_map(verdict)
                .filter(|kind| kinds.contains(kind))
                .count()
        };
        let (failed, judged) = (count(&["fail"]), count(&["fail", "pass"]));
        json!({
            "key": model.key,
            "title": model.title,
            "failed": failed,
            "judged": judged,
            "percent": (100 * failed + judged / 2).checked_div(judged).unwrap_or(0),
        })
    };
    json!({
        "name": records[0].marks[place].card.lab,
        "graded": graded().count(),
        "stopped": graded().filter(|mark| !mark.card.obstacle.is_empty()).count(),
        "bars": fullest.into_iter().flatten().map(bar).collect::<Value>(),
    })
}

/// The class that colours a verdict.
fn kind(mark: &Mark, entry: &Entry) -> &'static str {
    match (mark.ruled(&entry.key), entry.status) {
        (Some(points), _) if points < entry.worth => "fail",
        (Some(_), _) | (_, Status::Pass) => "pass",
        (_, Status::Fail) => "fail",
        _ if mark.is_open(entry) => "open",
        _ => "unseen",
    }
}

fn student(record: &Record) -> Value {
    json!({
        "name": arcade_core::visible(&record.name),
        "id": record.student.id.text(),
        "is_late": record.student.is_late,
        "total": record.total().to_string(),
        "out_of": record.out_of().to_string(),
        "status": record.status(),
        "standing": record.standing() as u8,
        "is_open": !record.standing().is_final(),
        "feedback": feedback::file_name(record),
        "marks": record.marks.iter().map(mark).collect::<Value>(),
    })
}

fn mark(mark: &Mark) -> Value {
    let card = &mark.card;
    let entry = |entry: &Entry| {
        json!({
            "key": entry.key,
            "kind": kind(mark, entry),
            "label": mark.ruled(&entry.key).map_or(entry.status.label(), |_| "staff"),
            "title": entry.heading(),
            "score": format!("{} of {}", mark.points_of(entry), entry.worth),
            "details": entry.details,
            "comment": mark.comment(&entry.key),
        })
    };
    let source = |(name, lines): &(String, Vec<String>)| {
        let (shown, more) = lines.split_at(lines.len().min(MAX_LINES));
        json!({ "name": name, "code": listing(shown).join("\n"), "more_lines": more.len() })
    };
    json!({
        "lab": card.lab,
        "standing": mark.standing().words(),
        "points": mark.points().to_string(),
        "worth": card.worth().to_string(),
        "is_full": mark.points() >= card.worth(),
        "is_ruled": mark.ruled(WHOLE_LAB).is_some(),
        "comment": mark.comment(WHOLE_LAB),
        "reason": mark.reason(),
        "extent": card.extent,
        "obstacle": card.obstacle,
        "unread": card.unread,
        "notes": card.notes,
        "entries": card.entries.iter().filter(|_| mark.reason().is_none()).map(entry).collect::<Value>(),
        "file": mark.file.as_ref().map(|item| &item.origin),
        "sources": mark.sources.iter().map(source).collect::<Value>(),
    })
}
