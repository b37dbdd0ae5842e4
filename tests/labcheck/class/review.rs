//! The marks that staff type into `review.csv`.

use std::fs;

use super::{CANVAS, add_row, metadata, type_in};
use crate::desk::{BARE, BROKEN, DOUBTFUL, Desk, changed, correct};

const OPEN: &str = "needs a human: coinwar";

/// A class of two that has been graded once. Each has seven open rows.
fn doubtful_class() -> Desk {
    let desk = Desk::with(&[
        ("class/student-1/coinwar.py", DOUBTFUL),
        ("class/student-2/coinwar.py", DOUBTFUL),
    ]);
    desk.grades("class");
    desk
}

/// Asserts that the sheet is refused for this `reason` once it has been `edited`, and stays as it is.
#[track_caller]
fn assert_refuses_sheet(desk: &Desk, edited: impl Fn(&str) -> String, reason: &str) {
    let sheet = desk.read("out/review.csv");
    desk.write("out/review.csv", edited(&sheet));
    desk.assert_refuses("class class --out out", reason);
    assert_eq!(desk.read("out/review.csv"), edited(&sheet));
    desk.write("out/review.csv", sheet);
}

#[test]
fn typed_marks_are_kept_and_counted_until_the_work_changes() {
    let desk = Desk::with(&[
        ("class/student-1/coinwar.py", DOUBTFUL),
        ("class/student-2/coinwar.py", BROKEN),
    ]);
    assert_eq!(
        desk.grades("class")[0],
        "student-1,,5,5,12,,needs a human: coinwar"
    );
    assert!(!desk.read("out/review.csv").contains("student-2"));
    type_in(&desk, "Asks for", "0.5,- Say how many.,");
    assert_eq!(
        desk.grades("class")[0],
        "student-1,,5.5,5.5,12,,needs a human: coinwar"
    );
    type_in(&desk, "student-1", "1,,");
    for _ in 0..2 {
        assert_eq!(desk.grades("class")[0], "student-1,,11.5,11.5,12,,graded");
    }
    assert!(
        desk.read("out/feedback/student-1.txt")
            .contains("Staff: - Say how many.")
    );

    desk.write("class/student-1/coinwar.py", BROKEN);
    desk.run("class class --out out")
        .assert_says("not counted:\n  student-1, coinwar\n");
    assert_eq!(
        desk.grades("class")[0],
        "student-1,,2,2,12,,needs a human: coinwar"
    );
    desk.write("class/student-1/coinwar.py", DOUBTFUL);
    assert_eq!(desk.grades("class")[0], "student-1,,11.5,11.5,12,,graded");
}

#[test]
fn a_review_of_version_1_is_read_as_spreadsheets_save_it() {
    let desk = Desk::with(&[("class/student-1/coinwar.py", DOUBTFUL)]);
    let stored = arcade_testkit::fixture("labcheck/review-v1.csv");
    let german = stored.replace(',', ";").replace("0.5", "0,5");
    let unicode_text = format!("\u{feff}{}", stored.replace(',', "\t"));
    let unicode_text: Vec<u8> = unicode_text
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for saved in [stored.as_bytes(), german.as_bytes(), &unicode_text] {
        desk.write("out/review.csv", saved);
        assert_eq!(
            desk.grades("class"),
            ["student-1,,5.5,5.5,12,,needs a human: coinwar"]
        );
        assert!(desk.read("out/review.csv").contains(",seen by tutor-1\n"));
    }
}

#[test]
fn a_row_with_no_key_overrules_any_mark_and_a_wrong_row_changes_nothing() {
    let desk = Desk::with(&[("class/student-1/coinwar.py", BROKEN)]);
    desk.grades("class");
    let headings = desk.read("out/review.csv");
    let wrong = [
        (
            "student-1,,coinwar,,,,13",
            "row 2: the mark is \"13\"; expected a number from 0 to 12",
        ),
        ("student-9,,coinwar,,,,1", "the student \"student-9\""),
        (
            "student-1,,coinwar,,,,1\nstudent-1,,coinwar,,,,2",
            "row 3: an earlier row",
        ),
    ];
    for (rows, reason) in wrong {
        desk.write("out/review.csv", format!("{headings}{rows}"));
        desk.assert_refuses("class class --out out", reason);
        assert_eq!(desk.read("out/review.csv"), format!("{headings}{rows}"));
    }
    desk.write(
        "out/review.csv",
        format!("{headings}Student-1,,coinwar,main,,,1"),
    );
    assert_eq!(desk.grades("class"), ["student-1,,3,3,12,,graded"]);
}

#[test]
fn two_candidates_or_a_misspelt_name_wait_until_staff_choose() {
    let desk = Desk::with(&[
        ("class/student-1/coinwar.py", BARE),
        ("class/student-1/coinwar (1).py", BROKEN),
        ("class/student-2/coinwar.py.txt", BROKEN),
    ]);
    let open = [
        "student-1,,,0,12,,needs a human: coinwar",
        "student-2,,,0,12,,needs a human: coinwar",
    ];
    assert_eq!(desk.grades("class"), open);
    type_in(
        &desk,
        "student-1/coinwar.py or student-1/coinwar (1).py",
        ",,coinwar (1).py",
    );
    type_in(&desk, "student-2/coinwar.py.txt", ",,coinwar.py.txt");
    for _ in 0..2 {
        assert_eq!(
            desk.grades("class"),
            ["student-1,,2,2,12,,graded", "student-2,,2,2,12,,graded"]
        );
    }
}

#[test]
fn a_copied_row_is_not_counted_for_the_student_of_its_key() {
    let desk = Desk::with(&[
        ("class/student-1/lab.py", ""),
        ("class/student-2/coinwar.py", BROKEN),
    ]);
    desk.grades("class");
    type_in(&desk, "student-1", "9,,");
    desk.write(
        "out/review.csv",
        desk.read("out/review.csv")
            .replace("student-1,", "student-2,"),
    );
    desk.assert_refuses(
        "class class --out out",
        "row 2: the key is for another student",
    );
}

#[test]
fn any_file_can_be_chosen_until_the_student_hands_in_another() {
    let desk = Desk::with(&[
        ("class/student-1/coinwar.py", BARE),
        ("class/student-1/final.py", BROKEN),
    ]);
    desk.grades("class");
    let headings = desk.read("out/review.csv");
    desk.write(
        "out/review.csv",
        format!("{headings}student-1,,coinwar,,,,,,finl.py"),
    );
    assert_eq!(
        desk.grades("class"),
        ["student-1,,,0,12,,needs a human: coinwar"]
    );
    desk.write(
        "out/review.csv",
        format!("{headings}student-1,,coinwar,,,,,,final.py\n,,,,a note"),
    );
    assert_eq!(desk.grades("class"), ["student-1,,2,2,12,,graded"]);
    desk.write("class/student-1/coinwar-1.py", "");
    assert_eq!(
        desk.grades("class"),
        ["student-1,,,0,12,,needs a human: coinwar"]
    );
    assert!(desk.read("out/review.csv").contains("a note"));
}

#[test]
fn a_namesake_takes_neither_a_typed_mark_nor_a_place_in_the_roster() {
    let submission = |number: u32| {
        format!(
            "submission_{number}:\n  :submitters:\n  - :name: Student 1\n    :email: {number}@example.org\n"
        )
    };
    let desk = Desk::with(&[
        ("class/submission_metadata.yml", &submission(5)),
        ("class/submission_5/coinwar.py.txt", BROKEN),
        (
            "roster.csv",
            "First name,Last name,Email address\nStudent,1,other@example.org",
        ),
    ]);
    desk.grades("class --labs coinwar");
    type_in(&desk, "Student 1", "9,,");
    desk.write(
        "class/submission_metadata.yml",
        submission(5) + &submission(10),
    );
    desk.write("class/submission_10/coinwar.py.txt", BROKEN);
    let expected = [
        "Student 1,,,0,12,,needs a human: coinwar",
        "Student 1,,9,9,12,,graded",
    ];
    assert_eq!(desk.grades("class --labs coinwar"), expected);
    assert_eq!(desk.path("out/feedback").read_dir().unwrap().count(), 2);
    std::fs::remove_dir_all(desk.path("class/submission_10")).unwrap();
    desk.grades("class --labs coinwar --roster roster.csv --out-of 12");
    assert_eq!(desk.read("out/upload.csv").lines().count(), 1);
}

#[test]
fn a_quote_that_is_not_closed_swallows_no_rows() {
    let desk = doubtful_class();
    let with_comments = |comments: &'static [&str]| {
        move |sheet: &str| {
            let typed = |sheet: String, comment| {
                sheet.replacen(",,,,v1-", &format!(",1,{comment},,v1-"), 1)
            };
            comments.iter().fold(sheet.to_owned(), typed)
        }
    };
    assert_refuses_sheet(&desk, with_comments(&["\"Good"]), "line 2: a \" opens");
    assert_refuses_sheet(
        &desk,
        with_comments(&["Good", "\"So", "so\""]),
        "line 3: a \" opens",
    );
    let added = "student-1,,coinwar,,,,1,\"An inch\nstudent-2,,coinwar,,,,2,is 1\"\n";
    assert_refuses_sheet(
        &desk,
        |sheet| format!("{sheet}{added}"),
        "line 16: a \" opens",
    );
    add_row(
        &desk,
        "student-1,,coinwar,,,,1,\"Use 0, 20, 40, 60,\nand \"\"#\"\".\"",
    );
    assert_eq!(desk.grades("class")[0], "student-1,,1,1,12,,graded");
    let feedback = desk.read("out/feedback/student-1.txt");
    assert!(feedback.contains("Staff: Use 0, 20, 40, 60,\nStaff: and \"#\".\n"));
}

#[test]
fn a_decimal_comma_in_a_text_editor_is_refused_with_its_line() {
    let desk = doubtful_class();
    let typed = |cells: &'static str| move |sheet: &str| sheet.replacen(",,,,v1-", cells, 1);
    assert_refuses_sheet(&desk, typed(",0,5,,,v1-"), "line 2: the row has more cells");
    assert_refuses_sheet(
        &desk,
        typed(",0,5,,v1-"),
        "line 2: the mark 0 and the comment 5",
    );
    assert_refuses_sheet(
        &desk,
        typed(",1,,v1-"),
        "line 2: the key is in another column",
    );
    let added =
        |row: &'static str| move |sheet: &str| format!("{sheet}student-1,,coinwar,,,,{row}\n");
    assert_refuses_sheet(&desk, added("7,5"), "line 16: the mark 7 and the comment 5");
    assert_refuses_sheet(
        &desk,
        added("7,Good, but slow,,"),
        "line 16: the row has more cells",
    );
    add_row(&desk, "student-1,,coinwar,,,,\"7,5\"");
    assert_eq!(desk.grades("class")[0], "student-1,,7.5,7.5,12,,graded");
}

#[test]
fn a_title_and_empty_rows_above_the_headings_are_read_and_kept() {
    let desk = doubtful_class();
    add_row(&desk, "student-1,,coinwar,,,,9");
    desk.write(
        "out/review.csv",
        format!("Lab 4; week 5\n,,,\n\n{}", desk.read("out/review.csv")),
    );
    desk.write("roster.csv", format!("Marks: autumn\n\n,,\n{CANVAS}"));
    for _ in 0..2 {
        let grades = desk.grades("class --roster roster.csv");
        assert_eq!(grades[0], "\"1, Student\",,9,9,12,,graded");
        assert!(desk.read("out/review.csv").starts_with("Lab 4; week 5\n"));
    }
}

#[test]
fn a_sheet_in_an_older_encoding_keeps_its_bytes() {
    // These are "Dvořák, přesně" in Windows-1250, and "Très bien, élève †" in Mac Roman.
    let comments: [&[u8]; 2] = [
        b"\"Dvo\xf8\xe1k, p\xf8esn\xec\"",
        b"\"Tr\x8fs bien, \x8el\x8fve \xa0\"",
    ];
    for comment in comments {
        let desk = doubtful_class();
        let row = [b"student-1,,coinwar,,,,9,", comment].concat();
        desk.write(
            "out/review.csv",
            [desk.read("out/review.csv").as_bytes(), &row].concat(),
        );
        for _ in 0..2 {
            desk.run("class class --out out")
                .assert_says("not saved as UTF-8");
            assert!(
                desk.read("out/grades.csv")
                    .contains("student-1,,9,9,12,,graded")
            );
            let saved = fs::read(desk.path("out/review.csv")).unwrap();
            assert!(saved.windows(comment.len()).any(|bytes| bytes == comment));
        }
        let mixed = [
            b"\xef\xbb\xbf",
            &fs::read(desk.path("out/review.csv")).unwrap()[..],
        ]
        .concat();
        desk.write("out/review.csv", &mixed);
        desk.assert_refuses("class class --out out", "different encodings");
        assert_eq!(fs::read(desk.path("out/review.csv")).unwrap(), mixed);
    }
}

#[test]
fn a_typed_mark_stays_with_the_id_when_the_name_changes() {
    let desk = Desk::with(&[("class/student1_101_9001_coinwar.py", BROKEN)]);
    desk.grades("class");
    add_row(&desk, "student1,,coinwar,,,,9");
    desk.grades("class");
    desk.write("later/other1_101_9001_coinwar.py", BROKEN);
    assert_eq!(desk.grades("later"), ["other1,101,9,9,12,,graded"]);
}

#[test]
fn a_penalty_does_not_lapse_with_any_change_of_the_work() {
    let program = "# A lab.\nopen('words.txt'\n";
    let changes = [
        ("class/student-1/coinwar.py", &*format!("{program}\n")),
        ("class/student-1/words.txt", "other words"),
        ("class/student-1/dice.py", ""),
    ];
    for (name, contents) in changes {
        let desk = Desk::with(&[
            ("class/student-1/coinwar.py", program),
            ("class/student-1/words.txt", ""),
        ]);
        desk.grades("class");
        add_row(&desk, "student-1,,coinwar,,,,0");
        desk.write("class/student-1/README", "This is no part of the program.");
        assert_eq!(desk.grades("class"), ["student-1,,0,0,12,,graded"]);
        desk.write(name, contents);
        for _ in 0..2 {
            assert_eq!(desk.grades("class"), [format!("student-1,,2,2,12,,{OPEN}")]);
        }
        let sheet = desk.read("out/review.csv");
        desk.write("out/review.csv", &sheet[..sheet.rfind("v1-").unwrap()]);
        assert_eq!(desk.grades("class"), ["student-1,,0,0,12,,graded"]);
        assert!(!desk.read("out/review.csv").contains("Not counted"));
    }
}

#[test]
fn a_row_that_is_added_before_a_new_download_is_for_the_old_work() {
    let desk = Desk::with(&[("class/student-1/coinwar.py", BARE)]);
    desk.grades("class");
    add_row(&desk, "student-1,,coinwar,,,,0");
    desk.write("class/student-1/coinwar.py", BROKEN);
    assert_eq!(desk.grades("class"), [format!("student-1,,2,2,12,,{OPEN}")]);
    type_in(&desk, "is not counted", "1.5,,");
    assert_eq!(desk.grades("class"), ["student-1,,1.5,1.5,12,,graded"]);
}

#[test]
fn a_mark_for_the_whole_lab_settles_only_the_marks_that_came_before_it() {
    let desk = doubtful_class();
    type_in(&desk, "student-1,,coinwar,Asks for", "0.5,,");
    desk.grades("class");
    add_row(&desk, "student-1,,coinwar,,,,8");
    assert_eq!(desk.grades("class")[0], "student-1,,8,8,12,,graded");
    add_row(&desk, "student-1,,coinwar,main,,,0");
    for _ in 0..2 {
        assert_eq!(
            desk.grades("class")[0],
            format!("student-1,,8,8,12,,{OPEN}")
        );
        assert_eq!(
            desk.read("out/review.csv")
                .matches("its requirements make 4.5")
                .count(),
            1
        );
    }
    desk.write(
        "out/review.csv",
        changed(&desk.read("out/review.csv"), &[(",12,8,", ",12,7,")]),
    );
    assert_eq!(desk.grades("class")[0], "student-1,,7,7,12,,graded");
}

#[test]
fn what_an_overruled_failure_hid_needs_a_human() {
    let source = changed(&correct("download"), &[("0, 20, 40, 60", "0, 20, 40, 70")]);
    let desk = Desk::with(&[("class/student-1/download.py", &source)]);
    assert_eq!(desk.grades("class"), ["student-1,,10,10,12,,graded"]);
    add_row(&desk, "student-1,,download,chunks,,,0");
    assert_eq!(desk.grades("class"), ["student-1,,10,10,12,,graded"]);
    desk.write(
        "out/review.csv",
        changed(&desk.read("out/review.csv"), &[(",1,0,", ",1,1,")]),
    );
    assert_eq!(
        desk.grades("class"),
        ["student-1,,11,11,12,,needs a human: download"]
    );
    assert!(
        !desk
            .read("out/feedback/student-1.txt")
            .contains("First fix")
    );
    type_in(&desk, "staff have overruled", "1,,");
    assert_eq!(desk.grades("class"), ["student-1,,12,12,12,,graded"]);
}

#[test]
fn a_mark_for_one_member_of_a_group_reaches_those_who_have_none() {
    let members = vec![(1, "Student 1"), (2, "Student 2"), (3, "Student 3")];
    let desk = Desk::with(&[
        (
            "class/submission_metadata.yml",
            &metadata([(7, members), (8, vec![(4, "Student 4")])]),
        ),
        ("class/submission_7/coinwar.py", BROKEN),
        ("class/submission_8/coinwar.py", BROKEN),
    ]);
    let marks = || -> Vec<String> {
        let rows = desk.grades("class");
        rows.iter()
            .map(|row| row.splitn(4, ',').last().unwrap().to_owned())
            .collect()
    };
    marks();
    add_row(&desk, "Student 2,,coinwar,,,,9,Well done");
    assert_eq!(
        marks(),
        [
            "9,12,,graded",
            "9,12,,graded",
            "9,12,,graded",
            "2,12,,graded"
        ]
    );
    assert!(
        desk.read("out/feedback/Student-3-s3.txt")
            .contains("Staff: Well done")
    );
    add_row(&desk, "Student 1,,coinwar,,,,5");
    assert_eq!(
        marks()[..3],
        ["5,12,,graded", "9,12,,graded", &format!("9,12,,{OPEN}")]
    );
}

#[test]
fn a_typed_mark_is_not_lost_when_staff_rename_the_folder() {
    let desk = Desk::with(&[
        ("class/team/coinwar.py", BROKEN),
        ("class/student-3/coinwar.py", BROKEN),
    ]);
    desk.grades("class");
    add_row(&desk, "team,,coinwar,,,,0");
    desk.grades("class");
    fs::rename(desk.path("class/team"), desk.path("class/student-1")).unwrap();
    desk.write("class/student-2/coinwar.py", BROKEN);
    let expected = [
        &format!("student-1,,2,2,12,,{OPEN}"),
        &format!("student-2,,2,2,12,,{OPEN}"),
        "student-3,,2,2,12,,graded",
    ];
    for _ in 0..2 {
        assert_eq!(desk.grades("class"), expected);
    }
}

#[test]
fn a_mark_that_was_typed_before_a_student_joined_the_group_waits_for_staff() {
    let with_members = |members: &[(usize, &str)]| metadata([(7, members.to_vec())]);
    let members = [(1, "Student 1"), (2, "Student 2")];
    let desk = Desk::with(&[
        (
            "class/submission_metadata.yml",
            &with_members(&members[..1]),
        ),
        ("class/submission_7/coinwar.py", BROKEN),
    ]);
    desk.grades("class");
    add_row(&desk, "Student 1,,coinwar,,,,0");
    desk.write("class/submission_metadata.yml", with_members(&members));
    for _ in 0..2 {
        assert_eq!(
            desk.grades("class")[1],
            format!("Student 2,s2,2,2,12,,{OPEN}")
        );
    }
    type_in(&desk, "not always been in one group", "2,,");
    assert_eq!(
        desk.grades("class"),
        ["Student 1,s1,0,0,12,,graded", "Student 2,s2,2,2,12,,graded"]
    );
}

#[test]
fn typed_marks_do_not_vanish_with_their_sheet() {
    let desk = Desk::with(&[("class/student-1/coinwar.py", BROKEN)]);
    desk.grades("class");
    let headings = desk.read("out/review.csv");
    add_row(&desk, "student-1,,coinwar,,,,0");
    desk.grades("class");
    desk.write("out/review.csv", "");
    desk.assert_refuses("class class --out out", "gone or empty");
    fs::remove_file(desk.path("out/review.csv")).unwrap();
    desk.assert_refuses("class class --out out", "gone or empty");
    desk.write("out/review.csv", headings);
    desk.run("class class --out out")
        .assert_says("no longer counts:\n  student-1\n");
    assert_eq!(desk.grades("class"), ["student-1,,2,2,12,,graded"]);
}

#[test]
fn a_row_that_is_added_before_a_new_rubric_is_for_the_old_points() {
    let desk = Desk::with(&[
        ("class/student-1/coinwar.py", BROKEN),
        ("rubric.toml", "coinwar.points.main = 89"),
    ]);
    desk.grades("class");
    add_row(&desk, "student-1,,coinwar,,,,11");
    for _ in 0..2 {
        assert_eq!(
            desk.grades("class --rubric rubric.toml"),
            [format!("student-1,,2,2,100,,{OPEN}")]
        );
    }
}

#[test]
fn a_mark_for_the_whole_lab_settles_what_partners_differ_on() {
    let members = vec![(1, "Student 1"), (2, "Student 2"), (3, "Student 3")];
    let desk = Desk::with(&[
        ("class/submission_metadata.yml", &metadata([(7, members)])),
        ("class/submission_7/coinwar.py", BROKEN),
    ]);
    desk.grades("class");
    add_row(
        &desk,
        "Student 1,,coinwar,main,,,1\nStudent 2,,coinwar,main,,,0",
    );
    desk.grades("class");
    type_in(&desk, "different typed marks", "4,,");
    assert_eq!(desk.grades("class")[2], "Student 3,s3,4,4,12,,graded");
}
