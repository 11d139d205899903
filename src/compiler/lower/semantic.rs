//! The inputs and outputs of an entry function, and which semantics each may have.

use super::{Lowered, Lowerer};
use crate::compiler::ir::Scalar;
use crate::compiler::syntax::ast::{Qualifiers, Variable};
use crate::compiler::syntax::token::{Token, closest};
use crate::compiler::types::{Shape, Type};
use crate::compiler::{Problem, Span};

/// The two sides of each stage.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    VertexInput,
    VertexOutput,
    FragmentInput,
    FragmentOutput,
}

impl Side {
    /// The semantics that a message offers.
    pub fn usual_semantics(self) -> &'static [&'static str] {
        match self {
            Self::VertexInput => &["POSITION", "NORMAL", "TANGENT", "TEXCOORD0", "COLOR"],
            Self::VertexOutput | Self::FragmentInput => &["SV_POSITION", "TEXCOORD0", "COLOR"],
            Self::FragmentOutput => &["SV_Target", "COLOR", "SV_Depth"],
        }
    }
}

/// What a semantic means on one side of a stage.
#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    /// An attribute of the mesh, or whatever the vertex shader passes on under this name.
    Data,
    /// The clip position, or in the fragment shader the pixel's.
    Position,
    VertexId,
    InstanceId,
    /// `VFACE`, which is 1 or −1.
    FaceSign,
    IsFrontFace,
    Color,
    Depth,
}

impl Meaning {
    /// `None` if Unity's compiler refuses the semantic on that side. `name` is in capitals.
    fn of(name: &str, index: usize, side: Side) -> Option<Self> {
        use Side::*;
        Some(match (side, name, index) {
            (FragmentOutput, "SV_TARGET" | "COLOR", 0..8) => Self::Color,
            (FragmentOutput, "SV_DEPTH" | "DEPTH" | "SV_DEPTHGREATEREQUAL" | "SV_DEPTHLESSEQUAL", 0) => Self::Depth,
            (FragmentOutput, ..) => return None,
            (VertexOutput | FragmentInput, "SV_POSITION" | "POSITION", 0) | (FragmentInput, "VPOS", 0) => {
                Self::Position
            }
            (VertexInput, "SV_VERTEXID", 0) => Self::VertexId,
            (VertexInput, "SV_INSTANCEID", 0) => Self::InstanceId,
            (FragmentInput, "VFACE", 0) => Self::FaceSign,
            (FragmentInput, "SV_ISFRONTFACE", 0) => Self::IsFrontFace,
            (VertexInput, "SV_POSITION", _)
            | (VertexOutput | FragmentInput, "SV_INSTANCEID" | "SV_CLIPDISTANCE" | "SV_CULLDISTANCE", _)
            | (FragmentInput, "SV_PRIMITIVEID" | "SV_SAMPLEINDEX" | "SV_COVERAGE" | "SV_RENDERTARGETARRAYINDEX", 0) => {
                Self::Data
            }
            _ if name.starts_with("SV_") || name == "VFACE" => return None,
            _ => Self::Data,
        })
    }

    /// The type to use instead, if this one does not suit.
    fn better_type(self, ty: &Type) -> Option<Type> {
        let wanted = match (self, ty) {
            (Self::Data | Self::Color, _)
            | (Self::FaceSign, Type::Numeric(_, Shape::SCALAR))
            | (Self::IsFrontFace, Type::Numeric(Scalar::Uint, Shape::SCALAR)) => return None,
            (Self::Position, _) => Type::floats(4),
            (Self::VertexId | Self::InstanceId, _) => Type::scalar(Scalar::Uint),
            (Self::FaceSign | Self::Depth, _) => Type::floats(1),
            (Self::IsFrontFace, _) => Type::scalar(Scalar::Bool),
        };
        (wanted != *ty).then_some(wanted)
    }
}

/// One input or output of an entry function, with structs taken apart.
pub struct Port {
    pub name: Token,
    /// The semantic in capitals, without its number.
    pub semantic: String,
    pub index: usize,
    pub meaning: Meaning,
    /// The semantic as it is written.
    pub written: Token,
    pub ty: Type,
    pub qualifiers: Qualifiers,
}

impl Port {
    /// The numbers that the port takes up. A matrix takes one for each column.
    fn indices(&self) -> std::ops::Range<usize> {
        self.index..self.index.saturating_add(registers(&self.ty))
    }

    fn overlaps(&self, other: &Self) -> bool {
        let is_alike =
            self.meaning == other.meaning && (self.meaning != Meaning::Data || self.semantic == other.semantic);
        is_alike && self.indices().start < other.indices().end && other.indices().start < self.indices().end
    }
}

fn registers(ty: &Type) -> usize {
    match ty {
        Type::Numeric(_, Shape::Matrix { columns, .. }) => *columns,
        Type::Array(element, count) => count * registers(element),
        Type::Struct(it) => it.fields.iter().map(|field| registers(&field.ty)).sum(),
        _ => 1,
    }
}

/// A semantic with the number that the next port gets. One on a struct replaces those of all its fields.
struct Numbering<'a> {
    token: &'a Token,
    name: String,
    next: usize,
}

impl<'a> Numbering<'a> {
    fn new(token: &'a Token) -> Self {
        // Unity's includes define these as macros.
        let text = match &*token.text {
            "SV_Target" | "SV_Target0" => "COLOR",
            "SV_Depth" => "DEPTH",
            other => other,
        };
        let name = text.trim_end_matches(|c: char| c.is_ascii_digit());
        let digits = &text[name.len()..];
        let next = if digits.is_empty() { 0 } else { digits.parse().unwrap_or(usize::MAX) };
        Self { token, name: name.to_ascii_uppercase(), next }
    }
}

impl Lowerer<'_> {
    /// The ports of a parameter or a result, in the order of their scalars.
    pub(super) fn ports(&mut self, variable: &Variable, ty: &Type, side: Side) -> Lowered<Vec<Port>> {
        let mut ports = Vec::new();
        let mut numbering = variable.semantic.as_ref().map(Numbering::new);
        self.add_ports(&variable.name, ty, variable.qualifiers, &mut numbering, side, &mut ports)?;
        Ok(ports)
    }

    fn add_ports(
        &mut self,
        name: &Token,
        ty: &Type,
        qualifiers: Qualifiers,
        numbering: &mut Option<Numbering>,
        side: Side,
        ports: &mut Vec<Port>,
    ) -> Lowered<()> {
        match (ty, numbering) {
            _ if ty.len() == 0 => Ok(()),
            (Type::Struct(it), outer) => it.fields.iter().try_for_each(|field| {
                let Some(Numbering { token, .. }) = outer else {
                    let mut own = field.semantic.as_ref().map(Numbering::new);
                    return self.add_ports(&field.name, &field.ty, field.qualifiers, &mut own, side, ports);
                };
                if field.semantic.is_some() {
                    self.report(Problem::SemanticOnStruct(it.name.clone()), token.span);
                }
                self.add_ports(&field.name, &field.ty, field.qualifiers, outer, side, ports)
            }),
            (_, None) => self.fail(Problem::MissingSemantic(name.text.to_string()), name.span),
            (_, Some(Numbering { token, name: semantic, next })) => {
                let index = std::mem::replace(next, next.saturating_add(registers(ty)));
                let Some(meaning) = Meaning::of(semantic, index, side) else {
                    let is_inherited = index != Numbering::new(token).next;
                    let problem = match is_inherited {
                        true => Problem::SemanticForManyFields(token.text.to_string()),
                        false => unknown_semantic(token, side),
                    };
                    return self.fail(problem, token.span);
                };
                if let Some(wanted) = meaning.better_type(ty) {
                    let (semantic, wanted, found) = (token.text.to_string(), wanted.to_string(), ty.to_string());
                    return self.fail(Problem::SemanticType { semantic, wanted, found }, token.span);
                }
                let (name, semantic, written) = (name.clone(), semantic.clone(), Token::clone(token));
                ports.push(Port { name, semantic, index, meaning, written, ty: ty.clone(), qualifiers });
                Ok(())
            }
        }
    }

    /// No two outputs may share a semantic. Inputs may, if they are the same in every other way.
    pub(super) fn check_clashes<'p>(&mut self, ports: impl IntoIterator<Item = &'p Port>, side: Side) -> Lowered<()> {
        let is_input = matches!(side, Side::VertexInput | Side::FragmentInput);
        let mut earlier: Vec<&Port> = Vec::new();
        for port in ports {
            self.count_steps(earlier.len() / 4, port.written.span)?;
            let is_repeat = |other: &Port| {
                (&other.semantic, other.index, &other.ty) == (&port.semantic, port.index, &port.ty)
                    && (port.meaning == Meaning::Data || other.written.text == port.written.text)
            };
            if let Some(other) = earlier.iter().find(|other| other.overlaps(port) && !(is_input && is_repeat(other))) {
                return self.fail(clash(other, port), self.place_of_clash(other, port));
            }
            earlier.push(port);
        }
        Ok(())
    }

    /// The later port is blamed, unless the library declares it.
    fn place_of_clash(&self, earlier: &Port, later: &Port) -> Span {
        if self.is_built_in(later.written.span) { earlier.written.span } else { later.written.span }
    }
}

fn unknown_semantic(token: &Token, side: Side) -> Problem {
    let known = side.usual_semantics();
    let suggestion = closest(&token.text, known.iter().copied());
    Problem::UnknownSemantic { word: token.text.to_string(), known: known.join(", "), suggestion }
}

fn clash(earlier: &Port, later: &Port) -> Problem {
    let (name, other) = (later.name.text.to_string(), earlier.name.text.to_string());
    let semantic = later.written.text.to_string();
    match earlier.indices().len() {
        _ if later.meaning != Meaning::Data => Problem::RepeatedSystemValue { semantic, other },
        1 => Problem::RepeatedSemantic { name, semantic, other },
        count => Problem::OverlappedSemantic { name, semantic, other, count },
    }
}
