//! Builds maps and texts, and reads and changes items.

use std::mem;

use smallvec::SmallVec;

use super::execute::{Execution, InstructionError, InstructionResult};
use super::{State, errors};
use crate::interpreter::bytecode::{Location, NewItem, Operand, Register, Row};
use crate::interpreter::value::{LookupError, Path, Value, positions_through};
use crate::syntax::Operator;

impl Execution<'_, '_, '_> {
    pub(super) fn map(&mut self, to: Register, entries: Row) -> InstructionResult {
        let mut entries = self.window().take_row(entries);
        for (index, key) in entries.iter().step_by(2).enumerate() {
            if !key.can_be_key(self.meter())? {
                return Err(errors::not_a_key(&self.site.part(index), key).into());
            }
        }
        let entries = entries
            .as_chunks_mut()
            .0
            .iter_mut()
            .map(|[key, value]| (mem::take(key), mem::take(value)));
        let map = Value::map(entries, self.meter())?;
        self.set(to, map)
    }

    /// A long text at the start is appended to, so that `$s = "{$s}x"` takes constant time.
    pub(super) fn format(&mut self, to: Register, parts: Row) -> InstructionResult {
        let State { stack, budget, scratch, .. } = self.state;
        let (mut window, meter) = (stack.window(), &mut budget.meter);
        let mut parts = window.row(parts).iter_mut().map(mem::take).peekable();
        let head = parts.next_if(|first| matches!(first, Value::Long(_)));
        scratch.clear();
        parts.try_for_each(|part| part.print_to(scratch, meter))?;
        match head {
            Some(head) => {
                window[to].become_changed(head, |head| head.append_str(scratch, meter))?;
            }
            None => window[to].set(Value::text(&**scratch, meter)?),
        }
        Ok(())
    }

    pub(super) fn item(&mut self, to: Register, from: Operand, key: &Value) -> InstructionResult {
        // After an error the register keeps its value, which the chain of calls shows.
        let container = self.fetch(from.register.read());
        let item = container
            .item(key, self.meter())
            .map_err(|error| self.lookup_failure(error, &container, key, 0))?;
        self.window().release(from);
        self.set(to, item)
    }

    pub(super) fn slice(
        &mut self,
        to: Register,
        from: Operand,
        [first, last]: [Operand; 2],
    ) -> InstructionResult {
        let whole = self.fetch(from);
        let Some(length) = whole.length().filter(|_| !matches!(whole, Value::Map(_))) else {
            return Err(errors::cannot_slice(&self.site.span, &whole).into());
        };
        let range = positions_through(
            self.integer(first.register, 0)?,
            self.integer(last.register, 1)?,
            length,
        );
        self.set_changed(to, whole, |whole, meter| whole.keep(range, meter))
    }

    pub(super) fn set_path(
        &mut self,
        variable: Register,
        path: u32,
        new: NewItem,
    ) -> InstructionResult {
        let keys: SmallVec<[_; 4]> =
            self.code.path(path).iter().map(|&key| self.fetch(key)).collect();
        self.set_item(variable, &keys, new)
    }

    pub(super) fn set_item(
        &mut self,
        variable: Register,
        keys: &[Value],
        new: NewItem,
    ) -> InstructionResult {
        let (mut value, mut tail) =
            (self.fetch(new.value), new.addend.map(|tail| self.fetch(tail)));
        if let Some(right) = tail.take_if(|tail| !value.can_join(tail)) {
            let sum = match (&value, &right) {
                (&Value::Integer(left), &Value::Integer(right)) => left.checked_add(right),
                _ => None,
            };
            let error =
                || errors::operands_at(&self.site.part(keys.len()), &value, Operator::Add, &right);
            value = Value::Integer(sum.ok_or_else(error)?);
        }
        let State { stack, budget, .. } = self.state;
        let (root, meter, mut path) = (&mut stack[variable], &mut budget.meter, Path::default());
        let mut container = &*root;
        for (level, key) in keys.iter().enumerate() {
            container = match path.enter(container, key, meter) {
                Ok(item) => item,
                Err(LookupError::Missing)
                    if level + 1 == keys.len() && matches!(container, Value::Map(_)) =>
                {
                    tail.map_or(Ok(()), |tail| value.join(&tail, meter))?;
                    return Ok(path.add_key(root, (key.clone(), value), meter)?);
                }
                Err(error) => {
                    let container = container.clone();
                    return Err(self.lookup_failure(error, &container, key, level));
                }
            };
        }
        match tail {
            Some(tail) => Ok(path.set_joined(root, (value, &tail), meter)?),
            None => Ok(path.set(root, value, meter)?),
        }
    }

    pub(super) fn release_item(
        &mut self,
        variable: Location,
        path: u32,
        holder: Register,
    ) -> InstructionResult {
        if let Some(test) = &self.state.test
            && !self.state.stack.is_dropped_by(&test.on_error, variable)
        {
            return Ok(());
        }
        let mut root = mem::take(self.state.variable_at(variable));
        let (State { stack, budget, .. }, keys) = (&mut *self.state, self.code.path(path));
        let (meter, mut path) = (&mut budget.meter, Path::default());
        let item = keys
            .iter()
            .try_fold(&root, |container, key| path.enter(container, &stack[key.register], meter));
        let is_held = item.is_ok_and(|item| item.is_same_allocation(&stack[holder]));
        let done = if is_held { path.set(&mut root, false.into(), meter) } else { Ok(()) };
        *self.state.variable_at(variable) = root;
        Ok(done?)
    }

    /// `part` is the key's among those of the site.
    #[cold]
    pub(super) fn lookup_failure(
        &mut self,
        error: LookupError,
        container: &Value,
        key: &Value,
        part: usize,
    ) -> InstructionError {
        let key_span = &self.site.part(part);
        match (error, container, key) {
            (LookupError::LimitExceeded(exceeded), ..) => return exceeded.into(),
            (LookupError::NoItems, Value::Short(_) | Value::Long(_), _) => {
                errors::text_is_immutable(&self.site.span)
            }
            (LookupError::NoItems, ..) => {
                errors::not_indexable(&self.site.span.through(key_span), container)
            }
            (LookupError::NotAnIndex, ..) => errors::not_an_index(key_span, container, key),
            (LookupError::NotAKey, ..) => errors::not_a_key(key_span, key),
            (LookupError::Missing, Value::Map(map), _) => {
                for candidate in errors::candidate_keys(map) {
                    self.meter().spend_unchecked(errors::work_of_suggestion(&candidate));
                }
                errors::missing_key(key_span, map, key)
            }
            (LookupError::Missing, ..) => errors::out_of_range(key_span, key, container),
        }
        .into()
    }
}
