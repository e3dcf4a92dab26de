//! `--help` in the user's language, with the commands grouped by what a person wants to do.
//!
//! clap takes its English from the doc comments of the arguments. Its own words, such as
//! "Options" and "default", cannot be translated, so they are replaced here.

use clap::builder::StyledStr;
use clap::{Arg, ArgAction, Command};

use crate::diagnostic::explained;
use crate::language::{Language, Prose, msg, tr, translate, wrapped};

const GROUPS: [(Prose, &[&str]); 5] = [
    (msg!("Run and watch"), &["run", "repl", "debug", "trace", "replay"]),
    (msg!("Write scripts"), &["check", "fmt", "test", "explain"]),
    (msg!("Solve or set a contest problem"), &["stress", "gen", "export", "grade"]),
    (msg!("Play with bots"), &["bots", "league"]),
    (msg!("Set up an editor or a shell"), &["lsp", "completions"]),
];
pub(super) const WIDTH: usize = 100;

/// The definition for showing help. The commands are hidden from clap's own list.
pub(super) fn for_people(mut definition: Command) -> Command {
    definition.build();
    let definition = translated(definition).mut_subcommands(translated);
    let groups = GROUPS.map(|(title, names)| group(&definition, title.text(), names));
    definition
        .before_help(groups.join("\n").trim_end().to_owned())
        .mut_subcommands(|command| command.hide(true))
}

fn translated(command: Command) -> Command {
    let style = command.get_styles().get_usage();
    let usage = format!("{style}{}{style:#}", tr!("Usage:"));
    let template = format!(
        "{{about-with-newline}}\n{usage} {{usage}}\n\n{{before-help}}{{all-args}}{{after-help}}"
    );
    let [about, after_help] = [command.get_about(), command.get_after_help()].map(text_of);
    let command = command.about(about).help_template(template).mut_args(described);
    if after_help.is_empty() { command } else { command.after_help(after_help) }
}

fn described(argument: Arg) -> Arg {
    let mut help = match argument.get_action() {
        ArgAction::Help => tr!("Print help").to_owned(),
        ArgAction::Version => tr!("Print the version").to_owned(),
        _ => text_of(argument.get_help()),
    };
    let takes_value = argument.get_action().takes_values();
    if let Some(value) = argument.get_default_values().first().filter(|_| takes_value) {
        help = tr!("{help} [default: {value}]", help, value = value.display());
    }
    let values = argument.get_possible_values();
    if values.iter().any(|value| value.get_help().is_some()) {
        for value in &values {
            help.extend(["\n- ", &explained(value.get_name(), &text_of(value.get_help()))]);
        }
    } else if takes_value && !values.is_empty() {
        let names: Vec<_> = values.iter().map(clap::builder::PossibleValue::get_name).collect();
        help = tr!("{help} [values: {values}]", help, values = names.join(", "));
    }
    let heading = match argument.get_help_heading() {
        Some(heading) => translate(heading).to_owned(),
        None if argument.is_positional() => tr!("Arguments").to_owned(),
        None => tr!("Options").to_owned(),
    };
    // Under a heading of our own, clap would sort the positional arguments by name.
    let order = argument.get_index().unwrap_or(argument.get_display_order());
    let argument = argument
        .display_order(order)
        .help(wrapped_lines(help.trim_start()))
        .long_help(None)
        .help_heading(heading);
    if takes_value {
        argument.hide_default_value(true).hide_possible_values(true)
    } else {
        argument
    }
}

/// clap breaks lines only at spaces, which Chinese does not have.
fn wrapped_lines(help: &str) -> String {
    const COLUMN: usize = 64;
    match Language::current() {
        Language::English => help.to_owned(),
        Language::Chinese => {
            help.lines().map(|line| wrapped(line, 0, COLUMN)).collect::<Vec<_>>().join("\n")
        }
    }
}

fn text_of(english: Option<&StyledStr>) -> String {
    english.map(|english| translate(&english.to_string()).to_owned()).unwrap_or_default()
}

/// Renders a group as the help of a made-up command, so that clap aligns, wraps and colours it.
fn group(definition: &Command, title: &'static str, names: &[&'static str]) -> String {
    let entry = |&name: &&'static str| {
        let about = definition.find_subcommand(name).and_then(Command::get_about);
        Command::new(name).about(about.cloned().unwrap_or_default())
    };
    let mut group = Command::new(title)
        .subcommands(names.iter().map(entry))
        .subcommand_help_heading(title)
        .disable_help_flag(true)
        .disable_help_subcommand(true)
        .max_term_width(WIDTH)
        .help_template("{all-args}");
    group.render_help().ansi().to_string()
}
