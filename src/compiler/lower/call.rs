//! Calls. Every one is written out in place, as a GPU's own compiler does.

use std::ops::Range;
use std::rc::Rc;

use super::flow::Jump;
use super::overload::Overload;
use super::place::Place;
use super::rolled::WayOut;
use super::scope::Symbol;
use super::{Lowered, Lowerer, NATIVE, Reported, Value};
use crate::compiler::syntax::ast::{Body, Expr, ExprKind, Function, Part, Stmt, StmtKind, THIS};
use crate::compiler::syntax::token::{Name, Token};
use crate::compiler::types::{Shape, Type};
use crate::compiler::{ProbeKind, Problem, Risk, Span, library};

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
    pub way_out: Option<WayOut>,
}

/// What a function gives back, and what each parameter holds at its end.
pub struct Outcome {
    pub result: Value,
    pub parameters: Vec<Value>,
    pub last_return: Span,
}

struct Argument<'e> {
    value: Value,
    /// Present if the argument is a variable that the callee may write to.
    place: Option<Place>,
    expr: &'e Expr,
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
        if let Some(method) = self.method_of_this(name) {
            let this = Expr { kind: ExprKind::Name(Token { text: THIS.into(), ..name.clone() }), span: name.span };
            let receiver = self.argument(&this, true)?;
            return self.call_method(&method, receiver, exprs, span);
        }
        let arguments = self.arguments(name, 0, exprs);
        let is_function = self.functions.contains_key(&name.text) || NATIVE.contains(&&*name.text);
        if !is_function {
            let ty = self.type_named(&name.text).unwrap_or_else(|| Err(self.unknown_function(name)))?;
            return self.construct(&ty, arguments?, span);
        }
        if !self.in_library()
            && let Some(line) = self.line_of_variable(&name.text)
        {
            return self.fail(Problem::HiddenFunction { name: name.text.to_string(), line }, name.span);
        }
        self.invoke(name, arguments?, span)
    }

    /// `a.f(b)`, where `exprs` holds `a` and `b`.
    pub(super) fn method_call(&mut self, name: &Token, exprs: &[Expr], span: Span) -> Lowered<Value> {
        if self.check_csharp_class(&exprs[0], name).is_err() {
            return self.arguments(name, 0, &exprs[1..]).and(Err(Reported));
        }
        let receiver = self.argument(&exprs[0], true)?;
        if let Some(method) = self.method(&receiver.value.ty, name) {
            return self.call_method(&method, receiver, &exprs[1..], span);
        }
        let lowercase = name.text.to_lowercase();
        let function = match receiver.value.ty {
            Type::Sampler2D => Some("tex2D".to_owned()),
            _ => self.functions.contains_key(&*lowercase).then_some(lowercase),
        };
        let type_name = receiver.value.ty.to_string();
        self.fail(Problem::NoMethod { type_name, name: name.text.to_string(), function }, name.span)
    }

    /// The full name of a type's method, if it has one of this name.
    fn method(&self, ty: &Type, name: &Token) -> Option<Token> {
        let text = format!("{ty}::{}", name.text);
        let is_method = self.overloads(&text).any(|overload| overload.function.is_method);
        is_method.then(|| Token { text: text.into(), ..name.clone() })
    }

    /// Inside a method, a bare name may be another method of the same struct.
    fn method_of_this(&self, name: &Token) -> Option<Token> {
        let (owner, _) = self.frames.last()?.name.rsplit_once(':')?;
        let ty = self.type_named(owner.strip_suffix(':')?)?.ok()?;
        self.method(&ty, name).filter(|_| self.find(THIS).is_some())
    }

    fn call_method(&mut self, name: &Token, receiver: Argument, exprs: &[Expr], span: Span) -> Lowered<Value> {
        let rest = self.arguments(name, 1, exprs)?;
        self.invoke(name, std::iter::once(receiver).chain(rest).collect(), span)
    }

    /// Chooses the overload, runs it, and copies its `out` parameters back.
    fn invoke(&mut self, name: &Token, arguments: Vec<Argument>, span: Span) -> Lowered<Value> {
        let (values, sources): (Vec<Value>, Vec<_>) =
            arguments.into_iter().map(|it| (it.value, (it.place, it.expr))).unzip();
        if NATIVE.contains(&&*name.text) && !self.is_hidden_by_overload(name, &values) {
            return self.native(name, values, span);
        }
        let (overload, shape) = self.choose(name, &values, span)?;
        if overload.is_intrinsic()
            && self.unit.target < 45
            && (name.text.ends_with("_fine") || name.text.ends_with("_coarse"))
        {
            self.report_if_reachable(Problem::NeedsTarget(name.text.to_string()), name.span);
        }
        let function = overload.function;
        let earlier_derivatives = self.derivatives;
        let Outcome { result, parameters, .. } = self.apply(&overload, shape, values.clone(), span)?;
        if self.is_built_in(function.signature.name.span) {
            if overload.is_intrinsic() && !self.in_library() && self.derivatives > earlier_derivatives {
                self.check_derivative_in_branch(&values, &result, span);
            }
            self.lint_library_call(&name.text, &values, span);
            if let Some(risk) = Risk::of_intrinsic(&name.text) {
                self.hazard(risk, &name.text, span, &result, &values);
            }
        }
        for (((parameter, value), given), (place, expr)) in
            function.parameters.iter().zip(parameters).zip(values).zip(sources)
        {
            let is_receiver = function.is_method && parameter.name.is(THIS);
            if !parameter.qualifiers.is_out || is_receiver && place.is_none() {
                continue;
            }
            let place =
                place.ok_or_else(|| self.report(Problem::OutNeedsVariable(name.text.to_string()), expr.span))?;
            if value.ids.len() != given.ids.len() {
                return self
                    .fail(Problem::Mismatch { found: given.ty.to_string(), wanted: value.ty.to_string() }, expr.span);
            }
            if let Some(unset) = self.first_unset(&value.ids).filter(|unset| unset.is_certain && !is_receiver) {
                self.report_if_reachable(Problem::OutUnset(unset.name.to_string()), parameter.name.span);
            }
            self.store(&place, value, expr, expr.span)?;
        }
        Ok(result)
    }

    /// Whether a declared function takes these arguments, and so hides the native one of its name.
    fn is_hidden_by_overload(&self, name: &Token, arguments: &[Value]) -> bool {
        let mut signatures = self.overloads(&name.text).filter_map(|overload| overload.signature.as_ref());
        !self.in_library() && signatures.any(|it| it.takes(arguments.len()) && it.fit(arguments).is_some())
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

    /// Lowers all the arguments, so that each mistake in them is reported. `first` is the position of the first.
    fn arguments<'e>(&mut self, function: &Token, first: usize, exprs: &'e [Expr]) -> Lowered<Vec<Argument<'e>>> {
        let lower = |(position, expr)| self.argument(expr, self.may_write_argument(&function.text, position));
        let arguments: Vec<_> = (first..).zip(exprs).map(lower).collect();
        arguments.into_iter().collect()
    }

    fn argument<'e>(&mut self, expr: &'e Expr, may_be_written: bool) -> Lowered<Argument<'e>> {
        let is_variable = |root: &Token| matches!(self.find(&root.text), Some(Symbol::Variable { .. }));
        if may_be_written && expr.root().is_some_and(is_variable) {
            let place = self.place(expr)?;
            return Ok(Argument { value: self.load(&place), place: Some(place), expr });
        }
        Ok(Argument { value: self.expr(expr)?, place: None, expr })
    }

    fn construct(&mut self, ty: &Type, arguments: Vec<Argument>, span: Span) -> Lowered<Value> {
        let mut ids = Vec::new();
        for Argument { value, expr, .. } in arguments {
            if !matches!(value.ty, Type::Struct(_) | Type::Array(..)) {
                self.numeric(&value, expr.span)?;
            }
            ids.extend(value.ids);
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
            way_out: None,
        });

        let outcome = self.scoped(|this| {
            let zero = this.zero(&result);
            this.flow.cells.extend(zero.ids);
            let types: Vec<Type> = arguments.iter().map(|argument| argument.ty.clone()).collect();
            this.define_parameters(function, arguments);
            this.landing(Jump::Return, |this| {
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
    let mut found = false;
    for stmt in stmts {
        stmt.visit(&mut |part| {
            found |= matches!(part, Part::Stmt(Stmt { kind: StmtKind::Loop(it), .. }) if it.condition.as_ref().is_none_or(is_true));
        });
    }
    found
}
