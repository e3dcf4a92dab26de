//! `:list`, `:save` and `:load`: the entries as a script, and a script as an entry.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use super::request::{CommandResult, Request, require_no_block, require_no_counted_case};
use crate::diagnostic::Failure;
use crate::interpreter::DEFAULT_MAX_STEPS;
use crate::language::{tr, trn};
use crate::repl::files::{Product, path_from};
use crate::repl::saved_paths::SavedPaths;
use crate::repl::state::Repl;
use crate::session::{FileRole, LoadedFiles, Options, Preset};
use crate::solvers::tournament::Rounding;
use crate::source::Encoding;
use crate::syntax::as_text;

/// Typed lines get the numbers by which errors and hits refer to them.
pub(super) fn list(repl: &mut Repl, _: &Request) -> CommandResult {
    if repl.timeline.entries().is_empty() {
        return Ok(repl.screen.note(tr!("no statements have been entered"))?);
    }
    let rows = rows(repl, &saved_paths(repl, Path::new("")));
    let width = rows.iter().rev().find_map(|row| row.0).unwrap_or(0).to_string().len();
    let mut text = String::new();
    for (number, row) in rows {
        let number = number.map(|number| number.to_string()).unwrap_or_default();
        _ = writeln!(text, "  {number:>width$} │ {row}");
    }
    Ok(repl.screen.lines(&text)?)
}

/// `:save` may replace a loaded file, since the entries hold all of it, but never a bot's file.
pub(super) fn save(repl: &mut Repl, request: &Request) -> CommandResult {
    require_no_block(repl)?;
    let folder = path_from(&request.argument).parent().map(Path::to_owned).unwrap_or_default();
    let paths = saved_paths(repl, &folder);
    let rows = rows(repl, &paths);
    let count = rows.len();
    // With a byte-order mark, the file is read as UTF-8 under any `--encoding`.
    let mut script =
        String::from(if repl.options.encoding == Encoding::default() { "" } else { "\u{feff}" });
    script.extend(rows.into_iter().flat_map(|(_, text)| [text, "\n".into()]));
    let product =
        if repl.timeline.entries().is_empty() { Product::EmptyScript } else { Product::Script };
    let (mut inputs, mut changed) = (repl.input_file.clone(), BTreeSet::new());
    for (file, bytes) in repl.timeline.script().files().flat_map(LoadedFiles::files) {
        inputs.extend(repl.written_files.storage.file_at(file));
        if repl.written_files.storage.read(file).is_none_or(|now| now != bytes) {
            changed.insert(tr!(
                "`{file}` has changed since it was read, so the script may give another result",
                file = file.display()
            ));
        }
    }
    let path = request.write_file(&mut repl.written_files, product, &script, &inputs)?;
    repl.screen.note(&trn!(
        count,
        "saved {count} line to `{path}`",
        "saved {count} lines to `{path}`",
        path = path.display()
    ))?;
    paths.warnings.iter().chain(&changed).try_for_each(|warning| repl.screen.warning(warning))?;
    if repl.timeline.is_in_counted_case() {
        repl.screen.warning(tr!(
            "the script will not run until its last header is followed by all its lines"
        ))?;
    }
    Ok(())
}

pub(super) fn load(repl: &mut Repl, request: &Request) -> CommandResult {
    require_no_counted_case(repl)?;
    let path = path_from(&request.argument);
    if FileRole::at(&path, &repl.options).is_bot() {
        let argument = &request.argument;
        return Err(Failure::usage(
            tr!("`{path}` is a bot, which does not run alone", path = path.display()),
            tr!(
                "`:fight {argument}` starts a duel with it, and `BOT tank {path}` gives it a tank",
                argument,
                path = as_text(&path.to_string_lossy())
            ),
        ));
    }
    repl.load(&path).map(drop)
}

fn saved_paths(repl: &Repl, folder: &Path) -> SavedPaths {
    let mentions = repl.timeline.script().files().flat_map(|loaded| &loaded.mentions);
    SavedPaths::for_folder(mentions, folder, &*repl.written_files.storage)
}

fn rows<'a>(
    Repl { options, timeline, .. }: &'a Repl,
    paths: &SavedPaths,
) -> Vec<(Option<u64>, Cow<'a, str>)> {
    let mut rows = timeline.script().as_file(timeline.kept_lines(), paths);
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
    let flags = (!flags.is_empty())
        .then(|| format!("# {}", tr!("run with {flags}", flags = flags.join(" "))));
    let seed = (settings.seed != 0).then(|| format!("SEED {}", settings.seed));
    flags.into_iter().chain(seed).chain(presets.iter().map(Preset::statement)).collect()
}
