//! Reads and sets the items of lists and maps, without sharing any on the way.

use std::mem::{self, ManuallyDrop};

use super::fast_path::{FastPath, Flow};
use crate::interpreter::bytecode::{NewItem, Operand, QuickGet, QuickSet, Register, Root};
use crate::interpreter::value::{FieldHint, Lookup, Meter, ShortText, Value, cost};
use crate::interpreter::vm::stack::Window;
use crate::interpreter::vm::threaded::Context;

/// A key in a register, or in the instruction itself.
pub(super) trait Key: Copy {
    fn with_value<T>(self, window: &Window, read: impl FnOnce(&Value) -> T) -> T;

    fn fetch(self, window: &mut Window) -> Value {
        self.with_value(window, Value::copy)
    }

    fn operand(self) -> Option<Operand> {
        None
    }
}

impl Key for Operand {
    #[inline(always)]
    fn with_value<T>(self, window: &Window, read: impl FnOnce(&Value) -> T) -> T {
        read(&window[self.register])
    }

    #[inline(always)]
    fn fetch(self, window: &mut Window) -> Value {
        window.fetch(self)
    }

    #[inline(always)]
    fn operand(self) -> Option<Operand> {
        Some(self)
    }
}

impl Key for i64 {
    #[inline(always)]
    fn with_value<T>(self, _: &Window, read: impl FnOnce(&Value) -> T) -> T {
        read(&ManuallyDrop::new(Value::Integer(self)))
    }
}

impl Key for ShortText {
    #[inline(always)]
    fn with_value<T>(self, _: &Window, read: impl FnOnce(&Value) -> T) -> T {
        read(&ManuallyDrop::new(Value::Short(self)))
    }
}

impl FastPath<'_, '_> {
    #[inline(always)]
    pub(super) fn item(
        &mut self,
        to: Register,
        from: Operand,
        key: impl Key,
        lookup: Lookup,
    ) -> Option<Flow> {
        let (hint, meter) = (&self.operation.hints[0], &mut *self.context.meter);
        let (_, item) = find(&self.window, &self.window[from.register], key, lookup, hint, meter)?;
        self.put(to, item.copy())
    }

    /// A character of a long ASCII text.
    #[inline(always)]
    pub(super) fn character(
        &mut self,
        to: Register,
        from: Operand,
        index: Operand,
    ) -> Option<Flow> {
        self.put(to, Value::Short(self.window[from.register].ascii_at(self.integer(index)?)?))
    }

    #[inline(always)]
    pub(super) fn any_item(&mut self, to: Register, from: Operand, key: impl Key) -> Option<Flow> {
        let (container, hint, meter) =
            (&self.window[from.register], &self.operation.hints[0], &mut *self.context.meter);
        let item = key.with_value(
            &self.window,
            #[inline(always)]
            |key| match (container, key) {
                (Value::Short(_) | Value::Long(_), &Value::Integer(index)) => {
                    meter.spend_unchecked(cost::COSTLY_INSTRUCTION + cost::ALLOCATION);
                    container.character_at(index)
                }
                _ => Some(Lookup::Anywhere.find(container, key, hint, meter)?.1.copy()),
            },
        )?;
        if let Some(key) = key.operand() {
            self.window.release(key);
        }
        self.deliver(to, item, [from])
    }

    /// Puts a plain value, or a sum, in place of another.
    #[inline(always)]
    pub(super) fn set_item(
        &mut self,
        variable: Register,
        key: impl Key,
        new: NewItem,
        lookup: Lookup,
    ) -> Option<Flow> {
        let new = ManuallyDrop::new(self.plain(new.value, new.addend)?);
        let (hint, meter) = (&self.operation.hints[0], &mut *self.context.meter);
        let (position, _) = find(&self.window, &self.window[variable], key, lookup, hint, meter)?;
        overwrite_plain(self.window[variable].unshared_item(position)?, new).map(|()| Flow::Next)
    }

    /// Sets any item of a list or a map, or adds a key.
    #[inline(always)]
    pub(super) fn set_any_item(&mut self, root: Root, key: impl Key, new: NewItem) -> Option<Flow> {
        let sum =
            if new.addend.is_some() { Some(self.plain(new.value, new.addend)?) } else { None };
        let Context { globals, meter, .. } = &mut *self.context;
        let container = variable(&self.window, globals, root)?;
        key.with_value(&self.window, |key| container.can_set(key, meter)).then_some(())?;
        self.allocating(
            #[inline(always)]
            |vm| {
                let key = key.fetch(&mut vm.window);
                let item = sum.unwrap_or_else(|| vm.window.fetch(new.value));
                let Context { globals, meter, .. } = &mut *vm.context;
                variable_mut(&mut vm.window, globals, root)
                    .expect("it was found")
                    .set_item(key, item, meter)
            },
        )
    }

    /// Puts a value or a sum in place of an item. Neither may be a list or a map, whose size counts.
    #[inline(always)]
    pub(super) fn set_path(&mut self, variable: Register, path: u32, new: NewItem) -> Option<Flow> {
        let (keys, value) = (self.context.routine.code.path(path), new.value);
        let new = match &self.window[value.register] {
            text @ Value::Long(_) if new.addend.is_none() => text.copy(),
            _ => self.plain(new.value, new.addend)?,
        };
        let (window, meter) = (&mut self.window, &mut *self.context.meter);
        // The variable is taken out, so that the keys can be read beside it.
        let mut root = mem::take(&mut window[variable]);
        let old = keys.iter().enumerate().try_fold(&mut root, |item, (level, key)| {
            let hint = &self.operation.hints[level.min(1)];
            item.unshared_item(Lookup::Anywhere.find(item, &window[key.register], hint, meter)?.0)
        });
        let done = old.filter(|old| !old.is_container()).map(|old| old.set(new));
        window[variable].set(root);
        done?;
        meter.spend_unchecked(cost::COSTLY_INSTRUCTION);
        keys.iter().chain([&value]).for_each(|&operand| window.release(operand));
        Some(Flow::Next)
    }

    #[inline(always)]
    pub(super) fn quick_get(
        &mut self,
        root: Root,
        get: &QuickGet,
        outer: Lookup,
        inner: Option<Lookup>,
    ) -> Option<Flow> {
        let (window, Context { globals, meter, .. }) = (&self.window, &mut *self.context);
        let [first_hint, second_hint] = &self.operation.hints;
        let (_, mut item) =
            find(window, variable(window, globals, root)?, get.first, outer, first_hint, meter)?;
        if let Some(inner) = inner {
            (_, item) = find(window, item, get.second?, inner, second_hint, meter)?;
        }
        let item = item.copy();
        self.put(get.to, item).and(Some(Flow::Skip(get.skip.into())))
    }

    /// Puts a plain value, or a sum, in place of another.
    #[inline(always)]
    pub(super) fn quick_set(
        &mut self,
        root: Root,
        set: &QuickSet,
        outer: Lookup,
        inner: Option<Lookup>,
    ) -> Option<Flow> {
        let new = ManuallyDrop::new(self.plain(set.new.value, set.new.addend)?);
        let (window, Context { globals, meter, .. }) = (&mut self.window, &mut *self.context);
        let [first_hint, second_hint] = &self.operation.hints;
        let (first, item) =
            find(window, variable(window, globals, root)?, set.first, outer, first_hint, meter)?;
        let second = match inner {
            Some(inner) => Some(find(window, item, set.second?, inner, second_hint, meter)?.0),
            None => None,
        };
        let mut item = variable_mut(window, globals, root)?.unshared_item(first)?;
        if let Some(second) = second {
            item = item.unshared_item(second)?;
        }
        overwrite_plain(item, new).map(|()| Flow::Skip(set.skip.into()))
    }

    /// The shortcut for a top-level variable and one key, with any value.
    #[inline(always)]
    pub(super) fn quick_set_any(&mut self, set: &QuickSet) -> Option<Flow> {
        match self.set_any_item(set.root, set.first, set.new)? {
            Flow::Next => Some(Flow::Skip(set.skip.into())),
            end => Some(end),
        }
    }

    /// The value of a [`NewItem`], if it is plain. Its fields are faster to load one by one.
    #[inline(always)]
    fn plain(&self, value: Operand, addend: Option<Operand>) -> Option<Value> {
        match addend {
            Some(addend) => {
                self.integer(value)?.checked_add(self.integer(addend)?).map(Value::Integer)
            }
            None => self.window[value.register].copy_if_plain(),
        }
    }
}

#[inline(always)]
fn variable<'v>(window: &'v Window, globals: &'v [Value], root: Root) -> Option<&'v Value> {
    match root {
        Root::Register(register) => Some(&window[register]),
        Root::Global(index) => globals.get(usize::from(index)),
    }
}

#[inline(always)]
fn variable_mut<'v>(
    window: &'v mut Window,
    globals: &'v mut [Value],
    root: Root,
) -> Option<&'v mut Value> {
    match root {
        Root::Register(register) => Some(&mut window[register]),
        Root::Global(index) => globals.get_mut(usize::from(index)),
    }
}

/// Gives an item's position and the item. A key that would have to be dropped afterwards is declined.
#[inline(always)]
fn find<'v>(
    window: &Window,
    container: &'v Value,
    key: impl Key,
    lookup: Lookup,
    hint: &FieldHint,
    meter: &mut Meter,
) -> Option<(usize, &'v Value)> {
    if lookup != Lookup::InList && key.operand().is_some_and(|key| !window.is_kept_or_plain(key)) {
        return None;
    }
    key.with_value(
        window,
        #[inline(always)]
        |key| lookup.find(container, key, hint, meter),
    )
}

#[inline(always)]
fn overwrite_plain(old: &mut Value, new: ManuallyDrop<Value>) -> Option<()> {
    old.is_plain().then(|| mem::forget(mem::replace(old, ManuallyDrop::into_inner(new))))
}
