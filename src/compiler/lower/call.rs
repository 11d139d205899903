//! Calls. Every one is written out in place, as a GPU's own compiler does.

use super::flow::Jump;
use super::overload::Overload;
use super::place::Place;
use super::rolled::WayOut;
use super::{Lowered, Lowerer, NATIVE, Reported, Value};
use crate::compiler::syntax::ast::{Body, Expr, Part, Stmt, StmtKind};
use crate::compiler::syntax::token::{Name, Token};
use crate::compiler::types::{Shape, Type};
use crate::compiler::{ProbeKind, Problem, Risk, Span, library};

/// A call that is being written out.
pub struct Frame {
    pub name: Name,
    pub call: Span,
    /// Stands for the student's functions that are open.
    pub path: usize,
    pub is_built_in: bool,
    pub defined: usize,
    pub visible_globals: usize,
    /// What `floatN` means in it.
    pub shape: Shape,
    pub result: Type,
    pub result_start: usize,
    /// Present while a rolled loop of the function is being lowered.
    pub way_out: Option<WayOut>,
}

/// What a function gives back, and what each parameter holds at its end.
pub struct Outcome {
    pub result: Value,
    pub parameters: Vec<Value>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn in_library(&self) -> bool {
        self.frames.last().is_some_and(|frame| frame.is_built_in)
    }

    /// The library function that the student called, if we are inside one.
    pub(super) fn library_call(&self) -> Option<&str> {
        self.frames.iter().find(|frame| frame.is_built_in).map(|frame| &*frame.name)
    }

    pub(super) fn call(&mut self, name: &Token, exprs: &[Expr], span: Span) -> Lowered<Value> {
        let arguments: Vec<_> =
            exprs.iter().enumerate().map(|(position, expr)| self.argument(name, position, expr)).collect();
        let arguments = arguments.into_iter().collect::<Lowered<Vec<_>>>();
        let is_function = self.functions.contains_key(&name.text);
        let is_native = NATIVE.contains(&&*name.text);
        if !is_function && !is_native {
            let ty = self.type_named(&name.text).unwrap_or_else(|| Err(self.unknown_function(name)))?;
            return self.construct(&ty, arguments?.into_iter().map(|(value, _)| value), exprs, span);
        }
        let (arguments, places): (Vec<Value>, Vec<Option<Place>>) = arguments?.into_iter().unzip();
        if is_native && !self.has_exact_overload(name, &arguments) {
            return self.native(name, arguments, span);
        }

        let (overload, shape) = self.choose(name, &arguments, span)?;
        let Outcome { result, parameters } = self.apply(&overload, shape, arguments.clone(), span)?;
        if self.is_built_in(overload.function.signature.name.span)
            && let Some(risk) = Risk::of_intrinsic(&name.text)
        {
            self.hazard(risk, &name.text, span, &result, &arguments);
        }
        for (((parameter, value), place), expr) in
            overload.function.parameters.iter().zip(parameters).zip(places).zip(exprs)
        {
            if parameter.qualifiers.is_out {
                let place = place.ok_or_else(|| self.report(Problem::NotAssignable, expr.span))?;
                self.store(&place, value, expr, expr.span)?;
            }
        }
        Ok(result)
    }

    fn has_exact_overload(&self, name: &Token, arguments: &[Value]) -> bool {
        let mut signatures = self.overloads(&name.text).filter_map(|overload| overload.signature.as_ref());
        signatures.any(|it| {
            it.parameters
                .iter()
                .map(|pattern| pattern.with(Shape::SCALAR))
                .eq(arguments.iter().map(|argument| argument.ty.clone()))
        })
    }

    fn unknown_function(&mut self, name: &Token) -> Reported {
        if self.find(&name.text).is_some() {
            return self.report(Problem::NotAFunction(name.text.to_string()), name.span);
        }
        let functions: Vec<Name> = self.functions.keys().cloned().collect();
        let known =
            functions.iter().map(|name| &**name).chain(NATIVE).chain(library::type_names().iter().map(String::as_str));
        self.unknown(name, |_| false, known.chain(library::function_names()))
    }

    fn argument(&mut self, function: &Token, position: usize, expr: &Expr) -> Lowered<(Value, Option<Place>)> {
        let is_variable = |root: &Token| matches!(self.find(&root.text), Some(super::scope::Symbol::Variable { .. }));
        if self.may_write_argument(&function.text, position) && expr.root().is_some_and(is_variable) {
            let place = self.place(expr)?;
            return Ok((self.load(&place), Some(place)));
        }
        Ok((self.expr(expr)?, None))
    }

    fn construct(
        &mut self,
        ty: &Type,
        arguments: impl Iterator<Item = Value>,
        exprs: &[Expr],
        span: Span,
    ) -> Lowered<Value> {
        let mut ids = Vec::new();
        for (argument, expr) in arguments.zip(exprs) {
            self.numeric(&argument, expr.span)?;
            ids.extend(argument.ids);
        }
        if !matches!(ty, Type::Numeric(..)) {
            return self.fail(Problem::NotAFunction(ty.to_string()), span);
        }
        self.assemble(ty, ids, span)
    }

    /// Converts the arguments, then runs the function once, or once for each component.
    pub(super) fn apply(
        &mut self,
        overload: &Overload<'a>,
        shape: Shape,
        mut arguments: Vec<Value>,
        span: Span,
    ) -> Lowered<Outcome> {
        let signature = overload.signature.clone().ok_or(Reported)?;
        for default in overload.function.parameters[arguments.len()..].iter().flat_map(|parameter| &parameter.initial) {
            arguments.push(self.expr(default)?);
        }
        let pairs = arguments.into_iter().zip(&signature.parameters);
        let arguments = pairs
            .map(|(argument, pattern)| self.convert(argument, &pattern.with(shape), span))
            .collect::<Lowered<Vec<_>>>()?;
        if !signature.per_component {
            return self.run(overload, shape, signature.result.with(shape), arguments, span);
        }
        let (mut result, mut parameters) = (Value { ty: signature.result.with(shape), ids: Vec::new() }, arguments);
        for component in 0..shape.len() {
            let scalars = parameters.iter().map(|argument| self.scalar(argument.ids[component])).collect();
            let outcome = self.run(overload, Shape::SCALAR, signature.result.with(Shape::SCALAR), scalars, span)?;
            result.ids.extend(outcome.result.ids);
            parameters.iter_mut().zip(outcome.parameters).for_each(|(whole, part)| whole.ids[component] = part.ids[0]);
        }
        Ok(Outcome { result, parameters })
    }

    fn run(
        &mut self,
        overload: &Overload<'a>,
        shape: Shape,
        result: Type,
        arguments: Vec<Value>,
        call: Span,
    ) -> Lowered<Outcome> {
        let (function, name) = (overload.function, &overload.function.signature.name);
        let is_built_in = self.is_built_in(name.span);
        let stmts = match &function.body {
            Body::Block(stmts) => stmts,
            Body::Absent if is_built_in => {
                return Ok(Outcome { result: self.primitive(name, &arguments, call)?, parameters: arguments });
            }
            Body::Absent => return self.fail(Problem::NoBody(name.text.to_string()), call),
            Body::Damaged => return Ok(Outcome { result: self.zero(&result), parameters: arguments }),
        };
        if self.frames.iter().any(|frame| frame.defined == overload.defined) {
            return self.fail(Problem::Recursion(name.text.to_string()), call);
        }
        self.interface.called.insert(name.span);
        let Overload { defined, visible_globals, .. } = *overload;
        let result_start = self.flow.cells.len();
        let path = match self.frames.last().map(|frame| frame.path) {
            Some(outer) if is_built_in => outer,
            outer => self.interface.path(outer, (name.span, self.unit.pass, self.stage)),
        };
        self.frames.push(Frame {
            name: name.text.clone(),
            call,
            path,
            is_built_in,
            defined,
            visible_globals,
            shape,
            result: result.clone(),
            result_start,
            way_out: None,
        });

        let outcome = self.scoped(|this| {
            let unset = this.zero(&result);
            this.flow.cells.extend(unset.ids);
            let mut layout = vec![(result.clone(), result_start)];
            for (parameter, mut value) in function.parameters.iter().zip(arguments) {
                if parameter.qualifiers.reads() {
                    let kind = if this.frames.len() == 1 { ProbeKind::Input } else { ProbeKind::Parameter };
                    this.probe(kind, || parameter.name.text.to_string(), parameter.name.span, &value);
                } else {
                    value = this.zero(&value.ty);
                }
                layout.push((value.ty.clone(), this.define_variable(&parameter.name, value)));
            }
            this.landing(Jump::Return, |this| {
                this.scoped(|this| this.statements(stmts));
                if result != Type::Void && !this.is_unreachable() && !may_never_end(stmts) {
                    this.report(Problem::MissingReturn(result.to_string()), name.span);
                }
            });
            let mut values =
                layout.into_iter().map(|(ty, start)| Value { ids: this.flow.cells[start..][..ty.len()].to_vec(), ty });
            Outcome { result: values.next().expect("the result comes first"), parameters: values.collect() }
        });
        self.frames.pop();
        Ok(outcome)
    }
}

/// Whether the end of a function might be out of reach in a way that folding cannot see.
fn may_never_end(stmts: &[Stmt]) -> bool {
    let (mut returns, mut may_stop) = (false, false);
    for stmt in stmts {
        stmt.visit(&mut |part| {
            if let Part::Stmt(stmt) = part {
                returns |= matches!(stmt.kind, StmtKind::Return(_));
                may_stop |= matches!(stmt.kind, StmtKind::Loop(_) | StmtKind::Discard);
            }
        });
    }
    returns && may_stop
}
