//! Finds the fusion that takes in the most nodes under a root.

use super::fusion::{AFFINE, Fusion, MAX_OPERANDS, TREES, Tree};
use crate::compiler::ir::{Code, Id, Node, Op};

/// What one place in a tree stands for.
#[derive(Clone, Copy)]
enum Part {
    Absorbed(Id),
    Operand(usize, Id),
    Held(Held),
}

#[derive(Clone, Copy)]
pub enum Held {
    Value(Id),
    /// The bits that leave a missing operation without effect.
    Neutral(u32),
}

#[derive(Clone)]
pub struct Fit {
    pub fusion: Fusion,
    parts: Vec<Part>,
}

impl Fit {
    /// The root and the nodes under it that the fusion computes.
    pub fn absorbed(&self) -> impl Iterator<Item = Id> {
        self.parts.iter().filter_map(|part| if let &Part::Absorbed(id) = part { Some(id) } else { None })
    }

    pub fn operands(&self) -> impl Iterator<Item = Id> {
        (0..MAX_OPERANDS).map_while(|index| operand(&self.parts, index))
    }

    pub fn held(&self) -> impl Iterator<Item = Held> {
        self.parts.iter().filter_map(|part| if let &Part::Held(held) = part { Some(held) } else { None })
    }

    pub fn reads(&self) -> impl Iterator<Item = Id> {
        self.parts.iter().filter_map(|part| match *part {
            Part::Operand(_, id) | Part::Held(Held::Value(id)) => Some(id),
            _ => None,
        })
    }
}

fn operand(parts: &[Part], wanted: usize) -> Option<Id> {
    parts.iter().find_map(|part| match *part {
        Part::Operand(index, id) if index == wanted => Some(id),
        _ => None,
    })
}

/// Takes in only nodes for which `is_free` holds. `None` if the root's own operation does as well.
pub fn best(code: &Code, root: Id, varies: &[bool], is_free: impl Fn(Id) -> bool) -> Option<Fit> {
    let mut search =
        Search { code, varies, is_free: |id| id == root || is_free(id), parts: Vec::new(), best: None, most: (1, 0) };
    search.try_trees(root, &[], Some);
    search.parts.clear();
    if search.fits(&AFFINE, root)
        && let [Part::Operand(_, inner), ref affine @ ..] = search.parts.clone()[..]
        && inner != root
    {
        search.try_trees(inner, affine, Fusion::scaled);
    }
    search.best
}

struct Search<'a, F> {
    code: &'a Code,
    varies: &'a [bool],
    is_free: F,
    parts: Vec<Part>,
    best: Option<Fit>,
    /// What that saves.
    most: (usize, usize),
}

impl<F: Fn(Id) -> bool> Search<'_, F> {
    /// Tries each tree at `top`, with the parts that follow it and as the fusion that has them.
    fn try_trees(&mut self, top: Id, then: &[Part], variant: impl Fn(Fusion) -> Option<Fusion>) {
        let Node::Op(op, _) = self.code[top] else { return };
        for (fusion, (_, trees)) in TREES.iter().filter(|(_, (topmost, _))| *topmost == op) {
            self.parts.clear();
            if let Some(fusion) = variant(*fusion).filter(|_| self.op_fits(op, trees.iter(), top)) {
                self.parts.extend(then);
                if self.saving() > self.most {
                    (self.best, self.most) = (Some(Fit { fusion, parts: self.parts.clone() }), self.saving());
                }
            }
        }
    }

    /// How many nodes the step does, and then how many loads it is spared.
    fn saving(&self) -> (usize, usize) {
        let count = |test: fn(&&Part) -> bool| self.parts.iter().filter(test).count();
        (count(|part| matches!(part, Part::Absorbed(_))), count(|part| matches!(part, Part::Held(Held::Value(_)))))
    }

    /// Leaves `parts` as they were if it does not.
    fn fits(&mut self, tree: &Tree, id: Id) -> bool {
        match *tree {
            Tree::Operand(index) => {
                self.take(operand(&self.parts, index).is_none_or(|named| named == id), Part::Operand(index, id))
            }
            Tree::Held => self.take(!self.varies[id.index()], Part::Held(Held::Value(id))),
            Tree::Op(op, trees) => self.op_fits(op, trees.iter(), id),
            Tree::Optional(op, inner) => {
                self.op_fits(op, [inner, &Tree::Held].into_iter(), id)
                    || self.fits(inner, id) && self.take(true, Part::Held(Held::Neutral(neutral(op))))
            }
        }
    }

    fn op_fits<'t>(&mut self, wanted: Op, trees: impl Iterator<Item = &'t Tree> + Clone, id: Id) -> bool {
        let Node::Op(op, [a, b, c]) = self.code[id] else { return false };
        if op != wanted || !(self.is_free)(id) {
            return false;
        }
        let before = self.parts.len();
        [[a, b, c], [b, a, c]].into_iter().take(1 + usize::from(op.commutes())).any(|operands| {
            let fits = trees.clone().zip(operands).all(|(tree, operand)| self.fits(tree, operand));
            self.parts.truncate(if fits { usize::MAX } else { before });
            self.take(fits, Part::Absorbed(id))
        })
    }

    fn take(&mut self, fits: bool, part: Part) -> bool {
        self.parts.extend(fits.then_some(part));
        fits
    }
}

fn neutral(op: Op) -> u32 {
    match op {
        // Adding a positive zero would turn a negative one.
        Op::Add => (-0.0_f32).to_bits(),
        Op::Mul => 1.0_f32.to_bits(),
        Op::And => u32::MAX,
        Op::IntAdd | Op::UintShiftRight => 0,
        _ => unreachable!("no tree has an optional {op:?}"),
    }
}
