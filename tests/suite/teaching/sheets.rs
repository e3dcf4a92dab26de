//! `-o`, for the sheet of `grade` and `league`.

use std::fs::File;

use super::downloads::{RIGHT, TASK};
use crate::support::Folder;

const NAMES: [&str; 3] = ["00123", "110101200601011234", "=1+1"];

fn class() -> Folder {
    let folder = Folder::new().with("task.rbc", TASK);
    NAMES.iter().fold(folder, |folder, name| folder.with(&format!("class/{name}.rbc"), RIGHT))
}

fn part_of_workbook(folder: &Folder, part: &str) -> String {
    let mut workbook =
        zip::ZipArchive::new(File::open(folder.path("class/a.xlsx")).unwrap()).unwrap();
    std::io::read_to_string(workbook.by_name(part).unwrap()).unwrap()
}

#[test]
fn a_workbook_has_names_as_text_and_scores_as_numbers() {
    let folder = class();
    // The second run finds the first one's sheet among the students' files.
    for (language, heading, verdict) in [("en", "student", "clean"), ("zh", "学生", "正确")] {
        let run =
            folder.rbc(&["grade", "task.rbc", "class", "-o", "class/a.xlsx", "--lang", language]);
        assert!(
            run.status == 0 && run.stdout.contains("00123") && run.stderr.lines().count() == 1,
            "{run:?}"
        );
        let strings = part_of_workbook(&folder, "xl/sharedStrings.xml");
        for text in NAMES.iter().chain([&heading]) {
            assert!(strings.contains(&format!("<t>{text}</t>")), "{strings}");
        }
        assert!(strings.contains(verdict), "{strings}");
        let sheet = part_of_workbook(&folder, "xl/worksheets/sheet1.xml");
        assert!(sheet.contains(r#"<c r="E2"><v>100</v></c>"#) && !sheet.contains("<f>"), "{sheet}");
    }
}

#[test]
fn a_csv_file_has_what_is_printed_as_csv() {
    let folder = class();
    for command in [["grade", "task.rbc", "class"], ["league", "battle", "class"]] {
        let with = |flags: [&str; 2]| folder.rbc(&[&command[..], &flags].concat());
        let printed = with(["--format", "csv"]).output();
        assert_eq!(with(["-o", "a.CSV"]).complaint(0), "wrote `a.CSV`\n");
        assert_eq!(folder.read("a.CSV"), printed);
        assert_eq!(with(["-o", "-"]).output(), printed);
    }
}

#[test]
fn a_sheet_that_cannot_be_written_is_refused_before_the_grading() {
    for (path, reason) in
        [("a.xls", "does not end in `.xlsx` or `.csv`"), ("no/a.csv", "cannot write")]
    {
        let run = class().rbc(&["grade", "task.rbc", "class", "-o", path]);
        assert!(run.status == 2 && run.stdout.is_empty() && run.stderr.contains(reason), "{run:?}");
    }
}
