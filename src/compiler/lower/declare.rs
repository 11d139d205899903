//! Declarations of types, globals and locals.

use std::rc::Rc;

use super::scope::Symbol;
use super::{Lowered, Lowerer, Reported, Value};
use crate::compiler::syntax::ast::{self, Expr, ExprKind, Item, Variable};
use crate::compiler::syntax::token::Token;
use crate::compiler::types::{Field, Struct, Type};
use crate::compiler::{Limit, ProbeKind, Problem, Property, library};

impl<'a> Lowerer<'a> {
    pub(super) fn item(&mut self, item: &'a Item) {
        match item {
            Item::Struct(it) => self.structure(it),
            Item::Typedef(alias) => {
                let symbol = self.type_of(alias).map_or(Symbol::Poisoned, Symbol::Type);
                self.define(&alias.name, symbol);
            }
            Item::Global(variable) => {
                if self.global(variable).is_err() {
                    self.define(&variable.name, Symbol::Poisoned);
                }
            }
            Item::Function(function) => self.function(function),
        }
    }

    pub(super) fn structure(&mut self, it: &ast::Struct) {
        let symbol = self.struct_type(it).map_or(Symbol::Poisoned, Symbol::Type);
        self.define(&it.name, symbol);
    }

    fn struct_type(&mut self, it: &ast::Struct) -> Lowered<Type> {
        let mut len = 0;
        let field = |variable: &Variable| {
            let (Variable { name, semantic, qualifiers, .. }, ty) = (variable, self.type_of(variable)?);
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
        self.within(Limit::Numbers, len, it.name.span)?;
        self.within(Limit::Nesting, depth, it.name.span)?;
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
        self.type_named(&name.text).unwrap_or_else(|| {
            Err(self.unknown(
                name,
                |symbol| matches!(symbol, Symbol::Type(_)),
                library::type_names().iter().map(String::as_str),
            ))
        })
    }

    pub(super) fn type_of(&mut self, variable: &Variable) -> Lowered<Type> {
        self.sized_type(variable, None)
    }

    /// `[]` takes its length from the number of scalars that the initialiser gave.
    fn sized_type(&mut self, variable: &Variable, given: Option<usize>) -> Lowered<Type> {
        let mut ty = self.resolve_type(&variable.type_name)?;
        let span = variable.name.span;
        for dimension in variable.dimensions.iter().rev() {
            let count = match dimension {
                Some(expr) => self.constant_int(expr)?,
                None => given.and_then(|given| given.checked_div(ty.len())).unwrap_or(0) as i64,
            };
            if count < 1 || ty.len() == 0 {
                return self.fail(Problem::ArrayLength, span);
            }
            self.within(Limit::Numbers, (count as usize).saturating_mul(ty.len()), span)?;
            self.within(Limit::Nesting, ty.depth(), span)?;
            ty = Type::Array(Rc::new(ty), count as usize);
        }
        Ok(ty)
    }

    pub(super) fn constant_int(&mut self, expr: &Expr) -> Lowered<i64> {
        let value = self.expr(expr)?;
        match value.ids[..] {
            [id] if let Some(bits) = self.ir.code.constant(id) => Ok(self.ir.code.scalar(id).number(bits) as i64),
            _ => self.fail(Problem::NotConstant, expr.span),
        }
    }

    /// What a variable starts as. After a mistake in the initialiser it is zero, but still usable.
    fn initial_value(&mut self, variable: &Variable) -> Lowered<Value> {
        let given = variable.initial.as_ref().map(|expr| (self.initialiser(expr), expr));
        let len = given.as_ref().and_then(|(value, _)| Some(value.as_ref().ok()?.ids.len()));
        let ty = self.sized_type(variable, len)?;
        if ty == Type::Void {
            return self.fail(Problem::NoValue, variable.type_name.span);
        }
        self.spend(ty.len() / 4, variable.name.span)?;
        let value = given.and_then(|(value, expr)| match expr.kind {
            ExprKind::List(_) => self.assemble(&ty, value.ok()?.ids, expr.span).ok(),
            _ => self.convert(value.ok()?, &ty, expr.span).ok(),
        });
        Ok(value.unwrap_or_else(|| self.zero(&ty)))
    }

    fn initialiser(&mut self, expr: &Expr) -> Lowered<Value> {
        match &expr.kind {
            ExprKind::List(list) => {
                let mut ids = Vec::new();
                for element in list {
                    ids.extend(self.initialiser(element)?.ids);
                    self.within(Limit::Numbers, ids.len(), expr.span)?;
                }
                Ok(Value { ty: Type::Void, ids })
            }
            _ => self.expr(expr),
        }
    }

    pub(super) fn local(&mut self, variable: &Variable) {
        let Ok(value) = self.initial_value(variable) else { return self.define(&variable.name, Symbol::Poisoned) };
        if variable.initial.is_some() {
            self.probe(ProbeKind::Assignment, || variable.name.text.to_string(), variable.name.span, &value);
        }
        if variable.qualifiers.is_const {
            self.define(&variable.name, Symbol::Constant(Rc::new(value)));
        } else {
            self.define_variable(&variable.name, value);
        }
    }

    fn global(&mut self, variable: &Variable) -> Lowered<()> {
        let Variable { name, qualifiers, initial, .. } = variable;
        let property = self.interface.property(&name.text).map(Property::is_texture);
        let changes = !qualifiers.is_const && self.assigned.contains(&name.text) && !self.is_built_in(name.span);
        if !qualifiers.is_static && initial.is_some() {
            self.report(Problem::InitialisedUniform(name.text.to_string()), name.span);
        }
        let value = if qualifiers.is_static || initial.is_some() && property.is_none() {
            self.initial_value(variable)?
        } else {
            let ty = self.type_of(variable)?;
            if property.is_some_and(|is_texture| is_texture != ty.is_sampler()) {
                return self
                    .fail(Problem::PropertyType { name: name.text.to_string(), declared: ty.to_string() }, name.span);
            }
            if !changes {
                self.define(name, Symbol::Uniform(ty));
                return Ok(());
            }
            // Unity lets a shader assign to a uniform, which then acts as a copy.
            self.uniform(name, &ty)?
        };
        if changes {
            let len = value.ids.len();
            let start = self.define_variable(name, value);
            self.changing_globals.extend(start..start + len);
        } else {
            self.define(name, Symbol::Constant(Rc::new(value)));
        }
        Ok(())
    }
}
