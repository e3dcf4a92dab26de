//! All the integration tests, built as one binary.

mod battles;
mod bots;
mod brackets;
mod building;
mod cases;
mod command_line;
mod contest;
mod engine;
mod export;
mod files;
mod fixes;
mod fixing;
mod formatting;
mod grading;
mod imports;
mod limits;
mod manual;
mod messages;
mod mistakes;
mod naive;
#[cfg(unix)]
mod output_files;
mod presets;
mod recovery;
mod release;
mod repl;
mod replay;
mod reports;
mod robustness;
mod script;
mod scripting;
mod stress;
mod support;
mod test_blocks;
mod tournaments;
mod values;
