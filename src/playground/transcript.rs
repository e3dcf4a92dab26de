//! What a terminal would show, as styled text for the page.

use std::cell::RefCell;
use std::io::{self, Write};
use std::mem;
use std::rc::Rc;

use anstream::adapter::WinconBytes;
use anstyle::{Color, Effects, Style};
use serde::Serialize;

use crate::diagnostic::{Diagnostic, Palette, grouped};
use crate::language::tr;

/// A page takes long to lay out more for one answer.
const MAX_LINES: usize = 20_000;
const MAX_BYTES: usize = 1 << 20;
/// In the order of their ANSI codes.
const COLOURS: [&str; 8] = ["grey", "red", "green", "yellow", "blue", "magenta", "cyan", "grey"];

/// A writer that takes text with ANSI styles, and hands it on at each flush. Writing never fails:
/// what exceeds the limits is dropped. Clones write to the same place.
#[derive(Clone)]
pub(super) struct Transcript {
    print: Rc<dyn Fn(&str)>,
    state: Rc<RefCell<Written>>,
}

#[derive(Default)]
struct Written {
    unflushed: Vec<u8>,
    lines: usize,
    bytes: usize,
    is_cut: bool,
}

#[derive(Serialize)]
struct Passage<'a> {
    pieces: Vec<Piece>,
    /// The file and the line that a diagnostic is about.
    place: Option<(&'a str, u64)>,
}

#[derive(Serialize)]
struct Piece {
    text: String,
    styles: Vec<&'static str>,
}

impl Transcript {
    pub(super) fn new(print: Rc<dyn Fn(&str)>) -> Self {
        Self { print, state: Rc::default() }
    }

    /// Whether any of this answer's output has been dropped.
    pub(super) fn is_cut(&self) -> bool {
        self.state.borrow().is_cut
    }

    /// The text must be safe to show.
    pub(super) fn line(&mut self, style: Style, text: &str) {
        _ = writeln!(self, "{}", Palette::Colour.paint(style, text));
    }

    pub(super) fn diagnostic(&mut self, diagnostic: &Diagnostic) {
        self.hand_on(None);
        _ = writeln!(self, "{}", diagnostic.clone().without_flags().render_in(Palette::Colour));
        self.hand_on(Some((diagnostic.file(), diagnostic.line())));
    }

    /// Hands on the rest, and lets the next answer start its count anew.
    pub(super) fn end_answer(&mut self) {
        self.hand_on(None);
        if self.state.take().is_cut {
            let (lines, size) = (grouped(MAX_LINES), MAX_BYTES >> 20);
            let note =
                tr!("… the page shows no more than {lines} lines or {size} MiB", lines, size);
            self.line(Style::new().dimmed(), &note);
            self.end_answer();
        }
    }

    fn hand_on(&self, place: Option<(&str, u64)>) {
        let text = mem::take(&mut self.state.borrow_mut().unflushed);
        let piece = |(style, text)| Piece { text, styles: names_of(style) };
        let pieces: Vec<_> = WinconBytes::new().extract_next(&text).map(piece).collect();
        if !pieces.is_empty() {
            (self.print)(&serde_json::json!(Passage { pieces, place }).to_string());
        }
    }
}

impl Write for Transcript {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut state = self.state.borrow_mut();
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            let room = if state.lines < MAX_LINES { MAX_BYTES - state.bytes } else { 0 };
            let kept = &line[..line.len().min(room)];
            state.unflushed.extend(kept);
            state.bytes += kept.len();
            state.lines += usize::from(kept.ends_with(b"\n"));
            if kept.len() < line.len() {
                state.is_cut = true;
                break;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.hand_on(None);
        Ok(())
    }
}

fn names_of(style: Style) -> Vec<&'static str> {
    let colour = match style.get_fg_color() {
        Some(Color::Ansi(colour)) => Some(COLOURS[colour as usize % COLOURS.len()]),
        _ => None,
    };
    let effects = [(Effects::BOLD, "bold"), (Effects::DIMMED, "dim")].into_iter();
    let effects = effects.filter(|&(effect, _)| style.get_effects().contains(effect));
    effects.map(|(_, name)| name).chain(colour).collect()
}
