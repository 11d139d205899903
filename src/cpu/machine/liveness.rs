//! What the tape must know of each node before it is written: whether it takes an instruction, whose register it lives
//! in, and for how long.
//!
//! Values share a register in three ways:
//!
//! 1. A node that only renames bits, such as a bit cast, uses its operand's register.
//! 2. The next value of a loop's variable is computed straight into that variable's register, which saves a copy.
//! 3. A register is handed on after its value's last use.

use super::opcode::Opcode;
use super::select::{self, Match};
use crate::compiler::ir::{Code, Id, Lists, Node, TRUE};

pub enum Role {
    /// It has an instruction of its own.
    Alone,
    /// It is the root of a fusion.
    Fused(Match),
    /// It has no instruction: a fusion computes it, or it only renames another node's bits.
    Absorbed,
}

/// Each list has an entry for every node.
pub struct Liveness {
    pub has_loop: bool,
    pub roles: Vec<Role>,
    /// False for what is the same in every lane, as a loop's counter often is.
    pub varies: Vec<bool>,
    /// The node whose register holds a node's value: usually itself.
    pub owner: Vec<Id>,
    /// The values whose registers are free once a node has read them or, for an `End`, once its loop has ended.
    pub last_uses: Lists,
    /// The guard or loop that a node stands in. An `End` stands in the one that it ends.
    region: Vec<Option<Id>>,
}

impl Liveness {
    pub fn new(code: &Code<Opcode>) -> Self {
        let (mut roles, mut owner, mut region) = (Vec::new(), Vec::<Id>::new(), Vec::new());
        let mut open = Vec::new();
        for (id, node) in code.iter() {
            owner.push(match *node {
                Node::Op(Opcode::AsFloat | Opcode::AsInt | Opcode::AsUint, [of, ..]) => owner[of.index()],
                // A copy of a `Var` is a real one, since it must keep the old value when the `Var` is set.
                Node::Op(Opcode::Copy, [of, ..]) if !matches!(code[owner[of.index()]], Node::Var(_)) => {
                    owner[of.index()]
                }
                _ => id,
            });
            roles.push(if owner[id.index()] == id { Role::Alone } else { Role::Absorbed });
            region.push(open.last().copied());
            match node {
                Node::Guard(_) | Node::Loop { .. } => open.push(id),
                Node::End => _ = open.pop(),
                _ => {}
            }
        }
        let has_loop = code.iter().any(|(_, node)| matches!(node, Node::Loop { .. }));
        let mut liveness = Self { has_loop, roles, varies: code.varying(), owner, last_uses: Lists::default(), region };
        liveness.fuse(code);
        if has_loop {
            liveness.update_vars_in_place(code);
        }
        liveness.find_last_uses(code);
        liveness
    }

    pub fn is_computed(&self, id: Id) -> bool {
        !matches!(self.roles[id.index()], Role::Absorbed)
    }

    /// The nodes whose registers a node's instruction reads.
    fn reads<'a>(&'a self, id: Id, node: &'a Node<Opcode>) -> impl Iterator<Item = Id> {
        let (fused, own) = match &self.roles[id.index()] {
            Role::Alone => (None, Some(node.operands())),
            Role::Fused(matched) => (Some(matched.reads()), None),
            Role::Absorbed => (None, None),
        };
        fused.into_iter().flatten().chain(own.into_iter().flatten()).map(|operand| self.owner[operand.index()])
    }

    /// Goes backwards, so that a root claims its tree before any node inside that tree is tried as a root. A fusion
    /// keeps no inner value, so it may absorb only nodes that nothing else reads. They must also stand in the root's
    /// region and vary as it does, or work would move into a loop or from once to every lane.
    fn fuse(&mut self, code: &Code<Opcode>) {
        let mut uses = vec![0_u32; code.len()];
        let operands = code.iter().flat_map(|(_, node)| node.operands());
        operands.chain(code.outputs.iter().map(|&(_, id)| id)).for_each(|used| uses[used.index()] += 1);
        for (id, _) in code.iter().rev() {
            let placement = |id: Id| (self.region[id.index()], self.varies[id.index()]);
            let is_free = |inner: Id| uses[inner.index()] == 1 && placement(inner) == placement(id);
            if let Role::Alone = self.roles[id.index()]
                && let Some(matched) = select::best(code, id, &self.varies, is_free)
            {
                matched.absorbed().for_each(|inner| self.roles[inner.index()] = Role::Absorbed);
                self.roles[id.index()] = Role::Fused(matched);
            }
        }
    }

    /// Lets the operation that computes a `Var`'s next value write into the `Var`'s own register, so that the `Set` has
    /// nothing to copy. The `Var` then changes at the operation, which is earlier than the code says. That is sound if:
    ///
    /// - the `Set` has no mask, so that every lane takes the value;
    /// - the value is an operation's, and has not been given to another `Var` already;
    /// - nothing reads the old value after the operation (the operation itself may: a kernel reads before it writes);
    /// - both have the same layout, being either varying or uniform;
    /// - the operation runs once for each `Set`, being in the same loop and not in an inner one;
    /// - the `Var` is declared just outside that loop. One from further out would also be read on the outer loop's next
    ///   iteration, by nodes that this forward pass has left behind.
    fn update_vars_in_place(&mut self, code: &Code<Opcode>) {
        let mut last_read = vec![None; code.len()];
        for (id, node) in code.iter() {
            if let Node::Set { var, value, when } = *node
                && code.constant(when) == Some(TRUE)
            {
                let value = self.owner[value.index()];
                let loop_of = |id: Id| self.enclosing_loop(code, id);
                if matches!(code[value], Node::Op(..))
                    && self.owner[value.index()] == value
                    && last_read[var.index()] <= Some(value)
                    && self.varies[var.index()] == self.varies[value.index()]
                    && loop_of(value) == loop_of(id)
                    && loop_of(id).is_some_and(|start| self.region[start.index()] == self.region[var.index()])
                {
                    self.owner[value.index()] = var;
                }
            }
            self.reads(id, node).for_each(|read| last_read[read.index()] = Some(id));
            // What an inner loop reads, it may read again up to its end.
            if let (Node::End, Some(start)) = (node, self.region[id.index()])
                && matches!(code[start], Node::Loop { .. })
            {
                let inside = code.after(start).take_while(|&(inner, _)| inner < id);
                inside
                    .flat_map(|(inner, node)| self.reads(inner, node))
                    .for_each(|read| last_read[read.index()] = Some(id));
            }
        }
        // A node that renamed such a value follows it into the `Var`'s register.
        for index in 0..code.len() {
            self.owner[index] = self.owner[self.owner[index].index()];
        }
    }

    fn enclosing_loop(&self, code: &Code<Opcode>, id: Id) -> Option<Id> {
        std::iter::successors(self.region[id.index()], |outer| self.region[outer.index()])
            .find(|&start| matches!(code[start], Node::Loop { .. }))
    }

    /// Walks backwards, so the first use that it meets is the last one run. A value from outside a loop is needed on
    /// every iteration, so it lives until the end of the outermost such loop. Outputs and constants live for ever.
    fn find_last_uses(&mut self, code: &Code<Opcode>) {
        let mut is_settled = vec![false; code.len()];
        code.outputs.iter().for_each(|(_, id)| is_settled[self.owner[id.index()].index()] = true);
        let (mut loops, mut last_uses) = (Vec::<(Id, Id)>::new(), Lists::new(code));
        for (id, node) in code.iter().rev() {
            if let (Node::End, Some(start)) = (node, self.region[id.index()])
                && matches!(code[start], Node::Loop { .. })
            {
                loops.push((start, id));
            }
            for value in
                self.reads(id, node).filter(|&value| !matches!(code[value], Node::Const(_) | Node::Sample { .. }))
            {
                let is_outside = |&&(start, _): &&(Id, Id)| value < start || code[value].is_leaf();
                if !std::mem::replace(&mut is_settled[value.index()], true) {
                    last_uses.push(loops.iter().find(is_outside).map_or(id, |&(_, end)| end), value);
                }
            }
            loops.pop_if(|(start, _)| *start == id);
        }
        self.last_uses = last_uses;
    }
}
