//! Contest input at the contests' largest sizes, and the same input as people type it.
//! Also long scripts, and endless ones.

use std::fmt::Write;
use std::io;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub(crate) struct Workload {
    pub(crate) name: &'static str,
    /// The problem whose solutions can read it.
    pub(crate) kind: &'static str,
    /// Makes it at this many tenths of the full size.
    pub(crate) make: fn(usize) -> String,
    /// Other ways to write it, which need not be legal contest input.
    pub(crate) styles: &'static [Style],
    /// Other commands that are timed on the clean input.
    pub(crate) commands: &'static [&'static str],
}

pub(crate) type Style = (&'static str, fn(&str) -> String);

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";

const CRLF: Style = ("CRLF", |text| text.replace('\n', "\r\n"));
const TABS: Style = ("tabs", |text| text.replace(' ', "\t"));
const INDENTED: Style = ("indented", |text| text.replace('\n', "\n  "));
const COMMENTS: Style = ("comments", |text| text.replace('\n', "  # a note\n"));
const SHIFTED: Style = ("START SHIFT 31", |text| text.replace("START\n", "START SHIFT 31\n"));
const LOWER_CASE: Style = ("lower case", |text| {
    let keywords = ["MOVE", "STOP", "SHOOT", "TURN", "START", "END\n"];
    keywords.iter().fold(text.to_owned(), |text, it| text.replace(it, &it.to_lowercase()))
});
const OPEN_FORM: Style = ("open form", |text| {
    let is_count = |line: &str| line.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
    text.lines()
        .skip(1)
        .flat_map(|line| [if is_count(line) { "END" } else { line }, "\n"])
        .collect()
});

pub(crate) const WORKLOADS: [Workload; 7] = [
    Workload {
        name: "messages",
        kind: "message",
        make: messages,
        styles: &[CRLF, LOWER_CASE, SHIFTED],
        commands: &[],
    },
    Workload {
        name: "matches",
        kind: "tournament",
        make: matches,
        styles: &[CRLF, TABS, INDENTED, COMMENTS, OPEN_FORM],
        commands: &["check --contest", "--format json", "fmt -"],
    },
    Workload {
        name: "battles",
        kind: "battle",
        make: |tenths| battles(tenths, 0, LETTERS),
        styles: &[CRLF, TABS, INDENTED, COMMENTS, LOWER_CASE, OPEN_FORM],
        commands: &["check", "--format json"],
    },
    Workload {
        name: "named matches",
        kind: "none",
        make: |tenths| named_matches(tenths, "p"),
        styles: &[],
        commands: &["fmt -"],
    },
    Workload {
        name: "Chinese matches",
        kind: "none",
        make: |tenths| named_matches(tenths, "选手"),
        styles: &[],
        commands: &[],
    },
    Workload {
        name: "Chinese battles",
        kind: "none",
        make: |tenths| battles(tenths, 0, "虎豹狼熊鹰龙"),
        styles: &[],
        commands: &[],
    },
    Workload {
        name: "long battles",
        kind: "battle",
        make: |tenths| battles(tenths, 25, LETTERS),
        styles: &[],
        commands: &["--format json"],
    },
];

struct Dice(SplitMix64);

impl Dice {
    fn new() -> Self {
        Self(SplitMix64::seed_from_u64(1298))
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn word(&mut self, alphabet: &[u8], length: usize) -> String {
        (0..length).map(|_| char::from(self.pick(alphabet))).collect()
    }
}

fn messages(tenths: usize) -> String {
    let (mut dice, mut input) = (Dice::new(), String::new());
    for _ in 0..20_000 * tenths {
        let length = 100 + dice.below(100);
        _ = writeln!(input, "START\nX{}\nEND", dice.word(b"ABCDFGHIJKLMOPQUVWXYZ    ,.", length));
    }
    input + "ENDOFINPUT\n"
}

fn matches(tenths: usize) -> String {
    const MOVES: [&str; 3] = ["rock", "paper", "scissors"];
    let (mut dice, mut input) = (Dice::new(), String::new());
    let pairs: Vec<_> = (1..=100).flat_map(|high| (1..high).map(move |low| [low, high])).collect();
    for _ in 0..tenths {
        let mut games = pairs.repeat(40);
        input.push_str("100 40\n");
        while !games.is_empty() {
            let (pair, first) = (games.swap_remove(dice.below(games.len())), dice.below(2));
            let (one, other) = (dice.pick(&MOVES), dice.pick(&MOVES));
            _ = writeln!(input, "{} {one} {} {other}", pair[first], pair[1 - first]);
        }
    }
    input + "0\n"
}

/// Before second `truce`, each tank stays in its own row, so that tanks live and shots pile up.
fn battles(tenths: usize, truce: usize, letters: &str) -> String {
    const HARMLESS: [&str; 6] = ["SHOOT", "SHOOT", "SHOOT", "SHOOT", "MOVE", "TURN -180"];
    const ANY: [&str; 8] =
        ["SHOOT", "SHOOT", "MOVE", "MOVE", "STOP", "STOP", "TURN 90", "TURN -270"];
    let (mut dice, mut input) = (Dice::new(), String::new());
    let letters: Vec<_> = letters.chars().collect();
    for _ in 0..120 * tenths {
        input.push_str("10 1000\n");
        let mut names = Vec::new();
        // No keyword starts with one of these, so the open form can use the names too.
        for (row, initial) in "AGHJKNOQUV".chars().enumerate() {
            // A name has at most ten bytes.
            let length = dice.below(1 + 9 / letters[0].len_utf8());
            let rest: String = (0..length).map(|_| letters[dice.below(letters.len())]).collect();
            let name = format!("{initial}{rest}");
            _ = writeln!(
                input,
                "{name} {} {} {}",
                10 * dice.below(13),
                10 * row,
                dice.pick(&[0, 180])
            );
            names.push(name);
        }
        for second in (0..1000).map(|order| order * 31 / 1000) {
            let action = dice.pick(if second < truce { &HARMLESS[..] } else { &ANY });
            _ = writeln!(input, "{second} {} {action}", names[dice.below(names.len())]);
        }
    }
    input + "0 0\n"
}

/// Functions, variables and battles without a mistake. `fmt` changes nine lines in ten.
pub(crate) fn untidy_script(lines: usize) -> String {
    const PART: &str = "\
def score@($a,$b){
if $a<$b {return $b-$a}  # the gap
return ($a+@)*2%7
}
let $total@=score@(@,len([1,2,3]))
battle
Tiger 0 0 90
Tiger turn 90*$total@;shoot
END
print \"round @: {$total@}\"
";
    (0..lines / PART.lines().count()).map(|part| PART.replace('@', &part.to_string())).collect()
}

/// A bot that fires when it is in line with its foe, and otherwise drives about. Each is a little different.
pub(crate) fn simple_bot(number: u32) -> String {
    format!(
        "WHILE TRUE {{
          LET $foe = foes()[0]
          IF x($foe) == x($me) OR y($foe) == y($me) {{
            $me TURN 90 * random(0, 3); SHOOT
          }} ELSE IF random(0, 99) < {} {{
            $me TURN choose([90, -90])
          }}
          $me MOVE
          WAIT 1
        }}",
        10 + number
    )
}

/// A statement that uses one variable so many times on one line. Its name is not ASCII.
pub(crate) fn many_uses(uses: usize) -> String {
    format!("LET $车 = 1\nPRINT [{}1]\n", "$车, ".repeat(uses))
}

/// A bracket with so many unknown variables, each on its own line.
pub(crate) fn many_unknown_variables(count: usize) -> String {
    let names: Vec<_> = (0..count).map(|number| format!("$v{number}")).collect();
    format!("PRINT [\n{}\n]\n", names.join(",\n"))
}

/// Scripts that run until a limit stops them, each with another kind of work.
pub(crate) const ENDLESS_SCRIPTS: [(&str, &str); 8] = [
    ("find", "LET $t = ab * 4000000\nWHILE TRUE { find($t, ababaa) }"),
    ("crack", "LET $t = ab * 4000000\nWHILE TRUE { crack($t) }"),
    ("remove", "LET $l = [0] * 900000\nWHILE TRUE { $l = remove($l, 0) + [0] }"),
    ("reverse", "LET $l = [0] * 900000\nWHILE TRUE { reverse($l) }"),
    (
        "a list as a key",
        "LET $m = [:]\nFOR $n IN 1 TO 99 { $m[$n] = 0 }\nLET $l = [0] * 900000\nWHILE TRUE { get($m, $l, 0) }",
    ),
    ("templates", "LET $n = 1\nWHILE TRUE { LET $t = \"{$n} of {$n} and more\" }"),
    ("battles", "WHILE TRUE {\nA 0 0 0\nB 120 90 180\nA SHOOT; MOVE\nEND\n}"),
    ("tests", "WHILE TRUE { TEST endless { WHILE TRUE { } } }"),
];

/// Right solutions to the messages, each with the extension of its file.
pub(crate) const SOLUTIONS: [(&str, &str); 2] = [
    (
        "c",
        r"#include <stdio.h>
int main(void) {
    char text[256], mark[16];
    while (fgets(mark, 16, stdin) && mark[0] == 'S' && fgets(text, 256, stdin) && fgets(mark, 16, stdin))
        for (char *c = text; *c; c++) putchar(*c >= 'A' && *c <= 'Z' ? (*c - 44) % 26 + 'A' : *c);
}",
    ),
    (
        "py",
        "import sys
for text in sys.stdin.read().splitlines()[1::3]:
    print(''.join(chr((ord(c) - 44) % 26 + 65) if c.isupper() else c for c in text))",
    ),
];

/// A course site's zip, with a zip of one solution and a report for each student.
pub(crate) fn download(students: usize) -> io::Result<Vec<u8>> {
    fn zip(entries: impl IntoIterator<Item = (String, Vec<u8>)>) -> io::Result<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
        for (name, contents) in entries {
            zip.start_file(name, zip::write::SimpleFileOptions::default())?;
            io::Write::write_all(&mut zip, &contents)?;
        }
        Ok(zip.finish()?.into_inner())
    }
    let work =
        SOLUTIONS.iter().cycle().take(students).enumerate().map(|(number, (extension, source))| {
            let code = (format!("work/main.{extension}"), source.as_bytes().to_vec());
            Ok((format!("{number}.zip"), zip([code, ("report.pdf".into(), vec![0; 1 << 20])])?))
        });
    zip(work.collect::<io::Result<Vec<_>>>()?)
}

/// One tournament without a header, whose players' names start with the prefix.
fn named_matches(tenths: usize, prefix: &str) -> String {
    let all = matches(tenths);
    let lines = all.lines().map(|line| line.split(' ').collect::<Vec<_>>());
    lines.fold(String::new(), |mut input, words| {
        if let [one, shows, other, answers] = words[..] {
            _ = writeln!(input, "{prefix}{one} {shows} {prefix}{other} {answers}");
        } else if !input.is_empty() {
            input.push_str("END\n");
        }
        input
    })
}
