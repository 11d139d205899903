//! Declaring functions, and choosing the one that a call means.
//!
//! Two conveniences exist for the intrinsics alone. A function of scalars is applied to each component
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
    /// How many global names had been declared before the function.
    pub visible_globals: usize,
    /// Where it was first declared and where defined, counted in functions. Its body sees those declared before it.
    pub declared: usize,
    pub defined: usize,
}

impl Overload<'_> {
    pub fn is_intrinsic(&self) -> bool {
        self.function.signature.name.span.file == library::intrinsics()
    }
}

pub struct Signature {
    pub result: Pattern,
    pub parameters: Vec<Pattern>,
    /// The values of the last parameters, for a call that leaves them out.
    pub defaults: Vec<Value>,
    /// Whether the function takes scalars, and is applied to each component of larger arguments.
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
    pub fn takes(&self, count: usize) -> bool {
        (self.parameters.len() - self.defaults.len()..=self.parameters.len()).contains(&count)
    }

    /// Whether Unity's compiler finds no reason to prefer this signature or the other for these arguments. It does
    /// not mind by how much a vector is cut, or how far a scalar spreads.
    fn ties_with(&self, other: &Self, arguments: &[Value]) -> bool {
        let conversion = |pattern: &Pattern, argument: &Value| match pattern.with(Shape::SCALAR) {
            Type::Numeric(scalar, shape) => Ok((scalar, shape.len().cmp(&argument.ids.len()))),
            ty => Err(ty),
        };
        let mut pairs = self.parameters.iter().zip(&other.parameters).zip(arguments);
        // `half` and `float` are one type here, so overloads that differ only in those never tie.
        self.parameters != other.parameters
            && pairs.all(|((ours, theirs), argument)| conversion(ours, argument) == conversion(theirs, argument))
    }

    /// The shape of its generic parameters for these arguments, and how far they are from fitting.
    pub fn fit(&self, arguments: &[Value]) -> Option<(Shape, u32)> {
        let pairs = || self.parameters.iter().zip(arguments);
        let mut shape = Shape::SCALAR;
        for (_, argument) in pairs().filter(|(pattern, _)| matches!(pattern, Pattern::AnyShape(_))) {
            let Type::Numeric(_, given) = argument.ty else { return None };
            shape = shape.common(given)?;
        }
        if !self.per_component && matches!(shape, Shape::Matrix { .. }) {
            return None;
        }
        Some((
            shape,
            pairs().map(|(pattern, argument)| distance(&argument.ty, &pattern.with(shape))).sum::<Option<u32>>()?,
        ))
    }
}

/// How much a conversion counts against an overload. From best to worst: changing the scalar type, spreading a scalar,
/// dropping a float's fraction, cutting a vector.
fn distance(from: &Type, to: &Type) -> Option<u32> {
    let (&Type::Numeric(from, from_shape), &Type::Numeric(to, to_shape)) = (from, to) else {
        return if from == to { Some(0) } else { from.is_laid_out_as(to).then_some(100) };
    };
    from_shape.sources(to_shape)?;
    let reshaping = match from_shape.len().cmp(&to_shape.len()) {
        std::cmp::Ordering::Equal => 0,
        std::cmp::Ordering::Less => 1000,
        std::cmp::Ordering::Greater => 10_000 * (from_shape.len() - to_shape.len()) as u32,
    };
    let retyping = match from {
        _ if to >= from => to as u32 - from as u32,
        Scalar::Float => 2000,
        _ => 20,
    };
    Some(reshaping + retyping)
}

impl<'a> Lowerer<'a> {
    pub(super) fn function(&mut self, function: &'a Function) {
        let name = &function.signature.name;
        let signature = self.signature(function).ok().map(Rc::new);
        let order = self.function_count;
        self.function_count += 1;
        if self.count_steps(self.functions.get(&name.text).map_or(0, Vec::len), name.span).is_err() {
            return;
        }
        if !self.is_built_in(name.span) {
            self.check_is_new(name);
            if let Body::Block(body) = &function.body {
                self.allocate_static_locals(body);
            }
        }
        // A struct's methods all see each other.
        let declared = if function.is_method { 0 } else { order };
        let overload = Overload { function, signature, visible_globals: self.scopes.count(), declared, defined: order };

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
                // The defaults are the prototype's.
                *prototype =
                    Overload { declared: prototype.declared, signature: prototype.signature.take(), ..overload };
                if let Some(default) = function.parameters.iter().find_map(|parameter| parameter.initial.as_ref()) {
                    self.report(Problem::DefaultAfterPrototype, default.span);
                }
            }
            Some(earlier) => {
                let earlier = earlier.function.signature.name.span;
                self.report_redeclared(name, earlier);
            }
        }
    }

    /// The place of the student's own function of this name, if one has been declared.
    pub(super) fn students_function(&self, name: &str) -> Option<Span> {
        let mut places = self.functions.get(name)?.iter().map(|overload| overload.function.signature.name.span);
        places.find(|&span| !self.is_built_in(span))
    }

    pub(super) fn check_is_no_function(&mut self, name: &Token) {
        if !self.is_built_in(name.span)
            && let Some(earlier) = self.students_function(&name.text)
        {
            self.report_redeclared(name, earlier);
        }
    }

    fn signature(&mut self, function: &Function) -> Lowered<Signature> {
        let is_intrinsic = function.signature.name.span.file == library::intrinsics();
        let mut pattern = |variable: &Variable| match Type::generic(&variable.type_name.text).filter(|_| is_intrinsic) {
            Some(scalar) => Ok(Pattern::AnyShape(scalar)),
            None => self.type_of(variable).map(Pattern::Exact),
        };
        let mut result = pattern(&function.signature)?;
        let mut parameters = function.parameters.iter().map(pattern).collect::<Lowered<Vec<_>>>()?;
        if let Some(void) = parameters.iter().position(|pattern| *pattern == Pattern::Exact(Type::Void)) {
            return self.fail(Problem::NoValue, function.parameters[void].type_name.span);
        }
        let required = function.parameters.iter().rposition(|parameter| parameter.initial.is_none());
        let optional = &function.parameters[required.map_or(0, |last| last + 1)..];
        let defaults = optional.iter().map(|parameter| self.literal_value(parameter)).collect::<Lowered<_>>()?;
        let is_scalar =
            |pattern: &Pattern| matches!(pattern, Pattern::Exact(Type::Numeric(_, Shape::SCALAR) | Type::Void));
        let per_component = is_intrinsic && parameters.iter().chain([&result]).all(is_scalar);
        for pattern in parameters.iter_mut().chain([&mut result]).filter(|_| per_component) {
            if let Pattern::Exact(Type::Numeric(scalar, _)) = *pattern {
                *pattern = Pattern::AnyShape(scalar);
            }
        }
        Ok(Signature { result, parameters, defaults, per_component })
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

    /// The closest overload, or of equals the latest. A student's that fits at all hides the intrinsics of its name.
    pub(super) fn choose(&mut self, name: &Token, arguments: &[Value], span: Span) -> Lowered<(Overload<'a>, Shape)> {
        let takes_as_many =
            |overload: &&Overload| overload.signature.as_ref().is_none_or(|signature| signature.takes(arguments.len()));
        let candidates: Vec<&Overload> = self.overloads(&name.text).filter(takes_as_many).collect();
        let fitting = candidates.iter().filter_map(|&overload| {
            let signature = overload.signature.as_deref()?;
            Some((overload, signature, signature.fit(arguments)?))
        });
        let is_overloaded = !self.in_library() && self.students_function(&name.text).is_some();
        let best = fitting
            .clone()
            .min_by_key(|&(overload, _, (_, distance))| (is_overloaded && overload.is_intrinsic(), distance));
        if let Some((overload, signature, (shape, _))) = best {
            let mut rivals = fitting.filter(|&(rival, ..)| !rival.is_intrinsic());
            if is_overloaded
                && !overload.is_intrinsic()
                && rivals.any(|(_, rival, _)| signature.ties_with(rival, arguments))
            {
                return self
                    .fail(Problem::AmbiguousCall { name: name.text.to_string(), given: types_of(arguments) }, span);
            }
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
                Problem::Arguments { name: text, wanted, given: types_of(arguments) }
            }
            (None, Some(overload)) => Problem::ArgumentCount {
                name: text,
                wanted: overload.function.parameters.len() - usize::from(overload.function.is_method),
                given: arguments.len().saturating_sub(usize::from(overload.function.is_method)),
            },
            (None, None) => Problem::DeclaredLater(text),
        };
        self.fail(problem, span)
    }
}

fn types_of(arguments: &[Value]) -> String {
    arguments.iter().map(|argument| argument.ty.to_string()).collect::<Vec<_>>().join(", ")
}
