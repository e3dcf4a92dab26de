//! The code that the compiler makes and the machine runs.
//!
//! A call sees a window of 256 registers, which starts at its arguments. Whatever does not fit
//! there, and each top-level variable that a function uses, has an [`Address`] instead.
//!
//! A register that is not in use holds a plain value or a constant text. Otherwise it would keep a
//! list shared, and the next change to that list would copy it.

use std::cmp::Ordering;
use std::rc::Rc;

use smallvec::SmallVec;

use super::value::{Map, ShortText, Value};
use crate::analysis::builtins::Builtin;
use crate::diagnostic::{Extent, Locate, Span};
use crate::syntax::{ActionSyntax, Closing, Comparator, Data, Operator};

pub(super) const WINDOW: usize = 256;
/// A call's further arguments go on the spill stack.
pub(super) const REGISTER_ARGUMENTS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Register(pub(super) u8);

/// A register that is read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Operand {
    pub(super) register: Register,
    /// The instruction takes the value, and leaves a plain one.
    pub(super) is_last_use: bool,
}

/// What an item is set to: `value`, or `value + addend`. If `value` is the old item, the sum is
/// made in place.
#[derive(Clone, Copy, Debug)]
pub(super) struct NewItem {
    pub(super) value: Operand,
    pub(super) addend: Option<Operand>,
}

/// Registers in a row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub(super) first: Register,
    pub(super) count: u8,
}

/// A variable that has no register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Address {
    Global(u32),
    /// Counted from the running call's first place on the spill stack.
    Spilled(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Location {
    Register(Register),
    Memory(Address),
}

/// A variable that a shortcut can reach.
#[derive(Clone, Copy, Debug)]
pub(super) enum Root {
    Register(Register),
    Global(u16),
}

/// The index of an instruction.
pub(super) type Target = u32;

/// A comparator as it is written, and the result on which to jump, packed into a byte.
#[derive(Clone, Copy, Debug)]
pub(super) struct JumpTest(u8);

/// What a value must be for the statement that has just computed it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Requirement {
    Integer,
    RepeatCount,
    LoopStep,
    List,
    /// A list of so many items.
    Length(u32),
}

/// `to` is the register that gets the result. An instruction that fails leaves it as it was.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub(super) enum Instruction {
    // Loading and storing.
    Integer { to: Register, value: i64 },
    Boolean { to: Register, value: bool },
    Short { to: Register, text: ShortText },
    /// Loads one of [`Code::constants`].
    Constant { to: Register, index: u32 },
    Copy { to: Register, from: Operand },
    /// A copy that fails unless the value meets the requirement.
    Require { to: Register, from: Operand, requirement: Requirement },
    Clear(Row),
    Load { to: Register, address: Address },
    Store { address: Address, from: Operand },
    /// Moves a variable to a register, for the next instruction to change it in place. A `Store`
    /// follows that instruction, and after an error the machine itself puts the variable back.
    Borrow { to: Register, address: Address },
    /// Moves registers to the top of the spill stack.
    Spill(Row),
    /// Moves them back.
    Unspill(Row),
    /// Begins a call's part of the spill stack, which starts with so many arguments.
    OpenSpills { arguments: u32, variables: u32 },
    ClearSpills { first: u32, count: u32 },
    CloseSpills,

    // Arithmetic. `+` and `*` also join and repeat.
    Calculate { operator: Operator, to: Register, left: Operand, right: Operand },
    CalculateInteger { operator: Operator, to: Register, left: Operand, right: i64 },
    IntegerTimes { to: Register, left: i64, right: Operand },
    Negate { to: Register, from: Register },
    /// `list + [item]`.
    AddItem { to: Register, list: Operand, item: Operand },
    /// One `+` of `$v = $v + a + b`. An integer is added to `head` and anything else to `tail`,
    /// which starts as 0, so that `$v` is changed in place by a single `Add` at the end.
    AddLater { head: Register, tail: Register, right: Operand },

    // Lists, maps and texts. Each takes the values in its row.
    List { to: Register, items: Row },
    /// The row holds a key, its value, the next key, and so on.
    Map { to: Register, entries: Row },
    /// A map with the keys of one of the constants.
    Record { to: Register, values: Row, model: u32 },
    /// Quoted text with values in it.
    Format { to: Register, parts: Row },
    Item { to: Register, from: Operand, key: Operand },
    ItemAt { to: Register, from: Operand, index: i64 },
    Field { to: Register, from: Operand, key: ShortText },
    Slice { to: Register, from: Operand, first: Operand, last: Operand },
    SetItem { variable: Register, key: Operand, new: NewItem },
    SetField { variable: Register, key: ShortText, value: Operand },
    /// The keys are one of [`Code::paths`].
    SetPath { variable: Register, path: u32, new: NewItem },
    /// Empties an item that is about to be set, if `holder` has its value, so that the next
    /// instruction can change that in place. Not if the gap would outlast an error in a `TEST`.
    ReleaseItem { variable: Location, path: u32, holder: Register },

    // Shortcuts. Each does the work of the `skip` instructions after it, without sharing any list
    // on the way, or else does nothing.
    QuickGet(QuickGet),
    QuickSet(QuickSet),
    /// Jumps if `left % divisor == remainder` is `when`. It skips two.
    QuickRemainder { left: Register, divisor: u32, remainder: u32, when: bool, target: Target },

    // Jumps.
    Jump(Target),
    JumpIf { value: Register, when: bool, target: Target },
    Compare { left: Operand, right: Operand, test: JumpTest, target: Target },
    CompareInteger { left: Register, right: i64, test: JumpTest, target: Target },
    CompareShort { left: Operand, right: ShortText, test: JumpTest, target: Target },
    Contains { item: Operand, collection: Operand, when: bool, target: Target },

    // Loops. Each round takes a step, and `state` is the first of the loop's own registers.
    Step,
    /// Jumps back while the count in `state` lasts.
    CountDown { state: Register, target: Target },
    /// The state is the number, the last one and the step. It jumps out if there is no round.
    StartRange { state: Register, variable: Register, target: Target },
    /// Jumps back if there is another round.
    NextInRange { state: Register, variable: Register, target: Target },
    /// A faster `NextInRange` for a step of 1.
    NextInteger { state: Register, variable: Register, target: Target },
    /// The state is a list, a text or a map, and a position in it.
    NextItem { state: Register, variable: Register, target: Target },
    /// Counts the work of so many instructions before it.
    CountWork(u32),

    // Calls. A call of a defined function takes a step, and leaves its value or `Nothing` in `first`.
    Call { function: u32, first: Register, arguments: u32, needs_value: bool },
    /// For `sort` with a function, it skips the next instruction and does no more.
    CallByName { name: Operand, first: Register, arguments: u32, needs_value: bool },
    Builtin { builtin: Builtin, to: Register, count: u8, arguments: [Operand; 3] },
    /// Sorts a list by as many keys from the spill stack.
    SortBySpilled { to: Register, list: Operand },
    /// `used` registers are cleared.
    Return { value: Register, used: u8 },
    ReturnNothing { used: u8 },
    /// Ends a top-level statement.
    Finish,

    // Statements that act on the world outside the machine.
    Command(Command),
    /// A debugger may stop here. Code for an ordinary run has none.
    Stop(Scope),
}

/// Reads `root[first]`, or `root[first][second]`.
#[derive(Clone, Copy, Debug)]
pub(super) struct QuickGet {
    pub(super) to: Register,
    pub(super) root: Root,
    pub(super) first: Operand,
    pub(super) second: Option<Operand>,
    pub(super) skip: u8,
}

/// Sets `root[first]`, or `root[first][second]`.
#[derive(Clone, Copy, Debug)]
pub(super) struct QuickSet {
    pub(super) root: Root,
    pub(super) first: Operand,
    pub(super) second: Option<Operand>,
    pub(super) new: NewItem,
    pub(super) skip: u8,
}

#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub(super) enum Command {
    /// One of [`Code::data`].
    Data(u32),
    OpenBattle,
    OpenDuel,
    OpenTournament(Option<Operand>),
    End(Closing),
    Tank([Operand; 4]),
    Match([Operand; 4]),
    /// Finds an order's tank and runs the clock. `to` gets a number for the tank.
    FindTank { to: Register, time: Option<Register>, tank: Operand },
    Order { tank: Register, action: ActionSyntax<Register> },
    Wait([Operand; 1]),
    /// The tank, and the bot's name or path.
    Bot([Operand; 2]),
    Seed([Operand; 1]),
    Print(Operand),
    /// An `EXPECT` has failed.
    Fail { comparison: Option<(Comparator, [Register; 2])>, text: Option<Register> },
    Imagine,
    StopImagining,
    /// After an error, the registers from `name` on are cleared, and running goes on at the target.
    StartTest { name: Register, on_error: Target },
    PassTest,
}

/// Which code is running: a function's [index](crate::analysis::Callee), or the statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CodeId(pub(super) u32);

impl CodeId {
    pub(super) const STATEMENT: Self = Self(u32::MAX);
}

/// A function's body, or a top-level statement.
#[derive(Debug, Default)]
pub(super) struct Code {
    pub(super) instructions: Vec<Instruction>,
    /// The number of parameters. It is `None` for a statement, and for a function that is not defined.
    pub(super) parameters: Option<u32>,
    /// The function's name, if it is short.
    pub(super) short_name: Option<ShortText>,
    /// There is a site for each instruction.
    pub(super) sites: Vec<Site>,
    pub(super) constants: Vec<Value>,
    pub(super) paths: Vec<Vec<Operand>>,
    pub(super) data: Vec<Data<'static>>,
    /// The top-level variables that the first registers hold while a statement runs.
    pub(super) globals_in_registers: GlobalsInRegisters,
    /// See [`Bindings::bare_words`](crate::analysis::Bindings::bare_words).
    pub(super) bare_words: Vec<Span>,
    /// A bit for each of the first parameters to which the function assigns.
    pub(super) changed_parameters: u16,
    /// The local variables, if the code has stops.
    pub(super) locals: Vec<Local>,
}

/// The indices of top-level variables.
pub(super) type GlobalsInRegisters = SmallVec<[usize; 4]>;

/// The variables in scope at a stop, as the index of the innermost one in [`Code::locals`].
pub(super) type Scope = Option<u32>;

#[derive(Debug)]
pub(super) struct Local {
    pub(super) name: Rc<str>,
    pub(super) location: Location,
    /// The variables that were in scope before it.
    pub(super) outer: Scope,
}

/// The source of an instruction, for its errors.
#[derive(Clone, Debug)]
pub(super) struct Site {
    pub(super) span: Span,
    /// The extents of the operands, in the order in which they are written.
    pub(super) parts: SmallVec<[Extent; 2]>,
    /// The function that the instruction calls.
    pub(super) callee: Option<Rc<str>>,
}

impl Code {
    #[inline]
    pub(super) fn record(&self, constant: u32) -> &Map {
        let Value::Map(map) = &self.constants[constant as usize] else {
            unreachable!("it is a model")
        };
        map
    }

    #[inline]
    pub(super) fn path(&self, path: u32) -> &[Operand] {
        &self.paths[path as usize]
    }
}

impl Site {
    pub(super) fn part(&self, index: usize) -> Span {
        self.span.line.span(self.parts[index])
    }
}

impl Register {
    /// This register is never given out, so it can hold a value for a moment.
    pub(super) const LAST: Self = Self(u8::MAX);

    #[inline]
    pub(super) fn plus(self, offset: u8) -> Self {
        Self(self.0.wrapping_add(offset))
    }

    pub(super) fn read(self) -> Operand {
        Operand { register: self, is_last_use: false }
    }

    pub(super) fn take(self) -> Operand {
        Operand { register: self, is_last_use: true }
    }
}

impl From<Operand> for NewItem {
    #[inline]
    fn from(value: Operand) -> Self {
        Self { value, addend: None }
    }
}

impl Row {
    #[inline]
    pub(super) fn first(count: u8) -> Self {
        Self { first: Register(0), count }
    }

    pub(super) fn single(first: Register) -> Self {
        Self { first, count: 1 }
    }
}

impl JumpTest {
    /// The jump is taken if the comparison gives `when`.
    pub(super) fn new(comparator: Comparator, when: bool) -> Self {
        Self((comparator as u8) << 1 | u8::from(when))
    }

    #[inline]
    pub(super) fn comparator(self) -> Comparator {
        Comparator::ALL[usize::from(self.0 >> 1) % Comparator::ALL.len()]
    }

    #[inline]
    fn when(self) -> bool {
        self.0 & 1 == 1
    }

    /// The comparator that holds exactly when the jump is taken.
    pub(super) fn jumps_on(self) -> Comparator {
        use Comparator::{AtLeast, AtMost, Equal, Greater, In, Less, NotEqual, NotIn};
        match self.comparator() {
            comparator if self.when() => comparator,
            Equal => NotEqual,
            NotEqual => Equal,
            Less => AtLeast,
            AtLeast => Less,
            AtMost => Greater,
            Greater => AtMost,
            In => NotIn,
            NotIn => In,
        }
    }

    /// Whether the jump is taken, where the left side is ordered so against the right.
    #[inline]
    pub(super) fn is_met_by(self, ordering: Ordering) -> bool {
        self.comparator().holds(&ordering, &Ordering::Equal) == self.when()
    }
}

impl Instruction {
    /// Whether this is a call that fails if the function gives no value.
    #[inline]
    pub(super) fn needs_value(&self) -> bool {
        matches!(
            self,
            Self::Call { needs_value: true, .. } | Self::CallByName { needs_value: true, .. }
        )
    }

    pub(super) fn target(mut self) -> Option<Target> {
        self.target_mut().copied()
    }

    pub(super) fn target_mut(&mut self) -> Option<&mut Target> {
        match self {
            Self::Jump(target)
            | Self::JumpIf { target, .. }
            | Self::Compare { target, .. }
            | Self::CompareInteger { target, .. }
            | Self::CompareShort { target, .. }
            | Self::Contains { target, .. }
            | Self::QuickRemainder { target, .. }
            | Self::CountDown { target, .. }
            | Self::StartRange { target, .. }
            | Self::NextInRange { target, .. }
            | Self::NextInteger { target, .. }
            | Self::NextItem { target, .. }
            | Self::Command(Command::StartTest { on_error: target, .. }) => Some(target),
            _ => None,
        }
    }
}

const _: () = assert!(size_of::<Instruction>() == 16 && size_of::<Value>() == 16);
