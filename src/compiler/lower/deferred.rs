//! Checks that must wait until a whole stage is lowered, since they ask what depends on what.

use rustc_hash::{FxHashMap, FxHashSet};

use super::termination::{End, IndexUse, Simulation};
use super::{Lowered, Lowerer, Reported, Value};
use crate::compiler::ir::{Code, Id, Node};
use crate::compiler::{Diagnostic, Problem, Severity, Span};

#[derive(Default)]
pub struct Deferred {
    /// Each is reported if an output depends on its value.
    if_needed: Vec<(Id, Diagnostic)>,
    branches: Vec<BranchCheck>,
    pub loops: Vec<LoopCheck>,
    /// The computed indices in the rolled loops that are open.
    pub indices: Vec<IndexUse>,
    /// The masks by which our own budget ends loops. Unity has no budget, so they do not make a loop divergent.
    pub budget_masks: FxHashSet<Id>,
}

/// A derivative under a `[branch]`. It is a mistake if its result is needed, and the masks differ between pixels.
struct BranchCheck {
    masks: [Id; 2],
    result: Vec<Id>,
    span: Span,
}

/// A loop that is rolled here, and that Unity's compiler may have to unroll.
pub struct LoopCheck {
    /// The loop's [`Node::Loop`].
    pub start: Id,
    pub span: Span,
    /// Which invocations come to the loop, and which to the end of its body.
    pub masks: [Id; 2],
    pub indices: Vec<IndexUse>,
    /// Whether the number of iterations is a constant.
    pub is_counted: bool,
    /// Whether a rolled loop with such a number is around this one.
    pub is_in_counted_loop: bool,
    pub has_derivative: bool,
    pub unrolling: UnrollRequest,
}

#[derive(Clone, Copy, PartialEq)]
pub enum UnrollRequest {
    None,
    Must,
    MustNot,
}

impl Lowerer<'_> {
    /// Gives a copy of the value. Unity's compiler drops dead code before it looks for some mistakes, and so the
    /// problem is reported only if an output needs that copy.
    pub(super) fn report_if_needed(&mut self, id: Id, problem: Problem, span: Span) -> Id {
        let copy = self.ir.var(id);
        if !self.is_unreachable() {
            self.deferred.if_needed.push((copy, problem.at(self.students_span(span))));
        }
        copy
    }

    /// Call for an intrinsic that takes derivatives of its last argument. Pixels that skip a `[branch]` still have
    /// their inputs and the constants, so those are safe in one.
    pub(super) fn check_derivative_in_branch(&mut self, arguments: &[Value], result: &Value, span: Span) {
        let (Some(masks), Some(Value { ids, .. })) = (self.forced_branch, arguments.last()) else { return };
        let are_all = |test: fn(&Node) -> bool| ids.iter().all(|&id| test(&self.ir.code[id]));
        if !are_all(|node| matches!(node, Node::Input(_)))
            && !are_all(|node| matches!(node, Node::Const(_) | Node::Uniform(_)))
        {
            self.deferred.branches.push(BranchCheck {
                masks,
                result: result.ids.clone(),
                span: self.students_span(span),
            });
        }
    }

    /// Call when the stage has its outputs.
    pub(super) fn check_deferred(&mut self) -> Lowered<()> {
        let Deferred { if_needed, branches, loops, budget_masks, .. } = std::mem::take(&mut self.deferred);
        if if_needed.is_empty() && branches.is_empty() && loops.is_empty() {
            return Ok(());
        }
        let graph = Dependencies::new(&self.ir.code);
        let needed = graph.of(self.ir.code.outputs.iter().map(|&(_, id)| id), &FxHashSet::default());
        let mut found: Vec<Diagnostic> =
            if_needed.into_iter().filter(|(id, _)| needed[id.index()]).map(|(_, diagnostic)| diagnostic).collect();
        let mut steps = 0;
        for BranchCheck { masks, result, span } in branches {
            steps += graph.code.len() / 16;
            if self.interface.can_afford(steps)
                && result.iter().any(|id| needed[id.index()])
                && graph.has_input(&graph.of(masks, &budget_masks))
            {
                found.push(Problem::DerivativeInBranch.at(span));
            }
        }
        for check in &loops {
            if self.interface.can_afford(steps) {
                found.extend(check.mistake(&graph, &budget_masks, &mut steps));
            }
        }
        self.interface.steps += steps;
        let is_sound = found.iter().all(|diagnostic| diagnostic.severity() == Severity::Warning);
        // A variable with no value is named once, where it is first read.
        let mut named = FxHashSet::default();
        found
            .retain(|it| it.problem.unset_variable().is_none_or(|name| named.insert((name.to_owned(), it.severity()))));
        found.into_iter().for_each(|diagnostic| self.interface.report(diagnostic));
        if is_sound { Ok(()) } else { Err(Reported) }
    }
}

impl LoopCheck {
    /// A derivative needs its neighbours in the same iteration. Where pixels may take different paths through a loop,
    /// Unity's compiler therefore unrolls it, as it does when told to, and refuses a loop whose end it cannot see.
    fn mistake(&self, graph: &Dependencies, budget_masks: &FxHashSet<Id>, steps: &mut usize) -> Option<Diagnostic> {
        *steps += graph.code.len() / 16;
        let Node::Loop { running, .. } = graph.code[self.start] else { unreachable!("a loop starts with its node") };
        let deciding = graph.of(self.masks.into_iter().chain([running]), budget_masks);
        let is_divergent = self.has_derivative && graph.has_input(&deciding);
        let is_of_constants = !graph.has_input(&deciding) && !graph.has_uniform(&deciding);
        let if_endless = match self.unrolling {
            UnrollRequest::MustNot if is_divergent => return Some(Problem::DerivativeInKeptLoop.at(self.span)),
            // Unity's compiler would unroll the loop around this one too, and then know its counter.
            UnrollRequest::Must if self.is_in_counted_loop && is_of_constants => None,
            UnrollRequest::Must => Some(Problem::CannotUnroll),
            _ => (is_divergent && !self.is_counted).then_some(Problem::DerivativeInOpenLoop),
        };
        if if_endless.is_none() && (self.indices.is_empty() || !self.is_counted) {
            return None;
        }
        let watched = self.indices.iter().flat_map(|it| [it.index, it.alive]).chain([running]);
        let mut simulation = Simulation::new(graph.code, self.start, &graph.of(watched, budget_masks));
        let end = simulation.run(running, &self.indices);
        *steps += simulation.steps / 16;
        match end {
            End::Never => if_endless.map(|problem| problem.at(self.span)),
            // If nothing else ends the loop, Unity's compiler takes the array's end for the loop's.
            End::PastArray(diagnostic) => self.is_counted.then_some(diagnostic),
            End::Condition => None,
        }
    }
}

/// The code as a graph, in which a `Var` depends on all that is ever assigned to it.
struct Dependencies<'a> {
    code: &'a Code,
    sets: FxHashMap<Id, Vec<Id>>,
}

impl<'a> Dependencies<'a> {
    fn new(code: &'a Code) -> Self {
        let mut sets = FxHashMap::<Id, Vec<Id>>::default();
        for (id, node) in code.iter() {
            if let Node::Set { var, .. } = node {
                sets.entry(*var).or_default().push(id);
            }
        }
        Self { code, sets }
    }

    fn has_input(&self, nodes: &[bool]) -> bool {
        self.code.inputs().any(|(_, id)| nodes[id.index()])
    }

    fn has_uniform(&self, nodes: &[bool]) -> bool {
        self.code.iter().any(|(id, node)| nodes[id.index()] && matches!(node, Node::Uniform(_)))
    }

    /// For each node, whether one of the roots depends on it other than through an `ignored` node.
    fn of(&self, roots: impl IntoIterator<Item = Id>, ignored: &FxHashSet<Id>) -> Vec<bool> {
        let mut reached = vec![false; self.code.len()];
        let mut pending: Vec<Id> = roots.into_iter().collect();
        while let Some(id) = pending.pop() {
            if !ignored.contains(&id) && !std::mem::replace(&mut reached[id.index()], true) {
                pending.extend(self.code[id].operands().chain(self.sets.get(&id).into_iter().flatten().copied()));
            }
        }
        reached
    }
}
