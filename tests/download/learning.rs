//! The code that `docs/learning.md` quotes is the code in the source files.
//!
//! A quotation is a `text` block of two columns. Each is headed by the name of a file of this
//! crate, and a line `...` stands for lines that are left out.

use std::fs;
use std::path::Path;

const PAGE: &str = include_str!("../../docs/learning.md");

#[test]
fn the_quoted_code_is_in_the_source_files() {
    let blocks: Vec<&str> = PAGE.split("```text\n").skip(1).collect();
    assert!(!blocks.is_empty(), "the page quotes no code");
    for block in blocks {
        let rows = block.lines().take_while(|line| *line != "```");
        let (python, rust): (Vec<&str>, Vec<&str>) = rows
            .filter(|row| !row.starts_with("---"))
            .map(|row| row.split_once(" |").unwrap())
            .map(|(left, right)| (left.trim_end(), right.strip_prefix(' ').unwrap_or(right)))
            .unzip();
        for column in [python, rust] {
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(column[0]);
            let source = fs::read_to_string(path).unwrap();
            for lines in column[1..].split(|line| line.trim() == "...") {
                assert!(quotes(lines, &source), "not in {}: {lines:#?}", column[0]);
            }
        }
    }
}

/// Whether the `lines` that are not blank follow one another in `source`, as they are or as the body
/// of a function.
fn quotes(lines: &[&str], source: &str) -> bool {
    ["", "    "].into_iter().any(|indent| {
        let code = lines.iter().filter(|line| !line.is_empty());
        let text: String = code.map(|line| format!("{indent}{line}\n")).collect();
        source.contains(&format!("\n{text}"))
    })
}
