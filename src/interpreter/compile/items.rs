//! Reads and assigns the items of lists, maps and texts.

use super::expression::{is_plain, short_text};
use super::{Compiler, Location};
use crate::analysis::builtins::Builtin;
use crate::diagnostic::Span;
use crate::interpreter::bytecode::{
    Address, Instruction, NewItem, Operand, QuickGet, QuickSet, Register, Root,
};
use crate::syntax::{Expr, ExprKind, NameId, Operator, Selector, Variable};

impl Compiler<'_> {
    pub(super) fn select(&mut self, base: &Expr, selectors: &[Selector], to: Register) {
        let (between, mark) = (self.registers.temporary(), self.registers.mark());
        let target = |done: usize| if done == selectors.len() { to } else { between };
        let keys = selectors.iter().take(2).map_while(|selector| match selector {
            Selector::Item(key) if !self.may_call_function(key) => Some(key),
            _ => None,
        });
        let keys: Vec<_> = keys.collect();
        let (mut from, mut done) = (between.take(), 0);
        match base.kind {
            ExprKind::Variable(_, id) if self.shortcut(id, keys.len()).is_some() => {
                let operands: Vec<_> = keys.iter().map(|key| self.operand(key)).collect();
                done = keys.len();
                self.read_path(id, &base.span, keys.into_iter().zip(operands), target(done));
            }
            _ => from = self.operand(base),
        }
        for selector in &selectors[done..] {
            done += 1;
            self.apply_selector(from, &base.span, selector, target(done));
            self.registers.free_since(mark);
            from = between.take();
        }
    }

    /// The keys are evaluated first, then the old item if it is needed, and then the value.
    pub(super) fn assign_item(
        &mut self,
        target: &Variable,
        keys: &[Expr],
        value: &Expr,
        operator: Option<Operator>,
    ) {
        let (span, location) =
            (target.span.through(&keys[keys.len() - 1].span), self.location(target.id));
        let sum = match (operator, &value.kind) {
            (None, ExprKind::Arithmetic(first, rest))
                if !is_plain(value)
                    && rest.iter().all(|(operator, _)| *operator == Operator::Add) =>
            {
                Some((&**first, &rest[..]))
            }
            _ => None,
        };
        let parts = keys.iter().chain([value]).map(|part| &part.span);
        if let ([_], Some(key), None, None, Location::Register(variable)) =
            (keys, short_text(&keys[0]), operator, sum, location)
            && !may_reuse_old_item(value)
        {
            let instruction = Instruction::SetField { variable, key, value: self.operand(value) };
            return self.assembler.emit_with(instruction, &span, parts);
        }
        let path: Vec<_> = keys.iter().map(|key| self.operand(key)).collect();
        let new = match (operator, sum) {
            (Some(operator), _) => self.updated_item(target, keys, &path, operator, value),
            (_, Some((first, [(_, right)]))) => {
                NewItem { value: self.operand(first), addend: Some(self.operand(right)) }
            }
            (_, Some((first, rest))) => {
                let [head, tail] = self.head_and_tail(first, rest.iter().map(|(_, term)| term));
                NewItem { value: head, addend: Some(tail) }
            }
            _ => self.new_item(value, location, &path).into(),
        };
        if let Some(root) = self.shortcut(target.id, path.len()) {
            let skip = if let Root::Global(_) = root { 3 } else { 1 };
            let set = QuickSet { root, first: path[0], second: path.get(1).copied(), new, skip };
            self.assembler.emit(Instruction::QuickSet(set), &span);
        }
        let variable = match location {
            Location::Register(register) => register,
            Location::Memory(_) => self.registers.temporary(),
        };
        let instruction = match path[..] {
            [key] => Instruction::SetItem { variable, key, new },
            _ => Instruction::SetPath { variable, path: self.assembler.path(path), new },
        };
        self.assembler.emit_with(instruction, &span, parts);
        if let Location::Memory(address) = location {
            self.assembler.insert_before_last(Instruction::Borrow { to: variable, address }, &span);
            self.assembler.emit(Instruction::Store { address, from: variable.take() }, &span);
        }
    }

    /// The root for a shortcut through so many keys, if there is one and it saves anything.
    fn shortcut(&self, variable: NameId, keys: usize) -> Option<Root> {
        match (self.location(variable), keys) {
            (Location::Register(register), 2) => Some(Root::Register(register)),
            (Location::Memory(Address::Global(index)), 1 | 2) => {
                index.try_into().ok().map(Root::Global)
            }
            _ => None,
        }
    }

    /// Reads an item of a variable, by keys that have been evaluated.
    fn read_path<'e>(
        &mut self,
        variable: NameId,
        start: &Span,
        keys: impl Iterator<Item = (&'e Expr, Operand)>,
        to: Register,
    ) {
        let (keys, between): (Vec<_>, _) = (keys.collect(), self.registers.temporary());
        if let Some(root) = self.shortcut(variable, keys.len()) {
            let second = keys.get(1).map(|key| key.1);
            let skip = 1 + u8::from(second.is_some()) + u8::from(matches!(root, Root::Global(_)));
            self.assembler.emit(
                Instruction::QuickGet(QuickGet { to, root, first: keys[0].1, second, skip }),
                start,
            );
        }
        let mut from = match self.location(variable) {
            Location::Register(register) => register.read(),
            Location::Memory(address) => {
                self.assembler.emit(Instruction::Load { to: between, address }, start);
                between.take()
            }
        };
        for (index, &(written, key)) in keys.iter().enumerate() {
            let to = if index + 1 == keys.len() { to } else { between };
            self.assembler.emit_with(
                Instruction::Item { to, from, key },
                &start.through(&written.span),
                [&written.span],
            );
            from = between.take();
        }
    }

    fn apply_selector(&mut self, from: Operand, start: &Span, selector: &Selector, to: Register) {
        let keys = selector.expressions();
        let span = start.through(&keys[keys.len() - 1].span);
        let instruction = match selector {
            Selector::Item(key) => match (key.literal_integer(), short_text(key)) {
                (Some(index), _) => Instruction::ItemAt { to, from, index: index.value },
                (_, Some(key)) => Instruction::Field { to, from, key },
                _ => Instruction::Item { to, from, key: self.operand(key) },
            },
            Selector::Slice([first, last]) => Instruction::Slice {
                to,
                from,
                first: self.operand(first),
                last: self.operand(last),
            },
        };
        self.assembler.emit_with(instruction, &span, keys.iter().map(|key| &key.span));
    }

    fn new_item(&mut self, value: &Expr, variable: Location, keys: &[Operand]) -> Operand {
        let operand = self.operand(value);
        let holder = match self.assembler.last().filter(|_| may_reuse_old_item(value)) {
            Some(Instruction::Slice { from, .. }) => from.register,
            Some(Instruction::Builtin {
                builtin: Builtin::Remove,
                arguments: [from, key, _],
                ..
            }) if Location::Register(key.register) != variable => from.register,
            Some(Instruction::Format { parts, .. }) => parts.first,
            _ => return operand,
        };
        let path = self.assembler.path(keys.to_vec());
        self.assembler
            .insert_before_last(Instruction::ReleaseItem { variable, path, holder }, &value.span);
        operand
    }

    /// The new item of an assignment with an operator, such as `+=`.
    fn updated_item(
        &mut self,
        target: &Variable,
        keys: &[Expr],
        path: &[Operand],
        operator: Operator,
        value: &Expr,
    ) -> NewItem {
        let (to, operands) =
            (self.registers.temporary(), path.iter().map(|key| key.register.read()));
        self.read_path(target.id, &target.span, keys.iter().zip(operands), to);
        if operator == Operator::Add && !is_plain(value) {
            return NewItem { value: to.take(), addend: Some(self.operand(value)) };
        }
        self.operation(to.take(), operator, value, to, &target.span);
        to.take().into()
    }
}

/// Whether the value may be a slice of an item, the item without a key, or the item's text and more.
fn may_reuse_old_item(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Index(_, selectors) => matches!(selectors[..], [_, .., Selector::Slice(_)]),
        ExprKind::Call(call) => Builtin::named(&call.name) == Some(Builtin::Remove),
        ExprKind::Template(_) => true,
        _ => false,
    }
}
