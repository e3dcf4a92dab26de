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
        let options = self.flags.options();
        let mut recorder = Recorder::new(self.case, RecordingLimits::PAGE);
        let summary = Script::open(&self.file, &options)?.run(&mut recorder, console);
        let destination = Destination { path: &self.output, option: "-o", kind: OutputKind::Page };
        let inputs = options.loader.opened_files();
        destination.protect_work(&inputs)?;
        if let Some(too_large) = recorder.too_large {
            return Err(Failure::usage(too_large.to_string(), remedy(too_large)));
        }
        let RunSummary { status, is_complete } = summary?;
        if !is_complete {
            return Ok(status);
        }
        if recorder.battles.is_empty() {
            let trouble = console.fail(&self.no_battle(recorder.cases));
            return Ok(if status == Status::Fine { trouble } else { status });
        }
        let page = replay_page(&recorder.battles);
        let battles = recorder.battles.len() as u64;
        destination.write_battles(page.as_bytes(), battles, status, &inputs, console)?;
        Ok(status)
    }

    /// Why nothing was recorded of a script that has so many `cases`.
    fn no_battle(&self, cases: u64) -> Failure {
        match self.case {
            Some(case) if (1..=cases).contains(&case) => Failure::usage(
                tr!("case {case} is not a battle", case),
                tr!(
                    "only battles can be replayed; `rbc trace` with `--case {case}` explains it",
                    case
                ),
            ),
            Some(case) => Failure::no_such_case(&self.file, case, cases),
            None => Failure::usage(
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
