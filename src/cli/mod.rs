//! The command line. Each command is a thin layer that reads arguments and prints results.

mod bots;
mod check;
mod completions;
mod console;
mod destination;
mod diff;
mod explain;
mod export;
mod failure;
mod flags;
mod format;
mod generate;
mod grade;
mod help;
mod jobs;
mod language;
mod league;
mod lsp;
mod progress;
mod repl;
mod replay;
mod rewrite;
mod run;
mod sandbox;
mod script;
mod search;
mod seconds;
mod sheet;
mod stress;
mod test;
mod trace;
mod usage;
#[cfg(windows)]
mod wildcards;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::process::ExitCode;

use clap::parser::ValueSource;
use clap::{ArgMatches, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};
use console::Console;
use failure::{Failure, Status};

use crate::diagnostic::{closest, quoted};
use crate::language::tr;

const EXAMPLES: &str = r#"Examples:
  rbc                            type orders at the prompt
  rbc explain battle             read the rules of a problem
  rbc battle.rbc                 run a script
  rbc judge.in                   solve a contest problem
  rbc -e "PRINT decode(MJQQT)"   run one line
  rbc check --fix battle.rbc     find every mistake, and fix the clear ones
  rbc check --contest judge.in   check that a file is legal contest input
  rbc trace judge.in --case 3    see why a battle ended as it did
  rbc stress battle tanks.cpp    find an input on which a solution is wrong
  rbc grade battle class/        grade the solutions of a class
  rbc league battle mine.rbc     let your bot duel the built-in bots
  rbc help stress                see the options of one command
  rbc --lang zh --help           中文帮助

Exit status: 0 success; 1 the script, test or solution is wrong; 2 wrong usage, or a
file cannot be read or written."#;

/// Runs Caesar messages, rock-paper-scissors tournaments and Robocode tank battles
// `--color` and `--lang` also apply to help and usage errors, so they are read before parsing.
#[derive(Parser)]
#[command(name = "rbc", version, after_help = EXAMPLES, max_term_width = help::WIDTH)]
#[command(override_usage = "rbc [OPTIONS] [FILE]...\n       rbc <COMMAND> [OPTIONS]")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::RunArgs,
    /// When to use colour; `auto` follows the `NO_COLOR` and `CLICOLOR_FORCE` variables
    #[arg(long, global = true, value_name = "WHEN", default_value_t, display_order = 100)]
    #[arg(help_heading = None)]
    color: ColorChoice,
    /// The language of messages; by default `RBC_LANG`, or else the system's
    #[arg(long, global = true, value_name = "LANG", display_order = 101, ignore_case = true)]
    #[arg(help_heading = None)]
    lang: Option<language::LanguageFlag>,
}

#[derive(Subcommand)]
enum Command {
    Run(run::RunArgs),
    Repl(repl::ReplArgs),
    Debug(repl::DebugArgs),
    Check(check::CheckArgs),
    Fmt(format::FormatArgs),
    Explain(explain::ExplainArgs),
    Test(test::TestArgs),
    Trace(trace::TraceArgs),
    Replay(replay::ReplayArgs),
    Export(export::ExportArgs),
    Gen(generate::GenArgs),
    Stress(stress::StressArgs),
    Grade(grade::GradeArgs),
    League(league::LeagueArgs),
    Bots(bots::BotsArgs),
    Lsp(lsp::LspArgs),
    Completions(completions::CompletionsArgs),
}

/// Runs the `rbc` command with the arguments of this process.
#[must_use]
pub fn main() -> ExitCode {
    if let Some(status) = crate::grading::program::run_hidden_command() {
        return status;
    }
    // Past `ulimit -f`, a write then fails and can be undone, where the signal would kill rbc.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    language::chosen().unwrap_or_else(language::of_system).set_for_process();
    let colour = console::early_colour_choice();
    let console = Console::new(colour);
    let define = || definition().color(colour);
    let mut definition = define();
    // Preparing the help would slow the start, so it is done only if the arguments ask for it.
    let parsed = definition
        .try_get_matches_from_mut(arguments())
        .or_else(|_| help::for_people(define()).try_get_matches_from(arguments()));
    let (cli, matches) = match parsed.and_then(|given| Ok((Cli::from_arg_matches(&given)?, given)))
    {
        Ok(parsed) => parsed,
        Err(error) => return show_clap_message(&error, &definition, console).into(),
    };
    let result = check_usage(&cli, &definition, &matches).and_then(|()| match cli.command {
        None if cli.run.is_bare() && std::io::stdin().is_terminal() => {
            repl::ReplArgs::without_file(cli.run.flags).execute(console)
        }
        None => cli.run.execute(console),
        Some(Command::Repl(command)) => command.execute(console),
        Some(Command::Debug(command)) => command.execute(console),
        Some(Command::Trace(command)) => command.execute(console),
        Some(Command::Replay(command)) => command.execute(console),
        Some(Command::Gen(command)) => command.execute(console),
        Some(Command::Stress(command)) => command.execute(console),
        Some(Command::Grade(command)) => command.execute(&matches, console),
        Some(Command::League(command)) => command.execute(console),
        Some(Command::Bots(command)) => command.execute(console),
        Some(Command::Lsp(command)) => command.execute(console),
        Some(Command::Run(command)) => command.execute(console),
        Some(Command::Check(command)) => command.execute(console),
        Some(Command::Fmt(command)) => command.execute(console),
        Some(Command::Explain(command)) => command.execute(),
        Some(Command::Test(command)) => command.execute(console),
        Some(Command::Export(command)) => command.execute(console),
        Some(Command::Completions(command)) => command.execute(self::definition()),
    });
    result.unwrap_or_else(|failure| console.fail(&failure)).into()
}

pub(crate) fn definition() -> clap::Command {
    Cli::command()
}

fn arguments() -> impl Iterator<Item = OsString> {
    let arguments = std::env::args_os();
    #[cfg(windows)]
    let arguments = arguments.flat_map(wildcards::expand);
    arguments
}

/// Shows help, the version or a usage error.
fn show_clap_message(error: &clap::Error, definition: &clap::Command, console: Console) -> Status {
    if error.use_stderr() {
        let command = arguments().skip(1).find_map(|word| definition.find_subcommand(word));
        let command = command.map_or("rbc".into(), |command| format!("rbc {}", command.get_name()));
        return console.fail(&usage::failure(error, &command));
    }
    error.print().map_or_else(|error| console.fail(&error.into()), |()| Status::Fine)
}

/// What clap cannot check, since `rbc` alone takes the arguments of `rbc run`.
fn check_usage(cli: &Cli, definition: &clap::Command, matches: &ArgMatches) -> Result<(), Failure> {
    let mut words = cli.run.files.iter().filter_map(|file| file.to_str());
    if let Some(word) = words.find(|word| is_bare_word(word)) {
        let commands = definition.get_subcommands().map(clap::Command::get_name);
        let help = if let Some(meant) = closest(word, commands) {
            tr!("did you mean {name}?", name = format!("`rbc {meant}`"))
        } else {
            let command = quoted(&format!("rbc run {word}"));
            tr!("to run a file of that name, write {command}", command)
        };
        return Err(Failure::usage(tr!("{word} is not a command", word = quoted(word)), help));
    }
    let is_given = |argument: &&clap::Arg| {
        let name = argument.get_id().as_str();
        let is_ours = matches.ids().any(|id| id == name) && !argument.is_global_set();
        is_ours && matches.value_source(name) == Some(ValueSource::CommandLine)
    };
    match matches.subcommand_name().zip(definition.get_arguments().find(is_given)) {
        Some((command, argument)) => Err(Failure::usage(
            tr!("`{argument}` must come after the command", argument),
            tr!("start with `rbc {command}`", command),
        )),
        None => Ok(()),
    }
}

fn is_bare_word(argument: &str) -> bool {
    argument != "-" && !argument.contains(['.', '/', std::path::MAIN_SEPARATOR])
}
