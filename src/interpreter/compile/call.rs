//! Calls of defined functions, of built-in ones, and by a name in a variable.

use super::{Compiler, narrow};
use crate::analysis::Callee;
use crate::analysis::builtins::Builtin;
use crate::interpreter::bytecode::{Instruction, REGISTER_ARGUMENTS, Register, Requirement, Row};
use crate::syntax::{Call, CallTarget, Expr, ExprKind};

/// What becomes of a call's value.
#[derive(Clone, Copy, Debug)]
pub(super) enum Delivery {
    /// A value is needed, so a missing one is an error.
    Needed(Register),
    IfAny(Register),
    Dropped,
}

impl Delivery {
    fn needs_value(self) -> bool {
        matches!(self, Self::Needed(_))
    }

    fn register(self) -> Option<Register> {
        match self {
            Self::Needed(to) | Self::IfAny(to) => Some(to),
            Self::Dropped => None,
        }
    }
}

impl Compiler<'_> {
    pub(super) fn call(&mut self, call: &Call, result: Delivery) {
        let mark = self.registers.mark();
        match call.target {
            CallTarget::Variable => self.call_by_name(call, result),
            CallTarget::Function => match self.called_builtin(call) {
                Some(builtin) => self.call_builtin(builtin, call, result),
                None => self.call_defined(self.bindings.callee(call.id).function, call, result),
            },
        }
        self.registers.free_since(mark);
    }

    /// Whether evaluating the expression may run the script's own code, or pause the machine.
    pub(super) fn may_call_function(&self, expression: &Expr) -> bool {
        let mut found = false;
        expression.visit(&mut |part| {
            if let ExprKind::Call(call) = &part.kind {
                found |= call.target == CallTarget::Variable
                    || matches!(
                        self.called_builtin(call),
                        None | Some(Builtin::Sort | Builtin::Throw)
                    );
            }
        });
        found
    }

    /// The built-in function that the call fits, unless a `DEF` has shadowed it.
    fn called_builtin(&self, call: &Call) -> Option<Builtin> {
        let Callee { function, builtin } = self.bindings.callee(call.id);
        let is_shadowed = self.definitions.get(function).is_some();
        builtin.filter(|builtin| !is_shadowed && builtin.arity().contains(&call.arguments.len()))
    }

    fn call_defined(&mut self, index: usize, call: &Call, result: Delivery) {
        let (function, arguments) = (narrow(index), narrow(call.arguments.len()));
        let (first, needs_value) = (self.arguments_for(call, result), result.needs_value());
        self.emit_call(Instruction::Call { function, first, arguments, needs_value }, call);
        self.deliver(first, result, call);
    }

    fn call_builtin(&mut self, builtin: Builtin, call: &Call, result: Delivery) {
        let to = result.register().unwrap_or_else(|| self.registers.temporary());
        if let (Builtin::Sort, [_, _]) = (builtin, &call.arguments[..]) {
            let first = self.arguments(call);
            self.sort_by_function(call, first, to);
        } else {
            let mut arguments = [to.read(); 3];
            for (operand, argument) in arguments.iter_mut().zip(&call.arguments) {
                *operand = self.operand(argument);
            }
            let count = call.arguments.len().try_into().expect("a built-in function takes few");
            self.emit_call(Instruction::Builtin { builtin, to, count, arguments }, call);
        }
        self.deliver(to, result, call);
    }

    fn call_by_name(&mut self, call: &Call, result: Delivery) {
        let (name, needs_value) = (self.operand(&call.variable()), result.needs_value());
        let (first, arguments) = (self.arguments_for(call, result), narrow(call.arguments.len()));
        self.emit_call(Instruction::CallByName { name, first, arguments, needs_value }, call);
        if arguments == 2 {
            let end = self.assembler.label();
            self.assembler.jump(end, &call.span);
            self.sort_by_function(call, first, first);
            self.assembler.place(end);
        }
        self.deliver(first, result, call);
    }

    /// `sort(list, f)` is a loop, so that `f` is called like any function and can be paused.
    fn sort_by_function(&mut self, call: &Call, list: Register, to: Register) {
        let (function, [items, name]) = (list.plus(1), [0, 1].map(|at| &call.arguments[at].span));
        let [state, position, item] = [(); 3].map(|()| self.registers.temporary());
        let [body, next] = [(); 2].map(|()| self.assembler.label());
        let assembler = &mut self.assembler;
        assembler.emit(
            Instruction::Require { to: state, from: list.read(), requirement: Requirement::List },
            items,
        );
        assembler.emit(Instruction::Integer { to: position, value: 0 }, items);
        assembler.jump(next, items);
        assembler.place(body);

        let key = Instruction::CallByName {
            name: function.read(),
            first: item,
            arguments: 1,
            needs_value: true,
        };
        assembler.emit_with(key, &call.span, [name, items]);
        assembler.emit(Instruction::Spill(Row::single(item)), items);
        assembler.place(next);
        assembler.emit(Instruction::NextItem { state, variable: item, target: body.0 }, &call.span);
        assembler.emit(Instruction::Clear(Row { first: function, count: 2 }), items);
        assembler.emit(Instruction::SortBySpilled { to, list: list.take() }, &call.span);
    }

    /// Evaluates the arguments, and gives the register of the first.
    fn arguments(&mut self, call: &Call) -> Register {
        let (near, far) = call.arguments.split_at(call.arguments.len().min(REGISTER_ARGUMENTS));
        let (first, mark) = (self.row(near).first, self.registers.mark());
        for argument in far {
            let register = self.temporary(argument);
            self.assembler.emit(Instruction::Spill(Row::single(register)), &argument.span);
            self.registers.free_since(mark);
        }
        first
    }

    /// Like [`Self::arguments`], but begins in the result's own register where that saves a copy.
    fn arguments_for(&mut self, call: &Call, result: Delivery) -> Register {
        if let Some(to) = result.register() {
            self.registers.reuse_if_latest_temporary(to);
        }
        self.arguments(call)
    }

    fn deliver(&mut self, from: Register, result: Delivery, call: &Call) {
        match result.register() {
            Some(to) if to == from => {}
            Some(to) => {
                self.assembler.emit(Instruction::Copy { to, from: from.take() }, &call.span);
            }
            None => self.assembler.emit(Instruction::Clear(Row::single(from)), &call.span),
        }
    }

    /// The instruction's parts are the name and as many arguments as a built-in function may have.
    fn emit_call(&mut self, instruction: Instruction, call: &Call) {
        let arguments = call.arguments.iter().take(3).map(|argument| &argument.span);
        self.assembler.emit_with(
            instruction,
            &call.span,
            [&call.name_span].into_iter().chain(arguments),
        );
        self.assembler.name_callee(&call.name);
    }
}
