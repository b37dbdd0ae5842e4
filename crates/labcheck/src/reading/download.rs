//! Finding the progress bars in a transcript of `download`.

use super::most_common;
use super::tokens::{Token, has, is_at, tokens};

/// What a bar may be filled with. The handout's comes first.
const FILLS: [char; 6] = ['#', '█', '▓', '■', '=', '*'];
/// A stretch without letters or digits that is this wide may be an empty bar.
const LEAST_EMPTY_WIDTH: usize = 20;
/// A bar with this many marks is no decoration, whatever stands around it.
const NEARLY_FULL: usize = 45;

/// The bars of a run.
pub struct Download {
    pub bars: Vec<Bar>,
    pub has_hash_marks: bool,
}

/// One line of progress.
#[derive(Debug)]
pub struct Bar {
    pub line: usize,
    pub marks: usize,
    /// The line's whole numbers, but for percentages. One of them should be the megabytes.
    pub numbers: Vec<i64>,
    /// Whether the line has a fraction or a unit other than MB, so that `numbers` may mislead.
    pub has_odd_number: bool,
    /// Whether the bar stands between `0%` and `100%`, as in the handout.
    pub is_labelled: bool,
    /// Where the line is, unless a prompt before it hides that.
    pub columns: Option<Columns>,
    /// The words or numbers on either side of the bar.
    frame: [Option<String>; 2],
    /// How many words and numbers stand before the bar.
    lead: usize,
    /// The column at which the bar's space begins.
    left: Option<usize>,
}

/// The columns by which lines can line up. One of each list must be the same on all lines.
#[derive(Clone, Debug)]
pub struct Columns {
    /// The bar's closing bracket, and both ends of what follows the bar.
    pub bar: [Option<usize>; 3],
    /// The end of the first number after the bar, the start of what follows it, and the line's end.
    pub number: [Option<usize>; 3],
}

/// Reads `lines`. There are no bars if they are not a download's.
pub fn read(lines: &[String]) -> Download {
    let bars_of = |fill: char| {
        let is_used = fill == FILLS[0] || lines.iter().any(|line| line.contains(fill));
        if is_used {
            bars(lines, fill)
        } else {
            Vec::new()
        }
    };
    let grows = |bars: &[Bar]| bars.iter().any(|bar| bar.marks != bars[0].marks);
    let hashed = bars_of(FILLS[0]);
    if hashed.iter().all(|bar| bar.marks == 0) {
        let is_a_bar = |bars: &Vec<Bar>| {
            grows(bars) || bars.iter().any(|bar| bar.is_labelled && bar.marks > 0)
        };
        if let Some(bars) = FILLS[1..].iter().map(|&fill| bars_of(fill)).find(is_a_bar) {
            return Download {
                bars,
                has_hash_marks: false,
            };
        }
    }
    let is_sure = hashed.iter().any(|bar| bar.is_labelled || bar.marks > 1);
    Download {
        bars: if is_sure { hashed } else { Vec::new() },
        has_hash_marks: true,
    }
}

fn bars(lines: &[String], fill: char) -> Vec<Bar> {
    let fill = fill.to_string();
    let bar_on = |(index, line): (usize, &String)| bar(index, &tokens(line), &fill, usize::MAX);
    let mut bars = without_banners(lines.iter().enumerate().filter_map(bar_on).collect());
    // Where the answer is not echoed, the first bar follows the prompt on its line.
    if let [first, second, ..] = &mut bars[..]
        && let Some(alone) = bar(first.line, &tokens(&lines[first.line]), &fill, second.lead)
    {
        *first = alone;
        first.columns = match (first.left, second.left) {
            (Some(left), Some(usual)) => first
                .columns
                .take()
                .map(|c| c.moved_left(left.saturating_sub(usual))),
            _ => None,
        };
    } else if let [only] = &mut bars[..]
        && let Some(alone) = bar(only.line, &tokens(&lines[only.line]), &fill, 0)
        && !alone.numbers.is_empty()
    {
        *only = alone;
    }
    bars
}

/// Drops the lines that look like bars, but are framed unlike the real ones.
fn without_banners(mut bars: Vec<Bar>) -> Vec<Bar> {
    let rank = |bar: &Bar| (bar.is_labelled, bar.marks > 0);
    let best = bars.iter().map(rank).max();
    let surest = bars.iter().filter(|bar| Some(rank(bar)) == best);
    let Some([before, after]) = most_common(surest.map(|bar| bar.frame.clone())) else {
        return bars;
    };
    let is_usual =
        |bar: &Bar| bar.frame[1] == after && (before.is_none() || bar.frame[0] == before);
    let mut last_marks = None;
    bars.retain(|bar| {
        let continues = last_marks.is_some_and(|last| bar.marks >= NEARLY_FULL && bar.marks > last);
        let is_kept = is_usual(bar) || continues;
        if is_kept {
            last_marks = Some(bar.marks);
        }
        is_kept
    });
    // A ruler may stand above bars that have numbers.
    if bars.iter().any(|bar| !bar.numbers.is_empty()) {
        bars.retain(|bar| !bar.numbers.is_empty() || bar.marks > 0);
    }
    bars
}

/// Reads a line as a bar, heeding at most `most_lead` of the words and numbers before it.
fn bar(line: usize, tokens: &[Token], fill: &str, most_lead: usize) -> Option<Bar> {
    let (start, end) = bar_gap(tokens, fill)?;
    let (gap, after) = (&tokens[start..end], &tokens[end..]);
    let leading: Vec<usize> = (0..start)
        .filter(|&index| !tokens[index].is_mark())
        .collect();
    let leading = &leading[leading.len().saturating_sub(most_lead)..];
    let before = leading.last().map(|&index| &tokens[index]);
    let is_labelled = is_labelled(tokens, start, end);
    let is_amount = |&index: &usize| tokens[index].is_number() && !is_at(tokens, index + 1, "%");
    let amounts: Vec<usize> = leading
        .iter()
        .copied()
        .chain(end..tokens.len())
        .filter(is_amount)
        .collect();
    if !is_labelled && !tokens.iter().any(Token::is_number) {
        return None;
    }
    // A dash that pads the bar is no minus sign.
    let has_dashes = has(gap, "-");
    let numbers = amounts.iter().filter_map(|&index| tokens[index].whole());
    let numbers: Vec<i64> = numbers
        .map(|number| if has_dashes { number.abs() } else { number })
        .collect();
    let marks = gap.iter().filter(|token| token.text == fill);
    let opening = gap.iter().find(|token| token.is("[ |"));
    let closing = gap
        .iter()
        .rfind(|token| token.is("] |"))
        .filter(|&token| Some(token) != opening);
    let first_mark = marks
        .clone()
        .next()
        .filter(|_| after.is_empty() && closing.is_none());
    let number = amounts.iter().find(|&&index| index >= end);
    Some(Bar {
        line,
        marks: marks.count(),
        has_odd_number: numbers.len() < amounts.len() || has(tokens, "gb kb bytes"),
        numbers,
        is_labelled,
        columns: Some(Columns {
            bar: [
                closing.or(first_mark).map(|token| token.start),
                after.first().map(|token| token.start),
                after.first().map(|token| token.end),
            ],
            number: [
                number.map(|&index| tokens[index].end),
                number
                    .and_then(|&index| tokens.get(index + 1))
                    .map(|token| token.start),
                tokens.last().map(|token| token.end),
            ],
        }),
        frame: [before, after.first()].map(|token| token.map(|token| token.shape().to_owned())),
        lead: leading.len(),
        left: opening
            .map(|token| token.start)
            .or(before.map(|token| token.end)),
    })
}

fn is_labelled(tokens: &[Token], start: usize, end: usize) -> bool {
    start > 0
        && tokens[start - 1].whole() == Some(0)
        && is_at(tokens, start, "%")
        && is_at(tokens, end, "100")
        && is_at(tokens, end + 1, "%")
}

/// The range of `tokens` that holds the bar: a stretch of marks, or none, between two others.
fn bar_gap(tokens: &[Token], fill: &str) -> Option<(usize, usize)> {
    let mut gaps = Vec::new();
    let mut start = 0;
    for end in (0..=tokens.len()).filter(|&index| tokens.get(index).is_none_or(|t| !t.is_mark())) {
        gaps.push((start, end));
        start = end + 1;
    }
    if let Some(&gap) = gaps
        .iter()
        .find(|&&(start, end)| is_labelled(tokens, start, end))
    {
        return Some(gap);
    }
    let is_filled = |&(start, end): &(usize, usize)| {
        let marks = tokens[start..end]
            .iter()
            .filter(|token| token.text == fill)
            .count();
        // The hash in "chunk #3" is no bar.
        let touches_number = marks == 1
            && tokens[end - 1].text == fill
            && tokens
                .get(end)
                .is_some_and(|next| next.start == tokens[end - 1].end);
        marks > 0 && !touches_number
    };
    let width = |&(start, end): &(usize, usize)| {
        let left = start.checked_sub(1).map_or(0, |index| tokens[index].end);
        let right = tokens.get(end).map(|next| next.start);
        right.or(tokens.last().map(|last| last.end)).unwrap_or(left) - left
    };
    let is_empty_bar = |gap: &(usize, usize)| {
        let mut pairs = tokens[gap.0..gap.1].windows(2);
        width(gap) >= LEAST_EMPTY_WIDTH || pairs.any(|pair| pair[0].is("[ |") && pair[1].is("] |"))
    };
    match gaps.iter().copied().filter(is_filled).collect::<Vec<_>>()[..] {
        [] => gaps.into_iter().filter(is_empty_bar).max_by_key(width),
        [gap] => Some(gap),
        _ => None,
    }
}

impl Columns {
    fn moved_left(self, distance: usize) -> Self {
        let moved =
            |columns: [Option<usize>; 3]| columns.map(|column| column?.checked_sub(distance));
        Self {
            bar: moved(self.bar),
            number: moved(self.number),
        }
    }
}
