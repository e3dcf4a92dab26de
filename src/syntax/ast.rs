//! Statements and expressions.
//!
//! Chains of operators and of `ELSE IF` are vectors, so a tree is only as deep as its brackets.
//! A tree never changes once it is built. What its names refer to is kept beside it, by [`NameId`].

use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::data::{ActionSyntax, Data, Game, LineKind, Spanned};
use crate::diagnostic::{Safety, Span};
use crate::solvers::caesar::Cipher;

pub(crate) type Block = Vec<Statement>;

#[derive(Debug)]
pub(crate) struct Statement {
    /// The statement's first line, without its comment.
    pub(crate) span: Span,
    pub(crate) kind: StatementKind,
    /// If the line had a syntax error, the safety of the fix that made this statement of it.
    pub(crate) repair: Option<Safety>,
}

impl Statement {
    pub(super) fn new(span: Span, kind: StatementKind) -> Self {
        Self { span, kind, repair: None }
    }
}

#[derive(Debug)]
pub(crate) enum StatementKind {
    Data(Data<'static>),
    Start(CipherChoice),
    End(Closing),
    Battle,
    Duel,
    Tournament(Option<Expr>),
    /// Name, x, y and facing.
    Tank(Box<[Expr; 4]>),
    /// Player, move, player and move.
    Match(Box<[Expr; 4]>),
    Order(Box<Order>),
    Wait(Expr),
    /// The tank, and the bot's name or path.
    Bot(Expr, Expr),
    Let(Pattern, Expr),
    Assign(Box<Assignment>),
    /// `[$a, $b] = list`, which assigns to variables that exist.
    Unpack(Pattern, Expr),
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
    /// The condition, and the text to show if it fails.
    Expect(Expr, Option<Expr>),
    Imagine(Block),
    Test(Expr, Block),
    Include(Expr),
    Seed(Expr),
    Broken(Broken),
}

/// What a `START` says of its message's cipher.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CipherChoice {
    Given(Cipher),
    /// The shift is to be found from the text.
    Crack,
}

impl CipherChoice {
    /// The cipher of `START` alone.
    pub(crate) const CONTEST: Self = Self::Given(Cipher::CONTEST);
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
    pub(crate) actions: Vec<Spanned<ActionSyntax<Expr>>>,
}

/// `$v = value`, `$v[key].name += value` and the like.
#[derive(Debug)]
pub(crate) struct Assignment {
    pub(crate) variable: Variable,
    pub(crate) keys: Vec<Expr>,
    pub(crate) operator: Option<Operator>,
    pub(crate) value: Expr,
}

/// The variables that get a value, or its items.
#[derive(Debug)]
pub(crate) enum Pattern {
    Variable(Variable),
    /// A pattern that takes a list apart.
    List(Span, Vec<Pattern>),
}

impl Pattern {
    pub(crate) fn variables(&self) -> SmallVec<[&Variable; 4]> {
        match self {
            Self::Variable(variable) => smallvec![variable],
            Self::List(_, items) => items.iter().flat_map(Self::variables).collect(),
        }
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
    Each { pattern: Pattern, list: Expr },
    Range { pattern: Pattern, first: Expr, last: Expr, step: Option<Expr> },
}

#[derive(Debug)]
pub(crate) struct Function {
    pub(crate) name: Rc<str>,
    /// The name in its `DEF`.
    pub(crate) span: Span,
    pub(crate) parameters: Vec<Variable>,
    pub(crate) body: Block,
}

impl Function {
    /// The function's name and parameters, as in `aim($me, $heading)`.
    pub(crate) fn signature(&self) -> String {
        let parameters: Vec<_> =
            self.parameters.iter().map(|parameter| format!("${}", parameter.name)).collect();
        format!("{}({})", self.name, parameters.join(", "))
    }
}

/// A line that did not parse, with what must be known of it to avoid follow-on errors.
#[derive(Debug)]
pub(crate) struct Broken {
    pub(crate) intent: Intent,
    /// The words that may name a tank or a function which it declares.
    pub(crate) words: Vec<Rc<str>>,
    /// The variables that it may declare or read.
    pub(crate) variables: Vec<Rc<str>>,
    /// The lines of the block that it opened.
    pub(crate) body: Block,
}

impl Broken {
    pub(super) fn statement(span: Span, intent: Intent, body: Block) -> Statement {
        let broken = Self { intent, words: Vec::new(), variables: Vec::new(), body };
        Statement::new(span, StatementKind::Broken(broken))
    }
}

/// What a line is meant to be, as far as its first words tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Intent {
    Line(LineKind),
    Header,
    Terminator,
    Start,
    End,
    Open(Game),
    /// A statement that takes a block.
    Block,
    Definition,
    Include,
    Wait,
    /// A statement that acts on no case, unless through a call.
    Statement,
    /// Several lines, which may do anything.
    Several,
    /// Perhaps a title, perhaps a garbled data line.
    Unknown,
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub(crate) span: Span,
    pub(crate) kind: ExprKind,
}

impl Expr {
    /// The expression's value, if it is a word or quoted text with no values in it.
    pub(crate) fn literal_text(&self) -> Option<&Rc<str>> {
        match &self.kind {
            ExprKind::Word(text) | ExprKind::Quoted(text) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn literal_integer(&self) -> Option<Spanned<i64>> {
        let ExprKind::Integer(value) = self.kind else { return None };
        Some(self.field(value))
    }

    /// The expression's value, as a field of a data line.
    pub(crate) fn field<T>(&self, value: T) -> Spanned<T> {
        Spanned { value, extent: self.span.extent }
    }

    /// Whether it is a literal or a variable, which can neither fail nor have an effect.
    pub(crate) fn is_simple(&self) -> bool {
        use ExprKind::{Boolean, Integer, Quoted, Variable, Word};
        matches!(self.kind, Integer(_) | Boolean(_) | Word(_) | Quoted(_) | Variable(..))
    }

    /// Visits this expression and every expression within it.
    pub(crate) fn visit(&self, visitor: &mut dyn FnMut(&Self)) {
        visitor(self);
        let mut visit = |part: &Self| part.visit(visitor);
        match &self.kind {
            ExprKind::Integer(_)
            | ExprKind::Boolean(_)
            | ExprKind::Word(_)
            | ExprKind::Quoted(_)
            | ExprKind::Variable(..) => {}
            ExprKind::Template(parts) => {
                for part in parts {
                    if let TextPart::Value(value) = part {
                        visit(value);
                    }
                }
            }
            ExprKind::List(parts) | ExprKind::And(parts) | ExprKind::Or(parts) => {
                parts.iter().for_each(visit);
            }
            ExprKind::Map(entries) => entries.as_flattened().iter().for_each(visit),
            ExprKind::Call(call) => call.arguments.iter().for_each(visit),
            ExprKind::Index(base, selectors) => {
                [&**base]
                    .into_iter()
                    .chain(selectors.iter().flat_map(Selector::expressions))
                    .for_each(visit);
            }
            ExprKind::Negate(_, operand) | ExprKind::Not(_, operand) => visit(operand),
            ExprKind::Arithmetic(first, rest) => {
                [&**first]
                    .into_iter()
                    .chain(rest.iter().map(|operation| &operation.1))
                    .for_each(visit);
            }
            ExprKind::Compare(_, sides) => sides.iter().for_each(visit),
        }
    }
}

#[derive(Debug)]
// With a small tag, each move would copy the bytes behind it in slow, overlapping pieces.
#[repr(u64)]
pub(crate) enum ExprKind {
    Integer(i64),
    Boolean(bool),
    /// Text without quotes.
    Word(Rc<str>),
    Quoted(Rc<str>),
    /// Quoted text with values in it.
    Template(Vec<TextPart>),
    List(Vec<Expr>),
    /// Keys and their values.
    Map(Vec<[Expr; 2]>),
    Variable(Rc<str>, NameId),
    Call(Box<Call>),
    Index(Box<Expr>, Vec<Selector>),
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
pub(crate) enum Selector {
    /// `[key]`, or `.name`, whose key is the name as quoted text.
    Item(Expr),
    Slice([Expr; 2]),
}

impl Selector {
    pub(crate) fn expressions(&self) -> &[Expr] {
        match self {
            Self::Item(key) => std::slice::from_ref(key),
            Self::Slice(ends) => ends,
        }
    }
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
    pub(crate) name_span: Span,
    pub(crate) id: NameId,
    pub(crate) target: CallTarget,
    pub(crate) arguments: Vec<Expr>,
}

/// What a call's name is the name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CallTarget {
    Function,
    /// The variable holds the function's name.
    Variable,
}

impl Call {
    /// The called name as a variable that is read.
    pub(crate) fn variable(&self) -> Expr {
        Expr { span: self.name_span.clone(), kind: ExprKind::Variable(self.name.clone(), self.id) }
    }
}

/// A variable where it is declared or assigned. Its name has no `$`.
#[derive(Debug)]
pub(crate) struct Variable {
    pub(crate) span: Span,
    pub(crate) name: Rc<str>,
    pub(crate) id: NameId,
}

impl Variable {
    pub(crate) fn as_expression(&self) -> Expr {
        Expr { span: self.span.clone(), kind: ExprKind::Variable(self.name.clone(), self.id) }
    }
}

/// Numbers the variables and calls of one top-level statement, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NameId(pub(crate) usize);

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
    In,
    NotIn,
}

impl Comparator {
    pub(crate) const ALL: [Self; 8] = [
        Self::Equal,
        Self::NotEqual,
        Self::Less,
        Self::AtMost,
        Self::Greater,
        Self::AtLeast,
        Self::In,
        Self::NotIn,
    ];

    pub(crate) fn symbol(self) -> &'static str {
        ["==", "!=", "<", "<=", ">", ">=", "IN", "NOT IN"][self as usize]
    }

    /// Whether the comparison is true. The comparator must not be `IN` or `NOT IN`.
    #[inline]
    pub(crate) fn holds<T: Ord>(self, left: &T, right: &T) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
            Self::In | Self::NotIn => unreachable!("they are no comparisons by order"),
        }
    }
}
