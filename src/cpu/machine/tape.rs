//! [`Code`] to a tape: instructions that read and write registers.
//!
//! Registers are reused as soon as their value is dead, the last freed first, so that a shader's
//! working set stays in the first-level cache.

use rustc_hash::FxHashMap;

use super::fusion::{Fusion, MAX_BROADCAST, MAX_OPERANDS};
use super::liveness::{Liveness, Role};
use super::opcode::{Opcode, in_opcodes};
use super::register::Register;
use super::select::{Broadcast, Match};
use crate::compiler::ProbeId;
use crate::compiler::ir::{Axis, Code, Id, Input, Node, Output, Scalar, TRUE};

#[derive(Debug)]
pub enum Instruction {
    /// Arithmetic with no region or texture read in between.
    Compute(Vec<Compute>),
    /// Reads a texture at u, v and a mip level, into the channels that are wanted.
    Sample {
        texture: usize,
        at: [Register; 3],
        to: [Option<Register>; 4],
    },
    /// Takes each lane's value from the register that its index chooses.
    Pick {
        to: Register,
        index: Register,
        options: Box<[Register]>,
    },
    /// A `Pick` among constants.
    LookUp {
        to: Register,
        index: Register,
        table: Box<[u32]>,
    },
    /// Starts a guard or a loop's iteration with the groups in which some lane has the mask. If there are none, it
    /// jumps to the `Leave` at `end`.
    Enter {
        mask: Register,
        end: usize,
    },
    /// Ends a region. For a loop, `again` holds the mask of lanes that go round again, and the index of its `Enter`.
    Leave {
        again: Option<(Register, usize)>,
    },
    Probe {
        probe: ProbeId,
        when: Register,
        values: Box<[(Register, Scalar)]>,
    },
}

impl Instruction {
    /// Roughly how many arithmetic operations take as long, for one lane.
    #[inline(always)]
    pub fn cost(&self) -> usize {
        match self {
            Self::Compute(run) => run.len(),
            Self::Sample { .. } => 48,
            Self::Pick { .. } | Self::LookUp { .. } => 16,
            Self::Enter { .. } | Self::Leave { .. } | Self::Probe { .. } => 1,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Compute {
    pub operation: Operation,
    pub to: Register,
    /// Operands that are loaded for each block.
    pub from: [Register; MAX_OPERANDS],
    /// Uniform operands, which are loaded once and stay in the processor's registers.
    pub broadcast: [Register; MAX_BROADCAST],
}

impl Compute {
    /// The operands that the operation does not read are set to `to`, since any register will do.
    fn new(operation: Operation, to: Register, operands: impl IntoIterator<Item = Register>) -> Self {
        let mut operands = operands.into_iter();
        Self {
            operation,
            to,
            from: std::array::from_fn(|_| operands.next().unwrap_or(to)),
            broadcast: [to; MAX_BROADCAST],
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Operation {
    Op(Opcode),
    Fused(Fusion),
    Derivative(Axis),
}

#[derive(Debug, Default)]
pub struct Tape {
    pub instructions: Vec<Instruction>,
    /// The register of each constant, by its bits.
    pub constants: FxHashMap<u32, Register>,
    pub inputs: Vec<(Input, Register)>,
    /// If there are loops: a mask of the lanes that are in use. The others hold garbage, and must not keep a loop
    /// going.
    pub used_lanes: Option<Register>,
    outputs: Vec<(Output, Register)>,
    /// How many blocks of memory the constants and registers take.
    pub len: usize,
}

impl Tape {
    pub fn new(code: &Code) -> Self {
        Self::of_opcodes(&in_opcodes(code))
    }

    pub(super) fn of_opcodes(code: &Code<Opcode>) -> Self {
        let liveness = Liveness::new(code);
        let mut writer = Writer {
            code,
            liveness: &liveness,
            tape: Self::default(),
            registers: vec![Register::default(); code.len()],
            free: Default::default(),
            open: Vec::new(),
        };
        writer.write();
        writer.tape
    }

    pub fn output(&self, wanted: Output) -> Option<Register> {
        self.outputs.iter().find(|&&(output, _)| output == wanted).map(|&(_, register)| register)
    }

    /// The register of an output, unless that is the constant 0 or false.
    pub fn flag(&self, wanted: Output) -> Option<Register> {
        self.output(wanted).filter(|&register| self.constants.get(&0) != Some(&register))
    }
}

struct Writer<'a> {
    code: &'a Code<Opcode>,
    liveness: &'a Liveness,
    tape: Tape,
    /// The register of each node that owns one.
    registers: Vec<Register>,
    /// Registers that can be reused: the varying ones, and the uniform ones.
    free: [Vec<Register>; 2],
    /// For each open region, where its `Enter` stands and whether it repeats.
    open: Vec<(usize, bool)>,
}

impl Writer<'_> {
    fn write(&mut self) {
        let code = self.code;
        for (id, bits) in code.iter().filter_map(|(id, _)| Some((id, code.constant(id)?))) {
            self.registers[id.index()] = self.constant(bits);
        }
        for (input, id) in code.inputs() {
            let register = self.allocate(id);
            self.tape.inputs.push((input, register));
        }
        self.tape.used_lanes = self.liveness.has_loop.then(|| self.fresh(true));

        for (id, node) in code.iter().filter(|&(id, node)| !node.is_leaf() && self.liveness.is_computed(id)) {
            // An instruction reads a block before it writes it, so its result may take an operand's place.
            for register in self.liveness.last_uses.of(id).map(|dead| self.registers[dead.index()]) {
                self.free[usize::from(register.is_uniform())].push(register);
            }
            self.node(id, node);
        }
        self.tape.outputs = code.outputs.iter().map(|&(output, id)| (output, self.register(id))).collect();
    }

    fn fresh(&mut self, varies: bool) -> Register {
        Register::appended(&mut self.tape.len, varies)
    }

    fn constant(&mut self, bits: u32) -> Register {
        let register = self.tape.constants.get(&bits).copied().unwrap_or_else(|| self.fresh(false));
        *self.tape.constants.entry(bits).or_insert(register)
    }

    /// Finds a register for a node's result, unless it lives in another node's.
    fn allocate(&mut self, id: Id) -> Register {
        if self.liveness.owner[id.index()] == id {
            let varies = self.liveness.varies[id.index()];
            self.registers[id.index()] = self.free[usize::from(!varies)].pop().unwrap_or_else(|| self.fresh(varies));
        }
        self.register(id)
    }

    fn register(&self, id: Id) -> Register {
        self.registers[self.liveness.owner[id.index()].index()]
    }

    fn node(&mut self, id: Id, node: &Node<Opcode>) {
        if let Role::Fused(matched) = &self.liveness.roles[id.index()] {
            return self.fused(matched, id);
        }
        match *node {
            Node::Op(op, operands) => self.compute(Operation::Op(op), id, operands),
            Node::Var(initial) => self.compute(Operation::Op(Opcode::Copy), id, [initial]),
            Node::Derivative(axis, of) => self.compute(Operation::Derivative(axis), id, [of]),
            Node::Set { var, value, when } => self.set(var, value, when),
            Node::Sample { texture, at } => {
                let (at, mut to) = (at.map(|id| self.register(id)), [None; 4]);
                for (channel_id, node) in self.code.after(id) {
                    let &Node::Channel(_, channel) = node else { break };
                    to[channel] = Some(self.allocate(channel_id));
                }
                self.tape.instructions.push(Instruction::Sample { texture, at, to });
            }
            Node::Pick { index, ref options } => {
                let (index, to) = (self.register(index), self.allocate(id));
                let instruction = match options.iter().map(|&id| self.code.constant(id)).collect() {
                    Some(table) => Instruction::LookUp { to, index, table },
                    None => {
                        Instruction::Pick { to, index, options: options.iter().map(|&id| self.register(id)).collect() }
                    }
                };
                self.tape.instructions.push(instruction);
            }
            Node::Probe { probe, when, ref values } => {
                let values = values.iter().map(|&id| (self.register(id), self.code.scalar(id))).collect();
                self.tape.instructions.push(Instruction::Probe { probe, when: self.register(when), values });
            }
            Node::Guard(mask) => self.enter(self.register(mask), false),
            Node::Loop { running, .. } => {
                let running = self.register(running);
                if let Some(used_lanes) = self.tape.used_lanes.filter(|_| !running.is_uniform()) {
                    self.push(Compute::new(Operation::Op(Opcode::And), running, [running, used_lanes]));
                }
                self.enter(running, true);
            }
            Node::End => self.leave(),
            Node::Channel(..) | Node::Const(_) | Node::Uniform(_) | Node::Input(_) => {}
        }
    }

    fn compute<const N: usize>(&mut self, operation: Operation, id: Id, operands: [Id; N]) {
        let (from, to) = (operands.map(|operand| self.register(operand)), self.allocate(id));
        self.push(Compute::new(operation, to, from));
    }

    fn fused(&mut self, matched: &Match, id: Id) {
        let to = self.allocate(id);
        let mut compute = Compute::new(
            Operation::Fused(matched.fusion),
            to,
            matched.operands().map(|operand| self.register(operand)),
        );
        for (register, broadcast) in compute.broadcast.iter_mut().zip(matched.broadcast()) {
            *register = match broadcast {
                Broadcast::Value(value) => self.register(value),
                Broadcast::Neutral(bits) => self.constant(bits),
            };
        }
        self.push(compute);
    }

    fn set(&mut self, var: Id, value: Id, when: Id) {
        let [var, value, mask] = [var, value, when].map(|id| self.register(id));
        if self.code.constant(when) != Some(TRUE) {
            self.push(Compute::new(Operation::Op(Opcode::Select), var, [mask, value, var]));
        } else if value != var {
            self.push(Compute::new(Operation::Op(Opcode::Copy), var, [value]));
        }
    }

    fn push(&mut self, compute: Compute) {
        match self.tape.instructions.last_mut() {
            Some(Instruction::Compute(run)) => run.push(compute),
            _ => self.tape.instructions.push(Instruction::Compute(vec![compute])),
        }
    }

    fn enter(&mut self, mask: Register, repeats: bool) {
        self.open.push((self.tape.instructions.len(), repeats));
        self.tape.instructions.push(Instruction::Enter { mask, end: 0 });
    }

    fn leave(&mut self) {
        let ((start, repeats), here) = (self.open.pop().expect("an end closes a region"), self.tape.instructions.len());
        let Instruction::Enter { mask, end } = &mut self.tape.instructions[start] else {
            unreachable!("a region starts by entering")
        };
        *end = here;
        let again = repeats.then_some((*mask, start));
        self.tape.instructions.push(Instruction::Leave { again });
    }
}
