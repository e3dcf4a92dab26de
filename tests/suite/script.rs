//! Runs scripts through the library.

use rbc::{Diagnostic, Options, Severity};

/// What a script without errors prints.
#[track_caller]
pub(crate) fn printed(script: impl AsRef<[u8]>) -> String {
    printed_with(script, &Options::new())
}

#[track_caller]
pub(crate) fn printed_with(script: impl AsRef<[u8]>, options: &Options) -> String {
    let output = rbc::run(script, options);
    assert!(output.is_ok(), "{}", output.diagnostics()[0].render());
    output.outcomes().iter().map(ToString::to_string).collect()
}

/// Each error as its line and code, such as `2 off_grid`.
pub(crate) fn errors(script: impl AsRef<[u8]>) -> Vec<String> {
    found(script, Severity::Error)
}

pub(crate) fn warnings(script: impl AsRef<[u8]>) -> Vec<String> {
    found(script, Severity::Warning)
}

/// It has neither an error nor a warning.
#[track_caller]
pub(crate) fn assert_clean(script: impl AsRef<[u8]>) {
    let output = rbc::run(&script, &Options::new().with_warnings());
    let codes: Vec<_> = output.diagnostics().iter().map(Diagnostic::code).collect();
    assert_eq!(codes, [""; 0], "{}", String::from_utf8_lossy(script.as_ref()));
}

fn found(script: impl AsRef<[u8]>, severity: Severity) -> Vec<String> {
    let output = rbc::run(script, &Options::new().with_warnings());
    let brief =
        |it: &Diagnostic| format!("{} {}", it.line(), it.code().trim_start_matches("rbc::"));
    output.diagnostics().iter().filter(|it| it.severity() == severity).map(brief).collect()
}

/// Declares a test for each `name: script => what it prints`.
macro_rules! prints {
    ($($name:ident: $script:expr => $output:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_eq!($crate::script::printed($script), $output);
        }
    )*};
}

/// Declares a test for each `name: script => its errors`.
macro_rules! refuses {
    ($($name:ident: $script:expr => $errors:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_eq!($crate::script::errors($script), $errors);
        }
    )*};
}

pub(crate) use {prints, refuses};
