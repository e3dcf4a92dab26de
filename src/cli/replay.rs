//! `rbc replay`.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::ScriptFlags;
use super::script::{RunSummary, Script};
use crate::diagnostic::{counted, visible};
use crate::output_file;
use crate::report::{Recorder, RecordingLimits, TooLarge, replay_page};
use crate::runner::Options;

/// Write the battles as one web page that plays them
#[derive(Args)]
pub(super) struct ReplayArgs {
    /// The script; `-` is standard input
    file: PathBuf,
    /// The page to write; `-` is standard output
    #[arg(short, long, value_name = "PAGE.html")]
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
        if self.writes_to_stdout() {
            let mut out = Console::stdout();
            let written = out.write_all(page.as_bytes()).and_then(|()| out.flush());
            written.or_else(|error| Failure::unless_wrong_anyway(error, status))?;
        } else {
            let name = format!("`{}`", self.output.display());
            output_file::write(&self.output, page.as_bytes(), &options.loader.opened_files())
                .map_err(|error| Failure::io(&format!("write {name}"), &error))?;
            let battles = counted(recorder.battles.len(), "battle");
            console.say(format!("wrote {battles} to {}", visible(&name)));
        }
        Ok(status)
    }

    fn record(
        &self,
        options: &Options,
        recorder: &mut Recorder,
        console: Console,
    ) -> Result<RunSummary, Failure> {
        let summary = Script::open(&self.file, options)?.run(recorder, console);
        if !self.writes_to_stdout() && options.loader.opened_files().contains(&self.output) {
            return Err(Failure::usage(
                format!("the page would overwrite the script `{}`", self.output.display()),
                "give `-o` another name, such as `replay.html`",
            ));
        }
        match recorder.too_large {
            Some(too_large) => Err(Failure::usage(too_large.to_string(), remedy(too_large))),
            None => summary,
        }
    }

    fn writes_to_stdout(&self) -> bool {
        self.output == Path::new("-")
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
