//! `rbc league`.

mod game;
mod output;
mod page;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use output::LeagueOutput;

use super::console::Console;
use super::failure::{Failure, Status, catch_signals};
use super::flags::{TableFormat, count_up_to, file_options, is_standard_stream};
use super::jobs::JobsFlag;
use super::progress::progress_bar;
use super::sandbox::SandboxFlag;
use super::seconds::Seconds;
use super::sheet::SheetFlag;
use crate::cases::BuiltInBot;
use crate::contest::Problem;
use crate::diagnostic::shell;
use crate::grading::program::Builder;
use crate::grading::program::Stop;
use crate::grading::submissions::{SubmissionKind, SubmissionSearch};
use crate::language::tr;
use crate::league::lineup::{self, Candidates, Lineup};
use crate::league::{Disclosure, GameId, League, Replays, Results, fault, games, standings, table};
use crate::report::Audience;
use crate::report::table::SheetFormat;
use crate::session::Options;
use crate::source::{Encoding, INTERRUPTED, OutputKind, is_zip};
use crate::syntax::Game;

/// That is enough for one bot against all the built-in ones.
const FEW_PAIRS: usize = 10;
/// The numbers of more games may not fit on a line.
const FEW_GAMES: u32 = 20;
const DEFAULT_TIMEOUT: Seconds = Seconds::whole(1);

/// Let bots play each other, and rank them
#[derive(Args)]
pub(super) struct LeagueArgs {
    /// The game
    #[arg(ignore_case = true)]
    game: GameFlag,
    /// Built-in bots, .rbc files, programs or their sources, or folders or zips of them; a single bot plays the built-in ones
    #[arg(value_name = "BOT")]
    bots: Vec<PathBuf>,
    /// Use only these as opponents; they do not play each other
    #[arg(long, value_name = "BOT", num_args = 1..)]
    against: Vec<PathBuf>,
    /// The number of games for each pair; by default 20 duels, or 5 series of 1,000 matches
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = count_up_to(u32::MAX))]
    games: Option<u32>,
    /// Play only this game of two bots, and show what happens
    #[arg(id = "only", long = "game", value_name = "N", conflicts_with = "sheet")]
    #[arg(allow_negative_numbers = true, value_parser = count_up_to(u32::MAX))]
    only_game: Option<u32>,
    /// Also list which games each pair has lost, drawn and won; on a terminal, small leagues do that anyway
    #[arg(long, conflicts_with = "only")]
    results: bool,
    /// Write that game as contest input; `-` is standard output
    #[arg(long, value_name = "FILE", requires = "only", conflicts_with = "format")]
    export: Option<PathBuf>,
    /// Also write a web page with the table, each pair's score and replays, or with that game
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,
    /// Let the page show the bots' files and lines, what they print, and their error messages
    #[arg(long, requires = "page")]
    sources: bool,
    /// The seed; the same seed gives the same table, with any number of jobs
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: i64,
    /// How many seconds a program may take for one answer
    #[arg(long, value_name = "T", default_value_t = DEFAULT_TIMEOUT, allow_negative_numbers = true)]
    timeout: Seconds,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    sandbox: SandboxFlag,
    /// Output format
    #[arg(long, default_value = "text")]
    format: TableFormat,
    #[command(flatten)]
    sheet: SheetFlag,
    /// The encoding of files that are not UTF-8, such as gbk or windows-1252
    #[arg(long, value_name = "NAME", default_value = "utf-8")]
    encoding: Encoding,
}

#[derive(Clone, Copy, ValueEnum)]
enum GameFlag {
    /// Duels of tanks
    #[value(aliases = &Problem::Battle.names()[1..])]
    Battle,
    /// Series of rock-paper-scissors matches
    #[value(aliases = &Problem::Tournament.names()[1..])]
    Tournament,
}

impl LeagueArgs {
    pub(super) fn execute(self, console: Console) -> Result<Status, Failure> {
        let game = match self.game {
            GameFlag::Battle => Game::Battle,
            GameFlag::Tournament => Game::Tournament,
        };
        let (options, pool) = (file_options(self.encoding).seed(self.seed), self.jobs.pool()?);
        self.sheet.check()?;
        if self.results && matches!(self.format, TableFormat::Csv) {
            return Err(Failure::usage(
                tr!("the list of games cannot be printed as CSV"),
                tr!("use `--format json` if a program reads it"),
            ));
        }
        if self.page.as_deref().is_some_and(|page| self.sheet.is_at(page)) {
            return Err(Failure::usage(
                tr!("`-o` and `--page` name the same file"),
                tr!("give each its own file"),
            ));
        }
        let _signals = catch_signals()?;
        let candidates = self.find_bots(game)?;
        let (Lineup { entrants, words, pairs, left_out }, status) =
            pool.install(|| self.prepare_bots(&candidates, &options, console))?;
        let (games, timeout) = (self.games.unwrap_or(League::usual_games(game)), self.timeout.0);
        let league = League { game, entrants, pairs, games, timeout, options };
        let page =
            self.page.as_deref().map(|path| LeagueOutput::checked(path, OutputKind::Page, &league));
        let page = page.transpose()?;
        let words: Vec<_> = league.pairs.iter().map(|pair| pair.map(|bot| &words[bot])).collect();
        let command = |pair: usize, number| self.command_for(game, words[pair], number);
        let page_command = |pair: usize, number| match self.disclosure() {
            Disclosure::Sources => command(pair, number),
            Disclosure::Orders => {
                let bots = words[pair].map(|bot| self.without_folders(bot));
                self.command_for(game, bots.each_ref(), number)
            }
        };
        if let Some(number) = self.only_game {
            pool.install(|| self.play_one(league, number, page, &page_command, console))?;
            return Ok(status);
        }
        let (bar, replays) = (
            progress_bar(league.game_count(), tr!("games played")),
            Replays::new(&league, page.is_some(), self.disclosure()),
        );
        let on_game = |id, played: &_| {
            replays.keep(id, played);
            bar.inc(1);
        };
        let results =
            league.play(|work| pool.broadcast(|_| work()), &|id| replays.wants(id), &on_game);
        let results = results.map_err(stopped)?;
        drop(bar);
        let left_out: Vec<_> = left_out.iter().map(|(name, _)| name.as_str()).collect();
        // Neither is lost because the other cannot be written.
        let shown = self.present(&league, &results, &left_out, &command, console);
        if let Some(page) = page {
            page.write(page::of_league(&league, &results, replays, &page_command), console)?;
        }
        shown.map(|()| status)
    }

    fn find_bots(&self, game: Game) -> Result<Candidates, Failure> {
        let own_files = self.sheet.own_files();
        let search = SubmissionSearch {
            kind: SubmissionKind::Bot,
            encoding: self.encoding,
            is_teachers_file: Box::new(move |path| own_files.contains(path)),
            teachers_folders: Vec::new(),
        };
        let mut candidates = Candidates::find(game, [&self.bots, &self.against], &search)?;
        if self.only_game.is_some() {
            candidates.allow_helpers();
        }
        Ok(candidates)
    }

    /// The status is not fine if a bot had to be left out.
    fn prepare_bots(
        &self,
        candidates: &Candidates,
        options: &Options,
        console: Console,
    ) -> Result<(Lineup, Status), Failure> {
        for warning in &candidates.warnings {
            console.warn(warning);
        }
        let status = console.fail_all(&candidates.failures);
        let builder = if candidates.has_programs() {
            let arguments = self.bots.iter().chain(&self.against).map(PathBuf::as_path);
            self.sandbox.builder(arguments.chain(candidates.files()))?
        } else {
            Builder::default()
        };
        let bar = progress_bar(candidates.len() as u64, tr!("bots ready"));
        let lineup = candidates.prepare(&builder, options, &|| bar.inc(1))?;
        drop(bar);
        let status = status.max(console.fail_all(lineup.left_out.iter().map(|(_, reason)| reason)));
        if lineup.pairs.is_empty() {
            let help = tr!(
                "a bot is an `.rbc` file, a program or its source, or one that `rbc bots` lists"
            );
            return Err(Failure::usage(tr!("at least two bots are needed"), help));
        }
        Ok((lineup, status))
    }

    /// The argument that names a bot from within the folder that the command gave, or else from
    /// beside its zip or its file.
    fn without_folders(&self, bot: &OsString) -> OsString {
        if bot.to_str().and_then(BuiltInBot::named).is_some() {
            return bot.clone();
        }
        let (file, given) = (Path::new(bot), || self.bots.iter().chain(&self.against));
        let below = given().find_map(|path| match path.parent() {
            Some(folder) if is_zip(path) && file.starts_with(path) => {
                file.strip_prefix(folder).ok()
            }
            _ => file.strip_prefix(path).ok().filter(|_| path.is_dir()),
        });
        // Two files of one name are told apart by their own folders.
        let has_namesake =
            given().any(|other| other != file && other.file_name() == file.file_name());
        let above = file.ancestors().nth(1 + usize::from(has_namesake)).unwrap_or(Path::new(""));
        lineup::as_argument(below.or(file.strip_prefix(above).ok()).unwrap_or(file))
    }

    fn disclosure(&self) -> Disclosure {
        if self.sources { Disclosure::Sources } else { Disclosure::Orders }
    }

    /// The page then takes the place of all other output.
    fn prints_page(&self) -> bool {
        self.page.as_deref().is_some_and(is_standard_stream)
    }

    fn play_one(
        &self,
        league: League,
        number: u32,
        page: Option<LeagueOutput>,
        command: &dyn Fn(usize, u32) -> String,
        console: Console,
    ) -> Result<(), Failure> {
        if league.pairs.len() > 1 {
            return Err(Failure::usage(
                tr!(
                    "`--game` needs two bots, but there are {count}",
                    count = league.entrants.len()
                ),
                tr!("name only those two: their games are the same without the others"),
            ));
        }
        if matches!(self.format, TableFormat::Csv) {
            return Err(Failure::usage(
                tr!("a single game cannot be printed as CSV"),
                tr!("use `--format json` if a program reads it"),
            ));
        }
        if self.export.is_some() && self.export == self.page {
            return Err(Failure::usage(
                tr!("`--export` and `--page` name the same file"),
                tr!("give each its own file"),
            ));
        }
        let played = league.play_alone(GameId { pair: 0, number }).map_err(stopped)?;
        let shown = match &self.export {
            Some(path) => LeagueOutput::checked(path, OutputKind::ContestInput, &league)
                .and_then(|file| game::export(&league, &played, &file, console)),
            None if self.prints_page() => Ok(()),
            None if matches!(self.format, TableFormat::Json) => {
                game::write_json(&league, &played, number).map_err(Failure::from)
            }
            None => game::tell(&league, &played, number, console).map_err(Failure::from),
        };
        for (&bot, fault) in played.sides.iter().zip(&played.result.faults) {
            if let Some(fault) = fault {
                console.say(fault::report(
                    &league.entrants[bot].name,
                    fault,
                    Disclosure::Sources,
                    console.stderr_palette,
                ));
            }
        }
        if let Some(page) = page {
            page.write(
                page::of_game(league, &played, number, command, self.disclosure()),
                console,
            )?;
        }
        shown
    }

    fn present(
        &self,
        league: &League,
        results: &Results,
        left_out: &[&str],
        command: &dyn Fn(usize, u32) -> String,
        console: Console,
    ) -> Result<(), Failure> {
        let rows = standings(league, results);
        // The faults come first, so that the table is what stays on the screen.
        for row in &rows {
            let Some(first) = &results.first_faults[row.bot] else { continue };
            let name = &league.entrants[row.bot].name;
            console.say(
                crate::diagnostic::explained(&fault::heading(league, row, first), "").trim_end(),
            );
            console.say(fault::report(
                name,
                &first.fault,
                Disclosure::Sources,
                console.stderr_palette,
            ));
            console.say(
                tr!("to see that game: {command}", command = command(first.pair, first.game))
                    + "\n",
            );
        }
        let saved =
            self.sheet.write(|format| table::sheet(league, &rows, left_out, format), console);
        if self.prints_page() || self.sheet.is_printed() {
            return saved;
        }
        let mut out = Console::stdout();
        match self.format {
            TableFormat::Text => {
                let palette = console.stdout_palette;
                let is_small = console.audience == Audience::Terminal
                    && league.pairs.len() <= FEW_PAIRS
                    && league.games <= FEW_GAMES;
                if self.results || is_small {
                    writeln!(out, "{}", games::text(league, results, palette))?;
                }
                write!(out, "{}", table::text(league, &rows, palette))
            }
            TableFormat::Csv => {
                write!(out, "{}", table::sheet(league, &rows, &[], SheetFormat::Csv).to_csv())
            }
            TableFormat::Json => {
                table::write_json(&mut out, league, &rows, results)?;
                if self.results { games::write_json(&mut out, league, results) } else { Ok(()) }
            }
        }?;
        out.flush()?;
        saved
    }

    /// The command that plays one game again.
    fn command_for(&self, game: Game, bots: [&OsString; 2], number: u32) -> String {
        let [first, second] = bots.map(|word| shell::quote(word));
        let mut words =
            vec![format!("rbc league {} {first} {second} --game {number}", game.name())];
        words.extend((self.seed != 0).then(|| format!("--seed {}", self.seed)));
        words.extend(
            (self.timeout != DEFAULT_TIMEOUT).then(|| format!("--timeout {}", self.timeout)),
        );
        words.extend(
            (self.encoding != Encoding::default()).then(|| format!("--encoding {}", self.encoding)),
        );
        words.extend(self.sandbox.no_sandbox.then(|| "--no-sandbox".to_owned()));
        words.join(" ")
    }
}

fn stopped(stop: Stop) -> Failure {
    match stop {
        Stop::Interrupted => Failure::new(INTERRUPTED),
        Stop::CannotRun(error) => Failure::io(tr!("cannot run the programs"), &error),
    }
}
