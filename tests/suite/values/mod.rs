//! Lists, maps and texts, and the statements and functions that work on them.

mod assignment;
mod copies;
mod data;
mod fast_paths;
mod functions;
mod imagine;
mod lists;
mod maps;
mod model;
mod random_programs;
mod test_blocks;
mod texts;

use crate::script::{errors, printed};

/// Each expression prints as the text beside it.
#[track_caller]
fn assert_values(table: &[(&str, &str)]) {
    for (expression, value) in table {
        assert_eq!(printed(format!("PRINT {expression}")), format!("{value}\n"), "{expression}");
    }
}

/// Each expression fails with the code beside it.
#[track_caller]
fn assert_errors(table: &[(&str, &str)]) {
    for (expression, code) in table {
        assert_eq!(errors(format!("PRINT {expression}")), [format!("1 {code}")], "{expression}");
    }
}

/// The help of a script's first error.
#[track_caller]
fn help(script: &str) -> String {
    rbc::run(script, &rbc::Options::new()).diagnostics()[0].help().unwrap().to_owned()
}

/// The statements as a script in each of the places where the machine keeps variables differently:
/// at the top level, there with a function that mentions them, in a function, and in a test.
fn in_each_place(variables: &[(&str, &str)], statements: &str) -> [String; 4] {
    let declare = |(name, value): &(&str, &str)| format!("LET {name} = {value}\n");
    let declarations: String = variables.iter().map(declare).collect();
    let names = variables.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    [
        format!("{declarations}REPEAT 1 {{\n{statements}\n}}"),
        format!("{declarations}DEF all() {{ RETURN [{names}] }}\n{statements}"),
        format!("DEF main() {{\n{declarations}{statements}\n}}\nmain()"),
        format!("TEST all {{\n{declarations}{statements}\n}}"),
    ]
}
