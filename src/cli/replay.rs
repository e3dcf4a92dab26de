//! `rbc replay`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::failure::{Failure, Status};
use super::flags::ScriptFlags;
use super::script::Script;
use crate::atomic_file;
use crate::diagnostic::{BorrowedLine, Diagnostic, counted, visible};
use crate::report::{Recorder, TooLarge, replay_page};
use crate::runner::{Auditor, Listeners, Role};
use crate::source::RawLine;

/// Write the battles as one web page that plays them
#[derive(Args)]
pub(super) struct Replay {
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

impl Replay {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let mut recorder = Recorder::new(self.case);
        let status = self.record(&mut recorder, console)?;
        if status != Status::Fine {
            return Ok(status);
        }
        if recorder.battles.is_empty() {
            return Err(self.no_battle(&recorder));
        }
        let page = replay_page(&recorder.battles)
            .map_err(|message| Failure::Trouble { message, help: None })?;
        if self.output == Path::new("-") {
            let mut out = Console::stdout();
            out.write_all(page.as_bytes()).and_then(|()| out.flush())?;
        } else {
            let name = format!("`{}`", self.output.display());
            atomic_file::write(&self.output, page.as_bytes())
                .map_err(|error| Failure::io(&format!("write {name}"), &error))?;
            let battles = counted(recorder.battles.len(), "battle");
            console.say(format!("wrote {battles} to {}", visible(&name)));
        }
        Ok(Status::Fine)
    }

    fn record(&self, recorder: &mut Recorder, console: Console) -> Result<Status, Failure> {
        let mut page =
            WatchedFile { identity: fs::canonicalize(&self.output).ok(), is_read: false };
        let show = &mut |diagnostic| console.show(&diagnostic);
        let listeners =
            &mut Listeners { auditor: Some(&mut page), ..Listeners::new(recorder, show) };
        let tally = Script::open(&self.file)?.run_with(&self.flags.options(), listeners);
        if page.is_read {
            return Err(Failure::usage(
                format!("the page would overwrite the script `{}`", self.output.display()),
                "give `-o` another name, such as `replay.html`",
            ));
        }
        match recorder.too_large {
            Some(too_large) => Err(Failure::usage(too_large.to_string(), remedy(too_large))),
            None => Ok(console.sum_up(tally?)),
        }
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
        TooLarge::LongBattle { case } => format!(
            "`rbc trace` with `--case {case}` tells it as text; `--case N` replays another battle"
        ),
        TooLarge::ManyEvents | TooLarge::ManyBattles => {
            "pick one battle with `--case N`; `rbc run --format json` numbers them".to_owned()
        }
    }
}

/// Notices whether a file is the script or one that it includes, under whatever name.
struct WatchedFile {
    /// `None` if there is no such file.
    identity: Option<PathBuf>,
    is_read: bool,
}

impl Auditor for WatchedFile {
    fn line(&mut self, line: BorrowedLine, _: &RawLine, _: Role, _: &mut dyn FnMut(Diagnostic)) {
        self.is_read |= self.identity.is_some() && self.identity == line.file.identity;
    }
}
