//! The way of writing things that suits the CPU renderer: few fusions then fit much code.
//!
//! Each form gives the same bits as the original, apart from a NaN's sign.

use super::{Builder, Code, Id, Node, Op};

/// Adds the node in its usual form, unless it has that already.
pub fn usual_form(builder: &mut Builder, node: &Node) -> Option<Id> {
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
        // A whole sine or logarithm is too long a chain for one step.
        Node::Op(op @ (Op::Sin | Op::Cos), [a, ..]) => {
            let acute = builder.op(if op == Op::Sin { Op::AcuteForSine } else { Op::AcuteForCosine }, &[a]);
            builder.op(Op::AcuteSine, &[acute])
        }
        Node::Op(Op::Log2, [a, ..]) => {
            let ratio = builder.op(Op::LogRatio, &[a]);
            builder.op(Op::Log2Given, &[a, ratio])
        }
        // Two thirds of their cost is in allowing either operand to be NaN.
        Node::Op(op @ (Op::Min | Op::Max), [a, b, _]) => {
            let orders = [[a, b], [b, a]].into_iter().filter(|&[_, second]| is_number(&builder.code, second));
            let operands = orders.min_by_key(|&[_, second]| builder.code.constant(second).is_none())?;
            builder.op(if op == Op::Min { Op::AtMost } else { Op::AtLeast }, &operands)
        }
        Node::Op(Op::Select, [mask, yes, no]) => nested_selection(builder, mask, yes, no)?,
        _ => return None,
    })
}

fn is_number(code: &Code, id: Id) -> bool {
    match code[id] {
        Node::Const(bits) => !f32::from_bits(bits).is_nan(),
        Node::Op(op, _) => matches!(op, Op::AtMost | Op::AtLeast | Op::Saturate | Op::IntToFloat | Op::UintToFloat),
        _ => false,
    }
}

/// Zero is left alone, since adding it is dropped, and subtracting from it decides a zero's sign.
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

/// Two selections that fall back on one value become one, whose mask the other components of a vector share.
/// Otherwise, the inner's mask need not repeat the outer's.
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
