//! Calls of functions, methods and constructors: what a name calls, and how arguments go in and come back.

use super::frame::Outcome;
use super::place::Place;
use super::scope::Symbol;
use super::{Lowered, Lowerer, NATIVE, Reported, Value};
use crate::compiler::syntax::ast::{Expr, ExprKind, THIS};
use crate::compiler::syntax::token::{Name, Token};
use crate::compiler::types::Type;
use crate::compiler::{Problem, Risk, Span, library};

struct Argument<'e> {
    value: Value,
    /// Present if the argument is a variable that the callee may write to.
    place: Option<Place>,
    expr: &'e Expr,
}

impl Lowerer<'_> {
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
        if overload.is_intrinsic() && (name.text.ends_with("_fine") || name.text.ends_with("_coarse")) {
            self.require_shader_model_5(name);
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
}
