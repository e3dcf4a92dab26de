//! The adapter to miette, which draws a diagnostic for people.

use std::fmt;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents, ThemeCharacters, ThemeStyles,
};

use super::excerpt::Excerpt;
use super::{Diagnostic, Palette, Severity, Span, visible};

const TEXT_WIDTH: usize = 80;
/// Related places beyond this many are left out, so that an error fits a screen.
const MOST_RELATED: usize = 4;

impl Diagnostic {
    /// The diagnostic with its source lines, as the `rbc` command shows it without colour.
    #[must_use]
    pub fn render(&self) -> String {
        self.render_in(Palette::Plain)
    }

    pub(crate) fn render_in(&self, palette: Palette) -> String {
        let styles = match palette {
            Palette::Plain => ThemeStyles::none(),
            Palette::Colour => ThemeStyles::ansi(),
        };
        let theme = GraphicalTheme { characters: ThemeCharacters::unicode(), styles };
        let handler = GraphicalReportHandler::new_themed(theme)
            .with_width(TEXT_WIDTH)
            .with_context_lines(0)
            .with_break_words(false)
            .with_links(false);
        let mut drawn = String::new();
        if handler.render_report(&mut drawn, &Drawing::of(self)).is_err() {
            return format!("{self}\n");
        }
        drawn.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

/// A diagnostic's excerpts laid end to end, as the one source that miette asks for.
struct Drawing<'a> {
    diagnostic: &'a Diagnostic,
    excerpts: Vec<(usize, Excerpt)>,
    labels: Vec<LabeledSpan>,
}

impl<'a> Drawing<'a> {
    fn of(diagnostic: &'a Diagnostic) -> Self {
        let details = &diagnostic.0;
        let mut drawing = Self { diagnostic, excerpts: Vec::new(), labels: Vec::new() };
        let primary = drawing.place(&details.span);
        drawing.labels.push(LabeledSpan::new_primary_with_span(details.label.clone(), primary));

        let outermost = details.related.last().map_or(&details.span, |(span, _)| span);
        let includers = outermost.line.file.includers().map(|span| (span, "included here"));
        let related = details.related.iter().map(|(span, label)| (span, label.as_str()));
        let mut related: Vec<_> = related.chain(includers).collect();
        // Recursion passes one place many times.
        related.dedup_by(|(one, _), (other, _)| one.is_same_as(other));
        related.retain(|(span, _)| !span.is_same_as(&details.span));
        // Of a long chain, the two ends say the most.
        if related.len() > MOST_RELATED {
            related.drain(MOST_RELATED - 1..related.len() - 1);
        }
        for (span, label) in related {
            let place = drawing.place(span);
            drawing.labels.push(LabeledSpan::new_with_span(Some(label.to_owned()), place));
        }
        drawing
    }

    /// Finds the span in an excerpt, adding one if need be.
    fn place(&mut self, span: &Span) -> SourceSpan {
        let find = |(offset, excerpt): &(usize, Excerpt)| {
            excerpt.locate(span).map(|range| (offset + range.start..offset + range.end).into())
        };
        self.excerpts.iter().find_map(find).unwrap_or_else(|| {
            let end = self.excerpts.last().map_or(0, |(offset, last)| offset + last.text.len() + 1);
            let added = (end, Excerpt::around(span));
            let place = find(&added).expect("an excerpt shows its own span");
            self.excerpts.push(added);
            place
        })
    }
}

impl SourceCode for Drawing<'_> {
    /// Refuses a span across excerpts, which makes miette draw each in its own frame.
    fn read_span<'a>(
        &'a self,
        wanted: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let holds = |(offset, excerpt): &&(usize, Excerpt)| {
            *offset <= wanted.offset()
                && wanted.offset() + wanted.len() <= offset + excerpt.text.len()
        };
        let (offset, excerpt) = self.excerpts.iter().find(holds).ok_or(MietteError::OutOfBounds)?;
        let line = &excerpt.span.line;
        Ok(Box::new(MietteSpanContents::new_named(
            visible(&line.file.name).into_owned(),
            excerpt.text.as_bytes(),
            (*offset, excerpt.text.len()).into(),
            usize::try_from(line.number - 1).or(Err(MietteError::OutOfBounds))?,
            excerpt.span.columns().start - 1,
            1,
        )))
    }
}

impl miette::Diagnostic for Drawing<'_> {
    fn code<'a>(&'a self) -> Option<Box<dyn fmt::Display + 'a>> {
        Some(Box::new(format!("{}[{}]", self.diagnostic.severity(), self.diagnostic.code())))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.diagnostic.severity() {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
        })
    }

    fn help<'a>(&'a self) -> Option<Box<dyn fmt::Display + 'a>> {
        Some(Box::new(self.diagnostic.help()?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.diagnostic.message())
    }
}

impl fmt::Debug for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.diagnostic, f)
    }
}

impl std::error::Error for Drawing<'_> {}
