//! The primitive operations, each defined once, on the bits of 32-bit scalars.
//!
//! Constant folding calls these definitions directly, and the CPU renderer's kernels are these
//! definitions in a loop. They are therefore free of branches, so that the loop vectorises, and of
//! fused multiply-adds, so that every SIMD level gives the same bits. A bool is 0 or all ones.

use super::{Scalar, math};

/// A kind of operation that [`super::Code`] can hold. A renderer may add operations of its own to [`Op`]'s.
pub trait Arity: Copy {
    /// How many operands it reads.
    fn arity(self) -> usize;
}

macro_rules! operations {
    ($($name:ident($($operand:ident: $ty:ty),+) -> $result:ty $body:block)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Op { $($name),* }

        /// Calls another macro with a list of every operation's name, and with one argument more.
        macro_rules! with_op_names {
            ($callback:ident $argument:tt) => { $callback!([$($name)*] $argument); };
        }
        pub(crate) use with_op_names;

        impl Arity for Op {
            fn arity(self) -> usize {
                self.arity()
            }
        }

        impl Op {
            pub fn arity(self) -> usize {
                match self { $(Self::$name => [$(stringify!($operand)),+].len()),* }
            }

            /// `None` where the result has the type of the last operand.
            pub fn result(self) -> Option<Scalar> {
                match self { $(Self::$name => <$result>::SCALAR),* }
            }

            pub fn eval(self, operands: [u32; 3]) -> u32 {
                match self { $(Self::$name => definition::$name(operands)),* }
            }
        }

        /// Each operation as a function of its own name.
        #[allow(non_snake_case)]
        pub mod definition {
            use super::{Bits, Word, math};
            $(
                #[inline(always)]
                pub fn $name([$($operand),+, ..]: [u32; 3]) -> u32 {
                    $(let $operand = <$ty as Word>::decode($operand);)+
                    <$result as Word>::encode($body)
                }
            )*
        }
    };
}

operations! {
    Add(a: f32, b: f32) -> f32 { a + b }
    Sub(a: f32, b: f32) -> f32 { a - b }
    Mul(a: f32, b: f32) -> f32 { a * b }
    Div(a: f32, b: f32) -> f32 { a / b }
    Neg(a: f32) -> f32 { -a }
    Abs(a: f32) -> f32 { a.abs() }
    // Given one NaN, these return the other operand, as Direct3D does.
    Min(a: f32, b: f32) -> f32 { a.min(b) }
    Max(a: f32, b: f32) -> f32 { a.max(b) }
    Saturate(a: f32) -> f32 { math::clamp(a, 0.0, 1.0) }
    Floor(a: f32) -> f32 { a.floor() }
    Ceil(a: f32) -> f32 { a.ceil() }
    Trunc(a: f32) -> f32 { a.trunc() }
    Round(a: f32) -> f32 { a.round_ties_even() }
    Frac(a: f32) -> f32 { a - a.floor() }
    Sqrt(a: f32) -> f32 { a.sqrt() }
    Sin(a: f32) -> f32 { math::sin(a) }
    Cos(a: f32) -> f32 { math::cos(a) }
    Exp2(a: f32) -> f32 { math::exp2(a) }
    Log2(a: f32) -> f32 { math::log2(a) }

    Less(a: f32, b: f32) -> bool { a < b }
    LessEqual(a: f32, b: f32) -> bool { a <= b }
    Equal(a: f32, b: f32) -> bool { a == b }
    IntLess(a: i32, b: i32) -> bool { a < b }
    UintLess(a: u32, b: u32) -> bool { a < b }
    BitsEqual(a: Bits, b: Bits) -> bool { a.0 == b.0 }

    IntAdd(a: Bits, b: Bits) -> Bits { Bits(a.0.wrapping_add(b.0)) }
    IntSub(a: Bits, b: Bits) -> Bits { Bits(a.0.wrapping_sub(b.0)) }
    IntMul(a: Bits, b: Bits) -> Bits { Bits(a.0.wrapping_mul(b.0)) }
    IntDiv(a: i32, b: i32) -> i32 { math::int_quotient(a, b) }
    UintDiv(a: u32, b: u32) -> u32 { math::uint_quotient(a, b) }
    And(a: Bits, b: Bits) -> Bits { Bits(a.0 & b.0) }
    Or(a: Bits, b: Bits) -> Bits { Bits(a.0 | b.0) }
    Xor(a: Bits, b: Bits) -> Bits { Bits(a.0 ^ b.0) }
    Not(a: Bits) -> Bits { Bits(!a.0) }
    ShiftLeft(a: Bits, b: Bits) -> Bits { Bits(a.0.wrapping_shl(b.0)) }
    IntShiftRight(a: i32, b: u32) -> i32 { a.wrapping_shr(b) }
    UintShiftRight(a: u32, b: u32) -> u32 { a.wrapping_shr(b) }

    IntToFloat(a: i32) -> f32 { a as f32 }
    UintToFloat(a: u32) -> f32 { a as f32 }
    FloatToInt(a: f32) -> i32 { math::to_int(a) }
    FloatToUint(a: f32) -> u32 { math::to_uint(a) }
    AsFloat(a: Bits) -> f32 { f32::from_bits(a.0) }
    AsInt(a: Bits) -> i32 { a.0.cast_signed() }
    AsUint(a: Bits) -> u32 { a.0 }

    Select(mask: Bits, yes: Bits, no: Bits) -> Bits { Bits(if mask.0.cast_signed() < 0 { yes.0 } else { no.0 }) }
    Copy(a: Bits) -> Bits { a }
}

impl Op {
    pub fn commutes(self) -> bool {
        use Op::*;
        matches!(self, Add | Mul | Min | Max | Equal | BitsEqual | IntAdd | IntMul | And | Or | Xor)
    }
}

/// A scalar of any type.
struct Bits(u32);

/// A type that a definition may take or give, as 32 bits.
trait Word {
    const SCALAR: Option<Scalar>;
    fn decode(bits: u32) -> Self;
    fn encode(self) -> u32;
}

macro_rules! words {
    ($($ty:ty: $scalar:expr, $decode:expr, $encode:expr;)*) => {$(
        impl Word for $ty {
            const SCALAR: Option<Scalar> = $scalar;
            #[inline(always)]
            fn decode(bits: u32) -> Self { $decode(bits) }
            #[inline(always)]
            fn encode(self) -> u32 { $encode(self) }
        }
    )*};
}

words! {
    f32: Some(Scalar::Float), f32::from_bits, f32::to_bits;
    i32: Some(Scalar::Int), u32::cast_signed, i32::cast_unsigned;
    u32: Some(Scalar::Uint), std::convert::identity, std::convert::identity;
    bool: Some(Scalar::Bool), |bits| bits != 0, |truth| u32::from(truth).wrapping_neg();
    Bits: None, Bits, |Bits(bits)| bits;
}
