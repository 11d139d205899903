//! Small trees of operations that run as one step.
//!
//! A step's cost is its loads and its store, not its arithmetic, so keeping intermediate values in
//! the processor's registers is most of the machine's speed. Each tree is evaluated with the
//! operations' own definitions, and gives the same bits as they would one by one.

use crate::compiler::ir::{Code, Id, Node, Op, bisect, definition};

pub const MAX_OPERANDS: usize = 6;

/// Receives a fusion's definition as a type of its own, to build a loop around it.
pub trait FusedKernel {
    fn run(self, definition: impl Fn([u32; MAX_OPERANDS]) -> u32);
}

enum Pattern {
    Operand(usize),
    Op(Op, &'static [Pattern]),
}

macro_rules! fusions {
    ($($name:ident $tree:tt)*) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Fusion { $($name),* }

        const PATTERNS: &[(Fusion, Pattern)] = &[$((Fusion::$name, fusions!(@pattern $tree))),*];

        impl Fusion {
            #[inline(always)]
            pub fn specialise(self, kernel: impl FusedKernel) {
                bisect!(self; $((Self::$name, { kernel.run(#[inline(always)] |operands| fusions!(@eval operands $tree)) }))*)
            }
        }
    };
    (@pattern $operand:literal) => { Pattern::Operand($operand) };
    (@pattern ($op:ident $($tree:tt)+)) => { Pattern::Op(Op::$op, &[$(fusions!(@pattern $tree)),+]) };
    (@eval $operands:ident $operand:literal) => { $operands[$operand] };
    (@eval $operands:ident ($op:ident $($tree:tt)+)) => {{
        let [a, b, c, ..] = [$(fusions!(@eval $operands $tree)),+, 0, 0];
        definition::$op([a, b, c])
    }};
}

// The first that matches is taken, so larger trees come first.
fusions! {
    SquaresLess (Less 2 (Add (Mul 0 0) (Mul 1 1)))
    Length2 (Sqrt (Add (Mul 0 0) (Mul 1 1)))
    Length3 (Sqrt (Add (Add (Mul 0 0) (Mul 1 1)) (Mul 2 2)))
    Smooth (Mul (Mul 0 0) (Sub 1 (Mul 0 2)))
    Squares3 (Add (Add (Mul 0 0) (Mul 1 1)) (Mul 2 2))
    Dot3 (Add (Add (Mul 0 1) (Mul 2 3)) (Mul 4 5))
    Dot2Add (Add (Add (Mul 0 1) (Mul 2 3)) 4)
    CrossAdd (Add (Sub (Mul 0 1) (Mul 2 3)) 4)
    Horner (Add (Mul (Add (Mul 0 1) 2) 3) 4)
    Squares2 (Add (Mul 0 0) (Mul 1 1))
    Dot2 (Add (Mul 0 1) (Mul 2 3))
    Cross (Sub (Mul 0 1) (Mul 2 3))
    FieldToFloat (IntToFloat (AsInt (And (UintShiftRight 0 1) 2)))
    SubDivSaturate (Saturate (Div (Sub 0 1) 2))
    Lerp (Add (Mul (Sub 1 0) 2) 0)
    MulAddAdd (Add (Add (Mul 0 1) 2) 3)
    SubMulAdd (Add (Mul (Sub 0 1) 2) 3)
    MulMulAdd (Add (Mul (Mul 0 1) 2) 3)
    MulAddMul (Mul (Add (Mul 0 1) 2) 3)
    XorShiftMul (IntMul (Xor (UintShiftRight 0 1) 0) 2)
    MulAddFrac (Frac (Add (Mul 0 1) 2))
    MulMulFrac (Frac (Mul (Mul 0 1) 2))
    AbsSubMax (Max (Sub (Abs 0) 1) 2)
    MulAdd (Add (Mul 0 1) 2)
    MulSub (Sub (Mul 0 1) 2)
    SubProduct (Sub 2 (Mul 0 1))
    MulMul (Mul (Mul 0 1) 2)
    AddMul (Mul (Add 0 1) 2)
    SubMul (Mul (Sub 0 1) 2)
    AddAdd (Add (Add 0 1) 2)
    SubAdd (Add (Sub 0 1) 2)
    AbsSub (Sub (Abs 0) 1)
    SqrtSub (Sub (Sqrt 0) 1)
    SubAbs (Abs (Sub 0 1))
    MulFrac (Frac (Mul 0 1))
    MulFloor (Floor (Mul 0 1))
    MulSaturate (Saturate (Mul 0 1))
    AddSaturate (Saturate (Add 0 1))
    Clamp (Min (Max 0 1) 2)
    Min3 (Min (Min 0 1) 2)
    Max3 (Max (Max 0 1) 2)
    MinSub (Min (Sub 0 1) 2)
    SelectLess (Select (Less 0 1) 2 3)
    SelectLessEqual (Select (LessEqual 0 1) 2 3)
    AndLess (And (Less 0 1) 2)
    OrLess (Or (Less 0 1) 2)
    AndUintLess (And (UintLess 0 1) 2)
    AndIntLess (And (IntLess 0 1) 2)
    AndNotAnd (And (And (Not 0) 1) 2)
    SelectAnd (Select (And 0 1) 2 3)
    SelectSelect (Select 0 (Select 1 2 3) 4)
    AndAnd (And (And 0 1) 2)
    AndNot (And (Not 0) 1)
    XorShift (Xor (UintShiftRight 0 1) 2)
    IntMulAdd (IntAdd (IntMul 0 1) 2)
    IntMulXor (Xor (IntMul 0 1) 2)
    IntAddMul (IntMul (IntAdd 0 1) 2)
    XorMul (IntMul (Xor 0 1) 2)
    ShiftAnd (And (UintShiftRight 0 1) 2)
    ScaleShifted (Mul (IntToFloat (AsInt (UintShiftRight 0 1))) 2)
    ScaleUint (Mul (UintToFloat 0) 1)
    MaskToFloat (IntToFloat (AsInt (And 0 1)))
    DivSub (Sub (Div 0 1) 2)
    DivSaturate (Saturate (Div 0 1))
    SubDiv (Div (Sub 0 1) 2)
    XorXor (Xor (Xor 0 1) 2)
}

#[derive(Clone, Copy, Default)]
pub struct Match {
    pub operands: [Option<Id>; MAX_OPERANDS],
    /// The nodes under the root that the fusion computes.
    pub absorbed: [Option<Id>; MAX_OPERANDS],
}

/// The first fusion that computes `root`, taking in only nodes for which `is_free` holds.
pub fn find(code: &Code, root: Id, is_free: impl Fn(Id) -> bool) -> Option<(Fusion, Match)> {
    let is_free = |id| id == root || is_free(id);
    let Node::Op(op, _) = code[root] else { return None };
    PATTERNS.iter().filter(|(_, pattern)| matches!(*pattern, Pattern::Op(first, _) if first == op)).find_map(
        |(fusion, pattern)| {
            let mut found = pattern.fit(code, root, &is_free, Match::default())?;
            found.absorbed[0] = None;
            Some((*fusion, found))
        },
    )
}

impl Pattern {
    fn fit(&self, code: &Code, id: Id, is_free: &impl Fn(Id) -> bool, mut so_far: Match) -> Option<Match> {
        match (self, &code[id]) {
            (&Self::Operand(index), _) => (*so_far.operands[index].get_or_insert(id) == id).then_some(so_far),
            (&Self::Op(wanted, parts), &Node::Op(op, [a, b, c])) if op == wanted && is_free(id) => {
                *so_far.absorbed.iter_mut().find(|place| place.is_none())? = Some(id);
                let in_order = |ids: [Id; 3]| {
                    parts.iter().zip(ids).try_fold(so_far, |so_far, (part, id)| part.fit(code, id, is_free, so_far))
                };
                in_order([a, b, c]).or_else(|| op.commutes().then(|| in_order([b, a, c]))?)
            }
            _ => None,
        }
    }
}
