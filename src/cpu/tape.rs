//! [`Code`] to a tape: steps that read and write registers.
//!
//! A register holds a value for every block of a batch. Registers are reused as soon as their value
//! is dead, the last freed first, so that a shader's working set stays in the first-level cache.

use super::fusion::{self, Fusion, MAX_OPERANDS};
use crate::compiler::ProbeId;
use crate::compiler::ir::{Axis, Code, Id, Input, Node, Op, Output, Scalar};

/// Blocks in a batch: enough to bury the cost of choosing each step.
pub const BLOCKS: usize = 16;
/// One more than needed, so that registers do not all compete for the same cache sets.
const STRIDE: usize = BLOCKS + 1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Register {
    start: u32,
    /// All ones, or 0 for a constant, whose one entry serves every block.
    varies: u32,
}

impl Register {
    /// Where a block's lanes lie in the machine's memory.
    #[inline(always)]
    pub fn at(self, block: usize) -> usize {
        self.start as usize + (block & self.varies as usize)
    }
}

#[derive(Debug)]
pub enum Step {
    Op {
        op: Op,
        to: Register,
        from: [Register; 3],
    },
    Fused {
        fusion: Fusion,
        to: Register,
        from: [Register; MAX_OPERANDS],
    },
    Derivative {
        axis: Axis,
        to: Register,
        from: Register,
    },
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
    /// Remembers which blocks are active, until the matching `Restore`.
    Save,
    Restore,
    /// Drops the blocks in which no lane has the mask, and jumps if none is left.
    Narrow {
        mask: Register,
        otherwise: usize,
    },
    Jump(usize),
    Probe {
        probe: ProbeId,
        when: Register,
        values: Box<[(Register, Scalar)]>,
    },
}

#[derive(Debug, Default)]
pub struct Tape {
    pub steps: Vec<Step>,
    pub constants: Vec<u32>,
    pub inputs: Vec<(Input, Register)>,
    /// An input too, if there are loops: the lanes whose results matter.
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
            free: Vec::new(),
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
        self.output(wanted).filter(|register| register.varies != 0 || self.constants[register.at(0)] != 0)
    }
}

/// What becomes of a node.
#[derive(Clone, Copy)]
enum Role {
    Step,
    Fused(Fusion, [Option<Id>; MAX_OPERANDS]),
    /// A fusion computes it.
    Absorbed,
}

struct Plan {
    /// For each node, the one that holds its bits: itself, unless it only renames another.
    holder: Vec<Id>,
    roles: Vec<Role>,
    /// For each node, the values that are dead once it has read them, or once its loop has ended.
    deaths: Vec<Vec<Id>>,
}

impl Plan {
    fn new(code: &Code) -> Self {
        let mut holder: Vec<Id> = Vec::with_capacity(code.len());
        let (mut uses, mut region) = (vec![0_u32; code.len()], Vec::with_capacity(code.len()));
        let mut open = Vec::new();
        for (id, node) in code.iter() {
            holder.push(match *node {
                Node::Op(Op::AsFloat | Op::AsInt | Op::AsUint, [of, ..]) => holder[of.index()],
                Node::Op(Op::Copy, [of, ..]) if !matches!(code[holder[of.index()]], Node::Var(_)) => holder[of.index()],
                _ => id,
            });
            node.operands().for_each(|operand| uses[operand.index()] += 1);
            region.push(open.last().copied());
            match node {
                Node::Guard(_) | Node::Loop { .. } => open.push(id),
                Node::End => _ = open.pop(),
                _ => {}
            }
        }
        code.outputs.iter().for_each(|(_, id)| uses[id.index()] += 1);

        let mut roles = vec![Role::Step; code.len()];
        for (id, node) in code.iter().rev() {
            let is_free = |inner: Id| uses[inner.index()] == 1 && region[inner.index()] == region[id.index()];
            if let (Node::Op(..), Role::Step) = (node, roles[id.index()])
                && let Some((fusion, found)) = fusion::find(code, id, is_free)
            {
                roles[id.index()] = Role::Fused(fusion, found.operands);
                found.absorbed.into_iter().flatten().for_each(|inner| roles[inner.index()] = Role::Absorbed);
            }
        }
        let mut plan = Self { holder, roles, deaths: vec![Vec::new(); code.len()] };
        plan.find_deaths(code);
        plan
    }

    fn is_computed(&self, id: Id) -> bool {
        self.holder[id.index()] == id && !matches!(self.roles[id.index()], Role::Absorbed)
    }

    /// Walks backwards: the first use met is the last one run. A value from outside a loop is needed
    /// on every turn, so it lives to that loop's end.
    fn find_deaths(&mut self, code: &Code) {
        let (mut loop_start, mut open) = (vec![None; code.len()], Vec::new());
        for (id, node) in code.iter() {
            match node {
                Node::Guard(_) => open.push(None),
                Node::Loop { .. } => open.push(Some(id)),
                Node::End => loop_start[id.index()] = open.pop().flatten(),
                _ => {}
            }
        }
        let mut is_dying = vec![false; code.len()];
        code.outputs.iter().for_each(|(_, id)| is_dying[self.holder[id.index()].index()] = true);
        let mut loops: Vec<(Id, Id)> = Vec::new();
        for (id, node) in code.iter().rev().filter(|&(id, _)| self.is_computed(id)).collect::<Vec<_>>() {
            loops.extend(loop_start[id.index()].map(|start| (start, id)));
            let fused = if let Role::Fused(_, operands) = self.roles[id.index()] { Some(operands) } else { None };
            let operands = fused.into_iter().flatten().flatten().chain(node.operands().filter(|_| fused.is_none()));
            for value in operands.map(|operand| self.holder[operand.index()]) {
                let is_outside = |&&(start, _): &&(Id, Id)| value < start || code[value].is_leaf();
                if !std::mem::replace(&mut is_dying[value.index()], true)
                    && !matches!(code[value], Node::Const(_) | Node::Sample { .. })
                {
                    self.deaths[loops.iter().find(is_outside).map_or(id, |&(_, end)| end).index()].push(value);
                }
            }
            loops.pop_if(|(start, _)| *start == id);
        }
    }
}

struct Writer<'a> {
    code: &'a Code,
    plan: &'a Plan,
    tape: Tape,
    homes: Vec<Register>,
    free: Vec<Register>,
    /// For each open region, where its `Narrow` stands and whether it repeats.
    open: Vec<(usize, bool)>,
}

impl Writer<'_> {
    fn write(&mut self) {
        let code = self.code;
        for (id, bits) in code.iter().filter_map(|(id, _)| Some((id, code.constant(id)?))) {
            self.homes[id.index()] = Register { start: self.tape.constants.len() as u32, varies: 0 };
            self.tape.constants.push(bits);
        }
        self.tape.len = self.tape.constants.len();
        for (input, id) in code.inputs() {
            let register = self.allocate(id);
            self.tape.inputs.push((input, register));
        }
        self.tape.wanted = code.iter().any(|(_, node)| matches!(node, Node::Loop { .. })).then(|| self.fresh());

        for (id, node) in code.iter().filter(|&(id, node)| !node.is_leaf() && self.plan.is_computed(id)) {
            // A step reads a block before it writes it, so its result may take an operand's place.
            self.free.extend(self.plan.deaths[id.index()].iter().map(|dead| self.homes[dead.index()]));
            self.node(id, node);
        }
        self.tape.outputs = code.outputs.iter().map(|&(output, id)| (output, self.home(id))).collect();
    }

    fn fresh(&mut self) -> Register {
        self.tape.len += STRIDE;
        Register { start: (self.tape.len - STRIDE) as u32, varies: u32::MAX }
    }

    fn allocate(&mut self, id: Id) -> Register {
        self.homes[id.index()] = self.free.pop().unwrap_or_else(|| self.fresh());
        self.homes[id.index()]
    }

    fn home(&self, id: Id) -> Register {
        self.homes[self.plan.holder[id.index()].index()]
    }

    fn node(&mut self, id: Id, node: &Node) {
        let step = match (node, self.plan.roles[id.index()]) {
            (_, Role::Fused(fusion, operands)) => {
                let from = operands.map(|operand| operand.map(|id| self.home(id)).unwrap_or_default());
                Step::Fused { fusion, from, to: self.allocate(id) }
            }
            (&Node::Op(op, operands), _) => {
                Step::Op { op, from: operands.map(|id| self.home(id)), to: self.allocate(id) }
            }
            (&Node::Var(initial), _) => Step::Op { op: Op::Copy, from: [self.home(initial); 3], to: self.allocate(id) },
            (&Node::Set { var, value, when }, _) => {
                Step::Op { op: Op::Select, from: [when, value, var].map(|id| self.home(id)), to: self.home(var) }
            }
            (&Node::Derivative(axis, of), _) => Step::Derivative { axis, from: self.home(of), to: self.allocate(id) },
            (&Node::Sample { texture, at }, _) => {
                let (at, mut to) = (at.map(|id| self.home(id)), [None; 4]);
                for (channel_id, node) in self.code.after(id) {
                    let &Node::Channel(_, channel) = node else { break };
                    to[channel] = Some(self.allocate(channel_id));
                }
                Step::Sample { texture, at, to }
            }
            (Node::Pick { index, options }, _) => Step::Pick {
                index: self.home(*index),
                options: options.iter().map(|&id| self.home(id)).collect(),
                to: self.allocate(id),
            },
            (Node::Probe { probe, when, values }, _) => {
                let values = values.iter().map(|&id| (self.home(id), self.code.scalar(id))).collect();
                Step::Probe { probe: *probe, when: self.home(*when), values }
            }
            (&Node::Guard(mask), _) => self.enter(self.home(mask), false),
            (&Node::Loop { running, .. }, _) => {
                let (running, wanted) = (self.home(running), self.tape.wanted.expect("code with loops has the mask"));
                self.tape.steps.push(Step::Op { op: Op::And, to: running, from: [running, wanted, wanted] });
                self.enter(running, true)
            }
            (Node::End, _) => self.leave(),
            (Node::Channel(..), _) => return,
            (Node::Const(_) | Node::Uniform(_) | Node::Input(_), _) => unreachable!("leaves are not steps"),
        };
        self.tape.steps.push(step);
    }

    fn enter(&mut self, mask: Register, repeats: bool) -> Step {
        self.tape.steps.push(Step::Save);
        self.open.push((self.tape.steps.len(), repeats));
        Step::Narrow { mask, otherwise: 0 }
    }

    fn leave(&mut self) -> Step {
        let (narrow, repeats) = self.open.pop().expect("an end closes a region");
        self.tape.steps.extend(repeats.then_some(Step::Jump(narrow)));
        let end = self.tape.steps.len();
        if let Step::Narrow { otherwise, .. } = &mut self.tape.steps[narrow] {
            *otherwise = end;
        }
        Step::Restore
    }
}
