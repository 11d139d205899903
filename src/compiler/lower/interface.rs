//! What all of a program's stages share, gathered as each is lowered.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Lowered, Lowerer, Value};
use crate::compiler::diagnostics::Feature;
use crate::compiler::ir::{Id, Node, Op, Scalar};
use crate::compiler::syntax::token::Token;
use crate::compiler::types::{Shape, Type};
use crate::compiler::{
    Diagnostic, Limit, Origin, Probe, ProbeId, ProbeKind, Problem, Property, PropertyKind, Severity, Span, Stage,
    Uniform, built_in,
};

/// What tells one probe from another. A helper in a loop meets the same ones many times.
#[derive(PartialEq, Eq, Hash)]
pub struct Site {
    pub kind: ProbeKind,
    pub name: String,
    pub span: Span,
    pub path: usize,
}

/// A function's place, with the pass and stage that it is run in.
type Callee = (Span, usize, Stage);

#[derive(Default)]
pub struct Interface {
    pub properties: Vec<Property>,
    pub uniforms: Vec<Uniform>,
    pub textures: Vec<String>,
    pub probes: Vec<Probe>,
    pub loops: Vec<Span>,
    pub diagnostics: Vec<Diagnostic>,
    /// The work so far, which [`Limit::Expansion`] limits.
    pub(super) steps: usize,
    /// Whether a limit has been passed.
    pub(super) is_exhausted: bool,
    /// The names of the functions that have been run, by their places.
    pub(super) called: FxHashSet<Span>,
    probe_ids: FxHashMap<Site, ProbeId>,
    paths: FxHashMap<(Option<usize>, Callee), usize>,
    reported: FxHashSet<(Span, Severity)>,
}

impl Interface {
    /// A helper runs once for each call, but its mistakes are reported once.
    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        if !self.is_exhausted && self.reported.insert((diagnostic.span, diagnostic.severity())) {
            self.diagnostics.push(diagnostic);
        }
    }

    /// An interface for code that is checked but never run. That code's sampler parameters all mean a first texture.
    pub(super) fn scratch(&self) -> Self {
        let (properties, called) = (self.properties.clone(), self.called.clone());
        Self {
            properties,
            called,
            textures: vec![String::new()],
            steps: self.steps,
            is_exhausted: self.is_exhausted,
            ..Self::default()
        }
    }

    /// Takes over the mistakes that a scratch interface found, and the work that it took.
    pub(super) fn absorb(&mut self, scratch: Self) {
        for Diagnostic { problem, span } in scratch.diagnostics {
            match problem {
                Problem::Unsupported(_) | Problem::LeftOut(_) => {}
                _ if self.reported.contains(&(span, Severity::Error)) => {}
                _ if problem.needs_a_call() => self.report(Problem::OnceCalled(Box::new(problem)).at(span)),
                _ => self.report(problem.at(span)),
            }
        }
        self.steps = scratch.steps;
        self.called = scratch.called;
    }

    pub(super) fn can_afford(&self, steps: usize) -> bool {
        self.steps + steps <= Limit::Expansion.value()
    }

    pub(super) fn probe(&mut self, site: Site, describe: impl FnOnce(&Site) -> Probe) -> ProbeId {
        *self.probe_ids.entry(site).or_insert_with_key(|site| {
            self.probes.push(describe(site));
            ProbeId::from_index(self.probes.len() - 1)
        })
    }

    /// A number for a chain of calls, given that of all but its last. `None` is the empty chain.
    pub(super) fn path(&mut self, outer: Option<usize>, callee: Callee) -> usize {
        let next = self.paths.len();
        *self.paths.entry((outer, callee)).or_insert(next)
    }

    pub(super) fn property(&self, name: &str) -> Option<&Property> {
        self.properties.iter().find(|property| property.name == name)
    }
}

impl Lowerer<'_> {
    /// Reads a uniform, which takes its place in the program on its first use.
    pub(super) fn uniform(&mut self, name: &Token, ty: &Type) -> Lowered<Value> {
        match Feature::named(&name.text) {
            Some(Feature::Reflections) => _ = self.report(Problem::LeftOut(Feature::Reflections), name.span),
            Some(feature) => return self.fail(Problem::Unsupported(feature), name.span),
            None => {}
        }
        if self.interface.property(&name.text).is_none() && !built_in::is_set_by_unity(&name.text) {
            self.interface.properties.push(Property::new(
                name.text.to_string(),
                control(&name.text, ty),
                Origin::Script,
            ));
        }
        if !ty.is_sampler() {
            return self.numbers(&name.text, ty, name.span);
        }
        let textures = &mut self.interface.textures;
        let index = textures.iter().position(|known| **known == *name.text).unwrap_or_else(|| {
            textures.push(name.text.to_string());
            textures.len() - 1
        });
        self.check_limit(Limit::Textures, index + 1, name.span)?;
        Ok(Value { ty: ty.clone(), ids: vec![self.ir.uint(index as u32)] })
    }

    /// Reads a numeric uniform. The buffer holds floats only, as a Unity material does.
    pub(super) fn numbers(&mut self, name: &str, ty: &Type, span: Span) -> Lowered<Value> {
        let offset = self.place_in_buffer(name, ty.len(), Vec::new(), span)?;
        let read = |(index, scalar)| {
            let float = self.ir.add(Node::Uniform(offset + index), Scalar::Float);
            self.ir.name(float, || format!("{name}{}", ty.suffix(index)));
            self.ir.convert(float, scalar)
        };
        Ok(Value { ty: ty.clone(), ids: ty.scalars().enumerate().map(read).collect() })
    }

    /// Moves a long array of constants into the buffer. As a local array, which every pixel must fill,
    /// a table of 500 takes llvmpipe ten seconds to compile.
    pub(super) fn moved_to_buffer(&mut self, ids: Vec<Id>, span: Span) -> Lowered<Vec<Id>> {
        const WORTH_A_TABLE: usize = 32;
        let bits = |&id: &Id| self.ir.code.constant(id).filter(|_| self.ir.code.scalar(id) != Scalar::Bool);
        let Some(table) = ids.iter().map(bits).collect::<Option<Vec<_>>>().filter(|table| table.len() >= WORTH_A_TABLE)
        else {
            return Ok(ids);
        };
        let offset = self.place_in_buffer("constant table", table.len(), table, span)?;
        let read = |(index, id)| {
            let float = self.ir.add(Node::Uniform(offset + index), Scalar::Float);
            let op = match self.ir.code.scalar(id) {
                Scalar::Int => Op::AsInt,
                Scalar::Uint => Op::AsUint,
                _ => Op::AsFloat,
            };
            self.ir.op(op, &[float])
        };
        Ok(ids.into_iter().enumerate().map(read).collect())
    }

    /// The offset of a uniform or a table, which is added to the buffer if it is not there yet.
    fn place_in_buffer(&mut self, name: &str, len: usize, table: Vec<u32>, span: Span) -> Lowered<usize> {
        let uniforms = &mut self.interface.uniforms;
        let known = uniforms.iter().find(|known| known.len == len && known.name == name && known.table == table);
        let offset = known.map(|known| known.offset).unwrap_or_else(|| {
            let offset = uniforms.last().map_or(0, Uniform::end);
            uniforms.extend((len > 0).then(|| Uniform { name: name.to_owned(), offset, len, table }));
            offset
        });
        self.check_limit(Limit::Uniforms, offset + len, span).map(|()| offset)
    }
}

/// The control for a uniform that a script would set. Unity starts those at zero.
fn control(name: &str, ty: &Type) -> PropertyKind {
    let default = glam::Vec4::ZERO;
    match *ty {
        Type::Numeric(Scalar::Bool, Shape::SCALAR) => PropertyKind::Toggle { default: 0.0 },
        Type::Numeric(scalar, Shape::SCALAR) => {
            PropertyKind::Number { default: 0.0, range: None, whole: scalar != Scalar::Float, power: 1.0 }
        }
        Type::Numeric(_, Shape::Vector(3..)) if name.to_lowercase().contains("colo") => PropertyKind::Color { default },
        Type::Numeric(_, Shape::Vector(_)) => PropertyKind::Vector { default },
        Type::Sampler2D | Type::SamplerCube => PropertyKind::Texture { default: String::new() },
        _ => PropertyKind::List { len: ty.len() },
    }
}
