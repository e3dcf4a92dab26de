//! Mistakes in statements and expressions.

use super::intent::BLOCK_KEYWORDS;
use super::suspect::Suspect;
use crate::diagnostic::{Code, Diagnostic, closest, quoted, visible};
use crate::syntax::folded::Folded;
use crate::syntax::nesting::{self, Flaw};
use crate::syntax::tokens::{Token, TokenKind, tokens};
use crate::syntax::vocabulary::{NESTING_LIMIT, keyword};

/// Operators of other languages, and ours for them.
const FOREIGN_OPERATORS: [(&str, &str); 6] =
    [("&&", "AND"), ("&", "AND"), ("||", "OR"), ("|", "OR"), ("!", "NOT"), ("<>", "!=")];
const COMPARATORS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

pub(in crate::syntax) fn unbalanced(folded: &Folded, flaw: Flaw, at: usize) -> Diagnostic {
    let taken = if flaw == Flaw::Escape { 2 } else { 1 };
    let culprit: String = folded.text()[at..].chars().take(taken).collect();
    let (code, message, help) = match flaw {
        Flaw::DeepExpression | Flaw::DeepBlock => {
            let what = if flaw == Flaw::DeepBlock { "blocks" } else { "brackets" };
            let message = format!("{what} are nested deeper than the limit of {NESTING_LIMIT}");
            (Code::NestedTooDeep, message, "move the inner part to a variable or a function".into())
        }
        Flaw::Unclosed => {
            let closer = match culprit.as_str() {
                "(" => ")",
                "[" => "]",
                same => same,
            };
            let help = format!("add `{closer}` on the same line");
            (Code::UnclosedDelimiter, format!("this `{culprit}` is never closed"), help)
        }
        Flaw::UnclosedValue => (
            Code::UnclosedDelimiter,
            "this `{` in quoted text is never closed".into(),
            "end the value with `}`, or write `\\{` for a plain brace".into(),
        ),
        Flaw::Unopened => (
            Code::UnclosedDelimiter,
            format!("this `{culprit}` closes nothing"),
            "remove it".into(),
        ),
        Flaw::Escape => (
            Code::InvalidEscape,
            format!("`{culprit}` is not an escape"),
            r#"the escapes are `\"`, `\\`, `\{`, `\}`, `\n` and `\t`"#.into(),
        ),
    };
    Diagnostic::error(code, folded.span(at..at + culprit.len()), message).with_help(help)
}

impl Suspect<'_> {
    /// A character that is hard to see, or easy to take for another.
    pub(super) fn stray_character(&self) -> Option<Diagnostic> {
        self.tokens.iter().filter(|token| token.kind == TokenKind::Symbol).find_map(|token| {
            let help = match token.text {
                "“" | "”" | "‘" | "’" | "'"
                    if self.keyword().is_some() || self.has("(") || self.has("=") =>
                {
                    "text stands in straight double quotes: `\"…\"`"
                }
                hidden if visible(hidden) != hidden => "it is invisible in most editors; delete it",
                _ => return None,
            };
            let message = format!("the character {} has no meaning here", quoted(token.text));
            Some(self.error(Code::UnexpectedCharacter, token.range(), message).with_help(help))
        })
    }

    pub(super) fn check_delimiters(&self) -> Option<Diagnostic> {
        let (flaw, at) = nesting::check(self.folded.text(), 0).err()?;
        Some(unbalanced(self.folded, flaw, at))
    }

    pub(super) fn explain_statement(&self, stuck: usize) -> Diagnostic {
        let checks = [
            Self::missing_dollar,
            Self::foreign_operator,
            Self::assignment_as_comparison,
            Self::chained_comparison,
            Self::odd_number,
            Self::misplaced_brace,
        ];
        checks.into_iter().find_map(|check| check(self)).unwrap_or_else(|| self.unexpected(stuck))
    }

    fn syntax_error(
        &self,
        token: Token,
        message: impl AsRef<str>,
        help: impl AsRef<str>,
    ) -> Diagnostic {
        self.error(Code::InvalidSyntax, token.range(), message).with_help(help)
    }

    fn missing_dollar(&self) -> Option<Diagnostic> {
        let candidates = match self.keyword() {
            Some("LET" | "FOR") => self.tokens.get(1..2)?,
            Some("DEF") => self.tokens.get(2..self.tokens.iter().position(|it| it.is(")"))?)?,
            None if self.token_is(1, "=") => &self.tokens[..1],
            _ => return None,
        };
        let word = candidates.iter().find(|token| token.kind == TokenKind::Word)?;
        let declaration =
            if self.keyword().is_none() { "; `LET` before it declares it" } else { "" };
        let error =
            self.error(Code::MissingDollar, word.range(), "a variable's name starts with `$`");
        Some(error.with_help(format!("write {}{declaration}", quoted(&format!("${}", word.text)))))
    }

    fn foreign_operator(&self) -> Option<Diagnostic> {
        self.tokens.iter().find_map(|&token| {
            let help = match token.text {
                "+=" | "-=" | "*=" | "++" => {
                    let (variable, sign) = (self.tokens[0].text, &token.text[..1]);
                    format!("write {}", quoted(&format!("{variable} = {variable} {sign} …")))
                }
                text => format!("write `{}`", FOREIGN_OPERATORS.iter().find(|it| it.0 == text)?.1),
            };
            Some(self.syntax_error(token, format!("`{}` is not an operator", token.text), help))
        })
    }

    fn assignment_as_comparison(&self) -> Option<Diagnostic> {
        let is_assignment = |index: usize| {
            let before = |distance| index.checked_sub(distance).map(|at| self.tokens[at]);
            before(1).is_some_and(|it| it.kind == TokenKind::Variable)
                && before(2).is_none_or(|it| it.is("LET") || it.is("{") || it.is("FOR"))
        };
        let mut signs = self.tokens.iter().enumerate();
        let (index, &sign) = signs.find(|&(index, it)| it.is("=") && !is_assignment(index))?;
        Some(
            if self.tokens[0].kind == TokenKind::Variable
                && index > 0
                && self.token_is(index - 1, "]")
            {
                self.syntax_error(
                    sign,
                    "a list cannot be changed in place",
                    "build a new list with `+`",
                )
            } else if self.keyword() == Some("LET") && index <= 2 {
                return None;
            } else {
                self.syntax_error(sign, "`=` assigns, and cannot compare", "write `==`")
            },
        )
    }

    fn chained_comparison(&self) -> Option<Diagnostic> {
        let mut parts = self
            .tokens
            .split(|it| ["AND", "OR", "(", ")", ",", "{"].iter().any(|word| it.is(word)));
        let second = parts
            .find_map(|part| part.iter().filter(|it| COMPARATORS.contains(&it.text)).nth(1))?;
        Some(self.syntax_error(
            *second,
            "comparisons cannot be chained",
            "join two comparisons with `AND`",
        ))
    }

    fn odd_number(&self) -> Option<Diagnostic> {
        let is_odd = |it: &&Token| {
            it.kind == TokenKind::Numeral && !it.text.bytes().all(|b| b.is_ascii_digit())
        };
        let numeral = self.tokens.iter().find(is_odd)?;
        let help = if numeral.text.contains("..") {
            "a range is written `first TO last`"
        } else {
            "every number is an integer, written in plain digits"
        };
        let message = format!("{} is not a whole number", quoted(numeral.text));
        Some(self.error(Code::NotAnInteger, numeral.range(), message).with_help(help))
    }

    fn misplaced_brace(&self) -> Option<Diagnostic> {
        let (first, last) = (*self.tokens.first()?, *self.tokens.last()?);
        let count = |brace| self.tokens.iter().filter(|token| token.is(brace)).count();
        let takes_block = self.keyword().is_some_and(|keyword| BLOCK_KEYWORDS.contains(&keyword))
            || (first.is("}") && self.token_is(1, "ELSE"));
        let closed = count("}") - usize::from(first.is("}"));
        let (token, message, help) = if first.is("ELSE") {
            (first, "`ELSE` must stand on the line of the `}` before it", "write `} ELSE {`")
        } else if self.ends_block_in_words() {
            (first, "`END` closes a case, not a block", "a block closes with `}` alone")
        } else if first.is("{") {
            (first, "a block's `{` must end the line of its statement", "move it to the line above")
        } else if takes_block && count("{") == 0 {
            (
                last,
                "this statement is missing the `{` of its block",
                "end the line with `{`, and close the block with `}`",
            )
        } else if count("{") > closed + 1 {
            (
                last,
                "only one block can be left open on a line",
                "move the inner statement to the next line",
            )
        } else if last.is("{") && self.keyword().is_none() && self.token_is(1, "(") {
            (first, "a function is defined with `DEF`", "start the line with `DEF`")
        } else if takes_block && count("{") > closed && !last.is("{") {
            let brace = *self.tokens.iter().rfind(|token| token.is("{"))?;
            (
                brace,
                "a `{` must end its line, unless its block closes on it",
                "move the statement to the next line, or add `}`",
            )
        } else if closed > count("{") {
            let brace = *self.tokens.iter().rfind(|token| token.is("}"))?;
            (
                brace,
                "a `}` must begin its line, unless its block opened on it",
                "move it to the next line",
            )
        } else {
            return None;
        };
        Some(self.syntax_error(token, message, help))
    }

    /// The last resort: the token at which pest stopped, and the form of the statement.
    fn unexpected(&self, stuck: usize) -> Diagnostic {
        let form = self.keyword().and_then(keyword).map(|(_, form)| form);
        let usage = match form {
            Some(form) if form.starts_with("FOR") => {
                format!("the forms are `{form}` and `FOR $name IN list {{ … }}`")
            }
            Some(form) => format!("the form is `{form}`"),
            None if self.token_is(1, "=") => "the form is `$name = value`".to_owned(),
            None if self.has("TURN") => "the form is `[time] tank TURN angle`".to_owned(),
            None => "a line holds one statement; `PRINT` shows a value".to_owned(),
        };
        let Some(&token) = self.tokens.iter().find(|token| token.range().end > stuck) else {
            let last = self.tokens.last().map_or(self.whole(), |last| last.range());
            let error = self.error(Code::InvalidSyntax, last, "this statement ends too early");
            return error.with_label("more must follow this").with_help(usage);
        };
        if token == self.tokens[0] {
            let message = match self.keyword() {
                Some(keyword) => format!("a part of this `{keyword}` statement is missing"),
                None => "this is not a whole statement".to_owned(),
            };
            return self.error(Code::InvalidSyntax, self.whole(), message).with_help(usage);
        }
        if token.kind == TokenKind::Quoted && token.start < stuck {
            let inner = tokens(&self.folded.text()[stuck..]).first().map_or(0, |it| it.text.len());
            let culprit = if self.folded.text()[stuck..].starts_with('"') { 1 } else { inner };
            let message = "the braces in this text do not hold a valid expression";
            return self
                .error(Code::InvalidSyntax, stuck..stuck + culprit, message)
                .with_help("write `{$name}` for a value, or `\\{` for a plain brace");
        }
        let words = form.unwrap_or_default().split(|c: char| !c.is_ascii_uppercase()).skip(1);
        let meant = closest(token.text, words.filter(|word| !word.is_empty() && !token.is(word)));
        let help = match meant {
            Some(meant) if token.kind == TokenKind::Word => format!("did you mean `{meant}`?"),
            _ if token.is(";") => {
                "each statement stands on a line of its own, with no `;` after it".to_owned()
            }
            _ if self.keyword() == Some("START") && token.kind == TokenKind::Word => {
                format!("{usage}, and the text goes on the next line")
            }
            _ if self.keyword() == Some("PRINT") => {
                format!("{usage}; text of several words needs quotes")
            }
            _ => usage,
        };
        self.syntax_error(token, format!("{} is not expected here", quoted(token.text)), help)
    }
}
