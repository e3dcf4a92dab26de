//! The macros that mark a sentence for translation, and fill in its arguments.

use std::fmt::{self, Display, Write};

use super::catalogue::translate;
use super::choice::Language;

/// A sentence in the current language.
///
/// `tr!("no files")` gives a `&'static str`. With arguments it gives a `String`, and braces are
/// escaped as for `format!`: `tr!("{name} is at {place}", name, place = tank.at)`.
macro_rules! tr {
    ($english:literal $(,)?) => {
        $crate::language::translate($english)
    };
    ($english:literal, $($name:ident $(= $value:expr)?),+ $(,)?) => {{
        // The compiler checks the names. `concat!` keeps it from capturing a variable.
        _ = format_args!(concat!($english), $($name = ""),+);
        $crate::language::fill(
            $crate::language::translate($english),
            &[$((stringify!($name), &$crate::language::tr!(@value $name $($value)?))),+],
        )
    }};
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

/// Like [`tr!`], with a singular and a plural: `trn!(tanks, "{count} tank", "{count} tanks")`.
macro_rules! trn {
    ($count:expr, $one:literal, $many:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        _ = format_args!(concat!($many), count = "" $(, $name = "")*);
        $crate::language::fill_counted(
            [$one, $many],
            &[
                ("count", &$count),
                $((stringify!($name), &$crate::language::tr!(@value $name $($value)?))),*
            ],
        )
    }};
}

/// A sentence for a constant. It is translated when it is shown.
macro_rules! msg {
    ($english:literal $(,)?) => {
        $crate::language::Prose($english)
    };
}

pub(crate) use {msg, tr, trn};

/// English text that [`msg!`] has marked, and that displays in the current language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Prose(pub(crate) &'static str);

impl Prose {
    pub(crate) fn text(self) -> &'static str {
        translate(self.0)
    }
}

impl Display for Prose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

impl AsRef<str> for Prose {
    fn as_ref(&self) -> &str {
        self.text()
    }
}

impl From<Prose> for String {
    fn from(prose: Prose) -> Self {
        prose.text().to_owned()
    }
}

/// Replaces each `{name}` of the template by its argument.
pub(crate) fn fill(template: &str, arguments: &[(&str, &dyn Display)]) -> String {
    let (mut text, mut rest) = (String::with_capacity(2 * template.len()), template);
    while let Some(brace) = memchr::memchr2(b'{', b'}', rest.as_bytes()) {
        text += &rest[..brace];
        let (symbol, after) = rest[brace..].split_at(1);
        rest = if let Some(after_escape) = after.strip_prefix(symbol) {
            text += symbol;
            after_escape
        } else {
            let (name, after_name) = after.split_once('}').unwrap_or((after, ""));
            if let Some((_, value)) = arguments.iter().find(|(known, _)| *known == name) {
                _ = write!(text, "{value}");
            }
            after_name
        };
    }
    text + rest
}

/// Like [`fill`], with the form that suits the first argument, which is the count.
pub(crate) fn fill_counted([one, many]: [&str; 2], arguments: &[(&str, &dyn Display)]) -> String {
    let template = match Language::current() {
        Language::English if arguments[0].1.to_string() == "1" => one,
        Language::English => many,
        Language::Chinese => translate(one),
    };
    fill(template, arguments)
}
