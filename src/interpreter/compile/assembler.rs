//! Collects instructions with their places in the source, and resolves jumps.

use std::rc::Rc;

use super::narrow;
use crate::diagnostic::Span;
use crate::interpreter::bytecode::{Code, Instruction, Operand, Site, Target};
use crate::interpreter::value::Value;

/// Work is counted after so many instructions. A step pays for fewer.
const WORK_INTERVAL: u32 = 32;
/// A branch of so many instructions counts its own work, or it would be charged when it is skipped.
const LONG_BRANCH: u32 = 16;

/// Most top-level statements have fewer instructions.
const USUAL_LENGTH: usize = 12;

/// A place to jump to. Until [`Assembler::finish`], it stands where a [`Target`] will.
#[derive(Clone, Copy)]
pub(super) struct Label(pub(super) Target);

/// How much had been assembled at some time.
#[derive(Clone, Copy)]
pub(super) struct Point {
    instruction: usize,
    labels: usize,
}

pub(super) struct Assembler {
    pub(super) code: Code,
    labels: Vec<Target>,
    /// The instructions that may have run since the latest [`Instruction::CountWork`].
    pub(super) uncounted: u32,
}

impl Default for Assembler {
    fn default() -> Self {
        let code = Code {
            instructions: Vec::with_capacity(USUAL_LENGTH),
            sites: Vec::with_capacity(USUAL_LENGTH),
            ..Code::default()
        };
        Self { code, labels: Vec::new(), uncounted: 0 }
    }
}

impl Assembler {
    pub(super) fn emit(&mut self, instruction: Instruction, span: &Span) {
        self.emit_with(instruction, span, []);
    }

    /// `parts` are the spans of its operands.
    pub(super) fn emit_with<'s>(
        &mut self,
        instruction: Instruction,
        span: &Span,
        parts: impl IntoIterator<Item = &'s Span>,
    ) {
        let parts = parts.into_iter().map(|part| part.extent).collect();
        self.uncounted += 1;
        self.code.instructions.push(instruction);
        self.code.sites.push(Site { span: span.clone(), parts, callee: None });
    }

    /// Notes which function the last instruction calls.
    pub(super) fn name_callee(&mut self, name: &Rc<str>) {
        self.code.sites.last_mut().expect("there is a call").callee = Some(name.clone());
    }

    pub(super) fn last(&self) -> Option<Instruction> {
        self.code.instructions.last().copied()
    }

    /// A jump to the last instruction then leads to the new one.
    pub(super) fn insert_before_last(&mut self, instruction: Instruction, span: &Span) {
        self.emit(instruction, span);
        let last = self.code.instructions.len() - 1;
        self.code.instructions.swap(last - 1, last);
        self.code.sites.swap(last - 1, last);
    }

    pub(super) fn point(&self) -> Point {
        Point { instruction: self.code.instructions.len(), labels: self.labels.len() }
    }

    /// Moves the last so many instructions back to a point, ahead of the labels made since then.
    pub(super) fn move_back(&mut self, count: usize, point: Point) {
        self.code.instructions[point.instruction..].rotate_right(count);
        self.code.sites[point.instruction..].rotate_right(count);
        for label in &mut self.labels[point.labels..] {
            *label = label.saturating_add(narrow(count));
        }
    }

    /// Keeps a loop with a huge body from taking far more time than its steps tell.
    pub(super) fn count_work_if_due(&mut self, span: &Span) {
        self.count_work_from(WORK_INTERVAL, span);
    }

    /// Begins code that may be jumped over, and gives what [`Self::end_branch`] needs.
    pub(super) fn begin_branch(&mut self) -> u32 {
        std::mem::take(&mut self.uncounted)
    }

    pub(super) fn end_branch(&mut self, uncounted_before: u32, span: &Span) {
        self.count_work_from(LONG_BRANCH, span);
        self.uncounted += uncounted_before;
    }

    fn count_work_from(&mut self, least: u32, span: &Span) {
        if self.uncounted >= least {
            self.emit(Instruction::CountWork(self.uncounted), span);
            self.uncounted = 0;
        }
    }

    pub(super) fn constant(&mut self, value: Value) -> u32 {
        self.code.constants.push(value);
        narrow(self.code.constants.len() - 1)
    }

    pub(super) fn path(&mut self, keys: Vec<Operand>) -> u32 {
        self.code.paths.push(keys);
        narrow(self.code.paths.len() - 1)
    }

    pub(super) fn label(&mut self) -> Label {
        self.labels.push(Target::MAX);
        Label(narrow(self.labels.len() - 1))
    }

    /// Makes the label lead to the next instruction.
    pub(super) fn place(&mut self, Label(label): Label) {
        self.labels[label as usize] = narrow(self.code.instructions.len());
    }

    pub(super) fn jump(&mut self, Label(label): Label, span: &Span) {
        self.emit(Instruction::Jump(label), span);
    }

    /// Resolves the labels. A jump to a `Return` becomes one.
    pub(super) fn finish(mut self) -> Code {
        let instructions = &mut self.code.instructions;
        for target in instructions.iter_mut().filter_map(Instruction::target_mut) {
            *target = self.labels[*target as usize];
        }
        for index in 0..instructions.len() {
            if let Instruction::Jump(target) = instructions[index]
                && let leave @ Instruction::Return { .. } = instructions[target as usize]
            {
                instructions[index] = leave;
            }
        }
        self.code
    }
}
