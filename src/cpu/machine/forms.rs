//! Optimises a stage again for one frame, with its uniforms as constants.
//!
//! That lifts all uniform work out of the pixel loop, and drops the branches that a slider has switched off. Arithmetic
//! that can be written in several ways is also put into one canonical form, so that few fusions match much code. Each
//! form gives the same bits as the original, apart from a NaN's sign.

use crate::compiler::ir::{Builder, Code, Id, Node, Op};

pub fn specialised(code: &Code, uniforms: &[f32]) -> Code {
    code.rewritten(|builder, node| match *node {
        Node::Uniform(offset) => Some(builder.float(uniforms[offset])),
        _ => canonical_form(builder, node),
    })
}

/// Adds the node in its canonical form, unless it has that already.
fn canonical_form(builder: &mut Builder, node: &Node) -> Option<Id> {
    Some(match *node {
        // What scales or offsets by a constant is a product or a sum.
        Node::Op(Op::Neg, [a, ..]) => negative(builder, a),
        Node::Op(Op::Add, [a, b, _]) if a == b => {
            let two = builder.float(2.0);
            builder.op(Op::Mul, &[a, two])
        }
        Node::Op(Op::Sub, [a, b, _]) if is_affine_difference(&builder.code, a, b) => {
            let b = negative(builder, b);
            builder.op(Op::Add, &[a, b])
        }
        Node::Op(Op::Select, [mask, yes, no]) => nested_selection(builder, mask, yes, no)?,
        _ => return None,
    })
}

/// Whether `a − b` has a constant in it that would let it be a sum. A zero does not count: the builder drops the adding
/// of one, and subtracting from one decides the sign of a zero.
fn is_affine_difference(code: &Code, a: Id, b: Id) -> bool {
    let constants = [a, b].map(|id| code.constant(id).map(f32::from_bits));
    !constants.contains(&Some(0.0)) && (constants != [None; 2] || scaling(code, b).is_some())
}

/// A product with a constant, as the other operand and that constant.
fn scaling(code: &Code, id: Id) -> Option<(Id, f32)> {
    let Node::Op(Op::Mul, [value, factor, _]) = code[id] else { return None };
    Some((value, f32::from_bits(code.constant(factor)?)))
}

fn negative(builder: &mut Builder, id: Id) -> Id {
    let (value, factor) = scaling(&builder.code, id).unwrap_or((id, 1.0));
    let factor = builder.float(-factor);
    builder.op(Op::Mul, &[value, factor])
}

/// Simplifies the selections that nested `if`s leave. `p ? (q ? a : c) : c` becomes `p & q ? a : c`, whose mask a
/// vector's other components share. With different fallbacks, `p ? (p & q ? a : b) : c` still becomes `p ? (q ? a : b)
/// : c`.
fn nested_selection(builder: &mut Builder, outer: Id, yes: Id, no: Id) -> Option<Id> {
    let selection = |id: Id| if let Node::Op(Op::Select, operands) = builder.code[id] { Some(operands) } else { None };
    let (reached, [inner, a, b], fallback) = match (selection(yes), selection(no)) {
        (Some(nested @ [_, a, b]), _) if a == no || b == no => (outer, nested, no),
        (_, Some(nested @ [_, a, b])) if a == yes || b == yes => (builder.not(outer), nested, yes),
        (nested, _) => {
            let [inner, a, b] = nested?;
            let yes = builder.select(builder.rest_of(inner, outer)?, a, b);
            return Some(builder.select(outer, yes, no));
        }
    };
    let inner = builder.rest_of(inner, reached).unwrap_or(inner);
    let (chosen, value) = if b == fallback { (inner, a) } else { (builder.not(inner), b) };
    let both = builder.and(reached, chosen);
    nested_selection(builder, both, value, fallback).or_else(|| Some(builder.select(both, value, fallback)))
}
