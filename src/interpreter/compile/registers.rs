//! Gives out registers to variables and to the values in between, as a stack.

use super::narrow;
use crate::analysis::Slot;
use crate::interpreter::bytecode::{
    Address, GlobalsInRegisters, Instruction, Location, Operand, REGISTER_ARGUMENTS, Register, Row,
    WINDOW,
};
use crate::syntax::NESTING_LIMIT;

/// No variable has this register or a later one, so those can be spilled at any time.
const FIRST_SPILLABLE: u8 = 112;
/// Beyond this many registers in use, too few are left for the longest row.
const CROWDED: u8 = 176;
// The longest row is the keys of an assignment, with a few registers for its value.
const _: () = assert!(CROWDED as usize + NESTING_LIMIT + 12 < WINDOW);

/// How much was in use at some point.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    register: u8,
    spill: u32,
}

#[derive(Default)]
pub(super) struct Registers {
    /// Where each local variable is, by [`Slot::Local`].
    locals: Vec<Option<Location>>,
    /// The top-level variables that the first registers hold.
    pub(super) globals: GlobalsInRegisters,
    next: u8,
    next_spill: u32,
    /// The most places that variables take on the spill stack, if the code uses it at all.
    most_spills: Option<u32>,
    /// A bit for each variable's register.
    variables: u128,
    /// A bit for each variable's register that may hold a value that is not plain.
    owners: u128,
    /// A bit for each variable's register that the expression at hand reads for the last time.
    pub(super) last_uses: u128,
}

impl Registers {
    pub(super) fn mark(&self) -> Mark {
        Mark { register: self.next, spill: self.next_spill }
    }

    pub(super) fn free_since(&mut self, mark: Mark) {
        (self.next, self.next_spill) = (mark.register, mark.spill);
        self.variables &= !bits_from(mark.register);
        self.owners &= !bits_from(mark.register);
    }

    /// The register that [`Self::temporary`] would give.
    pub(super) fn next(&self) -> Register {
        Register(self.next)
    }

    pub(super) fn temporary(&mut self) -> Register {
        self.next += 1;
        Register(self.next - 1)
    }

    /// Makes the register the next to be given out, if it was the latest and holds no variable.
    pub(super) fn reuse_if_latest_temporary(&mut self, Register(register): Register) {
        if self.next.checked_sub(1) == Some(register) && self.variables & bits_from(register) == 0 {
            self.next = register;
        }
    }

    /// Registers that are never spilled, if there are many left.
    pub(super) fn reserve(&mut self, count: u8) -> Option<Row> {
        let row = Row { first: self.next(), count };
        (self.next < FIRST_SPILLABLE - 4 * count).then(|| self.next += count).map(|()| row)
    }

    /// The registers that have been given out since a mark.
    pub(super) fn row_since(&self, mark: Mark) -> Row {
        Row { first: Register(mark.register), count: self.next - mark.register }
    }

    /// Where a variable is, unless it is a local one that is not declared yet.
    pub(super) fn find(&self, slot: Slot) -> Option<Location> {
        match slot {
            Slot::Global(index) => {
                Some(match self.globals.iter().zip(0..).find(|(kept, _)| **kept == index) {
                    Some((_, register)) => Location::Register(Register(register)),
                    None => Location::Memory(Address::Global(narrow(index))),
                })
            }
            Slot::Local(index) => *self.locals.get(index)?,
        }
    }

    pub(super) fn find_or_declare(&mut self, slot: Slot) -> Location {
        self.find(slot).unwrap_or_else(|| self.declare(slot, self.next < FIRST_SPILLABLE))
    }

    /// Declares the parameters, and gives how many of them are spilled.
    pub(super) fn declare_parameters(&mut self, slots: impl Iterator<Item = Slot>) -> u32 {
        for (index, slot) in slots.enumerate() {
            let location = self.declare(slot, index < REGISTER_ARGUMENTS);
            self.note_owner(location);
        }
        self.next_spill
    }

    /// Gives a top-level variable one of the first registers. Half are left for locals.
    pub(super) fn keep_in_register(&mut self, global: usize) {
        if self.next < FIRST_SPILLABLE / 2 && !self.globals.contains(&global) {
            self.declare(Slot::Global(global), true);
        }
    }

    pub(super) fn read_variable(&self, register: Register) -> Operand {
        Operand { register, is_last_use: self.last_uses & bit(register) != 0 }
    }

    /// Notes that a variable is given a value that may not be plain.
    pub(super) fn note_owner(&mut self, location: Location) {
        if let Location::Register(register) = location {
            self.owners |= bit(register);
        }
    }

    /// What it takes to drop the values of the variables that were declared since a mark.
    pub(super) fn clearing_since(&self, mark: Mark) -> impl Iterator<Item = Instruction> + use<> {
        let owners = self.owners & bits_from(mark.register);
        let registers = (owners != 0).then(|| {
            let [first, last] =
                [owners.trailing_zeros(), owners.ilog2()].map(|bit| bit.to_le_bytes()[0]);
            Instruction::Clear(Row { first: Register(first), count: last - first + 1 })
        });
        let count = self.next_spill - mark.spill;
        registers
            .into_iter()
            .chain((count > 0).then_some(Instruction::ClearSpills { first: mark.spill, count }))
    }

    /// If few registers are left, frees all that hold no variable, for the caller to spill.
    pub(super) fn make_room(&mut self) -> Option<Row> {
        (self.next > CROWDED).then(|| {
            self.most_spills.get_or_insert(0);
            let count = std::mem::replace(&mut self.next, FIRST_SPILLABLE) - FIRST_SPILLABLE;
            Row { first: Register(FIRST_SPILLABLE), count }
        })
    }

    pub(super) fn spills_needed(&self) -> Option<u32> {
        self.most_spills
    }

    fn declare(&mut self, slot: Slot, has_register: bool) -> Location {
        let location = if has_register {
            self.variables |= bit(self.next());
            Location::Register(self.temporary())
        } else {
            self.next_spill += 1;
            self.most_spills = self.most_spills.max(Some(self.next_spill));
            Location::Memory(Address::Spilled(self.next_spill - 1))
        };
        match slot {
            Slot::Global(index) => self.globals.push(index),
            Slot::Local(index) => {
                self.locals.resize(self.locals.len().max(index + 1), None);
                self.locals[index] = Some(location);
            }
        }
        location
    }
}

/// The bit for a variable's register, in a set of registers.
pub(super) fn bit(Register(register): Register) -> u128 {
    1 << register
}

fn bits_from(register: u8) -> u128 {
    u128::MAX.checked_shl(register.into()).unwrap_or(0)
}
