//! What is told about the word under the pointer.

use std::ops::Range;
use std::sync::Arc;

use super::check::ScriptFile;
use super::highlight::{TokenClass, coloured_ranges};
use super::hints;
use super::names::{NameUse, Symbol};
use super::reference::WORDS;
use super::text::{Place, Position, SourceText};
use crate::cases::BuiltInBot;
use crate::diagnostic::{SourceFile, clipped};
use crate::language::tr;
use crate::syntax::NormalizedLine;

/// The greatest length of a quoted line, in characters.
const LONGEST_LINE: usize = 200;
const MAX_COMMENT_LINES: usize = 40;

/// What a hover shows. The texts have no markup, and may hold anything that the user has typed.
pub(crate) struct Explanation {
    pub(crate) range: Range<Position>,
    /// A form, a signature or a declaration, in the language.
    pub(crate) code: String,
    pub(crate) text: String,
    /// An example in the language, which may be empty.
    pub(crate) example: &'static str,
}

/// `text_of` gives the text of any of the script's files.
pub(crate) fn hover(
    document: ScriptFile,
    position: Position,
    text_of: &dyn Fn(&SourceFile) -> Option<Arc<SourceText>>,
) -> Option<Explanation> {
    let Some(name) = document.name_at(position) else {
        return keyword(document, position);
    };
    let names = &document.script.outline.names;
    let declaration = names
        .declaration(name)
        .and_then(|declared| Some((&declared.place, text_of(&declared.place.file)?)));
    let (line, comment) = declaration.map(|(place, text)| quote(place, &text)).unwrap_or_default();
    let (code, text) = match &name.symbol {
        Symbol::Function => match names.function_help(&name.name)? {
            (usage, None) => (format!("DEF {usage}"), comment),
            (usage, Some(summary)) => (usage.into(), summary.into()),
        },
        Symbol::Global(_) | Symbol::Local(..) if line.is_empty() => {
            (format!("${}", name.name), tr!("the name of the bot's own tank").to_owned())
        }
        Symbol::Global(_) | Symbol::Local(..) => (line, comment),
        Symbol::Tank(_) => (line, tank(document, name).unwrap_or(comment)),
        Symbol::BuiltInBot => {
            (name.name.to_string(), BuiltInBot::named(&name.name)?.summary().into())
        }
        Symbol::File(path) => (String::new(), path.display().to_string()),
        Symbol::Player | Symbol::Key | Symbol::Text { .. } => return None,
    };
    let explanation = Explanation { range: name.place.range.clone(), code, text, example: "" };
    Some(explanation).filter(|shown| !shown.code.is_empty() || !shown.text.is_empty())
}

fn tank(document: ScriptFile, name: &NameUse) -> Option<String> {
    let Some((second, tank)) = name.state else {
        let order =
            document.script.notes.files.get(document.file)?.orders.get(&name.place.line())?;
        return (order.tank == name.name).then(|| hints::order(order));
    };
    let (name, at, heading) = (&name.name, tank.at, tank.heading.name());
    Some(if !tank.alive {
        tr!("at {second} s, {name} is destroyed", second, name)
    } else if tank.moving {
        tr!("at {second} s, {name} is at {at}, moving {heading}", second, name, at, heading)
    } else {
        tr!("at {second} s, {name} is stopped at {at}, facing {heading}", second, name, at, heading)
    })
}

fn keyword(document: ScriptFile, position: Position) -> Option<Explanation> {
    let mut words = coloured_ranges(document, position.line..=position.line).into_iter();
    let (range, _) = words.find(|(range, class)| {
        matches!(class, TokenClass::Keyword | TokenClass::Action)
            && (range.start..=range.end).contains(&position)
    })?;
    let written = NormalizedLine::of(
        &document.text.line(position.line)[range.start.column..range.end.column],
    );
    let word = WORDS.iter().find(|word| word.name.eq_ignore_ascii_case(written.text()))?;
    Some(Explanation { range, code: word.form(), text: word.summary.into(), example: word.example })
}

/// The line of a declaration, and the comment right above it.
fn quote(place: &Place, text: &SourceText) -> (String, String) {
    let above = (0..place.line()).rev().take(MAX_COMMENT_LINES);
    let comments = above.map_while(|line| text.line(line).trim().strip_prefix('#'));
    let mut comments: Vec<_> =
        comments.map(|comment| clipped(comment.trim(), LONGEST_LINE)).collect();
    comments.reverse();
    let line = text.line(place.line()).trim().trim_end_matches([' ', '{']);
    (clipped(line, LONGEST_LINE).into(), comments.join("\n"))
}
