//! Variables that outlive a call: uniforms, static globals and static locals.

use std::rc::Rc;

use super::scope::Symbol;
use super::{Lowered, Lowerer, Value};
use crate::compiler::syntax::ast::{ExprKind, Part, Stmt, StmtKind, Variable};
use crate::compiler::types::Type;
use crate::compiler::{Problem, Property, Span};

impl Lowerer<'_> {
    /// What the name of a global will stand for. Without `static` it is a uniform, whatever else is written.
    pub(super) fn global(&mut self, variable: &Variable) -> Lowered<Symbol> {
        let Variable { name, qualifiers, .. } = variable;
        let changes = !qualifiers.is_const && self.assigned.contains(&name.text);
        if qualifiers.is_static {
            let value = self.initial_value(variable)?;
            return Ok(match changes {
                true => self.allocate_global(value),
                false if qualifiers.is_const => Symbol::Constant(Rc::new(value)),
                false => Symbol::ReadOnly(Rc::new(value)),
            });
        }
        let ty = self.uniform_type(variable)?;
        if !changes {
            return Ok(Symbol::Uniform(ty));
        }
        // Unity lets a shader assign to a uniform, which then acts as a copy.
        let value = self.uniform(name, &ty)?;
        Ok(self.allocate_global(value))
    }

    fn uniform_type(&mut self, variable: &Variable) -> Lowered<Type> {
        let name = &variable.name;
        let is_texture = self.interface.property(&name.text).map(Property::is_texture);
        let ty = if variable.initial.is_some() {
            let ty = self.literal_value(variable)?.ty;
            let problem = match is_texture {
                Some(_) => Problem::InitialisedProperty(name.text.to_string()),
                None => {
                    Problem::InitialisedUniform { name: name.text.to_string(), fix: self.place_for_static(variable) }
                }
            };
            self.report(problem, name.span);
            ty
        } else {
            self.type_of(variable)?
        };
        if is_texture.is_some_and(|is_texture| is_texture != ty.is_sampler()) {
            return self
                .fail(Problem::PropertyType { name: name.text.to_string(), declared: ty.to_string() }, name.span);
        }
        if matches!(ty, Type::Struct(_)) && !self.is_built_in(name.span) {
            self.report(
                Problem::UniformStruct { name: name.text.to_string(), fix: self.place_for_static(variable) },
                name.span,
            );
        }
        Ok(ty)
    }

    /// Where to write `static`. Of `float a = 1, b = 2;` only the first has a place, so that it is written once.
    fn place_for_static(&self, variable: &Variable) -> Option<Span> {
        let (type_name, name) = (variable.type_name.span, variable.name.span);
        let is_written_out = type_name.file == name.file && type_name.end <= name.start;
        let is_first = is_written_out
            && self.unit.sources.text(Span { start: type_name.end, end: name.start, ..name }).trim().is_empty();
        (is_first && !variable.qualifiers.is_uniform).then_some(type_name.before())
    }

    fn allocate_global(&mut self, value: Value) -> Symbol {
        let start = self.flow.cells.len();
        self.changing_globals.extend(start..start + value.ids.len());
        self.allocate(value)
    }

    /// Gives the static locals of a function their cells, which all of its calls share.
    pub(super) fn allocate_static_locals(&mut self, body: &[Stmt]) {
        let mut statics = Vec::new();
        for stmt in body {
            stmt.visit(&mut |part| {
                if let Part::Stmt(Stmt { kind: StmtKind::Declare(_, variables), .. }) = part {
                    statics.extend(variables.iter().filter(|it| it.qualifiers.is_static && !it.qualifiers.is_const));
                }
            });
        }
        for variable in statics {
            let is_local = |kind: &ExprKind| matches!(kind, ExprKind::Name(name) if self.find(&name.text).is_none());
            let names_local = variable.initial.as_ref().is_some_and(|expr| expr.find(is_local).is_some());
            if !names_local {
                let symbol = self.initial_value(variable).map_or(Symbol::Poisoned, |value| self.allocate_global(value));
                self.static_locals.insert(variable.name.span, symbol);
            }
        }
    }

    /// The shared cells of a static local. `None` if it is a constant, which can be an ordinary local.
    pub(super) fn static_local(&mut self, variable: &Variable) -> Option<Symbol> {
        let is_local = |kind: &ExprKind| matches!(kind, ExprKind::Name(name) if self.is_local_variable(&name.text));
        if let Some(local) = variable.initial.as_ref().and_then(|expr| expr.find(is_local)) {
            self.report(Problem::StaticFromLocal(variable.name.text.to_string()), local.span);
        }
        self.static_locals.get(&variable.name.span).cloned()
    }
}
