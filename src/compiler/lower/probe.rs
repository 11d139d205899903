//! Marks the student's values for the debugger, and names them for the WGSL.

use super::flow::DISCARDED;
use super::interface::Site;
use super::{Lowerer, Value};
use crate::compiler::ir::{Node, Scalar};
use crate::compiler::types::Type;
use crate::compiler::{Probe, ProbeKind, Risk, Span};

/// A matrix is the most that reads well beside a line of code.
const MAX_SHOWN: usize = 16;

impl Lowerer<'_> {
    fn is_observed(&self) -> bool {
        !self.probes_off && !self.in_library() && !self.is_unreachable() && !self.frames.is_empty()
    }

    /// Lets the debugger see one of the student's values. A struct gets a probe for each field.
    pub(super) fn probe(&mut self, kind: ProbeKind, name: impl FnOnce() -> String, span: Span, value: &Value) {
        if self.is_observed() {
            self.probe_fields(kind, name(), span, value);
        }
    }

    fn probe_fields(&mut self, kind: ProbeKind, name: String, span: Span, value: &Value) {
        match &value.ty {
            _ if value.ids.is_empty() || value.ty.is_sampler() => {}
            Type::Struct(it) => {
                let mut ids = value.ids.iter().copied();
                for field in &it.fields {
                    let part = Value { ty: field.ty.clone(), ids: ids.by_ref().take(field.ty.len()).collect() };
                    self.probe_fields(kind, format!("{name}.{}", field.name.text), span, &part);
                }
            }
            _ if value.ids.len() > MAX_SHOWN => {}
            ty => {
                if matches!(kind, ProbeKind::Input | ProbeKind::Assignment | ProbeKind::Return) {
                    let helper = self.frames[1..].last().map(|frame| format!("{}_", frame.name)).unwrap_or_default();
                    for (index, &id) in value.ids.iter().enumerate() {
                        let spell = || {
                            format!("{helper}{name}{}", ty.suffix(index))
                                .replace(|c: char| !c.is_ascii_alphanumeric(), "_")
                        };
                        self.ir.name(id, spell);
                    }
                }
                self.probe_from_anywhere(kind, name, span, value);
            }
        }
    }

    /// A probe that is made even inside the library. It then stands at the student's call.
    pub(super) fn probe_from_anywhere(&mut self, kind: ProbeKind, name: String, span: Span, value: &Value) {
        self.emit_probe(kind, name, span, value, &[]);
    }

    /// Lets the debugger see whether an operation made a NaN or an infinity from finite operands.
    pub(super) fn hazard(&mut self, risk: Risk, name: &str, span: Span, result: &Value, operands: &[Value]) {
        let is_safe = |&id| self.ir.code.constant(id).is_some_and(|bits| f32::from_bits(bits).is_finite());
        if self.is_observed() && matches!(result.ty, Type::Numeric(Scalar::Float, _)) && !result.ids.iter().all(is_safe)
        {
            self.emit_probe(ProbeKind::Hazard(risk), name.to_owned(), span, result, operands);
        }
    }

    fn emit_probe(&mut self, kind: ProbeKind, name: String, span: Span, value: &Value, operands: &[Value]) {
        let span = self.students_span(span);
        let is_seen = !self.probes_off && !self.is_unreachable() && !self.is_built_in(span);
        let Some(frame) = self.frames.last().filter(|_| is_seen) else { return };
        let describe = |site: &Site| Probe {
            kind,
            name: site.name.clone(),
            type_name: value.ty.to_string(),
            len: value.ids.len(),
            span,
            calls: self.frames.iter().filter(|frame| !frame.is_built_in).map(|frame| frame.name.to_string()).collect(),
            pass: self.unit.pass,
            stage: self.stage,
        };
        self.interface.steps += self.frames.len() / 4;
        let probe = self.interface.probe(Site { kind, name, span, path: frame.path }, describe);
        let kept = self.ir.not(self.flow.cells[DISCARDED]);
        let when = self.ir.and(self.flow.alive, kept);
        let numbers =
            operands.iter().filter(|operand| matches!(operand.ty, Type::Numeric(..))).flat_map(|operand| &operand.ids);
        let values = value.ids.iter().copied().chain(numbers.map(|&id| self.ir.convert(id, Scalar::Float))).collect();
        self.ir.statement(Node::Probe { probe, when, values });
    }
}

impl Risk {
    /// How a library function can make a NaN or an infinity. `None` for one that gives finite results for all finite
    /// arguments.
    pub(super) fn of_intrinsic(name: &str) -> Option<Self> {
        Some(match name {
            "abs" | "min" | "max" | "clamp" | "saturate" | "floor" | "ceil" | "round" | "trunc" | "frac" | "step"
            | "smoothstep" | "sin" | "cos" => return None,
            "fmod" | "rcp" => Self::Division,
            "sqrt" | "rsqrt" => Self::Root,
            "pow" => Self::Power,
            "log" | "log2" | "log10" => Self::Logarithm,
            "asin" | "acos" | "atan2" => Self::Angle,
            "normalize" | "UnityObjectToWorldNormal" | "UnityObjectToWorldDir" | "UnityWorldToObjectDir" => {
                Self::Normalize
            }
            _ => Self::Overflow,
        })
    }
}
