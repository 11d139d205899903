//! What a tape must know of each node before it is written: whether it takes an instruction, whether it
//! differs from lane to lane, whose register it lives in, and for how long.

use super::opcode::Opcode;
use super::select::{self, Match};
use crate::compiler::ir::{Code, Id, Lists, Node, TRUE};

pub enum Role {
    Alone,
    Fused(Match),
    /// A fusion computes it, or it only renames another node's bits.
    Absorbed,
}

/// Each list has an entry for every node.
pub struct Liveness {
    pub has_loop: bool,
    pub roles: Vec<Role>,
    /// False for what is the same in every lane, as a loop's counter often is.
    pub varies: Vec<bool>,
    /// The node whose register holds its bits: usually itself.
    pub owner: Vec<Id>,
    /// The values that are dead once it has read them, or once the loop that it ends has ended.
    pub last_uses: Lists,
    /// The guard or loop that it stands in. An `End` stands in the one that it ends.
    region: Vec<Option<Id>>,
}

impl Liveness {
    pub fn new(code: &Code<Opcode>) -> Self {
        let (mut roles, mut owner, mut region) = (Vec::new(), Vec::<Id>::new(), Vec::new());
        let mut open = Vec::new();
        for (id, node) in code.iter() {
            owner.push(match *node {
                Node::Op(Opcode::AsFloat | Opcode::AsInt | Opcode::AsUint, [of, ..]) => owner[of.index()],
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

    /// The owners of what a node's instruction reads.
    fn reads<'a>(&'a self, id: Id, node: &'a Node<Opcode>) -> impl Iterator<Item = Id> {
        let (fused, own) = match &self.roles[id.index()] {
            Role::Alone => (None, Some(node.operands())),
            Role::Fused(matched) => (Some(matched.reads()), None),
            Role::Absorbed => (None, None),
        };
        fused.into_iter().flatten().chain(own.into_iter().flatten()).map(|operand| self.owner[operand.index()])
    }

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

    /// Where nothing reads a `Var` after its next value is computed, that goes straight into its register.
    fn update_vars_in_place(&mut self, code: &Code<Opcode>) {
        let mut last_read = vec![None; code.len()];
        for (id, node) in code.iter() {
            if let Node::Set { var, value, when } = *node
                && code.constant(when) == Some(TRUE)
            {
                let value = self.owner[value.index()];
                let in_same_loop = |id: Id| self.enclosing_loop(code, id);
                if matches!(code[value], Node::Op(..))
                    && self.owner[value.index()] == value
                    && last_read[var.index()] <= Some(value)
                    && self.varies[var.index()] == self.varies[value.index()]
                    && in_same_loop(value) == in_same_loop(id)
                    && in_same_loop(id).is_some_and(|start| self.region[start.index()] == self.region[var.index()])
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
        for index in 0..code.len() {
            self.owner[index] = self.owner[self.owner[index].index()];
        }
    }

    fn enclosing_loop(&self, code: &Code<Opcode>, id: Id) -> Option<Id> {
        std::iter::successors(self.region[id.index()], |outer| self.region[outer.index()])
            .find(|&start| matches!(code[start], Node::Loop { .. }))
    }

    /// Walks backwards: the first use met is the last one run. A value from outside a loop is needed
    /// on every turn, so it lives to that loop's end.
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
