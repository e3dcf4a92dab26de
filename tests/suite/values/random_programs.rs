//! Generated programs, with what the tree-walking interpreter of the first release gave for each.
//!
//! `note` prints its argument, which shows the order of evaluation. Some programs have more
//! variables, arguments, nested loops or operands than the machine has registers.

use rbc::Options;

#[test]
fn the_machine_gives_the_same_output_and_errors() {
    let programs: Vec<_> = include_str!("random_programs.txt").split("==== ").skip(1).collect();
    assert!(programs.len() > 40);
    for program in programs {
        let (name, rest) = program.split_once('\n').unwrap();
        let (script, expected) = rest.split_once("---- prints\n").unwrap();
        let output = rbc::run(script, &Options::new().max_steps(3000));
        let failure = output.diagnostics().first().map(|error| {
            format!(
                "---- fails with {} at {}:{}\n",
                error.code(),
                error.line(),
                error.columns().start
            )
        });
        let actual: String =
            output.outcomes().iter().map(ToString::to_string).chain(failure).collect();
        assert_eq!(actual, expected, "{name}");
    }
}
