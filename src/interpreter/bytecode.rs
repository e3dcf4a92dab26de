//! The code that the compiler makes and the machine runs.
//!
//! A call sees a window of 256 registers, which starts at its arguments. Whatever does not fit
//! there, and each top-level variable that a function uses, has an [`Address`] instead.
//!
//! A register that is not in use holds a plain value or a constant text. Otherwise it would keep a
//! list shared, and the next change to that list would copy it.

use std::rc::Rc;

use smallvec::SmallVec;

use super::value::{Map, ShortText, Value};
use crate::analysis::builtins::Builtin;
use crate::diagnostic::{Extent, Locate, Span};
use crate::syntax::{ActionSyntax, Closing, Comparator, Data};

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

/// A variable that the inner loop can reach.
#[derive(Clone, Copy, Debug)]
pub(super) enum Root {
    Register(Register),
    Global(u16),
}

/// The index of an instruction.
pub(super) type Target = u32;

/// When a comparison jumps: a bit each for less, equal and greater. The next three tell how it
/// is written, for errors, and the highest whether it jumps to a [`Instruction::Step`].
#[derive(Clone, Copy, Debug)]
pub(super) struct JumpTest(u8);

/// What a value must be for the statement that has just computed it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Requirement {
    Integer,
    RepeatCount,
    LoopStep,
    List,
    /// A list, a text or a map.
    Indexable,
    /// A list of so many items.
    Length(u32),
    NewTank,
    Player,
    Move,
}

/// What becomes of a call's value.
#[derive(Clone, Copy, Debug)]
pub(super) enum Delivery {
    /// A value is needed, so a missing one is an error.
    Needed(Register),
    IfAny(Register),
    Dropped,
}

/// `to` is the register that gets the result. An instruction that fails leaves it as it was.
#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub(super) enum Instruction {
    // Loading and storing.
    Integer { to: Register, value: i64 },
    Boolean { to: Register, value: bool },
    Short { to: Register, text: ShortText },
    /// From [`Code::constants`].
    Constant { to: Register, index: u32 },
    Copy { to: Register, from: Operand },
    /// A copy that fails unless the value meets the requirement.
    Require { to: Register, from: Operand, requirement: Requirement },
    Clear(Row),
    Load { to: Register, address: Address },
    Store { address: Address, from: Operand },
    /// Moves a variable to a register, for the next instruction to change it in place.
    Borrow { to: Register, address: Address },
    /// Follows that instruction, and runs even if it fails.
    GiveBack { address: Address, from: Register },
    /// Moves registers to the top of the spill stack.
    Spill(Row),
    /// Moves them back.
    Unspill(Row),
    /// Begins a call's part of the spill stack, which starts with so many arguments.
    OpenSpills { arguments: u32, variables: u32 },
    ClearSpills { first: u32, count: u32 },
    CloseSpills,

    // Arithmetic. `+` and `*` also join and repeat.
    Add { to: Register, left: Operand, right: Operand },
    Subtract { to: Register, left: Operand, right: Operand },
    Multiply { to: Register, left: Operand, right: Operand },
    Divide { to: Register, left: Operand, right: Operand },
    Remainder { to: Register, left: Operand, right: Operand },
    AddInteger { to: Register, left: Operand, right: i64 },
    SubtractInteger { to: Register, left: Operand, right: i64 },
    MultiplyInteger { to: Register, left: Operand, right: i64 },
    DivideInteger { to: Register, left: Operand, right: i64 },
    RemainderInteger { to: Register, left: Operand, right: i64 },
    IntegerTimes { to: Register, left: i64, right: Operand },
    /// Under an even number of minus signs it only checks the integer.
    Negate { to: Register, from: Register, is_odd: bool },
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
    SetItem { variable: Register, key: Operand, value: Operand },
    SetField { variable: Register, key: ShortText, value: Operand },
    /// The keys are one of [`Code::paths`].
    SetPath { variable: Register, path: u32, value: Operand },
    /// Sets the item to `left + right`, in place if `left` is that item.
    SetPathToSum { variable: Register, path: u32, left: Operand, right: Operand },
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
    /// Also `>=`. The test tells whether to jump.
    Less { left: Operand, right: Operand, test: JumpTest, target: Target },
    /// Also `>`.
    AtMost { left: Operand, right: Operand, test: JumpTest, target: Target },
    /// Also `!=`.
    Equal { left: Operand, right: Operand, test: JumpTest, target: Target },
    LessInteger { left: Register, right: i64, test: JumpTest, target: Target },
    AtMostInteger { left: Register, right: i64, test: JumpTest, target: Target },
    EqualInteger { left: Register, right: i64, test: JumpTest, target: Target },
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
    /// The same for a step of 1.
    NextInteger { state: Register, variable: Register, target: Target },
    /// The state is a list, a text or a map, and a position in it.
    NextItem { state: Register, variable: Register, target: Target },
    /// Counts the work of so many instructions before it.
    CountWork(u32),

    // Calls. That of a defined function takes a step.
    /// Fails as the call would, before its arguments are evaluated.
    CheckCall { function: u32, arguments: u32 },
    Call { function: u32, first: Register, arguments: u32, result: Delivery },
    /// For `sort` with a function, it skips the next instruction and does no more.
    CallByName { name: Operand, first: Register, arguments: u32, result: Delivery },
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

/// Sets such an item to `value`, or to `value + addend`.
#[derive(Clone, Copy, Debug)]
pub(super) struct QuickSet {
    pub(super) root: Root,
    pub(super) first: Operand,
    pub(super) second: Option<Operand>,
    pub(super) value: Operand,
    pub(super) addend: Option<Operand>,
    pub(super) skip: u8,
}

#[derive(Clone, Copy, Debug)]
#[rustfmt::skip]
pub(super) enum Command {
    /// One of [`Code::data`].
    Data(u32),
    OpenBattle,
    OpenDuel,
    OpenTournament(Option<Register>),
    End(Closing),
    Tank([Operand; 4]),
    Match([Operand; 4]),
    /// Finds an order's tank and runs the clock. `to` gets a number for the tank.
    FindTank { to: Register, time: Option<Register>, tank: Operand },
    Order { tank: Register, action: ActionSyntax<Register> },
    Wait(Register),
    /// The tank, and the bot's name or path.
    Bot([Operand; 2]),
    Seed(Register),
    Print(Operand),
    /// An `EXPECT` has failed.
    Fail { comparison: Option<(Comparator, [Register; 2])>, text: Option<Register> },
    Imagine,
    StopImagining,
    /// After an error, the registers from `name` on are cleared, and running goes on at the target.
    StartTest { name: Register, on_error: Target },
    PassTest,
}

/// A function's body, or a top-level statement.
#[derive(Debug, Default)]
pub(super) struct Code {
    /// Filled up to a power of two.
    pub(super) instructions: Vec<Instruction>,
    /// `None` if this stands for a function that is not defined.
    pub(super) parameters: Option<u32>,
    /// For each instruction.
    pub(super) sites: Vec<Site>,
    pub(super) constants: Vec<Value>,
    pub(super) paths: Vec<Vec<Operand>>,
    pub(super) data: Vec<Data<'static>>,
    /// The top-level variables that the first registers hold while a statement runs.
    pub(super) globals_in_registers: Vec<usize>,
    /// See [`Bindings::bare_words`](crate::analysis::Bindings::bare_words).
    pub(super) bare_words: Vec<Span>,
    /// A bit for each of the first parameters to which the function assigns.
    pub(super) changed_parameters: u16,
    /// The local variables, if the code has stops.
    pub(super) locals: Vec<Local>,
}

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
    /// The function that it calls.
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

impl Row {
    pub(super) fn single(first: Register) -> Self {
        Self { first, count: 1 }
    }
}

impl JumpTest {
    /// The jump is taken if the comparison gives `when`.
    pub(super) fn new(comparator: Comparator, when: bool) -> Self {
        let holds = match comparator {
            Comparator::Less => 0b001,
            Comparator::Equal => 0b010,
            Comparator::AtMost => 0b011,
            Comparator::Greater => 0b100,
            Comparator::NotEqual => 0b101,
            Comparator::AtLeast => 0b110,
            Comparator::In | Comparator::NotIn => unreachable!("they have their own instruction"),
        };
        Self((comparator as u8) << 3 | if when { holds } else { holds ^ 0b111 })
    }

    pub(super) fn comparator(self) -> Comparator {
        Comparator::ALL[usize::from(self.0 >> 3 & 0b111)]
    }

    pub(super) fn lead_to_step(&mut self) {
        self.0 |= 1 << 7;
    }

    #[inline]
    pub(super) fn leads_to_step(self) -> bool {
        self.0 >> 7 == 1
    }

    #[inline]
    pub(super) fn jumps_on(self, ordering: std::cmp::Ordering) -> bool {
        self.0 >> (ordering as i8 + 1) & 1 == 1
    }

    /// Whether less and greater differ to it.
    #[inline]
    pub(super) fn needs_order(self) -> bool {
        (self.0 ^ self.0 >> 2) & 1 == 1
    }

    /// For a test that needs no order.
    #[inline]
    pub(super) fn jumps_if_equal(self, is_equal: bool) -> bool {
        self.0 >> u8::from(is_equal) & 1 == 1
    }
}

impl Instruction {
    pub(super) fn test_mut(&mut self) -> Option<&mut JumpTest> {
        match self {
            Self::Less { test, .. }
            | Self::AtMost { test, .. }
            | Self::Equal { test, .. }
            | Self::LessInteger { test, .. }
            | Self::AtMostInteger { test, .. }
            | Self::EqualInteger { test, .. } => Some(test),
            _ => None,
        }
    }

    pub(super) fn target_mut(&mut self) -> Option<&mut Target> {
        match self {
            Self::Jump(target)
            | Self::JumpIf { target, .. }
            | Self::Less { target, .. }
            | Self::AtMost { target, .. }
            | Self::Equal { target, .. }
            | Self::LessInteger { target, .. }
            | Self::AtMostInteger { target, .. }
            | Self::EqualInteger { target, .. }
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
