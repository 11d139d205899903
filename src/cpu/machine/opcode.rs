//! The machine's operations: all of the compiler's, and a few of its own that stand in for the costliest.

use crate::compiler::ir::{Arity, Code, Id, Node, Op, Scalar, with_op_names};

/// Receives an operation's definition as a type of its own, to build a loop around it.
pub trait Kernel {
    fn run(self, definition: impl Fn([u32; 3]) -> u32);
}

/// A `match` on a plain enum, as a binary search. The arms stand in the order of the variants.
///
/// A real `match` would be one indirect jump. Where those are not predicted, as under some defences
/// against Spectre, each costs as much as the instruction that it leads to. Conditional branches always are.
macro_rules! bisect {
    (@halve $value:expr; [$($low:tt)*] [$arm:tt $($high:tt)*] $one:tt $two:tt $($count:tt)*) => {
        bisect!(@halve $value; [$($low)* $arm] [$($high)*] $($count)*)
    };
    (@halve $value:expr; [$($low:tt)*] [($middle:expr, $block:block) $($high:tt)*] $($odd:tt)?) => {
        if ($value as u8) < ($middle as u8) { bisect!($value; $($low)*) } else { bisect!($value; ($middle, $block) $($high)*) }
    };
    ($value:expr; ($variant:expr, $only:block)) => { $only };
    ($value:expr; $($arms:tt)+) => { bisect!(@halve $value; [] [$($arms)+] $($arms)+) };
}
pub(super) use bisect;

macro_rules! opcodes {
    ([$($shared:ident)*] { $($own:ident($($operand:ident),+) $body:block)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Opcode { $($shared,)* $($own),* }

        impl From<Op> for Opcode {
            fn from(op: Op) -> Self {
                match op { $(Op::$shared => Self::$shared),* }
            }
        }

        impl Arity for Opcode {
            fn arity(self) -> usize {
                match self {
                    $(Self::$shared => Op::$shared.arity(),)*
                    $(Self::$own => [$(stringify!($operand)),+].len()),*
                }
            }
        }

        impl Opcode {
            pub fn commutes(self) -> bool {
                match self {
                    $(Self::$shared => Op::$shared.commutes(),)*
                    $(Self::$own)|* => false,
                }
            }

            #[inline(always)]
            pub fn specialise(self, kernel: impl Kernel) {
                opcodes!(@choose self kernel $($shared)* $($own)*)
            }
        }

        /// Each operation as a function of its own name.
        #[allow(non_snake_case)]
        pub mod definition {
            pub use crate::compiler::ir::definition::*;
            use crate::compiler::ir::math;
            $(
                #[inline(always)]
                pub fn $own([$($operand),+, ..]: [u32; 3]) -> u32 {
                    $(let $operand = f32::from_bits($operand);)+
                    f32::to_bits($body)
                }
            )*
        }
    };
    (@choose $opcode:ident $kernel:ident $($name:ident)*) => {
        bisect!($opcode; $((Opcode::$name, { $kernel.run(#[inline(always)] |operands| definition::$name(operands)) }))*)
    };
}

// The machine's own operations, all on floats.
with_op_names!(opcodes {
    // `Min` and `Max`, where the second operand is not NaN. Allowing for that is two thirds of their cost.
    AtMost(a, number) { if a < number { a } else { number } }
    AtLeast(a, number) { if a > number { a } else { number } }
    // The halves of `Sin`, `Cos` and `Log2`. Each whole is a chain so long that the processor would run out of other
    // work while it waited for results.
    AcuteForSine(a) { math::acute_for_sine(a) }
    AcuteForCosine(a) { math::acute_for_cosine(a) }
    AcuteSine(a) { math::acute_sine(a) }
    LogRatio(a) { math::log_ratio(a) }
    Log2Given(a, ratio) { math::log2_given(a, ratio) }
});

/// The code with the machine's own operations wherever they give the same bits sooner.
pub fn in_opcodes(code: &Code) -> Code<Opcode> {
    use Opcode::*;
    code.translated(|code, node| {
        let mut first_half = |opcode, a| code.push(Node::Op(opcode, [a; 3]), Scalar::Float);
        match node {
            Node::Op(Sin, [a, ..]) => Node::Op(AcuteSine, [first_half(AcuteForSine, a); 3]),
            Node::Op(Cos, [a, ..]) => Node::Op(AcuteSine, [first_half(AcuteForCosine, a); 3]),
            Node::Op(Log2, [a, ..]) => Node::Op(Log2Given, [a, first_half(LogRatio, a), a]),
            Node::Op(opcode @ (Min | Max), [a, b, _]) if let Some([a, number]) = number_second(code, a, b) => {
                Node::Op(if opcode == Min { AtMost } else { AtLeast }, [a, number, a])
            }
            other => other,
        }
    })
}

/// Two operands in an order whose second cannot be NaN, and is a constant if possible.
fn number_second(code: &Code<Opcode>, a: Id, b: Id) -> Option<[Id; 2]> {
    use Opcode::*;
    let is_number = |id: Id| match code[id] {
        Node::Const(bits) => !f32::from_bits(bits).is_nan(),
        Node::Op(opcode, _) => matches!(opcode, AtMost | AtLeast | Saturate | IntToFloat | UintToFloat),
        _ => false,
    };
    let orders = [[a, b], [b, a]].into_iter().filter(|&[_, second]| is_number(second));
    orders.min_by_key(|&[_, second]| code.constant(second).is_none())
}
