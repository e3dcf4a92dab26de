//! `:list`, `:save` and `:load`: the entries as a script, and a script as an entry.

use std::borrow::Cow;

use super::request::{CommandError, Request, require_no_block};
use crate::diagnostic::counted;
use crate::interpreter::DEFAULT_MAX_STEPS;
use crate::repl::files::{Product, path_from};
use crate::repl::state::Repl;
use crate::runner::{Abort, Options, Preset};
use crate::solvers::tournament::Rounding;
use crate::source::Encoding;

/// Typed lines get the numbers by which errors and hits refer to them.
pub(super) fn list(repl: &mut Repl) -> Result<(), CommandError> {
    if repl.timeline.entries().is_empty() {
        return Ok(repl.screen.note("no statement is in force")?);
    }
    let rows = rows(repl);
    let width = rows.iter().rev().find_map(|row| row.0).unwrap_or(0).to_string().len();
    let numbered = rows.into_iter().map(|(number, text)| {
        format!("  {:>width$} │ {text}\n", number.map(|it| it.to_string()).unwrap_or_default())
    });
    let text: String = numbered.collect();
    Ok(repl.screen.lines(&text)?)
}

/// It may replace a file that was loaded, since the entries hold all of that.
pub(super) fn save(repl: &mut Repl, request: &Request) -> Result<(), CommandError> {
    require_no_block(repl)?;
    let rows = rows(repl);
    let lines = counted(rows.len(), "line");
    // With a byte-order mark, the file is read as UTF-8 under any `--encoding`.
    let mut script =
        String::from(if repl.options.encoding == Encoding::default() { "" } else { "\u{feff}" });
    script.extend(rows.into_iter().flat_map(|(_, text)| [text, "\n".into()]));
    let product =
        if repl.timeline.entries().is_empty() { Product::EmptyScript } else { Product::Script };
    let path = request.write_file(&mut repl.written_files, product, &script, &repl.input_file)?;
    repl.screen.note(&format!("saved {lines} to `{}`", path.display()))?;
    if repl.timeline.is_in_counted_case() {
        repl.screen.warning("the script will not run until its last header has all its lines")?;
    }
    Ok(())
}

pub(super) fn load(repl: &mut Repl, request: &Request) -> Result<(), CommandError> {
    require_no_block(repl)?;
    if repl.timeline.is_in_counted_case() {
        return Err(CommandError::new(
            "a counted case is still open",
            "type the lines that its header promises, or take it back with `:undo`",
        ));
    }
    let path = path_from(&request.argument);
    repl.load(&path).map(drop).map_err(|abort| match abort {
        Abort::Input(error) => CommandError::file("read", &path, &error),
        Abort::Output(error) => error.into(),
    })
}

fn rows(Repl { options, timeline, .. }: &Repl) -> Vec<(Option<u64>, Cow<'_, str>)> {
    let mut rows = timeline.script().as_file(timeline.kept_lines());
    rows.splice(..0, preamble(options).into_iter().map(|text| (None, text.into())));
    rows
}

/// What a script needs, besides its statements, to play as it did here.
fn preamble(Options { settings, presets, .. }: &Options) -> Vec<String> {
    let mut flags = Vec::new();
    if settings.rounding == Rounding::HalfUp {
        flags.push("--rounding half-up".to_owned());
    }
    if settings.max_steps != DEFAULT_MAX_STEPS {
        flags.push(format!("--max-steps {}", settings.max_steps));
    }
    let flags = (!flags.is_empty()).then(|| format!("# run with {}", flags.join(" ")));
    let seed = (settings.seed != 0).then(|| format!("SEED {}", settings.seed));
    flags.into_iter().chain(seed).chain(presets.iter().map(Preset::statement)).collect()
}
