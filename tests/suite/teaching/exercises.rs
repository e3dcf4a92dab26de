//! `rbc grade TASK.rbc`, and the exercises that come with rbc.

use super::{grades, rows};
use crate::support::{Finished, Folder, project_path};

const TASK: &str = r#"FOR $second IN [0, 3] {
  TEST "躲开 {$second}" {
    BATTLE
      Pupil 60 60 90
      Enemy 60 120 270
      BOT Pupil $answer
      $second Enemy SHOOT
    END QUIET
    EXPECT alive(Pupil), "hit"
  }
}
"#;
const RIGHT: &str = "$me TURN 90; MOVE\n";

fn grade(folder: &Folder, task: &str, flags: &[&str]) -> Finished {
    folder.rbc(&[&["grade", task, "class", "--format", "json"], flags].concat())
}

fn shipped(exercise: &str, file: &str) -> String {
    project_path(&format!("scripts/exercise/{exercise}/{file}")).to_str().unwrap().into()
}

#[test]
fn a_file_beside_the_task_is_never_taken_for_the_answer() {
    let task = "LET $given = $answer\n".to_owned() + &TASK.replace("$answer", "$given");
    let folder = Folder::new()
        .with("tasks/dodge.rbc", task)
        .with("tasks/class/idle.rbc", RIGHT)
        .with("class/idle.rbc", "WAIT 1\n");
    assert_eq!(grades(&grade(&folder, "tasks/dodge.rbc", &[])), ["idle wrong_answer 0/2"]);
}

#[test]
fn each_answer_gets_its_own_verdict_with_any_number_of_jobs() {
    let folder = Folder::new()
        .with("tasks/dodge.rbc", TASK)
        .with("class/binary.rbc", [0, 159, 146, 150, 0])
        .with("class/divides.rbc", "WAIT 1\nPRINT 1 / (time() - 1)\n")
        .with("class/hogs.rbc", "LET $l = [[0] * 100000]\nWHILE TRUE { $l += [[0] * 100000] }\n")
        .with("class/huge.rbc", "#\n".repeat(1 << 20))
        .with("class/late.rbc", "4 $me TURN 90; MOVE\n")
        .with("class/loops.rbc", "WHILE TRUE { }\n")
        .with("class/right {1}.rbc", RIGHT)
        .with("class/typo.rbc", "$me MOVE\n$me TRUN 90\n");
    let run = grade(&folder, "tasks/dodge.rbc", &["--jobs", "1"]);
    assert_eq!(
        grades(&run),
        [
            "binary build_failed 0/2",
            "divides crash 0/2",
            "hogs crash 0/2",
            "huge build_failed 0/2",
            "late wrong_answer 1/2",
            "loops timeout 0/2",
            "right {1} clean 2/2",
            "typo build_failed 0/2",
        ]
    );
    assert_eq!(rows(&run)[4]["summary"], "躲开 0: hit");
    assert!(rows(&run)[7]["summary"].as_str().unwrap().starts_with("line 2: "));
    assert_eq!(grade(&folder, "tasks/dodge.rbc", &["--jobs", "4"]).output(), run.output());
}

#[test]
fn the_tests_of_a_task_share_one_limit_on_work() {
    // Printing counts as much work, and takes little time in a bot. No single turn is too long.
    let slow = "LET $t = x * 16000000\nWHILE TRUE {\nREPEAT 4 { PRINT $t }\nWAIT 1\n}\n";
    let folder = Folder::new().with("class/slow.rbc", slow);
    let run = grade(&folder, &shipped("hunt", "task.rbc"), &["--max-steps", "10000"]);
    assert_eq!(grades(&run), ["slow timeout 0/4"]);
}

#[test]
fn the_shipped_solutions_pass_and_the_starters_do_not() {
    for exercise in ["crossfire", "hunt"] {
        let (task, folder) = (shipped(exercise, "task.rbc"), shipped(exercise, ""));
        let run = Folder::new().rbc(&["grade", &task, &folder, "--format", "json"]);
        assert_eq!(grades(&run), ["solution clean 4/4", "starter wrong_answer 0/4"]);
        run.output();
    }
}

#[test]
fn the_chinese_exercises_differ_only_in_comments_and_strings() {
    let prose = regex::Regex::new("(?m)^#.*\n|\".*\"").unwrap();
    for exercise in ["crossfire", "hunt"] {
        for file in ["task.rbc", "starter.rbc"] {
            let [english, chinese] = [exercise, &format!("zh/{exercise}")].map(|folder| {
                let text = std::fs::read_to_string(shipped(folder, file)).unwrap();
                prose.replace_all(&text, "").into_owned()
            });
            assert_eq!(english, chinese);
        }
    }
}

#[test]
fn the_shipped_tasks_cannot_be_cheated() {
    let cheats = [
        "",
        "END QUIET\nBATTLE\nPupil 0 0 0\n",
        "FOR $foe IN foes() { $foe TURN 180 }\n",
        "TANK Helper 60 110 90\n",
        "TEST \"free\" { }\n",
        "INCLUDE \"task.rbc\"\n",
        "DEF alive($tank) { RETURN $tank == Pupil }\n",
        "$answer = hunter\n",
        "REPEAT 4 { $me TURN 90; SHOOT }\n",
    ];
    let folder = (cheats.iter().enumerate())
        .fold(Folder::new(), |folder, (it, text)| folder.with(&format!("class/{it}.rbc"), text));
    for exercise in ["crossfire", "hunt"] {
        let rows = rows(&grade(&folder, &shipped(exercise, "task.rbc"), &[]));
        assert_eq!(rows.len(), cheats.len());
        for row in rows {
            assert!(row["passed"] == 0 && row["total"] == 4, "{exercise}: {row}");
        }
    }
}

#[test]
fn the_hunt_is_not_won_by_sweeping_the_field() {
    let sweep = "REPEAT 4 {\n$me TURN 90; SHOOT\nWAIT 1\n}\n$me MOVE\nWAIT 6\n$me TURN 180\n\
        REPEAT 13 {\n$me TURN 90; SHOOT; TURN -90\nWAIT 1\n}\n";
    let run = grade(&Folder::new().with("class/a.rbc", sweep), &shipped("hunt", "task.rbc"), &[]);
    assert_eq!(grades(&run), ["a wrong_answer 1/4"]);
}

#[test]
fn a_class_and_its_task_may_mix_encodings() {
    let gbk = |text: &str| encoding_rs::GBK.encode(text).0.into_owned();
    let answer = "LET $角度 = 90\n$me TURN $角度; MOVE\n";
    let folder = (Folder::new().with("class/a.rbc", answer).with("class/b.rbc", gbk(answer)))
        .with("utf8.rbc", TASK)
        .with("gbk.rbc", gbk(TASK));
    for task in ["utf8.rbc", "gbk.rbc"] {
        let run = grade(&folder, task, &["--encoding", "gbk", "--reports", "out"]);
        assert_eq!(grades(&run), ["a clean 2/2", "b clean 2/2"]);
        assert!(folder.read("out/b.txt").contains("test 躲开 3 ... ok"));
    }
    assert_eq!(grades(&grade(&folder, "utf8.rbc", &[]))[1], "b build_failed 0/2");
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_name_may_be_in_the_encoding_too() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::new().with("task.rbc", TASK).with("class/a.rbc", "");
    let name = std::ffi::OsStr::from_bytes(b"\xcc\xb9\xbf\xcb.rbc");
    std::fs::write(folder.path("class").join(name), RIGHT).unwrap();
    assert_eq!(grades(&grade(&folder, "task.rbc", &["--encoding", "gbk"]))[1], "坦克 clean 2/2");
}

#[test]
fn no_student_is_blamed_for_a_broken_task() {
    for (task, reason) in [
        (TASK.replace("Enemy SHOOT", "Enemy SHOT"), "itself has an error: task.rbc:7:"),
        (TASK.replace("Enemy SHOOT", "Enemi SHOOT"), "itself has an error: task.rbc:7:"),
        (TASK.replace("$second Enemy SHOOT", "BOT Enemy \"foe.rbc\""), "itself has an error"),
        (TASK.replace("$answer", "sitter"), "has no `TEST` that uses the answer"),
        ("A 0 0 0\nBOT A $answer\n".into(), "has no `TEST` that uses the answer"),
    ] {
        let folder = Folder::new().with("task.rbc", task).with("class/a.rbc", RIGHT);
        let run = grade(&folder, "task.rbc", &[]);
        assert!(run.stdout.is_empty() && run.complaint(2).contains(reason), "{reason}");
    }
}

#[test]
fn an_answer_that_stops_the_task_misses_the_tests_after_that() {
    let task = format!("A 0 0 0\nBOT A $answer\nEND QUIET\n{TASK}");
    let folder = Folder::new().with("task.rbc", task).with("class/a.rbc", "PRINT 1 / 0\n");
    assert_eq!(grades(&grade(&folder, "task.rbc", &[])), ["a crash 0/2"]);
}

#[test]
fn the_sheet_keeps_names_as_text() {
    let folder =
        Folder::new().with("task.rbc", TASK).with("=1+1.rbc", RIGHT).with("坦克, 2.rbc", "");
    assert_eq!(
        folder.rbc(&["grade", "task.rbc", "."]).output(),
        "student  verdict       score  mistake\n\
         =1+1     clean           2/2\n\
         坦克, 2  wrong answer    0/2  躲开 0: hit\n"
    );
    assert_eq!(
        folder.rbc(&["grade", "task.rbc", ".", "--format", "csv"]).output(),
        "\u{feff}student,verdict,passed,total,score,mistake,file\r\n\
         '=1+1,clean,2,2,100,,'=1+1.rbc\r\n\
         \"坦克, 2\",wrong_answer,0,2,0,躲开 0: hit,\"坦克, 2.rbc\"\r\n"
    );
}

#[test]
fn reports_replace_only_reports() {
    let folder = (Folder::new().with("task.rbc", TASK))
        .with("class/a/main.rbc", "$me TRUN 90\n")
        .with("class/b/main.rbc", RIGHT);
    for _ in 0..2 {
        grade(&folder, "task.rbc", &["--reports", "class/out"]).output();
    }
    let report = folder.read("class/out/a.txt");
    assert!(report.starts_with("rbc's report for a\nsubmission: "), "{report}");
    assert!(report.contains("\nverdict: build failed\nscore: 0/2\n"), "{report}");
    assert_eq!(report.matches("$me TRUN 90").count(), 1, "{report}");

    let folder = folder.with("class/out/b.txt", "an essay");
    let complaint = grade(&folder, "task.rbc", &["--reports", "class/out"]).complaint(2);
    assert!(complaint.contains("b.txt`, which is not a report"), "{complaint}");
    assert_eq!(folder.read("class/out/b.txt"), "an essay");
}

#[test]
fn what_is_unusable_or_missing_is_named_and_the_rest_is_graded() {
    let folder =
        Folder::new().with("task.rbc", TASK).with("class/a.rbc", RIGHT).with("class/b.txt", RIGHT);
    let run = grade(&folder, "task.rbc", &["gone.rbc", "--reports", "."]);
    assert_eq!(grades(&run), ["a clean 2/2", "b not_graded null/null"]);
    let complaint = run.complaint(2);
    assert!(complaint.starts_with("error: cannot read `gone.rbc`"), "{complaint}");
}

#[test]
fn wrong_usage_is_explained() {
    let folder = Folder::new().with("task.rbc", TASK).with("class/a.rbc", RIGHT);
    for (arguments, reason) in [
        (&["batle", "class"][..], "did you mean `battle`?"),
        (&["class", "task.rbc"], "`class` is neither a contest problem nor a task"),
        (&["gone.rbc", "class"], "cannot read `gone.rbc`"),
        (&["task.rbc", "class", "--data", "."], "`--data` is for a contest problem"),
        (&["task.rbc", "class", "--jobs", "0"], "--jobs"),
        (&["task.rbc", "gone"], "there is nothing to grade"),
    ] {
        let complaint = folder.rbc(&[&["grade"], arguments].concat()).complaint(2);
        assert!(complaint.contains(reason), "{complaint}");
    }
}

#[test]
fn a_task_without_an_answer_is_checked_but_not_tested() {
    let folder = Folder::new().with("task.rbc", TASK);
    assert_eq!(folder.rbc(&["check", "task.rbc"]).output(), "");
    assert_eq!(folder.rbc(&["test", "task.rbc"]).status, 2);
    assert!(folder.rbc(&["test"]).stdout.contains("ignored, a task needs `--set answer=FILE`"));
    assert_eq!(folder.with("other.rbc", "PRINT $answer\n").rbc(&["test"]).status, 1);
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_keeps_the_grades_so_far() {
    interrupt_second_answer("WHILE $answer == \"<answer>/b.rbc\" { }\n");
    interrupt_second_answer(
        "LET $it = get([\"<answer>/b.rbc\": fifo], $answer, empty)\nINCLUDE \"{$it}\"\n",
    );
}

/// `start` begins the task, and does not end for that answer.
#[cfg(target_os = "linux")]
fn interrupt_second_answer(start: &str) {
    use std::process::Stdio;

    use rustix::fs::{CWD, Mode, mkfifoat};
    use rustix::process::{Pid, Signal, kill_process};

    let task = start.to_owned() + TASK;
    let folder =
        Folder::new().with("task.rbc", task).with("class/a.rbc", RIGHT).with("class/b.rbc", RIGHT);
    let folder = folder.with("empty", "");
    mkfifoat(CWD, folder.path("fifo"), Mode::RWXU).unwrap();
    let _writer =
        std::fs::File::options().read(true).write(true).open(folder.path("fifo")).unwrap();
    let arguments = "grade task.rbc class --reports out --max-steps 0 --jobs 1 --format csv";
    let mut command = folder.command(&arguments.split(' ').collect::<Vec<_>>());
    let rbc = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    crate::support::wait_for(|| folder.path("out/a.txt").exists());
    kill_process(Pid::from_child(&rbc), Signal::INT).unwrap();
    let run = rbc.wait_with_output().unwrap();
    let sheet = String::from_utf8(run.stdout).unwrap();
    assert!(sheet.contains("\na,clean,2,2,") && sheet.contains("\nb,not_graded,"), "{sheet}");
    assert_eq!(run.status.code(), Some(2));
}

#[test]
fn a_task_that_includes_its_answer_is_refused() {
    let task = "INCLUDE \"{$answer}\"\nTEST \"runs\" { EXPECT TRUE }";
    let folder = Folder::new().with("task.rbc", task).with("class/ann.rbc", "PRINT 1");
    let complaint = folder.rbc(&["grade", "task.rbc", "class"]).complaint(2);
    assert!(complaint.contains("the task includes the answer"), "{complaint}");
    assert!(folder.rbc(&["grade", "task.rbc", "class", "--no-sandbox"]).output().contains("1/1"));
}
