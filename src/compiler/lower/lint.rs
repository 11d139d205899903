//! Warnings for code that compiles, but seldom draws what its author meant.

use super::{Lowerer, Value};
use crate::compiler::ir::Id;
use crate::compiler::syntax::ast::{Expr, ExprKind};
use crate::compiler::syntax::token::Token;
use crate::compiler::types::{Shape, Type};
use crate::compiler::{Problem, Span};

/// Where a vector came from. If the expression around it is then cut short, this says why.
#[derive(Clone, Copy)]
pub enum VectorSource {
    /// `_Time` or one of its kin with no component, and the component that goes by seconds.
    Time(&'static str),
    /// `*` between two vectors.
    Product,
    Texture,
}

impl Lowerer<'_> {
    pub(super) fn note_vector(&mut self, source: VectorSource, span: Span) {
        let holds_time = matches!(self.last_vector, Some((VectorSource::Time(_), time)) if contains(span, time));
        if !self.in_library() && (!holds_time || matches!(source, VectorSource::Texture)) {
            self.last_vector = Some((source, span));
        }
    }

    /// Call for a name that is used whole, with no component after it.
    pub(super) fn note_name(&mut self, name: &Token) {
        match &*name.text {
            "_Time" => self.note_vector(VectorSource::Time("y"), name.span),
            "_SinTime" | "_CosTime" => self.note_vector(VectorSource::Time("w"), name.span),
            _ => {}
        }
    }

    /// Call where a value is cut short with no cast. Cutting `v.texcoord` to a `float2` is an idiom, and so is
    /// taking a grey picture's colour for a number.
    pub(super) fn lint_truncation(&mut self, value: &Value, to: Shape, span: Span) {
        let loses_nothing = value.ids.iter().all(|&id| id == value.ids[0]);
        if self.in_library() || self.is_built_in(span) || loses_nothing {
            return;
        }
        let type_name = value.ty.to_string();
        match self.last_vector.filter(|&(_, source)| contains(span, source)) {
            Some((VectorSource::Time(component), source)) => {
                let name = self.unit.sources.text(source).to_owned();
                // The span of what a macro wrote is that of the macro's name.
                if name.ends_with("Time") {
                    self.report(Problem::WholeTime { name, component }, source);
                }
            }
            _ if to != Shape::SCALAR => {}
            Some((VectorSource::Texture, _)) => {}
            Some((VectorSource::Product, source)) => _ = self.report(Problem::ProductForDot(type_name), source),
            None => _ = self.report(Problem::CutToNumber(type_name), span),
        }
    }

    /// `(1, 0, 0, 1)` is the comma operator, and so just 1. It is meant only if the earlier parts change something.
    pub(super) fn lint_sequence(&mut self, parts: &[Expr], values: &[Value], span: Span) {
        let changes = |kind: &ExprKind| matches!(kind, ExprKind::Assign(..) | ExprKind::Step { .. });
        let is_wasted = |(part, value): (&Expr, &Value)| value.ty != Type::Void && part.find(changes).is_none();
        if self.in_library() || self.is_built_in(span) || !parts.iter().zip(values).rev().skip(1).any(is_wasted) {
            return;
        }
        let len: usize = values.iter().map(|value| value.ids.len()).sum();
        let is_vector = len <= 4 && values.iter().all(|value| matches!(value.ty, Type::Numeric(..)));
        let has_brackets = span.start < parts[0].span.start;
        let constructor = (is_vector && has_brackets).then(|| (Type::floats(len).to_string(), span.before()));
        self.report(Problem::CommaOperator { constructor }, span);
    }

    /// Whether a value is a position with its w of 1.
    pub(super) fn is_point(&self, ids: &[Id]) -> bool {
        matches!(ids, [_, _, _, w] if self.point_ws.contains(w))
    }

    /// A matrix turns a point into a point.
    pub(super) fn note_product(&mut self, vector: &Value, product: &Value) {
        let one = self.ir.float(1.0);
        if let (&[_, _, _, w], &[_, _, _, new_w]) = (&vector.ids[..], &product.ids[..])
            && (w == one || self.is_point(&vector.ids))
            && self.ir.code.constant(new_w).is_none()
        {
            self.point_ws.insert(new_w);
        }
    }

    /// Call for the student's call of one of the library's functions.
    pub(super) fn lint_library_call(&mut self, name: &str, arguments: &[Value], span: Span) {
        match arguments {
            [value] if name == "normalize" && self.is_point(&value.ids) && !self.in_library() => {
                self.report(Problem::NormalizedPoint, span);
            }
            _ if name.starts_with("tex") => self.note_vector(VectorSource::Texture, span),
            _ => {}
        }
    }
}

fn contains(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && outer.start <= inner.start && inner.end <= outer.end
}
