//! `rbc replay`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::destination::Destination;
use super::failure::{Failure, Status};
use super::flags::ScriptFlags;
use super::script::{RunSummary, Script};
use crate::language::tr;
use crate::report::{Recorder, RecordingLimits, TooLarge, replay_page};
use crate::session::Options;
use crate::source::OutputKind;

/// Write the battles as a web page that plays them
#[derive(Args)]
pub(super) struct ReplayArgs {
    /// The script; `-` is standard input
    file: PathBuf,
    /// The page to write; `-` is standard output
    #[arg(short, long, alias = "out", value_name = "PAGE.html")]
    output: PathBuf,
    /// Replay only this case; the cases are numbered from 1
    #[arg(long, value_name = "N")]
    case: Option<u64>,
    #[command(flatten)]
    flags: ScriptFlags,
}

impl ReplayArgs {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let (options, mut recorder) =
            (self.flags.options(), Recorder::new(self.case, RecordingLimits::PAGE));
        let RunSummary { status, is_complete } = self.record(&options, &mut recorder, console)?;
        if !is_complete {
            return Ok(status);
        }
        if recorder.battles.is_empty() {
            let trouble = console.fail(&self.no_battle(&recorder));
            return Ok(if status == Status::Fine { trouble } else { status });
        }
        let page = replay_page(&recorder.battles);
        let battles = recorder.battles.len() as u64;
        let inputs = options.loader.opened_files();
        self.destination().write_battles(page.as_bytes(), battles, status, &inputs, console)?;
        Ok(status)
    }

    fn record(
        &self,
        options: &Options,
        recorder: &mut Recorder,
        console: Console,
    ) -> Result<RunSummary, Failure> {
        let summary = Script::open(&self.file, options)?.run(recorder, console);
        self.destination().protect_work(&options.loader.opened_files())?;
        match recorder.too_large {
            Some(too_large) => Err(Failure::usage(too_large.to_string(), remedy(too_large))),
            None => summary,
        }
    }

    fn destination(&self) -> Destination<'_> {
        Destination { path: &self.output, option: "-o", kind: OutputKind::Page }
    }

    fn no_battle(&self, recorder: &Recorder) -> Failure {
        match (self.case, recorder.other_kind) {
            (Some(case), Some(kind)) => Failure::usage(
                tr!("case {case} is a {kind}, not a battle", case, kind),
                tr!(
                    "only battles can be replayed; `rbc trace` with `--case {case}` explains it",
                    case
                ),
            ),
            (Some(case), None) => Failure::no_such_case(&self.file, case, recorder.cases),
            (None, _) => Failure::usage(
                tr!("`{file}` has no battle", file = self.file.display()),
                tr!("only battles can be replayed; `rbc trace` explains messages and tournaments"),
            ),
        }
    }
}

fn remedy(too_large: TooLarge) -> String {
    match too_large {
        TooLarge::LongBattle { case, .. } => tr!(
            "`rbc trace` with `--case {case}` shows it as text; `--case N` replays another battle",
            case
        ),
        TooLarge::ManyEvents(_) | TooLarge::ManyBattles(_) => {
            tr!("choose one battle with `--case N`; `rbc run --format json` shows their numbers")
                .to_owned()
        }
    }
}
