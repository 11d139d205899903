//! Declaring functions, and choosing the one that a call means.
//!
//! Two conveniences exist for our library alone. A function of scalars is applied to each component
//! of larger arguments, and `floatN` stands for whatever shape the arguments have in common.

use std::rc::Rc;

use super::{Lowered, Lowerer, Reported, Value};
use crate::compiler::ir::Scalar;
use crate::compiler::syntax::ast::{Body, Function, Variable};
use crate::compiler::syntax::token::{Name, Token};
use crate::compiler::types::{Shape, Type};
use crate::compiler::{Problem, Span, library};

#[derive(Clone)]
pub struct Overload<'a> {
    pub function: &'a Function,
    /// `None` if one of its types is unknown, which has been reported.
    pub signature: Option<Rc<Signature>>,
    pub visible_globals: usize,
    /// Where it was declared and where defined, counted in functions. It sees those declared before it.
    pub declared: usize,
    pub defined: usize,
}

pub struct Signature {
    pub result: Pattern,
    pub parameters: Vec<Pattern>,
    pub per_component: bool,
}

#[derive(PartialEq)]
pub enum Pattern {
    Exact(Type),
    AnyShape(Scalar),
}

impl Pattern {
    pub fn with(&self, shape: Shape) -> Type {
        match self {
            Self::Exact(ty) => ty.clone(),
            &Self::AnyShape(scalar) => Type::Numeric(scalar, shape),
        }
    }
}

impl Signature {
    /// The shape of its generic parameters for these arguments, and how far they are from fitting.
    fn fit(&self, arguments: &[Value]) -> Option<(Shape, u32)> {
        let pairs = || self.parameters.iter().zip(arguments);
        let mut shape = Shape::SCALAR;
        for (_, argument) in pairs().filter(|(pattern, _)| matches!(pattern, Pattern::AnyShape(_))) {
            let Type::Numeric(_, given) = argument.ty else { return None };
            shape = shape.common(given)?;
        }
        Some((
            shape,
            pairs().map(|(pattern, argument)| distance(&argument.ty, &pattern.with(shape))).sum::<Option<u32>>()?,
        ))
    }
}

/// HLSL prefers changing the scalar type to spreading a scalar, and that to cutting a vector.
fn distance(from: &Type, to: &Type) -> Option<u32> {
    let (&Type::Numeric(from, from_shape), &Type::Numeric(to, to_shape)) = (from, to) else {
        return (from == to).then_some(0);
    };
    from_shape.sources(to_shape)?;
    let reshaping = match from_shape.len().cmp(&to_shape.len()) {
        std::cmp::Ordering::Equal => 0,
        std::cmp::Ordering::Less => 1000,
        std::cmp::Ordering::Greater => 10_000 * (from_shape.len() - to_shape.len()) as u32,
    };
    Some(reshaping + if to >= from { to as u32 - from as u32 } else { 20 })
}

impl<'a> Lowerer<'a> {
    pub(super) fn function(&mut self, function: &'a Function) {
        let name = &function.signature.name;
        let signature = self.signature(function).ok().map(Rc::new);
        let order = self.function_count;
        self.function_count += 1;
        if self.spend(self.functions.get(&name.text).map_or(0, Vec::len), name.span).is_err() {
            return;
        }
        let overload =
            Overload { function, signature, visible_globals: self.scopes.count(), declared: order, defined: order };

        let spelling =
            |variable: &'a Variable| (&variable.type_name.text, variable.dimensions.len(), variable.qualifiers.is_out);
        let sources = self.unit.sources;
        let is_twin = |other: &&mut Overload<'a>| {
            let types =
                [other, &overload].map(|overload| overload.signature.as_ref().map(|signature| &signature.parameters));
            !sources.is_built_in(other.function.signature.name.span.file)
                && other.function.parameters.iter().map(spelling).eq(function.parameters.iter().map(spelling))
                && types[0] == types[1]
        };
        let overloads = self.functions.entry(name.text.clone()).or_default();
        match overloads.iter_mut().find(is_twin) {
            None => overloads.push(overload),
            Some(_) if matches!(function.body, Body::Absent) => {}
            Some(prototype) if matches!(prototype.function.body, Body::Absent) => {
                *prototype = Overload { declared: prototype.declared, ..overload }
            }
            Some(earlier) => {
                let line = sources.line(earlier.function.signature.name.span);
                self.report(Problem::Redeclared { name: name.text.to_string(), line }, name.span);
            }
        }
    }

    fn signature(&mut self, function: &Function) -> Lowered<Signature> {
        let is_built_in = function.signature.name.span.file == library::intrinsics();
        let mut pattern = |variable: &Variable| match Type::generic(&variable.type_name.text).filter(|_| is_built_in) {
            Some(scalar) => Ok(Pattern::AnyShape(scalar)),
            None => self.type_of(variable).map(Pattern::Exact),
        };
        let mut result = pattern(&function.signature)?;
        let mut parameters = function.parameters.iter().map(pattern).collect::<Lowered<Vec<_>>>()?;
        let is_scalar =
            |pattern: &Pattern| matches!(pattern, Pattern::Exact(Type::Numeric(_, Shape::SCALAR) | Type::Void));
        let per_component = is_built_in && parameters.iter().chain([&result]).all(is_scalar);
        for pattern in parameters.iter_mut().chain([&mut result]).filter(|_| per_component) {
            if let Pattern::Exact(Type::Numeric(scalar, _)) = *pattern {
                *pattern = Pattern::AnyShape(scalar);
            }
        }
        Ok(Signature { result, parameters, per_component })
    }

    pub(super) fn may_write_argument(&self, name: &Name, position: usize) -> bool {
        let mut overloads = self.functions.get(name).into_iter().flatten();
        overloads.any(|overload| {
            overload.function.parameters.get(position).is_some_and(|parameter| parameter.qualifiers.is_out)
        })
    }

    /// The overloads that the code being lowered can see, latest first.
    pub(super) fn overloads(&self, name: &str) -> impl Iterator<Item = &Overload<'a>> {
        let here = self.frames.last().map_or(usize::MAX, |frame| frame.defined);
        self.functions.get(name).into_iter().flatten().rev().filter(move |overload| overload.declared <= here)
    }

    /// The closest overload. In a tie the later wins, so the student's own hides ours.
    pub(super) fn choose(&mut self, name: &Token, arguments: &[Value], span: Span) -> Lowered<(Overload<'a>, Shape)> {
        let takes_as_many = |overload: &&Overload| {
            let rest = overload.function.parameters.get(arguments.len()..);
            rest.is_some_and(|rest| rest.iter().all(|parameter| parameter.initial.is_some()))
        };
        let candidates: Vec<&Overload> = self.overloads(&name.text).filter(takes_as_many).collect();
        let fitting =
            candidates.iter().filter_map(|&overload| Some((overload, overload.signature.as_ref()?.fit(arguments)?)));
        if let Some((overload, (shape, _))) = fitting.min_by_key(|&(_, (_, distance))| distance) {
            return Ok((overload.clone(), shape));
        }
        if candidates.iter().any(|overload| overload.signature.is_none()) {
            return Err(Reported);
        }
        let text = name.text.to_string();
        let problem = match (candidates.last(), self.overloads(&name.text).next()) {
            (Some(overload), _) => {
                let describe = |parameter: &Variable| format!("{} {}", parameter.type_name.text, parameter.name.text);
                let wanted = overload.function.parameters.iter().map(describe).collect::<Vec<_>>().join(", ");
                let given = arguments.iter().map(|argument| argument.ty.to_string()).collect::<Vec<_>>().join(", ");
                Problem::Arguments { name: text, wanted, given }
            }
            (None, Some(overload)) => Problem::ArgumentCount {
                name: text,
                wanted: overload.function.parameters.len(),
                given: arguments.len(),
            },
            (None, None) => Problem::DeclaredLater(text),
        };
        self.fail(problem, span)
    }
}
