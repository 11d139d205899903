//! Small trees of operations that run as one instruction.
//!
//! An instruction's cost is its loads and its store, not its arithmetic, so keeping values in the processor's registers
//! is most of the machine's speed. Each tree is evaluated with the operations' own definitions, and gives the same bits
//! as they would one by one.
//!
//! A tree is written as an S-expression. A number is an operand that is loaded for each block, and `k` a uniform one
//! that is loaded once. `?` is a `k` that the code need not have: the operation's neutral element then stands in.
//! `(Affine x)` is `x × ? + ?`. So `(Add (Mul 0 k) 1)` is `a × k + b`.

use super::opcode::{Opcode, bisect, definition};

pub const MAX_OPERANDS: usize = 6;
pub const MAX_BROADCAST: usize = 8;

/// Receives a fusion's definition as a type of its own, to build a loop around it.
pub trait FusedKernel {
    fn run(self, definition: impl Fn([u32; MAX_OPERANDS], [u32; MAX_BROADCAST]) -> u32);
}

pub enum Tree {
    /// Any value. Those with the same number are the same value.
    Operand(usize),
    /// A value that is the same in every lane.
    Broadcast,
    Op(Opcode, &'static [Tree]),
    /// The operation on a tree and a broadcast value, or else that tree alone.
    Optional(Opcode, &'static Tree),
}

impl Tree {
    /// How many operations it has.
    pub fn size(&self) -> usize {
        match self {
            Self::Operand(_) | Self::Broadcast => 0,
            Self::Op(_, trees) => 1 + trees.iter().map(Self::size).sum::<usize>(),
            Self::Optional(_, inner) => 1 + inner.size(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Fusion {
    shape: Shape,
    /// Whether an `Affine` follows, as one may follow any tree that gives a float.
    is_scaled: bool,
}

/// Turns each tree both into data, for `select` to match, and into an expression, for its kernel to evaluate.
macro_rules! fusions {
    (floats { $($float:ident $float_tree:tt)* } others { $($other:ident $other_tree:tt)* }) => {
        #[derive(Clone, Copy, Debug)]
        enum Shape { $($float,)* $($other),* }

        /// Each fusion with its topmost operation, and the trees under that.
        pub const TREES: &[(Fusion, (Opcode, &[Tree]))] = &[
            $((Fusion { shape: Shape::$float, is_scaled: false }, fusions!(@top $float_tree)),)*
            $((Fusion { shape: Shape::$other, is_scaled: false }, fusions!(@top $other_tree)),)*
        ];

        pub const AFFINE: Tree = fusions!(@tree (Affine 0));

        impl Fusion {
            /// The same, followed by [`AFFINE`].
            pub fn scaled(self) -> Option<Self> {
                matches!(self.shape, $(Shape::$float)|*).then_some(Self { is_scaled: true, ..self })
            }

            #[inline(always)]
            pub fn specialise(self, kernel: impl FusedKernel) {
                if self.is_scaled {
                    fusions!(@choose self kernel $($float (Affine $float_tree))*)
                } else {
                    fusions!(@choose self kernel $($float $float_tree)* $($other $other_tree)*)
                }
            }
        }
    };
    (@choose $fusion:ident $kernel:ident $($name:ident $tree:tt)*) => {
        bisect!($fusion.shape; $((Shape::$name, {
            $kernel.run(#[inline(always)] |operands, _broadcast| {
                // Broadcast values are taken in the order in which the tree names them.
                let mut _taken = 0;
                fusions!(@eval operands { _taken += 1; _broadcast[_taken - 1] } $tree)
            })
        }))*)
    };
    (@top ($op:ident $($tree:tt)+)) => { (Opcode::$op, &[$(fusions!(@tree $tree)),+]) };
    (@tree $operand:literal) => { Tree::Operand($operand) };
    (@tree k) => { Tree::Broadcast };
    (@tree (Affine $tree:tt)) => { fusions!(@tree (Add (Mul $tree ?) ?)) };
    (@tree ($op:ident $tree:tt ?)) => { Tree::Optional(Opcode::$op, &fusions!(@tree $tree)) };
    (@tree ($op:ident $($tree:tt)+)) => { Tree::Op(Opcode::$op, &[$(fusions!(@tree $tree)),+]) };
    (@eval $operands:ident $broadcast:tt $operand:literal) => { $operands[$operand] };
    (@eval $operands:ident $broadcast:tt (Affine $tree:tt)) => { fusions!(@eval $operands $broadcast (Add (Mul $tree ?) ?)) };
    (@eval $operands:ident $broadcast:tt ($op:ident $($tree:tt)+)) => {{
        let [a, b, c, ..] = [$(fusions!(@eval $operands $broadcast $tree)),+, 0, 0];
        definition::$op([a, b, c])
    }};
    (@eval $operands:ident $broadcast:tt $k:tt) => { $broadcast };
}

// A tree is here only if some shader is measurably slower without it. Of the trees that save the most, the first is
// chosen, so the cheaper ones come first.
fusions! {
    floats {
        // Sums and products.
        Offset (Add 0 k)
        Scale (Mul 0 k)
        ScaleOffset (Add (Mul 0 k) k)
        SumScaled (Add (Mul 0 k) 1)
        SumBothScaled (Add (Mul 0 k) (Mul 1 k))
        Sum3 (Add (Add (Mul 0 ?) 1) 2)
        DifferenceAffine (Sub (Affine 0) 1)
        ProductAffine (Mul (Affine 0) 1)
        Product3 (Mul (Mul 0 1) 2)
        SumTimes (Mul (Add 0 1) 2)
        MulAdd (Add (Mul 0 1) 2)
        MulAddAdd (Add (Add (Mul 0 1) 2) 3)
        SubProduct (Sub 2 (Mul 0 1))
        // Blends.
        Lerp (Add (Mul (Sub 1 0) 2) 0)
        Smooth (Mul (Mul 0 0) (Affine 0))
        Horner (Mul (Add (Mul (Add 0 k) 1) k) 1)
        // Vectors and matrices.
        Squares2 (Add (Mul 0 0) (Mul 1 1))
        SquareDifference (Sub (Mul 0 0) (Mul 1 1))
        Squares3 (Add (Add (Mul 0 0) (Mul 1 1)) (Mul 2 2))
        Length2 (Sqrt (Add (Add (Mul 0 0) (Mul 1 1)) ?))
        Length3 (Sqrt (Add (Add (Mul 0 0) (Mul 1 1)) (Mul 2 2)))
        Row3 (Add (Add (Mul 0 k) (Mul 1 k)) (Mul 2 k))
        Dot2 (Add (Mul 0 1) (Mul 2 3))
        Dot3 (Add (Add (Mul 0 1) (Mul 2 3)) (Mul 4 5))
        Cross (Sub (Mul 0 1) (Mul 2 3))
        // Division and roots, which are slow enough to hide whatever goes with them.
        Quotient (Div (Affine 0) (Affine 1))
        Fraction (Div (Affine 0) k)
        FractionSaturated (Saturate (Div (Affine 0) k))
        FractionWrapped (Frac (Affine (Div (Affine 0) k)))
        RootOfSum (Sqrt (Add 0 1))
        RootOfMulAdd (Sqrt (Add (Mul 0 1) 2))
        InverseLength2 (Div k (Sqrt (Add (Add (Mul 0 0) (Mul 1 1)) ?)))
        InverseLength3 (Div k (Sqrt (Add (Add (Mul 0 0) (Mul 1 1)) (Mul 2 2))))
        // Functions.
        Floor (Floor (Affine 0))
        FracAffine (Frac (Affine 0))
        FracOfProductTimesSum (Frac (Mul (Mul 0 1) (Add 0 1)))
        AbsAffine (Abs (Affine 0))
        Triangle (Abs (Affine (Frac (Affine (Mul 0 ?)))))
        Distance (Abs (Sub 0 1))
        Sine (AcuteSine 0)
        SineHash (Frac (Mul (AcuteSine 0) k))
        Exponential (Exp2 (Affine 0))
        Saturate (Saturate (Affine 0))
        AtLeast (AtLeast (Add 0 ?) k)
        // Whole numbers, as hashes give them.
        Sign (IntToFloat (Select (Less k 0) k (Select (Less 0 k) k k)))
        FromField (IntToFloat (AsInt (And (UintShiftRight 0 ?) ?)))
        FieldFraction (Div (IntToFloat (AsInt (And (UintShiftRight 0 ?) ?))) k)
    }
    others {
        // Floats that are seldom scaled.
        SquareDifferenceAdd (Add (Sub (Mul 0 0) (Mul 1 1)) 2)
        LongerSquares2 (Max (Add (Mul 0 0) (Mul 1 1)) (Add (Mul 2 2) (Mul 3 3)))
        AbsAtLeast (AtLeast (Add (Abs 0) ?) k)
        ClampedFraction (AtMost (AtLeast (Div 0 k) k) k)
        Clamp (AtMost (AtLeast (Affine 0) k) k)
        Min3 (Min (Min 0 1) 2)
        Max3 (Max (Max 0 1) 2)
        AcuteForSine (AcuteForSine (Affine 0))
        AcuteForSineOfSum (AcuteForSine (Add (Mul 0 ?) (Mul 1 ?)))
        AcuteForCosine (AcuteForCosine (Affine 0))
        // Conditions.
        Below (Less (Affine 0) k)
        Above (Less k (Affine 0))
        Outside2 (Less k (Add (Mul 0 0) (Mul 1 1)))
        AndAboveAnd (And (And (And (Less k 0) ?) 1) k)
        AndNotAboveAnd (And (And (Not (Less k 0)) 1) k)
        AndLess (And (Less 0 1) 2)
        OrLess (Or (Less 0 1) 2)
        AndNot (And (Not 0) 1)
        AndNotAnd (And (And (Not 0) 1) 2)
        And3 (And (And 0 1) 2)
        OrElse (Select 0 1 k)
        Unless (Select 0 k 1)
        Either (Select 0 k k)
        StepBetween (Select (LessEqual 0 1) k k)
        EitherLess (Select (Less 0 1) k k)
        SelectAbove (Select (Less k 0) 1 2)
        SelectLess (Select (Less 0 1) 2 3)
        SelectAnd (Select (And 0 1) 2 3)
        SelectEither (Select 0 (Select 1 k k) 2)
        AddWhere (Select 0 (Add 1 2) 1)
        SubWhere (Select 0 (Sub 1 2) 1)
        MulAddWhere (Select 0 (Add (Mul 2 3) 1) 1)
        SelectSelect (Select 0 (Select 1 2 3) 4)
        // Whole numbers.
        IntScale (IntMul (IntAdd 0 ?) k)
        ToIntScaled (IntMul (AsUint (FloatToInt 0)) k)
        XorShift (Xor (UintShiftRight 0 k) 1)
        XorShiftTimes (IntMul (Xor (UintShiftRight 0 k) 0) k)
    }
}
