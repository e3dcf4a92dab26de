//! `:list`, `:save` and `:load`: the entries as a script, and a script as an entry.

use std::fs::File;

use super::{Answer, Refusal, Request, path_from};
use crate::diagnostic::counted;
use crate::interpreter::{DEFAULT_MAX_STEPS, Settings};
use crate::repl::Repl;
use crate::runner::Abort;
use crate::solvers::tournament::Rounding;

impl Repl {
    /// Typed lines get the numbers by which errors and hits refer to them.
    pub(super) fn list(&mut self, _: &Request) -> Answer {
        if self.timeline.entries().is_empty() {
            return Ok(self.screen.note("no statement is in force")?);
        }
        let preamble = preamble(&self.options.settings);
        let mut rows: Vec<_> = preamble.iter().map(|text| (String::new(), text)).collect();
        let mut numbered = 0;
        for line in self.timeline.lines() {
            if line.number > numbered && line.file.is_same_as(&self.source) {
                numbered = line.number;
                rows.push((numbered.to_string(), &line.text));
            } else {
                rows.push((String::new(), &line.text));
            }
        }
        let width = numbered.to_string().len();
        let rows = rows.iter().map(|(number, text)| format!("  {number:>width$} │ {text}\n"));
        Ok(self.screen.lines(&rows.collect::<String>())?)
    }

    pub(super) fn save(&mut self, request: &Request) -> Answer {
        self.require_no_block()?;
        let preamble = preamble(&self.options.settings);
        let lines = preamble.iter().chain(self.timeline.lines().map(|line| &line.text));
        let script: String = lines.flat_map(|line| [line.as_str(), "\n"]).collect();
        let path = self.own_files.write(request, &script)?;
        let lines = counted(script.lines().count(), "line");
        self.screen.note(&format!("saved {lines} to `{}`", path.display()))?;
        if self.is_in_counted_case() {
            self.screen
                .warning("the script will not run until its last header has all its lines")?;
        }
        Ok(())
    }

    pub(super) fn load_named(&mut self, request: &Request) -> Answer {
        self.require_no_block()?;
        if self.is_in_counted_case() {
            return Err(Refusal::new(
                "a counted case is still open",
                "type the lines that its header promises, or take it back with `:undo`",
            ));
        }
        let path = path_from(&request.argument);
        let loaded = File::open(&path)
            .map_err(Abort::Input)
            .and_then(|mut file| self.load(&path, &mut file));
        loaded.map_err(|abort| match abort {
            Abort::Input(error) => Refusal::file("read", &path, &error),
            Abort::Output(error) => error.into(),
        })
    }
}

/// What a script needs, besides its statements, to play as it did here.
fn preamble(settings: &Settings) -> Vec<String> {
    let mut flags = Vec::new();
    if settings.rounding == Rounding::HalfUp {
        flags.push("--rounding half-up".to_owned());
    }
    if settings.max_steps != DEFAULT_MAX_STEPS {
        flags.push(format!("--max-steps {}", settings.max_steps));
    }
    let flags = (!flags.is_empty()).then(|| format!("# run with {}", flags.join(" ")));
    let seed = (settings.seed != 0).then(|| format!("SEED {}", settings.seed));
    flags.into_iter().chain(seed).collect()
}
