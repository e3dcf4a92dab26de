//! Joins the lines of a block into one statement, and keeps its place through mistakes.

use std::rc::Rc;

use super::ast::{Block, Broken, Conditional, Intent, Statement, StatementKind};
use super::build::{Parsed, Piece};
use super::vocabulary::NESTING_LIMIT;
use crate::diagnostic::{Code, Diagnostic, Locate, Span};

/// A statement whose last block is still being read.
#[derive(Debug)]
struct Open {
    statement: Statement,
    /// The line with the `{`.
    opener: Span,
    /// After a mistake with braces, it may be that no `}` is owed.
    doubtful: bool,
}

#[derive(Debug, Default)]
pub(super) struct Blocks {
    open: Vec<Open>,
    /// Blocks opened past the limit. Their statements are dropped.
    too_deep: usize,
    /// A broken line had several unpaired braces, so no count of them can be trusted.
    is_confused: bool,
}

/// How a broken line bears on the blocks around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Braces {
    pub(super) closes: bool,
    pub(super) opens: Opens,
    /// More than one of them is unpaired.
    pub(super) are_many: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Opens {
    No,
    /// It should have, but the `{` is missing or misplaced.
    Perhaps,
    Yes,
}

impl Blocks {
    pub(super) fn depth(&self) -> usize {
        self.open.len() + self.too_deep
    }

    /// Whether the line before should have ended with the `{` that this one holds.
    pub(super) fn take_late_brace(&mut self) -> bool {
        let Some(open) = self.open.last_mut() else { return false };
        let awaited = open.doubtful && last_block(&mut open.statement).is_empty();
        open.doubtful &= !awaited;
        awaited
    }

    /// Adds a line, and gives the top-level statement that it completes.
    pub(super) fn add(
        &mut self,
        parsed: Parsed,
        errors: &mut Vec<Diagnostic>,
    ) -> Option<Statement> {
        let opens = if parsed.left_open { Opens::Yes } else { Opens::No };
        match parsed.piece {
            Piece::Statement(statement) => self.place(statement.span.clone(), statement, opens),
            Piece::Closer(span, _) if self.too_deep > 0 => {
                self.too_deep -= 1;
                self.place(span.clone(), broken(span, Vec::new()), opens)
            }
            Piece::Closer(span, more) => {
                let statement = self.close(&span, more).unwrap_or_else(|(error, body)| {
                    errors.extend((!self.is_confused).then_some(error));
                    broken(span.clone(), body)
                });
                self.place(span, statement, opens)
            }
        }
    }

    pub(super) fn add_broken(&mut self, mut line: Statement, braces: Braces) -> Option<Statement> {
        self.is_confused |= braces.are_many;
        if braces.closes && self.too_deep > 0 {
            self.too_deep -= 1;
        } else if braces.closes {
            // The closed block is still checked, and cannot run inside a broken statement.
            let closed = self.pop();
            last_block(&mut line).extend(closed);
        }
        self.place(line.span.clone(), line, braces.opens)
    }

    /// Reports the blocks left open, and gives what they hold to be checked as text.
    pub(super) fn finish(&mut self, errors: &mut Vec<Diagnostic>) -> Option<Statement> {
        let owed = self.open.iter().filter(|open| !open.doubtful && !self.is_confused);
        errors.extend(owed.map(|open| unclosed(&open.opener)));
        self.too_deep = 0;
        std::mem::take(&mut self.open).into_iter().rev().fold(None, |inner, mut open| {
            last_block(&mut open.statement).extend(inner);
            Some(broken(open.opener, vec![open.statement]))
        })
    }

    fn place(&mut self, opener: Span, statement: Statement, opens: Opens) -> Option<Statement> {
        if opens != Opens::No && self.depth() >= NESTING_LIMIT {
            self.too_deep += usize::from(opens == Opens::Yes);
        } else if opens != Opens::No {
            self.open.push(Open { statement, opener, doubtful: opens == Opens::Perhaps });
        } else if let Some(parent) = self.open.last_mut() {
            if self.too_deep == 0 {
                last_block(&mut parent.statement).push(statement);
            }
        } else {
            return Some(statement);
        }
        None
    }

    fn pop(&mut self) -> Option<Statement> {
        let closed = self.open.pop()?;
        if let Some(parent) = self.open.last_mut() {
            // The `}` may have been the parent's.
            parent.doubtful |= closed.doubtful;
        }
        Some(closed.statement)
    }

    fn close(&mut self, span: &Span, more: Conditional) -> Result<Statement, (Diagnostic, Block)> {
        let Some(mut statement) = self.pop() else {
            let error =
                Diagnostic::error(Code::UnmatchedBrace, span.clone(), "this `}` closes no block");
            return Err((
                error.with_help("remove it, or end an earlier line with `{`"),
                Vec::new(),
            ));
        };
        match &mut statement.kind {
            _ if more.branches.is_empty() && more.otherwise.is_none() => {}
            StatementKind::If(conditional) if conditional.otherwise.is_none() => {
                conditional.branches.extend(more.branches);
                conditional.otherwise = more.otherwise;
            }
            StatementKind::Broken(_) => {}
            _ => {
                let message = "this `ELSE` has no `IF` to belong to";
                let error = Diagnostic::error(Code::MisplacedStatement, span.clone(), message)
                    .with_related(
                        statement.span.clone(),
                        "the `}` closes a block of this statement",
                    )
                    .with_help("`ELSE` follows the block of an `IF` or an `ELSE IF`");
                return Err((error, vec![statement]));
            }
        }
        Ok(statement)
    }
}

fn last_block(statement: &mut Statement) -> &mut Block {
    match &mut statement.kind {
        StatementKind::If(Conditional { otherwise: Some(body), .. })
        | StatementKind::Loop(_, body)
        | StatementKind::Broken(Broken { body, .. }) => body,
        StatementKind::If(Conditional { branches, .. }) => {
            &mut branches.last_mut().expect("an IF has a branch").1
        }
        StatementKind::Def(function) => {
            &mut Rc::get_mut(function).expect("a function is shared only once it runs").body
        }
        _ => unreachable!("only a statement with a block is left open"),
    }
}

fn broken(span: Span, body: Block) -> Statement {
    let broken = Broken { intent: Intent::Block, variables: Vec::new(), body };
    Statement::new(span, StatementKind::Broken(broken))
}

fn unclosed(opener: &Span) -> Diagnostic {
    let last = opener.text().char_indices().next_back().map_or(0, |(at, _)| at);
    let brace = opener.line.span((opener.extent.start + last..opener.extent.end).into());
    Diagnostic::error(Code::UnclosedBlock, brace, "this block is missing its `}`")
        .with_label("opened here and never closed")
        .with_help("put `}` on a line of its own after the block's last statement")
}
