//! The two entry functions, and the semantics that tie them to the mesh, each other and the frame.
//!
//! The shader sees Unity's OpenGL conventions. They are turned into the renderers' here.

use rustc_hash::FxHashMap;

use super::flow::{DISCARDED, RUNAWAY};
use super::semantic::{Meaning, Port, Side};
use super::{Interface, Lowered, Lowerer, Reported, Unit, Value};
use crate::compiler::ir::{Code, Id, Input, Node, Op, Output, Scalar};
use crate::compiler::syntax::ast::{Body, Item};
use crate::compiler::syntax::token::{Token, closest};
use crate::compiler::types::{Shape, Type};
use crate::compiler::{Attribute, Problem, Span, Stage, Stages, Varying, library};

/// Lowers both stages. `None` if the pass has a mistake, which is then in the interface's diagnostics.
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
    lowerer.probes_off = true;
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
    by_semantic: FxHashMap<(String, usize), Passed>,
    /// The vertex shader has a mistake, so nothing can be expected of it.
    is_broken: bool,
}

struct Passed {
    /// The index of its first varying.
    first: usize,
    scalars: Vec<Scalar>,
    is_screen_linear: bool,
    /// Whether it is a position with its w.
    is_point: bool,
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
        if function.signature.qualifiers.is_static {
            self.report(Problem::CannotBeStatic(name.text.to_string()), function.signature.name.span);
        }
        let (input_side, output_side) = match self.stage {
            Stage::Vertex => (Side::VertexInput, Side::VertexOutput),
            Stage::Fragment => (Side::FragmentInput, Side::FragmentOutput),
        };
        let (mut arguments, mut inputs) = (Vec::new(), Vec::new());
        for (parameter, pattern) in function.parameters.iter().zip(&signature.parameters) {
            let mut value = self.zero(&pattern.with(Shape::SCALAR));
            if parameter.qualifiers.is_uniform || value.ty.is_sampler() {
                value = self.uniform(&parameter.name, &value.ty)?;
            } else if parameter.qualifiers.reads() {
                let ports = self.ports(parameter, &value.ty, input_side)?;
                value.ids = ports.iter().map(|port| self.input(port, link)).collect::<Lowered<Vec<_>>>()?.concat();
                inputs.extend(ports);
            }
            arguments.push(value);
        }
        self.check_clashes(&inputs, input_side)?;
        let outcome = self.apply(&overload, Shape::SCALAR, arguments, name.span)?;

        let out_parameters = function.parameters.iter().zip(outcome.parameters).filter(|(it, _)| it.qualifiers.is_out);
        let out_parameters = out_parameters.map(|(parameter, value)| (parameter, value, parameter.name.span));
        let mut outputs = Vec::new();
        for (variable, value, span) in
            [(&function.signature, outcome.result, outcome.last_return)].into_iter().chain(out_parameters)
        {
            let mut ids = value.ids.into_iter();
            for port in self.ports(variable, &value.ty, output_side)? {
                let ids: Vec<Id> = ids.by_ref().take(port.ty.len()).collect();
                self.check_is_filled(&port, &ids, span);
                outputs.push((port, ids));
            }
        }
        self.check_clashes(outputs.iter().map(|(port, _)| port), output_side)?;
        let span = function.signature.name.span;
        match self.stage {
            Stage::Vertex => self.vertex_outputs(outputs, link, span),
            Stage::Fragment => self.fragment_outputs(outputs, span),
        }
        self.ir.code.outputs.push((Output::Runaway, self.flow.cells[RUNAWAY]));
        self.check_deferred()?;
        Ok(self.ir.code)
    }

    /// Unity refuses a position with no value, and warns of any other output.
    fn check_is_filled(&mut self, port: &Port, ids: &[Id], span: Span) {
        let Some(unset) = self.first_unset(ids) else { return };
        let name = unset.name.to_string();
        let problem = match port.meaning {
            Meaning::Position if unset.is_certain || unset.is_jumped_over => Problem::PositionUnset(name),
            _ => Problem::OutputUnset(name),
        };
        self.report(problem, span);
    }

    fn input(&mut self, port: &Port, link: &mut Link) -> Lowered<Vec<Id>> {
        let given = match self.stage {
            Stage::Vertex => self.vertex_input(port),
            Stage::Fragment => self.fragment_input(port, link)?,
        };
        let zero = self.ir.float(0.0);
        Ok(self.retyped(&port.ty, given.into_iter().chain(std::iter::repeat(zero))).ids)
    }

    fn float_input(&mut self, input: Input) -> Id {
        self.ir.add(Node::Input(input), Scalar::Float)
    }

    fn vertex_input(&mut self, port: &Port) -> Vec<Id> {
        let floats = match port.semantic.as_str() {
            "POSITION" | "SV_POSITION" => Attribute::Position.floats(),
            "NORMAL" => Attribute::Normal.floats(),
            "TANGENT" => Attribute::Tangent.floats(),
            // Unity repeats a mesh's last set of uvs for the sets that it lacks.
            "TEXCOORD" => Attribute::Uv.floats(),
            "SV_VERTEXID" => Attribute::Corner.floats().end - 1..Attribute::Corner.floats().end,
            "COLOR" => return vec![self.ir.float(1.0); 4],
            "SV_INSTANCEID" | "BLENDWEIGHT" | "BLENDWEIGHTS" | "BLENDINDICES" => return Vec::new(),
            _ => {
                let (word, known) = (port.written.text.to_string(), Side::VertexInput.usual_semantics());
                let suggestion = closest(&word, known.iter().copied());
                self.report(Problem::NotInMesh { word, known: known.join(", "), suggestion }, port.written.span);
                return Vec::new();
            }
        };
        let ids: Vec<Id> = floats.map(|float| self.float_input(Input::Attribute(float))).collect();
        if port.semantic.ends_with("POSITION") {
            self.point_ws.extend(ids.get(3));
        }
        ids
    }

    fn fragment_input(&mut self, port: &Port, link: &mut Link) -> Lowered<Vec<Id>> {
        let [one, minus_one] = [1.0, -1.0].map(|number| self.ir.float(number));
        if port.meaning == Meaning::Position {
            let [x, from_top, depth, inverse_w] = [0, 1, 2, 3].map(|axis| self.float_input(Input::Position(axis)));
            let height = self.numbers("_ScreenParams", &Type::floats(4), port.written.span)?.ids[1];
            return Ok(vec![
                x,
                self.ir.op(Op::Sub, &[height, from_top]),
                depth,
                self.ir.op(Op::Div, &[one, inverse_w]),
            ]);
        }
        if matches!(port.meaning, Meaning::FaceSign | Meaning::IsFrontFace) {
            let is_front = self.ir.add(Node::Input(Input::FrontFacing), Scalar::Bool);
            return Ok(vec![if port.meaning == Meaning::FaceSign {
                self.ir.select(is_front, one, minus_one)
            } else {
                is_front
            }]);
        }
        let Some(passed) = link.by_semantic.get(&(port.semantic.clone(), port.index)) else {
            if !link.is_broken {
                self.report(Problem::NotPassed(port.written.text.to_string()), port.written.span);
            }
            return Ok(self.unknown_value(&port.ty).ids);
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
        self.point_ws.extend(ids.get(3).filter(|_| passed.is_point));
        Ok(ids)
    }

    fn vertex_outputs(&mut self, outputs: Vec<(Port, Vec<Id>)>, link: &mut Link, span: Span) {
        let (positions, others): (Vec<_>, Vec<_>) =
            outputs.into_iter().partition(|(port, _)| port.meaning == Meaning::Position);
        let [x, y, z, w] = match positions.first() {
            Some((_, ids)) => ids[..].try_into().expect("a position has been checked to be a float4"),
            None => {
                self.report(Problem::NoPosition, span);
                [self.ir.float(0.0); 4]
            }
        };
        let (sum, half) = (self.ir.op(Op::Add, &[z, w]), self.ir.float(0.5));
        let depth = self.ir.op(Op::Mul, &[sum, half]);
        self.ir.code.outputs.extend((0..4).map(Output::Position).zip([x, y, depth, w]));

        for (port, ids) in others {
            let is_float = ids.iter().all(|&id| self.ir.code.scalar(id) == Scalar::Float);
            let is_screen_linear = is_float && port.qualifiers.is_screen_linear;
            let is_point = self.is_point(&ids);
            let mut passed = Passed { first: link.varyings.len(), scalars: Vec::new(), is_screen_linear, is_point };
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
            link.by_semantic.insert((port.semantic, port.index), passed);
        }
    }

    /// There is one frame to draw into, so the colours after the first go nowhere, as in Unity.
    fn fragment_outputs(&mut self, outputs: Vec<(Port, Vec<Id>)>, span: Span) {
        let find = |meaning| outputs.iter().find(|(port, _)| (port.meaning, port.index) == (meaning, 0));
        let color = find(Meaning::Color).map_or(&[][..], |(_, ids)| ids);
        if color.is_empty() {
            self.report(Problem::NoColor, span);
        }
        for (channel, missing) in [0.0, 0.0, 0.0, 1.0].into_iter().enumerate() {
            let id = color.get(channel).copied().unwrap_or_else(|| self.ir.float(missing));
            let float = self.ir.convert(id, Scalar::Float);
            self.ir.code.outputs.push((Output::Color(channel), float));
        }
        self.ir.code.outputs.extend(find(Meaning::Depth).map(|(_, ids)| (Output::Depth, ids[0])));
        self.ir.code.outputs.push((Output::Discarded, self.flow.cells[DISCARDED]));
    }
}
