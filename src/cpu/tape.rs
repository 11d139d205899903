//! [`Code`] to a tape: steps that read and write registers.
//!
//! A register holds a value for every block of a batch. Registers are reused as soon as their value
//! is dead, the last freed first, so that a shader's working set stays in the first-level cache.

use super::fusion::{Fusion, MAX_OPERANDS};
use super::lanes::Lanes;
use super::plan::{Plan, Role};
use crate::compiler::ProbeId;
use crate::compiler::ir::{Axis, Code, Id, Input, Node, Op, Output, Scalar, TRUE};

/// Blocks that a step handles in straight-line code, and that leave a loop or skip a branch together.
pub const GROUP: usize = 2;
/// Blocks in a batch. More spread the cost of choosing each step, and fewer keep registers in the cache.
pub const BLOCKS: usize = 48;

/// A place in the machine's memory. It counts in bytes, to leave kernels no arithmetic to do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Register {
    start: u32,
    /// All ones, or 0 for a value that is the same everywhere, whose one group serves all.
    varies: u32,
}

impl Register {
    pub fn is_uniform(self) -> bool {
        self.varies == 0
    }

    #[inline(always)]
    pub fn within(self, memory: *mut Lanes, group: usize) -> *mut Lanes {
        memory
            .wrapping_byte_add(self.start as usize)
            .wrapping_byte_add((group * GROUP * size_of::<Lanes>()) & self.varies as usize)
    }

    /// The index of a block's lanes.
    #[inline(always)]
    pub fn at(self, block: usize) -> usize {
        self.start as usize / size_of::<Lanes>() + (block & self.varies as usize)
    }
}

#[derive(Debug)]
pub enum Step {
    Compute(Vec<Compute>),
    Sample {
        texture: usize,
        at: [Register; 3],
        to: [Option<Register>; 4],
    },
    Pick {
        to: Register,
        index: Register,
        options: Box<[Register]>,
    },
    /// Goes on with the groups that have the mask, or if none has, after the `Leave` at `end`.
    Enter {
        mask: Register,
        end: usize,
    },
    /// A loop's has its mask and where its `Enter` stands.
    Leave {
        again: Option<(Register, usize)>,
    },
    Probe {
        probe: ProbeId,
        when: Register,
        values: Box<[(Register, Scalar)]>,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Compute {
    pub work: Work,
    pub to: Register,
    pub from: [Register; MAX_OPERANDS],
}

#[derive(Clone, Copy, Debug)]
pub enum Work {
    Op(Op),
    Fused(Fusion),
    Derivative(Axis),
}

#[derive(Debug, Default)]
pub struct Tape {
    pub steps: Vec<Step>,
    pub constants: Vec<(Register, u32)>,
    pub inputs: Vec<(Input, Register)>,
    /// If there are loops: the lanes that are in use. The others hold anything, and must not turn.
    pub wanted: Option<Register>,
    outputs: Vec<(Output, Register)>,
    /// How many entries of memory the constants and registers take.
    pub len: usize,
}

impl Tape {
    pub fn new(code: &Code) -> Self {
        let plan = Plan::new(code);
        let mut writer = Writer {
            code,
            plan: &plan,
            tape: Self::default(),
            homes: vec![Register::default(); code.len()],
            free: Default::default(),
            open: Vec::new(),
        };
        writer.write();
        writer.tape
    }

    pub fn output(&self, wanted: Output) -> Option<Register> {
        self.outputs.iter().find(|&&(output, _)| output == wanted).map(|&(_, register)| register)
    }

    /// A flag that is not constantly false.
    pub fn flag(&self, wanted: Output) -> Option<Register> {
        self.output(wanted).filter(|&register| !self.constants.contains(&(register, 0)))
    }
}

struct Writer<'a> {
    code: &'a Code,
    plan: &'a Plan,
    tape: Tape,
    homes: Vec<Register>,
    /// Those that vary, and those that do not.
    free: [Vec<Register>; 2],
    /// For each open region, where its `Enter` stands and whether it repeats.
    open: Vec<(usize, bool)>,
}

impl Writer<'_> {
    fn write(&mut self) {
        let code = self.code;
        for (id, bits) in code.iter().filter_map(|(id, _)| Some((id, code.constant(id)?))) {
            let register = self.allocate(id);
            self.tape.constants.push((register, bits));
        }
        for (input, id) in code.inputs() {
            let register = self.allocate(id);
            self.tape.inputs.push((input, register));
        }
        self.tape.wanted = code.iter().any(|(_, node)| matches!(node, Node::Loop { .. })).then(|| self.fresh(true));

        for (id, node) in code.iter().filter(|&(id, node)| !node.is_leaf() && self.plan.is_computed(id)) {
            // A step reads a block before it writes it, so its result may take an operand's place.
            for register in self.plan.deaths[id.index()].iter().map(|dead| self.homes[dead.index()]) {
                self.free[usize::from(register.is_uniform())].push(register);
            }
            self.node(id, node);
        }
        self.tape.outputs = code.outputs.iter().map(|&(output, id)| (output, self.home(id))).collect();
    }

    fn fresh(&mut self, varies: bool) -> Register {
        let start = (self.tape.len * size_of::<Lanes>()) as u32;
        // The spare block takes what a scatter spills, and keeps registers out of the same cache sets.
        self.tape.len += if varies { BLOCKS + 1 } else { GROUP };
        Register { start, varies: u32::from(varies).wrapping_neg() }
    }

    fn allocate(&mut self, id: Id) -> Register {
        if self.plan.holder[id.index()] == id {
            let varies = self.plan.varies[id.index()];
            self.homes[id.index()] = self.free[usize::from(!varies)].pop().unwrap_or_else(|| self.fresh(varies));
        }
        self.home(id)
    }

    fn home(&self, id: Id) -> Register {
        self.homes[self.plan.holder[id.index()].index()]
    }

    fn node(&mut self, id: Id, node: &Node) {
        if let Role::Fused(fusion, operands) = self.plan.roles[id.index()] {
            return self.compute(Work::Fused(fusion), id, operands.into_iter().flatten());
        }
        match *node {
            Node::Op(op, operands) => self.compute(Work::Op(op), id, operands),
            Node::Var(initial) => self.compute(Work::Op(Op::Copy), id, [initial]),
            Node::Derivative(axis, of) => self.compute(Work::Derivative(axis), id, [of]),
            Node::Set { var, value, when } => self.set(var, value, when),
            Node::Sample { texture, at } => {
                let (at, mut to) = (at.map(|id| self.home(id)), [None; 4]);
                for (channel_id, node) in self.code.after(id) {
                    let &Node::Channel(_, channel) = node else { break };
                    to[channel] = Some(self.allocate(channel_id));
                }
                self.tape.steps.push(Step::Sample { texture, at, to });
            }
            Node::Pick { index, ref options } => {
                let (index, options) = (self.home(index), options.iter().map(|&id| self.home(id)).collect());
                let to = self.allocate(id);
                self.tape.steps.push(Step::Pick { to, index, options });
            }
            Node::Probe { probe, when, ref values } => {
                let values = values.iter().map(|&id| (self.home(id), self.code.scalar(id))).collect();
                self.tape.steps.push(Step::Probe { probe, when: self.home(when), values });
            }
            Node::Guard(mask) => self.enter(self.home(mask), false),
            Node::Loop { running, .. } => {
                let running = self.home(running);
                if let Some(wanted) = self.tape.wanted.filter(|_| !running.is_uniform()) {
                    self.push(Work::Op(Op::And), running, &[running, wanted]);
                }
                self.enter(running, true);
            }
            Node::End => self.leave(),
            Node::Channel(..) | Node::Const(_) | Node::Uniform(_) | Node::Input(_) => {}
        }
    }

    fn compute(&mut self, work: Work, id: Id, operands: impl IntoIterator<Item = Id>) {
        let from: Vec<Register> = operands.into_iter().map(|operand| self.home(operand)).collect();
        let to = self.allocate(id);
        self.push(work, to, &from);
    }

    fn set(&mut self, var: Id, value: Id, when: Id) {
        let [var, value, mask] = [var, value, when].map(|id| self.home(id));
        if self.code.constant(when) != Some(TRUE) {
            self.push(Work::Op(Op::Select), var, &[mask, value, var]);
        } else if value != var {
            self.push(Work::Op(Op::Copy), var, &[value]);
        }
    }

    fn push(&mut self, work: Work, to: Register, operands: &[Register]) {
        let compute = Compute { work, to, from: std::array::from_fn(|index| *operands.get(index).unwrap_or(&to)) };
        match self.tape.steps.last_mut() {
            Some(Step::Compute(run)) => run.push(compute),
            _ => self.tape.steps.push(Step::Compute(vec![compute])),
        }
    }

    fn enter(&mut self, mask: Register, repeats: bool) {
        self.open.push((self.tape.steps.len(), repeats));
        self.tape.steps.push(Step::Enter { mask, end: 0 });
    }

    fn leave(&mut self) {
        let ((start, repeats), here) = (self.open.pop().expect("an end closes a region"), self.tape.steps.len());
        let Step::Enter { mask, end } = &mut self.tape.steps[start] else {
            unreachable!("a region starts by entering")
        };
        *end = here;
        let again = repeats.then_some((*mask, start));
        self.tape.steps.push(Step::Leave { again });
    }
}
