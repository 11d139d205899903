//! What depends on what.

use super::{Arity, Code, Id, Lists, Node};
use crate::compiler::Span;

impl<O: Arity> Code<O> {
    /// For each node, whether it may differ between pixels or vertices. What depends on an input does. So, for
    /// simplicity, do derivatives and texture reads.
    pub fn varying(&self) -> Vec<bool> {
        let mut varies = vec![false; self.len()];
        let mut users = Lists::new(self);
        let mut pending = Vec::new();
        for (id, node) in self.iter() {
            let user = match *node {
                Node::Set { var, .. } => var,
                Node::Input(_) | Node::Derivative(..) | Node::Sample { .. } => {
                    pending.push(id);
                    continue;
                }
                _ => id,
            };
            node.operands().for_each(|operand| users.push(operand, user));
        }
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut varies[id.index()], true) {
                pending.extend(users.of(id));
            }
        }
        varies
    }
}

impl Code {
    pub(super) fn flags(&self, test: impl Fn(Id, &Node) -> bool) -> Vec<bool> {
        self.iter().map(|(id, node)| test(id, node)).collect()
    }

    pub(super) fn ids_where(&self, test: impl Fn(&Node) -> bool) -> impl Iterator<Item = Id> {
        self.iter().filter(move |(_, node)| test(node)).map(|(id, _)| id)
    }

    /// For each node, whether one of `pending` depends on it: as an operand, through a `Set`, or as the loop around it.
    pub(super) fn needed_by(&self, mut pending: Vec<Id>, regions: &Regions) -> Vec<bool> {
        let mut needed = vec![false; self.len()];
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut needed[id.index()], true) {
                self[id].operands().chain(regions.sets.of(id)).for_each(|needs| pending.push(needs));
                if !self[id].is_leaf() {
                    pending.extend(regions.enclosing_loop[id.index()]);
                }
            }
        }
        needed
    }

    pub(super) fn regions(&self) -> Regions {
        let mut regions = Regions { bounds: Vec::new(), enclosing_loop: Vec::new(), sets: Lists::new(self) };
        let mut open: Vec<(Id, Option<Id>)> = Vec::new();
        for (id, node) in self.iter() {
            let enclosing_loop = open.last().and_then(|&(_, innermost_loop)| innermost_loop);
            regions.enclosing_loop.push(enclosing_loop);
            match *node {
                Node::Guard(_) => open.push((id, enclosing_loop)),
                Node::Loop { .. } => open.push((id, Some(id))),
                Node::End => regions.bounds.extend(open.pop().map(|(start, _)| (start, id))),
                Node::Set { var, .. } => regions.sets.push(var, id),
                _ => {}
            }
        }
        regions
    }

    /// The loops that take a derivative though neighbouring pixels may leave them at different iterations.
    pub fn loops_with_unsound_derivatives(&self) -> Vec<Span> {
        let regions = self.regions();
        let derivatives_before = counts_before(&self.flags(|_, node| matches!(node, Node::Derivative(..))));
        let varies = |start: Id| {
            let Node::Loop { running, .. } = self[start] else { return false };
            let needed = self.needed_by(vec![running], &regions);
            self.inputs().any(|(_, id)| needed[id.index()])
        };
        let unsound = |&&(start, end): &&(Id, Id)| {
            derivatives_before[end.index()] > derivatives_before[start.index()] && varies(start)
        };
        let span = |&(start, _): &(Id, Id)| if let Node::Loop { span, .. } = self[start] { Some(span) } else { None };
        regions.bounds.iter().filter(unsound).filter_map(span).collect()
    }
}

pub(super) struct Regions {
    /// Each region's first node and its `End`.
    pub bounds: Vec<(Id, Id)>,
    enclosing_loop: Vec<Option<Id>>,
    /// The `Set`s of each `Var`.
    sets: Lists,
}

/// For each flag, how many before it are set.
pub(super) fn counts_before(flags: &[bool]) -> Vec<usize> {
    flags.iter().scan(0, |count, &flag| Some(std::mem::replace(count, *count + usize::from(flag)))).collect()
}
