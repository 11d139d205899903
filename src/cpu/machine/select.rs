//! Instruction selection: finds the fusion that absorbs the most nodes under a root.
//!
//! It matches each of `fusion`'s trees against the code, and tries both orders of an operation that commutes.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::fusion::{AFFINE, Fusion, MAX_OPERANDS, TREES, Tree};
use super::opcode::Opcode;
use crate::compiler::ir::{Code, Id, Node};

/// A fusion, with the most nodes that it can absorb, and the trees under its topmost operation.
type Candidate = (Fusion, usize, &'static [Tree]);

static BY_TOP: LazyLock<FxHashMap<Opcode, Vec<Candidate>>> = LazyLock::new(|| {
    let mut by_top = FxHashMap::<_, Vec<_>>::default();
    for &(fusion, (op, trees)) in TREES {
        by_top.entry(op).or_default().push((fusion, Tree::Op(op, trees).size(), trees));
    }
    by_top
});

/// What one place in a tree stands for.
#[derive(Clone, Copy)]
enum Part {
    Absorbed(Id),
    Operand(usize, Id),
    Broadcast(Broadcast),
}

#[derive(Clone, Copy)]
pub enum Broadcast {
    Value(Id),
    /// The bits that leave a missing operation without effect.
    Neutral(u32),
}

/// A fusion, and what each place in its tree stands for, in the order in which its kernel visits them.
#[derive(Clone)]
pub struct Match {
    pub fusion: Fusion,
    parts: Vec<Part>,
}

impl Match {
    /// The root and the nodes under it that the fusion computes.
    pub fn absorbed(&self) -> impl Iterator<Item = Id> {
        self.parts.iter().filter_map(|part| if let &Part::Absorbed(id) = part { Some(id) } else { None })
    }

    pub fn operands(&self) -> impl Iterator<Item = Id> {
        (0..MAX_OPERANDS).map_while(|index| operand(&self.parts, index))
    }

    pub fn broadcast(&self) -> impl Iterator<Item = Broadcast> {
        self.parts.iter().filter_map(|part| if let &Part::Broadcast(broadcast) = part { Some(broadcast) } else { None })
    }

    pub fn reads(&self) -> impl Iterator<Item = Id> {
        self.parts.iter().filter_map(|part| match *part {
            Part::Operand(_, id) | Part::Broadcast(Broadcast::Value(id)) => Some(id),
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

/// The best fusion at `root` that absorbs only nodes for which `is_free` holds. `None` if the root's own operation does
/// as well.
pub fn best(code: &Code<Opcode>, root: Id, varies: &[bool], is_free: impl Fn(Id) -> bool) -> Option<Match> {
    let is_free = |id| id == root || is_free(id);
    let mut search = Search { code, varies, is_free, parts: Vec::with_capacity(32), best: None, most: (1, 1) };
    // The likeliest to save the most go first, so that most others need not be tried.
    if search.fits(&AFFINE, root)
        && let [Part::Operand(_, inner), ..] = search.parts[..]
        && inner != root
    {
        let affine = search.parts.split_off(1);
        search.try_trees(inner, &affine, Fusion::scaled);
    }
    search.try_trees(root, &[], Some);
    search.best
}

struct Search<'a, F> {
    code: &'a Code<Opcode>,
    varies: &'a [bool],
    is_free: F,
    parts: Vec<Part>,
    best: Option<Match>,
    /// The [`saving`] of the best match so far, which another must at least equal.
    most: (usize, usize),
}

impl<F: Fn(Id) -> bool> Search<'_, F> {
    /// Tries each tree with `top` as its root. `then` holds the parts of an `Affine` that follows, and `variant` gives
    /// the fusion that includes it.
    fn try_trees(&mut self, top: Id, then: &[Part], variant: impl Fn(Fusion) -> Option<Fusion>) {
        let Node::Op(op, _) = self.code[top] else { return };
        let (following, _) = saving(then);
        for &(fusion, size, trees) in BY_TOP.get(&op).into_iter().flatten().rev() {
            self.parts.clear();
            if size + following >= self.most.0
                && let Some(fusion) = variant(fusion)
                && self.op_fits(op, trees.iter(), top)
            {
                self.parts.extend(then);
                let saved = saving(&self.parts);
                if saved >= self.most {
                    self.best = Some(Match { fusion, parts: self.parts.clone() });
                    self.most = saved;
                }
            }
        }
    }

    /// Whether a tree matches at a node. If so, its parts have been added, and if not, `parts` is as it was.
    fn fits(&mut self, tree: &Tree, id: Id) -> bool {
        match *tree {
            Tree::Operand(index) => {
                self.take(operand(&self.parts, index).is_none_or(|named| named == id), Part::Operand(index, id))
            }
            Tree::Broadcast => self.take(!self.varies[id.index()], Part::Broadcast(Broadcast::Value(id))),
            Tree::Op(op, trees) => self.op_fits(op, trees.iter(), id),
            Tree::Optional(op, inner) => {
                self.op_fits(op, [inner, &Tree::Broadcast].into_iter(), id)
                    || self.fits(inner, id) && self.take(true, Part::Broadcast(Broadcast::Neutral(neutral(op))))
            }
        }
    }

    fn op_fits<'t>(&mut self, wanted: Opcode, trees: impl Iterator<Item = &'t Tree> + Clone, id: Id) -> bool {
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
        if fits {
            self.parts.push(part);
        }
        fits
    }
}

/// How many nodes an instruction computes, and then how many loads it is spared.
fn saving(parts: &[Part]) -> (usize, usize) {
    let count = |test: fn(&&Part) -> bool| parts.iter().filter(test).count();
    (
        count(|part| matches!(part, Part::Absorbed(_))),
        count(|part| matches!(part, Part::Broadcast(Broadcast::Value(_)))),
    )
}

/// The operand that leaves an operation's other operand as it is.
fn neutral(op: Opcode) -> u32 {
    match op {
        // Adding a positive zero would turn a negative one.
        Opcode::Add => (-0.0_f32).to_bits(),
        Opcode::Mul => 1.0_f32.to_bits(),
        Opcode::And => u32::MAX,
        Opcode::IntAdd | Opcode::UintShiftRight => 0,
        _ => unreachable!("no tree has an optional {op:?}"),
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::super::Machine;
    use super::super::lanes::{LANES, Lanes};
    use super::super::opcode::Kernel;
    use super::super::tape::{Instruction, Tape};
    use super::*;
    use crate::compiler::ir::{Input, Output, Scalar};
    use crate::cpu::simd_levels;

    /// Floats near 1, which as whole numbers are large, with some that are awkward as either.
    fn bits(random: &mut Rng) -> u32 {
        const AWKWARD: [f32; 6] = [0.0, -0.0, f32::INFINITY, f32::NAN, 1e-40, -1.0];
        if random.u8(..8) == 0 { AWKWARD[random.usize(..6)] } else { 8.0 * random.f32() - 4.0 }.to_bits()
    }

    /// Code of a tree's shape, with some of its optional operations.
    fn grow(code: &mut Code<Opcode>, random: &mut Rng, tree: &Tree, operands: [Id; MAX_OPERANDS]) -> Id {
        let (opcode, trees) = match *tree {
            Tree::Operand(index) => return operands[index],
            Tree::Broadcast => return code.push(Node::Const(bits(random)), Scalar::Float),
            Tree::Op(opcode, trees) => (opcode, trees.iter().collect()),
            Tree::Optional(opcode, inner) if random.bool() => (opcode, vec![inner, &Tree::Broadcast]),
            Tree::Optional(_, inner) => return grow(code, random, inner, operands),
        };
        let ids: Vec<_> = trees.iter().map(|tree| grow(code, random, tree, operands)).collect();
        code.push(Node::Op(opcode, std::array::from_fn(|index| *ids.get(index).unwrap_or(&ids[0]))), Scalar::Float)
    }

    /// Runs a definition once, and leaves the result in place of the first operand.
    impl Kernel for &mut [u32; 3] {
        fn run(self, definition: impl Fn([u32; 3]) -> u32) {
            self[0] = definition(*self);
        }
    }

    fn one_by_one(code: &Code<Opcode>, inputs: [u32; MAX_OPERANDS], root: Id) -> u32 {
        match code[root] {
            Node::Const(bits) => bits,
            Node::Input(Input::Varying(index)) => inputs[index],
            Node::Op(opcode, operands) => {
                let mut values = operands.map(|id| one_by_one(code, inputs, id));
                opcode.specialise(&mut values);
                values[0]
            }
            _ => unreachable!("a tree has nothing else"),
        }
    }

    #[test]
    fn each_tree_can_be_one_instruction_and_gives_the_bits_of_its_operations() {
        let mut random = Rng::with_seed(1);
        for &(fusion, (op, trees)) in TREES {
            for is_scaled in [false].into_iter().chain(fusion.scaled().map(|_| true)) {
                let mut fewest = usize::MAX;
                for _ in 0..24 {
                    let mut code = Code::default();
                    let operands =
                        std::array::from_fn(|index| code.push(Node::Input(Input::Varying(index)), Scalar::Float));
                    let mut root = grow(&mut code, &mut random, &Tree::Op(op, trees), operands);
                    if is_scaled {
                        root = grow(&mut code, &mut random, &AFFINE, [root; _]);
                    }
                    code.outputs.push((Output::Watched, root));
                    let tape = Tape::of_opcodes(&code);
                    if let [Instruction::Compute(instructions)] = &tape.instructions[..] {
                        fewest = fewest.min(instructions.len());
                    }
                    let inputs = [(); MAX_OPERANDS].map(|()| Lanes([(); LANES].map(|()| bits(&mut random))));
                    for level in simd_levels() {
                        let mut machine = Machine::new(&tape, &[], level);
                        for &(input, register) in &tape.inputs {
                            let Input::Varying(index) = input else { continue };
                            machine.input(register)[0] = inputs[index];
                        }
                        assert!(machine.run(LANES, Default::default(), None).is_ok());
                        for lane in 0..LANES {
                            let found = machine.view(tape.output(Output::Watched).unwrap()).lane(lane);
                            let expected = one_by_one(&code, inputs.map(|input| input.0[lane]), root);
                            // Rust leaves open which NaN comes out, and which of two zeros is the greater.
                            let are_both =
                                |test: fn(f32) -> bool| test(f32::from_bits(found)) && test(f32::from_bits(expected));
                            let picks =
                                code.iter().any(|(_, node)| matches!(node, Node::Op(Opcode::Min | Opcode::Max, _)));
                            assert!(
                                found == expected || are_both(f32::is_nan) || picks && are_both(|it| it == 0.0),
                                "{fusion:?} at {level:?}: {found:#x}, not {expected:#x}, from {:?}",
                                code
                            );
                        }
                    }
                }
                assert_eq!(fewest, 1, "{fusion:?}, scaled: {is_scaled}");
            }
        }
    }
}
