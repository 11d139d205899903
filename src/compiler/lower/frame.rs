//! Running a function's body. Every call is inlined, as a GPU's own compiler inlines it.

use std::ops::Range;
use std::rc::Rc;

use super::flow::Jump;
use super::overload::Overload;
use super::rolled::LoopReturn;
use super::scope::Symbol;
use super::{Lowered, Lowerer, Reported, Value};
use crate::compiler::syntax::ast::{Body, Expr, ExprKind, Function, Part, Stmt, StmtKind};
use crate::compiler::syntax::token::Name;
use crate::compiler::types::{Shape, Type};
use crate::compiler::{ProbeKind, Problem, Span};

/// A call that is being written out.
pub struct Frame {
    pub name: Name,
    pub call: Span,
    /// A number for the chain of the student's functions that are open, which tells a helper's calls apart.
    pub path: usize,
    pub is_built_in: bool,
    /// The callee's [`Overload::defined`].
    pub defined: usize,
    pub visible_globals: usize,
    /// How many names were declared before the body, the parameters included.
    pub first_local: usize,
    /// What `floatN` means in this call.
    pub shape: Shape,
    pub result: Type,
    /// The first cell of the result, after which come the parameters and the locals.
    pub result_start: usize,
    /// In a method, the cells of the struct that it was called on.
    pub receiver: Range<usize>,
    /// The place of the latest `return`, or of the function's name before any.
    pub last_return: Span,
    /// Present while a rolled loop of the function is being lowered.
    pub loop_return: Option<LoopReturn>,
}

/// What a function gives back, and what each parameter holds at its end.
pub struct Outcome {
    pub result: Value,
    pub parameters: Vec<Value>,
    pub last_return: Span,
}

impl<'a> Lowerer<'a> {
    /// The innermost call.
    pub(super) fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("statements are inside functions")
    }

    pub(super) fn in_library(&self) -> bool {
        self.frames.last().is_some_and(|frame| frame.is_built_in)
    }

    /// The library function that the student called, if we are inside one.
    pub(super) fn library_call(&self) -> Option<&str> {
        self.frames.iter().find(|frame| frame.is_built_in).map(|frame| &*frame.name)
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
        let missing = signature.parameters.len() - arguments.len();
        arguments.extend_from_slice(&signature.defaults[signature.defaults.len() - missing..]);
        let pairs = arguments.into_iter().zip(&signature.parameters);
        let arguments = pairs
            .map(|(argument, pattern)| self.convert(argument, &pattern.with(shape), span))
            .collect::<Lowered<Vec<_>>>()?;
        if !signature.per_component {
            return self.run(overload, shape, signature.result.with(shape), arguments, span);
        }
        let mut result = Value { ty: signature.result.with(shape), ids: Vec::new() };
        let mut parameters = arguments;
        for component in 0..shape.len() {
            let scalars = parameters.iter().map(|argument| self.scalar(argument.ids[component])).collect();
            let outcome = self.run(overload, Shape::SCALAR, signature.result.with(Shape::SCALAR), scalars, span)?;
            result.ids.extend(outcome.result.ids);
            parameters.iter_mut().zip(outcome.parameters).for_each(|(whole, part)| whole.ids[component] = part.ids[0]);
        }
        Ok(Outcome { result, parameters, last_return: span })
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
        let is_recursive = self.frames.iter().any(|frame| frame.defined == overload.defined);
        let stmts = match &function.body {
            Body::Block(stmts) if !is_recursive => stmts,
            Body::Absent if is_built_in => {
                let result = self.primitive(name, &arguments, call)?;
                return Ok(Outcome { result, parameters: arguments, last_return: call });
            }
            Body::Block(_) => return self.fail(Problem::Recursion(name.text.to_string()), call),
            Body::Absent => return self.fail(Problem::NoBody(name.text.to_string()), call),
            Body::Damaged => {
                let parameters = arguments.iter().map(|argument| self.zero(&argument.ty)).collect();
                return Ok(Outcome { result: self.zero(&result), parameters, last_return: call });
            }
        };
        self.interface.called.insert(name.span);
        let Overload { defined, visible_globals, .. } = *overload;
        let result_start = self.flow.cells.len();
        let path = match self.frames.last().map(|frame| frame.path) {
            Some(outer) if is_built_in => outer,
            outer => self.interface.path(outer, (name.span, self.unit.pass, self.stage)),
        };
        let receiver_start = result_start + result.len();
        let receiver_len = if function.is_method { arguments[0].ids.len() } else { 0 };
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
            first_local: 0,
            receiver: receiver_start..receiver_start + receiver_len,
            last_return: name.span,
            loop_return: None,
        });

        let outcome = self.scoped(|this| {
            let zero = this.zero(&result);
            this.flow.cells.extend(zero.ids);
            let types: Vec<Type> = arguments.iter().map(|argument| argument.ty.clone()).collect();
            this.define_parameters(function, arguments);
            this.with_jump_target(Jump::Return, |this| {
                this.statements(stmts);
                if result != Type::Void && !this.is_unreachable() && !has_endless_loop(stmts) {
                    this.report(Problem::MissingReturn(result.to_string()), name.span);
                }
            });
            let last_return = this.frame().last_return;
            let mut cells = this.flow.cells[result_start..].iter().copied();
            let mut take = |ty: Type| Value { ids: cells.by_ref().take(ty.len()).collect(), ty };
            Outcome { result: take(result), parameters: types.into_iter().map(take).collect(), last_return }
        });
        self.frames.pop();
        Ok(outcome)
    }

    /// A method's fields are names for parts of its first parameter, which the other parameters and locals may hide.
    fn define_parameters(&mut self, function: &Function, arguments: Vec<Value>) {
        if let Some(Value { ty: Type::Struct(it), .. }) = arguments.first().filter(|_| function.is_method) {
            let start = self.flow.cells.len();
            for field in &it.fields {
                self.define(&field.name, Symbol::Variable { ty: field.ty.clone(), start: start + field.start });
            }
            self.scopes.start_inner_block();
        }
        for (parameter, mut value) in function.parameters.iter().zip(arguments) {
            if parameter.qualifiers.reads() {
                let kind = if self.frames.len() == 1 { ProbeKind::Input } else { ProbeKind::Parameter };
                self.probe(kind, || parameter.name.text.to_string(), parameter.name.span, &value);
            } else {
                value = self.unset_value(&parameter.name, &value.ty);
            }
            let constant = parameter.qualifiers.is_const.then(|| Symbol::ReadOnly(Rc::new(value.clone())));
            let variable = self.allocate(value);
            self.define(&parameter.name, constant.unwrap_or(variable));
        }
        self.frame().first_local = self.scopes.count();
    }
}

/// Whether a function has a loop such as `while (true)`, behind which its end is out of reach. Folding cannot see
/// that, since our budget ends every loop.
fn has_endless_loop(stmts: &[Stmt]) -> bool {
    let is_true = |expr: &Expr| matches!(expr.kind, ExprKind::Literal(_, 1..));
    let is_endless =
        |stmt: &Stmt| matches!(&stmt.kind, StmtKind::Loop(it) if it.condition.as_ref().is_none_or(is_true));
    let mut found = false;
    for stmt in stmts {
        stmt.visit(&mut |part| found |= matches!(part, Part::Stmt(stmt) if is_endless(stmt)));
    }
    found
}
