//! The statements that act on cases or print: their fields are checked, and the cases do the rest.

use super::errors;
use super::execute::{Execution, InstructionError, InstructionResult, Pause};
use super::random::Random;
use super::state::World;
use super::test_block;
use crate::analysis::Misplaced;
use crate::cases::{CaseLine, unknown_move};
use crate::diagnostic::{Diagnostic, Span};
use crate::interpreter::bytecode::{Command, Operand, Register};
use crate::interpreter::cases::OrderedTank;
use crate::interpreter::event::ScriptEvent;
use crate::interpreter::outcome::Outcome;
use crate::interpreter::value::{Text, Value, cost};
use crate::language::{Prose, msg, tr};
use crate::solvers::tournament::Move;
use crate::syntax::{
    ActionSyntax, Closing, Data, Game, Player, Side, Spanned, TankLine, check_name,
};

/// The work of a command, about.
const COMMAND: usize = cost::ALLOCATION;
/// The work of checking the fields of a computed match.
const MATCH: usize = 5 * cost::ALLOCATION;
/// The work of finding a bot's file and making its machine, about.
const NEW_BOT: usize = 250 * cost::ALLOCATION;

pub(super) const TANK_NAME: Prose = msg!("a tank's name");
const BOT_NAME: Prose = msg!("a bot's name or path");
pub(super) const PLAYER_NAME: Prose = msg!("a player's number or name");

impl Execution<'_, '_, '_> {
    pub(super) fn command(&mut self, command: Command) -> InstructionResult {
        let span = &self.site.span;
        self.meter().spend(COMMAND)?;
        match command {
            Command::End(_)
            | Command::OpenBattle
            | Command::OpenDuel
            | Command::OpenTournament(_)
                if self.world.cases.is_imagining() =>
            {
                return Err(Misplaced::BoundaryInImagine.at(span).into());
            }
            Command::Bot(_) if self.world.cases.is_imagining() => {
                return Err(Misplaced::BotInImagine.at(span).into());
            }
            Command::Data(index) => self.data(&self.code.data[index as usize])?,
            Command::OpenBattle => {
                self.world.cases.statement(CaseLine::Open(Game::Battle), span, self.world.sink)?;
            }
            Command::OpenDuel => {
                self.world.cases.statement(CaseLine::OpenDuel, span, self.world.sink)?;
            }
            Command::OpenTournament(players) => {
                let players =
                    players.map(|players| self.number(players.register, 0)).transpose()?;
                self.world.cases.open_tournament(players, span, self.world.sink)?;
            }
            Command::End(closing) => self.world.cases.end(closing, span, self.world.sink)?,
            Command::Tank(fields) => self.tank(fields)?,
            Command::Match(fields) => self.rps_match(fields)?,
            Command::FindTank { to, time, tank } => self.find_tank(to, time, tank)?,
            Command::Order { tank, action } => self.order(tank, action)?,
            Command::Wait([seconds]) => {
                self.world.cases.wait(self.number(seconds.register, 0)?, span, self.world.sink)?;
            }
            Command::Bot(fields) => self.bot(fields)?,
            Command::Seed([seed]) => {
                self.state.seed = (self.integer(seed.register, 0)?, self.world.cases.begun());
                self.state.random = Random::seeded(self.state.seed.0);
            }
            Command::Print(value) => self.print(value)?,
            Command::Fail { comparison, text } => {
                let stack = &self.state.stack;
                let comparison = comparison
                    .map(|(comparator, sides)| (comparator, sides.map(|side| &stack[side])));
                let text = text.map(|register| &stack[register]);
                return Err(errors::expectation_failed(self.site, comparison, text).into());
            }
            Command::Imagine => self.world.cases.imagine(span)?,
            Command::StopImagining => self.world.cases.stop_imagining(),
            Command::StartTest { name, on_error } => {
                test_block::start(self.site, name, on_error, self.state, self.world)?;
            }
            Command::PassTest => {
                // A bot may still fail the test while its battle closes.
                if self.world.cases.open_game().is_some() {
                    self.world.cases.end(Closing::Quiet, span, self.world.sink)?;
                }
                let test = self.state.test.take().expect("a test is running");
                test_block::pass(&test, self.state, self.world)?;
            }
        }
        self.state.budget.meter.spend_large(self.world.take_work())?;
        if self.world.cases.awaited_second().is_some() {
            if let Command::Data(_) = command {
                self.state.stack.repeat_instruction();
            }
            return Err(InstructionError::Pause(Pause::Clock));
        }
        Ok(())
    }

    fn data(&mut self, data: &Data) -> InstructionResult {
        let Span { line, extent } = &self.site.span;
        Ok(self.world.cases.data(data, line, *extent, self.world.sink)?)
    }

    fn tank(&mut self, [name, x, y, facing]: [Operand; 4]) -> InstructionResult {
        let name = self.fetch(name);
        let name = self.text(&name, 0, TANK_NAME)?;
        // The name must be one that could have been typed, or the battle could not be exported.
        check_name(&name, &self.site.part(0))?;
        self.data(&Data::Tank(TankLine {
            name: self.field((&*name).into(), 0),
            x: self.number(x.register, 1)?,
            y: self.number(y.register, 2)?,
            facing: self.number(facing.register, 3)?,
        }))
    }

    fn rps_match(&mut self, fields: [Operand; 4]) -> InstructionResult {
        self.meter().spend(MATCH)?;
        let values = fields.map(|field| self.fetch(field));
        let texts = values.each_ref().map(Value::as_text);
        let side = |at: usize| -> Result<_, Diagnostic> {
            Ok(Side {
                player: self
                    .field(player(&values[at], texts[at].as_ref(), &self.site.part(at))?, at),
                shows: self.field(rps_move(&values[at + 1], || self.site.part(at + 1))?, at + 1),
            })
        };
        self.data(&Data::Match([side(0)?, side(2)?]))
    }

    fn find_tank(
        &mut self,
        to: Register,
        time: Option<Register>,
        tank: Operand,
    ) -> InstructionResult {
        let (time, tank) = (time.map(|time| self.number(time, 1)).transpose()?, self.fetch(tank));
        let name = self.text(&tank, 0, TANK_NAME)?;
        let name = self.field((&*name).into(), 0);
        let OrderedTank(number) =
            self.world.cases.begin_computed_order(time, &name, &self.site.span, self.world.sink)?;
        self.set(to, Value::Integer(number))
    }

    fn order(&mut self, tank: Register, action: ActionSyntax<Register>) -> InstructionResult {
        let Value::Integer(tank) = self.state.stack[tank] else {
            unreachable!("the order has found its tank")
        };
        let value = action.try_map(|&angle| match &self.state.stack[angle] {
            &Value::Integer(degrees) => Ok(self.field(degrees, 0)),
            other => Err(errors::not_an_angle(&self.site.part(0), other)),
        })?;
        let (action, line) =
            (Spanned { value, extent: self.site.span.extent }, &self.site.span.line);
        Ok(self.world.cases.computed_action(OrderedTank(tank), action, line, self.world.sink)?)
    }

    fn bot(&mut self, fields: [Operand; 2]) -> InstructionResult {
        let ([name, source], span) = (fields.map(|field| self.fetch(field)), &self.site.span);
        let (name, source) = (self.text(&name, 0, TANK_NAME)?, self.text(&source, 1, BOT_NAME)?);
        let field = self.field((&*name).into(), 0);
        let World { cases, sink, files } = self.world;
        let tank = cases.tank_for_bot(&field, span, sink)?;
        // Taking the seed from the script's own numbers would let the order of the lines matter.
        let (seed, earlier_cases) = self.state.seed;
        let seed = Random::one_way_seed(seed, &[cases.begun() - earlier_cases, tank.0.into()]);
        let driver = files.start_bot(&source, &self.site.part(1), &name, seed)?;
        let meter = &mut self.state.budget.meter;
        meter.spend_large(cases.take_work_of_bots())?;
        meter.spend(NEW_BOT)?;
        Ok(cases.hand_over(tank, (&source, driver), span, meter, sink)?)
    }

    fn print(&mut self, value: Operand) -> InstructionResult {
        let (value, mut text) = (self.fetch(value), String::new());
        if matches!(value, Value::Nothing) {
            return Ok(());
        }
        value.print_to(&mut text, self.meter())?;
        self.meter().spend(text.len() * cost::CHARACTER)?;
        if let Some(turn) = self.world.cases.turn_mut() {
            turn.print(&text, &self.site.span);
            return Ok(());
        }
        self.world.sink.event(ScriptEvent::Printing(&value, &self.site.span))?;
        Ok(self.world.sink.outcome(&Outcome::Print(text))?)
    }

    fn field<T>(&self, value: T, part: usize) -> Spanned<T> {
        Spanned { value, extent: self.site.parts[part] }
    }

    fn text<'v>(
        &self,
        value: &'v Value,
        part: usize,
        wanted: Prose,
    ) -> Result<Text<'v>, Diagnostic> {
        value.as_text().ok_or_else(|| errors::wrong_type(&self.site.part(part), wanted, value))
    }

    fn number(&self, register: Register, part: usize) -> Result<Spanned<i64>, Diagnostic> {
        Ok(self.field(self.integer(register, part)?, part))
    }
}

/// `text` is the value as a text, if it is one.
fn player<'v>(
    value: &Value,
    text: Option<&'v Text>,
    span: &Span,
) -> Result<Player<'v>, Diagnostic> {
    match (value, text.map(|text| &**text)) {
        (&Value::Integer(number), _) => Ok(Player::Number(number)),
        (_, Some(name)) => check_name(name, span).map(|()| Player::Name(name.into())),
        _ => Err(errors::wrong_type(span, PLAYER_NAME, value)),
    }
}

pub(super) fn rps_move(value: &Value, span: impl FnOnce() -> Span) -> Result<Move, Diagnostic> {
    match value.as_text() {
        Some(text) => Move::named(text.utf8()).ok_or_else(|| unknown_move(&text, span())),
        None => Err(errors::wrong_type(&span(), tr!("a move"), value)),
    }
}
