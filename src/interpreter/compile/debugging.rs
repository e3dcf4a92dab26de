//! What the code records for a debugger and for the chain of calls in an error.

use super::{Compiler, Stops, narrow};
use crate::analysis::Slot;
use crate::diagnostic::Span;
use crate::interpreter::bytecode::{Instruction, Local, Location};
use crate::syntax::Variable;

impl Compiler<'_> {
    /// Lets a debugger stop before the code that comes next.
    pub(super) fn stop(&mut self, span: &Span) {
        if self.definitions.stops != Stops::None {
            self.assembler.emit(Instruction::Stop(self.scope), span);
            self.assembler.uncounted -= 1;
        }
    }

    /// Shows the variables at the stops from here to the end of their block.
    pub(super) fn bring_into_scope<'v>(
        &mut self,
        variables: impl IntoIterator<Item = &'v Variable>,
    ) {
        if self.definitions.stops == Stops::None {
            return;
        }
        for Variable { name, id, .. } in variables {
            if let Slot::Local(_) = self.bindings.slot(*id) {
                let local =
                    Local { name: name.clone(), location: self.location(*id), outer: self.scope };
                self.scope = Some(narrow(self.assembler.code.locals.len()));
                self.assembler.code.locals.push(local);
            }
        }
    }

    /// Notes an assignment, since a parameter then no longer holds its argument.
    pub(super) fn note_change(&mut self, variable: &Variable) {
        if let Location::Register(register) = self.location(variable.id) {
            self.assembler.code.changed_parameters |= 1_u16.unbounded_shl(register.0.into());
        }
    }
}
