//! A script that a debugger runs from stop to stop. A clone of it is a snapshot, also in mid-statement.

use std::io::{self, Read};
use std::sync::Arc;

use super::files::FileCache;
use super::options::Options;
use super::reader::{OpenFile, Reader, ScriptState};
use super::state::Session;
use crate::cases::CaseLine;
use crate::diagnostic::{BorrowedLine, SourceFile};
use crate::interpreter::{Interpreter, Listener, SharedDebugger, Sink};
use crate::syntax::{Awaiting, Dialect, Parser, with_stack};

#[derive(Clone)]
pub(crate) struct SteppedScript {
    state: ScriptState,
    /// The script, and then each included file that is being read.
    open_files: Vec<OpenFile>,
    /// The debugger has been told of the next line already.
    is_before_line: bool,
}

impl SteppedScript {
    /// Gives the script before its first line, and the files to run it with.
    pub(crate) fn open(
        file: Arc<SourceFile>,
        input: &mut dyn Read,
        options: Options,
        debugger: &SharedDebugger,
    ) -> io::Result<(Self, FileCache)> {
        let open_files = vec![OpenFile::new(file, input, options.encoding)?];
        let mut state = Session::new(options.clone(), Dialect::Script).state().clone();
        state.interpreter.machine.attach(debugger.clone());
        let mut files = FileCache::new(options, false);
        files.debugger = Some(debugger.clone());
        Ok((Self { state, open_files, is_before_line: false }, files))
    }

    pub(crate) fn interpreter(&self) -> &Interpreter {
        &self.state.interpreter
    }

    /// Runs until the debugger pauses it, and gives `false` if it has ended or failed instead.
    pub(crate) fn run(
        &mut self,
        files: &mut FileCache,
        listener: &mut dyn Listener,
    ) -> io::Result<bool> {
        let Self { state, open_files, is_before_line } = self;
        let options = &files.options().clone();
        let sink = Sink::new(options.new_diagnostics(), listener);
        let mut reader = Reader::new(state, options, sink, files);
        let is_paused = with_stack(|| run_lines(&mut reader, open_files, is_before_line));
        reader.sink.show_all();
        is_paused
    }
}

fn run_lines(
    reader: &mut Reader,
    open_files: &mut Vec<OpenFile>,
    is_before_line: &mut bool,
) -> io::Result<bool> {
    // A pause comes only where the parser is between two statements, so it has no state to keep.
    let parser = &mut Parser::new(Dialect::Script);
    if reader.state.interpreter.machine.is_paused() {
        let result = reader.state.interpreter.resume(&mut reader.sink, reader.files);
        reader.note_result(result)?;
    }
    while !reader.sink.diagnostics.has_failed() {
        let Interpreter { cases, machine } = &mut reader.state.interpreter;
        if machine.is_paused() {
            return Ok(true);
        }
        let Some(OpenFile { file, lines, lines_read }) = open_files.last_mut() else { break };
        let Some(raw) = lines.get(*lines_read + 1) else {
            open_files.pop();
            let end = if open_files.is_empty() {
                CaseLine::EndOfScript
            } else {
                CaseLine::EndOfIncludedFile
            };
            reader.end_of_input(parser, end)?;
            continue;
        };
        if !*is_before_line && parser.awaiting() == Awaiting::Nothing && raw.has_code() {
            let line = BorrowedLine::new(file, raw.number, raw.bytes).whole();
            if machine.stop_before_line(&line, cases) {
                *is_before_line = true;
                return Ok(true);
            }
        }
        (*is_before_line, *lines_read) = (false, raw.number);
        reader.opened = Some(Vec::new());
        reader.line(parser, file, &raw)?;
        open_files.extend(reader.opened.take().into_iter().flatten());
    }
    Ok(false)
}
