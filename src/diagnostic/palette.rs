//! Whether output may hold colour.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use super::wording::{explained, visible};
use crate::language::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Palette {
    Plain,
    Colour,
    /// Plain, and with sentences in place of drawn diagnostics, for screen readers.
    NoGraphics,
}

impl Palette {
    /// An error that has no place in a script, and its help on a second line.
    pub(crate) fn error(self, message: &str, help: Option<&str>) -> String {
        let error = self.labelled(AnsiColor::Red.on_default().bold(), tr!("error"), message);
        match help {
            Some(help) => {
                format!(
                    "{error}\n {}",
                    self.labelled(AnsiColor::Cyan.on_default(), tr!("help"), help)
                )
            }
            None => error,
        }
    }

    pub(crate) fn labelled(self, style: Style, label: &str, text: &str) -> String {
        explained(&self.paint(style, label), &visible(text))
    }

    pub(crate) fn warning(self, text: &str) -> String {
        self.labelled(AnsiColor::Yellow.on_default().bold(), tr!("warning"), text)
    }

    pub(crate) fn paint(self, style: Style, text: impl Display) -> String {
        match self {
            Self::Plain | Self::NoGraphics => text.to_string(),
            Self::Colour => format!("{style}{text}{style:#}"),
        }
    }
}
