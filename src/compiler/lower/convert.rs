//! Conversions: implicit ones, casts and constructors.

use super::{Lowered, Lowerer, Value};
use crate::compiler::ir::{Id, Scalar};
use crate::compiler::types::{Shape, Type};
use crate::compiler::{Problem, Span};

impl Lowerer<'_> {
    /// Converts as an assignment does: a scalar spreads, and a longer vector is cut.
    pub(super) fn convert(&mut self, value: Value, to: &Type, span: Span) -> Lowered<Value> {
        if let (Type::Numeric(_, from), &Type::Numeric(_, shape)) = (&value.ty, to)
            && shape.len() < from.len()
            && from.sources(shape).is_some()
        {
            self.lint_truncation(&value, shape, span);
        }
        self.convert_silently(value, to, span)
    }

    fn convert_silently(&mut self, value: Value, to: &Type, span: Span) -> Lowered<Value> {
        if value.ty == *to {
            return Ok(value);
        }
        match (&value.ty, to) {
            (Type::Numeric(_, from), Type::Numeric(_, shape)) if let Some(sources) = from.sources(*shape) => {
                Ok(self.retyped(to, sources.into_iter().map(|source| value.ids[source])))
            }
            (from, _) if from.is_laid_out_as(to) => Ok(Value { ty: to.clone(), ids: value.ids }),
            (Type::Void, _) => self.fail(Problem::NoValue, span),
            (from, _) => self.fail(Problem::Mismatch { found: from.to_string(), wanted: to.to_string() }, span),
        }
    }

    /// A cast can also fill a struct or an array from a scalar, or from anything as long.
    pub(super) fn cast(&mut self, value: Value, to: &Type, span: Span) -> Lowered<Value> {
        self.count_steps(to.len() / 4, span)?;
        match (&value.ty, to, &value.ids[..]) {
            (Type::Numeric(..), Type::Numeric(..), _) => self.convert_silently(value, to, span),
            (_, Type::Void, _) => self.convert(value, to, span),
            (from, _, _) if from.is_sampler() != to.is_sampler() => self.convert(value, to, span),
            (_, _, &[id]) => Ok(self.retyped(to, std::iter::repeat(id))),
            (_, _, ids) if ids.len() >= to.len() => Ok(self.retyped(to, value.ids)),
            _ => self.convert(value, to, span),
        }
    }

    /// A constructor or a list in braces, which must give exactly enough scalars.
    pub(super) fn assemble(&mut self, ty: &Type, ids: Vec<Id>, span: Span) -> Lowered<Value> {
        if ids.len() != ty.len() {
            return self
                .fail(Problem::ComponentCount { type_name: ty.to_string(), wanted: ty.len(), given: ids.len() }, span);
        }
        Ok(self.retyped(ty, ids))
    }

    /// Takes as many scalars as the type has, converting each.
    pub(super) fn retyped(&mut self, ty: &Type, ids: impl IntoIterator<Item = Id>) -> Value {
        let ids = ids.into_iter().take(ty.len()).enumerate();
        let convert = |(index, id)| {
            let converted = self.ir.convert(id, ty.scalar_at(index));
            self.inherit_unset(converted, id);
            converted
        };
        Value { ids: ids.map(convert).collect(), ty: ty.clone() }
    }

    /// The scalar type and the shape of a value that must be a number, a vector or a matrix.
    pub(super) fn numeric(&mut self, value: &Value, span: Span) -> Lowered<(Scalar, Shape)> {
        match &value.ty {
            &Type::Numeric(scalar, shape) => Ok((scalar, shape)),
            Type::Void => self.fail(Problem::NoValue, span),
            other => self.fail(Problem::NotNumeric(other.to_string()), span),
        }
    }
}
