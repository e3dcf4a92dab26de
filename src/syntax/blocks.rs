//! Joins the lines of a block into one statement, and keeps count of the braces through mistakes.

use std::rc::Rc;

use super::ast::{Block, Broken, Conditional, Intent, Statement, StatementKind};
use super::build::Piece;
use super::vocabulary::NESTING_LIMIT;
use crate::diagnostic::{Code, Diagnostic, Edit, Fix, Safety, Span, grouped};
use crate::language::tr;

/// A top-level statement is held in memory until it closes, so its size is limited.
const LINE_LIMIT: usize = 1_000_000;
const BYTE_LIMIT: usize = 16 << 20;

/// A statement whose last block is still being read.
#[derive(Debug)]
struct OpenBlock {
    statement: Statement,
    /// The line with the `{`.
    opener: Span,
    /// After a mistake with braces, it may be that no `}` is owed.
    is_doubtful: bool,
    /// No statement has followed the opener yet.
    is_empty: bool,
}

#[derive(Debug, Default)]
pub(super) struct Blocks {
    open: Vec<OpenBlock>,
    /// Blocks opened past the limit. Their statements are dropped.
    too_deep: usize,
    /// The lines and bytes of the top-level statement so far.
    size: (usize, usize),
    /// A broken line had several unpaired braces, so no count of them can be trusted.
    has_lost_count: bool,
    /// An included file left this many blocks open, so this file may try to close them.
    pub(super) stray_closers: usize,
    previous: Previous,
}

/// How the statement before ended.
#[derive(Debug, Default)]
enum Previous {
    #[default]
    Plainly,
    WithBrace,
    /// With a `}` alone, which an `ELSE` could have followed.
    EndOfIf(Span),
}

/// Where a line stands among the blocks.
#[derive(Clone, Copy, Default)]
pub(super) struct Position<'a> {
    pub(super) depth: usize,
    /// The statement before opened a block.
    pub(super) starts_block: bool,
    /// The statement before, if it was a `}` alone that closed an `IF`.
    pub(super) end_of_if: Option<&'a Span>,
    /// The innermost open block belongs to an `IF`, and the line before did not end with `}`.
    pub(super) may_close_if: bool,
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
    /// The line should open a block, but the `{` is missing or misplaced.
    Perhaps,
    Yes,
}

impl Blocks {
    pub(super) fn depth(&self) -> usize {
        self.open.len() + self.too_deep
    }

    pub(super) fn position(&self) -> Position<'_> {
        let innermost = self.open.last().map(|open| &open.statement);
        Position {
            depth: self.depth(),
            starts_block: self.open.last().is_some_and(|open| open.is_empty),
            end_of_if: if let Previous::EndOfIf(brace) = &self.previous {
                Some(brace)
            } else {
                None
            },
            may_close_if: innermost.is_some_and(takes_else)
                && matches!(self.previous, Previous::Plainly),
        }
    }

    /// Counts a line, and tells whether the statement that it is part of is still within its limits.
    pub(super) fn count_line(&mut self, bytes: usize) -> bool {
        let (lines, earlier) = if self.depth() == 0 { (0, 0) } else { self.size };
        self.size = (lines + 1, earlier + bytes);
        !self.is_too_long()
    }

    /// Notes a line that was read without a look at its braces, since it has none.
    pub(super) fn note_plain_line(&mut self) {
        self.previous = Previous::Plainly;
    }

    /// Whether the line before should have ended with the `{` that this one holds.
    pub(super) fn take_late_brace(&mut self) -> bool {
        let Some(open) = self.open.last_mut() else { return false };
        let is_awaited = open.is_doubtful && open.is_empty;
        open.is_doubtful &= !is_awaited;
        is_awaited
    }

    /// Adds a line, and gives the top-level statement that it completes.
    pub(super) fn add(
        &mut self,
        piece: Piece,
        opens: Opens,
        errors: &mut Vec<Diagnostic>,
    ) -> Option<Statement> {
        let (Piece::Statement(Statement { span, .. }) | Piece::Closer(span, _)) = &piece;
        let span = span.clone();
        self.previous = match self.open.last() {
            Some(open) if span.text() == "}" && takes_else(&open.statement) => {
                Previous::EndOfIf(span.clone())
            }
            _ if span.text().ends_with('}') => Previous::WithBrace,
            _ => Previous::Plainly,
        };
        let statement = match piece {
            Piece::Statement(statement) => statement,
            Piece::Closer(..) if self.too_deep > 0 => {
                self.too_deep -= 1;
                broken(span.clone(), Vec::new())
            }
            Piece::Closer(_, more) => self.close(&span, more, errors),
        };
        self.place(span, statement, opens, errors)
    }

    pub(super) fn add_broken(
        &mut self,
        mut line: Statement,
        braces: Braces,
        errors: &mut Vec<Diagnostic>,
    ) -> Option<Statement> {
        self.has_lost_count |= braces.are_many;
        self.previous = Previous::WithBrace;
        if braces.closes && self.too_deep > 0 {
            self.too_deep -= 1;
        } else if braces.closes {
            // The closed block is still checked, and cannot run inside a broken statement.
            let closed = self.pop();
            last_block(&mut line).extend(closed);
        }
        self.place(line.span.clone(), line, braces.opens, errors)
    }

    /// Reports the blocks left open, and gives what they hold to be checked as text.
    pub(super) fn finish(&mut self, errors: &mut Vec<Diagnostic>) -> Option<Statement> {
        let owed = self.open.iter().filter(|open| !open.is_doubtful && !self.has_lost_count);
        errors.extend(owed.map(|open| unclosed(&open.opener)));
        self.too_deep = 0;
        std::mem::take(&mut self.open).into_iter().rev().fold(None, |inner, mut open| {
            last_block(&mut open.statement).extend(inner);
            Some(broken(open.opener, vec![open.statement]))
        })
    }

    fn is_too_long(&self) -> bool {
        self.size.0 > LINE_LIMIT || self.size.1 > BYTE_LIMIT
    }

    fn place(
        &mut self,
        opener: Span,
        statement: Statement,
        opens: Opens,
        errors: &mut Vec<Diagnostic>,
    ) -> Option<Statement> {
        let is_kept = self.too_deep == 0 && !self.is_too_long();
        if opens != Opens::No && self.depth() >= NESTING_LIMIT {
            self.too_deep += usize::from(opens == Opens::Yes);
        } else if opens != Opens::No {
            let is_doubtful = opens == Opens::Perhaps;
            self.open.push(OpenBlock { statement, opener, is_doubtful, is_empty: true });
        } else if let Some(parent) = self.open.last_mut() {
            parent.is_empty = false;
            last_block(&mut parent.statement).extend(is_kept.then_some(statement));
        } else if is_kept {
            return Some(statement);
        } else {
            errors.push(too_long(&statement.span));
            return Some(Broken::statement(statement.span, Intent::Several, Vec::new()));
        }
        None
    }

    fn pop(&mut self) -> Option<Statement> {
        let closed = self.open.pop()?;
        if let Some(parent) = self.open.last_mut() {
            // The `}` may have been the parent's.
            parent.is_doubtful |= closed.is_doubtful;
        }
        Some(closed.statement)
    }

    fn close(&mut self, span: &Span, more: Conditional, errors: &mut Vec<Diagnostic>) -> Statement {
        let Some(mut statement) = self.pop() else {
            match self.stray_closers.checked_sub(1) {
                Some(left) => self.stray_closers = left,
                None => errors.extend((!self.has_lost_count).then(|| unmatched(span))),
            }
            return broken(span.clone(), Vec::new());
        };
        let is_too_long = self.is_too_long();
        match &mut statement.kind {
            _ if more.branches.is_empty() && more.otherwise.is_none() => {}
            StatementKind::If(conditional) if conditional.otherwise.is_none() => {
                conditional.branches.extend(more.branches.into_iter().filter(|_| !is_too_long));
                conditional.otherwise = more.otherwise;
            }
            StatementKind::Broken(_) => {}
            _ => {
                errors
                    .extend((!self.has_lost_count).then(|| else_without_if(span, &statement.span)));
                return broken(span.clone(), vec![statement]);
            }
        }
        statement
    }
}

fn takes_else(statement: &Statement) -> bool {
    matches!(statement.kind, StatementKind::If(Conditional { otherwise: None, .. }))
}

fn last_block(statement: &mut Statement) -> &mut Block {
    match &mut statement.kind {
        StatementKind::If(Conditional { otherwise: Some(body), .. })
        | StatementKind::Loop(_, body)
        | StatementKind::Imagine(body)
        | StatementKind::Test(_, body)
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
    Broken::statement(span, Intent::Block, body)
}

fn unclosed(opener: &Span) -> Diagnostic {
    let text = opener.text();
    let brace = opener.part(text.floor_char_boundary(text.len().saturating_sub(1))..text.len());
    Diagnostic::error(Code::UnclosedBlock, brace, tr!("this block is missing its `}`"))
        .with_label(tr!("opened here and never closed"))
        .with_help(tr!("put `}` on a line of its own after the block's last statement"))
}

fn unmatched(closer: &Span) -> Diagnostic {
    Diagnostic::error(Code::UnmatchedBrace, closer.clone(), tr!("this `}` has no block to close"))
        .with_help(tr!("remove it, or end an earlier line with `{`"))
        .with_fix((closer.text() == "}").then(|| Fix::new(Safety::Unsafe, Edit::remove(closer))))
}

fn else_without_if(closer: &Span, owner: &Span) -> Diagnostic {
    Diagnostic::error(
        Code::MisplacedStatement,
        closer.clone(),
        tr!("this `ELSE` has no matching `IF`"),
    )
    .with_related(owner.clone(), tr!("the `}` closes the block of this statement"))
    .with_help(tr!("`ELSE` must follow the block of an `IF` or an `ELSE IF`"))
}

fn too_long(opener: &Span) -> Diagnostic {
    let (lines, size) = (grouped(LINE_LIMIT), BYTE_LIMIT >> 20);
    let message = tr!("this block exceeds the limit of {lines} lines or {size} MiB", lines, size);
    Diagnostic::error(Code::BlockTooLong, opener.clone(), message)
        .with_help(tr!("outside all braces, a file may have any number of lines"))
}
