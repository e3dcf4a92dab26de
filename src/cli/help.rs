//! Lists the commands by what a person wants to do, where clap has only one list.

use clap::Command;

const GROUPS: [(&str, &[&str]); 5] = [
    ("Run and watch", &["run", "repl", "trace", "replay"]),
    ("Write scripts", &["check", "fmt", "test", "explain"]),
    ("Solve or set a contest problem", &["stress", "gen", "export", "grade"]),
    ("Play with bots", &["bots", "league"]),
    ("Set up an editor or a shell", &["lsp", "completions"]),
];
const TEMPLATE: &str = "\
{about-with-newline}
{usage-heading} {usage}

{before-help}{all-args}{after-help}";
pub(super) const WIDTH: usize = 100;

/// The commands are hidden from clap's own list, so completions need the definition as it was.
pub(super) fn with_grouped_commands(definition: Command) -> Command {
    let groups = GROUPS.map(|(title, names)| group(&definition, title, names));
    definition
        .before_help(groups.join("\n").trim_end().to_owned())
        .help_template(TEMPLATE)
        .mut_subcommands(|command| command.hide(true))
}

/// As the help of a command that has only these, it is aligned, wrapped and coloured like the rest.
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
