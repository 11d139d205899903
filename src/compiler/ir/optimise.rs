//! Rewrites that keep every result to the bit.
//!
//! Each builds the code again through a [`Builder`], which folds and shares as it goes, and then drops what is dead.

use rustc_hash::FxHashMap;

use super::analysis::counts_before;
use super::{Builder, Code, FALSE, Id, Node, Output, Scalar, TRUE};
use crate::compiler::ProbeId;

/// A guard around fewer nodes than this, and no texture read, costs more than it saves.
const WORTH_GUARDING: usize = 12;

impl Code {
    /// The code without probes, and without whatever the outputs do not need.
    pub fn optimised(&self) -> Self {
        let (mut builder, new) =
            self.replayed(Builder::default(), |_, node| matches!(node, Node::Probe { .. }).then_some(None));
        for (id, name) in self.iter().filter_map(|(old, _)| Some((new[old.index()], self.name(old)?))) {
            builder.name(id, || name.clone());
        }
        builder.code.pruned()
    }

    /// The code optimised again, with its probes. `rewrite` sees each node first, and may build a value to replace it.
    pub fn rewritten(&self, rewrite: impl Fn(&mut Builder, &Node) -> Option<Id>) -> Self {
        let (builder, _) = self.replayed(Builder::default(), |builder, node| rewrite(builder, node).map(Some));
        builder.code.pruned()
    }

    /// Adds [`Output::Watched`], which starts as `initial`. At each probe, `update` sees the probe's
    /// values and the output's `Var`, and may give a new value with the condition for taking it.
    pub fn watching(
        &self,
        initial: u32,
        update: impl Fn(&mut Builder, ProbeId, &[Id], Id) -> Option<(Id, Id)>,
    ) -> Self {
        let mut builder = Builder::default();
        let initial = builder.constant(initial, Scalar::Float);
        let var = builder.var(initial);
        let (Builder { mut code, .. }, _) = self.replayed(builder, |builder, node| {
            let Node::Probe { probe, when, values } = node else { return None };
            if let Some((value, condition)) = update(builder, *probe, values, var) {
                let when = builder.and(*when, condition);
                builder.statement(Node::Set { var, value, when });
            }
            Some(None)
        });
        code.outputs.push((Output::Watched, var));
        code
    }

    /// Builds the code again, without names, and says what became of each value. `replace` sees each
    /// node first. It gives `None` to keep it, `Some(None)` to drop it, or a value that stands in for it.
    fn replayed(
        &self,
        mut builder: Builder,
        mut replace: impl FnMut(&mut Builder, &Node) -> Option<Option<Id>>,
    ) -> (Builder, Vec<Id>) {
        let mut is_set = vec![false; self.len()];
        for (_, node) in self.iter() {
            if let Node::Set { var, .. } | Node::Loop { running: var, .. } = node {
                is_set[var.index()] = true;
            }
        }
        let needless = self.needless_twins();
        let mut new = Vec::with_capacity(self.len());
        builder.reserve(self.len());
        for (old, node) in self.iter() {
            let id = match node.renumbered(|id| new[id.index()]) {
                _ if matches!(node, Node::Set { var, .. } if needless.contains_key(var)) => None,
                Node::Var(_) if let Some(twin) = needless.get(&old) => Some(new[twin.index()]),
                Node::Var(initial) if !is_set[old.index()] => Some(initial),
                Node::Set { when, .. } | Node::Probe { when, .. } if builder.code.constant(when) == Some(FALSE) => None,
                node => replace(&mut builder, &node).unwrap_or_else(|| Some(builder.add(node, self.scalar(old)))),
            };
            new.push(id.unwrap_or(old));
        }
        builder.code.outputs = self.outputs.iter().map(|&(output, id)| (output, new[id.index()])).collect();
        (builder, new)
    }

    /// The `Var`s that their twin can replace, since the twin is needed anyway. A `Var` that is the same for all pixels
    /// is kept, as it is cheaper than its twin, which is masked.
    fn needless_twins(&self) -> FxHashMap<Id, Id> {
        if self.twins.is_empty() {
            return FxHashMap::default();
        }
        let (needed, varies) =
            (self.needed_by(self.outputs.iter().map(|&(_, id)| id).collect(), &self.regions()), self.varying());
        self.twins.iter().copied().filter(|(var, twin)| varies[var.index()] && needed[twin.index()]).collect()
    }

    /// Drops dead nodes, and the guards that are useless or would hide a value from a derivative.
    fn pruned(&self) -> Self {
        let regions = self.regions();
        let outputs = self.outputs.iter().map(|&(_, id)| id);
        let probes = self.ids_where(|node| matches!(node, Node::Probe { .. }));
        let mut keep = self.needed_by(outputs.chain(probes).collect(), &regions);
        let derivatives = self.ids_where(|node| matches!(node, Node::Derivative(..)));
        let feeds_derivative = self.needed_by(derivatives.filter(|id| keep[id.index()]).collect(), &regions);

        let (kept_before, feeding_before) = (counts_before(&keep), counts_before(&feeds_derivative));
        let reads_before =
            counts_before(&self.flags(|id, node| keep[id.index()] && matches!(node, Node::Sample { .. })));
        // A derivative reads neighbours that the guard would skip, so what feeds one must run for all pixels.
        let mut masks = Vec::new();
        for &(start, end) in &regions.bounds {
            let inside = |before: &[usize]| before[end.index()] - before[start.index()];
            if let Node::Guard(mask) = self[start]
                && self.constant(mask) != Some(TRUE)
                && (inside(&kept_before) >= WORTH_GUARDING || inside(&reads_before) > 0)
                && inside(&feeding_before) == 0
            {
                masks.push(start);
            }
        }
        for (keep, needed) in keep.iter_mut().zip(self.needed_by(masks, &regions)) {
            *keep |= needed;
        }
        for &(start, end) in &regions.bounds {
            keep[end.index()] = keep[start.index()];
        }

        let new = counts_before(&keep);
        let new = |id: Id| Id(new[id.index()] as u32);
        let kept = self.iter().filter(|(id, _)| keep[id.index()]);
        let mut nodes = Vec::with_capacity(self.len());
        nodes.extend(kept.map(|(id, node)| (node.renumbered(new), self.scalar(id))));
        Self {
            nodes,
            names: self
                .names
                .iter()
                .filter(|(id, _)| keep[id.index()])
                .map(|(&id, name)| (new(id), name.clone()))
                .collect(),
            outputs: self.outputs.iter().map(|&(output, id)| (output, new(id))).collect(),
            twins: Vec::new(),
        }
    }
}
