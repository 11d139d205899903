//! Where C# is mistaken for Cg in a way that only names and types show.

use super::{Lowered, Lowerer, Value};
use crate::compiler::Problem;
use crate::compiler::diagnostics::Habit;
use crate::compiler::syntax::ast::{Expr, ExprKind, Variable};
use crate::compiler::syntax::token::Token;
use crate::compiler::types::Type;

impl Lowerer<'_> {
    /// Refuses `Mathf.Sin`, `Vector3.up` and the like.
    pub(super) fn check_csharp_class(&mut self, base: &Expr, member: &Token) -> Lowered<()> {
        match &base.kind {
            ExprKind::Name(class)
                if let Some(habit) = Habit::of_member(&class.text, &member.text)
                    && self.find(&class.text).is_none() =>
            {
                self.fail(Problem::Csharp(habit), class.span.to(member.span))
            }
            _ => Ok(()),
        }
    }

    /// Refuses `v.magnitude` and the like.
    pub(super) fn check_csharp_property(&mut self, base: &Expr, ty: &Type, member: &Token) -> Lowered<()> {
        match Habit::of_property(self.unit.sources.text(base.span), &member.text) {
            Some(habit) if matches!(ty, Type::Numeric(..)) => {
                self.fail(Problem::Csharp(habit), base.span.to(member.span))
            }
            _ => Ok(()),
        }
    }

    /// Reports a local that is declared with `var`, and gives its initial value so that the code after it is checked.
    pub(super) fn csharp_var(&mut self, variable: &Variable) -> Option<Lowered<Value>> {
        let is_var = variable.type_name.is("var") && self.type_named("var").is_none();
        let initial = variable.initial.as_ref().filter(|expr| is_var && !matches!(expr.kind, ExprKind::List(_)))?;
        Some(self.expr(initial).inspect(|value| {
            self.report(Problem::Csharp(Habit::Var(value.ty.to_string())), variable.type_name.span);
        }))
    }
}
