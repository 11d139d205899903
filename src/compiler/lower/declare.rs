//! Declarations of types and locals.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::scope::Symbol;
use super::{Lowered, Lowerer, Reported, Value};
use crate::compiler::syntax::ast::{self, Expr, ExprKind, Item, Variable};
use crate::compiler::syntax::token::Token;
use crate::compiler::types::{Field, SCALARS, Struct, Type};
use crate::compiler::{Limit, ProbeKind, Problem, Span, library};

impl<'a> Lowerer<'a> {
    pub(super) fn item(&mut self, item: &'a Item) {
        match item {
            Item::Struct(it) => {
                self.check_is_no_function(&it.name);
                self.structure(it);
            }
            Item::Typedef(alias) => self.typedef(alias),
            Item::Global(variable) => {
                self.check_is_no_function(&variable.name);
                let symbol = self.global(variable).unwrap_or(Symbol::Poisoned);
                self.define(&variable.name, symbol);
            }
            Item::Function(function) => self.function(function),
        }
    }

    pub(super) fn typedef(&mut self, alias: &Variable) {
        let symbol = self.type_of(alias).map_or(Symbol::Poisoned, Symbol::Type);
        self.define(&alias.name, symbol);
    }

    pub(super) fn structure(&mut self, it: &ast::Struct) {
        if SCALARS.iter().any(|(scalar, _)| it.name.is(scalar)) {
            self.report(Problem::ReservedWord(it.name.text.to_string()), it.name.span);
            return;
        }
        let symbol = self.struct_type(it).map_or(Symbol::Poisoned, Symbol::Type);
        self.define(&it.name, symbol);
    }

    fn struct_type(&mut self, it: &ast::Struct) -> Lowered<Type> {
        let mut names = FxHashMap::default();
        for Variable { name, .. } in &it.fields {
            if let Some(earlier) = names.insert(&name.text, name.span) {
                self.report_redeclared(name, earlier);
            }
        }
        let mut len = 0;
        let field = |variable: &Variable| {
            let (Variable { name, semantic, qualifiers, .. }, ty) = (variable, self.value_type(variable, None)?);
            len += ty.len();
            Ok(Field {
                start: len - ty.len(),
                ty,
                name: name.clone(),
                semantic: semantic.clone(),
                qualifiers: *qualifiers,
            })
        };
        let fields: Vec<Lowered<Field>> = it.fields.iter().map(field).collect();
        let fields = fields.into_iter().collect::<Lowered<Vec<_>>>()?;
        let depth = 1 + fields.iter().map(|field| field.ty.depth()).max().unwrap_or(0);
        self.check_limit(Limit::Numbers, len, it.name.span)?;
        self.check_limit(Limit::Nesting, depth, it.name.span)?;
        Ok(Type::Struct(Rc::new(Struct { name: it.name.text.to_string(), fields, len, depth })))
    }

    /// The type that a name stands for, if it is one.
    pub(super) fn type_named(&self, name: &str) -> Option<Lowered<Type>> {
        let generic = || {
            Type::generic(name)
                .zip(self.frames.last().filter(|frame| frame.is_built_in))
                .map(|(scalar, frame)| Type::Numeric(scalar, frame.shape))
        };
        match self.find(name) {
            Some(Symbol::Type(ty)) => Some(Ok(ty.clone())),
            Some(Symbol::Poisoned) => Some(Err(Reported)),
            _ => Type::named(name).or_else(generic).map(Ok),
        }
    }

    pub(super) fn resolve_type(&mut self, name: &Token) -> Lowered<Type> {
        if name.text.starts_with("double") && Type::named(&name.text).is_some() {
            self.require_shader_model_5(name);
        }
        self.type_named(&name.text).unwrap_or_else(|| {
            Err(self.unknown(
                name,
                |symbol| matches!(symbol, Symbol::Type(_)),
                library::type_names().iter().map(String::as_str),
            ))
        })
    }

    pub(super) fn type_of(&mut self, variable: &Variable) -> Lowered<Type> {
        self.array_type(&variable.type_name, &variable.dimensions, None, variable.name.span)
    }

    /// The type of something that holds a value, which cannot be `void`. See [`Self::array_type`] for `given`.
    pub(super) fn value_type(&mut self, variable: &Variable, given: Option<usize>) -> Lowered<Type> {
        match self.array_type(&variable.type_name, &variable.dimensions, given, variable.name.span)? {
            Type::Void => self.fail(Problem::NoValue, variable.type_name.span),
            ty => Ok(ty),
        }
    }

    /// A named type with any dimensions. `[]` takes its length from the number of scalars that the initialiser gave.
    pub(super) fn array_type(
        &mut self,
        element: &Token,
        dimensions: &[Option<Expr>],
        given: Option<usize>,
        span: Span,
    ) -> Lowered<Type> {
        let mut ty = self.resolve_type(element)?;
        for dimension in dimensions.iter().rev() {
            let count = match dimension {
                Some(expr) => self.constant_int(expr)?,
                None => given.and_then(|given| given.checked_div(ty.len())).unwrap_or(0) as i64,
            };
            if count < 1 || ty.len() == 0 {
                return self.fail(Problem::ArrayLength, span);
            }
            self.check_limit(Limit::Numbers, (count as usize).saturating_mul(ty.len()), span)?;
            self.check_limit(Limit::Nesting, ty.depth(), span)?;
            ty = Type::Array(Rc::new(ty), count as usize);
        }
        Ok(ty)
    }

    pub(super) fn constant_int(&mut self, expr: &Expr) -> Lowered<i64> {
        let value = self.expr(expr)?;
        match value.ids[..] {
            [id] if let Some(bits) = self.ir.code.constant(id).filter(|_| self.is_literal(expr)) => {
                Ok(self.ir.code.scalar(id).number(bits) as i64)
            }
            _ => self.fail(Problem::NotConstant, expr.span),
        }
    }

    /// Whether an expression names only constants and the library's functions. Where Unity's compiler needs a value
    /// at once it takes nothing else, not even a variable whose value is plain to see.
    pub(super) fn is_literal(&self, expr: &Expr) -> bool {
        let is_length = |kind: &ExprKind| matches!(kind, ExprKind::Member(_, member) if member.is("Length"));
        let varies = |kind: &ExprKind| match kind {
            ExprKind::Name(name) => !matches!(self.find(&name.text), Some(Symbol::Constant(_) | Symbol::Poisoned)),
            ExprKind::Call(name, _) => self.students_function(&name.text).is_some(),
            _ => false,
        };
        self.is_built_in(expr.span) || expr.find(varies).is_none() || expr.find(is_length).is_some()
    }

    /// The initial value of a uniform or of a parameter, which must be known at once.
    pub(super) fn literal_value(&mut self, variable: &Variable) -> Lowered<Value> {
        let value = self.initial_value(variable)?;
        let is_known = value.ids.iter().all(|&id| self.ir.code.constant(id).is_some());
        match &variable.initial {
            Some(expr) if !is_known || !self.is_literal(expr) => {
                self.fail(Problem::InitialValueVaries(variable.name.text.to_string()), expr.span)
            }
            _ => Ok(value),
        }
    }

    /// What a variable starts as: zero if it has no initialiser, or one with a mistake.
    pub(super) fn initial_value(&mut self, variable: &Variable) -> Lowered<Value> {
        let given = variable.initial.as_ref().map(|expr| (self.initialiser_of(variable, expr), expr));
        let len = given.as_ref().and_then(|(value, _)| Some(value.as_ref().ok()?.ids.len()));
        let ty = self.value_type(variable, len)?;
        self.count_steps(ty.len() / 4, variable.name.span)?;
        let value = given.and_then(|(value, expr)| match expr.kind {
            ExprKind::List(_) => self.assemble(&ty, value.ok()?.ids, expr.span).ok(),
            _ => self.convert(value.ok()?, &ty, expr.span).ok(),
        });
        Ok(value.unwrap_or_else(|| self.zero(&ty)))
    }

    /// A local is in scope in its own initialiser, so `float length = length(v);` calls a variable.
    fn initialiser_of(&mut self, variable: &Variable, expr: &Expr) -> Lowered<Value> {
        let is_students_local = self.frames.last().is_some_and(|frame| !frame.is_built_in);
        match is_students_local.then(|| self.type_named(&variable.type_name.text)).flatten() {
            Some(Ok(ty)) => self.scoped(|this| {
                this.define(&variable.name, Symbol::Initialising(ty));
                this.initialiser(expr)
            }),
            _ => self.initialiser(expr),
        }
    }

    fn initialiser(&mut self, expr: &Expr) -> Lowered<Value> {
        match &expr.kind {
            ExprKind::List(list) => {
                let mut ids = Vec::new();
                for element in list {
                    ids.extend(self.initialiser(element)?.ids);
                    self.check_limit(Limit::Numbers, ids.len(), expr.span)?;
                }
                Ok(Value { ty: Type::Void, ids })
            }
            _ => self.expr(expr),
        }
    }

    /// What the name of a local will stand for.
    pub(super) fn local(&mut self, variable: &Variable) -> Symbol {
        if variable.qualifiers.is_static
            && let Some(symbol) = self.static_local(variable)
        {
            return symbol;
        }
        let value = self.csharp_var(variable).unwrap_or_else(|| self.initial_value(variable));
        let Ok(mut value) = value else { return Symbol::Poisoned };
        if variable.initial.is_some() {
            self.probe(ProbeKind::Assignment, || variable.name.text.to_string(), variable.name.span, &value);
        } else if !variable.qualifiers.is_static {
            value = self.unset_local(variable, &value.ty);
        }
        if variable.qualifiers.is_const { Symbol::Constant(Rc::new(value)) } else { self.allocate(value) }
    }
}
