//! The state that running a script changes.

use super::budget::Budget;
use super::random::Random;
use super::stack::{Stack, UnwindPoint};
use crate::diagnostic::Span;
use crate::interpreter::bytecode::{Address, CodeId, Location, Scope};
use crate::interpreter::cases::Cases;
use crate::interpreter::drivers::ScriptFiles;
use crate::interpreter::sink::Sink;
use crate::interpreter::value::Value;
use crate::syntax::Game;

/// What belongs to one machine.
#[derive(Clone, Debug)]
pub(super) struct State {
    pub(super) stack: Stack,
    pub(super) globals: Vec<Value>,
    pub(super) budget: Budget,
    pub(super) random: Random,
    /// The latest seed, and how many cases had begun before it. The bots' seeds derive from both.
    pub(super) seed: (i64, u64),
    /// What the machine plays, if it is a bot's.
    pub(super) bot_game: Option<Game>,
    pub(super) test: Option<RunningTest>,
    /// A buffer for building texts, most of which are short enough to need no memory of their own.
    pub(super) scratch: String,
    /// The latest stop of the statement and of each running call, outermost first.
    pub(super) stops: Vec<ReachedStop>,
    /// The machine can pause at a stop and go on later, since no Rust function is waiting for it.
    pub(super) can_resume: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ReachedStop {
    pub(super) code: CodeId,
    pub(super) scope: Scope,
    /// The debugger has given it this number.
    pub(super) number: usize,
}

#[derive(Clone, Debug)]
pub(super) struct RunningTest {
    pub(super) span: Span,
    pub(super) name: String,
    pub(super) on_error: UnwindPoint,
    /// The steps that the script had left when the test began.
    pub(super) outer_steps: u64,
}

/// What a script acts on.
pub(in crate::interpreter) struct World<'a, 'l> {
    pub(in crate::interpreter) cases: &'a mut Cases,
    pub(in crate::interpreter) sink: &'a mut Sink<'l>,
    pub(in crate::interpreter) files: &'a mut dyn ScriptFiles,
}

impl World<'_, '_> {
    /// The work of the cases, their bots and the sink since the last call.
    pub(super) fn take_work(&mut self) -> u64 {
        self.cases.take_work() + self.cases.take_work_of_bots() + self.sink.take_work()
    }
}

impl State {
    pub(super) fn variable_at(&mut self, location: Location) -> &mut Value {
        match location {
            Location::Register(register) => &mut self.stack[register],
            Location::Memory(address) => self.variable(address),
        }
    }

    pub(super) fn variable(&mut self, address: Address) -> &mut Value {
        match address {
            Address::Global(index) => &mut self.globals[index as usize],
            Address::Spilled(index) => &mut self.stack.spilled(index)[0],
        }
    }
}
