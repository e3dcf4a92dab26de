//! Draws a diagnostic for people: through miette, or as plain sentences for a screen reader.

use std::fmt::{self, Write};

use anstyle::AnsiColor;
use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode, ThemeCharacters, ThemeStyles,
};
use unicode_width::UnicodeWidthStr;

use super::excerpt::Excerpt;
use super::{Diagnostic, Label, Palette, Severity, explained, grouped, listed, visible};
use crate::language::{tr, trn, wrapped};

const TEXT_WIDTH: usize = 80;
/// The calls and includes beyond this many are left out, so that an error fits a screen.
const LONGEST_CHAIN: usize = 4;

impl Diagnostic {
    /// The diagnostic with its source lines, as the `rbc` command shows it without colour.
    #[must_use]
    pub fn render(&self) -> String {
        self.render_in(Palette::Plain)
    }

    pub(crate) fn render_in(&self, palette: Palette) -> String {
        self.0.language.scope(|| self.draw(palette))
    }

    fn draw(&self, palette: Palette) -> String {
        let (labels, note) = self.labels();
        let styles = match palette {
            Palette::NoGraphics => return self.as_sentences(&labels, note.as_deref()),
            Palette::Plain => ThemeStyles::none(),
            Palette::Colour => ThemeStyles::ansi(),
        };
        let theme = GraphicalTheme { characters: ThemeCharacters::unicode(), styles };
        let handler = GraphicalReportHandler::new_themed(theme)
            .with_width(TEXT_WIDTH)
            .with_context_lines(0)
            .with_break_words(false)
            .with_links(false)
            .without_primary_span_start();
        let report = MietteReport { diagnostic: self, excerpt: Excerpt::new(&labels) };
        let mut drawn = String::new();
        if handler.render_report(&mut drawn, &report).is_err() {
            return format!("{self}\n");
        }
        let mut drawn = report.excerpt.renumber(&drawn);
        // miette would label the help in English.
        drawn.extend(self.help().map(|help| footer(palette, tr!("help"), help)));
        drawn.extend(note.map(|note| footer(palette, tr!("note"), &note)));
        drawn
    }

    /// The labels to show, the primary one first, and a note on those that are left out.
    fn labels(&self) -> (Vec<Label>, Option<String>) {
        let details = &*self.0;
        let outermost = details.calls.last().unwrap_or(&details.primary);
        let includes = outermost.span.line.file.includers();
        let includes = includes.map(|span| Label::new(span.clone(), tr!("included here")));
        let chain: Vec<_> = details.calls.iter().cloned().chain(includes).collect();

        // Recursion passes one place many times. Of a long chain, the two ends say the most.
        let mut shown: Vec<usize> = Vec::new();
        for (index, link) in chain.iter().enumerate() {
            let mut earlier =
                shown.iter().map(|&shown_index| &chain[shown_index]).chain([&details.primary]);
            let has_room = shown.len() < LONGEST_CHAIN - 1 || index + 1 == chain.len();
            if has_room && !earlier.any(|earlier_link| earlier_link.span.is_same_as(&link.span)) {
                shown.push(index);
            }
        }
        let calls_shown = shown.iter().filter(|&&index| index < details.calls.len()).count();
        let calls = details.calls.len() - calls_shown;
        let includes = chain.len() - shown.len() - calls;
        let left_out = [
            (calls > 0).then(|| trn!(grouped(calls), "{count} more call", "{count} more calls")),
            (includes > 0)
                .then(|| trn!(grouped(includes), "{count} more include", "{count} more includes")),
        ];
        let note = (calls + includes > 0)
            .then(|| tr!("{steps} led here", steps = listed(left_out.into_iter().flatten())));

        let related = details.related.iter().filter(|label| !label.span.is_same_as(self.span()));
        let labels = [&details.primary].into_iter().chain(related);
        let labels = labels.chain(shown.iter().map(|&index| &chain[index]));
        let mut labels: Vec<_> = labels
            .map(|label| Label { span: label.span.on_first_line(), text: label.text.clone() })
            .collect();
        // Among several places, the reader must see which one is at fault.
        if let [primary, _, ..] = &mut labels[..] {
            primary.text.get_or_insert_with(|| match self.severity() {
                Severity::Error => tr!("the error is here").to_owned(),
                Severity::Warning => tr!("the warning is here").to_owned(),
            });
        }
        (labels, note)
    }

    fn as_sentences(&self, labels: &[Label], note: Option<&str>) -> String {
        let mut text = tr!(
            "{severity} {code}: {message}.",
            severity = self.severity().label(),
            code = self.code(),
            message = self.message()
        ) + "\n";
        for (index, Label { span, text: label }) in labels.iter().enumerate() {
            let (line, column) = (span.line.number, span.columns().start);
            let (file, code) = (visible(&span.line.file.name), Excerpt::line_around(span));
            let mut place = if index == 0 {
                tr!("In {file}, line {line}, column {column}", file, line, column)
            } else {
                tr!("See also {file}, line {line}, column {column}", file, line, column)
            };
            if let Some(label) = label {
                place = explained(&place, label);
            }
            _ = writeln!(
                text,
                "{}",
                tr!("{place}. The line reads: {code}", place, code = code.trim())
            );
        }
        text.extend(note.map(|note| tr!("Note: {note}.", note) + "\n"));
        text.extend(self.help().map(|help| tr!("Help: {help}", help) + "\n"));
        text
    }
}

/// A labelled paragraph under the excerpt.
fn footer(palette: Palette, label: &str, text: &str) -> String {
    let label = format!("  {}", explained(label, ""));
    let text = wrapped(text, label.width(), TEXT_WIDTH - 2);
    format!("{}{text}\n", palette.paint(AnsiColor::Cyan.on_default(), &label))
}

/// A diagnostic in the shape that miette asks for.
#[derive(Debug)]
struct MietteReport<'a> {
    diagnostic: &'a Diagnostic,
    excerpt: Excerpt,
}

impl miette::Diagnostic for MietteReport<'_> {
    fn code<'a>(&'a self) -> Option<Box<dyn fmt::Display + 'a>> {
        Some(Box::new(format!(
            "{}[{}]",
            self.diagnostic.severity().label(),
            self.diagnostic.code()
        )))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.diagnostic.severity() {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
        })
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt.labels.iter().cloned()))
    }
}

impl fmt::Display for MietteReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.diagnostic.message())
    }
}

impl std::error::Error for MietteReport<'_> {}
