//! Every place where a script names a variable, a function, a tank or a file.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use indexmap::IndexMap;

use super::completion::OwnFunction;
use super::text::{Place, normalised};
use crate::analysis::builtins::{Builtin, Expected};
use crate::analysis::{Bindings, Slot};
use crate::cases::is_bot_path;
use crate::diagnostic::{Extent, Locate, Span};
use crate::session::resolve;
use crate::solvers::battle::Tank;
use crate::syntax::{
    ActionSyntax, Call, CallTarget, Data, Expr, ExprKind, NameId, Pattern, Player, Rounds,
    Selector, Statement, StatementKind, TextPart, Variable,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Global(usize),
    /// The top-level statement, counted through the script, and the variable's slot in it.
    Local(usize, usize),
    /// A function of the script, or a built-in one.
    Function,
    /// A tank of this counted case, or else of any battle of the script.
    Tank(Option<usize>),
    Player,
    /// A key of a map.
    Key,
    File(Arc<PathBuf>),
    BuiltInBot,
    /// A text that names nothing. Only one that is passed on as a value may turn out to.
    Text {
        is_passed_on: bool,
    },
}

#[derive(Clone, Debug)]
pub(super) struct NameUse {
    pub(super) name: Arc<str>,
    /// Where the name itself is, without any `$` or quotes.
    pub(super) place: Place,
    pub(super) symbol: Symbol,
    pub(super) is_declaration: bool,
    /// For a tank in a line of the top level: the second, and the tank after that line.
    pub(super) state: Option<(u32, Tank)>,
}

#[derive(Default)]
pub(super) struct NameIndex {
    /// In the order of the text, with an included file's in the place of its `INCLUDE`.
    pub(super) uses: Vec<NameUse>,
    /// The script's functions by name, each as its last `DEF` has it.
    pub(super) functions: IndexMap<String, OwnFunction>,
    /// The lines with syntax errors, whose names are not known.
    pub(super) broken_lines: Vec<Span>,
    /// How many top-level statements have begun.
    statements: usize,
    /// Some function is called by a name that a value holds.
    pub(super) has_call_by_name: bool,
    interned: HashSet<Arc<str>>,
}

/// Goes through one top-level statement.
struct NameCollector<'a> {
    index: &'a mut NameIndex,
    bindings: &'a Bindings,
}

impl NameIndex {
    pub(super) fn add_statement(&mut self, statement: &Statement, bindings: &Bindings) {
        self.statements += 1;
        NameCollector { index: self, bindings }.statement(statement);
    }

    /// `place` tells where a field of the line is.
    pub(super) fn add_data(&mut self, data: &Data, place: impl Fn(Extent) -> Place) {
        let tank = Symbol::Tank(None);
        match data {
            Data::Tank(line) => self.add(&line.name.value, place(line.name.extent), tank, true),
            Data::Order(line) => self.add(&line.tank.value, place(line.tank.extent), tank, false),
            Data::Match(sides) => {
                for side in sides {
                    let Player::Name(name) = &side.player.value else { continue };
                    self.add(name, place(side.player.extent), Symbol::Player, false);
                }
            }
            Data::Header(_) | Data::Terminator(_) => {}
        }
    }

    /// Tells what each text names, now that all tanks and functions are known.
    pub(super) fn resolve(&mut self) {
        let is_tank = |name_use: &&NameUse| matches!(name_use.symbol, Symbol::Tank(_));
        let tanks: HashSet<_> =
            self.uses.iter().filter(is_tank).map(|name_use| name_use.name.clone()).collect();
        let is_text =
            |name_use: &&mut NameUse| name_use.symbol == Symbol::Text { is_passed_on: true };
        for name_use in self.uses.iter_mut().filter(is_text) {
            if tanks.contains(&name_use.name) {
                name_use.symbol = Symbol::Tank(None);
            } else if self.has_call_by_name && self.functions.contains_key(&*name_use.name) {
                name_use.symbol = Symbol::Function;
            }
        }
    }

    /// All uses of what this one names.
    pub(super) fn namesakes<'a>(&'a self, one: &'a NameUse) -> impl Iterator<Item = &'a NameUse> {
        let alike = || self.uses.iter().filter(|other| other.name == one.name);
        let is_of_any_battle = alike().any(|other| other.symbol == Symbol::Tank(None));
        alike().filter(move |other| match (&other.symbol, &one.symbol) {
            (Symbol::Tank(_), Symbol::Tank(_)) if is_of_any_battle => true,
            (its, own) => its == own,
        })
    }

    /// The latest declaration before the use, or else the first.
    pub(super) fn declaration<'a>(&'a self, of: &'a NameUse) -> Option<&'a NameUse> {
        let declarations: Vec<_> =
            self.namesakes(of).filter(|other| other.is_declaration).collect();
        let earlier =
            declarations.iter().rfind(|&&declaration| std::ptr::from_ref(declaration) <= of);
        earlier.or(declarations.first()).copied()
    }

    /// The usage and the summary of a function. The script's own has no summary.
    pub(super) fn function_help(&self, name: &str) -> Option<(&str, Option<&'static str>)> {
        match self.functions.get(name) {
            Some(own) => Some((&own.usage, None)),
            None => Builtin::named(name).map(|builtin| (builtin.usage(), Some(builtin.summary()))),
        }
    }

    fn add(&mut self, name: &str, place: Place, symbol: Symbol, is_declaration: bool) {
        let name = self.interned.get(name).cloned().unwrap_or_else(|| {
            let name = Arc::<str>::from(name);
            self.interned.insert(name.clone());
            name
        });
        self.uses.push(NameUse { name, place, symbol, is_declaration, state: None });
    }
}

impl NameCollector<'_> {
    fn statement(&mut self, Statement { span, kind, repair }: &Statement) {
        if repair.is_some() || matches!(kind, StatementKind::Broken(_)) {
            self.index.broken_lines.push(span.whole_line());
        }
        match kind {
            StatementKind::Data(data) => {
                self.index.add_data(data, |extent| Place::of(&span.line.span(extent)));
            }
            StatementKind::Tank(fields) => {
                self.tank(&fields[0], true);
                self.values(&fields[1..]);
            }
            StatementKind::Match(fields) => self.values(&**fields),
            StatementKind::Order(order) => {
                self.values(&order.time);
                self.tank(&order.tank, false);
                self.values(order.actions.iter().filter_map(|action| match &action.value {
                    ActionSyntax::Turn(angle) => Some(angle),
                    _ => None,
                }));
            }
            StatementKind::Bot(tank, bot) => {
                self.tank(tank, false);
                self.file(bot, true);
            }
            StatementKind::Include(path) => self.file(path, false),
            StatementKind::Tournament(value) | StatementKind::Return(value) => self.values(value),
            StatementKind::Wait(value) | StatementKind::Seed(value) => self.value(value),
            StatementKind::Print(value) | StatementKind::Show(value) => self.consumed(value),
            StatementKind::Expect(condition, text) => {
                self.values([condition].into_iter().chain(text));
            }
            StatementKind::Let(pattern, value) | StatementKind::Unpack(pattern, value) => {
                self.value(value);
                self.pattern(pattern, matches!(kind, StatementKind::Let(..)));
            }
            StatementKind::Assign(assignment) => {
                self.variable(&assignment.variable, false);
                assignment.keys.iter().for_each(|key| self.key(key));
                self.value(&assignment.value);
            }
            StatementKind::If(conditional) => {
                for (condition, body) in &conditional.branches {
                    self.value(condition);
                    self.block(body);
                }
                self.block(conditional.otherwise.as_deref().unwrap_or_default());
            }
            StatementKind::Loop(rounds, body) => {
                self.rounds(rounds);
                self.block(body);
            }
            StatementKind::Def(function) => {
                self.index.functions.insert(function.name.to_string(), OwnFunction::of(function));
                self.add(&function.name, &function.span, Symbol::Function, true);
                function.parameters.iter().for_each(|parameter| self.variable(parameter, true));
                self.block(&function.body);
            }
            StatementKind::Call(call) => self.call(call),
            StatementKind::Test(name, body) => {
                self.consumed(name);
                self.block(body);
            }
            StatementKind::Imagine(body) => self.block(body),
            StatementKind::Broken(broken) => self.block(&broken.body),
            StatementKind::Start(_)
            | StatementKind::Battle
            | StatementKind::Duel
            | StatementKind::End(_)
            | StatementKind::Break
            | StatementKind::Continue => {}
        }
    }

    fn block(&mut self, body: &[Statement]) {
        for statement in body {
            self.statement(statement);
        }
    }

    fn rounds(&mut self, rounds: &Rounds) {
        match rounds {
            Rounds::Repeat(value) | Rounds::While(value) => self.value(value),
            Rounds::Each { pattern, list } => {
                self.value(list);
                self.pattern(pattern, true);
            }
            Rounds::Range { pattern, first, last, step } => {
                self.values([first, last].into_iter().chain(step));
                self.pattern(pattern, true);
            }
        }
    }

    fn pattern(&mut self, pattern: &Pattern, is_declaration: bool) {
        for variable in pattern.variables() {
            self.variable(variable, is_declaration);
        }
    }

    fn variable(&mut self, Variable { span, name, id }: &Variable, is_declaration: bool) {
        self.variable_at(name, span, *id, is_declaration);
    }

    fn variable_at(&mut self, name: &str, span: &Span, id: NameId, is_declaration: bool) {
        let symbol = match self.bindings.slot_if_known(id) {
            Some(Slot::Global(index)) => Symbol::Global(index),
            Some(Slot::Local(slot)) => Symbol::Local(self.index.statements, slot),
            None => return,
        };
        self.add(name, span, symbol, is_declaration);
    }

    fn values<'e>(&mut self, values: impl IntoIterator<Item = &'e Expr>) {
        values.into_iter().for_each(|value| self.value(value));
    }

    /// A value that may reach a place that takes a tank or a function.
    fn value(&mut self, value: &Expr) {
        self.expression(value, true);
    }

    /// A value that is only printed, or read as letters.
    fn consumed(&mut self, value: &Expr) {
        self.expression(value, false);
    }

    fn expression(&mut self, Expr { span, kind }: &Expr, is_passed_on: bool) {
        match kind {
            ExprKind::Integer(_) | ExprKind::Boolean(_) => {}
            ExprKind::Word(text) | ExprKind::Quoted(text) => {
                self.add(text, span, Symbol::Text { is_passed_on }, false);
            }
            ExprKind::Variable(name, id) => self.variable_at(name, span, *id, false),
            ExprKind::Template(parts) => {
                for part in parts {
                    if let TextPart::Value(value) = part {
                        self.consumed(value);
                    }
                }
            }
            ExprKind::List(parts) | ExprKind::And(parts) | ExprKind::Or(parts) => {
                for part in parts {
                    self.expression(part, is_passed_on);
                }
            }
            ExprKind::Map(entries) => {
                for [key, value] in entries {
                    self.key(key);
                    self.expression(value, is_passed_on);
                }
            }
            ExprKind::Call(call) => self.call(call),
            ExprKind::Index(base, selectors) => {
                self.expression(base, is_passed_on);
                selectors.iter().flat_map(Selector::expressions).for_each(|key| self.key(key));
            }
            ExprKind::Negate(_, operand) | ExprKind::Not(_, operand) => self.value(operand),
            ExprKind::Arithmetic(first, rest) => {
                self.expression(first, is_passed_on);
                for (_, operand) in rest {
                    self.expression(operand, is_passed_on);
                }
            }
            ExprKind::Compare(_, sides) => self.values(&**sides),
        }
    }

    fn call(&mut self, Call { name, name_span, id, target, arguments, .. }: &Call) {
        if *target == CallTarget::Variable {
            self.index.has_call_by_name = true;
            self.variable_at(name, name_span, *id, false);
            return self.values(arguments);
        }
        self.add(name, name_span, Symbol::Function, false);
        let builtin = Builtin::named(name).filter(|_| !self.index.functions.contains_key(&**name));
        for (index, argument) in arguments.iter().enumerate() {
            match builtin.and_then(|builtin| builtin.parameters().get(index)) {
                Some(Expected::Tank) => self.tank(argument, false),
                Some(Expected::Function) => {
                    self.index.has_call_by_name |= argument.literal_text().is_none();
                    self.literal(argument, Symbol::Function, false);
                }
                _ if builtin.is_some_and(reads_letters) => self.consumed(argument),
                _ => self.value(argument),
            }
        }
    }

    fn tank(&mut self, name: &Expr, is_declaration: bool) {
        self.literal(name, Symbol::Tank(None), is_declaration);
    }

    fn key(&mut self, key: &Expr) {
        match key.literal_text() {
            Some(text) => self.add(text, &key.span, Symbol::Key, false),
            None => self.consumed(key),
        }
    }

    fn file(&mut self, source: &Expr, may_be_built_in: bool) {
        match source.literal_text() {
            Some(name) if may_be_built_in && !is_bot_path(name) => {
                self.add(name, &source.span, Symbol::BuiltInBot, false);
            }
            Some(path) => {
                let symbol = Symbol::File(Arc::new(normalised(&resolve(path, &source.span))));
                self.add(path, &source.span, symbol, false);
            }
            None => self.value(source),
        }
    }

    /// An expression that names this symbol, unless it is computed.
    fn literal(&mut self, expression: &Expr, symbol: Symbol, is_declaration: bool) {
        match expression.literal_text() {
            Some(text) => self.add(text, &expression.span, symbol, is_declaration),
            None => self.value(expression),
        }
    }

    fn add(&mut self, name: &str, span: &Span, symbol: Symbol, is_declaration: bool) {
        // The span takes in quotes, parentheses and a `$` or a dot, any of which may be full-width.
        let is_around = |c: char| c.is_whitespace() || "\"$.()＄．（）".contains(c);
        let (mut start, crosses_lines) = (0, span.crosses_lines());
        for line in span.text().split_inclusive('\n') {
            // Between the lines of parentheses there may be comments.
            let code = if crosses_lines { line.split('#').next().unwrap_or(line) } else { line };
            let inner = code.trim_matches(is_around);
            let indent = code.len() - code.trim_start_matches(is_around).len();
            if !inner.is_empty() {
                let written = span.part(start + indent..start + indent + inner.len());
                return self.index.add(name, Place::of(&written), symbol, is_declaration);
            }
            start += line.len();
        }
    }
}

fn reads_letters(builtin: Builtin) -> bool {
    use Builtin::{Crack, Decode, Encode, Int, Join, Len, Lower, Ord, Split, Upper};
    matches!(builtin, Crack | Decode | Encode | Int | Join | Len | Lower | Ord | Split | Upper)
}
