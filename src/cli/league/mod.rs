//! `rbc league`.

mod game;
mod page;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::console::Console;
use super::destination::Destination;
use super::failure::{Failure, Status, catch_signals};
use super::flags::{TableFormat, count_up_to, file_options, is_standard_stream};
use super::jobs::JobsFlag;
use super::progress::progress_bar;
use super::sandbox::SandboxFlag;
use super::seconds::Seconds;
use super::sheet::SheetFlag;
use crate::cases::BuiltInBot;
use crate::contest::Problem;
use crate::diagnostic::{explained, shell, visible};
use crate::grading::program::{Builder, Stop};
use crate::grading::submissions::{SubmissionKind, SubmissionSearch};
use crate::language::tr;
use crate::league::lineup::{Candidates, Lineup};
use crate::league::{
    Disclosure, GameId, League, PlayedGame, Replays, Results, fault, games, standings, table,
};
use crate::report::Audience;
use crate::report::table::SheetFormat;
use crate::session::Options;
use crate::source::{Encoding, INTERRUPTED, OutputKind, is_zip};
use crate::syntax::Game;

/// On a terminal, a league of so many pairs lists its games unasked. That is enough for one bot
/// against all the built-in ones.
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
        self.check_outputs()?;
        let _signals = catch_signals()?;
        let candidates = self.find_bots(game)?;
        let (Lineup { entrants, pairs, left_out }, status) =
            pool.install(|| self.prepare_bots(&candidates, &options, console))?;
        let games = match self.only_game {
            Some(_) => 1,
            None => self.games.unwrap_or(League::usual_games(game)),
        };
        let league = League { game, entrants, pairs, games, timeout: self.timeout.0, options };
        if let Some(page) = self.page() {
            page.check(&league.options.loader.opened_files())?;
        }
        if let Some(number) = self.only_game {
            pool.install(|| self.play_one(&league, number, console))?;
            return Ok(status);
        }
        let bar = progress_bar(league.game_count(), tr!("games played"));
        let replays = Replays::new(&league, self.page.is_some(), self.disclosure());
        let on_game = |id, played: &PlayedGame| {
            replays.keep(id, played);
            bar.inc(1);
        };
        let results =
            league.play(|work| pool.broadcast(|_| work()), &|id| replays.wants(id), &on_game);
        let results = results.map_err(stopped)?;
        drop(bar);
        let left_out: Vec<_> = left_out.iter().map(|(name, _)| name.as_str()).collect();
        // Neither the table nor the page is lost because the other cannot be written.
        let shown = self.present(&league, &results, &left_out, console);
        let command = |game| self.command_for(&league, game, self.disclosure());
        self.write_page(
            &league,
            || page::of_league(&league, &results, replays, &command),
            console,
        )?;
        shown.map(|()| status)
    }

    /// Refuses outputs that do not go together, before any bot is built.
    fn check_outputs(&self) -> Result<(), Failure> {
        self.sheet.check()?;
        let is_csv = matches!(self.format, TableFormat::Csv);
        let use_json = tr!("use `--format json` if a program reads it");
        let own_file = tr!("give each its own file");
        let (message, help) = if is_csv && self.results {
            (tr!("the list of games cannot be printed as CSV"), use_json)
        } else if is_csv && self.only_game.is_some() {
            (tr!("a single game cannot be printed as CSV"), use_json)
        } else if self.page.as_deref().is_some_and(|page| self.sheet.is_at(page)) {
            (tr!("`-o` and `--page` name the same file"), own_file)
        } else if self.export.is_some() && self.export == self.page {
            (tr!("`--export` and `--page` name the same file"), own_file)
        } else {
            return Ok(());
        };
        Err(Failure::usage(message, help))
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

    /// The path of a bot's file from within the folder that the command gave, or else from beside
    /// its zip or its file.
    fn without_folders<'a>(&self, file: &'a Path) -> &'a Path {
        let given = || self.bots.iter().chain(&self.against);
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
        below.or(file.strip_prefix(above).ok()).unwrap_or(file)
    }

    fn disclosure(&self) -> Disclosure {
        if self.sources { Disclosure::Sources } else { Disclosure::Orders }
    }

    fn page(&self) -> Option<Destination<'_>> {
        Some(Destination { path: self.page.as_deref()?, option: "--page", kind: OutputKind::Page })
    }

    /// Whether the page goes to standard output, where it takes the place of all else.
    fn prints_page(&self) -> bool {
        self.page.as_deref().is_some_and(is_standard_stream)
    }

    /// Calls `html` only if a page is wanted.
    fn write_page(
        &self,
        league: &League,
        html: impl FnOnce() -> String,
        console: Console,
    ) -> Result<(), Failure> {
        let Some(page) = self.page() else { return Ok(()) };
        page.write(html().as_bytes(), &league.options.loader.opened_files())?;
        if !self.prints_page() {
            let path = page.path.display();
            console.say(visible(&tr!("wrote `{path}`; open it in a browser", path)));
        }
        Ok(())
    }

    fn play_one(&self, league: &League, number: u32, console: Console) -> Result<(), Failure> {
        if league.pairs.len() > 1 {
            return Err(Failure::usage(
                tr!(
                    "`--game` needs two bots, but there are {count}",
                    count = league.entrants.len()
                ),
                tr!("name only those two: their games are the same without the others"),
            ));
        }
        let played = league.play_alone(GameId { pair: 0, number }).map_err(stopped)?;
        let shown = match (&self.export, self.format) {
            (Some(path), _) => export(league, &played, path, console),
            _ if self.prints_page() => Ok(()),
            (_, TableFormat::Json) => game::write_json(&played).map_err(Failure::from),
            _ => game::tell(&played, console).map_err(Failure::from),
        };
        for (name, fault) in played.names.iter().zip(&played.result.faults) {
            if let Some(fault) = fault {
                console.say(fault::report(
                    name,
                    fault,
                    Disclosure::Sources,
                    console.stderr_palette,
                ));
            }
        }
        let command = |game| self.command_for(league, game, self.disclosure());
        let html = || page::of_game(league, &played, &command, self.disclosure());
        self.write_page(league, html, console)?;
        shown
    }

    fn present(
        &self,
        league: &League,
        results: &Results,
        left_out: &[&str],
        console: Console,
    ) -> Result<(), Failure> {
        let rows = standings(league, results);
        // The faults come first, so that the table is what stays on the screen.
        for row in &rows {
            let Some(first) = &results.first_faults[row.bot] else { continue };
            let (name, palette) = (&league.entrants[row.bot].name, console.stderr_palette);
            let command = self.command_for(league, first.game, Disclosure::Sources);
            console.say(explained(&fault::heading(league, row, first), "").trim_end());
            console.say(fault::report(name, &first.fault, Disclosure::Sources, palette));
            console.say(tr!("to see that game: {command}", command) + "\n");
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
    fn command_for(&self, league: &League, game: GameId, disclosure: Disclosure) -> String {
        let [first, second] =
            league.pairs[game.pair].map(|bot| match (&league.entrants[bot].file, disclosure) {
                (None, _) => league.entrants[bot].stem.clone(),
                (Some(file), Disclosure::Sources) => as_argument(file),
                (Some(file), Disclosure::Orders) => as_argument(self.without_folders(file)),
            });
        let (name, number) = (league.game.name(), game.number);
        let mut words = vec![format!("rbc league {name} {first} {second} --game {number}")];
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

fn export(
    league: &League,
    played: &PlayedGame,
    path: &Path,
    console: Console,
) -> Result<(), Failure> {
    let file = Destination { path, option: "--export", kind: OutputKind::ContestInput };
    let bots = league.options.loader.opened_files();
    file.check(&bots)?;
    let game::ExportedGame { input, key, warnings } = game::export(played)?;
    file.write(&input, &bots)?;
    console.say(visible(&key));
    for warning in warnings {
        console.warn(&match warning.help() {
            Some(help) => [warning.message(), help].join(tr!("; ")),
            None => warning.message().to_owned(),
        });
    }
    Ok(())
}

/// The path for a shell, written so that it is taken neither for an option nor for a built-in bot.
fn as_argument(path: &Path) -> String {
    let text = path.to_string_lossy();
    let is_misread = text.starts_with('-') || BuiltInBot::named(&text).is_some();
    let path = if is_misread { &Path::new(".").join(path) } else { path };
    shell::quote(path.as_os_str())
}

fn stopped(stop: Stop) -> Failure {
    match stop {
        Stop::Interrupted => Failure::new(INTERRUPTED),
        Stop::CannotRun(error) => Failure::io(tr!("cannot run the programs"), &error),
    }
}
