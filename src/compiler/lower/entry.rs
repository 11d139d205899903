//! The two entry functions, and the semantics that tie them to the mesh, each other and the frame.
//!
//! The shader sees Unity's OpenGL conventions. They are turned into the renderers' here.

use rustc_hash::FxHashMap;

use super::flow::{DISCARDED, RUNAWAY};
use super::{Interface, Lowered, Lowerer, Reported, Unit, Value};
use crate::compiler::ir::{Code, Id, Input, Node, Op, Output, Scalar};
use crate::compiler::syntax::ast::{Body, Item, Qualifiers};
use crate::compiler::syntax::token::{Token, closest};
use crate::compiler::types::{Shape, Type};
use crate::compiler::{Attribute, Problem, Span, Stage, Stages, Varying, library};

/// `None` if the pass has a mistake, which is then in the interface's diagnostics.
pub fn lower_pass(unit: &Unit, [vertex, fragment]: [&Token; 2], interface: &mut Interface) -> Option<Stages> {
    let mut link = Link::default();
    let vertex = Lowerer::new(unit, Stage::Vertex, interface).stage(vertex, &mut link);
    link.is_broken = vertex.is_err();
    let fragment = Lowerer::new(unit, Stage::Fragment, interface).stage(fragment, &mut link);
    check_uncalled(unit, interface);
    Some(Stages { vertex: vertex.ok()?, fragment: fragment.ok()?, varyings: link.varyings })
}

/// A helper that is not called yet is checked all the same, by running it on unknown values.
fn check_uncalled(unit: &Unit, interface: &mut Interface) {
    let is_due = |interface: &Interface, name: &Token| {
        !unit.sources.is_built_in(name.span.file) && !interface.called.contains(&name.span)
    };
    if !unit
        .items
        .iter()
        .any(|item| matches!(item, Item::Function(function) if is_due(interface, &function.signature.name)))
    {
        return;
    }
    let mut scratch = interface.scratch();
    let mut lowerer = Lowerer::new(unit, Stage::Fragment, &mut scratch);
    lowerer.muted = true;
    let mut overloads: Vec<_> = lowerer.functions.values().flatten().cloned().collect();
    overloads.sort_by_key(|overload| std::cmp::Reverse(overload.defined));
    for overload in overloads {
        let name = &overload.function.signature.name;
        if let (true, Some(signature), Body::Block(_)) =
            (is_due(lowerer.interface, name), &overload.signature, &overload.function.body)
        {
            let arguments = signature
                .parameters
                .iter()
                .map(|pattern| lowerer.unknown_value(&pattern.with(Shape::SCALAR)))
                .collect();
            let _ = lowerer.apply(&overload, Shape::SCALAR, arguments, name.span);
        }
    }
    interface.absorb(scratch);
}

/// What the vertex shader passes on.
#[derive(Default)]
struct Link {
    varyings: Vec<Varying>,
    by_semantic: FxHashMap<String, Passed>,
    /// The vertex shader has a mistake, so nothing can be expected of it.
    is_broken: bool,
}

struct Passed {
    first: usize,
    scalars: Vec<Scalar>,
    is_screen_linear: bool,
}

/// One input or output of an entry function, with structs taken apart.
struct Port {
    name: Token,
    /// In capitals, with its number spelt out.
    semantic: String,
    span: Span,
    ty: Type,
    qualifiers: Qualifiers,
}

impl Port {
    fn is_position(&self) -> bool {
        matches!(self.semantic.as_str(), "SV_POSITION0" | "POSITION0" | "VPOS0")
    }
}

impl Lowerer<'_> {
    fn unknown_value(&mut self, ty: &Type) -> Value {
        match ty.is_sampler() {
            true => self.zero(ty),
            false => Value { ids: ty.scalars().map(|scalar| self.unknown_scalar(scalar)).collect(), ty: ty.clone() },
        }
    }

    fn stage(mut self, name: &Token, link: &mut Link) -> Lowered<Code> {
        let Some(overload) = self.overloads(&name.text).next().cloned() else {
            let suggestion =
                closest(&name.text, self.functions.keys().map(|known| &**known).chain(library::function_names()));
            return self.fail(Problem::NoEntry { name: name.text.to_string(), suggestion }, name.span);
        };
        let (function, signature) = (overload.function, overload.signature.clone().ok_or(Reported)?);
        let mut arguments = Vec::new();
        for (parameter, pattern) in function.parameters.iter().zip(&signature.parameters) {
            let mut value = self.zero(&pattern.with(Shape::SCALAR));
            if parameter.qualifiers.is_uniform {
                value = self.uniform(&parameter.name, &value.ty)?;
            } else if parameter.qualifiers.reads() {
                let ports =
                    self.ports(&parameter.name, &value.ty, parameter.semantic.as_ref(), parameter.qualifiers)?;
                value.ids = ports.iter().map(|port| self.input(port, link)).collect::<Lowered<Vec<_>>>()?.concat();
            }
            arguments.push(value);
        }
        let outcome = self.apply(&overload, Shape::SCALAR, arguments, name.span)?;

        let written =
            function.parameters.iter().zip(outcome.parameters).filter(|(parameter, _)| parameter.qualifiers.is_out);
        let mut outputs = Vec::new();
        for (variable, value) in [(&function.signature, outcome.result)].into_iter().chain(written) {
            let mut ids = value.ids.into_iter();
            for port in self.ports(&variable.name, &value.ty, variable.semantic.as_ref(), variable.qualifiers)? {
                let ids: Vec<Id> = ids.by_ref().take(port.ty.len()).collect();
                outputs.push((port, ids));
            }
        }
        let span = function.signature.name.span;
        match self.stage {
            Stage::Vertex => self.vertex_outputs(outputs, link, span)?,
            Stage::Fragment => self.fragment_outputs(outputs, span)?,
        }
        self.ir.code.outputs.push((Output::Runaway, self.flow.cells[RUNAWAY]));
        Ok(self.ir.code)
    }

    fn ports(
        &mut self,
        name: &Token,
        ty: &Type,
        semantic: Option<&Token>,
        qualifiers: Qualifiers,
    ) -> Lowered<Vec<Port>> {
        match (ty, semantic) {
            _ if ty.len() == 0 => Ok(Vec::new()),
            (Type::Struct(it), _) => {
                let mut ports = Vec::new();
                for field in &it.fields {
                    ports.extend(self.ports(
                        &field.name,
                        &field.ty,
                        field.semantic.as_ref().or(semantic),
                        field.qualifiers,
                    )?);
                }
                Ok(ports)
            }
            (_, Some(token)) => {
                let number = if token.text.ends_with(|c: char| c.is_ascii_digit()) { "" } else { "0" };
                let semantic = format!("{}{number}", token.text.to_ascii_uppercase());
                Ok(vec![Port { name: name.clone(), semantic, span: token.span, ty: ty.clone(), qualifiers }])
            }
            (_, None) => self.fail(Problem::MissingSemantic(name.text.to_string()), name.span),
        }
    }

    fn input(&mut self, port: &Port, link: &mut Link) -> Lowered<Vec<Id>> {
        let given = match self.stage {
            Stage::Vertex => self.vertex_input(port)?,
            Stage::Fragment => self.fragment_input(port, link)?,
        };
        let zero = self.ir.float(0.0);
        Ok(self.retyped(&port.ty, given.into_iter().chain(std::iter::repeat(zero))).ids)
    }

    fn float_input(&mut self, input: Input) -> Id {
        self.ir.add(Node::Input(input), Scalar::Float)
    }

    fn unknown_semantic<T>(&mut self, port: &Port, known: &[&str]) -> Lowered<T> {
        let word = self.unit.sources.text(port.span).to_owned();
        let suggestion = closest(&word, known.iter().copied());
        self.fail(Problem::UnknownSemantic { word, known: known.join(", "), suggestion }, port.span)
    }

    fn vertex_input(&mut self, port: &Port) -> Lowered<Vec<Id>> {
        let floats = match port.semantic.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "POSITION" | "SV_POSITION" => Attribute::Position.floats(),
            "NORMAL" => Attribute::Normal.floats(),
            "TANGENT" => Attribute::Tangent.floats(),
            // Unity repeats a mesh's last set of uvs for the sets that it lacks.
            "TEXCOORD" => Attribute::Uv.floats(),
            "SV_VERTEXID" => Attribute::Corner.floats().end - 1..Attribute::Corner.floats().end,
            "COLOR" => return Ok(vec![self.ir.float(1.0); 4]),
            "SV_INSTANCEID" | "BLENDWEIGHT" | "BLENDWEIGHTS" | "BLENDINDICES" => return Ok(Vec::new()),
            _ => return self.unknown_semantic(port, &["POSITION", "NORMAL", "TANGENT", "TEXCOORD0", "COLOR"]),
        };
        Ok(floats.map(|float| self.float_input(Input::Attribute(float))).collect())
    }

    fn fragment_input(&mut self, port: &Port, link: &mut Link) -> Lowered<Vec<Id>> {
        let [one, minus_one] = [1.0, -1.0].map(|number| self.ir.float(number));
        if port.is_position() {
            let [x, from_top, depth, inverse_w] = [0, 1, 2, 3].map(|axis| self.float_input(Input::Position(axis)));
            let height = self.numbers("_ScreenParams", &Type::floats(4), port.span)?.ids[1];
            return Ok(vec![
                x,
                self.ir.op(Op::Sub, &[height, from_top]),
                depth,
                self.ir.op(Op::Div, &[one, inverse_w]),
            ]);
        }
        if matches!(port.semantic.as_str(), "VFACE0" | "SV_ISFRONTFACE0") {
            let is_front = self.ir.add(Node::Input(Input::FrontFacing), Scalar::Bool);
            return Ok(vec![if port.semantic == "VFACE0" {
                self.ir.select(is_front, one, minus_one)
            } else {
                is_front
            }]);
        }
        let Some(passed) = link.by_semantic.get(&port.semantic) else {
            return match link.is_broken {
                true => Ok(self.unknown_value(&port.ty).ids),
                false => self.fail(Problem::NotPassed(self.unit.sources.text(port.span).to_owned()), port.span),
            };
        };
        let mut ids = Vec::new();
        for (index, &scalar) in (passed.first..).zip(&passed.scalars) {
            link.varyings[index].is_flat |= port.qualifiers.is_flat;
            let mut id = self.ir.add(Node::Input(Input::Varying(index)), scalar);
            if passed.is_screen_linear {
                let inverse_w = self.float_input(Input::Position(3));
                id = self.ir.op(Op::Mul, &[id, inverse_w]);
            }
            ids.push(id);
        }
        Ok(ids)
    }

    fn vertex_outputs(&mut self, outputs: Vec<(Port, Vec<Id>)>, link: &mut Link, span: Span) -> Lowered<()> {
        let (positions, others): (Vec<_>, Vec<_>) = outputs.into_iter().partition(|(port, _)| port.is_position());
        let [(_, position)] = &positions[..] else {
            return self.fail(Problem::MissingOutput("float4 … : SV_POSITION"), span);
        };
        let Ok([x, y, z, w]) =
            <[Id; 4]>::try_from(&position[..]).map(|ids| ids.map(|id| self.ir.convert(id, Scalar::Float)))
        else {
            return self.fail(Problem::MissingOutput("float4 … : SV_POSITION"), span);
        };
        let (sum, half) = (self.ir.op(Op::Add, &[z, w]), self.ir.float(0.5));
        let depth = self.ir.op(Op::Mul, &[sum, half]);
        self.ir.code.outputs.extend((0..4).map(Output::Position).zip([x, y, depth, w]));

        for (port, ids) in others {
            let is_float = ids.iter().all(|&id| self.ir.code.scalar(id) == Scalar::Float);
            let is_screen_linear = is_float && port.qualifiers.is_screen_linear;
            let mut passed = Passed { first: link.varyings.len(), scalars: Vec::new(), is_screen_linear };
            for id in ids {
                // Scaling by w here and by 1/w in the fragment undoes the perspective correction.
                let id = if is_screen_linear {
                    self.ir.op(Op::Mul, &[id, w])
                } else {
                    self.ir.convert(id, self.ir.code.scalar(id).max(Scalar::Int))
                };
                self.ir.code.outputs.push((Output::Varying(link.varyings.len()), id));
                link.varyings.push(Varying { is_flat: !is_float || port.qualifiers.is_flat });
                passed.scalars.push(self.ir.code.scalar(id));
            }
            if link.by_semantic.insert(port.semantic.clone(), passed).is_some() {
                return self.fail(
                    Problem::RepeatedSemantic { name: port.name.text.to_string(), semantic: port.semantic },
                    port.span,
                );
            }
        }
        Ok(())
    }

    fn fragment_outputs(&mut self, outputs: Vec<(Port, Vec<Id>)>, span: Span) -> Lowered<()> {
        for (port, mut ids) in outputs {
            let targets: Vec<Output> = match port.semantic.as_str() {
                "SV_TARGET0" | "COLOR0" => (0..4).map(Output::Color).collect(),
                "SV_DEPTH0" | "DEPTH0" => vec![Output::Depth],
                _ => return self.unknown_semantic(&port, &["SV_Target", "COLOR", "SV_Depth"]),
            };
            ids.extend([0.0, 0.0, 0.0, 1.0].into_iter().skip(ids.len()).map(|missing| self.ir.float(missing)));
            for (target, id) in targets.into_iter().zip(ids) {
                let float = self.ir.convert(id, Scalar::Float);
                self.ir.code.outputs.retain(|&(earlier, _)| earlier != target);
                self.ir.code.outputs.push((target, float));
            }
        }
        if self.ir.code.output(Output::Color(0)).is_none() {
            return self.fail(Problem::MissingOutput("float4 … : SV_Target"), span);
        }
        self.ir.code.outputs.push((Output::Discarded, self.flow.cells[DISCARDED]));
        Ok(())
    }
}
