//! Statements and expressions.
//!
//! Chains of operators and of `ELSE IF` are vectors, so a tree is only as deep as its brackets.
//! The parser leaves each [`Slot`] and [`Callee`] unresolved, for the interpreter to fill in.

use std::rc::Rc;

use super::data::{Data, Deed, Field, LineKind};
use crate::diagnostic::Span;
use crate::solvers::caesar::Cipher;

pub(crate) type Block = Vec<Statement>;

#[derive(Debug)]
pub(crate) struct Statement {
    /// The statement's first line, without its comment.
    pub(crate) span: Span,
    pub(crate) kind: StatementKind,
    /// A bare word in it that names a variable.
    pub(crate) forgotten_dollar: Option<Span>,
}

impl Statement {
    pub(super) fn new(span: Span, kind: StatementKind) -> Self {
        Self { span, kind, forgotten_dollar: None }
    }
}

#[derive(Debug)]
pub(crate) enum StatementKind {
    Data(Data<'static>),
    Start(Cipher),
    End(Closing),
    Battle,
    Tournament(Option<Expr>),
    /// Name, x, y and facing.
    Tank(Box<[Expr; 4]>),
    /// Player, move, player and move.
    Match(Box<[Expr; 4]>),
    Order(Box<Order>),
    Wait(Expr),
    Let(Variable, Expr),
    Assign(Variable, Expr),
    If(Conditional),
    Loop(Box<Rounds>, Block),
    Break,
    Continue,
    Def(Rc<Function>),
    Return(Option<Expr>),
    Call(Call),
    Print(Expr),
    /// An expression alone, at the prompt.
    Show(Expr),
    Expect(Expr),
    Include(Expr),
    Seed(Expr),
    Broken(Broken),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Closing {
    Print,
    Quiet,
}

#[derive(Debug)]
pub(crate) struct Order {
    pub(crate) time: Option<Expr>,
    pub(crate) tank: Expr,
    pub(crate) deeds: Vec<Field<Deed<Expr>>>,
}

impl Order {
    /// Whether nothing in it is computed, as in `2 A TURN left`, which is a data line gone wrong.
    pub(crate) fn is_literal(&self) -> bool {
        let angles = self.deeds.iter().filter_map(|deed| match &deed.value {
            Deed::Turn(angle) => Some(angle),
            _ => None,
        });
        let mut fields = self.time.iter().chain([&self.tank]).chain(angles);
        fields.all(|field| matches!(field.kind, ExprKind::Integer(_) | ExprKind::Word(_)))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Conditional {
    pub(crate) branches: Vec<(Expr, Block)>,
    pub(crate) otherwise: Option<Block>,
}

/// What decides the rounds of a loop.
#[derive(Debug)]
pub(crate) enum Rounds {
    Repeat(Expr),
    While(Expr),
    Each { variable: Variable, list: Expr },
    Range { variable: Variable, first: Expr, last: Expr, step: Option<Expr> },
}

#[derive(Debug)]
pub(crate) struct Function {
    pub(crate) name: Rc<str>,
    /// The name in its `DEF`.
    pub(crate) span: Span,
    pub(crate) parameters: Vec<Variable>,
    pub(crate) body: Block,
    /// Its parameters and local variables together.
    pub(crate) frame_size: usize,
}

impl Function {
    /// Its name and parameters, as in `aim($me, $heading)`.
    pub(crate) fn signature(&self) -> String {
        let parameters: Vec<_> = self.parameters.iter().map(|it| format!("${}", it.name)).collect();
        format!("{}({})", self.name, parameters.join(", "))
    }
}

/// A line that did not parse, with what must be known of it to avoid follow-on errors.
#[derive(Debug)]
pub(crate) struct Broken {
    pub(crate) intent: Intent,
    /// The variables that it may have declared.
    pub(crate) variables: Vec<Rc<str>>,
    /// The lines of the block that it opened.
    pub(crate) body: Block,
}

/// What a broken line was meant to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Intent {
    /// A tank, order or match; a tank's line may still give its name.
    Line(LineKind, Option<String>),
    Header,
    Terminator,
    Start,
    End,
    Battle,
    Tournament,
    /// A statement that takes a block.
    Block,
    Declaration,
    Include,
    Call,
    /// One that does not act on cases.
    OtherStatement,
    /// Perhaps a title, perhaps a garbled tank with this name.
    Unknown(Option<String>),
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub(crate) span: Span,
    pub(crate) kind: ExprKind,
}

impl Expr {
    /// Whether it is quoted text with no values in it.
    pub(crate) fn is_plain_text(&self) -> bool {
        let is_literal = |part: &TextPart| matches!(part, TextPart::Literal(_));
        matches!(&self.kind, ExprKind::Text(parts) if parts.iter().all(is_literal))
    }
}

#[derive(Debug)]
pub(crate) enum ExprKind {
    Integer(i64),
    Boolean(bool),
    /// Text without quotes.
    Word(Rc<str>),
    Text(Vec<TextPart>),
    List(Vec<Expr>),
    Variable(Rc<str>, Slot),
    Call(Box<Call>),
    Index(Box<Expr>, Vec<Expr>),
    /// An operand under this many minus signs.
    Negate(usize, Box<Expr>),
    /// An operand under this many `NOT`s.
    Not(usize, Box<Expr>),
    /// Operators of one precedence, applied from the left.
    Arithmetic(Box<Expr>, Vec<(Operator, Expr)>),
    Compare(Comparator, Box<[Expr; 2]>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
}

#[derive(Debug)]
pub(crate) enum TextPart {
    Literal(String),
    Value(Expr),
}

#[derive(Debug)]
pub(crate) struct Call {
    pub(crate) span: Span,
    pub(crate) name: Rc<str>,
    pub(crate) callee: Callee,
    pub(crate) arguments: Vec<Expr>,
}

/// A variable where it is declared or assigned. Its name has no `$`.
#[derive(Debug)]
pub(crate) struct Variable {
    pub(crate) span: Span,
    pub(crate) name: Rc<str>,
    pub(crate) slot: Slot,
}

/// Where a variable's value is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Global(usize),
    Local(usize),
}

impl Slot {
    pub(crate) const UNRESOLVED: Self = Self::Local(usize::MAX);
}

/// A function's place in the table of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Callee {
    Builtin(usize),
    Defined(usize),
}

impl Callee {
    pub(crate) const UNRESOLVED: Self = Self::Defined(usize::MAX);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Operator {
    pub(super) const ALL: [Self; 5] =
        [Self::Add, Self::Subtract, Self::Multiply, Self::Divide, Self::Remainder];

    pub(crate) fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "%"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparator {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparator {
    pub(super) const ALL: [Self; 6] =
        [Self::Equal, Self::NotEqual, Self::Less, Self::AtMost, Self::Greater, Self::AtLeast];

    pub(crate) fn symbol(self) -> &'static str {
        ["==", "!=", "<", "<=", ">", ">="][self as usize]
    }
}
