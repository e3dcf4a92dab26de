//! `rbc replay`.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use super::destination::Destination;
use super::failure::{Failure, Status};
use super::flags::ScriptFlags;
use super::script::{RunSummary, Script};
use crate::report::{Recorder, RecordingLimits, TooLarge, replay_page};
use crate::session::Options;
use crate::source::OutputKind;

/// Write the battles as one web page that plays them
#[derive(Args)]
pub(super) struct ReplayArgs {
    /// The script; `-` is standard input
    file: PathBuf,
    /// The page to write; `-` is standard output
    #[arg(short, long, visible_alias = "out", value_name = "PAGE.html")]
    output: PathBuf,
    /// Replay only this case; a script's cases count from 1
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
            if status == Status::Fine {
                return Err(self.no_battle(&recorder));
            }
            console.say("no page is written: a test that fails drops the battle that is open");
            return Ok(status);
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
                format!("case {case} is a {kind}, not a battle"),
                format!("only battles are replayed; `rbc trace` with `--case {case}` explains it"),
            ),
            (Some(case), None) => Failure::no_such_case(&self.file, case, recorder.cases),
            (None, _) => Failure::usage(
                format!("`{}` plays no battle", self.file.display()),
                "only battles are replayed; `rbc trace` explains messages and tournaments",
            ),
        }
    }
}

fn remedy(too_large: TooLarge) -> String {
    match too_large {
        TooLarge::LongBattle { case, .. } => format!(
            "`rbc trace` with `--case {case}` tells it as text; `--case N` replays another battle"
        ),
        TooLarge::ManyEvents(_) | TooLarge::ManyBattles(_) => {
            "pick one battle with `--case N`; `rbc run --format json` numbers them".to_owned()
        }
    }
}
